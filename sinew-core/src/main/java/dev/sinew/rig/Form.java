package dev.sinew.rig;

import java.util.Map;

/** How one type of value stands in a rig file. {@link Forms} has the common ones. */
public interface Form<T> {
    /** Reads a value that is present, and throws {@code value.error(...)} if it is malformed. */
    T read(Value value, Scope scope);

    /** The plain data that {@link #read} would turn back into {@code value}. */
    Object write(T value, Scope scope);

    /** The JSON Schema of the plain data. */
    Map<String, Object> schema();

    /**
     * Vets a value from a file or from code, and returns the copy to keep.
     *
     * @throws dev.sinew.InputException with the cause alone; the setting adds the place
     */
    default T accept(T value) {
        return value;
    }
}
