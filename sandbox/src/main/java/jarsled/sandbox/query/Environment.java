package jarsled.sandbox.query;

import jarsled.sandbox.functions.FunctionContext;
import jarsled.sandbox.syntax.QualifiedName;
import jarsled.sandbox.types.Typed;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a statement's names mean in its session. A method that returns no Optional throws
 * Snowflake's error for a name that it does not know.
 */
public interface Environment extends FunctionContext {
  /** A table, view or stream to read. It is asked once for each mention in the text. */
  Relation relation(QualifiedName name);

  /** A table to write to. */
  Target target(QualifiedName name);

  /** The literal for {@code ?} or {@code :1} by its number from "1", or for {@code :name}. */
  Typed bind(String name);

  /** The literal for {@code $name}. */
  Typed variable(String name);

  /** The expression for {@code sequence.NEXTVAL}. */
  Optional<Typed> nextValue(QualifiedName sequence);

  /** Notes that the query takes whichever rows come first, and so could take others next time. */
  void takesAnyRows();

  /** Runs a query now, and gives the literal for the first value of each row. */
  List<Typed> values(Query query);

  /** A call of a user's scalar function. */
  Optional<Typed> userFunction(Invocation call);

  /**
   * RESULT_SCAN, DIRECTORY, those of INFORMATION_SCHEMA, or a user's table function. The rows' SQL
   * stands after LATERAL, so it may use the arguments' SQL.
   */
  Optional<Relation.Rows> tableFunction(Invocation call);

  /**
   * The rows of staged files, with columns named $1, $2 and so on.
   *
   * @param location {@code @stage/path} as written
   * @param options FILE_FORMAT and PATTERN, as text
   * @param positions the highest {@code $n} that the statement mentions
   */
  Relation.Rows stage(String location, Map<String, String> options, int positions);
}
