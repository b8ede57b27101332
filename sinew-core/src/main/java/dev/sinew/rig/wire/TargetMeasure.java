package dev.sinew.rig.wire;

import dev.sinew.rig.Target;
import java.util.List;

/** How a target's numbers are read. {@code origin} holds joints of the rig whose bone it is on. */
public record TargetMeasure(boolean referenceAxes, Target.Unit unit, List<Integer> origin) {
    public static final TargetMeasure PLAIN = new TargetMeasure(false, Target.Unit.SCENE, List.of());

    public boolean isPlain() {
        return !referenceAxes && unit == Target.Unit.SCENE;
    }
}
