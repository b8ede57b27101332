package dev.sinew.io.format;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts the file system's failures into plain words. */
public final class FileErrors {
    private static final int PART = 1 << 16;

    private FileErrors() {}

    /** The whole file. One that is past the limit, or cannot fit in memory, is an {@code IOException}. */
    public static byte[] readAll(Path file, SizeLimit limit) throws IOException {
        checkRoom(size(file, limit));
        if (Files.isRegularFile(file)) {
            return Files.readAllBytes(file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            return readAll(in, limit);
        }
    }

    /** The same for a stream, which may have no end. It stays open. */
    public static byte[] readAll(InputStream in, SizeLimit limit) throws IOException {
        Chunks all = new Chunks();
        for (byte[] part = in.readNBytes(PART); part.length > 0; part = in.readNBytes(PART)) {
            if (all.size() + part.length > limit.most()) {
                throw new IOException(limit.refusal(limit.most() + 1L));
            }
            checkRoom(all.add(part).size());
        }
        return all.toArray();
    }

    /** The file's size in bytes, which is within the limit; 0 for a pipe. */
    public static int size(Path file, SizeLimit limit) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder");
        }
        long size = Files.size(file);
        if (size > limit.most()) {
            throw new IOException(limit.refusal(size));
        }
        return (int) size;
    }

    private static void checkRoom(long bytes) throws IOException {
        try {
            SizeLimit.checkMemory(bytes, "it");
        } catch (InputException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** The error for a file or stream that could not be read. */
    public static InputException cannotRead(String name, IOException e) {
        return new InputException(name + ": cannot read: " + cause(e), e);
    }

    /** The cause alone, without the path. */
    public static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
        return reason != null ? reason : e.getClass().getSimpleName();
    }
}
