package dev.sinew.io.gltf;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import tools.jackson.databind.JsonNode;

/**
 * How an avatar shows a line of sight: by its eye bones or by expressions, each through a range that scales the angle
 * down. Angles are in degrees here, as in the file. A positive yaw is to the left, and a positive pitch is down.
 */
final class VrmLookAt {
    private static final List<String> EXPRESSIONS = List.of("lookLeft", "lookRight", "lookDown", "lookUp");

    private final boolean legacy;
    private final JsonNode json;

    VrmLookAt(JsonNode document) {
        legacy = !document.path("extensions").has("VRMC_vrm");
        json = document.at(legacy ? "/extensions/VRM/firstPerson" : "/extensions/VRMC_vrm/lookAt");
    }

    /** Those that show the gaze; none if the eye bones do. */
    List<String> expressions() {
        String type = json.path(legacy ? "lookAtTypeName" : "type").asString("");
        return type.equals(legacy ? "BlendShape" : "expression") ? EXPRESSIONS : List.of();
    }

    /** The weights of the {@link #expressions}. */
    Map<String, Float> weights(Curve gaze, float time) {
        Vector3f sight = sight(gaze, time);
        return Map.of(
                "lookLeft", ranged("HorizontalOuter", yaw(sight)),
                "lookRight", ranged("HorizontalOuter", -yaw(sight)),
                "lookDown", ranged("VerticalDown", pitch(sight)),
                "lookUp", ranged("VerticalUp", -pitch(sight)));
    }

    /** Keys the eye bones, and returns whether the avatar has any. */
    boolean turnEyes(Curve gaze, KeyTimes times, Skeleton skeleton, Clip.Builder dest) {
        Pose rest = new Pose(skeleton);
        boolean found = false;
        for (Slot slot : List.of(Slot.LEFT_EYE, Slot.RIGHT_EYE)) {
            Integer eye = skeleton.hints().slots().get(slot.key());
            if (eye == null) {
                continue;
            }
            found = true;
            Quaternionf ahead = rest.modelRotation(eye, new Quaternionf());
            float[] keys = new float[4 * times.count()];
            for (int key = 0; key < times.count(); key++) {
                rest.setModelRotation(
                        eye, turn(slot, sight(gaze, times.time(key))).mul(ahead));
                System.arraycopy(rest.locals(), Property.ROTATION.index(eye), keys, 4 * key, 4);
            }
            dest.track(eye, Property.ROTATION, times, Interpolation.LINEAR, keys);
        }
        return found;
    }

    /** In model space, where VRM 0.x faces -Z and 1.0 faces +Z. */
    private Quaternionf turn(Slot eye, Vector3f sight) {
        String leftward = eye == Slot.LEFT_EYE ? "HorizontalOuter" : "HorizontalInner";
        String rightward = eye == Slot.LEFT_EYE ? "HorizontalInner" : "HorizontalOuter";
        float yaw = ranged(leftward, yaw(sight)) - ranged(rightward, -yaw(sight));
        float pitch = ranged("VerticalDown", pitch(sight)) - ranged("VerticalUp", -pitch(sight));
        return Rotations.axisAngle(new Vector3f(0, 1, 0), Trig.radians(yaw), new Quaternionf())
                .mul(Rotations.axisAngle(new Vector3f(legacy ? -1 : 1, 0, 0), Trig.radians(pitch), new Quaternionf()));
    }

    /** 0 for an angle below 0, which is the opposite range's. */
    private float ranged(String range, float angle) {
        JsonNode map = json.path((legacy ? "lookAt" : "rangeMap") + range);
        double most = map.path(legacy ? "xRange" : "inputMaxValue").asDouble(90);
        double scale = map.path(legacy ? "yRange" : "outputScale")
                .asDouble(expressions().isEmpty() ? 10 : 1);
        return angle <= 0 ? 0 : (float) (scale * (angle < most ? angle / most : 1));
    }

    private static Vector3f sight(Curve gaze, float time) {
        return Rotations.rotate(gaze.rotation(time, new Quaternionf()), new Vector3f(0, 0, 1), new Vector3f());
    }

    private static float yaw(Vector3f sight) {
        return Trig.degrees(Trig.atan2(sight.x, sight.z));
    }

    private static float pitch(Vector3f sight) {
        return Trig.degrees(Trig.atan2(-sight.y, (float) Math.sqrt(sight.x * sight.x + sight.z * sight.z)));
    }
}
