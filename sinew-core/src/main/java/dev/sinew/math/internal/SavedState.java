package dev.sinew.math.internal;

import dev.sinew.math.StateVisitor;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** What something passed through a {@link StateVisitor}, kept so that it can be put back. Immutable. */
public final class SavedState {
    private final int[] words;

    private SavedState(int[] words) {
        this.words = words;
    }

    /** Saves the state that {@code owner}, such as {@code rig::visitState}, describes. */
    public static SavedState of(Consumer<StateVisitor> owner) {
        IntStream.Builder words = IntStream.builder();
        owner.accept(value -> {
            words.add(value);
            return value;
        });
        return new SavedState(words.build().toArray());
    }

    /** The state that {@link #words} gave. */
    public static SavedState ofWords(int... words) {
        return new SavedState(words.clone());
    }

    /** The values' bits, in a new array. */
    public int[] words() {
        return words.clone();
    }

    /** Puts the state back; or changes nothing, and is false, if {@code owner} has another number of values. */
    public boolean restore(Consumer<StateVisitor> owner) {
        if (of(owner).words.length != words.length) {
            return false;
        }
        int[] next = {0};
        owner.accept(value -> next[0] < words.length ? words[next[0]++] : value);
        return true;
    }
}
