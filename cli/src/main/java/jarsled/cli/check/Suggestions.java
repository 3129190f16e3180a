package jarsled.cli.check;

import jarsled.api.sql.DataType;
import jarsled.procedures.table.Column;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns a profile into checks that pass today, and leave tomorrow's data some room. */
final class Suggestions {
  private static final int MOST_CHECKS = 1_000;
  private static final int LIVELY_HOURS = 7 * 24;
  private static final BigDecimal NULL_ROOM = new BigDecimal("0.05");

  private final List<Map<String, Object>> checks = new ArrayList<>();
  private final long rows;

  private Suggestions(long rows) {
    this.rows = rows;
  }

  static List<Map<String, Object>> of(Profile profile) {
    Suggestions suggestions = new Suggestions(profile.rows());
    Map<String, String> types = new LinkedHashMap<>();
    for (Profile.Facts facts : profile.columns()) {
      types.put(facts.column().name().toString(), typeOf(facts.column()));
    }
    suggestions.add("schema").put("columns", types);
    if (profile.rows() > 0) {
      suggestions.add("row_count").put("min", 1);
      profile.columns().forEach(suggestions::addFor);
    }
    return suggestions.checks.stream().limit(MOST_CHECKS).toList();
  }

  private static String typeOf(Column column) {
    return column.hasUnknownType() ? column.declaredType().sql() : column.type().sql();
  }

  private void addFor(Profile.Facts facts) {
    addNulls(facts);
    DataType type = facts.column().type();
    if (rows > 1 && facts.distinct() == rows && type.scale() == 0) {
      add("unique").put("columns", List.of(facts.column().name().toString()));
    }
    if (type.kind() == DataType.Kind.VARCHAR) {
      addText(facts);
    } else if (type.kind().isTimestamp()) {
      // The check passes over values a day or more ahead, so it could fail on such a column.
      facts
          .least()
          .filter(hours -> hours.longValue() > -23 && hours.longValue() < LIVELY_HOURS)
          .ifPresent(hours ->
              add("freshness", facts)
                  .put("max_age", Math.max(24, 2 * hours.longValue() + 2) + "h"));
    } else if (facts.most().isPresent()
        && facts.least().filter(least -> least.signum() >= 0).isPresent()) {
      add("range", facts).put("min", 0);
    }
  }

  private void addNulls(Profile.Facts facts) {
    BigDecimal most =
        BigDecimal.valueOf(rows - facts.filled())
            .divide(BigDecimal.valueOf(rows), 2, RoundingMode.CEILING)
            .add(NULL_ROOM);
    if (facts.filled() == rows) {
      add("not_null", facts);
    } else if (most.compareTo(BigDecimal.ONE) < 0) {
      add("null_rate", facts).put("max", most);
    }
  }

  private void addText(Profile.Facts facts) {
    if (!facts.categories().isEmpty()) {
      add("accepted_values", facts).put("values", facts.categories());
    } else if (facts.filled() > 1 && facts.least().equals(facts.most())) {
      Map<String, Object> check = add("length", facts);
      facts.least().ifPresent(length -> check.put("min", length.longValue()));
      facts.most().ifPresent(length -> check.put("max", length.longValue()));
    }
  }

  private Map<String, Object> add(String kind, Profile.Facts facts) {
    Map<String, Object> check = add(kind);
    check.put("column", facts.column().name().toString());
    return check;
  }

  private Map<String, Object> add(String kind) {
    Map<String, Object> check = new LinkedHashMap<>(Map.of("check", kind));
    checks.add(check);
    return check;
  }
}
