package dev.sinew.crowd.block;

import dev.sinew.clip.Player;
import dev.sinew.clip.internal.ClipMix;
import dev.sinew.motion.BlendSpace;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import org.jspecify.annotations.Nullable;

/** What a block needs of a character. */
public final class Actor {
    private final Player player;
    private final Rig rig;
    private final int index;

    /** What poses it in place of the player. */
    public @Nullable BlendSpace blendSpace;

    public Actor(Player player, Rig rig, int index) {
        this.player = player;
        this.rig = rig;
        this.index = index;
    }

    public Player player() {
        return player;
    }

    public Rig rig() {
        return rig;
    }

    /** Its place in the crowd's buffer of skinning matrices. */
    public int index() {
        return index;
    }

    /** Moves on by {@code dt} seconds and samples the animated pose. */
    Pose advance(float dt, Pose dest) {
        if (blendSpace == null) {
            return player.advance(dt, dest);
        }
        blendSpace.advance(dt, dest);
        return dest;
    }

    /** As {@link Player#advanceMix}. */
    public boolean advanceMix(float dt, ClipMix dest) {
        if (blendSpace == null) {
            return player.advanceMix(dt, dest);
        }
        blendSpace.advanceMix(dt, dest);
        return true;
    }
}
