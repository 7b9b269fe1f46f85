package org.watergraph.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.BindException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;
import org.watergraph.common.InvalidRequestException;
import org.watergraph.common.ServiceUnavailableException;
import org.watergraph.sync.ReplicationService;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Prints a command's failure as a message with no stack trace. */
final class CommandExceptionHandler {
  private CommandExceptionHandler() {}

  static int handleUsageError(ParameterException exception, String[] args) {
    CommandLine command = exception.getCommandLine();
    PrintWriter err = command.getErr();
    err.println(exception.getMessage());
    UnmatchedArgumentException.printSuggestions(exception, err);
    err.printf("See `%s --help`.%n", command.getCommandSpec().qualifiedName());
    return CommandLine.ExitCode.USAGE;
  }

  static int reportFailure(Throwable failure, CommandLine command) {
    command.getErr().println("Error: " + describeFailure(failure));
    return CommandLine.ExitCode.SOFTWARE;
  }

  /**
   * Returns the message of the first recognized exception in the cause chain of {@code failure}.
   */
  private static String describeFailure(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message = findMessage(cause);
      if (message != null) {
        return message;
      }
    }
    return NestedExceptionUtils.getMostSpecificCause(failure).toString();
  }

  private static @Nullable String findMessage(Throwable cause) {
    return switch (cause) {
      case InvalidRequestException e -> e.getMessage();
      case ServiceUnavailableException e -> e.getMessage();
      case OutOfMemoryError e -> ReplicationService.describeHeapShortage();
      case PortInUseException e ->
          "Port " + e.getPort() + " is in use. Choose another with --port.";
      case BindException e -> "Cannot listen on that --address and --port: " + e.getMessage();
      case org.springframework.boot.context.properties.bind.BindException e ->
          "The setting %s is wrong: %s"
              .formatted(e.getName(), NestedExceptionUtils.getMostSpecificCause(e).getMessage());
      case NoSuchFileException e -> "No such file: " + e.getFile();
      case AccessDeniedException e -> "Permission denied: " + e.getFile();
      case FileAlreadyExistsException e -> "File already exists:" + e.getFile();
      case IOException e -> e.getMessage();
      default -> null;
    };
  }
}
