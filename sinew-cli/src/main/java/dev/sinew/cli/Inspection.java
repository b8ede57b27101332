package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} finds. The components are the keys of its JSON. */
record Inspection(
        String file,
        List<Joint> joints,
        List<ClipSummary> clips,
        int skins,
        String up,
        @Nullable String forward,
        float height,
        @Nullable Map<String, String> humanoid,
        @Nullable String whyNotHumanoid,
        List<String> warnings) {

    record Joint(
            String name,
            @Nullable String parent,
            int index,
            int parentIndex,
            @Nullable String slot) {}

    record ClipSummary(String name, float duration, int index, int tracks) {}

    static Inspection of(Model model) {
        Skeleton skeleton = model.skeleton();
        List<String> warnings = new ArrayList<>(model.warnings());
        Humanoid body = null;
        String whyNot = null;
        try {
            body = Humanoid.detect(skeleton);
            warnings.addAll(body.warnings());
        } catch (InputException e) {
            whyNot = e.getMessage();
        }
        return new Inspection(
                model.name(),
                joints(skeleton, body),
                clips(model),
                model.skins().size(),
                body == null ? "y" : nearestAxis(body.up(new Vector3f())),
                body == null ? null : nearestAxis(body.forward(new Vector3f())),
                body == null ? restHeight(skeleton) : body.height(),
                body == null ? null : slots(body),
                whyNot,
                warnings);
    }

    private static List<Joint> joints(Skeleton skeleton, @Nullable Humanoid body) {
        List<Joint> joints = new ArrayList<>();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            int parent = skeleton.parent(joint);
            var slot = body == null ? null : body.slotOf(joint);
            joints.add(new Joint(
                    skeleton.name(joint),
                    parent == Skeleton.NONE ? null : skeleton.name(parent),
                    joint,
                    parent,
                    slot == null ? null : slot.key()));
        }
        return joints;
    }

    private static List<ClipSummary> clips(Model model) {
        List<ClipSummary> clips = new ArrayList<>();
        model.clips()
                .forEach(clip -> clips.add(new ClipSummary(
                        clip.name(),
                        clip.duration(),
                        clips.size(),
                        clip.tracks().size())));
        return clips;
    }

    private static Map<String, String> slots(Humanoid body) {
        Map<String, String> slots = new LinkedHashMap<>();
        body.joints()
                .forEach((slot, joint) -> slots.put(slot.key(), body.skeleton().name(joint)));
        return slots;
    }

    private static String nearestAxis(Vector3f direction) {
        int axis = direction.maxComponent();
        return (direction.get(axis) < 0 ? "-" : "") + "xyz".charAt(axis);
    }

    private static float restHeight(Skeleton skeleton) {
        Pose rest = new Pose(skeleton);
        DoubleSummaryStatistics heights = IntStream.range(0, skeleton.jointCount())
                .mapToDouble(joint -> rest.modelPosition(joint, new Vector3f()).y)
                .summaryStatistics();
        return heights.getCount() == 0 ? 0 : (float) (heights.getMax() - heights.getMin());
    }
}
