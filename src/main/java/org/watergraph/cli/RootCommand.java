package org.watergraph.cli;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The top-level command, with the options that all subcommands inherit. */
@Command(
    name = "watergraph",
    description = "Who goes dry and which valves to close. With no command, it serves.",
    mixinStandardHelpOptions = true,
    versionProvider = RootCommand.VersionProvider.class,
    scope = ScopeType.INHERIT,
    usageHelpAutoWidth = true,
    sortOptions = false,
    subcommands = {
      ServeCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      RestoreCommand.class,
      VerifyCommand.class,
      GenerateCommand.class,
      SchemaCommand.class,
      DsbulkCommand.class,
      HelpCommand.class,
    })
public final class RootCommand {
  private static final List<String> ROOT_OPTIONS = List.of("-h", "--help", "-V", "--version");

  private final Class<?> applicationClass;

  private RootCommand(Class<?> applicationClass) {
    this.applicationClass = applicationClass;
  }

  /** Creates the command line, whose {@code serve} starts {@code application}. */
  public static CommandLine createCommandLine(Class<?> application) {
    return new CommandLine(new RootCommand(application))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(CommandExceptionHandler::handleUsageError)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> CommandExceptionHandler.reportFailure(failure, command));
  }

  /** Runs a command and returns its exit status. */
  public static int executeCommand(Class<?> application, String... args) {
    CommandLogging.configureLogging();
    CommandLine commandLine = createCommandLine(application);
    try {
      return commandLine.execute(normalizeArguments(commandLine, args));
    } catch (OutOfMemoryError e) {
      return CommandExceptionHandler.reportFailure(e, commandLine);
    }
  }

  /**
   * Moves the subcommand before a leading {@code --data}; inserts {@code serve} if there is none.
   */
  private static String[] normalizeArguments(CommandLine commandLine, String[] args) {
    if (args.length > 0 && !isOptionOrFile(commandLine, args[0])) {
      return args;
    }
    int commandIndex = args.length > 0 && args[0].equals("--data") ? 2 : 1;
    if (commandIndex < args.length
        && args[0].startsWith("--data")
        && commandLine.getSubcommands().containsKey(args[commandIndex])) {
      return Stream.of(
              Stream.of(args[commandIndex]),
              Arrays.stream(args, 0, commandIndex),
              Arrays.stream(args).skip(commandIndex + 1L))
          .flatMap(part -> part)
          .toArray(String[]::new);
    }
    return Stream.concat(Stream.of("serve"), Arrays.stream(args)).toArray(String[]::new);
  }

  /** Returns false for an unknown word, so that picocli reports it as a misspelt command. */
  private static boolean isOptionOrFile(CommandLine commandLine, String first) {
    return first.startsWith("-")
        ? !ROOT_OPTIONS.contains(first)
        : !commandLine.getSubcommands().containsKey(first) && new File(first).exists();
  }

  Class<?> getApplicationClass() {
    return applicationClass;
  }

  static final class VersionProvider implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = RootCommand.class.getPackage().getImplementationVersion();
      return new String[] {"WaterGraph " + Objects.requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
