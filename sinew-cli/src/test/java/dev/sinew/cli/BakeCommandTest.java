package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Property;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakeCommandTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static Vector3f position(Clip clip, String joint, float time) {
        return clip.sample(time, new Pose(clip.skeleton()))
                .modelPosition(clip.skeleton().joint(joint), new Vector3f());
    }

    private static float[] keyTimes(Clip clip, String joint) {
        return clip.curve(clip.skeleton().joint(joint), Property.ROTATION)
                .orElseThrow()
                .times()
                .toArray();
    }

    @Test
    void theChosenClipIsReplacedAndTheOthersAreKept() throws IOException {
        Path rig = file("reach.json", Samples.REACH),
                plain = folder.resolve("plain.glb"),
                out = folder.resolve("a.glb");
        sinew("bake", "mannequin", "-o", plain).succeeds();
        Run run =
                sinew("bake", plain, "--rig", rig, "--clip", "walk", "-o", out).succeeds();

        Model baked = Models.read(out);
        assertThat(run.err()).isEmpty();
        assertThat(baked.clips()).extracting(Clip::name).containsExactly("idle", "walk");
        assertThat(baked.clip("idle").tracks())
                .isEqualTo(Models.read(plain).clip("idle").tracks());
        assertThat(keyTimes(baked.clip("walk"), "leftLowerArm")[1]).isEqualTo(1 / 30f);
        assertThat(position(baked.clip("walk"), "leftHand", 0.5f).distance(0.25f, 1.3f, 0.3f))
                .isLessThan(1e-4f);
    }

    @Test
    void aProgramGetsTheSameBytes() throws IOException {
        Path rig = file("reach.json", Samples.REACH), out = folder.resolve("out.glb");
        sinew("bake", "mannequin", "--rig", rig, "--clip", 1, "--fps", 12, "-o", out)
                .succeeds();
        ModelBaker baker =
                ModelBaker.of(Mannequin.model()).rig(RigFiles.read(rig)).clip(1).fps(12);
        assertThat(out).hasBinaryContent(baker.bake().bytes("out.glb", warning -> {}));
        assertThat(keyTimes(Models.read(out).clip("walk"), "leftLowerArm"))
                .isEqualTo(baker.times().toArray());
    }

    @Test
    void conversionKeepsKeysAndInterpolation() {
        Path source = RealData.file("characters/InterpolationTest.glb"), out = folder.resolve("out.gltf");
        sinew("bake", source, "-o", out).succeeds();
        assertThat(Models.read(out).clips().stream().map(Clip::tracks).toList())
                .isEqualTo(
                        Models.read(source).clips().stream().map(Clip::tracks).toList());
    }

    @Test
    void bvhKeepsItsFrameTimesUnlessARateIsGiven() throws IOException {
        Path arm = file("arm.bvh", Samples.ARM), rig = file("none.json", "{\"components\": []}");
        Path out = folder.resolve("out.glb");
        sinew("bake", arm, "--rig", rig, "-o", out).succeeds();
        assertThat(keyTimes(Models.read(out).clip("0"), "Upper")).containsExactly(0, 0.25f, 0.5f);
        sinew("bake", arm, "--fps", 5, "-o", out).succeeds();
        assertThat(keyTimes(Models.read(out).clip("0"), "Upper")).containsExactly(0, 0.2f, 0.4f, 0.5f);
    }

    @Test
    void aDurationLoopsTheClip() throws IOException {
        Path out = folder.resolve("out.bvh");
        sinew("bake", file("arm.bvh", Samples.ARM), "--duration", 1.25, "-o", out)
                .succeeds();
        assertThat(Files.readString(out)).contains("Frames: 6", "Frame Time: 0.25");
        assertThat(position(Models.read(out).clip("0"), "Hand", 1.25f).distance(1.41421f, 1.41421f, 0))
                .isLessThan(1e-4f);
    }

    @Test
    void aFileWithNoClipGainsOneAsLongAsTheRigsKeys() throws IOException {
        Path still = file("still.bvh", Samples.ARM.replaceAll("(?s)Frames:.*", "Frames: 0\nFrame Time: 0.25\n"));
        Path rig = file("rig.json", """
                {"components": [{"type": "limb", "tip": "Hand", "target": {"keys": [
                  {"time": 0, "position": [1, 1, 0]}, {"time": 1.5, "position": [0, 1, 1]}]}}]}""");
        Path out = folder.resolve("out.glb");
        sinew("bake", still, "--rig", rig, "-o", out).succeeds();
        Clip clip = Models.read(out).clip("0");
        assertThat(clip.duration()).isEqualTo(1.5f);
        assertThat(position(clip, "Hand", 1.5f).distance(0, 1, 1)).isLessThan(1e-4f);
    }

    @Test
    void bvhGetsTheChosenClipAndSaysWhenItChoseForYou() {
        Path out = folder.resolve("out.bvh");
        float walk = Mannequin.model().clip("walk").duration();
        Run chosen = sinew("bake", "mannequin", "--clip", "walk", "-o", out).succeeds();
        assertThat(Models.read(out).clip("0").duration()).isCloseTo(walk, within(1 / 30f));
        assertThat(chosen.err()).doesNotContain("one clip");
        assertThat(sinew("bake", "mannequin", "-o", out).succeeds().err()).contains("one clip", "idle");
    }

    @Test
    void aNameWithNoExtensionIsAFolder() throws IOException {
        Path arm = file("arm.v2.bvh", Samples.ARM);
        sinew("bake", arm, "-o", folder.resolve("new/out")).succeeds();
        sinew("bake", "mannequin", "-o", folder + "/v1.2/").succeeds();
        assertThat(folder.resolve("new/out/arm.v2.bvh")).isNotEmptyFile();
        assertThat(folder.resolve("v1.2/mannequin.glb")).isNotEmptyFile();
        sinew("bake", arm, "-o", folder).fails("would replace its input");
        assertThat(arm).hasContent(Samples.ARM);
    }

    @Test
    void componentsThatCannotDoTheirJobAreWarnedOf() throws IOException {
        Path rig = file("rig.json", """
                {"targets": {"unset": {}}, "components": [
                  {"type": "limb", "tip": "leftHand", "target": "unset"},
                  {"type": "limb", "tip": "rightHand", "target": [-9, 1, 0], "name": "far"},
                  {"type": "limb", "tip": "leftFoot", "target": [0.1, 0.3, 0.2], "weight": 0.5}]}""");
        Run run = sinew("bake", "mannequin", "--rig", rig, "-o", folder.resolve("out.glb"));
        assertThat(run.succeeds().err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("rig.json: components[0]", "did nothing", "target"),
                        line -> assertThat(line).contains("components[1]", "far", "never reached"));
    }
}
