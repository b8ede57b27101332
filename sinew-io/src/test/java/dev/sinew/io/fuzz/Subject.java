package dev.sinew.io.fuzz;

import dev.sinew.InputException;
import java.util.List;

/** A reader under test, and sound inputs of our own making from which to start. */
interface Subject {
    List<byte[]> seeds();

    /** Reads the input, and uses the result as a program would. */
    void use(byte[] input);

    /** False if the input is refused with our own error. Anything else that is thrown is a finding. */
    default boolean accepts(byte[] input) {
        try {
            use(input);
            return true;
        } catch (InputException refused) {
            return false;
        }
    }
}
