package dev.sinew.retarget;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Takes out of a baked loop what the retargeter's own history adds to its seam. The source's seam stays. */
final class LoopSeam {
    /** A smaller turn does not show at a seam, but would make a standing foot creep if it were spread. */
    private static final float UNSEEN_TURN = Trig.radians(1);

    /** The same for a shift, as a share of the joint's translation. */
    private static final float UNSEEN_SHIFT = 0.005f;

    private LoopSeam() {}

    /**
     * With the difference between the first pose and that of the next lap spread evenly over the clip.
     *
     * @param next the retargeter's pose as the next lap begins
     */
    static Clip closed(Clip baked, KeyTimes times, Pose next) {
        Skeleton skeleton = baked.skeleton();
        Pose first = baked.sample(0, new Pose(skeleton)), pose = new Pose(skeleton);
        Quaternionf[] turns = new Quaternionf[skeleton.jointCount()];
        Vector3f[] shifts = new Vector3f[turns.length];
        Quaternionf rotation = new Quaternionf(), part = new Quaternionf();
        Vector3f translation = new Vector3f();
        for (int joint = 0; joint < turns.length; joint++) {
            turns[joint] = next.rotation(joint, new Quaternionf()).conjugate().premul(first.rotation(joint, rotation));
            shifts[joint] = first.translation(joint, new Vector3f()).sub(next.translation(joint, translation));
            shifts[joint].mul(shifts[joint].length() > UNSEEN_SHIFT * translation.length() ? 1 : 0);
        }
        ClipRecorder recorder = new ClipRecorder(skeleton, times);
        for (int key = 0; key < times.count(); key++) {
            float share = key == 0 ? 0 : times.time(key) / times.last();
            baked.sample(times.time(key), pose);
            for (int joint = 0; joint < turns.length; joint++) {
                if (Rotations.angle(turns[joint]) > UNSEEN_TURN) {
                    pose.turnInParent(joint, Rotations.scale(turns[joint], share, part));
                }
                pose.setTranslation(joint, pose.translation(joint, translation).fma(share, shifts[joint]));
            }
            recorder.add(pose);
        }
        return recorder.build(baked.name());
    }
}
