package jarsled.procedures.quality;

import jarsled.api.JarsledException;
import jarsled.api.sql.DataType;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Literal;
import jarsled.api.sql.Name;
import jarsled.api.sql.ObjectName;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Call;
import jarsled.procedures.table.Column;
import jarsled.procedures.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table that receives a copy of each failing row, with the names of the checks that it broke. A
 * row that it holds already for the same checks is not copied again, so a rerun adds nothing.
 */
record Quarantine(ObjectName name) {
  private static final Column CHECKS = own("JARSLED_CHECKS", DataType.Kind.ARRAY);
  private static final List<Column> OWN =
      List.of(
          CHECKS,
          own("JARSLED_RUN_ID", DataType.Kind.VARCHAR),
          own("JARSLED_QUARANTINED_AT", DataType.Kind.TIMESTAMP_NTZ));

  private static Column own(String name, DataType.Kind kind) {
    return Column.of(new Name(name), DataType.of(kind));
  }

  /** Refuses, before anything is written, a table whose rows cannot be held here. */
  void requireFit(Call call, Table checked) {
    if (call.tables().qualify(name).equals(checked.name())) {
      throw new JarsledException(
          "'quarantine' names " + name + ", the table that is being checked.",
          "Name another, such as " + name.name().suffixed("_HELD") + ".");
    }
    if (checked.stream()) {
      throw new JarsledException(
          "'quarantine' would consume the stream " + checked.name().name() + ".",
          "Leave it out, or check the table that the stream follows.");
    }
    call.tables().find(name).ifPresent(held -> requireFit(call, held, checked));
  }

  private void requireFit(Call call, Table held, Table checked) {
    if (held.find(CHECKS.name()).isEmpty() && !call.database().run(held.anyRow()).isEmpty()) {
      throw new JarsledException(
          "'quarantine' names " + name + ", which holds rows that no check put there.",
          "Name a new table, such as " + checked.name().name().suffixed("_HELD") + ".");
    }
    for (Column column : copied(checked)) {
      held.find(column.name())
          .filter(copy -> !holdsWhole(copy.type(), column.type()))
          .ifPresent(copy -> {
            throw new JarsledException(
                "The quarantine %s has %s as %s, which would round or cut values of %s."
                    .formatted(name, copy.name(), copy.declaredType(), column.declaredType()),
                "Widen that column, or name a new table.");
          });
    }
  }

  private static boolean holdsWhole(DataType held, DataType given) {
    return held.kind() == given.kind()
        ? held.scale() >= given.scale() && wholeSize(held) >= wholeSize(given)
        : held.equals(DataType.of(DataType.Kind.VARCHAR));
  }

  private static int wholeSize(DataType type) {
    return type.kind() == DataType.Kind.NUMBER ? type.size() - type.scale() : type.size();
  }

  /** Creates the table, or adds the columns that it lacks. */
  Table prepare(Call call, Table checked) {
    return call.ensure(name, Stream.concat(copied(checked).stream(), OWN.stream()).toList());
  }

  /** A quarantine table can itself be checked, and keeps its own columns to itself. */
  private static List<Column> copied(Table checked) {
    return checked.columns().stream()
        .filter(column -> !names(OWN).contains(column.name()))
        .toList();
  }

  /** Copies the report's failing rows to the prepared table, and returns how many were new. */
  static long receive(Call call, Table held, Report report) {
    List<Column> copied = copied(report.table());
    List<Check> broken =
        report.outcomes().stream()
            .filter(outcome -> outcome.finding().failedRows().orElse(0L) > 0)
            .map(Outcome::check)
            .toList();
    if (broken.isEmpty()) {
      return 0;
    }
    Sql insert =
        insert(call, held, copied, flagged(new Scan(call, report.table()), copied, broken));
    return call.transaction(() -> {
      call.lock(held);
      return call.write(insert).stream().mapToLong(row -> Long.parseLong(row.text(0))).sum();
    });
  }

  /** Every row, with an array of the names of the checks that it breaks. */
  private static Sql flagged(Scan scan, List<Column> copied, List<Check> broken) {
    List<Sql> names = new ArrayList<>();
    for (Check check : broken) {
      Scope scope = new Scope(scan, check);
      Sql condition = scope.only(((RowRule) check.rule()).broken(scope));
      names.add(Sql.of("IFF(%s, %s, NULL)", condition, Literal.of(check.name())));
    }
    List<Fragment> items = new ArrayList<>(names(copied));
    items.add(Sql.of("ARRAY_CONSTRUCT_COMPACT(%s) AS %s", Sql.list(names), CHECKS.name()));
    return scan.selecting(items);
  }

  /** Identical rows are numbered, so that each is copied once and none stands in for another. */
  private static Sql insert(Call call, Table held, List<Column> copied, Sql flagged) {
    List<Column> compared = Stream.concat(copied.stream(), Stream.of(CHECKS)).toList();
    List<Sql> values = compared.stream().map(Operands::comparable).toList();
    List<Sql> heldValues = new ArrayList<>();
    List<Sql> matches = new ArrayList<>();
    for (Sql value : values) {
      Name alias = new Name("JARSLED_H" + heldValues.size());
      heldValues.add(Sql.of("%s AS %s", value, alias));
      matches.add(Sql.of("EQUAL_NULL(%s, %s)", value, alias));
    }
    return Sql.of(
        """
        INSERT INTO %1$s (%2$s, %3$s)
        SELECT %2$s, JARSLED_CHECKS, %4$s, SYSDATE()
        FROM (
          SELECT *, ROW_NUMBER() OVER (PARTITION BY %5$s ORDER BY NULL) AS JARSLED_COPY
          FROM (%6$s) WHERE ARRAY_SIZE(JARSLED_CHECKS) > 0) FAILING
        LEFT JOIN (SELECT %7$s, COUNT(*) AS JARSLED_COPIES FROM %1$s GROUP BY ALL) HELD ON %8$s
        WHERE JARSLED_COPY > COALESCE(JARSLED_COPIES, 0)\
        """,
        held.name(),
        Sql.list(names(copied)),
        Sql.list(names(OWN)),
        Literal.of(call.run().id()),
        Sql.list(values),
        flagged,
        Sql.list(heldValues),
        Sql.and(matches));
  }

  private static List<Name> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
