package dev.sinew.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.math.Rotations;
import dev.sinew.rig.Scenario.Check;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Garbage;
import dev.sinew.testing.Slow;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The eight guarantees that every kind of component keeps. A kind gets them by listing scenarios in a subclass. Every scenario takes every check, unless it states why it cannot; and no kind is excused from one altogether. */
public abstract class ComponentContract {
    private static final float SECONDS = 4;
    private static final float DT = 1 / 60f;

    protected abstract List<Scenario> scenarios();

    /** A scenario being played on one variant. */
    private static final class Run {
        final Scenario scenario;
        final TestScene scene;
        final Component<?> component;

        Run(Scenario scenario, Variant variant) {
            this(scenario, new TestScene(variant));
        }

        Run(Scenario scenario, TestScene scene) {
            this.scenario = scenario;
            this.scene = scene;
            component = scene.rig.add(scenario.component.apply(scene));
        }

        Run(Scenario scenario) {
            this(scenario, Variant.PLAIN);
        }

        void moveTarget(float time) {
            if (scenario.travel != null) {
                scene.rig.place(scene.placement(scenario.travel.at(time / SECONDS)));
            }
            if (scenario.path != null) {
                scene.moving.position(scene.world(scenario.path.at(time / SECONDS)));
            }
        }

        Pose step(float time, float dt) {
            scene.animate(time);
            moveTarget(time);
            return scene.solve(dt);
        }

        /** Plays the frames from {@code first} up to {@code end} at 60 Hz. */
        Run play(int first, int end) {
            IntStream.range(first, end).forEach(frame -> step(frame * DT, frame == 0 ? 0 : DT));
            return this;
        }

        float[] solved() {
            return scene.solved.locals().clone();
        }
    }

    @TestFactory
    Stream<DynamicTest> isALayerThatChangesOnlyItsOwnJoints() {
        return each(scenario -> {
            Run run = new Run(scenario).play(0, 50);
            float[] input = run.scene.animated.locals().clone();
            run.scene.solve(DT);
            assertThat(run.scene.animated.locals()).as("the input").isEqualTo(input);
            assertThat(run.solved()).as("the scenario must do something").isNotEqualTo(input);
            float[] others = run.solved();
            for (int joint : run.component.movedJoints()) {
                System.arraycopy(input, joint * Pose.STRIDE, others, joint * Pose.STRIDE, Pose.STRIDE);
            }
            assertThat(others).as("joints that it does not own").isEqualTo(input);

            run.component.weight(0);
            assertThat(run.scene.solve(DT).locals()).as("at weight 0").isEqualTo(input);
            run.component.weight(1).enabled(false);
            assertThat(run.scene.solve(DT).locals()).as("disabled").isEqualTo(input);
            run.scene.rig.remove(run.component.enabled(true));
            assertThat(run.scene.solve(DT).locals()).as("removed").isEqualTo(input);
        });
    }

    @TestFactory
    Stream<DynamicTest> aGoalThatIsMetChangesNothing() {
        return each(Check.GOAL_MET, scenario -> {
            TestScene scene = new TestScene(Variant.BONE_AXES);
            Component<?> component = scenario.alreadyMet != null
                    ? scene.rig.add(scenario.alreadyMet.apply(scene))
                    : meetGoalBySolving(scenario, scene);
            // A scenario's own parameters may be keyed, and would move its goal as time passed.
            float dt = scenario.alreadyMet != null ? DT : 0;
            for (int frame = 0; frame < 5; frame++) {
                assertThat(scene.solve(dt).locals()).containsExactly(scene.animated.locals(), within(1e-5f));
            }
            assertThat(component.status().reached()).isTrue();
        });
    }

    /** Makes the scene's input the first solved pose along the scenario that has reached its goal. */
    private static Component<?> meetGoalBySolving(Scenario scenario, TestScene scene) {
        Run run = new Run(scenario, scene);
        for (float time = 0; time < SECONDS; time += 0.25f) {
            scene.rig.time(time).reset();
            run.step(time, 0);
            if (run.component.status().reached()) {
                scene.animated.set(scene.solved);
                scene.rig.reset();
                return run.component;
            }
        }
        throw new AssertionError("it never reaches its goal; give it alreadyMet");
    }

    @TestFactory
    Stream<DynamicTest> forgetsItsHistoryOnResetAndDoesNotDrift() {
        return each(scenario -> {
            float[] settled = new Run(scenario).step(1, 0).locals();
            Run run = new Run(scenario).play(0, 200);
            run.scene.rig.time(0).reset();
            assertThat(run.step(1, 0).locals()).isEqualTo(settled);
            for (int frame = 0; frame < 300; frame++) {
                run.scene.rig.time(0).solve(run.scene.animated, DT, run.scene.solved);
            }
            assertThat(run.solved()).containsExactly(settled, within(1e-4f));
        });
    }

    @TestFactory
    @Slow
    Stream<DynamicTest> givesTheSameResultOnAnyRig() {
        return each(scenario -> {
            for (Variant variant : Variant.values()) {
                if (variant == Variant.PLAIN || scenario.excused.containsKey(variant)) {
                    continue;
                }
                Run plain = new Run(scenario), other = new Run(scenario, variant);
                for (int frame = 0; frame < 240; frame += 20) {
                    assertThat(other.play(frame, frame + 20).scene.distanceTo(plain.play(frame, frame + 20).scene))
                            .as("%s at frame %d", variant, frame + 19)
                            .isLessThan(1e-3f);
                }
            }
        });
    }

    @TestFactory
    @Slow
    Stream<DynamicTest> neverPops() {
        return each(scenario -> {
            for (float weight : new float[] {1, 0.5f}) {
                float coarse = largestStep(scenario, weight, 240), fine = largestStep(scenario, weight, 2400);
                assertThat(fine).as("at weight %s", weight).isLessThan(coarse / 1.5f);
            }
        });
    }

    private static float largestStep(Scenario scenario, float weight, int steps) {
        Run run = new Run(scenario);
        run.component.weight(weight);
        Pose last = new Pose(run.scene.rig.skeleton()).set(run.step(0, 0));
        float largest = 0;
        for (int step = 1; step <= steps; step++) {
            Pose pose = run.step(SECONDS * step / steps, SECONDS / steps);
            for (int joint : run.component.movedJoints()) {
                float turn = Rotations.angle(
                        last.rotation(joint, new Quaternionf()), pose.rotation(joint, new Quaternionf()));
                float move = last.translation(joint, new Vector3f()).distance(pose.translation(joint, new Vector3f()));
                largest = Math.max(largest, Math.max(turn, move / Figures.LEG));
            }
            last.set(pose);
        }
        return largest;
    }

    @TestFactory
    Stream<DynamicTest> staysFiniteOnDegenerateGeometry() {
        return each(scenario -> {
            Run run = new Run(scenario);
            TestScene scene = run.scene;
            for (Pose input :
                    List.of(new Pose(scene.rig.skeleton()), new Pose(scene.rig.skeleton()).set(scene.animated))) {
                scene.animated.set(input);
                for (int joint = 0; joint < input.skeleton().jointCount(); joint++) {
                    scene.moving.position(input.modelPosition(joint, new Vector3f()));
                    assertSound(run, "target on " + input.skeleton().name(joint));
                }
                for (float far : new float[] {0x1p-100f, -1e6f, 0x1p60f, 0x1p100f}) {
                    scene.moving.position(far, 1.42f, 0);
                    assertSound(run, "target at " + far);
                }
            }
            run.moveTarget(1);
            for (int joint = 0; joint < scene.rig.skeleton().jointCount(); joint++) {
                scene.animate(1);
                scene.animated.setScale(joint, new Vector3f());
                assertSound(run, "no scale on " + scene.rig.skeleton().name(joint));
                scene.animated.setToRest().setTranslation(joint, new Vector3f());
                assertSound(run, "no length up to " + scene.rig.skeleton().name(joint));
            }
            IntStream.range(0, scene.rig.skeleton().jointCount())
                    .forEach(joint -> scene.animated.setTranslation(joint, new Vector3f()));
            assertSound(run, "no lengths at all");
        });
    }

    private static void assertSound(Run run, String what) {
        for (float dt : new float[] {DT, 0, 10}) {
            Pose pose = run.scene.solve(dt);
            float sum = 0;
            for (float value : pose.locals()) {
                sum += value;
            }
            assertThat(sum).as(what).isFinite();
            assertThat(run.component.status().error()).as(what).isNotNaN();
            for (int joint : run.component.movedJoints()) {
                assertThat(pose.rotation(joint, new Quaternionf()).lengthSquared())
                        .as(what)
                        .isCloseTo(1, within(1e-4f));
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> skipsAGoalThatIsNotFiniteAndWaitsForOneThatIsNotSet() {
        return each(scenario -> {
            Run run = new Run(scenario).play(0, 10);
            List<Target> targets = scenario.path != null ? List.of(run.scene.moving) : run.scene.rig.targetsInUse();
            for (float bad : new float[] {Float.NaN, Float.POSITIVE_INFINITY}) {
                if (targets.isEmpty()) {
                    // With no target, the world can give it a goal only by way of the placement.
                    run.scene.rig.place(new Vector3f(0, bad, 0), new Quaternionf());
                    assertSound(run, "placed at " + bad);
                } else {
                    targets.forEach(target -> target.position(0, bad, 0));
                    assertThat(run.scene.solve(DT).locals()).isEqualTo(run.scene.animated.locals());
                    assertThat(run.component.status().state()).isEqualTo(Status.State.SKIPPED);
                    assertThat(run.component.status().reason()).isNotEmpty();
                }
            }
            run.scene.rig.place(Variant.PLAIN.placement());
            targets.forEach(target -> target.position(0, 0, 0));
            run.moveTarget(1);
            assertSound(run, "after a bad goal");
            assertThat(run.component.status().state()).isEqualTo(Status.State.ACTIVE);
            targets.forEach(Target::clear);
            assertSound(run, "with no goal");
        });
    }

    @TestFactory
    Stream<DynamicTest> reportsTheErrorOfTheSolvedPose() {
        return each(Check.TRUTHFUL, scenario -> {
            assertThat(scenario.error).as("the error that it should report").isNotNull();
            for (float weight : new float[] {1, 0.6f}) {
                Run run = new Run(scenario);
                run.component.weight(weight);
                for (int frame = 0; frame < 240; frame += 3) {
                    run.play(frame, frame + 3);
                    Vector3f goal = scenario.path == null ? null : scenario.path.at((frame + 2) * DT / SECONDS);
                    float error = scenario.error.apply(run.scene, goal);
                    Status status = run.component.status();
                    assertThat(status.error()).isCloseTo(error, within(2e-5f));
                    if (error < 1e-5f || error > 1e-2f) {
                        assertThat(status.reached()).isEqualTo(error < 1e-5f);
                    }
                }
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> movesTheSameAtAnyFrameRate() {
        return each(scenario -> {
            Run fast = new Run(scenario).play(0, 1);
            List<Run> others =
                    Stream.generate(() -> new Run(scenario).play(0, 1)).limit(3).toList();
            Random random = new Random(6);
            for (int tenth = 0; tenth < 40; tenth++) {
                crossTenth(fast, tenth, 24, null);
                crossTenth(others.get(0), tenth, 3, null);
                crossTenth(others.get(1), tenth, 6, null);
                crossTenth(others.get(2), tenth, 5, random);
                for (Run other : others) {
                    assertThat(other.scene.distanceTo(fast.scene))
                            .as("rate %d at %d tenths of a second", others.indexOf(other), tenth + 1)
                            .isLessThan(0.01f * Figures.ARM);
                }
            }
        });
    }

    private static void crossTenth(Run run, int tenth, int steps, Random uneven) {
        float last = tenth / 10f;
        for (int step = 1; step <= steps; step++) {
            float jitter = uneven == null || step == steps ? 0 : 0.6f * (uneven.nextFloat() - 0.5f);
            float time = (tenth + (step + jitter) / steps) / 10f;
            run.step(time, time - last);
            last = time;
        }
    }

    @TestFactory
    Stream<DynamicTest> makesNoGarbage() {
        return each(scenario -> {
            Run run = new Run(scenario, Variant.HELPER_BONES);
            TestScene scene = run.scene;
            Pose[] poses = new Pose[60];
            Vector3f[] points = new Vector3f[poses.length];
            Matrix4f[] placements = new Matrix4f[poses.length];
            for (int i = 0; i < poses.length; i++) {
                placements[i] = scenario.travel == null ? null : scene.placement(scenario.travel.at(i * DT / SECONDS));
                scene.animate(SECONDS * i / poses.length);
                poses[i] = new Pose(scene.rig.skeleton()).set(scene.animated);
                points[i] = scenario.path == null ? new Vector3f() : scenario.path.at((float) i / poses.length);
            }
            long bytes = Garbage.bytes(4 * poses.length, frame -> {
                scene.moving.position(points[frame % poses.length]);
                if (scenario.travel != null) {
                    scene.rig.place(placements[frame % poses.length]);
                }
                if (frame % 100 == 70) {
                    run.component.letGo(0.1f);
                } else if (frame % 100 == 80) {
                    run.component.grab(0.1f);
                } else if (frame == 130) {
                    scene.rig.reset();
                }
                scene.rig.solve(poses[frame % poses.length], DT, scene.solved);
            });
            assertThat(bytes).isZero();
        });
    }

    @TestFactory
    Stream<DynamicTest> givesTheSameBitsOnEveryJvm() {
        return each(scenario -> {
            Run run = new Run(scenario, Variant.BONE_AXES);
            long hash = 0;
            for (int frame = 0; frame < 240; frame++) {
                hash = hash * 1_000_003
                        + Arrays.hashCode(run.play(frame, frame + 1).solved());
            }
            assertThat(Long.toHexString(hash))
                    .as("hash of \"%s\"", scenario.name)
                    .isEqualTo(scenario.hash);
        });
    }

    @TestFactory
    Stream<DynamicTest> itsStateBringsAnotherRigIntoStep() {
        return each(scenario -> {
            Run first = new Run(scenario).play(0, 130), late = new Run(scenario);
            first.component.fadeWeight(0.4f, 1);
            first.play(130, 140);
            Deque<Integer> state = new ArrayDeque<>();
            first.scene.rig.visitState(value -> state.add(value) ? value : 0);
            late.scene.rig.visitState(value -> state.remove());
            assertThat(state).isEmpty();
            for (int frame = 140; frame < 200; frame++) {
                assertThat(late.play(frame, frame + 1).solved())
                        .isEqualTo(first.play(frame, frame + 1).solved());
            }
        });
    }

    private Stream<DynamicTest> each(Consumer<Scenario> check) {
        return tests(scenarios(), check);
    }

    private Stream<DynamicTest> each(Check excusable, Consumer<Scenario> check) {
        return tests(
                scenarios().stream()
                        .filter(scenario -> !scenario.excusedChecks.containsKey(excusable))
                        .toList(),
                check);
    }

    private static Stream<DynamicTest> tests(List<Scenario> scenarios, Consumer<Scenario> check) {
        assertThat(scenarios).as("the scenarios that take this check").isNotEmpty();
        return scenarios.stream()
                .map(scenario -> DynamicTest.dynamicTest(scenario.name, () -> {
                    try {
                        check.accept(scenario);
                    } catch (AssertionError e) {
                        throw new AssertionError(scenario.name + ": " + e.getMessage(), e);
                    }
                }));
    }
}
