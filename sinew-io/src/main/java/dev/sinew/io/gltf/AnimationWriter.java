package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.format.Cut;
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
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts clips into a draft as animations. */
final class AnimationWriter {
    private static final float UNIT_TOLERANCE = 1e-4f;

    private final Draft draft;
    private final IntUnaryOperator nodeOfJoint;
    private final float[] rest;
    private final Map<KeyTimes, Integer> inputs = new HashMap<>();
    /** Many tracks are the same one key, such as a scale of 1. */
    private final Map<Curve, Integer> outputs = new HashMap<>();

    AnimationWriter(Draft draft, IntUnaryOperator nodeOfJoint, Pose rest) {
        this.draft = draft;
        this.nodeOfJoint = nodeOfJoint;
        this.rest = rest.locals();
    }

    /** Returns the new animation. */
    ObjectNode add(Clip clip) {
        ObjectNode animation = draft.json.withArrayProperty("animations").addObject();
        animation.put("name", clip.name());
        addTracks(animation, clip, fullLength(clip));
        return animation;
    }

    /** Adds a channel for the tracks that are of this node, if any is. It has all its targets' weights at each key. */
    void addMorphs(ObjectNode animation, MeshWriter.MorphedNode node, List<MorphTrack> tracks) {
        List<MorphTrack> own =
                tracks.stream().filter(track -> track.node() == node.joint()).toList();
        if (own.isEmpty()) {
            return;
        }
        KeyTimes times = allTimes(own);
        int width = node.restWeights().size();
        SizeLimit.checkMemory((long) Float.BYTES * width * times.count(), "its morph keys");
        float[] weights = new float[width * times.count()];
        for (int key = 0; key < times.count(); key++) {
            for (int target = 0; target < width; target++) {
                weights[key * width + target] = node.restWeights().get(target);
            }
            for (MorphTrack track : own) {
                weights[key * width + track.target()] = track.weightAt(times.time(key));
            }
        }
        addChannel(animation, node.node(), "weights", times, "LINEAR").put("output", draft.addKeys(weights, 1));
    }

    /** Keys before 0, which glTF does not allow, become one at 0. */
    private static KeyTimes allTimes(List<MorphTrack> tracks) {
        float[] times = KeyTimes.union(
                        tracks.stream().map(MorphTrack::times).distinct().toList())
                .toArray();
        int first = 0;
        while (first + 1 < times.length && times[first + 1] <= 0) {
            first++;
        }
        times[first] = Math.max(0, times[first]);
        return KeyTimes.of(Arrays.copyOfRange(times, first, times.length));
    }

    /**
     * The original animation if its clip is unchanged; else a copy in which only the joints' channels differ.
     *
     * @param cut if the clip was cut from the original, how; the other channels are then cut too
     */
    void replace(GltfOriginal original, int index, Clip clip, @Nullable Cut cut) {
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
        Map<List<?>, Integer> keptSamplers = new HashMap<>();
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
                int sampler = keptSamplers.computeIfAbsent(
                        List.of(channel.get("sampler").count(), target == null && cut != null), unused -> {
                            Field kept = channel.get("sampler").in(source.get("samplers"));
                            samplers.add(((ObjectNode) kept.json().deepCopy())
                                    .put(
                                            "interpolation",
                                            kept.get("interpolation").text("LINEAR")));
                            if (target == null && cut != null) {
                                ObjectNode copy = (ObjectNode) samplers.get(samplers.size() - 1);
                                cut(original, kept, cut, clip.duration(), copy);
                            }
                            return samplers.size() - 1;
                        });
                channels.add(((ObjectNode) channel.json().deepCopy()).put("sampler", sampler));
            }
        }
        addTracks(animation, clip, tracks);
    }

    /** Gives {@code dest} the keys of a sampler, cut for a clip of this duration. It may drive anything, so each number is cut alone. */
    private void cut(GltfOriginal original, Field sampler, Cut cut, float duration, ObjectNode dest) {
        Field root = original.document().root;
        String type =
                sampler.get("output").in(root.get("accessors")).get("type").text();
        int width = type.matches("VEC[234]") ? type.charAt(3) - '0' : 1;
        List<Curve> curves = new AnimationReader(root, original.tree(), new Accessors(original.document()), seen -> {})
                .numbers(sampler, width).stream()
                        .map(curve -> cut.of(curve, duration))
                        .toList();
        if (curves.isEmpty()) {
            return;
        }
        boolean lone = curves.get(0).times().count() == 1;
        float[] values = new float[curves.size() * (lone ? 1 : curves.get(0).values().length)];
        for (int i = 0; i < curves.size(); i++) {
            float[] own =
                    lone ? new float[] {curves.get(i).number(0)} : curves.get(i).values();
            for (int at = 0; at < own.length; at++) {
                values[at * curves.size() + i] = own[at];
            }
        }
        dest.put("input", inputs.computeIfAbsent(curves.get(0).times(), draft::addTimes))
                .put("output", draft.addKeys(values, width));
        if (lone) {
            dest.put("interpolation", "LINEAR");
        }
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
        for (Track track : tracks) {
            Curve curve = storable(track);
            if (curve.times().time(0) < 0) {
                throw new InputException("clip \"" + clip.name() + "\" has a key at "
                        + curve.times().time(0) + " s, but glTF allows none before 0");
            }
            int node = nodeOfJoint.applyAsInt(track.joint());
            if (draft.node(node).has("matrix")) {
                Draft.putTransform(draft.node(node), rest, track.joint() * Pose.STRIDE);
            }
            boolean cubic = curve.interpolation() == Interpolation.CUBIC;
            float[] values = curve.values();
            if (track.property() == Property.ROTATION && !cubic) {
                alignSigns(values);
            }
            String interpolation = cubic ? "CUBICSPLINE" : curve.interpolation().name();
            addChannel(animation, node, AnimationReader.path(track.property()), curve.times(), interpolation)
                    .put("output", outputs.computeIfAbsent(curve, same -> draft.addKeys(values, same.width())));
        }
    }

    /** Returns the channel's sampler, which still lacks its output. */
    private ObjectNode addChannel(ObjectNode animation, int node, String path, KeyTimes times, String interpolation) {
        ObjectNode channel = animation.withArrayProperty("channels").addObject();
        ArrayNode samplers = animation.withArrayProperty("samplers");
        channel.put("sampler", samplers.size())
                .putObject("target")
                .put("node", node)
                .put("path", path);
        return samplers.addObject()
                .put("input", inputs.computeIfAbsent(times, draft::addTimes))
                .put("interpolation", interpolation);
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
            if (Math.abs(stored.lengthSquared() - 1) > UNIT_TOLERANCE) {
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
