package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.io.gltf.AnimationReader.Target;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.joml.Quaternionf;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts clips into a draft as animations. */
final class AnimationWriter {
    private static final float UNIT_SLACK = 1e-4f;

    private final Draft draft;
    private final IntUnaryOperator nodeOfJoint;
    private final float[] rest;
    private final Map<KeyTimes, Integer> inputs = new HashMap<>();

    AnimationWriter(Draft draft, IntUnaryOperator nodeOfJoint, Pose rest) {
        this.draft = draft;
        this.nodeOfJoint = nodeOfJoint;
        this.rest = rest.locals();
    }

    void add(Clip clip) {
        ObjectNode animation = draft.json.withArrayProperty("animations").addObject();
        animation.put("name", clip.name());
        addTracks(animation, clip, fullLength(clip));
    }

    /** The original animation if its clip is unchanged; else a copy in which only the joints' channels differ. */
    void replace(GltfOriginal original, int index, Clip clip) {
        Field root = original.document().root;
        Field source = root.get("animations").get(index);
        Clip before = original.clips().get(index);
        ObjectNode animation = (ObjectNode) source.json().deepCopy();
        draft.json.withArrayProperty("animations").add(animation);
        if (!clip.name().equals(before.name())) {
            animation.put("name", clip.name());
        }
        // jMonkeyEngine warns unless the default is spelt out.
        for (JsonNode sampler : animation.path("samplers")) {
            if (sampler instanceof ObjectNode object && !object.has("interpolation")) {
                object.put("interpolation", "LINEAR");
            }
        }
        if (clip.tracks().equals(before.tracks()) && clip.duration() == before.duration()) {
            return;
        }
        List<Track> tracks = new ArrayList<>(fullLength(clip));
        ArrayNode channels = animation.putArray("channels");
        ArrayNode samplers = animation.putArray("samplers");
        Map<Integer, Integer> keptSamplers = new HashMap<>();
        // Of several channels with one target, the last is the one that was read.
        Map<Target, String> lastChannels = new HashMap<>();
        for (Field channel : source.get("channels").items()) {
            AnimationReader.target(channel, root.get("nodes"), original.tree())
                    .ifPresent(target -> lastChannels.put(target, channel.path()));
        }
        for (Field channel : source.get("channels").items()) {
            Target target = AnimationReader.target(channel, root.get("nodes"), original.tree())
                    .orElse(null);
            if (target == null
                    || (channel.path().equals(lastChannels.get(target))
                            && before.curve(target.joint(), target.property())
                                    .map(curve -> tracks.remove(new Track(target.joint(), target.property(), curve)))
                                    .orElse(false))) {
                int sampler =
                        keptSamplers.computeIfAbsent(channel.get("sampler").count(), old -> {
                            Field kept = source.get("samplers").get(old);
                            samplers.add(((ObjectNode) kept.json().deepCopy())
                                    .put(
                                            "interpolation",
                                            kept.get("interpolation").text("LINEAR")));
                            return samplers.size() - 1;
                        });
                channels.add(((ObjectNode) channel.json().deepCopy()).put("sampler", sampler));
            }
        }
        addTracks(animation, clip, tracks);
    }

    /** An animation has no length but that of its keys, and must have a channel, so a track may have to hold on. */
    private List<Track> fullLength(Clip clip) {
        List<Track> tracks = new ArrayList<>(clip.tracks());
        if (tracks.isEmpty()) {
            Curve still = Curve.ofVectors(KeyTimes.of(0), Interpolation.LINEAR, Arrays.copyOf(rest, 3));
            tracks.add(new Track(0, Property.TRANSLATION, still));
        }
        if (tracks.stream().allMatch(track -> track.curve().times().last() < clip.duration())) {
            Track first = tracks.get(0);
            tracks.set(0, new Track(first.joint(), first.property(), heldUntil(first, clip.duration())));
        }
        return tracks;
    }

    private static Curve heldUntil(Track track, float end) {
        Curve curve = track.curve();
        float[] times = Arrays.copyOf(curve.times().toArray(), curve.times().count() + 1);
        times[times.length - 1] = end;
        int length = curve.values().length,
                width = curve.width(),
                stride = length / curve.times().count();
        float[] values = Arrays.copyOf(curve.values(), length + stride);
        int tangent = curve.interpolation() == Interpolation.CUBIC ? width : 0;
        Arrays.fill(values, length - tangent, length, 0);
        System.arraycopy(values, length - stride + tangent, values, length + tangent, width);
        return track.property().curve(KeyTimes.of(times), curve.interpolation(), values);
    }

    private void addTracks(ObjectNode animation, Clip clip, List<Track> tracks) {
        ArrayNode channels = animation.withArrayProperty("channels");
        ArrayNode samplers = animation.withArrayProperty("samplers");
        for (Track track : tracks) {
            Curve curve = storable(track);
            if (curve.times().time(0) < 0) {
                throw new InputException("clip \"" + clip.name() + "\" has a key at "
                        + curve.times().time(0) + " s, but glTF allows none before 0");
            }
            int node = nodeOfJoint.applyAsInt(track.joint());
            ObjectNode nodeJson = (ObjectNode) draft.json.path("nodes").get(node);
            if (nodeJson.has("matrix")) {
                Draft.putTransform(nodeJson, rest, track.joint() * Pose.STRIDE);
            }
            channels.addObject()
                    .put("sampler", samplers.size())
                    .putObject("target")
                    .put("node", node)
                    .put("path", AnimationReader.path(track.property()));
            boolean cubic = curve.interpolation() == Interpolation.CUBIC;
            float[] values = curve.values();
            if (track.property() == Property.ROTATION && !cubic) {
                alignSigns(values);
            }
            int input = inputs.computeIfAbsent(curve.times(), times -> draft.addAccessor(times.toArray(), 1));
            samplers.addObject()
                    .put("input", input)
                    .put(
                            "interpolation",
                            cubic ? "CUBICSPLINE" : curve.interpolation().name())
                    .put("output", draft.addAccessor(values, curve.width()));
        }
    }

    /** A spline must have two keys, and its rotations, though not their tangents, unit length. */
    private static Curve storable(Track track) {
        Curve curve = track.curve();
        if (curve.interpolation() != Interpolation.CUBIC) {
            return curve;
        }
        float[] values = curve.values();
        int width = curve.width();
        for (int key = 0;
                track.property() == Property.ROTATION && key < curve.times().count();
                key++) {
            int at = (3 * key + 1) * width;
            Quaternionf stored = new Quaternionf(values[at], values[at + 1], values[at + 2], values[at + 3]);
            if (Math.abs(stored.lengthSquared() - 1) > UNIT_SLACK) {
                Rotations.normalize(stored);
                System.arraycopy(new float[] {stored.x, stored.y, stored.z, stored.w}, 0, values, at, width);
            }
        }
        return curve.times().count() > 1
                ? track.property().curve(curve.times(), Interpolation.CUBIC, values)
                : track.property()
                        .curve(curve.times(), Interpolation.LINEAR, Arrays.copyOfRange(values, width, 2 * width));
    }

    /** Some players take the long way round between quaternions of opposite sign. */
    private static void alignSigns(float[] q) {
        for (int at = 4; at < q.length; at += 4) {
            float dot = q[at] * q[at - 4] + q[at + 1] * q[at - 3] + q[at + 2] * q[at - 2] + q[at + 3] * q[at - 1];
            for (int i = at; dot < 0 && i < at + 4; i++) {
                q[i] = -q[i];
            }
        }
    }
}
