package dev.sinew.io.mannequin;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Triangles, gathered by finish. */
final class Mesh {
    /** What has one finish. Normals, colours and weights are given for every point or for none. */
    static final class Part {
        final List<Vector3fc> points = new ArrayList<>();
        final List<Vector3fc> normals = new ArrayList<>();
        final List<Vector3fc> colours = new ArrayList<>();
        final List<Map<String, Float>> weights = new ArrayList<>();
        final List<Integer> corners = new ArrayList<>();
    }

    final Map<Finish, Part> parts = new EnumMap<>(Finish.class);

    Part part(Finish finish) {
        return parts.computeIfAbsent(finish, key -> new Part());
    }

    void add(Finish finish, Surface surface) {
        Part part = part(finish);
        for (int[] triangle : surface.triangles()) {
            for (int corner : triangle) {
                part.corners.add(part.points.size() + corner);
            }
        }
        part.points.addAll(surface.points());
        part.normals.addAll(surface.normals());
    }

    /** Adds a skinned surface. */
    void add(Finish finish, Binding binding, Surface surface) {
        add(Side.LEFT, finish, binding, surface);
    }

    /** Adds one side's copy of a skinned surface. The binding sees the points as they are on the left. */
    void add(Side side, Finish finish, Binding binding, Surface left) {
        add(finish, left.map(side::of));
        for (Vector3f point : left.points()) {
            part(finish).weights.add(binding.weights(point));
        }
    }
}
