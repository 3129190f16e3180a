package jarsled.procedures.workbook.table;

import static jarsled.api.JarsledException.excerpt;

import jarsled.api.sql.Name;
import jarsled.procedures.workbook.Area;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns the headers of one table into distinct names that need no quotes where that can be. */
public final class ColumnNames {
  /** Leaves room within Snowflake's 255 for the endings added here. */
  private static final int LONGEST = 240;

  private final int firstColumn;
  private final Set<String> wanted = new HashSet<>();
  private final Set<String> given = new HashSet<>();

  ColumnNames(List<String> headers, int firstColumn) {
    this.firstColumn = firstColumn;
    headers.forEach(header -> wanted.add(tidy(header)));
  }

  /** Names the next column. A repeat or a blank never takes a name that another header spells. */
  Column name(String header, int sheetColumn) {
    String own = tidy(header);
    int position = sheetColumn - firstColumn + 1;
    String base =
        !own.isEmpty()
            ? own
            : "COLUMN_" + (position > 0 ? String.valueOf(position) : Area.letters(sheetColumn));
    String name = base;
    for (int repeat = 2;
        given.contains(name) || (!name.equals(own) && wanted.contains(name));
        repeat++) {
      name = base + (base.endsWith("_") ? "" : "_") + repeat;
    }
    given.add(name);
    return new Column(new Name(name), header, sheetColumn);
  }

  /**
   * Warns of headers that differ only in symbols, which a later file could have in another order.
   */
  static List<String> warnings(List<Column> columns) {
    Map<String, Column> first = new HashMap<>();
    List<String> warnings = new ArrayList<>();
    for (Column column : columns) {
      String name = tidy(column.header());
      Column earlier = name.isEmpty() ? null : first.putIfAbsent(name, column);
      if (earlier != null && !earlier.header().strip().equalsIgnoreCase(column.header().strip())) {
        warnings.add(
            "'%s' is %s and '%s' is %s only by their order. Give them different words, or a file with another order swaps them."
                .formatted(
                    excerpt(earlier.header()),
                    earlier.name(),
                    excerpt(column.header()),
                    column.name()));
      }
    }
    return warnings;
  }

  /** The name for a header, or the empty text if it has no letter or digit. */
  static String tidy(String header) {
    String words = words(header);
    if (words.isEmpty()) {
      return words;
    }
    String name = Character.isDigit(words.charAt(0)) ? "_" + words : words;
    return new Name(name).isReserved() ? name + "_" : name;
  }

  /** A text in capitals with an underscore between its words: "Q1 Größe" gives Q1_GROSSE. */
  public static String words(String text) {
    String upper = text.strip().toUpperCase(Locale.ROOT);
    if (upper.length() <= LONGEST && upper.matches("_*[A-Z0-9][A-Z0-9_]*")) {
      return upper;
    }
    boolean ascii = upper.chars().allMatch(character -> character < 0x80);
    String whole =
        ascii ? upper : Normalizer.normalize(upper, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
    StringBuilder name = new StringBuilder();
    boolean between = false;
    for (int at = 0;
        at < whole.length() && name.length() < LONGEST;
        at = whole.offsetByCodePoints(at, 1)) {
      int character = whole.codePointAt(at);
      if (Character.isLetterOrDigit(character)) {
        name.append(between && !name.isEmpty() ? "_" : "")
            .append(ascii ? Character.toString(character) : unaccented(character));
        between = false;
      } else if (isMark(character)) {
        // In Indic and Thai scripts a mark is part of the spelling. On a Latin letter it is an
        // accent.
        if (!between && !name.isEmpty() && name.charAt(name.length() - 1) >= 0x80) {
          name.appendCodePoint(character);
        }
      } else if (Character.getType(character) != Character.FORMAT) {
        between = true;
      }
    }
    return name.toString();
  }

  private static boolean isMark(int character) {
    int type = Character.getType(character);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }

  private static String unaccented(int character) {
    String letter = Character.toString(character);
    String base =
        Character.toString(Normalizer.normalize(letter, Normalizer.Form.NFD).codePointAt(0));
    return switch (base) {
      case "Æ" -> "AE";
      case "Œ" -> "OE";
      case "Þ" -> "TH";
      case "ẞ" -> "SS";
      case "Ø" -> "O";
      case "Ł" -> "L";
      case "Ħ" -> "H";
      case "Đ", "Ð" -> "D";
      default -> base.charAt(0) < 0x80 ? base : letter;
    };
  }
}
