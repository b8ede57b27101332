package dev.sinew.feet;

import dev.sinew.ground.RayBundle;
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
    /** Two for the heel and each part of the sole's two sides, and one for each part of the upper's two. */
    private static final int MAX_POINTS = 2 + 6 * MAX_PARTS;
    /**
     * A probed point's floats, after its position: the height of ground at which it starts to push the foot up, how far
     * it lies ahead of the outline, and the height at which its last ray started.
     */
    private static final int TOUCH = 3, AHEAD = 4, START = 5, STRIDE = 6;

    /**
     * What stands above a sole, in model units.
     *
     * @param toeCap the height of the shoe at its tip
     * @param instep how far its top is above the line from its tip to the ankle
     */
    record Upper(float toeCap, float instep) {}

    private final Vector3fc heading;
    private final Upper upper;
    private final float[] outline = new float[MAX_POINTS * STRIDE];
    private int count;
    private final RayBundle rays = new RayBundle(MAX_POINTS);
    private final GroundSample sample = new GroundSample();
    private final Vector3f cap = new Vector3f();
    private final Vector3f instep = new Vector3f();
    private final Vector3f point = new Vector3f();
    private final Vector3f out = new Vector3f();

    ShoeProbe(FootBase base, Upper upper) {
        heading = base.heading;
        this.upper = upper;
    }

    /** Notes the outline of the shoe as it is now, for {@link #rise}. */
    void trace(GroundProbe probe, Footprint foot) {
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
        count = 0;
        addAround(heel, heelTouch, margin);
        addSide(probe, heel, heelTouch, ball, ballTouch, margin);
        addSide(probe, ball, ballTouch, tip, tipTouch, margin);
        addSide(probe, tip, tipTouch, cap, capTouch, 0);
        addSide(probe, cap, capTouch, instep, instepTouch, 0);
    }

    /** As {@link GroundFit#rise} with no smoothing, were the shoe moved by {@code offset}; with no ground, {@code otherwise}. */
    float rise(GroundProbe probe, Vector3fc offset, float otherwise) {
        probe.beginRays(rays);
        for (int i = 0; i < count; i++) {
            int at = i * STRIDE;
            outline[at + START] = probe.addRay(offset.add(outline[at], outline[at + 1], outline[at + 2], point), rays);
        }
        probe.cast(rays);
        float rise = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            int at = i * STRIDE;
            // The ground beside a point counts less what the slope adds on the way there.
            float slope = outline[at + AHEAD] == 0 ? 0 : outline[at + AHEAD] * probe.riseOver(rays, i, heading);
            float needed = probe.height(rays, i, outline[at + START]) - slope - outline[at + TOUCH];
            rise = needed > rise ? needed : rise;
        }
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
                probe, foot.points[Footprint.HEEL].lerp(ball, ARCH, point).add(offset));
        return Math.max(arch, ground(probe, ball.add(offset, point))) - touch;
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

    /** Adds a side of the outline, but for its first point. */
    private void addSide(
            GroundProbe probe, Vector3fc from, float fromTouch, Vector3fc to, float toTouch, float margin) {
        int parts = Math.min(MAX_PARTS - 1, (int) (from.distance(to) / (SPACING * probe.legLength))) + 1;
        for (int i = 1; i <= parts; i++) {
            float share = (float) i / parts;
            addAround(from.lerp(to, share, point), Scalars.lerp(fromTouch, toTouch, share), margin);
        }
    }

    private void addAround(Vector3fc at, float touch, float margin) {
        add(at, touch, margin);
        if (margin > 0) {
            add(at, touch, -margin);
        }
    }

    private void add(Vector3fc near, float touch, float ahead) {
        int at = count++ * STRIDE;
        outline[at] = near.x() + ahead * heading.x();
        outline[at + 1] = near.y() + ahead * heading.y();
        outline[at + 2] = near.z() + ahead * heading.z();
        outline[at + TOUCH] = touch;
        outline[at + AHEAD] = ahead;
    }

    private float ground(GroundProbe probe, Vector3fc at) {
        return probe.probe(at, sample) ? sample.height : Float.NEGATIVE_INFINITY;
    }
}
