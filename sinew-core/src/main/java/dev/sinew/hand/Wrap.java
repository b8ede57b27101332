package dev.sinew.hand;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Goal;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Closes a finger on a solid, from the knuckle out: each joint turns until some bone beyond it touches. It advances by
 * no more than the gap allows, so it does not pass through anything thin.
 */
final class Wrap {
    /** In finger lengths: how far the soft pad of the last bone gives way, so that the tip itself can come down. */
    private static final float GIVE = 0.03f;
    /** In finger lengths: a gap this small is a touch. */
    static final float TOUCH = 0.01f;

    private static final float LEAST_STEP = Trig.radians(1.5f);
    private static final float LIFT = Trig.radians(10);
    private static final int LIFTS = 5;
    private static final float MAX_LEAN_SINE = 0.5f;
    private static final int REFINEMENTS = 8;

    private final Vector3f centre = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf lean = new Quaternionf();
    private final Quaternionf scratch = new Quaternionf();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final float[] stops = new float[Digit.MAX_JOINTS];
    private Solid solid = Solid.sphere(1);
    private float clearance;

    /** Sets what to close on, and how far bones stay from it, in finger lengths. */
    void around(Solid solid, Goal place, float clearance) {
        this.solid = solid;
        this.clearance = clearance;
        centre.set(place.position());
        rotation.set(place.rotation());
    }

    /** Finds the finger's turns, trying them out on {@code pose}. */
    void close(Pose pose, Closing closing, Turns dest) {
        Digit digit = closing.digit();
        leanToward(pose, closing);
        digit.write(pose, dest.set(closing.wide()));

        float length = digit.modelLength(pose);
        if (length > 0) {
            closeFrom(pose, closing, 0, length, dest);
            if (digit.bones > 2 && digit.finger != Finger.THUMB) {
                seatTip(pose, closing, length, dest);
            }
        }
    }

    private void closeFrom(Pose pose, Closing closing, int first, float length, Turns turns) {
        for (int joint = first; joint < closing.digit().bones; joint++) {
            moveTo(pose, closing, joint, 0, turns);
        }
        for (int joint = first; joint < closing.digit().bones; joint++) {
            stops[joint] = closing.pace(joint) > 0 ? lastFree(pose, closing, joint, length, turns) : 0;
            moveTo(pose, closing, joint, stops[joint], turns);
        }
    }

    /**
     * A finger that hugs something thin leaves its tip sticking out past it. This lifts the knuckle by as little as
     * brings the tip down, if any lift does.
     */
    private void seatTip(Pose pose, Closing closing, float length, Turns turns) {
        if (isSeated(pose, closing.digit(), length) || miss(pose, closing.digit()) > TOUCH) {
            return;
        }
        float hugging = stops[0], loose = hugging, seated = Float.NaN;
        for (int i = 1; i <= LIFTS && Float.isNaN(seated); i++) {
            float lifted = Math.max(0, hugging - i * LIFT / closing.pace(0));
            if (seats(pose, closing, lifted, length, turns)) {
                seated = lifted;
            } else {
                loose = lifted;
            }
        }
        for (int i = 0; i < REFINEMENTS && !Float.isNaN(seated); i++) {
            float middle = (loose + seated) / 2;
            if (seats(pose, closing, middle, length, turns)) {
                seated = middle;
            } else {
                loose = middle;
            }
        }
        seats(pose, closing, Float.isNaN(seated) ? hugging : seated, length, turns);
    }

    /** Closes the outer joints with the knuckle held at {@code progress}, and says whether the tip then touches. */
    private boolean seats(Pose pose, Closing closing, float progress, float length, Turns turns) {
        moveTo(pose, closing, 0, progress, turns);
        closeFrom(pose, closing, 1, length, turns);
        return isSeated(pose, closing.digit(), length);
    }

    private boolean isSeated(Pose pose, Digit digit, float length) {
        point(pose, digit, digit.bones, to);
        return solid.distance(to.x, to.y, to.z) <= (clearance + TOUCH / 2) * length;
    }

    /** How far the finger is from touching, in finger lengths; negative by as much as a bone is inside the solid. */
    float miss(Pose pose, Digit digit) {
        float least = Float.POSITIVE_INFINITY, length = digit.modelLength(pose);
        for (int bone = 0; bone < digit.bones; bone++) {
            least = Math.min(least, solid.distance(point(pose, digit, bone, from), point(pose, digit, bone + 1, to)));
        }
        return length == 0 ? 0 : least < 0 ? least / length : Math.max(0, least / length - clearance);
    }

    /** Tilts the plane that the finger closes in, if that would pass beside the solid, as a little finger's does. */
    private void leanToward(Pose pose, Closing closing) {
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

    private float lastFree(Pose pose, Closing closing, int joint, float length, Turns turns) {
        float pace = closing.pace(joint), free = 0, blocked = Float.NaN;
        float gap = gap(pose, closing.digit(), joint, length);
        if (gap < 0) {
            return 0;
        }
        while (free < Closing.END && Float.isNaN(blocked)) {
            float next = Math.min(Closing.END, free + Math.max(gap / length, LEAST_STEP) / pace);
            moveTo(pose, closing, joint, next, turns);
            gap = gap(pose, closing.digit(), joint, length);
            if (gap >= 0) {
                free = next;
            } else {
                blocked = next;
            }
        }
        for (int i = 0; i < REFINEMENTS && !Float.isNaN(blocked); i++) {
            float middle = (free + blocked) / 2;
            moveTo(pose, closing, joint, middle, turns);
            if (gap(pose, closing.digit(), joint, length) >= 0) {
                free = middle;
            } else {
                blocked = middle;
            }
        }
        return free;
    }

    private void moveTo(Pose pose, Closing closing, int joint, float progress, Turns turns) {
        Vector3f turn = closing.turn(joint, progress, turns.joints[joint]);
        if (joint == 0) {
            Rotations.toVector(Rotations.fromVector(turn, scratch).premul(lean), turn);
        }
        closing.digit().write(pose, joint, turn);
    }

    /** The room that is left between the solid and the flesh of the bones from {@code first} on, in model units. */
    private float gap(Pose pose, Digit digit, int first, float length) {
        float flesh = clearance * length, gap = Float.POSITIVE_INFINITY;
        point(pose, digit, first, to);
        for (int bone = first; bone < digit.bones; bone++) {
            from.set(to);
            point(pose, digit, bone + 1, to);
            float needed = bone == digit.bones - 1 ? Math.max(flesh - GIVE * length, flesh / 4) : flesh;
            if (bone == first) {
                // The joint cannot move itself away, so a solid that presses on it must not stop it from turning.
                needed = Math.min(needed, solid.distance(from.x, from.y, from.z) - TOUCH * length);
            }
            gap = Math.min(gap, solid.distance(from, to) - needed);
        }
        return Math.min(gap, solid.distance(to.x, to.y, to.z) - flesh);
    }

    /** One of the finger's points, in the solid's space. */
    private Vector3f point(Pose pose, Digit digit, int index, Vector3f dest) {
        return Rotations.unrotate(rotation, digit.modelPoint(pose, index, dest).sub(centre), dest);
    }
}
