package dev.sinew.editor.guide;

import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoLinkMethod;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The classroom's two-link method on one limb, step by step: its numbers, and the limb as each step leaves it. */
public final class TwoLinkSteps {
    private final TwoLinkMethod method;
    private final List<Guide> guides;

    /** For a goal in the pose's space. The pose is not changed. */
    public TwoLinkSteps(Pose start, int tip, Vector3fc goal) {
        Skeleton skeleton = start.skeleton();
        method = new TwoLinkMethod(skeleton, tip);
        int root = skeleton.parent(skeleton.parent(tip));
        Pose pose = new Pose(skeleton).set(start);
        method.solve(pose, goal);
        Guide turned = limb("turnedLimb", pose, tip);
        pose.setRotation(root, start.rotation(root, new Quaternionf()));
        guides = List.of(
                Guide.through("distance", pose.modelPosition(root, new Vector3f()), goal),
                limb("bentLimb", pose, tip),
                Guide.through("errorVector", pose.modelPosition(tip, new Vector3f()), goal),
                turned);
    }

    private static Guide limb(String role, Pose pose, int tip) {
        int elbow = pose.skeleton().parent(tip);
        return Guide.through(
                role,
                IntStream.of(pose.skeleton().parent(elbow), elbow, tip)
                        .mapToObj(joint -> pose.modelPosition(joint, new Vector3f()))
                        .toList());
    }

    public List<Guide> guides() {
        return guides;
    }

    /** By name, as {@link TwoLinkMethod} has them. Angles are degrees. */
    public Map<String, Object> numbers() {
        Vector3f bent = method.bentTip(new Vector3f()), axis = method.rootAxis(new Vector3f());
        return Map.of(
                "distance", method.distance(),
                "upper", method.upperLength(),
                "lower", method.lowerLength(),
                "elbow", Trig.degrees(method.elbowAngle()),
                "bentTip", List.of(bent.x, bent.y, bent.z),
                "heading", Trig.degrees(method.heading()),
                "elevation", Trig.degrees(method.elevation()),
                "angle", Trig.degrees(method.rootAngle()),
                "axis", List.of(axis.x, axis.y, axis.z),
                "error", method.error());
    }
}
