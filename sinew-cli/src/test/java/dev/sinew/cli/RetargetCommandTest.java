package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetargetCommandTest {
    @TempDir
    Path folder;

    private static Path run() {
        return RealData.file("bvh/cmu_09_01_run.bvh");
    }

    private Run retarget(Object... options) {
        Object[] usual = {"retarget", run(), "--to", "mannequin", "-o", folder.resolve("out.glb")};
        return sinew(Stream.concat(Stream.of(usual), Stream.of(options)).toArray());
    }

    private Clip retargeted(Object... options) {
        retarget(options).succeeds();
        return Models.read(folder.resolve("out.glb")).clip("cmu_09_01_run");
    }

    private static Vector3f atEnd(Clip clip, Slot slot) {
        int joint = Humanoid.detect(clip.skeleton()).joint(slot);
        return clip.sample(clip.duration(), new Pose(clip.skeleton())).modelPosition(joint, new Vector3f());
    }

    @Test
    void aClipWhoseNameIsTakenIsToldItsNewOne() throws IOException {
        Path walk = Files.copy(run(), folder.resolve("walk.bvh")), out = folder.resolve("out.glb");
        assertThat(sinew("retarget", walk, "--to", "mannequin", "-o", out)
                        .succeeds()
                        .err())
                .contains("it is called \"walk-2\"");
        assertThat(Models.read(out).clips()).extracting(Clip::name).contains("walk", "walk-2");
        assertThat(retarget().succeeds().err()).doesNotContain("was taken");
    }

    @Test
    void aFileKeepsItsNameBeforeATakeOfAnEarlierFile() throws IOException {
        Path takes = Files.createDirectory(folder.resolve("takes")), out = folder.resolve("out.glb");
        sinew("bake", "mannequin", "-o", takes.resolve("gaits.glb")).succeeds();
        Files.copy(run(), takes.resolve("walk.bvh"));
        sinew("retarget", takes, "--to", "mannequin", "--only", "--end", "0.3", "-o", out)
                .succeeds();
        assertThat(Models.read(out).clips())
                .extracting(Clip::name)
                .contains("walk", "gaits_walk")
                .doesNotContain("walk-2");
    }

    @Test
    void whatInspectWarnsOfIsPassedOn() {
        Path capture = RealData.file("bvh/rokoko_dance.bvh"), robot = RealData.file("characters/RobotExpressive.glb");
        assertThat(sinew("retarget", capture, "--to", robot, "--show-map")
                        .succeeds()
                        .err())
                .contains("a T-pose was worked out", "is not under");
        assertThat(sinew("check", robot, "--clip", "Idle").err()).contains("is not under");
        assertThat(sinew("bake", robot, "--duration", 0.1, "-o", folder.resolve("baked.glb"))
                        .succeeds()
                        .err())
                .contains("is not under");
    }

    @Test
    void addingBvhOffsetsReadsASourceWhosePositionsCountFromThem() throws IOException {
        Path plain = LargeFiles.person(folder.resolve("plain.bvh"), 0, 3, false);
        // The root's OFFSET is raised by 7, and its height in each frame lowered by as much.
        String[] halves = Files.readString(plain).split("(?<=Frame Time: \\S{1,20}\n)", 2);
        Matcher root = Pattern.compile("OFFSET \\S+ \\S+ \\S+").matcher(halves[0]);
        Files.writeString(plain, root.replaceFirst("OFFSET 0 7 0") + halves[1]);
        String lowered = Pattern.compile("(?m)^(\\S+ )(\\S+)")
                .matcher(halves[1])
                .replaceAll(row -> row.group(1) + (Double.parseDouble(row.group(2)) - 7));
        Path relative = Files.writeString(folder.resolve("relative.bvh"), root.replaceFirst("OFFSET 0 7 0") + lowered);

        assertThat(hipsHeight(relative, "--add-bvh-offsets")).isCloseTo(hipsHeight(plain), within(1e-4f));
        assertThat(hipsHeight(relative)).isLessThan(hipsHeight(plain) - 0.03f);
    }

    private float hipsHeight(Path source, Object... options) {
        Path out = folder.resolve("out.bvh");
        Object[] usual = {"retarget", source, "--to", "mannequin", "--floor", 0, "--no-contacts", "-o", out};
        sinew(Stream.concat(Stream.of(usual), Stream.of(options)).toArray()).succeeds();
        return atEnd(Models.read(out).clips().get(0), Slot.HIPS).y;
    }

    @Test
    void manyMotionsGoIntoOneFileSortedAndABadOneIsReported() throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.bvh"), "HIERARCHY"), out = folder.resolve("all.glb");
        Run run = sinew(
                "retarget", run(), bad, RealData.file("bvh/accad_Female1_C03_Run.bvh"), "--to", "mannequin", "-o", out);
        run.fails("bad.bvh");
        assertThat(Models.read(out).clips().stream()
                        .skip(Mannequin.model().clips().size())
                        .map(Clip::name))
                .containsExactly("accad_Female1_C03_Run", "cmu_09_01_run");
    }

    @Test
    void aFolderGetsAResultForEachInputInTheCharactersFormat() throws IOException {
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.copy(run(), in.resolve("a.bvh"));
        Files.copy(run(), in.resolve("b.bvh"));
        sinew("retarget", in, "--to", RealData.file("characters/debug_robot_vrm1.vrm"), "-o", folder.resolve("out"))
                .succeeds();
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("a.vrm", "b.vrm");
    }

    @Test
    void aResultInAFolderNeverReplacesTheCharacter() {
        Path character = folder.resolve("cmu_09_01_run.glb");
        Models.write(Mannequin.model(), character);
        sinew("retarget", run(), "--to", character, "-o", folder).fails("would replace");
    }

    @Test
    void clipsWhoseNamesAreTakenGetTheirSourcesInFront() {
        Model mannequin = Mannequin.model();
        String name = mannequin.clips().get(0).name();
        sinew("retarget", "mannequin", "--to", "mannequin", "--clip", 0, "-o", folder.resolve("out.glb"))
                .succeeds();
        assertThat(Models.read(folder.resolve("out.glb")).clips())
                .last()
                .extracting(Clip::name)
                .isEqualTo("mannequin_" + name);
    }

    @Test
    void theCalibrationFrameIsReportedAndCanBeDropped() {
        assertThat(retarget().err()).contains("calibration T-pose", "--drop-t-pose");
        float whole = Models.read(run()).clips().get(0).duration();
        assertThat(retargeted().duration()).isEqualTo(whole);
        assertThat(retargeted("--drop-t-pose").duration()).isCloseTo(whole - 1 / 120f, within(1e-4f));
    }

    @Test
    void optionsShapeTheMotion() {
        Vector3f hand = atEnd(retargeted("--no-contacts"), Slot.LEFT_HAND);
        assertThat(atEnd(retargeted("--no-contacts", "--mirror"), Slot.RIGHT_HAND)
                        .mul(-1, 1, 1)
                        .distance(hand))
                .isLessThan(1e-3f);
        assertThat(atEnd(retargeted("--in-place", "--steps", "lowerBody,floorContact", "--detail", "low"), Slot.HIPS).z)
                .isCloseTo(0, within(0.1f));
        assertThat(retargeted("--start", 0.25, "--end", 0.75, "--fps", 10).duration())
                .isEqualTo(0.5f);
    }

    @Test
    void theMapCanBeShownAndCorrected() throws IOException {
        assertThat(sinew("retarget", run(), "--to", "mannequin", "--show-map")
                        .succeeds()
                        .out())
                .contains("from \"LeftToeBase\"");
        Path map = Files.writeString(folder.resolve("map.json"), "{\"humanoid\": {\"leftToes\": null}}");
        assertThat(retarget("--show-map", "--source-map", map).succeeds().out()).doesNotContain("LeftToeBase");
    }

    @Test
    void mistakesAreExplainedAndWriteNothing() {
        sinew("retarget", run(), "--to", "mannequin").isWrongUsage("--output");
        retarget("--steps", "leftLge").isWrongUsage("leftLeg");
        retarget("--start", 2, "--end", 1).isWrongUsage("before");
        retarget("--start", 20).fails("cmu_09_01_run.bvh", "lasts");
        retarget("--match-world").fails("--unit");
        retarget("--root-bone", "nothing").fails("--root-bone", "no joint");
        sinew("retarget", RealData.file("characters/Fox.glb"), "--to", "mannequin", "-o", folder.resolve("out.glb"))
                .fails("Fox.glb", "no humanoid", "4 legs", "chains");
        sinew(
                        "retarget",
                        RealData.file("characters/RiggedSimple.glb"),
                        "--to",
                        "mannequin",
                        "-o",
                        folder.resolve("out.glb"))
                .fails("RiggedSimple.glb", "no humanoid", "leftUpperLeg", "--source-map");
        assertThat(folder).isEmptyDirectory();
    }
}
