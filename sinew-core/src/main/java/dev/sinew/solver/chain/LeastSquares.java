package dev.sinew.solver.chain;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.solver.internal.SymmetricSystem;
import dev.sinew.solver.limit.AngleRange;
import dev.sinew.solver.limit.FittedLimit;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * One step of damped least squares, with the limits inside it.
 *
 * <p>Think of a force f on the tip. A link turns by its weight times the torque, W Jᵀ f, until it meets a stop. The step
 * is that for the f with J Δ(f) + μ f = error: a 3 × 3 system (6 × 6 with an orientation goal) however long the chain.
 * Links that meet a stop leave the matrix, and it is solved again until the same ones do. No step is tried and taken
 * back, so the result moves smoothly with the goal.
 */
final class LeastSquares {
    /**
     * The length, as a share of the chain, that a radian of the tip's orientation is worth. More favours orientation
     * over position where both cannot be had.
     */
    private static final float ORIENTATION_WEIGHT = 0.3f;
    /**
     * μ for each unit of error × Σ weight × lever, which bounds the curvature that the linear model leaves out. More
     * takes more steps; less overshoots near full stretch.
     */
    private static final float DAMPING = 0.14f;

    /**
     * The share of a round cone within which a step is not held back, only clamped afterwards. More is cheaper, and
     * clamps more steps.
     */
    private static final float UNCONSTRAINED_CONE_SHARE = 0.7f;

    /** The most times that one step is solved again for another set of active limits. */
    private static final int MAX_ACTIVE_SET_PASSES = 6;
    /** The side of the largest system: three rows for position and three for orientation. */
    private static final int MAX_ROWS = 6;

    /** An inequality constraint: an axis that a link can turn about only so far: an axle's own, or the way out of a ball's limit. */
    private static final class Stop {
        final Vector3f ownAxis = new Vector3f();
        /** How the tip moves, then turns, for each radian. */
        final double[] column = new double[MAX_ROWS];

        int link;
        float weight;
        float low;
        float high;
        float wanted;
        /** -1 or 1 while the link is held at the low or the high end. */
        int activeEnd;

        float allowed() {
            return Scalars.clamp(wanted, low, high);
        }
    }

    private final Linkage chain;
    private final Stop[] stops;
    private int stopCount;
    private int size;

    // Lower triangles, row by row.
    private final double[] unconstrained = new double[MAX_ROWS * MAX_ROWS];
    private final double[] matrix = new double[MAX_ROWS * MAX_ROWS];
    private final double[] error = new double[MAX_ROWS];
    private final double[] force = new double[MAX_ROWS];
    private final double[] column = new double[MAX_ROWS];

    private final Vector3f lever = new Vector3f();
    private final Vector3f vector = new Vector3f();
    private final Vector3f normal = new Vector3f();

    LeastSquares(Linkage chain) {
        this.chain = chain;
        stops = new Stop[2 * chain.links.length];
        Arrays.setAll(stops, i -> new Stop());
    }

    /** Moves the links, and returns about the largest angle by which one turned. */
    float step() {
        size = chain.oriented ? MAX_ROWS : 3;
        build();
        int passes = 0;
        do {
            solve();
        } while (updateActiveSet() && ++passes < MAX_ACTIVE_SET_PASSES);
        float largest = apply();
        chain.forward();
        return largest;
    }

    private void build() {
        Arrays.fill(unconstrained, 0);
        stopCount = 0;
        float xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0, levers = 0;
        for (int i = 0; i < chain.links.length; i++) {
            Link link = chain.links[i];
            Vector3f r = chain.tip.sub(link.position, lever);
            float w = link.weight;
            levers += w * (r.length() + (chain.oriented ? ORIENTATION_WEIGHT : 0));
            if (link.isAxle) {
                if (link.high > link.low) {
                    add(unconstrained, addStop(i, link.axis, link.low - link.angle, link.high - link.angle).column, w);
                }
                continue;
            }
            if (chain.oriented) {
                for (int axis = 0; axis < 3; axis++) {
                    add(unconstrained, toColumn(vector.zero().setComponent(axis, 1), column), w);
                }
            } else {
                // The three axes of a ball sum to |r|² I - r rᵀ.
                xx += w * r.x * r.x;
                yy += w * r.y * r.y;
                zz += w * r.z * r.z;
                xy += w * r.x * r.y;
                xz += w * r.x * r.z;
                yz += w * r.y * r.z;
            }
            if (link.isPlainCone) {
                addRoundStop(i, link);
            } else if (link.limit != null) {
                addBallStops(i, link, link.limit);
            }
        }
        unconstrained[0] += yy + zz;
        unconstrained[MAX_ROWS] -= xy;
        unconstrained[MAX_ROWS + 1] += xx + zz;
        unconstrained[2 * MAX_ROWS] -= xz;
        unconstrained[2 * MAX_ROWS + 1] -= yz;
        unconstrained[2 * MAX_ROWS + 2] += xx + yy;

        chain.goal.sub(chain.tip, lever);
        chain.orientationError(vector).mul(ORIENTATION_WEIGHT);
        fill(error, lever, vector);
        double damping =
                levers * (DAMPING * Scalars.sqrt(lever.lengthSquared() + vector.lengthSquared()) + 1e-6) + 1e-20;
        for (int i = 0; i < size; i++) {
            unconstrained[i * MAX_ROWS + i] += damping;
        }
    }

    /** The room to a cone's edge is stretched to no end toward {@link #UNCONSTRAINED_CONE_SHARE}, so that most links need no stop. */
    private void addRoundStop(int index, Link link) {
        Quaternionf q = link.turn;
        float inner = UNCONSTRAINED_CONE_SHARE * link.coneSine;
        if (q.x * q.x + q.z * q.z <= inner * inner) {
            return;
        }
        float sine = FittedLimit.length(q.x, q.z), cosine = FittedLimit.length(q.y, q.w);
        if (sine > inner && cosine > 1e-6f) {
            normal.set(q.x * q.w - q.z * q.y, 0, q.z * q.w + q.x * q.y).mul(1 / (sine * cosine));
            float room = Math.max(0, 2 * (link.coneSine * cosine - link.coneCosine * sine));
            addStop(index, normal, Float.NEGATIVE_INFINITY, room * (link.coneSine - inner) / (sine - inner));
        }
    }

    private void addBallStops(int index, Link link, FittedLimit limit) {
        Quaternionf q = link.turn;
        float sine = FittedLimit.length(q.x, q.z), cosine = FittedLimit.length(q.y, q.w);
        if (cosine < 1e-3f) {
            return;
        }
        // The swing's axis in the link's own frame, times its sine.
        float x = (q.x * q.w - q.z * q.y) / cosine, z = (q.z * q.w + q.x * q.y) / cosine;
        normal.zero();
        if (limit.hasCone && sine > 1e-4f) {
            float swing = 2 * Trig.atan2(sine, cosine);
            float u = q.x * q.w + q.z * q.y, v = q.z * q.w - q.x * q.y;
            float edge = AngleRange.ease(2 * Trig.PI, limit.coneToward(u, v), limit.soft, link.margin, false);
            // The ellipse's normal leans from the radius by this tangent; going round counts for more on a sphere.
            float a = limit.limit.firstCone() * limit.limit.firstCone();
            float b = limit.limit.secondCone() * limit.limit.secondCone();
            float lean = u * v * (a - b) / (u * u * b + v * v * a) * Math.min(4, swing / (2 * sine * cosine));
            if (Vectors.normalize(normal.set(x - lean * z, 0, z + lean * x))) {
                float room = Math.max(0, edge - swing) * edge / swing / FittedLimit.length(1, lean);
                addStop(index, normal, Float.NEGATIVE_INFINITY, room);
            } else {
                normal.zero();
            }
        }
        // Twist grows fastest about the axis halfway between the bone and the cone's middle.
        if (!limit.twist.isFree() && Vectors.normalize(Vectors.reject(vector.set(z, cosine, -x), normal, vector))) {
            float roll = limit.twist.unwrap(2 * Trig.atan2(q.y, q.w)) - limit.twist.middle();
            float half = AngleRange.ease(4 * Trig.PI, limit.twist.half(), limit.soft, link.margin, false);
            addStop(index, vector, Math.min(0, -half - roll) * cosine, Math.max(0, half - roll) * cosine);
        }
    }

    private Stop addStop(int index, Vector3f ownAxis, float low, float high) {
        Link link = chain.links[index];
        Stop stop = stops[stopCount++];
        stop.link = index;
        stop.weight = link.weight;
        stop.low = low;
        stop.high = high;
        stop.activeEnd = 0;
        toColumn(Rotations.rotate(link.frame, stop.ownAxis.set(ownAxis), vector), stop.column);
        return stop;
    }

    private double[] toColumn(Vector3f axis, double[] dest) {
        dest[0] = axis.y * lever.z - axis.z * lever.y;
        dest[1] = axis.z * lever.x - axis.x * lever.z;
        dest[2] = axis.x * lever.y - axis.y * lever.x;
        dest[3] = axis.x * ORIENTATION_WEIGHT;
        dest[4] = axis.y * ORIENTATION_WEIGHT;
        dest[5] = axis.z * ORIENTATION_WEIGHT;
        return dest;
    }

    private static void fill(double[] dest, Vector3f first, Vector3f second) {
        dest[0] = first.x;
        dest[1] = first.y;
        dest[2] = first.z;
        dest[3] = second.x;
        dest[4] = second.y;
        dest[5] = second.z;
    }

    /** Adds weight × c cᵀ. */
    private void add(double[] m, double[] c, double weight) {
        double x = weight * c[0], y = weight * c[1], z = weight * c[2];
        m[0] += x * c[0];
        m[MAX_ROWS] += y * c[0];
        m[MAX_ROWS + 1] += y * c[1];
        m[2 * MAX_ROWS] += z * c[0];
        m[2 * MAX_ROWS + 1] += z * c[1];
        m[2 * MAX_ROWS + 2] += z * c[2];
        for (int row = 3; row < size; row++) {
            for (int i = 0; i <= row; i++) {
                m[row * MAX_ROWS + i] += weight * c[row] * c[i];
            }
        }
    }

    private void solve() {
        System.arraycopy(unconstrained, 0, matrix, 0, size * MAX_ROWS);
        System.arraycopy(error, 0, force, 0, MAX_ROWS);
        for (int i = 0; i < stopCount; i++) {
            Stop stop = stops[i];
            if (stop.activeEnd != 0) {
                add(matrix, stop.column, -stop.weight);
                float angle = stop.allowed();
                for (int row = 0; row < size; row++) {
                    force[row] -= angle * stop.column[row];
                }
            }
        }
        if (chain.oriented) {
            SymmetricSystem.solve(matrix, MAX_ROWS, force);
        } else {
            SymmetricSystem.solveThree(matrix, MAX_ROWS, force);
        }
    }

    /** Notes which stops this force runs into, and returns whether those are others than before. */
    private boolean updateActiveSet() {
        boolean changed = false;
        for (int i = 0; i < stopCount; i++) {
            Stop stop = stops[i];
            double[] c = stop.column;
            double torque = c[0] * force[0] + c[1] * force[1] + c[2] * force[2];
            if (chain.oriented) {
                torque += c[3] * force[3] + c[4] * force[4] + c[5] * force[5];
            }
            stop.wanted = stop.weight * (float) torque;
            int activeEnd = stop.wanted > stop.high ? 1 : stop.wanted < stop.low ? -1 : 0;
            changed |= activeEnd != stop.activeEnd;
            stop.activeEnd = activeEnd;
        }
        return changed;
    }

    private float apply() {
        float fx = (float) force[0], fy = (float) force[1], fz = (float) force[2];
        float tx = (float) force[3] * ORIENTATION_WEIGHT,
                ty = (float) force[4] * ORIENTATION_WEIGHT,
                tz = (float) force[5] * ORIENTATION_WEIGHT;
        float largest = 0;
        int next = 0;
        for (int i = 0; i < chain.links.length; i++) {
            Link link = chain.links[i];
            float squared = 0;
            if (!link.isAxle) {
                Vector3f turn =
                        chain.tip.sub(link.position, vector).cross(fx, fy, fz).add(tx, ty, tz);
                Rotations.unrotate(link.frame, turn.mul(link.weight), turn);
                for (; next < stopCount && stops[next].link == i; next++) {
                    turn.fma(stops[next].allowed() - stops[next].wanted, stops[next].ownAxis);
                }
                squared = turn.lengthSquared();
                link.turnBySmallVector(turn.x, turn.y, turn.z);
            } else if (next < stopCount && stops[next].link == i) {
                float angle = stops[next++].allowed();
                squared = angle * angle;
                link.setAngle(link.angle + angle);
            }
            largest = squared > largest ? squared : largest;
        }
        return Scalars.sqrt(largest);
    }
}
