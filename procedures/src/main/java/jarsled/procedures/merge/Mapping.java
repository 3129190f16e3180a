package jarsled.procedures.merge;

import jarsled.api.JarsledException;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Literal;
import jarsled.api.sql.Name;
import jarsled.api.sql.Sql;
import jarsled.procedures.merge.MergeOptions.NullKeys;
import jarsled.procedures.table.Column;
import jarsled.procedures.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Which source column is loaded into which target column. */
record Mapping(
    Table source, Table target, MergeOptions options, List<Field> keys, List<Field> values) {
  private static final int LONGEST_KEY_PART_SHOWN = 80;

  /** Pairs the columns by name, given a target that has all the columns it is going to have. */
  static Mapping of(Table source, Table target, MergeOptions options) {
    List<Field> keys = new ArrayList<>();
    for (Name key : options.keys()) {
      Name alias = new Name("K" + (keys.size() + 1));
      keys.add(new Field(alias, source.column(key), target.column(options.renamed(key)), true));
    }
    List<Field> values = new ArrayList<>();
    for (Column column : source.columns()) {
      if (options.loads(column.name()) && !options.keys().contains(column.name())) {
        Name alias = new Name("V" + (values.size() + 1));
        target
            .find(options.renamed(column.name()))
            .filter(stored -> !stored.virtual())
            .ifPresent(stored -> values.add(new Field(alias, column, stored, false)));
      }
    }
    return new Mapping(source, target, options, List.copyOf(keys), List.copyOf(values));
  }

  /** The keys, then the values. */
  List<Field> fields() {
    return Stream.concat(keys.stream(), values.stream()).toList();
  }

  /** The values that tell one row of a key from another. */
  List<Field> compared() {
    return values.stream().filter(field -> !isAnnotation(field)).toList();
  }

  boolean isAnnotation(Field field) {
    return options.annotations().contains(field.source().name());
  }

  /** The field of a source column, if that is loaded. */
  Optional<Field> find(Name column) {
    return fields().stream().filter(field -> field.source().name().equals(column)).findFirst();
  }

  /** The field of a source column that an option needs to find in the target. */
  Field loaded(Name column, String option, String remedy) {
    return find(column)
        .orElseThrow(() ->
            new JarsledException(
                "'%s' names %s, which is not loaded into %s."
                    .formatted(option, column, target.name()),
                remedy));
  }

  /** The keys' aliases, as a list. */
  Sql keyAliases() {
    return each(keys, Field::alias);
  }

  /** Whether two relations of aliased columns agree on the key. */
  Sql sameKey(String left, String right) {
    boolean nullsMatch = options.nullKeys() == NullKeys.MATCH;
    return Sql.and(
        keys.stream().map(key -> equal(of(left, key), of(right, key), nullsMatch)).toList());
  }

  /** Whether a row of a table with the target's key columns, T, has the work table's key. */
  Sql writesKey() {
    // A source that may hold no NULL key lacks the target's, so 'missing' has to find them.
    boolean nullsMatch =
        options.nullKeys() == NullKeys.MATCH
            || (options.nullKeys() == NullKeys.ERROR && options.deletesMissing());
    return Sql.and(
        keys.stream()
            .map(key -> equal(key.stored(), of("W", key), nullsMatch && key.target().nullable()))
            .toList());
  }

  /** The target's rows as {@link Strategy#stored} gives them, from expressions over T. */
  Sql stored(Fragment table, Sql live, Sql starts, Sql ends, Sql filter) {
    List<Sql> filters = new ArrayList<>(List.of(filter));
    if (options.nullKeys() == NullKeys.SKIP && options.deletesMissing()) {
      // The source's rows with such keys were passed over, so their absence proves nothing.
      keys.forEach(key -> filters.add(Sql.of("T.%s IS NOT NULL", key.target().name())));
    }
    return Sql.of(
        """
        SELECT %s, %s AS LIVE, %s AS STARTS, %s AS ENDS
        FROM %s T WHERE %s\
        """,
        aliased(fields(), Field::stored), live, starts, ends, table, Sql.and(filters));
  }

  /** Whether a batch row, B, differs from the stored row, T, in any of these fields. */
  static Sql differs(List<Field> fields) {
    return Sql.or(
        fields.stream()
            .map(field -> Sql.of("B.%1$s IS DISTINCT FROM T.%1$s", field.alias()))
            .toList());
  }

  /** The aliased key as text for a message, such as {@code REGION = north, ID = 7}. */
  Sql keyText() {
    return Sql.join(
        " || ', ' || ",
        keys.stream()
            .map(key ->
                Sql.of(
                    "%s || COALESCE(LEFT(%s, %s), 'NULL')",
                    Literal.of(key.source().name() + " = "),
                    Conversion.of(Sql.of("%s", key.alias()), key.workColumn()).asText().value(),
                    Literal.of(LONGEST_KEY_PART_SHOWN)))
            .toList());
  }

  /** A guard that raises this fault for the first key of a query, if it gives any. */
  Sql reportFirstKey(Literal fault, Sql keys) {
    return Sql.of(
        "SELECT %s AS FAULT, MIN(%s) AS DETAIL FROM (%s) HAVING COUNT(*) > 0",
        fault, keyText(), keys);
  }

  /** A list with one item for each of these fields. */
  static Sql each(List<Field> fields, Function<Field, Fragment> item) {
    return Sql.list(fields.stream().map(item).toList());
  }

  /** A select list that gives each field's alias this value. */
  static Sql aliased(List<Field> fields, Function<Field, Fragment> value) {
    return each(fields, field -> Sql.of("%s AS %s", value.apply(field), field.alias()));
  }

  /** Assignments of the work table's values to the target, followed by these. */
  List<Sql> assignments(Sql... more) {
    return Stream.concat(
            values.stream().map(field -> Sql.of("%s = %s", field.target().name(), field.written())),
            Stream.of(more))
        .toList();
  }

  private static Sql of(String relation, Field field) {
    return Sql.of("%s.%s", new Name(relation), field.alias());
  }

  private static Sql equal(Sql left, Sql right, boolean nullsMatch) {
    return Sql.of(nullsMatch ? "%s IS NOT DISTINCT FROM %s" : "%s = %s", left, right);
  }
}
