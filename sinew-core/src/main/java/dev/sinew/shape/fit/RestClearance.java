package dev.sinew.shape.fit;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.shape.parts.PosedCapsule;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.shape.parts.Sphere;
import java.util.List;
import org.joml.Vector3f;

/** Shrinks spheres until none collides as the body stands. What the artist modelled as touching is no collision. */
final class RestClearance {
    /** In leg lengths: the gap that is left, which is more than avoidance's usual margin on most bodies. */
    private static final float GAP = 0.02f;

    /** No sphere shrinks below this share of its radius. */
    private static final float SMALLEST = 0.2f;

    private RestClearance() {}

    static ShapeParts of(Humanoid body, ShapeParts parts) {
        PosedShape shape = new PosedShape(body, parts);
        shape.moveBody(shape.reference);
        List<Sphere> spheres = parts.spheres().stream()
                .map(sphere -> sphere.held() ? sphere : cleared(shape, sphere))
                .toList();
        return new ShapeParts(parts.capsules(), spheres, parts.hulls());
    }

    private static Sphere cleared(PosedShape shape, Sphere sphere) {
        Vector3f centre = centre(shape, sphere), normal = new Vector3f();
        Slot.Side side = sphere.slot().side();
        Slot otherLeg = Slot.LEFT_UPPER_LEG.on(side.opposite());
        boolean onLeg = ShapeParts.isUnder(Slot.LEFT_UPPER_LEG.on(side), sphere.slot());
        float gap = onLeg ? 0 : GAP * shape.body.legLength(), radius = sphere.radius();
        for (PosedCapsule capsule :
                shape.capsules(part -> onLeg ? ShapeParts.isUnder(otherLeg, part.slot) : part.blocksArms())) {
            radius = Math.min(radius, capsule.distance(centre, sphere.radius() + gap, normal) - gap);
        }
        for (Sphere other : onLeg ? shape.parts.spheresUnder(otherLeg).toList() : List.<Sphere>of()) {
            float share = sphere.radius() / (sphere.radius() + other.radius());
            radius = Math.min(radius, share * centre.distance(centre(shape, other)));
        }
        return new Sphere(sphere.slot(), sphere.centre(), Math.max(radius, SMALLEST * sphere.radius()), false);
    }

    private static Vector3f centre(PosedShape shape, Sphere sphere) {
        return shape.reference.pointToModel(shape.body.joint(sphere.slot()), sphere.centre(), new Vector3f());
    }
}
