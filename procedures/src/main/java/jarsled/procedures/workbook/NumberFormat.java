package jarsled.procedures.workbook;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a cell's format says about its number. Excel has no type for dates: only this tells them.
 *
 * @param shows the kind of value that it displays
 * @param width for a format that pads a code with zeros, such as 00000 or 000-00-0000, how many
 *     digits it shows; otherwise 0
 */
public record NumberFormat(Shows shows, int width) {
  /** The format of a cell that has none. */
  public static final NumberFormat GENERAL = new NumberFormat(Shows.NUMBER, 0);

  private static final int LONGEST_CODE = 255;
  private static final Pattern PADDED =
      Pattern.compile("(?:\\[\\$-\\w+\\])?[\\\\(]*+(0[-0# ()\\\\\"]*+)(?:;.*)?");
  private static final Pattern LITERAL =
      Pattern.compile("\"[^\"]*\"?|[\\\\_*!].|\\[(?!(?:h+|m+|s+)\\])[^\\]]*\\]|general|am/pm|a/p");

  /** The kinds of display. */
  public enum Shows {
    NUMBER,
    /** A number with decimals, or a percentage. */
    FRACTION,
    DATE,
    DATE_AND_TIME,
    /** A format with no day or year. */
    TIME,
    ELAPSED_TIME
  }

  /** A format that files name by its number alone. */
  static NumberFormat builtIn(int id) {
    // 27 to 36 and 50 to 58 are East Asian, and 71 to 81 Thai.
    Shows shows =
        switch (id) {
          case 2, 4, 7, 8, 9, 10, 11, 12, 13, 39, 40, 43, 44, 48 -> Shows.FRACTION;
          case 14,
              15,
              16,
              17,
              27,
              28,
              29,
              30,
              31,
              36,
              50,
              51,
              52,
              53,
              54,
              57,
              58,
              71,
              72,
              73,
              74,
              81 ->
              Shows.DATE;
          case 22, 77 -> Shows.DATE_AND_TIME;
          case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56, 75, 76, 78, 80 -> Shows.TIME;
          case 46, 79 -> Shows.ELAPSED_TIME;
          default -> Shows.NUMBER;
        };
    return new NumberFormat(shows, 0);
  }

  /** Reads a format code, such as {@code [$-409]d\-mmm\-yy;@}, by its first section. */
  static NumberFormat parse(String code) {
    Matcher padded = PADDED.matcher(code);
    int width = padded.matches() ? padded.group(1).replaceAll("[^0#]", "").length() : 0;
    if (width > 1 && width <= 20) {
      return new NumberFormat(Shows.NUMBER, width);
    }
    String lower =
        code.substring(0, Math.min(code.length(), LONGEST_CODE)).toLowerCase(Locale.ROOT);
    String symbols = LITERAL.matcher(lower).replaceAll("").split(";", -1)[0];
    return new NumberFormat(shows(symbols.replaceAll("(s\\]?)[.,]0+", "$1")), 0);
  }

  private static Shows shows(String symbols) {
    if (symbols.contains("[")) {
      return Shows.ELAPSED_TIME;
    }
    // Letters beside digits are a unit that the producer did not quote, as in 0.00 USD.
    if (hasAny(symbols, "0#?") && !symbols.contains("yy") && !symbols.contains("mm")) {
      return hasAny(symbols, ".%/") ? Shows.FRACTION : Shows.NUMBER;
    }
    if (hasAny(symbols, "dy") || symbols.contains("aaa") || symbols.contains("ge")) {
      return hasAny(symbols, "hs") ? Shows.DATE_AND_TIME : Shows.DATE;
    }
    return hasAny(symbols, "hms") ? Shows.TIME : Shows.NUMBER;
  }

  private static boolean hasAny(String symbols, String wanted) {
    return wanted.chars().anyMatch(symbol -> symbols.indexOf(symbol) >= 0);
  }

  boolean isTemporal() {
    return shows != Shows.NUMBER && shows != Shows.FRACTION;
  }
}
