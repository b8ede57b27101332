package dev.sinew.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SkinnedMeshTest {
    private static final int SHOULDER = 1, ELBOW = 2, HAND = 3;
    private static final Skeleton ARM = arm();

    /** It lists the elbow first, so that its numbers are not the skeleton's. */
    private static final Skin SKIN = new Skin(
            new int[] {ELBOW, SHOULDER},
            List.of(new Matrix4f().translation(-1, -5, 0), new Matrix4f().translation(0, -5, 0)));

    private static final float[] POINTS = {0, 6, 0, 1, 6, 0, 2, 5, 0};
    private static final int[] TRIANGLE = {0, 1, 2};

    private static Skeleton arm() {
        Skeleton.Builder arm = Skeleton.builder();
        arm.add("root", Skeleton.NONE, 0, 0, 0);
        arm.add("shoulder", 0, 0, 5, 0);
        arm.add("elbow", SHOULDER, 1, 0, 0);
        arm.add("hand", ELBOW, 1, 0, 0);
        return arm.build();
    }

    private static SkinnedMesh sleeveAndSword() {
        return SkinnedMesh.builder(ARM)
                .addSkinned(
                        "sleeve", POINTS, TRIANGLE, SKIN, new int[] {1, 0, 0, 1, 0, 9}, new float[] {1, 0, 1, 3, 2, 0})
                .addRigid("sword", new float[] {0, 0, 0, 1, 0, 0, 0, 0, 1}, TRIANGLE, HAND)
                .build();
    }

    @Test
    void aBentElbowCarriesEachVertexByItsWeights() {
        SkinnedMesh mesh = sleeveAndSword();
        Pose pose = new Pose(ARM).setRotation(ELBOW, new Quaternionf().rotationZ((float) Math.PI / 2));
        // The elbow alone would take the second vertex to (0, 5, 0), and has a quarter of it.
        float[] expected = {0, 6, 0, 0.75f, 5.75f, 0, 1, 6, 0, 1, 6, 0, 1, 7, 0, 1, 6, 1};
        assertThat(mesh.positions(pose, new float[18])).containsExactly(expected, within(1e-5f));
        for (int vertex = 0; vertex < 6; vertex++) {
            assertThat(mesh.position(vertex, pose, new Vector3f())
                            .distance(expected[3 * vertex], expected[3 * vertex + 1], expected[3 * vertex + 2]))
                    .isLessThan(1e-5f);
        }
    }

    @Test
    void influencesAreTheSkeletonsJointsHeaviestFirst() {
        SkinnedMesh mesh = sleeveAndSword();
        assertThat(IntStream.range(0, 6).map(mesh::influenceCount)).containsExactly(1, 2, 1, 1, 1, 1);
        assertThat(IntStream.range(0, 6).map(mesh::mainJoint))
                .containsExactly(SHOULDER, SHOULDER, ELBOW, HAND, HAND, HAND);
        assertThat(mesh.joint(1, 1)).isEqualTo(ELBOW);
        assertThat(List.of(mesh.weight(1, 0), mesh.weight(1, 1))).containsExactly(0.75f, 0.25f);
        assertThat(IntStream.range(0, 4).filter(mesh::holdsSkin)).containsExactly(SHOULDER, ELBOW, HAND);
        assertThat(mesh.parts())
                .extracting(MeshPart::name, MeshPart::firstVertex, MeshPart::vertexCount, MeshPart::isRigid)
                .containsExactly(tuple("sleeve", 0, 3, false), tuple("sword", 3, 3, true));
    }

    @Test
    void aRepeatedJointCountsOnceAndAVertexWithNoWeightFollowsItsFirst() {
        SkinnedMesh mesh = SkinnedMesh.builder(ARM)
                .addSkinned("", POINTS, TRIANGLE, SKIN, new int[] {0, 1, 0, 1, 0, 0, 0, 0, 0}, new float[] {
                    3, 4, 3, 0, 0, 0, 1, 0, 0
                })
                .build();
        assertThat(mesh.influenceCount(0)).isEqualTo(2);
        assertThat(mesh.mainJoint(0)).isEqualTo(ELBOW);
        assertThat(mesh.weight(0, 0)).isEqualTo(0.6f);
        assertThat(mesh.mainJoint(1)).isEqualTo(SHOULDER);
        assertThat(mesh.weight(1, 0)).isEqualTo(1);
    }

    @Test
    void aWeightLeftByRoundingHoldsNoSkin() {
        SkinnedMesh mesh = SkinnedMesh.builder(ARM)
                .addSkinned("", new float[3], new int[0], SKIN, new int[] {0, 1}, new float[] {1, 1e-4f})
                .build();
        assertThat(IntStream.range(0, 4).filter(mesh::holdsSkin)).containsExactly(ELBOW);
    }

    @Test
    void aMirroredJointTurnsItsTrianglesOver() {
        SkinnedMesh mesh = sleeveAndSword();
        assertThat(mesh.triangles()).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(mesh.triangles(new Pose(ARM).setScale(HAND, new Vector3f(-1, 1, 1))))
                .containsExactly(0, 1, 2, 3, 5, 4);
    }

    @Test
    void theCallersArraysAreCopied() {
        float[] points = POINTS.clone();
        int[] triangle = TRIANGLE.clone();
        SkinnedMesh mesh =
                SkinnedMesh.builder(ARM).addRigid("", points, triangle, 0).build();
        points[1] = triangle[1] = 0;
        assertThat(mesh.positions(new Pose(ARM), new float[9])).containsExactly(POINTS);
        assertThat(mesh.triangles()).containsExactly(TRIANGLE);
    }

    @Test
    void aPartThatIsNotSoundIsRefusedWithItsNameAndTheCause() {
        int[] joints = {0, 1, 0};
        assertRefused(mesh -> mesh.addRigid("hat", new float[4], new int[0], 0), "4 coordinates");
        assertRefused(mesh -> mesh.addRigid("hat", new float[] {0, Float.NaN, 0}, new int[0], 0), "vertex 0 has");
        assertRefused(mesh -> mesh.addRigid("hat", POINTS, new int[] {0, 1, 3}, 0), "index 3 is outside the 3");
        assertRefused(mesh -> mesh.addRigid("hat", POINTS, TRIANGLE, 4), "the skeleton has no joint 4");
        assertRefused(mesh -> mesh.addSkinned("hat", POINTS, TRIANGLE, SKIN, joints, new float[6]), "6 weights");
        assertRefused(
                mesh -> mesh.addSkinned("hat", POINTS, TRIANGLE, SKIN, joints, new float[] {1, -1, 1}),
                "vertex 1 has the weight -1");
        assertRefused(
                mesh -> mesh.addSkinned("hat", POINTS, TRIANGLE, SKIN, new int[] {0, 1, 2}, new float[] {1, 1, 1}),
                "vertex 2: the skin has no joint 2");
        assertThatThrownBy(() -> sleeveAndSword().positions(new Pose(ARM), new float[17]))
                .hasMessage("dest holds 17 floats; the mesh needs 18");
    }

    private static void assertRefused(Consumer<SkinnedMesh.Builder> add, String cause) {
        assertThatThrownBy(() -> add.accept(SkinnedMesh.builder(ARM)))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("part \"hat\": ")
                .hasMessageContaining(cause);
    }
}
