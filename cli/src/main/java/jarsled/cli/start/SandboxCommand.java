package jarsled.cli.start;

import jarsled.cli.LocalSandbox;
import jarsled.cli.Subcommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code jarsled sandbox}. */
@Command(
    name = "sandbox",
    description =
        "Serves a sandbox to other clients until stopped, and prints its connections.toml entry.",
    footer = {"%nExample:", "  jarsled sandbox box --port 8765"})
public final class SandboxCommand extends Subcommand {
  private static final int LAST_PORT = 65_535;

  @Parameters(paramLabel = "DIR", description = "The sandbox's folder, made on first use.")
  private Path folder;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port on 127.0.0.1. Default: any free one.")
  private int port;

  @Override
  public Integer call() throws InterruptedException {
    if (port < 0 || port > LAST_PORT) {
      throw usage("--port is from 1 to " + LAST_PORT + ".");
    }
    try (LocalSandbox sandbox = LocalSandbox.start(shell().resolve(folder), port)) {
      sandbox.expectCalls();
      Runtime.getRuntime().addShutdownHook(new Thread(sandbox::close));
      out()
          .printf(
              "[sandbox]%nhost = \"127.0.0.1\"%nport = %s%nprotocol = \"http\"%n", sandbox.port());
      Properties login = sandbox.settings().properties();
      for (String key : List.of("account", "user", "password", "database", "schema", "warehouse")) {
        out().printf("%s = \"%s\"%n", key, login.getProperty(key));
      }
      out().flush();
      err()
          .println(
              "Serving "
                  + folder
                  + " until Ctrl+C. The password is new at each start, and lets its holder run code as you.");
      err()
          .println(
              "For PUT and GET, start a client on JDBC driver 4.4.2 or newer with SNOWFLAKE_ENABLE_LOCAL_FS_STAGE=true.");
      err()
          .println(
              "Give a JDBC client disablePlatformDetection=true, or it probes cloud metadata addresses at login.");
      new CountDownLatch(1).await();
    }
    return DONE;
  }
}
