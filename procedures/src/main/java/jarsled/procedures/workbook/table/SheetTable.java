package jarsled.procedures.workbook.table;

import jarsled.api.sql.DataType;
import jarsled.api.sql.Name;
import jarsled.procedures.workbook.Area;
import jarsled.procedures.workbook.ExcelTable;
import jarsled.procedures.workbook.Limit;
import jarsled.procedures.workbook.Row;
import jarsled.procedures.workbook.RowReader;
import jarsled.procedures.workbook.Sheet;
import jarsled.procedures.workbook.Workbook;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The table on one sheet. Its header is known from the start, and the rest after one pass. */
public final class SheetTable {
  private final Workbook workbook;
  private final Sheet sheet;
  private final Area area;
  private final TableOptions options;
  private final Layout layout;
  private final ColumnNames names;
  private final List<Column> columns = new ArrayList<>();
  private @Nullable List<Area> merges;
  private @Nullable TableProfile profile;

  SheetTable(
      Workbook workbook,
      Sheet sheet,
      Area area,
      Optional<List<Integer>> header,
      TableOptions options) {
    this.workbook = workbook;
    this.sheet = sheet;
    this.area = area;
    this.options = options;
    try (RowReader rows = new AreaRows(workbook.rows(sheet), sheet, area, List.of())) {
      layout = Layout.read(rows, sheet, header, this::merges);
    }
    boolean found = options.range().isEmpty() && !layout.headers().isEmpty();
    Limit.TABLE_COLUMNS.check(layout.headers().size(), "Sheet " + sheet.name());
    names =
        new ColumnNames(
            List.copyOf(layout.headers().values()),
            found ? layout.headers().firstKey() : area.left());
    layout.headers().forEach((column, text) -> columns.add(names.name(text, column)));
  }

  /** The sheet that the table is on. */
  public Sheet sheet() {
    return sheet;
  }

  /**
   * The columns known so far, from left to right. A pass adds one at the end for each column that
   * has no header and whose first value lies far down. Later passes have those from the start.
   */
  public List<Column> columns() {
    return List.copyOf(columns);
  }

  /**
   * Starts a pass over the data.
   *
   * @param targetTypes the types of the existing columns that values must fit, which outrank the
   *     option {@code types}. Every other column takes any value, and has its type inferred.
   */
  public TableRows rows(Map<Name, DataType> targetTypes) {
    List<Area> fills =
        options.fillMerged() ? merges().stream().filter(this::spansDataRows).toList() : List.of();
    // A range with a last row says where the table ends, as skip_footer does.
    Optional<Integer> skipped =
        options
            .skipFooter()
            .or(() -> area.bottom() < Area.GRID.bottom() ? Optional.of(0) : Optional.empty());
    Footer footer = new Footer(columns.size(), skipped, declared());
    DataRows data =
        new DataRows(
            new AreaRows(workbook.rows(sheet), sheet, area, fills), layout.dataFrom(), footer);
    return new TableRows(this, data, footer, targetTypes, options);
  }

  /** What the last whole pass found. If there was none, this makes one. */
  public TableProfile profile() {
    while (profile == null) {
      try (TableRows rows = rows(Map.of())) {
        rows.skipToEnd();
      }
    }
    return profile;
  }

  void passEnded(long rows, Footer footer, Map<Name, DataType> types, List<String> found) {
    List<String> warnings = new ArrayList<>(layout.warnings());
    warnings.addAll(ColumnNames.warnings(columns));
    warnings.addAll(footer.warnings());
    warnings.addAll(found);
    OptionalInt headerRow = layout.header().stream().mapToInt(row -> row).max();
    profile =
        new TableProfile(
            headerRow, rows, footer.totalRow(), footer.noteRows(), types, List.copyOf(warnings));
  }

  Column addColumn(int sheetColumn) {
    Limit.TABLE_COLUMNS.check(columns.size() + 1L, "Sheet " + sheet.name());
    Column column = names.name("", sheetColumn);
    columns.add(column);
    return column;
  }

  private boolean spansDataRows(Area merge) {
    return merge.top() < merge.bottom()
        && (merge.top() >= layout.dataFrom() || merge.top() < area.top());
  }

  /** The Excel table that the data starts in. */
  private Optional<ExcelTable> declared() {
    int firstRow = Math.max(layout.dataFrom(), area.top());
    return workbook.tables(sheet).stream()
        .filter(table ->
            columns.stream()
                .anyMatch(column -> table.area().contains(firstRow, column.sheetColumn())))
        .findFirst();
  }

  /** A sheet lists its merged ranges after its cells, so knowing them costs a pass. */
  private List<Area> merges() {
    if (merges == null) {
      List<Area> found = new ArrayList<>();
      try (RowReader rows = workbook.rows(sheet, merge -> add(merge, found))) {
        Row row = new Row();
        while (rows.next(row)) {
          // Only what follows the rows is wanted.
        }
      }
      merges = found;
    }
    return merges;
  }

  private void add(Area merge, List<Area> found) {
    found.add(merge);
    Limit.MERGES.check(found.size(), "Sheet " + sheet.name());
  }
}
