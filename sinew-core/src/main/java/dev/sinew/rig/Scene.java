package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/**
 * Rigs that are solved together. One that holds another's bones, or rides on one, is solved after it; the rest in the
 * order in which they were added. Solving allocates nothing, and follows targets as they change.
 */
public final class Scene {
    private final List<Member> members = new ArrayList<>();
    private final IdentityHashMap<Rig, Member> byRig = new IdentityHashMap<>();
    private final Matrix4f matrix = new Matrix4f();
    private boolean circular;

    /** Makes a scene with no rigs. */
    public Scene() {}

    /** Adds a rig, with the pose that it reads each frame and the one that it writes, which may be the same. */
    public Scene add(Rig rig, Pose animated, Pose solved) {
        if (byRig.containsKey(rig)) {
            throw new InputException("the rig is in this scene already");
        }
        int joints = rig.skeleton().jointCount();
        if (animated.skeleton().jointCount() != joints || solved.skeleton().jointCount() != joints) {
            throw new InputException("the poses must be of the rig's skeleton, which has " + joints + " joints");
        }
        if (members.stream().anyMatch(member -> member.solved == solved)) {
            throw new InputException("another rig writes to that pose. Each needs a solved pose of its own.");
        }
        Member member = new Member(rig, animated, solved);
        members.add(member);
        byRig.put(rig, member);
        return this;
    }

    /** Takes a rig out, and returns whether it was in the scene. */
    public boolean remove(Rig rig) {
        return members.remove(byRig.remove(rig));
    }

    /** Places a rig on an attachment before each solve, as a rider on a saddle; null leaves placing to the program. */
    public Scene mount(Rig rig, @Nullable Attachment seat) {
        Member member = byRig.get(rig);
        if (member == null) {
            throw new InputException("the rig is not in this scene. Add it first.");
        }
        for (Attachment below = seat; below != null; ) {
            if (below.rig == rig) {
                throw new InputException("a rig cannot ride on itself, or on one that rides on it");
            }
            Member carrier = byRig.get(below.rig);
            below = carrier == null ? null : carrier.seat;
        }
        member.seat = seat;
        return this;
    }

    /** Solves every rig once; {@code dt} is the seconds since the last time. */
    public void solve(float dt) {
        circular = false;
        for (int i = 0; i < members.size(); i++) {
            members.get(i).stage = Stage.WAITING;
        }
        for (int i = 0; i < members.size(); i++) {
            solve(members.get(i), dt);
        }
    }

    /** Whether rigs depended on each other in the last solve, so that one had to go by another's pose of a frame ago. */
    public boolean isCircular() {
        return circular;
    }

    private void solve(Member member, float dt) {
        Attachment seat = member.seat;
        if (seat != null && member.stage == Stage.WAITING) {
            // The carrier goes first even if it holds its rider, so that the rider does not trail its seat.
            if (isCarrierStarted(member)) {
                circular = true;
                return;
            }
            solveOwner(seat.target(), member, dt);
            member.rig.place(seat.worldMatrix(matrix));
        }
        if (member.stage != Stage.WAITING) {
            circular |= member.stage == Stage.STARTED;
            return;
        }
        member.stage = Stage.STARTED;
        for (int i = 0; i < member.components.size(); i++) {
            List<TargetSetting> targets = member.components.get(i).targets;
            for (int k = 0; k < targets.size(); k++) {
                solveOwner(targets.get(k).orNull(), member, dt);
                solveOwner(targets.get(k).previous(), member, dt);
            }
        }
        member.rig.solve(member.animated, dt, member.solved);
        member.stage = Stage.SOLVED;
    }

    private boolean isCarrierStarted(Member member) {
        Member carrier = member.seat == null ? null : byRig.get(member.seat.rig);
        return carrier != null && (carrier.stage == Stage.STARTED || isCarrierStarted(carrier));
    }

    private void solveOwner(@Nullable Target target, Member user, float dt) {
        Member owner = target == null ? null : byRig.get(target.top().owner);
        if (owner != null && owner != user) {
            solve(owner, dt);
        }
    }

    private enum Stage {
        WAITING,
        STARTED,
        SOLVED
    }

    private static final class Member {
        final Rig rig;
        final List<Component<?>> components;
        final Pose animated;
        final Pose solved;
        Stage stage = Stage.WAITING;

        @Nullable
        Attachment seat;

        Member(Rig rig, Pose animated, Pose solved) {
            this.rig = rig;
            components = rig.components();
            this.animated = animated;
            this.solved = solved;
        }
    }
}
