package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Needs;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the command treats the terminal and the user's folders. */
class ShellMannersTest {
    @TempDir
    Path folder;

    @Test
    void outputThatCannotBeWrittenIsAFailure() throws IOException {
        Writer closed = Writer.nullWriter();
        closed.close();
        StringWriter err = new StringWriter();
        assertThat(Main.run(new Terminal(closed, err, null), "schema")).isEqualTo(1);
        assertThat(err.toString()).contains("standard output");
    }

    @Test
    void namesCannotBreakALineOrSteerTheTerminal() {
        String name = "a\nb\u009b31m";
        Skeleton.Builder joints = Skeleton.builder();
        joints.add(name, Skeleton.NONE, 0, 1, 0);
        Skeleton skeleton = joints.build();
        Path file = folder.resolve("odd.glb");
        Models.write(
                Model.of("odd", skeleton, List.of(Clip.builder(skeleton, name).build())), file);

        assertThat(sinew("inspect", file).succeeds().out()).contains("a?b?31m").doesNotContain("a\nb", "\u009b");
        assertThat(sinew("bake", file, "--clip", name + "x", "-o", folder.resolve("out.glb"))
                        .err())
                .hasLineCount(1)
                .doesNotContain("\u009b");
        assertThat(sinew("bake", file, "--clip", "x", "--debug", "-o", folder.resolve("out.glb"))
                        .err())
                .contains("\n\tat ")
                .doesNotContain("\u009b");
        Run json = sinew("inspect", file, "--json");
        assertThat(json.out()).doesNotContain("\u009b");
        assertThat(json.json().path("joints").get(0).path("name").asString()).isEqualTo(name);
    }

    @Test
    void aRecursiveSearchKeepsTheLayoutAndPassesOverItsOwnResults() throws IOException {
        for (String place : List.of("day1", "day2/late", ".hidden")) {
            Files.writeString(Files.createDirectories(folder.resolve(place)).resolve("arm.bvh"), Samples.ARM);
        }
        Path out = folder.resolve("out");
        sinew("edit", folder, "--end", 0.25, "-o", out).fails("--recursive");
        for (int run = 0; run < 2; run++) {
            sinew("edit", folder, "-r", "--end", 0.25, "-o", out).succeeds();
            try (var all = Files.walk(out)) {
                assertThat(all.filter(Files::isRegularFile))
                        .containsExactlyInAnyOrder(out.resolve("day1/arm.bvh"), out.resolve("day2/late/arm.bvh"));
            }
        }
    }

    @Test
    void theDemoLeavesAnEditedRigFile() throws IOException {
        Path rig = Files.writeString(folder.resolve("demo.rig.json"), Samples.REACH);
        assertThat(sinew("demo", "-o", folder).succeeds().err()).contains("demo.rig.json", "edited");
        assertThat(rig).hasContent(Samples.REACH);
    }

    @Test
    void aFrameTimeInMillisecondsIsPointedOut() throws IOException {
        Path file = Files.writeString(folder.resolve("slow.bvh"), Samples.ARM.replace("Time: 0.25", "Time: 33.33"));
        assertThat(sinew("inspect", file).succeeds().out()).contains("Warning", "line 23", "0.03333");
    }

    @Test
    void aSecondRunDoesNotRetargetTheFirstOnesResult() {
        Models.write(Mannequin.model().withOnlyClip(Mannequin.model().clipIndex("walk")), folder.resolve("take.bvh"));
        Path out = folder.resolve("all.glb");
        for (int run = 0; run < 2; run++) {
            sinew("retarget", folder, "--to", "mannequin", "--only", "-o", out).succeeds();
            assertThat(Models.read(out).clips()).extracting(Clip::name).containsExactly("take");
        }
    }

    @Test
    void aTrimShorterThanAFrameIsPointedOutUnlessItAsksForOnePose() {
        Path file = folder.resolve("walk.bvh"), out = folder.resolve("out.bvh");
        sinew("bake", "mannequin", "--clip", "walk", "--fps", 20, "-o", file).succeeds();
        assertThat(sinew("edit", file, "--start", 0.24, "--end", 0.26, "-o", out)
                        .succeeds()
                        .err())
                .contains("shorter than a frame", "one pose at 0.25 s");
        assertThat(sinew("edit", file, "--start", 0.25, "--end", 0.25, "-o", out)
                        .succeeds()
                        .err())
                .isEmpty();
    }

    /**
     * Java ends in the same way on Ctrl+C's SIGINT and on the SIGTERM that is sent here. A build that runs in the
     * background would pass SIGINT on as ignored.
     */
    @Test
    @Slow
    void anInterruptedWriteLeavesTheOldFileAndNoPartialOne() throws Exception {
        Needs.program("sh");
        Path out = Files.writeString(folder.resolve("long.bvh"), "old");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "bake",
                        "mannequin",
                        "--duration",
                        "2000",
                        "-o",
                        out.toString())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            while (entries().stream()
                    .noneMatch(file -> !file.equals(out) && file.toFile().length() > 0)) {
                assertThat(process.waitFor(2, TimeUnit.MILLISECONDS))
                        .as("it ended before a partial file was seen")
                        .isFalse();
            }
            process.destroy();
            assertThat(process.waitFor()).isNotZero();
        } finally {
            process.destroyForcibly();
        }
        assertThat(entries()).containsExactly(out);
        assertThat(out).hasContent("old");
    }

    private List<Path> entries() throws IOException {
        try (var all = Files.list(folder)) {
            return all.toList();
        }
    }
}
