package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.internal.DemoScene;
import dev.sinew.skeleton.Pose;
import java.util.EnumSet;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MannequinTest {
    private static final Model MANNEQUIN = Mannequin.model();
    private static final Clip WALK = MANNEQUIN.clip("walk");

    @Test
    void hasEverySlotButTheJawAndItsStatedHeight() {
        assertThat(MANNEQUIN.warnings()).isEmpty();
        for (Slot slot : EnumSet.complementOf(EnumSet.of(Slot.JAW))) {
            assertThat(MANNEQUIN.skeleton().names()).containsOnlyOnce(slot.key());
        }
        assertThat(at(new Pose(MANNEQUIN.skeleton()), "headTip").y).isCloseTo(1.75f, within(1e-5f));
    }

    @Test
    void clipsEndAsTheyBegin() {
        assertThat(MANNEQUIN.clips()).extracting(Clip::name).containsExactly("idle", "walk");
        for (Clip clip : MANNEQUIN.clips()) {
            assertThat(pose(clip, clip.duration()).modelMatrices())
                    .containsExactly(pose(clip, 0).modelMatrices(), within(1e-4f));
        }
    }

    @Test
    void aPlantedFootStandsStillAtTheWalkingSpeed() {
        Vector3f planted = at(pose(WALK, 0.15f), "leftToes");
        for (float time = 0.15f; time < 0.54f; time += 0.007f) {
            Vector3f toes = at(pose(WALK, time), "leftToes").add(0, 0, Mannequin.WALK_SPEED * (time - 0.15f));
            assertThat(toes.distance(planted)).isLessThan(0.001f);
        }
    }

    @Test
    void kneesNeitherLockNorPopAndToesStayAboveTheFloor() {
        float restHeight = at(new Pose(MANNEQUIN.skeleton()), "leftToes").y;
        double before = kneeBend(pose(WALK, 0));
        for (int frame = 1; frame <= 60 * WALK.duration(); frame++) {
            Pose pose = pose(WALK, frame / 60f);
            assertThat(kneeBend(pose)).isBetween(5.0, 70.0).isCloseTo(before, within(7.0));
            assertThat(at(pose, "leftToes").y).isGreaterThan(restHeight - 0.001f);
            before = kneeBend(pose);
        }
    }

    @Test
    void theDemoWalksOnWithBothGripsInReach() {
        Clip demo = ModelBaker.of(DemoScene.model())
                .rig(RigFiles.parse(DemoScene.rigText(), "demo"))
                .bake()
                .model()
                .clip("demo");
        for (float time = 0; time < demo.duration(); time += 0.1f) {
            Pose pose = pose(demo, time);
            assertThat(at(pose, "root").mul(1, 0, 1).distance(0, 0, Mannequin.WALK_SPEED * time))
                    .isLessThan(1e-4f);
            Vector3f face = pose.vectorToModel(pose.skeleton().joint("head"), new Vector3f(0, 0, 1), new Vector3f());
            assertThat(Math.toDegrees(face.angle(at(pose, "ball").sub(at(pose, "head")))))
                    .isLessThan(1);
            assertThat(at(pose, "ball").z).isGreaterThan(at(pose, "head").z + 0.5f);
            for (String side : new String[] {"left", "right"}) {
                assertThat(at(pose, side + "Grip").distance(at(pose, side + "UpperArm")))
                        .isBetween(0.3f, 0.5f);
            }
        }
    }

    @Test
    void theDemosRigFitsThePlainMannequin() {
        BakedModel baked = ModelBaker.of(Mannequin.model())
                .rig(RigFiles.parse(DemoScene.rigText(), "demo"))
                .clip("walk")
                .duration(2)
                .bake();
        assertThat(baked.warnings()).isEmpty();
        assertThat(at(pose(baked.model().clip("walk"), 2), "root").z)
                .isCloseTo(2 * Mannequin.WALK_SPEED, within(1e-4f));
    }

    @Test
    void theDemosGroundOutlastsTheWalk() {
        JsonNode field = JsonMapper.shared().readTree(DemoScene.rigText()).at("/ground/heightfield");
        double end = field.at("/origin/2").asDouble()
                + field.get("spacing").asDouble() * (field.get("rows").size() - 1);
        assertThat(end)
                .isGreaterThan(
                        Mannequin.WALK_SPEED * DemoScene.model().clip("demo").duration() + 1.0);
    }

    private static Pose pose(Clip clip, float time) {
        return clip.sample(time, new Pose(clip.skeleton()));
    }

    private static Vector3f at(Pose pose, String joint) {
        return pose.modelPosition(pose.skeleton().joint(joint), new Vector3f());
    }

    private static double kneeBend(Pose pose) {
        Vector3f thigh = at(pose, "leftLowerLeg").sub(at(pose, "leftUpperLeg"));
        return Math.toDegrees(thigh.angle(at(pose, "leftFoot").sub(at(pose, "leftLowerLeg"))));
    }
}
