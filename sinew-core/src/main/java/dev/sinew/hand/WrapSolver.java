package dev.sinew.hand;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Closes a finger on a solid, from the knuckle out: each joint turns until some bone beyond it touches. It advances by
 * little more than the gap allows, so it does not pass through anything thin. A contact that is still near the last frame's
 * is found from there instead.
 */
final class WrapSolver {
    /** In finger lengths: how far the soft pad of the last bone gives way, so that the tip itself can come down. */
    private static final float PAD_SOFTNESS = 0.03f;
    /** In finger lengths: a gap this small is a touch. */
    static final float TOUCH = 0.01f;

    /** The bones before the last one keep this many times the clearance: a finger is thicker there than at its tip. */
    private static final float TAPER = 2.25f;
    /** In finger lengths: how far past the gap a step may go. It brackets a contact, and is too short to jump one. */
    private static final float STEP_OVERSHOOT = 0.06f;
    /** In finger lengths: how exactly a contact is found. */
    private static final float CONTACT_TOLERANCE = 1e-4f;

    /** In radians: each step by which the knuckle opens to bring the tip down. */
    private static final float LIFT_STEP = Trig.radians(10);
    /** The most of those steps. */
    private static final int MAX_LIFTS = 5;
    /** The sine of the most (30°) that a finger's plane tilts toward the solid. */
    private static final float MAX_LEAN_SINE = 0.5f;
    /** The most steps of a root search. More find a contact more exactly, and cost more. */
    private static final int REFINEMENTS = 8;

    /** In finger lengths: how far a contact may have moved since the last frame, and still be looked for from there. */
    private static final float NEAR_LAST = 0.02f;

    private final Vector3f centre = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf lean = new Quaternionf();
    private final Quaternionf scratch = new Quaternionf();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final TrialFinger trial = new TrialFinger();
    /** Each joint's progress in the last frame; NaN if there is none. */
    private final float[] lastProgress = new float[Digit.MAX_JOINTS];

    private Solid solid = Solid.sphere(1);
    private float clearance;
    /** Of the finger that is closing, in model units. */
    private float length;

    /** Sets what to close on, and how far bones stay from it, in finger lengths. */
    void around(Solid solid, Vector3fc position, Quaternionfc turn, float clearance) {
        this.solid = solid;
        // With none at all, a bone inside a box could not be told from one that touches it.
        this.clearance = Math.max(clearance, TOUCH / 4);
        centre.set(position);
        rotation.set(turn);
    }

    /** Finds the finger's turns, given the last frame's if there are any. It is left straight in {@code pose}. */
    void close(Pose pose, ClosingPath closing, @Nullable FingerPose last, FingerPose dest) {
        Digit digit = closing.digit();
        leanToward(pose, closing);
        for (int joint = 0; joint < digit.bones; joint++) {
            lastProgress[joint] = last == null ? Float.NaN : closing.progressOf(joint, withoutLean(last, joint));
        }
        dest.set(closing.wide());
        trial.read(pose, closing, centre, rotation);
        length = digit.modelLength(pose);
        if (length > 0) {
            float knuckle = closeJoint(closing, 0, dest);
            float excess = closeOuterJoints(closing, dest);
            if (digit.bones > 2 && digit.finger != Finger.THUMB && excess > 0 && touches(digit)) {
                lowerTip(closing, knuckle, excess, dest);
            }
            if (leans()) {
                Rotations.toVector(Rotations.fromVector(dest.joints[0], scratch).premul(lean), dest.joints[0]);
            }
        }
    }

    private boolean leans() {
        return !lean.equals(0, 0, 0, 1);
    }

    private Vector3f withoutLean(FingerPose turns, int joint) {
        return joint == 0 && leans()
                ? Rotations.toVector(
                        Rotations.fromVector(turns.joints[0], scratch).premul(-lean.x, -lean.y, -lean.z, lean.w), to)
                : turns.joints[joint];
    }

    /** Closes all but the knuckle, and returns how far the tip then is from touching, in finger lengths. */
    private float closeOuterJoints(ClosingPath closing, FingerPose turns) {
        int bones = closing.digit().bones;
        for (int joint = 1; joint < bones; joint++) {
            trial.keep(joint - 1);
            closeJoint(closing, joint, turns);
        }
        return distance(trial.points[bones]) / length - clearance - TOUCH / 2;
    }

    /**
     * A finger that closes tightly round something thin leaves its tip sticking out past it. This lifts the knuckle by as little as
     * brings the tip down, if any lift does. The excess falls with the lift and then is flat, so the secant method is
     * fed only from the slope, and halving takes over where it strays.
     */
    private void lowerTip(ClosingPath closing, float closed, float closedExcess, FingerPose turns) {
        float lift = LIFT_STEP / closing.maxSpeed(0), highest = Math.max(0, closed - MAX_LIFTS * lift);
        float loose = closed, touching = Float.NaN;
        float last = closed, lastExcess = closedExcess, guess = Float.NaN;
        for (int i = 0; i < MAX_LIFTS + REFINEMENTS && (loose > highest || !Float.isNaN(touching)); i++) {
            float bound = Float.isNaN(touching) ? Math.max(highest, loose - lift) : touching;
            float next =
                    guess > bound && guess < loose ? guess : Float.isNaN(touching) ? bound : (loose + touching) / 2;
            moveTo(closing, 0, next, turns);
            float excess = closeOuterJoints(closing, turns);
            if (Math.abs(excess) < 2 * CONTACT_TOLERANCE) {
                return;
            }
            loose = excess > 0 ? next : loose;
            touching = excess > 0 ? touching : next;
            guess = Float.NaN;
            if (excess > 2 * CONTACT_TOLERANCE - TOUCH / 2) {
                guess = next - excess * (next - last) / (excess - lastExcess);
                last = next;
                lastExcess = excess;
            }
        }
        moveTo(closing, 0, Float.isNaN(touching) ? closed : touching, turns);
        closeOuterJoints(closing, turns);
    }

    private boolean touches(Digit digit) {
        for (int bone = 0; bone < digit.bones; bone++) {
            if (solid.approach(trial.points[bone], trial.points[bone + 1])
                    <= (thickness(digit, bone) + TOUCH) * length) {
                return true;
            }
        }
        return false;
    }

    /** How far a bone stays from the surface, in finger lengths. */
    private float thickness(Digit digit, int bone) {
        return bone == digit.bones - 1 || digit.finger == Finger.THUMB ? clearance : TAPER * clearance;
    }

    /** How far a finger of this size is from touching, in finger lengths; negative by as much as a bone is inside the solid. */
    float miss(Pose pose, Digit digit, float size) {
        float deepest = 0, room = Float.POSITIVE_INFINITY;
        point(pose, digit, 0, to);
        for (int bone = 0; bone < digit.bones && size > 0; bone++) {
            float distance = solid.distance(from.set(to), point(pose, digit, bone + 1, to)) / size;
            deepest = Math.min(deepest, distance);
            room = Math.min(room, distance - thickness(digit, bone));
        }
        return size == 0 || deepest < 0 ? deepest : Math.max(0, room);
    }

    /** Tilts the plane that the finger closes in, if that would pass beside the solid, as a little finger's does. */
    private void leanToward(Pose pose, ClosingPath closing) {
        Digit digit = closing.digit();
        solid.nearestInCore(point(pose, digit, 0, from), to).sub(from);
        float distance = to.length();
        pose.vectorFromModel(digit.root, Rotations.rotate(rotation, to, to), to);
        lean.identity();
        if (Vectors.normalize(to)) {
            float aside = to.dot(closing.hinge());
            float excess = Scalars.clamp(Math.abs(aside) - solid.coreRadius() / distance, 0, MAX_LEAN_SINE);
            // The cross product fades the lean out for a solid straight beside the knuckle, where it has no direction.
            Rotations.fromVector(to.cross(closing.hinge()).mul(Math.copySign(Trig.asin(excess), aside)), lean);
        }
    }

    /** Turns a joint until a bone beyond it touches, and returns its progress. */
    private float closeJoint(ClosingPath closing, int joint, FingerPose turns) {
        Digit digit = closing.digit();
        float last = lastProgress[joint];
        boolean warm = last > 0 && last < ClosingPath.END;
        moveTo(closing, joint, warm ? last : 0, turns);
        // The joint cannot move itself away, so a solid that presses on it must not stop it from turning.
        float pressed = distance(trial.points[joint]) - TOUCH * length;
        float speed = 0;
        for (int i = joint + 1; i <= digit.bones; i++) {
            speed = Math.max(speed, trial.points[i].distanceSquared(trial.points[joint]));
        }
        speed = Scalars.sqrt(speed) * closing.maxSpeed(joint);
        if (warm) {
            float near = contactNear(closing, joint, pressed, last, speed, turns);
            if (!Float.isNaN(near)) {
                return near;
            }
            moveTo(closing, joint, 0, turns);
        }
        float free = 0, room = gap(digit, joint, pressed);
        while (room >= 0 && speed > 0 && free < ClosingPath.END) {
            float next = Math.min(ClosingPath.END, free + (room + STEP_OVERSHOOT * length) / speed);
            moveTo(closing, joint, next, turns);
            float gap = gap(digit, joint, pressed);
            if (gap < 0) {
                return refine(closing, joint, pressed, free, room, next, gap, turns);
            }
            free = next;
            room = gap;
        }
        return free;
    }

    /** The contact close by the progress that the joint is at, or NaN. {@code speed} bounds how fast the gap changes. */
    private float contactNear(ClosingPath closing, int joint, float pressed, float at, float speed, FingerPose turns) {
        float gap = gap(closing.digit(), joint, pressed);
        if (Math.abs(gap) < CONTACT_TOLERANCE * length / 2) {
            return at;
        }
        if (!(Math.abs(gap) < NEAR_LAST * length && speed > 0)) {
            return Float.NaN;
        }
        float next = Scalars.clamp(at + Math.copySign(STEP_OVERSHOOT * length / speed, gap), 0, ClosingPath.END);
        moveTo(closing, joint, next, turns);
        float there = gap(closing.digit(), joint, pressed);
        if (gap > 0) {
            return there < 0 ? refine(closing, joint, pressed, at, gap, next, there, turns) : Float.NaN;
        }
        return there > 0 ? refine(closing, joint, pressed, next, there, at, gap, turns) : Float.NaN;
    }

    /** Finds the contact between a free and a blocked progress, with their gaps, by the Illinois method. */
    private float refine(
            ClosingPath closing,
            int joint,
            float pressed,
            float free,
            float room,
            float blocked,
            float depth,
            FingerPose turns) {
        float previous = 0;
        for (int i = 0; i < REFINEMENTS; i++) {
            float next = Scalars.lerp(free, blocked, room / (room - depth));
            moveTo(closing, joint, next, turns);
            float gap = gap(closing.digit(), joint, pressed);
            if (Math.abs(gap) < CONTACT_TOLERANCE * length / 2) {
                return next;
            } else if (gap > 0) {
                free = next;
                room = gap;
                depth /= previous > 0 ? 2 : 1;
            } else {
                blocked = next;
                depth = gap;
                room /= previous < 0 ? 2 : 1;
            }
            previous = gap;
        }
        moveTo(closing, joint, free, turns);
        return free;
    }

    private void moveTo(ClosingPath closing, int joint, float progress, FingerPose turns) {
        Rotations.fromVector(closing.turn(joint, progress, turns.joints[joint]), scratch);
        trial.turn(closing.digit(), joint, joint == 0 ? scratch.premul(lean) : scratch);
    }

    /**
     * The room that is left between the solid and the flesh of the bones from {@code first} on, in model units.
     */
    private float gap(Digit digit, int first, float pressed) {
        float gap = distance(trial.points[digit.bones]) - clearance * length;
        for (int bone = first; bone < digit.bones; bone++) {
            float needed = length
                    * (bone < digit.bones - 1
                            ? thickness(digit, bone)
                            : Math.max(clearance - PAD_SOFTNESS, clearance / 4));
            float room = solid.approach(trial.points[bone], trial.points[bone + 1])
                    - (bone == first && pressed < needed ? pressed : needed);
            gap = room < gap ? room : gap;
        }
        return gap;
    }

    private float distance(Vector3f point) {
        return solid.distance(point.x, point.y, point.z);
    }

    /** One of the finger's points, in the solid's space. */
    private Vector3f point(Pose pose, Digit digit, int index, Vector3f dest) {
        return Rotations.unrotate(rotation, digit.modelPoint(pose, index, dest).sub(centre), dest);
    }
}
