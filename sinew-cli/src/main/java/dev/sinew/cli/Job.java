package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.ReadOption;
import dev.sinew.io.internal.OutputFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One file of a {@link Batch}, as its worker thread sees it. What it says is held back until that file's turn. */
final class Job {
    private final Subcommand command;
    private final String file;
    private final List<Runnable> inTurn = new ArrayList<>();
    private @Nullable Path result;

    Job(Subcommand command, String file) {
        this.command = command;
        this.file = file;
    }

    /** The FILE argument, or a file found in a folder. */
    String file() {
        return file;
    }

    /** Where the result goes, if the batch is {@link Batch#writingTo} somewhere. */
    Path result() {
        return Objects.requireNonNull(result);
    }

    void setResult(Path result) {
        this.result = result;
    }

    /** Reads the file and passes on its warnings. */
    Model open(ReadOption... options) {
        Model model =
                file.equals(Subcommand.MANNEQUIN) ? Mannequin.model() : Models.read(FileNames.path(file), options);
        model.warnings().forEach(this::warn);
        return model;
    }

    void warnAboutBody(Optional<Humanoid> body) {
        then(() -> command.warnAboutBody(file, body));
    }

    void warn(String warning) {
        then(() -> command.terminal().warn(file, warning));
    }

    /** Prints a line on standard output. */
    void print(String line) {
        then(() -> command.terminal().print(line));
    }

    /** Writes a model to {@link #result}. */
    void write(Model model) {
        Models.write(model, result(), this::warnAboutResult);
        print("Wrote " + result());
    }

    /** Writes {@link #result} whole or not at all, and says so. The encoder is given a listener for its warnings. */
    void write(Function<Consumer<String>, byte[]> encoder) {
        OutputFiles.write(result(), encoder.apply(this::warnAboutResult));
        print("Wrote " + result());
    }

    private void warnAboutResult(String warning) {
        then(() -> command.terminal().warn(result(), warning));
    }

    /** Has {@code step} run on the command's own thread, after the steps of all earlier files. */
    void then(Runnable step) {
        inTurn.add(step);
    }

    /** Returns whether the work went well. If not, the failure is reported in turn, with the file's name. */
    boolean attempt(Consumer<Job> work) {
        InputException failure;
        try {
            work.accept(this);
            return true;
        } catch (InputException e) {
            String message = String.valueOf(e.getMessage());
            boolean placed = message.startsWith(file) || (result != null && message.startsWith(result.toString()));
            failure = placed ? e : new InputException(file + ": " + withoutName(message), e);
        } catch (OutOfMemoryError e) {
            failure = new InputException(file + ": out of memory. Give Java more, as with SINEW_JAVA_OPTS=-Xmx8g.", e);
        } catch (RuntimeException | StackOverflowError e) {
            failure = new InputException(
                    file + ": internal error: " + e + ". Please report it, with what --debug prints.", e);
        }
        InputException reported = failure;
        then(() -> {
            throw reported;
        });
        return false;
    }

    void finish() {
        inTurn.forEach(command::attempt);
    }

    /** A model names itself without its folder. */
    private String withoutName(String message) {
        String name = Path.of(file).getFileName() + ": ";
        return message.startsWith(name) ? message.substring(name.length()) : message;
    }
}
