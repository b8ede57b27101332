package dev.sinew.io.gltf;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.io.format.Face;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The nodes on which a VRM animation keys its face: an expression's weight is the X of its node's translation, and the
 * gaze is its node's rotation. Any other document has none.
 */
final class FaceNodes {
    private static final Set<String> PRESETS = Set.of(
            "happy",
            "angry",
            "sad",
            "relaxed",
            "surprised",
            "neutral",
            "aa",
            "ih",
            "ou",
            "ee",
            "oh",
            "blink",
            "blinkLeft",
            "blinkRight",
            "lookUp",
            "lookDown",
            "lookLeft",
            "lookRight");
    private static final String GAZE = "lookAt";

    private final Map<String, Integer> expressions = new TreeMap<>();
    private final int gaze;

    /** @param jointOfNode gives the numbers that the other methods use */
    FaceNodes(JsonNode document, IntUnaryOperator jointOfNode) {
        JsonNode extension = document.path("extensions").path(VrmAnimationFormat.EXTENSION);
        int count = document.path("nodes").size();
        IntUnaryOperator joint = node -> node >= 0 && node < count ? jointOfNode.applyAsInt(node) : Skeleton.NONE;
        for (String kind : List.of("custom", "preset")) {
            extension
                    .path("expressions")
                    .path(kind)
                    .forEachEntry((name, entry) -> expressions.put(
                            name, joint.applyAsInt(entry.path("node").asInt(-1))));
        }
        expressions.values().removeIf(found -> found == Skeleton.NONE);
        gaze = joint.applyAsInt(extension.path(GAZE).path("node").asInt(-1));
    }

    /** Gives a VRM animation's document a node for each expression that any of the faces has, and for a gaze. */
    static void add(ObjectNode document, List<Face> faces) {
        ObjectNode extension =
                document.withObjectProperty("extensions").withObjectProperty(VrmAnimationFormat.EXTENSION);
        faces.stream()
                .flatMap(face -> face.expressions().keySet().stream())
                .distinct()
                .sorted()
                .forEach(name -> extension
                        .withObjectProperty("expressions")
                        .withObjectProperty(PRESETS.contains(name) ? "preset" : "custom")
                        .putObject(name)
                        .put("node", addNode(document, name)));
        if (faces.stream().anyMatch(face -> face.gaze() != null)) {
            extension.putObject(GAZE).put("node", addNode(document, GAZE));
        }
    }

    private static int addNode(ObjectNode document, String name) {
        int node = document.path("nodes").size();
        document.withArrayProperty("nodes").addObject().put("name", name);
        document.withArray("/scenes/0/nodes").add(node);
        return node;
    }

    List<Integer> all() {
        List<Integer> all = new ArrayList<>(expressions.values());
        if (gaze != Skeleton.NONE) {
            all.add(gaze);
        }
        return all;
    }

    /** Without what never leaves zero, since exporters key every expression. */
    Face read(Clip clip) {
        Map<String, Curve> weights = new TreeMap<>();
        expressions.forEach((name, joint) -> clip.curve(joint, Property.TRANSLATION)
                .filter(curve -> leavesZero(curve, 1))
                .ifPresent(curve -> weights.put(name, curve)));
        return new Face(
                weights,
                gaze == Skeleton.NONE
                        ? null
                        : clip.curve(gaze, Property.ROTATION)
                                .filter(curve -> leavesZero(curve, 3))
                                .orElse(null));
    }

    private static boolean leavesZero(Curve curve, int components) {
        float[] values = curve.values();
        return IntStream.range(0, values.length).anyMatch(at -> at % curve.width() < components && values[at] != 0);
    }

    /** The clip with this face in place of the one that it has. */
    Face.Shown show(Clip clip, Face face) {
        Clip.Builder keyed = clip.toBuilder();
        for (int joint : all()) {
            keyed.remove(joint, Property.TRANSLATION).remove(joint, Property.ROTATION);
        }
        Map<String, Curve> lost = new TreeMap<>(face.expressions());
        expressions.forEach((name, joint) -> {
            Curve weight = lost.remove(name);
            if (weight != null) {
                keyed.track(new Track(joint, Property.TRANSLATION, weight));
            }
        });
        Curve turn = face.gaze();
        if (turn != null && gaze != Skeleton.NONE) {
            keyed.track(new Track(gaze, Property.ROTATION, turn));
        }
        return new Face.Shown(keyed.build(), List.of(), new Face(lost, gaze == Skeleton.NONE ? turn : null));
    }
}
