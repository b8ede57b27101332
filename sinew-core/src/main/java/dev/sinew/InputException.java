package dev.sinew;

import org.jspecify.annotations.Nullable;

/** A file, name or setting that cannot be used. The message gives the place, the cause and, if known, the mend. */
public final class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /** Takes a message for the user, which names the place and the cause. */
    public InputException(String message) {
        super(message);
    }

    /** Takes a message for the user, and the failure that lies behind it. */
    public InputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The same error inside a wider place, such as a file: {@code "place: message"}. */
    public InputException at(String place) {
        return new InputException(place + ": " + getMessage(), this);
    }
}
