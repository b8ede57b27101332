package dev.sinew.io.feet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.clip.sampled.Span;
import dev.sinew.feet.FootPlacement;
import dev.sinew.feet.Stride;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.legs.Leg;
import dev.sinew.legs.LegSolver;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Rotations;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Garbage;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real characters under a character controller. Lengths are in legs. It prints the figures that the manual gives. */
class LocomotionTest {
    private static final List<Integer> RATES = List.of(30, 60, 144);

    private static List<Runner.Actor> cast(String clip, Runner.Actor... others) {
        Runner.Actor library = Runner.Actor.of(Trials.LIBRARY, clip);
        return Stream.concat(
                        Stream.of(others),
                        Stream.of(library, library.on("cool_loops_vrm0.vrm"), library.on("sintel_ue.glb")))
                .toList();
    }

    static List<Runner.Actor> walkers() {
        return cast("Walk_Loop", Runner.Actor.of("mannequin", "walk"));
    }

    static List<Runner.Actor> joggers() {
        return cast("Jog_Fwd_Loop");
    }

    static List<Runner.Actor> idlers() {
        return cast("Idle_Loop", Runner.Actor.of("mannequin", "idle"));
    }

    static List<Runner.Actor> striders() {
        return Stream.concat(walkers().stream(), joggers().stream()).toList();
    }

    @Test
    void theMannequinWalksUpAndDownStairsSmoothly() {
        checkStairs(Runner.Actor.of("mannequin", "walk"), Trials.WALK, List.of(60), 0.03f, 0.09f);
    }

    @Slow
    @ParameterizedTest
    @MethodSource("walkers")
    void aWalkIsSmoothOnStairsAndClearOfSlopes(Runner.Actor actor) {
        checkStairs(actor, Trials.WALK, RATES, 0.03f, 0.09f);
    }

    @Slow
    @ParameterizedTest
    @MethodSource("joggers")
    void aRunIsSmoothOnStairsAndClearOfSlopes(Runner.Actor actor) {

        checkStairs(actor, Trials.RUN, RATES, 0.06f, 0.15f);
    }

    private static void checkStairs(Runner.Actor actor, float speed, List<Integer> rates, float hips, float ankle) {
        SoftAssertions softly = new SoftAssertions();
        for (int fps : rates) {
            Trials.Climb stairs = Trials.Climb.NONE, slopes = Trials.Climb.NONE;
            for (Runner.Capsule capsule : Runner.Capsule.values()) {
                for (int run = 0; run < 6; run++) {
                    int way = run % 2 == 0 ? 1 : -1;
                    Runner.Course course = Trials.stairs(actor, way, 2 + 0.37f * capsule.ordinal());
                    stairs = stairs.worse(climb(actor, course, speed, capsule, fps, run / 2));
                    slopes = slopes.worse(climb(actor, Trials.slope(actor, way), speed, capsule, fps, run / 2));
                }
            }
            System.out.printf("%s at %d Hz: %s, slopes %.3f%n", actor, fps, stairs, slopes.depth());
            softly.assertThat(stairs.hips()).as("hips at %d Hz", fps).isLessThan(hips);
            softly.assertThat(stairs.ankle()).as("ankle at %d Hz", fps).isLessThan(ankle);
            softly.assertThat(stairs.depth()).as("depth at %d Hz", fps).isLessThan(0.04f);
            softly.assertThat(slopes.depth()).as("slopes at %d Hz", fps).isLessThan(0.04f);
        }
        softly.assertAll();
    }

    /** @param help 0 for the defaults, 1 with the lock, and 2 with a stride too */
    private static Trials.Climb climb(
            Runner.Actor actor, Runner.Course course, float speed, Runner.Capsule capsule, int fps, int help) {
        Runner runner = new Runner(actor, course, help > 0);
        return Trials.climb(help > 1 ? runner.withStride() : runner, course, speed, capsule, fps, false);
    }

    @Test
    void theSuggestedPlayRateShortensStepsOnStairsAndTheTrunkLeans() {
        Runner.Actor actor = Runner.Actor.of("mannequin", "walk");
        Runner runner = new Runner(actor, Trials.stairs(actor, 1, 3), true).withStride();
        List<Vector3f> places = new ArrayList<>();
        runner.feet.onFootstep((foot, place, normal) -> places.add(new Vector3f(place)));
        runner.solve(0);
        while (runner.position.z < 6) {
            runner.player.speed(runner.stride.playRate());
            runner.stride.playedAt(runner.player.speed());
            runner.move(actor.speed(), Runner.Capsule.INSTANT, 1 / 60f);
        }
        int last = places.size() - 1;
        float flat = (places.get(3).z - places.get(1).z) / 2,
                climbing = (places.get(last).z - places.get(last - 4).z) / 4;
        assertThat(climbing / flat).isBetween(0.55f, 0.8f);
        assertThat(places.get(last).y / (0.17f * runner.leg / Runner.LEG) + 0.5f)
                .as("on a tread")
                .satisfies(steps -> assertThat(steps % 1).isCloseTo(0.5f, within(0.01f)));
        int spine = actor.body().joint(Slot.SPINE);
        float lean = Rotations.angle(
                runner.animated.modelRotation(spine, new Quaternionf()),
                runner.solved.modelRotation(spine, new Quaternionf()));
        assertThat((double) lean).isCloseTo(0.4 * Math.atan(17.0 / 30), within(0.03));
    }

    /** Long shoes, thick toe caps and feet that were keyed by hand. */
    static List<Runner.Actor> cartoons() {
        return List.of(
                Runner.Actor.of("CesiumMan.glb", "0"),
                Runner.Actor.of(Trials.LIBRARY, "Walk_Formal_Loop").on("godette_vrm0.vrm"));
    }

    @Slow
    @ParameterizedTest
    @MethodSource("cartoons")
    void aCartoonsShoesStayOutOfStairsAndDoNotSlide(Runner.Actor actor) {
        checkStairs(actor, Trials.WALK, List.of(60), 0.03f, 0.09f);
        for (float pace : new float[] {0.5f, 1}) {
            Trials.Steps steps = Trials.steps(new Runner(actor, Runner.FLAT, true).withStride(), pace, 30, 60);
            assertThat(steps.slide()).isLessThan(0.05f);
        }
    }

    @Test
    void aJogFoldsNoKneeFlatOnStairsOrASlope() {
        Runner.Actor actor = Runner.Actor.of(Trials.LIBRARY, "Jog_Fwd_Loop");
        for (Runner.Course course : List.of(Trials.stairs(actor, 1, 2.2f), Trials.slope(actor, 1))) {
            assertThat(climb(actor, course, Trials.RUN, Runner.Capsule.INSTANT, 60, 0)
                            .knee())
                    .isLessThan(147);
        }
    }

    @Test
    void aBakeKeepsTheClipsTimeOnTheFlatAndQuickensItOnStairs() {
        Runner.Actor actor = Runner.Actor.of("mannequin", "walk");
        Rig rig = new Rig(actor.body()).ground(Trials.stairs(actor, 1, 5));
        Target root = Target.inWorld();
        rig.root(root).add(new Stride());
        List<Float> steps = new ArrayList<>();
        rig.add(new FootPlacement().lock(true)).onFootstep((foot, place, normal) -> steps.add(rig.time()));
        Stage stage = new Stage(rig, actor.clip());
        for (int frame = 0; frame < 7 * 60; frame++) {
            root.position(0, 0, 1.2f * frame / 60);
            stage.stepTo(frame / 60f);
        }
        int last = steps.size() - 1;
        float cycle = actor.clip().duration();
        assertThat(steps.get(3) - steps.get(1)).isCloseTo(cycle, within(0.02f));
        assertThat(steps.get(last) - steps.get(last - 2)).isCloseTo(cycle / (1 + 0.9f * 17 / 30), within(0.08f));
    }

    @Test
    void plantedFeetRideARigFilesPlatform() {
        Model mannequin = Mannequin.model();
        String keys = "[{\"time\": 0, \"position\": [0, 0.2, 0]}, {\"time\": 2, \"position\": [1, 0.6, 0]}]";
        String file = """
                {"root": {"keys": %s}, "platforms": [{"size": [1, 1], "keys": %s}],
                 "components": [{"type": "footPlacement", "lock": true}]}""".formatted(keys, keys);
        Rig rig = RigFiles.read(new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8)), "lift.rig.json")
                .newRig(mannequin.skeleton());
        Stage stage = new Stage(rig, mannequin.clip("idle"));
        int foot = mannequin.skeleton().joint("leftFoot");
        for (int frame = 0; frame <= 120; frame++) {
            Vector3f ankle = stage.stepTo(frame / 60f).modelPosition(foot, new Vector3f());
            Vector3f onDeck = mannequin
                    .clip("idle")
                    .sample(frame / 60f, new Pose(mannequin.skeleton()))
                    .modelPosition(foot, new Vector3f())
                    .add(frame / 120f, 0.2f + 0.4f * frame / 120, 0);
            assertThat(ankle.distance(onDeck)).isLessThan(0.005f);
        }
    }

    @Test
    void theGroundSpeedOfALoopIsThatOfItsPlantedSoles() {
        Runner.Actor actor = Runner.Actor.of("mannequin", "walk");
        ClipContacts contacts = new ClipContacts(Legs.of(actor.body()), actor.clip(), Float.NaN);
        assertThat(contacts.groundVelocity(contacts.clip.count / 2).length()
                        * actor.body().legLength())
                .isCloseTo(Mannequin.WALK_SPEED, within(0.01f));
    }

    @Test
    void aKneeThatPassesThroughStraightDoesNotFlipAsItsFootIsMoved() {
        Legs legs = Legs.of(Mannequin.model().skeleton());
        Leg leg = legs.get(0);
        LegSolver solver = new LegSolver(legs, leg);
        Vector3f last = null;
        for (float degrees = 20; degrees > -15; degrees -= 0.25f) {
            Pose pose =
                    legs.standing().turnInModel(leg.knee, new Quaternionf().rotationX((float) Math.toRadians(degrees)));
            solver.adjust(pose, pose.modelPosition(leg.foot, new Vector3f()).add(0, 0.01f, 0));
            Vector3f knee = pose.modelPosition(leg.knee, new Vector3f());
            assertThat(knee.x).isCloseTo(pose.modelPosition(leg.hip, new Vector3f()).x, within(0.005f));
            // A quarter of a degree moves it by 2 mm at most.
            assertThat(last == null ? 0 : knee.distance(last)).isLessThan(0.003f);
            last = knee;
        }
    }

    @Test
    void climbingMakesNoGarbage() {
        Runner.Actor actor = Runner.Actor.of("mannequin", "walk");
        Runner.Course stairs = Trials.stairs(actor, 1, 1);
        Runner runner = new Runner(actor, stairs, true).withStride();
        int[] steps = {0};
        runner.feet.onFootstep((foot, place, normal) -> steps[0]++);
        Quaternionf facing = new Quaternionf().rotationY(0.3f);
        assertThat(Garbage.bytes(300, frame -> {
                    float z = 0.02f * (frame % 300);
                    runner.rig.place(runner.position.set(0, stairs.height(z), z), facing);
                    runner.rig.solve(runner.player.advance(1 / 60f, runner.animated), 1 / 60f, runner.solved);
                }))
                .isZero();
        assertThat(steps[0]).isGreaterThan(6);
    }

    @Slow
    @ParameterizedTest
    @MethodSource("striders")
    void withStrideAndLockFeetDoNotSlideAtAnySpeedOrDirection(Runner.Actor actor) {
        for (int fps : RATES) {
            float slide = 0;
            for (float pace : new float[] {0.5f, 1, 1.25f, 1.5f}) {
                for (float degrees : new float[] {0, 30, -60, 90, -135, 180}) {
                    Trials.Steps steps =
                            Trials.steps(new Runner(actor, Runner.FLAT, true).withStride(), pace, degrees, fps);
                    slide = Math.max(slide, Math.max(steps.slide(), steps.sole()));
                    assertThat(steps.gap()).as("between the legs").isGreaterThan(0.12f);
                    assertThat(steps.chest()).isLessThan(1);
                }
            }
            System.out.printf("%s at %d Hz: %.3f of sliding a step%n", actor, fps, slide);
            assertThat(slide).as("at %d Hz", fps).isLessThan(0.05f);
        }
    }

    @ParameterizedTest
    @MethodSource("idlers")
    void lockedFeetStepRoundAtAnyRateOfTurn(Runner.Actor actor) {
        float worst = 0;
        for (int fps : RATES) {
            for (float rate : new float[] {45, -90, 180, 360, -360}) {
                float locked = Trials.turn(new Runner(actor, Runner.FLAT, true), rate, fps);
                worst = Math.max(worst, locked / Trials.turn(new Runner(actor, Runner.FLAT, false), rate, fps));
            }
        }
        System.out.printf("%s: %.2f of the toes' way is left%n", actor, worst);
        assertThat(worst).isLessThan(0.25f);
    }

    /** The steps are those that the analysis of the whole clip finds, less a foot that stands from the start. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "cmu_02_01_walk",
                "cmu_07_01_walk",
                "cmu_07_04_slow_walk",
                "cmu_08_07_walk_long_stride",
                "cmu_09_01_run",
                "cmu_02_03_jog",
                "accad_Female1_B03_Walk1",
                "accad_Female1_C03_Run"
            })
    void eachCapturedStepIsOneFootstep(String file) {
        Model model = Models.read(RealData.file("bvh/" + file + ".bvh"));
        Humanoid body = Humanoid.detect(model.skeleton());
        Clip clip = model.clips().get(0);
        ClipContacts contacts = new ClipContacts(Legs.of(body), clip, Float.NaN);
        float from = 0.25f, to = clip.duration() - 0.15f;
        for (int fps : RATES) {
            Rig rig = new Rig(body);
            List<List<Float>> heard = List.of(new ArrayList<>(), new ArrayList<>());
            rig.add(FootPlacement.of(body).lock(true))
                    .onFootstep((foot, place, normal) -> heard.get(foot).add(rig.time()));
            Stage stage = new Stage(rig, clip);
            for (float time = 0; time < clip.duration(); time += 1f / fps) {
                stage.stepTo(time);
            }
            for (int foot = 0; foot < 2; foot++) {
                List<Float> events = heard.get(foot);
                List<Float> steps = landings(contacts, foot);
                String what = "foot " + foot + " at " + fps + " Hz: " + events + " for " + steps;
                assertThat(steps.stream().filter(time -> time > from && time < to))
                        .as(what)
                        .allMatch(step -> countNear(events, step) == 1);
                assertThat(events.stream().filter(time -> time > from && time < to))
                        .as(what)
                        .allMatch(event -> countNear(steps, event) == 1);
            }
        }
    }

    /** No foot swings in 0.15 s, so a contact that resumes within that is the same stance. */
    private static List<Float> landings(ClipContacts contacts, int foot) {
        List<Span> spans = contacts.plantedFrames(contacts.legs.get(foot));
        return IntStream.range(0, spans.size())
                .filter(i -> i == 0 || (spans.get(i).from() - spans.get(i - 1).to()) * contacts.clip.step > 0.15f)
                .mapToObj(i -> spans.get(i).from() * contacts.clip.step)
                .toList();
    }

    private static long countNear(List<Float> times, float time) {
        return times.stream().filter(other -> Math.abs(other - time) < 0.2f).count();
    }

    /** A loop has one step of each foot, whatever speed it is moved at. */
    @ParameterizedTest
    @MethodSource("striders")
    void eachStepOfALoopIsOneFootstepAndOneLiftOff(Runner.Actor actor) {
        for (int fps : RATES) {
            for (float pace : new float[] {0.6f, 1, 1.4f}) {
                Runner runner = new Runner(actor, Runner.FLAT, true);
                int[] counts = {0, 0};
                int cycle = Math.round(actor.clip().duration() * fps);
                runner.solve(0);
                for (int frame = 0; frame < 7 * cycle; frame++) {
                    boolean was = runner.feet.isPlanted(0);
                    runner.feet.onFootstep(frame < cycle ? null : (foot, place, normal) -> counts[0]++);
                    runner.move(
                            pace * actor.speed(),
                            Runner.Capsule.BAKED,
                            actor.clip().duration() / cycle);
                    counts[1] += frame >= cycle && was && !runner.feet.isPlanted(0) ? 1 : 0;
                }
                assertThat(counts)
                        .as("at %s times its speed and %d Hz", pace, fps)
                        .containsExactly(12, 6);
            }
        }
    }

    @Test
    void theFoxClimbsStairsWithItsPawsOutOfThem() {
        Model fox = Models.read(RealData.file("characters/Fox.glb"));
        Legs legs = Legs.of(fox.skeleton());
        Clip walk = fox.clip("Walk");
        ClipContacts contacts = new ClipContacts(legs, walk, Float.NaN);
        float leg = legs.length,
                speed = contacts.groundVelocity(contacts.clip.count / 2).length() * leg;
        for (int way : new int[] {1, -1}) {
            Runner.Course stairs = new Runner.Course(3 * leg, 4.2f * leg, way * 0.4f, 0.42f * leg);
            Rig rig = new Rig(fox.skeleton()).ground(stairs);
            rig.add(new Stride());
            rig.add(new FootPlacement()
                    .lock(true)
                    .feet(legs.stream()
                            .map(each -> Bone.of(fox.skeleton().name(each.foot)))
                            .toArray(Bone[]::new)));
            Player player = new Player(walk);
            Pose pose = new Pose(fox.skeleton());
            float depth = 0, jolt = 0, last = Float.NaN;
            for (float z = 0; z < 9 * leg; z += speed / 60) {
                rig.place(new Vector3f(0, stairs.height(z), z), new Quaternionf());
                rig.solve(player.advance(1 / 60f, pose), 1 / 60f, pose);
                float middle = legs.centre(pose, new Vector3f()).y + stairs.height(z);
                jolt = z > 0 ? Math.max(jolt, Math.abs(middle - last)) : 0;
                last = middle;
                for (int i = 0; i < legs.count(); i++) {
                    Vector3f paw = legs.get(i).sole.toe(pose, new Vector3f());
                    depth = Math.max(depth, stairs.depth(rig.placement().pointToWorld(paw, paw)));
                }
            }
            System.out.printf(
                    "fox: body %.3f, depth %.3f at %.1f legs a second%n", jolt / leg, depth / leg, speed / leg);
            assertThat(depth / leg).isLessThan(0.04f);
            assertThat(jolt / leg).as("a step is 0.17").isLessThan(0.06f);
        }
    }
}
