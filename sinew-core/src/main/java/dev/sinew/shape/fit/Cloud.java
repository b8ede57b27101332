package dev.sinew.shape.fit;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.humanoid.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Points spread evenly over part of a mesh's surface, in the reference pose's model space, each with its slot. */
record Cloud(List<Vector3f> points, List<Slot> slots) {
    /** Fewer points than this show no shape. */
    private static final int FEWEST = 12;

    /** Steps of the plastic number's powers, which spread evenly over a square. */
    private static final float STEP_U = 0.7548777f, STEP_V = 0.5698403f;

    /** Up to {@code count} points on the triangles, in proportion to their areas, whose nearest corner is chosen. */
    static Cloud on(float[] positions, int[] triangles, @Nullable Slot[] slots, IntPredicate chosen, int count) {
        float[] areas = new float[triangles.length / 3];
        Vector3f a = new Vector3f(), b = new Vector3f(), c = new Vector3f();
        double total = 0;
        for (int i = 0; i < areas.length; i++) {
            corners(positions, triangles, i, a, b, c);
            areas[i] = b.sub(a).cross(c.sub(a)).length();
            total += areas[i];
        }
        Cloud cloud = new Cloud(new ArrayList<>(), new ArrayList<>());
        double due = 0;
        float u = 0, v = 0;
        for (int i = 0; i < areas.length && total > 0 && Double.isFinite(total); i++) {
            corners(positions, triangles, i, a, b, c);
            for (due += areas[i] * count / total; due >= 1; due--) {
                u += u + STEP_U < 1 ? STEP_U : STEP_U - 1;
                v += v + STEP_V < 1 ? STEP_V : STEP_V - 1;
                float toB = u + v < 1 ? u : 1 - u, toC = u + v < 1 ? v : 1 - v;
                float toA = 1 - toB - toC;
                int nearest = triangles[3 * i + (toA >= Math.max(toB, toC) ? 0 : toB >= toC ? 1 : 2)];
                if (chosen.test(nearest)) {
                    cloud.points.add(a.mul(toA, new Vector3f()).fma(toB, b).fma(toC, c));
                    cloud.slots.add(Objects.requireNonNull(slots[nearest]));
                }
            }
        }
        return cloud;
    }

    private static void corners(float[] positions, int[] triangles, int index, Vector3f... dest) {
        for (int i = 0; i < 3; i++) {
            int at = 3 * triangles[3 * index + i];
            dest[i].set(positions[at], positions[at + 1], positions[at + 2]);
        }
    }

    static Vector3f point(float[] positions, int vertex) {
        return new Vector3f(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
    }

    boolean isTooSmall() {
        return points.size() < FEWEST;
    }

    Cloud where(Predicate<Vector3f> holds) {
        Cloud part = new Cloud(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < points.size(); i++) {
            if (holds.test(points.get(i))) {
                part.points.add(points.get(i));
                part.slots.add(slots.get(i));
            }
        }
        return part;
    }

    /** The points between two shares of the way from one place to another. */
    Cloud slice(Vector3fc start, Vector3fc end, float from, float to) {
        Vector3f along = end.sub(start, new Vector3f()).div(start.distanceSquared(end));
        float base = along.dot(start);
        return where(point -> along.dot(point) - base >= from && along.dot(point) - base < to);
    }

    Vector3f mean() {
        Vector3f sum = new Vector3f();
        points.forEach(sum::add);
        return sum.div(points.size());
    }

    float quantile(ToDoubleFunction<Vector3f> measure, float share) {
        return Filters.quantile(Filters.of(points.size(), i -> measure.applyAsDouble(points.get(i))), share);
    }

    /** The slot that carries most of the points. */
    Slot mainSlot() {
        int[] counts = new int[Slot.values().length];
        slots.forEach(slot -> counts[slot.ordinal()]++);
        return Collections.max(Arrays.asList(Slot.values()), Comparator.comparingInt(slot -> counts[slot.ordinal()]));
    }
}
