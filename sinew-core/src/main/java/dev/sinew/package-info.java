/**
 * Character inverse kinematics.
 *
 * <p>Space is right-handed and quaternions are (x, y, z, w). <em>Local</em> means relative to the parent joint,
 * <em>model</em> relative to the skeleton, and <em>world</em> after the placement of the character. Angles are radians
 * unless a name ends in {@code Degrees}, and times are seconds. Output goes to a {@code dest} argument, which comes last.
 */
@NullMarked
package dev.sinew;

import org.jspecify.annotations.NullMarked;
