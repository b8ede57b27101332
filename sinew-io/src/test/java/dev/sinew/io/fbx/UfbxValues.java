package dev.sinew.io.fbx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.io.Model;
import dev.sinew.skeleton.Pose;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What ufbx evaluates a file to: the length of each take, and node positions and mesh bounds at some times. */
public final class UfbxValues {
    private final JsonNode values;

    public UfbxValues(Path json) {
        values = new JsonMapper().readTree(json);
    }

    static UfbxValues beside(Path fbx) {
        return new UfbxValues(Path.of(fbx.toString().replace(".fbx", ".json")));
    }

    /** The worst distance from the values, as a share of the scene's size in that sample. The clips must be the takes. */
    public double error(Model model) {
        return error(model, false);
    }

    /** The same, but {@code morphed} leaves out the bounds within takes. */
    double error(Model model, boolean morphed) {
        assertThat(model.clips().stream().map(Clip::name))
                .containsExactlyInAnyOrderElementsOf(values.get("durations").propertyNames());
        for (Clip clip : model.clips()) {
            float seconds = values.get("durations").get(clip.name()).floatValue();
            assertThat(clip.duration())
                    .as("length of %s", clip.name())
                    .isCloseTo(seconds, within(1e-4f + 1e-6f * seconds));
        }
        double worst = 0;
        for (JsonNode sample : values.get("samples")) {
            Pose pose = new Pose(model.skeleton());
            if (!sample.get("clip").isNull()) {
                model.clip(sample.get("clip").asString()).sample(time(sample), pose);
            }
            worst = Math.max(
                    worst,
                    error(model, pose, sample, !morphed || sample.get("clip").isNull()));
        }
        return worst;
    }

    private static float time(JsonNode sample) {
        return (float) sample.get("time").doubleValue();
    }

    private static double error(Model model, Pose pose, JsonNode sample, boolean withBounds) {
        List<Vector3f> expected = new ArrayList<>(), found = new ArrayList<>();
        for (Map.Entry<String, JsonNode> node : sample.get("nodes").properties()) {
            expected.add(vector(node.getValue(), 0));
            found.add(pose.modelPosition(model.skeleton().joint(node.getKey()), new Vector3f()));
        }
        if (withBounds && sample.hasNonNull("bounds")) {
            expected.addAll(List.of(vector(sample.get("bounds"), 0), vector(sample.get("bounds"), 3)));
            List<Vector3f> points = IntStream.range(0, model.mesh().vertexCount())
                    .mapToObj(vertex -> model.mesh().position(vertex, pose, new Vector3f()))
                    .toList();
            found.addAll(bounds(points));
        }
        List<Vector3f> box = bounds(expected);
        Vector3f extent = box.get(1).sub(box.get(0));
        // A scene of one point is measured by its distance from the origin.
        double size = extent.length() > 0
                ? extent.get(extent.maxComponent())
                : Math.max(box.get(0).length(), 0.01);
        return IntStream.range(0, expected.size())
                .mapToDouble(i -> expected.get(i).distance(found.get(i)) / size)
                .max()
                .orElse(0);
    }

    private static List<Vector3f> bounds(List<Vector3f> points) {
        Vector3f least = new Vector3f(Float.MAX_VALUE), greatest = new Vector3f(-Float.MAX_VALUE);
        points.forEach(point -> {
            least.min(point);
            greatest.max(point);
        });
        return List.of(least, greatest);
    }

    private static Vector3f vector(JsonNode numbers, int at) {
        return new Vector3f(
                (float) numbers.get(at).doubleValue(),
                (float) numbers.get(at + 1).doubleValue(),
                (float) numbers.get(at + 2).doubleValue());
    }
}
