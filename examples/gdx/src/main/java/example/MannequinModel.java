package example;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.model.data.ModelData;
import com.badlogic.gdx.graphics.g3d.model.data.ModelMaterial;
import com.badlogic.gdx.graphics.g3d.model.data.ModelMesh;
import com.badlogic.gdx.graphics.g3d.model.data.ModelMeshPart;
import com.badlogic.gdx.graphics.g3d.model.data.ModelNode;
import com.badlogic.gdx.graphics.g3d.model.data.ModelNodePart;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.JsonReader;
import com.badlogic.gdx.utils.JsonValue;
import com.badlogic.gdx.utils.ShortArray;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Models;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sinew's mannequin as a skinned libGDX model, with no animations. It stands in for a game's own loader, such as
 * G3dModelLoader or gdx-gltf, and reads no more of glTF than this one file needs.
 */
final class MannequinModel {
    private static final int FLOAT = 5126;
    private static final int UNSIGNED_BYTE = 5121;
    private static final int UNSIGNED_SHORT = 5123;

    private final ModelData data = new ModelData();
    private final JsonValue gltf;
    private final ByteBuffer binary;

    private MannequinModel(byte[] glb) {
        int length = ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).getInt(12);
        gltf = new JsonReader().parse(new String(glb, 20, length, StandardCharsets.UTF_8));
        binary = ByteBuffer.wrap(glb).position(28 + length).slice().order(ByteOrder.LITTLE_ENDIAN);
        for (int top : gltf.get("scenes").get(0).get("nodes").asIntArray()) {
            data.nodes.add(node(gltf.get("nodes").get(top)));
        }
    }

    static Model load() {
        return new Model(new MannequinModel(Models.bytes(Mannequin.model(), "mannequin.glb")).data);
    }

    private ModelNode node(JsonValue json) {
        ModelNode node = new ModelNode();
        node.id = json.getString("name");
        node.translation = new Vector3(json.get("translation").asFloatArray());
        if (json.has("children")) {
            node.children = IntStream.of(json.get("children").asIntArray())
                    .mapToObj(child -> node(gltf.get("nodes").get(child)))
                    .toArray(ModelNode[]::new);
        }
        if (json.has("mesh")) {
            JsonValue primitives = gltf.get("meshes").get(json.getInt("mesh")).get("primitives");
            node.parts = IntStream.range(0, primitives.size)
                    .mapToObj(index -> part("part" + index, primitives.get(index)))
                    .toArray(ModelNodePart[]::new);
        }
        return node;
    }

    private ModelNodePart part(String id, JsonValue primitive) {
        data.meshes.add(mesh(id, primitive));
        float[] linear = gltf.get("materials")
                .get(primitive.getInt("material"))
                .get("pbrMetallicRoughness")
                .get("baseColorFactor")
                .asFloatArray();
        ModelMaterial material = new ModelMaterial();
        material.id = id;
        material.diffuse =
                new Color((float) Math.sqrt(linear[0]), (float) Math.sqrt(linear[1]), (float) Math.sqrt(linear[2]), 1);
        data.materials.add(material);

        ModelNodePart part = new ModelNodePart();
        part.meshPartId = part.materialId = id;
        part.bones = new ArrayMap<>();
        JsonValue skin = gltf.get("skins").get(0);
        float[] inverseBinds = numbers(skin.getInt("inverseBindMatrices"), 16);
        for (int bone = 0; bone < skin.get("joints").size; bone++) {
            String name = gltf.get("nodes").get(skin.get("joints").getInt(bone)).getString("name");
            part.bones.put(name, new Matrix4(Arrays.copyOfRange(inverseBinds, 16 * bone, 16 * bone + 16)).inv());
        }
        return part;
    }

    private ModelMesh mesh(String id, JsonValue primitive) {
        JsonValue attributes = primitive.get("attributes");
        float[] positions = numbers(attributes.getInt("POSITION"), 3),
                normals = numbers(attributes.getInt("NORMAL"), 3);
        float[] bones = numbers(attributes.getInt("JOINTS_0"), 4), weights = numbers(attributes.getInt("WEIGHTS_0"), 4);
        FloatArray vertices = new FloatArray();
        for (int vertex = 0; vertex < positions.length / 3; vertex++) {
            vertices.addAll(positions, 3 * vertex, 3);
            vertices.addAll(normals, 3 * vertex, 3);
            for (int i = 4 * vertex; i < 4 * vertex + 4; i++) {
                vertices.add(bones[i], weights[i] / 255);
            }
        }
        ShortArray indices = new ShortArray();
        for (float index : numbers(primitive.getInt("indices"), 1)) {
            indices.add((int) index);
        }
        ModelMeshPart triangles = new ModelMeshPart();
        triangles.id = id;
        triangles.indices = indices.toArray();
        triangles.primitiveType = GL20.GL_TRIANGLES;
        ModelMesh mesh = new ModelMesh();
        mesh.attributes = Stream.concat(
                        Stream.of(VertexAttribute.Position(), VertexAttribute.Normal()),
                        IntStream.range(0, 4).mapToObj(VertexAttribute::BoneWeight))
                .toArray(VertexAttribute[]::new);
        mesh.vertices = vertices.toArray();
        mesh.parts = new ModelMeshPart[] {triangles};
        return mesh;
    }

    private float[] numbers(int index, int width) {
        JsonValue accessor = gltf.get("accessors").get(index);
        int view = gltf.get("bufferViews").get(accessor.getInt("bufferView")).getInt("byteOffset", 0);
        binary.position(view + accessor.getInt("byteOffset", 0));
        int type = accessor.getInt("componentType");
        float[] numbers = new float[width * accessor.getInt("count")];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = switch (type) {
                case FLOAT -> binary.getFloat();
                case UNSIGNED_BYTE -> Byte.toUnsignedInt(binary.get());
                case UNSIGNED_SHORT -> Short.toUnsignedInt(binary.getShort());
                default -> binary.getInt();
            };
        }
        return numbers;
    }
}
