package dev.sinew.jme;

import com.jme3.asset.AssetManager;
import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.material.Material;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.sinew.rig.DebugLines;
import java.nio.FloatBuffer;
import org.joml.Vector3fc;

/**
 * Shows a character's animated bones in grey, its solved bones in blue and its targets in yellow, over everything
 * else. Attach it to the root node.
 */
public final class IkDebugView extends Geometry {
    private static final int FIRST_VERTICES = 256;

    private final IkControl ik;
    private final DebugLines lines;
    private final DebugLines.Pen pen = this::line;
    private FloatBuffer positions = BufferUtils.createFloatBuffer(3 * FIRST_VERTICES);
    private FloatBuffer colours = BufferUtils.createFloatBuffer(4 * FIRST_VERTICES);

    public IkDebugView(IkControl ik, AssetManager assets) {
        super("IK debug view", new Mesh());
        this.ik = ik;
        lines = new DebugLines(ik.rig());
        mesh.setMode(Mesh.Mode.Lines);
        mesh.setBuffer(VertexBuffer.Type.Position, 3, positions);
        mesh.setBuffer(VertexBuffer.Type.Color, 4, colours);
        mesh.setStreamed();
        Material plain = new Material(assets, "Common/MatDefs/Misc/Unshaded.j3md");
        plain.setBoolean("VertexColor", true);
        plain.getAdditionalRenderState().setDepthTest(false);
        setMaterial(plain);
        setIgnoreTransform(true);
        setCullHint(CullHint.Never);
        setQueueBucket(RenderQueue.Bucket.Translucent);
        setShadowMode(RenderQueue.ShadowMode.Off);
    }

    /** Redraws just before rendering, when every character has been solved. */
    @Override
    public void runControlRender(RenderManager manager, ViewPort view) {
        positions.clear();
        colours.clear();
        lines.draw(ik.animatedPose(), ik.isEnabled() ? ik.solvedPose() : ik.animatedPose(), pen);
        mesh.getBuffer(VertexBuffer.Type.Position).updateData(positions.flip());
        mesh.getBuffer(VertexBuffer.Type.Color).updateData(colours.flip());
        mesh.updateCounts();
        super.runControlRender(manager, view);
    }

    /** The lines are not solid. */
    @Override
    public int collideWith(Collidable other, CollisionResults results) {
        return 0;
    }

    private void line(Vector3fc from, Vector3fc to, int rgb) {
        if (!positions.hasRemaining()) {
            positions = BufferUtils.createFloatBuffer(2 * positions.capacity()).put(positions.flip());
            colours = BufferUtils.createFloatBuffer(2 * colours.capacity()).put(colours.flip());
        }
        vertex(from, rgb);
        vertex(to, rgb);
    }

    private void vertex(Vector3fc at, int rgb) {
        positions.put(at.x()).put(at.y()).put(at.z());
        colours.put(linear(rgb >> 16)).put(linear(rgb >> 8)).put(linear(rgb)).put(1);
    }

    /** Near enough to undoing sRGB, which the engine applies by default. */
    private static float linear(int channel) {
        float share = (channel & 0xFF) / 255f;
        return share * share;
    }
}
