package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Property;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.Face;
import dev.sinew.io.format.Format;
import dev.sinew.io.format.ModelFile;
import dev.sinew.io.internal.VrmTPose;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.retarget.ClipRetargeter;
import dev.sinew.retarget.Performer;
import dev.sinew.retarget.Retargeter;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A VRM animation: a GLB of a skeleton of slots alone, in a T-pose that faces +Z, in which only the hips move and the rest
 * turn.
 */
public final class VrmAnimationFormat implements Format {
    static final String EXTENSION = "VRMC_vrm_animation";
    private static final List<Slot> ALSO_REQUIRED = List.of(Slot.SPINE, Slot.LEFT_HAND, Slot.RIGHT_HAND);
    /** In metres. */
    private static final float SHORTEST = 0.5f, TALLEST = 2.5f, USUAL_HEIGHT = 1.7f;

    @Override
    public String extension() {
        return "vrma";
    }

    @Override
    public Contents read(ModelFile file) throws IOException {
        return GltfReader.read(file.bytes(), file.folder());
    }

    @Override
    public Encoded write(Contents contents, String modelName, Consumer<String> warnings) {
        GltfOriginal.require(contents, modelName, "a VRM animation", EXTENSION);
        List<Clip> allowed = contents.clips().stream()
                .map(clip -> allowedPart(clip, contents.skeleton(), warnings))
                .toList();
        return GltfWriter.write(contents.withClips(allowed), true, warnings);
    }

    @Override
    public boolean isMotionOnly() {
        return true;
    }

    @Override
    public boolean prescribesSkeleton() {
        return true;
    }

    @Override
    public Optional<Contents> onOwnSkeleton(Performer character, List<Clip> clips, List<Face> faces) {
        Humanoid body = character
                .humanoid()
                .filter(found -> ALSO_REQUIRED.stream().allMatch(found::has))
                .orElseThrow(() -> new InputException(
                        "a VRM animation needs a humanoid with a spine and hands, which this is not. Write a .glb."));
        Humanoid plain = Humanoid.detect(plainSkeleton(body));
        Retargeter retargeter = Retargeter.of(character, Performer.of(plain)).contacts(false);
        Pose rest = new Pose(plain.skeleton());
        Draft draft = document(rest);
        FaceNodes.add(draft.json, faces);
        AnimationWriter animations = new AnimationWriter(draft, joint -> joint, rest);
        for (Clip clip : clips) {
            Clip baked = ClipRetargeter.of(retargeter, clip).ownKeys().floor(0).bake();
            animations.add(allowedPart(baked, plain.skeleton(), unseen -> {}));
        }
        Contents bodies = GltfReader.read(draft.finish(true).toArray(), null);
        return Optional.of(bodies.withClips(IntStream.range(0, clips.size())
                .mapToObj(i -> bodies.original()
                        .show(bodies.clips().get(i), faces.get(i))
                        .clip())
                .toList()));
    }

    /** The nodes of a skeleton that has its slots as hints, and the extension that names them. */
    private static Draft document(Pose rest) {
        Draft draft = GltfWriter.nodes(rest);
        draft.json.putArray("extensionsUsed").add(EXTENSION);
        ObjectNode bones = draft.json
                .putObject("extensions")
                .putObject(EXTENSION)
                .put("specVersion", "1.0")
                .putObject("humanoid")
                .putObject("humanBones");
        rest.skeleton()
                .hints()
                .slots()
                .forEach((slot, joint) -> bones.putObject(slot).put("node", joint));
        return draft;
    }

    /** Without the tracks that break the format's rules. */
    private static Clip allowedPart(Clip clip, Skeleton skeleton, Consumer<String> warnings) {
        Clip.Builder kept = clip.toBuilder();
        Set<String> lost = new TreeSet<>();
        skeleton.hints().slots().forEach((slot, joint) -> {
            for (Property property : Property.values()) {
                boolean allowed = property == Property.ROTATION
                        ? !slot.endsWith("Eye")
                        : property == Property.TRANSLATION && slot.equals(Slot.HIPS.key());
                if (!allowed) {
                    kept.remove(joint, property);
                    clip.curve(joint, property)
                            .filter(curve -> !curve.isConstant())
                            .ifPresent(curve -> lost.add(slot));
                }
            }
        });
        if (!lost.isEmpty()) {
            warnings.accept("a VRM animation moves only the hips, scales no bone and turns no eye, so \"" + clip.name()
                    + "\" loses such tracks of " + String.join(", ", lost));
        }
        return kept.build();
    }

    /** One unturned joint for each slot but the eyes, which VRM moves by its own look-at. */
    private static Skeleton plainSkeleton(Humanoid body) {
        Pose pose = VrmTPose.of(body);
        Map<Slot, Vector3f> places = new EnumMap<>(Slot.class);
        body.joints().forEach((slot, joint) -> places.put(slot, pose.modelPosition(joint, new Vector3f())));
        places.keySet().removeAll(List.of(Slot.LEFT_EYE, Slot.RIGHT_EYE));
        List.copyOf(places.keySet()).forEach(slot -> addNeededParents(slot, places));

        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        Quaternionf axes = Rotations.fromAxes(up.cross(forward, new Vector3f()), up, forward, new Quaternionf());
        stand(body, places);
        Skeleton.Builder plain = Skeleton.builder();
        Map<String, Integer> slots = new TreeMap<>();
        places.forEach((slot, place) -> {
            Slot above = above(slot, places);
            Vector3f at = place.sub(places.getOrDefault(above, new Vector3f()), new Vector3f());
            Rotations.unrotate(axes, at, at);
            int parent = above == null ? Skeleton.NONE : slots.getOrDefault(above.key(), Skeleton.NONE);
            slots.put(slot.key(), plain.add(slot.key(), parent, at.x, at.y, at.z));
        });
        return plain.build().withHints(SkeletonHints.NONE.withSlots(slots));
    }

    /** The T-pose stands on the origin, in metres. A body of no human size is taken to be in some other unit. */
    private static void stand(Humanoid body, Map<Slot, Vector3f> places) {
        Vector3f up = body.up(new Vector3f()), none = new Vector3f();
        Vector3f ankles = places.getOrDefault(Slot.LEFT_FOOT, none)
                .lerp(places.getOrDefault(Slot.RIGHT_FOOT, none), 0.5f, new Vector3f());
        Vector3f origin = Vectors.reject(places.getOrDefault(Slot.HIPS, none), up, new Vector3f())
                .fma(ankles.dot(up) - body.ankleHeight(), up);
        float height = body.height(), scale = height >= SHORTEST && height <= TALLEST ? 1 : USUAL_HEIGHT / height;
        places.values().forEach(place -> place.sub(origin).mul(scale));
    }

    /** VRM has no upper chest without a chest, and no gap in a finger. What is missing goes half way. */
    private static void addNeededParents(Slot slot, Map<Slot, Vector3f> places) {
        Slot parent = slot.parent();
        if (parent != null && !places.containsKey(parent) && (parent == Slot.CHEST || VrmTPose.isFinger(parent))) {
            Vector3f place = places.getOrDefault(slot, new Vector3f());
            places.put(parent, place.lerp(places.getOrDefault(above(slot, places), place), 0.5f, new Vector3f()));
            addNeededParents(parent, places);
        }
    }

    private static @Nullable Slot above(Slot slot, Map<Slot, Vector3f> places) {
        Slot above = slot.parent();
        return above == null || places.containsKey(above) ? above : above(above, places);
    }
}
