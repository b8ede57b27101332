package dev.sinew.clip.internal;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Recovers the pose that a mesh was modelled in, since exporters often leave the nodes in the middle of a clip. */
final class BindPose {
    /** In radians: a bind pose that turns no joint further than this from the rest pose is the rest pose. */
    private static final float POSED = Trig.radians(5);

    private BindPose() {}

    /** That of the largest skin, with the mesh's axes and the skeleton's units. Empty if it is just the rest pose. */
    static Optional<Pose> of(Skeleton skeleton, List<Skin> skins) {
        return skins.stream().max(Comparator.comparingInt(Skin::size)).flatMap(skin -> of(skeleton, skin));
    }

    private static Optional<Pose> of(Skeleton skeleton, Skin skin) {
        Pose rest = new Pose(skeleton), bound = new Pose(skeleton);
        Map<Integer, Matrix4f> parentsFirst = new TreeMap<>();
        for (int i = 0; i < skin.size(); i++) {
            parentsFirst.put(skin.joint(i), skin.inverseBind(i, new Matrix4f()).invertAffine());
        }
        Matrix4f meshToModel = null;
        boolean posed = false;
        for (Map.Entry<Integer, Matrix4f> entry : parentsFirst.entrySet()) {
            int joint = entry.getKey();
            Matrix4f bind = entry.getValue(), atRest = rest.modelMatrix(joint, new Matrix4f());
            if (!(bind.isFinite() && bind.determinant3x3() > 0 && atRest.determinant3x3() > 0)) {
                return Optional.empty();
            }
            if (meshToModel == null) {
                // A quantised mesh has a scale and an origin of its own, so the first joint keeps its size and place.
                meshToModel = new Matrix4f()
                        .translation(atRest.getTranslation(new Vector3f()))
                        .scale(atRest.getScale(new Vector3f()).length()
                                / bind.getScale(new Vector3f()).length())
                        .translate(bind.getTranslation(new Vector3f()).negate());
            }
            bound.setModelPosition(joint, meshToModel.transformPosition(bind.getTranslation(new Vector3f())));
            bound.setModelRotation(
                    joint, bind.getUnnormalizedRotation(new Quaternionf()).normalize());
            posed |= parentsFirst.containsKey(skeleton.parent(joint))
                    && Rotations.angle(
                                    rest.rotation(joint, new Quaternionf()), bound.rotation(joint, new Quaternionf()))
                            > POSED;
        }
        return posed ? Optional.of(bound) : Optional.empty();
    }
}
