package jarsled.procedures.workbook.format.xlsx;

import static java.nio.charset.StandardCharsets.US_ASCII;

import jarsled.procedures.workbook.Words;
import java.util.Arrays;

/** Judges eight bytes of XML at once, as one word whose lowest byte comes first. */
final class Lookahead {
  private static final long ONES = 0x0101_0101_0101_0101L;
  private static final long ZEROS = ONES * '0';

  private Lookahead() {}

  /** Markup of up to 16 characters, as the one or two words that it is compared with. */
  record Markup(long first, long second, int length) {
    static Markup of(String text) {
      byte[] padded = Arrays.copyOf(text.getBytes(US_ASCII), 2 * Long.BYTES);
      return new Markup(Words.get(padded, 0), Words.get(padded, Long.BYTES), text.length());
    }

    boolean isAt(byte[] xml, int at) {
      return length <= Long.BYTES ? agree(Words.get(xml, at), first, length) : isLongAt(xml, at);
    }

    private boolean isLongAt(byte[] xml, int at) {
      return Words.get(xml, at) == first
          && agree(Words.get(xml, at + Long.BYTES), second, length - Long.BYTES);
    }
  }

  /** Whether two words start with the same 1 to 8 bytes. */
  static boolean agree(long a, long b, int bytes) {
    return (a ^ b) << (Long.SIZE - bytes * Byte.SIZE) == 0;
  }

  /**
   * How many bytes a word starts with that are whole characters of one or two bytes, and begin
   * neither markup nor an escape.
   */
  static int plainCount(long word) {
    long special = mark(word, '<') | mark(word, '&') | mark(word, '\r') | mark(word, '_');
    // UTF-8 leads a pair with 110xxxxx, from C2 up, and ends it with 10xxxxxx.
    long leads = word & (word << 1) & ~(word << 2) & ((word & (ONES * 0x1E)) + ONES * 0x7F);
    long pairs = leads & ((word & ~(word << 1)) >>> Byte.SIZE);
    return unmarked((special & ~word) | (word & ~(pairs | (pairs << Byte.SIZE))));
  }

  /** Sets the top bit of the first ASCII byte that is this character, and of none before it. */
  private static long mark(long word, char ascii) {
    return (word ^ (ONES * ascii)) - ONES;
  }

  /** How many bytes come before the first whose top bit is set. */
  private static int unmarked(long word) {
    return Long.numberOfTrailingZeros(word & (ONES << 7)) >>> 3;
  }

  /** How many digits a word starts with. A byte outside 0 to 9 gets its top bit from either sum. */
  static int digitCount(long word) {
    return unmarked((word + 0x4646_4646_4646_4646L) | (word - ZEROS));
  }

  /** The value of a word's first 1 to 8 digits, joined in pairs, then in fours, then all. */
  static long digits(long word, int count) {
    long digits = (word - ZEROS) << (-count * Byte.SIZE);
    digits = ((digits * (1 + (10 << 8))) >>> 8) & 0x00FF_00FF_00FF_00FFL;
    digits = ((digits * (1 + (100 << 16))) >>> 16) & 0x0000_FFFF_0000_FFFFL;
    return (digits * (1 + (10_000L << 32))) >>> 32;
  }
}
