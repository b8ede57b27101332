/** A {@link dev.sinew.skeleton.Skeleton} is shared and never changes; a {@link dev.sinew.skeleton.Pose} belongs to its caller. */
@NullMarked
package dev.sinew.skeleton;

import org.jspecify.annotations.NullMarked;
