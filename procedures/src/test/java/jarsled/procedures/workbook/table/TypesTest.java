package jarsled.procedures.workbook.table;

import static jarsled.procedures.workbook.Xlsx.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import jarsled.api.sql.DataType;
import jarsled.api.sql.Name;
import jarsled.procedures.workbook.Xlsx;
import jarsled.procedures.workbook.Xlsx.Formula;
import jarsled.procedures.workbook.Xlsx.Raw;
import jarsled.procedures.workbook.Xlsx.Styled;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TypesTest {
  private static final LocalDate DAY = LocalDate.of(2024, 3, 1);
  private static final Styled NOON = new Styled(45_352.5, "22");
  private static final Raw ERROR = new Raw("e", "<v>#N/A</v>");

  static Stream<Arguments> columns() {
    return Stream.of(
        arguments(1, 2, "NUMBER(38,0)", "1 2"),
        arguments(1, 0.125, "NUMBER(38,10)", "1 0.125"),
        arguments(1, 1 / 3.0, "NUMBER(38,19)", "1 0.333333333333333"),
        arguments(new Styled(10, "0.00"), 2, "NUMBER(38,10)", "10 2"),
        arguments(1, 1e-30, "FLOAT", "1 0." + "0".repeat(29) + "1"),
        arguments(
            new Styled(123, "00000"), new Styled(98_101, "00000"), "VARCHAR", "\"00123\" 98101"),
        arguments(new Styled(12_345_678, "000\\-00\\-0000"), 1, "VARCHAR", "\"012345678\" 1"),
        arguments(new Styled(612, "0###;@"), 1, "VARCHAR", "\"0612\" 1"),
        arguments(new Styled(5, "00\\ \\h"), new Styled(5, "0\\ ;\\(0\\)"), "NUMBER(38,0)", "5 5"),
        arguments("00123", "98101", "VARCHAR", "\"00123\" \"98101\""),
        arguments(true, false, "BOOLEAN", "true false"),
        arguments(DAY, DAY, "DATE", "2024-03-01 2024-03-01"),
        arguments(DAY, NOON, "TIMESTAMP_NTZ", "2024-03-01 2024-03-01T12:00:00"),
        arguments(DAY, new Styled(45_353, "22"), "TIMESTAMP_NTZ", "2024-03-01 2024-03-02"),
        arguments(new Styled(0, "20"), new Styled(0.5, "20"), "TIME", "00:00:00 12:00:00"),
        arguments(new Styled(0.5, "46"), new Styled(2, "46"), "NUMBER(38,3)", "43200 172800"),
        arguments(DAY, "soon", "VARCHAR", "2024-03-01 \"soon\""),
        arguments(1, ERROR, "VARCHAR", "1 \"#N/A\""),
        arguments(1, "\u00A0 ", "NUMBER(38,0)", "1"));
  }

  @ParameterizedTest
  @MethodSource("columns")
  void theInferredTypeHoldsEveryValue(Object first, Object second, String type, String values) {
    Loaded loaded = Loaded.from(Xlsx.of(row("V"), row(first), row(second)));

    assertThat(loaded.types()).containsExactly(type);
    assertThat(String.join(" ", loaded.rows())).isEqualTo(values);
  }

  @Test
  void aMixedColumnNamesTheCellThatMadeItText() {
    assertThat(Loaded.from(Xlsx.of(row("Ref"), row(1), row(2), row("TBC"))).profile().warnings())
        .singleElement()
        .asString()
        .contains("REF is text", "text in Data!A4");
  }

  @ParameterizedTest
  @CsvSource({"1.50,numbers", "03/04/2024,dates"})
  void aColumnOfValuesTypedAsTextSaysHowToConvertThem(String text, String what) {
    assertThat(Loaded.from(Xlsx.of(row("V"), row(text))).profile().warnings())
        .singleElement()
        .asString()
        .contains(what, "Data!A2", "'types'");
  }

  @Test
  void formulasThatAllGiveZeroAreSuspect() {
    Formula zero = new Formula("B1*2", 0);

    assertThat(Loaded.from(Xlsx.of(row("V"), row(zero), row(zero))).profile().warnings())
        .singleElement()
        .asString()
        .contains("without calculating");
    assertThat(
            Loaded.from(Xlsx.of(row("V"), row(zero), row(new Formula("B2*2", 4))))
                .profile()
                .warnings())
        .isEmpty();
  }

  private static String convert(Object value, String type, String options) {
    byte[] file = Xlsx.of(row("V"), row(value)).bytes();
    return Loaded.from(file, options, Map.of(new Name("V"), DataType.parse(type))).rows().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ` 42 `                    | INT           | {}                     | 42
          1,234.50                  | NUMBER(10,2)  | {}                     | 1234.5
          1.234,50 €                | NUMBER(10,2)  | {}                     | 1234.5
          1\u202F234,5              | NUMBER(10,2)  | {}                     | 1234.5
          12,34,567                 | INT           | {}                     | 1234567
          ($1,200.00)               | INT           | {}                     | -1200
          5-                        | INT           | {}                     | -5
          12.5%                     | FLOAT         | {}                     | 0.125
          0.125                     | NUMBER(5,3)   | {}                     | 0.125
          1.5E3                     | INT           | {}                     | 1500
          12345678901234567890123   | INT           | {}                     | 12345678901234567890123
          1.234                     | NUMBER(9,3)   | {'decimal_mark': '.'}  | 1.234
          1.234                     | NUMBER(9,3)   | {'decimal_mark': ','}  | 1234
          007                       | INT           | {'types': {'V': 'INT'}} | 7
          [1]                       | VARIANT       | {}                     | \"""[1]\"""
          [1]                       | ARRAY         | {}                     | "[1]"
          Yes                       | BOOLEAN       | {}                     | true
          2024-03-01                | DATE          | {}                     | 2024-03-01
          20240301                  | DATE          | {}                     | 2024-03-01
          13/04/2024                | DATE          | {}                     | 2024-04-13
          4/13/2024 0:00            | DATE          | {}                     | 2024-04-13
          04.04.2024                | DATE          | {}                     | 2024-04-04
          03/04/2024                | DATE          | {'date_order': 'dmy'}  | 2024-04-03
          03/04/24                  | DATE          | {'date_order': 'MDY'}  | 2024-03-04
          Monday, March 4th, 2024   | DATE          | {}                     | 2024-03-04
          04-Mar-24                 | DATE          | {}                     | 2024-03-04
          04MAR2024                 | DATE          | {}                     | 2024-03-04
          2024年3月4日              | DATE          | {}                     | 2024-03-04
          1:05 pm                   | TIME          | {}                     | 13:05:00
          2024-03-01 13:05:00.123456 | TIMESTAMP    | {}                     | 2024-03-01T13:05:00.123456
          2024-03-01T13:05+0200     | TIMESTAMP_TZ  | {}                     | 2024-03-01T13:05:00+02:00
          2024-03-01 23:59:59.5     | TIMESTAMP(0)  | {'round': true}        | 2024-03-02T00:00:00
          山川                      | VARCHAR(2)    | {}                     | "山川"
          """)
  void textThatSpellsOneValueIsConverted(
      String text, String type, String options, String expected) {
    assertThat(convert(text, type, options)).isEqualTo(expected);
  }

  static Stream<Arguments> misfits() {
    return Stream.of(
        arguments("about 30", "INT", "Cell Data!A2 holds 'about 30', but V is NUMBER(38,0)."),
        arguments("1.234", "NUMBER(9,3)", "could be 1.234 or 1234: pass {'decimal_mark'"),
        arguments("1,2,3", "INT", "Correct the cell"),
        arguments("00123", "INT", "leading zeros"),
        arguments("12345678901234567890", "FLOAT", "lose some of its digits"),
        arguments(1_234_567_890_123_456_789L, "FLOAT", "lose some of its digits"),
        arguments("03/04/2024", "DATE", "could be 2024-04-03 or 2024-03-04: pass {'date_order'"),
        arguments("2023-02-29", "DATE", "Correct the cell"),
        arguments("2024-03-01 13:05 +02:00", "TIMESTAMP", "time zone"),
        arguments("[1]", "OBJECT", "another type"),
        arguments("[1, 2", "ARRAY", "JSON"),
        arguments("abc", "VARCHAR(2)", "widen the column"),
        arguments(1.005, "NUMBER(10,2)", "{'round': TRUE}"),
        arguments(1000, "NUMBER(5,2)", "more digits"),
        arguments(45_352, "DATE", "format the cell"),
        arguments(2, "BOOLEAN", "the number 2"),
        arguments(NOON, "DATE", "the datetime 2024-03-01T12:00:00"),
        arguments(NOON, "TIME", "another type"),
        arguments(DAY, "INT", "the date 2024-03-01"),
        arguments(ERROR, "FLOAT", "the error #N/A"),
        arguments(new Formula("B1", null), "VARCHAR", "no stored result"));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void aCellThatWouldLoseSomethingOrNeedAGuessDoesNotFit(Object value, String type, String reason) {
    assertThat(convert(value, type, "{}")).startsWith("Cell Data!A2").contains(reason);
  }

  @Test
  void roundingIsHalfAwayFromZeroAsInExcel() {
    assertThat(convert(-1.005, "NUMBER(10,2)", "{'round': true}")).isEqualTo("-1.01");
    assertThat(convert(99.999, "NUMBER(4,2)", "{'round': true}")).contains("more digits");
  }
}
