package dev.sinew.io.gltf;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.format.Face;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.joml.Vector3f;
import tools.jackson.databind.JsonNode;

/** Bakes a face into a VRM avatar's morph weights and eye bones, by the rules that a VRM player follows. */
final class AvatarFace {
    /** In seconds. Ranges and overrides are not linear, so the face is sampled between its own keys too. */
    private static final double STEP = 1.0 / 30;

    /** The groups of expressions that others may suppress. */
    private static final Map<String, List<String>> GROUPS = Map.of(
            "Mouth", List.of("aa", "ih", "ou", "ee", "oh"),
            "Blink", List.of("blink", "blinkLeft", "blinkRight"),
            "LookAt", List.of("lookUp", "lookDown", "lookLeft", "lookRight"));

    private record Target(int joint, int index) {}

    private final NodeTree tree;
    private final Map<String, VrmExpression> expressions;
    private final VrmLookAt lookAt;

    AvatarFace(JsonNode document, NodeTree tree) {
        this.tree = tree;
        expressions = VrmExpression.all(document);
        lookAt = new VrmLookAt(document);
    }

    Face.Shown show(Clip clip, Face face) {
        KeyTimes times = times(face, clip.duration());
        Clip.Builder keyed = clip.toBuilder();
        Curve gaze = face.gaze();
        boolean looks = lookAt.expressions().isEmpty()
                ? gaze != null && lookAt.turnEyes(gaze, times, clip.skeleton(), keyed)
                : lookAt.expressions().stream().anyMatch(this::showsInFull);
        Map<String, Curve> lost = new TreeMap<>(face.expressions());
        lost.keySet().removeIf(this::showsInFull);
        return new Face.Shown(keyed.build(), morphs(face, times), new Face(lost, looks ? null : gaze));
    }

    private boolean showsInFull(String name) {
        VrmExpression expression = expressions.get(name);
        return expression != null && !expression.binds().isEmpty() && !expression.changesMaterials();
    }

    private List<MorphTrack> morphs(Face face, KeyTimes times) {
        Map<Target, float[]> sums = new LinkedHashMap<>();
        for (int key = 0; key < times.count(); key++) {
            Map<String, Float> weights = weights(face, times.time(key));
            for (String name : weights.keySet()) {
                float weight = overridden(name, weights);
                for (VrmExpression.Bind bind : expression(name).binds()) {
                    Target target = new Target(tree.joint(bind.node()), bind.target());
                    if (target.joint != Skeleton.NONE) {
                        sums.computeIfAbsent(target, unused -> newKeys(sums.size(), times))[key] +=
                                weight * bind.weight();
                    }
                }
            }
        }
        List<MorphTrack> tracks = new ArrayList<>();
        sums.forEach((target, weights) -> tracks.add(new MorphTrack(target.joint, target.index, times, weights)));
        return tracks;
    }

    private static float[] newKeys(int earlier, KeyTimes times) {
        SizeLimit.checkMemory((earlier + 1L) * Float.BYTES * times.count(), "its morph keys");
        return new float[times.count()];
    }

    /** Of the expressions that the avatar has, before they override each other. */
    private Map<String, Float> weights(Face face, float time) {
        Map<String, Float> weights = new TreeMap<>();
        face.expressions().forEach((name, curve) -> weights.put(name, curve.vector(time, new Vector3f()).x));
        Curve gaze = face.gaze();
        if (gaze != null && !lookAt.expressions().isEmpty()) {
            weights.putAll(lookAt.weights(gaze, time));
        }
        weights.keySet().removeIf(name -> !expressions.containsKey(name));
        weights.replaceAll((name, weight) ->
                expression(name).binary() ? (weight > 0.5f ? 1f : 0f) : Math.max(0, Math.min(1, weight)));
        return weights;
    }

    private float overridden(String name, Map<String, Float> weights) {
        float suppressed = 0;
        for (Map.Entry<String, List<String>> group : GROUPS.entrySet()) {
            if (group.getValue().contains(name)) {
                for (Map.Entry<String, Float> other : weights.entrySet()) {
                    if (!group.getValue().contains(other.getKey())) {
                        suppressed += expression(other.getKey()).override(group.getKey(), other.getValue());
                    }
                }
            }
        }
        return expression(name).binary() && suppressed > 0
                ? 0
                : weights.getOrDefault(name, 0f) * Math.max(0, 1 - suppressed);
    }

    private VrmExpression expression(String name) {
        return Objects.requireNonNull(expressions.get(name));
    }

    /** The face's own keys, the instant before each step, and frames in any longer gap. */
    private static KeyTimes times(Face face, float duration) {
        List<Curve> curves = new ArrayList<>(face.expressions().values());
        if (face.gaze() != null) {
            curves.add(face.gaze());
        }
        TreeSet<Float> own = new TreeSet<>(List.of(0f));
        for (Curve curve : curves) {
            for (float time : curve.times().toArray()) {
                own.add(time);
                if (curve.interpolation() == Interpolation.STEP && time > 0) {
                    own.add(Math.nextDown(time));
                }
            }
        }
        TreeSet<Float> all = new TreeSet<>(own);
        for (float frame : KeyTimes.spanning(duration, STEP).toArray()) {
            if (own.subSet((float) (frame - STEP / 2), (float) (frame + STEP / 2))
                    .isEmpty()) {
                all.add(frame);
            }
        }
        float[] times = new float[all.size()];
        int count = 0;
        for (float time : all) {
            times[count++] = time;
        }
        return KeyTimes.of(times);
    }
}
