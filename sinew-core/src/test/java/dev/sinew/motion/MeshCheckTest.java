package dev.sinew.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** A person in a T-pose, made of boxes. */
class MeshCheckTest {
    private static final int[] BOX = {
        0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5
    };

    private final Skeleton skeleton = Figures.person();
    private final Humanoid body = Humanoid.detect(skeleton);
    private final SkinnedMesh.Builder mesh = SkinnedMesh.builder(skeleton);

    /** Fixes a box to a joint, between two corners in model space at rest. */
    private void box(String joint, float... corners) {
        float[] points = new float[24];
        Vector3f origin = new Pose(skeleton).modelPosition(skeleton.joint(joint), new Vector3f());
        for (int i = 0; i < points.length; i++) {
            int axis = i % 3;
            points[i] = corners[axis + 3 * (((i / 3) >> axis) & 1)] - origin.get(axis);
        }
        mesh.addRigid(joint, points, BOX, skeleton.joint(joint));
    }

    private Clip held(String joint, Quaternionf turn, int frames) {
        float[] values = new float[4 * frames];
        for (int i = 0; i < values.length; i++) {
            values[i] = new float[] {turn.x, turn.y, turn.z, turn.w}[i % 4];
        }
        return Clip.builder(skeleton, "held")
                .rotation(skeleton.joint(joint), KeyTimes.evenly(frames, 1 / 30.0), values)
                .build();
    }

    private Cleaner cleaner() {
        return Cleaner.of(body).withMesh(mesh.build()).withFloor(0);
    }

    @Test
    void depthsAreThoseOfTheLowestCornersAndLeaveOutScenery() {
        box("leftFoot", 0.05f, -0.03f, -0.05f, 0.13f, 0.05f, 0.2f);
        box("tail6", -0.1f, -0.2f, -0.8f, 0.1f, 1, -0.7f);
        box("armature", -5, -1, -5, 5, 0, 5);

        Quality quality = cleaner().check(held("head", new Quaternionf(), 5));

        assertThat(quality.soleDepth().orElseThrow().mean()).isCloseTo(0.03f / body.legLength(), within(1e-5f));
        Quality.Fault deepest = quality.bodyDepth().orElseThrow().worst(1).get(0);
        assertThat(deepest.value()).isCloseTo(0.2f / body.legLength(), within(1e-5f));
        assertThat(skeleton.name(deepest.joint())).isEqualTo("tail6");
        assertThat(quality.selfIntersection()).isEmpty();
    }

    @Test
    void aForearmFoldedIntoTheTrunkIsInsideByItsShareOfTheArea() {
        // The elbow is at x = 0.48. Folded back, the rod runs from there to -0.02, and the trunk ends at 0.28.
        box("leftLowerArm", 0.48f, 1.41f, -0.01f, 0.98f, 1.43f, 0.01f);
        box("chest", -0.28f, 1, -0.2f, 0.28f, 1.6f, 0.2f);
        Clip folded = held("leftLowerArm", new Quaternionf().rotateY((float) Math.PI), 5);
        float end = 0.02f * 0.02f, sides = 4 * 0.02f;

        Measurement inside = cleaner().check(folded).selfIntersection().orElseThrow();

        assertThat(inside.mean()).isCloseTo((0.3f * sides + end) / (0.5f * sides + 2 * end), within(0.02f));
        assertThat(inside.worst(1).get(0).joint()).isEqualTo(body.joint(Slot.LEFT_LOWER_ARM));
        assertThat(cleaner()
                        .check(held("head", new Quaternionf(), 5))
                        .selfIntersection()
                        .orElseThrow()
                        .max())
                .isZero();
    }

    @Test
    void whatIsBuriedAsModelledIsNoFault() {
        box("leftLowerArm", 0.48f, 1.41f, -0.01f, 0.98f, 1.43f, 0.01f);
        box("chest", -0.7f, 1, -0.2f, 0.7f, 1.6f, 0.2f);

        assertThat(cleaner()
                        .check(held("head", new Quaternionf(), 5))
                        .selfIntersection()
                        .orElseThrow()
                        .max())
                .isZero();
    }

    @Test
    void aCollarbonesRollIsMeasuredApartFromItsShrugAndWithNoMesh() {
        Quaternionf shruggedAndRolled = new Quaternionf().rotateZ(0.4f).rotateX((float) Math.toRadians(-70));

        Quality quality = Cleaner.of(body).check(held("rightShoulder", shruggedAndRolled, 5));

        Quality.Fault worst = quality.collarRoll().orElseThrow().worst(1).get(0);
        assertThat(worst.value()).isCloseTo(70, within(0.01f));
        assertThat(worst.joint()).isEqualTo(body.joint(Slot.RIGHT_SHOULDER));
        assertThat(quality.soleDepth()).isEmpty();
        assertThat(quality.bodyDepth()).isEmpty();
    }

    @Test
    void aLongClipIsMeasuredAtAStrideAndTheFramesBetweenHold() {
        box("leftFoot", 0.05f, -0.03f, -0.05f, 0.13f, 0.05f, 0.2f);
        box("leftLowerArm", 0.48f, 1.41f, -0.01f, 0.98f, 1.43f, 0.01f);

        Quality quality = cleaner().check(held("head", new Quaternionf(), 1500));

        Measurement soles = quality.soleDepth().orElseThrow();
        assertThat(soles.stride()).isEqualTo(3);
        assertThat(quality.selfIntersection().orElseThrow().stride()).isEqualTo(5);
        assertThat(soles.value(1499)).isCloseTo(0.03f / body.legLength(), within(1e-5f));
        assertThat(soles.worst(9)).hasSize(9).allMatch(fault -> fault.frame() % 3 == 0);
    }

    @Test
    void anotherSkeletonsMeshIsRefused() {
        assertThatThrownBy(() -> Cleaner.of(body)
                        .withMesh(SkinnedMesh.builder(Figures.leg()).build()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("another skeleton");
    }
}
