package dev.sinew.feet;

import dev.sinew.math.Scalars;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The ground's height along a level line, as points between which it is straight. Each edge of a step has a point on
 * either side. It ends at a wall or a drop, and is level beyond its ends. All is in model units.
 */
final class GroundProfile {
    /** In leg lengths: the distance between rays. It is under a stair's tread, so that no edge hides another. */
    private static final float SPACING = 0.22f;
    /** The most intervals each way, and the bisections that find an edge in one, each of which costs a ray. */
    private static final int MAX_INTERVALS = 14, HALVINGS = 5;
    /** The index of the point from which the scan goes out each way. */
    private static final int MIDDLE = 3 * MAX_INTERVALS;

    /** The points are those from {@code first} to {@code last}, in order along the line. */
    int first, last;

    boolean hasSteps;

    private final float[] distances = new float[2 * MIDDLE + 1];
    private final float[] heights = new float[2 * MIDDLE + 1];
    private final boolean[] edges = new boolean[2 * MIDDLE + 1];
    private final GroundSample start = new GroundSample();
    private final GroundSample near = new GroundSample();
    private final GroundSample far = new GroundSample();
    private final GroundSample before = new GroundSample();
    private final GroundSample past = new GroundSample();
    private final GroundSample middle = new GroundSample();
    private final Vector3f at = new Vector3f();

    /** Scans from a point, {@code behind} against a unit direction and {@code ahead} along it; false with no ground. */
    boolean scan(GroundProbe probe, Vector3fc point, Vector3fc direction, float behind, float ahead) {
        hasSteps = false;
        Arrays.fill(edges, false);
        boolean found = probe.probe(point, start);
        first = put(MIDDLE, 0, start);
        last = MIDDLE;
        if (found) {
            first = march(probe, direction, -1, behind);
            last = march(probe, direction, 1, ahead);
        }
        return found;
    }

    /** Goes out one way, and returns the index of the last point. */
    private int march(GroundProbe probe, Vector3fc direction, int way, float length) {
        float spacing = Math.max(SPACING * probe.legLength, length / MAX_INTERVALS);
        int index = MIDDLE;
        near.set(start);
        for (int i = 0; i < MAX_INTERVALS && i * spacing < length; i++) {
            float from = way * i * spacing, to = from + way * spacing;
            if (!probe.probeNear(start.point.fma(to, direction, at), near.height, far)) {
                break;
            }
            if (Math.abs(far.stepFrom(near, probe.up)) > GroundProbe.LOWEST_STEP * probe.legLength) {
                index = findEdge(probe, direction, from, to, index);
            }
            index = put(index + way, to, far);
            near.set(far);
        }
        return index;
    }

    /** Adds the two sides of the edge between {@link #near} and {@link #far}, unless it is a smooth bump. */
    private int findEdge(GroundProbe probe, Vector3fc direction, float from, float to, int index) {
        int way = to > from ? 1 : -1;
        before.set(near);
        past.set(far);
        for (int i = 0; i < HALVINGS; i++) {
            float half = (from + to) / 2;
            if (!probe.probeNear(start.point.fma(half, direction, at), near.height, middle)) {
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
        boolean sheer = Math.abs(past.stepFrom(before, probe.up)) > 0.5f * Math.abs(to - from);
        if (!sheer) {
            return index;
        }
        // A heightfield's riser is a steep ramp, whose ends are on the treads beside it.
        put(index + way, from, before.isSteep(probe.up) ? near : before);
        put(index + 2 * way, to, past.isSteep(probe.up) ? far : past);
        edges[Math.min(index + way, index + 2 * way)] = true;
        hasSteps = true;
        return index + 2 * way;
    }

    private int put(int index, float distance, GroundSample sample) {
        distances[index] = distance;
        heights[index] = sample.height;
        return index;
    }

    float distance(int point) {
        return distances[point];
    }

    float height(int point) {
        return heights[point];
    }

    /** Whether there is a step between this point and the next. */
    boolean isEdge(int point) {
        return edges[point];
    }

    float heightAt(float distance) {
        for (int i = first; i < last; i++) {
            if (distance < distances[i + 1]) {
                float share = (distance - distances[i]) / (distances[i + 1] - distances[i]);
                return Scalars.lerp(heights[i], heights[i + 1], share > 0 ? share : 0);
            }
        }
        return heights[last];
    }

    /**
     * The mean height about the start, weighted by a triangle that reaches {@code radius} each way. Stairs become the
     * ramp through the middles of their treads.
     */
    float meanHeight(float radius) {
        float mean = heights[first];
        for (int i = first; i < last; i++) {
            mean += (heights[i + 1] - heights[i]) * (1 - weightUpTo((distances[i] + distances[i + 1]) / 2, radius));
        }
        return mean;
    }

    /** The rise over run of that mean. */
    float grade(float radius) {
        float grade = 0;
        for (int i = first; i < last; i++) {
            float run = distances[i + 1] - distances[i];
            float weight = weightUpTo(distances[i + 1], radius) - weightUpTo(distances[i], radius);
            grade += run > 0 ? (heights[i + 1] - heights[i]) * weight / run : 0;
        }
        return grade;
    }

    /** The triangle's area up to a distance. */
    private static float weightUpTo(float distance, float radius) {
        float x = Scalars.clamp(distance / radius, -1, 1);
        return 0.5f + x * (1 - Math.abs(x) / 2);
    }
}
