package dev.sinew.internal;

import dev.sinew.InputException;

/** Checks on the numbers that a caller passes. */
public final class Arguments {
    private Arguments() {}

    /** Returns the value, or throws an {@link InputException} that names {@code what} unless it is finite and above 0. */
    public static float positive(String what, float value) {
        if (!(value > 0 && Float.isFinite(value))) {
            throw new InputException(what + " is " + value + "; it must be above 0");
        }
        return value;
    }
}
