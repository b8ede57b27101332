package dev.sinew.feet;

import dev.sinew.legs.contact.FootBase;
import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Probes the ground under the whole outline of a shoe, which an edge can cut into anywhere. All is in model space. */
final class ShoeProbe {
    /** In leg lengths: how far a shoe is taken to stick out past the points of its sole. */
    static final float MARGIN = 0.025f;
    /** In leg lengths: the most between two probed points. An edge cuts in by up to a third of the gap that is left. */
    private static final float SPACING = 0.1f;
    /** The share of the way from heel to ball behind which an edge gives a foot no hold. */
    private static final float ARCH = 0.25f;
    /** The most parts into which a side of the outline is cut. */
    private static final int MAX_PARTS = 8;

    /**
     * What stands above a sole, in model units.
     *
     * @param toeCap the height of the shoe at its tip
     * @param instep how far its top is above the line from its tip to the ankle
     */
    record Upper(float toeCap, float instep) {}

    private final Vector3fc heading;
    private final Upper upper;
    private final GroundSample sample = new GroundSample();
    private final Vector3f cap = new Vector3f();
    private final Vector3f instep = new Vector3f();
    private final Vector3f point = new Vector3f();
    private final Vector3f beside = new Vector3f();
    private final Vector3f out = new Vector3f();

    ShoeProbe(FootBase base, Upper upper) {
        heading = base.heading;
        this.upper = upper;
    }

    /** As {@link GroundFit#rise} with no smoothing, were the foot moved by {@code offset}; with no ground, {@code otherwise}. */
    float rise(GroundProbe probe, Footprint foot, Vector3fc offset, float otherwise) {
        Vector3fc heel = foot.points[Footprint.HEEL],
                ball = foot.points[Footprint.BALL],
                tip = foot.points[Footprint.TOE];
        float heelTouch = GroundFit.groundAtTouch(probe, foot, Footprint.HEEL);
        float ballTouch = GroundFit.groundAtTouch(probe, foot, Footprint.BALL);
        float tipTouch = GroundFit.groundAtTouch(probe, foot, Footprint.TOE);
        float capTouch = findCap(probe, foot);
        foot.ankle.fma(upper.instep, above(probe, foot.ankle, tip), instep);
        float instepTouch = GroundFit.groundAtTouch(probe, foot, Footprint.POINTS) + upper.instep * out.dot(probe.up);

        float margin = MARGIN * probe.legLength;
        float rise = groundAround(probe, heel.add(offset, point), margin) - heelTouch;
        rise = Math.max(rise, riseAlong(probe, heel, heelTouch, ball, ballTouch, offset, margin));
        rise = Math.max(rise, riseAlong(probe, ball, ballTouch, tip, tipTouch, offset, margin));
        rise = Math.max(rise, riseAlong(probe, tip, tipTouch, cap, capTouch, offset, 0));
        rise = Math.max(rise, riseAlong(probe, cap, capTouch, instep, instepTouch, offset, 0));
        return !Float.isFinite(rise) ? otherwise : Math.abs(rise) >= probe.noise() ? rise : 0;
    }

    /** The rise at which the foot would stand on the ground under its arch or its ball; -∞ with none there. */
    float support(GroundProbe probe, Footprint foot, Vector3fc offset) {
        float touch = Float.POSITIVE_INFINITY;
        for (int i = 0; i < Footprint.POINTS; i++) {
            touch = Math.min(touch, GroundFit.groundAtTouch(probe, foot, i));
        }
        Vector3fc ball = foot.points[Footprint.BALL];
        float arch = ground(
                probe, foot.points[Footprint.HEEL].lerp(ball, ARCH, point).add(offset), 0);
        return Math.max(arch, ground(probe, ball.add(offset, point), 0)) - touch;
    }

    /** The least rise that keeps the toe cap out of an even slope, which it meets first when the foot points down. */
    float capRise(GroundProbe probe, Footprint foot, GroundSample slope) {
        float touch = findCap(probe, foot);
        Vectors.reject(cap.sub(slope.point, point), probe.up, point);
        return slope.height + slope.riseOver(point, probe.up) - touch;
    }

    /** Places the top of the toe cap, and returns the height of ground at which it starts to push the foot up. */
    private float findCap(GroundProbe probe, Footprint foot) {
        Vector3fc tip = foot.points[Footprint.TOE];
        tip.fma(upper.toeCap, above(probe, foot.points[Footprint.BALL], tip), cap);
        return cap.dot(probe.up) + GroundFit.MAX_SINK * probe.legLength;
    }

    /** The unit normal, on the shoe's upper side, of a line that runs toward its tip. */
    private Vector3fc above(GroundProbe probe, Vector3fc from, Vector3fc to) {
        return Vectors.normalize(probe.up.cross(heading, out).cross(from.sub(to, point))) ? out : out.zero();
    }

    /** The rise that a side of the outline needs, but for its first point. */
    private float riseAlong(
            GroundProbe probe,
            Vector3fc from,
            float fromTouch,
            Vector3fc to,
            float toTouch,
            Vector3fc offset,
            float margin) {
        int parts = Math.min(MAX_PARTS, 1 + (int) (from.distance(to) / (SPACING * probe.legLength)));
        float rise = Float.NEGATIVE_INFINITY;
        for (int i = 1; i <= parts; i++) {
            float share = (float) i / parts;
            from.lerp(to, share, point).add(offset);
            rise = Math.max(rise, groundAround(probe, point, margin) - Scalars.lerp(fromTouch, toTouch, share));
        }
        return rise;
    }

    private float groundAround(GroundProbe probe, Vector3fc at, float margin) {
        return margin > 0 ? Math.max(ground(probe, at, margin), ground(probe, at, -margin)) : ground(probe, at, 0);
    }

    /** The height a little {@code ahead} of a point, less what the slope adds on the way there. */
    private float ground(GroundProbe probe, Vector3fc at, float ahead) {
        return probe.probe(at.fma(ahead, heading, beside), sample)
                ? sample.height - ahead * sample.riseOver(heading, probe.up)
                : Float.NEGATIVE_INFINITY;
    }
}
