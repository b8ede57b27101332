package dev.sinew.io.feet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Player;
import dev.sinew.feet.FootPlacement;
import dev.sinew.feet.Stride;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.legs.Legs;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Feet keep their scans of the ground between frames. Lengths are in legs. */
class KeptScanTest {
    private static final Runner.Actor WALKER = Runner.Actor.of("mannequin", "walk");
    /** At 1.5 a foot would be bound for the very edge of a step, and a millimetre would choose its tread. */
    private static final Runner.Course STAIRS = Trials.stairs(WALKER, 1, 1.6f);

    private static final float DT = 1 / 60f;

    private static Runner runner(Supplier<Ground> ground) {
        Runner runner = new Runner(WALKER, STAIRS, true).withStride();
        runner.rig.ground(
                (origin, direction, most, layers, dest) -> ground.get().raycast(origin, direction, most, layers, dest));
        runner.solve(0);
        return runner;
    }

    private static void step(Runner runner) {
        runner.move(Trials.WALK, Runner.Capsule.SMOOTHED, DT);
    }

    /** Ground that says it moves is scanned anew in each frame. This creeps too slowly to carry a foot. */
    private static Ground creeping(Ground ground) {
        return (origin, direction, most, layers, dest) -> ground.raycast(origin, direction, most, layers, dest)
                && dest.moving(new Vector3f(1e-9f, 0, 0), new Vector3f()) != null;
    }

    @Test
    void keepingScansSparesOverAThirdOfTheRays() {
        int[] kept = {0}, anew = {0};
        Runner first = runner(() -> counted(STAIRS, kept)), second = runner(() -> counted(creeping(STAIRS), anew));
        while (first.position.z < 4.5f) {
            step(first);
            step(second);
        }
        assertThat(kept[0]).isLessThan(anew[0] * 2 / 3);
    }

    private static Ground counted(Ground ground, int[] rays) {
        rays[0]++;
        return ground;
    }

    /** The way curves by this many degrees a second, and so meets the stairs ever more aslant. */
    @ParameterizedTest
    @ValueSource(floats = {0, 12, -20})
    void keptScansGiveTheClimbThatNewOnesGive(float degrees) {
        Runner kept = runner(() -> STAIRS), anew = runner(() -> creeping(STAIRS));
        float hips = 0, keptDepth = 0, newDepth = 0;
        for (int frame = 0; frame < 200; frame++) {
            for (Runner runner : new Runner[] {kept, anew}) {
                runner.facing = (float) Math.toRadians(degrees * frame * DT);
                runner.position.x += Trials.WALK * runner.leg * DT * (float) Math.sin(runner.facing);
                runner.move(Trials.WALK * (float) Math.cos(runner.facing), Runner.Capsule.SMOOTHED, DT);
            }
            hips = Math.max(hips, kept.at(Slot.HIPS).distance(anew.at(Slot.HIPS)) / kept.leg);
            keptDepth = Math.max(keptDepth, kept.shoeDepth());
            newDepth = Math.max(newDepth, anew.shoeDepth());
        }
        assertThat(kept.position.y).isGreaterThan(0.8f);
        assertThat(hips).isLessThan(0.03f);
        assertThat(keptDepth).isLessThan(newDepth + 0.01f);
    }

    /** Uphill becomes downhill in one frame, but the stairs under the body are the same. */
    @ParameterizedTest
    @ValueSource(ints = {1, -1})
    void aFoxThatBacksOffOnStairsPitchesAsWithNewScans(int way) {
        assertThat(foxGrades(way, stairs -> stairs))
                .containsExactly(foxGrades(way, KeptScanTest::creeping), within(0.05f));
    }

    /** The rise over run of its back, in the frames before and after it starts to go backward. */
    private static float[] foxGrades(int way, UnaryOperator<Ground> scanned) {
        Model fox = Models.read(RealData.file("characters/Fox.glb"));
        Legs legs = Legs.of(fox.skeleton());
        float leg = legs.length;
        Runner.Course stairs = new Runner.Course(leg, 8 * leg, way * 0.4f, 0.42f * leg);
        Rig rig = new Rig(fox.skeleton()).ground(scanned.apply(stairs));
        rig.add(new Stride());
        rig.add(new FootPlacement()
                .feet(legs.stream()
                        .map(each -> Bone.of(fox.skeleton().name(each.foot)))
                        .toArray(Bone[]::new)));
        Player player = new Player(fox.clip("Walk"));
        Pose animated = new Pose(fox.skeleton()), solved = new Pose(fox.skeleton());
        int hips = fox.skeleton().commonAncestor(legs.get(0).foot, legs.get(legs.count() - 1).foot);
        float[] grades = new float[150];
        for (int frame = 0; frame < grades.length; frame++) {
            float z = 2.5f * leg * DT * Math.min(frame, 240 - frame);
            rig.place(new Vector3f(0, stairs.height(z), z), new Quaternionf());
            rig.solve(player.advance(DT, animated), DT, solved);
            Vector3f forward = solved.modelRotation(hips, new Quaternionf())
                    .mul(animated.modelRotation(hips, new Quaternionf()).conjugate())
                    .transform(new Vector3f(0, 0, 1));
            grades[frame] = forward.y / forward.z;
        }
        assertThat(grades[110]).isCloseTo(way * 0.4f, within(0.08f));
        return Arrays.copyOfRange(grades, 110, grades.length);
    }

    @Test
    void stairsThatAppearAheadAreClimbedAsIfTheyHadBeenThere() {
        Runner always = runner(() -> STAIRS);
        Runner sudden = runner(() -> always.position.z < 0.8f ? Runner.FLAT : STAIRS);
        float apart = 0;
        while (always.position.z < 4) {
            step(always);
            step(sudden);
            apart = Math.max(apart, sudden.at(Slot.HIPS).distance(always.at(Slot.HIPS)) / always.leg);
            assertThat(sudden.shoeDepth()).isLessThan(0.04f);
        }
        assertThat(apart).isLessThan(0.03f);
    }

    @Test
    void aSnapshotFromAnyFrameOfAClimbGoesOnBitForBit() {
        Runner original = runner(() -> STAIRS);
        while (original.position.z < 3) {
            Runner restored = runner(() -> STAIRS);
            assertThat(Snapshots.restore(restored.rig, Snapshots.save(original.rig)))
                    .isEmpty();
            for (int frame = 0; frame < 7; frame++) {
                step(original);
                restored.rig.place(original.position, new Quaternionf());
                restored.rig.solve(original.animated, DT, restored.solved);
                assertThat(restored.solved.locals()).isEqualTo(original.solved.locals());
            }
        }
    }
}
