package dev.sinew.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class WindingNumberTest {
    private static final int RINGS = 40, SIDES = 80;
    private static final float ERROR = 0.04f;

    /** A grid of points on a ball, ring by ring from the top. */
    private static float[] ball(float radius, float x) {
        float[] points = new float[3 * (RINGS + 1) * SIDES];
        for (int i = 0; i < points.length / 3; i++) {
            int ring = i / SIDES;
            double down = Math.PI * ring / RINGS, round = 2 * Math.PI * (i % SIDES) / SIDES;
            points[3 * i] = x + (float) (radius * Math.sin(down) * Math.sin(round));
            points[3 * i + 1] = (float) (radius * Math.cos(down));
            points[3 * i + 2] = (float) (radius * Math.sin(down) * Math.cos(round));
        }
        return points;
    }

    private static int[] topRings(int rings) {
        return IntStream.range(0, rings * SIDES)
                .flatMap(i -> {
                    int next = i - i % SIDES + (i + 1) % SIDES;
                    return IntStream.of(i, i + SIDES, next + SIDES, i, next + SIDES, next);
                })
                .toArray();
    }

    @Test
    void itIsOneInsideABallAndNoneOutsideInAnyPoseAndUnit() {
        WindingNumber unit = WindingNumber.of(topRings(RINGS), ball(1, 0));
        Random random = new Random(1);
        for (float radius : new float[] {0.001f, 1, 500}) {
            WindingNumber posed = unit.posed(ball(radius, 3 * radius));
            for (int i = 0; i < 300; i++) {
                boolean inside = i % 2 == 0;
                float away = inside ? 0.99f * random.nextFloat() : 1.01f + random.nextFloat();
                Vector3f point = new Vector3f((float) random.nextGaussian(), (float) random.nextGaussian(), (float)
                                random.nextGaussian())
                        .normalize(away * radius)
                        .add(3 * radius, 0, 0);
                assertThat(posed.at(point)).isCloseTo(inside ? 1 : 0, within(ERROR));
            }
        }
    }

    @Test
    void underADomeItIsAllButTheSolidAngleOfTheOpening() {
        WindingNumber dome = WindingNumber.of(topRings(RINGS / 2), ball(1, 0));
        for (float y = 0; y < 0.9f; y += 0.1f) {
            // From height y on its axis, a unit disc covers (1 - y / sqrt(1 + y²)) / 2 of all directions.
            float opening = (1 - y / (float) Math.sqrt(1 + y * y)) / 2;
            assertThat(dome.at(new Vector3f(0, y, 0))).isCloseTo(1 - opening, within(ERROR));
        }
    }

    @Test
    void oneTriangleCoversItsOctantAndNoneCoverNothing() {
        float[] axes = {1, 0, 0, 0, 1, 0, 0, 0, 1};
        Vector3f origin = new Vector3f();

        assertThat(WindingNumber.of(new int[] {0, 1, 2}, axes).at(origin)).isCloseTo(0.125f, within(1e-6f));
        assertThat(WindingNumber.of(new int[] {0, 2, 1}, axes).at(origin)).isCloseTo(-0.125f, within(1e-6f));
        assertThat(WindingNumber.of(new int[] {0, 0, 0}, axes).at(origin)).isZero();
        assertThat(WindingNumber.of(new int[0], axes).at(origin)).isZero();
    }
}
