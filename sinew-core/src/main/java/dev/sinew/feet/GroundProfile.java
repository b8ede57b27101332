package dev.sinew.feet;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import java.util.Arrays;

/**
 * The ground's height along a level line, as points between which it is straight. Each edge of a step has a point on
 * either side. It ends at a wall or a drop, and is level beyond its ends. All is in model units.
 */
final class GroundProfile {
    /** The index of the point from which it goes out each way. An interval of the scan gives up to three points. */
    private static final int MIDDLE = 3 * GroundScanner.MAX_INTERVALS;

    /** The points are those from {@code first} to {@code last}, in order along the line. */
    int first = MIDDLE, last = MIDDLE;

    private final float[] distances = new float[2 * MIDDLE + 1];
    private final float[] heights = new float[2 * MIDDLE + 1];
    /** A bit for each point. */
    private final int[] edges = new int[2 * MIDDLE / Integer.SIZE + 1];
    /** See {@link #shift}. */
    private float along, lift;

    /** Starts anew with one point, at distance 0. */
    void begin(float height) {
        Arrays.fill(edges, 0);
        first = MIDDLE;
        last = MIDDLE;
        distances[MIDDLE] = 0;
        heights[MIDDLE] = height;
        shift(0, 0);
    }

    /** Adds a point ahead of the others if {@code way} is 1, or behind them if -1, with or without a step before it. */
    void extend(int way, float distance, float height, boolean pastEdge) {
        int point = way > 0 ? ++last : --first;
        distances[point] = distance;
        heights[point] = height;
        int interval = way > 0 ? point - 1 : point;
        edges[interval / Integer.SIZE] |= pastEdge ? 1 << interval : 0;
    }

    /** Has distances count from this far along the line as it was scanned, and raises its heights. */
    void shift(float along, float lift) {
        this.along = along;
        this.lift = lift;
    }

    float distance(int point) {
        return distances[point] - along;
    }

    float height(int point) {
        return heights[point] + lift;
    }

    /** Whether there is a step between this point and the next. */
    boolean isEdge(int point) {
        return (edges[point / Integer.SIZE] & (1 << point)) != 0;
    }

    /** Whether there is a step between two distances. */
    boolean hasEdge(float from, float to) {
        for (int i = first; i < last && distance(i) < to; i++) {
            if (isEdge(i) && distance(i + 1) > from) {
                return true;
            }
        }
        return false;
    }

    float heightAt(float distance) {
        for (int i = first; i < last; i++) {
            if (distance < distance(i + 1)) {
                float share = (distance - distance(i)) / (distances[i + 1] - distances[i]);
                return Scalars.lerp(height(i), height(i + 1), share > 0 ? share : 0);
            }
        }
        return height(last);
    }

    /**
     * The mean height about the start, weighted by a triangle that reaches {@code radius} each way. Stairs become the
     * ramp through the middles of their treads.
     */
    float meanHeight(float radius) {
        float mean = height(first);
        for (int i = first; i < last; i++) {
            mean += (heights[i + 1] - heights[i]) * (1 - weightUpTo((distance(i) + distance(i + 1)) / 2, radius));
        }
        return mean;
    }

    /** The rise over run of that mean. */
    float grade(float radius) {
        float grade = 0;
        for (int i = first; i < last; i++) {
            float run = distances[i + 1] - distances[i];
            float weight = weightUpTo(distance(i + 1), radius) - weightUpTo(distance(i), radius);
            grade += run > 0 ? (heights[i + 1] - heights[i]) * weight / run : 0;
        }
        return grade;
    }

    /** The triangle's area up to a distance. */
    private static float weightUpTo(float distance, float radius) {
        float x = Scalars.clamp(distance / radius, -1, 1);
        return 0.5f + x * (1 - Math.abs(x) / 2);
    }

    /** The points out of use pass as zeros, so that equal profiles have equal states. */
    void visitState(StateVisitor visitor) {
        first = Math.max(0, Math.min(MIDDLE, visitor.integer(first)));
        last = Math.max(MIDDLE, Math.min(2 * MIDDLE, visitor.integer(last)));
        for (int i = 0; i < distances.length; i++) {
            boolean used = i >= first && i <= last;
            distances[i] = visitor.number(used ? distances[i] : 0);
            heights[i] = visitor.number(used ? heights[i] : 0);
        }
        for (int word = 0; word < edges.length; word++) {
            edges[word] = visitor.integer(edges[word]);
        }
    }
}
