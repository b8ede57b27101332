package dev.sinew.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.limb.LimbIk;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Garbage;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class FadesTest {
    private static final int ANKLE = 3;

    private final Skeleton skeleton = Figures.leg();
    private final Rig rig = new Rig(skeleton);
    private final Target left = Target.at(0.4f, -0.6f, 0), right = Target.at(-0.4f, -0.6f, 0);
    private final LimbIk leg = rig.add(LimbIk.of("ankle").target(left));
    private final Pose animated = new Pose(skeleton), solved = new Pose(skeleton);

    @Test
    void letGoEndsOnTheAnimationAndGrabOnTheWeightThatWasSet() {
        leg.weight(0.8f).letGo(0.2f);
        assertThat(leg.isHolding()).isFalse();
        step(0.1f);
        assertThat(leg.weight()).isCloseTo(0.4f, within(1e-6f));
        step(0.1f);
        assertThat(solved.locals()).isEqualTo(animated.locals());
        assertThat(leg.grab(0.2f).isHolding()).isTrue();
        step(0.2f);
        assertThat(leg.weight()).isEqualTo(0.8f);
    }

    @Test
    void aChangeToOrFromABoneTargetReordersWithNoGarbage() {
        Rig person = new Rig(Figures.person());
        Pose rest = new Pose(person.skeleton()), result = new Pose(person.skeleton());
        Target free = Target.at(0.3f, 1.2f, 0.3f), onRightHand = Target.on(person, Bone.of("rightHand"));
        LimbIk leftArm = person.add(LimbIk.of("leftHand").target(free));
        LimbIk rightArm = person.add(LimbIk.of("rightHand").target(Target.at(0, 1.3f, 0.3f)));
        IntConsumer frame = number -> {
            leftArm.target(number % 40 < 20 ? onRightHand : free, 0.1f);
            person.solve(rest, 0.01f, result);
        };

        IntStream.range(0, 20).forEach(frame);
        assertThat(person.runOrder()).containsExactly(rightArm, leftArm);
        assertThat(Figures.position(result, "leftHand").distance(0, 1.3f, 0.3f)).isLessThan(1e-5f);
        IntStream.range(20, 40).forEach(frame);
        assertThat(person.runOrder()).containsExactly(leftArm, rightArm);
        assertThat(Garbage.bytes(200, frame)).isZero();
    }

    @Test
    void askingEveryFrameDoesNotHoldAFadeBack() {
        for (int frame = 0; frame < 10; frame++) {
            leg.fadeWeight(0.5f, 0.1f).target(right, 0.1f);
            step(0.01f);
        }
        assertThat(leg.weight()).isEqualTo(0.5f);
        leg.weight(1);
        assertThat(step(0).distance(-0.4f, -0.6f, 0)).isLessThan(1e-5f);
    }

    @Test
    void aShorterFadeHurriesALongOneToTheSameEnd() {
        leg.target(right, 10);
        step(0.1f);
        leg.target(right, 0.1f);
        assertThat(step(0.1f).distance(-0.4f, -0.6f, 0)).isLessThan(1e-5f);
        leg.letGo(10).letGo(0.1f);
        step(0.1f);
        assertThat(leg.weight()).isZero();
    }

    @Test
    void aChangeRunsBetweenTwoMovingTargets() {
        step(0);
        leg.target(right, 1);
        left.position(0.4f, -0.6f, 0.2f);
        right.position(-0.2f, -0.4f, 0.2f);
        assertThat(step(0.5f).distance(0.1f, -0.5f, 0.2f)).isLessThan(1e-5f);
    }

    @Test
    void anOldTargetThatIsClearedIsLeftFromWhereItWasLastSeen() {
        step(0);
        left.clear();
        leg.target(right, 1);
        assertThat(step(0.5f).distance(0, -0.6f, 0)).isLessThan(1e-5f);
    }

    @Test
    void anOldTargetThatStopsBeingFiniteDoesNotSpoilTheChange() {
        step(0);
        leg.target(right, 1);
        left.position(Float.NaN, 0, 0);
        assertThat(step(0.5f).distance(0, -0.6f, 0)).isLessThan(1e-5f);
    }

    @Test
    void aTargetWithNoRotationAddsNoDetourOnTheWayToTheAnimatedWrist() {
        animated.setRotation(ANKLE, new Quaternionf().rotationY(1.5f));
        left.position(0, -1, 0).rotation(new Quaternionf().rotationY(1.5f));
        step(0);
        leg.target(right.position(0, -1, 0), 1);
        step(0.5f);
        assertThat(Rotations.angle(wrist(), new Quaternionf().rotationY(1.5f))).isLessThan(1e-3f);
    }

    @Test
    void theWristKeepsItsWayRoundWhenTheTargetsTurnPastOpposite() {
        left.position(0, -1, 0).rotation(new Quaternionf().rotationY(-1.4f));
        step(0);
        leg.target(right.position(0, -1, 0), 1);
        for (int frame = 0; frame < 200; frame++) {
            Quaternionf before = wrist();
            right.rotation(new Quaternionf().rotationY(1.4f + frame * 0.004f));
            step(0.005f);
            assertThat(Rotations.angle(before, wrist())).isLessThan(0.04f);
        }
    }

    @Test
    void noMixOfInterruptionsPopsOrDependsOnTheFrameRate() {
        for (int seed = 0; seed < 40; seed++) {
            FadesTest slow = new FadesTest(), fast = new FadesTest();
            float coarse = slow.largestStep(seed, 3), fine = fast.largestStep(seed, 30);
            assertThat(fine).as("seed %d", seed).isLessThan(coarse / 4);
            assertThat(slow.step(0).distance(fast.step(0))).as("seed %d", seed).isLessThan(1e-3f);
        }
    }

    @Test
    void fadesAllocateNothing() {
        Target[] targets = {left, right.rotation(new Quaternionf().rotationY(1)), null};
        assertThat(Garbage.bytes(600, frame -> {
                    leg.target(targets[frame / 7 % 3], 0.2f);
                    if (frame % 40 < 10) {
                        leg.letGo(0.3f);
                    } else {
                        leg.grab(0.3f);
                    }
                    rig.solve(animated, 1 / 60f, solved);
                }))
                .isZero();
    }

    @Test
    void aBadTimeIsRefusedAndChangesNothing() {
        assertThatThrownBy(() -> leg.letGo(Float.NaN)).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> leg.target(right, -1)).isInstanceOf(InputException.class);
        assertThat(step(1).distance(0.4f, -0.6f, 0)).isLessThan(1e-5f);
    }

    /** Starts a random fade every tenth of a second, and returns the largest turn of any joint in one frame. */
    private float largestStep(int seed, int framesEach) {
        Random random = new Random(seed);
        Target turned = Target.at(0, -0.6f, 0.4f).rotation(new Quaternionf().rotationY(1));
        Target[] targets = {left, right, turned, Target.on(turned).position(0.1f, 0, 0), null};
        if (seed % 2 == 0) {
            leg.rotationWeight(1);
        }
        step(0);
        float largest = 0;
        for (int round = 0; round < 20; round++) {
            for (int call = random.nextInt(3); call > 0; call--) {
                float seconds = 0.15f + 0.4f * random.nextFloat();
                switch (random.nextInt(8)) {
                    case 0 -> leg.letGo(seconds);
                    case 1, 2 -> leg.grab(seconds);
                    case 3 -> leg.fadeWeight(random.nextFloat(), seconds);
                    default -> leg.target(targets[random.nextInt(targets.length)], seconds);
                }
            }
            for (int frame = 1; frame <= framesEach; frame++) {
                float time = 0.1f * (round + (float) frame / framesEach);
                turned.position(0.2f * (float) Math.sin(3 * time), -0.6f, 0.4f);
                Pose before = new Pose(skeleton).set(solved);
                step(0.1f / framesEach);
                for (int joint = 1; joint <= ANKLE; joint++) {
                    Quaternionf was = before.rotation(joint, new Quaternionf());
                    largest = Math.max(largest, Rotations.angle(was, solved.rotation(joint, new Quaternionf())));
                }
            }
        }
        return largest;
    }

    private Vector3f step(float dt) {
        return Figures.position(rig.solve(animated, dt, solved), "ankle");
    }

    private Quaternionf wrist() {
        return solved.modelRotation(ANKLE, new Quaternionf());
    }
}
