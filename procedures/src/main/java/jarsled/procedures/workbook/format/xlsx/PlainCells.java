package jarsled.procedures.workbook.format.xlsx;

import static jarsled.procedures.workbook.format.xlsx.Lookahead.agree;
import static jarsled.procedures.workbook.format.xlsx.Lookahead.digitCount;
import static jarsled.procedures.workbook.format.xlsx.Lookahead.digits;

import jarsled.procedures.workbook.Cell;
import jarsled.procedures.workbook.Row;
import jarsled.procedures.workbook.SharedStrings;
import jarsled.procedures.workbook.Sheet;
import jarsled.procedures.workbook.Styles;
import jarsled.procedures.workbook.Words;
import jarsled.procedures.workbook.format.xlsx.Lookahead.Markup;

/**
 * A shortcut over cells in the one spelling that nearly every producer uses, such as {@code <c
 * r="B7" s="2"><v>1.5</v></c>}. It takes a cell whole, or leaves it to be read tag by tag.
 *
 * <p>It may look past the window's content, but keeps only a cell that ends within it.
 */
final class PlainCells {
  private static final Markup CELL = Markup.of("<c r=\"");
  private static final Markup STYLE = Markup.of("\" s=\"");
  private static final Markup TYPE = Markup.of("\" t=\"");
  private static final Markup EMPTY = Markup.of("\"/>");
  private static final Markup VALUE = Markup.of("\"><v>");
  private static final Markup VALUE_END = Markup.of("</v></c>");
  private static final Markup INLINE_TYPE = Markup.of("inlineStr");
  private static final Markup TEXT = Markup.of("\"><is><t>");
  private static final Markup TEXT_END = Markup.of("</t></is></c>");
  private static final long[] POWERS = {
    1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };
  private static final int MOST_LETTERS = 3;
  private static final int MOST_DIGITS = 18;
  private static final int NOT_PLAIN = -1;

  private final XmlCursor xml;
  private final Sheet sheet;
  private final SharedStrings strings;
  private final Styles styles;

  private int column;

  /** The row's number as its first cell spelled it, with which the others are only compared. */
  private long rowWord;

  private int rowLength;

  PlainCells(XmlCursor xml, Sheet sheet, SharedStrings strings, Styles styles) {
    this.xml = xml;
    this.sheet = sheet;
    this.strings = strings;
    this.styles = styles;
  }

  /** Reads as many of a row's next cells as are plain, and returns the column that it reached. */
  int read(Row row, int lastColumn) {
    column = lastColumn;
    rowLength = 0;
    if (xml.isBetweenChildren()) {
      for (int at = xml.position; at != NOT_PLAIN; at = readCell(xml.window, at, row)) {
        xml.position = at;
      }
    }
    return column;
  }

  /** Returns where the cell ends. */
  private int readCell(byte[] bytes, int start, Row row) {
    if (!CELL.isAt(bytes, start)) {
      return NOT_PLAIN;
    }
    int at = start + CELL.length();
    int letters = 0;
    for (int last = at + MOST_LETTERS; at < last && bytes[at] >= 'A' && bytes[at] <= 'Z'; at++) {
      letters = letters * 26 + bytes[at] - 'A' + 1;
    }
    long word = Words.get(bytes, at);
    if (letters == 0
        || !((rowLength > 0 && agree(word, rowWord, rowLength)) || spells(word, row))) {
      return NOT_PLAIN;
    }
    at += rowLength;
    int style = 0;
    if (STYLE.isAt(bytes, at)) {
      word = Words.get(bytes, at + STYLE.length());
      int count = digitCount(word);
      style = count == 0 ? -1 : (int) digits(word, count);
      at += STYLE.length() + count;
    }
    int type = 'n';
    if (TYPE.isAt(bytes, at)) {
      at += TYPE.length();
      type = bytes[at++];
    }
    int end;
    if (VALUE.isAt(bytes, at)) {
      end = readValue(bytes, at + VALUE.length(), type, style, row.draft(letters));
    } else if (type == 'i') {
      end = readInline(bytes, at - 1, row.draft(letters));
    } else {
      end = after(EMPTY, bytes, at);
      column = end == NOT_PLAIN ? column : letters;
      return end;
    }
    if (end != NOT_PLAIN) {
      column = letters;
      row.keep(sheet);
    }
    return end;
  }

  private boolean spells(long word, Row row) {
    rowWord = word;
    rowLength = digitCount(word);
    return rowLength > 0 && digits(word, rowLength) == row.number();
  }

  /** The end of a cell's last markup, if that is there and within the window's content. */
  private int after(Markup last, byte[] bytes, int at) {
    int end = at + last.length();
    return last.isAt(bytes, at) && end <= xml.safe ? end : NOT_PLAIN;
  }

  private int readValue(byte[] bytes, int start, int type, int style, Cell cell) {
    boolean negative = bytes[start] == '-';
    int at = negative ? start + 1 : start;
    long number = 0;
    int length = 0;
    int point = -1;
    while (length <= MOST_DIGITS) {
      long word = Words.get(bytes, at);
      int count = digitCount(word);
      if (count > 0) {
        number = number * POWERS[count] + digits(word, count);
        length += count;
        at += count;
      }
      if (count < Long.BYTES) {
        if (bytes[at] != '.' || point >= 0) {
          break;
        }
        point = length;
        at++;
      }
    }
    int end = after(VALUE_END, bytes, at);
    if (end == NOT_PLAIN || length == 0 || length > MOST_DIGITS) {
      return NOT_PLAIN;
    }
    if (type == 'n') {
      cell.setNumber(
          negative ? -number : number, point < 0 ? 0 : length - point, point < 0, style, styles);
    } else if (type == 's' && at - start == length) {
      strings.copyTo(cell, number);
    } else if (type == 'b' && at - start == 1) {
      cell.setBoolean(number != 0);
    } else {
      return NOT_PLAIN;
    }
    return end;
  }

  private int readInline(byte[] bytes, int start, Cell cell) {
    if (!INLINE_TYPE.isAt(bytes, start) || !TEXT.isAt(bytes, start + INLINE_TYPE.length())) {
      return NOT_PLAIN;
    }
    int textStart = start + INLINE_TYPE.length() + TEXT.length();
    int textEnd = xml.endOfPlainText(textStart);
    int end = after(TEXT_END, bytes, textEnd);
    if (end != NOT_PLAIN) {
      cell.setText().append(bytes, textStart, textEnd);
    }
    return end;
  }
}
