package dev.sinew.shape.fit;

import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Unit vectors spread evenly over the sphere, along a spiral that turns by the golden angle. */
final class Directions {
    /** About 50° apart, and 20°. The outermost points in the latter miss a round surface by 2% of its radius. */
    static final List<Vector3fc> FEW = spiral(16), MANY = spiral(100);

    private Directions() {}

    private static List<Vector3fc> spiral(int count) {
        float goldenAngle = Trig.PI * (3 - Scalars.sqrt(5));
        return IntStream.range(0, count)
                .<Vector3fc>mapToObj(i -> {
                    float y = 1 - 2f * i / (count - 1), out = Scalars.sqrt(1 - y * y);
                    return new Vector3f(out * Trig.sin(i * goldenAngle), y, out * Trig.cos(i * goldenAngle));
                })
                .toList();
    }
}
