package jarsled.sandbox.query;

import jarsled.sandbox.syntax.SqlError;
import jarsled.sandbox.syntax.tree.Expr;
import jarsled.sandbox.syntax.tree.QueryTree.Item;
import jarsled.sandbox.syntax.tree.QueryTree.Select;
import jarsled.sandbox.types.Keys;
import jarsled.sandbox.types.Typed;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds one SELECT, clause by clause, and checks it against its grouping. */
final class SelectBinder {
  private final Context context;
  private final Select select;
  private final Scope scope;
  private final ExpressionBinder expressions;
  private final Grouper grouper;
  private final List<Output> outputs = new ArrayList<>();

  /** Those of HAVING, QUALIFY and ORDER BY. */
  private final List<Usage> laterUsages = new ArrayList<>();

  SelectBinder(Context context, Scope outer, Select select) {
    this.context = context;
    this.select = select;
    scope =
        outer.inner(
            Scope.Role.SELECT,
            select.from() == null
                ? Source.NONE
                : new FromBinder(context, outer, new Sieve(select.where(), null))
                    .bind(select.from()));
    expressions = new ExpressionBinder(context, scope);
    grouper = new Grouper(expressions, outputs);
  }

  Query bind() {
    select.items().forEach(this::addItem);
    String where = expressions.where(select.where());
    String groupBy = select.groupBy() == null ? "" : grouper.groupBy(select.groupBy());
    if (!grouper.inexactKeys().isEmpty()) {
      rebindItems();
    }

    String filters = having() + qualify();
    String orderBy = orderBy();
    if (isAggregated()) {
      boolean explicit = select.groupBy() != null;
      outputs.forEach(output -> grouper.requireGrouped(output.usage(), explicit));
      laterUsages.forEach(usage -> grouper.requireGrouped(usage, false));
    }
    String limit = count(" LIMIT ", select.ordering().limit());
    String offset = count(" OFFSET ", select.ordering().offset());
    if (orderBy.isEmpty() && !limit.isEmpty()) {
      context.environment().takesAnyRows();
    }
    return Output.select(
        Lists.map(outputs, grouper::withNullability),
        select.distinct(),
        scope.from() + where + groupBy + filters + orderBy + limit + offset);
  }

  /** Whether the query, once bound, is known to give at most one row. */
  boolean isSingleRow() {
    return select.from() == null || (select.groupBy() == null && isAggregated());
  }

  private boolean isAggregated() {
    return select.groupBy() != null
        || outputs.stream().anyMatch(output -> output.usage().aggregate() != null)
        || laterUsages.stream().anyMatch(usage -> usage.aggregate() != null);
  }

  /** Only now is it known which values must be picked from among a group's equal ones. */
  private void rebindItems() {
    outputs.clear();
    scope.regroup(grouper.inexactKeys());
    select.items().forEach(this::addItem);
  }

  private void addItem(Item item) {
    List<Output> columns =
        item.value() instanceof Expr.Star star
            ? new Stars(expressions).expand(star)
            : List.of(named(expressions.output(item.value()), item));
    outputs.addAll(columns);
    columns.forEach(scope::define);
  }

  /** A computed column with no alias is named by its own text, in upper case. */
  private static Output named(Output output, Item item) {
    if (item.alias() != null) {
      return output.named(item.alias());
    }
    boolean isColumn = item.value() instanceof Expr.Name && !output.name().isEmpty();
    return isColumn ? output : output.named(item.text().toUpperCase(Locale.ROOT));
  }

  private String having() {
    if (select.having() == null) {
      return "";
    }
    Output condition = later(select.having());
    ExpressionBinder.refuseWindow(condition.usage());
    String sql = context.operators().condition(condition.value()).sql();
    if (isAggregated()) {
      return " HAVING " + sql;
    }
    // With nothing to aggregate, HAVING filters rows.
    return (select.where() == null ? " WHERE " : " AND ") + sql;
  }

  private String qualify() {
    if (select.qualify() == null) {
      return "";
    }
    Output condition = later(select.qualify());
    if (condition.usage().window() == null
        && outputs.stream().allMatch(output -> output.usage().window() == null)) {
      throw SqlError.compilation("found QUALIFY clause but no window function.");
    }
    return " QUALIFY " + context.operators().condition(condition.value()).sql();
  }

  private String orderBy() {
    scope.putAliasesFirst();
    List<String> keys = new ArrayList<>();
    for (Expr.Sort sort : select.ordering().keys()) {
      for (Output output : sortedBy(sort.value())) {
        Typed value = output.value();
        String key = expressions.sortKey(sort, value).sql();
        int position = positionOf(output);
        if (select.distinct() && position == 0) {
          requireSelected(output);
        }
        if (position > 0 && Keys.order(value).equals(value.sql())) {
          // By position, so that RANDOM() is not drawn a second time.
          keys.add(position + key.substring(value.sql().length()));
        } else if (value.constant() == null && !value.isNull()) {
          keys.add(key);
        }
      }
    }
    return keys.isEmpty() ? "" : " ORDER BY " + String.join(", ", keys);
  }

  /** Where a key stands in the select list, from 1, or else 0. Two draws differ only by name. */
  private int positionOf(Output key) {
    for (int i = 0; i < outputs.size(); i++) {
      Output output = outputs.get(i);
      if (output.name().equals(key.name()) && output.value().sql().equals(key.value().sql())) {
        return i + 1;
      }
    }
    return 0;
  }

  private List<Output> sortedBy(Expr key) {
    if (!(key instanceof Expr.Star)) {
      return List.of(Grouper.byOrdinal(key, outputs, "order by").orElseGet(() -> later(key)));
    }
    if (outputs.stream().anyMatch(output -> output.usage().aggregate() != null)) {
      throw SqlError.compilation(
          "ORDER BY ALL cannot be used with an aggregate in the select list.");
    }
    return List.copyOf(outputs);
  }

  private void requireSelected(Output key) {
    Set<String> selected = Set.copyOf(Lists.map(outputs, output -> output.value().sql()));
    Optional<Field> other = key.usage().outside(selected);
    if (other.isPresent()) {
      throw Grouper.invalid(other.get().display(), "order by");
    }
  }

  private Output later(Expr expression) {
    Output output = expressions.output(expression);
    laterUsages.add(output.usage());
    return output;
  }

  /** NULL and the empty string mean no limit. */
  private String count(String keyword, @Nullable Expr count) {
    Typed value = count == null ? Typed.NULL : expressions.plain(count, "limit");
    if (value.isNull() || "".equals(value.constant())) {
      return "";
    }
    return keyword + Constants.count(value, keyword.strip());
  }
}
