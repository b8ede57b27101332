package dev.sinew.io.mannequin;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Triangles, gathered by material. */
final class Mesh {
    /** What has one material. Normals, colours and weights are given for every point or for none. */
    static final class Part {
        final List<Vector3fc> points = new ArrayList<>();
        final List<Vector3fc> normals = new ArrayList<>();
        final List<Vector3fc> colours = new ArrayList<>();
        final List<Map<String, Float>> weights = new ArrayList<>();
        final List<Integer> corners = new ArrayList<>();
    }

    final Map<Material, Part> parts = new EnumMap<>(Material.class);

    Part part(Material material) {
        return parts.computeIfAbsent(material, key -> new Part());
    }

    void add(Material material, Surface surface) {
        Part part = part(material);
        for (int[] triangle : surface.triangles()) {
            for (int corner : triangle) {
                part.corners.add(part.points.size() + corner);
            }
        }
        part.points.addAll(surface.points());
        part.normals.addAll(surface.normals());
    }

    /** Adds a skinned surface. */
    void add(Material material, Binding binding, Surface surface) {
        add(Side.LEFT, material, binding, surface);
    }

    /** Adds one side's copy of a skinned surface. The binding sees the points as they are on the left. */
    void add(Side side, Material material, Binding binding, Surface left) {
        add(material, left.map(side::of));
        for (Vector3f point : left.points()) {
            part(material).weights.add(binding.weights(point));
        }
    }
}
