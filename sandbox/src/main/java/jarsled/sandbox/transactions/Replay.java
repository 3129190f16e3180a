package jarsled.sandbox.transactions;

import jarsled.sandbox.catalog.Entry;
import jarsled.sandbox.catalog.Table;
import jarsled.sandbox.storage.Link;
import jarsled.sandbox.syntax.SqlError;
import jarsled.sandbox.transactions.Transaction.Step;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Makes a transaction's writes again, with the same outcome or not at all. DuckDB has no savepoints
 * and one snapshot a transaction, so this is how a failed statement is undone alone, and how a
 * later statement comes to see what others have committed.
 */
final class Replay {
  /** DuckDB numbers the rows that a transaction has added, and not yet committed, from here. */
  private static final long FIRST_UNCOMMITTED_ROW = 36_028_797_018_960_000L;

  private final Path scratch;

  Replay(Path scratch) {
    this.scratch = scratch;
  }

  /** Why running the writes again could give other rows, if it could. */
  static Optional<String> obstacle(Transaction transaction, Versions.Moment now) {
    Set<Long> locked = new HashSet<>();
    for (Step step : transaction.steps) {
      if (!step.write().repeatable()) {
        return Optional.of("one of them used random or sequence values, or a LIMIT with no order");
      }
      step.write().lockedTargets().forEach(table -> locked.add(table.id()));
      for (Entry table : step.write().reads()) {
        Versions.Version then = step.asOf().of(table);
        boolean same =
            locked.contains(table.id())
                ? then.rewrites() == now.of(table).rewrites()
                : then.equals(now.of(table));
        if (!same) {
          return Optional.of("%s has changed since they read it".formatted(table.name()));
        }
      }
    }
    return Optional.empty();
  }

  /** Runs the writes in a DuckDB transaction that has just begun. */
  static void run(Transaction transaction, Link link, Versions.Moment now) {
    obstacle(transaction, now)
        .ifPresent(reason -> {
          throw lost(reason);
        });
    Map<Long, Latecomers> latecomers = new HashMap<>();
    for (Step step : transaction.steps) {
      for (Entry table : step.write().lockedTargets()) {
        if (!step.asOf().of(table).equals(now.of(table))) {
          latecomers.computeIfAbsent(
              table.id(), id -> new Latecomers(link, table, step.asOf(), now));
        }
      }
    }
    for (Step step : transaction.steps) {
      latecomers.values().forEach(rows -> rows.restoreUpTo(step.asOf()));
      if (!step.write().run(link).equals(step.counts())) {
        throw lost("one of them now changes other rows");
      }
    }
    latecomers.values().forEach(rows -> rows.restoreUpTo(now));
    latecomers.values().forEach(Latecomers::discard);
    transaction.reordered.addAll(latecomers.keySet());
  }

  /**
   * Turns INSERTs into ones of the very rows that they added, which are saved from the open DuckDB
   * transaction.
   *
   * @param justWritten whether to do so for random values, as soon as they are made, or else for
   *     all that depend on other tables, before the DuckDB transaction is given up
   */
  void pin(Transaction transaction, Link link, boolean justWritten) {
    Map<Long, Long> addedLater = new HashMap<>();
    Set<Long> changedLater = new HashSet<>();
    for (int i = transaction.steps.size() - 1; i >= 0; i--) {
      Step step = transaction.steps.get(i);
      Write write = step.write();
      if (!write.appendsToOneTable()) {
        write.targets().forEach(target -> changedLater.add(target.id()));
        continue;
      }
      long table = write.targets().get(0).id();
      // A replay may have put other rows after those of any INSERT but the one that has just run.
      boolean last = justWritten && i == transaction.steps.size() - 1;
      if ((justWritten ? !write.repeatable() : !write.reads().isEmpty())
          && !changedLater.contains(table)
          && (last || !transaction.reordered.contains(table))) {
        transaction.steps.set(
            i, pinned(transaction, link, step, addedLater.getOrDefault(table, 0L)));
      }
      addedLater.merge(table, step.counts().get(0), Long::sum);
    }
  }

  private Step pinned(Transaction transaction, Link link, Step step, long addedLater) {
    Write write = step.write();
    Entry table = write.targets().get(0);
    String columns = table.definition(Table.class).physicalColumns();
    Path file = scratch.resolve(UUID.randomUUID() + ".parquet");
    transaction.onEnd(_ -> file.toFile().delete());
    // As text, since Parquet would round the widest integers.
    link.execute(
        """
        COPY (SELECT CAST(COLUMNS(* EXCLUDE (position)) AS VARCHAR) FROM (
          SELECT rowid AS position, %s FROM %s WHERE rowid >= %s ORDER BY rowid DESC LIMIT %s OFFSET %s
        ) ORDER BY position) TO %s\
        """
            .formatted(
                columns,
                table.physical(),
                FIRST_UNCOMMITTED_ROW,
                step.counts().get(0),
                addedLater,
                Link.literal(file.toString())));
    String insert =
        "INSERT INTO %s (%s) FROM read_parquet(%s)"
            .formatted(table.physical(), columns, Link.literal(file.toString()));
    Write.Work rows = duckdb -> List.of(duckdb.execute(insert));
    return new Step(
        new Write(write.shape(), write.targets(), List.of(), true, rows, write.around()),
        step.counts(),
        step.asOf());
  }

  private static SqlError lost(String reason) {
    return new SqlError(
        2,
        "0A000",
        ("The sandbox lost this transaction: it had to repeat the earlier statements, and %s."
                + " Nothing of it was committed. ROLLBACK, then run it again.")
            .formatted(reason));
  }
}
