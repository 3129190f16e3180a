package jarsled.procedures.merge;

import jarsled.api.options.Options;
import jarsled.api.options.Value;
import jarsled.api.sql.DataType;
import jarsled.api.sql.DataType.Kind;
import jarsled.api.sql.Name;
import jarsled.procedures.table.Column;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The options that only SCD2 has. Times are in UTC. */
public record HistoryOptions(
    Columns columns,
    Optional<List<Name>> track,
    Optional<LocalDateTime> asOf,
    Optional<LocalDateTime> openEnd) {

  static final List<String> NAMES = List.of("history_columns", "track", "as_of", "open_end");

  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)(?:[ T](\\d\\d:[\\d:.]+) ?(?:UTC|(Z|[+-][\\d:]+))?)?",
          Pattern.CASE_INSENSITIVE);

  /** The names of the four columns that a history adds. */
  public record Columns(Name validFrom, Name validTo, Name isCurrent, Name isDeleted) {
    List<Column> definitions() {
      DataType time = DataType.of(Kind.TIMESTAMP_NTZ);
      DataType flag = DataType.of(Kind.BOOLEAN);
      return List.of(
          Column.of(validFrom, time),
          Column.of(validTo, time),
          Column.of(isCurrent, flag),
          Column.of(isDeleted, flag));
    }
  }

  static HistoryOptions read(Options given) {
    return new HistoryOptions(
        given
            .read("history_columns", HistoryOptions::columns)
            .orElseGet(HistoryOptions::usualColumns),
        given.read("track", MergeOptions::someNames),
        given.read("as_of", HistoryOptions::time),
        given.read("open_end", HistoryOptions::time));
  }

  static Columns usualColumns() {
    return columns(new Value("history_columns", null));
  }

  private static Columns columns(Value given) {
    List<Name> names = given.raw() instanceof List ? given.names() : byRole(given.options());
    if (names.size() != 4 || Set.copyOf(names).size() != 4) {
      throw given.mustBe(
          "four different names, for valid_from, valid_to, is_current and is_deleted");
    }
    return new Columns(names.get(0), names.get(1), names.get(2), names.get(3));
  }

  private static List<Name> byRole(Options roles) {
    List<Name> names =
        Stream.of("valid_from", "valid_to", "is_current", "is_deleted")
            .map(role -> roles.read(role, Value::name).orElse(Name.parse(role)))
            .toList();
    roles.finish();
    return names;
  }

  /** Read here rather than in SQL, where the session's input format would decide what it means. */
  private static LocalDateTime time(Value given) {
    String expected =
        "a time such as '2024-03-01', '2024-03-01 13:05:00' or '2024-03-01T13:05:00+01:00'";
    Matcher parts = TIME.matcher(String.valueOf(given.raw()).strip());
    if (!parts.matches()) {
      throw given.mustBe(expected);
    }
    try {
      ZoneOffset offset =
          parts.group(3) == null
              ? ZoneOffset.UTC
              : ZoneOffset.of(parts.group(3).toUpperCase(Locale.ROOT));
      return LocalDate.parse(parts.group(1))
          .atTime(parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2)))
          .minusSeconds(offset.getTotalSeconds());
    } catch (DateTimeException e) {
      throw given.mustBe(expected);
    }
  }
}
