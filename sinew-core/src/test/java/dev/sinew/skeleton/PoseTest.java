package dev.sinew.skeleton;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.math.Orientation;
import dev.sinew.testing.Garbage;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class PoseTest {
    private final Random random = new Random(2);

    @Test
    void modelTransformsEqualTheMatrixProductAfterAnyEdits() {
        Pose pose = randomPose(150, false);
        for (int edit = 0; edit < 5000; edit++) {
            int joint = random.nextInt(150);
            switch (random.nextInt(5)) {
                case 0 -> pose.setTranslation(joint, vector());
                case 1 -> pose.setRotation(joint, rotation());
                case 2 -> pose.setScale(joint, scale(false));
                case 3 -> pose.modelMatrices();
                default -> pose.turnInParent(joint, rotation());
            }
            int asked = random.nextInt(150);
            Matrix4f expected = product(pose, asked);
            assertClose(pose.modelMatrix(asked, new Matrix4f()), expected);
            Vector3f point = vector();
            assertThat(pose.pointFromModel(asked, expected.transformPosition(point, new Vector3f()), new Vector3f())
                            .distance(point))
                    .isLessThan(1e-4f);
        }
    }

    @Test
    void modelRotationsAndTurnsHoldUnderMirrors() {
        Pose pose = randomPose(70, true);
        for (int edit = 0; edit < 2000; edit++) {
            int joint = random.nextInt(70);
            Quaternionf turn = rotation();
            Matrix4f before = product(pose, joint);
            Vector3f position = before.getTranslation(new Vector3f());
            boolean mirrored = before.determinant() < 0;
            Orientation orientation = pose.modelOrientation(joint, new Orientation());
            assertThat(orientation.mirrored()).isEqualTo(mirrored);
            assertClose(
                    new Matrix4f()
                            .translation(position)
                            .rotate(orientation.rotation())
                            .scale(mirrored ? -1 : 1, 1, 1),
                    before);
            assertClose(
                    product(pose.turnInModel(joint, turn), joint),
                    new Matrix4f().rotation(turn).mul(before).setTranslation(position));
            assertClose(
                    product(pose.setModelRotation(joint, turn), joint),
                    new Matrix4f().translation(position).rotate(turn).scale(mirrored ? -1 : 1, 1, 1));
        }
    }

    @Test
    void aSkinningMatrixIsTheModelMatrixTimesTheInverseBind() {
        Pose pose = randomPose(9, false);
        Matrix4f inverseBind = product(pose, 7).invert();
        pose.setRotation(7, rotation());
        float[] matrices =
                new Skin(new int[] {2, 7}, List.of(new Matrix4f(), inverseBind)).matrices(pose, new float[32]);
        assertClose(new Matrix4f().set(matrices, 0), product(pose, 2));
        assertClose(new Matrix4f().set(matrices, 16), product(pose, 7).mul(inverseBind));
    }

    @Test
    void aNameIsFoundByItsPathAndAMistakeIsExplained() {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("Bone", builder.add("Left", Skeleton.NONE, 0, 0, 0), 0, 0, 0);
        builder.add("Bone", builder.add("Right", Skeleton.NONE, 0, 0, 0), 0, 0, 0);
        Skeleton skeleton = builder.build();
        assertThat(skeleton.joint("Right/Bone")).isEqualTo(3);
        assertThat(skeleton.find("ight/Bone")).isEmpty();
        assertThat(skeleton.commonAncestor(1, 3)).isEqualTo(Skeleton.NONE);
        assertThatThrownBy(() -> skeleton.joint("Bone")).hasMessageContainingAll("ambiguous", "Left/Bone");
        assertThatThrownBy(() -> skeleton.joint("Rigth")).hasMessageContaining("\"Right\"");
    }

    @Test
    void aChainOfTenThousandJointsIsPosedWithoutGarbage() {
        Skeleton.Builder builder = Skeleton.builder();
        for (int joint = 0; joint < 10_000; joint++) {
            builder.add("", joint - 1, 0, 1, 0);
        }
        Pose pose = new Pose(builder.build());
        Quaternionf halfTurn = new Quaternionf(0, 0, 1, 0);
        Vector3f tip = new Vector3f();
        assertThat(Garbage.bytes(
                        20, i -> pose.setToRest().turnInModel(4999, halfTurn).modelPosition(9999, tip)))
                .isZero();
        assertThat(tip.length()).isZero();
        assertThat(pose.skeleton().chain(0, 9999)).hasSize(10_000);
    }

    private static Matrix4f product(Pose pose, int joint) {
        Matrix4f product = new Matrix4f();
        for (int above = joint; above != Skeleton.NONE; above = pose.skeleton().parent(above)) {
            new Matrix4f()
                    .translationRotateScale(
                            pose.translation(above, new Vector3f()),
                            pose.rotation(above, new Quaternionf()),
                            pose.scale(above, new Vector3f()))
                    .mul(product, product);
        }
        return product;
    }

    private static void assertClose(Matrix4f actual, Matrix4f expected) {
        assertThat(actual.equals(expected, 1e-4f))
                .as("%s should be%n%s", actual, expected)
                .isTrue();
    }

    private Pose randomPose(int joints, boolean unitScales) {
        Skeleton.Builder builder = Skeleton.builder();
        for (int joint = 0; joint < joints; joint++) {
            builder.add("", random.nextInt(-1, joint), vector(), rotation(), scale(unitScales));
        }
        return new Pose(builder.build());
    }

    private Vector3f scale(boolean unit) {
        Vector3f v = vector();
        Vector3f signs = new Vector3f(Math.signum(v.x), Math.signum(v.y), Math.signum(v.z));
        return unit ? signs : signs.fma(0.3f, vector());
    }

    private Vector3f vector() {
        return new Vector3f(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1));
    }

    private Quaternionf rotation() {
        return new Quaternionf().rotationAxis(random.nextFloat(6), vector()).normalize();
    }
}
