package dev.sinew.io.format;

import dev.sinew.internal.SizeLimit;
import dev.sinew.io.ReadOption;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file that a {@link Format} is asked to read: on disk, or the bytes of a stream. */
public final class ModelFile {
    private final String name;
    private final @Nullable Path path;
    private final List<ReadOption> options;
    private final byte @Nullable [] bytes;

    private ModelFile(String name, @Nullable Path path, byte @Nullable [] bytes, List<ReadOption> options) {
        this.name = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
        this.path = path;
        this.bytes = bytes;
        this.options = options;
    }

    public static ModelFile of(Path path, ReadOption... options) throws IOException {
        FileErrors.size(path, SizeLimit.MODEL_BYTES);
        // A pipe can be read only once.
        byte[] bytes = Files.isRegularFile(path) ? null : FileErrors.readAll(path, SizeLimit.MODEL_BYTES);
        return new ModelFile(path.toString(), path, bytes, List.of(options));
    }

    /** Reads {@code in} to its end, and leaves it open. */
    public static ModelFile of(InputStream in, String name, ReadOption... options) throws IOException {
        return new ModelFile(name, null, FileErrors.readAll(in, SizeLimit.MODEL_BYTES), List.of(options));
    }

    /** Without its folder. */
    public String name() {
        return name;
    }

    /** Where the files that it refers to must lie; null for a stream. */
    public @Nullable Path folder() {
        return path == null ? null : path.toAbsolutePath().getParent();
    }

    public boolean has(ReadOption option) {
        return options.contains(option);
    }

    /** The path, if it can be opened and read in parts: a file may be larger than the memory. */
    public Optional<Path> onDisk() {
        return Optional.ofNullable(bytes == null ? path : null);
    }

    /** The whole file, which the caller must not change. */
    public byte[] bytes() throws IOException {
        return bytes != null ? bytes : FileErrors.readAll(Objects.requireNonNull(path), SizeLimit.MODEL_BYTES);
    }

    /** Its first bytes, at most this many. */
    public byte[] head(int count) throws IOException {
        try (InputStream in =
                bytes != null ? new ByteArrayInputStream(bytes) : Files.newInputStream(Objects.requireNonNull(path))) {
            return in.readNBytes(count);
        }
    }
}
