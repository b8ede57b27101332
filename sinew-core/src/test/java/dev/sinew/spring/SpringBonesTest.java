package dev.sinew.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.hand.Solid;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** The figure's tail runs straight back from (0, 0.98, -0.12), for 0.6. */
class SpringBonesTest {
    private static final Skeleton PERSON = Figures.person();
    private static final float DT = 1 / 60f;
    private static final Vector3f TIP = new Vector3f(0, 0.98f, -0.72f);

    private final Rig rig = new Rig(PERSON);
    private final SpringBones tail = rig.add(SpringBones.of("tail1"));
    private final Pose animated = new Pose(PERSON), pose = new Pose(PERSON);

    private Vector3f at(int joint) {
        return Figures.position(pose, "tail" + joint);
    }

    /** Returns how far the tip is from its animated place. */
    private float solveAt(double x, double z, float dt) {
        rig.place(new Vector3f((float) x, 0, (float) z), new Quaternionf()).solve(animated, dt, pose);
        return at(6).distance(TIP);
    }

    /** Moves sideways from a standstill, and returns the most that the tip strays after {@code from} seconds. */
    private float mostStray(DoubleUnaryOperator x, float from, float seconds, float dt) {
        rig.reset();
        float most = 0;
        for (int frame = 0; frame * dt <= seconds; frame++) {
            float stray = solveAt(x.applyAsDouble(frame * dt), 0, dt);
            most = frame * dt >= from ? Math.max(most, stray) : 0;
        }
        return most;
    }

    @Test
    void byDefaultItLagsOvershootsAndSettlesWithinThreeSeconds() {
        mostStray(time -> 1.5 * time, 0, 0.15f, DT);
        assertThat(at(6).x).isBetween(-0.2f, -0.05f);
        mostStray(time -> 1.5 * Math.min(time, 2), 0, 2.15f, DT);
        assertThat(at(6).x).isBetween(0.06f, 0.2f);
        assertThat(mostStray(time -> 1.5 * Math.min(time, 2), 4, 5, DT)).isLessThan(1e-3f);
    }

    @Test
    void oneBoneIsADampedOscillatorOfTheGivenFrequency() {
        tail.base(Bone.of("tail5")).stiffness(0.5f).damping(1).drag(0).gravity(0.05f);
        solveAt(0, 0, 0);
        assertThat(TIP.y - at(6).y).as("g / ω²").isCloseTo((float) (0.05 / (Math.PI * Math.PI)), within(2e-5f));
        tail.gravity(0).damping(0);
        int frames = 0;
        for (; at(6).y < TIP.y; frames++) {
            solveAt(0, 0, DT);
        }
        assertThat(frames).as("a quarter of two seconds").isCloseTo(30, within(1));
    }

    @Test
    void aRopeHangsTowardTheWorldsDownWhenTheCharacterLiesOnItsSide() {
        tail.stiffness(0).gravity(9.8f).colliders();
        rig.place(new Vector3f(), new Quaternionf().rotateZ((float) Math.PI / 2))
                .solve(animated, 0, pose);
        assertThat(at(6).distance(-0.6f, 0.98f, -0.12f)).isLessThan(1e-4f);
    }

    @Test
    void aTeleportAHitchAndAPauseLeaveItCalm() {
        for (float distance : new float[] {1, 100, 1e5f}) {
            assertThat(mostStray(time -> time < 0.5 ? 0 : distance, 0, 1, DT)).isLessThan(1e-4f);
        }
        float steady = mostStray(time -> 2 * time, 0, 3, DT);
        for (float hitch : new float[] {0.1f, 0.45f, 2, 1000}) {
            mostStray(time -> 2 * time, 0, 1, DT);
            for (int frame = 0; frame < 60; frame++) {
                assertThat(solveAt(2 * (1 + hitch + frame * DT), 0, frame == 0 ? hitch : DT))
                        .isLessThan(1.1f * steady);
            }
        }
        float swung = mostStray(time -> 2 * time, 0.105f, 0.111f, 0.01f);
        for (int frame = 0; frame < 100; frame++) {
            assertThat(solveAt(0.22, 0, 0)).isCloseTo(swung, within(1e-5f)).isGreaterThan(0.05f);
        }
    }

    @Test
    void aSuddenStopFromASprintDoesNotFoldTheTailThroughItself() {
        for (int frame = 0; frame < 120; frame++) {
            solveAt(0, 10 * Math.min(frame * DT, 1), DT);
            assertThat(at(6).z).isLessThan(-0.6f);
        }
    }

    @Test
    void aWhippedTailBendsNoJointPastTheLimit() {
        tail.stiffness(0.7f).colliders().maxBend(0.4f);
        float most = 0;
        for (int frame = 0; frame < 180; frame++) {
            solveAt(0.4 * Math.sin(12 * frame * DT), 0, DT);
            for (int joint = 2; joint <= 5; joint++) {
                most = Math.max(most, Rotations.angle(pose.rotation(PERSON.joint("tail" + joint), new Quaternionf())));
            }
        }
        assertThat(most).isCloseTo(0.4f, within(1e-3f));
    }

    @Test
    void aLongChainThatIsCrackedLikeAWhipBendsNoJointFasterThanTheLimit() {
        assertThat(fastestBendInAWhip(SpringBones.of("j1").maxSpeed(0))).isGreaterThan(30);
        assertThat(fastestBendInAWhip(SpringBones.of("j1"))).isCloseTo(720 * DT, within(0.1));
    }

    /** In degrees a frame. */
    private static double fastestBendInAWhip(SpringBones springs) {
        Skeleton.Builder bones = Skeleton.builder();
        for (int i = 0; i <= 20; i++) {
            bones.add("j" + i, i - 1, 0, 0, 0.1f);
        }
        Skeleton whip = bones.build();
        Rig cracked = new Rig(whip);
        cracked.add(springs);
        Pose swung = new Pose(whip), now = new Pose(whip), last = new Pose(whip);
        float most = 0;
        for (int frame = 0; frame < 120; frame++) {
            swung.setRotation(0, new Quaternionf().rotateY(1.5f * (float) Math.sin(10 * frame * DT)));
            cracked.solve(swung, DT, now);
            for (int joint = 2; joint <= 20; joint++) {
                most = Math.max(
                        most,
                        Rotations.angle(
                                now.rotation(joint, new Quaternionf()), last.rotation(joint, new Quaternionf())));
            }
            last.set(now);
        }
        return Math.toDegrees(most);
    }

    /** Which frame it slips off in is chance, as with a pencil on its point. That it stays out and ends alike is not. */
    @Test
    void balancedOnARisingBallItStaysOutAndEndsAlikeAtAnyFrameRate() {
        for (int millimetres = 0; millimetres <= 10; millimetres++) {
            Vector3f usual = tipAfterRisingBall(millimetres / 1000f, 60);
            for (int rate : new int[] {30, 240}) {
                assertThat(tipAfterRisingBall(millimetres / 1000f, rate).distance(usual))
                        .as("%d mm aside, at %d Hz", millimetres, rate)
                        .isLessThan(1e-3f);
            }
        }
    }

    private Vector3f tipAfterRisingBall(float aside, int rate) {
        Target ball = Target.inWorld();
        tail.colliders().radius(0.02f).clearSolids().addSolid(ball, Solid.sphere(0.15f));
        rig.reset();
        for (int frame = 0; frame <= 4 * rate; frame++) {
            float time = (float) frame / rate;
            Vector3f centre = new Vector3f(aside, 0.9f - 0.1f * (float) Math.cos(2.25 * time), -0.45f);
            ball.position(centre);
            rig.solve(Figures.sway(time, animated), 1f / rate, pose);
            for (int joint = 2; joint <= 6; joint++) {
                assertThat(at(joint).distance(centre)).as("at %s s", time).isGreaterThan(0.15f);
            }
        }
        return at(6);
    }

    @Test
    void theLastOfManySolidsHoldsItAsItWouldAlone() {
        Target under = Target.at(0.05f, 0.9f, -0.5f);
        tail.addSolid(under, Solid.sphere(0.15f));
        float alone = solveAt(0, 0, 0);
        for (int others : new int[] {62, 63, 64, 200}) {
            tail.clearSolids();
            for (int i = 0; i < others; i++) {
                tail.addSolid(Target.at(i, 5, 0), Solid.sphere(0.1f));
            }
            tail.addSolid(under, Solid.sphere(0.15f));
            assertThat(solveAt(0, 0, 0)).isPositive().isEqualTo(alone);
        }
    }

    @Test
    void framesBetweenStepsMoveAsSmoothlyAsTheSteps() {
        mostStray(time -> 0, 0, 0, DT);
        float last = 0, lastSpeed = 0, dt = 1 / 144f;
        for (int frame = 1; frame < 300; frame++) {
            solveAt(0.1 * (1 - Math.cos(8 * frame * dt)), 0, dt);
            float speed = (at(6).x - last) / dt;
            // The tip swings by under 0.2 at 8 radians a second, so a step changes its speed by under 0.22.
            assertThat(speed).isCloseTo(lastSpeed, within(0.22f));
            last = at(6).x;
            lastSpeed = speed;
        }
    }

    @Test
    void aRopeLiesOnABox() {
        tail.stiffness(0).radius(0.02f).addSolid(Target.at(0, 0.4f, -1), Solid.box(3, 1, 3));
        tail.gravity(new Vector3f(0, -9.8f, -1));
        for (int frame = 0; frame < 400; frame++) {
            animated.setTranslation(PERSON.joint("hips"), new Vector3f(0, Math.max(0.98f, 1.7f - 0.005f * frame), 0));
            solveAt(0, 0, DT);
        }
        for (int joint = 2; joint <= 6; joint++) {
            assertThat(at(joint).y).isCloseTo(0.92f, within(0.002f));
        }
        assertThat(tail.status().reached()).isTrue();
    }

    @Test
    void itComesToRestAgainstAnySolid() {
        Random random = new Random(5);
        for (int round = 0; round < 60; round++) {
            Solid solid = round % 3 == 0
                    ? Solid.sphere(0.15f)
                    : round % 3 == 1 ? Solid.capsule(0.1f, 0.4f) : Solid.box(0.3f, 0.2f, 0.3f);
            Vector3f way = new Vector3f(0.1f, 0, 0)
                    .rotateZ(random.nextFloat(6.28f))
                    .add(0, 0.98f, -random.nextFloat(0.45f, 0.7f));
            tail.clearSolids().addSolid(Target.inWorld().position(way).rotation(Figures.randomRotation(random)), solid);
            mostStray(time -> 0, 0, 3, DT);
            Vector3f before = at(6);
            for (int frame = 0; frame < 10; frame++) {
                solveAt(0, 0, DT);
                assertThat(at(6).distance(before)).as("round %d", round).isLessThan(1e-3f);
            }
            assertThat(tail.status().reached())
                    .as("round %d: %s", round, tail.status())
                    .isTrue();
        }
    }

    @Test
    void theBodyKeepsOutATailThatIsBlownAtIt() {
        tail.stiffness(0);
        solveAt(0, 0, 0);
        tail.gravity(new Vector3f(0, 9.8f, 2));
        for (int frame = 0; frame < 300; frame++) {
            solveAt(0, 0, DT);
        }
        // The spine is at z = 0, and with nothing in the way the third joint would be at z = -0.072.
        assertThat(at(3).z).isLessThan(-0.1f);
        tail.colliders();
        solveAt(0, 0, DT);
        assertThat(at(3).z).isCloseTo(-0.072f, within(1e-3f));
    }

    @Test
    void aSnapshotCarriesTheSwingAndTheSolids() {
        tail.gravity(3).addSolid(Target.at(0.3f, 0.9f, -0.6f), Solid.sphere(0.1f));
        mostStray(time -> 2 * time, 0, 0.205f, 0.01f);
        Rig late = new Rig(PERSON);
        late.add(SpringBones.of("tail1"));
        assertThat(Snapshots.restore(late, Snapshots.save(rig))).isEmpty();
        for (int frame = 0; frame < 30; frame++) {
            solveAt(0.4, 0, DT);
            late.place(new Vector3f(0.4f, 0, 0), new Quaternionf());
            assertThat(late.solve(animated, DT, new Pose(PERSON)).locals()).isEqualTo(pose.locals());
        }
    }

    @Test
    void refusesABaseWithVrm() {
        assertThatThrownBy(() -> rig.add(SpringBones.ofVrm().base(Bone.of("tail1"))))
                .hasMessageContainingAll("spring.vrm", "not both");
    }
}
