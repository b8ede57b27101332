package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.io.internal.Formats;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** An OUT argument: a file whose extension picks its format or, with no extension, a folder. */
record Output(Path path, boolean isFolder) {
    static final String MODEL_HELP = "A .bvh, .fbx, .gltf, .glb, .vrm or .vrma file; with no extension, a folder.";

    /** Parses an OUT that takes models. */
    static final class ForModels implements ITypeConverter<Output> {
        @Override
        public Output convert(String text) {
            return parse(text, Formats.extensions());
        }
    }

    /** Parses an OUT that takes pictures. */
    static final class ForPictures implements ITypeConverter<Output> {
        @Override
        public Output convert(String text) {
            return parse(text, List.of("png", "gif"));
        }
    }

    private static Output parse(String text, List<String> extensions) {
        if (text.isEmpty()) {
            throw new TypeConversionException("the name is empty");
        }
        Path path = FileNames.optionPath(text);
        String extension = extension(text);
        if (extensions.contains(extension)) {
            return new Output(path, false);
        }
        if (extension.isEmpty() || Files.isDirectory(path)) {
            return new Output(path, true);
        }
        throw new TypeConversionException(text + ": unknown format ." + extension + ". End the name in ."
                + String.join(", .", extensions) + ", or in / for a folder");
    }

    /** Where the result for a FILE argument goes. In a folder it has the input's name and format. */
    Path fileFor(String input) {
        return fileFor(input, input.equals(Subcommand.MANNEQUIN) ? "glb" : extension(input));
    }

    /** Where the result for a FILE argument goes. In a folder it has the input's name, with this extension. */
    Path fileFor(String input, String extension) {
        if (!isFolder) {
            return path;
        }
        Path source = FileNames.path(input);
        String name = lastPart(input);
        Path file = path.resolve(
                extension(name).equals(extension) ? name : name.replaceFirst("\\.[^.]*$", "") + "." + extension);
        if (isSameFile(file, source)) {
            throw new InputException(
                    file + ": the result would replace its input. Choose another folder, or give -o the file itself.");
        }
        return file;
    }

    /** In lower case and without the dot; empty if there is none. */
    static String extension(String fileName) {
        String name = lastPart(fileName);
        int dot = name.lastIndexOf('.');
        return dot <= 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    private static String lastPart(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
    }

    /** Whether both exist and are one file, also through a link of either kind. */
    static boolean isSameFile(Path a, Path b) {
        try {
            return Files.exists(a) && Files.isSameFile(a, b);
        } catch (IOException e) {
            return false;
        }
    }
}
