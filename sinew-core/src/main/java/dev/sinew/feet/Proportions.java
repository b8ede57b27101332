package dev.sinew.feet;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.contact.FootBase;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.Hull;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoBoneSolver;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** What a {@link FootPlacement} measures on the body at set-up, in model units. */
final class Proportions {
    /**
     * How far to look for ground, as a share of the leg and of the greatest distance between two feet. More finds
     * higher steps, but also takes a table for the floor.
     */
    private static final float STEP_PER_LEG = 0.5f, STEP_PER_STANCE = 0.75f;

    /** In leg lengths: the bounds of an instep. More than the second is a boot's shaft. */
    private static final float THINNEST_INSTEP = 0.04f, THICKEST_INSTEP = 0.14f;

    /** Of the longest leg. */
    final float legLength;

    private final Pose rest;
    private final @Nullable BodyShape shape;
    private final Vector3fc up;
    private final List<Vector3f> feet;

    Proportions(Skeleton skeleton, @Nullable BodyShape shape, List<TwoBoneSolver> legs, Vector3fc up) {
        Pose pose = new Pose(skeleton);
        rest = pose;
        this.shape = shape;
        this.up = up;
        feet = legs.stream()
                .map(leg -> pose.modelPosition(leg.tip(), new Vector3f()))
                .toList();
        legLength =
                (float) legs.stream().mapToDouble(leg -> leg.length(pose)).max().orElse(0);
    }

    /**
     * How far up and down to look. The ends of a long body meet ground far from its own level, however short its legs.
     */
    float usualStep() {
        return Math.max(STEP_PER_LEG * legLength, STEP_PER_STANCE * bodyLength());
    }

    /** The greatest distance between two feet; 0 for a biped. */
    float bodyLength() {
        double stance = feet.stream()
                .flatMapToDouble(foot -> feet.stream().mapToDouble(foot::distance))
                .max()
                .orElse(0);
        return feet.size() > 2 ? (float) stance : 0;
    }

    FootBase base(FootShape sole) {
        return new FootBase(sole, standing(), up, legLength);
    }

    /** The top of a shoe, by its skin if that is known. */
    ShoeProbe.Upper upper(FootShape sole) {
        Slot slot = shape == null ? null : shape.humanoid().slotOf(sole.foot());
        Pose standing = standing();
        Vector3f tip = sole.toe(standing, new Vector3f()), point = new Vector3f();
        Vector3f line = standing.modelPosition(sole.foot(), new Vector3f()).sub(tip);
        Vector3f out = new Vector3f(), back = new Vector3f();
        float length = line.length(), ankleHeight = line.dot(up), cap = 0, instep = THINNEST_INSTEP * legLength;
        if (shape == null
                || slot == null
                || !Vectors.normalize(line)
                || !Vectors.normalize(Vectors.reject(up, line, out))
                || !Vectors.normalize(Vectors.reject(line, up, back))) {
            return new ShoeProbe.Upper(cap, instep);
        }
        for (Hull hull : shape.parts().hullsUnder(slot).toList()) {
            for (int i = 0; i < hull.size(); i++) {
                standing.pointToModel(shape.humanoid().joint(hull.slot), hull.point(i, point), point)
                        .sub(tip);
                instep = point.dot(line) < length ? Math.max(instep, point.dot(out)) : instep;
                // Where a line at 45° that touches the shoe from above and ahead passes over its tip.
                cap = Math.max(cap, point.dot(up) - point.dot(back));
            }
        }
        return new ShoeProbe.Upper(Math.min(cap, ankleHeight), Math.min(instep, THICKEST_INSTEP * legLength));
    }

    private Pose standing() {
        return shape == null ? rest : shape.humanoid().referencePose(new Pose(rest.skeleton()));
    }

    FootShape sole(int foot) {
        Slot slot = shape == null ? null : shape.humanoid().slotOf(foot);
        return shape != null && (slot == Slot.LEFT_FOOT || slot == Slot.RIGHT_FOOT)
                ? shape.sole(slot)
                : FootShape.of(rest, foot, up, legLength);
    }
}
