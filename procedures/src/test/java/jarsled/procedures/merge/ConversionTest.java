package jarsled.procedures.merge;

import static org.assertj.core.api.Assertions.assertThat;

import jarsled.api.sql.DataType;
import jarsled.api.sql.Sql;
import jarsled.procedures.TestAccount;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest {
  private static final TestAccount ACCOUNT = TestAccount.fresh();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          12.5                         | NUMBER(12,4)  | NUMBER(6,2)      | 12.50
          12.504                       | NUMBER(12,4)  | NUMBER(6,2)      | lost
          10000                        | NUMBER(12,4)  | NUMBER(6,2)      | lost
          0.1                          | FLOAT         | NUMBER(6,2)      | 0.10
          0.125                        | FLOAT         | NUMBER(6,2)      | lost
          1e30                         | FLOAT         | NUMBER(6,2)      | lost
          'NaN'                        | FLOAT         | NUMBER(6,2)      | lost
          0.1                          | NUMBER(38,20) | FLOAT            | 0.1
          9007199254740993             | INT           | FLOAT            | lost
          '0012.50'                    | VARCHAR       | NUMBER(6,2)      | 12.50
          '1.000000000000000000001'    | VARCHAR       | NUMBER(6,2)      | lost
          '1e-5'                       | VARCHAR       | NUMBER(6,2)      | lost
          '1.2345678901234567891E18'   | VARCHAR       | INT              | lost
          '1.234567890123456789E18'    | VARCHAR       | INT              | 1234567890123456789
          '0.0120e2'                   | VARCHAR       | NUMBER(6,2)      | 1.20
          '1e-400'                     | VARCHAR       | FLOAT            | lost
          '0.0e5'                      | VARCHAR       | FLOAT            | 0
          '10:00:00+02:00'             | VARCHAR       | TIME             | lost
          'Mon Jul 08 18:09:51 +0200 2013' | VARCHAR   | TIMESTAMP_NTZ    | 2013-07-08 16:09:51
          'Thu, 21 Dec 2000 04:01:07 PM +0200' | VARCHAR | TIMESTAMP_NTZ  | 2000-12-21 14:01:07
          'n/a'                        | VARCHAR       | INT              | lost
          'né'                         | VARCHAR       | VARCHAR(2)       | né
          1234                         | INT           | VARCHAR(3)       | lost
          2                            | INT           | BOOLEAN          | lost
          'yes'                        | VARCHAR       | BOOLEAN          | true
          TRUE                         | BOOLEAN       | INT              | 1
          '2024-03-01'                 | TIMESTAMP_NTZ | DATE             | 2024-03-01
          '2024-03-01 00:00:01'        | TIMESTAMP_NTZ | DATE             | lost
          '2024-03-01 13:05:00'        | VARCHAR       | DATE             | lost
          '2024-03-01 13:05:00.120'    | TIMESTAMP_NTZ | TIMESTAMP_NTZ(3) | 2024-03-01 13:05:00.12
          '2024-03-01 13:05:00.1205'   | TIMESTAMP_NTZ | TIMESTAMP_NTZ(3) | lost
          '20240301'                   | VARCHAR       | TIMESTAMP_NTZ    | lost
          '13:05:00.5'                 | TIME          | TIME(0)          | lost
          '2024-03-01 13:05:00 +02:00' | TIMESTAMP_TZ  | TIMESTAMP_NTZ    | 2024-03-01 11:05:00
          '2024-03-01T13:05:00+02:00'  | VARCHAR       | TIMESTAMP_NTZ    | 2024-03-01 11:05:00
          '2024-03-01 13:05:00 +02:00' | TIMESTAMP_TZ  | VARCHAR          | 2024-03-01 13:05:00 +02:00
          PARSE_JSON('1.5')            | VARIANT       | INT              | lost
          PARSE_JSON('1.5')            | VARIANT       | FLOAT            | 1.5
          PARSE_JSON('"n/a"')          | VARIANT       | FLOAT            | lost
          PARSE_JSON('9007199254740993') | VARIANT     | FLOAT            | lost
          '9007199254740993'           | VARCHAR       | FLOAT            | lost
          '0.1234567890123456789'      | VARCHAR       | FLOAT            | lost
          '1.50000000000000000000e1'   | VARCHAR       | FLOAT            | 15
          '13:05:00.1205'::TIME        | VARIANT       | TIME             | 13:05:00.1205
          '2024-03-01 13:05:00.1205'::DATETIME | VARIANT | TIMESTAMP_NTZ  | 2024-03-01 13:05:00.1205
          PARSE_JSON('"2024-03-01"')   | VARIANT       | DATE             | 2024-03-01
          PARSE_JSON('null')           | VARIANT       | INT              | NULL
          PARSE_JSON('[1]')            | VARIANT       | OBJECT           | lost
          """)
  void aValueArrivesWholeOrIsReportedLost(String value, String from, String to, String expected) {
    Conversion conversion =
        Conversion.of(Sql.of("V"), DataType.parse(from)).to(DataType.parse(to)).orElseThrow();
    assertThat(
            ACCOUNT.rows(
                "SELECT IFF(%s, 'lost', %s) FROM (SELECT %s::%s AS V)"
                    .formatted(
                        Sql.or(conversion.losses()), conversion.asText().value(), value, from)))
        .containsExactly(expected);
  }
}
