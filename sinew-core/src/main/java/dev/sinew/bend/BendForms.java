package dev.sinew.bend;

import static dev.sinew.rig.definition.PlainData.object;

import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Value;
import dev.sinew.rig.definition.PlainData;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/** How the settings that only {@link Bend} has stand in a rig file. */
final class BendForms {
    private BendForms() {}

    /** A quaternion, or the directions of Z and X. */
    static Form<Quaternionfc> axes() {
        Map<String, Object> vector = Forms.vector().schema();
        Map<String, Object> directions = object(
                "type",
                "object",
                "properties",
                object("x", vector, "z", vector),
                "required",
                List.of("x", "z"),
                "additionalProperties",
                false);
        return Forms.of(
                value -> value.isObject() ? readDirections(value) : value.rotation(),
                PlainData::list,
                object("anyOf", List.of(Forms.rotation().schema(), directions)),
                Forms.rotation()::accept);
    }

    private static Quaternionfc readDirections(Value value) {
        Vector3f x = value.allowOnly(List.of("x", "z")).get("x").vector();
        Vector3f z = value.get("z").vector();
        if (!Vectors.normalize(z)
                || !Vectors.normalize(x)
                || Vectors.reject(x, z, x).length() < 1e-3f) {
            throw value.error("x and z must be two directions that cross");
        }
        Vectors.normalize(x);
        return Rotations.fromAxes(x, z.cross(x, new Vector3f()), z, new Quaternionf());
    }
}
