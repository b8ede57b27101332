package dev.sinew.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Where a command speaks: results on standard output; warnings, errors and progress on standard error. */
final class Terminal {
    /** Work that is done sooner shows no bar. */
    private static final Duration BAR_DELAY = Duration.ofMillis(1500);

    private static final String CONTROL = "[\\p{Cc}\\p{Zl}\\p{Zp}]";
    private static final int BAR_WIDTH = 72;
    private static final int STEPS = 100;

    private final PrintWriter out;
    private final PrintWriter err;
    private final @Nullable Duration progressAfter;
    private final long started = System.nanoTime();
    private boolean working;
    private boolean barShown;

    /** Progress shows once the command has run for {@code progressAfter}; never, if that is null. */
    Terminal(Writer out, Writer err, @Nullable Duration progressAfter) {
        this.out = new PrintWriter(out, true);
        this.err = new PrintWriter(err, true);
        this.progressAfter = progressAfter;
    }

    static Terminal ofProcess() {
        // Java cannot ask whether standard error is a terminal, so the launcher says.
        String told = System.getProperty("sinew.terminal");
        boolean interactive = told != null ? Boolean.parseBoolean(told) : hasConsole();
        return new Terminal(
                // System.out would hide a failed write.
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8),
                new OutputStreamWriter(System.err, StandardCharsets.UTF_8),
                interactive ? BAR_DELAY : null);
    }

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is newer than Java 17.
    private static boolean hasConsole() {
        return System.console() != null;
    }

    PrintWriter out() {
        return out;
    }

    PrintWriter err() {
        return err;
    }

    /** Prints one line of a result, while a progress bar may be showing. */
    synchronized void print(String line) {
        eraseBar();
        out.println(plain(line));
    }

    /** Warns about a file, or another place that the user can find. */
    void warn(Object place, String warning) {
        error("warning: " + place + ": " + warning);
    }

    synchronized void error(String message) {
        eraseBar();
        err.println("sinew: " + plain(message));
    }

    /** A trace keeps its lines and their indents, but its messages hold names too. */
    synchronized void printTrace(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        err.print(trace.toString().replaceAll("(?!\\r?\\n|\\t)" + CONTROL, "?"));
        err.flush();
    }

    /** Prints {@linkplain Json#text JSON}, which may have several lines. */
    synchronized void printJson(String json) {
        eraseBar();
        out.println(json);
    }

    /** Names come from files, and a terminal would obey the line breaks and other control characters in them. */
    private static String plain(String text) {
        return text.replaceAll(CONTROL, "?");
    }

    /** Runs {@code work} under a progress bar. The work is given a listener for its share done, and may ignore it. */
    <T> T progress(String task, Function<DoubleConsumer, T> work) {
        if (progressAfter == null) {
            return work.apply(share -> {});
        }
        setWorking(true);
        try (ProgressBar bar = ProgressBar.builder()
                .setTaskName(task)
                .setInitialMax(-1)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(200)
                .continuousUpdate()
                .setConsumer(new DelegatingProgressBarConsumer(this::showBar, BAR_WIDTH))
                .build()) {
            return work.apply(share -> bar.maxHint(STEPS).stepTo(Math.round(share * STEPS)));
        } finally {
            setWorking(false);
        }
    }

    private synchronized void setWorking(boolean working) {
        this.working = working;
        eraseBar();
    }

    private synchronized void showBar(String bar) {
        if (working && progressAfter != null && System.nanoTime() - started >= progressAfter.toNanos()) {
            err.append('\r').append(bar).flush();
            barShown = true;
        }
    }

    private void eraseBar() {
        if (barShown) {
            err.append('\r').append(" ".repeat(BAR_WIDTH)).append('\r').flush();
            barShown = false;
        }
    }
}
