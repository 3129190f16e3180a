package jarsled.procedures.workbook.format.xlsx;

import static jarsled.procedures.workbook.format.xlsx.Lookahead.digitCount;
import static jarsled.procedures.workbook.format.xlsx.Lookahead.digits;

import jarsled.procedures.workbook.Utf8Buffer;
import jarsled.procedures.workbook.Words;
import jarsled.procedures.workbook.format.xlsx.Lookahead.Markup;
import java.util.Arrays;

/** A shortcut over the tags of rows, which mostly differ from the last only in their number. */
final class PlainRows {
  static final long ROW = XmlCursor.key("row");
  static final int NOT_PLAIN = -1;

  private static final Markup START = Markup.of("<row r=\"");
  private static final Markup END = Markup.of("</row>");

  private final XmlCursor xml;

  /** What followed the number's digits in the last tag that was read attribute by attribute. */
  private final Utf8Buffer rest = new Utf8Buffer();

  PlainRows(XmlCursor xml) {
    this.xml = xml;
    rest.append("\">");
  }

  /** Keeps the start tag that the cursor has just passed, from where its number's quote ended. */
  void remember(int afterNumber) {
    if (xml.isBetweenChildren()) {
      rest.truncate(1);
      rest.append(xml.window, afterNumber, xml.position);
    }
  }

  /** Enters the next child if it is a row that is spelled like the last, and returns its number. */
  int enter() {
    byte[] bytes = xml.window;
    if (!xml.isBetweenChildren() || !START.isAt(bytes, xml.position)) {
      return NOT_PLAIN;
    }
    long word = Words.get(bytes, xml.position + START.length());
    int count = digitCount(word);
    int start = xml.position + START.length() + count;
    int end = start + rest.length();
    if (count == 0
        || end > xml.safe
        || !Arrays.equals(bytes, start, end, rest.array(), 0, rest.length())) {
      return NOT_PLAIN;
    }
    xml.enter(ROW, end);
    return (int) digits(word, count);
  }

  /** Leaves the row that the cursor is in, if its end tag comes next. */
  boolean leave() {
    int end = xml.position + END.length();
    if (!xml.isBetweenChildren() || !END.isAt(xml.window, xml.position) || end > xml.safe) {
      return false;
    }
    xml.leave(end);
    return true;
  }
}
