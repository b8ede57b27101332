package dev.sinew.io.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Recordings;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Slow;
import dev.sinew.tracking.Recording;
import dev.sinew.tracking.Replay;
import dev.sinew.tracking.Role;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Feeds packets to a session with no socket, at times of the test's choosing. */
class CaptureTest {
    private static final double STEP = 1 / 90.0;
    /** Only a name for the sender. */
    private static final SocketAddress SENDER = InetSocketAddress.createUnresolved("sender", 1);

    private final Humanoid body = Humanoid.detect(Mannequin.model().skeleton());
    private final LiveSession.Options options = LiveSession.on(0);
    private Capture capture = new Capture(Replay.withBody(new Rig(body), List.of()), options);
    private double now = 3;

    @TempDir
    Path folder;

    private void receive(byte[] packet) {
        capture.receive(packet, SENDER, now);
    }

    private void play(int frames, IntFunction<List<byte[]>> messages) {
        for (int frame = 0; frame < frames; frame++) {
            now += STEP;
            receive(Osc.frame(now + 100, messages.apply(frame)));
            capture.solve();
        }
    }

    private LiveStatus status() {
        return capture.status(now, 0);
    }

    private Vector3f at(Slot slot) {
        return capture.pose().modelPosition(body.joint(slot), new Vector3f());
    }

    private Recording recorded() {
        return Recordings.read(capture.stopRecording().orElseThrow().file());
    }

    @Test
    void aHeldTPoseCalibratesAndThenTheLeftHandFollowsTheLeftController() {
        assertThat(status().state()).isEqualTo(LiveStatus.State.LISTENING);
        play(60, frame -> Osc.user(0.5));
        assertThat(status().state()).isEqualTo(LiveStatus.State.AWAITING_T_POSE);
        assertThat(status().problem().orElseThrow()).contains("no T-pose");
        play(30, frame -> Osc.user(0));
        assertThat(status().frames()).isZero();
        play(30, frame -> Osc.user(0));
        assertThat(status().state()).isEqualTo(LiveStatus.State.TRACKING);
        assertThat(status().devices())
                .extracting(device -> device.role().orElseThrow())
                .containsExactly(Role.HEAD, Role.LEFT_HAND, Role.RIGHT_HAND);
        assertThat(status().devices().get(0).rate()).isCloseTo(90, within(0.1));
        play(10, frame -> Osc.user(0.5));
        assertThat(at(Slot.LEFT_HAND).y).isGreaterThan(at(Slot.HEAD).y);
        assertThat(at(Slot.RIGHT_HAND).y).isLessThan(1.1f);
        assertThat(status().counts())
                .usingRecursiveComparison()
                .isEqualTo(new LiveStatus.Counts(130, 0, 0, 0, 0, 0, 0));
    }

    @Test
    void eachKindOfBadPacketIsCountedAndTheLateOneIsRecordedInItsPlace() {
        capture.record(folder.resolve("take.csv"));
        IntFunction<byte[]> frame =
                i -> Osc.frame(i * STEP, List.of(Osc.tracker("a", i, 1, 0), Osc.tracker("b", 0, 1, 0)));
        for (int i = 0; i < 100; i++) {
            now += STEP;
            if (i != 40 && i != 41 && i != 60) {
                receive(frame.apply(i));
            }
            if (i == 50 || i == 62) {
                receive(frame.apply(i == 50 ? 50 : 60));
                assertThat(status().devices()
                                .get(0)
                                .reading()
                                .orElseThrow()
                                .position()
                                .x())
                        .isEqualTo(i);
            }
        }
        receive(new byte[] {1, 2, 3});
        receive(new byte[0]);
        receive(Arrays.copyOf(frame.apply(100), 50));
        receive(Osc.message("/VMC/Ext/Tra/Pos", "a", 1, 2));
        receive(Osc.tracker("a", Double.NaN, 0, 0));
        receive(Osc.message("/VMC/Ext/Tra/Pos", "a", 0, 1, 0, 5, 0, 0, 1));
        receive(Osc.message("/VMC/Ext/Blend/Val", "Joy", 1));
        receive(Osc.message("/VMC/Ext/Bone/Pos", "LastBone", 0, 0, 0, 0, 0, 0, 1));
        assertThat(status().counts())
                .usingRecursiveComparison()
                .isEqualTo(new LiveStatus.Counts(107, 1, 2, 1, 6, 2, 0));
        Recording take = recorded();
        assertThat(take.times("a")).hasSize(98);
        assertThat(take.reading("a", 60 * STEP).orElseThrow().position().x()).isCloseTo(60, within(1e-3f));
    }

    @Test
    void mutatedPacketsAreSurvivedAndTheTakeOpens() {
        capture.record(folder.resolve("take.csv"));
        play(60, frame -> Osc.user(0));
        Random random = new Random(21);
        for (int i = 0; i < 3000; i++) {
            now += STEP;
            byte[] packet = Osc.frame(now + 100, Osc.user(0.2));
            for (int change = random.nextInt(3); change > 0; change--) {
                packet[random.nextInt(packet.length)] = (byte) random.nextInt();
            }
            receive(packet);
        }
        assertThat(status().counts().malformed()).isPositive();
        assertThat(at(Slot.LEFT_HAND).isFinite()).isTrue();
        assertThat(recorded().times("H")).hasSizeBetween(2000, 3060);
    }

    @Test
    void timesComeFromTimeTagsLoneTimeMessagesOrArrival() {
        for (String timing : List.of("tag", "lone", "none", "frozen")) {
            capture = new Capture(new Rig(body), options);
            capture.record(folder.resolve(timing + ".csv"));
            Random random = new Random(1);
            double start = now;
            for (int i = 0; i < 90; i++) {
                boolean exact = timing.equals("none") || timing.equals("frozen");
                now = start + i * STEP + (exact ? 0 : 0.008 * random.nextDouble());
                byte[] reading = Osc.tracker("a", i, 1, 0);
                if (timing.equals("lone")) {
                    receive(Osc.time(i * STEP));
                }
                receive(
                        switch (timing) {
                            case "tag" ->
                                Osc.bundle((4_000_000_000L << 32) + (long) (i * STEP * 0x1p32), List.of(reading));
                            case "frozen" -> Osc.frame(7, List.of(reading));
                            default -> reading;
                        });
            }
            List<Double> times = recorded().times("a");
            assertThat(times).as(timing).hasSize(90);
            IntStream.range(0, 90)
                    .forEach(i -> assertThat(times.get(i)).as(timing).isCloseTo(i * STEP, within(1e-4)));
        }
    }

    @Test
    void aSenderThatStartsAgainGoesOnInTheSameTake() {
        capture.record(folder.resolve("take.csv"));
        for (int i = 0; i < 400; i++) {
            now += STEP;
            receive(Osc.frame(i % 200 * STEP, List.of(Osc.tracker("a", i, 1, 0))));
        }
        assertThat(status().counts().late()).isZero();
        assertThat(recorded().duration()).isCloseTo((float) (399 * STEP), within(1e-3f));
    }

    @Test
    void messagesThatComeOneByOneMakeOneFrame() {
        play(60, frame -> Osc.user(0));
        long before = status().frames();
        for (int i = 0; i < 10; i++) {
            now += STEP;
            Osc.user(0.01 * i).forEach(this::receive);
        }
        assertThat(status().frames() - before).isEqualTo(10);
    }

    @Test
    void aDeviceThatIsSilentOrZeroedDropsOutAndComesBack() {
        play(60, frame -> Osc.user(0));
        for (boolean zeroed : List.of(false, true)) {
            play(90, frame -> {
                List<byte[]> messages = Osc.user(0);
                messages.set(1, zeroed ? Osc.tracker("L", 0, 0, 0) : Osc.message("/VMC/Ext/OK"));
                return messages;
            });
            assertThat(status().devices().get(1).reading()).isEmpty();
            assertThat(at(Slot.LEFT_HAND).y).as("hanging").isBetween(0.7f, 1.1f);
            play(60, frame -> Osc.user(0));
            assertThat(at(Slot.LEFT_HAND).y).isCloseTo(at(Slot.RIGHT_HAND).y, within(0.01f));
        }
    }

    @Test
    void theUnscaledPoseIsPreferredAndNamesStayText() {
        capture.record(folder.resolve("take.csv"));
        play(
                3,
                frame -> List.of(
                        Osc.message("/VMC/Ext/Tra/Pos/Local", "Gürtel, \"1\"", 0, 1, 2, 0, 0, 0, 1),
                        Osc.tracker("Gürtel, \"1\"", 0, 5, 0),
                        Osc.tracker("=1+1", 0, 1, 0),
                        Osc.tracker("a\nb", 0, 1, 0),
                        Osc.tracker("A B", 0, 1, 0)));
        Recording take = recorded();
        assertThat(take.devices()).containsExactly("Gürtel, \"1\"", "_=1+1", "a b");
        assertThat(take.reading("Gürtel, \"1\"", 0).orElseThrow().position()).isEqualTo(new Vector3f(0, 1, -2));
    }

    @Test
    void devicesPastTheLimitAreRefused() {
        play(100, frame -> List.of(Osc.tracker("device " + frame, 0, 1, 0)));
        assertThat(status().devices()).hasSize(Inbox.MAX_DEVICES);
        assertThat(status().counts().refused()).isEqualTo(100 - Inbox.MAX_DEVICES);
    }

    /** In Unity, a turn of -90° about Z takes the left arm from -X to straight up. */
    @Test
    void bonesWithRotationsAloneRaiseTheLeftArmAndTheRootMovesTheBody() {
        capture.record(folder.resolve("take.csv"));
        double half = Math.sqrt(0.5);
        play(
                30,
                frame -> List.of(
                        Osc.message("/VMC/Ext/Root/Pos", "root", 1, 0, 2, 0, 0, 0, 1),
                        Osc.message("/VMC/Ext/Bone/Pos", "LeftUpperArm", 0, 0, 0, 0, 0, -half, half)));
        assertThat(status().state()).isEqualTo(LiveStatus.State.RETARGETING);
        assertThat(at(Slot.LEFT_HAND).sub(at(Slot.LEFT_UPPER_ARM)).normalize().y)
                .isGreaterThan(0.98f);
        assertThat(at(Slot.HIPS).distance(-1, at(Slot.HIPS).y, 2)).isLessThan(0.05f);
        Clip clip = capture.stopRecording().orElseThrow().bake("take", 30, share -> {});
        Pose baked = clip.sample(0.2f, new Pose(body.skeleton()));
        assertThat(baked.modelPosition(body.joint(Slot.LEFT_HAND), new Vector3f())
                        .distance(at(Slot.LEFT_HAND)))
                .isLessThan(1e-3f);
    }

    @Test
    void aTakeThatStartsAfterTheTPoseKeepsTheCalibration() {
        play(60, frame -> Osc.user(0));
        play(5, frame -> Osc.user(0.5));
        capture.record(folder.resolve("take.csv"));
        play(31, frame -> Osc.user(0.5));
        Clip clip = capture.stopRecording().orElseThrow().bake("take", 30, share -> {});
        assertThat(clip.duration()).isCloseTo(1 / 3f, within(1e-3f));
        Pose baked = clip.sample(0.3f, new Pose(body.skeleton()));
        assertThat(baked.modelPosition(body.joint(Slot.LEFT_HAND), new Vector3f())
                        .distance(at(Slot.LEFT_HAND)))
                .isLessThan(0.005f);
        assertThatThrownBy(() -> capture.record(folder.resolve("take.csv"))).hasMessageContaining("exists already");
    }

    @Test
    @Slow
    void memoryIsFlatOverAnHour() {
        capture.record(folder.resolve("take.csv"));
        IntFunction<List<byte[]>> six = frame -> {
            List<byte[]> messages = Osc.user(frame < 90 ? 0 : 0.3 * Math.sin(frame * STEP));
            messages.addAll(List.of(
                    Osc.tracker("W", 0, 1, 0.1), Osc.tracker("A", -0.1, 0.1, 0.1), Osc.tracker("B", 0.1, 0.1, 0.1)));
            return messages;
        };
        play(90 * 60, six);
        long before = heapInUse();
        play(90 * 3540, six);
        long growth = heapInUse() - before;
        System.out.printf("Heap after a minute: %d kB, and after an hour %+d kB%n", before >> 10, growth >> 10);
        assertThat(status().recorded()).isCloseTo(3600, within(0.1));
        assertThat(status().frames()).isGreaterThan(90 * 3599);
        assertThat(growth).isLessThan(2 << 20);
        capture.stopRecording();
    }

    private static long heapInUse() {
        // The rows that wait for the disk are many more here than in real time.
        LockSupport.parkNanos(1_000_000_000);
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
