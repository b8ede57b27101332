package dev.sinew.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times the packaged command on large inputs in a small heap, for the figures in docs/performance.md. It needs bash, for
 * the CPU time of a process. The arguments are a scratch folder, and any of the words refusals, long and deep.
 */
final class SizeBenchmark {
    private SizeBenchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        List<String> parts = List.of(args);
        if (parts.contains("refusals")) {
            for (LargeFiles.Refusal refusal : LargeFiles.refusals(folder)) {
                time(refusal.what(), 256, refusal.command().toArray());
            }
        }
        if (parts.contains("long")) {
            bakeLong(folder, false);
            bakeLong(folder, true);
        }
        if (parts.contains("deep")) {
            runDeep(folder, 1_000);
            runDeep(folder, 10_000);
        }
    }

    private static void bakeLong(Path folder, boolean moving) throws IOException, InterruptedException {
        Path rig = folder.resolve("person.rig.json");
        for (int frames : new int[] {10_000, 100_000}) {
            Path file = LargeFiles.person(folder.resolve("long.bvh"), 0, frames, moving);
            String what = frames + " frames, " + (Files.size(file) >> 20) + " MB";
            time(what + ", rig", 512, "rig", file, "-o", rig);
            for (String out : List.of("out.bvh", "out.glb")) {
                time(what + ", " + out, 512, "bake", file, "--rig", rig, "-o", folder.resolve(out));
            }
        }
    }

    private static void runDeep(Path folder, int depth) throws IOException, InterruptedException {
        Path bvh = LargeFiles.person(folder.resolve("deep.bvh"), depth, 30, false);
        for (List<Object> command : LargeFiles.everyCommand(bvh, folder)) {
            time(depth + " deep, " + command.get(0), 256, command.toArray());
        }
    }

    private static void time(String what, int heapMegabytes, Object... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("bash", "-c", "TIMEFORMAT='%R %U %S'; time \"$@\"", "bash"));
        command.addAll(List.of(
                "java", "-XX:+UseSerialGC", "-Xmx" + heapMegabytes + "m", "-jar", "sinew-cli/target/sinew.jar"));
        List.of(arguments).forEach(argument -> command.add(argument.toString()));
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<String> lines = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        String[] times = lines.get(lines.size() - 1).replace(',', '.').split(" ", -1);
        int status = process.waitFor();
        System.out.printf(
                Locale.ROOT,
                "%-36s %6s s, CPU %6.2f s  %s%n",
                what,
                times[0],
                Double.parseDouble(times[1]) + Double.parseDouble(times[2]),
                status == 0 ? "done" : lines.get(lines.size() - 2));
    }
}
