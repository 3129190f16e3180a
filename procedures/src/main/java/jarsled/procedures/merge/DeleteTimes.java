package jarsled.procedures.merge;

import jarsled.api.JarsledException;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Name;
import jarsled.api.sql.ObjectName;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;
import jarsled.procedures.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * TARGET_DELETES, where SCD1 keeps each key's newest delete time so that an older row cannot revive
 * the key. The target's lock guards it too.
 */
record DeleteTimes(Mapping mapping, Table table) {
  private static final String SUFFIX = "_DELETES";

  /**
   * Marks the table as ours, and its layout as the first; another layout would use another name.
   */
  private static final Name TIME = new Name("JARSLED_DELETED_AT");

  /** The table's name, if a merge with these options may have one. */
  static Optional<ObjectName> nameFor(ObjectName target, MergeOptions options) {
    return options.history().isEmpty() && options.changedAt().isPresent()
        ? Optional.of(target.sibling(target.name().suffixed(SUFFIX)))
        : Optional.empty();
  }

  static List<Column> columns(Mapping mapping) {
    List<Column> columns = new ArrayList<>();
    mapping.keys().forEach(key -> columns.add(key.target()));
    Overwrite.changedAt(mapping).ifPresent(time -> columns.add(time.target().copyAs(TIME)));
    return columns;
  }

  /** Whether the merge uses the table. One with no 'delete_when' still heeds earlier deletes. */
  static boolean isUsed(Mapping mapping, Optional<Table> existing) {
    boolean recordsDeletes = !mapping.options().deleteWhen().isEmpty();
    if (existing.isEmpty()) {
      return recordsDeletes;
    }
    boolean fits = names(existing.get().columns()).equals(names(columns(mapping)));
    if (!fits && recordsDeletes) {
      throw new JarsledException(
          existing.get().name()
              + " is needed for the times of deletes, but has other columns than the keys and "
              + TIME
              + ".",
          "Rename that table, or drop it if the keys have changed.");
    }
    return fits;
  }

  /** Joins the batch, B, to the time at which its key was last deleted, D.CHANGED. */
  Sql join(Function<Table, Fragment> reading) {
    return Sql.of(
        "\nLEFT JOIN (SELECT %s, T.%s AS CHANGED FROM %s T) D ON %s",
        Mapping.aliased(mapping.keys(), Field::stored),
        TIME,
        reading.apply(table),
        mapping.sameKey("B", "D"));
  }

  Sql write(WorkTable work) {
    Column time = table.column(TIME);
    return Sql.of(
        """
        MERGE INTO %1$s T USING (
          SELECT %2$s, MAX_BY(CHANGED, %8$s) AS NEWEST FROM %3$s WHERE DELETES AND IN_BATCH GROUP BY ALL) W ON %4$s
        WHEN MATCHED AND %9$s > %10$s THEN UPDATE SET %5$s = W.NEWEST
        WHEN NOT MATCHED THEN INSERT (%6$s, %5$s) VALUES (%7$s, W.NEWEST)\
        """,
        table.name(),
        mapping.keyAliases(),
        work,
        mapping.writesKey(),
        TIME,
        Mapping.each(mapping.keys(), key -> key.target().name()),
        Mapping.each(mapping.keys(), Field::written),
        TextOrder.key(Sql.of("CHANGED"), time),
        TextOrder.key(Sql.of("W.NEWEST"), time),
        TextOrder.key(Sql.of("T.%s", TIME), time));
  }

  private static Set<Name> names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.toSet());
  }
}
