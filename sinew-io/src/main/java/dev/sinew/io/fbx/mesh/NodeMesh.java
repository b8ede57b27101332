package dev.sinew.io.fbx.mesh;

import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.Srgb;
import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.container.Node;
import dev.sinew.mesh.SkinnedMesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Vector2f;
import org.joml.Vector3d;

/** The mesh on one node, decoded: a part for each of its materials. */
final class NodeMesh {
    /** About what a corner takes on its way to a part. */
    private static final int CORNER_BYTES = 96;

    private final Placement placement;
    private final List<Surface> surfaces;
    private final MemoryBudget memory;
    private final Polygons polygons;
    private final CornerValues normals, uvs, colours;
    private final List<Piece> pieces;
    private final Matrix3d toPartNormals;

    /** @param surfaces the node's materials, at least one */
    NodeMesh(Placement placement, List<Surface> surfaces, MemoryBudget memory) {
        this.placement = placement;
        this.surfaces = surfaces;
        this.memory = memory;
        Node geometry = placement.geometry.node();
        memory.spend((long) CORNER_BYTES * geometry.array("PolygonVertexIndex").count()
                + (long) Double.BYTES * geometry.array("Vertices").count());
        polygons = new Polygons(geometry);
        normals = CornerValues.of(polygons, geometry.child("LayerElementNormal"), "Normals", "NormalsIndex", 3);
        uvs = CornerValues.of(polygons, uvLayer(geometry), "UV", "UVIndex", 2);
        // Under a texture, vertex colours are mostly masks for a game's shader.
        boolean textured =
                surfaces.stream().anyMatch(surface -> surface.material().texture() != null);
        colours = CornerValues.of(
                polygons, textured ? Node.ABSENT : geometry.child("LayerElementColor"), "Colors", "ColorIndex", 4);
        pieces = Piece.all(polygons, geometry, surfaces.size(), List.of(normals, uvs, colours));
        toPartNormals =
                placement.toPart.normal(new Matrix3d()).scale(Math.cbrt(Math.abs(placement.toPart.determinant3x3())));
    }

    /** The first that a texture names, or else the first. */
    private Node uvLayer(Node geometry) {
        Set<String> named = surfaces.stream().map(Surface::uvSet).collect(Collectors.toSet());
        return geometry.children("LayerElementUV").stream()
                .filter(layer -> named.contains(layer.child("Name").text(0)))
                .findFirst()
                .orElse(geometry.child("LayerElementUV"));
    }

    int partCount() {
        return pieces.size();
    }

    void addParts(SkinnedMesh.Builder mesh) {
        Weights weights = placement.isSkinned() ? new Weights(placement, polygons.pointCount(), memory) : null;
        Vector3d point = new Vector3d();
        for (Piece piece : pieces) {
            int[] controlPoints = controlPoints(piece),
                    triangles = piece.triangles().clone();
            float[] positions = new float[3 * controlPoints.length];
            for (int vertex = 0; vertex < controlPoints.length; vertex++) {
                int at = 3 * controlPoints[vertex];
                point.set(polygons.points[at], polygons.points[at + 1], polygons.points[at + 2]);
                put(placement.toPart.transformPosition(point), positions, 3 * vertex);
            }
            for (int at = 0; placement.isMirrored() && at < triangles.length; at += 3) {
                triangles[at + 1] = piece.triangles()[at + 2];
                triangles[at + 2] = piece.triangles()[at + 1];
            }
            if (weights == null) {
                mesh.addRigid(placement.model.name(), positions, triangles, placement.joint);
            } else {
                weights.addPart(mesh, placement.model.name(), controlPoints, positions, triangles, memory);
            }
        }
    }

    List<Appearance> appearances() {
        List<Appearance> all = new ArrayList<>();
        for (Piece piece : pieces) {
            Surface surface = surfaces.get(piece.material());
            float[] directions = transform(normals.gather(piece.corners()), toPartNormals);
            all.add(new Appearance(
                    placement.joint, surface.material(), directions, uvs(piece, surface), colours(piece)));
        }
        return all;
    }

    /** FBX counts V from the bottom of the picture. */
    private float[] uvs(Piece piece, Surface surface) {
        float[] all = uvs.gather(piece.corners());
        Vector2f uv = new Vector2f();
        for (int at = 0; at < all.length; at += 2) {
            if (!surface.uvTransform()
                    .transformPosition(uv.set(all[at], all[at + 1]))
                    .isFinite()) {
                uv.zero();
            }
            all[at] = uv.x;
            all[at + 1] = 1 - uv.y;
        }
        return all;
    }

    private float[] colours(Piece piece) {
        float[] all = colours.gather(piece.corners());
        for (int i = 0; i < all.length; i++) {
            float value = Math.max(0, Math.min(1, all[i]));
            all[i] = i % 4 == 3 ? value : Srgb.toLinear(value);
        }
        return all;
    }

    /** @param firstPart the index of this node's first part in the whole mesh */
    List<MorphTarget> morphTargets(int firstPart) {
        List<MorphTarget> all = new ArrayList<>();
        Matrix3d toPart = placement.toPart.get3x3(new Matrix3d());
        for (BlendShape shape : BlendShape.all(placement.geometry, memory)) {
            float[] offsets = transform(shape.offsets("Vertices", polygons.pointCount()), toPart);
            float[] turns = transform(shape.offsets("Normals", polygons.pointCount()), toPartNormals);
            boolean turnsNormals = IntStream.range(0, turns.length).anyMatch(i -> turns[i] != 0);
            float weight = (float) shape.weight(shape.staticPercent());
            for (int i = 0; i < pieces.size(); i++) {
                int[] points = controlPoints(pieces.get(i));
                all.add(new MorphTarget(
                        firstPart + i,
                        shape.name(),
                        weight,
                        gather(offsets, points),
                        turnsNormals ? gather(turns, points) : new float[0]));
            }
        }
        all.sort(Comparator.comparingInt(MorphTarget::part));
        return all;
    }

    private int[] controlPoints(Piece piece) {
        int[] points = new int[piece.corners().length];
        Arrays.setAll(points, vertex -> polygons.pointOfCorner[piece.corners()[vertex]]);
        return points;
    }

    private float[] gather(float[] vectors, int[] points) {
        memory.spend(3L * Float.BYTES * points.length);
        float[] all = new float[3 * points.length];
        for (int vertex = 0; vertex < points.length; vertex++) {
            System.arraycopy(vectors, 3 * points[vertex], all, 3 * vertex, 3);
        }
        return all;
    }

    /** In place. A vector that does not stay finite, as a normal of a flattened mesh, becomes zero. */
    private static float[] transform(float[] vectors, Matrix3d matrix) {
        Vector3d vector = new Vector3d();
        for (int at = 0; at < vectors.length; at += 3) {
            matrix.transform(vector.set(vectors[at], vectors[at + 1], vectors[at + 2]));
            put(vector.length() < Float.MAX_VALUE ? vector : vector.zero(), vectors, at);
        }
        return vectors;
    }

    private static void put(Vector3d vector, float[] dest, int at) {
        dest[at] = (float) vector.x;
        dest[at + 1] = (float) vector.y;
        dest[at + 2] = (float) vector.z;
    }
}
