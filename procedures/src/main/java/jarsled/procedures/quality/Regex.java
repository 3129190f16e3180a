package jarsled.procedures.quality;

import jarsled.api.JarsledException;
import jarsled.api.options.Value;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Refuses a regular expression that Snowflake would reject, or read in another way than meant. */
final class Regex {
  private static final String LETTER_ESCAPES = "dDsSwWbBnrtfx";
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

  /** An escape or a bracket expression: one character, whatever is written inside it. */
  private static final Pattern ATOM =
      Pattern.compile(
          "\\\\.|\\[\\^?+\\]?+(?:\\[:\\w++:\\]|\\\\.|[^\\]\\\\])*+(?:\\]|(?<unclosed>\\\\?\\z))",
          Pattern.DOTALL);

  private static final Pattern QUANTIFIED_TWICE = Pattern.compile("(?:[*+?]|\\{[\\d,]++\\})[?+]");
  private static final Pattern BARE_CLASS = Pattern.compile("\\[:[a-z]{4,}:\\]");

  private static final Pattern PAST_A_THOUSAND =
      Pattern.compile("\\{(?:\\d*,)?(?!1000[,}])[1-9]\\d{3,}[,}]");

  /** A range between two plain characters, or else an escape or a class, which start none. */
  private static final Pattern RANGE =
      Pattern.compile("\\\\x\\w\\w|\\\\.|\\[:\\w+:\\]|(.)-([^\\\\\\[\\]])");

  /** What a string literal makes of {@code \b} and of a back-reference. */
  private static final Pattern SPENT_ESCAPE = Pattern.compile("[\\x01-\\x08]");

  private Regex() {}

  static String read(Value value) {
    String regex = value.text();
    if (SPENT_ESCAPE.matcher(regex).find()) {
      throw new JarsledException(
          value.label() + " holds a control character, which a lone backslash has become.",
          "Write each backslash twice in a SQL string, in JSON and in YAML's double quotes.");
    }
    for (Matcher escape = ESCAPE.matcher(regex); escape.find(); ) {
      char escaped = escape.group(1).charAt(0);
      if (Character.isDigit(escaped)) {
        throw lacking(value, "the back-reference " + escape.group(), "Use an 'expression' check.");
      }
      if (Character.isLetter(escaped) && LETTER_ESCAPES.indexOf(escaped) < 0) {
        throw lacking(
            value, escape.group(), "It has \\d, \\s, \\w, \\b and classes like [[:alpha:]].");
      }
    }
    for (Matcher atom = ATOM.matcher(regex); atom.find(); ) {
      if (atom.group("unclosed") != null) {
        throw value.mustBe("a regular expression in which each [ is closed");
      }
      if (BARE_CLASS.matcher(atom.group()).matches()) {
        throw value.mustBe("written with its class in double brackets, like [[:alpha:]]");
      }
      if (atom.group().startsWith("[") && hasBackwardRange(atom.group())) {
        throw value.mustBe("a regular expression whose ranges go upwards, like [a-z]");
      }
    }
    String shape = ATOM.matcher(regex).replaceAll("x");
    if (shape.contains("(?")) {
      throw lacking(
          value,
          "a group that starts with (?, such as a lookahead or a flag",
          "Use plain parentheses, 'ignore_case', or a second check.");
    }
    if (QUANTIFIED_TWICE.matcher(shape).find()) {
      throw lacking(
          value,
          "a lazy or possessive quantifier",
          "The whole value is matched, so a plain one will do.");
    }
    if (PAST_A_THOUSAND.matcher(shape).find()) {
      throw lacking(value, "a count above 1000", "Use + here, and a 'length' check.");
    }
    try {
      Pattern.compile(shape);
    } catch (PatternSyntaxException malformed) {
      throw new JarsledException(
          value.label() + " is not a regular expression: " + malformed.getDescription() + ".",
          "In a SQL string, write each backslash twice.",
          malformed);
    }
    return regex;
  }

  private static boolean hasBackwardRange(String brackets) {
    return RANGE
        .matcher(brackets.replaceFirst("^\\[\\^?", ""))
        .results()
        .anyMatch(part -> part.group(1) != null && part.group(1).compareTo(part.group(2)) > 0);
  }

  private static JarsledException lacking(Value value, String feature, String remedy) {
    return new JarsledException(
        value.label() + " uses " + feature + ", which Snowflake's regular expressions lack.",
        remedy);
  }
}
