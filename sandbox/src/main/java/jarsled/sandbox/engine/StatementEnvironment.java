package jarsled.sandbox.engine;

import jarsled.sandbox.catalog.Entry;
import jarsled.sandbox.catalog.Kind;
import jarsled.sandbox.catalog.Table;
import jarsled.sandbox.catalog.TableColumn;
import jarsled.sandbox.catalog.View;
import jarsled.sandbox.query.Environment;
import jarsled.sandbox.query.Invocation;
import jarsled.sandbox.query.Query;
import jarsled.sandbox.query.Relation;
import jarsled.sandbox.query.Target;
import jarsled.sandbox.query.Translator;
import jarsled.sandbox.storage.Link;
import jarsled.sandbox.syntax.QualifiedName;
import jarsled.sandbox.syntax.SqlError;
import jarsled.sandbox.syntax.Tokens;
import jarsled.sandbox.types.Literals;
import jarsled.sandbox.types.SqlType;
import jarsled.sandbox.types.Typed;
import jarsled.sandbox.types.Values;
import jarsled.sandbox.types.Wire;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Answers the translator's questions for one statement, and notes what it reads and writes.
 *
 * @param views the views that the text being translated lies in, outermost first
 */
record StatementEnvironment(Execution execution, Names names, List<Entry> views)
    implements Environment {

  @Override
  public String parameter(String name) {
    return execution.parameter(name);
  }

  @Override
  public Instant now() {
    return execution.started();
  }

  @Override
  public Optional<Typed> sessionFunction(String name, List<Typed> arguments) {
    return Optional.ofNullable(extensions().sessionFunctions.get(name))
        .map(function -> function.call(execution, arguments));
  }

  @Override
  public Relation relation(QualifiedName name) {
    return first(extensions().relations, name).orElseGet(() -> stored(name));
  }

  @Override
  public Target target(QualifiedName name) {
    Entry entry = names.relation("Table", name);
    if (!entry.kind().isTable()) {
      throw SqlError.compilation(
          "DML statement's target must be a table, and %s is a %s."
              .formatted(name, entry.kind().words().toLowerCase(Locale.ROOT)));
    }
    execution.footprint().write(entry);
    Table table = entry.definition(Table.class);
    return new Target(
        entry.physical(),
        table.queryColumns(),
        column -> defaultOf(entry, table.column(column.name()).orElseThrow()));
  }

  @Override
  public Typed bind(String name) {
    Request.Bind bind = execution.request().binds().get(name);
    if (bind != null && bind.batch()) {
      throw SqlError.compilation(
          2049, "42601", "Array binds are only supported by INSERT ... VALUES.");
    }
    if (bind != null) {
      return Wire.bind(bind.type(), bind.values().get(0));
    }
    if (execution.describeOnly()) {
      return Typed.NULL;
    }
    throw SqlError.compilation(2049, "42601", "Bind variable :%s not set.".formatted(name));
  }

  @Override
  public Typed variable(String name) {
    if (execution.session().ownersRights()) {
      throw new SqlError(
          90244,
          "42601",
          "Use of session variable '$%s' is not allowed in owners rights stored procedure"
              .formatted(name));
    }
    Typed value = execution.session().variables().get(name);
    if (value == null) {
      throw SqlError.compilation(
          2211, "02000", "Session variable '$%s' does not exist".formatted(name));
    }
    return value;
  }

  @Override
  public Optional<Typed> nextValue(QualifiedName sequence) {
    return names.find(Kind.SEQUENCE, sequence).map(entry -> next(entry.physical()));
  }

  @Override
  public List<Typed> values(Query query) {
    SqlType type = query.columns().get(0).type();
    return execution
        .data()
        .read(
            query.sql(),
            rows -> {
              List<Typed> values = new ArrayList<>();
              while (rows.next()) {
                values.add(Literals.of(Values.read(rows, 1, type), type));
              }
              return values;
            });
  }

  @Override
  public Optional<Typed> userFunction(Invocation call) {
    return first(extensions().userFunctions, call);
  }

  @Override
  public Optional<Relation.Rows> tableFunction(Invocation call) {
    return first(extensions().tableFunctions, call);
  }

  @Override
  public Relation.Rows stage(String location, Map<String, String> options, int positions) {
    return extensions().stageReader.read(execution, location, options, positions);
  }

  private Relation stored(QualifiedName name) {
    if (names.informationDatabase(name).isPresent()) {
      throw SqlError.unsupported("INFORMATION_SCHEMA." + name.name());
    }
    if (name.database().equals(Optional.of("SNOWFLAKE"))
        && names.find(Kind.TABLE, name).isEmpty()) {
      throw SqlError.unsupported(name.toString());
    }
    Entry entry = names.relation("Object", name);
    if (entry.kind().isTable()) {
      execution.footprint().read(entry);
      return new Relation.Rows(entry.physical(), entry.definition(Table.class).queryColumns());
    }
    if (views.stream().anyMatch(outer -> outer.id() == entry.id())) {
      throw SqlError.compilation(
          "View definition for '%s' refers to itself.".formatted(entry.name()));
    }
    View view = entry.definition(View.class);
    execution.footprint().evaluates(view.query());
    return new Relation.View(
        view.query(),
        view.columns().stream().map(TableColumn::name).toList(),
        new StatementEnvironment(
            execution,
            names.from(entry.name()),
            Stream.concat(views.stream(), Stream.of(entry)).toList()));
  }

  private Typed defaultOf(Entry table, TableColumn column) {
    if (column.identity() != null) {
      return next(column.counter(table));
    }
    String sql = column.defaultSql();
    if (sql == null) {
      return Typed.NULL;
    }
    execution.footprint().evaluates(sql);
    return new Translator(execution.environment(names.from(table.name())))
        .expression(Tokens.of(sql));
  }

  @Override
  public void takesAnyRows() {
    execution.footprint().unrepeatable();
  }

  private Typed next(String counter) {
    execution.footprint().unrepeatable();
    return new Typed("nextval(" + Link.literal(counter) + ")", SqlType.number(19, 0));
  }

  private <K, V> Optional<V> first(List<Extensions.Resolver<K, V>> resolvers, K key) {
    return resolvers.stream()
        .flatMap(resolver -> resolver.resolve(execution, names, key).stream())
        .findFirst();
  }

  private Extensions extensions() {
    return execution.engine().extensions();
  }
}
