package jarsled.procedures.merge;

import jarsled.api.sql.DataType;
import jarsled.api.sql.Sql;
import java.util.List;
import java.util.Map;

/**
 * The rules of one kind of merge, as the parts that {@link Comparison} builds its query from. In
 * them, B is a row of the {@link Batch} and T the stored row that it is paired with; either may be
 * absent, and so all NULL.
 */
sealed interface Strategy permits Overwrite, Snapshots, Changes {
  /** The type of CHANGED. */
  DataType timeType();

  /** What a value of that type is ordered by. */
  default Sql sortKey(Sql time) {
    return time;
  }

  /** The batch's query. */
  Sql batch();

  /**
   * A query for the stored rows that the batch may pair with: each field's alias, LIVE, which is
   * never NULL, and the times STARTS and ENDS.
   */
  Sql stored(Sql batch);

  /** Whether rows compete for one key and time, rather than for one key. */
  default boolean keepsEveryTime() {
    return false;
  }

  /** Further joins, for {@link #outcome} to use. */
  default Sql joins() {
    return Sql.EMPTY;
  }

  /**
   * Those of CHANGED, STARTS and ENDS that are the same in every row of the work table, by name.
   * They are added after the join, which is then narrower.
   */
  default Map<String, Sql> fixedTimes() {
    return Map.of();
  }

  /** The pair's {@link Outcome}, should B win among the rows that it competes with. */
  Sql outcome();

  /** Queries for the faults that belong to no one row, each giving a FAULT and its DETAIL. */
  default List<Sql> guards(Sql batch) {
    return List.of();
  }

  /** A query for the work table's rows, from those of JUDGED, which has the same columns. */
  default Sql rows() {
    return Sql.of("SELECT * FROM JUDGED");
  }

  /** The one statement that writes the work table's rows to the target. */
  Sql write(WorkTable work);
}
