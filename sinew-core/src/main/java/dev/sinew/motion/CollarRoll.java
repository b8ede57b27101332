package dev.sinew.motion;

import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Measures how far collarbones roll about their own length, which wrings the skin of the shoulder. */
final class CollarRoll {
    /** A roll under this, in degrees, is rounding. */
    private static final float NOTHING = 0.01f;

    private CollarRoll() {}

    /** In degrees from the reference pose; null if the body has no collarbone that has a length. */
    static @Nullable Measurement of(Humanoid body, SampledClip clip) {
        Pose reference = body.referencePose(new Pose(body.skeleton()));
        Measurement.Builder series = new Measurement.Builder(clip.times, 1);
        boolean found = false;
        for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
            int collar = body.joint(Slot.LEFT_SHOULDER.on(side));
            if (collar == Skeleton.NONE) {
                continue;
            }
            // In the space that the joint's rotation acts on, which is after its scale.
            Vector3f along = reference.modelPosition(body.joint(Slot.LEFT_UPPER_ARM.on(side)), new Vector3f());
            reference.pointFromModel(collar, along, along).mul(reference.scale(collar, new Vector3f()));
            if (!Vectors.normalize(along)) {
                continue;
            }
            found = true;
            Quaternionfc undo = reference.rotation(collar, new Quaternionf()).conjugate();
            Quaternionf[] rotations = clip.rotations(collar);
            for (int frame = clip.first; frame < clip.times.count(); frame++) {
                Quaternionf turn = undo.mul(rotations[clip.sample(frame)], new Quaternionf());
                float roll = Math.abs(Trig.degrees(Rotations.twistAngle(turn, along)));
                series.add(frame, collar, roll < NOTHING ? 0 : roll);
            }
        }
        return found ? series.overFrames("degrees") : null;
    }
}
