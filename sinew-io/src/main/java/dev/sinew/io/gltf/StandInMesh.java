package dev.sinew.io.gltf;

import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import tools.jackson.databind.node.ObjectNode;

/**
 * A stick figure for a skeleton with no mesh. Programs take nodes for bones only if they are in a skin, and
 * jMonkeyEngine loads a skin only if a mesh uses it. It is marked, so that it is not read back as the character's body.
 */
final class StandInMesh {
    private static final String MARK = "sinewStandIn";
    /** A stick's radius at its base, as a share of its length. */
    private static final float THICKNESS = 0.08f;
    /** The length of the one stick of a skeleton whose joints are all in one place. */
    private static final float LONE_STICK = 0.01f;
    /** As many joints as a vertex can name. */
    private static final int MOST_JOINTS = 1 << Short.SIZE;

    /** A stick is a pyramid: three corners round its joint, and a tip. */
    private static final int[] FACES = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3};

    private static final int CORNERS = 4;

    private final List<Vector3f> points = new ArrayList<>();
    /** For each stick, its joint's place in the skin. */
    private final List<Integer> owners = new ArrayList<>();

    private StandInMesh() {}

    static boolean isOn(Field node) {
        return node.json().path("extras").path(MARK).asBoolean(false);
    }

    /** Adds it to the scene, for the skin that has this index. */
    static void add(Draft draft, Pose rest, Skin skin, int skinIndex) {
        StandInMesh figure = new StandInMesh();
        Map<Integer, Integer> places = new HashMap<>();
        for (int i = 0; i < Math.min(skin.size(), MOST_JOINTS); i++) {
            int joint = skin.joint(i), parent = rest.skeleton().parent(joint);
            places.put(joint, i);
            Integer owner = places.get(parent);
            if (owner != null) {
                figure.addStick(
                        owner, rest.modelPosition(parent, new Vector3f()), rest.modelPosition(joint, new Vector3f()));
            }
        }
        if (figure.owners.isEmpty()) {
            figure.addStick(0, new Vector3f(), new Vector3f(0, LONE_STICK, 0));
        }
        figure.write(draft.json.withArrayProperty("meshes").addObject(), draft, places.size());
        draft.json
                .withArrayProperty("nodes")
                .addObject()
                .put("name", "Sticks")
                .put("mesh", draft.json.path("meshes").size() - 1)
                .put("skin", skinIndex)
                .putObject("extras")
                .put(MARK, true);
        ((ObjectNode) draft.json.path("scenes").get(0))
                .withArrayProperty("nodes")
                .add(draft.json.path("nodes").size() - 1);
    }

    private void addStick(int owner, Vector3f base, Vector3f tip) {
        Vector3f along = tip.sub(base, new Vector3f());
        float radius = THICKNESS * along.length();
        if (Vectors.normalize(along)) {
            Vector3f out = Vectors.perpendicular(along, new Vector3f()).normalize(radius);
            Vector3f aside = along.cross(out, new Vector3f()).mul((float) Math.sqrt(0.75));
            Vector3f behind = base.fma(-0.5f, out, new Vector3f());
            points.addAll(List.of(out.add(base), behind.add(aside, new Vector3f()), behind.sub(aside), tip));
            owners.add(owner);
        }
    }

    private void write(ObjectNode mesh, Draft draft, int skinSize) {
        float[] positions = new float[3 * points.size()], weights = new float[MeshReader.SET_SIZE * points.size()];
        int[] joints = new int[weights.length];
        for (int vertex = 0; vertex < points.size(); vertex++) {
            for (int axis = 0; axis < 3; axis++) {
                positions[3 * vertex + axis] = points.get(vertex).get(axis);
            }
            joints[MeshReader.SET_SIZE * vertex] = owners.get(vertex / CORNERS);
            weights[MeshReader.SET_SIZE * vertex] = 1;
        }
        int[] indices = IntStream.range(0, FACES.length * owners.size())
                .map(i -> i / FACES.length * CORNERS + FACES[i % FACES.length])
                .toArray();
        mesh.putArray("primitives")
                .addObject()
                .put("indices", draft.addIndices(indices, points.size()))
                .putObject("attributes")
                .put("POSITION", draft.addAttribute(positions, 3, true))
                .put("JOINTS_0", draft.addJoints(joints, skinSize))
                .put("WEIGHTS_0", draft.addAttribute(weights, MeshReader.SET_SIZE, false));
    }
}
