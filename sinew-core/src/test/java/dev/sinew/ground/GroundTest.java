package dev.sinew.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.testing.Garbage;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroundTest {
    private static final int ALL = Ground.ALL_LAYERS;
    private static final float ENDLESS = Float.POSITIVE_INFINITY;
    private static final Vector3f UP = new Vector3f(0, 1, 0);
    private static final Vector3f DOWN = new Vector3f(0, -1, 0);
    private static final int COLUMNS = 13;
    private static final int ROWS = 9;

    private final Random random = new Random(5);
    private final GroundHit hit = new GroundHit();

    /** The same surface as a heightfield and as triangles. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Terrain(float[] positions, int[] indices, List<Ground> grounds) {}

    @ParameterizedTest
    @ValueSource(floats = {0x1p-30f, 1, 0x1p30f})
    void terrainAgreesWithBruteForceInAnyDirection(float unit) {
        Terrain terrain = terrain(unit, 2);
        for (Ground ground : terrain.grounds) {
            assertThat(hitsCheckedByBruteForce(ground, terrain.positions, terrain.indices, unit))
                    .isBetween(200, 1900);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 5, 8, 9, 33, 500})
    void looseTrianglesAgreeWithBruteForce(int count) {
        float[] positions = new float[9 * count];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = random.nextFloat(-8, 8);
        }
        int[] indices = IntStream.range(0, 3 * count).toArray();
        assertThat(hitsCheckedByBruteForce(new MeshGround(positions, indices), positions, indices, 1))
                .isPositive();
    }

    @ParameterizedTest
    @ValueSource(floats = {1e-9f, 0.1f, 1, 37.3f, 1e9f})
    void noRaySlipsThroughSharedEdgesOrCorners(float unit) {
        for (float roughness : new float[] {0, 0.1f}) {
            Terrain terrain = terrain(unit, roughness);
            for (int i = 0; i < 3000; i++) {
                int vertex = random.nextInt(1, ROWS - 2) * COLUMNS + random.nextInt(1, COLUMNS - 2);
                int neighbour = vertex + new int[] {0, 1, COLUMNS, COLUMNS + 1}[i % 4];
                Vector3f aim =
                        new Vector3f(vertex(terrain.positions, vertex).lerp(vertex(terrain.positions, neighbour), 0.5));
                Vector3f back = new Vector3f(random.nextInt(-1, 2), 2, random.nextInt(-1, 2)).normalize();
                Vector3f origin = aim.fma(3 * unit, back, new Vector3f());
                for (Ground ground : terrain.grounds) {
                    assertThat(ground.raycast(origin, back.negate(new Vector3f()), ENDLESS, ALL, hit))
                            .isTrue();
                    assertThat(hit.distance() / unit).isCloseTo(3, within(1e-4f));
                }
            }
        }
    }

    @Test
    void aBundleFindsWhatItsRaysFindOneByOne() {
        Terrain terrain = terrain(1, 2);
        Ground field = terrain.grounds.get(0), mesh = terrain.grounds.get(1);
        Ground plane = new PlaneGround(new Vector3f(0, -0.5f, 0), UP);
        List<Ground> grounds =
                List.of(field, mesh, Ground.join(plane, field, mesh.onLayer(3)), Ground.join(field.onLayer(1), plane));
        RayBundle rays = new RayBundle(50);
        int hits = 0;
        for (int round = 0; round < 240; round++) {
            Ground ground = grounds.get(round % 4);
            Vector3f direction = round % 3 == 0 ? new Vector3f(0.6f, -0.8f, 0) : DOWN;
            int layers = round % 5 == 0 ? 2 : ALL;
            float reach = random.nextFloat(6);
            rays.begin(direction);
            for (int i = 0; i < 50; i++) {
                // Every fifth starts right over a vertex, and some start under the ground or beside it.
                Vector3f origin = new Vector3f(vertex(terrain.positions, random.nextInt(ROWS * COLUMNS)));
                float spread = i % 5 == 0 ? 0 : 2;
                rays.add(
                        origin.add(
                                spread * random.nextFloat(-1, 1),
                                random.nextFloat(-1, 4),
                                spread * random.nextFloat(-1, 1)),
                        reach);
            }
            ground.raycastAll(rays, layers);
            for (int i = 0; i < rays.size(); i++) {
                assertThat(rays.found(i))
                        .isEqualTo(ground.raycast(rays.origin(i, new Vector3f()), direction, reach, layers, hit));
                if (rays.found(i)) {
                    hits++;
                    assertThat(rays.distance(i)).isCloseTo(hit.distance(), within(1e-6f));
                    assertThat(rays.normal(i, new Vector3f()).angle(hit.normal()))
                            .isLessThan(1e-3f);
                }
            }
        }
        assertThat(hits).isBetween(2000, 10_000);
    }

    @Test
    void aBundleKeepsTheNearestHitWithinEachRayInWhateverOrderTheyCome() {
        Ground storeys = new Ground() {
            @Override
            public boolean raycast(Vector3fc origin, Vector3fc direction, float most, int layers, GroundHit dest) {
                throw new AssertionError("the bundle is answered at once");
            }

            @Override
            public void raycastAll(RayBundle rays, int layers) {
                for (float floor : new float[] {3, 6, 0, Float.NaN}) {
                    for (int ray = 0; ray < rays.size(); ray++) {
                        rays.hit(ray, rays.originY(ray) - floor, rays.originX(ray), floor, rays.originZ(ray));
                    }
                }
            }
        };
        RayBundle rays = new RayBundle(3)
                .add(new Vector3f(1, 7, 2), 10)
                .add(new Vector3f(1, 5, 2), 10)
                .add(new Vector3f(1, 2, 2), 0.25f);

        Ground.join(new PlaneGround(new Vector3f(0, 4, 0), UP), storeys).raycastAll(rays, ALL);

        assertThat(rays.distance(0)).isEqualTo(1);
        assertThat(rays.normal(0, new Vector3f())).isEqualTo(new Vector3f(1, 6, 2));
        assertThat(rays.distance(1)).as("the plane at 4").isEqualTo(1);
        assertThat(rays.found(2)).isFalse();
    }

    @Test
    void anEmptiedBundleHasNoneOfItsOldRays() {
        RayBundle rays = new RayBundle(1).add(UP, 1).hit(0, 1, 0, 1, 0).begin(DOWN);
        assertThatThrownBy(() -> rays.found(0)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> rays.hit(0, 1, 0, 1, 0)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aFullBundleRefusesAnotherRay() {
        assertThatThrownBy(() -> new RayBundle(1).add(UP, 1).add(UP, 1))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("room for 1");
    }

    @Test
    void aCellIsSplitFromItsFirstCornerToItsLast() {
        Ground ground = new HeightfieldGround(new Vector3f(10, 1, 20), 2, new float[][] {{0, 4}, {0, 0}});
        assertThat(distanceDown(ground, 11, 21, ALL)).isEqualTo(9);
        assertThat(distanceDown(ground, 11.5f, 20.5f, ALL)).isEqualTo(7);
        assertThat(hit.normal().distance(-2f / 3, 1f / 3, 2f / 3)).isLessThan(1e-6f);
        assertThat(distanceDown(ground, 12, 20, ALL)).isEqualTo(5);
        assertThat(distanceDown(ground, 12.001f, 21, ALL)).isNaN();
        assertThat(distanceDown(ground, 11, 19.999f, ALL)).isNaN();
    }

    @Test
    void aRayCountsFromItsOriginToItsEndAndAMissLeavesTheHitAlone() {
        Ground plane = new PlaneGround(new Vector3f(0, -1, 0), UP);
        List<Ground> flat = terrain(1, 0).grounds;
        for (Ground ground : List.of(plane, flat.get(0), flat.get(1))) {
            assertThat(ground.raycast(new Vector3f(0.3f, -1, 0.2f), DOWN, 0, ALL, hit))
                    .isTrue();
            assertThat(ground.raycast(UP, DOWN, 2, ALL, hit)).isTrue();
            assertThat(ground.raycast(UP, DOWN, 1.999f, ALL, hit)).isFalse();
            assertThat(ground.raycast(UP, UP, ENDLESS, ALL, hit)).isFalse();
            assertThat(ground.raycast(UP, new Vector3f(1, 0, 0), ENDLESS, ALL, hit))
                    .isFalse();
            assertThat(ground.raycast(UP, new Vector3f(), ENDLESS, ALL, hit)).isFalse();
            assertThat(ground.raycast(new Vector3f(Float.NaN), DOWN, ENDLESS, ALL, hit))
                    .isFalse();
            assertThat(ground.raycast(UP, DOWN, ENDLESS, ~1, hit)).isFalse();
            assertThat(hit.distance()).isEqualTo(2);
            assertThat(hit.normal().distance(UP)).isZero();
        }
    }

    @Test
    void joinedGroundsGiveTheNearestOnTheLayersAskedFor() {
        Ground water = new PlaneGround(new Vector3f(0, 3, 0), UP).onLayer(31);
        Ground bed = new PlaneGround(new Vector3f(), UP);
        for (Ground ground : List.of(Ground.join(water, bed), Ground.join(bed, water))) {
            assertThat(distanceDown(ground, 0, 0, ALL)).isEqualTo(7);
            assertThat(distanceDown(ground, 0, 0, 1)).isEqualTo(10);
            assertThat(distanceDown(ground, 0, 0, 2)).isNaN();
            assertThat(distanceDown(ground.onLayer(1), 0, 0, 2)).isEqualTo(7);
        }
    }

    @Test
    void nothingIsFoundWhereThereIsNoSurface() {
        assertThat(distanceDown(Ground.join(), 0, 0, ALL)).isNaN();
        assertThat(distanceDown(new MeshGround(new float[0], new int[0]), 0, 0, ALL))
                .isNaN();
        float[] line = {-1, 0, 0, 0, 0, 0, 1, 0, 0};
        assertThat(distanceDown(new MeshGround(line, new int[] {0, 1, 2}), 0, 0, ALL))
                .isNaN();
    }

    @Test
    void raysAllocateNothing() {
        Ground ground = Ground.join(terrain(1, 1).grounds).onLayer(2);
        Vector3f origin = new Vector3f();
        Vector3f slant = new Vector3f(1, -2, 0.5f).normalize();
        assertThat(Garbage.bytes(1000, i -> ground.raycast(origin.set(i * 0.01f - 6, 3, 0), slant, 20, ALL, hit)))
                .isZero();
    }

    @Test
    void threadsThatShareAGroundGetTheSameAnswers() {
        Ground ground = Ground.join(terrain(1, 1).grounds);
        IntToDoubleFunction cast = i -> {
            GroundHit own = new GroundHit();
            return ground.raycast(new Vector3f(i * 4e-4f - 5, 9, i % 7 - 3), DOWN, 20, ALL, own) ? own.distance() : -1;
        };
        assertThat(IntStream.range(0, 20_000).parallel().mapToDouble(cast).toArray())
                .isEqualTo(IntStream.range(0, 20_000).mapToDouble(cast).toArray());
    }

    @Test
    void mistakesNameTheirPlace() {
        assertThatThrownBy(() -> new HeightfieldGround(UP, 1, new float[][] {{0, 0}, {0}}))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("row 1");
        assertThatThrownBy(() -> new HeightfieldGround(UP, 1, new float[][] {{0, 0}, {0, Float.NaN}}))
                .hasMessageContaining("height 1 in row 1");
        assertThatThrownBy(() -> new HeightfieldGround(UP, 0, new float[2][2])).hasMessageContaining("spacing is 0");
        assertThatThrownBy(() -> new HeightfieldGround(UP, 1, new float[0][])).hasMessageContaining("two rows");
        assertThatThrownBy(() -> new MeshGround(new float[9], new int[] {0, 1, 3}))
                .hasMessageContaining("vertex 3");
        assertThatThrownBy(() -> new MeshGround(new float[8], new int[3])).hasMessageContaining("8 coordinates");
        assertThatThrownBy(() -> Ground.join().onLayer(32)).hasMessageContaining("from 0 to 31");
    }

    private float distanceDown(Ground ground, float x, float z, int layers) {
        return ground.raycast(new Vector3f(x, 10, z), DOWN, ENDLESS, layers, hit) ? hit.distance() : Float.NaN;
    }

    private int hitsCheckedByBruteForce(Ground ground, float[] positions, int[] indices, float unit) {
        int hits = 0;
        for (int ray = 0; ray < 2000; ray++) {
            Vector3f origin = randomVector().mul(3 * unit);
            Vector3f direction = randomVector();
            if (ray % 2 == 0) {
                direction.setComponent(random.nextInt(3), 0).setComponent(random.nextInt(3), -0f);
            }
            direction.normalize();
            float reach = ray % 3 == 0 ? 3 * unit : ENDLESS;
            double nearest = ENDLESS;
            Vector3d normal = new Vector3d();
            for (int i = 0; i < indices.length; i += 3) {
                Vector3d a = vertex(positions, indices[i]);
                Vector3d b = vertex(positions, indices[i + 1]);
                Vector3d c = vertex(positions, indices[i + 2]);
                double distance = Intersectiond.intersectRayTriangle(
                        new Vector3d(origin), new Vector3d(direction), a, b, c, 1e-60);
                if (distance >= 0 && distance < Math.min(nearest, reach)) {
                    nearest = distance;
                    b.sub(a).cross(c.sub(a), normal).normalize();
                }
            }
            assertThat(ground.raycast(origin, direction, reach, ALL, hit)).isEqualTo(nearest < ENDLESS);
            if (nearest < ENDLESS) {
                hits++;
                double facing = ground instanceof MeshGround ? -normal.dot(new Vector3d(direction)) : normal.y;
                assertThat(hit.distance() / nearest).isCloseTo(1, within(1e-6));
                assertThat(normal.mul(Math.signum(facing)).distance(new Vector3d(hit.normal())))
                        .isLessThan(1e-6);
            }
        }
        return hits;
    }

    private Terrain terrain(float unit, float roughness) {
        Vector3f origin = new Vector3f(-6, -1, -4).mul(unit);
        float[][] rows = new float[ROWS][COLUMNS];
        float[] positions = new float[3 * ROWS * COLUMNS];
        for (int vertex = 0; vertex < ROWS * COLUMNS; vertex++) {
            int x = vertex % COLUMNS, z = vertex / COLUMNS;
            rows[z][x] = random.nextInt(256) / 256f * roughness * unit;
            positions[3 * vertex] = origin.x + x * unit;
            positions[3 * vertex + 1] = origin.y + rows[z][x];
            positions[3 * vertex + 2] = origin.z + z * unit;
        }
        int[] indices = IntStream.range(0, (ROWS - 1) * COLUMNS)
                .filter(v -> v % COLUMNS < COLUMNS - 1)
                .flatMap(v -> Arrays.stream(new int[] {v, v + 1, v + COLUMNS + 1, v, v + COLUMNS, v + COLUMNS + 1}))
                .toArray();
        return new Terrain(
                positions,
                indices,
                List.of(new HeightfieldGround(origin, unit, rows), new MeshGround(positions, indices)));
    }

    private Vector3f randomVector() {
        return new Vector3f(
                (float) random.nextGaussian(), (float) random.nextGaussian(), (float) random.nextGaussian());
    }

    private static Vector3d vertex(float[] positions, int index) {
        return new Vector3d(positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]);
    }
}
