package dev.sinew.gdx;

import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import dev.sinew.rig.DebugLines;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;

/** Shows a character's animated bones in grey, its solved bones in blue and its targets in yellow. */
public final class IkDebugView {
    private final DebugLines lines;
    private final DebugLines.Pen pen;
    private final Pose animated;
    private final Pose solved;

    /** Draws a 3D character's bones and targets with {@code shapes}. */
    public IkDebugView(IkController ik, ShapeRenderer shapes) {
        this(ik.rig(), ik.animatedPose(), ik.solvedPose(), shapes);
    }

    /** Draws a 2D figure's bones and targets with {@code shapes}. */
    public IkDebugView(Cutout figure, ShapeRenderer shapes) {
        this(figure.rig(), figure.animatedPose().pose(), figure.solvedPose().pose(), shapes);
    }

    private IkDebugView(Rig rig, Pose animated, Pose solved, ShapeRenderer shapes) {
        lines = new DebugLines(rig);
        this.animated = animated;
        this.solved = solved;
        pen = (from, to, rgb) -> {
            shapes.getColor().set(rgb << 8 | 0xFF);
            shapes.line(from.x(), from.y(), from.z(), to.x(), to.y(), to.z());
        };
    }

    /** Call it between the renderer's {@code begin(ShapeType.Line)} and {@code end()}. */
    public void draw() {
        lines.draw(animated, solved, pen);
    }
}
