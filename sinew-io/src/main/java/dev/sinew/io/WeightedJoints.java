package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.io.format.Contents;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Tells which joints move some of a file's mesh. It decodes the mesh when first asked, and keeps just the answer. */
final class WeightedJoints implements IntPredicate {
    private @Nullable Contents unread;
    private final BitSet weighted = new BitSet();

    WeightedJoints(Contents contents) {
        unread = contents;
    }

    @Override
    public synchronized boolean test(int joint) {
        if (unread != null) {
            read(unread);
            unread = null;
        }
        return weighted.get(joint);
    }

    private void read(Contents contents) {
        Skeleton skeleton = contents.skeleton();
        try {
            SkinnedMesh mesh = contents.original().mesh(skeleton);
            for (int joint = skeleton.jointCount() - 1; joint >= 0; joint--) {
                if (mesh.holdsSkin(joint) || weighted.get(joint)) {
                    weighted.set(joint);
                    // A rigid part is moved by the bone that it hangs from.
                    if (!skeleton.hints().isSkinned(joint) && skeleton.parent(joint) != Skeleton.NONE) {
                        weighted.set(skeleton.parent(joint));
                    }
                }
            }
        } catch (InputException unreadable) {
            // A compressed mesh is no reason to refuse the character. Any of its joints may have weights.
            weighted.set(0, skeleton.jointCount());
        }
    }
}
