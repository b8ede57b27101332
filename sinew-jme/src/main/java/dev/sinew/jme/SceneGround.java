package dev.sinew.jme;

import com.jme3.bounding.BoundingVolume;
import com.jme3.effect.ParticleEmitter;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.util.BufferUtils;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.MeshGround;
import dev.sinew.ground.internal.PlacedGround;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import org.joml.Vector3fc;

/**
 * The triangles under a spatial as ground, wherever they are at the time. It passes through every model that has an
 * {@link IkControl} and all that it carries, other skinned meshes, the sky, the GUI and particles, so that one ground
 * over the root node serves all characters.
 *
 * <p>A mesh is indexed when a ray first comes near it. After that, unlike {@code collideWith}, rays allocate nothing.
 */
public final class SceneGround implements Ground {
    private final Spatial scene;
    private final Map<Spatial, Boolean> ignored = new WeakHashMap<>();
    private final Map<Mesh, PlacedGround> shapes = new WeakHashMap<>();
    private final org.joml.Matrix4f toWorld = new org.joml.Matrix4f();
    private final Vector3f start = new Vector3f();

    public SceneGround(Spatial scene) {
        this.scene = scene;
    }

    /** Leaves out a spatial and all under it, such as water, grass or a loose prop. */
    public SceneGround ignore(Spatial spatial) {
        ignored.put(spatial, true);
        return this;
    }

    /** Has a mesh indexed again, after its vertices were changed. */
    public void meshChanged(Mesh mesh) {
        shapes.remove(mesh);
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        Convert.toJme(origin, start);
        return cast(scene, origin, direction, maxDistance, layers, dest);
    }

    private boolean cast(
            Spatial spatial, Vector3fc origin, Vector3fc direction, float reach, int layers, GroundHit dest) {
        if (spatial instanceof Geometry geometry) {
            return !geometry.getMesh().isAnimated()
                    && shapes.computeIfAbsent(geometry.getMesh(), SceneGround::index)
                            .place(Convert.toJoml(geometry.getWorldTransform(), toWorld))
                            .raycast(origin, direction, reach, layers, dest);
        }
        boolean found = false;
        if (spatial instanceof Node node) {
            for (int i = 0; i < node.getQuantity(); i++) {
                Spatial child = node.getChild(i);
                float left = found ? dest.distance() : reach;
                found |= counts(child) && isNear(child, left) && cast(child, origin, direction, left, layers, dest);
            }
        }
        return found;
    }

    private boolean counts(Spatial spatial) {
        RenderQueue.Bucket bucket = spatial.getLocalQueueBucket();
        return bucket != RenderQueue.Bucket.Sky
                && bucket != RenderQueue.Bucket.Gui
                && !(spatial instanceof ParticleEmitter || spatial instanceof IkDebugView)
                && spatial.getControl(UndoControl.class) == null
                && !ignored.containsKey(spatial);
    }

    private boolean isNear(Spatial spatial, float reach) {
        BoundingVolume bound = spatial.getWorldBound();
        return bound != null && bound.distanceToEdge(start) <= reach;
    }

    private static PlacedGround index(Mesh mesh) {
        boolean solid = switch (mesh.getMode()) {
            case Triangles, TriangleStrip, TriangleFan -> mesh.getBuffer(VertexBuffer.Type.Position) != null;
            default -> false;
        };
        if (!solid) {
            return new PlacedGround(Ground.join());
        }
        float[] positions = BufferUtils.getFloatArray(
                mesh.getFloatBuffer(VertexBuffer.Type.Position).duplicate());
        IndexBuffer corners = mesh.getIndicesAsList();
        int[] indices = new int[corners.size() / 3 * 3];
        Arrays.setAll(indices, corners::get);
        return new PlacedGround(new MeshGround(positions, indices));
    }
}
