package jarsled.procedures.merge;

import jarsled.api.JarsledException;
import jarsled.api.sql.DataType;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Literal;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An SCD2 target, as both snapshots and changes read and write it.
 *
 * @param table what a query reads it from
 */
record History(Mapping mapping, HistoryOptions options, Fragment table) {
  History {
    for (Column expected : options.columns().definitions()) {
      DataType actual = mapping.target().column(expected.name()).type();
      if (actual.kind() != expected.type().kind()) {
        throw new JarsledException(
            "The history column %s is %s, but must be %s."
                .formatted(expected.name(), actual, expected.type()),
            "Convert the column, or name another in 'history_columns'.");
      }
    }
  }

  /** The type that both ends of a version can hold. */
  DataType timeType() {
    DataType from = mapping.target().column(options.columns().validFrom()).type();
    DataType to = mapping.target().column(options.columns().validTo()).type();
    return from.scale() <= to.scale() ? from : to;
  }

  Sql starts() {
    return Sql.of("T.%s", options.columns().validFrom());
  }

  Sql isCurrent() {
    return Sql.of("T.%s", options.columns().isCurrent());
  }

  Sql isMarker() {
    return Sql.of("COALESCE(T.%s, FALSE)", options.columns().isDeleted());
  }

  /** The rows that pass a filter on T. A version is LIVE, and ENDS only if it is closed. */
  Sql rows(Sql filter) {
    return mapping.stored(table, Sql.of("NOT %s", isMarker()), starts(), ends(), filter);
  }

  /** As {@link #rows}, for only the keys of a batch. */
  Sql rowsOfKeys(Sql filter, Sql batch) {
    return Sql.of(
        "SELECT T.* FROM (%s) T JOIN (SELECT DISTINCT %s FROM %s WHERE ASIDE IS NULL) B ON %s",
        rows(filter), mapping.keyAliases(), batch, mapping.sameKey("B", "T"));
  }

  /** When a version ends, if it is closed. */
  Sql ends() {
    return Sql.of(
        "IFF(%s OR %s, NULL, T.%s)", isCurrent(), isMarker(), options.columns().validTo());
  }

  /** The work table's columns. */
  List<Column> workColumns() {
    return WorkTable.columns(mapping, timeType());
  }

  /** The work table's row that closes the stored version J at this time. */
  Sql closing(Sql ends) {
    Map<String, Sql> values = new HashMap<>();
    mapping.keys().forEach(key -> values.put(key.alias().text(), Sql.of("J.%s", key.alias())));
    values.put("OUTCOME", Sql.of("'closed'"));
    values.put("TALLY", Sql.of("1"));
    values.put("LIVE", Sql.of("J.LIVE"));
    values.put("CHANGED", Sql.of("J.STARTS"));
    values.put("STARTS", Sql.of("J.STARTS"));
    values.put("ENDS", ends);
    return WorkTable.only(workColumns(), values);
  }

  /** Refuses a row whose time no version could start at. */
  void guardTime(Batch batch, Conversion time, String label) {
    if (!time.losses().isEmpty()) {
      batch.guard(
          Sql.or(time.losses()),
          "%s is not a time that %s can hold as %s"
              .formatted(label, options.columns().validFrom(), timeType()),
          "Correct it, or widen the history's columns.");
    }
    options
        .openEnd()
        .ifPresent(end ->
            batch.guard(
                Sql.of("%s >= %s", time.value(), Literal.of(end)),
                label + " is not before 'open_end', so a version would end before it starts",
                "Correct it, or choose a later 'open_end'."));
  }

  /** A guard that reports the first key of a query as one that the target holds twice. */
  Sql doubled(Sql keys, Faults faults) {
    return mapping.reportFirstKey(faults.add(key -> Comparison.doubled(mapping, key)), keys);
  }

  /** Closes, corrects and adds rows. A new row has no STARTS, and so matches no stored one. */
  Sql write(WorkTable work) {
    HistoryOptions.Columns columns = options.columns();
    Sql validTo =
        Sql.of(
            "IFF(W.DELETES, W.CHANGED, %s)",
            options
                .openEnd()
                .map(end -> Sql.of("COALESCE(W.ENDS, %s)", Literal.of(end)))
                .orElse(Sql.of("W.ENDS")));
    Sql isCurrent = Sql.of("(NOT W.DELETES AND W.ENDS IS NULL)");
    return Sql.of(
        """
        MERGE INTO %1$s T USING (SELECT * FROM %2$s WHERE %3$s OR OUTCOME = 'closed') W
        ON %4$s AND T.%5$s = W.STARTS
        WHEN MATCHED AND W.OUTCOME = 'closed' THEN UPDATE SET %6$s = W.ENDS, %7$s = FALSE
        WHEN MATCHED THEN UPDATE SET %9$s
        WHEN NOT MATCHED AND W.OUTCOME IN ('inserted', 'deleted') THEN
          INSERT (%10$s, %5$s, %6$s, %7$s, %8$s) VALUES (%11$s, W.CHANGED, %12$s, %13$s, W.DELETES)\
        """,
        mapping.target().name(),
        work,
        Outcome.WRITTEN,
        mapping.writesKey(),
        columns.validFrom(),
        columns.validTo(),
        columns.isCurrent(),
        columns.isDeleted(),
        Sql.list(
            mapping.assignments(
                Sql.of("%s = %s", columns.validTo(), validTo),
                Sql.of("%s = %s", columns.isCurrent(), isCurrent),
                Sql.of("%s = W.DELETES", columns.isDeleted()))),
        Mapping.each(mapping.fields(), field -> field.target().name()),
        Mapping.each(mapping.fields(), Field::written),
        validTo,
        isCurrent);
  }
}
