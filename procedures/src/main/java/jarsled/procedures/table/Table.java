package jarsled.procedures.table;

import jarsled.api.JarsledException;
import jarsled.api.Nearest;
import jarsled.api.sql.Name;
import jarsled.api.sql.ObjectName;
import jarsled.api.sql.Sql;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table, view or stream.
 *
 * @param name its full name
 * @param columns in order; those of a stream leave out its {@code METADATA$} columns
 * @param foldsQuotedNames whether the session reads quoted names in upper case too
 */
public record Table(
    ObjectName name, List<Column> columns, boolean stream, boolean foldsQuotedNames) {

  /** Copies the columns. */
  public Table {
    columns = List.copyOf(columns);
  }

  /** The column that the caller's session would mean by this name. */
  public Optional<Column> find(Name column) {
    Name meant = fold(column, foldsQuotedNames);
    return columns.stream().filter(candidate -> candidate.name().equals(meant)).findFirst();
  }

  /** As {@link #find}, but a missing column is an error that names the nearest one. */
  public Column column(Name column) {
    return find(column)
        .orElseThrow(() ->
            new JarsledException(
                name.name() + " has no column " + column + ".",
                Nearest.hint(column.text(), names().stream().map(Name::toString).toList())));
  }

  /** The names of the columns, in order. */
  public List<Name> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** A query that gives a row unless the table is empty. */
  public Sql anyRow() {
    return Sql.of("SELECT 1 FROM %s LIMIT 1", name);
  }

  /** Those of the given columns that this table does not have. */
  public List<Column> lacking(List<Column> wanted) {
    return wanted.stream().filter(column -> find(column.name()).isEmpty()).toList();
  }

  /** This table as it would be with the columns that it lacks added. */
  public Table with(List<Column> wanted) {
    Stream<Column> added =
        lacking(wanted).stream()
            .map(column -> column.copyAs(fold(column.name(), foldsQuotedNames)));
    return new Table(
        name, Stream.concat(columns.stream(), added).toList(), stream, foldsQuotedNames);
  }

  static Name fold(Name name, boolean foldsQuotedNames) {
    return foldsQuotedNames ? new Name(name.text().toUpperCase(Locale.ROOT)) : name;
  }
}
