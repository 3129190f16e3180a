package jarsled.procedures.merge;

import jarsled.api.JarsledException;
import jarsled.api.sql.DataType;
import jarsled.api.sql.DataType.Kind;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;
import jarsled.procedures.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** SCD1: a key's newest row replaces the stored one. */
final class Overwrite implements Strategy {
  private final Mapping mapping;
  private final Batch batch;
  private final Optional<DeleteTimes> deletes;
  private final Function<Table, Fragment> reading;
  private final Optional<Field> changedAt;
  private final Optional<Column> stamp;

  Overwrite(
      Mapping mapping,
      Batch batch,
      Optional<DeleteTimes> deletes,
      Function<Table, Fragment> reading) {
    this.mapping = mapping;
    this.batch = batch;
    this.deletes = deletes;
    this.reading = reading;
    this.changedAt = changedAt(mapping);
    this.stamp = mapping.options().softDelete().map(mapping.target()::column);
    stamp.ifPresent(Overwrite::now);
  }

  /** The field that orders a key's rows, which the target must keep to know a stale one. */
  static Optional<Field> changedAt(Mapping mapping) {
    String remedy =
        "Load it, so that a late row can be told from a new one, or name it in 'sequence' to order only this batch.";
    return mapping
        .options()
        .changedAt()
        .map(column -> mapping.loaded(column, "changed_at", remedy));
  }

  @Override
  public DataType timeType() {
    return changedAt
        .map(field -> field.workColumn().type())
        .orElse(DataType.of(Kind.TIMESTAMP_NTZ));
  }

  @Override
  public Sql sortKey(Sql time) {
    return changedAt.map(field -> TextOrder.key(time, field.target())).orElse(time);
  }

  @Override
  public Sql batch() {
    // A stream's DELETE carries the time of the row that it removes, not its own.
    return batch.select(
        changedAt
            .map(field -> Sql.of("IFF(%s, NULL, %s)", batch.isStreamDelete(), field.incoming()))
            .orElse(noTime()));
  }

  @Override
  public Sql stored(Sql batch) {
    return mapping.stored(
        reading.apply(mapping.target()),
        stamp.map(column -> Sql.of("T.%s IS NULL", column.name())).orElse(Sql.of("TRUE")),
        noTime(),
        noTime(),
        Sql.of("TRUE"));
  }

  @Override
  public Map<String, Sql> fixedTimes() {
    return changedAt.isPresent()
        ? Map.of("STARTS", noTime(), "ENDS", noTime())
        : Map.of("CHANGED", noTime(), "STARTS", noTime(), "ENDS", noTime());
  }

  @Override
  public Sql joins() {
    return deletes.map(times -> times.join(reading)).orElse(Sql.EMPTY);
  }

  @Override
  public Sql outcome() {
    List<Sql> newer = new ArrayList<>();
    changedAt.ifPresent(time -> newer.add(isAfterBatchRow(Sql.of("T.%s", time.alias()))));
    deletes.ifPresent(times -> newer.add(isAfterBatchRow(Sql.of("D.CHANGED"))));
    return Sql.of(
        """
        CASE WHEN %s THEN 'stale'
          WHEN COALESCE(B.DELETES, TRUE) THEN IFF(T.LIVE, 'deleted', 'unchanged')
          WHEN NOT COALESCE(T.LIVE, FALSE) THEN 'inserted'
          WHEN %s THEN 'updated'
          ELSE 'unchanged' END\
        """,
        Sql.or(newer), Mapping.differs(mapping.compared()));
  }

  @Override
  public Sql write(WorkTable work) {
    List<Sql> assignments = new ArrayList<>(mapping.assignments());
    Sql columns = Mapping.each(mapping.fields(), field -> field.target().name());
    Sql values = Mapping.each(mapping.fields(), Field::written);
    Sql delete = Sql.of("THEN DELETE");
    if (stamp.isPresent()) {
      Column column = stamp.get();
      assignments.add(Sql.of("%s = NULL", column.name()));
      columns = Sql.of("%s, %s", columns, column.name());
      values = Sql.of("%s, NULL", values);
      delete = Sql.of("AND T.%1$s IS NULL THEN UPDATE SET %1$s = %2$s", column.name(), now(column));
    }
    return Sql.of(
        """
        MERGE INTO %s T USING (SELECT * FROM %s WHERE %s) W ON %s
        WHEN MATCHED AND W.DELETES %s%s
        WHEN NOT MATCHED AND NOT W.DELETES THEN INSERT (%s) VALUES (%s)\
        """,
        mapping.target().name(),
        work,
        Outcome.WRITTEN,
        mapping.writesKey(),
        delete,
        assignments.isEmpty()
            ? Sql.EMPTY
            : Sql.of("\nWHEN MATCHED AND NOT W.DELETES THEN UPDATE SET %s", Sql.list(assignments)),
        columns,
        values);
  }

  private Sql isAfterBatchRow(Sql time) {
    return Sql.of("%s > %s", sortKey(time), sortKey(Sql.of("B.CHANGED")));
  }

  private Sql noTime() {
    return Sql.of("NULL::%s", timeType());
  }

  private static Sql now(Column stamp) {
    return switch (stamp.type().kind()) {
      case TIMESTAMP_NTZ, DATE -> Sql.of("SYSDATE()::%s", stamp.type());
      case TIMESTAMP_LTZ, TIMESTAMP_TZ ->
          Sql.of("CONVERT_TIMEZONE('UTC', CURRENT_TIMESTAMP())::%s", stamp.type());
      default ->
          throw new JarsledException(
              "'soft_delete' stamps a time, but the target's "
                  + stamp.name()
                  + " is "
                  + stamp.type()
                  + ".",
              "Name a TIMESTAMP_NTZ column.");
    };
  }
}
