package jarsled.procedures.merge;

import jarsled.api.JarsledException;
import jarsled.api.sql.DataType;
import jarsled.api.sql.DataType.Kind;
import jarsled.api.sql.Literal;
import jarsled.api.sql.Name;
import jarsled.api.sql.Sql;
import java.util.List;
import java.util.Map;

/** SCD2 without {@code changed_at}: the source shows how things stood at one time. */
final class Snapshots implements Strategy {
  private final History history;
  private final Mapping mapping;
  private final Batch batch;
  private final Faults faults;
  private final Conversion asOf;
  private final List<Field> tracked;

  Snapshots(History history, Batch batch, Faults faults) {
    this.history = history;
    this.mapping = history.mapping();
    this.batch = batch;
    this.faults = faults;
    // "Now" is read under the lock, so that calls which waited for each other stay in order.
    this.asOf =
        history
            .options()
            .asOf()
            .flatMap(time ->
                Conversion.of(Sql.of("%s", Literal.of(time)), DataType.of(Kind.TIMESTAMP_NTZ))
                    .to(timeType()))
            .orElse(Conversion.of(Sql.of("SYSDATE()::%s", timeType()), timeType()));
    this.tracked = history.options().track().map(this::fields).orElse(mapping.compared());
    history.guardTime(batch, asOf, "'as_of'");
  }

  @Override
  public DataType timeType() {
    return history.timeType();
  }

  @Override
  public Sql batch() {
    return batch.select(time());
  }

  /** A marker matters only when this snapshot corrects the one that left it. */
  @Override
  public Sql stored(Sql batch) {
    return history.rows(
        Sql.of(
            "%s OR (%s AND %s = %s)",
            history.isCurrent(), history.isMarker(), history.starts(), time()));
  }

  @Override
  public Map<String, Sql> fixedTimes() {
    return Map.of("CHANGED", time(), "ENDS", Sql.of("NULL::%s", timeType()));
  }

  @Override
  public Sql outcome() {
    return Sql.of(
        """
        CASE WHEN COALESCE(B.DELETES, TRUE) THEN IFF(T.LIVE, IFF(T.STARTS = %1$s, 'updated', 'deleted'), 'unchanged')
          WHEN T.LIVE IS NULL THEN 'inserted'
          WHEN NOT T.LIVE THEN 'updated'
          WHEN %2$s THEN IFF(T.STARTS = %1$s, 'updated', 'inserted')
          WHEN %3$s THEN 'updated'
          ELSE 'unchanged' END\
        """,
        time(),
        Mapping.differs(tracked),
        Mapping.differs(
            mapping.compared().stream().filter(field -> !tracked.contains(field)).toList()));
  }

  @Override
  public List<Sql> guards(Sql batch) {
    return List.of(
        tooOld(), withinClosedVersion(batch), history.doubled(startingTwice(batch), faults));
  }

  @Override
  public Sql rows() {
    return Sql.of(
        """
        SELECT %s FROM JUDGED J
        UNION ALL SELECT %s FROM JUDGED J WHERE J.LIVE AND J.OUTCOME IN ('inserted', 'deleted')\
        """,
        WorkTable.changing(
            history.workColumns(),
            Map.of("STARTS", Sql.of("IFF(J.OUTCOME = 'updated', J.STARTS, NULL)"))),
        history.closing(Sql.of("J.CHANGED")));
  }

  @Override
  public Sql write(WorkTable work) {
    return history.write(work);
  }

  private Sql time() {
    return asOf.value();
  }

  private List<Field> fields(List<Name> columns) {
    return columns.stream()
        .map(column -> mapping.loaded(column, "track", "Load it, or take it out of 'track'."))
        .toList();
  }

  private Sql tooOld() {
    String snapshot =
        history.options().asOf().isPresent() ? "'as_of'" : "Now, the default 'as_of',";
    Literal fault =
        faults.add(newest ->
            new JarsledException(
                "%s is before %s, when the newest row of %s starts."
                    .formatted(snapshot, newest, mapping.target().name()),
                "Merge snapshots in the order they were taken, or give each row its time with 'changed_at'."));
    Sql newest = Sql.of("MAX(%s)", history.starts());
    return Sql.of(
        "SELECT %s AS FAULT, %s AS DETAIL FROM %s T HAVING %s > %s",
        fault, Conversion.of(newest, timeType()).asText().value(), history.table(), newest, time());
  }

  /** A history that another tool wrote may close a version with no marker where it ends. */
  private Sql withinClosedVersion(Sql batch) {
    Literal fault =
        faults.add(key ->
            new JarsledException(
                "The snapshot falls within a closed version of %s (at %s)."
                    .formatted(mapping.target().name().name(), key),
                "Pass an 'as_of' from its end or later, or correct its end."));
    return mapping.reportFirstKey(
        fault,
        Sql.of(
            "SELECT %s FROM (%s) T JOIN %s B ON %s AND B.ASIDE IS NULL AND NOT B.DELETES",
            Mapping.aliased(mapping.keys(), key -> Sql.of("T.%s", key.alias())),
            history.rows(Sql.of("%s > %s", history.ends(), time())),
            batch,
            mapping.sameKey("B", "T")));
  }

  /**
   * Keys of the batch with two rows from one time. Two current rows show up when they are paired,
   * so only times at which a row that is not current starts are counted.
   */
  private Sql startingTwice(Sql batch) {
    Sql keys = Mapping.aliased(mapping.keys(), key -> Sql.of("T.%s", key.alias()));
    return Sql.of(
        """
        SELECT %1$s FROM (
          SELECT %1$s, T.STARTS FROM (%2$s) T
          JOIN (SELECT DISTINCT %3$s, STARTS FROM (%4$s)) P ON %5$s AND T.STARTS = P.STARTS
          GROUP BY ALL HAVING COUNT(*) > 1) T
        JOIN %6$s B ON %7$s AND B.ASIDE IS NULL\
        """,
        keys,
        history.rows(Sql.of("TRUE")),
        mapping.keyAliases(),
        history.rows(Sql.of("NOT COALESCE(%s, FALSE)", history.isCurrent())),
        mapping.sameKey("T", "P"),
        batch,
        mapping.sameKey("B", "T"));
  }
}
