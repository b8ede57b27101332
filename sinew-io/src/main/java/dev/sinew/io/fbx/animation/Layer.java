package dev.sinew.io.fbx.animation;

import dev.sinew.clip.Property;
import dev.sinew.io.fbx.scene.NodeTransform;
import dev.sinew.io.fbx.scene.Properties;
import dev.sinew.math.internal.EulerOrder;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** One of a take's layers: how its values join those of the layers below it. */
final class Layer {
    private static final int ADDITIVE = 0, OVERRIDE = 1;

    private final long mode;
    private final boolean composesRotations;
    private final boolean multipliesScales;

    /** In percent. */
    final Signal weight;

    Layer(Properties layer, Signal weight) {
        this.weight = weight;
        mode = layer.integer("BlendMode", ADDITIVE);
        composesRotations = layer.integer("RotationAccumulationMode", 0) == 0;
        multipliesScales = layer.integer("ScaleAccumulationMode", 0) == 0;
    }

    /**
     * Changes {@code below} by this layer's value.
     *
     * @param property null for a number that is no part of a transform
     */
    void blend(Vector3f below, Vector3f own, double frame, @Nullable Property property, EulerOrder order) {
        float share = Math.max(0, Math.min(1, weight.number(frame) / 100));
        boolean additive = mode == ADDITIVE;
        if (mode == OVERRIDE) {
            below.set(own);
        } else if (property == Property.ROTATION && composesRotations) {
            Quaternionf base = NodeTransform.turn(order, below, new Quaternionf()),
                    turn = NodeTransform.turn(order, own, new Quaternionf());
            Quaternionf result = additive ? base.mul(new Quaternionf().slerp(turn, share)) : base.slerp(turn, share);
            order.toAngles(result.normalize(), below).mul((float) Math.toDegrees(1));
        } else if (property == Property.SCALE && multipliesScales) {
            power(below, additive ? 1 : 1 - share).mul(power(own, share));
        } else {
            below.mul(additive ? 1 : 1 - share).fma(share, own);
        }
    }

    /** A mirror stays one for any exponent above 0. */
    private static Vector3f power(Vector3f scale, float exponent) {
        for (int axis = 0; axis < 3; axis++) {
            float size = (float) StrictMath.pow(Math.abs(scale.get(axis)), exponent);
            scale.setComponent(axis, exponent > 0 ? Math.copySign(size, scale.get(axis)) : 1);
        }
        return scale;
    }
}
