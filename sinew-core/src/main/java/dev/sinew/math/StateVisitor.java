package dev.sinew.math;

import dev.sinew.Internal;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Saves or restores what depends on time, by one description of it. The owner passes each value through, always the
 * same ones in the same order, and keeps what comes back: {@code speed = visitor.number(speed)}.
 */
public interface StateVisitor {
    int integer(int value);

    /** Whether the state being restored has this earlier layout, as the owner numbers them, and is to be converted. */
    @Internal
    default boolean isVersion(int version) {
        return false;
    }

    /** Saves or restores a float bit for bit, and returns the value to keep. */
    default float number(float value) {
        return Float.intBitsToFloat(integer(Float.floatToRawIntBits(value)));
    }

    /** Saves or restores a double, such as a clock, and returns the value to keep. */
    default double time(double value) {
        long bits = Double.doubleToRawLongBits(value);
        long high = integer((int) (bits >> 32));
        return Double.longBitsToDouble((high << 32) | Integer.toUnsignedLong(integer((int) bits)));
    }

    /** Saves or restores a boolean, and returns the value to keep. */
    default boolean flag(boolean value) {
        return integer(value ? 1 : 0) != 0;
    }

    /** Saves a vector, or restores it in place. */
    default void vector(Vector3f value) {
        value.set(number(value.x), number(value.y), number(value.z));
    }

    /** Saves a rotation, or restores it in place. */
    default void rotation(Quaternionf value) {
        value.set(number(value.x), number(value.y), number(value.z), number(value.w));
    }
}
