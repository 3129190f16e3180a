package jarsled.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import jarsled.api.sql.Literal;
import jarsled.bench.BenchWorkbook.Shape;
import jarsled.cli.TextTable;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Times {@code ./jarsled excel inspect} beside fastexcel-reader, as whole processes that take
 * turns, and then LOAD_EXCEL and READ_EXCEL on the first workbook. Run it from the repository's
 * root. It reads the workbooks named, or else writes one of each shape under {@code target}.
 */
public final class ExcelBench {
  private static final int ROUNDS = Integer.getInteger("rounds", 9);

  private ExcelBench() {}

  /** Prints the median of each timing, and the ratios. */
  @SuppressWarnings("SystemOut") // The figures are its output.
  public static void main(String[] arguments)
      throws IOException, InterruptedException, SQLException {
    List<Path> files =
        arguments.length > 0 ? Arrays.stream(arguments).map(Path::of).toList() : generated();
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    Processes.seconds(new ProcessBuilder("./jarsled", "--version"));
    TextTable readers =
        new TextTable("Workbook", "MB", "fastexcel s", "jarsled s", "Ratio", "Inflating alone s");
    for (Path file : files) {
      double[] medians =
          Processes.medians(
              List.of(
                  peer(FastexcelPeer.class, file),
                  inspect(file, ""),
                  peer(InflateOnly.class, file)),
              ROUNDS);
      readers.add(
          file.getFileName(),
          Files.size(file) / 1_000_000,
          shown(medians[0]),
          shown(medians[1]),
          shown(medians[0] / medians[1]),
          shown(medians[2]));
    }
    readers.print(out);
    out.println();
    routes(files.get(0)).print(out);
  }

  private static List<Path> generated() throws IOException {
    Path folder = Files.createDirectories(Path.of("target", "excel-bench"));
    return Stream.of(false, true)
        .flatMap(inline -> Stream.of(Shape.values()).map(shape -> Map.entry(shape, inline)))
        .toList()
        .parallelStream()
        .map(kind -> generated(folder, kind.getKey(), kind.getValue()))
        .toList();
  }

  private static Path generated(Path folder, Shape shape, boolean inline) {
    Path file =
        folder.resolve(shape.name().toLowerCase(Locale.ROOT) + (inline ? "-inline" : "") + ".xlsx");
    if (!Files.exists(file)) {
      Path unfinished = folder.resolve(file.getFileName() + ".unfinished");
      try {
        BenchWorkbook.write(unfinished, shape, inline);
        Files.move(unfinished, file);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return file;
  }

  private static ProcessBuilder peer(Class<?> main, Path file) {
    String ownJars =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry ->
                entry.matches(
                    ".*(bench.target|fastexcel|aalto|stax2|commons-(compress|codec|io|lang3)).*"))
            .collect(Collectors.joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new ProcessBuilder(
        java, "-XX:+UseSerialGC", "-cp", ownJars, main.getName(), file.toString());
  }

  private static ProcessBuilder inspect(Path file, String javaOptions) {
    ProcessBuilder command = new ProcessBuilder("./jarsled", "excel", "inspect", file.toString());
    command.environment().put("JAVA_OPTS", javaOptions);
    return command;
  }

  /** Statements run in the sandbox, whose own work says little of Snowflake's. */
  private static TextTable routes(Path file)
      throws IOException, InterruptedException, SQLException {
    TextTable table = new TextTable("Reading " + file.getFileName(), "Seconds", "Times the reader");
    double reader = Processes.medians(List.of(inspect(file, "")), ROUNDS)[0];
    ObjDoubleConsumer<String> add =
        (route, seconds) -> table.add(route, shown(seconds), shown(seconds / reader));
    add.accept("excel inspect", reader);
    add.accept("excel inspect in a 48 MB heap", Processes.seconds(inspect(file, "-Xmx48m")));
    try (BenchSandbox sandbox = new BenchSandbox()) {
      sandbox.run("CREATE STAGE INBOX");
      sandbox.run(
          "PUT "
              + Literal.of("file://" + file.toAbsolutePath()).sql()
              + " @INBOX AUTO_COMPRESS = FALSE");
      String url =
          "BUILD_SCOPED_FILE_URL(@INBOX, " + Literal.of(file.getFileName().toString()).sql() + ")";
      BenchSandbox.Timing load = sandbox.time(List.of("CALL LOAD_EXCEL(" + url + ", 'LOADED')"));
      add.accept("LOAD_EXCEL", load.seconds());
      add.accept("  of which COPY INTO", load.secondsIn("COPY"));
      String rows = " FROM TABLE(READ_EXCEL(" + url + "))";
      add.accept("READ_EXCEL, counted", sandbox.time(List.of("SELECT COUNT(*)" + rows)).seconds());
      add.accept(
          "READ_EXCEL into a table",
          sandbox.time(List.of("CREATE TABLE STREAMED AS SELECT *" + rows)).seconds());
    }
    return table;
  }

  private static String shown(double number) {
    return String.format(Locale.ROOT, "%.2f", number);
  }
}
