package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.limb.TwistSpread;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RealTwistTest {
    @Test
    void makeHumansForearmBoneTakesItsShareAndTheHandStays() {
        Skeleton skeleton =
                Models.read(RealData.file("bvh/makehuman_tpose.bvh")).skeleton();
        Humanoid body = Humanoid.detect(skeleton);
        int elbow = skeleton.joint("lowerarm01.L"), twist = skeleton.joint("lowerarm02.L");
        int wrist = skeleton.joint("wrist.L");
        Pose pose = new Pose(skeleton);
        Vector3f forearm = at(pose, wrist).sub(at(pose, elbow));
        float share = at(pose, twist).sub(at(pose, elbow)).dot(forearm) / forearm.lengthSquared();
        pose.turnInModel(wrist, Rotations.axisAngle(forearm.normalize(new Vector3f()), 2, new Quaternionf()));
        Rig rig = new Rig(body);
        rig.add(TwistSpread.of(body));
        Pose solved = rig.solve(pose, 0, new Pose(skeleton));

        assertThat(share).isBetween(0.3f, 0.7f);
        assertThat(turnBetween(pose, solved, twist)).isCloseTo(2 * share, within(1e-4f));
        assertThat(turnBetween(pose, solved, wrist)).isLessThan(1e-5f);
        assertThat(at(solved, wrist).distance(at(pose, wrist))).isLessThan(1e-5f * forearm.length());
    }

    private static Vector3f at(Pose pose, int joint) {
        return pose.modelPosition(joint, new Vector3f());
    }

    private static float turnBetween(Pose a, Pose b, int joint) {
        return Rotations.angle(a.modelRotation(joint, new Quaternionf()), b.modelRotation(joint, new Quaternionf()));
    }
}
