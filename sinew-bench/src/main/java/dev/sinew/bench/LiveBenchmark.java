package dev.sinew.bench;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.live.LiveSession;
import dev.sinew.io.live.VmcSender;
import dev.sinew.limb.TwistSpread;
import dev.sinew.rig.Rig;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Tracking;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The time from sending six trackers' readings to a live session that records, until its solved pose has come back, on
 * loopback. That includes two trips through the system's network code; {@link #echo} measures one alone.
 */
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(1)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH fills the state.
public class LiveBenchmark {
    private static final double STEP = 1 / 90.0;
    /** In nanoseconds: a pause before each packet, in which the session's threads fall asleep as they do between frames. */
    private static final long PAUSE = 1_000_000;

    private final DatagramPacket reply = new DatagramPacket(new byte[1 << 13], 1 << 13);
    private DatagramSocket receiver;
    private VmcSender devices, forwarder;
    private LiveSession session;
    private Map<String, Reading> readings;
    private Path folder, take;
    private int frame;

    @Setup
    public void setUp() throws IOException {
        Humanoid body = Humanoid.detect(Mannequin.model().skeleton());
        Rig rig = new Rig(body);
        rig.add(Tracking.of(body));
        rig.add(TwistSpread.of(body));
        receiver = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        receiver.setSoTimeout(10_000);
        forwarder = VmcSender.to((InetSocketAddress) receiver.getLocalSocketAddress())
                .humanoid(body);
        folder = Files.createTempDirectory("sinew-live");
        take = folder.resolve("take.csv");
        session = LiveSession.on(0).forward(forwarder).record(take).start(rig);
        devices = VmcSender.to(session.address());
        devices.send(user(0), 0);
        while (session.status().counts().packets() == 0) {
            LockSupport.parkNanos(PAUSE);
        }
        session.calibrate();
    }

    /** A T-pose at a swing of 0. */
    private static Map<String, Reading> user(float swing) {
        return Map.of(
                "head", new Reading(new Vector3f(0, 1.64f, 0.1f), new Quaternionf(0, 1, 0, 0)),
                "leftHand", new Reading(new Vector3f(0.79f - swing, 1.42f, swing), new Quaternionf()),
                "rightHand", new Reading(new Vector3f(swing - 0.79f, 1.42f - swing, 0), new Quaternionf()),
                "hips", new Reading(new Vector3f(0, 1, 0.12f), new Quaternionf()),
                "leftFoot", new Reading(new Vector3f(0.1f, 0.09f + swing, 0.08f), new Quaternionf()),
                "rightFoot", new Reading(new Vector3f(-0.1f, 0.09f, 0.08f), new Quaternionf()));
    }

    @Setup(Level.Invocation)
    public void nextFrame() {
        frame++;
        readings = user(0.2f - 0.2f * (float) Math.cos(3 * frame * STEP));
        LockSupport.parkNanos(PAUSE);
    }

    @Benchmark
    public int solve() throws IOException {
        devices.send(readings, frame * STEP);
        receiver.receive(reply);
        return reply.getLength();
    }

    /** The same packet, sent straight to the receiver. */
    @Benchmark
    public int echo() throws IOException {
        forwarder.send(readings, frame * STEP);
        receiver.receive(reply);
        return reply.getLength();
    }

    @TearDown
    public void tearDown() throws IOException {
        session.close();
        devices.close();
        forwarder.close();
        receiver.close();
        Files.deleteIfExists(take);
        Files.delete(folder);
    }
}
