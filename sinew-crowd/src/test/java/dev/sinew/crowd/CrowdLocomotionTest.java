package dev.sinew.crowd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.clip.RootMotion;
import dev.sinew.edit.ClipEditor;
import dev.sinew.edit.Edits;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.motion.BlendSpace;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Blend spaces, root motion, stride and locked feet in a crowd, each member against a twin on the single path. */
class CrowdLocomotionTest {
    private static final float DT = 1 / 30f;
    private static final int MEMBERS = 9, FRAMES = 40;

    private static final RigDefinition RIG = RigFiles.parse("""
            { "components": [
                { "type": "stride" },
                { "type": "footPlacement", "lock": true },
                { "type": "lookAt", "bones": 3, "target": [1, 1.8, 9] },
                { "type": "limb", "tip": "leftHand", "weight": 0.6, "target": [0.3, 1.2, 3] },
                { "type": "handPose", "hand": "leftHand", "shape": "fist" } ] }
            """, "walkers");

    private static final Ground WAVES = (origin, direction, most, layers, dest) -> {
        float drop = origin.y() - 0.05f * (float) Math.sin(3 * origin.z());
        return drop >= 0 && drop <= most && dest.set(drop, 0, 1, 0) != null;
    };

    private static void assertSame(Member member, Rig twin, Pose solved) {
        float[] own = member.pose(new Pose(solved.skeleton())).locals();
        for (int i = 0; i < own.length; i++) {
            if (own[i] != solved.locals()[i]) {
                assertThat(own[i]).as("float %d", i).isEqualTo(solved.locals()[i]);
            }
        }
        for (int i = 0; i < 2; i++) {
            assertThat(member.rig().components().get(i).status())
                    .hasToString(twin.components().get(i).status().toString());
        }
    }

    private static Clip travellingWalk(Model capture) {
        Clip take = capture.clips().get(0);
        return ClipEditor.of(Humanoid.detect(capture.skeleton()))
                .edit(take, Edits.NONE.loop().faceForward().reduce(0.002f))
                .clip();
    }

    private static void blend(Skeleton skeleton, Clip first, BlendSpace space, float topSpeed) {
        Crowd crowd = new Crowd(RIG, skeleton);
        record Twins(Member member, BlendSpace own, BlendSpace space, Rig rig) {}
        List<Twins> all = new ArrayList<>();
        for (int i = 0; i < MEMBERS; i++) {
            BlendSpace own = space.copy();
            all.add(new Twins(crowd.join(first).blendSpace(own), own, space.copy(), RIG.newRig(skeleton)));
        }
        Pose pose = new Pose(skeleton);
        for (int frame = 0; frame < FRAMES; frame++) {
            for (Twins twins : all) {
                float speed = topSpeed * twins.member.index() / (MEMBERS - 1);
                Vector3f at = new Vector3f(0, 0, speed * frame * DT);
                twins.own.speed(frame < FRAMES / 2 ? speed : topSpeed - speed);
                twins.space.speed(frame < FRAMES / 2 ? speed : topSpeed - speed);
                twins.member.rig().ground(WAVES).place(at, new Quaternionf());
                twins.rig.ground(WAVES).place(at, new Quaternionf());
            }
            crowd.update(DT);
            for (Twins twins : all) {
                twins.space.advance(DT, pose);
                assertSame(twins.member, twins.rig, twins.rig.solve(pose, DT, pose));
            }
        }
    }

    @Test
    void aBlendSpaceOfClipsOnTheSpotEqualsTheSinglePath() {
        Model model = Mannequin.model();
        BlendSpace space = BlendSpace.of(Humanoid.detect(model.skeleton()), model.clip("idle"), model.clip("walk"));
        blend(model.skeleton(), model.clip("idle"), space, 1.5f);
    }

    @Test
    void aBlendSpaceOfAReducedCaptureThatTravelsEqualsTheSinglePath() {
        Model capture = Models.read(RealData.file("bvh/cmu_02_01_walk.bvh"));
        Clip walk = travellingWalk(capture);
        Clip still = Clip.builder(capture.skeleton(), "still").duration(1).build();
        BlendSpace space = BlendSpace.of(Humanoid.detect(capture.skeleton()), still, walk);
        blend(
                capture.skeleton(),
                walk,
                space,
                space.clipVelocity(1, new Vector3f()).length());
    }

    @Test
    void rootMotionThroughCrossFadesEqualsTheSinglePath() {
        Model capture = Models.read(RealData.file("bvh/cmu_02_01_walk.bvh"));
        Skeleton skeleton = capture.skeleton();
        Humanoid body = Humanoid.detect(skeleton);
        Clip take = capture.clips().get(0), loop = travellingWalk(capture);
        Crowd crowd = new Crowd(RIG, skeleton);
        record Walker(Player player, Rig rig, RootMotion motion, Vector3f at, Quaternionf facing) {
            void move() {
                motion.move(at, facing);
                rig.place(at, facing);
            }
        }
        List<Member> members = new ArrayList<>();
        List<Walker> walkers = new ArrayList<>();
        for (int i = 0; i < 2 * MEMBERS; i++) {
            if (i % 2 == 0) {
                members.add(crowd.join(take));
            }
            Player player = i % 2 == 0 ? members.get(i / 2).player() : new Player(take);
            Rig rig = i % 2 == 0 ? members.get(i / 2).rig() : RIG.newRig(skeleton);
            RootMotion motion = new RootMotion(skeleton, body.joint(Slot.HIPS), body.up(new Vector3f()));
            player.seek(0.3 * (i >> 1)).rootMotion(motion.climbing(i % 4 > 1));
            walkers.add(new Walker(player, rig, motion, new Vector3f(), new Quaternionf()));
        }
        Pose pose = new Pose(skeleton);
        for (int frame = 0; frame < FRAMES; frame++) {
            crowd.update(DT);
            for (int i = 0; i < MEMBERS; i++) {
                Walker own = walkers.get(2 * i), twin = walkers.get(2 * i + 1);
                assertSame(members.get(i), twin.rig, twin.rig.solve(twin.player.advance(DT, pose), DT, pose));
                own.move();
                twin.move();
                assertThat(own.at).isEqualTo(twin.at);
                if (frame == 2 * i) {
                    own.player.crossFade(loop, 0.3f);
                    twin.player.crossFade(loop, 0.3f);
                }
            }
        }
        assertThat(walkers.get(0).at.length()).isGreaterThan(body.legLength());
    }

    @Test
    void aBlendSpaceIsRefusedForAsLongAsAnotherMemberHasIt() {
        Model model = Mannequin.model();
        Clip walk = model.clip("walk");
        Crowd crowd = new Crowd(RIG, model.skeleton());
        BlendSpace space = BlendSpace.of(Humanoid.detect(model.skeleton()), walk);
        Member first = crowd.join(walk).blendSpace(space).blendSpace(space), second = crowd.join(walk);

        assertThatThrownBy(() -> second.blendSpace(space))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("copy()");
        first.blendSpace(null);
        second.blendSpace(space);
        assertThatThrownBy(() -> first.blendSpace(space)).isInstanceOf(InputException.class);
        crowd.leave(second);
        first.blendSpace(space);
        crowd.update(DT);
        assertThat(space.weight(0)).isEqualTo(1);
    }

    @Test
    void aBlendSpaceOfAnotherSkeletonIsRefused() {
        Model capture = Models.read(RealData.file("bvh/cmu_02_01_walk.bvh")), model = Mannequin.model();
        Member member = new Crowd(RIG, capture.skeleton()).join(capture.clips().get(0));
        BlendSpace space = BlendSpace.of(Humanoid.detect(model.skeleton()), model.clip("walk"));

        assertThatThrownBy(() -> member.blendSpace(space))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("the blend space is for a skeleton of");
    }
}
