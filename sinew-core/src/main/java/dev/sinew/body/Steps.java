package dev.sinew.body;

import dev.sinew.internal.Spelling;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Value;
import dev.sinew.rig.definition.PlainData;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An immutable set of {@link Step}s. Make the sets that a character needs once; changing between them is free. */
public final class Steps {
    public static final Steps NONE = new Steps(0);
    /** Every step but {@link Step#STRETCH}. */
    public static final Steps ALL = of(Step.values()).without(Step.STRETCH);
    /** Pull, spine, head, shoulders, arms and hands. */
    public static final Steps UPPER_BODY = of(Step.PULL, Step.SPINE, Step.HEAD)
            .with(Step.LEFT_SHOULDER, Step.LEFT_ARM, Step.LEFT_HAND)
            .with(Step.RIGHT_SHOULDER, Step.RIGHT_ARM, Step.RIGHT_HAND);
    /** Pull, hips, legs and feet. */
    public static final Steps LOWER_BODY =
            of(Step.PULL, Step.HIPS, Step.LEFT_LEG, Step.LEFT_FOOT, Step.RIGHT_LEG, Step.RIGHT_FOOT);

    private static final Map<String, Steps> NAMED = named();

    private final int bits;

    private Steps(int bits) {
        this.bits = bits;
    }

    /** The set of exactly these steps. */
    public static Steps of(Step... steps) {
        return new Steps(Arrays.stream(steps).mapToInt(Steps::bit).reduce(0, (a, b) -> a | b));
    }

    /** A copy with these steps added. */
    public Steps with(Step... steps) {
        return with(of(steps));
    }

    /** A copy with the other set's steps added. */
    public Steps with(Steps other) {
        return new Steps(bits | other.bits);
    }

    /** A copy with these steps left out. */
    public Steps without(Step... steps) {
        return new Steps(bits & ~of(steps).bits);
    }

    /** Whether the set includes this step. */
    public boolean has(Step step) {
        return (bits & bit(step)) != 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Steps steps && steps.bits == bits;
    }

    @Override
    public int hashCode() {
        return bits;
    }

    @Override
    public String toString() {
        return names().toString();
    }

    /** In rig files: the name of a step or a group, or a list of them. */
    static Form<Steps> form() {
        Map<String, Object> name = PlainData.object("enum", List.copyOf(NAMED.keySet()));
        return Forms.of(
                value -> value.isText()
                        ? read(value)
                        : value.items().stream().map(Steps::read).reduce(NONE, Steps::with),
                Steps::names,
                PlainData.object("anyOf", List.of(name, PlainData.object("type", "array", "items", name))),
                steps -> steps);
    }

    private static Steps read(Value value) {
        Steps steps = NAMED.get(value.keyword(NAMED.keySet()));
        if (steps == null) {
            throw value.error("no step \"" + value.text() + "\"." + Spelling.suggestion(value.text(), NAMED.keySet()));
        }
        return steps;
    }

    /** Groups come first, and stand for the steps in them. */
    private List<String> names() {
        Map<String, Steps> used = new LinkedHashMap<>();
        NAMED.forEach((name, steps) -> {
            int covered = used.values().stream().reduce(NONE, Steps::with).bits;
            if ((steps.bits & ~bits) == 0 && (steps.bits & ~covered) != 0) {
                used.put(name, steps);
            }
        });
        return List.copyOf(used.keySet());
    }

    private static Map<String, Steps> named() {
        Map<String, Steps> named = new LinkedHashMap<>();
        named.put("all", ALL);
        named.put("upperBody", UPPER_BODY);
        named.put("lowerBody", LOWER_BODY);
        for (Step step : Step.values()) {
            named.put(
                    Pattern.compile("_(.)")
                            .matcher(step.name().toLowerCase(Locale.ROOT))
                            .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT)),
                    of(step));
        }
        return named;
    }

    @SuppressWarnings("EnumOrdinal") // The bits are never stored.
    private static int bit(Step step) {
        return 1 << step.ordinal();
    }
}
