package dev.sinew.io.procedural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.HeightfieldGround;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Meshes;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.Sliding;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.math.internal.SavedState;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.procedural.Generator;
import dev.sinew.procedural.Walker;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Garbage;
import dev.sinew.testing.RealData;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RealWalkTest {
    private static final Skeleton MANNEQUIN = Mannequin.model().skeleton();

    private static Skeleton skeleton(String file) {
        return file.equals("mannequin")
                ? MANNEQUIN
                : Models.read(RealData.file("characters/" + file)).skeleton();
    }

    /** Hills of an eighth of a leg with bumps on them, up to 25° steep. */
    private static Ground rough(float leg) {
        float[][] rows = new float[240][160];
        for (int z = 0; z < rows.length; z++) {
            for (int x = 0; x < rows[z].length; x++) {
                rows[z][x] = leg
                        * (float)
                                (0.12 * Math.sin(z * 0.17) * Math.cos(x * 0.13) + 0.035 * Math.sin(z * 0.7 + x * 0.5));
            }
        }
        return new HeightfieldGround(new Vector3f(-6 * leg, 0, -4 * leg), 0.1f * leg, rows);
    }

    /** Six stairs up, a landing, and six down. */
    private static Ground stairs(float leg) {
        return (origin, direction, max, layers, hit) -> {
            double tread = Math.floor(origin.z() / leg / 0.35) - 3;
            double level = Math.min(6, Math.max(0, tread)) - Math.min(6, Math.max(0, tread - 9));
            float distance = origin.y() - 0.2f * leg * (float) level;
            return hit.set(distance, 0, 1, 0).distance() >= 0 && distance <= max;
        };
    }

    /** Slide and sink are in leg lengths, and the turn is the largest of any joint in one frame, in degrees. */
    private record Crossing(float slide, double turn, int steps, Vector3f end) {}

    /** Sets off, walks a curve for ten seconds and stops. A planted foot is judged by its stillest point. */
    private static Crossing cross(Skeleton skeleton, boolean onStairs, int rate) {
        return cross(skeleton, onStairs, onStairs ? 0.55f : 1, rate);
    }

    /** @param pace a multiple of the easy one */
    private static Crossing cross(Skeleton skeleton, boolean onStairs, float pace, int rate) {
        Walker walker = Walker.of(skeleton);
        float leg = walker.legLength(), speed = walker.stepper().easySpeed() * pace;
        walker.ground(onStairs ? stairs(leg) : rough(leg));
        int legs = walker.stepper().legs(), steps = 0;
        FootShape[] soles = Humanoid.find(skeleton)
                .map(BodyShape::of)
                .map(shape -> new FootShape[] {shape.sole(Slot.LEFT_FOOT), shape.sole(Slot.RIGHT_FOOT)})
                .orElse(null);
        Pose pose = walker.advance(0, new Pose(skeleton)), last = new Pose(skeleton).set(pose);
        Vector3f[][] planted = new Vector3f[legs][];
        float[] slid = new float[legs];
        float slide = 0;
        double turn = 0;
        for (int frame = 0; frame < (pace > 1 ? 15 : 13) * rate; frame++) {
            float going = frame < 10 * rate ? 1 : 0;
            walker.speed(going * speed).turnRate(onStairs ? 0 : going * 0.06f).advance(1f / rate, pose);
            for (int i = 0; i < legs; i++) {
                Vector3f[] points = soles == null
                        ? new Vector3f[] {pose.modelPosition(walker.footJoint(i), new Vector3f())}
                        : new Vector3f[] {
                            soles[i].heel(pose, new Vector3f()),
                            soles[i].ball(pose, new Vector3f()),
                            soles[i].toe(pose, new Vector3f())
                        };
                for (Vector3f point : points) {
                    walker.rotation().transform(point).add(walker.position());
                }
                Vector3f[] before = planted[i];
                planted[i] = walker.stepper().foot(i).isPlanted() ? points : null;
                steps += before != null && planted[i] == null ? 1 : 0;
                slid[i] = before == null || planted[i] == null
                        ? 0
                        : slid[i]
                                + (float) IntStream.range(0, points.length)
                                        .mapToDouble(p -> points[p].distance(before[p]))
                                        .min()
                                        .orElseThrow();
                slide = Math.max(slide, slid[i] / leg);
            }
            for (int joint = 0; joint < skeleton.jointCount(); joint++) {
                turn = Math.max(
                        turn,
                        Rotations.angle(
                                pose.rotation(joint, new Quaternionf()), last.rotation(joint, new Quaternionf())));
            }
            last.set(pose);
        }
        assertThat(walker.state()).isEqualTo(Walker.State.STANDING);
        return new Crossing(slide, Math.toDegrees(turn), steps, new Vector3f(walker.position()).div(leg));
    }

    @ParameterizedTest
    @CsvSource({
        "mannequin,2,false",
        "Fox.glb,4,false",
        "m2m_spider.glb,8,false",
        "mannequin,2,true",
        "Fox.glb,4,true",
        "m2m_spider.glb,8,true"
    })
    void crossesRoughGroundAndStairsWithNoSlideOrPopAtAnyRate(String file, int legs, boolean onStairs) {
        Skeleton skeleton = skeleton(file);
        Crossing slow = cross(skeleton, onStairs, 30), fast = cross(skeleton, onStairs, 240);
        System.out.println(file + (onStairs ? " on stairs: " : " on rough ground: ") + slow + " " + fast);
        assertThat(Walker.of(skeleton).stepper().legs()).isEqualTo(legs);
        assertThat(slow.steps).isGreaterThan(7 * legs).isEqualTo(fast.steps);
        assertThat(Math.max(slow.slide, fast.slide)).isLessThan(0.005f);
        // A pop would be as large in a frame eight times shorter.
        assertThat(fast.turn).isLessThan(slow.turn / 4);
        assertThat(slow.end.distance(fast.end)).isLessThan(0.01f);
    }

    @ParameterizedTest
    @CsvSource({
        "Fox.glb,b_Tail03_014",
        "m2m_kaiju.glb,Tail_Tip",
        "m2m_spider.glb,tail_2",
        "m2m_spider.glb,tail_tip",
        "m2m_spider.glb,spine_1"
    })
    void bellyAndTailStayOutOfTheStairs(String file, String joint) {
        Walker walker = Walker.of(skeleton(file));
        float leg = walker.legLength();
        Ground stairs = stairs(leg);
        Pose pose = walker.ground(stairs).advance(0, new Pose(skeleton(file)));
        GroundHit hit = new GroundHit();
        float level = at(pose, joint).y;
        for (int frame = 0; frame < 900 && walker.position().z() < 9 * leg; frame++) {
            walker.speed(walker.stepper().easySpeed()).advance(1f / 30, pose);
            Vector3f point = walker.rotation().transform(at(pose, joint)).add(walker.position());
            assertThat(stairs.raycast(point, new Vector3f(0, -1, 0), 9 * leg, Ground.ALL_LAYERS, hit))
                    .as("above the stairs in frame %d", frame)
                    .isTrue();
            assertThat(hit.distance()).isGreaterThan(0.1f * level);
        }
        assertThat(walker.position().z()).isGreaterThan(8 * leg);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mannequin", "Fox.glb", "m2m_kaiju.glb"})
    void setsOffRunsAndStopsWithNoSlideOrPop(String file) {
        Crossing slow = cross(skeleton(file), true, 3, 30), fast = cross(skeleton(file), true, 3, 240);
        assertThat(Math.max(slow.slide, fast.slide)).isLessThan(0.005f);
        assertThat(fast.turn).isLessThan(slow.turn / 3);
    }

    /** Under gravity, a runner is lowest on the ground and highest in the air. */
    @Test
    void aRunHasFlightsInWhichTheHipsAreHighest() {
        Walker walker = Walker.of(MANNEQUIN).speed(3.5f);
        Pose pose = walker.advance(4, new Pose(MANNEQUIN));
        DoubleSummaryStatistics flying = new DoubleSummaryStatistics(), standing = new DoubleSummaryStatistics();
        for (int frame = 0; frame < 240; frame++) {
            walker.advance(1f / 60, pose);
            boolean down = walker.stepper().foot(0).isPlanted()
                    || walker.stepper().foot(1).isPlanted();
            (down ? standing : flying).accept(at(pose, "hips").y);
        }
        assertThat(walker.isRunning()).isTrue();
        assertThat(walker.state()).isEqualTo(Walker.State.WALKING);
        assertThat(walker.velocity().length()).isCloseTo(3.5f, within(1e-3f));
        assertThat(flying.getCount() / 240.0).isBetween(0.2, 0.5);
        assertThat(flying.getAverage() - standing.getAverage()).isGreaterThan(0.015);
        assertThat(Garbage.bytes(100, frame -> walker.advance(1f / 60, pose))).isZero();
    }

    @ParameterizedTest
    @CsvSource({"CesiumMan.glb,1", "CesiumMan.glb,3", "Fox.glb,1", "Fox.glb,3", "m2m_kaiju.glb,1"})
    void theSkinOfTheFeetStaysOutOfStairs(String file, float pace) {
        Model model = Models.read(RealData.file("characters/" + file));
        SkinnedMesh mesh = model.mesh();
        Walker walker = Walker.of(model.skeleton());
        float leg = walker.legLength(), margin = 0.04f * leg;
        Ground stairs = stairs(leg);
        int[] skin = IntStream.range(0, mesh.vertexCount())
                .filter(vertex -> IntStream.range(0, walker.stepper().legs())
                        .map(walker::footJoint)
                        .anyMatch(foot -> foot == mesh.mainJoint(vertex)
                                || model.skeleton().isAncestor(foot, mesh.mainJoint(vertex))))
                .toArray();
        Pose pose = new Pose(model.skeleton());
        walker.speed(pace * walker.stepper().easySpeed()).ground(stairs).place(new Vector3f(0, 0, -9 * leg), 0);
        Vector3f down = new Vector3f(0, -1, 0);
        while (walker.position().z() < 9 * leg) {
            walker.advance(1f / 60, pose);
            for (int vertex : skin) {
                Vector3f point = walker.rotation()
                        .transform(mesh.position(vertex, pose, new Vector3f()))
                        .add(walker.position());
                // A ray finds the stairs only from outside them.
                assertThat(Stream.of(
                                        new Vector3f(0, margin, 0),
                                        new Vector3f(0, 0, margin),
                                        new Vector3f(0, 0, -margin))
                                .anyMatch(way -> stairs.raycast(
                                        way.add(point), down, 9 * leg, Ground.ALL_LAYERS, new GroundHit())))
                        .as("a way out from %s", point)
                        .isTrue();
            }
        }
    }

    /** The kaiju, rigged as it is when its feet are furthest apart, or with one in the air. */
    @ParameterizedTest
    @ValueSource(floats = {0, 0.12f, 0.25f, 0.6f})
    void aCreatureRiggedInMidStrideDoesNotLimp(float share) {
        Model kaiju = Models.read(RealData.file("characters/m2m_kaiju.glb"));
        Legs legs = Legs.of(kaiju.skeleton());
        Clip walk = kaiju.clip("Walk");
        Pose rigged = walk.sample(share * walk.duration(), new Pose(kaiju.skeleton()));
        Walker walker = Walker.of(
                rigged,
                legs.axes.up(),
                legs.axes.forward(),
                legs.stream().map(Leg::joints).toList());
        Pose pose = walker.speed(walker.stepper().easySpeed()).advance(4, new Pose(kaiju.skeleton()));
        Vector3f apart = new Vector3f();
        int frames = 120;
        for (int frame = 0; frame < frames; frame++) {
            walker.advance(2 * walker.stepper().period() / frames, pose);
            apart.add(pose.modelPosition(walker.footJoint(0), new Vector3f()))
                    .sub(pose.modelPosition(walker.footJoint(1), new Vector3f()));
        }
        apart.div(frames * walker.legLength());
        assertThat(apart.z).as("ahead").isCloseTo(0, within(0.02f));
        assertThat(apart.y).as("higher").isCloseTo(0, within(0.02f));
    }

    @Test
    void aSpidersAbdomenGoesWithItsChest() {
        Skeleton spider = skeleton("m2m_spider.glb");
        Walker walker = Walker.of(spider).speed(0.5f);
        walker.ground(stairs(walker.legLength()));
        Pose pose = new Pose(spider);
        float waist = at(pose, "tail_1").distance(at(pose, "spine_2"));
        for (int second = 0; second < 10; second++) {
            walker.advance(1, pose);
            assertThat(at(pose, "tail_1").distance(at(pose, "spine_2"))).isCloseTo(waist, within(1e-4f));
        }
    }

    @Test
    void aLongStiffShoeDoesNotDigIn() {
        Model robot = Models.read(RealData.file("characters/RobotExpressive.glb"));
        Meshes meshes = Meshes.of(robot);
        Walker walker = Walker.of(robot.skeleton());
        Pose pose = walker.speed(walker.stepper().easySpeed()).advance(2, new Pose(robot.skeleton()));
        for (int frame = 0; frame < 20; frame++) {
            float[] points = meshes.in(walker.advance(0.06f, pose)).positions();
            DoubleSummaryStatistics heights = IntStream.range(0, meshes.vertexCount())
                    .filter(vertex -> meshes.joint(vertex) != Skeleton.NONE)
                    .mapToDouble(vertex -> points[3 * vertex + 1])
                    .summaryStatistics();
            assertThat(heights.getMin() / walker.legLength()).isGreaterThan(-0.1);
        }
    }

    @Test
    void aBipedShiftsItsWeightSwingsItsArmsAndRollsItsFeet() {
        Walker walker = Walker.of(MANNEQUIN).speed(1.2f);
        Pose pose = walker.advance(3, new Pose(MANNEQUIN));
        DoubleSummaryStatistics pitch = new DoubleSummaryStatistics();
        for (int frame = 0; frame < 120; frame++) {
            walker.advance(1f / 60, pose);
            if (Math.abs(walker.stepper().foot(1).swing() - 0.5f) < 0.1f) {
                assertThat(at(pose, "hips").x).isBetween(0.015f, 0.04f);
            }
            float apart = at(pose, "leftFoot").z - at(pose, "rightFoot").z;
            if (apart > 0.5f) {
                assertThat(at(pose, "rightHand").z - at(pose, "leftHand").z).isGreaterThan(0.2f);
            }
            if (walker.stepper().foot(0).isPlanted()) {
                Vector3f along = pose.vectorToModel(MANNEQUIN.joint("leftFoot"), new Vector3f(0, 0, 1), new Vector3f());
                pitch.accept(Math.toDegrees(Math.asin(along.y)));
            }
        }
        assertThat(pitch.getMax()).isGreaterThan(10);
        assertThat(pitch.getMin()).isLessThan(-35);
    }

    @ParameterizedTest
    @CsvSource({"mannequin,4.3", "Fox.glb,4.3", "m2m_spider.glb,1.7"})
    void aSpeedBeyondTheLegsIsClampedAndShows(String file, float most) {
        Skeleton skeleton = skeleton(file);
        Walker walker = Walker.of(skeleton);
        float easy = walker.stepper().easySpeed();
        Pose pose = new Pose(skeleton);
        for (int frame = 0; frame < 150; frame++) {
            walker.speed(20 * easy).advance(1f / 30, pose);
            assertThat(walker.state()).isEqualTo(Walker.State.CLAMPED);
            assertThat(walker.error()).isLessThan(0.001f * walker.legLength());
        }
        assertThat(walker.velocity().length() / easy).isCloseTo(most, within(0.01f));
        assertThat(walker.topSpeed() / easy).isCloseTo(most, within(0.01f));
        walker.mayRun(false).advance(5, pose);
        assertThat(walker.velocity().length() / easy).isCloseTo(1.7f, within(0.01f));
        walker.speed(easy).advance(0.1f, pose);
        assertThat(walker.state()).isEqualTo(Walker.State.WALKING);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mannequin", "Fox.glb", "m2m_spider.glb"})
    void turnsOnTheSpotWithNoGarbage(String file) {
        Skeleton skeleton = skeleton(file);
        Walker walker = Walker.of(skeleton).turnRate(0.6f);
        Pose pose = walker.ground(rough(walker.legLength())).advance(0, new Pose(skeleton));
        assertThat(Garbage.bytes(200, frame -> walker.advance(1f / 60, pose))).isZero();
        assertThat(Math.hypot(walker.position().x(), walker.position().z())).isLessThan(1e-6);
        assertThat(walker.error()).isLessThan(0.001f * walker.legLength());
        assertThat(Garbage.bytes(
                        100, frame -> walker.speed(0.3f * walker.legLength()).advance(1f / 60, pose)))
                .isZero();
    }

    @Test
    void aRestoredWalkerGoesOnWithTheSameBits() {
        Walker first = Walker.of(MANNEQUIN).ground(rough(0.84f)).speed(1).turnRate(0.3f);
        Walker second = Walker.of(MANNEQUIN).ground(rough(0.84f)).speed(1).turnRate(0.3f);
        first.advance(2.3f, new Pose(MANNEQUIN));
        assertThat(SavedState.of(first::visitState).restore(second::visitState)).isTrue();
        assertThat(second.advance(1, new Pose(MANNEQUIN)).locals())
                .isEqualTo(first.advance(1, new Pose(MANNEQUIN)).locals());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "characters/CesiumMan.glb",
                "characters/RobotExpressive.glb",
                "characters/godette_vrm0.vrm",
                "characters/kaykit_knight.glb",
                "bvh/fair_dab_zup.bvh",
                "bvh/cmu_07_01_walk.bvh"
            })
    void aGeneratedWalkTravelsForwardOnFeetThatStand(String file) {
        Humanoid body = Humanoid.detect(Models.read(RealData.file(file)).skeleton());
        Clip walk = Generator.of(body.skeleton()).duration(4).walk();
        Vector3f travel =
                walk.sample(4, new Pose(body.skeleton())).modelPosition(body.joint(Slot.HIPS), new Vector3f());
        assertThat(travel.dot(body.forward(new Vector3f())) / body.legLength()).isGreaterThan(4);
        Sliding sliding = Sliding.of(body, walk);
        for (Slot foot : new Slot[] {Slot.LEFT_FOOT, Slot.RIGHT_FOOT}) {
            assertThat(IntStream.range(0, sliding.steps())
                            .filter(step -> sliding.speed(foot, step) < 0.01f)
                            .count())
                    .isGreaterThan(sliding.steps() / 3);
        }
    }

    private static Vector3f at(Pose pose, String joint) {
        return pose.modelPosition(pose.skeleton().joint(joint), new Vector3f());
    }
}
