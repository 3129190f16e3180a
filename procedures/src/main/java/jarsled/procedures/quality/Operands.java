package jarsled.procedures.quality;

import static java.util.stream.Collectors.joining;

import jarsled.api.JarsledException;
import jarsled.api.options.Json;
import jarsled.api.options.Value;
import jarsled.api.sql.DataType;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Literal;
import jarsled.api.sql.Name;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Columns and the caller's values as SQL. Snowflake's own conversions follow the session's formats
 * and may round, so each is spelt out.
 */
final class Operands {
  static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d[\\d:.]*) ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");

  private Operands() {}

  static boolean isNumeric(Column column) {
    return column.type().kind() == DataType.Kind.NUMBER
        || column.type().kind() == DataType.Kind.FLOAT;
  }

  /** Whether it holds dates or timestamps. */
  static boolean isDated(Column column) {
    return column.type().kind() == DataType.Kind.DATE || column.type().kind().isTimestamp();
  }

  /** The error for a column whose type does not suit the check. */
  static JarsledException unfit(Column column, String needed) {
    return new JarsledException(
        column.name() + " is " + column.declaredType() + ", but the check needs " + needed + ".",
        "Check another column, or convert this one in an 'expression' check.");
  }

  /** The column as text with no collation, dates in ISO form. */
  static Sql text(Column column) {
    return text(column, column.name());
  }

  /** As the other form, for an expression of the column's type. */
  static Sql text(Column column, Fragment value) {
    return Sql.of(
        switch (column.type().kind()) {
          case VARCHAR -> column.collation().isEmpty() ? "%s" : "COLLATE(%s, '')";
          case DATE -> "TO_VARCHAR(%s, 'YYYY-MM-DD')";
          case TIME -> "TO_VARCHAR(%s, 'HH24:MI:SS')";
          case TIMESTAMP_NTZ -> "TO_VARCHAR(%s, 'YYYY-MM-DD HH24:MI:SS')";
          case TIMESTAMP_LTZ, TIMESTAMP_TZ ->
              "TO_VARCHAR(CONVERT_TIMEZONE('UTC', %s), 'YYYY-MM-DD HH24:MI:SS')";
          case BINARY -> "TO_VARCHAR(%s, 'HEX')";
          case GEOGRAPHY, GEOMETRY -> "ST_ASEWKT(%s)";
          default -> "%s::VARCHAR";
        },
        value);
  }

  /** The column in a form that can be grouped and compared, which a shape cannot. */
  static Sql comparable(Column column) {
    DataType.Kind kind = column.type().kind();
    boolean shape = kind == DataType.Kind.GEOGRAPHY || kind == DataType.Kind.GEOMETRY;
    return Sql.of(shape ? "ST_ASEWKB(%s)" : "%s", column.name());
  }

  /** The side of a comparison that {@link #literal} gives the other side of. */
  static Fragment compared(Column column) {
    return switch (column.type().kind()) {
      case VARIANT, OBJECT, ARRAY, BINARY, GEOGRAPHY, GEOMETRY -> text(column);
      default -> column.name();
    };
  }

  /** A caller's value, as one of the column's type. */
  static Fragment literal(Column column, Value value) {
    if (value.raw() instanceof List || value.raw() instanceof Map) {
      throw value.mustBe("a single value");
    }
    try {
      return switch (column.type().kind()) {
        case NUMBER, FLOAT -> Literal.of(value.number());
        case BOOLEAN -> Literal.of(value.flag());
        case TIME ->
            Sql.of("%s::TIME", Literal.of(LocalTime.parse(value.text()).atDate(LocalDate.EPOCH)));
        case DATE, TIMESTAMP_NTZ -> moment(value, false);
        case TIMESTAMP_LTZ, TIMESTAMP_TZ -> moment(value, true);
        default -> Literal.of(value.raw() instanceof String text ? text : Json.write(value.raw()));
      };
    } catch (DateTimeException unreadable) {
      throw value.mustBe(
          "a date or time in ISO form, such as '2024-03-01' or '2024-03-01 13:05:00'");
    }
  }

  /** With no offset, a time is the session's for a zoned column, as it is in SQL. */
  private static Fragment moment(Value value, boolean zoned) {
    Matcher parts = MOMENT.matcher(String.valueOf(value.raw()).strip());
    if (!parts.matches()) {
      throw new DateTimeException("Not in ISO form");
    }
    LocalDateTime local =
        LocalDate.parse(parts.group(1))
            .atTime(parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2)));
    if (parts.group(3) == null) {
      return zoned ? Sql.of("%s::TIMESTAMP_LTZ", Literal.of(local)) : Literal.of(local);
    }
    Instant instant = local.toInstant(ZoneOffset.of(parts.group(3)));
    BigDecimal nanos =
        BigDecimal.valueOf(instant.getEpochSecond())
            .movePointRight(9)
            .add(BigDecimal.valueOf(instant.getNano()));
    return zoned ? Sql.of("TO_TIMESTAMP_LTZ(%s, 9)", Literal.of(nanos)) : Literal.of(instant);
  }

  /** The columns of a key. */
  static List<Name> key(Value value) {
    List<Name> names = value.names();
    if (names.isEmpty() || names.size() > 64) {
      throw new JarsledException(
          value.label() + " names " + names.size() + " columns.",
          "A key has at least one, and the limit is 64 key columns.");
    }
    return names;
  }

  /** A condition that no part of a key is NULL. */
  static Sql complete(List<Column> key) {
    return Sql.join(
        " AND ", key.stream().map(column -> Sql.of("%s IS NOT NULL", column.name())).toList());
  }

  static String listed(List<Name> names) {
    return names.stream().map(Name::toString).collect(joining(", "));
  }
}
