package jarsled.procedures.merge;

import jarsled.api.sql.DataType;
import jarsled.api.sql.DataType.Kind;
import jarsled.api.sql.Literal;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A value on its way to another type. Snowflake's own casts round and cut in silence, or fail
 * without naming the column, so each step also says when it would.
 *
 * @param value the converted value, which is meaningless but raises no error where it loses
 * @param losses conditions, of which one holds if the value is not the same after conversion
 */
record Conversion(Sql value, DataType type, List<Sql> losses) {
  private static final DataType TEXT = DataType.of(Kind.VARCHAR);
  private static final DataType TIMESTAMP = DataType.of(Kind.TIMESTAMP_NTZ);
  private static final int EXACT_FLOAT_DIGITS = 15;
  private static final int MOST_FLOAT_DIGITS = 17;

  /** A value as it is. */
  static Conversion of(Sql value, DataType type) {
    return new Conversion(value, type, List.of());
  }

  /**
   * A relation's column without its collation, which Snowflake's regular expressions refuse and
   * which would clash with that of other text.
   */
  static Conversion of(Sql value, Column column) {
    return of(
        column.collation().isEmpty() ? value : Sql.of("COLLATE(%s, '')", value), column.type());
  }

  /** This value as the wanted type; empty if no value of its type could be one. */
  Optional<Conversion> to(DataType wanted) {
    if (type.equals(wanted)) {
      return Optional.of(this);
    }
    if (type.kind() == Kind.VARIANT && !wanted.kind().isSemiStructured()) {
      return fromVariant(wanted);
    }
    Kind kind = type.kind();
    return switch (wanted.kind()) {
      case VARCHAR -> Optional.of(asText().withLengthOf(wanted));
      case BINARY -> kind == Kind.BINARY ? Optional.of(withLengthOf(wanted)) : Optional.empty();
      case NUMBER -> asNumber(wanted);
      case FLOAT -> asFloat(wanted);
      case BOOLEAN -> asBoolean(wanted);
      case DATE -> asWallClock().map(time -> time.castExactly(wanted));
      case TIME -> asTime().map(time -> time.withPrecisionOf(wanted));
      case TIMESTAMP_NTZ -> asUtc().map(time -> time.withPrecisionOf(wanted));
      case TIMESTAMP_LTZ, TIMESTAMP_TZ -> asZoned().map(time -> time.withPrecisionOf(wanted));
      case VARIANT -> Optional.of(then("TO_VARIANT(%1$s)", wanted));
      case OBJECT -> unwrapped("AS_OBJECT(%1$s)", wanted);
      case ARRAY -> unwrapped("AS_ARRAY(%1$s)", wanted);
      case GEOGRAPHY, GEOMETRY -> Optional.empty();
    };
  }

  /** The value as text that does not depend on the session's formats. */
  Conversion asText() {
    return switch (type.kind()) {
      case VARCHAR -> this;
      case DATE -> then("TO_VARCHAR(%1$s, 'YYYY-MM-DD')", TEXT);
      case TIME -> formatted("HH24:MI:SS.FF9");
      case TIMESTAMP_NTZ -> formatted("YYYY-MM-DD HH24:MI:SS.FF9");
      case TIMESTAMP_LTZ ->
          then("CONVERT_TIMEZONE('UTC', %1$s)", DataType.of(Kind.TIMESTAMP_TZ)).asText();
      case TIMESTAMP_TZ ->
          step(
              Sql.of(
                  "(%s || TO_VARCHAR(%s, ' TZH:TZM'))",
                  formatted("YYYY-MM-DD HH24:MI:SS.FF9").value, value),
              TEXT);
      case BINARY -> then("HEX_ENCODE(%1$s)", TEXT);
      case FLOAT -> then("%1$s::VARCHAR", TEXT, "TRY_TO_DOUBLE(%2$s) <> %1$s");
      case GEOGRAPHY, GEOMETRY -> then("ST_ASEWKT(%1$s)", TEXT);
      default -> then("%1$s::VARCHAR", TEXT);
    };
  }

  /** A variant goes by way of its text, in which Snowflake would cut a time or a FLOAT short. */
  private Optional<Conversion> fromVariant(DataType wanted) {
    Sql isFloat = Sql.of("TYPEOF(%s) = 'DOUBLE'", value);
    if (wanted.kind() == Kind.FLOAT) {
      return then("IFF(TYPEOF(%1$s) = 'DOUBLE', NULL, %1$s::VARCHAR)", TEXT)
          .to(wanted)
          .map(other ->
              other.step(
                  Sql.of("IFF(%s, AS_DOUBLE(%s), %s)", isFloat, value, other.value), wanted));
    }
    Conversion text =
        wanted.kind() == Kind.NUMBER || wanted.kind() == Kind.BOOLEAN
            ? asText()
            : step(variantTextWithWholeTimes(), TEXT);
    return text.losing(
            Sql.of("%1$s AND TRY_TO_DOUBLE(%2$s::VARCHAR) <> AS_DOUBLE(%2$s)", isFloat, value))
        .to(wanted);
  }

  private Sql variantTextWithWholeTimes() {
    List<Sql> cases =
        Stream.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP_NTZ, Kind.TIMESTAMP_LTZ, Kind.TIMESTAMP_TZ)
            .map(DataType::of)
            .map(time ->
                Sql.of(
                    "WHEN '%s' THEN %s",
                    time, of(Sql.of("AS_%s(%s)", time, value), time).asText().value))
            .toList();
    return Sql.of("CASE TYPEOF(%1$s) %2$s ELSE %1$s::VARCHAR END", value, Sql.join(" ", cases));
  }

  private Conversion formatted(String format) {
    return step(
        Sql.of("RTRIM(RTRIM(TO_VARCHAR(%s, %s), '0'), '.')", value, Literal.of(format)), TEXT);
  }

  private Conversion withLengthOf(DataType wanted) {
    return type.size() <= wanted.size()
        ? step(value, wanted)
        : unless(Sql.of("LENGTH(%s) > %s", value, Literal.of(wanted.size())), wanted);
  }

  private Optional<Conversion> asNumber(DataType wanted) {
    int digits = wanted.size() - wanted.scale();
    Literal scale = Literal.of(wanted.scale());
    Literal limit = Literal.of(BigDecimal.TEN.pow(digits));
    return Optional.ofNullable(
        switch (type.kind()) {
          case NUMBER -> {
            List<Sql> misfits = new ArrayList<>();
            if (type.scale() > wanted.scale()) {
              misfits.add(Sql.of("%1$s <> TRUNC(%1$s, %2$s)", value, scale));
            }
            if (type.size() - type.scale() > digits) {
              misfits.add(Sql.of("ABS(%s) >= %s", value, limit));
            }
            yield misfits.isEmpty() ? cast(wanted) : unless(Sql.or(misfits), wanted);
          }
          case FLOAT -> {
            Conversion number =
                unless(
                    Sql.of("ABS(ROUND(%s, %s)) >= POWER(10, %s)", value, scale, Literal.of(digits)),
                    wanted);
            yield number.losing(Sql.of("%s::FLOAT <> %s", number.value, value));
          }
          case VARCHAR -> {
            Sql number =
                Sql.of("TRY_TO_DECIMAL(%s, %s, %s)", value, Literal.of(wanted.size()), scale);
            Literal moreDecimals =
                Literal.of(".*[.][0-9]{" + wanted.scale() + "}[0-9]*[1-9][0-9]* *");
            yield parsed(number, wanted)
                .losing(Sql.of("TRY_TO_DOUBLE(%s) <> %s::FLOAT", value, number))
                .losing(Sql.of("REGEXP_LIKE(%s, %s)", value, moreDecimals))
                .losing(
                    Sql.of(
                        "IFF(%s ILIKE '%%e%%', %s <> %s, FALSE)",
                        value, significant(value), significant(Sql.of("%s::VARCHAR", number))));
          }
          case BOOLEAN -> then("%1$s::INT", DataType.number(1, 0)).to(wanted).orElseThrow();
          default -> null;
        });
  }

  private Optional<Conversion> asFloat(DataType wanted) {
    return switch (type.kind()) {
      case NUMBER ->
          Optional.of(
              type.size() <= EXACT_FLOAT_DIGITS
                  ? cast(wanted)
                  : cast(wanted)
                      .losing(
                          Sql.of(
                              """
                              LENGTH(TRIM(REPLACE(ABS(%1$s)::VARCHAR, '.', ''), '0')) > %2$s \
                              AND %1$s::FLOAT::NUMBER(38, %3$s) <> %1$s\
                              """,
                              value, Literal.of(EXACT_FLOAT_DIGITS), Literal.of(type.scale()))));
      case VARCHAR -> Optional.of(floatOfText(wanted));
      default -> Optional.empty();
    };
  }

  /** A fraction may have the digits that a FLOAT prints as, but a whole number must be exact. */
  private Conversion floatOfText(DataType wanted) {
    Sql whole =
        Sql.of(
            "TRY_TO_DECIMAL(IFF(REGEXP_LIKE(%1$s, ' *[-+]?[0-9]{16,37} *'), %1$s, NULL), 38, 0)",
            value);
    return parsed(Sql.of("TRY_TO_DOUBLE(%s)", value), wanted)
        .losing(
            Sql.of(
                "COALESCE(%1$s::FLOAT::NUMBER(38, 0) <> %1$s, LENGTH(%2$s) > %3$s)",
                whole, significant(value), Literal.of(MOST_FLOAT_DIGITS)))
        .losing(Sql.of("TRY_TO_DOUBLE(%1$s) = 0 AND REGEXP_LIKE(%1$s, '[^eE]*[1-9].*')", value));
  }

  /** The significant digits of a number's text, wherever its point and exponent put them. */
  private static Sql significant(Sql text) {
    return Sql.of("TRIM(REGEXP_REPLACE(%s, '[eE].*|[^0-9]', ''), '0')", text);
  }

  private Sql hasOffset() {
    return Sql.of(
        "REGEXP_LIKE(%s, '.*:[0-9.]+( ?[AP]M)? ?(Z|[+-][0-9:]+)( [0-9]{4})? *', 'i')", value);
  }

  private Optional<Conversion> asBoolean(DataType wanted) {
    return switch (type.kind()) {
      case NUMBER, FLOAT -> Optional.of(then("(%1$s <> 0)", wanted, "%1$s NOT IN (0, 1)"));
      case VARCHAR -> Optional.of(parsed(Sql.of("TRY_TO_BOOLEAN(%s)", value), wanted));
      default -> Optional.empty();
    };
  }

  private Optional<Conversion> asTime() {
    return switch (type.kind()) {
      case TIME -> Optional.of(this);
      case VARCHAR ->
          Optional.of(
              parsedTime(Sql.of("TRY_TO_TIME(%s)", value), DataType.of(Kind.TIME))
                  .losing(hasOffset()));
      default -> Optional.empty();
    };
  }

  /** The time as written or shown, whatever its zone. */
  private Optional<Conversion> asWallClock() {
    return switch (type.kind()) {
      case DATE, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> Optional.of(cast(TIMESTAMP));
      case VARCHAR -> Optional.of(parsedTime(wallClockOfText(), TIMESTAMP));
      default -> Optional.empty();
    };
  }

  /** A cast would drop the offset, and put times from two zones out of order. */
  private Optional<Conversion> asUtc() {
    return switch (type.kind()) {
      case TIMESTAMP_NTZ -> Optional.of(this);
      case TIMESTAMP_LTZ, TIMESTAMP_TZ ->
          Optional.of(step(utc(value), new DataType(Kind.TIMESTAMP_NTZ, 0, type.scale())));
      case VARCHAR ->
          Optional.of(
              parsedTime(
                  Sql.of(
                      "IFF(%s, %s, %s)",
                      hasOffset(),
                      utc(Sql.of("TRY_TO_TIMESTAMP_TZ(%s)", value)),
                      wallClockOfText()),
                  TIMESTAMP));
      default -> asWallClock();
    };
  }

  private Optional<Conversion> asZoned() {
    if (type.kind() == Kind.VARCHAR) {
      return Optional.of(
          parsedTime(Sql.of("TRY_TO_TIMESTAMP_TZ(%s)", value), DataType.of(Kind.TIMESTAMP_TZ)));
    }
    return type.kind() == Kind.DATE || type.kind().isTimestamp()
        ? Optional.of(this)
        : Optional.empty();
  }

  private Sql wallClockOfText() {
    return Sql.of("COALESCE(TRY_TO_TIMESTAMP_NTZ(%1$s), TRY_TO_DATE(%1$s)::TIMESTAMP_NTZ)", value);
  }

  private static Sql utc(Sql zoned) {
    return Sql.of("CONVERT_TIMEZONE('UTC', %s)::TIMESTAMP_NTZ", zoned);
  }

  private Conversion withPrecisionOf(DataType wanted) {
    if (type.scale() <= wanted.scale()) {
      return type.kind() == wanted.kind() ? step(value, wanted) : cast(wanted);
    }
    Literal tick = Literal.of(BigDecimal.TEN.pow(TIMESTAMP.scale() - wanted.scale()));
    return cast(wanted).losing(Sql.of("MOD(TO_VARCHAR(%s, 'FF9')::INT, %s) <> 0", value, tick));
  }

  private Optional<Conversion> unwrapped(String template, DataType wanted) {
    return type.kind() == Kind.VARIANT
        ? Optional.of(then(template, wanted, "%2$s IS NULL AND NOT IS_NULL_VALUE(%1$s)"))
        : Optional.empty();
  }

  private Conversion castExactly(DataType wanted) {
    Conversion cast = cast(wanted);
    return cast.losing(Sql.of("%s::%s <> %s", cast.value, type, value));
  }

  private Conversion cast(DataType wanted) {
    return step(Sql.of("%s::%s", value, wanted), wanted);
  }

  /** A cast that never sees the values which would make it fail. */
  private Conversion unless(Sql misfit, DataType wanted) {
    return step(Sql.of("IFF(%s, NULL, %s)::%s", misfit, value, wanted), wanted).losing(misfit);
  }

  private Conversion parsed(Sql orNull, DataType wanted) {
    return step(orNull, wanted).losing(Sql.of("%s IS NOT NULL AND %s IS NULL", value, orNull));
  }

  /** Snowflake would read 20240301 as seconds since 1970. */
  private Conversion parsedTime(Sql orNull, DataType wanted) {
    return parsed(orNull, wanted).losing(Sql.of("REGEXP_LIKE(%s, ' *-?[0-9]+ *')", value));
  }

  /** In the templates, hole 1 is the value before this step and hole 2 the value after it. */
  private Conversion then(String template, DataType wanted, String... lossTemplates) {
    Conversion next = step(Sql.of(template, value), wanted);
    for (String loss : lossTemplates) {
      next = next.losing(Sql.of(loss, value, next.value));
    }
    return next;
  }

  private Conversion step(Sql converted, DataType wanted) {
    return new Conversion(converted, wanted, losses);
  }

  private Conversion losing(Sql condition) {
    List<Sql> more = new ArrayList<>(losses);
    more.add(condition);
    return new Conversion(value, type, List.copyOf(more));
  }
}
