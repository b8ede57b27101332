package dev.sinew.limb;

import static dev.sinew.math.Trig.radians;
import static dev.sinew.rig.Figures.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class LimbIkTest {
    private static final Skeleton LEG = Figures.leg();
    private static final Skeleton PERSON = Figures.person();

    private static Pose solve(Pose pose, Limits limits, LimbIk limb) {
        Rig rig = new Rig(pose.skeleton()).limits(limits);
        rig.add(limb);
        return rig.solve(pose, 0, new Pose(pose.skeleton()));
    }

    private static Pose solve(Pose pose, LimbIk limb) {
        return solve(pose, Limits.none(pose.skeleton()), limb);
    }

    private static Pose standing() {
        return Figures.sway(0.4f, new Pose(PERSON));
    }

    private static LimbIk legWithYaw(float degrees) {
        return LimbIk.of("ankle").target(Target.at(0, -0.8f, 0).rotation(new Quaternionf().rotateY(radians(degrees))));
    }

    private static Quaternionf rotation(Pose pose, String joint) {
        return Figures.matrix(pose, pose.skeleton().joint(joint)).getNormalizedRotation(new Quaternionf());
    }

    private static void assertAt(Pose pose, String joint, float x, float y, float z) {
        assertThat(position(pose, joint).distance(x, y, z))
                .as("%s at %s", joint, position(pose, joint))
                .isLessThan(1e-5f);
    }

    private static void assertYaw(Pose pose, float degrees) {
        assertThat(Rotations.angle(rotation(pose, "ankle"), new Quaternionf().rotateY(radians(degrees))))
                .isLessThan(1e-5f);
    }

    @Test
    void theKneeFollowsTheFootsYawOnlyWhenAskedTo() {
        assertAt(solve(new Pose(LEG), legWithYaw(30)), "knee", 0, -0.4f, 0.3f);
        Pose pose = solve(new Pose(LEG), legWithYaw(30).followTip(1));
        assertAt(pose, "knee", 0.15f, -0.4f, 0.25981f);
        assertAt(pose, "ankle", 0, -0.8f, 0);
        assertYaw(pose, 30);
        assertAt(solve(new Pose(LEG), legWithYaw(60).followTip(0.5f)), "knee", 0.15f, -0.4f, 0.25981f);
    }

    @Test
    void theLegSwivelsToGiveTheFootAYawThatTheAnkleCannot() {
        JointLimit stiffAnkle = JointLimit.FREE.withTwist(radians(-20), radians(20));
        Limits limits = Limits.builder(LEG).set("ankle", stiffAnkle).build();
        Pose pose = solve(new Pose(LEG), limits, legWithYaw(70));
        assertAt(pose, "ankle", 0, -0.8f, 0);
        assertYaw(pose, 70);
        assertThat(limits.violation(pose, 3)).isZero();

        Pose held = solve(new Pose(LEG), limits, legWithYaw(70).pole(Target.at(0, 0, 1)));
        assertAt(held, "knee", 0, -0.4f, 0.3f);
        assertThat(limits.violation(held, 3)).isLessThan(1e-5f);
    }

    @Test
    void aLimitedAnkleCrossesItsRangeSmoothlyAsTheTargetTurnsRightRound() {
        Limits limits = Limits.builder(LEG)
                .set("ankle", JointLimit.FREE.withTwist(-1, 1))
                .build();
        Quaternionf last = null;
        for (int degrees = 0; degrees <= 360; degrees++) {
            Quaternionf now =
                    rotation(solve(new Pose(LEG), limits, legWithYaw(degrees).pole(Target.at(0, 0, 1))), "ankle");
            assertThat(last == null ? 0 : Rotations.angle(last, now)).isLessThan(radians(5));
            last = now;
        }
    }

    @Test
    void stretchesJustEnoughAndNoMoreThanItsShare() {
        LimbIk near = LimbIk.of("ankle").target(Target.at(0, -1.1f, 0)).stretch(0.2f);
        assertAt(solve(new Pose(LEG), near), "knee", 0, -0.55f, 0);
        assertThat(near.status().reached()).isTrue();
        LimbIk far = LimbIk.of("ankle").target(Target.at(0, 0, 2)).stretch(0.2f);
        assertAt(solve(new Pose(LEG), far), "ankle", 0, 0, 1.2f);
        assertThat(far.status().error()).isCloseTo(0.8f, within(1e-5f));
        assertThat(solve(new Pose(LEG), legWithYaw(0).stretch(0.2f)).locals())
                .isEqualTo(solve(new Pose(LEG), legWithYaw(0)).locals());
    }

    @Test
    void stretchMakesUpForWhatSoftnessWithholds() {
        Pose bent = solve(new Pose(LEG), legWithYaw(0));
        LimbIk leg = LimbIk.of("ankle")
                .target(Target.at(0, -0.99f, 0))
                .softness(0.1f)
                .stretch(0.1f);
        assertAt(solve(bent, leg), "ankle", 0, -0.99f, 0);
    }

    @Test
    void theClavicleHelpsAFarOrHighReachAndNotAnEasyOne() {
        Vector3f shoulder = position(standing(), "leftUpperArm");
        Vector3f far = new Vector3f(0, 0, 0.59f).add(shoulder), high = new Vector3f(0.1f, 0.45f, 0).add(shoulder);
        assertAt(withClavicle(far), "leftHand", far.x, far.y, far.z);
        assertAt(withClavicle(high), "leftHand", high.x, high.y, high.z);
        assertThat(position(withClavicle(high), "leftUpperArm").y - shoulder.y).isBetween(0.03f, 0.08f);
        Pose easy = withClavicle(new Vector3f(0, -0.2f, 0.3f).add(shoulder));
        assertThat(position(easy, "leftUpperArm").distance(shoulder)).isLessThan(0.01f);
    }

    private static Pose withClavicle(Vector3f goal) {
        return solve(
                standing(),
                LimbIk.of("leftHand").clavicle(true).target(Target.inWorld().position(goal)));
    }

    @Test
    void theGripPointLandsOnTheTargetAtAnyRotationWeight() {
        Random random = new Random(5);
        Vector3f palm = new Vector3f(0.07f, -0.03f, 0.01f);
        for (int i = 0; i < 300; i++) {
            Vector3f goal = new Vector3f(random.nextFloat(), random.nextFloat() - 0.6f, random.nextFloat())
                    .normalize(0.25f + 0.2f * random.nextFloat())
                    .add(position(standing(), "leftUpperArm"));
            Quaternionf turn = Figures.randomRotation(random), offset = Figures.randomRotation(random);
            LimbIk arm =
                    LimbIk.of("leftHand").target(Target.inWorld().position(goal).rotation(turn));
            Pose pose =
                    solve(standing(), arm.gripPoint(palm).rotationOffset(offset).rotationWeight(i % 3 / 2f));
            Vector3d grip = Figures.matrix(pose, PERSON.joint("leftHand")).transformPosition(new Vector3d(palm));
            assertThat(grip.distance(new Vector3d(goal))).as("case %d", i).isLessThan(1e-5);
            if (i % 3 == 2) {
                assertThat(Rotations.angle(rotation(pose, "leftHand"), turn.mul(offset)))
                        .isLessThan(1e-5f);
            }
        }
    }

    @Test
    void rotationWeightTurnsTheTipThatShareOfTheWay() {
        for (float weight : new float[] {0, 0.25f, 1}) {
            Target yawed = Target.at(0, -1, 0).rotation(new Quaternionf().rotateY(radians(80)));
            assertYaw(solve(new Pose(LEG), LimbIk.of("ankle").target(yawed).rotationWeight(weight)), 80 * weight);
        }
    }

    @Test
    void theKneePointsAtThePole() {
        assertAt(solve(new Pose(LEG), legWithYaw(0).pole(Target.at(-3, 7, 4))), "knee", -0.18f, -0.4f, 0.24f);
    }

    @Test
    void keepingTheHandsRotationFillsTheOffset() {
        Rig rig = new Rig(PERSON).place(new Vector3f(), new Quaternionf().rotateY(0.5f));
        LimbIk arm = rig.add(LimbIk.of("leftHand"));
        assertThatThrownBy(() -> arm.keepTipRotation(standing())).hasMessageContaining("no target");
        arm.target(Target.at(0.4f, 1.2f, 0.2f).rotation(new Quaternionf().rotateXYZ(1, 2, 3)))
                .keepTipRotation(standing());
        Pose pose = rig.solve(standing(), 0, new Pose(PERSON));
        assertThat(Rotations.angle(rotation(pose, "leftHand"), rotation(standing(), "leftHand")))
                .isLessThan(1e-5f);
    }

    @Test
    void aTargetAndPoleThatAreMadeChangeNothingBentOrStraight() {
        for (Pose pose : new Pose[] {standing(), new Pose(PERSON)}) {
            for (String tip : new String[] {"rightHand", "leftFoot"}) {
                Rig rig = new Rig(PERSON).place(new Vector3f(3, 0, 1), new Quaternionf().rotateY(2));
                rig.add(LimbIk.of(tip).rotationOffset(new Quaternionf().rotateX(1)))
                        .makeTargetAndPole(pose);
                assertThat(rig.solve(pose, 0, new Pose(PERSON)).locals()).containsExactly(pose.locals(), within(1e-5f));
            }
        }
    }

    @Test
    void aPoleMadeForAStraightLegBendsItForward() {
        Rig rig = new Rig(LEG);
        LimbIk leg = rig.add(LimbIk.of("ankle")).makeTargetAndPole(new Pose(LEG));
        leg.target().orElseThrow().position(0, -0.8f, 0);
        assertAt(rig.solve(new Pose(LEG), 0, new Pose(LEG)), "knee", 0, -0.4f, 0.3f);
    }

    private static LimbIk flatLeg(float x, int side) {
        return LimbIk.of("ankle")
                .target(Target.at(x, -0.64f, 5))
                .plane(new Vector3f(0, 0, 1))
                .bendSide(side);
    }

    @Test
    void inAPlaneItBendsToTheGivenSideAndTurnsAboutTheNormalOnly() {
        assertAt(solve(new Pose(LEG), flatLeg(0.48f, 1)), "knee", 0, -0.5f, 0);
        assertAt(solve(new Pose(LEG), flatLeg(0.48f, 0).pole(Target.at(1, 0, 0))), "knee", 0.48f, -0.14f, 0);
        LimbIk leg = flatLeg(0.48f, -1).gripPoint(new Vector3f(0.05f, -0.02f, 0.1f));
        leg.target().orElseThrow().rotation(new Quaternionf().rotateXYZ(0.3f, 0.2f, 1));
        Pose pose = solve(new Pose(LEG), leg);
        assertThat(leg.status().reached()).isTrue();
        for (int joint = 1; joint <= 3; joint++) {
            Quaternionf local = pose.rotation(joint, new Quaternionf());
            assertThat(Math.hypot(local.x, local.y)).isLessThan(1e-6);
        }
        assertThatThrownBy(() -> leg.bendSide(2)).hasMessageContaining("1 or -1");
    }

    @Test
    void theBendSideSurvivesFlippingTheRootOrThePlacement() {
        for (Vector3f flip : new Vector3f[] {new Vector3f(-1, 1, 1), new Vector3f(-1, 1, -1)}) {
            assertAt(solve(new Pose(LEG).setScale(0, flip), flatLeg(-0.48f, -1)), "knee", -0.48f, -0.14f, 0);
            Rig rig = new Rig(LEG).place(new Vector3f(), new Quaternionf(), flip);
            rig.add(flatLeg(-0.48f, -1));
            assertAt(rig.solve(new Pose(LEG), 0, new Pose(LEG)), "knee", 0.48f, -0.14f, 0);
        }
    }

    @Test
    void inAPlaneAHingeLimitPicksTheSideAndHolds() {
        JointLimit clockwise = JointLimit.hinge(new Vector3f(0, 0, 1), radians(-60), 0);
        Pose pose =
                solve(new Pose(LEG), Limits.builder(LEG).set("knee", clockwise).build(), flatLeg(0, 0));
        assertAt(pose, "knee", 0.25f, -0.43301f, 0);
        assertAt(pose, "ankle", 0, -0.86603f, 0);
    }
}
