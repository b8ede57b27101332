package dev.sinew.jme;

import com.jme3.bounding.BoundingVolume;
import com.jme3.effect.ParticleEmitter;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.clone.Cloner;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.MeshGround;
import dev.sinew.ground.internal.Layers;
import dev.sinew.ground.internal.PlacedGround;
import dev.sinew.ground.internal.WatchedMotion;
import java.util.Map;
import java.util.WeakHashMap;
import org.joml.Quaternionf;
import org.joml.Vector3fc;

/**
 * The triangles under a spatial as ground, wherever they are at the time. It passes through every model that has an
 * {@link IkControl} and all that it carries, other skinned meshes, hidden spatials, the sky, the GUI and particles, so
 * that one ground over the root node serves all characters. A hit on a spatial that moves says how fast, so planted feet
 * ride it.
 *
 * <p>A mesh is indexed when a ray first comes near it. After that, unlike {@code collideWith}, rays allocate nothing.
 */
public final class SceneGround implements Ground {
    private static final int IGNORED = 0;

    final Spatial scene;
    /** The bit of each spatial's layer, or {@link #IGNORED}, where the program has said. */
    final Map<Spatial, Integer> layerBits = new WeakHashMap<>();
    /** One object, so that a file holds it once for all the characters that share this ground. */
    final SavedGround saved = new SavedGround(this);

    private final SceneClock clock;
    private final Map<Mesh, PlacedGround> shapes = new WeakHashMap<>();
    private final Map<Geometry, WatchedMotion> motions = new WeakHashMap<>();
    private final org.joml.Matrix4f toWorld = new org.joml.Matrix4f();
    private final org.joml.Vector3f position = new org.joml.Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3f start = new Vector3f();

    /** The ground under {@code scene}, which is given a small control that counts the time by which motion is measured. */
    public SceneGround(Spatial scene) {
        this(scene, SceneClock.of(scene));
    }

    private SceneGround(Spatial scene, SceneClock clock) {
        this.scene = scene;
        this.clock = clock;
    }

    /** Leaves out a spatial and all under it, such as water, grass or a loose prop. */
    public SceneGround ignore(Spatial spatial) {
        layerBits.put(spatial, IGNORED);
        return this;
    }

    /**
     * Puts a spatial, and all under it that has no layer of its own, on a layer from 0 to 31. All else is on layer 0. A
     * spatial with a layer of its own counts even if it or a node above it is hidden, as a ramp over stairs may be.
     */
    public SceneGround layer(Spatial spatial, int layer) {
        layerBits.put(spatial, Layers.bit(layer));
        return this;
    }

    /** Has a mesh indexed again, after its vertices were changed. */
    public void meshChanged(Mesh mesh) {
        shapes.remove(mesh);
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        Convert.toJme(origin, start);
        return cast(scene, Layers.bit(0), origin, direction, maxDistance, layers, dest);
    }

    /** The ground of a cloned character: this one, unless its scene is being cloned too. */
    SceneGround inClone(Cloner cloner) {
        if (!Clones.covers(cloner, scene)) {
            return this;
        }
        Spatial twin = cloner.clone(scene);
        if (!cloner.isCloned(this)) {
            SceneGround copy = new SceneGround(twin, cloner.clone(clock));
            cloner.setClonedValue(this, copy);
            layerBits.forEach((spatial, bit) -> copy.layerBits.put(Clones.orShared(cloner, spatial), bit));
        }
        return cloner.clone(this);
    }

    private boolean cast(
            Spatial spatial,
            int bitAbove,
            Vector3fc origin,
            Vector3fc direction,
            float reach,
            int layers,
            GroundHit dest) {
        Integer own = layerBits.get(spatial);
        boolean hidden = spatial != scene && spatial.getLocalCullHint() == Spatial.CullHint.Always;
        // A hidden node is still searched, since something under it may have a layer of its own.
        int bit = own != null ? own : hidden ? IGNORED : bitAbove;
        if (spatial instanceof Geometry geometry) {
            return (bit & layers) != 0
                    && !geometry.getMesh().isAnimated()
                    && strike(geometry, origin, direction, reach, dest);
        }
        boolean found = false;
        if (spatial instanceof Node node) {
            for (int i = 0; i < node.getQuantity(); i++) {
                Spatial child = node.getChild(i);
                float left = found ? dest.distance() : reach;
                found |=
                        counts(child) && isNear(child, left) && cast(child, bit, origin, direction, left, layers, dest);
            }
        }
        return found;
    }

    private boolean strike(Geometry geometry, Vector3fc origin, Vector3fc direction, float reach, GroundHit dest) {
        Transform world = geometry.getWorldTransform();
        WatchedMotion motion = motions.computeIfAbsent(geometry, unused -> new WatchedMotion());
        motion.see(
                Convert.toJoml(world.getTranslation(), position),
                Convert.toJoml(world.getRotation(), rotation),
                clock.time);
        boolean struck = shapes.computeIfAbsent(geometry.getMesh(), SceneGround::index)
                .place(Convert.toJoml(world, toWorld))
                .raycast(origin, direction, reach, ALL_LAYERS, dest);
        if (struck) {
            motion.addTo(dest, origin, direction);
        }
        return struck;
    }

    private boolean counts(Spatial spatial) {
        RenderQueue.Bucket bucket = spatial.getLocalQueueBucket();
        Integer bit = layerBits.get(spatial);
        return bucket != RenderQueue.Bucket.Sky
                && bucket != RenderQueue.Bucket.Gui
                && !(spatial instanceof ParticleEmitter || spatial instanceof IkDebugView)
                && spatial.getControl(UndoControl.class) == null
                && (bit == null || bit != IGNORED);
    }

    private boolean isNear(Spatial spatial, float reach) {
        BoundingVolume bound = spatial.getWorldBound();
        return bound != null && bound.distanceToEdge(start) <= reach;
    }

    private static PlacedGround index(Mesh mesh) {
        return new PlacedGround(
                Triangles.in(mesh)
                        ? new MeshGround(Triangles.floats(mesh, VertexBuffer.Type.Position), Triangles.corners(mesh))
                        : Ground.join());
    }
}
