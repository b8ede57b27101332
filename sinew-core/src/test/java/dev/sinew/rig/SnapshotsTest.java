package dev.sinew.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.PlaneGround;
import dev.sinew.limb.LimbIk;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import java.util.zip.CRC32;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SnapshotsTest {
    private static final Skeleton PERSON = person();

    /** The stored snapshot is of this skeleton and this machine, so they stay as they are. */
    private static Skeleton person() {
        Skeleton.Builder body = Skeleton.builder();
        int hips = body.add("hips", Skeleton.NONE, 0, 0.98f, 0);
        int chest = body.add("chest", body.add("spine", hips, 0, 0.1f, 0), 0, 0.2f, 0);
        body.add("head", body.add("neck", chest, 0, 0.2f, 0), 0, 0.1f, 0);
        for (String side : new String[] {"left", "right"}) {
            float x = side.equals("left") ? 1 : -1;
            int upperArm = body.add(side + "UpperArm", chest, 0.18f * x, 0.14f, 0);
            body.add(side + "Hand", body.add(side + "LowerArm", upperArm, 0.3f * x, 0, 0), 0.26f * x, 0, 0);
            int upperLeg = body.add(side + "UpperLeg", hips, 0.09f * x, -0.06f, 0);
            body.add(side + "Foot", body.add(side + "LowerLeg", upperLeg, 0, -0.43f, 0.02f), 0, -0.41f, -0.02f);
        }
        return Figures.withSlots(body.build());
    }

    /** One machine's character. */
    private static final class Machine {
        final Rig rig = new Rig(PERSON).ground(new PlaneGround(new Vector3f(), new Vector3f(0.2f, 1, 0)));
        final Target grip = rig.addTarget("grip", Target.on(rig, Bone.of("rightHand")));
        final Target ball = rig.addTarget("ball", Target.inWorld());
        final Target nameless = Target.at(0.3f, 1.2f, 0.3f);
        final Parameter hold = rig.addParameter("hold", new Parameter(1));
        final LimbIk left = rig.add(LimbIk.of("leftHand").target(grip));
        final LimbIk right = rig.add(LimbIk.of("rightHand").target(nameless).follow("weight", hold));
        final LookAt look = rig.add(new LookAt().target(ball).smooth(0.2f));
        final Pose pose = new Pose(PERSON);

        Machine() {
            rig.add(new FootPlacement());
        }

        float[] play(int frame) {
            nameless.position(-0.1f, 1.2f + 0.001f * frame, 0.3f);
            Figures.turn(pose.setToRest(), "hips", 0, 0.003f * frame, 0);
            return rig.solve(pose, 1 / 60f, pose).locals();
        }

        /** Changes a little of everything, and stops in the middle of several fades. */
        Machine busy() {
            ball.keys(Curve.ofVectors(KeyTimes.of(0, 3), Interpolation.LINEAR, 2, 1, 2, -2, 2, 2)
                    .smoothed());
            grip.position(0.1f, 0, 0).rotation(new Quaternionf().rotationY(1));
            hold.set(0.7f);
            look.bones(3).maxAngle(0.6f);
            left.gripPoint(new Vector3f(0.03f, 0, 0)).follow("softness", new Parameter(0.1f));
            for (int frame = 0; frame < 30; frame++) {
                if (frame == 10) {
                    left.target(Target.on(grip).position(0, 0.2f, 0), 1);
                    look.target(null, 2);
                } else if (frame == 20) {
                    left.target(Target.at(0.3f, 1.1f, 0.3f), 0.5f).fadeWeight(0.4f, 1);
                }
                play(frame);
            }
            return this;
        }
    }

    @Test
    void aLateJoinerIsInStepToTheBitFromTheMiddleOfFades() {
        Machine server = new Machine().busy(), joiner = new Machine();
        joiner.right.rotationWeight(1).pole(joiner.ball).enabled(false);
        assertThat(Snapshots.restore(joiner.rig, Snapshots.save(server.rig))).isEmpty();
        assertThat(Snapshots.save(joiner.rig)).isEqualTo(Snapshots.save(server.rig));
        // Interrupting at once needs no pose of the frame before, which the joiner never had.
        server.left.target(server.grip, 0.4f);
        joiner.left.target(joiner.grip, 0.4f);
        for (int frame = 30; frame < 200; frame++) {
            assertThat(joiner.play(frame)).as("frame %d", frame).isEqualTo(server.play(frame));
        }
    }

    @Test
    void aRigCanBeRolledBack() {
        Machine machine = new Machine().busy();
        byte[] saved = Snapshots.save(machine.rig);
        float[] next = machine.play(30).clone();
        machine.left.letGo(0).target(null);
        machine.play(31);
        Snapshots.restore(machine.rig, saved);
        assertThat(machine.play(30)).isEqualTo(next);
    }

    @Test
    void theHashFollowsTheDefinitionAndNotWhatTheProgramSets() {
        long hash = Snapshots.definitionHash(new Machine().rig);
        assertThat(Snapshots.definitionHash(new Machine().busy().rig)).isEqualTo(hash);
        Machine other = new Machine();
        other.left.tip(Bone.of("leftFoot"));
        assertThat(Snapshots.definitionHash(other.rig)).isNotEqualTo(hash);
        assertThatThrownBy(() -> Snapshots.restore(other.rig, Snapshots.save(new Machine().rig)))
                .hasMessageContaining("another definition");
    }

    @Test
    void damageIsRefusedAndChangesNothingEvenUnderASoundChecksum() {
        byte[] saved = Snapshots.save(new Machine().busy().rig);
        Machine joiner = new Machine(), untouched = new Machine();
        byte[] before = Snapshots.save(joiner.rig);
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 600; round++) {
            byte[] bad = Arrays.copyOf(saved, round % 3 == 0 ? 5 + random.nextInt(saved.length) : saved.length);
            bad[random.nextInt(bad.length)] ^= (byte) (1 + random.nextInt(255));
            assertThatThrownBy(() -> Snapshots.restore(joiner.rig, bad)).isInstanceOf(InputException.class);
            CRC32 crc = new CRC32();
            crc.update(bad, 0, bad.length - 4);
            ByteBuffer.wrap(bad).putInt(bad.length - 4, (int) crc.getValue());
            try {
                Snapshots.restore(new Machine().rig, bad);
            } catch (InputException e) {
                refused++;
                assertThatThrownBy(() -> Snapshots.restore(joiner.rig, bad)).isInstanceOf(InputException.class);
                assertThat(Snapshots.save(joiner.rig)).isEqualTo(before);
            }
        }
        assertThat(refused).isGreaterThan(200);
        assertThatThrownBy(() -> Snapshots.restore(joiner.rig, new byte[0])).hasMessageContaining("not a snapshot");
        assertThat(joiner.play(0)).isEqualTo(untouched.play(0));
    }

    @Test
    void aChainOfTargetsIsTooDeepAlsoIfItComesInParts() {
        Machine server = new Machine();
        Target chain = Target.at(0, 1, 0);
        for (LimbIk arm : new LimbIk[] {server.left, server.right}) {
            for (int level = 0; level < 150; level++) {
                chain = Target.on(chain);
            }
            arm.target(chain, 0);
        }
        byte[] snapshot = Snapshots.save(server.rig);
        assertThatThrownBy(() -> Snapshots.restore(new Machine().rig, snapshot)).hasMessageContaining("too deep");
    }

    @Test
    void aComponentThatHasGainedStateAndSettingsKeepsItsFadeAndSettlesAfresh() {
        Rig old = new Rig(PERSON), now = new Rig(PERSON);
        Pose pose = new Pose(PERSON);
        old.add(new Counter(1)).letGo(1);
        old.solve(pose, 0.25f, pose);
        Counter counter = now.add(new Counter(2));
        now.solve(pose, 0, pose);
        assertThat(Snapshots.restore(now, Snapshots.save(old)))
                .singleElement()
                .asString()
                .contains("afresh");
        now.solve(pose, 0.25f, pose);
        assertThat(counter.weight()).isEqualTo(0.5f);
        assertThat(counter.solves).isEqualTo(1);
    }

    /** The file is never to be written again: users have such snapshots stored. */
    @Test
    void aSnapshotOfTheFirstReleaseOpens() throws IOException {
        Machine joiner = new Machine(), server = new Machine().busy();
        try (InputStream in = getClass().getResourceAsStream("snapshot-1.base64")) {
            String text = new String(in.readAllBytes(), StandardCharsets.US_ASCII);
            Snapshots.restore(joiner.rig, Base64.getMimeDecoder().decode(text));
        }
        assertThat(joiner.rig.time()).isEqualTo(server.rig.time());
        assertThat(joiner.left.weight()).isEqualTo(server.left.weight());
        for (int frame = 30; frame < 200; frame++) {
            joiner.play(frame);
            server.play(frame);
        }
        assertThat(Figures.position(joiner.pose, "leftHand").distance(Figures.position(server.pose, "leftHand")))
                .isLessThan(1e-3f);
    }

    /** A kind of component as two releases have it. */
    private static final class Counter extends Component<Counter> {
        private final int release;
        int solves;

        Counter(int release) {
            super("counter", 0, "Counts solves");
            this.release = release;
            if (release > 1) {
                settings.number("added", 1, 0, 1, "New in the second release");
            }
        }

        @Override
        protected int[] setUp(Rig rig) {
            return new int[0];
        }

        @Override
        protected boolean solve(Pose pose, float dt) {
            solves = isFresh() ? 1 : solves + 1;
            return true;
        }

        @Override
        protected void measure(Pose pose) {}

        @Override
        protected void visitState(StateVisitor visitor) {
            for (int i = 0; i < release; i++) {
                solves = visitor.integer(solves);
            }
        }

        @Override
        protected int stateVersion() {
            return release;
        }
    }
}
