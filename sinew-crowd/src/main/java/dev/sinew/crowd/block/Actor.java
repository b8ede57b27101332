package dev.sinew.crowd.block;

import dev.sinew.clip.Player;
import dev.sinew.rig.Rig;

/**
 * What a block needs of a character.
 *
 * @param index its place in the crowd's buffer of skinning matrices
 */
public record Actor(Player player, Rig rig, int index) {}
