package dev.sinew.io.fbx.mesh;

import dev.sinew.io.fbx.container.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The polygons of a geometry that have one material, as triangles over vertices. Corners that agree in point, normal,
 * UV and colour are one vertex.
 *
 * @param material its index among the node's materials
 * @param corners for each vertex, a corner that stands for it
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and only read.
record Piece(int material, int[] corners, int[] triangles) {
    /** A point may have very many corners, as at a pole, so only its latest vertices are tried for a match. */
    private static final int MOST_TRIED = 16;

    static List<Piece> all(Polygons polygons, Node geometry, int materialCount, List<CornerValues> layers) {
        Node layer = geometry.child("LayerElementMaterial");
        int[] materials = layer.array("Materials").ints();
        boolean byPolygon = layer.child("MappingInformationType").text(0).equals("ByPolygon");
        Map<Integer, IntStream.Builder> byMaterial = new TreeMap<>();
        for (int polygon = 0; polygon < polygons.count(); polygon++) {
            int item = byPolygon ? polygon : 0, material = item < materials.length ? materials[item] : 0;
            if (polygons.starts[polygon + 1] - polygons.starts[polygon] >= 3) {
                byMaterial
                        .computeIfAbsent(
                                material >= 0 && material < materialCount ? material : 0, unused -> IntStream.builder())
                        .add(polygon);
            }
        }
        int[] latestOfPoint = new int[polygons.pointCount()];
        Arrays.fill(latestOfPoint, -1);
        List<Piece> pieces = new ArrayList<>();
        byMaterial.forEach((material, own) -> pieces.add(
                weld(material, triangulate(polygons, own.build().toArray()), polygons, layers, latestOfPoint)));
        return pieces;
    }

    private static int[] triangulate(Polygons polygons, int[] own) {
        int count = 0;
        for (int polygon : own) {
            count += polygons.starts[polygon + 1] - polygons.starts[polygon] - 2;
        }
        int[] corners = new int[3 * count];
        Triangulator triangulator = new Triangulator(polygons);
        int at = 0;
        for (int polygon : own) {
            at = triangulator.triangulate(polygon, corners, at);
        }
        return corners;
    }

    /**
     * @param triangles of corners, which become vertices in place
     * @param latestOfPoint scratch that holds -1, before and after
     */
    private static Piece weld(
            int material, int[] triangles, Polygons polygons, List<CornerValues> layers, int[] latestOfPoint) {
        int[] corners = new int[triangles.length], earlier = new int[triangles.length];
        int count = 0;
        for (int i = 0; i < triangles.length; i++) {
            int corner = triangles[i], point = polygons.pointOfCorner[corner], vertex = latestOfPoint[point];
            for (int tried = 1; vertex >= 0 && !same(layers, corners[vertex], corner); tried++) {
                vertex = tried < MOST_TRIED ? earlier[vertex] : -1;
            }
            if (vertex < 0) {
                vertex = count++;
                corners[vertex] = corner;
                earlier[vertex] = latestOfPoint[point];
                latestOfPoint[point] = vertex;
            }
            triangles[i] = vertex;
        }
        for (int vertex = 0; vertex < count; vertex++) {
            latestOfPoint[polygons.pointOfCorner[corners[vertex]]] = -1;
        }
        return new Piece(material, Arrays.copyOf(corners, count), triangles);
    }

    private static boolean same(List<CornerValues> layers, int a, int b) {
        for (int i = 0; i < layers.size(); i++) {
            if (!layers.get(i).same(a, b)) {
                return false;
            }
        }
        return true;
    }
}
