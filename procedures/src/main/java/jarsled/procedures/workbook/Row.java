package jarsled.procedures.workbook;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cells of one row that hold something, from left to right. A reader overwrites it. */
public final class Row {
  /** A cell's buffer is used again for later rows, unless it has grown this large. */
  private static final int MOST_KEPT_BYTES = 4096;

  private Cell[] cells = new Cell[0];
  private int number;
  private int size;
  private boolean sorted = true;
  private boolean ordinary = true;
  private long longTextBytes;

  /** No cell is further right. In a row off the grid it is off the grid too. */
  private int rightmost;

  /** The sheet's own row number, from 1. */
  public int number() {
    return number;
  }

  /** How many cells hold something. */
  public int size() {
    return size;
  }

  /** A cell by its place among those that hold something, from 0. */
  public Cell cell(int index) {
    return cells[index];
  }

  /** The cell in a column, if it holds something. */
  public @Nullable Cell at(int column) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (cells[middle].column() < column) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < size && cells[low].column() == column ? cells[low] : null;
  }

  /** The cells that hold something. */
  public Stream<Cell> cells() {
    return Arrays.stream(cells, 0, size);
  }

  /** Empties the row and gives it a number. */
  public void start(int newNumber) {
    if (longTextBytes > 0) {
      cells = new Cell[0];
    }
    size = 0;
    renumber(newNumber);
    sorted = true;
    ordinary = true;
    longTextBytes = 0;
  }

  /** Gives the row the number that its cells turned out to have. */
  public void renumber(int newNumber) {
    number = newNumber;
    if (size == 0) {
      rightmost = Area.GRID.contains(number, 1) ? 0 : Area.GRID.right();
    }
  }

  /** A fresh cell to fill in. It joins the row only if {@link #keep} comes next. */
  public Cell draft(int column) {
    if (size == cells.length) {
      grow();
    }
    Cell cell = cells[size];
    cell.reset(column);
    return cell;
  }

  private void grow() {
    cells = Arrays.copyOf(cells, size + size / 2 + 4);
    for (int i = size; i < cells.length; i++) {
      cells[i] = new Cell();
    }
  }

  /** Adds the drafted cell, unless it is an empty text. */
  public void keep(Sheet sheet) {
    Cell cell = cells[size];
    int column = cell.column();
    if (column > rightmost && column <= Area.GRID.right() && cell.isOrdinary(MOST_KEPT_BYTES)) {
      rightmost = column;
      size++;
    } else {
      keepUnusual(cell, sheet);
    }
  }

  private void keepUnusual(Cell cell, Sheet sheet) {
    int bytes = cell.utf8().length();
    if (bytes == 0 && cell.type() == CellType.TEXT) {
      return;
    }
    ordinary = false;
    rightmost = Math.max(rightmost, cell.column());
    if (bytes + cell.formula().length() > MOST_KEPT_BYTES
        || !Area.GRID.contains(number, cell.column())) {
      checkLimits(cell, sheet);
    }
    if (size > 0 && cells[size - 1].column() >= cell.column()) {
      sorted = false;
      Limit.COLUMNS.check(size + 1L, "Row " + number + " of sheet " + sheet.name());
    }
    size++;
  }

  private void checkLimits(Cell cell, Sheet sheet) {
    if (number < 1 || cell.column() < 1) {
      throw Refusals.damaged("sheet " + sheet.name() + " has a cell outside Excel's grid");
    }
    Limit.ROWS.check(number, "Sheet " + sheet.name());
    Limit.COLUMNS.check(cell.column(), "Sheet " + sheet.name());
    String subject = "Cell " + sheet.address(number, cell.column());
    Limit.CELL_CHARACTERS.check(cell.utf8().characters(), subject);
    longTextBytes += cell.utf8().length() + cell.formula().length();
    Limit.ROW_BYTES.check(longTextBytes, subject);
  }

  /**
   * Puts the cells in order, and returns whether there are any. Of two in one place, the last wins.
   */
  public boolean finish() {
    if (!sorted) {
      Arrays.sort(cells, 0, size, Comparator.comparingInt(Cell::column));
      int kept = 0;
      for (int i = 0; i < size; i++) {
        if (i + 1 == size || cells[i].column() != cells[i + 1].column()) {
          swap(kept++, i);
        }
      }
      size = kept;
      sorted = true;
    }
    return size > 0;
  }

  /** Takes out the cells that pass a test. */
  public void removeIf(Predicate<Cell> unwanted) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (!unwanted.test(cells[i])) {
        swap(kept++, i);
      }
    }
    size = kept;
  }

  /** True only if no cell is blank or has a formula, which saves looking at each. */
  public boolean isOrdinary() {
    return ordinary;
  }

  /** Whether the row holds unusually long texts, so that few like it should be held at once. */
  public boolean isHeavy() {
    return longTextBytes > 1 << 18;
  }

  private void swap(int a, int b) {
    if (a != b) {
      Cell cell = cells[a];
      cells[a] = cells[b];
      cells[b] = cell;
    }
  }
}
