package dev.sinew.rig.wire;

import dev.sinew.clip.Curve;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import java.util.List;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A copy of all that can be set on a {@link Target}. */
public record TargetState(
        boolean hasPosition,
        boolean hasRotation,
        Vector3fc position,
        Quaternionfc rotation,
        @Nullable Curve positionKeys,
        @Nullable Curve rotationKeys,
        Measure measure) {
    /** How a target's numbers are read. {@code origin} holds joints of the rig whose bone it is on. */
    public record Measure(boolean referenceAxes, Target.Unit unit, List<Integer> origin) {
        public static final Measure PLAIN = new Measure(false, Target.Unit.SCENE, List.of());

        public boolean isPlain() {
            return !referenceAxes && unit == Target.Unit.SCENE;
        }
    }

    /**
     * What a target is fixed to when it is made: a parent, a joint of its owner, the character's space or the world.
     *
     * @param depth how many parents are above it
     */
    public record Anchor(
            @Nullable Target parent, @Nullable Rig owner, int joint, boolean inCharacterSpace, int depth) {}
}
