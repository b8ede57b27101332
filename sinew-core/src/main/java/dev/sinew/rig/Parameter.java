package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.clip.Curve;
import org.jspecify.annotations.Nullable;

/**
 * A number, set by the program or keyed over the rig's time, that any real-valued setting can follow. It is in the rig
 * file's units, so degrees where it drives an angle, and each setting clamps it to its own range.
 */
public final class Parameter {
    private float value;
    private @Nullable Curve keys;

    /** Starts at this value, in the rig file's units. */
    public Parameter(float value) {
        set(value);
    }

    /** Holds a value from now on, in place of any keys. */
    public Parameter set(float value) {
        if (!Float.isFinite(value)) {
            throw new InputException("a parameter must be finite, but this is " + value);
        }
        this.value = value;
        keys = null;
        return this;
    }

    /** Follows a curve of numbers over the rig's time. */
    public Parameter keys(Curve curve) {
        if (curve.width() != 1) {
            throw new InputException("a parameter's keys must be single numbers");
        }
        keys = curve;
        return this;
    }

    /** The value at a time of the rig, in seconds. */
    public float valueAt(float time) {
        return keys != null ? keys.number(time) : value;
    }

    void copy(Parameter other) {
        value = other.value;
        keys = other.keys;
    }

    /** What puts the parameter back as it is now. */
    Runnable keep() {
        float oldValue = value;
        Curve oldKeys = keys;
        return () -> {
            value = oldValue;
            keys = oldKeys;
        };
    }

    @Nullable
    Curve curve() {
        return keys;
    }
}
