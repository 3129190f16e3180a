package jarsled.procedures.workbook.table;

import jarsled.procedures.workbook.Area;
import jarsled.procedures.workbook.Cell;
import jarsled.procedures.workbook.Refusals;
import jarsled.procedures.workbook.Row;
import jarsled.procedures.workbook.RowReader;
import jarsled.procedures.workbook.Sheet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.function.Predicate;

/** The rows within an area, without cells of white space, and with merged cells filled down. */
final class AreaRows implements RowReader {
  private final RowReader source;
  private final Sheet sheet;
  private final Area area;
  private final Predicate<Cell> unwanted;
  private final Queue<Area> mergesBelow;
  private final List<Fill> fills = new ArrayList<>();
  private int lastNumber;

  /** The value of a merged cell, for the rows down to {@code bottom}. */
  private record Fill(Cell value, int column, int bottom) {}

  AreaRows(RowReader source, Sheet sheet, Area area, List<Area> mergesToFill) {
    this.source = source;
    this.sheet = sheet;
    this.area = area;
    unwanted =
        cell -> cell.column() < area.left() || cell.column() > area.right() || cell.isBlank();
    mergesBelow =
        new ArrayDeque<>(mergesToFill.stream().sorted(Comparator.comparingInt(Area::top)).toList());
  }

  @Override
  public boolean next(Row row) {
    while (source.next(row)) {
      if (row.number() <= lastNumber) {
        throw Refusals.damaged(
            "sheet " + sheet.name() + " has row " + row.number() + " out of order");
      }
      lastNumber = row.number();
      if (!mergesBelow.isEmpty() || !fills.isEmpty()) {
        fill(row);
      }
      if (!row.isOrdinary() || !isWithinColumns(row)) {
        row.removeIf(unwanted);
      }
      // Rows below the area are read too: only at its end is a sheet known to be undamaged.
      if (row.size() > 0 && row.number() >= area.top() && row.number() <= area.bottom()) {
        return true;
      }
    }
    return false;
  }

  private void fill(Row row) {
    fills.removeIf(fill -> fill.bottom() < row.number());
    for (Fill fill : fills) {
      row.draft(fill.column()).setValue(fill.value());
      row.keep(sheet);
    }
    row.finish();
    while (!mergesBelow.isEmpty() && mergesBelow.element().top() <= row.number()) {
      Area merge = mergesBelow.remove();
      Cell first = merge.top() == row.number() ? row.at(merge.left()) : null;
      if (first != null) {
        Cell value = new Cell();
        value.setValue(first);
        fills.add(new Fill(value, merge.left(), merge.bottom()));
      }
    }
  }

  private boolean isWithinColumns(Row row) {
    return row.size() == 0
        || (row.cell(0).column() >= area.left()
            && row.cell(row.size() - 1).column() <= area.right());
  }

  @Override
  public void close() {
    source.close();
  }
}
