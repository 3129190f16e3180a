package jarsled.procedures.merge;

import jarsled.api.JarsledException;
import jarsled.api.options.Value;
import jarsled.api.sql.DataType.Kind;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Literal;
import jarsled.api.sql.Name;
import jarsled.api.sql.Sql;
import jarsled.procedures.merge.MergeOptions.NullKeys;
import jarsled.procedures.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The source's rows in the target's terms. Beside each field's alias, a row has:
 *
 * <ul>
 *   <li>CHANGED and SEQ, which order the rows of a key;
 *   <li>DELETES, which is never NULL;
 *   <li>ASIDE, the outcome of a row that takes no part in the merge;
 *   <li>FAULT, the number of the first thing that is wrong with it.
 * </ul>
 */
final class Batch {
  private static final Sql STREAM_ACTION = Sql.of("S.\"METADATA$ACTION\"");

  private final Mapping mapping;
  private final MergeOptions options;
  private final Faults faults;
  private final List<Sql> guards = new ArrayList<>();

  Batch(Mapping mapping, Faults faults) {
    this.mapping = mapping;
    this.options = mapping.options();
    this.faults = faults;
    if (mapping.source().stream() && options.deletesMissing()) {
      throw new JarsledException(
          "'missing': 'delete' needs every key, but the stream "
              + mapping.source().name()
              + " holds only changes.",
          "Leave it out: the stream's own DELETE rows remove their keys.");
    }
    if (options.nullKeys() == NullKeys.ERROR) {
      mapping.keys().forEach(this::guardAgainstNullKey);
    }
    options.changedAt().ifPresent(this::guardAgainstNullTime);
    mapping.fields().forEach(this::guardAgainstLoss);
  }

  /** Whether the row is one of a stream's own deletes. */
  Sql isStreamDelete() {
    return mapping.source().stream() ? Sql.of("%s = 'DELETE'", STREAM_ACTION) : Sql.of("FALSE");
  }

  /** Makes a condition on the source's row an error, which shows the row's key. */
  void guard(Sql condition, String problem, String remedy) {
    Literal fault = faults.add(key -> new JarsledException(problem + " (at " + key + ").", remedy));
    guards.add(Sql.of("WHEN %s THEN %s", condition, fault));
  }

  /** The query, given the time of each row. */
  Sql select(Fragment changed) {
    return Sql.of(
        """
        SELECT %s,
          %s AS CHANGED, %s AS SEQ, %s AS DELETES, %s AS ASIDE, %s AS FAULT
        FROM %s S\
        """,
        Mapping.aliased(mapping.fields(), Field::incoming),
        changed,
        options.sequence().map(this::sortKey).orElse(Sql.of("0")),
        deletes(),
        aside(),
        guards.isEmpty() ? Sql.of("NULL::INT") : Sql.of("CASE %s END", Sql.join(" ", guards)),
        mapping.source().name());
  }

  private void guardAgainstNullKey(Field key) {
    guard(
        isNull(key),
        "The key column " + key.source().name() + " is NULL in a source row",
        "Correct the row, or pass 'null_keys' as 'skip' or 'match'.");
  }

  private void guardAgainstNullTime(Name changedAt) {
    guard(
        Sql.of("%s AND NOT %s", isAnyNull(mapping.source().column(changedAt)), isStreamDelete()),
        changedAt + ", which is 'changed_at', is NULL in a source row",
        "Correct the row, or filter it out in a view.");
  }

  private void guardAgainstLoss(Field field) {
    List<Sql> losses = field.conversion().losses();
    if (losses.isEmpty()) {
      return;
    }
    Name source = field.source().name();
    Name target = field.target().name();
    String problem =
        "A value of %s would be rounded, cut or refused by the target's %s%s"
            .formatted(source, source.equals(target) ? "" : target + " ", field.target().type());
    String remedy = "Widen the target's column, or convert the value in a view.";
    if (field.isKey()) {
      Literal fault = faults.add(lostKey -> new JarsledException(problem + ".", remedy));
      guards.add(Sql.of("WHEN %s THEN %s", Sql.or(losses), fault));
    } else {
      guard(Sql.or(losses), problem, remedy);
    }
  }

  private Sql deletes() {
    if (options.deleteWhen().isEmpty()) {
      return isStreamDelete();
    }
    return Sql.of(
        "COALESCE(%s, FALSE)",
        Sql.and(options.deleteWhen().entrySet().stream().map(this::marks).toList()));
  }

  private Sql marks(Map.Entry<Name, List<Value>> rule) {
    Column flag = mapping.source().column(rule.getKey());
    Sql value = column(flag.name());
    List<Value> marks = rule.getValue();
    return switch (flag.type().kind()) {
      case BOOLEAN -> isIn(value, marks.stream().map(mark -> Literal.of(mark.flag())).toList());
      case NUMBER, FLOAT ->
          isIn(value, marks.stream().map(mark -> Literal.of(mark.number())).toList());
      default ->
          isIn(
              Conversion.of(value, flag.type()).asText().value(),
              marks.stream().map(Batch::textOf).toList());
    };
  }

  private static Literal textOf(Value mark) {
    Object raw = mark.raw();
    return Literal.of(
        raw instanceof Number || raw instanceof Boolean ? raw.toString() : mark.text());
  }

  private static Sql isIn(Sql value, List<Literal> marks) {
    return Sql.of("%s IN (%s)", value, Sql.list(marks));
  }

  private Sql aside() {
    List<Sql> cases = new ArrayList<>();
    if (options.nullKeys() == NullKeys.SKIP) {
      cases.add(
          Sql.of(
              "WHEN %s THEN 'skipped'",
              Sql.or(mapping.keys().stream().map(Batch::isNull).toList())));
    }
    if (mapping.source().stream()) {
      cases.add(
          options.deleteWhen().isEmpty()
              ? Sql.of("WHEN %s AND %s > 1 THEN 'duplicates'", isStreamDelete(), placeInStream())
              : Sql.of("WHEN %s THEN 'skipped'", isStreamDelete()));
    }
    return cases.isEmpty() ? Sql.of("NULL::VARCHAR") : Sql.of("CASE %s END", Sql.join(" ", cases));
  }

  /** A stream's DELETE comes first in its key only if the key has no INSERT and no newer DELETE. */
  private Sql placeInStream() {
    List<Sql> order = new ArrayList<>(List.of(STREAM_ACTION));
    options.changedAt().map(this::sortKey).ifPresent(order::add);
    options.sequence().map(this::sortKey).ifPresent(order::add);
    return Sql.of(
        "ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s DESC NULLS LAST)",
        Mapping.each(mapping.keys(), Field::incoming), Sql.join(" DESC NULLS LAST, ", order));
  }

  /** A JSON null is a value in a VARIANT key, but becomes NULL in a key of any other type. */
  private static Sql isNull(Field key) {
    return key.target().type().kind() == Kind.VARIANT
        ? Sql.of("%s IS NULL", column(key.source().name()))
        : isAnyNull(key.source());
  }

  private static Sql isAnyNull(Column source) {
    boolean mayHoldJsonNull = source.type().kind() == Kind.VARIANT && !source.hasUnknownType();
    return Sql.of(
        mayHoldJsonNull ? "COALESCE(IS_NULL_VALUE(%s), TRUE)" : "%s IS NULL",
        column(source.name()));
  }

  private Sql sortKey(Name name) {
    return TextOrder.key(column(name), mapping.source().column(name));
  }

  private static Sql column(Name name) {
    return Sql.of("S.%s", name);
  }
}
