package dev.sinew.edit;

import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where a clip takes the body over the ground, without the hips' sway: a rotation about the origin, then a translation. Immutable. */
public final class ClipTravel {
    private final Curve shifts;
    private final Curve turns;

    ClipTravel(KeyTimes times, List<GroundMove> moves) {
        float[] points = new float[3 * moves.size()], rotations = new float[4 * moves.size()];
        for (int i = 0; i < moves.size(); i++) {
            Vector3fc shift = moves.get(i).shift();
            Quaternionfc turn = moves.get(i).turn();
            System.arraycopy(new float[] {shift.x(), shift.y(), shift.z()}, 0, points, 3 * i, 3);
            System.arraycopy(new float[] {turn.x(), turn.y(), turn.z(), turn.w()}, 0, rotations, 4 * i, 4);
        }
        shifts = Curve.ofVectors(times, Interpolation.LINEAR, points);
        turns = Curve.ofRotations(times, Interpolation.LINEAR, rotations);
    }

    /** The translation at a time of the clip in seconds, in model space. */
    public Vector3f translation(float time, Vector3f dest) {
        return shifts.vector(time, dest);
    }

    /** The rotation about the up axis at a time of the clip in seconds. */
    public Quaternionf rotation(float time, Quaternionf dest) {
        return turns.rotation(time, dest);
    }
}
