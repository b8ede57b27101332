package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.live.LiveSession;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each socket here is on loopback, at a port that the system picked. */
class LiveCommandsTest {
    private static final Path GOOD = Path.of("src/test/resources/dev/sinew/cli/trackers/good.csv");

    @TempDir
    Path folder;

    @Test
    void aPlayedClipComesBackAsTheSameMotion() {
        Model mannequin = Mannequin.model();
        Clip walk = mannequin.clip("walk"), take;
        try (LiveSession session =
                LiveSession.on(0).record(folder.resolve("raw.csv")).start(new Rig(mannequin.skeleton()))) {
            sinew(
                            "play",
                            "mannequin",
                            "--clip",
                            "walk",
                            "--send",
                            "127.0.0.1:" + session.address().getPort())
                    .succeeds();
            session.stopListening();
            take = session.stopRecording().orElseThrow().bake("take", 30, share -> {});
        }
        sinew("track", folder.resolve("raw.csv"), "--to", "mannequin", "-o", folder.resolve("out.glb"))
                .succeeds();
        assertThat(Models.read(folder.resolve("out.glb")).clip("raw").duration())
                .isCloseTo(walk.duration(), within(1e-3f));
        Pose sent = walk.sample(0.5f, new Pose(walk.skeleton())),
                received = take.sample(0.5f, new Pose(walk.skeleton()));
        for (String name : List.of("head", "leftHand", "rightLowerArm", "leftFoot", "rightLowerLeg")) {
            int joint = walk.skeleton().joint(name);
            assertThat(received.modelPosition(joint, new Vector3f())
                            .distance(sent.modelPosition(joint, new Vector3f())))
                    .as(name)
                    .isLessThan(0.02f);
        }
    }

    @Test
    void mistakesAreNamedBeforeAnythingIsRecorded() throws IOException {
        sinew("track", "--to", "mannequin").isWrongUsage("RECORDING or --listen");
        sinew("track", GOOD, "--to", "mannequin", "--duration", 1).isWrongUsage("need --listen");
        sinew("track", "--listen", 70_000, "--to", "mannequin").isWrongUsage("no port");
        sinew("play", "mannequin", "--send", "nowhere").isWrongUsage("HOST:PORT");
        try (DatagramSocket taken = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            sinew("track", "--listen", taken.getLocalPort(), "--to", "mannequin", "-o", folder.resolve("out.glb"))
                    .fails("cannot listen");
        }
        assertThat(folder).isEmptyDirectory();
    }

    /** Starts {@code track} in a process of its own, plays the recording to it, and then does this to the process. */
    private int record(Consumer<ProcessHandle> end, String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "track",
                "--listen",
                "0",
                "--to",
                "mannequin",
                "-o",
                folder.resolve("take.glb").toString()));
        command.addAll(List.of(options));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            Matcher address = Pattern.compile("127\\.0\\.0\\.1:\\d+")
                    .matcher(process.inputReader().readLine());
            assertThat(address.find()).isTrue();
            sinew("play", GOOD, "--hold", 1, "--send", address.group()).succeeds();
            String line;
            do {
                line = process.inputReader().readLine();
            } while (!line.startsWith("rightHand"));
            end.accept(process.toHandle());
            process.inputReader().lines().forEach(System.out::println);
            return process.waitFor();
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    @Slow
    void killedInMidTakeTheRawRecordingOpens() throws Exception {
        assertThat(record(ProcessHandle::destroyForcibly)).isNotZero();
        assertThat(folder.resolve("take.glb")).doesNotExist();
        sinew("track", folder.resolve("take.csv"), "--to", "mannequin", "-o", folder.resolve("take.glb"))
                .succeeds();
        assertThat(Models.read(folder.resolve("take.glb")).clip("take").duration())
                .isBetween(3f, 4.1f);
    }

    @Test
    @Slow
    void askedToStopOrAtItsDurationItWritesTheClipAndKeepsEarlierTakes() throws Exception {
        assertThat(record(ProcessHandle::destroy)).isZero();
        assertThat(Models.read(folder.resolve("take.glb")).clip("take").duration())
                .isCloseTo(4, within(0.05f));
        assertThat(record(process -> {}, "--duration", "5")).isZero();
        assertThat(folder.resolve("take.csv")).isNotEmptyFile();
        assertThat(folder.resolve("take-2.csv")).isNotEmptyFile();
    }
}
