package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.rig.wire.SnapshotReader;
import dev.sinew.rig.wire.SnapshotWriter;
import dev.sinew.rig.wire.WireReader;
import dev.sinew.rig.wire.WireWriter;
import dev.sinew.skeleton.Skeleton;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * A whole rig as bytes, for an engine's own files: a version, its definition, the names of its targets and parameters,
 * and the body of a {@linkplain Snapshots snapshot}. Grounds, clips and the placement are left out.
 */
@Internal
public final class StoredRig {
    private static final int VERSION = 1;

    private StoredRig() {}

    /** The rig as it is now. Every kind of component must be listed, as for {@link RigDefinition#of(Rig)}. */
    public static byte[] save(Rig rig) {
        WireWriter out = new WireWriter();
        out.count(VERSION);
        out.data(RigDefinition.of(rig).data());
        out.data(List.copyOf(rig.targets().keySet()));
        out.data(List.copyOf(rig.parameters().keySet()));
        new SnapshotWriter(rig, out).write();
        return out.bytes();
    }

    /** A new rig in the saved state, over a skeleton like the saved rig's. */
    @SuppressWarnings("unchecked") // The reader makes only maps of strings.
    public static Rig open(byte[] bytes, Skeleton skeleton, List<Clip> clips) {
        WireReader in = new WireReader(ByteBuffer.wrap(bytes));
        int version = in.count();
        if (version != VERSION) {
            throw new InputException("this Sinew reads saved rigs of version " + VERSION + ", not " + version);
        }
        if (!(in.data(0) instanceof Map<?, ?> definition
                && in.data(0) instanceof List<?> targets
                && in.data(0) instanceof List<?> parameters)) {
            throw new InputException("the saved rig is damaged");
        }
        Rig rig = RigDefinition.of("saved rig", (Map<String, ?>) definition).newRig(skeleton, clips);
        // A definition names what the rig did not, and snapshots and messages go by the rig's own names.
        rig.keepNames(targets, parameters);
        new SnapshotReader(rig, in).withoutOtherRigs().restore();
        return rig;
    }

    /** As {@link Rig#copy}, but with the fades and smoothing too. */
    public static Rig copyWithState(Rig rig) {
        WireWriter out = new WireWriter();
        new SnapshotWriter(rig, out).write();
        Rig copy = rig.copy();
        copy.keepNames(rig.targets().keySet(), rig.parameters().keySet());
        new SnapshotReader(copy, new WireReader(ByteBuffer.wrap(out.bytes())))
                .withoutOtherRigs()
                .restore();
        return copy;
    }
}
