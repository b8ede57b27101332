package dev.sinew.io.format;

import dev.sinew.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts the file system's failures into plain words. */
public final class FileErrors {
    private static final long LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    private FileErrors() {}

    /** The whole file. One that cannot fit in memory is an {@code IOException} rather than an {@code Error}. */
    public static byte[] readAll(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder");
        }
        long limit = Math.min(LARGEST_ARRAY, Runtime.getRuntime().maxMemory() / 2);
        if (Files.size(file) > limit) {
            throw new IOException("it has " + (Files.size(file) >> 20) + " MB, and there is room for " + (limit >> 20));
        }
        return Files.readAllBytes(file);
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
