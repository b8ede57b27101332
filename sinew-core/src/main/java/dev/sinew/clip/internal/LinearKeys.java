package dev.sinew.clip.internal;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * One joint's part of a clip, for an engine that can only blend in a straight line between keys. Translation, rotation
 * and scale share their times, which run from 0 to the clip's end. A step becomes a ramp of 0.1 ms, and splines and
 * wide turns get keys in between.
 */
public final class LinearKeys {
    /** In seconds: the ramp that stands in for a step. */
    private static final float RAMP = 1e-4f;
    /** More keys follow a spline more closely, and take more memory. */
    private static final float SPLINE_KEYS_A_SECOND = 120;
    /** Over this many radians, blending quaternions by their components strays from an even turn by 1e-4. */
    private static final float WIDEST_TURN = 0.25f;

    /** The most parts that the time between two keys is cut into. */
    private static final int MOST_PARTS = 4096;

    private final int joint;
    private final KeyTimes times;
    private final Clip clip;
    private final int clipJoint;

    private LinearKeys(Clip clip, int clipJoint, int joint) {
        this.clip = clip;
        this.clipJoint = clipJoint;
        this.joint = joint;
        TreeSet<Float> all = new TreeSet<>(List.of(0f, clip.duration()));
        for (Property property : Property.values()) {
            clip.curve(clipJoint, property).ifPresent(curve -> addTimes(curve, all));
        }
        float[] kept = new float[all.size()];
        int count = 0;
        for (float time : all.subSet(0f, true, clip.duration(), true)) {
            kept[count++] = time;
        }
        times = KeyTimes.of(Arrays.copyOf(kept, count));
    }

    /**
     * The keys of each joint that the clip animates.
     *
     * @param skeleton the engine's; if it is not the clip's own, joints are matched by name
     * @throws InputException if an animated joint has no match
     */
    public static List<LinearKeys> of(Clip clip, Skeleton skeleton) {
        boolean same = clip.skeleton().names().equals(skeleton.names());
        return clip.tracks().stream()
                .map(Track::joint)
                .distinct()
                .map(joint -> new LinearKeys(clip, joint, same ? joint : match(clip, joint, skeleton)))
                .toList();
    }

    /** The joint in the engine's skeleton. */
    public int joint() {
        return joint;
    }

    public KeyTimes times() {
        return times;
    }

    /** The local translation at a key. */
    public Vector3f translation(int key, Vector3f dest) {
        return clip.curve(clipJoint, Property.TRANSLATION)
                .map(curve -> curve.vector(times.time(key), dest))
                .orElseGet(() -> clip.skeleton().restTranslation(clipJoint, dest));
    }

    /** The local rotation at a key. */
    public Quaternionf rotation(int key, Quaternionf dest) {
        return clip.curve(clipJoint, Property.ROTATION)
                .map(curve -> curve.rotation(times.time(key), dest))
                .orElseGet(() -> clip.skeleton().restRotation(clipJoint, dest));
    }

    /** The local scale at a key. */
    public Vector3f scale(int key, Vector3f dest) {
        return clip.curve(clipJoint, Property.SCALE)
                .map(curve -> curve.vector(times.time(key), dest))
                .orElseGet(() -> clip.skeleton().restScale(clipJoint, dest));
    }

    /** Among joints of one name, the one whose ancestors' names agree for longest. */
    private static int match(Clip clip, int joint, Skeleton skeleton) {
        Skeleton own = clip.skeleton();
        String path = own.name(joint);
        for (int above = own.parent(joint);
                above != Skeleton.NONE && skeleton.find(path).size() > 1;
                above = own.parent(above)) {
            path = own.name(above) + "/" + path;
        }
        try {
            return skeleton.joint(path);
        } catch (InputException e) {
            throw new InputException(
                    "clip \"" + clip.name() + "\" does not fit this model: " + e.getMessage()
                            + " Retarget it to the model's skeleton first.",
                    e);
        }
    }

    private static void addTimes(Curve curve, Set<Float> dest) {
        if (curve.isConstant()) {
            return;
        }
        KeyTimes keys = curve.times();
        dest.add(keys.time(0));
        for (int key = 1; key < keys.count(); key++) {
            float from = keys.time(key - 1), to = keys.time(key);
            dest.add(to);
            if (curve.interpolation() == Interpolation.STEP || from == to) {
                dest.add(Math.min(to - RAMP, Math.nextDown(to)));
                continue;
            }
            double parts = Math.min(MOST_PARTS, Math.ceil(parts(curve, from, to)));
            for (int part = 1; part < parts; part++) {
                dest.add((float) (from + (to - from) * part / parts));
            }
        }
    }

    private static float parts(Curve curve, float from, float to) {
        if (curve.interpolation() == Interpolation.CUBIC) {
            return (to - from) * SPLINE_KEYS_A_SECOND;
        }
        return curve.width() == 4
                ? Rotations.angle(curve.rotation(from, new Quaternionf()), curve.rotation(to, new Quaternionf()))
                        / WIDEST_TURN
                : 1;
    }
}
