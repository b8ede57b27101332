package dev.sinew.clip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Garbage;
import java.util.function.DoubleFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class PlayerTest {
    private static final int HIP = 1, KNEE = 2, ANKLE = 3;
    private static final Vector3f Y = new Vector3f(0, 1, 0), Z = new Vector3f(0, 0, 1);

    private final Skeleton leg = Figures.leg();
    private final Pose pose = new Pose(leg);
    private final Vector3f position = new Vector3f();
    private final Quaternionf facing = new Quaternionf();

    @Test
    void aCrossFadeEasesBetweenTwoClipsThatBothPlayOn() {
        Player player = new Player(bending(0, 1)).crossFade(bending(1, 1.4f), 0.5f);
        assertThat(bend(player.sample(pose), KNEE)).isZero();
        assertThat(bend(player.advance(0.25f, pose), KNEE)).isCloseTo((0.25f + 1.1f) / 2, within(1e-5f));
        player.advance(0.25f, pose);
        assertThat(player.isFading()).isFalse();
        assertThat(pose.locals())
                .isEqualTo(player.clip().sample(0.5f, new Pose(leg)).locals());
    }

    @Test
    void manyInterruptionsMakeNoJumpAndEndOnTheLastClip() {
        Clip[] clips = {bending(0, 0), bending(1, 1), bending(-1, -1)};
        Player player = new Player(clips[0]);
        float last = 0;
        for (int frame = 0; frame < 2000; frame++) {
            player.crossFade(clips[(Math.min(frame, 800) / 40 + 2) % 3], frame % 120 < 40 ? 0.9f : 0.3f);
            float now = bend(player.advance(0.001f, pose), KNEE);
            assertThat(now).isCloseTo(last, within(0.015f));
            last = now;
        }
        assertThat(player.isFading()).isFalse();
        assertThat(last).isCloseTo(1, within(1e-6f));
    }

    @Test
    void theClipThatFadesOutKeepsItsOwnLooping() {
        Player player = new Player(bending(0, 1)).looping(false).seek(0.9);
        player.crossFade(bending(0, 0), 1).looping(true);
        assertThat(bend(player.advance(0.5f, pose), KNEE)).isCloseTo(0.5f, within(1e-5f));
    }

    @Test
    void aMaskedLayerReplacesOnlyItsJointsByTheirWeights() {
        Player player = new Player(bending(0.2f, 0.2f));
        Layer layer = player.add(
                Layer.override(bending(1, 1)).mask(Mask.branch(leg, KNEE).withJoint(KNEE, 0.5f)));
        player.advance(0.1f, pose);
        assertThat(new float[] {bend(pose, HIP), bend(pose, KNEE), bend(pose, ANKLE)})
                .containsExactly(new float[] {0.2f, 0.6f, 1}, within(1e-5f));
        layer.fadeWeight(0, 1);
        assertThat(bend(player.advance(0.5f, pose), ANKLE)).isCloseTo(0.6f, within(1e-5f));
        assertThat(player.advance(0.5f, pose).locals())
                .isEqualTo(player.clip().sample(0, new Pose(leg)).locals());
        assertThat(player.remove(layer)).isTrue();
    }

    @Test
    void anAdditiveLayerAddsItsChangeSinceItsFirstFrameOrAReference() {
        Player player = new Player(bending(0.2f, 0.2f));
        player.add(Layer.additive(bending(1, 1.8f)).weight(0.5f));
        assertThat(bend(player.advance(0.5f, pose), KNEE)).isCloseTo(0.4f, within(1e-5f));
        player.add(Layer.additive(bending(0.3f, 0.3f), new Pose(leg)));
        assertThat(bend(player.sample(pose), KNEE)).isCloseTo(0.7f, within(1e-5f));
    }

    @Test
    void rootMotionAddsUpAcrossLoopsInAnyStepsAndBackwards() {
        for (float dt : new float[] {1 / 60f, 0.25f, 3.5f, -0.5f, -3.5f}) {
            RootMotion motion = new RootMotion(leg, HIP, Y);
            Player player = new Player(walking(2)).rootMotion(motion);
            position.zero();
            run(player, motion, dt, Math.round(7 / Math.abs(dt)));
            assertThat(position.distance(0, 0, 14 * Math.signum(dt))).isLessThan(1e-3f);
            assertThat(pose.modelPosition(HIP, new Vector3f()).distance(0, 1, 0))
                    .isLessThan(1e-5f);
        }
    }

    @Test
    void fourLoopsOfAQuarterTurnCloseACircleAboutAnyUpAxis() {
        for (Vector3f up : new Vector3f[] {Y, Z, new Vector3f(-1, 0, 0)}) {
            Vector3f out = up.equals(Y) ? new Vector3f(Z) : new Vector3f(Y);
            DoubleFunction<Quaternionf> turn = t -> new Quaternionf().rotationAxis((float) (t * Math.PI / 2), up);
            Clip clip = travelling(
                    t -> turn.apply(t).transform(new Vector3f(out)).sub(out).add(up), turn);
            RootMotion motion = new RootMotion(leg, HIP, up);
            Player player = new Player(clip).rootMotion(motion);
            position.zero();
            facing.identity();
            run(player, motion, 0.1f, 20);
            assertThat(position.distance(out.mul(-2, new Vector3f()))).isLessThan(1e-4f);
            assertThat(pose.modelPosition(HIP, new Vector3f()).distance(up)).isLessThan(1e-5f);
            assertThat(Math.abs(pose.modelRotation(HIP, new Quaternionf()).w)).isCloseTo(1, within(1e-6f));
            run(player, motion, 0.4f, 5);
            assertThat(position.length()).isLessThan(1e-4f);
        }
    }

    @Test
    void rootMotionThroughAFadeIsTheSameAtAnyFrameRate() {
        for (int rate : new int[] {3, 30, 240}) {
            RootMotion motion = new RootMotion(leg, HIP, Y);
            Player player = new Player(walking(1)).rootMotion(motion).seek(0.8).crossFade(walking(3), 0.5f);
            position.zero();
            run(player, motion, 1f / rate, rate);
            // Half a second at the mean of 1 and 3, then half a second at 3.
            assertThat(position.z).isCloseTo(2.5f, within(1e-4f));
        }
    }

    @Test
    void climbingMakesHeightTravelToo() {
        RootMotion motion = new RootMotion(leg, HIP, Y).climbing(true);
        Clip ladder = travelling(t -> new Vector3f(0, 1 + (float) t, 0), t -> new Quaternionf());
        run(new Player(ladder).rootMotion(motion), motion, 0.5f, 5);
        assertThat(position.y).isCloseTo(2.5f, within(1e-5f));
        assertThat(pose.modelPosition(HIP, new Vector3f()).y).isCloseTo(1, within(1e-5f));
    }

    @Test
    void playingAllocatesNothing() {
        Clip[] clips = {walking(1), walking(2), bending(0, 1)};
        RootMotion motion = new RootMotion(leg, HIP, Y);
        Player player = new Player(clips[0]).rootMotion(motion);
        Layer layer = player.add(Layer.override(clips[2]).mask(Mask.branch(leg, KNEE)));
        player.add(Layer.additive(clips[2]));
        assertThat(Garbage.bytes(600, frame -> {
                    player.crossFade(clips[frame / 10 % 3], 0.3f).advance(1 / 60f, pose);
                    layer.fadeWeight(frame / 20 % 2, 0.5f);
                    motion.move(position, facing);
                }))
                .isZero();
    }

    @Test
    void mistakesAreRefusedByName() {
        Player player = new Player(bending(0, 1));
        Clip other = Clip.builder(Figures.person(), "wave").build();
        assertThatThrownBy(() -> player.crossFade(other, 1)).hasMessageContaining("\"wave\" is for a skeleton of");
        assertThatThrownBy(() -> player.crossFade(walking(1), -1)).isInstanceOf(InputException.class);
        Layer layer = Layer.override(walking(1));
        assertThatThrownBy(() -> layer.player().add(layer)).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> layer.weight(2)).hasMessageContaining("from 0 to 1");
    }

    private void run(Player player, RootMotion motion, float dt, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            player.advance(dt, pose);
            motion.move(position, facing);
        }
    }

    /** Turns hip, knee and ankle about X, from one angle to another in a second. */
    private Clip bending(float from, float to) {
        Quaternionf a = new Quaternionf().rotationX(from), b = new Quaternionf().rotationX(to);
        Clip.Builder clip = Clip.builder(leg, "bend");
        for (int joint = HIP; joint <= ANKLE; joint++) {
            clip.rotation(joint, KeyTimes.of(0, 1), a.x, 0, 0, a.w, b.x, 0, 0, b.w);
        }
        return clip.build();
    }

    private Clip walking(float speed) {
        return travelling(t -> new Vector3f(5, 1, speed * (float) t - 3), t -> new Quaternionf());
    }

    private Clip travelling(DoubleFunction<Vector3f> place, DoubleFunction<Quaternionf> turn) {
        KeyTimes times = KeyTimes.evenly(11, 0.1);
        ClipRecorder recorder = new ClipRecorder(leg, times);
        for (float time : times.toArray()) {
            recorder.add(new Pose(leg).setTranslation(HIP, place.apply(time)).setRotation(HIP, turn.apply(time)));
        }
        return recorder.build("travel");
    }

    private static float bend(Pose pose, int joint) {
        Quaternionf rotation = pose.rotation(joint, new Quaternionf());
        return (float) (2 * Math.atan2(rotation.x, rotation.w));
    }
}
