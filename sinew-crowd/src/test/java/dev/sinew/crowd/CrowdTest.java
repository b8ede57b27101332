package dev.sinew.crowd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Layer;
import dev.sinew.clip.Player;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.Ground;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Snapshots;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import dev.sinew.testing.RealData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each member of a crowd has a twin that is played and solved on the single path, and the two must agree. */
class CrowdTest {
    private static final Model MANNEQUIN = Mannequin.model();
    private static final ExecutorService POOL = Executors.newFixedThreadPool(3);
    private static final RigDefinition RIG = RigFiles.parse("""
            { "ground": { "plane": { "normal": [0.1, 1, -0.2] } },
              "targets": { "left": {}, "right": {}, "pole": {}, "ball": {} },
              "components": [
                { "type": "footPlacement" },
                { "type": "lookAt", "name": "gaze", "bones": 3, "target": "ball" },
                { "type": "limb", "name": "left", "tip": "leftHand", "target": "left" },
                { "type": "limb", "name": "right", "tip": "rightHand", "target": "right", "pole": "pole" },
                { "type": "handPose", "hand": "leftHand", "shape": "fist" } ] }
            """, "crowd");

    @AfterAll
    static void stopPool() {
        POOL.shutdown();
    }

    private record Twins(Member member, Player player, Rig rig, Pose solved) {
        void both(BiConsumer<Player, Rig> change) {
            change.accept(member.player(), member.rig());
            change.accept(player, rig);
        }
    }

    private static final class Trial {
        final Model model;
        final Humanoid body;
        final Crowd crowd;
        final List<Twins> all = new ArrayList<>();
        final Random random = new Random(5);

        Trial(Model model, int count) {
            this.model = model;
            body = Humanoid.detect(model.skeleton());
            crowd = new Crowd(RIG, model.skeleton());
            crowd.skin(model.skins().isEmpty() ? null : model.skins().get(0));
            for (int i = 0; i < count; i++) {
                join();
            }
        }

        Clip anyClip() {
            return model.clips().get(random.nextInt(model.clips().size()));
        }

        Twins join() {
            Clip clip = anyClip();
            Twins twins = new Twins(
                    crowd.join(clip), new Player(clip), RIG.newRig(model.skeleton()), new Pose(model.skeleton()));
            float time = random.nextFloat(clip.duration() + 0.1f);
            Vector3f place = new Vector3f(random.nextFloat(), 0, random.nextFloat()).mul(0.2f * body.legLength());
            Quaternionf turn = new Quaternionf().rotationY(random.nextFloat(0.6f));
            twins.both((player, rig) -> {
                player.seek(time);
                rig.place(place, turn);
            });
            aim(twins);
            all.add(twins);
            return twins;
        }

        void aim(Twins twins) {
            Pose now = twins.player.sample(new Pose(model.skeleton()));
            for (String name : List.of("left", "right", "pole", "ball")) {
                Vector3f point = new Vector3f(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1))
                        .mul(body.armLength() * (name.equals("ball") ? 4 : 1))
                        .add(now.modelPosition(body.joint(Slot.HEAD), new Vector3f()));
                twins.both((player, rig) -> rig.target(name).position(point));
            }
        }

        void step(int threads) {
            float dt = random.nextFloat(0.005f, 0.04f);
            crowd.update(dt, POOL, threads);
            for (Twins twins : all) {
                twins.rig.solve(twins.player.advance(dt, twins.solved), dt, twins.solved);
                assertSame(twins);
            }
        }

        void assertSame(Twins twins) {
            assertEqual(twins.member.pose(new Pose(model.skeleton())).locals(), twins.solved.locals());
            int hand = body.joint(Slot.LEFT_HAND);
            assertThat(twins.member
                            .modelMatrix(hand, new Matrix4f())
                            .equals(twins.solved.modelMatrix(hand, new Matrix4f()), 0))
                    .isTrue();
            for (int i = 0; i < twins.rig.components().size(); i++) {
                Component<?> own = twins.member.rig().components().get(i),
                        twin = twins.rig.components().get(i);
                assertThat(own.status().state()).isEqualTo(twin.status().state());
                assertThat(own.status().error()).isCloseTo(twin.status().error(), within(1e-5f));
                if (own instanceof LimbIk limb) {
                    assertThat(limb.reach()).isEqualTo(((LimbIk) twin).reach());
                }
            }
            if (!model.skins().isEmpty()) {
                Skin skin = model.skins().get(0);
                int size = 16 * skin.size(), from = twins.member.index() * size;
                assertEqual(
                        Arrays.copyOfRange(crowd.skinningMatrices(), from, from + size),
                        skin.matrices(twins.solved, new float[size]));
            }
        }

        /** Something that a game might do to one character. */
        void meddle(Twins twins) {
            float share = random.nextFloat();
            Clip clip = anyClip();
            switch (random.nextInt(9)) {
                case 0 -> twins.both((player, rig) -> player.crossFade(clip, share));
                case 1 ->
                    twins.both(
                            (player, rig) -> rig.component("left", LimbIk.class).fadeWeight(share, 0.1f));
                case 2 ->
                    twins.both((player, rig) ->
                            rig.component("gaze", LookAt.class).weight(share).smooth(share / 5));
                case 3 ->
                    twins.both(
                            (player, rig) -> rig.target("left").rotation(new Quaternionf().rotationXYZ(share, 1, 2)));
                case 4 ->
                    twins.both((player, rig) ->
                            rig.component("right", LimbIk.class).softness(share).rotationWeight(share));
                case 5 -> twins.both((player, rig) -> rig.target("pole").clear());
                default -> aim(twins);
            }
        }
    }

    @Test
    void membersThatClimbStairsEqualTheSinglePath() {
        Trial trial = new Trial(Mannequin.model(), 5);
        Ground stairs = (origin, direction, maxDistance, layers, dest) -> {
            float drop = origin.y() - 0.17f * (float) Math.floor(origin.z() / 0.3f);
            return drop >= 0 && drop <= maxDistance && dest.set(drop, 0, 1, 0) != null;
        };
        Clip walk = trial.model.clip("walk");
        trial.all.forEach(twins -> twins.both((player, rig) -> {
            player.play(walk).seek(0.2 * twins.member.index());
            rig.ground(stairs);
        }));
        for (int frame = 0; frame < 100; frame++) {
            Vector3f place = new Vector3f(0, 0.17f * (float) Math.floor(frame / 12f), 0.025f * frame);
            trial.all.forEach(twins -> twins.both((player, rig) -> rig.place(place, new Quaternionf())));
            trial.step(1);
        }
    }

    /** As numbers: a zero may have either sign. */
    private static void assertEqual(float[] actual, float[] expected) {
        for (int i = 0; i < expected.length; i++) {
            if (actual[i] != expected[i]) {
                assertThat(actual[i]).as("float %d", i).isEqualTo(expected[i]);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void posesEqualTheSinglePathsWhateverTheThreads(int threads) {
        play(new Trial(MANNEQUIN, 75), 30, threads);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "characters/m2m_human_addon_ue.glb",
                "characters/kaykit_knight.glb",
                "characters/RobotExpressive.glb",
                "characters/CesiumMan.glb",
                "bvh/cmu_02_01_walk.bvh"
            })
    void posesEqualTheSinglePathsOnRealCharacters(String file) {
        play(new Trial(Models.read(RealData.file(file)), 20), 25, 1);
    }

    private static void play(Trial trial, int frames, int threads) {
        for (int frame = 0; frame < frames; frame++) {
            trial.step(threads);
            trial.all.stream().filter(twins -> trial.random.nextInt(5) == 0).forEach(trial::meddle);
        }
    }

    @Test
    void degenerateGoalsAndOddRigsAgreeToo() {
        Trial trial = new Trial(MANNEQUIN, 40);
        trial.all.get(0).both((player, rig) -> rig.add(LimbIk.of("leftFoot").target(rig.target("left"))));
        trial.all.get(1).both((player, rig) -> rig.remove(rig.components().get(0)));
        trial.all
                .get(2)
                .both((player, rig) -> rig.component("gaze", LookAt.class).bones(2));
        trial.all.get(3).both((player, rig) -> rig.place(new Vector3f(), new Quaternionf(), new Vector3f(-1, 2, 1)));
        trial.all.get(4).both((player, rig) -> player.add(Layer.additive(MANNEQUIN.clip("walk"))));
        trial.all
                .get(5)
                .both((player, rig) -> rig.component("left", LimbIk.class).gripPoint(new Vector3f(0.05f, 0, 0)));
        trial.all
                .get(6)
                .both((player, rig) ->
                        rig.component("left", LimbIk.class).target(Target.on(rig, Bone.of("rightHand"))));
        List<Slot> spots =
                List.of(Slot.LEFT_UPPER_ARM, Slot.LEFT_HAND, Slot.RIGHT_UPPER_ARM, Slot.RIGHT_HAND, Slot.HEAD);
        for (int frame = 0; frame < 12; frame++) {
            trial.step(1);
            for (Twins twins : trial.all.subList(7, 40)) {
                int pick = trial.random.nextInt(spots.size() + 2);
                Vector3f point = pick < spots.size()
                        ? twins.solved.modelPosition(trial.body.joint(spots.get(pick)), new Vector3f())
                        : new Vector3f(pick == spots.size() ? Float.NaN : 0x1p70f);
                twins.both((player, rig) -> {
                    player.speed(0);
                    rig.place(new Matrix4f()).targets().values().forEach(target -> target.position(point));
                });
            }
        }
    }

    @Test
    void whatSteadyComponentsLastFoundIsThereWhenItIsWanted() {
        Trial trial = new Trial(MANNEQUIN, 6);
        for (int round = 0; round < 6; round++) {
            for (int frame = 0; frame < 4; frame++) {
                Vector3f place = new Vector3f(0.02f * frame, 0, 0.03f * round);
                for (Twins twins : trial.all) {
                    trial.aim(twins);
                    twins.both((player, rig) -> rig.place(place, new Quaternionf().rotationY(place.x)));
                    twins.rig.solve(twins.player.advance(0.02f, twins.solved), 0.02f, twins.solved);
                }
                trial.crowd.update(0.02f);
            }
            Twins twins = trial.all.get(round);
            switch (round) {
                // With its target gone, a change starts from the goal of the last solve.
                case 0 ->
                    twins.both((player, rig) -> {
                        rig.target("left").clear();
                        rig.component("left", LimbIk.class).target(rig.target("right"), 0.5f);
                    });
                case 1 -> assertThat(Snapshots.save(twins.member.rig())).isEqualTo(Snapshots.save(twins.rig));
                case 2 ->
                    twins.both((player, rig) -> rig.component("left", LimbIk.class)
                            .target(Target.on(rig, Bone.of("rightHand")).position(0.1f, 0, 0)));
                case 3 ->
                    twins.both((player, rig) ->
                            rig.component("right", LimbIk.class).order(0));
                case 4 -> twins.both((player, rig) -> rig.target("ball").clear());
                default -> twins.member.updateEvery(2).updateEvery(1);
            }
            trial.step(1);
        }
    }

    @Test
    void aHandAtRestFollowsItsShapeAndTellsOfFingersThatAreTurnedLater() {
        Trial trial = new Trial(MANNEQUIN, 4);
        trial.all
                .get(0)
                .both((player, rig) -> rig.add(
                                LookAt.of("leftIndexProximal").order(2000).target(rig.target("ball")))
                        .weight(0));
        for (int frame = 0; frame < 16; frame++) {
            trial.step(1);
            float weight = frame % 8 < 4 ? 0 : 1;
            trial.all.get(0).both((player, rig) -> rig.components().get(5).weight(weight));
            if (frame == 6) {
                trial.all
                        .get(1)
                        .both((player, rig) -> ((HandPose) rig.components().get(4)).shape(HandShape.TRIGGER));
                assertThat(trial.all
                                .get(0)
                                .member
                                .rig()
                                .components()
                                .get(4)
                                .status()
                                .reached())
                        .isFalse();
            }
        }
    }

    @Test
    void theRunOrderChangesWhenATargetHasFadedOffABone() {
        Trial trial = new Trial(MANNEQUIN, 1);
        trial.all
                .get(0)
                .both((player, rig) -> rig.component("left", LimbIk.class)
                        .weight(0.5f)
                        .target(Target.on(rig, Bone.of("rightHand")))
                        .target(rig.target("left"), 0.1f));
        for (int frame = 0; frame < 12; frame++) {
            trial.step(1);
        }
    }

    @Test
    void charactersJoinAndLeaveWithoutDisturbingTheOthers() {
        Trial trial = new Trial(MANNEQUIN, 34);
        trial.step(1);
        while (!trial.all.isEmpty()) {
            for (int i = 0; i < 5 && !trial.all.isEmpty(); i++) {
                Member leaver = trial.all.remove(trial.random.nextInt(trial.all.size())).member;
                assertThat(trial.crowd.leave(leaver)).isTrue();
                assertThat(trial.crowd.leave(leaver)).isFalse();
                assertThatThrownBy(() -> leaver.pose(new Pose(MANNEQUIN.skeleton())))
                        .hasMessageContaining("has left");
            }
            trial.all.forEach(trial::assertSame);
            if (trial.all.size() > 10) {
                assertThat(trial.join().member.index()).isLessThan(34);
            }
            trial.step(2);
            assertThat(trial.crowd.size()).isEqualTo(trial.all.size());
        }
    }

    @Test
    void aDistantCharacterIsUpdatedLessOftenAndLosesNoTime() {
        Trial trial = new Trial(MANNEQUIN, 3);
        Twins distant = trial.all.get(1);
        distant.member.updateEvery(4);
        for (int frame = 0; frame < 9; frame++) {
            trial.crowd.update(1 / 64f);
            if (frame % 4 == 0) {
                float dt = frame == 0 ? 1 / 64f : 4 / 64f;
                distant.rig.solve(distant.player.advance(dt, distant.solved), dt, distant.solved);
            }
            trial.assertSame(distant);
        }
    }

    @Test
    void aFailureOnAnyThreadReachesTheCaller() {
        Trial trial = new Trial(MANNEQUIN, 70);
        trial.all.get(40).member.rig().ground((origin, direction, most, layers, hit) -> {
            throw new IllegalStateException("no physics");
        });
        assertThatThrownBy(() -> trial.crowd.update(0.01f, POOL, 3)).hasMessage("no physics");
    }
}
