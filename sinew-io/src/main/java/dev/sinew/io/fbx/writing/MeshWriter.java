package dev.sinew.io.fbx.writing;

import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.Srgb;
import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.container.Numbers;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Puts meshes, with their blend shapes, into a new file. Each vertex becomes a control point. */
final class MeshWriter {
    private record Target(int joint, int index) {}

    private final Draft draft;
    private final NodeWriter nodes;
    private final MaterialWriter materials;
    private final Map<Target, List<Long>> channels = new HashMap<>();

    MeshWriter(Draft draft, NodeWriter nodes, MaterialWriter materials) {
        this.draft = draft;
        this.nodes = nodes;
        this.materials = materials;
    }

    void add(MeshGroup group) {
        NodeWriter.Holder holder = nodes.holder(group);
        Skin skin = group.skin();
        SkinWriter skinWriter = skin == null ? null : new SkinWriter(group, skin, nodes, holder);
        Matrix4d toGeometry = skinWriter == null ? new Matrix4d() : skinWriter.toGeometry();
        String name = group.members().get(0).part().name();
        long geometry = draft.add("Geometry", Records.name(name, "Geometry"), "Mesh", geometry(group, toGeometry));
        draft.connect(geometry, holder.id());
        group.materials().forEach(material -> draft.connect(materials.add(material), holder.id()));
        if (skinWriter != null) {
            skinWriter.add(draft, geometry);
        }
        addBlendShapes(group, geometry, toGeometry);
    }

    /** The ids of the blend channels that stand for one morph target of the parts on a joint. */
    List<Long> channels(int joint, int target) {
        return channels.getOrDefault(new Target(joint, target), List.of());
    }

    private static Node[] geometry(MeshGroup group, Matrix4d toGeometry) {
        List<Material> distinct = group.materials();
        IntStream.Builder allCorners = IntStream.builder(), materialOfTriangle = IntStream.builder();
        boolean mirrored = toGeometry.determinant3x3() < 0;
        int first = 0;
        for (MeshGroup.Member member : group.members()) {
            int[] triangles = member.part().triangles();
            int material = distinct.indexOf(member.appearance().material());
            for (int at = 0; at < triangles.length; at += 3) {
                allCorners
                        .add(first + triangles[at])
                        .add(first + triangles[at + (mirrored ? 2 : 1)])
                        .add(first + triangles[at + (mirrored ? 1 : 2)]);
                materialOfTriangle.add(material);
            }
            first += member.part().vertexCount();
        }
        int[] corners = allCorners.build().toArray();
        // A polygon's last index has its bits flipped.
        int[] polygons = IntStream.range(0, corners.length)
                .map(i -> i % 3 == 2 ? ~corners[i] : corners[i])
                .toArray();
        List<Node> layers = layers(group, corners, toGeometry);
        layers.add(layer(
                "Material",
                "ByPolygon",
                "IndexToDirect",
                Node.of("Materials", Numbers.of(materialOfTriangle.build().toArray()))));
        List<Node> listed = new ArrayList<>(List.of(Node.of("Version", 100)));
        layers.forEach(layer ->
                listed.add(Node.of("LayerElement").with(Node.of("Type", layer.name()), Node.of("TypedIndex", 0))));
        List<Node> records = new ArrayList<>(List.of(
                Node.of("GeometryVersion", 124),
                Node.of(
                        "Vertices",
                        Numbers.of(transform(
                                group.join(3, 0, member -> member.part().points()), toGeometry::transformPosition))),
                Node.of("PolygonVertexIndex", Numbers.of(polygons))));
        records.addAll(layers);
        records.add(Node.of("Layer", 0).with(listed));
        return records.toArray(Node[]::new);
    }

    private static List<Node> layers(MeshGroup group, int[] corners, Matrix4d toGeometry) {
        List<Node> layers = new ArrayList<>();
        if (group.members().stream().allMatch(member -> member.appearance().normals().length > 0)) {
            Matrix3d turn = toGeometry.normal(new Matrix3d());
            double[] normals = transform(
                    group.join(3, 0, member -> member.appearance().normals()),
                    normal -> turn.transform(normal).normalize());
            double[] byCorner = IntStream.range(0, 3 * corners.length)
                    .mapToDouble(i -> normals[3 * corners[i / 3] + i % 3])
                    .toArray();
            layers.add(layer("Normal", "ByPolygonVertex", "Direct", Node.of("Normals", Numbers.of(byCorner))));
        }
        if (group.anyHas(Appearance::uvs)) {
            double[] uvs = group.join(2, 0, member -> member.appearance().uvs());
            Arrays.setAll(uvs, i -> i % 2 == 0 ? uvs[i] : 1 - uvs[i]);
            layers.add(layer(
                    "UV",
                    "ByPolygonVertex",
                    "IndexToDirect",
                    Node.of("UV", Numbers.of(uvs)),
                    Node.of("UVIndex", Numbers.of(corners))));
        }
        if (group.anyHas(Appearance::colours)) {
            double[] colours = group.join(4, 1, member -> member.appearance().colours());
            Arrays.setAll(colours, i -> i % 4 == 3 ? colours[i] : Srgb.fromLinear((float) colours[i]));
            layers.add(layer(
                    "Color",
                    "ByPolygonVertex",
                    "IndexToDirect",
                    Node.of("Colors", Numbers.of(colours)),
                    Node.of("ColorIndex", Numbers.of(corners))));
        }
        return layers;
    }

    private static Node layer(String kind, String mapping, String reference, Node... arrays) {
        Stream<Node> head = Stream.of(
                Node.of("Version", 101),
                Node.of("Name", kind),
                Node.of("MappingInformationType", mapping),
                Node.of("ReferenceInformationType", reference));
        return Node.of("LayerElement" + kind, 0)
                .with(Stream.concat(head, Stream.of(arrays)).toList());
    }

    private void addBlendShapes(MeshGroup group, long geometry, Matrix4d toGeometry) {
        List<MorphTarget> targets = group.members().get(0).targets();
        if (targets.isEmpty()) {
            return;
        }
        long deformer =
                draft.add("Deformer", Records.name("Morphs", "Deformer"), "BlendShape", Node.of("Version", 100));
        draft.connect(deformer, geometry);
        for (int i = 0; i < targets.size(); i++) {
            int index = i;
            String name = targets.get(i).name();
            double percent = 100.0 * targets.get(i).weight();
            long channel = draft.add(
                    "Deformer",
                    Records.name(name, "SubDeformer"),
                    "BlendShapeChannel",
                    Node.of("Version", 100),
                    Records.properties(Records.number("DeformPercent", percent)),
                    Node.of("DeformPercent", percent),
                    Node.of("FullWeights", Numbers.of(new double[] {100})));
            draft.connect(channel, deformer);
            double[] offsets = group.join(
                    3,
                    0,
                    member -> index < member.targets().size()
                            ? member.targets().get(index).offsets()
                            : new float[0]);
            draft.connect(addShape(name, transform(offsets, toGeometry::transformDirection)), channel);
            channels.computeIfAbsent(new Target(group.joint(), i), unused -> new ArrayList<>())
                    .add(channel);
        }
    }

    /** It lists the points that move, and at least one. */
    private long addShape(String name, double[] offsets) {
        int[] points = IntStream.range(0, offsets.length)
                .filter(i -> i == 0 || offsets[i] != 0)
                .map(i -> i / 3)
                .distinct()
                .toArray();
        double[] moves = IntStream.range(0, 3 * points.length)
                .mapToDouble(i -> offsets[3 * points[i / 3] + i % 3])
                .toArray();
        return draft.add(
                "Geometry",
                Records.name(name, "Geometry"),
                "Shape",
                Node.of("Version", 100),
                Node.of("Indexes", Numbers.of(points)),
                Node.of("Vertices", Numbers.of(moves)),
                Node.of("Normals", Numbers.of(new double[moves.length])));
    }

    /** In place. What does not stay finite, as a normal of no length, becomes zero. */
    private static double[] transform(double[] vectors, Consumer<Vector3d> change) {
        Vector3d vector = new Vector3d();
        for (int at = 0; at < vectors.length; at += 3) {
            change.accept(vector.set(vectors[at], vectors[at + 1], vectors[at + 2]));
            for (int axis = 0; axis < 3; axis++) {
                vectors[at + axis] = vector.isFinite() ? vector.get(axis) : 0;
            }
        }
        return vectors;
    }
}
