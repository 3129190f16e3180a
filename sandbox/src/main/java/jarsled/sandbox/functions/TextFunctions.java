package jarsled.sandbox.functions;

import static jarsled.sandbox.functions.Parameter.ANY;
import static jarsled.sandbox.functions.Parameter.BINARY;
import static jarsled.sandbox.functions.Parameter.TEXT;
import static jarsled.sandbox.functions.Parameter.TEXT_OR_BINARY;
import static jarsled.sandbox.functions.Parameter.WHOLE;

import jarsled.sandbox.syntax.SqlError;
import jarsled.sandbox.types.Arguments;
import jarsled.sandbox.types.Casts;
import jarsled.sandbox.types.Failures;
import jarsled.sandbox.types.Literals;
import jarsled.sandbox.types.SqlType;
import jarsled.sandbox.types.SqlType.Kind;
import jarsled.sandbox.types.Template;
import jarsled.sandbox.types.Typed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions that join, cut, search and change text. */
final class TextFunctions {
  private static final SqlType LENGTH = SqlType.number(18, 0);
  private static final SqlType POSITION = SqlType.number(9, 0);
  private static final String WORD_BREAKS = " \t\n\r\f!?@\"^#$&~_,.:;+-*%/|\\[](){}<>";

  /** The Soundex digit of each letter; 0 is a vowel, and a dash is passed over. */
  private static final String SOUNDEX = "0123012-02245501262301-202";

  private TextFunctions() {}

  static void define(Library library) {
    library
        .scalar("CONCAT", ANY, ANY.repeated())
        .as(call -> concat(call.casts(), call.name(), call.arguments()));
    library.scalar("CONCAT_WS", ANY, ANY, ANY.repeated()).as(TextFunctions::concatWithSeparator);
    library
        .scalar("LENGTH LEN CHAR_LENGTH CHARACTER_LENGTH", TEXT_OR_BINARY)
        .as(call ->
            call.sql(LENGTH, call.get(0).is(Kind.BINARY) ? "octet_length($1)" : "length($1)"));
    library.scalar("OCTET_LENGTH", TEXT_OR_BINARY).as(call -> call.sql(LENGTH, bytes(call)));
    library
        .scalar("BIT_LENGTH", TEXT_OR_BINARY)
        .as(call -> call.sql(LENGTH, "(" + bytes(call) + " * 8)"));
    library.scalar("RTRIMMED_LENGTH", TEXT).sql(LENGTH, "length(rtrim($1, ' '))");

    library.scalar("UPPER", TEXT).as(TextFunctions::upper);
    library.scalar("LOWER REVERSE", TEXT).as(call -> call.sql(call.type(0), call.name() + "($1)"));
    library
        .scalar("TRIM LTRIM RTRIM", TEXT, TEXT.or(" "))
        .as(call -> call.sql(call.type(0), call.name().toLowerCase(Locale.ROOT) + "($1, $2)"));
    library
        .scalar("INITCAP", TEXT, TEXT.or(WORD_BREAKS))
        .java(SqlType.VARCHAR, TextFunctions::initcap);

    library
        .scalar("SUBSTR SUBSTRING", TEXT_OR_BINARY, WHOLE, WHOLE.or(SqlType.MAX_TEXT_LENGTH))
        .as(call -> substring(call.get(0), call.get(1), call.get(2)));
    library
        .scalar("LEFT", TEXT_OR_BINARY, WHOLE)
        .as(call -> substring(call.get(0), Literals.number(1), call.get(1)));
    library
        .scalar("RIGHT", TEXT, WHOLE)
        .as(call -> call.sql(call.type(0), "right($1, CASE WHEN $2 < 0 THEN 0 ELSE $2 END)"));
    library
        .scalar("INSERT", TEXT_OR_BINARY, WHOLE, WHOLE, TEXT_OR_BINARY)
        .as(TextFunctions::insert);
    library.scalar("LPAD RPAD", TEXT, WHOLE, TEXT.or(" ")).as(TextFunctions::pad);
    library.scalar("REPEAT", TEXT, WHOLE).as(call -> repeat(call.get(0), call.get(1)));
    library.scalar("SPACE", WHOLE).as(call -> repeat(Literals.text(" "), call.get(0)));
    library.scalar("REPLACE", TEXT, TEXT, TEXT.or("")).sql(SqlType.VARCHAR, "replace($1, $2, $3)");
    library
        .scalar("TRANSLATE", TEXT, TEXT, TEXT)
        .as(call -> call.sql(call.type(0), "translate($1, $2, $3)"));

    library.scalar("CONTAINS", TEXT, TEXT).sql(SqlType.BOOLEAN, "contains($1, $2)");
    library.scalar("STARTSWITH", TEXT, TEXT).sql(SqlType.BOOLEAN, "starts_with($1, $2)");
    library.scalar("ENDSWITH", TEXT, TEXT).sql(SqlType.BOOLEAN, "ends_with($1, $2)");
    library.scalar("POSITION CHARINDEX", TEXT, TEXT, WHOLE.optional()).as(TextFunctions::position);

    library
        .scalar("ASCII", TEXT)
        .sql(
            SqlType.number(4, 0),
            "CASE WHEN $1 = '' THEN 0 ELSE CAST('0x' || hex($1)[1:2] AS INTEGER) END");
    library.scalar("UNICODE", TEXT).sql(LENGTH, "ascii($1)");
    library.scalar("CHR CHAR", WHOLE).sql(SqlType.varchar(1), "chr(CAST($1 AS INTEGER))");
    library.scalar("SOUNDEX", TEXT).java(SqlType.varchar(7), in -> soundex(in.text(0)));
    library
        .scalar("JAROWINKLER_SIMILARITY", TEXT, TEXT)
        .sql(
            POSITION,
            "CAST(floor(100 * jaro_winkler_similarity(lower($1), lower($2))) AS INTEGER)");
    library
        .scalar("EDITDISTANCE", TEXT, TEXT, WHOLE.or(Integer.MAX_VALUE))
        .java(POSITION, TextFunctions::editDistance);
  }

  static Typed concat(Casts casts, String name, List<Typed> operands) {
    boolean binary = operands.stream().anyMatch(operand -> operand.is(Kind.BINARY));
    List<Typed> parts = (binary ? BINARY : TEXT).convertAll(casts, name, operands);
    if (parts.stream().allMatch(part -> part.constant() instanceof String)) {
      return Literals.text(
          parts.stream()
              .map(part -> String.valueOf(part.constant()))
              .collect(Collectors.joining()));
    }
    SqlType widest = binary ? SqlType.BINARY : SqlType.VARCHAR;
    int length =
        (int)
            Math.min(
                widest.precision(),
                parts.stream().mapToLong(part -> part.type().precision()).sum());
    return new Typed(
        "(" + Template.join(parts, " || ") + ")", new SqlType(widest.kind(), length, 0));
  }

  private static Typed concatWithSeparator(Invocation call) {
    return Template.let(
        call.arguments(),
        values ->
            concat(
                call.casts(),
                call.name(),
                values.stream()
                    .skip(1)
                    .flatMap(value -> Stream.of(values.get(0), value))
                    .skip(1)
                    .toList()));
  }

  /** DuckDB maps one character to one, but the capital of a sharp s is two. */
  private static Typed upper(Invocation call) {
    int length = call.type(0).precision();
    int grown = Math.max(length, Math.min(3 * length, SqlType.VARCHAR.precision()));
    return call.sql(SqlType.varchar(grown), "upper(replace($1, '\u00df', 'SS'))");
  }

  private static String bytes(Invocation call) {
    return call.get(0).is(Kind.BINARY) ? "octet_length($1)" : "strlen($1)";
  }

  private static Typed substring(Typed value, Typed start, Typed length) {
    if (value.is(Kind.BINARY)) {
      Typed digits =
          substring(
              Template.sql(SqlType.VARCHAR, "hex($1)", value),
              Template.sql(
                  SqlType.INTEGER, "CASE WHEN $1 > 0 THEN $1 * 2 - 1 ELSE $1 * 2 END", start),
              Template.sql(SqlType.INTEGER, "($1 * 2)", length));
      return Template.sql(value.type(), "unhex($1)", digits);
    }
    boolean plain = isPositive(start) && isPositive(length);
    return Template.sql(
        value.type(),
        plain
            ? "substring($1, $2, $3)"
            : "substring($1, CASE WHEN $2 = 0 THEN 1 ELSE $2 END, CASE WHEN $3 < 0 OR $2 < -length($1) THEN 0 * $3 ELSE $3 END)",
        value,
        start,
        length);
  }

  private static Typed insert(Invocation call) {
    return Template.let(
        call.arguments(),
        values ->
            concat(
                call.casts(),
                call.name(),
                List.of(
                    substring(
                        values.get(0),
                        Literals.number(1),
                        Template.sql(SqlType.INTEGER, "($2 - 1)", values)),
                    values.get(3),
                    substring(
                        values.get(0),
                        Template.sql(SqlType.INTEGER, "($2 + $3)", values),
                        Literals.number(SqlType.MAX_TEXT_LENGTH)))));
  }

  private static boolean isPositive(Typed number) {
    return number.constant() instanceof BigDecimal value && value.signum() > 0;
  }

  private static Typed pad(Invocation call) {
    String length = "CASE WHEN $3 = '' AND $2 > length($1) THEN length($1) ELSE $2 END";
    // DuckDB would refuse the guard in a window's ORDER BY.
    boolean isShort =
        call.get(1).constant() instanceof Number given
            && given.doubleValue() <= SqlType.MAX_TEXT_LENGTH;
    return call.sql(
        SqlType.VARCHAR,
        call.name()
            + "($1, CAST("
            + (isShort ? length : unlessTooLong("$2", length))
            + " AS INTEGER), $3)");
  }

  private static Typed repeat(Typed text, Typed times) {
    return Template.sql(
        SqlType.varchar(SqlType.MAX_TEXT_LENGTH),
        "repeat($1, " + unlessTooLong("CAST(strlen($1) AS HUGEINT) * $2", "$2") + ")",
        text,
        times);
  }

  /**
   * Refuses a result by its length, before any memory is spent on it. It guards the count and not
   * the call, since DuckDB computes a constant call even in a branch that is never taken.
   */
  private static String unlessTooLong(String length, String count) {
    String refusal =
        Failures.raise(new SqlError(100078, "22000", "String is too long and would be truncated"));
    return "CASE WHEN "
        + length
        + " > "
        + SqlType.MAX_TEXT_LENGTH
        + " THEN "
        + refusal
        + " ELSE "
        + count
        + " END";
  }

  private static Typed position(Invocation call) {
    if (call.size() == 2) {
      return call.sql(POSITION, "instr($2, $1)");
    }
    Typed start = Template.sql(POSITION, "CASE WHEN $1 < 1 THEN 1 ELSE $1 END", call.get(2));
    return Template.sql(
        POSITION,
        "(instr(substring($2, $3), $1) + ($3 - 1) * sign(instr(substring($2, $3), $1)))",
        call.get(0),
        call.get(1),
        start);
  }

  private static String initcap(Arguments in) {
    StringBuilder out = new StringBuilder();
    boolean wordStart = true;
    for (int character : in.text(0).codePoints().toArray()) {
      out.appendCodePoint(
          wordStart ? Character.toUpperCase(character) : Character.toLowerCase(character));
      wordStart = in.text(1).indexOf(character) >= 0;
    }
    return out.toString();
  }

  private static String soundex(String text) {
    StringBuilder code = new StringBuilder();
    char previous = '0';
    for (int character : text.codePoints().toArray()) {
      boolean letter = character < 128 && Character.isLetter(character);
      char digit = letter ? SOUNDEX.charAt(Character.toUpperCase(character) - 'A') : '-';
      if (code.isEmpty()) {
        code.appendCodePoint(character);
      } else if (digit > '0' && digit != previous) {
        code.append(digit);
      }
      previous = digit == '-' ? previous : digit;
    }
    return code.append("0000").substring(0, 4);
  }

  /** Counts characters, where DuckDB's Levenshtein distance counts bytes. */
  private static long editDistance(Arguments in) {
    int[] target = in.text(1).codePoints().toArray();
    int[] distances = IntStream.rangeClosed(0, target.length).toArray();
    in.text(0)
        .codePoints()
        .forEach(character -> {
          int diagonal = distances[0]++;
          for (int i = 1; i < distances.length; i++) {
            int replaced = diagonal + (character == target[i - 1] ? 0 : 1);
            diagonal = distances[i];
            distances[i] = Math.min(replaced, 1 + Math.min(distances[i], distances[i - 1]));
          }
        });
    return Math.min(distances[target.length], Math.max(0, in.whole(2)));
  }
}
