package dev.sinew.editor.guide;

import dev.sinew.ground.Ground;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Stands between a rig and its ground, and keeps the rays that the rig casts. */
public final class ProbeLog {
    /** In the character's sizes. A longer ray is the stage looking for the floor, not a foot. */
    private static final float LONGEST = 100;

    /** In the character's sizes: how far a ray must be from the others to be drawn. */
    private static final float APART = 0.07f;

    private final List<Guide> guides = new ArrayList<>();
    private final List<Vector3f> shown = new ArrayList<>();
    private final float size;

    private ProbeLog(float size) {
        this.size = size;
    }

    public static ProbeLog tap(Rig rig) {
        ProbeLog log = new ProbeLog(size(new Pose(rig.skeleton())));
        Ground ground = rig.ground();
        if (ground != null) {

            rig.ground((origin, direction, maxDistance, layers, dest) -> {
                boolean struck = ground.raycast(origin, direction, maxDistance, layers, dest);
                if (maxDistance < LONGEST * log.size) {
                    log.add(
                            origin,
                            origin.fma(struck ? dest.distance() : maxDistance, direction, new Vector3f()),
                            struck);
                }
                return struck;
            });
        }
        return log;
    }

    private static float size(Pose rest) {
        float size = 0;
        for (int joint = 0; joint < rest.skeleton().jointCount(); joint++) {
            size = Math.max(size, rest.modelPosition(joint, new Vector3f()).length());
        }
        return size;
    }

    private void add(Vector3fc from, Vector3fc to, boolean struck) {
        // A foot casts many rays side by side, which would hide it.
        if (shown.stream().anyMatch(other -> other.distance(from) < APART * size)) {
            return;
        }
        shown.add(new Vector3f(from));
        guides.add(Guide.through(struck ? "probe" : "miss", from, to));
        if (struck) {
            guides.add(Guide.through("probe", to));
        }
    }

    public void clear() {
        guides.clear();
        shown.clear();
    }

    public List<Guide> guides() {
        return List.copyOf(guides);
    }
}
