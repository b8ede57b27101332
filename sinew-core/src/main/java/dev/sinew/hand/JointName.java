package dev.sinew.hand;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.humanoid.internal.NameWords;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a joint's name says about its place in a hand. The vocabulary is not that of humanoid detection: under a hand,
 * "grip" and "item" are props, and a number can name a finger.
 */
final class JointName {
    private static final List<Pattern> FINGERS = List.of(
            // A Biped numbers its fingers from 0, the thumb.
            Pattern.compile("thumb|親指| finger 0+ $"),
            Pattern.compile("index|pointer|人指|人差"),
            Pattern.compile("middle| mid |中指"),
            Pattern.compile(" (l|r|left|right)?(hand)?ring(finger)?[lr]? |薬指"),
            Pattern.compile("pink(y|ie)|little|小指"));
    private static final Pattern LEFT = Pattern.compile(" (l|lf|lt|l(hand|wrist)|(hand|wrist)l) | left|left |左");
    private static final Pattern RIGHT = Pattern.compile(" (r|rt|r(hand|wrist)|(hand|wrist)r) | right|right |右");
    private static final Pattern PALM = Pattern.compile("carpal|palm| meta |in ?hand");
    private static final Pattern END = Pattern.compile(" (end|nub|tip|leaf|site) |先");
    private static final Pattern HELPER = Pattern.compile(
            " (ik|ctrl|pole|target|twist|helper|weapon|prop|dummy|grip|item|hold(er)?) |socket|slot|attach");

    /** In lower case, with a space before and after each. */
    private final String words;

    JointName(String name) {
        words = " " + String.join(" ", NameWords.of(name)) + " ";
    }

    @Nullable
    Finger finger() {
        return Finger.ALL.stream()
                .filter(finger -> has(FINGERS.get(finger.place)))
                .findFirst()
                .orElse(null);
    }

    /** Whether it says "finger", but not which. */
    boolean isAnyFinger() {
        return words.contains("finger") && finger() == null;
    }

    Side side() {
        return has(LEFT) == has(RIGHT) ? Side.CENTER : has(LEFT) ? Side.LEFT : Side.RIGHT;
    }

    boolean isPalm() {
        return has(PALM);
    }

    /** Whether it only marks where its parent's bone ends. */
    boolean isEnd() {
        return has(END);
    }

    boolean isHelper() {
        return has(HELPER);
    }

    private boolean has(Pattern pattern) {
        return pattern.matcher(words).find();
    }
}
