package dev.sinew.mesh;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.skeleton.MeshSource;
import dev.sinew.skeleton.Skeleton;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A skeleton's mesh, read when it is first asked for, with what has been worked out from it. Threads can share it. */
@Internal
public final class LazyMesh implements MeshSource {
    private final Skeleton skeleton;
    private final Function<Skeleton, SkinnedMesh> reader;
    private final Map<Object, Object> derived = new ConcurrentHashMap<>();
    private @Nullable SkinnedMesh mesh;
    private @Nullable InputException failure;
    private @Nullable BitSet weighted;

    private LazyMesh(Skeleton plain, Function<Skeleton, SkinnedMesh> reader) {
        this.reader = reader;
        skeleton = plain.withHints(plain.hints().withMesh(this));
    }

    /** The same joints, with the way to their mesh among the hints. */
    public static Skeleton addTo(Skeleton skeleton, Function<Skeleton, SkinnedMesh> reader) {
        return new LazyMesh(skeleton, reader).skeleton;
    }

    /** The one among a skeleton's hints. */
    public static Optional<LazyMesh> of(Skeleton skeleton) {
        return skeleton.hints().mesh().filter(LazyMesh.class::isInstance).map(LazyMesh.class::cast);
    }

    /** The mesh, or the reader's {@link InputException} if it is damaged. */
    public synchronized SkinnedMesh get() {
        return readable().orElseThrow(() -> Objects.requireNonNull(failure));
    }

    /** Empty if the mesh is damaged or compressed. Such a mesh is passed through, and is no reason to refuse a file. */
    public synchronized Optional<SkinnedMesh> readable() {
        if (mesh == null && failure == null) {
            try {
                mesh = reader.apply(skeleton);
            } catch (InputException e) {
                failure = e;
            }
        }
        return Optional.ofNullable(mesh);
    }

    @Override
    public synchronized boolean holdsSkin(int joint) {
        if (weighted == null) {
            weighted = readable().map(this::weightedJoints).orElse(null);
        }
        return weighted == null || weighted.get(joint);
    }

    private BitSet weightedJoints(SkinnedMesh read) {
        BitSet joints = new BitSet();
        for (int joint = skeleton.jointCount() - 1; joint >= 0; joint--) {
            if (read.holdsSkin(joint) || joints.get(joint)) {
                joints.set(joint);
                // A rigid part is moved by the bone that it hangs from.
                if (!skeleton.hints().isSkinned(joint) && skeleton.parent(joint) != Skeleton.NONE) {
                    joints.set(skeleton.parent(joint));
                }
            }
        }
        return joints;
    }

    /** Works something out once for each key, so that all characters of the mesh share it. */
    public <T> T derived(Object key, Class<T> type, Supplier<T> work) {
        return type.cast(derived.computeIfAbsent(key, unused -> work.get()));
    }
}
