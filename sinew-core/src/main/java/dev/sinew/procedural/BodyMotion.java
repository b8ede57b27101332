package dev.sinew.procedural;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Axes;
import dev.sinew.legs.LegSearch;
import dev.sinew.legs.stepping.StepPlanner;
import dev.sinew.legs.stepping.SteppingFoot;
import dev.sinew.legs.stepping.SwingPath;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.Spring;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The sway, dip, lean and arm swing of a walking body. They follow from where the feet are and not from the gait's
 * phase, so they also suit starting, stopping, turning and going backward. Angles are in degrees.
 *
 * <p>The amplitudes set the walk's style: larger ones look livelier, and smaller ones stiffer.
 */
final class BodyMotion {
    /** How far a person's feet part in a full stride, in leg lengths. */
    private static final float FULL_STEP = 0.78f;
    // Timing, in cycles. A longer lag is smoother but later, and a lead reads a spring ahead to make up for that.
    /** The lags of the floor, slope and speed, and of the crouch. */
    private static final float GROUND_LAG = 0.2f, CROUCH_LAG = 0.25f;
    /** The lags of the split of the legs and of the shift of weight. */
    private static final float SPLIT_LAG = 0.07f, WEIGHT_LAG = 0.1f;
    /** The leads of the floor, an animal's pitch and the tail's lift. */
    private static final float FLOOR_LEAD = 0.19f, PITCH_LEAD = 0.14f, TAIL_LEAD = 0.15f;
    /** The leads of the body's dip and sway, the hips' roll and the upper arms. */
    private static final float BODY_LEAD = 0.07f, ROLL_LEAD = 0.16f, ARM_LEAD = 0.1f;

    /** In leg lengths squared: draws the slope toward level where the feet are too close to give one. */
    private static final float SLOPE_DAMPING = 0.1f;
    /** How far the body sinks, as a share of the difference in height between a pair of footholds. */
    private static final float CROUCH = 0.5f;

    // A person, at a full step and the easy pace.
    /** The range of speeds that the lean follows, as shares of the easy pace. */
    private static final float MIN_PACE = -0.5f, MAX_PACE = 1.5f;
    /** The hips' dip and sway, in leg lengths. */
    private static final float HIPS_DIP = 0.032f, HIPS_SWAY = 0.026f;
    /** The hips' lean forward, twist and roll. */
    private static final float HIPS_LEAN = 2, HIPS_TWIST = 5, HIPS_ROLL = 2.5f;
    /** The spine's lean forward and its nod at each step, and the neck's lean back. */
    private static final float SPINE_LEAN = 1.5f, SPINE_NOD = 0.6f, NECK_LEAN = 2;
    /** As multiples of the hips' twist: the spine's against it, and the neck's back again to face ahead. */
    private static final float SPINE_TWIST = 1.9f, NECK_TWIST = 0.8f;
    /** The lean for each leg length a second of climb, its most, and the share that the neck undoes. */
    private static final float CLIMB_LEAN = 20, MAX_CLIMB_LEAN = 8, NECK_CLIMB_SHARE = 0.6f;
    /** The upper arm's swing, and how far back it is carried. */
    private static final float ARM_SWING = 16, ARM_BACK = 2;
    /** The elbow's swing, its extra bend at both ends of that, and its steady bend. */
    private static final float ELBOW_SWING = 10, ELBOW_END_BEND = 4, ELBOW_BEND = 3;

    // A run.
    /** In leg lengths: how much lower the body is carried, and how far it bounces each way from there. */
    private static final float RUN_CROUCH = 0.045f, RUN_BOUNCE = 0.04f;
    /** What a person adds to the lean of the hips and of the spine, and to the elbow's bend. */
    private static final float RUN_HIPS_LEAN = 4, RUN_SPINE_LEAN = 5, RUN_ELBOW_BEND = 70;
    /** How much further back the upper arm is carried. */
    private static final float RUN_ARM_BACK = 10;
    /** The share of the sway that is lost, since no foot bears the body for long. */
    private static final float RUN_STEADYING = 0.6f;

    // An animal, at a full step.
    /** In leg lengths: the dip, and the sway on two legs and on more. */
    private static final float ANIMAL_DIP = 0.03f, BIPED_SWAY = 0.05f, ANIMAL_SWAY = 0.008f;
    /** The body's twist and roll, which the neck undoes, and the neck's nod. */
    private static final float ANIMAL_TWIST = 3, ANIMAL_ROLL = 1.5f, ANIMAL_NOD = 3;
    /** The share of the body's pitch that the neck undoes. */
    private static final float NECK_PITCH_SHARE = 0.5f;
    /** The share of those turns, and of the wag, that a body with sprawled legs makes. */
    private static final float SPRAWLED_SHARE = 0.4f;
    /** The whole tail's wag, and the cycles by which its tip trails its base. */
    private static final float TAIL_WAG = 24, TAIL_DELAY = 0.2f;
    /** The shares of the tail's lift that its first two joints take. */
    private static final float TAIL_BASE_SHARE = 0.7f, TAIL_NEXT_SHARE = 0.4f;

    /** The height of the ground under the body. */
    final Spring floor = new Spring();
    /** 1 with the last pair's left foot a full step ahead of its right, and -1 the other way round. */
    private final Spring legSplit = new Spring();
    /** 1 with the last pair's weight on its left foot, and -1 on its right. */
    private final Spring weightShift = new Spring();
    /** The ground's rise over run, ahead and to the left. */
    private final Spring slopeAhead = new Spring(), slopeLeft = new Spring();
    /** How much lower the body goes for uneven footholds. */
    private final Spring crouch = new Spring();
    /** The speed forward, as a share of the easy pace. */
    private final Spring pace = new Spring();

    private final LeggedBody body;
    private final Axes axes;
    private final WalkProportions proportions;
    private final StepPlanner steps;
    private final ArmPoser[] arms;
    private final int[] spine;
    private final int[] neck;
    private final int[] tail;
    private final GroundClearance clearance;
    private final Vector3f homesCentre = new Vector3f();

    private final Vector3f vector = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    BodyMotion(LeggedBody body, WalkProportions proportions, StepPlanner steps) {
        this.body = body;
        this.proportions = proportions;
        this.steps = steps;
        axes = body.axes;
        Humanoid person = body.humanoid;
        arms = person == null ? new ArmPoser[0] : ArmPoser.both(person);
        spine = notBearingWeight(
                person == null ? IntStream.empty() : joints(person, Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST));
        neck = notBearingWeight(person == null ? IntStream.of(body.legs.head) : joints(person, Slot.NECK, Slot.HEAD));
        int named = LegSearch.named(body.skeleton, "tail");
        boolean isHair = person != null && named != Skeleton.NONE && body.skeleton.parent(named) != body.legs.root;
        tail = notBearingWeight(IntStream.iterate(
                isHair ? Skeleton.NONE : named,
                joint -> joint != Skeleton.NONE,
                joint ->
                        Arrays.stream(body.skeleton.children(joint)).findFirst().orElse(Skeleton.NONE)));
        clearance = new GroundClearance(body, proportions, steps, tail);
        proportions.homes.forEach(homesCentre::add);
        homesCentre.div(proportions.homes.size());
    }

    private static IntStream joints(Humanoid person, Slot... slots) {
        return Stream.of(slots).mapToInt(person::joint);
    }

    private int[] notBearingWeight(IntStream joints) {
        return joints.filter(joint -> joint != Skeleton.NONE && !body.legs.bearsWeight(joint))
                .toArray();
    }

    /** Moves the springs toward what the feet show; with a {@code dt} of 0, all the way. */
    void follow(Vector3fc position, Quaternionfc heading, Vector3fc velocity, float dt) {
        float mean = steps.groundHeight(), cycleHalfLife = dt > 0 ? Spring.halfLifeForLag(steps.period) : 0;
        float ahead = 0, aheadSquares = 0, aside = 0, asideSquares = 0;
        for (int i = 0; i < steps.legs(); i++) {
            SteppingFoot foot = steps.foot(i);
            float z = foot.home.sub(homesCentre, vector).dot(axes.forward()), x = vector.dot(axes.left());
            ahead += z * (foot.groundHeight - mean);
            aheadSquares += z * z;
            aside += x * (foot.groundHeight - mean);
            asideSquares += x * x;
        }
        // A least-squares plane through the feet, damped where they are too close to give one.
        float damping = SLOPE_DAMPING * body.legLength * body.legLength;
        slopeAhead.follow(ahead / (aheadSquares + damping), GROUND_LAG * cycleHalfLife, dt);
        slopeLeft.follow(proportions.sprawls ? aside / (asideSquares + damping) : 0, GROUND_LAG * cycleHalfLife, dt);
        floor.follow(mean, GROUND_LAG * cycleHalfLife, dt);
        // The lower foot of a pair must be reached, so the body sinks as soon as its foothold is picked.
        crouch.follow(proportions.sprawls ? 0 : CROUCH * unevenness(), CROUCH_LAG * cycleHalfLife, dt);
        clearance.follow(axes.withHeight(vector.set(position), floor.value + floorLag()), heading, pitch(), dt);

        SteppingFoot left = steps.foot(steps.legs() - 2), right = steps.foot(steps.legs() - 1);
        Rotations.unrotate(heading, left.position().sub(right.position(), vector), vector);
        float parted = vector.sub(left.home).add(right.home).dot(axes.forward());
        legSplit.follow(parted / (FULL_STEP * body.legLength), SPLIT_LAG * cycleHalfLife, dt);
        weightShift.follow(
                SwingPath.arch(right.swing()) - SwingPath.arch(left.swing()), WEIGHT_LAG * cycleHalfLife, dt);
        float speed = Rotations.unrotate(heading, velocity, vector).dot(axes.forward());
        pace.follow(speed / steps.easySpeed(), GROUND_LAG * cycleHalfLife, dt);
    }

    /** How far the smoothed floor trails the true one. */
    private float floorLag() {
        return floor.velocity * FLOOR_LEAD * steps.period;
    }

    /** An animal's lean forward, in degrees. */
    private float pitch() {
        return -Trig.degrees(Trig.atan2(slopeAhead.ahead(PITCH_LEAD * steps.period), 1));
    }

    private float unevenness() {
        float most = 0;
        for (int i = 0; i + 1 < steps.legs(); i += 2) {
            steps.foot(i).targetPosition().sub(steps.foot(i + 1).targetPosition(), vector);
            most = Math.max(most, Math.abs(vector.dot(axes.up())));
        }
        return most;
    }

    /** Poses all but the legs, in model space with the floor at height 0. */
    void pose(Pose pose) {
        float period = steps.period;
        float split = legSplit.ahead(BODY_LEAD * period), load = weightShift.ahead(BODY_LEAD * period);
        float height = proportions.rise + floorLag() - crouch.value + clearance.belly.value;
        // A runner is lowest in the middle of a stance, where a walker is highest.
        float sinceMidstance = steps.phase(steps.legs() - 1) - steps.duty() / 2;
        height -= steps.running() * (RUN_CROUCH + RUN_BOUNCE * Trig.cos(4 * Trig.PI * sinceMidstance)) * body.legLength;
        if (body.humanoid != null) {
            posePerson(pose, split, load, height);
        } else {
            poseAnimal(pose, split, load, height);
        }
        float raised = clearance.tail.ahead(TAIL_LEAD * period);
        for (int i = 0; i < Math.min(2, tail.length); i++) {
            pose.turnInModel(
                    tail[i], axes.turnDegrees(raised * (i == 0 ? TAIL_BASE_SHARE : TAIL_NEXT_SHARE), 0, 0, turn));
        }
    }

    private void posePerson(Pose pose, float split, float load, float height) {
        float leg = body.legLength, speedShare = Scalars.clamp(pace.value, MIN_PACE, MAX_PACE);
        // The hips are lowest with the feet apart, sway over the foot that bears them, and drop on the free side.
        float running = steps.running(), dip = (1 - running) * HIPS_DIP * split * split;
        axes.vector((1 - RUN_STEADYING * running) * HIPS_SWAY * leg * load, height - dip * leg, 0, vector);
        float twist = HIPS_TWIST * split, roll = HIPS_ROLL * weightShift.ahead(ROLL_LEAD * steps.period);
        body.move(pose, axes.turnDegrees(HIPS_LEAN * speedShare + RUN_HIPS_LEAN * running, -twist, roll, turn), vector);
        float uphill = Scalars.clamp(CLIMB_LEAN * floor.velocity / leg, 0, MAX_CLIMB_LEAN);
        spreadTurn(
                pose,
                spine,
                SPINE_LEAN * speedShare + RUN_SPINE_LEAN * running + uphill + SPINE_NOD * split * split,
                SPINE_TWIST * twist,
                -roll - load);
        spreadTurn(
                pose,
                neck,
                -NECK_LEAN * speedShare
                        - RUN_SPINE_LEAN * running
                        - NECK_CLIMB_SHARE * uphill
                        - SPINE_NOD * split * split,
                -NECK_TWIST * twist,
                load);
        for (ArmPoser arm : arms) {
            // An arm swings against its own leg, and the forearm trails the upper arm.
            float upperArmBack = arm.side * legSplit.ahead(ARM_LEAD * steps.period),
                    forearmBack = arm.side * legSplit.value;
            pose.turnInModel(
                    arm.upper,
                    axes.turnDegrees(
                            ARM_SWING * upperArmBack + ARM_BACK * speedShare + RUN_ARM_BACK * running, 0, 0, turn));
            pose.turnInModel(
                    arm.lower,
                    axes.turnDegrees(
                            ELBOW_SWING * forearmBack
                                    - ELBOW_END_BEND * forearmBack * forearmBack
                                    - ELBOW_BEND * speedShare
                                    - RUN_ELBOW_BEND * running,
                            0,
                            0,
                            turn));
        }
    }

    private void poseAnimal(Pose pose, float split, float load, float height) {
        float leg = body.legLength, amplitude = proportions.sprawls ? SPRAWLED_SHARE : 1;
        float sway = steps.legs() == 2 ? BIPED_SWAY : ANIMAL_SWAY;
        axes.vector(sway * leg * load, height - (1 - steps.running()) * ANIMAL_DIP * leg * split * split, 0, vector);
        float pitch = pitch();
        float roll = Trig.degrees(Trig.atan2(slopeLeft.value, 1));
        body.move(
                pose,
                axes.turnDegrees(pitch, -ANIMAL_TWIST * amplitude * split, roll + ANIMAL_ROLL * amplitude * load, turn),
                vector);
        spreadTurn(
                pose,
                neck,
                amplitude * (-NECK_PITCH_SHARE * pitch + ANIMAL_NOD * load * load),
                ANIMAL_TWIST * amplitude * split,
                -ANIMAL_ROLL * amplitude * load);
        for (int i = 0; i < tail.length; i++) {
            // Each joint is later than the one before, which sends a wave down the tail.
            float wave = legSplit.ahead(-TAIL_DELAY * steps.period * i / tail.length);
            pose.turnInModel(tail[i], axes.turnDegrees(0, TAIL_WAG * amplitude * wave / tail.length, 0, turn));
        }
    }

    /** Spreads a turn evenly over some joints. */
    private void spreadTurn(Pose pose, int[] joints, float pitch, float yaw, float roll) {
        for (int joint : joints) {
            int count = joints.length;
            pose.turnInModel(joint, axes.turnDegrees(pitch / count, yaw / count, roll / count, turn));
        }
    }

    void visitState(StateVisitor visitor) {
        floor.visitState(visitor);
        legSplit.visitState(visitor);
        weightShift.visitState(visitor);
        slopeAhead.visitState(visitor);
        slopeLeft.visitState(visitor);
        crouch.visitState(visitor);
        pace.visitState(visitor);
        clearance.visitState(visitor);
    }
}
