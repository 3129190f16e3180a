package jarsled.procedures.workbook.format.xlsx;

import jarsled.procedures.workbook.Utf8Buffer;
import jarsled.procedures.workbook.format.xlsx.Lookahead.Markup;

/** The text of a shared or inline string. */
final class RichText {
  private static final int ESCAPE_LENGTH = "_x000D_".length();

  private static final Markup PLAIN_ITEM = Markup.of("<si><t>");
  private static final Markup PLAIN_ITEM_END = Markup.of("</t></si>");

  private RichText() {}

  /**
   * Appends the next child if it is a shared string in the usual spelling, {@code
   * <si><t>text</t></si>}. It is a shortcut, as {@link PlainCells} is for cells.
   */
  static boolean readPlainItem(XmlCursor xml, Utf8Buffer out) {
    byte[] bytes = xml.window;
    if (!xml.isBetweenChildren() || !PLAIN_ITEM.isAt(bytes, xml.position)) {
      return false;
    }
    int start = xml.position + PLAIN_ITEM.length();
    int end = xml.endOfPlainText(start);
    if (!PLAIN_ITEM_END.isAt(bytes, end) || end + PLAIN_ITEM_END.length() > xml.safe) {
      return false;
    }
    out.append(bytes, start, end);
    xml.position = end + PLAIN_ITEM_END.length();
    return true;
  }

  /** Appends the runs of the current element, without its phonetic readings, and ends it. */
  static void read(XmlCursor xml, Utf8Buffer out) {
    while (xml.nextChild()) {
      if (xml.name() == 't') {
        unescape(xml.text(), out);
        xml.checkLength(out);
      } else if (xml.name() == 'r' || XlsxRows.wrapsContent(xml.name())) {
        read(xml, out);
      } else {
        xml.skipElement();
      }
    }
  }

  /** Appends text in which {@code _x000D_} and its like stand for what XML cannot hold. */
  static void unescape(Span text, Utf8Buffer out) {
    unescape(text.bytes, text.start, text.end, out);
  }

  private static void unescape(byte[] bytes, int start, int end, Utf8Buffer out) {
    int run = start;
    int highSurrogate = 0;
    for (int at = run; at <= end - ESCAPE_LENGTH; at++) {
      if (bytes[at] == '_' && bytes[at + 1] == 'x' && bytes[at + ESCAPE_LENGTH - 1] == '_') {
        int character = XmlCharacters.codePoint(bytes, at + 2, at + ESCAPE_LENGTH - 1, 16);
        if (character >= 0) {
          out.append(bytes, run, at);
          highSurrogate = XmlCharacters.appendUnit(character, run == at ? highSurrogate : 0, out);
          run = at + ESCAPE_LENGTH;
          at = run - 1;
        }
      }
    }
    out.append(bytes, run, end);
  }

  static String unescape(String text) {
    Utf8Buffer escaped = new Utf8Buffer();
    escaped.append(text);

    Utf8Buffer plain = new Utf8Buffer();
    unescape(escaped.array(), 0, escaped.length(), plain);
    return plain.toString();
  }
}
