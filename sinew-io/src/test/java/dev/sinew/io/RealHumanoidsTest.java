package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import dev.sinew.testing.RealData;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RealHumanoidsTest {
    private static final String OTHERS =
            "(Fox|Interpolation|Recursive|RiggedSimple|Simple|m2m_snake|m2m_spider|pybvh_rotation).*";
    private static final String Z_UP = "(fair_dab|makehuman|pybvh_mixed).*";

    @TestFactory
    Stream<DynamicTest> bipedsMapWithAndWithoutNamesAndNothingElseDoes() {
        return RealData.all().stream()
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
    }

    private static void check(Path file) throws Exception {
        String name = file.getFileName().toString();
        Skeleton skeleton = Models.read(file).skeleton();
        if (name.matches(OTHERS)) {
            assertThat(Humanoid.find(skeleton)).isEmpty();
            assertThat(Humanoid.find(nameless(skeleton))).isEmpty();
            return;
        }
        Humanoid body = Humanoid.detect(skeleton);
        Vector3f up = name.matches(Z_UP) ? new Vector3f(0, 0, 1) : new Vector3f(0, 1, 0);
        assertThat(body.up(new Vector3f()).distance(up)).isZero();
        assertThat(body.ankleHeight() / body.legLength()).isBetween(0f, 0.4f);
        Pose pose = body.referencePose(new Pose(skeleton));
        Vector3f left = up.cross(body.forward(new Vector3f()), new Vector3f());
        Vector3f across = at(pose, body, Slot.LEFT_UPPER_ARM).sub(at(pose, body, Slot.RIGHT_UPPER_ARM));
        assertThat(across.normalize().dot(left)).isGreaterThan(0.98f);
        for (Slot knee : List.of(Slot.LEFT_LOWER_LEG, Slot.RIGHT_LOWER_LEG)) {
            Vector3f axis = pose.vectorToModel(body.joint(knee), body.hingeAxis(knee, new Vector3f()), new Vector3f());
            assertThat(axis.normalize().dot(left)).as("knees fold backwards").isGreaterThan(0.85f);
        }
        Humanoid byShape = Humanoid.detect(nameless(skeleton));
        for (Slot slot : Slot.values()) {
            // The kaiju's leg has three long bones, and which end is the foot is a matter of naming.
            if (slot.isRequired() && !(name.contains("kaiju") && slot.key().endsWith("Foot"))) {
                assertThat(byShape.joint(slot)).as(slot.key()).isEqualTo(body.joint(slot));
            }
        }
    }

    @Test
    void aBodyLeftInMidStrideStandsAsItsSkinWasBound() {
        Model model = Models.read(RealData.file("characters/gdquest_mannequiny.glb"));
        Skeleton skeleton = model.skeleton();
        Humanoid body = Humanoid.detect(skeleton);
        Skin skin = model.skins().get(0);
        float[] matrices = skin.matrices(body.referencePose(new Pose(skeleton)), new float[16 * skin.size()]);
        for (int i = 0; i < skin.size(); i++) {
            Matrix3f turn = new Matrix3f(new Matrix4f().set(matrices, 16 * i));
            assertThat(turn.equals(new Matrix3f(), 1e-3f))
                    .as("the mesh is undeformed at %s", i)
                    .isTrue();
        }
        Skeleton bare = nameless(skeleton.withHints(skeleton.hints().withSamples(List.of())));
        assertThat(Humanoid.detect(bare).joint(Slot.LEFT_HAND)).isEqualTo(body.joint(Slot.LEFT_HAND));
    }

    private static Vector3f at(Pose pose, Humanoid body, Slot slot) {
        return pose.modelPosition(body.joint(slot), new Vector3f());
    }

    private static Skeleton nameless(Skeleton skeleton) {
        Skeleton.Builder builder = Skeleton.builder();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            builder.add(
                    "n" + joint,
                    skeleton.parent(joint),
                    skeleton.restTranslation(joint, new Vector3f()),
                    skeleton.restRotation(joint, new Quaternionf()),
                    skeleton.restScale(joint, new Vector3f()));
        }
        return builder.build().withHints(skeleton.hints().withSlots(Map.of()));
    }
}
