package dev.sinew.edit;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.internal.SizeLimit;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Drops keys while no joint moves by more than a bound in model space.
 *
 * <p>Joints are reduced parents first. Each is judged under its parent's reduced motion, by where it puts itself and
 * all below it, which still have every key. So the bound holds after each joint, and the next can always keep it by
 * keeping its keys. A joint may use only a share of what is left of the bound, so that those below get theirs.
 *
 * <p>A joint that is keyed in every frame is also turned back to its exact rotation in model space before it is reduced.
 * Its parent's error then only shifts what is below it, and is not multiplied by the length of a whole limb.
 *
 * <p>The tracks of one joint get the same key times, since jMonkeyEngine holds them as one.
 */
final class KeyReduction {
    /** The frames that are worked on at once, which bounds the memory, and the time for each frame. */
    private static final int BLOCK = 512;
    /** In legs: points this far along a joint's axes stand for its skin, which turns although no joint moves. */
    private static final float SKIN = 0.05f;
    /** The share of the bound that is used. The rest is for rounding, here and in the player. */
    private static final float MARGIN = 0.97f;
    /** In radians: the most between two keys. Players that blend quaternions linearly then stay within 0.02°. */
    private static final float MAX_ARC = Trig.radians(25);
    /** What a list of key times costs beyond its numbers, in floats: about what glTF needs to describe one. */
    private static final int TIMES_COST = 28;

    /** Scales whose largest is within this factor of their least are even but for rounding. */
    private static final float EVEN_SCALE = 1.001f;

    /** A track with a key in only one of this many frames is sparse. */
    private static final int SPARSE = 3;

    private final Clip clip;
    private final Skeleton skeleton;
    private final float[] times;
    private final float skin;
    /** By joint: its moving tracks, the frames that it keeps, its part of the bound, and it with all below it. */
    private final List<List<Track>> moving = new ArrayList<>();

    private final BitSet[] kept;
    private final float[] bounds;
    private final int[][] subtrees;
    /** The joints that make up for their parents' turns. */
    private final BitSet compensating = new BitSet();
    /** By joint, the local transform of each kept frame. */
    private final List<List<float[]>> values = new ArrayList<>();

    private KeyReduction(Clip clip, float bound, float leg) {
        this.clip = clip;
        skeleton = clip.skeleton();
        times = frames(clip);
        skin = SKIN * leg;
        int count = skeleton.jointCount();
        IntStream.range(0, count).forEach(joint -> moving.add(new ArrayList<>()));
        clip.tracks().stream()
                .filter(track -> !track.curve().isConstant())
                .forEach(track -> moving.get(track.joint()).add(track));
        kept = new BitSet[count];
        Arrays.setAll(kept, joint -> new BitSet());
        bounds = shares(MARGIN * bound);
        IntStream.range(0, count).forEach(joint -> values.add(new ArrayList<>()));
        findCompensating();
        subtrees = new int[count][];
        Arrays.setAll(subtrees, top -> isReducible(top) ? carriedBy(top) : new int[0]);
    }

    /** Under uneven or changing scale, a turn back does not undo a turn. */
    private void findCompensating() {
        BitSet skewed = new BitSet();
        Pose pose = clip.sample(0, new Pose(skeleton));
        for (int joint = 0; joint < kept.length; joint++) {
            Vector3f scale = pose.scale(joint, new Vector3f()).absolute();
            boolean above = skeleton.parent(joint) != Skeleton.NONE && skewed.get(skeleton.parent(joint));
            skewed.set(
                    joint,
                    above
                            || scale.get(scale.maxComponent()) > EVEN_SCALE * scale.get(scale.minComponent())
                            || moving.get(joint).stream().anyMatch(track -> track.property() == Property.SCALE));
            compensating.set(
                    joint,
                    !above
                            && isReducible(joint)
                            && moving.get(joint).stream()
                                    .anyMatch(track -> track.property() == Property.ROTATION
                                            && track.curve().times().count() == times.length));
        }
    }

    /** The joint, and those below it down to the first that make up for its turn. */
    private int[] carriedBy(int top) {
        List<Integer> joints = new ArrayList<>(List.of(top));
        for (int i = 0; i < joints.size(); i++) {
            if (i == 0 || !compensating.get(joints.get(i))) {
                IntStream.of(skeleton.children(joints.get(i))).forEach(joints::add);
            }
        }
        return joints.stream().mapToInt(joint -> joint).toArray();
    }

    /** Both lengths are in model units. */
    static Clip apply(Clip clip, float bound, float leg) {
        KeyReduction reduction = new KeyReduction(clip, bound, leg);
        SizeLimit.checkClip(clip.skeleton().jointCount(), reduction.times.length);
        for (int from = 0; from < reduction.times.length - 1; from += BLOCK) {
            reduction.new Block(from, Math.min(BLOCK + 1, reduction.times.length - from)).reduce();
        }
        return reduction.result();
    }

    /** Every key's time, and the usual rate wherever keys are further apart. */
    private static float[] frames(Clip clip) {
        double[] keys = DoubleStream.concat(
                        DoubleStream.of(0, clip.duration()),
                        clip.tracks().stream()
                                .map(track -> track.curve().times())
                                .distinct()
                                .flatMapToDouble(
                                        all -> IntStream.range(0, all.count()).mapToDouble(all::time)))
                .filter(time -> time >= 0 && time <= clip.duration())
                .sorted()
                .distinct()
                .toArray();
        SizeLimit.checkClip(clip.skeleton().jointCount(), (long) (clip.duration() * (double) SampledClip.USUAL_RATE));
        double[] all = IntStream.range(0, keys.length)
                .mapToObj(key -> {
                    double gap = key + 1 < keys.length ? keys[key + 1] - keys[key] : 0;
                    int steps = (int) Math.max(1, Math.round(gap * SampledClip.USUAL_RATE));
                    return IntStream.range(0, steps).mapToDouble(step -> (float) (keys[key] + gap * step / steps));
                })
                .flatMapToDouble(stream -> stream)
                .distinct()
                .toArray();
        return Filters.of(all.length, i -> all[i]);
    }

    /** The k-th of n joints in a chain gets the fourth root of k/n, which gave the sample captures the fewest keys. */
    private float[] shares(float bound) {
        int count = skeleton.jointCount();
        int[] above = new int[count], below = new int[count];
        for (int joint = count - 1; joint >= 0; joint--) {
            if (skeleton.parent(joint) != Skeleton.NONE) {
                int chain = below[joint] + (isReducible(joint) ? 1 : 0);
                below[skeleton.parent(joint)] = Math.max(below[skeleton.parent(joint)], chain);
            }
        }
        return Filters.of(count, joint -> {
            int parent = skeleton.parent(joint);
            above[joint] = (parent == Skeleton.NONE ? 0 : above[parent]) + (isReducible(joint) ? 1 : 0);
            return bound * Math.sqrt(Math.sqrt(above[joint] / Math.max(1.0, above[joint] + below[joint])));
        });
    }

    /** A step cannot be made of lines, and sparse keys may be fewer than lines would need. */
    private boolean isReducible(int joint) {
        // Only a clip of one block can go back to a joint's own keys once it has counted the new ones.
        return moving.get(joint).stream()
                        .anyMatch(track -> times.length <= BLOCK + 1
                                || SPARSE * track.curve().times().count() > times.length)
                && moving.get(joint).stream().allMatch(track -> track.curve().interpolation() != Interpolation.STEP);
    }

    private Clip result() {
        Clip.Builder result = clip.toBuilder();
        Pose pose = clip.sample(0, new Pose(skeleton));
        for (Track track : clip.tracks()) {
            int at = track.property().index(track.joint());
            if (track.curve().isConstant()) {
                float[] value = Arrays.copyOfRange(
                        pose.locals(), at, at + track.property().width());
                result.track(track.joint(), track.property(), KeyTimes.of(0), Interpolation.LINEAR, value);
            }
        }
        for (int joint = 0; joint < kept.length; joint++) {
            int[] frames = kept[joint].stream().toArray();
            if (frames.length > 0) {
                KeyTimes keys = KeyTimes.of(Filters.of(frames.length, key -> times[frames[key]]));
                moving.get(joint).forEach(track -> result.track(keyedAt(track, keys)));
            }
        }
        return result.build();
    }

    private Track keyedAt(Track track, KeyTimes keys) {
        Property property = track.property();
        float[] floats = new float[property.width() * keys.count()];
        for (int key = 0; key < keys.count(); key++) {
            System.arraycopy(
                    values.get(track.joint()).get(key),
                    property.index(0),
                    floats,
                    key * property.width(),
                    property.width());
        }
        return new Track(track.joint(), property, property.curve(keys, Interpolation.LINEAR, floats));
    }

    /** Some frames in a row, whose first and last are kept. */
    private final class Block {
        private final int first;
        private final Pose[] exact;
        private final Pose[] reduced;

        private final Vector3f translation = new Vector3f(), scale = new Vector3f(), point = new Vector3f();
        private final Quaternionf rotation = new Quaternionf(), other = new Quaternionf();
        private final Matrix4f parent = new Matrix4f(), error = new Matrix4f();
        /** Of the joint at hand, by frame: from model space to its own, as the source has it. */
        private final Matrix4f[] inverses;
        /** And the local transform that it would best have. */
        private final float[][] wanted;

        Block(int first, int count) {
            this.first = first;
            exact = new Pose[count];
            reduced = new Pose[count];
            inverses = new Matrix4f[count];
            wanted = new float[count][];
            Arrays.setAll(exact, i -> clip.sample(times[first + i], new Pose(skeleton)));
            Arrays.setAll(reduced, i -> new Pose(skeleton).set(exact[i]));
        }

        void reduce() {
            for (int joint = 0; joint < kept.length; joint++) {
                if (isReducible(joint)) {
                    reduce(joint);
                }
            }
        }

        private void reduce(int joint) {
            Arrays.setAll(
                    inverses, i -> exact[i].modelMatrix(joint, new Matrix4f()).invertAffine());
            // The block's ends are exact already.
            for (int i = 1; compensating.get(joint) && i < exact.length - 1; i++) {
                reduced[i].setModelRotation(joint, exact[i].modelRotation(joint, rotation));
            }
            Arrays.setAll(
                    wanted,
                    i -> Arrays.copyOfRange(reduced[i].locals(), joint * Pose.STRIDE, (joint + 1) * Pose.STRIDE));
            List<Integer> keys = new ArrayList<>(List.of(0));
            for (int from = 0; from < exact.length - 1; from = keys.get(keys.size() - 1)) {
                keys.add(furthest(joint, from));
            }
            if (exact.length == times.length && !isSmaller(joint, keys.size())) {
                if (!compensating.get(joint)) {
                    return;
                }
                keys = IntStream.range(0, exact.length).boxed().toList();
            }
            for (int key = 0; key < keys.size(); key++) {
                int frame = keys.get(key);
                if (!kept[joint].get(first + frame)) {
                    kept[joint].set(first + frame);
                    values.get(joint).add(wanted[frame]);
                }
                for (int i = key == 0 ? 1 : keys.get(key - 1) + 1; i < frame; i++) {
                    blend(wanted[keys.get(key - 1)], wanted[frame], share(keys.get(key - 1), frame, i));
                    reduced[i]
                            .setTranslation(joint, translation)
                            .setRotation(joint, rotation)
                            .setScale(joint, scale);
                }
            }
        }

        /** Whether so many keys, with times of their own, take less room than the joint's tracks do now. */
        private boolean isSmaller(int joint, int keys) {
            long now = 0, then = keys + (long) TIMES_COST;
            for (Track track : moving.get(joint)) {
                now += track.curve().values().length;
                then += (long) keys * track.property().width();
            }
            return then < now;
        }

        /** A far frame that a line from this one can reach: doubles the step until it fails, and then halves it. */
        private int furthest(int joint, int from) {
            int good = from + 1, bad = exact.length;
            for (int step = 1; good + 1 < bad; step *= 2) {
                int to = bad == exact.length ? Math.min(good + step, bad - 1) : (good + bad) / 2;
                if (fits(joint, from, to)) {
                    good = to;
                } else {
                    bad = to;
                }
            }
            return good;
        }

        private boolean fits(int joint, int from, int to) {
            if (Rotations.angle(read(wanted[from], rotation), read(wanted[to], other)) > MAX_ARC) {
                return false;
            }
            for (int i = from + 1; i < to; i++) {
                blend(wanted[from], wanted[to], share(from, to, i));
                if (!holdsAt(joint, i)) {
                    return false;
                }
            }
            return true;
        }

        /** Whether the joint may have {@link #translation}, {@link #rotation} and {@link #scale} in a frame. */
        private boolean holdsAt(int joint, int i) {
            reduced[i].modelMatrix(skeleton.parent(joint), parent);
            parent.mulAffine(error.translationRotateScale(translation, rotation, scale), error)
                    .mulAffine(inverses[i]);
            return holds(joint, exact[i]);
        }

        /** Whether {@link #error}, which takes exact points to reduced ones, keeps the joint's within its bound. */
        private boolean holds(int joint, Pose pose) {
            for (int below : subtrees[joint]) {
                if (!holds(joint, pose.modelPosition(below, point))) {
                    return false;
                }
            }
            for (int axis = 0; axis < 3; axis++) {
                pose.modelPosition(joint, point);
                if (!holds(joint, point.setComponent(axis, point.get(axis) + skin))) {
                    return false;
                }
            }
            return true;
        }

        /** False for NaN, as under a scale of zero. */
        private boolean holds(int joint, Vector3f exactPoint) {
            float x = exactPoint.x, y = exactPoint.y, z = exactPoint.z;
            return error.transformPosition(exactPoint).distanceSquared(x, y, z) <= bounds[joint] * bounds[joint];
        }

        private float share(int from, int to, int i) {
            return (times[first + i] - times[first + from]) / (times[first + to] - times[first + from]);
        }

        private void blend(float[] from, float[] to, float share) {
            read(from, Pose.TRANSLATION, translation).lerp(read(to, Pose.TRANSLATION, point), share);
            read(from, Pose.SCALE, scale).lerp(read(to, Pose.SCALE, point), share);
            Rotations.slerp(read(from, rotation), read(to, other), share, rotation);
        }
    }

    private static Vector3f read(float[] local, int at, Vector3f dest) {
        return dest.set(local[at], local[at + 1], local[at + 2]);
    }

    private static Quaternionf read(float[] local, Quaternionf dest) {
        int at = Pose.ROTATION;
        return Rotations.normalize(dest.set(local[at], local[at + 1], local[at + 2], local[at + 3]));
    }
}
