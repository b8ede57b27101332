package dev.sinew.spring;

import dev.sinew.InputException;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Placement;
import dev.sinew.rig.definition.PlainData;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * An acceleration in model units a second squared.
 *
 * @param vector along the world's axes; if null, it is {@code downward} along the down that the model has unplaced
 */
record Gravity(float downward, @Nullable Vector3fc vector) {
    static final Gravity NONE = new Gravity(0, null);

    static final Form<Gravity> FORM = Forms.of(
            value -> value.isList() ? new Gravity(0, value.vector()) : new Gravity(value.number(), null),
            gravity -> gravity.vector == null ? PlainData.number(gravity.downward) : PlainData.list(gravity.vector),
            PlainData.object(
                    "anyOf", List.of(Map.of("type", "number"), Forms.vector().schema())),
            gravity -> {
                if (!Float.isFinite(gravity.vector == null ? gravity.downward : gravity.vector.lengthSquared())) {
                    throw new InputException("it must be finite");
                }
                return gravity;
            });

    Vector3f inModel(Placement placement, Vector3fc up, Vector3f dest) {
        return toModel(placement, vector == null ? up.mul(-downward, dest) : vector, dest);
    }

    /** Turns a vector from the world's axes to the model's, and keeps its length. */
    static Vector3f toModel(Placement placement, Vector3fc vector, Vector3f dest) {
        float squared = vector.lengthSquared();
        return squared > 0 && Vectors.normalize(placement.vectorToModel(vector, dest))
                ? dest.mul(Scalars.sqrt(squared))
                : dest.zero();
    }
}
