package dev.sinew.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Independent readers of the files that Sinew writes. Each call is one Node process, so give it many files. */
public final class NodeJudges {
    private NodeJudges() {}

    /** For each file, the codes of the errors that the Khronos validator finds, once for each occurrence. */
    public static List<List<String>> validatorErrors(List<Path> files) {
        return judge("judges/validate.js", files).stream()
                .map(line -> Pattern.compile(" ")
                        .splitAsStream(line)
                        .filter(code -> !code.isEmpty())
                        .toList())
                .toList();
    }

    /**
     * For each source and the copy that follows it, how far apart three.js puts their joints at the key times of every
     * clip, as a share of the body's size; NaN if it cannot read or pair them. A BVH copy holds the first clip, or clip N
     * if its name ends in {@code .clipN.bvh}.
     */
    public static List<Double> jointErrors(List<Path> sourcesAndCopies) {
        return judge("judges/compare.js", sourcesAndCopies).stream()
                .map(Double::valueOf)
                .toList();
    }

    /**
     * For each FBX file and the JSON file of samples that follows it, how far three.js puts a joint from its sample, as a
     * share of the body's size; NaN if it cannot read them.
     */
    public static List<Double> fbxErrors(List<Path> filesAndSamples) {
        return judge("judges/fbx.js", filesAndSamples).stream()
                .map(Double::valueOf)
                .toList();
    }

    /** Runs Node in the project's root and returns the lines that it prints. It must exit with 0. */
    public static List<String> node(List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(Needs.program("node").toString()));
        command.addAll(arguments);
        Path root = Needs.projectRoot();
        Needs.that(Files.isDirectory(root.resolve("node_modules/three")), "no npm packages; run npm ci in " + root);
        try {
            Process process = new ProcessBuilder(command)
                    .directory(root.toFile())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new AssertionError(arguments.get(0) + " failed:\n" + output);
            }
            return output.lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> judge(String script, List<Path> files) {
        List<String> arguments = new ArrayList<>(List.of(script));
        files.forEach(file -> arguments.add(file.toAbsolutePath().toString()));
        return node(arguments);
    }
}
