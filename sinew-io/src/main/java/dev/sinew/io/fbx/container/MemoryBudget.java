package dev.sinew.io.fbx.container;

import dev.sinew.internal.SizeLimit;

/** Adds up what reading one file takes, and refuses the file before that is more than the heap has room for. */
public final class MemoryBudget {
    /** About what a record takes beside its values, and what a value takes beside its data. */
    static final int RECORD_BYTES = 80, VALUE_BYTES = 40;

    private static final long CHECK_EVERY = 1 << 20;

    private final String what;
    private long spent;
    private long checked;

    /** {@code what} is the subject of "would take" in the refusal. */
    public MemoryBudget(String what) {
        this.what = what;
    }

    public void spend(long bytes) {
        spent += bytes;
        if (spent - checked > CHECK_EVERY) {
            SizeLimit.checkMemory(spent, what);
            checked = spent;
        }
    }
}
