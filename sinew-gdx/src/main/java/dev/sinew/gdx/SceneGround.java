package dev.sinew.gdx;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Array;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.MeshGround;
import dev.sinew.ground.internal.Layers;
import dev.sinew.ground.internal.PlacedGround;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.joml.Matrix4f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The triangles of some model instances as ground, wherever they are at the time. It passes through skinned meshes, and
 * through every instance whose {@link IkController}'s rig has it as its ground, so that one serves all characters.
 *
 * <p>A mesh part is indexed when a ray first meets it. After that, rays allocate nothing.
 */
public final class SceneGround implements Ground {
    private final Array<? extends ModelInstance> scene;
    private final Map<ModelInstance, Boolean> ignored = new WeakHashMap<>();
    private final Map<ModelInstance, Integer> layerBits = new WeakHashMap<>();
    private final Map<NodePart, PlacedGround> parts = new WeakHashMap<>();
    /** By mesh and range of indices, so that instances of one model share them. */
    private final Map<Mesh, Map<List<Integer>, PlacedGround>> shapes = new WeakHashMap<>();

    private final Matrix4 world = new Matrix4();
    private final Matrix4f toWorld = new Matrix4f();

    /** The array is read at every ray, so instances may come and go. */
    public SceneGround(Array<? extends ModelInstance> scene) {
        this.scene = scene;
    }

    /** Makes a ground of a fixed set of instances. */
    public SceneGround(ModelInstance... scene) {
        this(new Array<>(scene));
    }

    /** Leaves out an instance, such as water, grass or a prop. */
    public SceneGround ignore(ModelInstance instance) {
        ignored.put(instance, true);
        return this;
    }

    /** Puts an instance on a layer from 0 to 31. All others are on layer 0. */
    public SceneGround layer(ModelInstance instance, int layer) {
        layerBits.put(instance, Layers.bit(layer));
        return this;
    }

    /** Has a mesh indexed again, after its vertices were changed. */
    public void meshChanged(Mesh mesh) {
        shapes.remove(mesh);
        parts.keySet().removeIf(part -> part.meshPart.mesh == mesh);
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        boolean found = false;
        for (int i = 0; i < scene.size; i++) {
            ModelInstance instance = scene.get(i);
            boolean onLayer = (layerBits.getOrDefault(instance, Layers.bit(0)) & layers) != 0;
            int count = !onLayer || ignored.containsKey(instance) ? 0 : instance.nodes.size;
            for (int k = 0; k < count; k++) {
                found |= cast(
                        instance,
                        instance.nodes.get(k),
                        origin,
                        direction,
                        found ? dest.distance() : maxDistance,
                        dest);
            }
        }
        return found;
    }

    static void ignoreIn(@Nullable Ground ground, ModelInstance character) {
        if (ground instanceof SceneGround sceneGround) {
            sceneGround.ignore(character);
        }
    }

    private boolean cast(
            ModelInstance instance, Node node, Vector3fc origin, Vector3fc direction, float reach, GroundHit dest) {
        boolean found = false;
        for (int i = 0; i < node.parts.size; i++) {
            NodePart part = node.parts.get(i);
            if (part.enabled && part.bones == null) {
                found |= shape(part)
                        .place(Convert.toJoml(world.set(instance.transform).mul(node.globalTransform), toWorld))
                        .raycast(origin, direction, found ? dest.distance() : reach, ALL_LAYERS, dest);
            }
        }
        for (int i = 0; i < node.getChildCount(); i++) {
            found |= cast(instance, node.getChild(i), origin, direction, found ? dest.distance() : reach, dest);
        }
        return found;
    }

    private PlacedGround shape(NodePart part) {
        PlacedGround shape = parts.get(part);
        if (shape == null) {
            MeshPart piece = part.meshPart;
            shape = shapes.computeIfAbsent(piece.mesh, mesh -> new HashMap<>())
                    .computeIfAbsent(
                            List.of(piece.primitiveType, piece.offset, piece.size),
                            range -> new PlacedGround(index(piece)));
            parts.put(part, shape);
        }
        return shape;
    }

    private static Ground index(MeshPart part) {
        PartTriangles triangles = new PartTriangles(part);
        return triangles.corners.length == 0 ? Ground.join() : new MeshGround(triangles.positions(), triangles.corners);
    }
}
