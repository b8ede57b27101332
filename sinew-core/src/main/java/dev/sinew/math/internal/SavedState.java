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
        owner.accept(new Reader(0));
        return true;
    }

    /** The same for state in an earlier layout, which the owner {@linkplain StateVisitor#isVersion converts}. */
    public boolean restoreEarlier(Consumer<StateVisitor> owner, int version) {
        SavedState before = of(owner);
        Reader reader = new Reader(version);
        owner.accept(reader);
        if (reader.asked != words.length) {
            before.restore(owner);
        }
        return reader.asked == words.length;
    }

    private final class Reader implements StateVisitor {
        /** The earlier layout that the words have, or 0. */
        private final int earlier;

        private int asked;

        Reader(int earlier) {
            this.earlier = earlier;
        }

        @Override
        public int integer(int value) {
            int index = asked++;
            return index < words.length ? words[index] : value;
        }

        @Override
        public boolean isVersion(int version) {
            return version == earlier;
        }
    }
}
