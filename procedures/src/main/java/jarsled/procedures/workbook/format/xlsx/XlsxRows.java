package jarsled.procedures.workbook.format.xlsx;

import jarsled.api.JarsledException;
import jarsled.procedures.workbook.Area;
import jarsled.procedures.workbook.Cell;
import jarsled.procedures.workbook.Refusals;
import jarsled.procedures.workbook.Row;
import jarsled.procedures.workbook.RowReader;
import jarsled.procedures.workbook.SharedStrings;
import jarsled.procedures.workbook.Sheet;
import jarsled.procedures.workbook.Styles;
import java.util.function.Consumer;

/** The rows of a worksheet part. Its declared dimension is ignored, being so often wrong. */
final class XlsxRows implements RowReader {
  private static final long SHEET_DATA = XmlCursor.key("sheetData");
  private static final long INLINE_STRING = XmlCursor.key("is");
  private static final long MERGE_CELLS = XmlCursor.key("mergeCells");
  private static final long MERGE_CELL = XmlCursor.key("mergeCell");
  private static final long REF = XmlCursor.key("ref");
  private static final long ALTERNATE_CONTENT = XmlCursor.key("AlternateContent");
  private static final long FALLBACK = XmlCursor.key("Fallback");

  private final XmlCursor xml;
  private final Sheet sheet;
  private final CellValues values;
  private final PlainCells plainCells;
  private final PlainRows plainRows;
  private final Consumer<Area> merges;
  private int openElements = 1;
  private int rowNumber;
  private int column;

  XlsxRows(
      XmlCursor xml, Sheet sheet, SharedStrings strings, Styles styles, Consumer<Area> merges) {
    this.xml = xml;
    this.sheet = sheet;
    values = new CellValues(strings, styles);
    plainCells = new PlainCells(xml, sheet, strings, styles);
    plainRows = new PlainRows(xml);
    this.merges = merges;
  }

  /** Whether an element only offers content in a form that needs no extension. */
  static boolean wrapsContent(long name) {
    return name == ALTERNATE_CONTENT || name == FALLBACK;
  }

  @Override
  public boolean next(Row row) {
    while (openElements > 0) {
      int number = plainRows.enter();
      if (number != PlainRows.NOT_PLAIN) {
        if (readRow(row, number)) {
          return true;
        }
      } else if (!xml.nextChild()) {
        openElements--;
      } else if (xml.name() == PlainRows.ROW) {
        if (readRow(row, readRowNumber())) {
          return true;
        }
      } else if (xml.name() == SHEET_DATA
          || xml.name() == MERGE_CELLS
          || wrapsContent(xml.name())) {
        openElements++;
      } else {
        while (xml.name() == MERGE_CELL && xml.nextAttribute()) {
          if (xml.attribute() == REF) {
            Area.parse(xml.value().toString()).ifPresent(merges);
          }
        }
        xml.skipElement();
      }
    }
    xml.finish();
    return false;
  }

  private int readRowNumber() {
    int number = rowNumber + 1;
    int afterNumber = -1;
    while (xml.nextAttribute()) {
      if (xml.attribute() == 'r') {
        number = xml.value().wholeNumber();
        afterNumber = xml.position;
      }
    }
    if (afterNumber >= 0) {
      plainRows.remember(afterNumber);
    }
    return number;
  }

  private boolean readRow(Row row, int number) {
    rowNumber = number;
    row.start(number);
    column = plainCells.read(row, 0);
    if (!plainRows.leave()) {
      readCells(row);
    }
    return row.finish();
  }

  private void readCells(Row row) {
    for (; xml.nextChild(); column = plainCells.read(row, column)) {
      if (xml.name() == 'c') {
        readCell(row);
      } else if (wrapsContent(xml.name())) {
        readCells(row);
      } else {
        xml.skipElement();
      }
    }
  }

  private void readCell(Row row) {
    column++;
    int style = 0;
    int type = CellValues.NUMBER;
    while (xml.nextAttribute()) {
      long attribute = xml.attribute();
      if (attribute == 'r') {
        readAddress(xml.value(), row);
      } else if (attribute == 's') {
        style = xml.value().wholeNumber();
      } else if (attribute == 't') {
        type = CellValues.type(xml.value());
      }
    }
    Cell cell = row.draft(column);
    boolean filled = false;
    boolean inline = false;
    while (xml.nextChild()) {
      long name = xml.name();
      if (name == 'v' && !inline) {
        filled |= values.set(cell, type, style, xml.text());
      } else if (name == INLINE_STRING) {
        RichText.read(xml, cell.setText());
        filled = true;
        inline = true;
      } else if (name == 'f') {
        Span formula = xml.text();
        cell.formula().truncate(0);
        cell.formula().append(formula.bytes, formula.start, formula.end);
        filled = true;
      } else {
        xml.skipElement();
      }
    }
    if (filled) {
      row.keep(sheet);
    }
  }

  private void readAddress(Span address, Row row) {
    int letters = 0;
    int at = address.start;
    for (; at < address.end && address.bytes[at] >= 'A' && letters <= Area.GRID.right(); at++) {
      letters = letters * 26 + (address.bytes[at] & 0x1F);
    }
    int number = address.digitsFrom(at);
    column = letters;
    if (number != rowNumber || letters == 0) {
      correctAddress(address, number, row);
    }
  }

  /** A row with no number, or a wrong one, is where its cells say. */
  private void correctAddress(Span address, int number, Row row) {
    String written = address.toString();
    if (column == 0 || number < 0) {
      Area place = Area.parse(written).orElseThrow(() -> misplaced(written));
      column = place.left();
      rowNumber = place.top();
    } else {
      rowNumber = number;
    }
    if (row.size() > 0 && row.number() != rowNumber) {
      throw misplaced(written);
    }
    row.renumber(rowNumber);
  }

  private JarsledException misplaced(String address) {
    return Refusals.damaged(
        "sheet "
            + sheet.name()
            + " has a misplaced cell '"
            + JarsledException.excerpt(address)
            + "'");
  }

  @Override
  public void close() {
    xml.close();
  }
}
