package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.gaze.LookAt;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.limb.LimbIk;
import dev.sinew.motion.Baker;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.io.ByteArrayInputStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Hands and gaze on every real humanoid, in memory and through a written file. */
class RealHandsAndGazeTest {
    @TestFactory
    Stream<DynamicTest> handsMeetTheirTargetsAndTheGazeItsOwn() {
        return RealData.all().stream()
                .map(Models::read)
                .flatMap(model -> Humanoid.find(model.skeleton()).stream()
                        .map(body -> DynamicTest.dynamicTest(model.name(), () -> check(model, body))));
    }

    private static void check(Model model, Humanoid body) {
        Clip clip = model.clips().isEmpty()
                ? Clip.builder(model.skeleton(), "rest").build()
                : model.clips().get(0);
        Pose animated = clip.sample(clip.duration() / 2, new Pose(model.skeleton()));
        int head = body.joint(Slot.HEAD);
        Vector3f face = body.forward(new Vector3f())
                .rotate(body.referencePose(new Pose(model.skeleton()))
                        .modelRotation(head, new Quaternionf())
                        .conjugate());
        Vector3f ahead = animated.vectorToModel(head, face, new Vector3f()).normalize();
        Vector3f up = body.up(new Vector3f());
        Vector3f ball = new Vector3f(ahead)
                .rotateAxis(0.8f, up.x, up.y, up.z)
                .fma(0.3f, up)
                .mul(body.height())
                .add(at(animated, head));

        Rig rig = new Rig(body);
        rig.add(LookAt.of(body).bones(2).point(ball));
        Vector3f[] goals = new Vector3f[2];
        float[] arms = new float[2];
        Slot[] hands = {Slot.LEFT_HAND, Slot.RIGHT_HAND};
        for (int side = 0; side < 2; side++) {
            Vector3f shoulder = at(animated, body.joint(side == 0 ? Slot.LEFT_UPPER_ARM : Slot.RIGHT_UPPER_ARM));
            Vector3f elbow = at(animated, body.joint(side == 0 ? Slot.LEFT_LOWER_ARM : Slot.RIGHT_LOWER_ARM));
            arms[side] = shoulder.distance(elbow) + elbow.distance(at(animated, body.joint(hands[side])));
            goals[side] = new Vector3f(ahead)
                    .fma(-0.4f * side, up)
                    .normalize(0.7f * arms[side])
                    .add(shoulder);
            rig.add(LimbIk.of(body, hands[side]).target(Target.inWorld().position(goals[side])));
        }
        Pose solved = rig.solve(animated, 0, new Pose(model.skeleton()));

        ClipRecorder still = new ClipRecorder(model.skeleton(), KeyTimes.of(0, 0.1f));
        still.add(animated);
        still.add(animated);
        Clip baked = Baker.of(rig, still.build("still")).bake();
        Model result = model.clips().isEmpty() ? model.withAddedClip(baked) : model.withReplacedClip(0, baked);
        String name = model.name().replace(".gltf", ".glb");
        Model again = Models.read(new ByteArrayInputStream(Models.bytes(result, name)), name);
        Pose reread = again.clips().get(0).sample(0.1f, new Pose(again.skeleton()));

        float inMemory = 0, written = 0;
        for (int side = 0; side < 2; side++) {
            int hand = body.joint(hands[side]);
            inMemory = Math.max(inMemory, at(solved, hand).distance(goals[side]) / arms[side]);
            written = Math.max(written, at(reread, hand).distance(goals[side]) / arms[side]);
        }
        double gaze = Math.toDegrees(new Vector3d(reread.vectorToModel(head, face, new Vector3f()))
                .angle(new Vector3d(ball).sub(at(reread, head))));
        assertThat(inMemory).as("%s in memory", name).isLessThan(1e-5f);
        assertThat(written).as("%s written", name).isLessThan(1e-3f);
        assertThat(gaze).as("%s gaze", name).isLessThan(1);
    }

    private static Vector3f at(Pose pose, int joint) {
        return pose.modelPosition(joint, new Vector3f());
    }
}
