package dev.sinew.avoid.solve;

import dev.sinew.legs.Legs;
import dev.sinew.math.StateVisitor;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.skeleton.Pose;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Applies {@link LegSpacing} to a finished pose. The higher foot gives way, so it needs to know nothing of the ground. */
public final class LegAvoidance {
    /** In leg lengths: a smaller offset is none. */
    private static final float NOTHING = 1e-5f;

    private final Legs legs;
    private final LegSpacing spacing;
    private final FootMover[] feet;
    private final Vector3f scratch = new Vector3f();

    public LegAvoidance(PosedShape shape) {
        legs = Legs.of(shape.body);
        spacing = new LegSpacing(shape);
        feet = legs.stream().map(leg -> new FootMover(legs, leg)).toArray(FootMover[]::new);
    }

    /** The joints that it moves. */
    public int[] joints() {
        return legs.stream().flatMapToInt(leg -> IntStream.of(leg.joints())).toArray();
    }

    public void solve(Pose pose, float dt, boolean fresh) {
        Vector3fc up = legs.axes.up();
        float leftOverRight = feet[0].leg.sole.lowest(pose, up, scratch) - feet[1].leg.sole.lowest(pose, up, scratch);
        spacing.sides[0].freedom = spacing.freedom(leftOverRight);
        spacing.sides[1].freedom = spacing.freedom(-leftOverRight);
        spacing.advance(pose, true, dt, fresh);
        for (int i = 0; i < feet.length; i++) {
            if (spacing.sides[i].offset.length() > NOTHING * legs.length) {
                feet[i].start(pose, spacing.sides[i].offset);
                feet[i].finish(pose);
            }
        }
    }

    public void visitState(StateVisitor visitor) {
        spacing.visitState(visitor);
    }
}
