package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyWriter;
import dev.sinew.io.Model;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Joints that were posed at one time of a clip, by hand or by Key IK.
 *
 * @param joints by index: a local rotation, or all ten numbers of a local transform
 */
record BoneKey(int clip, float time, Map<Integer, List<Float>> joints) {
    private static final int ROTATION_WIDTH = 4;

    BoneKey {
        joints = Map.copyOf(joints);
    }

    /** The joints in which {@code wanted} differs from {@code played}. */
    static Map<Integer, float[]> differences(Pose played, Pose wanted) {
        Map<Integer, float[]> joints = new LinkedHashMap<>();
        for (int joint = 0; joint < played.skeleton().jointCount(); joint++) {
            int from = joint * Pose.STRIDE, to = from + Pose.STRIDE;
            if (!Arrays.equals(played.locals(), from, to, wanted.locals(), from, to)) {
                joints.put(joint, Arrays.copyOfRange(wanted.locals(), from, to));
            }
        }
        return joints;
    }

    /** The model with this key. A clip that had no length is given {@code length}, in seconds, so as not to loop early. */
    Model writeInto(Model model, float length) {
        Clip source = Work.clipOf(model, clip);
        if (source.duration() == 0) {
            source = source.toBuilder().duration(length).build();
        }
        Pose pose = source.sample(time, new Pose(model.skeleton()));
        joints.forEach((joint, values) -> set(pose, joint, values));
        Clip keyed = KeyWriter.key(source, time, pose);
        return model.clips().isEmpty() ? model.withAddedClip(keyed) : model.withReplacedClip(clip, keyed);
    }

    private static void set(Pose pose, int joint, List<Float> values) {
        boolean fits = values.size() == ROTATION_WIDTH || values.size() == Pose.STRIDE;
        if (!fits || joint < 0 || joint >= pose.skeleton().jointCount()) {
            throw new InputException("the key of joint " + joint + " does not fit the skeleton");
        }
        int start = joint * Pose.STRIDE + (values.size() == ROTATION_WIDTH ? Pose.ROTATION : 0);
        for (int i = 0; i < values.size(); i++) {
            pose.locals()[start + i] = values.get(i);
        }
        pose.changed(joint);
    }
}
