package dev.sinew.io.fbx.animation;

import dev.sinew.clip.Property;
import dev.sinew.math.internal.EulerOrder;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** One property of one object through a take, over all its layers: a vector, or a number in X. For one thread. */
final class Signal {
    /**
     * What one layer has for the property.
     *
     * @param layer null for the take's base, which replaces the static value
     * @param defaults for each axis that has no curve
     */
    @SuppressWarnings("ArrayRecordComponent") // Only read.
    record Part(@Nullable Layer layer, @Nullable KeyCurve[] curves, Vector3fc defaults) {
        Vector3f value(double frame, Vector3f dest) {
            return dest.set(component(0, frame), component(1, frame), component(2, frame));
        }

        private float component(int axis, double frame) {
            KeyCurve curve = curves[axis];
            return curve == null ? defaults.get(axis) : (float) curve.value(frame);
        }
    }

    private final Vector3fc staticValue;
    private final Part[] parts;
    private final @Nullable Property property;
    private final EulerOrder order;
    private final Vector3f layerValue = new Vector3f(), result = new Vector3f();

    Signal(Vector3fc staticValue, List<Part> parts, @Nullable Property property, EulerOrder order) {
        this.staticValue = staticValue;
        this.parts = parts.toArray(Part[]::new);
        this.property = property;
        this.order = order;
    }

    boolean isKeyed() {
        return parts.length > 0;
    }

    /** The curves that make it change. */
    List<KeyCurve> movingCurves() {
        List<KeyCurve> moving = new ArrayList<>();
        for (Part part : parts) {
            for (KeyCurve curve : part.curves) {
                if (curve != null && !curve.isConstant()) {
                    moving.add(curve);
                }
            }
            if (part.layer != null) {
                moving.addAll(part.layer.weight.movingCurves());
            }
        }
        return moving;
    }

    float number(double frame) {
        return value(frame).x;
    }

    /** The caller may change the result, which the next call overwrites. */
    Vector3f value(double frame) {
        result.set(staticValue);
        for (Part part : parts) {
            if (part.layer == null) {
                part.value(frame, result);
            } else {
                part.layer.blend(result, part.value(frame, layerValue), frame, property, order);
            }
        }
        return result;
    }
}
