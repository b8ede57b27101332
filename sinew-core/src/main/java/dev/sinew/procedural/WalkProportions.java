package dev.sinew.procedural;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Axes;
import dev.sinew.legs.Leg;
import dev.sinew.math.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;

/** What suits a body for walking: where its feet stand, how high it is carried and how far it strides. */
final class WalkProportions {
    final List<Vector3f> homes = new ArrayList<>();
    /** From the standing pose's height. */
    final float rise;

    final boolean sprawls;
    private final LeggedBody body;
    private final float stride;

    WalkProportions(LeggedBody body) {
        this.body = body;
        sprawls = body.legs.stream().allMatch(leg -> leg.sprawls);
        Axes axes = body.axes;
        float lowest = Float.POSITIVE_INFINITY, room = Float.POSITIVE_INFINITY, span = Float.POSITIVE_INFINITY;
        for (Leg leg : body.legs.stream().toList()) {
            Vector3f hip = body.standing.modelPosition(leg.hip, new Vector3f());
            Vector3f ankle = body.standing.modelPosition(leg.foot, new Vector3f());
            Vector3f home = home(leg, hip, ankle);
            homes.add(home);
            lowest = Math.min(lowest, hip.dot(axes.up()));
            span = Math.min(span, hip.distance(ankle));
            // The leg must reach both ends of its stance.
            float half = body.humanoid != null ? 0 : 0.3f * hip.distance(ankle);
            Vector3f goal = axes.withHeight(new Vector3f(home), ankle.dot(axes.up()));
            float trails = Math.signum(goal.sub(hip, new Vector3f()).dot(axes.forward()) + 1e-9f);
            float longer = body.humanoid != null ? Math.max(0, 0.97f * leg.length - hip.distance(ankle)) : 0;
            float spare = body.headroom(body.standing, leg, goal.fma(trails * half, axes.forward()));
            room = Math.min(room, Math.min(spare - 0.005f * leg.length, longer));
        }
        rise = sprawls ? Math.max(0, 0.17f * body.legLength - lowest) : room;
        stride = body.humanoid != null ? 1.55f * body.legLength : sprawls ? 0.55f * body.legLength : 1.2f * span;
    }

    private Vector3f home(Leg leg, Vector3f hip, Vector3f ankle) {
        Axes axes = body.axes;
        Vector3f out = axes.withHeight(ankle.sub(hip, new Vector3f()), 0);
        Humanoid person = body.humanoid;
        if (person != null) {
            // People walk with their feet closer than their hips; stout figures have no room for that.
            float half = hip.sub(body.legs.centre(body.standing, new Vector3f()), new Vector3f())
                    .dot(axes.left());
            float aside = Scalars.lerp(-0.15f * half, out.dot(axes.left()), ArmPoser.stoutness(person));
            axes.vector(aside, 0, -0.018f * leg.length, out);
        } else if (leg.sprawls) {
            out.mul(Math.min(1, 0.72f * leg.length / out.length()));
        }
        return axes.withHeight(out.add(hip), 0);
    }

    Stepper stepper(FootRoll[] soles) {
        float leg = body.legLength, heel = 0.03f * leg, toe = 0.03f * leg;
        for (FootRoll sole : soles) {
            heel = Math.max(heel, -sole.heel.dot(body.axes.forward()));
            toe = Math.max(toe, sole.tip.dot(body.axes.forward()));
        }
        Humanoid person = body.humanoid;
        float seconds = person != null ? 1.1f - 0.3f * ArmPoser.stoutness(person) : sprawls ? 0.9f : 1.1f;
        return new Stepper(body.axes.up(), body.axes.forward(), leg, homes)
                .pace(stride, seconds)
                .lift((person != null ? 0.025f : sprawls ? 0.13f : 0.1f) * leg)
                .sole(heel, toe);
    }
}
