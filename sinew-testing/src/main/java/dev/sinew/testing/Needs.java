package dev.sinew.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;

/** Things outside the build that a test needs. Where one is missing the test skips, or fails if CI=true. */
public final class Needs {
    private Needs() {}

    /** The project's root folder. */
    public static Path projectRoot() {
        return Path.of(System.getProperty("sinew.root", "..")).toAbsolutePath().normalize();
    }

    /** Goes on only if {@code present}; {@code missing} says what is absent and how to get it. */
    public static void that(boolean present, String missing) {
        if (!present && "true".equals(System.getenv("CI"))) {
            throw new AssertionError(missing);
        }
        if (!present) {
            System.err.println("Skipped: " + missing);
            Assumptions.abort(missing);
        }
    }

    /** A program on the PATH. */
    public static Path program(String name) {
        Optional<Path> found = findProgram(name);
        that(found.isPresent(), name + " is not on the PATH");
        return found.orElseThrow();
    }

    /** The same for a program that even CI may lack. */
    public static Optional<Path> findProgram(String name) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
