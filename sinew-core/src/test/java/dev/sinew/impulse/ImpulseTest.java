package dev.sinew.impulse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.body.FullBody;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.interaction.Grip;
import dev.sinew.interaction.Interaction;
import dev.sinew.limb.LimbIk;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ImpulseTest {
    private static final float DT = 1 / 120f;
    private static final Vector3f BACK = new Vector3f(0, 0, -0.15f), AHEAD = new Vector3f(0, 0, 1);

    private final Rig rig = new Rig(Figures.person());
    private final Humanoid body = rig.humanoid().orElseThrow();
    private final Pose animated = Figures.sway(0, new Pose(rig.skeleton()));
    private final Impulse impulse = rig.add(new Impulse());

    private Pose step() {
        return rig.solve(animated, DT, new Pose(rig.skeleton()));
    }

    private List<Pose> play(float seconds) {
        return Stream.generate(this::step).limit(Math.round(seconds / DT)).toList();
    }

    private static Vector3f moved(Pose from, Pose to, String joint) {
        return Figures.position(to, joint).sub(Figures.position(from, joint));
    }

    private static int peak(List<Pose> poses, ToDoubleFunction<Pose> size) {
        return poses.indexOf(Collections.max(poses, Comparator.comparingDouble(size)));
    }

    private double turned(Pose pose, String name) {
        int joint = rig.skeleton().joint(name);
        return Rotations.angle(pose.rotation(joint, new Quaternionf()), animated.rotation(joint, new Quaternionf()));
    }

    @Test
    void aHitMovesThePartAboutAsFarAsItSaysTravelsDownAndDiesAway() {
        rig.place(new Vector3f(3, 0, 0), new Quaternionf().rotateY(Trig.PI / 2), new Vector3f(2));
        impulse.hit(Slot.HEAD, new Vector3f(-0.3f, 0, 0));
        List<Pose> poses = play(1.2f);
        Pose farthest = poses.get(peak(poses, pose -> -moved(animated, pose, "headEnd").z));
        assertThat(moved(animated, farthest, "headEnd").z).isBetween(-0.18f, -0.12f);
        assertThat(peak(poses, pose -> turned(pose, "neck")) + 3)
                .isLessThan(peak(poses, pose -> turned(pose, "spine")));
        for (Pose pose : poses) {
            assertThat(moved(animated, pose, "leftFoot").length()).isLessThan(1e-4f);
            assertThat(moved(animated, pose, "rightToesEnd").length()).isLessThan(1e-4f);
        }
        assertThat(poses.get(poses.size() - 1).locals()).isEqualTo(animated.locals());
    }

    @Test
    void straightLegsKeepTheirFeetUnderAHailOfBlows() {
        animated.setToRest();
        for (int blow = 0; blow < 100; blow++) {
            impulse.hit(Slot.HIPS, BACK);
            Pose pose = step();
            assertThat(moved(animated, pose, "leftFoot").length()).isLessThan(0.005f * Figures.LEG);
            assertThat(moved(animated, pose, "hips").length()).isLessThan(0.45f * Figures.LEG);
        }
    }

    @Test
    void aHandStaysOnTheRailThatAnyComponentHoldsItTo() {
        Target rail = Target.at(0.25f, 1.15f, 0.2f);
        FullBody whole = new FullBody();
        whole.effector(Slot.LEFT_HAND).target(rail);
        for (Component<?> holder : List.of(
                LimbIk.of(body, Slot.LEFT_HAND).target(rail),
                whole,
                new Interaction().hold(Slot.LEFT_HAND, rail, Grip.at(0, 0, 0.05f)))) {
            rig.add(holder);
            Pose holding = step();
            impulse.hit(Slot.CHEST, BACK);
            List<Pose> poses = play(1.2f);
            assertThat(moved(holding, poses.get(12), "upperChest").z).isLessThan(-0.07f);
            assertThat(moved(holding, poses.get(12), "rightHand").length()).isGreaterThan(0.03f);
            poses.forEach(pose ->
                    assertThat(moved(holding, pose, "leftMiddleEnd").length()).isLessThan(1e-3f));
            rig.remove(holder);
        }
    }

    @Test
    void recoilKicksAnAimedWeaponBackAndUpAndTheOtherHandGoesWithIt() {
        rig.add(LimbIk.of(body, Slot.RIGHT_HAND).target(Target.at(-0.1f, 1.35f, 0.4f)));
        Target grip = Target.on(rig, Bone.of(Slot.RIGHT_HAND)).position(0, -0.08f, 0);
        LimbIk support = rig.add(LimbIk.of(body, Slot.LEFT_HAND).target(grip));
        Pose aiming = step();
        impulse.recoil(Slot.RIGHT_HAND, AHEAD, 0.08f, 0.2f);
        List<Pose> poses = new ArrayList<>();
        for (int frame = 0; frame < 140; frame++) {
            poses.add(step());
            assertThat(support.status().error()).isLessThan(1e-4f);
        }
        Pose kicked = poses.get(peak(poses, pose -> -moved(aiming, pose, "rightHand").z));
        assertThat(moved(aiming, kicked, "rightHand").distance(0, 0, -0.08f)).isLessThan(0.002f);
        int hand = body.joint(Slot.RIGHT_HAND);
        Vector3f barrel =
                kicked.vectorToModel(hand, aiming.vectorFromModel(hand, AHEAD, new Vector3f()), new Vector3f());
        assertThat(barrel.y).isBetween(0.13f, 0.2f);
        assertThat(poses.get(139).locals()).isEqualTo(aiming.locals());
    }

    @Test
    void twoHandsThatOnlyTheClipHoldsTogetherStayTogether() {
        TwoBoneSolver.of(body, Slot.LEFT_HAND).solve(animated, new Vector3f(0.05f, 1.2f, 0.35f));
        TwoBoneSolver.of(body, Slot.RIGHT_HAND).solve(animated, new Vector3f(-0.1f, 1.2f, 0.2f));
        int right = body.joint(Slot.RIGHT_HAND);
        Vector3f held = animated.pointFromModel(right, Figures.position(animated, "leftHand"), new Vector3f());
        impulse.twoHanded(true).recoil(Slot.RIGHT_HAND, AHEAD, 0.06f, 0.15f).hit(Slot.SPINE, new Vector3f(0.1f, 0, 0));
        for (Pose pose : play(1)) {
            assertThat(pose.pointToModel(right, held, new Vector3f()).distance(Figures.position(pose, "leftHand")))
                    .isLessThan(1e-3f);
        }
    }

    @Test
    void aSnapshotCarriesABlowAndAResetForgetsIt() {
        Rig late = rig.copy();
        impulse.hit(Slot.UPPER_CHEST, BACK);
        play(0.05f);
        Snapshots.restore(late, Snapshots.save(rig));
        assertThat(late.solve(animated, DT, new Pose(rig.skeleton())).locals())
                .isEqualTo(step().locals())
                .isNotEqualTo(animated.locals());
        rig.reset();
        assertThat(step().locals()).isEqualTo(animated.locals());
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> new Impulse().hit(Slot.HEAD, BACK)).hasMessageContaining("add it to a rig");
        assertThatThrownBy(() -> impulse.hit(999, BACK)).hasMessageContaining("no joint 999");
        assertThatThrownBy(() -> impulse.hit(Slot.HEAD, new Vector3f(Float.NaN)))
                .hasMessageContaining("finite");
    }
}
