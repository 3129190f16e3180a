package jarsled.procedures.workbook.table;

import jarsled.api.JarsledException;
import jarsled.procedures.workbook.Area;
import jarsled.procedures.workbook.Cell;
import jarsled.procedures.workbook.Row;
import jarsled.procedures.workbook.RowReader;
import jarsled.procedures.workbook.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Where a table starts, as the top of its sheet shows.
 *
 * @param header the header's rows, top first, or none
 * @param dataFrom the first row that can be data
 * @param headers the header's text for each column that has a header or an early value
 * @param warnings what a user should know of the rows that were passed over
 */
record Layout(
    List<Integer> header,
    int dataFrom,
    NavigableMap<Integer, String> headers,
    List<String> warnings) {
  private static final int MOST_ROWS = 100;
  private static final int MOST_CELLS = 40_000;
  private static final int MOST_PLAIN_TITLES = 4;

  /** Reads the first rows. The merged ranges are asked for only if the header is stacked. */
  static Layout read(
      RowReader reader, Sheet sheet, Optional<List<Integer>> given, Supplier<List<Area>> merges) {
    List<Row> rows = firstRows(reader, given.orElse(List.of()));
    List<String> warnings = new ArrayList<>();
    List<Integer> header = given.orElse(List.of());
    int dataFrom = header.isEmpty() ? 1 : header.get(header.size() - 1) + 1;
    if (given.isEmpty() && !rows.isEmpty()) {
      HeaderFinder.Found found = HeaderFinder.find(rows);
      header = found.header();
      dataFrom = found.dataFrom();
      warnings = explain(found, rows);
    }
    List<Integer> numbers = header;
    List<Row> labels = rows.stream().filter(row -> numbers.contains(row.number())).toList();
    if (labels.isEmpty() && !header.isEmpty()) {
      throw new JarsledException(
          "'header' names row "
              + header.get(0)
              + ", where the table on sheet "
              + sheet.name()
              + " has nothing.",
          "Give the row's number as Excel shows it, or leave the option out.");
    }
    NavigableMap<Integer, String> headers = new TreeMap<>();
    for (Row row : rows) {
      if (row.number() >= dataFrom || labels.contains(row)) {
        row.cells().forEach(cell -> headers.put(cell.column(), ""));
      }
    }
    List<Area> spans =
        labels.size() > 1
            ? merges.get().stream().filter(merge -> numbers.contains(merge.top())).toList()
            : List.of();
    headers.replaceAll((column, blank) -> label(labels, column, spans));
    return new Layout(header, dataFrom, headers, warnings);
  }

  private static List<Row> firstRows(RowReader reader, List<Integer> header) {
    int lastHeader = header.isEmpty() ? 0 : header.get(header.size() - 1);
    List<Row> rows = new ArrayList<>();
    int room = MOST_CELLS;
    for (Row row = new Row(); reader.next(row); ) {
      if (row.number() > lastHeader || header.contains(row.number())) {
        rows.add(row);
        room -= row.isHeavy() ? MOST_CELLS / 2 : row.size();
        if (row.number() >= lastHeader && (rows.size() >= MOST_ROWS || room <= 0)) {
          break;
        }
        row = new Row();
      }
    }
    return rows;
  }

  private static List<String> explain(HeaderFinder.Found found, List<Row> rows) {
    List<String> warnings = new ArrayList<>();
    int top = found.header().isEmpty() ? found.dataFrom() : found.header().get(0);
    if (found.header().isEmpty()) {
      warnings.add(
          "Row "
              + top
              + " looks like data, so the table has no header. If it is one, pass {'header': "
              + top
              + "}.");
    }
    // A few lines of text are plainly titles. More than that could be data.
    List<Row> titles = rows.stream().filter(row -> row.number() < top).toList();
    if (titles.size() > MOST_PLAIN_TITLES || titles.stream().anyMatch(row -> row.size() > 1)) {
      warnings.add(
          "The rows above row "
              + top
              + " were left out as titles. The option 'header' overrides this.");
    }
    return warnings;
  }

  /** A column's labels from top to bottom, where a group's label covers all of its columns. */
  private static String label(List<Row> labels, int column, List<Area> merges) {
    List<String> words = new ArrayList<>();
    int groupStart = 1;
    for (Row row : labels) {
      Cell cell = row.at(column);
      if (cell == null && !merges.isEmpty()) {
        cell =
            merges.stream()
                .filter(
                    merge -> merge.top() == row.number() && merge.contains(row.number(), column))
                .findFirst()
                .map(merge -> row.at(merge.left()))
                .orElse(null);
      } else if (cell == null && isGrouped(labels, row, column)) {
        // With no merged cells, a group runs up to the next label.
        for (int left = column - 1; cell == null && left >= groupStart; left--) {
          cell = row.at(left);
        }
        cell = cell != null && isGrouped(labels, row, cell.column()) ? cell : null;
      }
      if (cell != null && (words.isEmpty() || !words.get(words.size() - 1).equals(cell.text()))) {
        words.add(cell.text());
        groupStart = cell.column();
      }
    }
    return String.join(" ", words);
  }

  private static boolean isGrouped(List<Row> labels, Row row, int column) {
    return labels.stream()
        .anyMatch(lower -> lower.number() > row.number() && lower.at(column) != null);
  }
}
