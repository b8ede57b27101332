package dev.sinew.procedural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Creatures built in code, with names that say nothing. */
class WalkerTest {
    private static Skeleton creature(int pairs, boolean sprawls, Quaternionf turn, Vector3f scale) {
        Skeleton.Builder builder = Skeleton.builder();
        int top = builder.add("a", Skeleton.NONE, new Vector3f(), turn, scale);
        int trunk = builder.add("b", top, 0, sprawls ? 0.3f : 1, -0.8f);
        for (int pair = 0; pair < pairs; pair++) {
            trunk = builder.add("c", trunk, 0, 0, sprawls ? 0.4f : 0.8f);
            for (int side : new int[] {1, -1}) {
                int joint = builder.add("d", trunk, 0.15f * side, 0, 0);
                float[][] bones = sprawls
                        ? new float[][] {{0.4f, 0.3f}, {0.4f, -0.6f}}
                        : new float[][] {{0, -0.35f}, {0, -0.35f}, {0, -0.3f}};
                for (float[] bone : bones) {
                    joint = builder.add("e", joint, bone[0] * side, bone[1], 0);
                }
                if (!sprawls) {
                    builder.add("toe", joint, 0.03f, 0, 0.08f);
                    builder.add("toe", joint, -0.03f, 0, 0.08f);
                }
            }
        }
        builder.add("g", builder.add("f", trunk, 0, 0.1f, 0.3f), 0, 0, 0.2f);
        return builder.build();
    }

    private static Skeleton beetle() {
        return creature(3, true, new Quaternionf(), new Vector3f(1));
    }

    @ParameterizedTest
    @CsvSource({
        "2,false,0,1,1",
        "2,false,90,100,1",
        "3,true,0,0.01,1",
        "3,true,90,1,-1",
        "4,true,0,1,1",
        "5,true,90,1,1"
    })
    void legsAreFoundAndWalkWhateverTheAxesAndUnits(int pairs, boolean sprawls, int tilt, float scale, int mirror) {
        Quaternionf turn = new Quaternionf().rotateX((float) Math.toRadians(tilt));
        Skeleton skeleton = creature(pairs, sprawls, turn, new Vector3f(mirror * scale, scale, scale));
        Walker walker = Walker.of(skeleton).speed(0.6f * scale);
        assertThat(walker.stepper().legs()).isEqualTo(2 * pairs);
        Pose pose = walker.advance(0, new Pose(skeleton)), last = new Pose(skeleton).set(pose);
        for (int frame = 0; frame < 480; frame++) {
            walker.advance(1f / 120, pose);
            assertThat(walker.error()).isLessThan(1e-3f * scale);
            for (int joint = 0; joint < skeleton.jointCount(); joint++) {
                assertThat(pose.modelPosition(joint, new Vector3f())
                                .distance(last.modelPosition(joint, new Vector3f())))
                        .isLessThan(0.03f * scale);
            }
            last.set(pose);
        }
        assertThat(walker.velocity().distance(turn.transform(new Vector3f(0, 0, 0.6f * scale))))
                .isLessThan(1e-3f * scale);
    }

    @Test
    void aSteadyTurnWalksACircle() {
        Skeleton skeleton = beetle();
        Walker walker = Walker.of(skeleton).speed(0.4f).turnRate(0.4f);
        Pose pose = walker.advance(3, new Pose(skeleton));
        Vector3f start = new Vector3f(walker.position());
        walker.advance((float) Math.PI / 0.4f, pose);
        assertThat(walker.position().distance(start)).isCloseTo(2, within(0.005f));
    }

    @Test
    void aSpeedThatIsNotFiniteStopsItAndShows() {
        Skeleton skeleton = beetle();
        Walker walker = Walker.of(skeleton).speed(0.5f);
        Pose pose = walker.advance(1, new Pose(skeleton));
        walker.speed(Float.NaN).advance(3, pose);
        assertThat(walker.state()).isEqualTo(Walker.State.SKIPPED);
        assertThat(walker.velocity().length()).isZero();
        assertThat(IntStream.range(0, pose.locals().length)).allMatch(i -> Float.isFinite(pose.locals()[i]));
    }

    @Test
    void legsCanBeGivenByHand() {
        Skeleton skeleton = beetle();
        List<int[]> legs = skeleton.find("d").stream()
                .limit(4)
                .map(hip -> new int[] {hip, hip + 1, hip + 2})
                .toList();
        Walker walker = Walker.of(new Pose(skeleton), new Vector3f(0, 1, 0), new Vector3f(0, 0, -1), legs);
        walker.speed(0.3f).advance(3, new Pose(skeleton));
        assertThat(walker.position().z()).isLessThan(-0.7f);
        assertThat(walker.error()).isLessThan(1e-3f);
    }

    @Test
    void aCreatureWithNoNamesLooksWithItsForemostJoint() {
        Skeleton skeleton = beetle();
        Clip clip = Generator.of(skeleton).look(List.of(new Vector3f(100, 0.4f, 100)));
        Pose pose = clip.sample(1, new Pose(skeleton));
        Vector3f gaze = pose.vectorToModel(skeleton.joint("f"), new Vector3f(0, 0, 1), new Vector3f());
        assertThat(Math.toDegrees(gaze.angle(new Vector3f(1, 0, 1)))).isLessThan(0.5);
    }

    @Test
    void aSkeletonWithNoLegsIsRefused() {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("tip", builder.add("base", Skeleton.NONE, 0, 0, 0), 0, 1, 0);
        assertThatThrownBy(() -> Walker.of(builder.build()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no legs found");
    }
}
