package dev.sinew.io.internal;

import dev.sinew.InputException;
import dev.sinew.io.bvh.BvhFormat;
import dev.sinew.io.fbx.FbxFormat;
import dev.sinew.io.format.Format;
import dev.sinew.io.format.ModelFile;
import dev.sinew.io.gltf.GltfFormat;
import dev.sinew.io.gltf.VrmAnimationFormat;
import dev.sinew.io.gltf.VrmFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** The kinds of model file. A file's extension, in any case, picks one. */
public final class Formats {
    private static final List<Format> ALL = List.of(
            new BvhFormat(),
            new FbxFormat(),
            GltfFormat.TEXT,
            GltfFormat.BINARY,
            new VrmFormat(),
            new VrmAnimationFormat());

    /** Enough to tell a file that is not what its name says. */
    private static final int HEAD_BYTES = 64;

    private Formats() {}

    /** In lower case, without the dot. */
    public static List<String> extensions() {
        return ALL.stream().map(Format::extension).toList();
    }

    /** Whether a file of this name is of a known format, and that format has the trait. */
    public static boolean is(String fileName, Predicate<Format> trait) {
        return find(fileName).filter(trait).isPresent();
    }

    public static Format toRead(ModelFile file) throws IOException {
        byte[] start = file.head(HEAD_BYTES);
        String head = new String(start, StandardCharsets.ISO_8859_1);
        if (head.startsWith("version https://git-lfs")) {
            throw new InputException("this is a Git LFS pointer, not the file itself. Run git lfs pull.");
        }
        Format format = ALL.stream()
                .filter(known -> known.recognises(start))
                .findFirst()
                .orElseGet(() -> named(file.name()));
        if (head.isEmpty()) {
            throw new InputException("the file is empty. Copy or export it again.");
        }
        return format;
    }

    public static Format toWrite(String fileName) {
        return named(fileName);
    }

    private static Format named(String fileName) {
        String listed = String.join(", .", extensions()).replaceFirst(", (\\S+)$", " or $1");
        return find(fileName).orElseThrow(() -> new InputException("unknown format: the name must end in ." + listed));
    }

    private static Optional<Format> find(String fileName) {
        return ALL.stream()
                .filter(format -> hasExtension(fileName, format.extension()))
                .findFirst();
    }

    private static boolean hasExtension(String fileName, String extension) {
        return fileName.toLowerCase(Locale.ROOT).endsWith("." + extension);
    }
}
