package dev.sinew.procedural;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Axes;
import dev.sinew.legs.Leg;
import dev.sinew.legs.stepping.FootholdSearch;
import dev.sinew.math.Scalars;
import dev.sinew.mesh.LazyMesh;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** A body's default walk, from its proportions: where its feet stand, its height, and its stride. */
final class WalkProportions {
    // Longer strides and straighter legs look more natural, but leave less reach for rough ground.
    /** Strides: in leg lengths for a person and for sprawled legs, and in hip-to-ankle distances for an animal. */
    private static final float PERSON_STRIDE = 1.55f, SPRAWLED_STRIDE = 0.55f, ANIMAL_STRIDE = 1.2f;
    /** In hip-to-ankle distances: how far an animal's foot must be able to go to each side of its home. */
    private static final float HALF_STANCE = 0.3f;
    /** In leg lengths: how far a person's bent leg is straightened, and the reach that any leg keeps in hand. */
    private static final float PERSON_EXTENSION = 0.97f, SPARE_REACH = 0.005f;
    /** In leg lengths: the least height of sprawled legs' hips, and the farthest that their feet stand out. */
    private static final float SPRAWLED_HEIGHT = 0.17f, SPRAWLED_SPREAD = 0.72f;
    /** How far a person's ankle is inside the hip, in half hip widths, and behind it, in leg lengths. */
    private static final float ANKLE_INSIDE = 0.15f, ANKLE_BEHIND = 0.018f;
    /** In seconds: the cycle, how much shorter a stout figure's is, and that of sprawled legs. */
    private static final float PERIOD = 1.1f, STOUT_QUICKENING = 0.3f, SPRAWLED_PERIOD = 0.9f;
    /** In leg lengths: the height of a swing. A person's is low, since the foot's roll raises the ankle too. */
    private static final float PERSON_LIFT = 0.025f, SPRAWLED_LIFT = 0.13f, ANIMAL_LIFT = 0.1f;

    final List<Vector3f> homes = new ArrayList<>();
    /** How much higher than its standing pose the body walks. */
    final float rise;

    final boolean sprawls;
    private final LeggedBody body;
    private final float stride;

    WalkProportions(LeggedBody body) {
        this.body = body;
        sprawls = body.legs.stream().allMatch(leg -> leg.sprawls);
        Axes axes = body.axes;
        float lowest = Float.POSITIVE_INFINITY, headroom = Float.POSITIVE_INFINITY, span = Float.POSITIVE_INFINITY;
        for (Leg leg : body.legs.stream().toList()) {
            Vector3f hip = body.standing.modelPosition(leg.hip, new Vector3f());
            Vector3f ankle = body.standing.modelPosition(leg.foot, new Vector3f());
            Vector3f home = home(leg, hip, ankle);
            homes.add(home);
            lowest = Math.min(lowest, hip.dot(axes.up()));
            span = Math.min(span, hip.distance(ankle));
            // The leg must reach both ends of its stance.
            float half = body.humanoid != null ? 0 : HALF_STANCE * hip.distance(ankle);
            Vector3f goal = axes.withHeight(new Vector3f(home), ankle.dot(axes.up()));
            float farSide = Math.signum(goal.sub(hip, new Vector3f()).dot(axes.forward()) + 1e-9f);
            float straightening =
                    body.humanoid != null ? Math.max(0, PERSON_EXTENSION * leg.length - hip.distance(ankle)) : 0;
            float spare = body.headroom(body.standing, leg, goal.fma(farSide * half, axes.forward()));
            headroom = Math.min(headroom, Math.min(spare - SPARE_REACH * leg.length, straightening));
        }
        rise = sprawls ? Math.max(0, SPRAWLED_HEIGHT * body.legLength - lowest) : headroom;
        stride = body.humanoid != null
                ? PERSON_STRIDE * body.legLength
                : sprawls ? SPRAWLED_STRIDE * body.legLength : ANIMAL_STRIDE * span;
    }

    private Vector3f home(Leg leg, Vector3f hip, Vector3f ankle) {
        Axes axes = body.axes;
        Vector3f out = axes.withHeight(ankle.sub(hip, new Vector3f()), 0);
        Humanoid person = body.humanoid;
        if (person != null) {
            // People walk with their feet closer than their hips; stout figures have no room for that.
            float half = hip.sub(body.legs.centre(body.standing, new Vector3f()), new Vector3f())
                    .dot(axes.left());
            float aside = Scalars.lerp(-ANKLE_INSIDE * half, out.dot(axes.left()), ArmPoser.stoutness(person));
            axes.vector(aside, 0, -ANKLE_BEHIND * leg.length, out);
        } else if (leg.sprawls) {
            out.mul(Math.min(1, SPRAWLED_SPREAD * leg.length / out.length()));
        }
        return axes.withHeight(out.add(hip), 0);
    }

    /** How far ahead of its ankle each vertex of the paws is; none with no mesh. Joints do not show a paw's size. */
    private double[] skinOfPaws() {
        SkinnedMesh mesh =
                LazyMesh.of(body.skeleton).flatMap(LazyMesh::readable).orElse(null);
        if (mesh == null) {
            return new double[0];
        }
        return body.legs.stream()
                .flatMapToDouble(leg -> {
                    Vector3f ankle = body.standing.modelPosition(leg.foot, new Vector3f());
                    return IntStream.range(0, mesh.vertexCount())
                            .filter(vertex -> mesh.mainJoint(vertex) == leg.foot
                                    || (mesh.mainJoint(vertex) != Skeleton.NONE
                                            && body.skeleton.isAncestor(leg.foot, mesh.mainJoint(vertex))))
                            .mapToDouble(vertex -> mesh.position(vertex, body.standing, new Vector3f())
                                    .sub(ankle)
                                    .dot(body.axes.forward()));
                })
                .toArray();
    }

    Stepper stepper(FootRoll[] soles) {
        float leg = body.legLength, heel = FootholdSearch.POINT_SOLE * leg, toe = FootholdSearch.POINT_SOLE * leg;
        for (FootRoll sole : soles) {
            heel = Math.max(heel, -sole.heel.dot(body.axes.forward()));
            toe = Math.max(toe, sole.tip.dot(body.axes.forward()));
        }
        Humanoid person = body.humanoid;
        for (double ahead : person == null && !sprawls ? skinOfPaws() : new double[0]) {
            heel = Math.max(heel, (float) -ahead);
            toe = Math.max(toe, (float) ahead);
        }
        float seconds = person != null
                ? PERIOD - STOUT_QUICKENING * ArmPoser.stoutness(person)
                : sprawls ? SPRAWLED_PERIOD : PERIOD;
        return new Stepper(body.axes.up(), body.axes.forward(), leg, homes)
                .pace(stride, seconds)
                .lift((person != null ? PERSON_LIFT : sprawls ? SPRAWLED_LIFT : ANIMAL_LIFT) * leg)
                .sole(heel, toe);
    }
}
