package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RigCommandTest {
    @TempDir
    Path folder;

    @Test
    void bakingWithTheFileChangesNothingAndTheOutputSaysHowToGoOn() {
        Path rig = folder.resolve("a.rig.json"), baked = folder.resolve("a.glb");
        assertThat(sinew("rig", "mannequin", "-o", rig).succeeds().out()).contains("\"weight\" to 1");
        assertThat(rig).content().contains("leftHandTarget", "rightKneePole", "\"character\"");
        assertThat(sinew("bake", "mannequin", "--rig", rig, "-o", baked)
                        .succeeds()
                        .err())
                .isEmpty();
        Clip before = Mannequin.model().clips().get(0),
                after = Models.read(baked).clips().get(0);
        assertThat(after.sample(0.5f, new Pose(after.skeleton())).modelMatrices())
                .containsExactly(
                        before.sample(0.5f, new Pose(before.skeleton())).modelMatrices(), within(1e-5f));
    }

    @Test
    void forACharacterWithNoMotionItSaysThatTheLimbsAreLiveAndWhichHaveNoPole() {
        Path rig = folder.resolve("a.rig.json"), file = RealData.file("characters/valid_avatar_meshopt.glb");
        assertThat(sinew("rig", file, "-o", rig).succeeds().out())
                .contains("are live", "leftLeg")
                .doesNotContain("leftArm");
    }

    @Test
    void aFoxIsRefusedAndNothingIsWritten() {
        Path rig = folder.resolve("fox.rig.json");
        sinew("rig", RealData.file("characters/Fox.glb"), "-o", rig).fails("Fox.glb", "humanoid");
        assertThat(rig).doesNotExist();
    }

    @Test
    void aModelsNameIsNoPlaceForARigFile() {
        sinew("rig", "mannequin", "-o", folder.resolve("a.glb")).isWrongUsage(".rig.json");
    }
}
