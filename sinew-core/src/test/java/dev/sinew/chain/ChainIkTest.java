package dev.sinew.chain;

import static dev.sinew.rig.definition.PlainData.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ChainIkTest {
    private static final Skeleton PERSON = Figures.person();

    private static List<String> moved(Variant variant, ChainIk chain) {
        Rig rig = new TestScene(variant).rig;
        return Arrays.stream(rig.add(chain).movedJoints())
                .mapToObj(rig.skeleton()::name)
                .toList();
    }

    private static Rig withLimits(Map<String, Object> limits) {
        return RigDefinition.of("a.rig.json", object("limits", limits, "components", List.of()))
                .newRig(PERSON);
    }

    @Test
    void turnsRealJointsAndPassesOverHelpers() {
        assertThat(moved(Variant.HELPER_BONES, ChainIk.of("leftHand", 2)))
                .containsExactly("leftUpperArm", "leftLowerArm");
        assertThat(moved(Variant.PLAIN, ChainIk.of("chest", -1))).containsExactly("hips", "spine");
        assertThat(moved(Variant.PLAIN, new ChainIk().tip(Bone.of("tail3")))).containsExactly("tail1", "tail2");
    }

    @Test
    void takesTheTargetsRotationWhenAsked() {
        Rig rig = new Rig(PERSON);
        Quaternionf turn = new Quaternionf().rotationXYZ(0.3f, -1, 0.2f);
        ChainIk arm = rig.add(ChainIk.of("leftUpperArm", "leftHand")
                .useRotation(true)
                .target(Target.at(0.4f, 1.3f, 0.3f).rotation(turn)));
        Pose pose = rig.solve(new Pose(PERSON), 0, new Pose(PERSON));
        assertThat(arm.status().reached()).isTrue();
        assertThat(Rotations.angle(pose.modelRotation(PERSON.joint("leftHand"), new Quaternionf()), turn))
                .isLessThan(1e-3f);
    }

    @Test
    void newLimitsReachAComponentThatIsInTheRigAlready() {
        Rig rig = new Rig(PERSON);
        rig.add(ChainIk.of("tail1", "tail2").target(Target.at(0, 3, -0.12f)));
        rig.limits(Limits.builder(PERSON).set("tail1", JointLimit.cone(0.25f)).build());
        Pose pose = rig.solve(new Pose(PERSON), 0, new Pose(PERSON));
        assertThat(Rotations.angle(pose.rotation(PERSON.joint("tail1"), new Quaternionf())))
                .isBetween(0.2499f, 0.2501f);
        assertThatThrownBy(() -> rig.limits(Limits.none(Figures.leg()))).hasMessageContaining("another skeleton");
    }

    @Test
    void aRigFilesLimitsReplaceThePresetsAndAreWrittenBack() {
        Map<String, Object> limits = object(
                "neck", object("cone", List.of(40, 25), "twist", List.of(-60, 60), "soft", 10),
                "head", object(),
                "leftLowerLeg", object("hinge", List.of(1, 0, 0), "range", List.of(0, 150)),
                "tail2", object("cone", 30, "stiffness", 0.5f));
        Rig rig = RigDefinition.of("a", object("limitPreset", "humanoid", "limits", limits, "components", List.of()))
                .newRig(PERSON);
        int elbow = PERSON.joint("leftLowerArm"), knee = PERSON.joint("leftLowerLeg");
        assertThat(rig.limits().get(elbow))
                .isEqualTo(Limits.humanoid(Humanoid.detect(PERSON)).get(elbow));
        assertThat(rig.limits().has(PERSON.joint("head"))).isFalse();
        assertThat(rig.limits().hingeAxis(knee, new Vector3f())).isEqualTo(new Vector3f(1, 0, 0));
        assertThat(RigDefinition.of(rig).data())
                .containsEntry("limitPreset", "humanoid")
                .containsEntry("limits", limits);
    }

    @Test
    void mistakesAreRefusedAtSetUpNamingTheJoint() {
        assertThatThrownBy(() -> new Rig(PERSON).add(ChainIk.of("tail1", "leftHand")))
                .hasMessageContaining("\"leftHand\" is not under the base \"tail1\"");
        assertThatThrownBy(
                        () -> new Rig(PERSON).add(ChainIk.of("tail1", "tail4").bones(2)))
                .hasMessageContaining("not both");
        assertThatThrownBy(() -> withLimits(object("tail2", object("hinge", List.of(1, 0, 0), "range", List.of(9, 3)))))
                .hasMessageContainingAll("a.rig.json: limits.tail2", "empty");
        assertThatThrownBy(() -> withLimits(object("tail2", object("hinge", List.of(0, 0, 0)))))
                .hasMessageContainingAll("limits.tail2", "zero");
        assertThatThrownBy(() -> withLimits(object("tial2", object("cone", 3)))).hasMessageContaining("\"tail2\"");
    }
}
