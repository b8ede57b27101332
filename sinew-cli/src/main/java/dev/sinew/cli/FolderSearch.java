package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.io.format.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Finds the model files that a folder stands for. */
final class FolderSearch {
    @Option(
            names = {"-r", "--recursive"},
            description = "Search the folders inside a folder too. Results keep that layout.")
    private boolean recursive;

    /** By name. Hidden files and folders, and links to folders, are left out. */
    List<Path> modelsIn(Path folder) {
        List<Path> found = search(folder);
        if (found.isEmpty()) {
            throw new InputException(folder + ": no .bvh, .fbx, .gltf, .glb, .vrm or .vrma file in this folder."
                    + (recursive ? "" : " To search the folders inside it, give --recursive."));
        }
        return found;
    }

    private List<Path> search(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .sorted()
                    .flatMap(entry -> recursive && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                            ? search(entry).stream()
                            : Stream.of(entry).filter(file -> FileNames.isModel(file) && !Files.isDirectory(file)))
                    .toList();
        } catch (IOException e) {
            throw new InputException(folder + ": cannot read: " + FileErrors.cause(e), e);
        }
    }
}
