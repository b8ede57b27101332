package dev.sinew.crowd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Attachment;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** What a member sees of time, of the skinning buffer and of the other members. */
class MemberTest {
    private static final float DT = 1 / 64f;
    private static final Model MODEL = Mannequin.model();
    private static final Humanoid BODY = Humanoid.detect(MODEL.skeleton());

    private final Crowd crowd = new Crowd(RigFiles.parse("""
            { "components": [ { "type": "footPlacement" }, { "type": "limb", "name": "arm", "tip": "leftHand" } ] }
            """, "crowd"), MODEL.skeleton());

    private List<Member> join(int count) {
        return Stream.generate(() -> crowd.join(MODEL.clip("walk")))
                .limit(count)
                .toList();
    }

    private static Vector3f position(Member member, Slot slot) {
        return member.modelMatrix(BODY.joint(slot), new Matrix4f()).getTranslation(new Vector3f());
    }

    @Test
    void aHandHoldsAnotherMembersAsOfTheLastUpdateWhateverTheThreads() {
        List<Member> all = join(70);
        Member leader = all.get(33);
        // Raised, so that its swinging hand is always within the others' reach.
        Vector3f beside = new Vector3f(0.5f, 0.3f, 0.1f);
        leader.rig().place(beside, new Quaternionf());
        Target hand = Target.on(leader.rig(), Bone.of(Slot.RIGHT_HAND));
        List<Member> followers = List.of(all.get(0), all.get(32), all.get(34), all.get(69));
        followers.forEach(member -> member.rig().component("arm", LimbIk.class).target(hand));
        crowd.update(DT);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int frame = 0; frame < 20; frame++) {
            Vector3f before = position(leader, Slot.RIGHT_HAND).add(beside);
            crowd.update(DT, pool, 1 + frame % 3);
            for (Member follower : followers) {
                assertThat(position(follower, Slot.LEFT_HAND).distance(before)).isLessThan(1e-4f);
            }
        }
        pool.shutdown();
    }

    @Test
    void anAttachmentFollowsTheSolvedPose() {
        List<Member> all = join(3);
        Member holder = all.get(2);
        holder.player().seek(0.3);
        crowd.update(DT);
        Attachment sword = Attachment.on(holder.rig(), Bone.of(Slot.RIGHT_HAND));
        for (int frame = 0; frame < 3; frame++) {
            assertThat(sword.worldPosition(new Vector3f()).distance(position(holder, Slot.RIGHT_HAND)))
                    .isLessThan(1e-6f);
            crowd.update(0.1f);
            crowd.leave(all.get(0));
        }
    }

    @Test
    void aFailedUpdateCountsNoTimeTwice() {
        List<Member> all = join(40);
        all.get(5).rig().ground((origin, direction, most, layers, hit) -> {
            throw new IllegalStateException("no physics");
        });
        for (int frame = 0; frame < 3; frame++) {
            assertThatThrownBy(() -> crowd.update(DT)).hasMessage("no physics");
        }
        all.get(5).rig().ground(null);
        crowd.update(DT);
        assertThat(all.get(0).player().time()).isEqualTo(4 * DT);
        assertThat(all.get(39).player().time()).isEqualTo(4 * DT);
    }

    @Test
    void noMemberWaitsLongerThanItsIntervalAndEachSaysWhenItWasUpdated() {
        List<Member> all = join(70);
        int[] intervals = new int[all.size()], waited = new int[all.size()];
        Arrays.fill(intervals, 4);
        all.forEach(member -> member.updateEvery(4));
        Random random = new Random(1);
        int skipped = 0;
        for (int frame = 0; frame < 100; frame++) {
            int changed = random.nextInt(all.size());
            intervals[changed] = random.nextBoolean() ? 4 : 8;
            all.get(changed).updateEvery(intervals[changed]);
            crowd.update(DT);
            for (int i = 0; i < all.size(); i++) {
                boolean updated = all.get(i).rig().time() == (frame + 1) * DT;
                assertThat(all.get(i).wasUpdated()).isEqualTo(updated);
                waited[i] = updated ? 0 : waited[i] + 1;
                assertThat(waited[i]).isLessThan(frame == 0 ? 1 : intervals[i]);
                skipped += updated ? 0 : 1;
            }
        }
        assertThat(skipped).isGreaterThan(100 * all.size() * 2 / 3);
    }

    @Test
    void theSkinningBufferAlwaysHoldsEachMembersOwnPose() {
        Skin skin = MODEL.skins().get(0);
        List<Member> all = join(2);
        crowd.update(0.3f);
        crowd.skin(skin).leave(all.get(0));
        for (Member member : List.of(all.get(1), join(1).get(0))) {
            int size = 16 * skin.size(), from = member.index() * size;
            assertThat(Arrays.copyOfRange(crowd.skinningMatrices(), from, from + size))
                    .containsExactly(
                            skin.matrices(member.pose(new Pose(MODEL.skeleton())), new float[size]), within(0f));
        }
    }

    @Test
    void aClipThatNobodyPlaysIsLetGo() {
        Member member = join(1).get(0);
        WeakReference<Clip> once = new WeakReference<>(
                member.player().play(MODEL.clip("walk").toBuilder().build()).clip());
        crowd.update(DT);
        member.player().play(MODEL.clip("walk"));
        crowd.update(DT);
        System.gc();
        assertThat(once.get()).isNull();
    }
}
