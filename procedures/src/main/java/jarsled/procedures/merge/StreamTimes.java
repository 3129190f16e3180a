package jarsled.procedures.merge;

import jarsled.api.sql.Name;
import jarsled.api.sql.Sql;

/**
 * When a stream's rows take effect in a history with {@code changed_at}. Its DELETEs have no time
 * of their own, so they happen now. A key that is then put back, as by a reload, is dated before
 * its own delete, and has to come back now as well.
 *
 * @param changedAt the source's column that dates a row
 */
record StreamTimes(History history, Name changedAt) {
  /** Now, or just after this time if it is no earlier. */
  Sql nowAfter(Sql time) {
    return Sql.of(
        "IFF(%1$s >= %2$s, DATEADD(SECOND, 1, %1$s), %2$s)",
        time, Sql.of("SYSDATE()::%s", history.timeType()));
  }

  /** The batch, with each key's last word moved past the marker that would hide it. */
  Sql pastMarkers(Sql batch) {
    Mapping mapping = history.mapping();
    Sql isLate =
        mapping.find(changedAt).map(StreamTimes::isOlderThanStored).orElse(Sql.of("FALSE"));
    return Sql.of(
        """
        WITH ARRIVED AS (%1$s), KNOWN AS (%2$s)
        SELECT %3$s, B.SEQ, B.DELETES, B.ASIDE, B.FAULT,
          CASE WHEN M.DELETED IS NULL OR M.DELETED < B.CHANGED THEN B.CHANGED
            WHEN B.DELETES THEN IFF(T.LIVE, %4$s, B.CHANGED)
            WHEN %5$s OR B.CHANGED < MAX(IFF(B.DELETES, NULL, B.CHANGED)) OVER (PARTITION BY %6$s) THEN B.CHANGED
            WHEN T.LIVE AND NOT %7$s THEN T.STARTS
            ELSE %4$s END AS CHANGED
        FROM ARRIVED B
        LEFT JOIN (
          SELECT %8$s, MAX(IFF(LIVE, NULL, STARTS)) AS DELETED, MAX(STARTS) AS LATEST FROM KNOWN GROUP BY ALL
        ) M ON %9$s
        LEFT JOIN (SELECT * FROM KNOWN WHERE LIVE) T ON %10$s\
        """,
        batch,
        history.rowsOfKeys(
            Sql.of("%s OR %s", history.isCurrent(), history.isMarker()), Sql.of("ARRIVED")),
        Mapping.aliased(mapping.fields(), field -> Sql.of("B.%s", field.alias())),
        nowAfter(Sql.of("M.LATEST")),
        isLate,
        Mapping.each(mapping.keys(), key -> Sql.of("B.%s", key.alias())),
        Mapping.differs(mapping.compared()),
        mapping.keyAliases(),
        mapping.sameKey("B", "M"),
        mapping.sameKey("B", "T"));
  }

  private static Sql isOlderThanStored(Field time) {
    return Sql.of(
        "%s > %s",
        TextOrder.key(Sql.of("T.%s", time.alias()), time.target()),
        TextOrder.key(Sql.of("B.%s", time.alias()), time.target()));
  }
}
