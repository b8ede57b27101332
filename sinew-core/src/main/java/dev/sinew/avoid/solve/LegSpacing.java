package dev.sinew.avoid.solve;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.shape.parts.PosedCapsule;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.shape.parts.Spheres;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Keeps two legs out of each other by moving the feet apart over the ground. A foot that stands keeps the offset that
 * it landed with, so it does not slide, and the other goes round it.
 */
public final class LegSpacing {
    /** Of a contact, against the offset's own 1. It is soft, since a knee that dodges sharply looks worse than a graze. */
    private static final float STIFFNESS = 12;

    /** In seconds: how long an offset takes to fall to 1/e once nothing needs it. */
    private static final float RELAXATION = 0.3f;

    /** In leg lengths: the largest offset. */
    private static final float FARTHEST = 0.25f;

    /** In leg lengths: a sole under the first height stands, and one over the second is free to move. */
    private static final float STANDS = 0.004f, FREE = 0.03f;

    /** With no history, it lets so many frames of so many seconds pass. */
    private static final int SETTLING_FRAMES = 60;

    private static final float SETTLING_DT = 1;

    /** One leg, as the caller describes it for each frame. */
    public static final class Side {
        /** From the foot's place in the pose to where the caller will put it, before the offset. */
        public final Vector3f shift = new Vector3f();

        /** The offset that it would have with nothing in the way. */
        public final Vector3f wanted = new Vector3f();

        /** From 0 for a foot that stands to 1 for one in the air. */
        public float freedom;

        /** The answer: level. */
        public final Vector3f offset = new Vector3f();

        private final Spheres spheres;
        private final PosedCapsule[] capsules;

        /** For each sphere, the share of the foot's move that it makes. */
        private final float[] levers;

        private final Vector3f next = new Vector3f();

        private Side(PosedShape shape, Slot.Side side) {
            Slot thigh = Slot.LEFT_UPPER_LEG.on(side);
            spheres = new Spheres(shape.body, shape.parts.spheresUnder(thigh));
            capsules = shape.capsules(part -> ShapeParts.isUnder(thigh, part.slot));
            spheres.moveTo(shape.reference);
            Vector3f hip = shape.reference.modelPosition(shape.body.joint(thigh), new Vector3f());
            levers = Filters.of(
                    spheres.size(), i -> Math.min(1, spheres.centres[i].distance(hip) / shape.body.legLength()));
        }
    }

    /** Left, then right. */
    public final Side[] sides;

    private final Vector3fc up;
    private final float leg;
    private final Vector3f point = new Vector3f(), normal = new Vector3f(), force = new Vector3f();
    private float stiffness;

    public LegSpacing(PosedShape shape) {
        sides = new Side[] {new Side(shape, Slot.Side.LEFT), new Side(shape, Slot.Side.RIGHT)};
        up = shape.up;
        leg = shape.body.legLength();
    }

    /** The {@link Side#freedom} of a foot whose sole is so high above the ground, in model units. */
    public float freedom(float height) {
        return Scalars.smoothstep(STANDS * leg, FREE * leg, height);
    }

    /** Brings each side's offset up to date. Unless they {@code collide}, the legs only go where they are wanted. */
    public void advance(Pose pose, boolean collide, float dt, boolean fresh) {
        for (Side side : sides) {
            if (fresh) {
                side.offset.set(side.wanted);
            }
            for (int i = 0; collide && i < side.capsules.length; i++) {
                side.capsules[i].moveTo(pose);
            }
            if (collide) {
                side.spheres.moveTo(pose);
            }
        }
        for (int frame = 0; frame < (fresh ? SETTLING_FRAMES : 1); frame++) {
            for (int i = 0; i < sides.length; i++) {
                step(sides[i], sides[1 - i], collide, fresh ? SETTLING_DT : dt * sides[i].freedom * sides[i].freedom);
            }
            sides[0].offset.set(sides[0].next);
            sides[1].offset.set(sides[1].next);
        }
    }

    /** An implicit step. The other leg may give way as much, so this one takes half of what would part them. */
    private void step(Side side, Side other, boolean collide, float dt) {
        side.wanted.sub(side.offset, force);
        stiffness = 1;
        for (int i = 0; collide && dt > 0 && i < side.levers.length; i++) {
            float lever = side.levers[i], radius = side.spheres.get(i).radius();
            side.shift.add(side.offset, point).sub(other.shift).sub(other.offset);
            point.mul(lever).add(side.spheres.centres[i]);
            for (PosedCapsule capsule : other.capsules) {
                push(radius - capsule.distance(point, radius, normal), lever);
            }
            for (int k = 0; k < other.levers.length; k++) {
                float distance = point.sub(other.spheres.centres[k], normal).length();
                if (Vectors.normalize(normal)) {
                    push(radius + other.spheres.get(k).radius() - distance, lever);
                }
            }
        }
        side.offset.fma(dt / (RELAXATION + dt * stiffness), Vectors.reject(force, up, force), side.next);
        float beyond = side.next.distance(side.wanted) / (FARTHEST * leg);
        if (!side.next.isFinite()) {
            side.next.zero();
        } else if (beyond > 1) {
            side.next.lerp(side.wanted, 1 - 1 / beyond);
        }
    }

    private void push(float depth, float lever) {
        if (depth > 0) {
            force.fma(STIFFNESS * lever * depth, normal);
            stiffness += 2 * STIFFNESS * lever * lever * Scalars.smoothstep(0, FREE * leg, depth);
        }
    }

    public void visitState(StateVisitor visitor) {
        visitor.vector(sides[0].offset);
        visitor.vector(sides[1].offset);
    }
}
