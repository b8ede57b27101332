package dev.sinew.procedural;

import dev.sinew.InputException;
import dev.sinew.clip.Curve;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.internal.Arguments;
import dev.sinew.legs.Axes;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Dances on top of an idle pose: the hips swing from side to side and dip at each end, and the hands rise and fall in
 * turn. The trunk bends and twists after the rising hand, and the head looks to it, while the feet keep their place and rotation. A body that is no humanoid dances without hands. A pose depends on
 * the time and the pinned feet alone, and making it allocates nothing.
 */
public final class Dancer {
    /** The share of a sprawled leg's spare reach that the sway may use. */
    private static final float USABLE_REACH = 0.8f;
    /** In leg lengths: the farthest that the idle pose may take the body from the pinned feet. */
    private static final float MAX_DRIFT = 0.2f;

    // These set the dance's style: larger values look livelier.
    /** The share of the dip that stays in the middle of a swing, which keeps the knees bent. */
    private static final float STEADY_DIP = 0.2f;
    /** The tilt for each leg length of sway, and the share of it that an animal makes. */
    private static final float TILT_PER_SWAY = 10, ANIMAL_TILT = 0.3f;
    /** In degrees for each unit of tilt: the hips' twist and roll, and the spine's against them. */
    private static final float HIPS_TURN = 6, SPINE_TWIST = 10, SPINE_ROLL = 4;
    /** In degrees for each leg length of dip or sway: the spine's bow, and the head's nod and roll. */
    private static final float SPINE_BOW = 60, HEAD_NOD = 90, HEAD_ROLL = 70;
    /** In degrees for each arm length of the hands' travel: the trunk's stretch and twist toward the hand that is up. */
    private static final float TRUNK_BEND = 11, TRUNK_TWIST = 20;
    /** The same for that hand's collar bone, and for the head's turn to it and its tilt. */
    private static final float COLLAR_LIFT = 9, HEAD_TURN = 34, HEAD_TILT = 5;
    /** In cycles: how far the top of the trunk trails the hands, and the head leads them. */
    private static final float TRUNK_LAG = 0.05f, HEAD_LEAD = 0.06f;
    /** The share of the dip at which the head is level. */
    private static final float HEAD_LEVEL_AT = 0.7f;
    /** In arm lengths: a hand's place from its shoulder, half way up. */
    private static final float HAND_OUT = 0.44f, HAND_UP = 0.05f, HAND_AHEAD = 0.5f;
    /** In arm lengths: how much further out it is at the top, and how much further back at both ends. */
    private static final float HAND_FLARE = 0.04f, HAND_ARC = 0.14f;
    /** The elbow's direction half way up, and how much further ahead that is at the top. */
    private static final float ELBOW_OUT = 0.6f, ELBOW_UP = -0.6f, ELBOW_AHEAD = -0.35f, ELBOW_SWING = 0.4f;

    private final LeggedBody body;
    private final Axes axes;
    private final ArmPoser[] arms;
    private final int[] spine;
    private final int head;
    /** The joints under the feet, which stay as they were pinned. */
    private final int[] toes;

    private float period = 2;
    private float sway = 0.1f;
    private float bounce = 0.1f;
    private float handTravel = 1;
    private @Nullable Curve hipsCurve;
    private @Nullable Curve handsCurve;

    private final Pose pinned;
    private boolean isPinned;
    /** Each arm's shoulder before the trunk follows the hands, which then go only as far as they are set to. */
    private final Vector3f[] shoulders;

    private final Vector3f[] feet;
    /** Each knee's direction when pinned. */
    private final Vector3f[] knees;
    /** The turn from the standing pose's facing to the pinned pose's. */
    private final Quaternionf facing = new Quaternionf();
    /** How far sprawled legs let the body move. */
    private float maxSway;

    private final Vector3f shift = new Vector3f();
    private final Vector3f goal = new Vector3f();
    private final Vector3f vector = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf back = new Quaternionf();

    Dancer(LeggedBody body) {
        this.body = body;
        axes = body.axes;
        Humanoid person = body.humanoid;
        Skeleton skeleton = body.skeleton;
        arms = person == null ? new ArmPoser[0] : ArmPoser.both(person);
        spine = person == null
                ? new int[0]
                : Stream.of(Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST)
                        .mapToInt(person::joint)
                        .filter(joint -> joint != Skeleton.NONE && !body.legs.bearsWeight(joint))
                        .toArray();
        int top = body.legs.head;
        head = top == Skeleton.NONE || body.legs.bearsWeight(top) ? Skeleton.NONE : top;
        toes = IntStream.range(0, skeleton.jointCount())
                .filter(joint ->
                        body.legs.stream().anyMatch(leg -> leg.foot != joint && skeleton.isAncestor(leg.foot, joint)))
                .toArray();
        pinned = new Pose(skeleton);
        shoulders = Stream.generate(Vector3f::new).limit(arms.length).toArray(Vector3f[]::new);
        feet = body.legs.stream().map(leg -> new Vector3f()).toArray(Vector3f[]::new);
        knees = body.legs.stream().map(leg -> new Vector3f()).toArray(Vector3f[]::new);
    }

    /** Makes a dancer that uses this humanoid's bone map. */
    public static Dancer of(Humanoid body) {
        return new Dancer(new LeggedBody(Legs.of(body)));
    }

    /**
     * A dancer for a humanoid, or for whatever legs the skeleton's shape shows.
     *
     * @throws InputException if it shows none
     */
    public static Dancer of(Skeleton skeleton) {
        return new Dancer(new LeggedBody(Legs.of(skeleton)));
    }

    /** The seconds of one swing to the left, to the right and back; 2 by default. */
    public Dancer period(float seconds) {
        period = Arguments.positive("the period", seconds);
        return this;
    }

    /** How far the hips swing to each side and how far they dip, in leg lengths up to 0.5; both 0.1 by default. */
    public Dancer hips(float sideways, float down) {
        within("the dip", down, 0.5f);
        sway = within("the sway", sideways, 0.5f);
        bounce = down;
        return this;
    }

    /** How far a hand goes from lowest to highest, in arm lengths up to 1.5; 1 by default. 0 leaves the arms alone. */
    public Dancer hands(float travel) {
        handTravel = within("the hands' travel", travel, 1.5f);
        return this;
    }

    /**
     * Curves of numbers from -1 to 1 in place of the sines, each stretched over one period; null for the sine. At 1 the
     * hips are to the left, and the left hand is up.
     */
    public Dancer curves(@Nullable Curve hips, @Nullable Curve hands) {
        if ((hips != null && hips.width() != 1) || (hands != null && hands.width() != 1)) {
            throw new InputException("a dancer's curves must be of numbers; make them with Curve.ofNumbers");
        }
        hipsCurve = hips;
        handsCurve = hands;
        return this;
    }

    private static float within(String what, float value, float most) {
        if (!(value >= 0 && value <= most)) {
            throw new InputException(what + " is " + value + "; it must be from 0 to " + most);
        }
        return value;
    }

    /** Pins the feet where this pose has them. Otherwise the first pose that is danced on does. */
    public Dancer pin(Pose pose) {
        pinned.set(pose);
        isPinned = true;
        hipAxis(body.standing, goal);
        axes.heading(Vectors.signedAngle(goal, hipAxis(pose, shift), axes.up()), facing);
        maxSway = Float.POSITIVE_INFINITY;
        for (int i = 0; i < feet.length; i++) {
            Leg leg = body.legs.get(i);
            pose.modelPosition(leg.foot, feet[i]);
            // A knee points half way between its foot and the body.
            body.standing.modelRotation(leg.foot, turn).conjugate().premul(pose.modelRotation(leg.foot, back));
            Rotations.rotate(turn, axes.forward(), knees[i]).add(Rotations.rotate(facing, axes.forward(), vector));
            Vectors.normalize(knees[i]);
            if (leg.sprawls) {
                maxSway = Math.min(
                        maxSway,
                        USABLE_REACH
                                * Math.max(0, body.reach(leg) - feet[i].distance(pose.modelPosition(leg.hip, vector))));
            }
        }
        return this;
    }

    private Vector3f hipAxis(Pose pose, Vector3f dest) {
        return pose.modelPosition(body.legs.get(0).hip, dest).sub(pose.modelPosition(body.legs.get(1).hip, vector));
    }

    /** The dance at a time in seconds, for a character with no idle clip. */
    public Pose dance(double time, Pose dest) {
        return dance(body.standing, time, dest);
    }

    /** The dance at a time in seconds, on top of an idle pose. {@code dest} may be that pose. */
    public Pose dance(Pose idle, double time, Pose dest) {
        if (!isPinned) {
            pin(idle);
        }
        dest.set(idle);
        if (isSprawled()) {
            // Legs that are spread out have no reach to spare for the idle's own sway.
            body.copyBearing(pinned, dest);
        }
        double cycles = Double.isFinite(time) ? time / period : 0;
        float phase = (float) (cycles - Math.floor(cycles));
        float swing = wave(hipsCurve, phase);
        swingHips(dest, swing);
        for (int i = 0; i < arms.length; i++) {
            dest.modelPosition(arms[i].upper, shoulders[i]);
        }
        followHands(dest, phase);
        for (int i = 0; handTravel > 0 && i < arms.length; i++) {
            raise(dest, arms[i], shoulders[i], arms[i].side * wave(handsCurve, phase));
        }
        plantFeet(dest);
        return dest;
    }

    private boolean isSprawled() {
        return maxSway < Float.POSITIVE_INFINITY;
    }

    private static float wave(@Nullable Curve curve, float phase) {
        return curve == null
                ? Trig.sin(2 * Trig.PI * phase)
                : curve.number(
                        (phase - (float) Math.floor(phase)) * curve.times().last());
    }

    private void swingHips(Pose pose, float swing) {
        float leg = body.legLength;
        // Eases the idle pose's drift from the feet back, so that it stays within MAX_DRIFT.
        Vectors.reject(body.legs.centre(pose, goal).sub(body.legs.centre(pinned, vector)), axes.up(), goal);
        float drift = goal.length() / (MAX_DRIFT * leg);
        goal.mul(1 / Scalars.sqrt(1 + drift * drift) - 1);
        // A body with sprawled legs is low already, so it bounces upward.
        float dip = isSprawled() ? swing * swing - 1 : swing * swing + STEADY_DIP;
        axes.vector(Math.min(sway * leg, maxSway) * swing, -bounce * leg * dip, 0, shift);
        Rotations.rotate(facing, shift, shift).add(goal);
        float tilt = TILT_PER_SWAY * sway * swing * (body.humanoid == null ? ANIMAL_TILT : 1);
        // The body turns about its legs' hips; take out what that adds to the swing of its root.
        pose.modelPosition(body.legs.root, goal).sub(body.legs.centre(pose, vector));
        Rotations.rotate(turned(0, -HIPS_TURN * tilt, HIPS_TURN * tilt), goal, vector);
        body.move(pose, turn, shift.add(goal).sub(vector));
        for (int joint : spine) {
            pose.turnInModel(
                    joint,
                    turned(
                            SPINE_BOW * bounce * dip / spine.length,
                            SPINE_TWIST * tilt / spine.length,
                            -SPINE_ROLL * tilt / spine.length));
        }
        if (head != Skeleton.NONE) {
            pose.turnInModel(
                    head, turned(HEAD_NOD * bounce * (swing * swing - HEAD_LEVEL_AT), 0, -HEAD_ROLL * sway * swing));
        }
        body.sinkToReach(pose, feet);
    }

    /** Each joint up the trunk is later than the one below, which sends a wave through it. */
    private void followHands(Pose pose, float phase) {
        for (int i = 0; i < spine.length; i++) {
            float share = handTravel * wave(handsCurve, phase - TRUNK_LAG * (i + 1) / spine.length) / spine.length;
            pose.turnInModel(spine[i], turned(0, -TRUNK_TWIST * share, TRUNK_BEND * share));
        }
        for (ArmPoser arm : arms) {
            float raised = handTravel * Math.max(0, arm.side * wave(handsCurve, phase));
            if (arm.collar != Skeleton.NONE) {
                pose.turnInModel(arm.collar, turned(0, 0, arm.side * COLLAR_LIFT * raised * raised));
            }
        }
        if (head != Skeleton.NONE && arms.length > 0) {
            float look = handTravel * wave(handsCurve, phase + HEAD_LEAD);
            pose.turnInModel(head, turned(0, HEAD_TURN * look, -HEAD_TILT * look));
        }
    }

    private Quaternionf turned(float pitch, float yaw, float roll) {
        return axes.turnDegrees(pitch, yaw, roll, turn).premul(facing).mul(facing.conjugate(back));
    }

    /** Moves a hand along an arc beside and ahead of its shoulder, from -1 at the bottom to 1 at the top. */
    private void raise(Pose pose, ArmPoser arm, Vector3fc shoulder, float height) {
        float up = 0.5f * handTravel * height + HAND_UP;
        axes.vector(arm.side * (HAND_OUT + HAND_FLARE * height), up, HAND_AHEAD - HAND_ARC * height * height, goal);
        Rotations.rotate(facing, goal, goal)
                .mul(arm.length)
                .add(axes.withHeight(pose.modelPosition(arm.upper, vector), shoulder.dot(axes.up())));
        axes.vector(ELBOW_OUT * arm.side, ELBOW_UP, ELBOW_AHEAD + ELBOW_SWING * height, vector);
        arm.reach(pose, goal, Rotations.rotate(facing, vector, vector));
    }

    private void plantFeet(Pose pose) {
        for (int i = 0; i < feet.length; i++) {
            Leg leg = body.legs.get(i);
            body.solvers[i].solve(pose, feet[i], body.humanoid == null ? null : knees[i]);
            pose.setModelRotation(leg.foot, pinned.modelRotation(leg.foot, turn));
        }
        for (int joint : toes) {
            pose.setRotation(joint, pinned.rotation(joint, turn));
        }
    }
}
