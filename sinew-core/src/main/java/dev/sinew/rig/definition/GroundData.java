package dev.sinew.rig.definition;

import dev.sinew.ground.Ground;
import dev.sinew.ground.HeightfieldGround;
import dev.sinew.ground.PlaneGround;
import dev.sinew.rig.Value;
import java.util.List;
import java.util.function.Function;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Reads a definition's "ground". */
public final class GroundData {
    private GroundData() {}

    public static @Nullable Ground read(Value ground, Function<String, @Nullable Ground> meshes) {
        if (!ground.isPresent()) {
            return null;
        }
        if (ground.allowOnly(List.of("plane", "heightfield", "mesh")).members().size() != 1) {
            throw ground.error("give one of \"plane\", \"heightfield\" and \"mesh\"");
        }
        if (ground.get("plane").isPresent()) {
            return plane(ground.get("plane"));
        }
        if (ground.get("heightfield").isPresent()) {
            return heightfield(ground.get("heightfield"));
        }
        String file = ground.get("mesh").text();
        return ground.get("mesh").here(() -> meshes.apply(file));
    }

    private static Ground plane(Value plane) {
        plane.allowOnly(List.of("point", "normal"));
        Vector3f point = vector(plane.get("point"), 0);
        Vector3f normal = vector(plane.get("normal"), 1);
        return plane.here(() -> new PlaneGround(point, normal));
    }

    private static Ground heightfield(Value field) {
        field.allowOnly(List.of("origin", "spacing", "rows"));
        Vector3f origin = vector(field.get("origin"), 0);
        float spacing = field.get("spacing").number();
        List<Value> rows = field.get("rows").items();
        int columns = rows.isEmpty() ? 0 : rows.get(0).items().size();
        float[][] heights = rows.stream()
                .map(row -> row.numbers(columns, columns + " heights, as in the first row"))
                .toArray(float[][]::new);
        return field.here(() -> new HeightfieldGround(origin, spacing, heights));
    }

    private static Vector3f vector(Value value, float defaultY) {
        return value.isPresent() ? value.vector() : new Vector3f(0, defaultY, 0);
    }
}
