package jarsled.procedures.workbook.table;

import jarsled.procedures.workbook.Cell;
import jarsled.procedures.workbook.CellType;
import jarsled.procedures.workbook.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the header among the first rows of a sheet. Titles are narrower than the table, a header
 * holds labels, and the surest sign of one is a label over a number or a date.
 */
final class HeaderFinder {
  private static final int MOST_TITLES = 40;
  private static final int ROWS_COMPARED = 5;
  private static final int FEWEST_ENTRIES = 3;
  private static final String YEAR = "(19|20)\\d\\d";

  private final List<Row> rows;

  private HeaderFinder(List<Row> rows) {
    this.rows = rows;
  }

  /** The numbers of the header's rows, and of the first row of data. */
  record Found(List<Integer> header, int dataFrom) {}

  /** Looks at rows that each hold something. There is at least one. */
  static Found find(List<Row> rows) {
    return new HeaderFinder(rows).find();
  }

  private Found find() {
    int index = firstWideRow();
    for (int later = index + 1; later < Math.min(rows.size(), MOST_TITLES); later++) {
      if (outranks(later, index)) {
        index = later;
      }
    }
    if (isLowerHeader(index + 1)) {
      index++;
    } else if (looksLikeData(index)) {
      if (!isIndented(index - 1, index)) {
        return new Found(List.of(), rows.get(index).number());
      }
      index--;
    }
    int number = rows.get(index).number();
    return new Found(
        isUpperHeader(index - 1) ? List.of(number - 1, number) : List.of(number), number + 1);
  }

  /** The first row with at least two cells, and half as many as the rows usually have. */
  private int firstWideRow() {
    int[] widths = rows.stream().mapToInt(Row::size).sorted().toArray();
    int usual = widths[widths.length * 3 / 4];
    for (int i = 0; i < Math.min(rows.size(), MOST_TITLES); i++) {
      Row row = rows.get(i);
      if (row.size() >= 2 && row.size() * 2 >= usual && !isCaption(row)) {
        return isRemarkInList(i, usual) ? 0 : i;
      }
    }
    return rows.size() > 2 && followsGap(1) && headsValues(1) ? 1 : 0;
  }

  /** In a list of one column, a remark beside an entry does not make a header. */
  private boolean isRemarkInList(int index, int usualWidth) {
    List<Row> below = rows.subList(index + 1, rows.size());
    if (usualWidth == 1 && !below.isEmpty() && below.get(0).size() == 1) {
      return true;
    }
    return index >= FEWEST_ENTRIES
        && !followsGap(index)
        && !headsValues(index)
        && below.stream().filter(row -> row.size() == 1).count() * 2 >= below.size();
  }

  /** Whether a row is like "Printed on:", date. */
  private static boolean isCaption(Row row) {
    return row.size() == 2 && endsWithColon(row.cell(0)) && !endsWithColon(row.cell(1));
  }

  private static boolean endsWithColon(Cell cell) {
    return cell.text().strip().endsWith(":");
  }

  /** Whether a later row is the header, and all before it are titles. */
  private boolean outranks(int later, int current) {
    Row row = rows.get(later);
    int widest = rows.subList(0, later).stream().mapToInt(Row::size).max().orElseThrow();
    if (!isLabels(row) || widest > row.size()) {
      return false;
    }
    if (widest == row.size()) {
      // Lines such as "Report", "Sales" are as wide as a narrow table, but head nothing themselves.
      return later - current <= ROWS_COMPARED
          && followsGap(later)
          && isSurelyHeader(later)
          && !new HeaderFinder(rows.subList(0, later)).headsValues(current);
    }
    boolean setApart = followsGap(later) && rows.get(current).size() * 3 <= row.size() * 2;
    boolean dated = rows.get(current).cells().anyMatch(cell -> cell.type() != CellType.TEXT);
    return isSurelyHeader(later)
        || ((setApart || (dated && allTextUnder(current))) && !headsValues(current));
  }

  private boolean isSurelyHeader(int index) {
    return headsValues(index)
        && !repeatsBelow(index)
        && !hasPlaceholder(rows.get(index))
        && (followsGap(index) || !isTypedData(index));
  }

  /** Whether a row's texts have a code like those below, or only spell the values under them. */
  private boolean isTypedData(int index) {
    Row row = rows.get(index);
    return row.cells().anyMatch(cell -> isCodeAsBelow(cell, index))
        || row.cells()
            .filter(cell -> differsFromValuesBelow(cell, index))
            .allMatch(cell -> spellsValueAsBelow(cell, index));
  }

  private boolean isCodeAsBelow(Cell cell, int index) {
    String shape = shape(cell);
    return cell.type() == CellType.TEXT
        && shape.contains("0")
        && below(index, cell.column()).stream()
            .anyMatch(value -> value.type() == CellType.TEXT && shape(value).equals(shape));
  }

  private static String shape(Cell cell) {
    return cell.text().strip().replaceAll("\\d+", "0");
  }

  private boolean spellsValueAsBelow(Cell cell, int index) {
    String text = cell.text().strip();
    boolean overNumbers =
        below(index, cell.column()).stream().anyMatch(value -> value.type() == CellType.NUMBER);
    return overNumbers
        ? !text.matches(YEAR) && !TypedNumbers.readings(text, Optional.empty()).isEmpty()
        : !TypedDates.readings(text, Optional.empty()).isEmpty();
  }

  private boolean allTextUnder(int index) {
    return rows.stream()
        .skip(index + 1L)
        .flatMap(Row::cells)
        .allMatch(cell -> cell.type() == CellType.TEXT);
  }

  private static boolean hasPlaceholder(Row row) {
    return row.cells()
        .anyMatch(
            cell -> cell.text().matches("(?i)\\s*(n/?a|null|none|unknown|tb[acd]|[-–?.]+)\\s*"));
  }

  private boolean followsGap(int index) {
    return rows.get(index).number() > rows.get(index - 1).number() + 1;
  }

  /** Whether every cell could name a column: a word, a year or a date. */
  private static boolean isLabels(Row row) {
    return row.cells().anyMatch(cell -> cell.type() == CellType.TEXT)
        && row.cells().allMatch(cell -> cell.type() == CellType.TEXT || isPeriod(cell));
  }

  private static boolean isPeriod(Cell cell) {
    return cell.type() == CellType.DATE
        || (cell.type() == CellType.NUMBER && cell.text().matches(YEAR));
  }

  /** Whether some cell is of another kind than all that is under it, and that is not text. */
  private boolean headsValues(int index) {
    return rows.get(index).cells().anyMatch(cell -> differsFromValuesBelow(cell, index));
  }

  private boolean differsFromValuesBelow(Cell cell, int index) {
    List<Cell> below = below(index, cell.column());
    boolean label = cell.type() == CellType.TEXT;
    if (below.isEmpty() || !(label || isPeriod(cell))) {
      return false;
    }
    return label
        ? below.stream().filter(value -> value.type() != CellType.TEXT).count() * 2 > below.size()
        : below.stream().allMatch(value -> value.type() == CellType.NUMBER && !isPeriod(value));
  }

  /** Whether a value of the row recurs in its column, or a period has others under it. */
  private boolean repeatsBelow(int index) {
    return rows.get(index)
        .cells()
        .anyMatch(cell ->
            below(index, cell.column()).stream()
                .anyMatch(value ->
                    value.text().equals(cell.text())
                        || (cell.type() == CellType.DATE && value.type() == CellType.DATE)));
  }

  private List<Cell> below(int index, int column) {
    List<Cell> cells = new ArrayList<>();
    for (Row row : rows.subList(index + 1, Math.min(rows.size(), index + 1 + ROWS_COMPARED))) {
      Cell cell = row.at(column);
      if (cell != null) {
        cells.add(cell);
      }
    }
    return cells;
  }

  /**
   * Whether a row holds values as the rows under it do, so that taking it for a header loses it.
   */
  private boolean looksLikeData(int index) {
    List<Cell> values = values(index);
    return !values.isEmpty()
        && !headsValues(index)
        && (!countsUp(values) || countsUp(values(index + 1)))
        && values.stream()
            .anyMatch(cell ->
                below(index, cell.column()).stream()
                    .anyMatch(value -> value.type() == cell.type()));
  }

  private List<Cell> values(int index) {
    return rows.stream()
        .skip(index)
        .limit(1)
        .flatMap(Row::cells)
        .filter(cell -> cell.type() != CellType.TEXT)
        .toList();
  }

  /** Whether the cells are like the days of a month across the top. */
  private static boolean countsUp(List<Cell> cells) {
    for (int i = 0; i < cells.size(); i++) {
      Cell cell = cells.get(i);
      if (cell.type() != CellType.NUMBER
          || cell.number().subtract(cells.get(0).number()).doubleValue() != i) {
        return false;
      }
    }
    return cells.size() > 3;
  }

  /**
   * Whether labels stand right over a row but for its first column, as in a table with an index.
   */
  private boolean isIndented(int upper, int lower) {
    return upper >= 0
        && !followsGap(lower)
        && isLabels(rows.get(upper))
        && rows.get(upper).cell(0).column() > rows.get(lower).cell(0).column();
  }

  /** Whether a row of labels over values completes the row above it, and is completed by it. */
  private boolean isLowerHeader(int index) {
    return index < rows.size()
        && isLabels(rows.get(index))
        && rows.get(index).cells().anyMatch(cell -> rows.get(index - 1).at(cell.column()) == null)
        && isUpperHeader(index - 1)
        && isSurelyHeader(index);
  }

  /** Whether a row names columns that the header under it leaves blank, and groups the others. */
  private boolean isUpperHeader(int index) {
    if (index < 0
        || followsGap(index + 1)
        || rows.get(index).size() < 2
        || !isLabels(rows.get(index))) {
      return false;
    }
    Row upper = rows.get(index);
    Row lower = rows.get(index + 1);
    return !isCaption(upper)
        && upper.cells().anyMatch(cell -> lower.at(cell.column()) != null)
        && upper
            .cells()
            .anyMatch(cell ->
                lower.at(cell.column()) == null && !below(index + 1, cell.column()).isEmpty());
  }
}
