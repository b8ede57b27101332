package dev.sinew.io;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.NodeJudges;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import tools.jackson.databind.json.JsonMapper;

/**
 * three.js's {@code SkeletonUtils.retargetClip}, given the bone map, the hips and the scale, and with the source turned
 * to the character's axes.
 */
@SuppressWarnings("ArrayRecordComponent") // The records are only turned into JSON and back.
final class ThreeJsRetargeter {
    record Joints(int[] parents, float[] locals) {}

    record Keys(int joint, float[] times, float[] values) {}

    record Figure(Joints joints, int[] leaders, int hips, float scale, float[] axes, float[][] offsets) {}

    private ThreeJsRetargeter() {}

    /** @param offsets whether it is also given each bone's offset between the two reference poses */
    static List<Clip> retarget(Humanoid actor, Clip motion, List<Humanoid> bodies, boolean offsets, Path jobFile) {
        JsonMapper json = new JsonMapper();
        List<Keys> tracks = motion.tracks().stream()
                .map(track -> new Keys(
                        track.joint(),
                        track.curve().times().toArray(),
                        track.curve().values()))
                .toList();
        List<Figure> characters =
                bodies.stream().map(body -> figure(actor, body, offsets)).toList();
        json.writeValue(
                jobFile,
                Map.of(
                        "joints",
                        joints(actor),
                        "tracks",
                        tracks,
                        "duration",
                        motion.duration(),
                        "characters",
                        characters));
        List<String> lines = NodeJudges.node(List.of("judges/retarget.js", jobFile.toString()));
        return IntStream.range(0, bodies.size())
                .mapToObj(i -> clip(bodies.get(i).skeleton(), motion, json.readValue(lines.get(i), Keys[].class)))
                .toList();
    }

    private static Clip clip(Skeleton skeleton, Clip motion, Keys[] tracks) {
        Clip.Builder clip = Clip.builder(skeleton, motion.name()).duration(motion.duration());
        for (Keys keys : tracks) {
            if (keys.values.length == 4 * keys.times.length) {
                clip.rotation(keys.joint, KeyTimes.of(keys.times), keys.values);
            } else {
                clip.translation(keys.joint, KeyTimes.of(keys.times), keys.values);
            }
        }
        return clip.build();
    }

    private static Figure figure(Humanoid actor, Humanoid body, boolean withOffsets) {
        int count = body.skeleton().jointCount();
        Quaternionf turn = axes(body).mul(axes(actor).conjugate());
        Pose from = actor.referencePose(new Pose(actor.skeleton())), to = body.referencePose(new Pose(body.skeleton()));
        int[] leaders = new int[count];
        float[][] offsets = new float[count][];
        Arrays.setAll(leaders, joint -> body.slotOf(joint) == null ? Skeleton.NONE : actor.joint(body.slotOf(joint)));
        Arrays.setAll(
                offsets,
                joint -> numbers(from.modelRotation(leaders[joint], new Quaternionf())
                        .premul(turn)
                        .conjugate()
                        .mul(to.modelRotation(joint, new Quaternionf()))));
        float scale = body.legLength() / actor.legLength();
        return new Figure(
                joints(body), leaders, actor.joint(Slot.HIPS), scale, numbers(turn), withOffsets ? offsets : null);
    }

    private static Quaternionf axes(Humanoid body) {
        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        return Rotations.fromAxes(up.cross(forward, new Vector3f()), up, forward, new Quaternionf());
    }

    private static float[] numbers(Quaternionf rotation) {
        return new float[] {rotation.x, rotation.y, rotation.z, rotation.w};
    }

    private static Joints joints(Humanoid body) {
        Skeleton skeleton = body.skeleton();
        return new Joints(
                IntStream.range(0, skeleton.jointCount()).map(skeleton::parent).toArray(), new Pose(skeleton).locals());
    }
}
