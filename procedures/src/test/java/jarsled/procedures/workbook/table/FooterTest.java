package jarsled.procedures.workbook.table;

import static jarsled.procedures.workbook.Xlsx.row;
import static org.assertj.core.api.Assertions.assertThat;

import jarsled.procedures.workbook.Xlsx;
import jarsled.procedures.workbook.Xlsx.Formula;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FooterTest {
  /** A header and two rows of data, and then {@code footer} from row 4. */
  private static Xlsx endingIn(List<?>... footer) {
    List<List<?>> rows =
        new ArrayList<>(List.of(row("Id", "Item", "Qty"), row(1, "pen", 5), row(2, "pad", 6)));
    rows.addAll(List.of(footer));
    return Xlsx.of(rows.toArray(List<?>[]::new));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SUM(C2:C3)",
        "sum($C$2:$C$3)",
        "SUBTOTAL(109,Sales[Qty])",
        "ROUND(SUM(C2:C3),2)",
        "C2+C3",
        "SUM(C2, C3)"
      })
  void aLastRowThatSumsIsLeftOut(String formula) {
    Loaded loaded = Loaded.from(endingIn(row(), row("Total", null, new Formula(formula, null))));

    assertThat(loaded.rows()).hasSize(2);
    assertThat(loaded.profile().totalRow()).hasValue(5);
    assertThat(loaded.types()).startsWith("NUMBER(38,0)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SUM(C2:C3)*0.1",
        "SUM(A4:B4)",
        "SUM(A$2:A4)",
        "C3+A4",
        "C3",
        "SUM(Other!C2:C3)",
        "SUM(Sales[@Qty])"
      })
  void anyOtherFormulaIsData(String formula) {
    assertThat(Loaded.from(endingIn(row(3, "tax", new Formula(formula, 1)))).rows()).hasSize(3);
  }

  @Test
  void aTotalThatIsNotLastIsDataWithAWarning() {
    Loaded loaded =
        Loaded.from(
            endingIn(
                row("Total", null, new Formula("SUM(C2:C3)", 11)),
                row("Average", null, new Formula("AVERAGE(C2:C3)", 5.5))));

    assertThat(loaded.rows()).hasSize(4);
    assertThat(loaded.profile().warnings())
        .anyMatch(text -> text.startsWith("Row 4 looks like a total"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"SUBTOTAL(9,C2:C3)", "SUM($C$2:$C$3)"})
  void aSubtotalIsWarnedOfWhateverItsLabel(String formula) {
    Loaded loaded =
        Loaded.from(endingIn(row(null, "East", new Formula(formula, 11)), row(3, "ink", 7)));

    assertThat(loaded.rows()).hasSize(4);
    assertThat(loaded.profile().warnings()).singleElement().asString().startsWith("Row 4 looks");
  }

  @Test
  void aSumBesideARowOfDataDoesNotMakeItATotal() {
    Loaded loaded = Loaded.from(endingIn(row(3, "ink", 7, null, new Formula("SUM(C2:C3)", 11))));

    assertThat(loaded.rows()).hasSize(3);
    assertThat(loaded.profile().totalRow()).isEmpty();
  }

  @Test
  void totalsThatExcelDeclaresNeedNoFormula() {
    Xlsx workbook = endingIn(row("All", null, 11), row("Checked")).table("Sales", "A1:C4", 1);

    for (String options :
        List.of("{}", "{'range': 'sales'}", "{'skip_footer': 2}", "{'skip_footer': 1}")) {
      Loaded loaded = Loaded.from(workbook, options);
      assertThat(loaded.rows()).as(options).hasSize(2);
      assertThat(loaded.profile().totalRow()).hasValue(4);
    }
  }

  @Test
  void aTypedTotalIsLeftOutIfItAddsUp() {
    assertThat(Loaded.from(endingIn(row("Total", null, 11))).profile().totalRow()).hasValue(4);
    assertThat(Loaded.from(endingIn(row("Total général", null, 11))).rows()).hasSize(2);
    assertThat(Loaded.from(endingIn(row("Total Recall", null, 12))).rows()).hasSize(3);
    assertThat(Loaded.from(endingIn(row(3, "ink", 11))).rows()).hasSize(3);
  }

  @Test
  void aTypedTotalThatDoesNotAddUpIsLoadedWithAWarning() {
    Loaded loaded = Loaded.from(endingIn(row(null, "Total", 12)));

    assertThat(loaded.rows()).hasSize(3);
    assertThat(loaded.profile().warnings())
        .singleElement()
        .asString()
        .contains("Row 4", "skip_footer");
  }

  static Stream<List<List<?>>> notes() {
    return Stream.of(
        List.of(row(), row("Figures are provisional"), row("Finance")),
        List.of(row("Source: ledger")),
        List.of(row("* without tax")),
        List.of(row(), row("Printed:", LocalDate.of(2024, 3, 1))),
        List.of(row(null, null, new Formula("SUM(C2:C3)", 11)), row("Unaudited")));
  }

  @ParameterizedTest
  @MethodSource("notes")
  void notesAreLeftOutAndReported(List<List<?>> notes) {
    Xlsx workbook = endingIn(notes.toArray(List<?>[]::new));
    Loaded loaded = Loaded.from(workbook);

    assertThat(loaded.rows()).hasSize(2);
    assertThat(loaded.profile().noteRows()).endsWith(3 + notes.size());
    assertThat(loaded.profile().warnings())
        .singleElement()
        .asString()
        .contains("notes", "skip_footer");
    assertThat(Loaded.from(workbook, "{'skip_footer': 0}").rows()).hasSizeGreaterThan(2);
  }

  @Test
  void sparseRowsThatCouldBeDataAreData() {
    assertThat(Loaded.from(endingIn(row(), row(3))).rows()).hasSize(3);
    assertThat(Loaded.from(endingIn(row(), row("TBC"))).rows()).hasSize(3);
    assertThat(Loaded.from(endingIn(row(), row(null, "blue ink"))).rows()).hasSize(3);
    assertThat(Loaded.from(endingIn(row(null, "a very long name for an item"))).rows()).hasSize(3);
    assertThat(Loaded.from(endingIn(row(), row("Second half year"), row(3, "ink", 7))).rows())
        .hasSize(4);
  }

  @Test
  void rowsAddedBelowAnExcelTableAreDataButALoneTextIsANote() {
    assertThat(Loaded.from(endingIn(row(3, "ink")).table("Sales", "A1:C3", 0)).rows()).hasSize(3);
    assertThat(
            Loaded.from(endingIn(row("Checked")).table("Sales", "A1:C3", 0)).profile().noteRows())
        .containsExactly(4);
  }

  @Test
  void skipFooterCountsOnlyRowsThatHoldSomething() {
    Xlsx workbook = endingIn(row(), row("a", "b", "c"), row(" "), row(9, 9, 9));

    assertThat(Loaded.from(workbook, "{'skip_footer': 2}").rows())
        .containsExactly("1,\"pen\",5", "2,\"pad\",6");
    assertThat(Loaded.from(workbook, "{'skip_footer': 50}").rows()).isEmpty();
  }
}
