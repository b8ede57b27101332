package dev.sinew.io.gltf;

import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;

/** Decodes a document's morph targets, and the animation of their weights. */
final class MorphReader {
    /** The straight pieces that stand for a spline between two keys. An ease from 0 to 1 is then off by about 0.01. */
    private static final int SPLINE_PIECES = 8;

    private final Document document;
    private final NodeTree tree;
    private final Accessors accessors;

    MorphReader(Document document, NodeTree tree) {
        this.document = document;
        this.tree = tree;
        accessors = new Accessors(document);
    }

    List<MorphTarget> targets() {
        List<MorphTarget> all = new ArrayList<>();
        List<Primitive> primitives = Primitive.inScene(document, tree);
        for (int part = 0; part < primitives.size(); part++) {
            Primitive primitive = primitives.get(part);
            Field targets = primitive.json().get("targets");
            Field owner = primitive.node().get("weights").exists() ? primitive.node() : primitive.mesh();
            int count = primitive.vertexCount(document.root);
            for (int i = 0; i < targets.size(); i++) {
                float[] offsets = accessors.perVertex(targets.get(i).get("POSITION"), 3, count);
                if (offsets.length == 0) {
                    accessors.spend(targets, 3L * count);
                    offsets = new float[3 * count];
                }
                all.add(new MorphTarget(
                        part,
                        primitive
                                .mesh()
                                .json()
                                .path("extras")
                                .path("targetNames")
                                .path(i)
                                .asString(""),
                        owner.get("weights").get(i).number(0),
                        offsets,
                        accessors.perVertex(targets.get(i).get("NORMAL"), 3, count)));
            }
        }
        return all;
    }

    List<MorphTrack> tracks(int clip) {
        Field animation = document.root.get("animations").get(clip);
        List<MorphTrack> tracks = new ArrayList<>();
        for (Field channel : animation.get("channels").items()) {
            Field target = channel.get("target");
            if (target.get("node").exists() && target.get("path").text().equals("weights")) {
                int joint = tree.joint(target.get("node").indexIn(document.root.get("nodes")));
                if (joint != Skeleton.NONE) {
                    addTracks(joint, channel.get("sampler").in(animation.get("samplers")), tracks);
                }
            }
        }
        return tracks;
    }

    /** A sampler holds every target's weight at each key: for a spline, every in-tangent, weight and out-tangent. */
    private void addTracks(int joint, Field sampler, List<MorphTrack> tracks) {
        float[] stored = accessors.floats(sampler.get("input"), 1);
        float[] values = Accessors.finite(sampler.get("output"), 1, accessors.floats(sampler.get("output"), 1));
        Interpolation interpolation = AnimationReader.interpolation(sampler);
        int perKey = interpolation == Interpolation.CUBIC ? 3 : 1;
        int targets = values.length / Math.max(1, perKey * stored.length);
        accessors.spend(sampler, (long) SPLINE_PIECES * (values.length + stored.length));
        List<Key> keys = linearKeys(stored, interpolation);
        float[] times = new float[keys.size()];
        for (int i = 0; i < times.length; i++) {
            times[i] = keys.get(i).time();
        }
        KeyTimes shared = KeyTimes.of(times);
        for (int target = 0; target < targets; target++) {
            float[] weights = new float[times.length];
            for (int i = 0; i < weights.length; i++) {
                Key key = keys.get(i);
                int at = (perKey * key.stored() + perKey / 2) * targets + target;
                weights[i] = key.share() == 0
                        ? values[at]
                        : hermite(values, at, targets, stored[key.stored() + 1] - stored[key.stored()], key.share());
            }
            tracks.add(new MorphTrack(joint, target, shared, weights));
        }
    }

    /** A key of a linear track, which takes its value {@code share} of the way from a stored key to the next. */
    private record Key(float time, int stored, float share) {}

    private static List<Key> linearKeys(float[] stored, Interpolation interpolation) {
        List<Key> keys = new ArrayList<>();
        for (int key = 0; key < stored.length; key++) {
            float next = key + 1 < stored.length ? stored[key + 1] : Float.NaN;
            // Of keys that share a time, the last holds from then on.
            addIfLater(keys, new Key(next == stored[key] ? Math.nextDown(next) : stored[key], key, 0));
            if (next > stored[key] && interpolation == Interpolation.STEP) {
                addIfLater(keys, new Key(Math.nextDown(next), key, 0));
            } else if (next > stored[key] && interpolation == Interpolation.CUBIC) {
                for (int piece = 1; piece < SPLINE_PIECES; piece++) {
                    float share = (float) piece / SPLINE_PIECES;
                    addIfLater(keys, new Key(stored[key] + share * (next - stored[key]), key, share));
                }
            }
        }
        return keys;
    }

    private static void addIfLater(List<Key> keys, Key key) {
        if (keys.isEmpty() || key.time() > keys.get(keys.size() - 1).time()) {
            keys.add(key);
        }
    }

    /** From the weight at {@code at}. Its out-tangent, the next in-tangent and the next weight follow by a stride. */
    private static float hermite(float[] values, int at, int stride, float seconds, float t) {
        float rise = values[at + 3 * stride] - values[at];
        float slopes = (1 - t) * values[at + stride] - t * values[at + 2 * stride];
        return values[at] + rise * t * t * (3 - 2 * t) + seconds * t * (1 - t) * slopes;
    }
}
