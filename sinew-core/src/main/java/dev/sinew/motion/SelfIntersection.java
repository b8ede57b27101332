package dev.sinew.motion;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.mesh.WindingNumber;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Measures the share of the forearms' and hands' surface that is inside trunk, head or thighs. Immutable. */
final class SelfIntersection {
    private static final int POINTS = 400;
    /** The winding number reaches a half beside any wide open sheet, such as a cape, so inside is a little more. */
    private static final float INSIDE = 0.6f;
    /** The steps of the R2 sequence, which fills a square evenly: 1/g and 1/g², where g³ = g + 1. */
    private static final double STEP_U = 0.7548776662466927, STEP_V = 0.5698402909980532;

    /** A point fixed in the triangle of vertices a, b and c, where b and c have these weights. */
    private record SurfacePoint(int a, int b, int c, float towardsB, float towardsC, boolean isLeft) {
        Vector3f in(float[] positions) {
            return vertex(positions, a)
                    .mul(1 - towardsB - towardsC)
                    .fma(towardsB, vertex(positions, b))
                    .fma(towardsC, vertex(positions, c));
        }
    }

    private final Humanoid body;
    private final WindingNumber trunk;
    private final List<SurfacePoint> points;

    SelfIntersection(Humanoid body, MeshRegions regions) {
        this.body = body;
        Pose standing = body.referencePose(new Pose(body.skeleton()));
        float[] positions = regions.mesh.positions(standing, new float[3 * regions.mesh.vertexCount()]);
        int[] triangles = regions.mesh.triangles(standing);
        BitSet left = regions.under(body.joint(Slot.LEFT_LOWER_ARM));
        BitSet forearms = regions.under(body.joint(Slot.RIGHT_LOWER_ARM));
        forearms.or(left);
        BitSet core = regions.character();
        for (Slot limb : List.of(Slot.LEFT_UPPER_ARM, Slot.LEFT_LOWER_ARM, Slot.LEFT_LOWER_LEG, Slot.LEFT_FOOT)) {
            core.andNot(regions.under(body.joint(limb), body.joint(limb.mirror())));
        }
        trunk = WindingNumber.of(within(core, triangles), positions);
        // What is buried as the character was modelled is no fault of a clip.
        points = scatter(within(forearms, triangles), positions, left).stream()
                .filter(point -> !isInside(trunk, point.in(positions)))
                .toList();
    }

    /** Whether the forearms have no surface to measure. */
    boolean isEmpty() {
        return points.isEmpty();
    }

    /** Adds the share for a posed mesh, and names the forearm that has more of it. */
    void measure(float[] positions, int frame, Measurement.Builder dest) {
        WindingNumber posed = trunk.posed(positions);
        int buried = 0, left = 0;
        for (SurfacePoint point : points) {
            if (isInside(posed, point.in(positions))) {
                buried++;
                left += point.isLeft ? 1 : 0;
            }
        }
        Slot arm = 2 * left > buried ? Slot.LEFT_LOWER_ARM : Slot.RIGHT_LOWER_ARM;
        dest.add(frame, body.joint(arm), (float) buried / points.size());
    }

    private static boolean isInside(WindingNumber surface, Vector3fc point) {
        return Math.abs(surface.at(point)) > INSIDE;
    }

    /** The triangles that have all their corners among these vertices. */
    private static int[] within(BitSet vertices, int[] triangles) {
        return IntStream.range(0, triangles.length / 3)
                .filter(i -> vertices.get(triangles[3 * i])
                        && vertices.get(triangles[3 * i + 1])
                        && vertices.get(triangles[3 * i + 2]))
                .flatMap(i -> Arrays.stream(triangles, 3 * i, 3 * i + 3))
                .toArray();
    }

    /** One point for each equal share of the triangles' area. */
    private static List<SurfacePoint> scatter(int[] triangles, float[] positions, BitSet left) {
        double[] areas = new double[triangles.length / 3];
        Arrays.setAll(areas, i -> {
            Vector3f a = vertex(positions, triangles[3 * i]);
            return vertex(positions, triangles[3 * i + 1])
                    .sub(a)
                    .cross(vertex(positions, triangles[3 * i + 2]).sub(a))
                    .length();
        });
        double each = Arrays.stream(areas).sum() / POINTS, passed = 0;
        List<SurfacePoint> points = new ArrayList<>();
        for (int i = 0; i < areas.length; i++) {
            passed += areas[i];
            while ((points.size() + 0.5) * each < passed) {
                float u = (float) ((points.size() + 1) * STEP_U % 1), v = (float) ((points.size() + 1) * STEP_V % 1);
                // The half of the square that is outside the triangle folds back onto it.
                boolean folds = u + v > 1;
                int a = triangles[3 * i];
                points.add(new SurfacePoint(
                        a,
                        triangles[3 * i + 1],
                        triangles[3 * i + 2],
                        folds ? 1 - u : u,
                        folds ? 1 - v : v,
                        left.get(a)));
            }
        }
        return points;
    }

    private static Vector3f vertex(float[] positions, int vertex) {
        return new Vector3f(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
    }
}
