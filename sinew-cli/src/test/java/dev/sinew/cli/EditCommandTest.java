package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Property;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class EditCommandTest {
    @TempDir
    Path folder;

    @Test
    void oneClipIsTrimmedRenamedAndKeptAlone() {
        Path out = folder.resolve("out.glb");
        sinew(
                        "edit",
                        "mannequin",
                        "--clip",
                        "idle",
                        "--start",
                        0.5,
                        "--end",
                        1.5,
                        "--rename",
                        "Rest",
                        "--only",
                        "-o",
                        out)
                .succeeds();
        assertThat(Models.read(out).clips()).singleElement().satisfies(clip -> {
            assertThat(clip.name()).isEqualTo("Rest");
            assertThat(clip.duration()).isCloseTo(1, within(0.02f));
        });
    }

    @Test
    void aRangeOutsideTheClipOrATakenNameLeavesTheOutputAsItWas() throws IOException {
        Path out = Files.writeString(folder.resolve("out.glb"), "precious");
        sinew("edit", "mannequin", "--clip", "walk", "--start", 50, "-o", out)
                .fails("from 50.0 s", "\"walk\"", "lasts");
        sinew("edit", "mannequin", "--clip", "walk", "--end", 50, "-o", out).fails("to 50.0 s", "\"walk\"", "lasts");
        sinew("edit", "mannequin", "--clip", "walk", "--rename", "idle", "-o", out)
                .fails("\"idle\" is taken");
        sinew("edit", "mannequin", "--rename", "all", "-o", out).fails("Choose the one clip");
        sinew("edit", "mannequin", "--start", 1, "--end", 0.5, "-o", out).isWrongUsage("before --start");
        sinew("retarget", "mannequin", "--clip", "walk", "--to", "mannequin", "--rename", "idle", "-o", out)
                .fails("\"idle\" is taken");
        assertThat(out).hasContent("precious");
    }

    @Test
    void aBvhFileGetsARootAndKeepsItsFrames() {
        Path out = folder.resolve("out.bvh"), take = RealData.file("bvh/accad_Female1_B03_Walk1.bvh");
        assertThat(sinew("edit", take, "--root-motion", "--reduce", 0.002, "-o", out)
                        .succeeds()
                        .err())
                .contains("--reduce is left out");
        Model rooted = Models.read(out);
        assertThat(rooted.skeleton().name(0)).isEqualTo("Root");
        assertThat(rooted.clips()
                        .get(0)
                        .curve(0, Property.TRANSLATION)
                        .orElseThrow()
                        .isConstant())
                .isFalse();
        assertThat(rooted.clips().get(0).duration())
                .isEqualTo(Models.read(take).clips().get(0).duration());
    }

    @Test
    void retargetGoesFromTakesToOneFinishedCharacter() {
        Path out = folder.resolve("game.glb");
        sinew(
                        "retarget",
                        RealData.file("bvh/cmu_09_01_run.bvh"),
                        RealData.file("bvh/accad_Female1_B03_Walk1.bvh"),
                        "--to",
                        "mannequin",
                        "--loop",
                        "--face-forward",
                        "--in-place",
                        "--reduce",
                        0.002,
                        "--only",
                        "-o",
                        out)
                .succeeds();
        JsonNode reports = sinew("check", out, "--json", "--fail-above", "seam=0.005,seamAngle=1")
                .json();
        assertThat(reports)
                .hasSize(2)
                .allMatch(clip ->
                        clip.path("loops").asBoolean() && clip.path("onTheSpot").asBoolean());
    }

    @Test
    void checkFailsABuildAboveAThreshold() {
        Path half = folder.resolve("half.glb");
        sinew("edit", "mannequin", "--clip", "walk", "--end", 0.5, "--only", "-o", half)
                .succeeds();
        assertThat(sinew("check", half, "--fail-above", "seam=0.005", "--fail-above", "pops.mean=50")
                        .fails("\"walk\": seam is", "above 0.005")
                        .out())
                .contains("seamSpeed");
        sinew("check", half, "--fail-above", "slidding=1").isWrongUsage("sliding");
    }
}
