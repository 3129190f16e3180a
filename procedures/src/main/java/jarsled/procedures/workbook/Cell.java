package jarsled.procedures.workbook;

import jarsled.procedures.workbook.NumberFormat.Shows;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;

/**
 * One cell of a {@link Row}. Readers overwrite it for each row, so take what you need before the
 * next. A number is held as decimal digits: Excel's 15, or all of a whole number's.
 */
public final class Cell {
  /** Times are held in milliseconds, which is Excel's precision. */
  public static final long DAY_MILLIS = 86_400_000;

  /** The significant digits that Excel keeps. */
  public static final int DIGITS = 15;

  private static final MathContext EXCEL_DIGITS = new MathContext(DIGITS);
  private static final long DAY_ZERO_1900 = LocalDate.of(1899, 12, 30).toEpochDay();
  private static final long DAY_ZERO_1904 = LocalDate.of(1904, 1, 1).toEpochDay();
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long EXACT_IN_A_DOUBLE = 1L << 53;
  private static final int FALSE_LEAP_DAY = 60;

  private final Utf8Buffer text = new Utf8Buffer();
  private final Utf8Buffer formula = new Utf8Buffer();
  private int column;
  private CellType type = CellType.UNCALCULATED;
  private NumberFormat format = NumberFormat.GENERAL;
  private long value;
  private int scale;

  /** The column, from 1. */
  public int column() {
    return column;
  }

  /** What the cell holds. */
  public CellType type() {
    return type;
  }

  /** The format of a number, date or time. */
  public NumberFormat format() {
    return format;
  }

  /** The bytes of a text or an error. */
  public Utf8Buffer utf8() {
    return text;
  }

  /** The formula, without its equals sign, where the reader knows it. Otherwise empty. */
  public Utf8Buffer formula() {
    return formula;
  }

  /** A number, or the seconds of a duration. */
  public BigDecimal number() {
    return BigDecimal.valueOf(value, scale);
  }

  /** {@link #number} as near as a double comes, with no allocation. */
  public double approximately() {
    return Decimals.toDouble(value, scale);
  }

  /** The digits after the point in {@link #number}. */
  public int decimals() {
    return Math.max(scale, 0);
  }

  /** The digits before the point in {@link #number}, which for 0.5 are none. */
  public int wholeDigits() {
    return value == 0 ? 0 : Math.max(Decimals.digits(Math.abs(value)) - scale, 0);
  }

  /** Whether a number has more than Excel's 15 digits, as a long id from another program may. */
  public boolean hasExtraDigits() {
    return scale == 0 && wholeDigits() > DIGITS;
  }

  /** The value as text: numbers in full, dates and times in ISO form. */
  public String text() {
    Utf8Buffer spelled = new Utf8Buffer();
    appendTo(spelled);
    return spelled.toString();
  }

  /** Appends {@link #text}. */
  public void appendTo(Utf8Buffer out) {
    switch (type) {
      case TEXT, ERROR -> out.append(text);
      case NUMBER, DURATION -> Decimals.append(value, scale, out);
      case BOOLEAN -> out.append(value == 0 ? "false" : "true");
      case DATE -> appendDate(out);
      case TIME -> appendTime(out);
      case DATETIME -> {
        appendDate(out);
        out.append('T');
        appendTime(out);
      }
      case UNCALCULATED -> {}
    }
  }

  private void appendDate(Utf8Buffer out) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(value, DAY_MILLIS));
    out.appendDigits(date.getYear() / 100, 2);
    out.appendFields(date.getYear() % 100, date.getMonthValue(), date.getDayOfMonth(), '-');
  }

  private void appendTime(Utf8Buffer out) {
    int millis = (int) Math.floorMod(value, DAY_MILLIS);
    out.appendFields(millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60, ':');
    if (millis % 1000 != 0) {
      out.append('.');
      out.appendDigits(millis % 1000, 3);
    }
  }

  /** Whether this holds only white space, as when cleared with the space bar or by a web page. */
  public boolean isBlank() {
    if (type != CellType.TEXT) {
      return false;
    }
    byte[] bytes = text.array();
    for (int i = 0; i < text.length(); i++) {
      if (bytes[i] == (byte) 0xC2 && bytes[i + 1] == (byte) 0xA0) {
        i++;
      } else if (bytes[i] != ' ' && bytes[i] != '\t' && bytes[i] != '\n' && bytes[i] != '\r') {
        return false;
      }
    }
    return true;
  }

  /** Whether a glance shows that this has no formula, is not blank, and is no longer than given. */
  boolean isOrdinary(int mostBytes) {
    if (text.length() == 0) {
      return type != CellType.TEXT && formula.length() == 0;
    }
    int first = text.array()[0] & 0xFF;
    return first > ' ' && first != 0xC2 && text.length() <= mostBytes && formula.length() == 0;
  }

  /** Makes this a formula with no result, until a setter gives it one. */
  void reset(int newColumn) {
    column = newColumn;
    type = CellType.UNCALCULATED;
    text.truncate(0);
    formula.truncate(0);
  }

  /** Takes the value of another cell, but not its formula. */
  public void setValue(Cell other) {
    set(other.type, other.value, other.scale);
    format = other.format;
    text.truncate(0);
    text.append(other.text);
  }

  /** Makes this a text, and returns the buffer to write it in. */
  public Utf8Buffer setText() {
    type = CellType.TEXT;
    text.truncate(0);
    return text;
  }

  /** Makes this an error, such as {@code #N/A}. */
  public void setError(String shown) {
    setText().append(shown);
    type = CellType.ERROR;
  }

  /** Makes this a boolean. */
  public void setBoolean(boolean truth) {
    set(CellType.BOOLEAN, truth ? 1 : 0, 0);
  }

  /** Makes this a duration, a time since midnight, or a date or datetime since 1970. */
  public void setMillis(CellType temporal, long millis) {
    format = NumberFormat.GENERAL;
    if (temporal == CellType.DURATION) {
      setDecimal(temporal, millis, 3);
    } else {
      set(temporal, millis, 0);
    }
  }

  /** Makes this a number, or the date or time that its style says the number stands for. */
  public void setNumber(double number, int style, Styles styles) {
    if (!Double.isFinite(number)) {
      setError("#NUM!");
    } else if (!setSerial(number, styles.format(style), styles.from1904())) {
      if (Math.abs(number) < EXACT_IN_A_DOUBLE && number == Math.rint(number)) {
        set(CellType.NUMBER, (long) number, 0);
      } else {
        BigDecimal rounded = new BigDecimal(number, EXCEL_DIGITS);
        setDecimal(CellType.NUMBER, rounded.unscaledValue().longValue(), rounded.scale());
      }
      format = styles.format(style);
    }
  }

  /**
   * As {@link #setNumber(double, int, Styles)}, for a number given as digits and a scale.
   *
   * @param plainInteger whether it was written with no point or exponent, as an id is
   */
  public void setNumber(
      long unscaled, int newScale, boolean plainInteger, int style, Styles styles) {
    NumberFormat styled = styles.format(style);
    if (styled.isTemporal()
        && setSerial(Decimals.toDouble(unscaled, newScale), styled, styles.from1904())) {
      return;
    }
    format = styled;
    if (newScale == 0 && (plainInteger || Math.abs(unscaled) < EXACT_IN_A_DOUBLE)) {
      set(CellType.NUMBER, unscaled, 0);
      return;
    }
    // Files hold 17 digits of a binary fraction, so 19.99 arrives as 19.989999999999998.
    long digits = Math.abs(unscaled);
    int noise = Math.max(Decimals.digits(digits) - DIGITS, 0);
    if (noise > 0) {
      digits = Decimals.rounded(digits, noise);
    }
    setDecimal(CellType.NUMBER, unscaled < 0 ? -digits : digits, newScale - noise);
  }

  /** Reads a count of days by its format. False if the format is a number's, or no day has it. */
  private boolean setSerial(double serial, NumberFormat styled, boolean from1904) {
    if (!styled.isTemporal() || Math.abs(serial) > 1e9) {
      return false;
    }
    long millis = Math.round(serial * DAY_MILLIS);
    if (styled.shows() == Shows.ELAPSED_TIME || (styled.shows() == Shows.TIME && serial < 0)) {
      setDecimal(CellType.DURATION, millis, 3);
    } else if (styled.shows() == Shows.TIME && serial < 1) {
      set(CellType.TIME, Math.min(millis, DAY_MILLIS - 1), 0);
    } else {
      long days = Math.floorDiv(millis, DAY_MILLIS);
      // Excel counts a 29 February 1900. LibreOffice writes days before 1900 as negative serials.
      long dayZero =
          from1904 ? DAY_ZERO_1904 : DAY_ZERO_1900 + (days >= 0 && days < FALSE_LEAP_DAY ? 1 : 0);
      boolean unreal = !from1904 && (serial == 0 || days == FALSE_LEAP_DAY);
      if (unreal || dayZero + days < FIRST_DAY || dayZero + days > LAST_DAY) {
        return false;
      }
      set(
          serial == Math.rint(serial) ? CellType.DATE : CellType.DATETIME,
          dayZero * DAY_MILLIS + millis,
          0);
    }
    format = styled;
    return true;
  }

  private void setDecimal(CellType kind, long unscaled, int newScale) {
    set(kind, unscaled, unscaled == 0 ? 0 : newScale);
    while (scale >= 4 && value % 10_000 == 0) {
      value /= 10_000;
      scale -= 4;
    }
    while (scale > 0 && value % 10 == 0) {
      value /= 10;
      scale--;
    }
  }

  private void set(CellType newType, long newValue, int newScale) {
    type = newType;
    value = newValue;
    scale = newScale;
  }
}
