package dev.sinew.clip.sampled;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.function.UnaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * How a clip jumps when it starts again. The body's travel and turning over one lap are left out.
 *
 * @param distance the furthest that a joint jumps, in the unit given
 * @param angle the furthest that a joint turns in its parent's space, in radians
 * @param joint the one that turns by that
 * @param speed the largest jump in a joint's velocity, in units a second
 */
public record Seam(float distance, float angle, int joint, float speed) {
    /** In radians: a joint that jumps by more is seen to. */
    private static final float VISIBLE = Trig.radians(5);

    public boolean shows() {
        return angle > VISIBLE;
    }

    /**
     * Compares a clip's end with its beginning. If a lap is a frame longer than the clip, the end is a step on.
     *
     * @param root the joint that the body hangs from; the seam is of {@code joints}, which should include it
     */
    public static Seam of(SampledClip clip, int root, int[] joints, Vector3fc up, float unit) {
        int last = clip.times.count() - 1, stride = Math.min(1, last - clip.first);

        Pose begin = pose(clip, clip.first), next = pose(clip, clip.first + stride);
        boolean open = clip.period > last;
        Pose before = pose(clip, open ? last : last - stride);
        Pose end = open ? beyond(pose(clip, last - 2), pose(clip, last - 1), before) : pose(clip, last);
        Pose third = pose(clip, Math.min(last, clip.first + 2));
        Pose earlier = pose(clip, Math.max(clip.first, open ? last - 1 : last - 2));
        // That step is a guess. A joint is excused as much as the same guess misses the last frame by.
        Pose guessed = open ? beyond(pose(clip, last - 3), pose(clip, last - 2), pose(clip, last - 1)) : before;

        Quaternionf first = begin.modelRotation(root, new Quaternionf()), lap = new Quaternionf();
        Rotations.twist(end.modelRotation(root, new Quaternionf()).mul(first.conjugate(new Quaternionf())), up, lap);
        float distance = 0, angle = 0, speed = 0;
        int worst = root;
        for (int joint : joints) {
            if (begin.skeleton().isAncestor(joint, root)) {
                continue;
            }
            Vector3f began = Rotations.rotate(lap, between(begin, root, begin, joint), new Vector3f());
            distance = Math.max(distance, began.distance(between(end, root, end, joint)));
            Vector3f leaving = Rotations.rotate(lap, stepAtEnd(joint, begin, next, third), new Vector3f());
            speed = Math.max(
                    speed, leaving.add(stepAtEnd(joint, end, before, earlier)).length());
            float turn = joint == root
                    ? Rotations.angle(lap.mul(first, new Quaternionf()), end.modelRotation(root, new Quaternionf()))
                    : Rotations.angle(begin.rotation(joint, new Quaternionf()), end.rotation(joint, new Quaternionf()));
            turn -= open
                    ? Rotations.angle(
                            guessed.rotation(joint, new Quaternionf()), before.rotation(joint, new Quaternionf()))
                    : 0;
            if (turn > angle) {
                angle = turn;
                worst = joint;
            }
        }
        return new Seam(distance / unit, angle, worst, speed / (unit * clip.step));
    }

    private static Pose pose(SampledClip clip, int frame) {
        return clip.pose(frame, new Pose(clip.clip.skeleton()));
    }

    private static Vector3f between(Pose from, int fromJoint, Pose to, int toJoint) {
        return to.modelPosition(toJoint, new Vector3f()).sub(from.modelPosition(fromJoint, new Vector3f()));
    }

    /**
     * A joint's velocity at the first of three poses, in a frame, along the parabola through them. The first step alone
     * would differ across any seam by a frame's acceleration.
     */
    private static Vector3f stepAtEnd(int joint, Pose a, Pose b, Pose c) {
        return between(a, joint, b, joint).mul(1.5f).fma(-0.5f, between(b, joint, c, joint));
    }

    /** The pose that follows three others, along the parabola through them. */
    private static Pose beyond(Pose a, Pose b, Pose c) {
        Pose next = new Pose(c.skeleton()).set(c);
        List<Pose> poses = List.of(a, b, c);
        UnaryOperator<float[]> parabola = x -> new float[] {x[0] - 3 * x[1] + 3 * x[2]};
        for (int index = 0; index < c.skeleton().jointCount(); index++) {
            int joint = index;
            Signal places = Signal.ofVectors(3, i -> poses.get(i).translation(joint, new Vector3f()));
            Signal turns = Signal.ofRotations(3, i -> poses.get(i).rotation(joint, new Quaternionf()));
            next.setTranslation(joint, places.map(parabola).vector(0));
            next.setRotation(joint, turns.map(parabola).rotation(0));
        }
        return next;
    }
}
