package dev.sinew.feet;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Fills a {@link GroundProfile} by casting rays along a level line, and bisecting where they show a step. */
final class GroundScanner {
    /** In leg lengths: the distance between rays. It is under a stair's tread, so that no edge hides another. */
    static final float SPACING = 0.22f;
    /** The most intervals each way. A longer line has longer ones. */
    static final int MAX_INTERVALS = 14;
    /** The bisections that find an edge in an interval, each of which costs a ray. */
    private static final int HALVINGS = 5;

    private final GroundProbe probe;
    private final GroundSample near = new GroundSample();
    private final GroundSample far = new GroundSample();
    private final GroundSample before = new GroundSample();
    private final GroundSample past = new GroundSample();
    private final GroundSample middle = new GroundSample();
    private final Vector3f origin = new Vector3f();
    private final Vector3f direction = new Vector3f();
    private final Vector3f at = new Vector3f();
    private boolean still;

    GroundScanner(GroundProbe probe) {
        this.probe = probe;
    }

    /**
     * Scans from ground that was found, {@code behind} against a unit direction and {@code ahead} along it, and returns
     * whether all that it met stands still.
     */
    boolean scan(GroundSample start, Vector3fc direction, float behind, float ahead, GroundProfile dest) {
        origin.set(start.point);
        this.direction.set(direction);
        still = start.isStill();
        dest.begin(start.height);
        march(start, -1, behind, dest);
        march(start, 1, ahead, dest);
        return still;
    }

    private void march(GroundSample start, int way, float length, GroundProfile dest) {
        float spacing = Math.max(SPACING * probe.legLength, length / MAX_INTERVALS);
        near.set(start);
        for (int i = 0; i < MAX_INTERVALS && i * spacing < length; i++) {
            float from = way * i * spacing, to = from + way * spacing;
            if (!probeAt(to, far)) {
                break;
            }
            still &= far.isStill();
            if (Math.abs(far.stepFrom(near, probe.up)) > GroundProbe.LOWEST_STEP * probe.legLength) {
                findEdge(way, from, to, dest);
            }
            dest.extend(way, to, far.height, false);
            near.set(far);
        }
    }

    /** Adds the two sides of the edge between {@link #near} and {@link #far}, unless it is a smooth bump. */
    private void findEdge(int way, float from, float to, GroundProfile dest) {
        before.set(near);
        past.set(far);
        for (int i = 0; i < HALVINGS; i++) {
            float half = (from + to) / 2;
            if (!probeAt(half, middle)) {
                break;
            }
            if (Math.abs(middle.stepFrom(near, probe.up)) > Math.abs(far.stepFrom(middle, probe.up))) {
                to = half;
                past.set(middle);
            } else {
                from = half;
                before.set(middle);
            }
        }
        if (Math.abs(past.stepFrom(before, probe.up)) > 0.5f * Math.abs(to - from)) {
            // A heightfield's riser is a steep ramp, whose ends are on the treads beside it.
            dest.extend(way, from, (before.isSteep(probe.up) ? near : before).height, false);
            dest.extend(way, to, (past.isSteep(probe.up) ? far : past).height, true);
        }
    }

    private boolean probeAt(float distance, GroundSample dest) {
        return probe.probeNear(origin.fma(distance, direction, at), near.height, dest);
    }
}
