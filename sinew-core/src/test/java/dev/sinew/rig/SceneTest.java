package dev.sinew.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.limb.LimbIk;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Garbage;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SceneTest {
    private static final Bone ANKLE = Bone.of("ankle");

    private final Skeleton skeleton = Figures.leg();
    private final Scene scene = new Scene();
    private final Rig last = member(), middle = member(), first = member();
    private final Target ball = Target.at(0.2f, -0.6f, 0.1f);

    @Test
    void rigsThatHoldAnothersBonesAreSolvedAfterItWithNoLagOrGarbage() {
        first.add(LimbIk.of("ankle").target(ball));
        middle.place(new Vector3f(0.3f, 0, 0), new Quaternionf().rotationY(1));
        middle.add(LimbIk.of("ankle").target(Target.on(first, ANKLE)));
        last.add(LimbIk.of("ankle").target(Target.on(Target.on(middle, ANKLE))));
        scene.solve(0.1f);
        assertThat(ankle(last).distance(0.2f, -0.6f, 0.1f)).isLessThan(1e-5f);
        assertThat(scene.isCircular()).isFalse();
        assertThat(Garbage.bytes(200, frame -> scene.solve(0.1f))).isZero();
    }

    @Test
    void aRigThatIsStillLeavingAnothersBoneWaitsForIt() {
        first.add(LimbIk.of("ankle").target(ball));
        LimbIk holder = last.add(LimbIk.of("ankle").target(Target.on(first, ANKLE)));
        holder.target(Target.at(0, -0.6f, 0.1f), 1);
        scene.solve(0.5f);
        assertThat(ankle(last).distance(0.1f, -0.6f, 0.1f)).isLessThan(1e-5f);
    }

    @Test
    void aRiderThatItsCarrierHoldsIsStillPlacedOnThisFramesSeat() {
        for (boolean riderAddedFirst : new boolean[] {true, false}) {
            SceneTest test = new SceneTest();
            Rig rider = riderAddedFirst ? test.last : test.first;
            test.middle.add(LimbIk.of("ankle").target(ball));
            test.middle.add(LimbIk.of("ankle").weight(0).target(Target.on(rider, ANKLE)));
            test.scene.mount(rider, Attachment.on(test.middle, ANKLE)).solve(0.25f);
            Vector3f seat = rider.placement().pointToWorld(new Vector3f(), new Vector3f());
            assertThat(seat.distance(0.2f, -0.6f, 0.1f)).isLessThan(1e-5f);
            assertThat(test.scene.isCircular()).isTrue();
            assertThat(new float[] {rider.time(), test.middle.time()}).containsOnly(0.25f);
        }
    }

    @Test
    void anAttachmentIsWhereAChildOfTheSolvedBoneWouldBe() {
        Pose pose = new Pose(skeleton).setScale(0, new Vector3f(-1, 1, 1));
        Matrix4f world = new Matrix4f().translation(0.1f, 0.5f, 0).rotateY(1).scale(2);
        first.place(world).add(LimbIk.of("ankle").target(ball));
        first.solve(pose, 0, pose);
        Vector3f offset = new Vector3f(0.1f, 0.2f, 0.3f);
        Quaternionf turn = new Quaternionf().rotationZ(0.5f);
        Attachment sword = Attachment.on(first, ANKLE).position(offset).rotation(turn);
        world.mul(new Matrix4f(Figures.matrix(pose, 3))).translate(offset).rotate(turn);
        Matrix4f found = new Matrix4f();
        assertThat(sword.worldMatrix(found).equals(world, 1e-5f)).isTrue();
        Attachment onSword = Attachment.on(first, sword.target());
        assertThat(onSword.worldMatrix(found).equals(world, 1e-5f)).isTrue();
        assertThat(sword.worldPosition(offset).distance(world.getTranslation(new Vector3f())))
                .isLessThan(1e-5f);
        assertThat(Garbage.bytes(200, frame -> sword.worldMatrix(found))).isZero();
    }

    @Test
    void rigsThatSolveIntoOnePoseKeepTheirOwnBones() {
        Pose shared = new Pose(skeleton);
        Attachment onFirst = Attachment.on(first, ANKLE);
        first.add(LimbIk.of("ankle").target(ball));
        middle.add(LimbIk.of("ankle").target(Target.at(-0.5f, -0.5f, 0)));
        last.add(LimbIk.of("ankle").target(Target.on(first, ANKLE)));
        List<Rig> rigs = List.of(first, middle, last);
        IntConsumer turn = number -> rigs.get(number % 3).solve(shared.setToRest(), 0.1f, shared);

        IntStream.range(0, 3).forEach(turn);
        assertThat(Figures.position(shared, "ankle").distance(0.2f, -0.6f, 0.1f))
                .isLessThan(1e-5f);
        shared.setToRest();
        assertThat(onFirst.worldPosition(new Vector3f()).distance(0.2f, -0.6f, 0.1f))
                .isLessThan(1e-5f);
        assertThat(Garbage.bytes(200, turn)).isZero();
    }

    @Test
    void anAttachmentFollowsWhatTheProgramDoesToTheSolvedPose() {
        Pose pose = new Pose(skeleton);
        Attachment onAnkle = Attachment.on(first, ANKLE);
        first.solve(pose, 0, pose).setTranslation(0, new Vector3f(2, 0, 0));
        assertThat(onAnkle.worldPosition(new Vector3f())).isEqualTo(new Vector3f(2, -1, 0));
    }

    @Test
    void ridingInACircleIsRefused() {
        scene.mount(first, Attachment.on(last, ANKLE));
        assertThatThrownBy(() -> scene.mount(last, Attachment.on(first, ANKLE))).isInstanceOf(InputException.class);
    }

    private Rig member() {
        Rig rig = new Rig(skeleton);
        scene.add(rig, new Pose(skeleton), new Pose(skeleton));
        return rig;
    }

    private static Vector3f ankle(Rig rig) {
        return Attachment.on(rig, ANKLE).worldPosition(new Vector3f());
    }
}
