package jarsled.procedures.quality;

import com.snowflake.snowpark_java.Session;
import com.snowflake.snowpark_java.types.Variant;
import jarsled.api.Arg;
import jarsled.api.Procedure;
import jarsled.api.options.Options;
import jarsled.api.options.Value;
import jarsled.api.run.Run;
import jarsled.api.snowpark.SessionDatabase;
import jarsled.api.snowpark.Variants;
import jarsled.api.sql.Database;
import jarsled.api.sql.ObjectName;
import jarsled.procedures.table.Call;
import jarsled.procedures.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The handler of RUN_CHECKS. */
public final class RunChecks {
  private static final String NAME = "RUN_CHECKS";

  private enum OnFail {
    RAISE,
    RETURN
  }

  private record Request(
      ObjectName table,
      Checks checks,
      OnFail onFail,
      Optional<Quarantine> quarantine,
      boolean dryRun) {

    static Request parse(@Nullable String table, @Nullable String checks, @Nullable String json) {
      Options options = Options.parse("OPTIONS", json);
      Request request =
          new Request(
              new Value("TABLE_NAME", table).objectName(),
              // The limits on checks are their own, and allow more than the 1 MiB of options.
              Checks.parse(Value.parseOfAnySize("CHECKS", checks)),
              options.choice("on_fail", OnFail.RAISE),
              options.read("quarantine", Value::objectName).map(Quarantine::new),
              options.flag("dry_run"));
      options.finish();
      return request;
    }
  }

  /** Runs the checks, stores their results, and raises if one of severity {@code error} failed. */
  @Procedure(
      value = NAME,
      group = "quality",
      description = "Runs data-quality checks on a table in one scan.")
  public Variant run(
      Session session,
      @Arg("TABLE_NAME") @Nullable String table,
      @Arg(value = "CHECKS", type = "ARRAY") @Nullable String checks,
      @Arg(value = "OPTIONS", type = "OBJECT", defaultSql = "NULL") @Nullable String options) {
    return Variants.of(call(new SessionDatabase(session), table, checks, options));
  }

  static Map<String, Object> call(
      Database database,
      @Nullable String table,
      @Nullable String checks,
      @Nullable String options) {
    return Run.record(
        database,
        NAME,
        Map.of("table", String.valueOf(table)),
        run -> {
          Request request = Request.parse(table, checks, options);
          // A stream is told from a table most surely this way, and quarantine would consume one.
          List<ObjectName> needed =
              request
                  .quarantine()
                  .map(held -> List.of(request.table(), held.name()))
                  .orElse(List.of());
          return Call.perform(run, request.dryRun(), needed, call -> check(call, request));
        });
  }

  private static Map<String, ?> check(Call call, Request request) {
    Table table = call.tables().get(request.table());
    request.quarantine().ifPresent(quarantine -> quarantine.requireFit(call, table));
    Report report = request.checks().bind(call, table).evaluate();
    Run run = call.run();
    run.count("rows", report.rows());
    run.count("checks_failed", report.count("fail"));
    run.count("checks_warned", report.count("warn"));

    Optional<Table> held = request.quarantine().map(quarantine -> quarantine.prepare(call, table));

    Map<String, Object> result = new LinkedHashMap<>();
    result.put("table", table.name().toString());
    result.put("passed", report.passed());
    result.put("rows", report.rows());
    result.put("stored", run.step("store", () -> ResultTable.store(call, report, true)));
    if (held.isPresent()) {
      long copied = run.step("quarantine", () -> Quarantine.receive(call, held.get(), report));
      run.count("quarantined", copied);
      result.put("quarantined", copied);
    }
    result.put("checks", report.results());
    if (request.onFail() == OnFail.RAISE && !call.dryRun()) {
      report.raiseIfFailed("");
    }
    return result;
  }
}
