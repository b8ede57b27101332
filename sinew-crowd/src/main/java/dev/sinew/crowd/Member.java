package dev.sinew.crowd;

import dev.sinew.InputException;
import dev.sinew.clip.Player;
import dev.sinew.crowd.block.Actor;
import dev.sinew.crowd.block.Block;
import dev.sinew.motion.BlendSpace;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/**
 * One character of a {@link Crowd}. Steer it through its player and its rig, between updates, as you would any other;
 * but leave advancing and solving to the crowd.
 */
public final class Member {
    final Actor actor;
    private final Crowd crowd;

    @Nullable
    Block block;

    int lane;
    int interval = 1;

    Member(Crowd crowd, Actor actor) {
        this.crowd = crowd;
        this.actor = actor;
    }

    /** Its clips, time and cross-fades. */
    public Player player() {
        return actor.player();
    }

    /**
     * Has a blend space pose it in place of its player, which then stands still; null goes back to the player. Each
     * member needs a {@linkplain BlendSpace#copy space of its own}, and the crowd advances it.
     *
     * @throws InputException if another member of the crowd has this space
     */
    public Member blendSpace(@Nullable BlendSpace space) {
        int joints = rig().skeleton().jointCount();
        if (space != null && space.skeleton().jointCount() != joints) {
            throw new InputException("the blend space is for a skeleton of "
                    + space.skeleton().jointCount() + " joints, but the crowd's has " + joints);
        }
        seatedBlock();
        crowd.changeBlendSpace(this, space);
        return this;
    }

    /** Its placement, targets, weights and statuses. */
    public Rig rig() {
        return actor.rig();
    }

    /** Its place in {@link Crowd#skinningMatrices}, which stays the same until it leaves and is then given out again. */
    public int index() {
        return actor.index();
    }

    /**
     * Updates it only once in so many of the crowd's updates, by all the time that has passed; 1 is every one. It never
     * waits longer, and may wait less when characters join, leave or change this.
     */
    public Member updateEvery(int updates) {
        if (updates < 1) {
            throw new InputException("updateEvery is " + updates + "; it must be 1 or more");
        }
        seatedBlock();
        crowd.changeInterval(this, updates);
        return this;
    }

    /** Whether the crowd's last update took it in. If not, its player's root motion is that of an earlier one. */
    public boolean wasUpdated() {
        return seatedBlock().isUpToDate(lane);
    }

    /** Its solved pose as of its last update; the rest pose before the first. */
    public Pose pose(Pose dest) {
        if (dest.skeleton().jointCount() != rig().skeleton().jointCount()) {
            throw new InputException("the pose is not of the crowd's skeleton");
        }
        return seatedBlock().pose(lane, dest);
    }

    /** The matrix from a joint's own space to model space, as of its last update. */
    public Matrix4f modelMatrix(int joint, Matrix4f dest) {
        if (joint < 0 || joint >= rig().skeleton().jointCount()) {
            throw new InputException(
                    "no joint " + joint + " among " + rig().skeleton().jointCount());
        }
        return seatedBlock().modelMatrix(lane, joint, dest);
    }

    boolean isIn(Crowd other) {
        return block != null && crowd == other;
    }

    Block seatedBlock() {
        if (block == null) {
            throw new IllegalStateException("this character has left its crowd");
        }
        return block;
    }
}
