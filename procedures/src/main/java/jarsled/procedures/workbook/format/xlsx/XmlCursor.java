package jarsled.procedures.workbook.format.xlsx;

import jarsled.procedures.workbook.BlockStream;
import jarsled.procedures.workbook.Limit;
import jarsled.procedures.workbook.Utf8Buffer;
import jarsled.procedures.workbook.Words;

/**
 * Walks XML as bytes, with no allocation. On reaching an element, read any attributes, then end it
 * in one of three ways: {@link #nextChild} until it is false, {@link #text} or {@link
 * #skipElement}.
 *
 * <pre>{@code
 * while (xml.nextChild()) {
 *   if (xml.name() == VALUE) use(xml.text()); else xml.skipElement();
 * }
 * }</pre>
 */
final class XmlCursor extends XmlInput {
  private static final boolean[] ENDS_NAME = anyOf(" \t\r\n/><=");
  private static final boolean[] SPACE = anyOf(" \t\r\n");
  private static final boolean[] NOT_PLAIN_IN_QUOTES = anyOf("<&\r\n\t\"'");

  private final long[] open = new long[(int) Limit.XML_DEPTH.most()];
  private final Utf8Buffer decoded = new Utf8Buffer();
  private final Span value = new Span();
  private int depth;
  private long name;
  private long attribute;
  private boolean inTag;
  private boolean selfClosed;

  private XmlCursor(BlockStream content, String part) {
    super(content, part);
  }

  /** A cursor on the root element of a part. It closes {@code content}. */
  static XmlCursor atRoot(BlockStream content, String part) {
    try {
      XmlCursor xml = new XmlCursor(content, part);
      xml.nextChild();
      return xml;
    } catch (RuntimeException e) {
      content.close();
      throw e;
    }
  }

  /** An ASCII name as a number. That of a single letter is the letter. */
  static long key(String name) {
    long key = 0;
    for (int i = 0; i < name.length(); i++) {
      key = extend(key, name.charAt(i));
    }
    return key;
  }

  private static long extend(long key, int next) {
    return key * 0x1_0001_0001_0101L + next;
  }

  /** The {@link #key} of the element last reached, without its prefix. */
  long name() {
    return name;
  }

  /** The {@link #key} of the current attribute, with its prefix. */
  long attribute() {
    return attribute;
  }

  /** The value of the current attribute, until the cursor moves. */
  Span value() {
    return value;
  }

  /** Moves to the next child of the current element, or past the element's end if it has none. */
  boolean nextChild() {
    if (endsInItsTag()) {
      return false;
    }
    if (position >= safe || window[position] != '<' || isMarkup(window[position + 1])) {
      advanceToTag(null);
    }
    if (window[position + 1] == '/') {
      readEndTag();
      return false;
    }
    readStartTag();
    return true;
  }

  /** Moves to the next attribute of the element just reached. */
  boolean nextAttribute() {
    if (!inTag) {
      return false;
    }
    byte[] xml = window;
    int at = skipSpace(position);
    if (xml[at] == '>' || xml[at] == '/') {
      selfClosed = xml[at] == '/';
      position = expect('>', selfClosed ? at + 1 : at);
      inTag = false;
      return false;
    }
    long key = 0;
    for (; !ENDS_NAME[xml[at] & 0xFF]; at++) {
      key = extend(key, xml[at]);
    }
    attribute = key;
    at = skipSpace(expect('=', skipSpace(at)));
    byte quote = xml[at];
    int start = expect(quote == '\'' ? '\'' : '"', at);
    at = start;
    while (!NOT_PLAIN_IN_QUOTES[xml[at] & 0xFF]) {
      at++;
    }
    if (xml[at] == quote) {
      value.set(xml, start, at);
    } else {
      at = decodeAttribute(start, quote);
    }
    position = at + 1;
    return true;
  }

  private int decodeAttribute(int start, byte quote) {
    int end = start;
    for (; window[end] != quote; end++) {
      if (window[end] == '<') {
        throw malformed();
      }
    }
    decoded.truncate(0);
    decode(start, end, true, decoded);
    value.set(decoded);
    return end;
  }

  /** Ends the current element and returns its own text, which holds until the cursor moves. */
  Span text() {
    if (endsInItsTag()) {
      value.set(window, 0, 0);
      return value;
    }
    byte[] xml = window;
    int at = endOfPlainText(position);
    if (at < safe && xml[at] == '<' && xml[at + 1] == '/') {
      value.set(xml, position, at);
      position = at;
    } else {
      decodeText();
    }
    readEndTag();
    return value;
  }

  /** The first place from {@code start} that holds markup or may need decoding or unescaping. */
  int endOfPlainText(int start) {
    byte[] xml = window;
    int at = start;
    while (at < safe) {
      for (int count = Long.BYTES; count == Long.BYTES; at += count) {
        count = Lookahead.plainCount(Words.get(xml, at));
      }
      int length =
          xml[at] < 0
              ? XmlCharacters.sequenceLength(xml, at, safe)
              : xml[at] == '_' && xml[at + 1] != 'x' ? 1 : 0;
      if (length == 0) {
        break;
      }
      at += length;
    }
    return at;
  }

  /**
   * Whether the cursor is in the content of an element, so that a reader may take whole children.
   */
  boolean isBetweenChildren() {
    return !inTag && !selfClosed && depth < open.length - 2;
  }

  /** Enters a child whose start tag a reader has taken, up to {@code end}. */
  void enter(long child, int end) {
    open[depth++] = child;
    position = end;
  }

  /** Leaves the current element, whose end tag a reader has taken up to {@code end}. */
  void leave(int end) {
    depth--;
    position = end;
  }

  private void decodeText() {
    Utf8Buffer text = decoded;
    text.truncate(0);
    for (advanceToTag(text); window[position + 1] != '/'; advanceToTag(text)) {
      // A child's attributes would overwrite the shared buffer, so the text moves out of it.
      if (text == decoded) {
        text = new Utf8Buffer();
        text.append(decoded);
      }
      readStartTag();
      skipElement();
    }
    value.set(text);
  }

  /** Ends the current element, whatever it holds. */
  void skipElement() {
    for (int outside = depth - 1; depth > outside; ) {
      nextChild();
    }
  }

  /** Passes any unread attributes, and ends the element if it is like {@code <c/>}. */
  private boolean endsInItsTag() {
    while (inTag) {
      nextAttribute();
    }
    if (!selfClosed) {
      return false;
    }
    selfClosed = false;
    depth--;
    return true;
  }

  private void readStartTag() {
    name = readName(position + 1);
    if (depth == open.length) {
      throw Limit.XML_DEPTH.exceededBy("The workbook's XML");
    }
    open[depth++] = name;
    inTag = window[position] != '>';
    if (!inTag) {
      position++;
    }
  }

  private void readEndTag() {
    if (depth == 0 || readName(position + 2) != open[--depth]) {
      throw malformed();
    }
    position = expect('>', skipSpace(position));
  }

  private long readName(int start) {
    byte[] xml = window;
    long key = 0;
    int at = start;
    for (; !ENDS_NAME[xml[at] & 0xFF]; at++) {
      key = xml[at] == ':' ? 0 : extend(key, xml[at]);
    }
    position = at;
    return key;
  }

  private int skipSpace(int start) {
    int at = start;
    while (SPACE[window[at] & 0xFF]) {
      at++;
    }
    return at;
  }

  private int expect(char expected, int at) {
    if (window[at] != expected) {
      throw malformed();
    }
    return at + 1;
  }

  private static boolean isMarkup(byte afterBracket) {
    return afterBracket == '!' || afterBracket == '?';
  }

  private static boolean[] anyOf(String characters) {
    boolean[] table = new boolean[256];
    characters.chars().forEach(character -> table[character] = true);
    return table;
  }
}
