package jarsled.procedures.table;

import jarsled.api.sql.Literal;
import jarsled.api.sql.Name;
import jarsled.api.sql.Sql;
import java.util.List;

/** Something that a call added, and removes again if it fails while that is still empty. */
sealed interface Addition {
  /** The table as it was once this was added. */
  Table table();

  /** The DDL that adds it. It fails if another call was first, so only one of them owns it. */
  Sql statement();

  /** A query that gives a row once it holds data. */
  Sql use();

  Sql removal();

  record NewTable(Table table, String comment) implements Addition {
    @Override
    public Sql statement() {
      return Sql.of(
          "CREATE TABLE %s (%s)%s",
          table.name(),
          definitions(table.columns()),
          comment.isEmpty() ? Sql.EMPTY : Sql.of(" COMMENT = %s", Literal.of(comment)));
    }

    @Override
    public Sql use() {
      return table.anyRow();
    }

    @Override
    public Sql removal() {
      return Sql.of("DROP TABLE IF EXISTS %s", table.name());
    }
  }

  record MoreColumns(Table table, List<Column> columns) implements Addition {
    @Override
    public Sql statement() {
      return Sql.of("ALTER TABLE %s ADD COLUMN %s", table.name(), definitions(columns));
    }

    @Override
    public Sql use() {
      return Sql.of(
          "SELECT 1 FROM %s WHERE %s LIMIT 1",
          table.name(),
          Sql.or(names().stream().map(name -> Sql.of("%s IS NOT NULL", name)).toList()));
    }

    @Override
    public Sql removal() {
      return Sql.of("ALTER TABLE %s DROP COLUMN %s", table.name(), Sql.list(names()));
    }

    private List<Name> names() {
      return columns.stream().map(Column::name).toList();
    }
  }

  private static Sql definitions(List<Column> columns) {
    return Sql.list(columns.stream().map(Column::definition).toList());
  }
}
