package dev.sinew.io.internal;

import dev.sinew.InputException;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.FileErrors;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;

/** Writes a file whole or not at all. */
public final class OutputFiles {
    private OutputFiles() {}

    /**
     * Writes beside {@code file} and then moves into place, so that an existing file survives any failure. Missing
     * folders are made. An existing file keeps its permissions, and a link is written through.
     *
     * @throws InputException if it cannot be written
     */
    public static void write(Path file, byte[] bytes) {
        write(file, out -> out.write(bytes));
    }

    /** The same for content that is made as it is written. */
    public static void write(Path file, Encoded content) {
        try {
            replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), content);
        } catch (FileAlreadyExistsException e) {
            throw new InputException(file + ": cannot write: " + e.getFile() + " is a file, not a folder", e);
        } catch (IOException e) {
            throw new InputException(file + ": cannot write: " + FileErrors.cause(e), e);
        }
    }

    private static void replace(Path target, Encoded content) throws IOException {
        boolean exists = Files.exists(target);
        if (exists && !Files.isRegularFile(target)) {
            throw new IOException(Files.isDirectory(target) ? "it is a folder" : "it is not an ordinary file");
        }
        if (exists && !Files.isWritable(target)) {
            throw new IOException("it is read-only");
        }
        Path folder = target.getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Path temporary = target.resolveSibling(".sinew-" + UUID.randomUUID() + ".tmp");
        if (temporary.getFileSystem().equals(FileSystems.getDefault())) {
            // Ctrl+C does not reach the finally block.
            temporary.toFile().deleteOnExit();
        }
        try {
            try (FileChannel out =
                    FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
                }
                content.writeTo(Channels.newOutputStream(out));
                out.force(false);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
