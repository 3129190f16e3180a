package jarsled.cli;

import jarsled.api.JarsledException;
import jarsled.cli.start.DemoCommand;
import java.util.Collections;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The root of the command line: global options, exit status and error output. */
@Command(
    name = "jarsled",
    description =
        "Deploys, runs and watches Java stored procedures in Snowflake, or in a local sandbox.",
    customSynopsis = "jarsled [-c CONNECTION | --sandbox DIR] [--config FILE] [--env NAME] COMMAND",
    sortOptions = false,
    versionProvider = Jarsled.Version.class,
    footer = {
      "%nExamples:",
      "  jarsled demo",
      "  jarsled --sandbox box setup",
      "  jarsled -c prod deploy"
    })
public final class Jarsled {
  private final Shell shell;
  private final Target target;

  @Mixin private final TargetOptions options = new TargetOptions();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  @SuppressWarnings("unused") // Picocli acts on it.
  private boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  @SuppressWarnings("unused") // Picocli acts on it.
  private boolean version;

  private Jarsled(Shell shell) {
    this.shell = shell;
    this.target = new Target(options, shell);
  }

  /** Runs one command and exits with its status. */
  public static void main(String[] arguments) {
    System.setProperty("java.util.logging.config.class", SilentDriverLog.class.getName());
    // Picocli would look for Groovy in every jar, and load types that no option has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    if (Collections.disjoint(List.of(arguments), List.of("-v", "--verbose"))) {
      // POI asks for a logger, and starting log4j-core would double the time of a small workbook.
      System.setProperty(
          "log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
    }
    Jarsled root = new Jarsled(Shell.ofProcess());
    Runtime.getRuntime().addShutdownHook(new Thread(root.target::interrupt));
    int status = root.execute(arguments);
    // System.exit looks through every jar for a logger, which is a tenth of a short command.
    if (status != ExitCode.OK || otherThreadsHoldTheProcess()) {
      System.exit(status);
    }
  }

  private static boolean otherThreadsHoldTheProcess() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> !thread.isDaemon() && !thread.equals(Thread.currentThread()));
  }

  /** Runs one command, and returns 0 if it is done, 1 if it failed and 2 for wrong usage. */
  public static int run(Shell shell, String... arguments) {
    return new Jarsled(shell).execute(arguments);
  }

  private int execute(String... arguments) {
    try (target) {
      int status = commandLine(List.of(arguments)).execute(arguments);
      shell.out().flush();
      return status;
    } catch (JarsledException | OutOfMemoryError e) {
      return fail(e);
    } finally {
      shell.err().flush();
    }
  }

  Shell shell() {
    return shell;
  }

  Target target() {
    return target;
  }

  private CommandLine commandLine(List<String> arguments) {
    CommandLine line = new CommandLine(this);
    Commands.neededFor(arguments).forEach(line::addSubcommand);
    return line.setOut(shell.out())
        .setErr(shell.err())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setAllowSubcommandsAsOptionParameters(true)
        // A stage path starts with @, and SQL may hold ${...}: both are the user's own text.
        .setExpandAtFiles(false)
        .setInterpolateVariables(false)
        .setExecutionStrategy(this::runChosen)
        .setParameterExceptionHandler((mistake, given) -> misused(mistake))
        .setExecutionExceptionHandler((failure, command, parsed) -> fail(failure));
  }

  private int runChosen(ParseResult parsed) {
    if (options.connection != null && options.sandbox != null) {
      throw new ParameterException(
          parsed.commandSpec().commandLine(), "Pass -c CONNECTION or --sandbox DIR, not both.");
    }
    if (options.chooseAnything()
        && parsed.asCommandLineList().getLast().getCommand() instanceof DemoCommand) {
      throw new ParameterException(
          parsed.commandSpec().commandLine(),
          "The demo runs in a sandbox of its own. Pass it no option but --verbose.");
    }
    return new RunLast().execute(parsed);
  }

  private int misused(ParameterException mistake) {
    shell.err().println(mistake.getMessage());
    UnmatchedArgumentException.printSuggestions(mistake, shell.err());
    shell
        .err()
        .println("See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return ExitCode.USAGE;
  }

  private int fail(Throwable failure) {
    shell.out().flush();
    shell.err().println("Error: " + TextTable.printable(Failures.describe(failure)));
    if (options.verbose) {
      Verbose.log(failure);
    }
    return ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"jarsled " + Installation.version()};
    }
  }
}
