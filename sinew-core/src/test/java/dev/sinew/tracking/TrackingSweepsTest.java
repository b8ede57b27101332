package dev.sinew.tracking;

import static dev.sinew.rig.WideSweeps.waves;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.rig.WideSweeps;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.testing.Slow;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** A user who wanders, turns, crouches deep, reaches all round and rolls the wrists, under a person's limits. */
@Slow
class TrackingSweepsTest {
    private static final Humanoid BODY = Humanoid.detect(Figures.person());
    private static final Limits LIMITS = Limits.humanoid(BODY);

    static WideSweeps.Sweep sweep(int seed, int devices) {
        Random random = new Random(seed * 7919L + 21);
        Rig rig = new Rig(BODY).limits(LIMITS);
        Tracking tracking = rig.add(new Tracking());
        Function<Float, Vector3f> wander = waves(random, 0.7f, 0.3f, 0.7f);
        WideSweeps.Wave heading = new WideSweeps.Wave(random);
        List<Consumer<Float>> movers = new ArrayList<>();
        Pose rest = new Pose(BODY.skeleton()), solved = new Pose(BODY.skeleton());
        for (Role role : List.of(Role.values()).subList(0, devices)) {
            Target target = Target.inWorld();
            tracking.device(role, target);
            Wear wear = wear(role, random);
            movers.add(time -> {
                Vector3f body = wander.apply(time);
                Quaternionf facing = Rotations.axisAngle(0, 1, 0, 2 * heading.at(time), new Quaternionf());
                Vector3f place = wear.move.apply(time).add(wear.home).add(0, wear.sink * (body.y - 0.3f), 0);
                target.position(facing.transform(place).add(body.x, 0, body.z))
                        .rotation(facing.mul(Rotations.fromVector(wear.turn.apply(time), new Quaternionf())));
            });
        }
        return (time, dt) -> {
            movers.forEach(mover -> mover.accept(time));
            return rig.solve(rest, dt, solved);
        };
    }

    /** {@code sink} is the share of a crouch that the device goes down by. */
    private record Wear(Vector3f home, float sink, Function<Float, Vector3f> move, Function<Float, Vector3f> turn) {}

    private static Wear wear(Role role, Random random) {
        float side = Math.signum(role.left);
        return switch (role) {
            case HEAD ->
                new Wear(
                        new Vector3f(0, 1.55f, 0.05f),
                        1.2f,
                        waves(random, 0.1f, 0.03f, 0.15f),
                        waves(random, 0.9f, 1.4f, 0.5f));
            case LEFT_HAND, RIGHT_HAND ->
                new Wear(
                        new Vector3f(0.35f * side, 1.3f, 0.2f),
                        1,
                        waves(random, 0.5f, 0.6f, 0.5f),
                        waves(random, 4, 1.5f, 1.5f));
            case HIPS ->
                new Wear(
                        new Vector3f(0, 0.95f, -0.05f),
                        1.1f,
                        waves(random, 0.08f, 0.02f, 0.1f),
                        waves(random, 0.6f, 0.6f, 0.3f));
            case LEFT_FOOT, RIGHT_FOOT ->
                new Wear(
                        new Vector3f(0.15f * side, 0.2f, 0),
                        0.1f,
                        waves(random, 0.2f, 0.12f, 0.5f),
                        waves(random, 1.2f, 1.2f, 0.5f));
            case CHEST ->
                new Wear(
                        new Vector3f(0, 1.28f, 0),
                        1.15f,
                        waves(random, 0.08f, 0.02f, 0.1f),
                        waves(random, 0.7f, 0.9f, 0.4f));
            case LEFT_ELBOW, RIGHT_ELBOW ->
                new Wear(
                        new Vector3f(0.35f * side, 1.2f, -0.05f),
                        1,
                        waves(random, 0.15f, 0.2f, 0.2f),
                        waves(random, 1, 1, 1));
            case LEFT_KNEE, RIGHT_KNEE ->
                new Wear(
                        new Vector3f(0.15f * side, 0.5f, 0.25f),
                        0.2f,
                        waves(random, 0.15f, 0.1f, 0.15f),
                        waves(random, 1, 0.6f, 0.4f));
        };
    }

    /** With 3, 6 and 11 devices in turn. */
    static WideSweeps.Sweep sweep(int seed) {
        return sweep(seed, new int[] {3, 6, 11}[seed % 3]);
    }

    @Test
    void neverPops() {
        assertThat(WideSweeps.failures("tracking, pops", 1 / 1.5f, seed -> WideSweeps.popRatio(() -> sweep(seed))))
                .isEmpty();
    }

    /** The rest pass so near to where a limb could swing over either way that it shows. The component's page says so. */
    @Test
    void mostMoveTheSameAtAnyFrameRate() {
        assertThat(WideSweeps.failures(
                        "tracking, frame rate", 0.01f * Figures.LEG, seed -> WideSweeps.rateGap(() -> sweep(seed))))
                .hasSizeLessThanOrEqualTo(4);
    }
}
