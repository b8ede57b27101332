package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateCommandTest {
    @TempDir
    Path folder;

    @Test
    void eachMotionIsAppendedUnderANameOfItsOwn() {
        Path out = folder.resolve("out.glb");
        sinew("generate", "dance", "-o", out).succeeds();
        sinew("generate", "look", out, "--clip", "walk", "-o", out).succeeds();
        sinew("generate", "walk", out, "-o", out).succeeds();
        assertThat(Models.read(out).clips())
                .extracting(Clip::name)
                .containsExactly("idle", "walk", "dance", "look", "walk2");
    }

    @Test
    void aWalkClimbsTheRigFilesGroundAtTheGivenSpeed() throws IOException {
        Path out = folder.resolve("out.glb");
        Path rig = Files.writeString(folder.resolve("slope.json"), """
                {"ground": {"plane": {"point": [0, 0, 0], "normal": [0, 1, -0.25]}}, "components": []}""");
        sinew("generate", "walk", "--rig", rig, "--speed", 0.8, "--duration", 6, "--fps", 20, "-o", out)
                .succeeds();
        Clip walk = Models.read(out).clip("walk2");
        Vector3f travel = at(walk, "hips", 6).sub(at(walk, "hips", 2));
        assertThat(walk.duration()).isEqualTo(6);
        assertThat(travel.z).isCloseTo(3.2f, within(0.02f));
        assertThat(travel.y).isCloseTo(0.8f, within(0.05f));
    }

    @Test
    void aBvhFileGetsTheNewMotion() {
        Path out = folder.resolve("out.bvh");
        sinew("generate", "walk", RealData.file("bvh/accad_Female1_A01_Stand.bvh"), "--duration", 3, "-o", out)
                .succeeds();
        Model walked = Models.read(out);
        assertThat(at(walked.clips().get(0), "Hips", 3)
                        .distance(at(walked.clips().get(0), "Hips", 0)))
                .isGreaterThan(200);
    }

    @Test
    void aSpeedThatIsClampedIsWarnedOf() {
        assertThat(sinew("generate", "walk", "--speed", 9, "--duration", 1, "-o", folder.resolve("out.glb"))
                        .succeeds()
                        .err())
                .contains("cannot keep up");
    }

    @Test
    void mistakesAreNamedAndWriteNothing() {
        Path out = folder.resolve("out.glb");
        sinew("generate", "run", "-o", out).isWrongUsage("\"run\"", "dance, walk or look");
        sinew("generate", "dance", "--speed", 1, "-o", out).isWrongUsage("--speed");
        sinew("generate", "look", "--through", "1,2", "-o", out).isWrongUsage("1,2");
        sinew("generate", "dance", "--clip", "idel", "-o", out).fails("idle");
        sinew("generate", "walk", RealData.file("characters/m2m_snake.glb"), "-o", out)
                .fails("m2m_snake.glb", "no legs");
        assertThat(out).doesNotExist();
    }

    private static Vector3f at(Clip clip, String joint, float time) {
        return clip.sample(time, new Pose(clip.skeleton()))
                .modelPosition(clip.skeleton().joint(joint), new Vector3f());
    }
}
