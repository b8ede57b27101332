package dev.sinew.multiplayer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.hand.HandShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SentCallsTest {
    private final Peer owner = new Peer(), server = new Peer();
    private final List<byte[]> sent = new ArrayList<>();

    @Test
    void callsOnTheOwnersComponentsKeepAnotherMachineEqualBitForBit() {
        owner.sync.sendCalls(Peer.OWNER, message -> server.sync.receive(Peer.OWNER, message));
        server.sync.sendCalls(Peer.SERVER, sent::add);
        Random random = new Random(3);
        for (int frame = 0; frame < 400; frame++) {
            switch (random.nextInt(20)) {
                case 0 -> owner.arm.letGo(random.nextFloat());
                case 1 -> owner.arm.grab(random.nextFloat());
                case 2 -> owner.arm.fadeWeight(random.nextFloat(), random.nextFloat());
                case 3 -> owner.hand.shape(HandShape.values()[random.nextInt(8)]);
                default -> {}
            }
            assertThat(server.play(frame)).isEqualTo(owner.play(frame));
        }
        server.sync.receive(Peer.SERVER, owner.sync.snapshot());
        assertThat(sent).as("echoes of what was received").isEmpty();
    }

    @Test
    void aCallThatIsRepeatedEveryFrameIsSentOnce() {
        owner.sync.sendCalls(Peer.OWNER, sent::add);
        for (int frame = 0; frame < 60; frame++) {
            owner.arm.letGo(0.2f);
            owner.hand.shape(HandShape.FIST, 0.2f);
            owner.play(frame);
        }
        assertThat(sent)
                .containsExactly(owner.sync.letGo(owner.arm, 0.2f), owner.sync.shape(owner.hand, HandShape.FIST, 0.2f));
    }

    @Test
    void soIsOneThatTakesNoTime() {
        owner.sync.sendCalls(Peer.OWNER, sent::add);
        owner.hand.shape(HandShape.FIST, 1);
        for (int frame = 0; frame < 60; frame++) {
            owner.arm.letGo(0);
            owner.hand.shape(HandShape.FIST, 0);
            owner.play(frame);
        }
        assertThat(sent)
                .containsExactly(
                        owner.sync.shape(owner.hand, HandShape.FIST, 1),
                        owner.sync.letGo(owner.arm, 0),
                        owner.sync.shape(owner.hand, HandShape.FIST, 0));
    }

    @Test
    void onlyTheServerAndThePresentOwnerSend() {
        owner.sync.sendCalls(9, sent::add);
        owner.arm.letGo(0);
        assertThat(sent).isEmpty();
        assertThat(owner.arm.weight()).isZero();
        owner.sync.owner(9);
        owner.arm.grab(0);
        assertThat(sent).hasSize(1);
        owner.sync.sendCalls(9, null);
        owner.arm.letGo(0);
        assertThat(sent).hasSize(1);
    }
}
