package jarsled.sandbox.query;

import jarsled.sandbox.syntax.SqlError;
import jarsled.sandbox.syntax.tree.DmlTree.Action;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The writes of a MERGE or a joined UPDATE. They are listed in a {@link WorkTable} first, since
 * DuckDB's own statements count differently and have other rules for a row that is hit twice.
 */
final class RowChanges {
  private static final int FEWEST_SCATTERED = 1_000;
  private static final int DENSE_ONE_IN = 10;

  private final TargetTable table;
  private final List<Step> steps;

  RowChanges(TargetTable table, List<Step> steps) {
    this.table = table;
    this.steps = steps;
  }

  /** What is done to the rows of one WHEN, with the SQL of each value that it writes. */
  record Step(Action action, Map<String, String> values) {}

  /**
   * The list of changes.
   *
   * @param row SQL for the id of the target's row, which is NULL for a new one
   * @param step SQL for the index of the step that applies
   */
  WorkTable workTable(String row, String step, String from) {
    Map<String, String> whens = new LinkedHashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      String when = " WHEN " + i + " THEN ";
      steps
          .get(i)
          .values
          .forEach((column, value) -> whens.merge(column, when + value, String::concat));
    }
    Map<String, String> items = new LinkedHashMap<>(Map.of("target_row", row, "step", step));
    whens.forEach((column, cases) -> items.put(column, "CASE " + step + cases + " END"));
    return new WorkTable("SELECT " + WorkTable.items(items) + " FROM " + from);
  }

  /** The listed changes, counted by step, so that a step with no rows costs nothing. */
  Listed listed(Statement duckdb) throws SQLException {
    long[] counts = new long[steps.size()];
    try (ResultSet result =
        duckdb.executeQuery("SELECT step, count(*) FROM " + WorkTable.NAME + " GROUP BY step")) {
      while (result.next()) {
        counts[result.getInt(1)] = result.getLong(2);
      }
    }
    return new Listed(duckdb, counts);
  }

  /** The changes once the work table holds them. */
  final class Listed {
    private final Statement duckdb;
    private final long[] counts;

    private Listed(Statement duckdb, long[] counts) {
      this.duckdb = duckdb;
      this.counts = counts;
    }

    /**
     * Leaves one change for each row that an update shares with another change: a delete if there
     * is one. If {@code strict}, such a row is an error.
     *
     * @return how many such rows there were
     */
    long settleConflicts(boolean strict) throws SQLException {
      if (count(Action.UPDATE) == 0 || count(Action.UPDATE) + count(Action.DELETE) == 1) {
        return 0;
      }
      String updating = "step IN (" + Lists.commas(indexes(Action.UPDATE), String::valueOf) + ")";
      long conflicts;
      try (ResultSet result =
          duckdb.executeQuery(
              """
              SELECT count(*) FROM (SELECT 1 FROM %s WHERE target_row IS NOT NULL
                GROUP BY target_row HAVING count(*) > 1 AND bool_or(%s))\
              """
                  .formatted(WorkTable.NAME, updating))) {
        result.next();
        conflicts = result.getLong(1);
      }
      if (conflicts > 0 && strict) {
        throw new SqlError(100090, "42P18", "Duplicate row detected during DML action");
      }
      if (conflicts > 0) {
        duckdb.execute(
            """
            DELETE FROM %1$s WHERE rowid IN (SELECT rowid FROM %1$s WHERE target_row IS NOT NULL
              QUALIFY row_number() OVER (PARTITION BY target_row ORDER BY %2$s) > 1)\
            """
                .formatted(WorkTable.NAME, updating));
      }
      return conflicts;
    }

    /** Runs the steps of one kind, and counts the rows that they change. */
    long apply(Action action) throws SQLException {
      long count = 0;
      for (int index : indexes(action)) {
        Step step = steps.get(index);
        String filter = "pending_rows.step = " + index;
        if (action == Action.UPDATE && isScattered(counts[index])) {
          duckdb.execute(copy(step, filter));
          count += duckdb.executeLargeUpdate(delete(filter));
        } else {
          count += duckdb.executeLargeUpdate(statement(step, filter));
        }
      }
      return count;
    }

    /**
     * Whether an update is quicker as new rows. In place, DuckDB pays for each column of each block
     * that it touches, however few of the block's rows change.
     */
    private boolean isScattered(long rows) throws SQLException {
      if (rows < FEWEST_SCATTERED) {
        return false;
      }
      try (ResultSet all = duckdb.executeQuery("SELECT count(*) FROM " + table.table())) {
        all.next();
        return rows * DENSE_ONE_IN < all.getLong(1);
      }
    }

    private long count(Action action) {
      return indexes(action).stream().mapToLong(index -> counts[index]).sum();
    }

    private List<Integer> indexes(Action action) {
      return IntStream.range(0, steps.size())
          .filter(i -> steps.get(i).action == action && counts[i] > 0)
          .boxed()
          .toList();
    }
  }

  private String statement(Step step, String filter) {
    Map<String, String> values = WorkTable.columns(step.values);
    return switch (step.action) {
      case INSERT -> table.insert(values, WorkTable.NAME + " WHERE " + filter);
      case UPDATE ->
          "UPDATE %s AS changed SET %s FROM %s WHERE changed.rowid = target_row AND %s"
              .formatted(table.table(), TargetTable.setList(values), WorkTable.NAME, filter);
      case DELETE -> delete(filter);
    };
  }

  /** Adds the rows as an update would leave them, in an order that a replay repeats. */
  private String copy(Step step, String filter) {
    return "INSERT INTO %1$s SELECT changed.* REPLACE (%2$s) FROM %1$s AS changed JOIN %3$s ON changed.rowid = target_row AND %4$s ORDER BY target_row"
        .formatted(
            table.table(), WorkTable.items(WorkTable.columns(step.values)), WorkTable.NAME, filter);
  }

  private String delete(String filter) {
    return "DELETE FROM %s WHERE rowid IN (SELECT target_row FROM %s WHERE %s)"
        .formatted(table.table(), WorkTable.NAME, filter);
  }
}
