package dev.sinew.shape.parts;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** One character's capsules where its pose has them. It belongs to one thread at a time. */
public final class PosedShape {
    public final Humanoid body;
    public final ShapeParts parts;
    public final Pose reference;
    public final Vector3fc up;
    private final Map<BodyPart, PosedCapsule> capsules = new EnumMap<>(BodyPart.class);
    private final PosedCapsule[] withoutArms;
    private final PosedCapsule[] arms;

    public PosedShape(Humanoid body, ShapeParts parts) {
        this.body = body;
        this.parts = parts;
        reference = body.referencePose(new Pose(body.skeleton()));
        up = body.up(new Vector3f());
        parts.capsules().forEach((part, capsule) -> capsules.put(part, new PosedCapsule(body, reference, capsule)));
        withoutArms = capsules(part -> !part.isArm());
        arms = capsules(BodyPart::isArm);
    }

    public @Nullable PosedCapsule capsule(BodyPart part) {
        return capsules.get(part);
    }

    /** Those that the shape has of the chosen parts. This allocates. */
    public PosedCapsule[] capsules(Predicate<BodyPart> chosen) {
        return capsules.keySet().stream().filter(chosen).map(capsules::get).toArray(PosedCapsule[]::new);
    }

    /** The hulls of the halves of a shin by the knee or by the ankle. This allocates. */
    public Stream<Hull> shin(Slot.Side side, boolean byTheKnee) {
        Slot shin = Slot.LEFT_LOWER_LEG.on(side);
        Vector3f ankle = reference.modelPosition(body.joint(Slot.LEFT_FOOT.on(side)), new Vector3f());
        reference.pointFromModel(body.joint(shin), ankle, ankle);
        return parts.hulls().stream()
                .filter(hull -> hull.slot == shin)
                .map(hull -> hull.where(point -> (point.length() < point.distance(ankle)) == byTheKnee));
    }

    /** Moves the capsules of head, trunk and legs. */
    public void moveBody(Pose pose) {
        for (PosedCapsule capsule : withoutArms) {
            capsule.moveTo(pose);
        }
    }

    public void moveArms(Pose pose) {
        for (PosedCapsule capsule : arms) {
            capsule.moveTo(pose);
        }
    }
}
