package dev.sinew.rig;

import dev.sinew.skeleton.Skeleton;
import org.jspecify.annotations.Nullable;

/** What a {@link Target} is mounted on, for components that take a whole frame from it. */
public final class Mounts {
    private Mounts() {}

    /** The joint of {@code rig} that carries the target, itself or through its parents; else {@link Skeleton#NONE}. */
    public static int joint(@Nullable Target target, Rig rig) {
        return target == null ? Skeleton.NONE : target.anchor(rig);
    }

    /** Whether the target is more than a point: it or one of its parents has a rotation, or rides on a bone. */
    public static boolean isOriented(@Nullable Target target) {
        for (Target link = target; link != null; link = link.parent) {
            if (link.hasRotation || link.owner != null) {
                return true;
            }
        }
        return false;
    }
}
