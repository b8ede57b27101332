package dev.sinew.docs;

import dev.sinew.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The project's own files. */
final class Project {
    private static final Set<String> BUILT = Set.of("target", "node_modules");

    /** Paths from the root, with slashes. */
    static final List<String> FILES =
            filesUnder(Needs.projectRoot().toFile(), "").sorted().toList();

    private Project() {}

    static String read(String file) {
        try {
            return Files.readString(Needs.projectRoot().resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean has(String path) {
        return Files.exists(Needs.projectRoot().resolve(Path.of(path)));
    }

    /** Whether there is a source file for a class of this simple name, in any module and scope. */
    static boolean hasClass(String simpleName) {
        return FILES.stream().anyMatch(file -> file.endsWith("/" + simpleName + ".java"));
    }

    private static Stream<String> filesUnder(File folder, String prefix) {
        return Stream.of(folder.listFiles())
                .filter(file ->
                        !BUILT.contains(file.getName()) && !file.getName().matches("\\.(?!ci$).*"))
                .flatMap(file -> file.isDirectory()
                        ? filesUnder(file, prefix + file.getName() + "/")
                        : Stream.of(prefix + file.getName()));
    }
}
