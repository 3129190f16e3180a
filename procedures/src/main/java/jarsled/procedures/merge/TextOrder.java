package jarsled.procedures.merge;

import jarsled.api.sql.DataType;
import jarsled.api.sql.DataType.Kind;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;

/**
 * Orders text by the version or time that it spells. As it stands, '9' would come after '10', and
 * times from two zones would go by their clocks.
 */
final class TextOrder {
  private TextOrder() {}

  /** What to sort a value of this column by. Only for text is that not the value itself. */
  static Sql key(Sql value, Column column) {
    if (column.type().kind() != Kind.VARCHAR) {
      return value;
    }
    Conversion text = Conversion.of(value, column);
    Conversion time = text.to(DataType.of(Kind.TIMESTAMP_NTZ)).orElseThrow();
    // Letters are padded too, or a log position that happens to have none would lose its place.
    return Sql.of(
        """
        IFF(REGEXP_LIKE(%1$s, '[0-9A-Za-z]{1,64}([.][0-9]+)?'),
          LPAD(SPLIT_PART(%1$s, '.', 1), 64, '0') || SPLIT_PART(%1$s, '.', 2), COALESCE(%2$s, %1$s))\
        """,
        text.value(), time.asText().value());
  }
}
