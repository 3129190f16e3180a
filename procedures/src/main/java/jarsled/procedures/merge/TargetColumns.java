package jarsled.procedures.merge;

import jarsled.api.JarsledException;
import jarsled.api.sql.DataType;
import jarsled.api.sql.DataType.Kind;
import jarsled.api.sql.Database;
import jarsled.api.sql.Name;
import jarsled.procedures.table.Column;
import jarsled.procedures.table.NewColumns;
import jarsled.procedures.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides which columns a merge's target must have. */
final class TargetColumns {
  private TargetColumns() {}

  /** The columns that the merge writes, whether the target has them yet or not. */
  static List<Column> needed(
      Database database, Table source, Optional<Table> target, MergeOptions options) {
    List<Column> loaded =
        source.columns().stream()
            .filter(column -> options.loads(column.name()))
            .map(column -> column.copyAs(options.renamed(column.name())))
            .toList();
    List<Column> own =
        options
            .history()
            .map(history -> history.columns().definitions())
            .orElseGet(() -> stamp(options));
    requireDistinct(loaded, own);
    List<Column> needed = new ArrayList<>(loaded);
    if (target.isPresent()) {
      Table table = target.get();
      if (options.history().isPresent()) {
        requireHistory(database, table, own);
      } else {
        refuseHistory(table, loaded);
        if (options.newColumns() != NewColumns.ADD) {
          options.softDelete().ifPresent(stamp -> requireStamp(table, stamp));
        }
      }
      // Stored rows would have NULL in an added key.
      options.keys().forEach(key -> table.column(options.renamed(key)));
      List<Column> annotations =
          loaded.stream().filter(column -> options.annotations().contains(column.name())).toList();
      needed = new ArrayList<>(options.newColumns().admit(table.with(annotations), loaded));
    }
    needed.addAll(own);
    return List.copyOf(needed);
  }

  private static List<Column> stamp(MergeOptions options) {
    return options.softDelete().stream()
        .map(name -> Column.of(name, DataType.of(Kind.TIMESTAMP_NTZ)))
        .toList();
  }

  private static void requireDistinct(List<Column> loaded, List<Column> own) {
    Set<Name> names = new HashSet<>();
    for (Column column : loaded) {
      if (!names.add(column.name())) {
        throw new JarsledException(
            "'rename' would load two source columns into " + column.name() + ".",
            "Rename or exclude one of them.");
      }
    }
    for (Column column : own) {
      if (names.contains(column.name())) {
        throw new JarsledException(
            "The source's "
                + column.name()
                + " would be loaded into a column that the merge fills itself.",
            "Use 'rename' or 'exclude', or give 'history_columns' or 'soft_delete' another name.");
      }
    }
  }

  private static void requireStamp(Table target, Name stamp) {
    try {
      target.column(stamp);
    } catch (JarsledException unknown) {
      throw new JarsledException(
          unknown.problem(),
          unknown.remedy() + " To add it for 'soft_delete', pass {'new_columns': 'add'}.",
          unknown);
    }
  }

  /** SCD1 would overwrite versions, and add rows that belong to no time. */
  private static void refuseHistory(Table target, List<Column> loaded) {
    List<Name> history =
        HistoryOptions.usualColumns().definitions().stream().map(Column::name).toList();
    if (target.names().containsAll(history)
        && loaded.stream().map(Column::name).noneMatch(history::contains)) {
      throw new JarsledException(
          target.name().name() + " is an SCD2 history, whose versions SCD1 would overwrite.",
          "Merge into it with SCD2, or name another target.");
    }
  }

  /** An empty table can become a history; the rows of any other would belong to no time. */
  private static void requireHistory(Database database, Table target, List<Column> history) {
    List<Name> lacking =
        history.stream().map(Column::name).filter(name -> target.find(name).isEmpty()).toList();
    if (!lacking.isEmpty() && lacking.size() < history.size()) {
      target.column(lacking.get(0));
    }
    if (!lacking.isEmpty() && !database.run(target.anyRow()).isEmpty()) {
      throw new JarsledException(
          target.name() + " holds rows but is not a history: it lacks " + lacking + ".",
          "Name its own four columns in 'history_columns', or merge into a new table.");
    }
  }
}
