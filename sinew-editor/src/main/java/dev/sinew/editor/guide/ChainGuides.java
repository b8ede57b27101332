package dev.sinew.editor.guide;

import dev.sinew.chain.SplineIk;
import dev.sinew.hand.Solid;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Component;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Placement;
import dev.sinew.rig.Status;
import dev.sinew.skeleton.Pose;
import dev.sinew.spring.SpringBones;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Draws each spline's curve, and the solids that each spring stays out of. */
public final class ChainGuides {
    private static final int CURVE_STEPS = 128, CORNER_STEPS = 8;

    private ChainGuides() {}

    /** The guides for the last solve. */
    public static List<Guide> of(Stage stage) {
        List<Guide> guides = new ArrayList<>();
        Placement placement = stage.rig().placement();
        for (Component<?> component : stage.rig().components()) {
            if (component.status().state() != Status.State.ACTIVE) {
                continue;
            }
            if (component instanceof SplineIk spline) {
                guides.add(curve(spline, stage));
            } else if (component instanceof SpringBones springs) {
                springs.forEachSolid(
                        (goal, solid) -> outline(solid).forEach(line -> guides.add(placed(line, goal, placement))));
            }
        }
        return guides;
    }

    /** The curve is kept in the space of the base's parent, which the stage may have placed already. */
    private static Guide curve(SplineIk spline, Stage stage) {
        Pose pose = stage.solvedPose();
        boolean placed = stage.isPlaced(pose.skeleton().parent(spline.movedJoints()[0]));
        return Guide.through(
                "curve",
                IntStream.rangeClosed(0, CURVE_STEPS)
                        .mapToObj(i -> spline.curvePoint(pose, (float) i / CURVE_STEPS, new Vector3f()))
                        .map(point -> placed ? point : stage.rig().placement().pointToWorld(point, point))
                        .toList());
    }

    private static Guide placed(List<Vector3f> line, Goal goal, Placement placement) {
        for (Vector3f point : line) {
            placement.pointToWorld(
                    Rotations.rotate(goal.rotation(), point, point).add(goal.position()), point);
        }
        return Guide.through("solid", line);
    }

    /** A solid is a rounded box, so its cut at each face of the inner box is a rounded rectangle. */
    private static List<List<Vector3f>> outline(Solid solid) {
        Vector3fc half = solid.innerBox().mul(0.5f, new Vector3f());
        List<List<Vector3f>> lines = new ArrayList<>();
        for (int axis = 0; axis < 3; axis++) {
            lines.add(cut(half, solid.rounding(), axis, 1));
            if (half.get(axis) > 0) {
                lines.add(cut(half, solid.rounding(), axis, -1));
            }
        }
        return lines;
    }

    private static List<Vector3f> cut(Vector3fc half, float radius, int axis, float side) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        List<Vector3f> line = new ArrayList<>();
        for (int corner = 0; corner < 4; corner++) {
            for (int step = 0; step <= (radius > 0 ? CORNER_STEPS : 0); step++) {
                float angle = Trig.PI / 2 * (corner + (float) step / CORNER_STEPS);
                line.add(new Vector3f()
                        .setComponent(axis, side * half.get(axis))
                        .setComponent(u, (corner % 3 == 0 ? 1 : -1) * half.get(u) + radius * Trig.cos(angle))
                        .setComponent(v, (corner < 2 ? 1 : -1) * half.get(v) + radius * Trig.sin(angle)));
            }
        }
        line.add(new Vector3f(line.get(0)));
        return line;
    }
}
