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
 * How a body rides on its feet. It all follows from where the feet are, and none of it from the gait's clock, so it
 * holds as well for starting, stopping, turning and going backward.
 */
final class BodyMotion {
    /** How far a person's feet part in a full stride, in leg lengths. */
    private static final float FULL_STEP = 0.78f;

    /** The height of the ground under the body. */
    final Spring floor = new Spring();
    /** 1 with the last pair's left foot a full step ahead of its right, and -1 the other way round. */
    private final Spring legSplit = new Spring();
    /** 1 with the last pair's weight on its left foot, and -1 on its right. */
    private final Spring weight = new Spring();
    /** The ground's rise over run, ahead and to the left. */
    private final Spring climb = new Spring(), bank = new Spring();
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
    private final Vector3f middle = new Vector3f();

    private final Vector3f vector = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    BodyMotion(LeggedBody body, WalkProportions proportions, StepPlanner steps) {
        this.body = body;
        this.proportions = proportions;
        this.steps = steps;
        axes = body.axes;
        Humanoid person = body.humanoid;
        arms = person == null ? new ArmPoser[0] : ArmPoser.both(person);
        spine = free(person == null ? IntStream.empty() : joints(person, Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST));
        neck = free(person == null ? IntStream.of(body.legs.head) : joints(person, Slot.NECK, Slot.HEAD));
        int named = LegSearch.named(body.skeleton, "tail");
        boolean isHair = person != null && named != Skeleton.NONE && body.skeleton.parent(named) != body.legs.root;
        tail = free(IntStream.iterate(
                isHair ? Skeleton.NONE : named,
                joint -> joint != Skeleton.NONE,
                joint ->
                        Arrays.stream(body.skeleton.children(joint)).findFirst().orElse(Skeleton.NONE)));
        clearance = new GroundClearance(body, proportions, steps, tail);
        proportions.homes.forEach(middle::add);
        middle.div(proportions.homes.size());
    }

    private static IntStream joints(Humanoid person, Slot... slots) {
        return Stream.of(slots).mapToInt(person::joint);
    }

    private int[] free(IntStream joints) {
        return joints.filter(joint -> joint != Skeleton.NONE && !body.legs.bearsWeight(joint))
                .toArray();
    }

    /** Takes in the feet as they are now; with a {@code dt} of 0, at once. */
    void follow(Vector3fc position, Quaternionfc heading, Vector3fc velocity, float dt) {
        float mean = steps.groundHeight(), cycle = dt > 0 ? Spring.halfLifeForLag(steps.period) : 0;
        float ahead = 0, aheadSquares = 0, aside = 0, asideSquares = 0;
        for (int i = 0; i < steps.legs(); i++) {
            SteppingFoot foot = steps.foot(i);
            float z = foot.home.sub(middle, vector).dot(axes.forward()), x = vector.dot(axes.left());
            ahead += z * (foot.groundHeight - mean);
            aheadSquares += z * z;
            aside += x * (foot.groundHeight - mean);
            asideSquares += x * x;
        }
        // A least-squares plane through the feet, held back where they are too close to give one.
        float close = 0.1f * body.legLength * body.legLength;
        climb.follow(ahead / (aheadSquares + close), 0.2f * cycle, dt);
        bank.follow(proportions.sprawls ? aside / (asideSquares + close) : 0, 0.2f * cycle, dt);
        floor.follow(mean, 0.2f * cycle, dt);
        // The lower foot of a pair must be reached, so the body sinks as soon as its foothold is picked.
        crouch.follow(proportions.sprawls ? 0 : 0.5f * unevenness(), 0.25f * cycle, dt);
        clearance.follow(axes.withHeight(vector.set(position), floor.value + floorLag()), heading, pitch(), dt);

        SteppingFoot left = steps.foot(steps.legs() - 2), right = steps.foot(steps.legs() - 1);
        Rotations.unrotate(heading, left.position().sub(right.position(), vector), vector);
        float parted = vector.sub(left.home).add(right.home).dot(axes.forward());
        legSplit.follow(parted / (FULL_STEP * body.legLength), 0.07f * cycle, dt);
        weight.follow(SwingPath.arch(right.swing()) - SwingPath.arch(left.swing()), 0.1f * cycle, dt);
        float speed = Rotations.unrotate(heading, velocity, vector).dot(axes.forward());
        pace.follow(speed / steps.easySpeed(), 0.2f * cycle, dt);
    }

    private float floorLag() {
        return floor.velocity * 0.19f * steps.period;
    }

    /** An animal's lean forward, in degrees. */
    private float pitch() {
        return -Trig.degrees(Trig.atan2(climb.ahead(0.14f * steps.period), 1));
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
        float step = legSplit.ahead(0.07f * period), load = weight.ahead(0.07f * period);
        float height = proportions.rise + floorLag() - crouch.value + clearance.belly.value;
        if (body.humanoid != null) {
            posePerson(pose, step, load, height);
        } else {
            poseAnimal(pose, step, load, height);
        }
        float raised = clearance.tail.ahead(0.15f * period);
        for (int i = 0; i < Math.min(2, tail.length); i++) {
            pose.turnInModel(tail[i], axes.turnDegrees(raised * (i == 0 ? 0.7f : 0.4f), 0, 0, turn));
        }
    }

    private void posePerson(Pose pose, float step, float load, float height) {
        float leg = body.legLength, going = Scalars.clamp(pace.value, -0.5f, 1.5f);
        // The hips are lowest with the feet apart, sway over the foot that bears them, and drop on the free side.
        float dip = 0.032f * step * step;
        axes.vector(0.026f * leg * load, height - dip * leg, 0, vector);
        float twist = 5 * step, roll = 2.5f * weight.ahead(0.16f * steps.period);
        body.move(pose, axes.turnDegrees(2 * going, -twist, roll, turn), vector);
        float uphill = Scalars.clamp(20 * floor.velocity / leg, 0, 8);
        share(pose, spine, 1.5f * going + uphill + 0.6f * step * step, 1.9f * twist, -roll - load);
        share(pose, neck, -2 * going - 0.6f * uphill - 0.6f * step * step, -0.8f * twist, load);
        for (ArmPoser arm : arms) {
            // An arm swings against its own leg, and the forearm trails the upper arm.
            float back = arm.side * legSplit.ahead(0.1f * steps.period), late = arm.side * legSplit.value;
            pose.turnInModel(arm.upper, axes.turnDegrees(16 * back + 2 * going, 0, 0, turn));
            pose.turnInModel(arm.lower, axes.turnDegrees(10 * late - 4 * late * late - 3 * going, 0, 0, turn));
        }
    }

    private void poseAnimal(Pose pose, float step, float load, float height) {
        float leg = body.legLength, lively = proportions.sprawls ? 0.4f : 1;
        float sway = steps.legs() == 2 ? 0.05f : 0.008f;
        axes.vector(sway * leg * load, height - 0.03f * leg * step * step, 0, vector);
        float pitch = pitch();
        float roll = Trig.degrees(Trig.atan2(bank.value, 1));
        body.move(pose, axes.turnDegrees(pitch, -3 * lively * step, roll + 1.5f * lively * load, turn), vector);
        share(pose, neck, lively * (-0.5f * pitch + 3 * load * load), 3 * lively * step, -1.5f * lively * load);
        for (int i = 0; i < tail.length; i++) {
            // Each joint is later than the one before, which sends a wave down the tail.
            float wave = legSplit.ahead(-0.2f * steps.period * i / tail.length);
            pose.turnInModel(tail[i], axes.turnDegrees(0, 24 * lively * wave / tail.length, 0, turn));
        }
    }

    private void share(Pose pose, int[] joints, float pitch, float yaw, float roll) {
        for (int joint : joints) {
            int count = joints.length;
            pose.turnInModel(joint, axes.turnDegrees(pitch / count, yaw / count, roll / count, turn));
        }
    }

    void visitState(StateVisitor visitor) {
        floor.visitState(visitor);
        legSplit.visitState(visitor);
        weight.visitState(visitor);
        climb.visitState(visitor);
        bank.visitState(visitor);
        crouch.visitState(visitor);
        pace.visitState(visitor);
        clearance.visitState(visitor);
    }
}
