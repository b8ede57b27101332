package dev.sinew.io.feet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.legs.FootShape;
import dev.sinew.motion.BlendSpace;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Garbage;
import dev.sinew.testing.RealData;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlendSpaceTest {
    /** Each foot of these touches the floor for a key or two. */
    @ParameterizedTest
    @CsvSource({"kaykit_knight.glb,Idle,Walking_A,Running_A", "RobotExpressive.glb,Idle,Walking,Running"})
    void aCartoonsRunIsMeasuredAsFasterThanItsWalk(String file, String idle, String walk, String run) {
        Model model = Models.read(RealData.file("characters/" + file));
        BlendSpace space = BlendSpace.of(model.skeleton(), model.clip(idle), model.clip(walk), model.clip(run));
        assertThat(space.clipVelocity(0, new Vector3f()).length()).isZero();
        assertThat(space.clipVelocity(1, new Vector3f()).z).isPositive();
        assertThat(space.clipVelocity(2, new Vector3f()).z)
                .isGreaterThan(1.5f * space.clipVelocity(1, new Vector3f()).z);
    }

    @Test
    void measuresTheMannequinsWalkAndBlendsEvenlyBetweenSpeeds() {
        Model model = Mannequin.model();
        BlendSpace space = BlendSpace.of(model.skeleton(), model.clip("idle"), model.clip("walk"));
        Vector3f walk = space.clipVelocity(1, new Vector3f());
        assertThat(walk.distance(0, 0, Mannequin.WALK_SPEED)).isLessThan(0.03f);
        Pose pose = new Pose(model.skeleton());
        space.speed(walk.z / 4).advance(0, pose);
        assertThat(space.weight(0)).isCloseTo(0.75f, within(1e-3f));
        assertThat(Garbage.bytes(100, frame -> space.speed(frame % 3).advance(0.01f, pose)))
                .isZero();
        assertThatThrownBy(() -> BlendSpace.of(model.skeleton(), model.clip("walk"), model.clip("walk")))
                .hasMessageContaining("same velocity");
    }

    /** Out of phase, the clips' steps would cancel, and a foot that is down would be far off the body's pace. */
    @Test
    void feetKeepPaceAtEverySpeedBetweenAWalkAndAJog() {
        Model model = Models.read(RealData.file("characters/" + Trials.LIBRARY));
        BlendSpace space = BlendSpace.of(
                model.skeleton(), model.clip("Idle_Loop"), model.clip("Walk_Loop"), model.clip("Jog_Fwd_Loop"));
        for (float speed : new float[] {0.5f, 1.2f, 2, 3, 4.5f}) {
            checkPace(model, space.copy(), new Vector3f(0, 0, speed));
        }
    }

    @Test
    void aDirectionBlendsTheClipsOnEitherSideOfIt() {
        Model model = Models.read(RealData.file("characters/kaykit_knight.glb"));
        BlendSpace space = BlendSpace.of(
                model.skeleton(),
                Stream.of("Idle", "Walking_A", "Walking_Backwards")
                        .map(model::clip)
                        .toArray(Clip[]::new));
        Vector3f back = space.clipVelocity(2, new Vector3f());
        assertThat(back.z).isNegative();
        space.velocity(back.mul(0.5f)).advance(0, new Pose(model.skeleton()));
        assertThat(space.weight(2)).isCloseTo(0.5f, within(0.05f));
        assertThat(space.weight(1)).isLessThan(0.05f);
    }

    private static void checkPace(Model model, BlendSpace space, Vector3f velocity) {
        FootShape sole = FootShape.of(Humanoid.detect(model.skeleton()), Slot.LEFT_FOOT);
        Pose pose = new Pose(model.skeleton());
        List<Vector3f> balls = new ArrayList<>();
        for (int frame = 0; frame < 480; frame++) {
            space.velocity(velocity).advance(1 / 120f, pose);
            balls.add(sole.ball(pose, new Vector3f()));
        }
        double lowest = balls.stream().mapToDouble(ball -> ball.y).min().orElseThrow();
        double[] paces = IntStream.range(1, balls.size())
                .filter(i -> balls.get(i).y < lowest + 0.02)
                .mapToDouble(i -> 120 * (balls.get(i - 1).z - balls.get(i).z) / velocity.z)
                .sorted()
                .toArray();
        System.out.printf("at %.1f m/s a planted foot has %.2f of the pace%n", velocity.z, paces[paces.length / 2]);
        assertThat(paces[paces.length / 2]).as("at %s m/s", velocity.z).isBetween(0.75, 1.25);
    }
}
