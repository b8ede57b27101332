package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.List;
import picocli.CommandLine;

/** The sinew command, for tests outside its package. */
public final class RealCommand {
    private RealCommand() {}

    /** Runs it in this process. It must succeed. */
    public static void run(List<String> args) {
        StringWriter err = new StringWriter();
        int status = Main.run(new Terminal(new StringWriter(), err, null), args.toArray(String[]::new));
        assertThat(status).as("sinew %s: %s", String.join(" ", args), err).isZero();
    }

    public static CommandLine parser() {
        return new CommandLine(new Main(new Terminal(new StringWriter(), new StringWriter(), null)));
    }
}
