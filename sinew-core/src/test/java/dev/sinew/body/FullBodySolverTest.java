package dev.sinew.body;

import static dev.sinew.humanoid.Slot.CHEST;
import static dev.sinew.humanoid.Slot.HEAD;
import static dev.sinew.humanoid.Slot.HIPS;
import static dev.sinew.humanoid.Slot.LEFT_FOOT;
import static dev.sinew.humanoid.Slot.LEFT_HAND;
import static dev.sinew.humanoid.Slot.LEFT_INDEX_DISTAL;
import static dev.sinew.humanoid.Slot.LEFT_LOWER_ARM;
import static dev.sinew.humanoid.Slot.RIGHT_FOOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.feet.Sole;
import dev.sinew.ground.PlaneGround;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class FullBodySolverTest {
    private static final Humanoid BODY = Humanoid.detect(Figures.person());
    private static final Vector3f FAR = new Vector3f(0.2f, 0.8f, 0.6f);

    private final FullBodySolver solver = new FullBodySolver(BODY);
    private final Pose input = Figures.sway(0, new Pose(BODY.skeleton()));
    private final BodyGoals goals = new BodyGoals();

    FullBodySolverTest() {
        goals.effector(LEFT_FOOT);
        goals.effector(RIGHT_FOOT);
    }

    private Pose solve() {
        return solver.solve(new Pose(BODY.skeleton()).set(input), goals);
    }

    private static Vector3f at(Pose pose, String joint) {
        return Figures.position(pose, joint);
    }

    private float moved(Pose pose, String joint) {
        return at(pose, joint).distance(at(input, joint));
    }

    private static Quaternionf facing(Pose pose, Slot slot) {
        return pose.modelRotation(BODY.joint(slot), new Quaternionf());
    }

    private float bent(Pose pose, Slot slot) {
        int joint = BODY.joint(slot);
        return Rotations.angle(pose.rotation(joint, new Quaternionf()), input.rotation(joint, new Quaternionf()));
    }

    private static float armSpan(Pose pose) {
        return at(pose, "leftHand").distance(at(pose, "leftUpperArm"));
    }

    @Test
    void reachBlendsPositionAndOrientationEachOnItsOwn() {
        Quaternionf turned = new Quaternionf().rotateX(0.8f).mul(facing(input, LEFT_HAND));
        Vector3f start = at(input, "leftHand"), target = new Vector3f(0, 0.2f, 0.2f).add(start);
        goals.effector(LEFT_HAND).position(target).rotation(turned).reachT(0.5f).reachR(0.25f);
        Pose pose = solve();
        assertThat(at(pose, "leftHand").distance(start.lerp(target, 0.5f))).isLessThan(1e-4f);
        assertThat(Rotations.angle(facing(pose, LEFT_HAND), turned)).isCloseTo(0.6f, within(1e-3f));
    }

    @Test
    void aTurnFromTheReferenceFitsAnyBoneAxes() {
        TestScene scene = new TestScene(Variant.BONE_AXES);
        goals.effector(HEAD).turnFromReference(new Quaternionf().rotateZ(0.4f)).reachR(1);
        Pose other = new FullBodySolver(Humanoid.detect(scene.rig.skeleton())).solve(scene.animated, goals);
        Vector3f crown = new Vector3f(0, 0.17f, 0).rotateZ(0.4f);
        for (Pose pose : List.of(solve(), other)) {
            assertThat(at(pose, "headEnd").sub(at(pose, "head")).distance(crown))
                    .isLessThan(1e-4f);
        }
    }

    @Test
    void pullSendsTheHipsBackAsTheTrunkBowsAndNeedsReach() {
        goals.effector(LEFT_HAND).position(0.15f, 0.2f, 0.45f).pull(1);
        Pose pose = solve();
        assertThat(solver.error(pose)).isLessThan(1e-3f);
        assertThat(at(pose, "hips").z).isLessThan(-0.05f);
        assertThat(at(pose, "head").z).isGreaterThan(0.2f);
        goals.effector(LEFT_HAND).reachT(0);
        assertThat(solve().locals()).containsExactly(input.locals(), within(1e-5f));
    }

    @Test
    void inAConflictTheHipsWinThenTheFeetThenTheHead() {
        goals.effector(LEFT_HAND).position(0.2f, 1.2f, 5).pull(1);
        assertThat(moved(solve(), "leftFoot")).isLessThan(0.005f * Figures.LEG);
        goals.effector(HEAD).pull(1);
        assertThat(moved(solve(), "head")).isLessThan(0.02f);
        goals.effector(HIPS);
        goals.effector(LEFT_FOOT).position(0, 0, -3).pull(1);
        assertThat(moved(solve(), "hips")).isLessThan(1e-5f);
    }

    @Test
    void anElbowAndAChestThatResistKeepTheirBends() {
        goals.effector(LEFT_HAND).position(FAR).pull(1);
        goals.effector(LEFT_LOWER_ARM).reachT(0).resist(1);
        goals.effector(CHEST).reachT(0).resist(1);
        Pose pose = solve();
        assertThat(at(pose, "leftHand").distance(FAR)).isLessThan(1e-3f);
        assertThat(armSpan(pose)).isCloseTo(armSpan(input), within(0.01f * Figures.ARM));
        int chest = BODY.joint(CHEST);
        assertThat(Rotations.angle(pose.rotation(chest, new Quaternionf()), input.rotation(chest, new Quaternionf())))
                .isLessThan(1e-4f);
    }

    @Test
    void balanceLeansTheTrunkAgainstHipsThatGoBack() {
        goals.effector(HIPS).position(0, 0.65f, -0.3f);
        float upright = at(solve(), "head").z;
        goals.balance(1);
        assertThat(at(solve(), "head").z).isGreaterThan(upright + 0.2f);
    }

    @Test
    void skippedPartsKeepTheirBitsWithoutPull() {
        goals.effector(LEFT_HAND).position(FAR).pull(1);
        goals.effector(LEFT_FOOT).position(0.1f, 0.4f, 0.2f);
        goals.effector(HEAD).position(FAR);
        goals.steps(Steps.of(Step.LEFT_ARM));
        float[] locals = solve().locals();
        assertThat(locals).isNotEqualTo(input.locals());
        for (Slot slot : List.of(Slot.LEFT_UPPER_ARM, LEFT_LOWER_ARM, LEFT_HAND)) {
            int from = BODY.joint(slot) * Pose.STRIDE;
            System.arraycopy(input.locals(), from, locals, from, Pose.STRIDE);
        }
        assertThat(locals).isEqualTo(input.locals());
    }

    @Test
    void stagesOnThreadsInTurnGiveTheOneCallResult() throws InterruptedException {
        assertThatThrownBy(solver::head).hasMessageContaining("head was called before begin");
        goals.effector(LEFT_HAND).position(0.2f, -0.1f, 0.4f).pull(1);
        goals.ground(new PlaneGround(new Vector3f(), new Vector3f(0, 1, 0)));
        Pose pose = new Pose(BODY.skeleton()).set(input);
        for (Runnable stage : List.<Runnable>of(
                () -> solver.begin(pose, goals),
                solver::roughFloorContact,
                solver::pull,
                solver::bodyAndLimbs,
                solver::fingersAndToes,
                solver::head,
                solver::floorContact,
                solver::roll)) {
            Thread thread = new Thread(stage);
            thread.start();
            thread.join();
        }
        assertThat(pose.locals()).isEqualTo(solve().locals());
        for (String joint : List.of("leftHand", "leftMiddleEnd", "leftThumbEnd")) {
            assertThat(at(pose, joint).y).as(joint).isBetween(0f, 0.25f);
        }
    }

    @Test
    void aFootOnTiptoeBendsAtTheToesOnItsOwnFloor() {
        goals.effector(LEFT_FOOT)
                .position(0.09f, 0.2f, 0)
                .turnFromReference(new Quaternionf().rotateX(0.6f))
                .reachR(1)
                .floor(new Vector3f(0, 0.2f, 0), new Vector3f(0, 1, 0));
        Pose pose = solve();
        Sole sole = Sole.of(BODY, LEFT_FOOT);
        assertThat(sole.heel(pose, new Vector3f()).y).isGreaterThan(0.25f);
        assertThat(sole.ball(pose, new Vector3f()).y).isCloseTo(0.2f, within(0.005f));
        assertThat(sole.toe(pose, new Vector3f()).y).isCloseTo(0.2f, within(0.005f));
    }

    @Test
    void aFingertipAndAnElbowMeetTheirGoals() {
        Pose wanted = new Pose(BODY.skeleton()).set(input);
        Figures.turn(wanted, "leftIndexProximal", 0, 0, -0.5f);
        Figures.turn(wanted, "leftIndexIntermediate", 0, 0, -0.6f);
        goals.effector(LEFT_INDEX_DISTAL).position(at(wanted, "leftIndexEnd"));
        assertThat(at(solve(), "leftIndexEnd").distance(at(wanted, "leftIndexEnd")))
                .isLessThan(1e-3f);
        Figures.turn(wanted, "leftUpperArm", 0, -0.5f, -0.4f);
        goals.remove(LEFT_INDEX_DISTAL).effector(LEFT_LOWER_ARM).position(at(wanted, "leftLowerArm"));
        assertThat(at(solve(), "leftLowerArm").distance(at(wanted, "leftLowerArm")))
                .isLessThan(1e-4f);
    }

    @Test
    void toesTakeTheirLegAlongAndDragTheHipsOnlyWithPull() {
        Vector3f near = at(input, "leftToes").add(0, 0.2f, 0.25f), far = new Vector3f(0.5f, 0.05f, 0.7f);
        goals.remove(LEFT_FOOT).effector(Slot.LEFT_TOES).position(near);
        assertThat(at(solve(), "leftToes").distance(near)).isLessThan(1e-4f);
        goals.effector(Slot.LEFT_TOES).position(far);
        assertThat(moved(solve(), "hips")).isZero();
        goals.effector(Slot.LEFT_TOES).pull(1);
        assertThat(at(solve(), "leftToes").distance(far)).isLessThan(0.01f * Figures.ARM);
    }

    @Test
    void aHeelRisesAboutPinnedToes() {
        goals.effector(Slot.LEFT_TOES);
        goals.effector(LEFT_FOOT)
                .reachT(0)
                .turnFromReference(new Quaternionf().rotateX(0.5f))
                .reachR(1);
        Pose pose = solve();
        assertThat(moved(pose, "leftToes")).isLessThan(1e-4f);
        assertThat(at(pose, "leftFoot").y).isGreaterThan(at(input, "leftFoot").y + 0.03f);
    }

    @Test
    void aPinnedFootAimsItsToes() {
        Vector3f ankle = at(input, "leftFoot");
        Vector3f goal = at(input, "leftToes").sub(ankle).rotateX(0.3f).add(ankle);
        goals.effector(Slot.LEFT_TOES).position(goal);
        Pose pose = solve();
        assertThat(at(pose, "leftToes").distance(goal)).isLessThan(1e-4f);
        assertThat(moved(pose, "leftFoot")).isLessThan(1e-5f);
    }

    @Test
    void aStifferSpineAndNeckBendLessWhileTheHandStillArrives() {
        goals.effector(LEFT_HAND).position(0.15f, 0.4f, 0.6f).pull(1);
        Pose supple = solve();
        goals.spineStiffness(0.5f).neckStiffness(0.5f);
        Pose half = solve();
        goals.spineStiffness(1).neckStiffness(1);
        Pose rigid = solve();
        assertThat(solver.error(rigid)).isLessThan(0.01f * Figures.ARM);
        for (Slot slot : List.of(Slot.SPINE, Slot.NECK)) {
            assertThat(bent(half, slot)).isBetween(0.01f, 0.8f * bent(supple, slot));
            assertThat(bent(rigid, slot)).isLessThan(1e-4f);
        }
    }

    @Test
    void armsWithoutHandsReachWithWhatTheyHave() {
        for (boolean stump : new boolean[] {true, false}) {
            Humanoid body = handless(stump);
            FullBodySolver armless = new FullBodySolver(body);
            assertThat(armless.has(LEFT_HAND)).isEqualTo(stump);
            Vector3f goal = new Vector3f(0.2f, 0.9f, 0.6f);
            goals.effector(LEFT_HAND).position(goal).pull(1);
            if (!stump) {
                goals.effector(LEFT_LOWER_ARM).position(goal).pull(1);
            }
            Pose pose = armless.solve(new Pose(body.skeleton()), goals);
            assertThat(at(pose, stump ? "leftEnd" : "leftLowerArm").distance(goal))
                    .isLessThan(0.01f * Figures.ARM);
        }
    }

    /** A person whose forearms end in a bare joint, or in nothing. */
    private static Humanoid handless(boolean stump) {
        Skeleton.Builder body = Skeleton.builder();
        int hips = body.add("hips", Skeleton.NONE, 0, 0.98f, 0);
        int chest = body.add("chest", body.add("spine", hips, 0, 0.1f, 0), 0, 0.26f, 0);
        body.add("head", chest, 0, 0.24f, 0);
        for (String side : List.of("left", "right")) {
            float x = side.equals("left") ? 1 : -1;
            int elbow = body.add(
                    side + "LowerArm", body.add(side + "UpperArm", chest, 0.18f * x, 0.08f, 0), 0.3f * x, 0, 0);
            if (stump) {
                body.add(side + "End", elbow, 0.26f * x, 0, 0);
            }
            int knee =
                    body.add(side + "LowerLeg", body.add(side + "UpperLeg", hips, 0.09f * x, -0.06f, 0), 0, -0.43f, 0);
            body.add(side + "Foot", knee, 0, -0.41f, 0);
        }
        return Humanoid.detect(Figures.withSlots(body.build()));
    }

    @Test
    void theFeetOfSkippedLegsTakeNoPart() {
        goals.steps(Steps.UPPER_BODY).effector(LEFT_HAND).position(FAR).pull(1);
        goals.effector(LEFT_FOOT).position(0, 0, -3).pull(1);
        Pose pose = solve();
        assertThat(solver.error(pose)).isLessThan(1e-3f);
        goals.remove(LEFT_FOOT).remove(RIGHT_FOOT);
        assertThat(pose.locals()).isEqualTo(solve().locals());
    }

    @Test
    void stretchStaysWithinItsBounds() {
        goals.effector(LEFT_HAND).position(3, 1.4f, 0);
        goals.effector(HEAD).position(0, 1.1f, 0);
        goals.steps(Steps.ALL.with(Step.STRETCH)).stretch(0.1f).squash(0.25f);
        Pose pose = solve();
        assertThat(armSpan(pose)).isCloseTo(1.1f * Figures.ARM, within(1e-3f));
        assertThat(at(pose, "chest").distance(at(pose, "spine"))).isCloseTo(0.75f * 0.13f, within(1e-4f));
    }

    @Test
    void aTwistBoneHalfwayTakesHalfOfTheAddedRoll() {
        TestScene scene = new TestScene(Variant.HELPER_BONES);
        Pose pose = new Pose(scene.rig.skeleton());
        goals.effector(LEFT_HAND)
                .turnFromReference(new Quaternionf().rotateX(1))
                .reachR(1);
        new FullBodySolver(Humanoid.detect(pose.skeleton())).solve(pose, goals);
        Quaternionf twist = pose.modelRotation(pose.skeleton().joint("leftLowerArmTwist"), new Quaternionf());
        assertThat(Rotations.angle(twist, new Quaternionf().rotateX(0.5f))).isLessThan(1e-3f);
    }

    @Test
    void metGoalsLeaveAPoseThatIsBeyondItsLimits() {
        Figures.turn(input, "leftLowerLeg", -0.5f, 0, 0);
        assertThat(Limits.humanoid(BODY).violation(input, BODY.joint(Slot.LEFT_LOWER_LEG)))
                .isPositive();
        BodyGoals.EFFECTORS.forEach(slot -> goals.effector(slot).reachR(1).pull(1));
        assertThat(solve().locals()).containsExactly(input.locals(), within(1e-5f));
    }

    @Test
    void aChangeOfDetailFades() {
        TestScene scene = new TestScene(Variant.PLAIN);
        FullBody whole = scene.rig.add(new FullBody().pin(LEFT_FOOT).pin(RIGHT_FOOT));
        whole.effector(LEFT_HAND).target(scene.fixed(FAR.x, FAR.y, FAR.z)).pull(1);
        Vector3f full = at(scene.solve(0), "head");
        whole.detail(Detail.LOW, 1);
        Vector3f early = at(scene.solve(0.05f), "head"), low = at(scene.solve(1), "head");
        assertThat(early.distance(full)).isPositive().isLessThan(0.1f * low.distance(full));
    }
}
