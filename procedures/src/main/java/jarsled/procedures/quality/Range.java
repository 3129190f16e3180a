package jarsled.procedures.quality;

import jarsled.api.options.Options;
import jarsled.api.options.Value;
import jarsled.api.sql.DataType;
import jarsled.api.sql.Fragment;
import jarsled.api.sql.Literal;
import jarsled.api.sql.Name;
import jarsled.api.sql.Sql;
import jarsled.procedures.table.Column;
import java.util.List;

/** {@code range}: each value is within bounds. */
record Range(Name column, Bounds bounds) implements RowRule {
  static Range read(Options keys) {
    return new Range(keys.require("column", Value::name), Bounds.read(keys));
  }

  @Override
  public List<?> subject() {
    return List.of(column);
  }

  @Override
  public Sql broken(Scope scope) {
    Column checked = scope.column(column);
    DataType.Kind kind = checked.type().kind();
    if (kind == DataType.Kind.FLOAT) {
      return outsideAsFloat(checked.name());
    }
    boolean isText = kind == DataType.Kind.VARCHAR || kind == DataType.Kind.VARIANT;
    if (bounds.areNumbers() && isText) {
      // As text, '9' would be above '10'. What spells no number is outside any such range.
      Sql text = Operands.text(checked);
      return Sql.of(
          "COALESCE(%s, %s IS NOT NULL)", outsideAsFloat(Sql.of("TRY_TO_DOUBLE(%s)", text)), text);
    }
    Sql outside =
        bounds.exclude(Operands.compared(checked), bound -> Operands.literal(checked, bound));
    if (bounds.areDates() && isText) {
      // Only in ISO form do dates sort as text. What spells none is outside any such range.
      return Sql.of(
          "%1$s OR TO_VARCHAR(TRY_TO_DATE(%2$s, 'YYYY-MM-DD'), 'YYYY-MM-DD') IS DISTINCT FROM %2$s",
          outside, Sql.of("LEFT(%s, 10)", Operands.text(checked)));
    }
    return outside;
  }

  /** Snowflake puts NaN above every number, where a lone {@code min} would accept it. */
  private Sql outsideAsFloat(Fragment value) {
    return Sql.of(
        "%s OR %s = 'NaN'::FLOAT",
        bounds.exclude(value, bound -> Literal.of(bound.number())), value);
  }

  @Override
  public String fault() {
    return "have " + column + " " + bounds.outside();
  }
}
