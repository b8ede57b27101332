package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.ground.Ground;
import dev.sinew.ground.MeshGround;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.format.Text;
import dev.sinew.io.internal.OutputFiles;
import dev.sinew.io.json.RigJson;
import dev.sinew.rig.RigDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes rig files: JSON, in which comments and trailing commas are accepted. */
public final class RigFiles {
    private RigFiles() {}

    /** Reads a file. A mesh ground's name is taken from the file's folder. */
    public static RigDefinition read(Path file) {
        String name = file.toString();
        try {
            return parse(
                    decode(FileErrors.readAll(file, SizeLimit.RIG_BYTES), name), name, mesh -> meshGround(file, mesh));
        } catch (IOException e) {
            throw FileErrors.cannotRead(name, e);
        }
    }

    /**
     * Reads to the end of {@code in}, which stays open. A mesh ground is left out, as a game has its own.
     *
     * @param name how errors name it
     */
    public static RigDefinition read(InputStream in, String name) {
        try {
            return parse(decode(FileErrors.readAll(in, SizeLimit.RIG_BYTES), name), name);
        } catch (IOException e) {
            throw FileErrors.cannotRead(name, e);
        }
    }

    /** Reads a rig file's text. A mesh ground is left out. */
    public static RigDefinition parse(String text, String name) {
        return parse(text, name, mesh -> null);
    }

    /** Writes a file whole, or not at all. */
    public static void write(RigDefinition definition, Path file) {
        OutputFiles.write(file, text(definition).getBytes(StandardCharsets.UTF_8));
    }

    /** The text that {@link #write} writes. */
    public static String text(RigDefinition definition) {
        return RigJson.print(definition.data());
    }

    /** The JSON Schema of rig files, with every kind of component that is installed. */
    public static String schema() {
        return RigJson.print(RigDefinition.schema());
    }

    private static RigDefinition parse(String text, String name, Function<String, @Nullable Ground> meshes) {
        Map<String, Object> data;
        try {
            data = RigJson.parse(text);
        } catch (InputException e) {
            throw e.at(name);
        }
        return RigDefinition.of(name, data, meshes);
    }

    private static String decode(byte[] bytes, String name) {
        String start = new String(bytes, 0, Math.min(bytes.length, 9), StandardCharsets.ISO_8859_1);
        if (start.startsWith("glTF") || start.equals("HIERARCHY")) {
            throw new InputException(name + ": this is a model, not a rig file. A rig file is JSON.");
        }
        return Text.decode(bytes);
    }

    private static Ground meshGround(Path rigFile, String mesh) {
        if (mesh.isBlank()) {
            throw new InputException("the name is empty. Name a glTF file, from the rig file's folder.");
        }
        try {
            Triangles triangles = Models.read(rigFile.resolveSibling(mesh)).triangles();
            if (triangles.indices().length == 0) {
                throw new InputException(
                        mesh + " has no triangles to stand on. Name a glTF file with a mesh in its scene.");
            }
            return new MeshGround(triangles.positions(), triangles.indices());
        } catch (InvalidPathException e) {
            throw new InputException("\"" + mesh + "\" is no file name: " + e.getReason(), e);
        }
    }
}
