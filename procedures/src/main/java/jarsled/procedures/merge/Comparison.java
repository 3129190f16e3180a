package jarsled.procedures.merge;

import jarsled.api.JarsledException;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Literal;
import jarsled.api.sql.Name;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;
import jarsled.procedures.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The query that fills the {@link WorkTable}. It pairs each source row with its stored row in one
 * join, and folds the pairs that need nothing into counts before it ranks the few that are left.
 */
final class Comparison {
  private final Mapping mapping;
  private final Scans scans;
  private final Faults faults = new Faults();
  private final Strategy strategy;
  private final Sql query;

  /**
   * @param deletes the target's record of delete times, if it has one
   * @param reading how a query reads a table, which in a dry run may not exist yet
   */
  Comparison(
      Mapping mapping,
      Scans scans,
      Optional<DeleteTimes> deletes,
      Function<Table, Fragment> reading) {
    this.mapping = mapping;
    this.scans = scans;
    MergeOptions options = mapping.options();
    Batch batch = new Batch(mapping, faults);
    if (options.history().isEmpty()) {
      strategy = new Overwrite(mapping, batch, deletes, reading);
    } else {
      History history =
          new History(mapping, options.history().get(), reading.apply(mapping.target()));
      strategy =
          options.changedAt().isPresent()
              ? new Changes(history, batch, options.changedAt().get(), faults)
              : new Snapshots(history, batch, faults);
    }
    query = build();
  }

  /** Throws if the options do not suit the tables. */
  static void validate(Mapping mapping) {
    new Comparison(mapping, Scans.HELD, Optional.empty(), Table::name).query();
  }

  Strategy strategy() {
    return strategy;
  }

  Faults faults() {
    return faults;
  }

  List<Column> columns() {
    return WorkTable.columns(mapping, strategy.timeType());
  }

  Sql query() {
    return query;
  }

  /** A query for the DETAIL of a key of the batch that pairs with two stored rows. */
  Sql doubledKey() {
    return Sql.of(
        """
        WITH BATCH AS (%s), STORED AS (%s)
        SELECT %s AS DETAIL FROM (
          SELECT %s FROM STORED T JOIN (SELECT DISTINCT %s FROM BATCH WHERE ASIDE IS NULL) B ON %s
          GROUP BY ALL HAVING COUNT(*) > 1)
        ORDER BY DETAIL LIMIT 1\
        """,
        strategy.batch(),
        strategy.stored(Sql.of("BATCH")),
        mapping.keyText(),
        Mapping.each(mapping.keys(), key -> Sql.of("T.%s", key.alias())),
        mapping.keyAliases(),
        mapping.sameKey("B", "T"));
  }

  static JarsledException doubled(Mapping mapping, String key) {
    return new JarsledException(
        mapping.target().name().name() + " holds a key twice: " + key + ".",
        mapping.options().history().isPresent()
            ? "Mend its history, so that one row at most is current and no two start at one time."
            : "Remove the extra row, or name the keys that identify one.");
  }

  private Sql build() {
    Sql batch = scans == Scans.HELD ? Sql.of("BATCH") : Sql.of("(%s)", strategy.batch());
    List<Sql> steps = new ArrayList<>();
    if (scans == Scans.HELD) {
      steps.add(Sql.of("BATCH AS (%s)", strategy.batch()));
    }
    steps.add(Sql.of("STORED AS (%s)", strategy.stored(batch)));
    steps.add(Sql.of("PAIRED AS (%s)", paired(batch)));
    steps.add(Sql.of("FOLDED AS (%s)", folded()));
    steps.add(Sql.of("JUDGED AS (%s)", judged()));
    if (scans == Scans.COUNTED) {
      // Not STORED, whose rows would be held whole if it were read twice.
      steps.add(Sql.of("SURPLUS AS (%s)", Surplus.query(strategy.stored(batch))));
    }
    return Sql.of(
        "WITH %s\n%s\nUNION ALL %s", Sql.join(",\n", steps), strategy.rows(), notes(batch));
  }

  private Sql paired(Sql batch) {
    boolean counted = scans == Scans.COUNTED;
    Sql sameTime = strategy.keepsEveryTime() ? Sql.of(" AND B.CHANGED = T.STARTS") : Sql.EMPTY;
    // A stream's row may be set aside while its key is stored.
    Sql takesPart = mapping.source().stream() ? Sql.of(" AND B.ASIDE IS NULL") : Sql.EMPTY;
    return Sql.of(
        """
        SELECT %s,
          B.CHANGED, B.SEQ, B.ASIDE, B.FAULT, COALESCE(B.DELETES, TRUE) AS DELETES,
          B.DELETES IS NOT NULL AS IN_BATCH, COALESCE(T.LIVE, FALSE) AS LIVE, T.STARTS, T.ENDS,
          %s AS REPEATED, COALESCE(B.ASIDE, %s) AS OUTCOME
        FROM %s B
        %s JOIN STORED T ON %s%s%s%s%s\
        """,
        Mapping.aliased(mapping.fields(), this::pairedValue),
        Sql.of(counted ? "FALSE" : "R.COPIES IS NOT NULL"),
        counted && !mapping.options().deletesMissing()
            ? Sql.of("IFF(B.DELETES IS NULL, 'unchanged', %s)", strategy.outcome())
            : strategy.outcome(),
        batch,
        Sql.of(counted || mapping.options().deletesMissing() ? "FULL" : "LEFT"),
        mapping.sameKey("B", "T"),
        sameTime,
        takesPart,
        counted ? Sql.EMPTY : Sql.of("\n%s", repeats(batch)),
        strategy.joins());
  }

  /** Joins the batch, B, to the slots for which it has several rows, R. */
  private Sql repeats(Sql batch) {
    return Sql.of(
        """
        LEFT JOIN (
          SELECT %s, COUNT(*) AS COPIES FROM %s WHERE ASIDE IS NULL GROUP BY ALL HAVING COUNT(*) > 1
        ) R ON %s%s\
        """,
        slot(),
        batch,
        mapping.sameKey("B", "R"),
        strategy.keepsEveryTime() ? Sql.of(" AND B.CHANGED = R.CHANGED") : Sql.EMPTY);
  }

  private Sql pairedValue(Field field) {
    boolean fallsBackOnStored =
        mapping.options().deletesMissing()
            && (field.isKey() || mapping.options().history().isPresent());
    return Sql.of(
        fallsBackOnStored ? "IFF(B.DELETES IS NULL, T.%1$s, B.%1$s)" : "B.%1$s", field.alias());
  }

  /** Identical rows become one, and so do all the rows of one outcome that are not needed. */
  private Sql folded() {
    List<Name> details =
        Stream.concat(
                Stream.of("DELETES", "CHANGED", "STARTS", "ENDS")
                    .filter(name -> !strategy.fixedTimes().containsKey(name))
                    .map(Name::new),
                mapping.fields().stream().map(Field::alias))
            .toList();
    List<Name> annotations =
        mapping.values().stream().filter(mapping::isAnnotation).map(Field::alias).toList();
    List<Sql> grouped = new ArrayList<>();
    for (Name name : details) {
      grouped.add(Sql.of(annotations.contains(name) ? "MIN(%1$s) AS %1$s" : "%1$s", name));
    }
    return Sql.of(
        """
        SELECT NEEDED, OUTCOME, IN_BATCH, LIVE, %s, COUNT(*) AS COPIES, MIN(FAULT) AS FIRST_FAULT%s
        FROM (
          SELECT NEEDED, OUTCOME, IN_BATCH, LIVE, FAULT, SEQ, %s
          FROM (
            SELECT *, ASIDE IS NULL
              AND (OUTCOME NOT IN ('unchanged', 'stale') OR REPEATED OR FAULT IS NOT NULL OR (DELETES AND IN_BATCH)) AS NEEDED
            FROM PAIRED) P)
        GROUP BY ALL\
        """,
        Sql.list(grouped),
        mapping.options().sequence().isPresent()
            ? Sql.of(", MAX(SEQ) AS LAST_SEQ, COUNT(SEQ) < COUNT(*) AS UNORDERED")
            : Sql.EMPTY,
        Sql.list(
            details.stream()
                .map(name -> Sql.of("IFF(NEEDED, P.%1$s, NULL) AS %1$s", name))
                .toList()));
  }

  /** One row wins each slot. Rows differ by now, so one that ties with the winner is a fault. */
  private Sql judged() {
    MergeOptions options = mapping.options();
    Sql byTime =
        Sql.of(
            "PARTITION BY NEEDED, %s ORDER BY %s DESC",
            slot(), strategy.sortKey(Sql.of("CHANGED")));
    Sql bySequence =
        options.sequence().isPresent() ? Sql.of("%s, LAST_SEQ DESC NULLS LAST", byTime) : byTime;
    Sql lacksSequence =
        options.sequence().isPresent()
            ? Sql.of(" OR (UNORDERED AND RANK() OVER (%s) = 1)", byTime)
            : Sql.EMPTY;
    Fragment doubledMissingKey =
        options.history().isPresent() ? faults.add(key -> doubled(mapping, key)) : Literal.NULL;
    Sql fault =
        Sql.of(
            """
            CASE WHEN NOT NEEDED THEN NULL
              WHEN FIRST_FAULT IS NOT NULL THEN FIRST_FAULT
              WHEN NOT IN_BATCH THEN IFF(PLACE > 1 OR COPIES > 1, %s, NULL)
              WHEN PLACE > 1 THEN IFF(TIES, %s, NULL)%s END\
            """,
            doubledMissingKey, faults.add(this::clash), refusedNulls());
    return Sql.of(
        """
        SELECT %s
        FROM (
          SELECT *, ROW_NUMBER() OVER (%2$s) AS PLACE, (RANK() OVER (%2$s) = 1%3$s) AS TIES
          FROM (SELECT %4$s FROM FOLDED)) F\
        """,
        WorkTable.changing(
            columns(),
            Map.of(
                "OUTCOME", Sql.of("IFF(NEEDED AND PLACE > 1, 'duplicates', F.OUTCOME)"),
                "TALLY", Sql.of("IFF(NEEDED, IFF(PLACE = 1, 1, 0), IFF(IN_BATCH, COPIES, 0))"),
                "FAULT", fault,
                "DETAIL", Sql.of("NULL::VARCHAR"))),
        bySequence,
        lacksSequence,
        withFixedTimes());
  }

  /** Cases for the rows that would write NULL where the target takes none. */
  private Sql refusedNulls() {
    Sql writesValues =
        mapping.options().history().isPresent()
            ? Outcome.WRITTEN
            : Sql.of("%s AND NOT DELETES", Outcome.WRITTEN);
    List<Sql> cases = new ArrayList<>();
    for (Field field : mapping.fields()) {
      if (!field.target().nullable()) {
        Literal fault =
            faults.add(key ->
                new JarsledException(
                    "The target's %s is non-nullable, but a source row would write NULL in it (at %s)."
                        .formatted(field.target().name(), key),
                    "Correct the row, or drop the column's NOT NULL."));
        cases.add(Sql.of("\nWHEN %s AND %s IS NULL THEN %s", writesValues, field.alias(), fault));
      }
    }
    return Sql.join("", cases);
  }

  private Sql withFixedTimes() {
    List<Sql> columns = new ArrayList<>(List.of(Sql.of("*")));
    new TreeMap<>(strategy.fixedTimes())
        .forEach((name, time) -> columns.add(Sql.of("%s AS %s", time, new Name(name))));
    return Sql.list(columns);
  }

  private JarsledException clash(String key) {
    MergeOptions options = mapping.options();
    String remedy;
    if (options.sequence().isPresent()) {
      remedy = "Give each its own value of " + options.sequence().get() + ", and not NULL.";
    } else if (options.changedAt().isPresent()) {
      remedy = "They have the same " + options.changedAt().get() + ": name a column in 'sequence'.";
    } else {
      remedy = "Name the column that does in 'changed_at' or 'sequence', or add to the keys.";
    }
    return new JarsledException(
        "Source rows of one key differ, with nothing to order them: " + key + ".", remedy);
  }

  /** The count of the source's rows, and the faults that belong to none of them. */
  private Sql notes(Sql batch) {
    List<Sql> notes = new ArrayList<>();
    Sql total = Sql.of("'total'");
    notes.add(
        Sql.of(
            "SELECT %s FROM %s",
            WorkTable.only(columns(), Map.of("OUTCOME", total, "TALLY", Sql.of("COUNT(*)"))),
            batch));
    List<Sql> guards = new ArrayList<>(strategy.guards(batch));
    if (scans == Scans.COUNTED) {
      notes.add(Sql.of("SELECT %s FROM SURPLUS", WorkTable.only(columns(), Surplus.correction())));
      guards.add(Surplus.clashes(mapping, batch, faults.add(this::clash)));
    }
    for (Sql guard : guards) {
      Map<String, Sql> values =
          Map.of("OUTCOME", total, "FAULT", Sql.of("G.FAULT"), "DETAIL", Sql.of("G.DETAIL"));
      notes.add(Sql.of("SELECT %s FROM (%s) G", WorkTable.only(columns(), values), guard));
    }
    return Sql.join("\nUNION ALL ", notes);
  }

  /** What rows compete for. */
  private Sql slot() {
    return Sql.of(strategy.keepsEveryTime() ? "%s, CHANGED" : "%s", mapping.keyAliases());
  }
}
