package jarsled.procedures.workbook.table;

import jarsled.procedures.workbook.Area;
import jarsled.procedures.workbook.Cell;
import jarsled.procedures.workbook.CellType;
import jarsled.procedures.workbook.ExcelTable;
import jarsled.procedures.workbook.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Judges the end of a table in one pass: totals, and the notes under it. A doubtful row is data,
 * and whatever is left out is reported.
 */
final class Footer {
  private static final int MOST_NOTES = 30;
  private static final Pattern NOTE_MARK =
      Pattern.compile(
          "(?is)\\s*([*†‡©]+ ?\\p{L}|(\\(\\d\\)|\\[\\d\\]) |(notes?|sources?|n\\.?b\\.?|quelle|fuente)\\s*(:|$)).*");

  private final int columns;
  private final Optional<Integer> skipped;
  private final Optional<ExcelTable> declared;
  private final List<String> warnings = new ArrayList<>();
  private final Totals totals = new Totals();
  private List<Integer> noteRows = List.of();
  private OptionalInt totalRow = OptionalInt.empty();

  /** How many of the latest rows are sparse, and so could be notes. */
  private int sparseRun;

  private boolean hasSparseData;

  /** With {@code skipped}, that many rows are left off the end, and no notes are looked for. */
  Footer(int columns, Optional<Integer> skipped, Optional<ExcelTable> declared) {
    this.columns = columns;
    this.skipped = skipped;
    this.declared = declared;
  }

  /** Whether Excel declares this row as the table's totals, in which case it is recorded. */
  boolean takeDeclaredTotals(Row row) {
    if (declared.isEmpty() || !declared.get().hasTotals()) {
      return false;
    }
    Area area = declared.get().area();
    if (row.number() != area.bottom()
        || !row.cells().allMatch(cell -> area.contains(row.number(), cell.column()))) {
      return false;
    }
    totalRow = OptionalInt.of(row.number());
    return true;
  }

  /** Told each row in turn, says how many of the latest could yet prove not to be data. */
  int rowsInDoubtAfter(Row row) {
    if (skipped.isPresent()) {
      return skipped.get() + 1;
    }
    totals.add(row);
    if (isSparse(row)) {
      sparseRun++;
    } else {
      hasSparseData |= sparseRun > 0;
      sparseRun = 0;
    }
    return sparseRun > MOST_NOTES ? 1 : sparseRun + 1;
  }

  /** Whether a row is a line or two of text, or a caption such as "Printed:" with its value. */
  private boolean isSparse(Row row) {
    if (row.size() >= columns || row.size() > Math.max(2, columns / 2) || row.isHeavy()) {
      return false;
    }
    return isCaption(row)
        || (row.size() * 2 <= columns
            && row.cells().allMatch(cell -> cell.type() == CellType.TEXT));
  }

  private static boolean isCaption(Row row) {
    Cell first = row.cell(0);
    return row.size() == 2
        && first.type() == CellType.TEXT
        && first.text().strip().endsWith(":")
        && !Totals.isLabel(first)
        && row.cell(1).formula().length() == 0;
  }

  /** Returns those of the last rows that are data. {@code before} is the row that precedes them. */
  List<Row> trim(@Nullable Row before, List<Row> last) {
    int end = Math.max(0, last.size() - rowsToSkip(last));
    if (skipped.isEmpty() && sparseRun <= MOST_NOTES) {
      end = firstNote(before, last);
      noteRows = last.subList(end, last.size()).stream().map(Row::number).toList();
    }
    Row above = end > 1 ? last.get(end - 2) : before;
    if (end > 0) {
      totals.firstSubtotal(last.get(end - 1).number()).ifPresent(this::warnOfSubtotal);
    }
    if (end > 0 && above != null && totalRow.isEmpty()) {
      Row row = last.get(end - 1);
      if (Totals.sumsRowsAbove(row, above) || totals.addsUp(row)) {
        totalRow = OptionalInt.of(row.number());
        end--;
      } else if (Totals.isLabel(row.cell(0))) {
        warnings.add(
            "Row "
                + row.number()
                + " is labelled as a total but is not known to sum the rows above, so it counts as data. The option 'skip_footer' leaves it out.");
      }
    }
    if (!noteRows.isEmpty()) {
      warnings.add(
          "The rows from row "
              + noteRows.get(0)
              + " on were left out as notes. To load them, pass {'skip_footer': 0}.");
    }
    return last.subList(0, end);
  }

  private void warnOfSubtotal(int row) {
    warnings.add(
        "Row "
            + row
            + " looks like a total but is not the last, so it counts as data. The options 'range' and 'skip_footer' end the table sooner.");
  }

  /** Declared totals are taken out already, though the user may have counted them in the footer. */
  private int rowsToSkip(List<Row> last) {
    int rows = skipped.orElse(0);
    boolean counted =
        totalRow.isPresent()
            && last.stream().filter(row -> row.number() > totalRow.getAsInt()).count() < rows;
    return counted ? rows - 1 : rows;
  }

  private int firstNote(@Nullable Row before, List<Row> last) {
    int solid = last.size() - sparseRun - 1;
    if (solid < 0) {
      return last.size();
    }
    Row above = solid > 0 ? last.get(solid - 1) : before;
    boolean closed = above != null && Totals.sumsRowsAbove(last.get(solid), above);
    for (int i = solid + 1; i < last.size(); i++) {
      Row row = last.get(i);
      boolean outside =
          declared.isPresent()
              && row.number() > declared.get().area().bottom()
              && last.get(solid).number() <= declared.get().area().bottom();
      boolean afterGap = row.number() > last.get(i - 1).number() + 1;
      if (closed
          || ((outside || afterGap) && readsAsNote(row, last.get(solid), outside))
          || (row.size() == 1 && isMarked(row) && !hasSparseData)) {
        return i;
      }
    }
    return last.size();
  }

  private boolean readsAsNote(Row row, Row lastData, boolean outsideExcelTable) {
    if (isCaption(row) || (row.size() == 1 && (outsideExcelTable || isMarked(row)))) {
      return true;
    }
    int words = row.cell(0).text().strip().split("\\s+", 5).length;
    Cell value = lastData.at(row.cell(0).column());
    boolean amongValues = value != null && value.type() != CellType.TEXT;
    return row.size() == 1
        && !hasSparseData
        && (amongValues ? words > 1 : words > 3 && columns > 2);
  }

  private static boolean isMarked(Row row) {
    return NOTE_MARK.matcher(row.cell(0).text()).matches();
  }

  OptionalInt totalRow() {
    return totalRow;
  }

  List<Integer> noteRows() {
    return noteRows;
  }

  List<String> warnings() {
    return warnings;
  }
}
