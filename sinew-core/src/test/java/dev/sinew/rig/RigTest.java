package dev.sinew.rig;

import static dev.sinew.rig.Figures.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.LookAt;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.definition.ComponentKinds;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ServiceLoader;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RigTest {
    private final Skeleton person = Figures.person();
    private final Rig rig = new Rig(person);
    private final Pose animated = Figures.sway(0, new Pose(person));
    private final Pose solved = new Pose(person);

    @Test
    void everyKindOfComponentHasAContractTest() throws ClassNotFoundException {
        for (Object component : ServiceLoader.load(Component.class)) {
            assertThat(Class.forName(component.getClass().getName() + "ContractTest"))
                    .isAssignableTo(ComponentContract.class);
        }
        assertThat(ComponentKinds.all()).containsKeys("limb", "lookAt", "footPlacement");
    }

    @Test
    void theOffHandDoesNotTrailTheHandThatItFollows() {
        Target weapon = Target.inWorld();
        rig.add(LimbIk.of("leftHand")
                .target(Target.on(rig, Bone.of("rightHand")).position(0.1f, 0, 0.05f)));
        rig.add(LimbIk.of("rightHand").target(weapon.rotation(new Quaternionf())));
        for (int frame = 0; frame < 6; frame++) {
            weapon.position(-0.05f, 1.15f + 0.05f * frame, 0.25f);
            rig.solve(animated, 1 / 60f, solved);
            assertThat(position(solved, "leftHand").distance(0.05f, 1.15f + 0.05f * frame, 0.3f))
                    .isLessThan(1e-5f);
        }
        assertThat(rig.warnings()).isEmpty();
    }

    @Test
    void runsByOrderThenParentsFirst() {
        LimbIk arm = rig.add(LimbIk.of("leftHand")), leg = rig.add(LimbIk.of("leftFoot"));
        LookAt gaze = rig.add(new LookAt());
        FootPlacement feet = rig.add(new FootPlacement());
        assertThat(rig.runOrder()).containsExactly(feet, gaze, leg, arm);
        arm.order(0);
        assertThat(rig.runOrder()).containsExactly(arm, feet, gaze, leg);
    }

    @Test
    void orderDecidesWithAWarningWhereTwoMoveEachOthersTargets() {
        LimbIk left = rig.add(LimbIk.of("leftHand").target(Target.on(rig, Bone.of("rightHand"))));
        LimbIk right = rig.add(LimbIk.of("rightHand").order(650).target(Target.on(rig, Bone.of("leftHand"))));
        assertThat(rig.runOrder()).containsExactly(right, left);
        assertThat(rig.warnings()).singleElement().asString().contains("each other's targets");
    }

    @Test
    void targetsFollowTheirSpace() {
        rig.place(new Vector3f(5, 0, 0), new Quaternionf().rotationY((float) Math.PI / 2));
        Target turned = Target.at(5, 1, 0).rotation(new Quaternionf().rotationZ((float) Math.PI / 2));
        assertResolves(Target.at(6, 1, 0), 0, 1, 1);
        assertResolves(Target.inCharacterSpace().position(1, 2, 3), 1, 2, 3);
        assertResolves(Target.on(Target.on(turned).position(1, 0, 0)).position(0, 1, 0), 0, 2, -1);
        assertThat(Target.on(Target.inWorld()).position(1, 0, 0).resolve(rig, new Goal()))
                .isFalse();
    }

    @Test
    void anOffsetFromABoneIsInModelUnitsWhateverTheArmaturesScale() {
        Rig small = new Rig(Variant.SCALED_ARMATURE.skeleton());
        Goal goal = new Goal();
        Target.on(small, Bone.of("head")).position(0, 0.3f, 0).resolve(small, goal);
        assertThat(goal.position().distance(0, 1.88f, 0)).isLessThan(1e-5f);
    }

    @Test
    void aTargetOnAnotherRigIsWhereThatRigStands() {
        Rig other = new Rig(person).place(new Vector3f(0, 0, 2), new Quaternionf().rotationY((float) Math.PI));
        assertResolves(Target.on(other, Bone.of("leftHand")), -0.74f, 1.42f, 2);
    }

    private void assertResolves(Target target, float x, float y, float z) {
        Goal goal = new Goal();
        assertThat(target.resolve(rig, goal)).isTrue();
        assertThat(goal.position().distance(x, y, z)).as("%s", goal.position()).isLessThan(1e-5f);
    }

    @Test
    void resultsDoNotDependOnEarlierTargets() {
        Target target = Target.at(0.3f, 1.2f, 0.3f);
        rig.add(LimbIk.of("leftHand").target(target));
        float[] first = rig.solve(animated, 0, solved).locals().clone();
        target.position(0.5f, 1.7f, -0.1f);
        assertThat(rig.solve(animated, 0, solved).locals()).isNotEqualTo(first);
        target.position(0.3f, 1.2f, 0.3f);
        assertThat(rig.solve(animated, 0, solved).locals()).isEqualTo(first);
    }

    @Test
    void theErrorIsMeasuredAfterLaterComponentsHaveMovedTheLimb() {
        LimbIk arm = rig.add(LimbIk.of("leftHand").target(Target.at(0.3f, 1.2f, 0.3f)));
        rig.add(new LookAt().bones(4).order(900).point(new Vector3f(2, 1.5f, 1)));
        float left = position(rig.solve(animated, 0, solved), "leftHand").distance(0.3f, 1.2f, 0.3f);
        assertThat(arm.status().error()).isGreaterThan(0.05f).isBetween(left - 1e-5f, left + 1e-5f);
        assertThat(arm.status().reached()).isFalse();
    }

    @Test
    void aComponentWithNoBoneOrTargetWaitsAndSaysWhy() {
        LimbIk boneless = rig.add(new LimbIk()), aimless = rig.add(LimbIk.of("leftHand"));
        assertThat(rig.solve(animated, 0, solved).locals()).isEqualTo(animated.locals());
        assertThat(boneless.status()).hasToString("WAITING: the tip is not set");
        assertThat(aimless.status()).hasToString("WAITING: the target is not set");
    }

    @Test
    void aMistakeThrowsAtSetUpAndChangesNothing() {
        assertThatThrownBy(() -> rig.add(LimbIk.of("LeftHnad")))
                .isInstanceOf(InputException.class)
                .hasMessage("limb.tip: no bone \"LeftHnad\" in the skeleton. Did you mean \"leftHand\"?");
        assertThat(rig.components()).isEmpty();

        LimbIk arm = rig.add(LimbIk.of("leftHand").name("arm").target(Target.at(0.3f, 1.2f, 0.3f)));
        assertThatThrownBy(() -> arm.upper(Bone.of("rightUpperArm"))).hasMessageContaining("is not under");
        assertThatThrownBy(() -> arm.softness(2)).hasMessageContaining("from 0 to 1");
        assertThatThrownBy(() -> rig.add(new LookAt().name("arm"))).hasMessageContaining("already");
        assertThatThrownBy(() -> rig.component("arm", LookAt.class)).hasMessageContaining("is a LimbIk");
        rig.solve(animated, 0, solved);
        assertThat(rig.component("arm", LimbIk.class).status().reached()).isTrue();
    }
}
