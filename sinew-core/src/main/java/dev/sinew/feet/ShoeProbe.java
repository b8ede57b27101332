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
    /** The parts into which the arch and the instep are cut. */
    private static final int PARTS = 3;

    private final Vector3fc heading;
    private final float instep;
    private final GroundSample sample = new GroundSample();
    private final Vector3f point = new Vector3f();
    private final Vector3f beside = new Vector3f();
    private final Vector3f line = new Vector3f();
    private final Vector3f out = new Vector3f();

    /** @param instep see {@link Proportions#instep} */
    ShoeProbe(FootBase base, float instep) {
        heading = base.heading;
        this.instep = instep;
    }

    /** As {@link GroundFit#rise} with no smoothing, were the foot moved by {@code offset}; with no ground, {@code otherwise}. */
    float rise(GroundProbe probe, Footprint foot, Vector3fc offset, float otherwise) {
        float margin = MARGIN * probe.legLength;
        float heel = GroundFit.groundAtTouch(probe, foot, Footprint.HEEL);
        float ball = GroundFit.groundAtTouch(probe, foot, Footprint.BALL);
        float toe = GroundFit.groundAtTouch(probe, foot, Footprint.TOE);
        float ankle = GroundFit.groundAtTouch(probe, foot, Footprint.POINTS);
        Vector3fc tip = foot.points[Footprint.TOE];
        float rise = groundAround(probe, tip.add(offset, point), margin) - toe;
        for (int i = 0; i <= PARTS; i++) {
            float share = (float) i / PARTS;
            foot.points[Footprint.HEEL]
                    .lerp(foot.points[Footprint.BALL], share, point)
                    .add(offset);
            rise = Math.max(rise, groundAround(probe, point, margin) - Scalars.lerp(heel, ball, share));
        }
        Vectors.normalize(probe.up.cross(heading, out).cross(foot.ankle.sub(tip, line)));
        for (int i = 1; i <= PARTS; i++) {
            float share = (float) i / PARTS;
            tip.fma(share, line, point).fma(instep, out).add(offset);
            rise = Math.max(
                    rise, ground(probe, point, 0) - Scalars.lerp(toe, ankle, share) - instep * out.dot(probe.up));
        }
        return !Float.isFinite(rise) ? otherwise : Math.abs(rise) >= probe.noise() ? rise : 0;
    }

    private float groundAround(GroundProbe probe, Vector3fc at, float margin) {
        return Math.max(ground(probe, at, margin), ground(probe, at, -margin));
    }

    /** The height a little {@code ahead} of a point, less what the slope adds on the way there. */
    private float ground(GroundProbe probe, Vector3fc at, float ahead) {
        return probe.probe(at.fma(ahead, heading, beside), sample)
                ? sample.height - ahead * sample.riseOver(heading, probe.up)
                : Float.NEGATIVE_INFINITY;
    }
}
