package dev.sinew.body;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.ground.PlaneGround;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Characters of one humanoid take turns with one solver. One with a humanoid of its own shows what each must get. */
class SharedSolverTest {
    private static final int CHARACTERS = 24, FRAMES = 40;

    /** Its seed picks its effectors and settings. Its goals wander, one at times to the far shoulder. */
    private static final class Actor {
        final Rig rig;
        final FullBody whole;
        final Pose pose;
        private final Random random;
        private final List<Target> targets = new ArrayList<>();
        private final List<Vector3f> places = new ArrayList<>();

        Actor(Humanoid body, int seed) {
            random = new Random(seed * 7919L);
            rig = new Rig(body)
                    .ground(random.nextBoolean() ? new PlaneGround(new Vector3f(), new Vector3f(0, 1, 0)) : null);
            pose = new Pose(body.skeleton());
            whole = rig.add(FullBody.of(body)
                    .steps(random.nextInt(4) == 0 ? Steps.UPPER_BODY : Steps.ALL)
                    .balance(random.nextInt(2)));
            for (Slot slot : BodyGoals.EFFECTORS) {
                boolean end = slot.key().endsWith("Hand") || slot.key().endsWith("Foot");
                if (body.has(slot) && random.nextInt(end ? 3 : 30) < 2) {
                    targets.add(Target.inWorld());
                    places.add(pose.modelPosition(body.joint(slot), new Vector3f()));
                    if (slot == Slot.LEFT_HAND && random.nextBoolean()) {
                        places.get(places.size() - 1).set(-0.4f, 1.4f, -0.3f);
                    }
                    whole.effector(slot)
                            .target(targets.get(targets.size() - 1).rotation(new Quaternionf().rotationX(seed)))
                            .pull(random.nextInt(2))
                            .reachR(random.nextInt(2));
                }
            }
        }

        void solve(int frame) {
            for (int i = 0; i < targets.size(); i++) {
                targets.get(i).position(places.get(i).add(step(), step(), step()));
            }
            if (random.nextInt(20) == 0) {
                whole.detail(random.nextBoolean() ? Detail.LOW : Detail.FULL, 0.1f);
                whole.effector(Slot.LEFT_HAND).reachR(random.nextInt(2));
            }
            rig.solve(Figures.sway(frame / 60f, pose), 1 / 60f, pose);
        }

        private float step() {
            return random.nextFloat(-0.06f, 0.06f);
        }
    }

    private final Humanoid shared = Humanoid.detect(Figures.person());
    private final List<Actor> together =
            IntStream.range(0, CHARACTERS).mapToObj(i -> new Actor(shared, i)).toList();
    private final List<Actor> alone = IntStream.range(0, CHARACTERS)
            .mapToObj(i -> new Actor(Humanoid.detect(Figures.person()), i))
            .toList();

    @Test
    void noCharacterLeavesATraceInAnother() {
        run(false);
    }

    @Test
    void norDoesOneOnAnotherThread() {
        run(true);
    }

    private void run(boolean threads) {
        int hand = shared.joint(Slot.LEFT_HAND);
        for (int frame = 0; frame < FRAMES; frame++) {
            int now = frame;
            (threads ? together.parallelStream() : together.stream()).forEach(actor -> actor.solve(now));
            for (int i = 0; i < CHARACTERS; i++) {
                Actor actual = together.get(i), expected = alone.get(i);
                expected.solve(frame);
                assertThat(actual.pose.locals())
                        .as("character %d, frame %d", i, frame)
                        .isEqualTo(expected.pose.locals());
                assertThat(actual.whole.status().error())
                        .isEqualTo(expected.whole.status().error());
                assertThat(actual.rig.holdOn(hand)).isEqualTo(expected.rig.holdOn(hand));
                assertThat(Snapshots.save(actual.rig)).isEqualTo(Snapshots.save(expected.rig));
            }
        }
    }
}
