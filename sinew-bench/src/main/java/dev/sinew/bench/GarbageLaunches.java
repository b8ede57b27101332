package dev.sinew.bench;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/**
 * Launches twenty JVMs, and counts those in which the frames of {@link FrameBenchmark} stop allocating. Vector code is free
 * of garbage only once the JIT has compiled it well, which can differ from launch to launch.
 */
public final class GarbageLaunches {
    private static final int LAUNCHES = 20;
    /** Warm-up ends with the first run of this many frames that allocates nothing. */
    private static final int FRAMES = 2000;

    private static final long PATIENCE_NANOS = 60_000_000_000L;

    private GarbageLaunches() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length > 0) {
            System.exit(comesClean() ? 0 : 1);
        }
        ProcessBuilder child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-cp",
                        System.getProperty("java.class.path"),
                        GarbageLaunches.class.getName(),
                        "once")
                .inheritIO();
        int clean = 0;
        for (int launch = 0; launch < LAUNCHES; launch++) {
            clean += child.start().waitFor() == 0 ? 1 : 0;
        }
        System.out.println(clean + " of " + LAUNCHES + " launches made no garbage after warm-up");
        System.exit(clean == LAUNCHES ? 0 : 1);
    }

    private static boolean comesClean() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        FrameBenchmark frame = new FrameBenchmark();
        FrameBenchmark.Characters single = new FrameBenchmark.Characters();
        FrameBenchmark.Together crowd = new FrameBenchmark.Together();
        long start = System.nanoTime(), lastGarbage = start;
        for (int clean = 0; clean < FRAMES; clean++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            frame.single(single);
            frame.crowd(crowd);
            if (threads.getCurrentThreadAllocatedBytes() != before) {
                lastGarbage = System.nanoTime();
                clean = -1;
            }
            if (lastGarbage - start > PATIENCE_NANOS) {
                System.out.println("still allocating");
                return false;
            }
        }
        System.out.println("no garbage after " + (lastGarbage - start) / 1_000_000 + " ms");
        return true;
    }
}
