package dev.sinew.editor.guide;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A line through points in the scene's space, or one dot.
 *
 * @param role what it shows, by which the page colours it
 * @param points x, y, z of each
 */
public record Guide(String role, List<Float> points) {
    private static final int CIRCLE_STEPS = 48;

    static Guide through(String role, Vector3fc... points) {
        return through(role, List.of(points));
    }

    static Guide through(String role, List<? extends Vector3fc> points) {
        return new Guide(
                role,
                points.stream()
                        .flatMap(point -> Stream.of(point.x(), point.y(), point.z()))
                        .toList());
    }

    static Guide circle(String role, Vector3fc centre, Vector3fc unitNormal, float radius) {
        Vector3f spoke = Vectors.perpendicular(unitNormal, new Vector3f()).normalize(radius);
        List<Vector3f> points = new ArrayList<>();
        for (int i = 0; i <= CIRCLE_STEPS; i++) {
            Quaternionf turn = Rotations.axisAngle(unitNormal, 2 * Trig.PI * i / CIRCLE_STEPS, new Quaternionf());
            points.add(Rotations.rotate(turn, spoke, new Vector3f()).add(centre));
        }
        return through(role, points);
    }
}
