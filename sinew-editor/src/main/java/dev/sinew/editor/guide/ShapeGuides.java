package dev.sinew.editor.guide;

import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.Capsule;
import dev.sinew.shape.parts.Profile;
import dev.sinew.shape.parts.Sphere;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Draws the body's shape as a cage: rings round each capsule's shaft, lines from pole to pole, and each sphere's circles. */
public final class ShapeGuides {
    private static final String ROLE = "shape";
    private static final int MERIDIANS = 4;

    private ShapeGuides() {}

    public static List<Guide> of(BodyShape shape, Pose pose) {
        List<Guide> guides = new ArrayList<>();
        for (Capsule capsule : shape.parts().capsules().values()) {
            Surface surface = new Surface(capsule, pose, shape.humanoid().joint(capsule.slot()));
            for (int row = Profile.CAP_STEPS; row <= Profile.CAP_STEPS + Profile.SHAFT_STEPS; row++) {
                int ring = row;
                guides.add(line(Profile.COLUMNS + 1, column -> surface.point(ring, column % Profile.COLUMNS)));
            }
            for (int i = 0; i < MERIDIANS; i++) {
                int column = i * Profile.COLUMNS / MERIDIANS;
                guides.add(line(Profile.ROWS, row -> surface.point(row, column)));
            }
        }
        for (Sphere sphere : shape.parts().spheres()) {
            Vector3f centre = pose.pointToModel(shape.humanoid().joint(sphere.slot()), sphere.centre(), new Vector3f());
            for (int axis = 0; axis < 2; axis++) {
                guides.add(Guide.circle(ROLE, centre, new Vector3f().setComponent(axis, 1), sphere.radius()));
            }
        }
        return guides;
    }

    private static Guide line(int count, IntFunction<Vector3f> point) {
        return Guide.through(ROLE, IntStream.range(0, count).mapToObj(point).toList());
    }

    /** A capsule in model space. */
    private static final class Surface {
        private final Profile profile;
        private final Vector3f start;
        private final Vector3f end;
        private final Vector3f along;
        private final Vector3f front;
        private final Vector3f side;

        Surface(Capsule capsule, Pose pose, int joint) {
            profile = capsule.profile();
            start = pose.pointToModel(joint, capsule.start(), new Vector3f());
            end = pose.pointToModel(joint, capsule.end(), new Vector3f());
            along = end.sub(start, new Vector3f());
            front = pose.vectorToModel(joint, capsule.front(), new Vector3f());
            if (!Vectors.normalize(along)) {
                along.set(0, 1, 0);
            }
            if (!Vectors.normalize(Vectors.reject(front, along, front))) {
                Vectors.perpendicular(along, front);
            }
            side = along.cross(front, new Vector3f());
        }

        Vector3f point(int row, int column) {
            float radius = profile.radius(row, column), angle = column * Profile.COLUMN_ANGLE;
            float out = radius * Trig.cos(Profile.latitude(row));
            return start.lerp(end, Profile.alongShaft(row), new Vector3f())
                    .fma(radius * Trig.sin(Profile.latitude(row)), along)
                    .fma(out * Trig.cos(angle), front)
                    .fma(out * Trig.sin(angle), side);
        }
    }
}
