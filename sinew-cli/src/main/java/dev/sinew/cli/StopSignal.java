package dev.sinew.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl+C into a request to stop, and keeps the process alive until the command has finished its work. */
final class StopSignal {
    private final CountDownLatch requested = new CountDownLatch(1);
    private final CompletableFuture<Integer> status = new CompletableFuture<>();
    // Once the JVM is shutting down, only halting can set its exit status.
    private final Thread hook = new Thread(() -> {
        requested.countDown();
        Runtime.getRuntime().halt(status.join());
    });

    StopSignal() {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Waits for up to this many seconds, and returns whether the user has asked to stop. */
    boolean await(double seconds) {
        try {
            return requested.await((long) (seconds * 1e9), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    /** Says that all is written and printed. */
    void finish(int exitStatus) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            status.complete(exitStatus);
        }
    }
}
