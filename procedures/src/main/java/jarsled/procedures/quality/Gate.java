package jarsled.procedures.quality;

import static jarsled.api.JarsledException.excerpt;
import static java.util.stream.Collectors.joining;

import jarsled.api.JarsledException;
import jarsled.api.Nearest;
import jarsled.api.sql.Name;
import jarsled.api.sql.Row;
import jarsled.api.sql.Sql;
import jarsled.api.sql.StatementException;
import jarsled.procedures.table.Call;
import jarsled.procedures.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks compiled for one table, ready to run in one scan of it. */
public final class Gate {
  private static final Pattern INVALID_IDENTIFIER = Pattern.compile("invalid identifier '(.+)'");

  private final Call call;
  private final Table table;
  private final List<Check> checks;
  private final Scan scan;
  private final List<Function<Row, Outcome>> judges;

  Gate(Call call, Table table, List<Check> checks) {
    this.call = call;
    this.table = table;
    this.checks = checks;
    this.scan = new Scan(call, table);
    this.judges = checks.stream().map(check -> judge(new Scope(scan, check))).toList();
  }

  private static Function<Row, Outcome> judge(Scope scope) {
    Check check = scope.check();
    try {
      Scan.Cell rows = scope.rows();
      Function<Row, Finding> finding = check.rule().measure(scope);
      return row -> new Outcome(check, rows.count(row), finding.apply(row));
    } catch (JarsledException mistake) {
      throw new JarsledException(
          JarsledException.messageOf(mistake), "(in check " + excerpt(check.name()) + ")", mistake);
    }
  }

  /**
   * Runs the checks, inside the call's transaction, and throws if one of severity {@code error}
   * fails. The results are stored when the call ends, so they outlast a rollback.
   *
   * @return the results, for the call's own; none in a dry run, where there is nothing to check
   */
  public List<Map<String, Object>> enforce() {
    if (checks.isEmpty() || call.dryRun()) {
      return List.of();
    }
    Report report = evaluate();
    call.onEnd(committed -> ResultTable.store(call, report, committed));
    report.raiseIfFailed(
        " The new rows were rolled back. To query them, run the call with 'severity': 'warn' on a copy of the target.");
    return report.results();
  }

  Report evaluate() {
    return call.run()
        .step(
            "check " + table.name().name(),
            () -> {
              Row row = scan();
              Report report =
                  new Report(
                      table,
                      Scan.ROWS.count(row),
                      judges.stream().map(judge -> judge.apply(row)).toList());
              report.log(call.run());
              return report;
            });
  }

  private Row scan() {
    try {
      return call.database().one(scan.query());
    } catch (StatementException failure) {
      List<Check> written =
          checks.stream().filter(check -> !check.expressions().isEmpty()).toList();
      written.forEach(this::blameExpressions);
      if (written.isEmpty()) {
        throw failure;
      }
      String names = written.stream().map(Check::name).collect(joining(", "));
      throw new JarsledException(
          "The checks on " + table.name().name() + " could not be run: " + failure.problem(),
          "(These have SQL of their own: " + excerpt(names) + ")",
          failure);
    }
  }

  /** Snowflake's error does not say which check it is about, so each expression is tried alone. */
  private void blameExpressions(Check check) {
    for (Expression expression : check.expressions()) {
      try {
        call.database()
            .run(Sql.of("SELECT COUNT_IF(%s) FROM %s WHERE FALSE", expression, table.name()));
      } catch (StatementException refused) {
        Matcher unknown = INVALID_IDENTIFIER.matcher(refused.problem());
        throw new JarsledException(
            "The expression in check "
                + excerpt(check.name())
                + " is wrong: "
                + refused.problem().replaceFirst("\\.?$", "."),
            unknown.find()
                ? Nearest.hint(
                    unknown.group(1), table.names().stream().map(Name::toString).toList())
                : "It must be true or false of one row.",
            refused);
      }
    }
  }
}
