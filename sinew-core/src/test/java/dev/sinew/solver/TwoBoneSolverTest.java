package dev.sinew.solver;

import static dev.sinew.rig.Figures.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class TwoBoneSolverTest {
    private static final int ROOT = 0, HIP = 1, KNEE = 2, ANKLE = 3;
    private static final Vector3f FORWARD = new Vector3f(0, 0, 1);
    /** With two bones of 0.5 this makes a 3-4-5 triangle, with the knee at (0, -0.4, 0.3). */
    private static final Vector3f GOAL = new Vector3f(0, -0.8f, 0);

    private final Pose pose = new Pose(Figures.leg());
    private final TwoBoneSolver solver = solverFor(pose.skeleton());

    private static TwoBoneSolver solverFor(Skeleton leg) {
        return new TwoBoneSolver(leg, leg.joint("hip"), leg.joint("knee"), leg.joint("ankle")).bendDirection(FORWARD);
    }

    private static void assertAt(Pose pose, String joint, float x, float y, float z) {
        Vector3f expected = new Vector3f(x, y, z);
        assertThat(position(pose, joint).distance(expected))
                .as("%s at %s", joint, position(pose, joint))
                .isLessThan(1e-5f * Math.max(1, expected.length()));
    }

    /** At radius 0.8, this many degrees from straight down toward +Z. */
    private static Vector3f swung(double degrees) {
        return new Vector3f(0, (float) -Math.cos(Math.toRadians(degrees)), (float) Math.sin(Math.toRadians(degrees)))
                .mul(0.8f);
    }

    private Pose bent() {
        return pose.setToRest().setRotation(KNEE, new Quaternionf().rotationX(1));
    }

    private double flexion() {
        Vector3d knee = new Vector3d(position(pose, "knee"));
        Vector3d shin = new Vector3d(position(pose, "ankle")).sub(knee);
        return Math.toDegrees(Math.atan2(knee.cross(shin, new Vector3d()).length(), knee.dot(shin)));
    }

    @Test
    void bendsTheSameWhateverTheJointsAxes() {
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            Skeleton.Builder leg = Skeleton.builder();
            Quaternionf above = new Quaternionf();
            int joint = Skeleton.NONE;
            for (String name : new String[] {"hip", "knee", "ankle"}) {
                Quaternionf axes = Figures.randomRotation(random);
                Vector3f offset = new Vector3f(0, name.equals("hip") ? 0 : -0.5f, 0).rotate(above.conjugate());
                joint = leg.add(name, joint, offset, above.mul(axes), new Vector3f(1));
                above = axes;
            }
            Pose turned = new Pose(leg.build());
            float error = solverFor(turned.skeleton()).solve(turned, GOAL);
            assertAt(turned, "knee", 0, -0.4f, 0.3f);
            assertAt(turned, "ankle", 0, -0.8f, 0);
            assertThat(error).isCloseTo(position(turned, "ankle").distance(GOAL), within(1e-6f));
        }
    }

    @Test
    void reachesAnyGoalWithTheKneeTowardThePole() {
        Random random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            float thigh = random.nextFloat(0.25f, 0.55f), shin = random.nextFloat(0.25f, 0.55f);
            pose.setTranslation(KNEE, new Vector3f(0, -thigh, 0)).setTranslation(ANKLE, new Vector3f(0, -shin, 0));
            pose.setRotation(HIP, Figures.randomRotation(random));
            pose.setRotation(
                    KNEE,
                    new Quaternionf().rotationX(random.nextFloat(-0.1f, 3.14f)).rotateZ(0.05f * (i % 3)));
            Vector3f along = new Vector3f(FORWARD).rotate(Figures.randomRotation(random));
            Vector3f pole = new Vector3f(FORWARD).rotate(Figures.randomRotation(random));
            Vector3f goal = along.mul(random.nextFloat(Math.abs(thigh - shin), thigh + shin), new Vector3f());
            solver.solve(pose, goal, pole);
            assertThat(position(pose, "ankle").distance(goal)).isLessThan(1e-5f * (thigh + shin));
            Vector3f wanted = pole.cross(along, new Vector3f()),
                    actual = position(pose, "knee").cross(along);
            if (wanted.length() > 0.05f && actual.length() > 0.01f) {
                assertThat(actual.normalize().distance(wanted.normalize())).isLessThan(1e-3f);
            }
        }
    }

    @Test
    void carriesTheBendAlongAsTheLegSwingsThroughForward() {
        Vector3f last = new Vector3f(0, -0.4f, 0.3f);
        for (int degrees = 0; degrees <= 120; degrees++) {
            solver.solve(pose.setToRest(), swung(degrees));
            assertThat(position(pose, "knee").distance(last)).isLessThan(0.009f);
            last = position(pose, "knee");
            if (degrees == 90) {
                assertAt(pose, "knee", 0, 0.3f, 0.4f);
            }
        }
        assertAt(pose, "knee", 0, 0.45981f, 0.19641f);
    }

    @Test
    void aGoalOnThePoleGivesARepeatablePose() {
        assertThat(solver.solve(pose, swung(90), swung(90))).isLessThan(1e-5f);
        float[] first = pose.locals().clone();
        solver.solve(pose.setToRest(), swung(90), swung(90));
        assertThat(pose.locals()).isEqualTo(first);
    }

    @Test
    void aGoalStraightThroughThePoleRollsTheLegOverWithoutAPop() {
        Vector3f last = null;
        for (int step = 0; step <= 2000; step++) {
            solver.solve(pose.setToRest(), swung(85 + step * 0.005), FORWARD);
            assertThat(last == null ? 0 : position(pose, "knee").distance(last)).isLessThan(0.01f);
            last = position(pose, "knee");
        }
    }

    @Test
    void noBoneRollsOnTheWayRoundAFullCircle() {
        Quaternionf last = null;
        for (int degrees = 0; degrees <= 360; degrees++) {
            solver.solve(pose.setToRest(), swung(degrees), swung(degrees + 90));
            for (int joint : new int[] {HIP, KNEE}) {
                Vector3d x = Figures.matrix(pose, joint).transformDirection(new Vector3d(1, 0, 0));
                assertThat(x.distance(1, 0, 0)).isLessThan(1e-5);
            }
            Quaternionf hip = pose.rotation(HIP, new Quaternionf());
            assertThat(last == null ? 0 : Math.toDegrees(Rotations.angle(hip, last)))
                    .isLessThan(1.01);
            last = hip;
        }
    }

    @Test
    void flexesByTheLawOfCosinesUpToFullExtension() {
        for (double[] known : new double[][] {{0.8, 73.740}, {0.99, 16.219}, {0.999, 5.125}, {1, 0}}) {
            solver.solve(bent(), new Vector3f(0, (float) -known[0], 0));
            assertThat(flexion()).isCloseTo(known[1], within(2e-3));
        }
    }

    @Test
    void softnessEasesIntoFullExtension() {
        solver.softness(0.05f);
        double last = Double.NaN;
        for (int mm = 900; mm <= 1200; mm++) {
            solver.solve(bent(), new Vector3f(0, -mm / 1000f, 0));
            assertThat(mm == 900 ? 0 : Math.abs(flexion() - last)).isLessThan(0.4);
            last = flexion();
            if (mm == 1000) {
                assertAt(pose, "ankle", 0, -0.98161f, 0);
            }
        }
    }

    @Test
    void softnessLeavesAGoalThatIsMetAlone() {
        for (float bend : new float[] {0, 0.02f, 0.3f}) {
            float[] before = pose.setRotation(KNEE, new Quaternionf().rotationX(bend))
                    .locals()
                    .clone();
            solver.softness(0.05f).solve(pose, position(pose, "ankle"));
            assertThat(pose.locals()).isEqualTo(before);
        }
    }

    @Test
    void aGoalThatIsMetLeavesAnySlightBendAlone() {
        for (float bend : new float[] {0.0005f, 0.004f, 0.05f, -0.2f}) {
            float[] before = pose.setRotation(KNEE, new Quaternionf().rotationZ(bend))
                    .locals()
                    .clone();
            solver.solve(pose, position(pose, "ankle"));
            assertThat(pose.locals()).containsExactly(before, within(1e-6f));
        }
    }

    @Test
    void neitherStretchesNorCreepsWhenFedItsOwnResult() {
        float[] rest = pose.locals().clone();
        assertThat(solver.solve(pose, new Vector3f(0, -1.5f, 0))).isCloseTo(0.5f, within(1e-6f));
        assertThat(solver.reach()).isCloseTo(1.5f, within(1e-6f));
        assertThat(pose.locals()).isEqualTo(rest);
        for (Vector3f goal : new Vector3f[] {GOAL, new Vector3f(0.7f, -1.2f, 0.4f), new Vector3f(0.3f, -0.4f, 0.2f)}) {
            solver.solve(pose.setToRest(), goal);
            Vector3f knee = position(pose, "knee");
            for (int i = 0; i < 1000; i++) {
                solver.solve(pose, goal);
            }
            assertThat(position(pose, "knee").distance(knee)).isLessThan(1e-6f);
        }
    }

    @Test
    void aKnockedOrHyperextendedKneeStillBendsForwardAndWithoutAPop() {
        for (Quaternionf flaw :
                new Quaternionf[] {new Quaternionf().rotationZ(0.06f), new Quaternionf().rotationX(-0.06f)}) {
            Pose input = new Pose(pose.skeleton()).setRotation(KNEE, flaw);
            Vector3f ankle = position(input, "ankle"), last = null;
            for (int step = -100; step <= 10_000; step++) {
                solver.solve(pose.set(input), ankle.mul(1 - step * 2e-5f, new Vector3f()));
                assertThat(last == null ? 0 : position(pose, "knee").distance(last))
                        .isLessThan(0.004f);
                last = position(pose, "knee");
            }
            assertThat(last.z).isGreaterThan(0.27f);
        }
    }

    @Test
    void aClearBendOfTheClipWinsOverTheNaturalOne() {
        pose.setRotation(HIP, new Quaternionf().rotationZ(0.25f)).setRotation(KNEE, new Quaternionf().rotationZ(-0.5f));
        solver.solve(pose, GOAL);
        assertAt(pose, "knee", 0.3f, -0.4f, 0);
    }

    @Test
    void passesThroughHelperJointsAndLeavesThemAlone() {
        Skeleton.Builder leg = Skeleton.builder();
        int joint = leg.add("hip", Skeleton.NONE, 0, 0, 0);
        for (String name : new String[] {"thighTwist", "knee", "shinTwist", "ankle"}) {
            joint = leg.add(name, joint, 0, -0.25f, 0);
        }
        Pose helped = new Pose(leg.build());
        solverFor(helped.skeleton()).solve(helped, GOAL);
        assertAt(helped, "knee", 0, -0.4f, 0.3f);
        assertThat(helped.rotation(1, new Quaternionf())).isEqualTo(new Quaternionf());
        assertThat(helped.rotation(3, new Quaternionf())).isEqualTo(new Quaternionf());
    }

    @Test
    void isExactUnderAnyScaleAboveAndAnyReflectionOnTheHip() {
        Vector3f[] scales = {
            new Vector3f(0.01f),
            new Vector3f(100),
            new Vector3f(-1, 1, 1),
            new Vector3f(-1),
            new Vector3f(1, 1, -1),
            new Vector3f(1, 2, 1)
        };
        for (Vector3f scale : scales) {
            for (int joint : scale.y == 2 ? new int[] {ROOT} : new int[] {ROOT, HIP}) {
                solver.solve(pose.setToRest().setScale(joint, scale), new Vector3f(0.48f, -0.64f, 0).mul(scale));
                assertAt(pose, "knee", 0.24f * scale.x, -0.32f * scale.y, 0.3f * scale.z);
                assertThat(pose.scale(joint, new Vector3f())).isEqualTo(scale);
            }
        }
    }

    @Test
    void tellsTheTruthUnderUnevenScaleInsideTheLimb() {
        float error = solver.solve(pose.setScale(HIP, new Vector3f(1, 1.5f, 0.7f)), GOAL);
        assertThat(error).isCloseTo(position(pose, "ankle").distance(GOAL), within(1e-6f));
    }

    @Test
    void followsBoneLengthsThatChangeOrVanish() {
        solver.solve(pose.setTranslation(KNEE, new Vector3f(0, -0.6f, 0)), GOAL);
        assertAt(pose, "knee", 0, -0.46875f, 0.37453f);

        assertThat(solver.solve(pose.setToRest(), new Vector3f())).isLessThan(1e-5f);
        assertThat(pose.rotation(HIP, new Quaternionf()).lengthSquared()).isCloseTo(1, within(1e-6f));
        assertThat(solver.solve(pose, GOAL)).isLessThan(1e-5f);

        assertThat(solver.solve(pose.setToRest().setTranslation(KNEE, new Vector3f()), new Vector3f(0.5f, 0, 0)))
                .isLessThan(1e-5f);
        float[] before = pose.setTranslation(ANKLE, new Vector3f()).locals().clone();
        assertThat(solver.solve(pose, GOAL)).isEqualTo(0.8f);
        assertThat(pose.locals()).isEqualTo(before);
    }

    @Test
    void refusesJointsThatAreNoLimb() {
        assertThatThrownBy(() -> new TwoBoneSolver(pose.skeleton(), KNEE, HIP, ANKLE))
                .isInstanceOf(InputException.class)
                .hasMessage("\"hip\" is not under \"knee\"");
        assertThatThrownBy(() -> solver.hinge(new Vector3f())).hasMessageContaining("\"knee\" is zero");
    }
}
