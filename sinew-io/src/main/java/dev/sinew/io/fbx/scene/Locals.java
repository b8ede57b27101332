package dev.sinew.io.fbx.scene;

import dev.sinew.InputException;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The transform of a node or joint over time, or in a pose: its three curves. Those that are not keyed have one key,
 * with the static value.
 */
public record Locals(Curve translation, Curve rotation, Curve scale) {
    private static final KeyTimes START = KeyTimes.of(0);

    public static final Locals IDENTITY =
            new Locals(still(new Vector3f()), still(new Quaternionf()), still(new Vector3f(1)));

    /** A node's static pose, in Sinew's space. */
    public static Locals atRest(SceneNode node, Space space) {
        NodeTransform transform = node.transform();
        Quaternionf rotation = transform.rotation(transform.value(Property.ROTATION), new Quaternionf());
        Vector3f scale = new Vector3f(transform.value(Property.SCALE));
        Vector3f translation =
                transform.shift(rotation, scale, new Vector3f()).add(transform.value(Property.TRANSLATION));
        try {
            return new Locals(
                    still(space.point(translation)), still(space.rotation(rotation)), still(space.scale(scale)));
        } catch (InputException e) {
            throw node.element().error("its transform is not finite");
        }
    }

    public static Curve still(Vector3fc value) {
        return Curve.ofVectors(START, Interpolation.LINEAR, value.x(), value.y(), value.z());
    }

    public static Curve still(Quaternionfc value) {
        return Curve.ofRotations(
                START, Interpolation.LINEAR, unit(value.x()), unit(value.y()), unit(value.z()), unit(value.w()));
    }

    /** Rounding may leave a quaternion's component just past 1, which glTF does not allow. */
    private static float unit(float component) {
        return Math.max(-1, Math.min(1, component));
    }

    public Curve get(Property property) {
        return switch (property) {
            case TRANSLATION -> translation;
            case ROTATION -> rotation;
            case SCALE -> scale;
        };
    }
}
