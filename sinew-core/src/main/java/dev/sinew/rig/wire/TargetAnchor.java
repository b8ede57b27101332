package dev.sinew.rig.wire;

import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import org.jspecify.annotations.Nullable;

/**
 * What a target is fixed to when it is made: a parent, a joint of its owner, the character's space or the world.
 *
 * @param depth how many parents are above it
 */
public record TargetAnchor(
        @Nullable Target parent, @Nullable Rig owner, int joint, boolean inCharacterSpace, int depth) {}
