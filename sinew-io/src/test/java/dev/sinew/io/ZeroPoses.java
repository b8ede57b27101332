package dev.sinew.io;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.internal.PoseSamples;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Writes a capture's world motion down again, with random bone axes and another rest pose. */
final class ZeroPoses {
    enum Kind {
        /** The capture's own rest pose. */
        SAME,
        /** Every bone along +X and rolled at random, as in LAFAN1. */
        COLLAPSED,
        /** Collarbones and arms straight up, and feet level. */
        ARMS_OVERHEAD,
        /** Collarbones rolled by 60° to 180°, with the arms as they were. */
        ROLLED_COLLARBONES,
        /** A frame of the motion, as in FBX files. */
        FRAME
    }

    private ZeroPoses() {}

    /** The same motion of the same joints, on a skeleton with no skin. */
    static Clip rewritten(Clip clip, Kind kind, Random random) {
        Skeleton old = clip.skeleton();
        Pose zero = zeroPose(clip, kind, random);
        Quaternionf[] axes = new Quaternionf[old.jointCount()];
        Skeleton.Builder builder = Skeleton.builder();
        for (int joint = 0; joint < axes.length; joint++) {
            axes[joint] = new Quaternionf(
                            random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                    .normalize();
            builder.add(
                    old.name(joint),
                    old.parent(joint),
                    translation(zero, joint, axes),
                    rotation(zero, joint, axes),
                    new Vector3f(1));
        }
        Skeleton bare = builder.build();
        return keyed(clip, PoseSamples.addTo(bare, List.of(keyed(clip, bare, axes)), List.of()), axes);
    }

    private static Clip keyed(Clip clip, Skeleton skeleton, Quaternionf[] axes) {
        KeyTimes times = SampledClip.fullestKeys(clip);
        ClipRecorder recorder = new ClipRecorder(skeleton, times);
        Pose from = new Pose(clip.skeleton()), to = new Pose(skeleton);
        for (int key = 0; key < times.count(); key++) {
            clip.sample(times.time(key), from);
            for (int joint = 0; joint < axes.length; joint++) {
                to.setTranslation(joint, translation(from, joint, axes))
                        .setRotation(joint, rotation(from, joint, axes));
            }
            recorder.add(to);
        }
        return recorder.build(clip.name());
    }

    private static Quaternionf fromParent(Pose pose, int joint, Quaternionf[] axes) {
        int parent = pose.skeleton().parent(joint);
        return parent == Skeleton.NONE ? new Quaternionf() : axes[parent].conjugate(new Quaternionf());
    }

    private static Vector3f translation(Pose pose, int joint, Quaternionf[] axes) {
        return pose.translation(joint, new Vector3f()).rotate(fromParent(pose, joint, axes));
    }

    private static Quaternionf rotation(Pose pose, int joint, Quaternionf[] axes) {
        return fromParent(pose, joint, axes)
                .mul(pose.rotation(joint, new Quaternionf()))
                .mul(axes[joint]);
    }

    private static Pose zeroPose(Clip clip, Kind kind, Random random) {
        Skeleton skeleton = clip.skeleton();
        Humanoid body = Humanoid.detect(skeleton);
        Pose pose = new Pose(skeleton);
        switch (kind) {
            case SAME -> {}
            case FRAME -> clip.sample(clip.duration() * random.nextFloat(0.1f, 1), pose);
            case COLLAPSED -> {
                for (int joint = 0; joint < skeleton.jointCount(); joint++) {
                    if (skeleton.children(joint).length > 0) {
                        aim(pose, joint, skeleton.children(joint)[0], new Vector3f(1, 0, 0));
                        pose.turnInModel(joint, new Quaternionf().rotationX(random.nextFloat(-3.14f, 3.14f)));
                    }
                }
            }
            case ARMS_OVERHEAD -> {
                for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
                    int arm = body.joint(Slot.LEFT_UPPER_ARM.on(side)), foot = body.joint(Slot.LEFT_FOOT.on(side));
                    aim(pose, body.joint(Slot.LEFT_SHOULDER.on(side)), arm, body.up(new Vector3f()));
                    aim(pose, arm, body.joint(Slot.LEFT_LOWER_ARM.on(side)), body.up(new Vector3f()));
                    aim(pose, foot, skeleton.children(foot)[0], body.forward(new Vector3f()));
                }
            }
            case ROLLED_COLLARBONES -> {
                for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
                    int collar = body.joint(Slot.LEFT_SHOULDER.on(side)),
                            arm = body.joint(Slot.LEFT_UPPER_ARM.on(side));
                    Quaternionf held = pose.modelRotation(arm, new Quaternionf());
                    float roll = (float) Math.toRadians(random.nextFloat(60, 180));
                    pose.turnInModel(collar, new Quaternionf().rotationAxis(roll, between(pose, collar, arm)));
                    pose.setModelRotation(arm, held);
                }
            }
        }
        return pose;
    }

    private static void aim(Pose pose, int joint, int child, Vector3f direction) {
        pose.turnInModel(joint, Rotations.fromTo(between(pose, joint, child), direction, new Quaternionf()));
    }

    private static Vector3f between(Pose pose, int from, int to) {
        return pose.modelPosition(to, new Vector3f()).sub(pose.modelPosition(from, new Vector3f()));
    }
}
