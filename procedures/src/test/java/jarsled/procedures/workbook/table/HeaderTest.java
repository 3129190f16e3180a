package jarsled.procedures.workbook.table;

import static jarsled.procedures.workbook.Xlsx.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jarsled.procedures.workbook.Xlsx;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HeaderTest {
  private static final LocalDate DAY = LocalDate.of(2024, 3, 1);

  static Stream<List<List<?>>> titles() {
    return Stream.of(
        List.of(),
        List.of(row("Sales")),
        List.of(row(), row(null, "Sales"), row(2024), row()),
        List.of(row("Sales", null, DAY)),
        List.of(row("Prepared by", "Ann"), row("Printed", DAY), row()),
        List.of(row("Region:", "North"), row("Printed:", DAY)),
        List.of(row("ACME Ltd"), row("Sales", null, "Confidential"), row()));
  }

  @ParameterizedTest
  @MethodSource("titles")
  void theHeaderIsFoundBelowAnyTitles(List<List<?>> titles) {
    List<List<?>> rows = new ArrayList<>(titles);
    rows.addAll(List.of(row("Id", "Item", "Qty"), row(1, "pen", 5), row(2, "pad", 6)));

    Loaded loaded = Loaded.from(Xlsx.of(rows.toArray(List<?>[]::new)));

    assertThat(loaded.profile().headerRow()).hasValue(titles.size() + 1);
    assertThat(loaded.names()).containsExactly("ID", "ITEM", "QTY");
    assertThat(loaded.rows()).containsExactly("1,\"pen\",5", "2,\"pad\",6");
  }

  @ParameterizedTest
  @MethodSource("titles")
  void theHeaderOfATableOfTextIsFoundToo(List<List<?>> titles) {
    List<List<?>> rows = new ArrayList<>(titles);
    rows.addAll(
        List.of(row("Name", "City", "Team"), row("Ann", "Oslo", "Red"), row("Bo", "Rome", "Blue")));

    assertThat(Loaded.from(Xlsx.of(rows.toArray(List<?>[]::new))).names())
        .containsExactly("NAME", "CITY", "TEAM");
  }

  @Test
  void titlesMayBeAsWideAsANarrowTable() {
    Xlsx workbook =
        Xlsx.of(
            row("Report", "Sales"),
            row("By", "Ann"),
            row(),
            row("Id", "Qty"),
            row(1, 5),
            row(2, 6));

    assertThat(Loaded.from(workbook).names()).containsExactly("ID", "QTY");
  }

  @Test
  void aSecondTableDoesNotTurnTheFirstIntoTitles() {
    Xlsx workbook =
        Xlsx.of(row("Item", "Qty"), row("pen", 5), row(), row("Id", "Cost"), row(1, 5), row(2, 6));

    assertThat(Loaded.from(workbook).names()).containsExactly("ITEM", "QTY");
  }

  @Test
  void aRowThatCountsUpIsDataIfTheNextDoesToo() {
    assertThat(Loaded.from(Xlsx.of(row(1, 2, 3, 4), row(5, 6, 7, 8))).rows()).hasSize(2);
  }

  @Test
  void aHeaderWithBlanksOutranksTheFullerRowUnderIt() {
    assertThat(
            Loaded.from(
                    Xlsx.of(
                        row("Name", null, "City"), row("Ann", "x", "Oslo"), row("Bo", "y", "Rome")))
                .names())
        .containsExactly("NAME", "COLUMN_2", "CITY");
    assertThat(Loaded.from(Xlsx.of(row(null, "Value"), row("a", 1), row("b", 2))).names())
        .containsExactly("COLUMN_1", "VALUE");
    assertThat(
            Loaded.from(
                    Xlsx.of(
                        row("Id", null, "Qty"),
                        row("A", "x", "n/a"),
                        row("B", "y", 2),
                        row("C", "z", 3)))
                .rows())
        .hasSize(3);
  }

  static Stream<List<?>> firstRowsTypedAsText() {
    return Stream.of(
        row("Ann", "x", "1,250.50", "2024-03-01"), row("ORD-9", "x", "pending", "soon"));
  }

  @ParameterizedTest
  @MethodSource("firstRowsTypedAsText")
  void aFirstRowTypedAsTextDoesNotTurnAHeaderWithABlankIntoATitle(List<?> first) {
    Loaded loaded =
        Loaded.from(
            Xlsx.of(
                row("Id", null, "Amount", "Due"),
                first,
                row("ORD-10", "y", 2, DAY),
                row("ORD-11", "z", 3, DAY)));

    assertThat(loaded.names()).containsExactly("ID", "COLUMN_2", "AMOUNT", "DUE");
    assertThat(loaded.rows()).hasSize(3);
  }

  @Test
  void periodsTypedAsTextAreAHeaderRightUnderATitle() {
    Xlsx workbook =
        Xlsx.of(
            row("Sales", "Draft"),
            row("Region", "2023", "2024-03-01"),
            row("North", 5, 6),
            row("South", 7, 8));

    assertThat(Loaded.from(workbook).names()).containsExactly("REGION", "_2023", "_2024_03_01");
  }

  @Test
  void yearsDatesAndDayNumbersCanBeHeaders() {
    assertThat(Loaded.from(Xlsx.of(row("Region", 2023, 2024), row("North", 5, 6))).names())
        .containsExactly("REGION", "_2023", "_2024");
    assertThat(Loaded.from(Xlsx.of(row("Region", DAY), row("North", 5))).names())
        .containsExactly("REGION", "_2024_03_01");
    assertThat(Loaded.from(Xlsx.of(row("Name", 1, 2, 3, 4), row("Ann", 8, 8, 7, 8))).rows())
        .hasSize(1);
  }

  @Test
  void aFirstRowOfDataIsNotLostToTheHeader() {
    Loaded loaded = Loaded.from(Xlsx.of(row(1, "pen", DAY), row(2, "pad", DAY)));

    assertThat(loaded.rows()).hasSize(2);
    assertThat(loaded.names()).containsExactly("COLUMN_1", "COLUMN_2", "COLUMN_3");
    assertThat(loaded.profile().warnings())
        .singleElement()
        .asString()
        .contains("no header", "{'header': 1}");
  }

  @ParameterizedTest
  @CsvSource({"20, 21", "30, 30", "4, 14"})
  void remarksBesideALongListLoseNoEntry(int firstRemark, int lastRemark) {
    List<List<?>> rows = new ArrayList<>(List.of(row("Email")));
    for (int entry = 1; entry <= 30; entry++) {
      boolean remarked = entry >= firstRemark && entry <= lastRemark;
      rows.add(row("u" + entry + "@example.com", remarked ? "bounced" : null));
    }

    Loaded loaded = Loaded.from(Xlsx.of(rows.toArray(List<?>[]::new)));

    assertThat(loaded.names()).containsExactly("EMAIL", "COLUMN_2");
    assertThat(loaded.rows()).hasSize(30);
  }

  @Test
  void headersThatDifferOnlyInASymbolAreWarnedOf() {
    Loaded loaded = Loaded.from(Xlsx.of(row("Price $", "Price €", "Tax", "Tax"), row(1, 2, 3, 4)));

    assertThat(loaded.profile().warnings())
        .singleElement()
        .asString()
        .contains("'Price $' is PRICE", "'Price €' is PRICE_2");
  }

  @Test
  void aListOfOneColumnKeepsItsFirstRowAsHeader() {
    assertThat(
            Loaded.from(
                    Xlsx.of(
                        row("Name"), row("Ann", "left in May"), row("Bo"), row("Cy"), row("Di")))
                .rows())
        .hasSize(4);
    assertThat(Loaded.from(Xlsx.of(row("Report"), row(), row("Amount"), row(1), row(2))).names())
        .containsExactly("AMOUNT");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"{}", "{\"header\": [1, 2]}"})
  void aStackedHeaderJoinsEachGroupToItsColumns(String options) {
    Xlsx workbook =
        Xlsx.of(
            row("Region", "Q1", null, "Q2", null),
            row(null, "Units", "Amount", "Units", "Amount"),
            row("North", 1, 2, 3, 4));

    assertThat(Loaded.from(workbook, options).names())
        .containsExactly("REGION", "Q1_UNITS", "Q1_AMOUNT", "Q2_UNITS", "Q2_AMOUNT");
  }

  @Test
  void aStackedHeaderIsFoundThoughItsLowerRowIsNoWider() {
    assertThat(
            Loaded.from(
                    Xlsx.of(row("Region", "Q1"), row(null, "Units", "Amount"), row("North", 1, 2)))
                .names())
        .containsExactly("REGION", "Q1_UNITS", "Q1_AMOUNT");
  }

  @Test
  void mergedCellsSayWhereAGroupEnds() {
    Xlsx workbook =
        Xlsx.of(row("Q1"), row("Units", "Amount", "Note"), row(1, 2, "x")).merge("A1:B1");

    assertThat(Loaded.from(workbook, "{'header': [1, 2]}").names())
        .containsExactly("Q1_UNITS", "Q1_AMOUNT", "NOTE");
  }

  @Test
  void theOptionOverridesTheSearch() {
    Xlsx workbook = Xlsx.of(row("a", "b"), row("c", "d"), row("e", "f"));

    assertThat(Loaded.from(workbook, "{'header': 2}").rows()).containsExactly("\"e\",\"f\"");
    assertThat(Loaded.from(workbook, "{'header': false}").rows()).hasSize(3);
    assertThatThrownBy(() -> Loaded.from(workbook, "{'header': 9}")).hasMessageContaining("row 9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' Order  Date '  | ORDER_DATE
          Größe            | GROSSE
          Cafe\u0301 Łódź  | CAFE_LODZ
          2024             | _2024
          Group            | GROUP_
          Price (€/kg)     | PRICE_KG
          _id              | _ID
          ＩＤ             | ID
          名前             | 名前
          ガス 代          | ガス_代
          नाम              | नाम
          %                | COLUMN_1
          """)
  void headersBecomeNames(String header, String name) {
    assertThat(Loaded.from(Xlsx.of(row(header), row(1))).names()).containsExactly(name);
  }

  @Test
  void aRepeatNeverTakesAnotherHeadersName() {
    assertThat(
            Loaded.from(
                    Xlsx.of(row("Amount", "amount", "Amount 2", "Group", "Group", "x".repeat(300))))
                .names())
        .containsExactly("AMOUNT", "AMOUNT_3", "AMOUNT_2", "GROUP_", "GROUP_2", "X".repeat(240));
  }

  @Test
  void aValueFarDownBesideTheTableGetsAColumn() {
    List<List<?>> rows = new ArrayList<>(List.of(row("Id", "Qty")));
    rows.addAll(Collections.nCopies(500, row(1, 2)));
    rows.add(row(3, 4, null, "check"));

    Loaded loaded = Loaded.from(Xlsx.of(rows.toArray(List<?>[]::new)));

    assertThat(loaded.names()).containsExactly("ID", "QTY", "COLUMN_4");
    assertThat(loaded.rows()).endsWith("3,4,\"check\"");
  }
}
