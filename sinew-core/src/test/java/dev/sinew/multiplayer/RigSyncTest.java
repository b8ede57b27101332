package dev.sinew.multiplayer;

import static dev.sinew.multiplayer.Peer.OWNER;
import static dev.sinew.multiplayer.Peer.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.hand.HandShape;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.testing.Slow;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RigSyncTest {
    private static final int PATIENCE_SECONDS = 60;

    private final Peer here = new Peer(), there = new Peer();

    @Test
    void aMessageChangesNothingUntilItIsReceived() {
        byte[] letGo = here.sync.letGo(here.arm, 0.2f);
        assertThat(letGo).hasSize(26);
        assertThat(here.arm.isHolding()).isTrue();
        there.sync.receive(OWNER, letGo);
        there.sync.receive(SERVER, here.sync.shape(here.hand, HandShape.PINCH));
        assertThat(there.arm.isHolding()).isFalse();
        assertThat(there.hand.shape()).isEqualTo(HandShape.PINCH);
    }

    @Test
    void onlyTheServerAndThePresentOwnerAreHeardAndOnlyTheServerSendsSnapshots() {
        byte[] letGo = here.sync.letGo(here.arm, 0);
        assertRefused(8, letGo);
        assertRefused(OWNER, here.sync.snapshot());
        there.sync.owner(8);
        assertRefused(OWNER, letGo);
        there.sync.receive(8, letGo);
        assertThat(there.arm.weight()).isZero();
    }

    @Test
    void everyFlippedBitAndEveryOtherLengthIsRefused() {
        byte[] message = here.sync.fadeWeight(here.arm, 0.5f, 1);
        for (int bit = 0; bit < message.length * 8; bit++) {
            byte[] bad = message.clone();
            bad[bit / 8] ^= (byte) (1 << bit % 8);
            assertRefused(SERVER, bad);
        }
        for (int length = 0; length < 30; length++) {
            if (length != message.length) {
                assertRefused(SERVER, Arrays.copyOf(message, length));
            }
        }
    }

    @Test
    void impossibleValuesAreRefusedUnderASoundChecksum() {
        long hash = Snapshots.definitionHash(here.rig);
        List.of(
                        new Message(9, hash, 0, 0, 0),
                        new Message(Message.LET_GO, hash, 99, 0, 0),
                        new Message(Message.LET_GO, hash, 0, 0, Float.NaN),
                        new Message(Message.FADE_WEIGHT, hash, 0, Float.floatToIntBits(2), 0),
                        new Message(Message.SET_SHAPE, hash, 0, 1, 0),
                        new Message(Message.SET_SHAPE, hash, 1, 8, 0))
                .forEach(message -> assertRefused(SERVER, message.bytes()));
    }

    @Test
    void whatIsForAnotherDefinitionIsRefused() {
        here.arm.tip(Bone.of("leftFoot"));
        RigSync other = new RigSync(here.rig, SERVER);
        assertRefused(SERVER, other.letGo(here.arm, 0));
        assertRefused(SERVER, other.snapshot());
    }

    @Test
    @Slow
    void twoProcessesAgreeToTheBitForAThousandFramesAfterAJoinInMidFade(@TempDir Path folder) throws Exception {
        assertThat(here.hand.movedJoints()).isNotEmpty();
        here.sync.receive(SERVER, here.sync.letGo(here.arm, 2));
        for (int frame = 0; frame < Peer.JOINS_AT; frame++) {
            here.sync.receive(SERVER, here.sync.shape(here.hand, frame < 20 ? HandShape.FIST : HandShape.POINT, 1));
            here.play(frame);
        }
        assertThat(here.arm.weight()).isStrictlyBetween(0f, 1f);
        Path printed = folder.resolve("poses.txt");
        List<String> poses = new ArrayList<>();
        int messages = 0;
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            server.setSoTimeout(PATIENCE_SECONDS * 1000);
            Process owner = startOwner(server.getLocalPort(), printed);
            try (Socket socket = server.accept()) {
                socket.setSoTimeout(PATIENCE_SECONDS * 1000);
                socket.setTcpNoDelay(true);
                DataInputStream in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
                DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
                Peer.send(here.sync.snapshot(), out);
                Random random = new Random(1);
                for (int frame = Peer.JOINS_AT; frame < Peer.ENDS_AT; frame++) {
                    messages += here.exchange(SERVER, random, in, out);
                    poses.add(here.describe(frame));
                }
                assertThat(owner.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).isTrue();
            } finally {
                owner.destroyForcibly();
            }
        }
        assertThat(messages).isGreaterThan(150);
        assertThat(Files.readAllLines(printed)).hasSize(1000).isEqualTo(poses);
    }

    /** The other process only interprets, while this one compiles. */
    private static Process startOwner(int port, Path output) throws Exception {
        List<String> classPath = new ArrayList<>();
        for (Class<?> type : List.of(Peer.class, Rig.class, Vector3f.class)) {
            classPath.add(Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        java,
                        "-Xint",
                        "-cp",
                        String.join(File.pathSeparator, classPath),
                        Peer.class.getName(),
                        "" + port)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private void assertRefused(long sender, byte[] bytes) {
        byte[] before = there.sync.snapshot();
        assertThatThrownBy(() -> there.sync.receive(sender, bytes))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("refused from peer " + sender);
        assertThat(there.sync.snapshot()).isEqualTo(before);
    }
}
