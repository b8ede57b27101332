package dev.sinew.bend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Parameter;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Status;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Five joints a unit apart up Y from the origin, so the bend frame has X along X, Y along -Z and Z along Y. */
class BendTest {
    private static final Vector3f X = new Vector3f(1, 0, 0), Y = new Vector3f(0, 1, 0), Z = new Vector3f(0, 0, 1);

    private final Skeleton skeleton = column(1, 1, 1, 1);
    private final Rig rig = new Rig(skeleton);
    private final Pose animated = new Pose(skeleton);
    private final Pose solved = new Pose(skeleton);
    private final Target target = Target.inWorld().position(forward(40, 3));
    private final Bend bend = rig.add(Bend.of("j0", "j4").target(target));

    private static Skeleton column(float... links) {
        Skeleton.Builder builder = Skeleton.builder();
        int joint = builder.add("j0", Skeleton.NONE, 0, 0, 0);
        for (float link : links) {
            joint = builder.add("j" + (joint + 1), joint, 0, link, 0);
        }
        builder.add("marker", Skeleton.NONE, 0, 2, 2);
        return builder.build();
    }

    /** A point this many degrees from Y toward Z, which is a turn about X. */
    private static Vector3f forward(float degrees, float distance) {
        return new Vector3f(0, distance, 0).rotate(turn(X, degrees));
    }

    private static Quaternionf turn(Vector3f axis, float degrees) {
        return new Quaternionf().rotateAxis(Trig.radians(degrees), axis);
    }

    private Pose settle() {
        rig.reset();
        return rig.solve(animated, 0, solved);
    }

    private static void assertTurns(Pose pose, Vector3f axis, float... degrees) {
        for (int joint = 0; joint < degrees.length; joint++) {
            float off = Rotations.angle(pose.rotation(joint, new Quaternionf()), turn(axis, degrees[joint]));
            assertThat(Trig.degrees(off)).as("joint %d", joint).isLessThan(0.01f);
        }
    }

    private void assertEach(Vector3f axis, float degrees) {
        assertTurns(settle(), axis, degrees, degrees, degrees, degrees, degrees);
    }

    private float tipMiss(Vector3f point) {
        return Trig.degrees(Vectors.angle(Figures.position(solved, "j4"), point));
    }

    @ParameterizedTest
    @CsvSource({
        "0, 40, 0, 0, 0, 0",
        "2.5, 26.6667, 13.3333, 0, 0, 0",
        "5, 16, 12, 8, 4, 0",
        "8, 10, 9, 8, 7, 6",
        "10, 8, 8, 8, 8, 8",
        "15, 0, 4, 8, 12, 16",
        "20, 0, 0, 0, 0, 40"
    })
    void theShapeSharesFortyDegrees(float shape, float a, float b, float c, float d, float e) {
        bend.shape(shape);
        assertTurns(settle(), X, a, b, c, d, e);
    }

    @Test
    void theRampGoesByLengthAlongTheChain() {
        Rig uneven = new Rig(column(3, 1));
        uneven.add(Bend.of("j0", "j2").shape(5).target(target));
        Pose pose = new Pose(uneven.skeleton());
        assertTurns(uneven.solve(pose, 0, pose), X, 32, 8, 0);
    }

    @Test
    void distancePlaysNoPartAndTheRestLineGivesNoBend() {
        for (float distance : new float[] {0.01f, 500}) {
            target.position(forward(40, distance));
            assertEach(X, 8);
        }
        target.position(0, 9, 0);
        assertThat(settle().locals()).isEqualTo(animated.locals());
    }

    @Test
    void itAddsToTheIncomingPose() {
        animated.setRotation(2, turn(X, -30));
        assertTurns(settle(), X, 8, 8, -22, 8, 8);
        assertThat(bend.status().reached())
                .as("unfitted, it has no goal to miss")
                .isTrue();
    }

    @Test
    void eachAngleHasItsOwnScale() {
        bend.scale(0.5f, 2);
        assertEach(X, 4);
        target.position(1, 1, 0);
        assertEach(Z, -18);
    }

    @Test
    void axesChangeHowItBendsAndNotWhatIsMeasured() {
        bend.axes(turn(Y, 90).mul(turn(X, -90)));
        assertEach(Z, -8);
    }

    @Test
    void aTrackerAsTheBaseMeasuresFromItsOwnZ() {
        bend.targetBase(Target.at(5, 0, 0).rotation(new Quaternionf()));
        target.position(5, 0, 2);
        assertEach(X, 0);
        target.position(5, -2, 2);
        assertEach(X, 9);
    }

    @Test
    void targetAndBaseMayBeBones() {
        bend.target(Target.on(rig, Bone.of("marker")));
        assertEach(X, 9);
        bend.target(Target.at(0, 5, 2)).targetBase(Target.on(rig, Bone.of("marker")));
        assertEach(X, 0);
        animated.setRotation(5, turn(X, 20));
        assertEach(X, -4);
    }

    @Test
    void aBaseThatIsNotSetIsWaitedFor() {
        bend.targetBase(Target.inWorld());
        assertEach(X, 0);
        assertThat(bend.status().state()).isEqualTo(Status.State.WAITING);
    }

    @Test
    void whereTheTargetStoodAtCalibrationGivesNoBend() {
        target.rotation(turn(Y, 25));
        bend.twistBones(2);
        settle();
        bend.calibrate();
        assertEach(X, 0);
        bend.fitCurve(true);
        assertEach(X, 0);
        bend.fitCurve(false);
        target.position(forward(60, 1));
        assertEach(X, 4);
        bend.twistBones(0).clearCalibration();
        assertEach(X, 12);
        assertThatThrownBy(() -> new Bend().calibrate()).hasMessageContaining("Add it to a rig");
    }

    @Test
    void lockDistanceHoldsZ() {
        bend.lockDistance(true);
        target.position(0, 1, 4);
        assertEach(X, 9);
        target.position(0, 2, 0);
        bend.calibrate();
        target.position(0, 7, 2);
        assertEach(X, 9);
    }

    @Test
    void fittedTheTipLinesUpWithTheTarget() {
        // The four links point along 1 to 4 fifths of the bend, so the tip lies along half of it.
        bend.fitCurve(true);
        assertEach(X, 16);
        animated.setRotation(2, turn(Z, 15));
        for (float shape : new float[] {0, 5, 10, 15}) {
            for (Vector3f point : List.of(forward(40, 1), new Vector3f(1, 2, 1), new Vector3f(-2, 3, -1))) {
                bend.shape(shape);
                target.position(point);
                settle();
                assertThat(tipMiss(point)).as("shape %s", shape).isLessThan(0.01f);
                assertThat(bend.status().reached()).isTrue();
            }
        }
    }

    @Test
    void withNoFitToBeHadItGivesTheNearest() {
        // Only the last link swings, on a stalk of three, so the tip leans by asin(1/3) at most.
        Rig stalk = new Rig(column(1, 1, 1, 1));
        stalk.add(Bend.of("j3", "j4").fitCurve(true).target(target).targetBase(Target.at(0, 0, 0)));
        stalk.solve(animated, 0, solved);
        assertThat(tipMiss(forward(40, 1))).isCloseTo(40 - 19.471f, within(0.05f));
    }

    @Test
    void aFitDoesNotSnapWhereTheTipCanLeanNoFurther() {
        bend.fitCurve(true).shape(17);
        assertSteady(step -> target.position(forward(step * 0.5f, 3)), 1.5f);
        bend.shape(10).targetBase(Target.at(0, -3, 0));
        assertSteady(step -> target.position(forward(step * 0.5f, 6)), 1.5f);
    }

    @Test
    void aScaledFitIsMeasuredAgainstTheScaledAngle() {
        bend.fitCurve(true).scale(0.5f, 0.5f);
        assertEach(X, 8);
        assertThat(bend.status().reached()).isTrue();
    }

    @Test
    void useRotationTakesTheAnglesFromTheOrientation() {
        bend.useRotation(true);
        target.rotation(turn(Z, 30));
        assertEach(Z, 6);
    }

    @Test
    void twistIsSharedFromTheTipDown() {
        target.position(0, 3, 0).rotation(turn(Y, 60));
        assertEach(Y, 0);
        bend.twistBones(3);
        assertTurns(settle(), Y, 0, 0, 20, 20, 20);
        bend.twistPropagation(0.5f);
        assertTurns(settle(), Y, 0, 0, 10, 10, 40);
        bend.twistScale(0.5f);
        assertTurns(settle(), Y, 0, 0, 5, 5, 20);
    }

    @Test
    void bentAndTwistedTheTipTakesTheTargetsOrientation() {
        Quaternionf rotation = turn(X, 35).mul(turn(Z, 20)).mul(turn(Y, 70));
        target.rotation(rotation);
        bend.useRotation(true).twistBones(4);
        assertThat(Rotations.angle(settle().modelRotation(4, new Quaternionf()), rotation))
                .isLessThan(1e-4f);
    }

    @Test
    void alignedBonesBendAboutTheTipsAxes() {
        animated.setRotation(4, turn(Y, 90));
        bend.alignBones(2);
        assertTurns(settle(), X, 8, 8);
        for (int joint : new int[] {2, 3}) {
            assertThat(Rotations.angle(solved.rotation(joint, new Quaternionf()), turn(Z, -8)))
                    .isLessThan(1e-4f);
        }
    }

    private Clip nod() {
        Quaternionf from = turn(Y, -10), to = turn(Y, 80);
        return Clip.builder(skeleton, "nod")
                .rotation(1, KeyTimes.of(0, 2), 0, from.y, 0, from.w, 0, to.y, 0, to.w)
                .translation(5, KeyTimes.of(0, 2), 0, 0, 0, 9, 0, 0)
                .build();
    }

    @Test
    void aClipReplacesTheBendOnItsAxis() {
        rig.clips(List.of(nod()));
        bend.xClip("nod");
        assertTurns(settle(), Y, 0, 20, 0, 0, 0);
        assertThat(solved.translation(5, new Vector3f()).distance(2, 2, 2)).isLessThan(1e-4f);
        bend.xRange(Trig.radians(-15), Trig.radians(30));
        assertTurns(settle(), Y, 0, 60, 0, 0, 0);
        target.position(1, 1, 0);
        assertEach(Z, -9);
        bend.yClip("nod").yRange(0, Trig.radians(90));
        assertTurns(settle(), Y, 0, 45, 0, 0, 0);
    }

    @Test
    void jointLimitsHoldAndTheFitWorksRoundThem() {
        rig.limits(Limits.builder(skeleton)
                .set(1, JointLimit.cone(Trig.radians(5)))
                .build());
        assertTurns(settle(), X, 8, 5, 8, 8, 8);
        bend.fitCurve(true);
        settle();
        assertThat(tipMiss(forward(40, 1))).isLessThan(0.01f);
    }

    @Test
    void anOrdinaryJumpIsFollowedAtOnce() {
        settle();
        target.position(forward(-60, 3));
        assertTurns(rig.solve(animated, 0.001f, solved), X, -12, -12, -12, -12, -12);
    }

    @Test
    void nothingJumpsBehindOrThroughTheBaseOrAtAHalfTurnOfRoll() {
        bend.twistBones(3);
        assertSteady(step -> target.position(forward(step * 0.5f, 3)));
        assertSteady(step -> target.position(0, 0, 2 - step / 180f));
        assertSteady(step -> target.position(0, 3, 0).rotation(turn(Y, step * 0.5f)));
    }

    private void assertSteady(IntFunction<Target> move) {
        assertSteady(move, 1.01f);
    }

    private void assertSteady(IntFunction<Target> move, float mostDegrees) {
        assertThat(move.apply(0).isSet()).isTrue();
        Pose last = new Pose(skeleton).set(settle());
        for (int step = 1; step <= 720; step++) {
            bend.target(move.apply(step));
            rig.solve(animated, 1 / 240f, solved);
            float turned = Rotations.angle(last.rotation(3, new Quaternionf()), solved.rotation(3, new Quaternionf()));
            assertThat(Trig.degrees(turned))
                    .as("its share of 720° a second, at step %d", step)
                    .isLessThan(mostDegrees);
            last.set(solved);
        }
    }

    private Rig read(Map<String, ?> fields) {
        Map<String, Object> component = new HashMap<>(Map.of("type", "bend", "base", "j0", "tip", "j4"));
        component.putAll(fields);
        return RigDefinition.of("a.rig.json", Map.of("components", List.of(component)))
                .newRig(skeleton, List.of(nod()));
    }

    @Test
    void aDefinitionKeepsEveryOption() {
        Rig read = read(Map.of(
                "target", "marker",
                "scale", List.of(2, 1),
                "axes", Map.of("x", List.of(0, 0, 1), "z", List.of(0, 1, 0)),
                "yClip", "nod",
                "yRange", List.of(-30, 45)));
        assertTurns(read.solve(animated, 0, solved), Z, 18, 18, 18, 18, 18);
        Rig again = RigDefinition.of(read).newRig(skeleton, List.of(nod()));
        assertTurns(again.solve(animated, 0, solved), Z, 18, 18, 18, 18, 18);
    }

    @Test
    void theScaleAndTheRangesFollowParameters() {
        Map<String, Object> component = Map.of(
                "type",
                "bend",
                "base",
                "j0",
                "tip",
                "j4",
                "target",
                "marker",
                "xClip",
                "nod",
                "scale",
                List.of("gain", 1),
                "xRange",
                List.of(0, "end"));
        Rig first = RigDefinition.of(
                        "a.rig.json",
                        Map.of("parameters", Map.of("gain", 1, "end", 90), "components", List.of(component)))
                .newRig(skeleton, List.of(nod()));
        Rig read = RigDefinition.of(first).newRig(skeleton, List.of(nod()));
        assertTurns(read.solve(animated, 0, solved), Y, 0, 45, 0, 0, 0);
        read.parameter("end").set(45);
        assertTurns(read.solve(animated, 0, solved), Y, 0, 90, 0, 0, 0);
        read.parameter("gain").set(0.5f);
        assertTurns(read.solve(animated, 0, solved), Y, 0, 45, 0, 0, 0);
        read.parameter("end").set(0);
        assertTurns(read.solve(animated, 0, solved), Y, 0, 0, 0, 0, 0);
        bend.follow("scale.x", new Parameter(2));
        assertEach(X, 16);
    }

    @Test
    void aDefinitionKeepsTheCalibration() {
        target.rotation(turn(Y, 25));
        bend.twistBones(2).lockDistance(true).fitCurve(true).calibrate();
        target.position(forward(60, 3)).rotation(turn(Y, 45));
        Pose again = RigDefinition.of(rig).newRig(skeleton).solve(animated, 0, new Pose(skeleton));
        assertThat(again.locals()).isEqualTo(settle().locals());

        // The marker is 45° forward, which is the bend frame's -Y.
        Rig written = read(Map.of("target", "marker", "calibration", Map.of("position", List.of(0, -1, 1))));
        assertTurns(written.solve(animated, 0, solved), X, 0, 0, 0, 0, 0);
    }

    @Test
    void mistakesAreRefusedWithTheRangeOrTheMend() {
        Map<Map<String, ?>, String> cases = Map.of(
                Map.of("shape", 21), "from 0 to 20",
                Map.of("twistPropagation", 1.5), "from 0 to 1",
                Map.of("twistBones", 6), "twistBones: 6 is out of range: it must be from 0 to 5",
                Map.of("alignBones", 5), "alignBones: 5 is out of range: it must be from 0 to 4",
                Map.of("scale", List.of(1, 11)), "from -10 to 10",
                Map.of("xRange", List.of(30, 30)), "the first below the second",
                Map.of("xClip", "nud"), "Did you mean \"nod\"",
                Map.of("axes", Map.of("x", List.of(0, 1, 0), "z", List.of(0, 2, 0))), "directions that cross",
                Map.of("tip", "marker"), "is not under");
        cases.forEach((fields, message) -> assertThatThrownBy(() -> read(fields))
                .hasMessageContaining("components[0]")
                .hasMessageContaining(message));
    }
}
