package dev.sinew.jme;

import com.jme3.asset.AssetManager;
import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.material.Material;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import com.jme3.util.clone.Cloner;
import dev.sinew.rig.DebugLines;
import java.io.IOException;
import java.nio.FloatBuffer;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Shows a character's animated bones in grey, its solved bones in blue and its targets in yellow, over everything
 * else. Attach it to the root node.
 */
public final class IkDebugView extends Geometry {
    private static final int FIRST_VERTICES = 256;

    private IkControl ik;
    /** Made at the first drawing, when a loaded or cloned control is whole. */
    private @Nullable DebugLines lines;

    private DebugLines.Pen pen;
    private FloatBuffer positions;
    private FloatBuffer colours;

    /** For the engine's importers. */
    @SuppressWarnings({"NullAway.Init", "UnusedMethod"})
    private IkDebugView() {}

    /** A view of the character that {@code ik} controls, drawn with one of the engine's own materials. */
    public IkDebugView(IkControl ik, AssetManager assets) {
        super("IK debug view");
        this.ik = ik;
        startAfresh();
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
        if (lines == null) {
            lines = new DebugLines(ik.rig());
        }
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

    /** A clone shows the clone of its character, if that is being cloned too. */
    @Override
    public void cloneFields(Cloner cloner, Object original) {
        super.cloneFields(cloner, original);
        if (Clones.covers(cloner, ik.rigged().model)) {
            ik = cloner.clone(ik);
        }
        startAfresh();
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        super.write(exporter);
        exporter.getCapsule(this).write(ik, "ik", null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        super.read(importer);
        ik = (IkControl) importer.getCapsule(this).readSavable("ik", null);
        startAfresh();
    }

    private void startAfresh() {
        lines = null;
        pen = this::line;
        positions = BufferUtils.createFloatBuffer(3 * FIRST_VERTICES);
        colours = BufferUtils.createFloatBuffer(4 * FIRST_VERTICES);
        mesh = new Mesh();
        mesh.setMode(Mesh.Mode.Lines);
        mesh.setBuffer(VertexBuffer.Type.Position, 3, positions);
        mesh.setBuffer(VertexBuffer.Type.Color, 4, colours);
        mesh.setStreamed();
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
