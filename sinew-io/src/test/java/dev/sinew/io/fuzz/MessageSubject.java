package dev.sinew.io.fuzz;

import dev.sinew.InputException;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.limb.LimbIk;
import dev.sinew.multiplayer.RigSync;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Gives messages and snapshots to a rig with every kind of component. A refusal must leave the rig as it was. */
final class MessageSubject implements Subject {
    private static final long SERVER = 0;

    private final RigDefinition definition = RigSubject.everything();
    /** Building a rig costs far more than receiving, so one is kept, and put back after each input. */
    private Rig receiver = RigSubject.build(definition);

    private RigSync sync = new RigSync(receiver, SERVER);
    private final byte[] before = sync.snapshot();
    private boolean isAsBefore = true;

    @Override
    public List<byte[]> seeds() {
        Rig rig = RigSubject.build(definition);
        RigSync sender = new RigSync(rig, SERVER);
        List<byte[]> messages = new ArrayList<>();
        for (Component<?> component : rig.components()) {
            messages.add(
                    component instanceof HandPose hand
                            ? sender.shape(hand, HandShape.FIST)
                            : sender.fadeWeight(component, 0.5f, 1));
        }
        LimbIk arm = rig.component("arm", LimbIk.class);
        messages.addAll(List.of(sender.letGo(arm, 0.5f), sender.grab(arm, 0.5f)));

        List<byte[]> seeds = new ArrayList<>(messages);
        seeds.add(sender.snapshot());
        RigSubject.play(rig);
        seeds.add(sender.snapshot());
        messages.forEach(message -> sender.receive(SERVER, message));
        arm.target(Target.at(0.5f, 1, 0.3f), 1);
        RigSubject.play(rig);
        seeds.add(sender.snapshot());
        return seeds;
    }

    @Override
    public void use(byte[] input) {
        if (!isAsBefore) {
            receiver = RigSubject.build(definition);
            sync = new RigSync(receiver, SERVER);
        }
        isAsBefore = false;
        try {
            sync.receive(SERVER, sealed(input));
        } catch (InputException refused) {
            isAsBefore = Arrays.equals(before, sync.snapshot());
            throw isAsBefore ? refused : new IllegalStateException("refused, but the rig has changed", refused);
        }
        RigSubject.play(receiver);
        sync.receive(SERVER, before);
        isAsBefore = true;
    }

    /** With its checksum put right, which no mutation would manage. */
    private static byte[] sealed(byte[] input) {
        int end = input.length - Integer.BYTES;
        if (end < 0) {
            return input;
        }
        CRC32 crc = new CRC32();
        crc.update(input, 0, end);
        return ByteBuffer.wrap(input.clone()).putInt(end, (int) crc.getValue()).array();
    }
}
