package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.editor.Editor;
import dev.sinew.io.Model;
import java.io.IOException;
import java.net.BindException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "editor", description = "Opens the editor in a browser, and prints its address.")
final class EditorCommand extends Subcommand {
    /** The browser keeps unsaved edits by address, so the editor comes back to the same port when it can. */
    private static final int USUAL_PORT = 7463;

    private static final int LAST_PORT = 65_535;

    @Parameters(arity = "0..1", paramLabel = "FILE", description = FILE_HELP)
    private @Nullable String file;

    @Option(
            names = "--rig",
            paramLabel = "RIG",
            description = "The rig file that Save writes. It is opened if it is there.")
    private @Nullable Path rig;

    @Option(names = "--port", paramLabel = "N", description = "0 picks a free one. Default: 7463 if it is free.")
    private @Nullable Integer port;

    @Option(names = "--no-open", description = "Only print the address.")
    private boolean noOpen;

    @Override
    void run() {
        if (port != null && (port < 0 || port > LAST_PORT)) {
            throw wrongUsage("--port is " + port + "; it must be from 0 to " + LAST_PORT);
        }
        try (Editor editor = start(file == null ? null : openCharacter(file, null))) {
            terminal().out().println(editor.address());
            terminal().out().flush();
            if (!noOpen) {
                browse(editor.address());
            }
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Editor start(@Nullable Model model) {
        try {
            return Editor.start(model, rig, port != null ? port : USUAL_PORT);
        } catch (InputException e) {
            if (port == null && e.getCause() instanceof BindException) {
                return Editor.start(model, rig, 0);
            }
            throw e;
        }
    }

    private void browse(URI address) {
        String system = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        String opener = system.startsWith("windows") ? "explorer" : system.startsWith("mac") ? "open" : "xdg-open";
        try {
            new ProcessBuilder(opener, address.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            terminal().warn("editor", "no browser could be started. Open the address in one yourself.");
        }
    }
}
