package dev.sinew.io.fbx.mesh;

import dev.sinew.internal.SizeLimit;
import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.format.ModelFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the picture of a texture: in the file itself, or else under its folder, by the relative path or the bare name.
 * No path in a file leads anywhere else, by {@code ..} or by a link.
 */
final class TextureFiles {
    private static final List<String> PATH_RECORDS = List.of("RelativeFilename", "FileName", "Filename");

    /** Where exporters and asset packs put pictures, beside the folder that is named after the file. */
    private static final List<String> USUAL_FOLDERS = List.of("", "textures/", "Textures/");

    private final @Nullable Path folder;
    private final String mediaFolder;

    /** A picture that several textures use is embedded only once. */
    private final Map<String, byte[]> embedded = new HashMap<>();

    /** What came from other files, by texture. */
    final Map<Element, byte[]> separate = new LinkedHashMap<>();

    private final Map<Path, byte[]> loaded = new HashMap<>();
    private final MemoryBudget memory = new MemoryBudget("its textures");
    private final Consumer<String> warnings;

    TextureFiles(Document document, ModelFile file, Consumer<String> warnings) {
        this.warnings = warnings;
        folder = file.folder();
        mediaFolder = file.name().replaceFirst("(\\.[^.]*)?$", ".fbm/");
        for (Element video : document.all("Video")) {
            content(video).ifPresent(picture -> paths(video).forEach(path -> embedded.putIfAbsent(path, picture)));
        }
    }

    /** The picture's file name, without its folders. */
    static String name(Element texture) {
        return allPaths(texture).stream()
                .findFirst()
                .map(TextureFiles::bareName)
                .orElse(texture.name());
    }

    /** Empty, with a warning, if it is not to be found. */
    Optional<byte[]> picture(Element texture) {
        List<String> paths = allPaths(texture);
        Optional<byte[]> found = texture.sources("Video").stream()
                .flatMap(video -> content(video).stream())
                .findFirst()
                .or(() ->
                        paths.stream().filter(embedded::containsKey).findFirst().map(embedded::get));
        if (found.isEmpty()) {
            found = candidates(paths).stream()
                    .map(this::load)
                    .filter(Optional::isPresent)
                    .map(Optional::get)
                    .findFirst();
            found.ifPresent(picture -> separate.put(texture, picture));
        }
        if (found.isEmpty() && !paths.isEmpty()) {
            warnings.accept("the texture \"" + name(texture) + "\" is "
                    + (folder == null
                            ? "a separate file, which a stream cannot reach. Read from a path, or export with the textures embedded."
                            : "not in the file or its folder. Copy it there, or export with the textures embedded."));
        }
        return found;
    }

    private List<String> candidates(List<String> paths) {
        Set<String> all = new LinkedHashSet<>(paths);
        for (String path : paths) {
            USUAL_FOLDERS.forEach(usual -> all.add(usual + bareName(path)));
            all.add(mediaFolder + bareName(path));
        }
        return List.copyOf(all);
    }

    private Optional<byte[]> load(String path) {
        try {
            Path relative = Path.of(path).normalize();
            if (folder == null
                    || relative.getRoot() != null
                    || relative.startsWith("..")
                    || !Files.isRegularFile(folder.resolve(relative))) {
                return Optional.empty();
            }
            Path real = folder.resolve(relative).toRealPath();
            if (real.startsWith(folder.toRealPath()) && !loaded.containsKey(real)) {
                memory.spend(Files.size(real));
                loaded.put(real, FileErrors.readAll(real, SizeLimit.MODEL_BYTES));
            }
            return Optional.ofNullable(loaded.get(real));
        } catch (InvalidPathException e) {
            return Optional.empty();
        } catch (IOException e) {
            warnings.accept("cannot read the texture \"" + path + "\": " + FileErrors.cause(e));
            return Optional.empty();
        }
    }

    private static Optional<byte[]> content(Element video) {
        List<Object> values = video.node().child("Content").values();
        return !values.isEmpty() && values.get(0) instanceof byte[] picture && picture.length > 0
                ? Optional.of(picture)
                : Optional.empty();
    }

    private static List<String> allPaths(Element texture) {
        return Stream.concat(Stream.of(texture), texture.sources("Video").stream())
                .flatMap(TextureFiles::paths)
                .distinct()
                .toList();
    }

    private static Stream<String> paths(Element element) {
        return PATH_RECORDS.stream()
                .map(name -> element.node().child(name).text(0).replace('\\', '/'))
                .filter(path -> !path.isEmpty());
    }

    private static String bareName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
