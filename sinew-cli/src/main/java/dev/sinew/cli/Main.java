package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.internal.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Properties;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: lists the commands, and turns failures into messages and exit statuses. */
@Command(
        name = "sinew",
        description = "Inverse kinematics for characters.",
        subcommands = {
            DemoCommand.class,
            InspectCommand.class,
            RigCommand.class,
            BakeCommand.class,
            RenderCommand.class,
            GenerateCommand.class,
            EditorCommand.class,
            CleanCommand.class,
            CheckCommand.class,
            EditCommand.class,
            RetargetCommand.class,
            TrackCommand.class,
            PlayCommand.class,
            SchemaCommand.class,
        },
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        sortSynopsis = false,
        synopsisSubcommandLabel = "COMMAND",
        footer = "%nExit status: 0 done, 1 an input could not be used, 2 wrong usage.")
public final class Main {
    static final int FAILED = 1;

    final Terminal terminal;

    @Option(
            names = "--debug",
            scope = ScopeType.INHERIT,
            order = 100,
            description = "Show a stack trace with an error.")
    private boolean debug;

    Main(Terminal terminal) {
        this.terminal = terminal;
    }

    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        // From JDK 24 on, JOML's use of sun.misc.Unsafe prints a warning.
        System.setProperty("joml.nounsafe", "true");
        System.exit(run(Terminal.ofProcess(), args));
    }

    /** Runs one command line and returns its exit status. */
    static int run(Terminal terminal, String... args) {
        Main main = new Main(terminal);
        CommandLine line = new CommandLine(main)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .registerConverter(Path.class, FileNames::optionPath)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, unused) -> main.wrongUsage(e))
                .setExecutionExceptionHandler((e, command, parsed) -> main.report(e));
        try {
            if (args.length == 0) {
                line.usage(terminal.err());
                return ExitCode.USAGE;
            }
            int status = line.execute(args);
            if (terminal.out().checkError()) {
                terminal.error("standard output could not be written, or was closed early");
                return Math.max(status, FAILED);
            }
            return status;
        } catch (OutOfMemoryError | StackOverflowError e) {
            return main.report(e);
        } finally {
            terminal.out().flush();
            terminal.err().flush();
        }
    }

    /** Prints a failure, and returns its exit status. A command that goes on after a bad input calls this itself. */
    int report(Throwable failure) {
        if (failure instanceof InputException) {
            terminal.error(String.valueOf(failure.getMessage()));
        } else if (failure instanceof OutOfMemoryError) {
            terminal.error("out of memory. Give Java more, as with SINEW_JAVA_OPTS=-Xmx8g, or ask for fewer frames.");
        } else {
            terminal.error("internal error: " + failure + ". Please report it, with what --debug prints.");
        }
        if (debug) {
            terminal.printTrace(failure);
        }
        return FAILED;
    }

    private int wrongUsage(ParameterException e) {
        String message = String.valueOf(e.getMessage()).replaceFirst("\\.?$", ".");
        terminal.error(e instanceof UnmatchedArgumentException unmatched ? unknownWord(unmatched) : message);
        terminal.err().println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    private static String unknownWord(UnmatchedArgumentException e) {
        CommandSpec command = e.getCommandLine().getCommandSpec();
        if (e.getUnmatched().isEmpty()) {
            return String.valueOf(e.getMessage());
        }
        String word = e.getUnmatched().get(0);
        if (e.isUnknownOption()) {
            return "no option " + word + "."
                    + Spelling.suggestion(word, command.optionsMap().keySet());
        }
        return command.subcommands().isEmpty()
                ? "one argument too many: \"" + word + "\"."
                : "no command \"" + word + "\"."
                        + Spelling.suggestion(word, command.subcommands().keySet());
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            Properties build = new Properties();
            try (InputStream in = Main.class.getResourceAsStream("version.properties")) {
                build.load(in);
            }
            return new String[] {"sinew " + build.getProperty("version")};
        }
    }
}
