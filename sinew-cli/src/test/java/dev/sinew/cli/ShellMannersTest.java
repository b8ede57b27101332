package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
}
