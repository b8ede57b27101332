package dev.sinew.crowd.simd;

/** A place in an array from which a {@link Program} counts its rows. It can be moved between runs. */
public final class Window {
    public float[] array;
    public int start;

    /** A window that is to be moved before it is used. */
    public Window() {
        this(0);
    }

    /** A window on a new array of this length. */
    public Window(int floats) {
        array = new float[floats];
    }

    @SuppressWarnings("ReferenceEquality")
    public void moveTo(float[] array, int start) {
        // Storing a reference costs a write barrier.
        if (this.array != array) {
            this.array = array;
        }
        this.start = start;
    }
}
