package dev.sinew.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Real characters and motion capture, read where they lie: the folder in SINEW_DATA, else ../shared/data. Call it from
 * a test or a {@code @TestFactory}, which can skip, rather than from a static initialiser or an argument source.
 */
public final class RealData {
    private RealData() {}

    /** A file such as {@code "characters/Fox.glb"}. */
    public static Path file(String relative) {
        String given = System.getenv("SINEW_DATA");
        Path folder = given != null ? Path.of(given) : Needs.projectRoot().resolveSibling("shared/data");
        Needs.that(Files.isDirectory(folder), "no sample data in " + folder + "; set SINEW_DATA to its folder");
        return folder.resolve(relative);
    }

    /** Every glTF and VRM file, sorted. */
    public static List<Path> characters() {
        return under("characters", ".*\\.(gltf|glb|vrm|vrma)");
    }

    /** Every BVH file, sorted. */
    public static List<Path> motions() {
        return under("bvh", ".*\\.bvh");
    }

    /** Every FBX file of version 7, sorted. Beside each is a {@code .json} with what ufbx evaluates it to. */
    public static List<Path> fbx() {
        return under("fbx", "(?!.*_6100_).*\\.fbx");
    }

    /** The characters, then the motions. */
    public static List<Path> all() {
        return Stream.concat(characters().stream(), motions().stream()).toList();
    }

    private static List<Path> under(String folder, String pattern) {
        try (Stream<Path> files = Files.walk(file(folder))) {
            return files.filter(path -> path.toString().matches(pattern))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
