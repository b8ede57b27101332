package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.clip.internal.StoredKeys;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns animations into clips. Channels that move no joint, such as morphs, count only toward the duration. */
final class AnimationReader {
    private static final Pattern NODE_POINTER = Pattern.compile("/nodes/(\\d{1,9})/(\\w+)");
    private static final List<String> PATHS = List.of("translation", "rotation", "scale", "weights");

    private final Field root;
    private final NodeTree tree;
    private final Accessors accessors;
    private final Consumer<String> warnings;
    private final Map<Integer, Keys> keysByAccessor = new HashMap<>();

    /** What a channel moves. */
    record Target(int joint, Property property) {}

    /** Rising times, and which of the file's keys each one is. */
    private static final class Keys {
        final KeyTimes times;
        final int[] kept;
        final int stored;

        Keys(KeyTimes times, int[] kept, int stored) {
            this.times = times;
            this.kept = kept;
            this.stored = stored;
        }
    }

    AnimationReader(Field root, NodeTree tree, Accessors accessors, Consumer<String> warnings) {
        this.root = root;
        this.tree = tree;
        this.accessors = accessors;
        this.warnings = warnings;
    }

    static String path(Property property) {
        return property.name().toLowerCase(Locale.ROOT);
    }

    /** Empty for a channel that moves no joint. KHR_animation_pointer may name a joint's transform too. */
    static Optional<Target> target(Field channel, Field nodes, NodeTree tree) {
        Field target = channel.get("target");
        Matcher pointer = NODE_POINTER.matcher(
                target.extension("KHR_animation_pointer").get("pointer").text(""));
        boolean pointed = pointer.matches() && Integer.parseInt(pointer.group(1)) < nodes.size();
        String path = pointed ? pointer.group(2) : target.get("path").text();
        if (!pointed && !target.get("node").exists()) {
            return Optional.empty();
        }
        int joint = tree.joint(
                pointed
                        ? Integer.parseInt(pointer.group(1))
                        : target.get("node").indexIn(nodes));
        return Arrays.stream(Property.values())
                .filter(property -> joint != Skeleton.NONE && path(property).equals(path))
                .findFirst()
                .map(property -> new Target(joint, property));
    }

    Clip read(int index, Skeleton skeleton) {
        Field animation = root.get("animations").get(index);
        // A clip holds a pose of its own, however few its keys, and is built twice.
        accessors.spend(animation, 2L * Pose.STRIDE * skeleton.jointCount());
        String name = animation.get("name").text("");
        Clip.Builder clip = Clip.builder(skeleton, name.isEmpty() ? "animation_" + index : name);
        float duration = 0;
        Set<Target> moved = new HashSet<>();
        for (Field channel : animation.get("channels").items()) {
            Field sampler = channel.get("sampler").in(animation.get("samplers"));
            Keys keys = keysByAccessor.computeIfAbsent(
                    sampler.get("input").count(), unused -> readKeys(sampler.get("input")));
            if (channel.get("target").get("node").exists()
                    || channel.get("target").get("extensions").exists()) {
                duration = Math.max(duration, keys.times.last());
            }
            warnOfUnknownPath(channel.get("target"));
            target(channel, root.get("nodes"), tree).ifPresent(target -> {
                if (!moved.add(target)) {
                    warnings.accept(channel.path() + ": an earlier channel has the same target; this one is used");
                }
                clip.track(new Track(target.joint(), target.property(), curve(sampler, keys, target.property())));
            });
        }
        return clip.duration(duration).build();
    }

    /** An extension may define other paths. */
    private void warnOfUnknownPath(Field target) {
        Field path = target.get("path");
        if (!target.get("extensions").exists() && !PATHS.contains(path.text())) {
            warnings.accept(path.path() + ": " + path.quote() + " is none of " + String.join(", ", PATHS)
                    + ", so the channel is kept but not played");
        }
    }

    static Interpolation interpolation(Field sampler) {
        return switch (sampler.get("interpolation").text("LINEAR")) {
            case "LINEAR" -> Interpolation.LINEAR;
            case "STEP" -> Interpolation.STEP;
            case "CUBICSPLINE" -> Interpolation.CUBIC;
            default -> throw sampler.get("interpolation").expected("LINEAR, STEP or CUBICSPLINE");
        };
    }

    /** A curve for each of the numbers that a sampler has at a key, whose output has {@code width} in an element. */
    List<Curve> numbers(Field sampler, int width) {
        Keys keys = readKeys(sampler.get("input"));
        Interpolation interpolation = interpolation(sampler);
        float[] values = Accessors.finite(sampler.get("output"), width, accessors.floats(sampler.get("output"), width));
        int perKey = interpolation == Interpolation.CUBIC ? 3 : 1, count = values.length / (perKey * keys.stored);
        List<Curve> curves = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            float[] own = new float[perKey * keys.kept.length];
            for (int at = 0; at < own.length; at++) {
                own[at] = values[(keys.kept[at / perKey] * perKey + at % perKey) * count + number];
            }
            curves.add(Curve.ofNumbers(keys.times, interpolation, own));
        }
        return curves;
    }

    private Curve curve(Field sampler, Keys keys, Property property) {
        Interpolation interpolation = interpolation(sampler);
        float[] values = accessors.floats(sampler.get("output"), property.width());
        int perKey = interpolation == Interpolation.CUBIC ? 3 : 1;
        if (values.length / property.width() != (long) keys.stored * perKey) {
            throw sampler.error("its " + keys.stored + " key times need " + (long) keys.stored * perKey
                    + " output values, but there are " + values.length / property.width());
        }
        int stride = perKey * property.width();
        for (int key = 0; key < keys.kept.length; key++) {
            System.arraycopy(values, keys.kept[key] * stride, values, key * stride, stride);
        }
        try {
            return property.curve(keys.times, interpolation, Arrays.copyOf(values, keys.kept.length * stride));
        } catch (InputException e) {
            throw e.at(sampler.get("output").path());
        }
    }

    /** Keys that share a time are a jump: the last one holds from then on, and the first moves just before it. */
    private Keys readKeys(Field input) {
        float[] stored = accessors.floats(input, 1);
        accessors.spend(input, 2L * stored.length);
        StoredKeys keys;
        try {
            keys = new StoredKeys(stored);
        } catch (InputException e) {
            throw e.at(input.path());
        }
        if (keys.times().time(0) < 0) {
            warnings.accept(
                    input.path() + ": the keys start at " + keys.times().time(0) + " s, but a clip plays from 0");
        }
        if (keys.hasRepeats()) {
            warnings.accept(input.path() + ": some keys share a time; they are read as a jump");
        }
        return new Keys(keys.times(), keys.stored(), stored.length);
    }
}
