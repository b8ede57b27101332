package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.clip.internal.InPlace;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The travel that a {@link Player} takes out of its clips, for the program to move the character by. In the pose, the
 * root joint stays over its rest position and keeps its rest heading. Each player needs one of its own.
 */
public final class RootMotion {
    private final int root;
    /** The root, and the character's branches that do not hang from it, such as feet that an IK rig left loose. */
    private final int[] carried;

    /** {@link #takeOut}, for a caller that samples the clips itself. */
    final InPlace inPlace;

    private final Vector3f up;
    private final Vector3f restPosition;
    private final Quaternionf fromRest;
    private boolean turning = true;
    private boolean climbing;

    private final Travel step;
    private final Travel own;
    private final Travel lap;
    private final Travel frame;
    private final Pose probe;
    private final Vector3f point = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();

    /**
     * Follows a joint.
     *
     * @param root the joint that travels in the clips: the hips, or a root bone above them
     * @param up in model space
     */
    public RootMotion(Skeleton skeleton, int root, Vector3fc up) {
        if (root < 0 || root >= skeleton.jointCount()) {
            throw new InputException(
                    "no joint " + root + " for root motion: the skeleton has " + skeleton.jointCount());
        }
        this.root = root;
        this.up = new Vector3f(up);
        if (!Vectors.normalize(this.up)) {
            throw new InputException("the up axis must be finite and not zero");
        }
        carried = carried(skeleton, root);
        int[] used = InPlace.withAncestors(skeleton, carried);
        inPlace = new InPlace() {
            @Override
            public int[] joints() {
                return used;
            }

            @Override
            public void takeOut(Clip clip, float time, Pose pose) {
                RootMotion.this.takeOut(clip, pose);
            }
        };
        probe = new Pose(skeleton);
        restPosition = probe.modelPosition(root, new Vector3f());
        fromRest = probe.modelRotation(root, new Quaternionf()).conjugate();
        step = new Travel(this.up);
        own = new Travel(this.up);
        lap = new Travel(this.up);
        frame = new Travel(this.up);
    }

    private static int[] carried(Skeleton skeleton, int root) {
        BitSet skinnedBelow = new BitSet();
        for (int joint = skeleton.jointCount() - 1; joint >= 0; joint--) {
            skinnedBelow.set(joint, skinnedBelow.get(joint) || skeleton.hints().isSkinned(joint));
            if (skinnedBelow.get(joint) && skeleton.parent(joint) != Skeleton.NONE) {
                skinnedBelow.set(skeleton.parent(joint));
            }
        }
        return IntStream.range(0, skeleton.jointCount())
                .filter(joint -> joint == root || (skinnedBelow.get(joint) && branchesOff(skeleton, joint, root)))
                .toArray();
    }

    private static boolean branchesOff(Skeleton skeleton, int joint, int root) {
        int parent = skeleton.parent(joint);
        return parent != Skeleton.NONE
                && parent != root
                && skeleton.isAncestor(parent, root)
                && !skeleton.isAncestor(joint, root);
    }

    /** Whether turning about the up axis is travel (the default), or stays in the pose. */
    public RootMotion turning(boolean turning) {
        this.turning = turning;
        return this;
    }

    /** Whether rising from the clip's first frame is travel, as on a ladder, or stays in the pose (the default). */
    public RootMotion climbing(boolean climbing) {
        this.climbing = climbing;
        return this;
    }

    /**
     * How far the last advance went, in model units, along the axes that the character had before it: its model space.
     */
    public Vector3f translation(Vector3f dest) {
        return dest.set(step.shift);
    }

    /** How far the last advance turned about the up axis, in radians from -π to π. */
    public float angle() {
        return step.angle;
    }

    /** Moves an unscaled character's place in the world by the last advance. */
    public void move(Vector3f position, Quaternionf orientation) {
        position.add(Rotations.rotate(orientation, step.shift, point));
        Rotations.normalize(orientation.mul(step.turn()));
    }

    int jointCount() {
        return probe.skeleton().jointCount();
    }

    /** Blends in a clip's travel from one time to another, passing its end {@code loops} times. */
    void mixIn(Clip clip, float from, double loops, float to, float weight) {
        own.set(frameAt(clip, from)).invert();
        if (loops != 0) {
            // Each pass shifts the whole clip so that its start lies on the last pass's end.
            lap.set(frameAt(clip, clip.duration())).then(frameAt(clip, 0).invert());
            if (loops < 0) {
                lap.invert();
            }
            for (long left = (long) Math.abs(loops); left > 0; left >>= 1) {
                if ((left & 1) != 0) {
                    own.then(lap);
                }
                lap.then(lap);
            }
        }
        own.then(frameAt(clip, to));
        if (weight >= 1) {
            step.set(own);
        } else {
            step.shift.lerp(own.shift, weight);
            step.angle = Scalars.lerp(step.angle, own.angle, weight);
        }
    }

    /** Puts a pose of this clip back on the spot. */
    void takeOut(Clip clip, Pose pose) {
        Travel back = frameOf(pose, startHeight(clip)).invert();
        for (int joint : carried) {
            pose.setModelPosition(joint, back.move(pose.modelPosition(joint, point)));
            if (back.angle != 0) {
                pose.turnInModel(joint, back.turn());
            }
        }
    }

    private Travel frameAt(Clip clip, float time) {
        float start = startHeight(clip);
        return frameOf(clip.sampleDownTo(root, time, probe), start);
    }

    private float startHeight(Clip clip) {
        return climbing
                ? clip.sampleDownTo(root, 0, probe).modelPosition(root, point).dot(up)
                : 0;
    }

    /** The move that takes the character from its spot to where this pose has it. */
    private Travel frameOf(Pose pose, float startHeight) {
        frame.angle = turning
                ? Rotations.twistAngle(pose.modelRotation(root, rotation).mul(fromRest), up)
                : 0;
        float rise = climbing ? pose.modelPosition(root, point).dot(up) - startHeight : 0;
        pose.modelPosition(root, frame.shift).sub(Rotations.rotate(frame.turn(), restPosition, point));
        Vectors.reject(frame.shift, up, frame.shift).fma(rise, up);
        return frame;
    }
}
