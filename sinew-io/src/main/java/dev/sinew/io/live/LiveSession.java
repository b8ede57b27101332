package dev.sinew.io.live;

import dev.sinew.InputException;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.tracking.LiveTracking;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Receives VMC on a UDP port, and moves a character by it: by the devices, once the user has held a T-pose, or else by
 * the sender's bones. It solves on a thread of its own as packets come, and any thread may call it.
 *
 * <pre>{@code
 * try (LiveSession session = LiveSession.on(39539).start(rig)) {
 *     // every frame
 *     session.pose(pose);
 * }
 * }</pre>
 */
public final class LiveSession implements AutoCloseable {
    /** Further packets within one second are dropped. */
    private static final int MAX_PACKETS_PER_SECOND = 10_000;

    /** The packets that may wait to be solved, which bounds memory and lag. */
    private static final int BACKLOG = 2048;

    private static final int LARGEST_DATAGRAM = 65_535, SOCKET_BUFFER = 1 << 21;

    /** What moves the character. */
    public enum Source {
        /** The devices if they are calibrated, and else the bones. */
        AUTO,
        /** The headset, controllers and trackers. */
        DEVICES,
        /** The sender's whole body. */
        BONES
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Datagram(byte[] bytes, SocketAddress sender, double arrival) {}

    private final DatagramChannel channel;
    private final InetSocketAddress address;
    /** Also the lock. */
    private final Capture capture;

    private final BlockingQueue<Datagram> backlog = new ArrayBlockingQueue<>(BACKLOG);
    private final AtomicLong dropped = new AtomicLong();
    private final long started = System.nanoTime();
    private final Thread receiver = daemon("sinew-live-receive", this::receive);
    private final Thread solver = daemon("sinew-live-solve", this::solve);

    private LiveSession(Capture capture, InetSocketAddress wanted) throws IOException {
        this.capture = capture;
        channel = DatagramChannel.open();
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER).bind(wanted);
            address =
                    new InetSocketAddress(wanted.getAddress(), channel.socket().getLocalPort());
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Options for a session on this port of the loopback address. With 0 the system picks one. */
    public static Options on(int port) {
        if (port < 0 || port > 65_535) {
            throw new InputException("the port is " + port + "; it must be from 0 to 65535");
        }
        return new Options(port);
    }

    static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    private double now() {
        return (System.nanoTime() - started) * 1e-9;
    }

    /** This only notes when each packet came, so that a slow frame does not shift the times of those behind it. */
    private void receive() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(LARGEST_DATAGRAM);
        long second = 0;
        int inSecond = 0;
        while (channel.isOpen()) {
            try {
                SocketAddress sender = channel.receive(buffer.clear());
                double arrival = now();
                inSecond = (long) arrival == second ? inSecond + 1 : 1;
                second = (long) arrival;
                byte[] bytes = new byte[buffer.flip().remaining()];
                buffer.get(bytes);
                if (inSecond > MAX_PACKETS_PER_SECOND || !backlog.offer(new Datagram(bytes, sender, arrival))) {
                    dropped.incrementAndGet();
                }
            } catch (IOException e) {
                dropped.addAndGet(channel.isOpen() ? 1 : 0);
            }
        }
    }

    private void solve() {
        boolean pending = false;
        while (channel.isOpen() || pending || !backlog.isEmpty()) {
            Datagram next;
            try {
                next = backlog.poll(pending ? (long) (Capture.FRAME_GAP * 1e6) : 50_000, TimeUnit.MICROSECONDS);
            } catch (InterruptedException e) {
                return;
            }
            synchronized (capture) {
                try {
                    if (next == null) {
                        capture.solve();
                    } else {
                        capture.receive(next.bytes, next.sender, next.arrival);
                    }
                } catch (RuntimeException e) {
                    // The take goes on, and the status tells.
                    capture.fail(e);
                }
                pending = capture.isPending();
            }
        }
    }

    /** Where it listens. */
    public InetSocketAddress address() {
        return address;
    }

    /** Copies the latest pose, which is the rest pose until something moves the character. */
    public Pose pose(Pose dest) {
        synchronized (capture) {
            return dest.set(capture.pose());
        }
    }

    /** The devices, rates and counts as they are now. */
    public LiveStatus status() {
        synchronized (capture) {
            // While packets wait their turn, their devices are not silent.
            Datagram waiting = backlog.peek();
            return capture.status(waiting == null ? now() : waiting.arrival, dropped.get());
        }
    }

    /**
     * Calibrates the body and the bends from the devices as they stand now.
     *
     * @throws InputException if that is no T-pose, and the rig needs one; nothing changes then
     */
    public void calibrate() {
        synchronized (capture) {
            capture.tracking.calibrate();
        }
    }

    /** Calibrates again when the user next holds a T-pose for half a second. An uncalibrated rig does so unasked. */
    public void awaitTPose() {
        synchronized (capture) {
            capture.tracking.awaitTPose();
        }
    }

    /** A copy of the rig with the roles and the calibration that were found, for saving or for another session. */
    public Rig calibratedRig() {
        synchronized (capture) {
            return capture.tracking.calibratedRig();
        }
    }

    /**
     * Starts a take. Its readings go to a new file as they come, so that a crash loses a fraction of a second.
     *
     * @throws InputException if the file exists, or cannot be made
     * @throws IllegalStateException if a take is being recorded
     */
    public void record(Path file) {
        synchronized (capture) {
            capture.record(file);
        }
    }

    /** Ends the take. With none, or if nothing came during it, the result is empty and no file is left. */
    public Optional<LiveTake> stopRecording() {
        synchronized (capture) {
            return capture.stopRecording();
        }
    }

    /** Frees the port, and solves and records the packets that had come. Call it from no listener. */
    public void stopListening() {
        try {
            channel.close();
            receiver.join();
            solver.join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Stops listening, and ends a take. Its file stays. */
    @Override
    public void close() {
        stopListening();
        stopRecording();
    }

    /** How a session is to run. */
    public static final class Options {
        private final int port;
        private InetAddress bind = InetAddress.getLoopbackAddress();
        private @Nullable Path take;

        Source source = Source.AUTO;
        float jitter = LiveTracking.MAX_JITTER;
        Predicate<String> devices = name -> true;
        ObjDoubleConsumer<Pose> listener = (pose, time) -> {};

        @Nullable
        VmcSender sender;

        private Options(int port) {
            this.port = port;
        }

        /** Listens on this address in place of loopback. VMC has no passwords: whoever reaches it can send. */
        public Options bind(InetAddress address) {
            bind = address;
            return this;
        }

        /** What moves the character, where a sender gives both devices and bones. */
        public Options source(Source source) {
            this.source = source;
            return this;
        }

        /** Uses only the devices whose names pass the test. A tracker that lies on a desk would spoil the T-pose. */
        public Options devices(Predicate<String> wanted) {
            devices = wanted;
            return this;
        }

        /** See {@link LiveTracking#jitter}. */
        public Options jitter(float metres) {
            jitter = metres;
            return this;
        }

        /** Sends each solved pose on. The caller closes the sender, after the session. */
        public Options forward(VmcSender sender) {
            this.sender = sender;
            return this;
        }

        /** Gives each solved pose and its seconds since the first reading to a listener, on the session's thread. It must not keep the pose. */
        public Options onPose(ObjDoubleConsumer<Pose> listener) {
            this.listener = listener;
            return this;
        }

        /** Records from the first packet on, as {@link LiveSession#record} does. */
        public Options record(Path file) {
            take = file;
            return this;
        }

        /**
         * Starts to listen, with a copy of the rig. Each device drives the target of its name. For a whole body, the
         * rig needs a {@code Tracking} component.
         *
         * @throws InputException if the port is taken, or the address is not this machine's
         */
        public LiveSession start(Rig rig) {
            Capture capture = new Capture(rig, this);
            InetSocketAddress wanted = new InetSocketAddress(bind, port);
            if (take != null) {
                capture.record(take);
            }
            try {
                LiveSession session = new LiveSession(capture, wanted);
                session.receiver.start();
                session.solver.start();
                return session;
            } catch (IOException e) {
                capture.stopRecording();
                throw new InputException("cannot listen on " + Vmc.describe(wanted) + ": " + e.getMessage(), e);
            }
        }
    }
}
