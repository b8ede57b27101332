package dev.sinew.body;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Poses a humanoid to meet {@link BodyGoals}. It needs no rig and keeps no history: the result depends on the pose and
 * the goals alone. Solving allocates nothing.
 *
 * <pre>{@code
 * BodyGoals goals = new BodyGoals();
 * goals.effector(Slot.LEFT_FOOT);   // no position: pinned
 * goals.effector(Slot.RIGHT_FOOT);
 * goals.effector(Slot.RIGHT_HAND).position(cup).pull(1);
 * new FullBodySolver(body).solve(pose, goals);
 * }</pre>
 *
 * <p>{@link #solve} is {@link #begin} and then the seven stages in the order in which they stand here. They can be
 * called one by one instead, from different threads in turn; the goals must not change meanwhile.
 */
public final class FullBodySolver {
    private static final List<Slot> ENDS = List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT, Slot.LEFT_HAND, Slot.RIGHT_HAND);
    private static final int END_BITS =
            ENDS.stream().mapToInt(end -> 1 << BodyGoals.place(end)).sum();
    /** In leg lengths: feet whose goals are this far off turn with the hips. */
    private static final float STEP_DISTANCE = 0.1f;

    private final BodyJoints bodyJoints;
    private final JointRotator rotator;
    // These four are in the order of ENDS.
    private final BodyLimb[] limbs = new BodyLimb[4];
    private final Digits[] digits = new Digits[4];
    private final FloorContact[] floors = new FloorContact[4];
    private final boolean[] hasFloor = new boolean[4];

    private final Shoulder[] shoulders;
    private final SpineSegment spine, back, neck;
    private final PullSolver pull;
    private final Tiptoe tiptoe;
    private final ResolvedEffector hips, chest;

    private @Nullable Pose pose;
    private final BodyGoals noGoals = new BodyGoals();
    private BodyGoals goals = noGoals;
    private final SolvedGoals solved = new SolvedGoals();
    private boolean hipsPlaced;
    /** The memory that a component lends it, for the solve under way. */
    private @Nullable SpeedLimits speeds;
    /** The effectors that take part, so that the others cost nothing. */
    private final ResolvedEffector[] active;

    private int activeCount;
    private final BodyLimb[] loose;
    private final Vector3f a = new Vector3f(), b = new Vector3f();
    private final Quaternionf q = new Quaternionf(), turn = new Quaternionf();

    /** A solver within {@link Limits#humanoid}. */
    public FullBodySolver(Humanoid body) {
        this(body, Limits.humanoid(body));
    }

    /** A solver within the given limits, which may be {@link Limits#none}. */
    public FullBodySolver(Humanoid body, Limits limits) {
        this(body, limits, BodyShape.of(body));
    }

    /** A solver whose soles are those of this shape. */
    @Internal
    public FullBodySolver(Humanoid body, Limits limits, BodyShape shape) {
        Skeleton skeleton = body.skeleton();
        if (!limits.skeleton().names().equals(skeleton.names())) {
            throw new InputException("the limits were made for another skeleton than this humanoid's");
        }
        bodyJoints = new BodyJoints(body);
        rotator = new JointRotator(limits);
        hips = bodyJoints.effector(Slot.HIPS);
        chest = bodyJoints.effector(Slot.CHEST);
        Step[] limbSteps = {Step.LEFT_LEG, Step.RIGHT_LEG, Step.LEFT_ARM, Step.RIGHT_ARM};
        Step[] digitSteps = {Step.LEFT_FOOT, Step.RIGHT_FOOT, Step.LEFT_HAND, Step.RIGHT_HAND};
        for (int i = 0; i < limbs.length; i++) {
            limbs[i] = new BodyLimb(bodyJoints, rotator, ENDS.get(i), limbSteps[i]);
            digits[i] = new Digits(bodyJoints, rotator, limbs[i], ENDS.get(i).side(), digitSteps[i]);
            floors[i] = new FloorContact(shape, bodyJoints, rotator, limbs[i], digits[i], ENDS.get(i));
        }
        shoulders = new Shoulder[] {
            new Shoulder(bodyJoints, rotator, limbs[2], Side.LEFT, Step.LEFT_SHOULDER),
            new Shoulder(bodyJoints, rotator, limbs[3], Side.RIGHT, Step.RIGHT_SHOULDER)
        };
        spine = new SpineSegment(skeleton, rotator, bodyJoints.spine, chest);
        back = new SpineSegment(skeleton, rotator, bodyJoints.spine, bodyJoints.effector(Slot.HEAD));
        neck = new SpineSegment(skeleton, rotator, bodyJoints.neck, bodyJoints.effector(Slot.HEAD));
        pull = new PullSolver(bodyJoints, rotator, limbs, shoulders);
        tiptoe = new Tiptoe(bodyJoints, shape, limbs);
        active = bodyJoints.effectors.clone();
        loose = Arrays.stream(limbs).filter(limb -> limb.loose).toArray(BodyLimb[]::new);
    }

    /** The joints whose local transforms it may change, in a new array. */
    public int[] joints() {
        return Stream.of(
                        Arrays.stream(pull.joints()),
                        Arrays.stream(limbs).flatMapToInt(BodyLimb::joints),
                        Arrays.stream(digits).flatMapToInt(each -> each.joints(bodyJoints.skeleton)))
                .reduce(IntStream.empty(), IntStream::concat)
                .distinct()
                .sorted()
                .toArray();
    }

    /** Whether the body has the effector's part. An effector on a part that it lacks does nothing. */
    public boolean has(Slot effector) {
        return bodyJoints.effector(effector).joint != Skeleton.NONE;
    }

    /** Runs every stage, and returns the pose, which it has changed in place. */
    public Pose solve(Pose pose, BodyGoals goals) {
        begin(pose, goals);
        roughFloorContact();
        pull();
        bodyAndLimbs();
        fingersAndToes();
        head();
        floorContact();
        roll();
        this.pose = null;
        return pose;
    }

    SpeedLimits newSpeedLimits() {
        return new SpeedLimits(bodyJoints, rotator.limits, pull.joints());
    }

    /** Solves as the frame after the one that {@code memory} last saw, if any, and keeps nothing of the character's. */
    void solve(Pose pose, BodyGoals goals, @Nullable SpeedLimits memory, SolvedGoals dest) {
        speeds = memory;
        try {
            solve(pose, goals);
            noteGoals(dest);
        } finally {
            speeds = null;
            this.pose = null;
            this.goals = noGoals;
        }
    }

    private SolvedGoals noteGoals(SolvedGoals dest) {
        dest.clear();
        for (int i = 0; i < activeCount; i++) {
            dest.add(active[i]);
        }
        for (int i = 0; i < limbs.length; i++) {
            dest.setHold(i, limbs[i].tip.joint, runs(limbs[i].step) ? limbs[i].tip.positionWeight : 0);
        }
        dest.iterations = pull.iterations;
        return dest;
    }

    /** Takes the pose that the stages will change, and works out each effector's goal from it. */
    public void begin(Pose pose, BodyGoals goals) {
        if (pose.skeleton().jointCount() != bodyJoints.skeleton.jointCount()) {
            throw new InputException("the pose has " + pose.skeleton().jointCount()
                    + " joints, but the humanoid's skeleton has " + bodyJoints.skeleton.jointCount());
        }
        this.pose = pose;
        this.goals = goals;
        rotator.limited = goals.detail == Detail.FULL;
        hipsPlaced = false;
        pull.begin();
        tiptoe.begin();
        resolveEffectors(pose);
        for (int i = 0; i < limbs.length; i++) {
            if (goals.uses(BodyGoals.DIGITS)) {
                digits[i].drag(pose, goals.steps);
            }
            if (runs(limbs[i].step)) {
                limbs[i].begin(pose, rolls());
            }
            hasFloor[i] = runs(Step.FLOOR_CONTACT) && floors[i].begin(pose, goals);
        }
    }

    /** Lifts the goals of hands and feet out of the floor. */
    public void roughFloorContact() {
        Pose pose = begun("roughFloorContact");
        for (int i = 0; i < floors.length; i++) {
            if (hasFloor[i]) {
                floors[i].liftGoal(pose);
            }
        }
    }

    /** Lets effectors that their own limbs cannot reach drag the body. */
    public void pull() {
        Pose pose = begun("pull");
        if (!runs(Step.PULL)) {
            return;
        }
        noteTips(pose);
        if (speeds != null) {
            speeds.trunk.begin(pose, limbs, bodyJoints);
        }
        // Hips and chest win against what is farther out, so they go first and the rest pull around them.
        if (runs(Step.HIPS) || hips.pull > 0) {
            placeHips(pose, runs(Step.HIPS) ? 1 : ResolvedEffector.weightOf(hips.pull));
        }
        if (runs(Step.SPINE)) {
            spine.solve(pose, spineFlexibility());
        }
        if (pulls()) {
            if (goals.heelLift) {
                tiptoe.raise(pose, goals);
            }
            pull.solve(pose, goals, hipsPlaced);
        }
        if (speeds != null) {
            speeds.trunk.limit(pose, speeds.step);
        }
        carryTips(pose);
    }

    /** Has the hips, spine, shoulders, arms and legs meet their own effectors. */
    public void bodyAndLimbs() {
        Pose pose = begun("bodyAndLimbs");
        noteTips(pose);
        if (runs(Step.HIPS) && !hipsPlaced) {
            placeHips(pose, 1);
        }
        if (runs(Step.SPINE)) {
            spine.solve(pose, spineFlexibility());
            if (runs(Step.STRETCH)) {
                spine.stretch(pose, goals, 1);
                back.stretch(pose, goals, runs(Step.HEAD) ? 1 - chest.positionWeight : 0);
            }
        }
        for (int side = 0; side < shoulders.length && (rotator.limited || goals.uses(BodyGoals.SHOULDERS)); side++) {
            boolean armRuns = runs(limbs[2 + side].step);
            if (runs(shoulders[side].step)) {
                shoulders[side].solve(pose, armRuns && goals.detail == Detail.FULL);
            }
            if (armRuns) {
                shoulders[side].turnUpperArm(pose);
            }
        }
        carryTips(pose);
        for (BodyLimb limb : limbs) {
            if (runs(limb.step)) {
                limb.solve(pose, goals, pull.heading);
            }
        }
        tiptoe.flattenToes(pose);
        if (speeds != null) {
            speeds.limitArms(pose, goals, limbs);
        }
    }

    /** Has fingertips and toes meet their effectors. */
    public void fingersAndToes() {
        Pose pose = begun("fingersAndToes");
        for (int i = 0; i < digits.length && goals.uses(BodyGoals.DIGITS); i++) {
            if (runs(digits[i].step) && (limbs[i].isLeg || goals.detail == Detail.FULL)) {
                digits[i].solve(pose);
            }
        }
    }

    /** Has the neck and the head meet the head's effector. */
    public void head() {
        Pose pose = begun("head");
        if (runs(Step.HEAD)) {
            neck.solve(pose, 1 - goals.neckStiffness);
            if (runs(Step.STRETCH)) {
                // Where the whole back has stretched for the head, the neck has had its share.
                neck.stretch(pose, goals, runs(Step.SPINE) && bodyJoints.spine.length > 0 ? chest.positionWeight : 1);
            }
        }
    }

    /** Lifts hands and feet out of the floor, and bends fingers and toes against it. */
    public void floorContact() {
        Pose pose = begun("floorContact");
        for (int i = 0; i < floors.length; i++) {
            if (hasFloor[i]) {
                floors[i].solve(pose, runs(digits[i].step) && goals.detail == Detail.FULL);
            }
        }
    }

    /** Hands the twist that the solve gave wrists and ankles to twist bones. */
    public void roll() {
        Pose pose = begun("roll");
        for (BodyLimb limb : limbs) {
            if (rolls() && runs(limb.step)) {
                limb.roll(pose);
            }
        }
    }

    /**
     * The farthest that any effector's part is from the goal that the last solve was given, in model units, as the pose has it. The
     * knee and foot of a skipped leg do not count.
     */
    public float error(Pose pose) {
        return noteGoals(solved).error(pose);
    }

    /** The same for orientations, in radians. */
    public float turnError(Pose pose) {
        return noteGoals(solved).turnError(pose);
    }

    /** How many steps pull took in the last solve. */
    public int iterations() {
        return pull.iterations;
    }

    private void resolveEffectors(Pose pose) {
        while (activeCount > 0) {
            active[--activeCount].release();
        }
        // Fingers and toes may give their hand or foot a goal.
        int heeded = goals.solvable(), wanted = heeded | (goals.uses(BodyGoals.DIGITS) ? END_BITS : 0);
        for (int left = wanted; left != 0; left &= left - 1) {
            int place = Integer.numberOfTrailingZeros(left);
            active[activeCount++] = bodyJoints.effectors[place];
            if ((heeded & (1 << place)) != 0) {
                bodyJoints.effectors[place].begin(pose, goals.effectors[place]);
            }
        }
    }

    private void placeHips(Pose pose, float share) {
        hipsPlaced = true;
        if (hips.positionWeight + hips.rotationWeight == 0) {
            return;
        }
        ResolvedEffector.mix(pose.modelPosition(hips.joint, a), hips.position, share * hips.positionWeight);
        if (hips.rotationWeight > 0) {
            pose.modelRotation(hips.joint, q).conjugate().premul(hips.rotation);
            if (JointRotator.size(Rotations.scale(q, share * hips.rotationWeight, turn)) > JointRotator.ROUNDING) {
                pose.turnInModel(bodyJoints.top, turn);
                float stepped = Scalars.smoothstep(0, STEP_DISTANCE * bodyJoints.body.legLength(), shortestStep());
                Rotations.scale(Rotations.twist(turn, bodyJoints.up, turn), stepped, pull.heading);
            }
        }
        if (!a.sub(pose.modelPosition(hips.joint, b)).equals(0, 0, 0)) {
            pose.vectorFromModel(bodyJoints.skeleton.parent(bodyJoints.top), a, a);
            if (a.add(pose.translation(bodyJoints.top, b)).isFinite()) {
                pose.setTranslation(bodyJoints.top, a);
            }
        }
    }

    private float shortestStep() {
        ResolvedEffector left = limbs[0].tip, right = limbs[1].tip;
        return Math.min(
                left.positionWeight > 0 ? left.position.distance(left.start) : Float.MAX_VALUE,
                right.positionWeight > 0 ? right.position.distance(right.start) : Float.MAX_VALUE);
    }

    private boolean pulls() {
        for (int i = 0; i < activeCount; i++) {
            if (active[i].pull > 0) {
                return true;
            }
        }
        return goals.balance > 0;
    }

    private void noteTips(Pose pose) {
        for (BodyLimb limb : loose) {
            limb.noteTip(pose);
        }
    }

    private void carryTips(Pose pose) {
        for (BodyLimb limb : loose) {
            limb.carryTip(pose);
        }
    }

    private float spineFlexibility() {
        return (1 - goals.spineStiffness) * (1 - chest.resist);
    }

    private boolean rolls() {
        return runs(Step.ROLL) && goals.detail == Detail.FULL;
    }

    private boolean runs(Step step) {
        return goals.steps.has(step);
    }

    private Pose begun(String stage) {
        if (pose == null) {
            throw new IllegalStateException(
                    "the stage " + stage + " was called before begin. Call begin(pose, goals) first, every frame.");
        }
        return pose;
    }
}
