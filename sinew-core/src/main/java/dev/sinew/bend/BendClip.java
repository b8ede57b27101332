package dev.sinew.bend;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A clip that stands in for the bend about one axis: an angle picks a time in it. */
final class BendClip {
    private final Track[] tracks;
    private final float duration;
    private float min;
    private float max;

    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();
    private final Vector3f value = new Vector3f();
    private final Vector3f other = new Vector3f();

    BendClip(Clip clip, float min, float max) {
        if (!(min < max && Float.isFinite(max - min))) {
            throw new InputException("the range of a bend clip must rise, but goes from " + min + " to " + max);
        }
        tracks = clip.tracks().stream()
                .filter(track -> !track.curve().isConstant())
                .toArray(Track[]::new);
        duration = clip.duration();
        range(min, max);
    }

    /** The angles at the clip's start and end. While they do not rise, it adds nothing. */
    void range(float min, float max) {
        this.min = min;
        this.max = max;
    }

    IntStream joints() {
        return Arrays.stream(tracks).mapToInt(Track::joint);
    }

    /** Adds the difference between the clip's pose at this angle and its pose at none. */
    void add(Pose pose, float angle) {
        float time = time(angle), unbent = time(0);
        if (min >= max || time == unbent) {
            return;
        }
        for (Track track : tracks) {
            int joint = track.joint();
            Curve curve = track.curve();
            if (track.property() == Property.ROTATION) {
                curve.rotation(unbent, turn).conjugate().mul(curve.rotation(time, rotation));
                pose.setRotation(
                        joint,
                        Rotations.normalize(pose.rotation(joint, rotation).mul(turn)));
            } else if (track.property() == Property.TRANSLATION) {
                curve.vector(time, value).sub(curve.vector(unbent, other));
                pose.setTranslation(joint, value.add(pose.translation(joint, other)));
            } else if (curve.vector(time, value)
                    .div(curve.vector(unbent, other))
                    .isFinite()) {
                pose.setScale(joint, value.mul(pose.scale(joint, other)));
            }
        }
    }

    private float time(float angle) {
        return duration * Scalars.clamp((angle - min) / (max - min), 0, 1);
    }
}
