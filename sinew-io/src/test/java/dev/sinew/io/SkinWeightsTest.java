package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SkinWeightsTest {
    @Test
    void handsWhoseWeightsSumToMoreThanOneTravelWithTheBody() {
        Model robot = Models.read(RealData.file("characters/RobotExpressive.glb"));
        Meshes meshes = Meshes.of(robot);
        Pose pose = new Pose(robot.skeleton());
        float[] before = meshes.in(pose).positions();
        pose.setModelPosition(0, pose.modelPosition(0, new Vector3f()).add(20, 0, 0));
        float[] after = meshes.in(pose).positions();
        for (int x = 0; x < before.length; x += 3) {
            assertThat(after[x] - before[x]).isCloseTo(20, within(1e-3f));
        }
    }
}
