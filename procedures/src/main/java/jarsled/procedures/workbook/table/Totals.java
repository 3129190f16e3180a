package jarsled.procedures.workbook.table;

import jarsled.procedures.workbook.Area;
import jarsled.procedures.workbook.Cell;
import jarsled.procedures.workbook.CellType;
import jarsled.procedures.workbook.Row;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Knows a row of totals by its formulas or its sums. A sum that is worked on further, such as a
 * tax, is data.
 */
final class Totals {
  private static final Pattern SUM =
      Pattern.compile(
          "(?:ROUND\\()?(?:SUM\\(|SUBTOTAL\\(\\d+,|(?:_XLFN\\.)?AGGREGATE\\(\\d+,\\d+,)([^()]+)\\)(?:,\\d+\\))?");
  private static final Pattern TABLE_COLUMN = Pattern.compile("[\\p{L}\\d_.]*\\[[^\\[\\]@#]+\\]");

  private static final Pattern LABEL =
      Pattern.compile("(?i)\\s*((grand |sub)?totals?|sum|summe|gesamt)\\s*:?\\s*");
  private static final Pattern LABEL_WORD =
      Pattern.compile("(?i)\\b((sub)?total\\w{0,2}|sum|summe|gesamt\\w*)\\b");
  private static final double HALF_A_CENT = 0.00501;

  private double[] sums = new double[0];
  private long rows;
  private int firstSubtotal;

  /** Adds a row's numbers to the sums of their columns. */
  void add(Row row) {
    rows++;
    if (row.cell(row.size() - 1).column() >= sums.length) {
      sums = Arrays.copyOf(sums, row.cell(row.size() - 1).column() + 1);
    }
    for (int i = 0; i < row.size(); i++) {
      Cell cell = row.cell(i);
      if (cell.type() == CellType.NUMBER) {
        sums[cell.column()] += cell.approximately();
      }
    }
    if (!row.isOrdinary() && firstSubtotal == 0 && isSubtotal(row)) {
      firstSubtotal = row.number();
    }
  }

  private static boolean isSubtotal(Row row) {
    boolean hasFormula = false;
    for (int i = 0; i < row.size(); i++) {
      Cell cell = row.cell(i);
      if (cell.formula().length() > 0) {
        hasFormula = true;
        if (mayEndInOwnColumn(cell) && isTotal(cell, row, new Row())) {
          return true;
        }
      }
    }
    return hasFormula && row.cell(0).type() == CellType.TEXT && isLabel(row.cell(0));
  }

  /** A quick test, since a sheet may have a formula in every row. */
  private static boolean mayEndInOwnColumn(Cell cell) {
    String formula = cell.formula().toString();
    return formula.startsWith("SU")
        && formula.replace("$", "").contains(":" + Area.letters(cell.column()));
  }

  /**
   * Of the rows before {@code end}, the first that sums its column, or says "Total" beside a
   * formula.
   */
  OptionalInt firstSubtotal(int end) {
    return firstSubtotal > 0 && firstSubtotal < end
        ? OptionalInt.of(firstSubtotal)
        : OptionalInt.empty();
  }

  /** Whether the row added last says "Total" and holds the sums of the others, as exports do. */
  boolean addsUp(Row last) {
    List<Cell> numbers = last.cells().filter(cell -> cell.type() == CellType.NUMBER).toList();
    return rows > 2
        && LABEL_WORD.matcher(last.cell(0).text()).find()
        && numbers.stream().anyMatch(cell -> Math.abs(cell.approximately()) > HALF_A_CENT)
        && numbers.stream()
            .allMatch(cell ->
                Math.abs(sums[cell.column()] - 2 * cell.approximately())
                    <= Math.max(HALF_A_CENT, Math.abs(cell.approximately()) * 1e-10));
  }

  static boolean isLabel(Cell cell) {
    return LABEL.matcher(cell.text()).matches();
  }

  /** Whether a formula in {@code row} does nothing but sum cells above it. */
  static boolean sumsRowsAbove(Row row, Row above) {
    return row.cells().anyMatch(cell -> cell.formula().length() > 0 && isTotal(cell, row, above));
  }

  private static boolean isTotal(Cell cell, Row row, Row above) {
    String formula =
        cell.formula().toString().toUpperCase(Locale.ROOT).replaceAll("^[=+]+|\\s", "");
    Cell over = above.at(cell.column());
    boolean alone = over == null || over.formula().length() == 0;
    Matcher sum = SUM.matcher(formula);
    boolean function = sum.matches();
    if (function && TABLE_COLUMN.matcher(sum.group(1)).matches()) {
      return alone || over == null || !over.formula().toString().equals(cell.formula().toString());
    }
    List<Optional<Area>> terms =
        Arrays.stream(function ? sum.group(1).split(",", -1) : formula.split("\\+", -1))
            .map(Area::parse)
            .toList();
    if (!terms.stream().allMatch(term -> term.isPresent() && term.get().bottom() < row.number())) {
      return false;
    }
    boolean ownColumn =
        terms.stream()
            .map(Optional::get)
            .allMatch(term -> term.left() == cell.column() && term.right() == cell.column());
    boolean severalRows =
        terms.stream().map(Optional::get).anyMatch(term -> term.top() < term.bottom());
    // A formula that each row has, such as a running balance, is no total. Nor is a sum of another
    // column that stands beside a row's own numbers.
    return function
        ? ownColumn || (alone && severalRows && !hasTypedNumber(row))
        : ownColumn && alone && terms.size() > 1;
  }

  private static boolean hasTypedNumber(Row row) {
    return row.cells()
        .anyMatch(cell -> cell.type() == CellType.NUMBER && cell.formula().length() == 0);
  }
}
