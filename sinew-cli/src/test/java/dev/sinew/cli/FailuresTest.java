package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.io.Mannequin;
import dev.sinew.io.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailuresTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** Each command that writes fails with these words, and leaves its output and the folder as they were. */
    private void refuses(List<Object> arguments, String... words) throws IOException {
        for (List<String> command : List.of(List.of("bake", "out.glb"), List.of("render", "out.png"))) {
            Path out = file(command.get(1), "earlier work");
            List<Path> before = listing();
            sinew(Stream.concat(Stream.of(command.get(0), "-o", out), arguments.stream())
                            .toArray())
                    .fails(words);
            assertThat(out).hasContent("earlier work");
            assertThat(listing()).isEqualTo(before);
        }
    }

    private void refusesFile(Path input, String... words) throws IOException {
        refuses(List.of(input), words);
        assertThat(sinew("inspect", input, "--json").fails(words).out()).isEmpty();
    }

    private void refusesRig(String text, String... words) throws IOException {
        refuses(List.of("mannequin", "--rig", file("my.rig.json", text)), words);
    }

    private List<Path> listing() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    @Test
    void missingAndEmptyFilesAreNamed() throws IOException {
        refusesFile(folder.resolve("absent.glb"), "absent.glb", "cannot read");
        refusesFile(file("nothing.bvh", ""), "nothing.bvh", "empty");
        refuses(List.of("mannequin", "--rig", folder.resolve("absent.json")), "absent.json", "no such file");
    }

    @Test
    void truncatedFilesAreRefused() throws IOException {
        byte[] whole = Models.bytes(Mannequin.model(), "whole.glb");
        refusesFile(Files.write(folder.resolve("cut.glb"), Arrays.copyOf(whole, 5000)), "cut.glb", "5000");
        refusesFile(file("cut.bvh", Samples.ARM.substring(0, Samples.ARM.length() - 6)), "cut.bvh", "line 26");
    }

    @Test
    void malformedFilesNameTheLineAndText() throws IOException {
        refusesFile(file("bad.bvh", Samples.ARM.replace("45", "4x5")), "bad.bvh", "line 25", "4x5");
        refusesFile(file("bad.gltf", "{\n\"nodes\": [}"), "bad.gltf", "line 2");
    }

    @Test
    void aNodeCycleIsNamed() throws IOException {
        String cycle = """
                {"asset": {"version": "2.0"}, "nodes": [{"children": [1]}, {"children": [0]}]}""";
        refusesFile(file("loop.gltf", cycle), "loop.gltf", "nodes[", "cycle");
    }

    @Test
    void fbxThatIsCutOrTooOldIsToldTheMend() throws IOException {
        refusesFile(file("hero.fbx", "Kaydara FBX Binary  "), "hero.fbx", "cut short");
        refusesFile(
                file("old.fbx", "FBXHeaderExtension: {\nFBXVersion: 6100\n}"), "old.fbx", "FBX 6.1", "Export it again");
    }

    @Test
    void misspeltNamesGetASuggestion() throws IOException {
        refusesRig(Samples.REACH.replace("leftHand", "leftHnad"), "my.rig.json", "components[0].tip", "\"leftHand\"?");
        refusesRig(Samples.REACH.replace("target", "traget"), "my.rig.json", "components[0]", "\"target\"?");
        refusesRig("{\n\"components\": [", "my.rig.json", "line 2");
        refuses(List.of("mannequin", "--clip", "wlak"), "wlak", "\"walk\"?");
    }

    @Test
    void debugAddsTheStackTraceWhereverItIsGiven() {
        Path absent = folder.resolve("absent.glb");
        assertThat(sinew("--debug", "inspect", absent).err()).contains("\tat dev.sinew");
        assertThat(sinew("inspect", absent, "--debug").err()).contains("\tat dev.sinew");
    }

    @Test
    void wrongUsageExitsWithTwo() {
        Path out = folder.resolve("out.glb");
        assertThat(sinew().status()).isEqualTo(2);
        sinew("bkae").isWrongUsage("bkae", "\"bake\"?");
        sinew("inspect").isWrongUsage("FILE", "sinew inspect --help");
        sinew("bake", "mannequin").isWrongUsage("--output");
        sinew("bake", "mannequin", "-o", out, "--speed", 2).isWrongUsage("--speed");
        sinew("bake", "mannequin", "-o", out, "--fps", 0).isWrongUsage("--fps", "above 0");
        sinew("bake", "mannequin", "-o", out, "--fps", "NaN").isWrongUsage("--fps", "not a number");
        sinew("bake", "mannequin", "-o", out, "--duration", -1).isWrongUsage("--duration", "0 or more");
        sinew("bake", "mannequin", "-o", folder.resolve("out.obj")).isWrongUsage(".obj", ".glb");
        assertThat(folder).isEmptyDirectory();
    }
}
