package dev.sinew.io.stored;

import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.limb.LimbIk;
import dev.sinew.multiplayer.RigSync;
import dev.sinew.rig.Rig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** A message for the rig file {@code messages}: how the release was asked for it, and the call that it stands for. */
record StoredMessage(String name, BiFunction<RigSync, Rig, byte[]> make, Consumer<Rig> call) {
    static final Path FILE = Stored.FOLDER.resolve("messages.csv");

    /** Every action and every shape. Each changes the pose that the one before it leaves. */
    static List<StoredMessage> all() {
        List<StoredMessage> all = new ArrayList<>(List.of(
                new StoredMessage("letGo", (sync, rig) -> sync.letGo(arm(rig), 0.4f), rig -> arm(rig).letGo(0.4f)),
                new StoredMessage("grab", (sync, rig) -> sync.grab(arm(rig), 0.3f), rig -> arm(rig).grab(0.3f)),
                new StoredMessage(
                        "fadeWeight",
                        (sync, rig) -> sync.fadeWeight(arm(rig), 0.25f, 0.5f),
                        rig -> arm(rig).fadeWeight(0.25f, 0.5f))));
        List<HandShape> shapes = List.of(
                HandShape.OPEN,
                HandShape.RELAXED,
                HandShape.FIST,
                HandShape.GRIP,
                HandShape.TRIGGER,
                HandShape.POINT,
                HandShape.PINCH,
                HandShape.THUMBS_UP);
        for (HandShape shape : shapes) {
            all.add(new StoredMessage(
                    "shape" + shapes.indexOf(shape),
                    (sync, rig) -> sync.shape(hand(rig), shape, 0.2f),
                    rig -> hand(rig).shape(shape, 0.2f)));
        }
        return all;
    }

    private static LimbIk arm(Rig rig) {
        return rig.component("arm", LimbIk.class);
    }

    private static HandPose hand(Rig rig) {
        return rig.component("hand", HandPose.class);
    }
}
