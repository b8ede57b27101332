package dev.sinew.avoid.solve;

import dev.sinew.avoid.solve.ArmCorrection.Segment;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.shape.parts.BodyPart;
import dev.sinew.shape.parts.PosedCapsule;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.shape.parts.Spheres;
import dev.sinew.skeleton.Pose;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Keeps one arm out of head, trunk, thighs and floor by the least change. It starts from its last answer, so the arm
 * stays on its own side of what it meets and slides round that, however deep the animated arm goes.
 */
public final class ArmAvoidance {
    /** Of a contact, against the correction's own 1: a push of a radian leaves a sphere about 1% of the arm deep. */
    private static final float STIFFNESS = 150;

    /** The floor gives less, since any depth in it shows. */
    private static final float FLOOR_STIFFNESS = 600;

    /** A thing in the hand gives way less, since a long one would otherwise steer the whole arm. */
    private static final float HELD_STIFFNESS = 110;

    /** A hand's spheres are as wide as it is. It is about this share of that thick. */
    public static final float TOUCHING_RADIUS = 0.45f;

    /** Of the pull toward a {@link #reachFor goal}. Beyond {@link #GOAL_RANGE} arm lengths the pull grows no more. */
    private static final float GOAL_STIFFNESS = 60, GOAL_RANGE = 0.14f;

    /** Steps in a frame, which end early once one is shorter than {@link #CONVERGED} radians. */
    private static final int STEPS = 4;

    private static final float CONVERGED = 5e-3f;

    /** With no history, it lets up to so many frames of so many seconds pass, until one changes less than this. */
    private static final int SETTLING_FRAMES = 200;

    private static final float SETTLING_DT = 0.2f, SETTLED = 1e-6f;

    private static final Vector3fc[] AXES = {new Vector3f(1, 0, 0), new Vector3f(0, 1, 0), new Vector3f(0, 0, 1)};

    /** In arm lengths, and those a second: how near a surface must be, at most and by the frame's time, to be watched. */
    private static final float CONTACT_RANGE = 0.16f, CONTACT_SPEED = 4;

    /** For one frame, a surface is the plane in front of which a sphere's centre must stay. */
    private static final class ContactPlane {
        final Vector3f normal = new Vector3f();
        float height;
        int sphere;
    }

    private final ContactPlane[] contacts;
    private int contactCount;
    private final ArmCorrection correction;
    private final Spheres spheres;
    private final Segment[] segments;
    private final Segment handSegment;
    private final PosedCapsule[] obstacles;
    private final FloorPoints floorPoints;
    private final Vector3fc up;
    private final float referenceLength;

    private final Vector3f handPoint = new Vector3f(), goal = new Vector3f();
    private float goalWeight, touching;
    private final Vector3f point = new Vector3f(), normal = new Vector3f();

    public ArmAvoidance(PosedShape shape, Slot.Side side) {
        Slot upper = Slot.LEFT_UPPER_ARM.on(side), lower = Slot.LEFT_LOWER_ARM.on(side);
        correction = new ArmCorrection(shape.body, shape.reference, side);
        spheres = new Spheres(shape.body, shape.parts.spheresUnder(upper));
        segments = IntStream.range(0, spheres.size())
                .mapToObj(i -> correction.segmentOf(
                        shape.body.skeleton(), shape.body.joint(spheres.get(i).slot())))
                .toArray(Segment[]::new);
        handSegment = correction.joints().length > 2 ? Segment.HAND : Segment.FOREARM;
        obstacles = shape.capsules(BodyPart::blocksArms);
        contacts = Stream.generate(ContactPlane::new)
                .limit((long) spheres.size() * obstacles.length)
                .toArray(ContactPlane[]::new);
        floorPoints = new FloorPoints(shape, lower, correction);
        up = shape.up;
        correction.read(shape.reference);
        referenceLength = correction.length;
    }

    /** The joints that it turns. */
    public int[] joints() {
        return correction.joints();
    }

    /**
     * For the next solve: a point of the animated hand is to go to a goal, as firmly as a weight from 0 to 1 says.
     *
     * @param touching from 0 to 1, how surely the goal is on the body. The hand then lies flat on that
     */
    public void reachFor(Vector3fc animated, Vector3fc goal, float weight, float touching) {
        this.touching = touching;
        handPoint.set(animated);
        this.goal.set(goal);
        goalWeight = weight;
    }

    /**
     * Corrects the arm. The shape's body must have been moved to the pose.
     *
     * @param floor its height; negative infinity for none
     * @param margin the gap to keep, in model units
     * @param fresh whether there is no history to go on
     */
    public void solve(Pose pose, float floor, float margin, float dt, boolean fresh) {
        if (fresh) {
            correction.reset();
        }
        if (correction.read(pose)) {
            spheres.moveTo(pose);
            if (fresh) {
                int frames = 0;
                while (advance(pose, floor, margin, SETTLING_DT) > SETTLED && frames < SETTLING_FRAMES) {
                    frames++;
                }
            } else if (dt > 0) {
                advance(pose, floor, margin, dt);
            }
            correction.write(pose);
        }
        goalWeight = 0;
        touching = 0;
    }

    /** Returns the length of its steps, in radians. */
    private float advance(Pose pose, float floor, float margin, float dt) {
        correction.startFrame(dt);
        floorPoints.find(pose, correction, floor);
        findContacts(margin, dt);
        float total = 0, step = Float.POSITIVE_INFINITY;
        for (int i = 0; i < STEPS && step > CONVERGED; i++) {
            correction.startStep();
            pushOutOfBody();
            pushOutOfFloor(floor + margin);
            pullToGoal();
            step = correction.finishStep();
            total += step;
        }
        return total;
    }

    /** Notes the plane of the surface by each sphere that is in the body or could get there in {@code dt} seconds. */
    private void findContacts(float margin, float dt) {
        contactCount = 0;
        float scale = correction.length / referenceLength;
        float range = Math.min(CONTACT_RANGE, CONTACT_SPEED * dt) * correction.length;
        for (int i = 0; i < segments.length; i++) {
            float flatness = segments[i] == Segment.HAND ? Scalars.lerp(1, TOUCHING_RADIUS, touching) : 1;
            float clear = (scale * spheres.get(i).radius() + margin) * flatness;
            correction.corrected(spheres.centres[i], segments[i], point);
            for (PosedCapsule obstacle : obstacles) {
                float gap = obstacle.distance(point, clear + range, normal) - clear;
                if (gap < range) {
                    ContactPlane contact = contacts[contactCount++];
                    contact.sphere = i;
                    contact.height = contact.normal.set(normal).dot(point) - gap;
                }
            }
        }
    }

    private void pushOutOfBody() {
        for (int i = 0; i < contactCount; i++) {
            ContactPlane contact = contacts[i];
            Segment segment = segments[contact.sphere];
            float depth = contact.height
                    - correction
                            .corrected(spheres.centres[contact.sphere], segment, point)
                            .dot(contact.normal);
            if (depth > 0) {
                float stiffness = spheres.get(contact.sphere).held() ? HELD_STIFFNESS / (1 + touching) : STIFFNESS;
                correction.push(point, segment, contact.normal, depth, stiffness);
            }
        }
    }

    private void pushOutOfFloor(float floor) {

        for (int i = 0; i < floorPoints.count; i++) {
            float depth = floor
                    - correction
                            .corrected(floorPoints.points[i], floorPoints.segments[i], point)
                            .dot(up);
            if (depth > 0) {
                correction.push(point, floorPoints.segments[i], up, depth, FLOOR_STIFFNESS);
            }
        }
    }

    private void pullToGoal() {
        if (goalWeight <= 0) {
            return;
        }
        goal.sub(correction.corrected(handPoint, handSegment, point), normal);
        float range = GOAL_RANGE * correction.length;
        float stiffness = goalWeight * GOAL_STIFFNESS * range / Math.max(range, normal.length());
        for (Vector3fc axis : AXES) {
            correction.push(point, handSegment, axis, normal.dot(axis), stiffness);
        }
    }

    /** How deep the arm's deepest sphere is in the body, which must have been moved to the pose; 0 if none is. */
    public float depth(Pose pose) {
        float deepest = 0;
        if (correction.read(pose)) {
            spheres.moveTo(pose);
            for (int i = 0; i < spheres.size(); i++) {
                float radius = spheres.get(i).radius() * correction.length / referenceLength;
                for (PosedCapsule obstacle : obstacles) {
                    deepest = Math.max(deepest, radius - obstacle.distance(spheres.centres[i], radius, normal));
                }
            }
        }
        return deepest;
    }

    public void visitState(StateVisitor visitor) {
        correction.visitState(visitor);
    }
}
