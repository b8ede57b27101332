package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.io.internal.Formats;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import picocli.CommandLine.TypeConversionException;

/** What the names of files say. */
final class FileNames {
    private FileNames() {}

    static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            String remedy = name.chars().anyMatch(c -> c > 127)
                    ? ". Names outside ASCII need a UTF-8 locale: set LC_ALL=C.UTF-8"
                    : "";
            throw new InputException(name + ": not a file name: " + e.getReason() + remedy, e);
        }
    }

    /** {@link #path}, for an option's converter. */
    static Path optionPath(String name) {
        try {
            return path(name);
        } catch (InputException e) {
            throw new TypeConversionException(String.valueOf(e.getMessage()));
        }
    }

    static boolean isModel(Path file) {
        return Formats.extensions().contains(Output.extension(file.toString()));
    }

    /** What is equal for two names of one file. */
    static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            return file.toAbsolutePath();
        }
    }
}
