package dev.sinew.io.fbx;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Skeleton;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.joml.Quaternionf;

/**
 * Times warm reads: of the files that are named, each at its best of many, and of one take with 3,000 and 30,000 frames.
 * docs/performance.md says how to run it.
 */
public final class FbxBenchmark {
    private static final long WARM_UP_NANOS = 20_000_000_000L;
    private static final int RUNS = 15, JOINTS = 65;

    private FbxBenchmark() {}

    public static void main(String[] files) {
        for (long start = System.nanoTime(); files.length > 0 && System.nanoTime() - start < WARM_UP_NANOS; ) {
            Arrays.stream(files).forEach(file -> Models.read(Path.of(file)).mesh());
        }
        System.out.println("file, ms to read, ms with its mesh");
        for (String file : files) {
            System.out.printf(
                    Locale.ROOT,
                    "%s %.3f %.3f%n",
                    file,
                    best(() -> Models.read(Path.of(file))),
                    best(() -> Models.read(Path.of(file)).mesh()));
        }
        System.out.println("frames, ms to read, MB allocated");
        com.sun.management.ThreadMXBean threads =
                (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        for (int frames : new int[] {3_000, 30_000}) {
            byte[] file = capture(frames);
            double millis = best(() -> Arm.read(file));
            long before = threads.getCurrentThreadAllocatedBytes();
            Arm.read(file);
            System.out.printf(
                    Locale.ROOT,
                    "%d %.1f %.1f%n",
                    frames,
                    millis,
                    (threads.getCurrentThreadAllocatedBytes() - before) / 1e6);
        }
    }

    private static double best(Runnable read) {
        long best = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            read.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        return best / 1e6;
    }

    private static byte[] capture(int frames) {
        Skeleton.Builder chain = Skeleton.builder();
        IntStream.range(0, JOINTS).forEach(joint -> chain.add("joint" + joint, joint - 1, 0, 0.1f, 0));
        Skeleton skeleton = chain.build();
        Clip.Builder clip = Clip.builder(skeleton, "capture");
        for (int joint = 0; joint < JOINTS; joint++) {
            float[] values = new float[4 * frames];
            for (int frame = 0; frame < frames; frame++) {
                float swing = (float) Math.sin(joint + frame / 17.0);
                Quaternionf turn = new Quaternionf().rotationXYZ(swing, swing / 2, swing / 3);
                System.arraycopy(new float[] {turn.x, turn.y, turn.z, turn.w}, 0, values, 4 * frame, 4);
            }
            clip.rotation(joint, KeyTimes.evenly(frames, 1 / 30.0), values);
        }
        return Models.bytes(Model.of("capture", skeleton, List.of(clip.build())), "capture.fbx");
    }
}
