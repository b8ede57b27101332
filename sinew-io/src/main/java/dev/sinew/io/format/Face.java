package dev.sinew.io.format;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.io.appearance.MorphTrack;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A clip's expressions and gaze, in terms that suit any character.
 *
 * @param expressions by name, curves of vectors whose X is the weight
 * @param gaze the line of sight as a turn from straight ahead, in a head that faces +Z with +Y up
 */
public record Face(Map<String, Curve> expressions, @Nullable Curve gaze) {
    public static final Face NONE = new Face(Map.of(), null);

    private static final Pattern SIDE =
            Pattern.compile("(Left|Right|(?<!\\p{L})(left|right))(?!\\p{Ll})|(?<=[_. ])[LR]$");
    private static final Map<String, String> OTHER_SIDE =
            Map.of("Left", "Right", "Right", "Left", "left", "right", "right", "left", "L", "R", "R", "L");

    /**
     * A face as one character shows it.
     *
     * @param clip with the tracks of any joints that show it
     * @param lost the part that the character cannot show in full
     */
    public record Shown(Clip clip, List<MorphTrack> morphs, Face lost) {
        /** What to tell the user, if anything is lost. */
        public Optional<String> warning() {
            List<String> parts = new ArrayList<>();
            if (!lost.expressions.isEmpty()) {
                parts.add("expressions (" + String.join(", ", lost.expressions.keySet()) + ")");
            }
            if (lost.gaze != null) {
                parts.add("gaze");
            }
            return parts.isEmpty()
                    ? Optional.empty()
                    : Optional.of("clip \"" + clip.name() + "\": the result cannot show its "
                            + String.join(" and ", parts) + ". Retargeting to a .vrma file keeps the whole face.");
        }
    }

    public Face {
        expressions = Collections.unmodifiableMap(new TreeMap<>(expressions));
    }

    public boolean isEmpty() {
        return expressions.isEmpty() && gaze == null;
    }

    /** The stretch that starts at {@code start} and lasts {@code duration}, in seconds. */
    public Face cut(float start, float duration) {
        Map<String, Curve> cut = new TreeMap<>(expressions);
        cut.replaceAll((name, curve) -> Cut.from(start).of(curve, duration));
        return new Face(cut, gaze == null ? null : Cut.from(start).of(gaze, duration));
    }

    /** With left and right exchanged, in the gaze and in names such as blinkLeft. */
    public Face mirrored() {
        Map<String, Curve> twins = new TreeMap<>();
        expressions.forEach((name, curve) ->
                twins.put(SIDE.matcher(name).replaceAll(side -> OTHER_SIDE.get(side.group())), curve));
        if (gaze == null) {
            return new Face(twins, null);
        }
        float[] values = gaze.values();
        for (int at = 0; at < values.length; at += 4) {
            values[at + 1] = -values[at + 1];
            values[at + 2] = -values[at + 2];
        }
        return new Face(twins, Curve.ofRotations(gaze.times(), gaze.interpolation(), values));
    }
}
