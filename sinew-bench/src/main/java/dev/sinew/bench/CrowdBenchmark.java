package dev.sinew.bench;

import dev.sinew.crowd.Crowd;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One update of a whole crowd of the {@link FrameWorkload}, by size and by threads. It prints what each character holds. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class CrowdBenchmark {
    @Param({"1000", "10000"})
    public int characters;

    @Param({"1", "2"})
    public int threads;

    private Crowd crowd;
    private ExecutorService pool;

    @Setup
    public void join() {
        FrameWorkload workload = new FrameWorkload();
        long before = heapInUse();
        crowd = workload.crowd(characters);
        System.out.println((heapInUse() - before) / characters + " bytes held for each character");
        pool = Executors.newCachedThreadPool();
    }

    private static long heapInUse() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    @TearDown
    public void stop() {
        pool.shutdown();
    }

    @Benchmark
    public void update() {
        crowd.update(FrameWorkload.DT, pool, threads);
    }
}
