package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.Map;

/**
 * Joints that were posed at one time of a clip, as the first release kept them.
 *
 * @param joints by index: a local rotation, or all ten numbers of a local transform
 */
record BoneKey(int clip, float time, Map<Integer, List<Float>> joints) {
    private static final int ROTATION_WIDTH = 4;

    BoneKey {
        joints = Map.copyOf(joints);
    }

    /** A copy of the clip's pose, with these joints. */
    Pose over(Pose played) {
        Pose pose = new Pose(played.skeleton()).set(played);
        joints.forEach((joint, values) -> {
            boolean fits = values.size() == ROTATION_WIDTH || values.size() == Pose.STRIDE;
            if (!fits || joint < 0 || joint >= pose.skeleton().jointCount()) {
                throw new InputException("the key of joint " + joint + " does not fit the skeleton");
            }
            int start = joint * Pose.STRIDE + (values.size() == ROTATION_WIDTH ? Pose.ROTATION : 0);
            for (int i = 0; i < values.size(); i++) {
                pose.locals()[start + i] = values.get(i);
            }
            pose.changed(joint);
        });
        return pose;
    }
}
