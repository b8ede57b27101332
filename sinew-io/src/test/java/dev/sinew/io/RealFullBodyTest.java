package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.body.BodyGoals;
import dev.sinew.body.FullBodySolver;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.testing.RealData;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Full-body IK on real motion capture and real characters. */
class RealFullBodyTest {
    private static final List<Slot> ENDS =
            List.of(Slot.LEFT_HAND, Slot.RIGHT_HAND, Slot.LEFT_FOOT, Slot.RIGHT_FOOT, Slot.HEAD);
    private static final String RIG = """
            {"targets": {"cup": {}}, "components": [{"type": "fullBody", "detail": "%s", "steps": ["all"], "effectors": {
              "leftFoot": {}, "rightFoot": {}, "rightHand": {"target": "cup", "pull": %d}}}]}""";

    @TestFactory
    Stream<DynamicTest> meetsGoalsFromOtherFrames() {
        return Stream.of(
                        "100style_rushed",
                        "accad_Female1_A05_PickUpBox",
                        "cmu_02_06_bend_scoop_lift",
                        "cmu_05_02_dance_pirouette",
                        "cmu_05_20_dance_daz",
                        "fair_dab_zup",
                        "rokoko_dance")
                .map(name -> DynamicTest.dynamicTest(
                        name, () -> otherFrames(Models.read(RealData.file("bvh/" + name + ".bvh")))));
    }

    private static void otherFrames(Model model) {
        Humanoid body = Humanoid.detect(model.skeleton());
        Clip clip = model.clips().get(0);
        Limits limits = Limits.humanoid(body);
        FullBodySolver solver = new FullBodySolver(body);
        Pose input = new Pose(body.skeleton()), other = new Pose(body.skeleton()), pose = new Pose(body.skeleton());
        BodyGoals goals = new BodyGoals();
        int[] joints = solver.joints();
        Random random = new Random(11);
        int met = 0;
        float beyond = 0, grown = 0;
        for (int set = 0; set < 1000; set++) {
            clip.sample(random.nextFloat() * clip.duration(), input);
            clip.sample(random.nextFloat() * clip.duration(), other);
            ENDS.forEach(
                    end -> goals.effector(end).position(at(body, other, end)).pull(1));
            solver.solve(pose.set(input), goals);
            met += ENDS.stream().allMatch(end -> moved(body, other, pose, end) < 0.01f * body.armLength()) ? 1 : 0;
            for (int joint : joints) {
                beyond = Math.max(beyond, limits.violation(pose, joint) - limits.violation(input, joint));
                if (joint != joints[0]) {
                    Vector3f bone = pose.translation(joint, new Vector3f());
                    grown = Math.max(grown, bone.distance(input.translation(joint, new Vector3f())));
                }
            }
        }
        System.out.println(model.name() + ": " + met + " of 1000 met");
        assertThat(met).isGreaterThanOrEqualTo(980);
        assertThat(beyond).isLessThan(1e-4f);
        assertThat(grown).isZero();
    }

    @TestFactory
    Stream<DynamicTest> aHandPullsFarWhileTheFeetStay() {
        return RealData.characters().stream()
                .map(Models::read)
                .flatMap(model -> Humanoid.find(model.skeleton()).filter(body -> body.has(Slot.RIGHT_HAND)).stream()
                        .map(body -> DynamicTest.dynamicTest(model.name(), () -> {
                            reach(body, "full", 1, 0.01f);
                            reach(body, "low", 1, 0.05f);
                            reach(body, "full", 0, 0.01f);
                        })));
    }

    private static void reach(Humanoid body, String detail, int pull, float tolerance) {
        Rig read = RigFiles.parse(RIG.formatted(detail, pull), "reach").newRig(body.skeleton());
        // Empty effectors must survive being written.
        Rig rig = RigDefinition.of(read).newRig(body.skeleton());
        Pose standing = body.referencePose(new Pose(body.skeleton())), solved = new Pose(body.skeleton());
        for (float down : new float[] {0.3f, 1, 3}) {
            Vector3f goal = body.forward(new Vector3f())
                    .fma(-down, body.up(new Vector3f()))
                    .normalize(1.5f * body.armLength())
                    .add(at(body, standing, Slot.RIGHT_UPPER_ARM));
            rig.target("cup").position(goal);
            rig.solve(standing, 0, solved);
            if (pull == 0) {
                assertThat(moved(body, standing, solved, Slot.HIPS)).isZero();
            } else {
                assertThat(at(body, solved, Slot.RIGHT_HAND).distance(goal)).isLessThan(tolerance * body.armLength());
            }
            for (Slot foot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)) {
                assertThat(moved(body, standing, solved, foot)).isLessThan(tolerance / 2 * body.legLength());
            }
        }
    }

    private static float moved(Humanoid body, Pose from, Pose to, Slot slot) {
        return at(body, from, slot).distance(at(body, to, slot));
    }

    private static Vector3f at(Humanoid body, Pose pose, Slot slot) {
        return pose.modelPosition(body.joint(slot), new Vector3f());
    }
}
