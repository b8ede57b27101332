package dev.sinew.io.mannequin;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Track;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Assembles a new glTF document with a node for each joint of a skeleton. */
final class Glb {
    private final ObjectNode document = JsonNodeFactory.instance.objectNode();
    private final GlbBuffer buffer = new GlbBuffer(document);
    private final List<ObjectNode> nodes = new ArrayList<>();
    private final List<Material> materials = new ArrayList<>();
    private final Map<KeyTimes, Integer> timeAccessors = new HashMap<>();
    private final Skeleton skeleton;

    Glb(Skeleton skeleton) {
        this.skeleton = skeleton;
        document.putObject("asset").put("version", "2.0").put("generator", "Sinew");
        ArrayNode tops = document.put("scene", 0).putArray("scenes").addObject().putArray("nodes");
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            ObjectNode node = document.withArrayProperty("nodes").addObject().put("name", skeleton.name(joint));
            Vector3f offset = skeleton.restTranslation(joint, new Vector3f());
            Quaternionf turn = skeleton.restRotation(joint, new Quaternionf());
            GlbBuffer.putNumbers(node, "translation", offset.x, offset.y, offset.z);
            GlbBuffer.putNumbers(node, "rotation", turn.x, turn.y, turn.z, turn.w);
            nodes.add(node);
            int parent = skeleton.parent(joint);
            (parent == Skeleton.NONE ? tops : nodes.get(parent).withArrayProperty("children")).add(joint);
        }
    }

    Glb mesh(String node, Mesh mesh) {
        ArrayNode meshes = document.withArrayProperty("meshes");
        nodes.get(skeleton.joint(node)).put("mesh", meshes.size());
        ArrayNode primitives = meshes.addObject().put("name", node).putArray("primitives");
        mesh.parts.forEach((material, part) -> primitive(primitives.addObject(), material, part));
        return this;
    }

    /** Skins the mesh of {@code node} to the first {@code jointCount} joints, which are not turned at rest. */
    Glb skin(String node, int jointCount) {
        nodes.get(skeleton.joint(node)).put("skin", 0);
        ObjectNode skin = document.putArray("skins").addObject().put("skeleton", 0);
        Pose rest = new Pose(skeleton);
        float[] matrices = new float[16 * jointCount];
        for (int joint = 0; joint < jointCount; joint++) {
            skin.withArrayProperty("joints").add(joint);
            Vector3f at = rest.modelPosition(joint, new Vector3f());
            float[] inverse = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1};
            System.arraycopy(inverse, 0, matrices, 16 * joint, 16);
        }
        skin.put("inverseBindMatrices", buffer.floats(matrices, 16));
        return this;
    }

    /** Adds a clip of linear keys. */
    Glb clip(Clip clip) {
        ObjectNode animation =
                document.withArrayProperty("animations").addObject().put("name", clip.name());
        ArrayNode samplers = animation.putArray("samplers");
        ArrayNode channels = animation.putArray("channels");
        for (Track track : clip.tracks()) {
            channels.addObject()
                    .put("sampler", samplers.size())
                    .putObject("target")
                    .put("node", track.joint())
                    .put("path", track.property().name().toLowerCase(Locale.ROOT));
            int input =
                    timeAccessors.computeIfAbsent(track.curve().times(), times -> buffer.floats(times.toArray(), 1));
            samplers.addObject()
                    .put("input", input)
                    .put(
                            "output",
                            buffer.floats(track.curve().values(), track.curve().width()))
                    .put("interpolation", "LINEAR");
        }
        return this;
    }

    byte[] bytes() {
        return buffer.file();
    }

    private void primitive(ObjectNode primitive, Material material, Mesh.Part part) {
        primitive.put("material", material(material)).put("indices", buffer.indices(part.corners));
        ObjectNode attributes = primitive.putObject("attributes").put("POSITION", buffer.attribute(part.points));
        if (!part.normals.isEmpty()) {
            attributes.put("NORMAL", buffer.attribute(part.normals));
        }
        if (!part.colours.isEmpty()) {
            attributes.put("COLOR_0", buffer.attribute(part.colours));
        }
        if (!part.weights.isEmpty()) {
            influences(attributes, part.weights);
        }
    }

    /** Weights become 255ths. Rounding their running total makes them add up exactly. */
    private void influences(ObjectNode attributes, List<Map<String, Float>> points) {
        List<String> names = skeleton.names();
        byte[] joints = new byte[4 * points.size()];
        byte[] weights = new byte[4 * points.size()];
        for (int point = 0; point < points.size(); point++) {
            int slot = 4 * point;
            float total = 0;
            for (Map.Entry<String, Float> influence : points.get(point).entrySet()) {
                int before = Math.round(255 * total);
                total += influence.getValue();
                if (Math.round(255 * total) > before) {
                    joints[slot] = (byte) names.indexOf(influence.getKey());
                    weights[slot++] = (byte) (Math.round(255 * total) - before);
                }
            }
        }
        attributes.put("JOINTS_0", buffer.attribute(joints, false)).put("WEIGHTS_0", buffer.attribute(weights, true));
    }

    private int material(Material material) {
        if (!materials.contains(material)) {
            materials.add(material);
            ObjectNode finish = document.withArrayProperty("materials")
                    .addObject()
                    .put("name", material.name().toLowerCase(Locale.ROOT))
                    .putObject("pbrMetallicRoughness")
                    .put("metallicFactor", 0);
            finish.put("roughnessFactor", GlbBuffer.decimal(material.roughness));
            GlbBuffer.putNumbers(finish, "baseColorFactor", material.red, material.green, material.blue, 1);
        }
        return materials.indexOf(material);
    }
}
