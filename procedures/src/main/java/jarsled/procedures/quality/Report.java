package jarsled.procedures.quality;

import static java.util.stream.Collectors.joining;

import jarsled.api.JarsledException;
import jarsled.api.run.Run;
import jarsled.procedures.table.Table;
import java.util.List;
import java.util.Map;
import org.slf4j.event.Level;

/** How all the checks on a table came out, in the order given. */
record Report(Table table, long rows, List<Outcome> outcomes) {
  private static final int MOST_EXPLAINED = 10;
  private static final int LONGEST_QUERY_SHOWN = 2_000;

  boolean passed() {
    return outcomes.stream().noneMatch(Outcome::stopsTheWork);
  }

  List<Map<String, Object>> results() {
    return outcomes.stream().map(Outcome::result).toList();
  }

  void log(Run run) {
    for (Outcome outcome : outcomes) {
      if (!outcome.finding().holds()) {
        run.log(Level.WARN)
            .addKeyValue("table", table.name().toString())
            .addKeyValue("check", outcome.check().name())
            .addKeyValue("status", outcome.status())
            .log("Check {} does not hold: {}", outcome.check().name(), outcome.finding().message());
      }
    }
  }

  long count(String status) {
    return outcomes.stream().filter(outcome -> outcome.status().equals(status)).count();
  }

  /**
   * The names come first, since Query History keeps only the start of an error.
   *
   * @param closing what the error says after its queries
   */
  void raiseIfFailed(String closing) {
    List<Outcome> failed = outcomes.stream().filter(Outcome::stopsTheWork).toList();
    if (failed.isEmpty()) {
      return;
    }
    String names = failed.stream().map(outcome -> outcome.check().name()).collect(joining(", "));
    boolean alone = failed.size() == 1;
    throw new JarsledException(
        (alone ? "Check " : "Checks ") + names + " failed on " + table.name().name() + ":",
        failed.stream()
            .limit(MOST_EXPLAINED)
            .map(outcome ->
                (alone ? "" : outcome.check().name() + ": ") + explain(outcome.finding()))
            .collect(joining(" ", "", closing)));
  }

  private static String explain(Finding finding) {
    String query = finding.query().sql();
    return finding.message()
        + ". See: "
        + (query.length() <= LONGEST_QUERY_SHOWN ? query : "QUERY in JARSLED_CHECK_RESULTS")
        + ";";
  }
}
