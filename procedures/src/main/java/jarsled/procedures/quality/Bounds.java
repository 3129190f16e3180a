package jarsled.procedures.quality;

import static jarsled.api.JarsledException.excerpt;
import static java.util.stream.Collectors.joining;

import jarsled.api.options.Json;
import jarsled.api.options.Options;
import jarsled.api.options.Value;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Sql;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The keys {@code min} and {@code max}, both inclusive. At least one is given. */
record Bounds(Optional<Value> min, Optional<Value> max) {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");

  /** Bounds whose type depends on the column. */
  static Bounds read(Options keys) {
    return read(keys, value -> value);
  }

  /** Bounds that must be numbers. */
  static Bounds readNumbers(Options keys) {
    return read(keys, value -> new Value(value.label(), value.number()));
  }

  private static Bounds read(Options keys, Function<Value, Value> reader) {
    Bounds bounds = new Bounds(keys.read("min", reader), keys.read("max", reader));
    if (!keys.has("min") && !keys.has("max")) {
      keys.reject(
          keys.label() + " has neither 'min' nor 'max', so it could never fail.",
          "Give one or both.");
    }
    if (bounds.min.isPresent()
        && bounds.max.isPresent()
        && bounds.areNumbers()
        && !bounds.admit(bounds.min.get().number())) {
      keys.reject(keys.label() + " has a 'min' above its 'max'.", "Swap them.");
    }
    return bounds;
  }

  /** Whether {@code part} is no more than this share of {@code whole}, with nothing rounded. */
  static boolean isWithinShare(long part, long whole, BigDecimal share) {
    return BigDecimal.valueOf(part).compareTo(share.multiply(BigDecimal.valueOf(whole))) <= 0;
  }

  /** Whether the bounds spell numbers, in quotes or not. */
  boolean areNumbers() {
    return spell(NUMBER);
  }

  /** Whether the bounds spell dates or times in ISO form. */
  boolean areDates() {
    return spell(Operands.MOMENT);
  }

  private boolean spell(Pattern form) {
    return Stream.concat(min.stream(), max.stream())
        .allMatch(bound -> form.matcher(String.valueOf(bound.raw())).matches());
  }

  /** Refuses a bound that is no number, whatever the data may turn out to be. */
  void requireNumbers() {
    min.ifPresent(Value::number);
    max.ifPresent(Value::number);
  }

  boolean admit(BigDecimal number) {
    return min.map(bound -> number.compareTo(bound.number()) >= 0).orElse(true)
        && max.map(bound -> number.compareTo(bound.number()) <= 0).orElse(true);
  }

  /** A condition that is true of a value outside the bounds, and NULL for NULL. */
  Sql exclude(Fragment value, Function<Value, Fragment> literal) {
    return Sql.join(
        " OR ",
        Stream.concat(
                min.map(bound -> Sql.of("%s < %s", value, literal.apply(bound))).stream(),
                max.map(bound -> Sql.of("%s > %s", value, literal.apply(bound))).stream())
            .toList());
  }

  /** What {@link #exclude} is true of, in words. */
  String outside() {
    return Stream.concat(
            min.map(bound -> "below " + shown(bound)).stream(),
            max.map(bound -> "above " + shown(bound)).stream())
        .collect(joining(" or "));
  }

  @Override
  public String toString() {
    if (min.isPresent() && max.isPresent()) {
      return "from " + shown(min.get()) + " to " + shown(max.get());
    }
    return min.map(bound -> "at least " + shown(bound))
        .orElseGet(() -> "at most " + shown(max.orElseThrow()));
  }

  private static String shown(Value bound) {
    return excerpt(bound.raw() instanceof String text ? text : Json.write(bound.raw()));
  }
}
