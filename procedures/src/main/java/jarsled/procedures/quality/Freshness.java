package jarsled.procedures.quality;

import jarsled.api.options.Ages;
import jarsled.api.options.Options;
import jarsled.api.options.Value;
import jarsled.api.sql.DataType;
import jarsled.api.sql.Name;
import jarsled.api.sql.Row;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * {@code freshness}: the newest value is recent. A date or time with no zone is UTC unless {@code
 * time_zone} says otherwise, so the result never depends on the session.
 */
record Freshness(Name column, Duration maxAge, Optional<ZoneId> zone) implements Rule {
  static Freshness read(Options keys) {
    return new Freshness(
        keys.require("column", Value::name),
        keys.require("max_age", Ages::read),
        keys.read("time_zone", Freshness::zone));
  }

  private static ZoneId zone(Value value) {
    if (!ZoneId.getAvailableZoneIds().contains(value.text())) {
      throw value.mustBe("a time zone, such as 'Europe/Berlin'");
    }
    return ZoneId.of(value.text());
  }

  @Override
  public List<?> subject() {
    return List.of(column);
  }

  @Override
  public Function<Row, Finding> measure(Scope scope) {
    Column checked = scope.column(column);
    if (!Operands.isDated(checked)) {
      throw Operands.unfit(checked, "dates or timestamps");
    }
    DataType.Kind kind = checked.type().kind();
    boolean zoned = kind == DataType.Kind.TIMESTAMP_LTZ || kind == DataType.Kind.TIMESTAMP_TZ;
    // A day allows for any clock's zone. One value from further ahead would pass it for good.
    Sql past =
        Sql.of(
            "IFF(%1$s <= DATEADD(HOUR, 24, %2$s), %1$s, NULL)",
            checked.name(), Sql.of(zoned ? "CURRENT_TIMESTAMP()" : "SYSDATE()"));
    Sql newest = Sql.of(zoned ? "MAX(%s)" : "MAX(%s)::TIMESTAMP_NTZ", scope.only(past));
    Scan.Cell then = scope.scan().select(Sql.of("DATE_PART(EPOCH_SECOND, %s)", newest));
    Scan.Cell now = scope.scan().select(Sql.of("DATE_PART(EPOCH_SECOND, SYSDATE())"));
    ZoneId clock = zoned ? ZoneOffset.UTC : zone.orElse(ZoneOffset.UTC);
    Sql query = scope.showing(Sql.of("MAX(%s)", past));
    return row -> {
      if (then.text(row).isEmpty()) {
        return Finding.ofValue(
            false, null, column + " has no value, or none but in the future", query);
      }
      long seconds =
          now.count(row)
              - LocalDateTime.ofEpochSecond(then.count(row), 0, ZoneOffset.UTC)
                  .atZone(clock)
                  .toEpochSecond();
      return judge(Duration.ofSeconds(seconds), query);
    };
  }

  private Finding judge(Duration age, Sql query) {
    return Finding.ofValue(
        age.compareTo(maxAge) <= 0,
        BigDecimal.valueOf(age.toSeconds()),
        "the newest %s is %s %s (at most %s old)"
            .formatted(
                column,
                Ages.show(age.abs()),
                age.isNegative() ? "in the future" : "old",
                Ages.show(maxAge)),
        query);
  }
}
