package dev.sinew.rig.wire;

import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Setting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.rig.definition.LimitsData;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Hashes what two rigs must share for one to take the other's state. Stored snapshots hold the hash, so nothing may go
 * in that a later release could work out differently: no defaults, no detected bones.
 */
public final class DefinitionHash {
    private DefinitionHash() {}

    public static long of(Rig rig) {
        WireWriter out = new WireWriter();
        Skeleton skeleton = rig.skeleton();
        out.data(skeleton.names());
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            out.integer(skeleton.parent(joint));
        }
        out.data(LimitsData.write(rig));
        out.data(List.copyOf(new TreeSet<>(rig.parameters().keySet())));
        out.data(List.copyOf(new TreeSet<>(rig.targets().keySet())));
        Scope scope = RigParts.scope(rig);
        for (Component<?> component : rig.components()) {
            Map<String, Object> identity = new TreeMap<>();
            RigParts.leaves(component).forEach((path, setting) -> {
                if (covers(path, setting)) {
                    identity.putAll(PlainData.object(path, RigParts.write(setting, scope)));
                }
            });
            out.text(component.type());
            out.data(identity);
        }
        // FNV-1a.
        long hash = 0xcbf29ce484222325L;
        for (byte next : out.bytes()) {
            hash = (hash ^ (next & 0xff)) * 0x100000001b3L;
        }
        return hash;
    }

    /** Whether the setting is a component's name or bones, which are hashed. Snapshots carry all the others. */
    static boolean covers(String path, Setting setting) {
        return setting instanceof ValueSetting<?> value
                && (path.equals("name")
                        || value.orNull() instanceof Bone
                        || (value.orNull() instanceof List<?> list && !list.isEmpty() && list.get(0) instanceof Bone));
    }
}
