package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.clip.RootMotion;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.rig.Status;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import dev.sinew.warp.Warp;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Motion warping on a take in which a person drops from a frame, walks on, and jumps to a bar. */
class RealWarpTest {
    private static final float DT = 1 / 60f;

    /** What arrives, and the window in frames. */
    private record Move(Slot part, int start, int contact) {}

    private static final Move LANDING = new Move(Slot.LEFT_FOOT, 54, 93), CATCH = new Move(Slot.LEFT_HAND, 108, 162);

    private final Model model = Models.read(RealData.file("bvh/cmu_01_14_climb_jump_down.bvh"));
    private final Humanoid body = Humanoid.detect(model.skeleton());
    private final Clip clip = model.clips().get(0);
    private final float leg = body.legLength();
    private final Pose animated = new Pose(model.skeleton()), solved = new Pose(model.skeleton());
    private final Rig rig = new Rig(body);
    private final Target ledge = Target.inWorld();

    private Vector3f inClip(Slot part, int frame) {
        return clip.sample(frame * DT, new Pose(model.skeleton())).modelPosition(body.joint(part), new Vector3f());
    }

    private Vector3f inWorld(Slot part) {
        return rig.placement().pointToWorld(solved.modelPosition(body.joint(part), new Vector3f()), new Vector3f());
    }

    private Warp warp(Move move) {
        return rig.add(Warp.of(clip, move.part, ledge).window(move.start * DT, move.contact * DT));
    }

    /** The clip's own contact, with the height that it covers in the window scaled, and a little aside. */
    private Vector3f scaled(Move move, float factor) {
        Vector3f own = inClip(move.part, move.contact);
        return own.add(0.2f * leg, (factor - 1) * (own.y - inClip(move.part, move.start).y), -0.3f * leg);
    }

    @Test
    void aHandOrFootArrivesOnLedgesOfAnyHeightWithNoPop() {
        for (Move move : List.of(LANDING, CATCH)) {
            Warp warp = warp(move);
            for (float factor : new float[] {0.7f, 0.85f, 1, 1.2f, 1.4f}) {
                Vector3f goal = scaled(move, factor);
                ledge.position(goal);
                Map<Slot, Vector3f> last = new EnumMap<>(Slot.class);
                for (int frame = move.start - 3; frame <= move.contact + 30; frame++) {
                    rig.time(frame * DT).solve(clip.sample(frame * DT, animated), 0, solved);
                    for (Slot part : List.of(Slot.HIPS, Slot.LEFT_FOOT, Slot.RIGHT_FOOT, Slot.LEFT_HAND)) {
                        Vector3f added = inWorld(part).sub(inClip(part, frame));
                        assertThat(added.distance(last.getOrDefault(part, new Vector3f())))
                                .as("%s at frame %d, times %s", part, frame, factor)
                                .isLessThan(0.08f * leg);
                        last.put(part, added);
                    }
                    if (frame == move.contact) {
                        assertThat(inWorld(move.part).distance(goal)).isLessThan(1e-3f * leg);
                        assertThat(warp.status().reached()).isTrue();
                    }
                }
            }
            rig.remove(warp);
        }
    }

    @Test
    void aPlantedFootStaysOnTheFloorWhileTheBodyIsBent() {
        warp(CATCH);
        ledge.position(scaled(CATCH, 0.85f));
        // The left foot stands from before the window until the push-off.
        for (int frame = 108; frame <= 126; frame++) {
            rig.time(frame * DT).solve(clip.sample(frame * DT, animated), 0, solved);
            assertThat(inWorld(Slot.LEFT_FOOT).distance(inClip(Slot.LEFT_FOOT, frame)))
                    .isLessThan(0.005f * leg);
        }
        assertThat(inWorld(Slot.HIPS).distance(inClip(Slot.HIPS, 126))).isGreaterThan(0.05f * leg);
    }

    @Test
    void aLowerLedgeDoesNotTakeTheFeetThroughTheFloor() {
        warp(CATCH).hold(0.2f);
        ledge.position(inClip(Slot.LEFT_HAND, CATCH.contact).sub(0, 0.5f * leg, 0));
        float standing = inClip(Slot.LEFT_FOOT, 120).y;
        for (int frame = CATCH.start; frame <= CATCH.contact + 12; frame++) {
            rig.time(frame * DT).solve(clip.sample(frame * DT, animated), 0, solved);
            for (Slot foot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)) {
                assertThat(inWorld(foot).y)
                        .as("%s at frame %d", foot, frame)
                        .isGreaterThan(Math.min(standing, inClip(foot, frame).y) - 0.05f * leg);
            }
        }
    }

    @Test
    void withRootMotionTheControllerIsTakenAlongAndTheHandIsHeld() {
        RootMotion motion = new RootMotion(model.skeleton(), body.joint(Slot.HIPS), new Vector3f(0, 1, 0));
        Player player = new Player(clip).rootMotion(motion).seek(100 * DT);
        Warp warp = warp(CATCH).hold(0.2f).playedBy(player);
        Vector3f position = new Vector3f(40, 0, -7);
        Quaternionf facing = new Quaternionf().rotateY(1);
        Vector3f goal = new Vector3f(35, 1.1f * inClip(Slot.LEFT_HAND, 162).y, 0);
        ledge.position(goal);
        Rig late = rig.copy();
        for (int frame = 101; frame <= 200; frame++) {
            player.advance(DT, animated);
            motion.move(warp.move(position), facing);
            rig.place(position, facing).solve(animated, DT, solved);
            if (frame >= 162 && frame <= 174) {
                assertThat(inWorld(Slot.LEFT_HAND).distance(goal))
                        .as("frame %d", frame)
                        .isLessThan(0.01f * leg);
            }
            if (frame == 150) {
                Snapshots.restore(late, Snapshots.save(rig));
                ((Warp) late.components().get(0)).playedBy(player);
                assertThat(late.place(position, facing)
                                .solve(animated, 0, new Pose(model.skeleton()))
                                .locals())
                        .isEqualTo(solved.locals());
            }
        }
        int hips = body.joint(Slot.HIPS);
        assertThat(solved.modelPosition(hips, new Vector3f()).distance(animated.modelPosition(hips, new Vector3f())))
                .as("what is left in the pose")
                .isLessThan(1e-3f * leg);
        player.play(clip.toBuilder().name("next").build());
        rig.solve(animated, DT, solved);
        assertThat(warp.status().state()).isEqualTo(Status.State.WAITING);
    }

    @Test
    void aClipThatIsPlayedAgainStartsFromWhereTheLastWarpLeftTheCharacter() {
        Player player = new Player(clip);
        Warp warp = warp(new Move(Slot.LEFT_HAND, 0, CATCH.contact)).playedBy(player);
        Vector3f position = new Vector3f();
        for (int vault = 0; vault < 2; vault++) {
            Vector3f goal = scaled(CATCH, 1.4f).add(position);
            ledge.position(goal);
            player.play(clip);
            for (int frame = 1; frame <= CATCH.contact; frame++) {
                rig.place(position, new Quaternionf()).solve(player.advance(DT, animated), DT, solved);
                assertThat(new Vector3f(position).distance(warp.move(position))).isLessThan(0.08f * leg);
            }
            assertThat(inWorld(Slot.LEFT_HAND).distance(goal)).isLessThan(1e-3f * leg);
        }
    }

    @Test
    void theHeightIsGivenBackByTheLanding() {
        warp(CATCH).landing(200 * DT);
        ledge.position(scaled(CATCH, 1.4f));
        rig.time(200 * DT).solve(clip.sample(200 * DT, animated), 0, solved);
        assertThat(inWorld(Slot.HIPS).sub(inClip(Slot.HIPS, 200)).distance(0.2f * leg, 0, -0.3f * leg))
                .isLessThan(1e-3f * leg);
    }

    @Test
    void mistakesInARigFileNameTheirField() {
        String name = clip.name();
        Map.of(
                        "\"clip\": \"vault\"",
                        "components[0].clip: no clip \"vault\"",
                        "\"clip\": \"" + name + "\", \"contact\": 99",
                        "components[0].contact: 99.0 s is after the end",
                        "\"clip\": \"" + name + "\", \"start\": 2, \"contact\": 1",
                        "components[0].start: 2.0 s is after the contact")
                .forEach((fields, message) -> assertThatThrownBy(() -> RigFiles.parse(
                                        "{\"components\": [{\"type\": \"warp\", \"bone\": \"leftHand\", " + fields
                                                + "}]}",
                                        "vault")
                                .newRig(model.skeleton(), model.clips()))
                        .hasMessageContaining(message));
    }
}
