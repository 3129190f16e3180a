package jarsled.procedures.merge;

import jarsled.api.JarsledException;
import jarsled.api.sql.DataType;
import jarsled.api.sql.Name;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;
import java.util.List;
import java.util.Map;

/** SCD2 with {@code changed_at}: each key and time is one row, spliced in wherever it belongs. */
final class Changes implements Strategy {
  private final History history;
  private final Mapping mapping;
  private final Batch batch;
  private final Faults faults;
  private final Conversion changed;
  private final StreamTimes streamTimes;

  Changes(History history, Batch batch, Name changedAt, Faults faults) {
    this.history = history;
    this.mapping = history.mapping();
    this.batch = batch;
    this.faults = faults;
    this.streamTimes = new StreamTimes(history, changedAt);
    Column column = mapping.source().column(changedAt);
    this.changed =
        Conversion.of(Sql.of("S.%s", changedAt), column)
            .to(timeType())
            .orElseThrow(() ->
                new JarsledException(
                    "'changed_at' must be a date or a timestamp, but "
                        + changedAt
                        + " is "
                        + column.type()
                        + ".",
                    "Convert it in a view."));
    history.guardTime(batch, changed, changedAt.toString());
  }

  @Override
  public DataType timeType() {
    return history.timeType();
  }

  @Override
  public Sql batch() {
    if (!mapping.source().stream()) {
      return batch.select(changed.value());
    }
    Sql rows =
        batch.select(
            Sql.of(
                "IFF(%s, %s, %s)",
                batch.isStreamDelete(), streamTimes.nowAfter(changed.value()), changed.value()));
    // In a change log, a row from before a delete is only late.
    return mapping.options().deleteWhen().isEmpty() ? streamTimes.pastMarkers(rows) : rows;
  }

  /** The whole history of the batch's keys, and of no others. */
  @Override
  public Sql stored(Sql batch) {
    return history.rowsOfKeys(Sql.of("TRUE"), batch);
  }

  @Override
  public boolean keepsEveryTime() {
    return true;
  }

  @Override
  public Sql outcome() {
    return Sql.of(
        """
        CASE WHEN T.LIVE IS NULL THEN IFF(B.DELETES, 'deleted', 'inserted')
          WHEN B.DELETES = T.LIVE OR %s THEN 'updated'
          ELSE 'unchanged' END\
        """,
        Mapping.differs(mapping.compared()));
  }

  @Override
  public List<Sql> guards(Sql batch) {
    return List.of(
        history.doubled(
            Sql.of(
                """
                SELECT %1$s FROM STORED GROUP BY %1$s, STARTS HAVING COUNT(*) > 1
                UNION ALL SELECT %1$s FROM STORED WHERE LIVE AND ENDS IS NULL GROUP BY %1$s HAVING COUNT(*) > 1\
                """,
                mapping.keyAliases()),
            faults));
  }

  /**
   * Lines up the rows to write with the stored rows of their keys. Each ends where the next starts,
   * unless it ended before that. A correction follows its stored row, which is then left alone.
   */
  @Override
  public Sql rows() {
    Sql order =
        Sql.of("PARTITION BY %s ORDER BY CHANGED, IN_BATCH NULLS FIRST", mapping.keyAliases());
    return Sql.of(
        """
        SELECT * FROM JUDGED WHERE NOT %1$s
        UNION ALL SELECT %2$s FROM (
          SELECT *, LEAD(CHANGED) OVER (%3$s) AS NEXT_START, LEAD(OUTCOME) OVER (%3$s) AS NEXT_OUTCOME
          FROM (
            SELECT * FROM JUDGED WHERE %1$s
            UNION ALL SELECT %4$s FROM STORED J
            JOIN (SELECT DISTINCT %5$s FROM JUDGED WHERE %1$s) B ON %6$s)) L
        WHERE L.IN_BATCH OR (L.LIVE AND NEXT_OUTCOME IN ('inserted', 'deleted')
          AND (L.ENDS IS NULL OR NEXT_START < L.ENDS))\
        """,
        Outcome.WRITTEN,
        WorkTable.changing(
            history.workColumns(),
            Map.of(
                "ENDS", Sql.of("IFF(L.ENDS IS NULL OR NEXT_START < L.ENDS, NEXT_START, L.ENDS)"))),
        order,
        history.closing(Sql.of("J.ENDS")),
        mapping.keyAliases(),
        mapping.sameKey("B", "J"));
  }

  @Override
  public Sql write(WorkTable work) {
    return history.write(work);
  }
}
