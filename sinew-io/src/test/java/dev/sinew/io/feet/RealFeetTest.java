package dev.sinew.io.feet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.feet.FootPlacement;
import dev.sinew.feet.Sole;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.HeightfieldGround;
import dev.sinew.ground.PlaneGround;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.Sliding;
import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Rotations;
import dev.sinew.motion.Baker;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Foot placement on real characters and captured motion. */
class RealFeetTest {
    private static final List<Slot> FEET = List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT);
    private static final float GRADE = (float) Math.tan(Math.toRadians(13));

    static List<String> walks() {
        return List.of(
                "cmu_02_01_walk",
                "cmu_07_01_walk",
                "cmu_07_04_slow_walk",
                "cmu_08_07_walk_long_stride",
                "cmu_09_12_walk_back_sideways",
                "accad_Female1_B03_Walk1",
                "accad_Female1_B24_WalkToCrouch");
    }

    @TestFactory
    @Slow
    Stream<DynamicTest> everyHumanoidKeepsItsClearanceOnASlopeAndIsUntouchedOnTheFlatUnlessItSinks() {
        return RealData.all().stream()
                .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> {
                    Model model = Models.read(file);
                    Humanoid.find(model.skeleton()).ifPresent(body -> {
                        checkFlat(body, walkOf(model));
                        checkSlope(file, model, body, walkOf(model));
                    });
                }));
    }

    private static Clip walkOf(Model model) {
        return model.clips().stream()
                .filter(clip -> clip.name().toLowerCase(Locale.ROOT).contains("walk"))
                .findFirst()
                .or(() -> model.clips().stream().findFirst())
                .orElseGet(() -> Clip.builder(model.skeleton(), "rest").build());
    }

    private static void checkFlat(Humanoid body, Clip clip) {
        Rig rig = new Rig(body).ground(new PlaneGround(new Vector3f(), body.up(new Vector3f())));
        rig.add(FootPlacement.of(body));
        Stage stage = new Stage(rig, clip);
        Pose animated = new Pose(body.skeleton());
        float lastSunk = Float.NEGATIVE_INFINITY;
        for (float time : KeyTimes.spanning(clip.duration(), 1.0 / 30).toArray()) {
            Pose solved = stage.stepTo(time);
            lastSunk = depth(rig, clip.sample(time, animated)) > 0.0199f ? time : lastSunk;
            assertThat(depth(rig, solved)).as("at %s s", time).isLessThan(0.03f);
            // Hips that were raised take a moment to come to rest.
            if (time > lastSunk + 2) {
                assertThat(Arrays.mismatch(solved.locals(), animated.locals()))
                        .as("on the flat at %s s", time)
                        .isEqualTo(-1);
            }
        }
    }

    /** In legs: how far the lowest point of a sole, or an ankle, is under the floor. */
    private static float depth(Rig rig, Pose pose) {
        BodyShape shape = rig.shape().orElseThrow();
        Footprint print = new Footprint();
        float depth = 0;
        for (Slot foot : FEET) {
            print.read(shape.sole(foot), pose, rig.up(new Vector3f()));
            depth = Math.max(depth, -Math.min(print.clearance, print.ankleClearance));
        }
        return depth / shape.humanoid().legLength();
    }

    private static void checkSlope(Path file, Model model, Humanoid body, Clip clip) {
        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        Vector3f uphill = new Vector3f(forward).mul(0.8f).fma(0.6f, up.cross(forward, new Vector3f()));
        Rig rig = new Rig(body).ground(new PlaneGround(new Vector3f(), new Vector3f(up).fma(-GRADE, uphill)));
        rig.add(FootPlacement.of(body));
        Baker baker = Baker.of(rig, clip).duration(Math.min(clip.duration(), 8));
        String name = file.toString().endsWith(".bvh") ? "slope.bvh" : "slope.glb";
        Model written = reread(Model.of(name, model.skeleton(), List.of(baker.bake())), name);
        Clip baked = written.clips().get(0);
        Pose flat = new Pose(model.skeleton()), sloped = new Pose(written.skeleton());
        Rig level = new Rig(body).ground(new PlaneGround(new Vector3f(), up));
        level.add(FootPlacement.of(body));
        Stage onTheFlat = new Stage(level, clip);
        float worst = 0;
        for (int key = 0; key < Math.max(1, baker.times().count() - 1); key++) {
            flat.set(onTheFlat.stepTo(baker.times().time(key)));
            baked.sample(baker.times().time(key), sloped);
            for (Slot foot : FEET) {
                Vector3f at = position(
                        sloped, written.skeleton().joint(model.skeleton().path(body.joint(foot))));
                float clearance = at.dot(up) - GRADE * at.dot(uphill);
                worst = Math.max(
                        worst,
                        Math.abs(clearance - position(flat, body.joint(foot)).dot(up)));
            }
        }
        assertThat(worst / body.legLength()).as(model.name()).isLessThan(0.03f);
    }

    @ParameterizedTest
    @MethodSource("walks")
    void lockLeavesUnderAQuarterOfAddedSlidingAndTheFeetStillRoll(String walk) {
        Model model = Models.read(RealData.file("bvh/" + walk + ".bvh"));
        Humanoid body = Humanoid.detect(model.skeleton());
        Clip truth = model.clips().get(0), damaged = withTravelScaled(body, truth, 1.1f);
        for (int fps : new int[] {30, 120}) {
            Rig rig = new Rig(body);
            rig.add(FootPlacement.of(body).lock(true));
            KeyTimes times = KeyTimes.spanning(truth.duration(), 1.0 / fps);
            Clip repaired = Baker.of(rig, damaged).times(times).bake();
            float left = Sliding.of(body, repaired).shareLeft(Sliding.of(body, truth), Sliding.of(body, damaged));
            Pose before = new Pose(body.skeleton()), after = new Pose(body.skeleton());
            float turned = 0, dropped = 0;
            for (float time : times.toArray()) {
                damaged.sample(time, before);
                repaired.sample(time, after);
                int hips = body.joint(Slot.HIPS);
                dropped = Math.max(dropped, position(before, hips).distance(position(after, hips)));
                for (Slot foot : FEET) {
                    Quaternionf was = before.modelRotation(body.joint(foot), new Quaternionf());
                    turned = Math.max(
                            turned, Rotations.angle(was, after.modelRotation(body.joint(foot), new Quaternionf())));
                }
            }
            assertThat(left).as("at %d Hz", fps).isLessThan(0.25f);
            assertThat(Math.toDegrees(turned))
                    .as("the clip's roll, but for a lifted heel")
                    .isLessThan(21);
            assertThat(dropped / body.legLength()).as("the hips' drop").isLessThan(0.06f);
        }
    }

    private static Clip withTravelScaled(Humanoid body, Clip clip, float scale) {
        KeyTimes times = KeyTimes.spanning(clip.duration(), 1.0 / 120);
        ClipRecorder recorder = new ClipRecorder(body.skeleton(), times);
        Pose pose = new Pose(body.skeleton());
        for (float time : times.toArray()) {
            clip.sample(time, pose);
            recorder.add(pose.setModelPosition(0, position(pose, 0).mul(scale, 1, scale)));
        }
        return recorder.build(clip.name());
    }

    @ParameterizedTest
    @MethodSource("walks")
    void noHeelOrToeSinksIntoStairs(String walk) {
        Model model = Models.read(RealData.file("bvh/" + walk + ".bvh"));
        Humanoid body = Humanoid.detect(model.skeleton());
        Clip clip = model.clips().get(0);
        Pose flat = new Pose(body.skeleton());
        Vector3f start = position(clip.sample(0.1f, flat), 0);
        Vector3f along = position(clip.sample(Math.min(4, clip.duration()), flat), 0)
                .sub(start)
                .mul(1, 0, 1)
                .normalize();
        float leg = body.legLength();
        for (int run = 0; run < 12; run++) {
            float tread = (run / 4 == 1 ? 0.7f : 0.4f) * leg, riser = (run % 2 == 0 ? 0.2f : -0.2f) * leg;
            Ground stairs = (origin, direction, maxDistance, layers, dest) -> {
                float drop = origin.y() - riser * (float) Math.floor((origin.dot(along) - start.dot(along)) / tread);
                return drop >= 0 && drop <= maxDistance && dest.set(drop, 0, 1, 0) != null;
            };
            Ground ground = run < 8 ? stairs : asHeightfield(stairs, start, leg);
            Rig rig = new Rig(body).ground(ground);
            rig.add(FootPlacement.of(body).lock(run % 4 >= 2));
            Stage stage = new Stage(rig, clip);
            List<Sole> soles = FEET.stream().map(foot -> Sole.of(body, foot)).toList();
            float sunk = 0;
            for (float time :
                    KeyTimes.spanning(Math.min(clip.duration(), 8), 1.0 / 60).toArray()) {
                Pose solved = stage.stepTo(time);
                clip.sample(time, flat);
                for (Sole sole : soles) {
                    List<Vector3f> was = points(sole, flat), is = points(sole, solved);
                    for (int i = 0; i < is.size(); i++) {
                        // What the capture itself has under its floor is not the stairs' doing.
                        float depth = Math.min(0, was.get(i).y) - clearance(ground, is.get(i), leg);
                        sunk = Math.max(sunk, depth);
                    }
                }
            }
            assertThat(sunk / leg).as("run %d", run).isLessThan(0.01f);
        }
    }

    /** Its risers are steep ramps. */
    private static Ground asHeightfield(Ground ground, Vector3f centre, float leg) {
        float spacing = 0.06f * leg;
        Vector3f corner = new Vector3f(centre.x - 150 * spacing, 0, centre.z - 150 * spacing), at = new Vector3f();
        Vector3f down = new Vector3f(0, -1, 0);
        GroundHit hit = new GroundHit();
        float[][] rows = new float[300][300];
        for (int z = 0; z < 300; z++) {
            for (int x = 0; x < 300; x++) {
                ground.raycast(corner.add(x * spacing, 10 * leg, z * spacing, at), down, 20 * leg, -1, hit);
                rows[z][x] = 10 * leg - hit.distance();
            }
        }
        return new HeightfieldGround(corner, spacing, rows);
    }

    @Test
    void aWalkOnTheSpotThatIsMovedTooFastIsPlantedAlikeAtAnyFrameRate() {
        Model model = Mannequin.model();
        Humanoid body = Humanoid.detect(model.skeleton());
        Sliding truth = Sliding.of(body, movedWalk(model, body, 1, false, 30));
        Sliding damaged = Sliding.of(body, movedWalk(model, body, 1.1f, false, 30));
        Clip fine = movedWalk(model, body, 1.1f, true, 240);
        Pose a = new Pose(model.skeleton()), b = new Pose(model.skeleton());
        for (int fps : new int[] {30, 60}) {
            Clip locked = movedWalk(model, body, 1.1f, true, fps);
            float apart = 0;
            for (int step = 0; step < 90; step++) {
                int foot = body.joint(Slot.LEFT_FOOT);
                locked.sample(step / 30f, a);
                apart = Math.max(apart, position(a, foot).distance(position(fine.sample(step / 30f, b), foot)));
            }
            assertThat(Sliding.of(body, locked).shareLeft(truth, damaged)).isLessThan(0.25f);
            assertThat(apart / body.legLength()).as("at %d Hz", fps).isLessThan(0.01f);
        }
    }

    private static Clip movedWalk(Model model, Humanoid body, float pace, boolean lock, int fps) {
        Target root = Target.inWorld();
        Rig rig = new Rig(body).root(root);
        rig.add(FootPlacement.of(body).lock(lock));
        Stage stage = new Stage(rig, walkOf(model));
        KeyTimes times = KeyTimes.spanning(3, 1.0 / fps);
        ClipRecorder recorder = new ClipRecorder(model.skeleton(), times);
        for (float time : times.toArray()) {
            root.position(0, 0, pace * Mannequin.WALK_SPEED * time);
            recorder.add(stage.stepTo(time));
        }
        return recorder.build("moved");
    }

    private static List<Vector3f> points(Sole sole, Pose pose) {
        return List.of(
                sole.heel(pose, new Vector3f()),
                sole.ball(pose, new Vector3f()),
                sole.toe(pose, new Vector3f()),
                position(pose, sole.foot()),
                position(pose, sole.toes() == Skeleton.NONE ? sole.foot() : sole.toes()));
    }

    private static float clearance(Ground ground, Vector3f point, float leg) {
        GroundHit hit = new GroundHit();
        assertThat(ground.raycast(new Vector3f(point).add(0, 2 * leg, 0), new Vector3f(0, -1, 0), 9 * leg, -1, hit))
                .isTrue();
        return hit.distance() - 2 * leg;
    }

    @Test
    void theFoxPitchesAndRollsWithTheGround() {
        String[] paws = {"b_LeftHand_011", "b_RightHand_08", "b_LeftFoot02_018", "b_RightFoot02_022"};
        checkCreature("Fox.glb", new Vector3f(0, 0, GRADE), 10, paws);
        checkCreature("Fox.glb", new Vector3f(GRADE, 0, 0), 8, paws);
    }

    @Test
    void theSpiderStandsOnEightLegs() {
        String[] tips = Stream.of("a", "b", "c", "d")
                .flatMap(leg -> Stream.of("leg_" + leg + "_tip_l", "leg_" + leg + "_tip_r"))
                .toArray(String[]::new);
        checkCreature("m2m_spider.glb", new Vector3f(0.6f, 0, 0.8f).mul(GRADE), 12, tips);
    }

    private static void checkCreature(String file, Vector3f grade, float leastDegrees, String... feet) {
        Model model = Models.read(RealData.file("characters/" + file));
        Skeleton skeleton = model.skeleton();
        Rig rig = new Rig(skeleton).ground(new PlaneGround(new Vector3f(), new Vector3f(0, 1, 0).sub(grade)));
        rig.add(new FootPlacement().feet(Arrays.stream(feet).map(Bone::of).toArray(Bone[]::new)));
        int first = skeleton.joint(feet[0]), knee = skeleton.parent(first);
        int trunk = Arrays.stream(feet)
                .mapToInt(skeleton::joint)
                .reduce(skeleton::commonAncestor)
                .orElseThrow();
        Clip clip = model.clip("Walk");
        Pose flat = new Pose(skeleton);
        float leg = position(flat, knee).distance(position(flat, first))
                + position(flat, knee).distance(position(flat, skeleton.parent(knee)));
        Stage stage = new Stage(rig, clip);
        for (float time : KeyTimes.spanning(clip.duration(), 1.0 / 30).toArray()) {
            Pose solved = stage.stepTo(time);
            clip.sample(time, flat);
            Vector3f up = solved.modelRotation(trunk, new Quaternionf())
                    .mul(flat.modelRotation(trunk, new Quaternionf()).conjugate())
                    .transform(new Vector3f(0, 1, 0));
            assertThat(Math.toDegrees(Math.asin(-up.dot(grade) / GRADE))).isBetween((double) leastDegrees, 13.5);
            for (String foot : feet) {
                Vector3f at = position(solved, skeleton.joint(foot));
                assertThat(Math.abs(at.y - at.dot(grade) - position(flat, skeleton.joint(foot)).y) / leg)
                        .as("%s at %s s", foot, time)
                        .isLessThan(0.03f);
            }
        }
    }

    private static Model reread(Model model, String name) {
        return Models.read(new ByteArrayInputStream(Models.bytes(model, name)), name);
    }

    private static Vector3f position(Pose pose, int joint) {
        return pose.modelPosition(joint, new Vector3f());
    }
}
