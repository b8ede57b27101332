package dev.sinew.avoid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.limb.LimbIk;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.BodyPart;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoBoneSolver;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class AvoidTest {
    private final Humanoid body = Humanoid.detect(Figures.person());
    private final Skeleton skeleton = body.skeleton();

    /** A figure made of boxes, whose trunk is 0.5 wide and 0.3 deep, with a head of 0.5 each way. */
    private SkinnedMesh boxes() {
        SkinnedMesh.Builder mesh = SkinnedMesh.builder(skeleton);
        box(mesh, "hips", -0.25f, -0.1f, -0.15f, 0.25f, 0.5f, 0.15f);
        box(mesh, "head", -0.25f, 0, -0.25f, 0.25f, 0.5f, 0.25f);
        box(mesh, "leftHand", 0, -0.03f, -0.03f, 0.15f, 0.03f, 0.03f);
        for (String side : List.of("left", "right")) {
            box(mesh, side + "LowerLeg", -0.07f, -0.41f, -0.07f, 0.07f, 0, 0.07f);
            box(mesh, side + "Foot", -0.06f, -0.08f, -0.12f, 0.06f, 0, 0.35f);
        }
        return mesh.build();
    }

    private void box(SkinnedMesh.Builder mesh, String joint, float... bounds) {
        float[] points = new float[24];
        for (int i = 0; i < points.length; i++) {
            points[i] = bounds[i % 3 + 3 * (((i / 3) >> (i % 3)) & 1)];
        }
        int[] triangles = {
            0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5
        };
        mesh.addRigid(joint, points, triangles, skeleton.joint(joint));
    }

    private Rig rig() {
        return new Rig(body).shape(BodyShape.fit(body, boxes()));
    }

    @Test
    void theFittedTrunkIsFlatWhereTheBoxIs() {
        PosedShape shape = new PosedShape(body, BodyShape.fit(body, boxes()).parts());
        shape.moveBody(shape.reference);
        Vector3f normal = new Vector3f();
        for (float x : new float[] {-0.1f, 0, 0.1f}) {
            assertThat(shape.capsule(BodyPart.BELLY).distance(new Vector3f(x, 1.12f, 0.17f), 1, normal))
                    .isCloseTo(0.02f, within(0.01f));
            assertThat(normal.z).isGreaterThan(0.97f);
        }
        assertThat(shape.capsule(BodyPart.BELLY).distance(new Vector3f(0.2f, 1.12f, 0), 1, normal))
                .isCloseTo(-0.05f, within(0.01f));
    }

    @Test
    void theSoleIsAsLongAsTheShoe() {
        FootShape sole = BodyShape.fit(body, boxes()).sole(Slot.LEFT_FOOT);
        Pose rest = new Pose(skeleton);
        float ankle = Figures.position(rest, "leftFoot").z;
        assertThat(sole.heel(rest, new Vector3f()).z - ankle).isCloseTo(-0.12f, within(1e-4f));
        assertThat(sole.toe(rest, new Vector3f()).z - ankle).isCloseTo(0.35f, within(1e-4f));
    }

    @Test
    void aHandThatIkDrivesIntoTheTrunkStopsAtItsFrontWithoutAJump() {
        Rig rig = rig();
        Target target = Target.inWorld();
        rig.add(LimbIk.of(body, Slot.LEFT_HAND).target(target));
        Avoid avoid = rig.add(Avoid.of(body));
        Pose animated = Figures.sway(0, new Pose(skeleton)), pose = new Pose(skeleton);
        Vector3f last = null;
        for (int frame = 0; frame <= 60; frame++) {
            target.position(0.1f, 1.15f, 0.4f - 0.4f * frame / 60);
            rig.solve(animated, 1 / 60f, pose);
            Vector3f palm = pose.pointToModel(skeleton.joint("leftHand"), new Vector3f(0.075f, 0, 0), new Vector3f());
            assertThat(palm.z).isGreaterThan(0.15f + 0.02f);
            assertThat(palm.distance(last == null ? palm : last)).isLessThan(0.015f);
            last = palm;
        }
        // The fingers may meet the trunk first, and the palm is half a hand behind them.
        assertThat(last.z).isLessThan(0.15f + 0.075f + 0.045f);
        assertThat(avoid.status().reached()).isTrue();
    }

    @Test
    void aHeadIsRaisedOutOfTheFloorOfOneWhoLies() {
        Rig rig = rig();
        rig.add(Avoid.of(body).parts(Avoid.Part.HEAD));
        Pose lying = new Pose(skeleton).setTranslation(skeleton.joint("hips"), new Vector3f(0, 0.15f, 0));
        Figures.turn(lying, "hips", -(float) Math.PI / 2, 0, 0);
        Pose pose = rig.solve(lying, 0, new Pose(skeleton));
        for (float y : new float[] {0, 0.5f}) {
            assertThat(pose.pointToModel(skeleton.joint("head"), new Vector3f(0, y, -0.25f), new Vector3f()).y)
                    .isBetween(-0.02f, 0.2f);
        }
    }

    @Test
    void aSwingingFootGoesRoundTheStandingLegWhichStays() {
        Rig rig = rig();
        rig.add(Avoid.of(body).parts(Avoid.Part.LEGS));
        Pose animated = new Pose(skeleton), pose = new Pose(skeleton);
        Vector3f standing = Figures.position(animated, "rightFoot");
        TwoBoneSolver swing = TwoBoneSolver.of(body, Slot.LEFT_FOOT);
        for (int frame = 0; frame <= 60; frame++) {
            Vector3f place = new Vector3f(standing).add(0.2f - 0.16f * frame / 60, 0.15f, -0.05f);
            swing.solve(animated.setToRest(), place);
            rig.solve(animated, 1 / 60f, pose);
        }
        assertThat(Figures.position(pose, "leftFoot").sub(standing).mul(1, 0, 1).length())
                .isGreaterThan(0.12f);
        assertThat(Figures.position(pose, "rightFoot").distance(standing)).isLessThan(1e-5f);
    }

    @Test
    void aRigsCopyHasTheSameShapeWithNoMesh() {
        Rig rig = rig();
        rig.add(Avoid.of(body).margin(0.25f));
        Pose animated = Figures.sway(0, new Pose(skeleton));
        assertThat(rig.copy().solve(animated, 0, new Pose(skeleton)).locals())
                .isEqualTo(rig.solve(animated, 0, new Pose(skeleton)).locals())
                .isNotEqualTo(animated.locals());
    }
}
