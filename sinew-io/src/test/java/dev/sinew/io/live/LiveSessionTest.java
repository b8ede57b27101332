package dev.sinew.io.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.rig.Rig;
import dev.sinew.tracking.Replay;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LiveSessionTest {
    @Test
    void devicesAreNotLostBecauseTheSolverFallsBehind() throws Exception {
        Rig rig = Replay.withBody(new Rig(Humanoid.detect(Mannequin.model().skeleton())), List.of());
        List<byte[]> packets = IntStream.range(0, 60)
                .mapToObj(frame -> Osc.frame(frame / 60.0, Osc.user(0)))
                .toList();
        CompletableFuture<LiveSession> started = new CompletableFuture<>();
        CompletableFuture<LiveStatus> behind = new CompletableFuture<>();
        LiveSession.Options options = LiveSession.on(0).onPose((pose, time) -> {
            if (!behind.isDone()) {
                // Stalls the session's thread for longer than a device may be silent.
                new CompletableFuture<>()
                        .completeOnTimeout(0, 600, TimeUnit.MILLISECONDS)
                        .join();
                behind.complete(started.join().status());
            }
        });
        try (LiveSession session = options.start(rig);
                DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            started.complete(session);
            for (byte[] packet : packets) {
                socket.send(new DatagramPacket(packet, packet.length, session.address()));
            }
            assertThat(behind.get(60, TimeUnit.SECONDS).devices())
                    .isNotEmpty()
                    .allMatch(device -> device.reading().isPresent());
        }
    }
}
