package jarsled.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;

import jarsled.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunsIT {
  private static final String MARKUP = "<script>alert(1)</script>";

  @TempDir static Path folder;
  private static Cli cli;
  private static String failedId;

  @BeforeAll
  static void makeRuns() {
    cli = Cli.deployed(folder);
    cli.run(
        "sql",
        "--keep-going",
        "-q",
        """
        CREATE TABLE RAW (ID INT, LABEL VARCHAR);
        INSERT INTO RAW VALUES (1, NULL);
        CREATE TABLE STRICT (ID INT CHECK (ID > 1), LABEL VARCHAR);
        CALL MERGE_SCD1('RAW', 'LOOSE', ['ID']);
        CALL MERGE_SCD1('RAW', 'STRICT', ['ID']);
        BEGIN;
        CALL MERGE_SCD2('RAW', 'REFUSED', ['ID']);
        ROLLBACK;
        CALL RUN_CHECKS('RAW', [{'check': 'not_null', 'column': 'LABEL', 'name': '%s'}]);
        INSERT INTO JARSLED_RUNS (FORMAT_VERSION, RUN_ID, PROCEDURE_NAME, STATUS, STARTED_AT, SESSION_ID, USER_NAME)
        SELECT 1, 'dead-1', 'KILLED', 'started', DATEADD(HOUR, -2, SYSDATE()), '1', CURRENT_USER()\
        """
            .formatted(MARKUP));
    failedId =
        runs("--procedure", "merge_scd1", "--status", "failed").get(0).get("run_id").toString();
  }

  private static List<Map<?, ?>> json(String command, String... options) {
    return cli.run(
            Stream.concat(Stream.of(command, "--format", "json"), Stream.of(options))
                .toArray(String[]::new))
        .json();
  }

  private static List<Map<?, ?>> runs(String... options) {
    return json("runs", options);
  }

  @Test
  void listsRunsNewestFirstWithTheOneThatDied() {
    assertThat(runs().stream().map(run -> run.get("procedure") + " " + run.get("status")))
        .containsExactly(
            "RUN_CHECKS failed",
            "MERGE_SCD2 failed",
            "MERGE_SCD1 failed",
            "MERGE_SCD1 succeeded",
            "KILLED died");
    assertThat(cli.run("runs", "--since", "1h", "--status", "succeeded,died").succeeded())
        .contains("inserted=1", "call", "RAW, LOOSE")
        .doesNotContain("KILLED", "RUN_CHECKS");
  }

  @Test
  void oneRunIsExplainedWhole() {
    assertThat(cli.run("runs", failedId.substring(0, 8)).succeeded())
        .contains(
            failedId,
            "CALL MERGE_SCD1('RAW', 'STRICT'",
            "Failed statement",
            "Timeline",
            "ROLLBACK",
            "Logs",
            "MERGE_SCD1 started")
        .doesNotContain("LOOSE", "RUN_CHECKS");
  }

  @Test
  void logsAreFilteredByRunLevelAndAttribute() {
    List<Map<?, ?>> errors =
        json("logs", "--level", "error", "--run", failedId, "--attribute", "event=end");

    assertThat(errors).hasSize(1);
    assertThat(errors.get(0).keySet().toArray())
        .containsExactly(
            "time", "level", "procedure", "run_id", "query_id", "message", "attributes");
    assertThat(errors.get(0).get("attributes").toString()).contains("exception.stacktrace");
    assertThat(cli.sql("SELECT COUNT(DISTINCT RUN_ID) FROM JARSLED_LOGS")).containsExactly("4");
  }

  @Test
  void failureIsTracedOnceInItsLogs() {
    assertThat(cli.run("logs", "--procedure", "RUN_CHECKS", "--level", "error").succeeded())
        .contains("Unhandled: Check " + MARKUP)
        .containsOnlyOnce("jarsled.api.JarsledException")
        .contains("JarsledException\n");
  }

  @Test
  void silenceIsExplained() {
    assertThat(cli.run("logs", "--until", "2020-01-01").err()).contains("No log record matches");
    assertThat(
            cli.run(
                    "logs",
                    "--procedure",
                    "RUN_CHECKS",
                    "--level",
                    "debug",
                    "--attribute",
                    "event=step")
                .err())
        .contains("The log level of RUN_CHECKS is INFO");
  }

  @Test
  void pageKeepsLoggedTextAsText() throws IOException {
    cli.run("runs", "--html", "out/runs.html").succeeded();

    assertThat(Files.readString(folder.resolve("out/runs.html")))
        .contains("&lt;script&gt;alert(1)", failedId, "badge died", "Checks</small><b>1</b> fail")
        .doesNotContain("<script", "src=")
        .doesNotContainPattern("href=\"[^#]");
  }

  @Test
  void unreadableTimeIsWrongUsage() {
    assertThat(Cli.in(folder).run("runs", "--since", "yesterday").status()).isEqualTo(2);
  }
}
