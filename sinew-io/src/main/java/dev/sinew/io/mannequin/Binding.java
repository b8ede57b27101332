package dev.sinew.io.mannequin;

import dev.sinew.math.Scalars;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Which joints carry the points of a surface. */
interface Binding {
    /** Joint names with weights that add up to 1, in a new map. */
    Map<String, Float> weights(Vector3fc point);

    static Binding to(String joint) {
        return point -> new LinkedHashMap<>(Map.of(joint, 1f));
    }

    /** Hands points over to {@code joint} smoothly, from {@code centre - reach} to {@code centre + reach}. */
    default Binding then(String joint, Vector3fc centre, Vector3fc reach) {
        return point -> {
            float share =
                    Scalars.smoothstep(-1, 1, new Vector3f(point).sub(centre).dot(reach) / reach.lengthSquared());
            Map<String, Float> weights = weights(point);
            weights.replaceAll((name, weight) -> weight * (1 - share));
            weights.merge(joint, share, Float::sum);
            return weights;
        };
    }

    /** Hands points over to {@code joint} between two heights. */
    default Binding above(String joint, float from, float to) {
        return then(joint, new Vector3f(0, (from + to) / 2, 0), new Vector3f(0, (to - from) / 2, 0));
    }
}
