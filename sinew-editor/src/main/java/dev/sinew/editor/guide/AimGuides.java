package dev.sinew.editor.guide;

import dev.sinew.gaze.Aim;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Placement;
import dev.sinew.rig.Rig;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Draws an aim's safe zone about its base, its optimal distance about its bone, and its follow point. */
public final class AimGuides {
    private final Aim aim;
    private final Placement placement;
    private final Vector3f bone;
    private final Vector3f base;
    private final boolean hasChain;

    public AimGuides(Stage stage, Aim aim, Bone bone, Bone base) {
        this.aim = aim;
        Rig rig = stage.rig();
        placement = rig.placement();
        this.bone = stage.solvedPose().modelPosition(rig.joint(bone), new Vector3f());
        this.base = stage.solvedPose().modelPosition(rig.joint(base), new Vector3f());
        hasChain = rig.joint(bone) != rig.joint(base);
    }

    /**
     * The guides for the last solve.
     *
     * @param plane its unit normal in model space; with null, the zones are spheres
     * @param corrected whether the follow point may leave the line to the target
     */
    public List<Guide> draw(@Nullable Vector3fc plane, boolean corrected) {
        List<Vector3fc> normals = plane != null
                ? List.of(plane)
                : List.of(new Vector3f(1, 0, 0), new Vector3f(0, 1, 0), new Vector3f(0, 0, 1));
        List<Guide> guides = new ArrayList<>();
        for (Vector3fc own : normals) {
            Vector3f normal = placement.vectorToWorld(own, new Vector3f()).normalize();
            if (aim.safeZone() > 0) {
                guides.add(Guide.circle("safeZone", base, normal, aim.safeZone()));
            }
            if (hasChain) {
                guides.add(Guide.circle("optimalDistance", bone, normal, aim.optimalDistance()));
            }
        }
        if (hasChain) {
            Vector3f follow = placement.pointToWorld(aim.followPoint(new Vector3f()), new Vector3f());
            if (corrected) {
                guides.add(Guide.through("correction", base, follow));
            }
            guides.add(Guide.through("followPoint", follow));
        }
        return guides;
    }
}
