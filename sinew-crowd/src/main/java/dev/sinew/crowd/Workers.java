package dev.sinew.crowd;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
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
    /** A helper that has not come for this many rounds is asked again: an executor may drop a task without a word. */
    private static final int PATIENCE = 16;

    private final Job job;
    private final List<Helper> helpers = new ArrayList<>();
    /**
     * The round's number of threads, then in the low half its untaken jobs, which are 0 between rounds. They are one
     * word, so that a helper that comes late takes nothing from a round that has no place for it.
     */
    private final AtomicLong round = new AtomicLong();

    private final AtomicInteger unfinished = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private final class Helper implements Runnable {
        final int worker = helpers.size() + 1;
        /** Above 0 it is queued or running, and will join the present round without being asked again. */
        final AtomicInteger patience = new AtomicInteger();
        /** A helper that was asked twice must not use its scratch on two threads. */
        final AtomicBoolean running = new AtomicBoolean();

        @Override
        public void run() {
            if (running.compareAndSet(false, true)) {
                work(worker);
                running.set(false);
                patience.set(0);
            }
        }
    }

    Workers(Job job) {
        this.job = job;
    }

    /** Does jobs 0 to {@code count - 1} on up to {@code threads} threads, and throws what the first failure threw. */
    void run(int count, Executor executor, int threads) {
        unfinished.set(count);
        round.set((long) threads << 32 | count);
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
            throw thrown instanceof RuntimeException unchecked ? unchecked : new UndeclaredThrowableException(thrown);
        }
    }

    private void hire(Helper helper, Executor executor) {
        if (helper.patience.decrementAndGet() <= 0) {
            helper.patience.set(PATIENCE);
            try {
                executor.execute(helper);
            } catch (RejectedExecutionException e) {
                // The caller does the helper's share.
                helper.patience.set(0);
            } catch (RuntimeException | Error e) {
                helper.patience.set(0);
                failure.compareAndSet(null, e);
            }
        }
    }

    private void work(int worker) {
        for (long now = round.get(); (int) now > 0 && worker < now >> 32; now = round.get()) {
            if (round.compareAndSet(now, now - 1)) {
                try {
                    job.run((int) now - 1, worker);
                } catch (Throwable e) {
                    failure.compareAndSet(null, e);
                } finally {
                    unfinished.decrementAndGet();
                }
            }
        }
    }
}
