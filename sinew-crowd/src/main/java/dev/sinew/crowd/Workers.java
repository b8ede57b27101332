package dev.sinew.crowd;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Shares numbered jobs between the calling thread and helpers on an executor, without allocating. The caller waits for
 * the jobs, not for the helpers, so a busy executor only makes it slower.
 */
final class Workers {
    /** Job {@code number}, done with the scratch of {@code worker}. */
    interface Job {
        void run(int number, int worker);
    }

    private static final int SPINS = 20_000;
    private static final long NAP_NANOS = 20_000;

    private final Job job;
    private final List<Helper> helpers = new ArrayList<>();
    /** Counts down as jobs are taken; 0 between rounds, so that a helper that comes late finds nothing. */
    private final AtomicInteger untaken = new AtomicInteger();

    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private final class Helper implements Runnable {
        final int worker = helpers.size() + 1;
        /** While true it is queued or running, and will join the present round without being asked again. */
        volatile boolean hired;

        @Override
        public void run() {
            work(worker);
            hired = false;
        }
    }

    Workers(Job job) {
        this.job = job;
    }

    /** Does jobs 0 to {@code count - 1} on up to {@code threads} threads, and throws what the first failure threw. */
    void run(int count, Executor executor, int threads) {
        unfinished.set(count);
        untaken.set(count);
        for (int i = 0; i < Math.min(threads, count) - 1; i++) {
            if (i == helpers.size()) {
                helpers.add(new Helper());
            }
            hire(helpers.get(i), executor);
        }
        work(0);
        for (int spins = 0; unfinished.get() > 0; spins++) {
            if (spins < SPINS) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
        Throwable thrown = failure.getAndSet(null);
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw (RuntimeException) thrown;
        }
    }

    private static void hire(Helper helper, Executor executor) {
        if (!helper.hired) {
            helper.hired = true;
            try {
                executor.execute(helper);
            } catch (RejectedExecutionException e) {
                // The caller does the helper's share.
                helper.hired = false;
            }
        }
    }

    private void work(int worker) {
        for (int left = untaken.get(); left > 0; left = untaken.get()) {
            if (untaken.compareAndSet(left, left - 1)) {
                try {
                    job.run(left - 1, worker);
                } catch (RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                } finally {
                    unfinished.decrementAndGet();
                }
            }
        }
    }
}
