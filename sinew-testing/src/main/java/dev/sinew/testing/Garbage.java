package dev.sinew.testing;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.IntConsumer;

/** Counts the bytes that frames allocate. Run with {@code -XX:-DoEscapeAnalysis}, or the compiler may hide some. */
public final class Garbage {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int PASSES = 4;

    private Garbage() {}

    /**
     * The bytes allocated by calling {@code frame} with 0 to {@code frames - 1}. It is the least of a few passes,
     * since the JVM itself allocates on this thread when it loads a class or compiles a method.
     */
    public static long bytes(int frames, IntConsumer frame) {
        long least = Long.MAX_VALUE;
        for (int pass = 0; pass < PASSES && least > 0; pass++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < frames; i++) {
                frame.accept(i);
            }
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);
        }
        return least;
    }
}
