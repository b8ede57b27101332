package dev.sinew.io.stored;

import dev.sinew.math.StateVisitor;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Something outside a rig, which a program saves by keeping the integers that its {@code visitState} passes. */
record VisitedScene(Consumer<StateVisitor> state, IntFunction<Map<String, Transform>> frames) implements Scene {
    @Override
    public Map<String, Transform> play(int frame) {
        return frames.apply(frame);
    }

    @Override
    public byte[] save() {
        List<Integer> values = new ArrayList<>();
        state.accept(value -> {
            values.add(value);
            return value;
        });
        ByteBuffer bytes = ByteBuffer.allocate(values.size() * Integer.BYTES);
        values.forEach(bytes::putInt);
        return bytes.array();
    }

    @Override
    public List<String> restore(byte[] saved) {
        int length = save().length;
        if (length != saved.length) {
            return List.of("visitState passes " + length + " bytes, but " + saved.length + " were saved");
        }
        ByteBuffer bytes = ByteBuffer.wrap(saved);
        state.accept(value -> bytes.getInt());
        return List.of();
    }
}
