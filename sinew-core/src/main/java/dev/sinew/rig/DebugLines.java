package dev.sinew.rig;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A rig as coloured lines in the world, for any renderer: the animated bones, the solved bones and the targets. */
public final class DebugLines {
    private static final int ANIMATED = 0x8A93A0;
    private static final int SOLVED = 0x19D3FF;
    private static final int TARGET = 0xFFD21F;
    /** Half the width of a target's cross, as a share of the skeleton's size. */
    private static final float CROSS = 0.03f;

    /** Takes the lines. */
    @FunctionalInterface
    public interface Pen {
        /** Draws a line between two points in the world, in the colour 0xRRGGBB. */
        void line(Vector3fc from, Vector3fc to, int rgb);
    }

    private final Rig rig;
    private final List<Component<?>> components;
    private final boolean[] shown;
    private final float arm;
    private final Goal goal = new Goal();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();

    /** If the skeleton has a skin, only the skin's bones are drawn. */
    public DebugLines(Rig rig) {
        this.rig = rig;
        components = rig.components();
        Skeleton skeleton = rig.skeleton();
        boolean skinned = IntStream.range(0, skeleton.jointCount()).anyMatch(skeleton.hints()::isSkinned);
        shown = new boolean[skeleton.jointCount()];
        Pose rest = new Pose(skeleton);
        Vector3f low = new Vector3f(Float.POSITIVE_INFINITY), high = new Vector3f(Float.NEGATIVE_INFINITY);
        for (int joint = 0; joint < shown.length; joint++) {
            shown[joint] = !skinned || skeleton.hints().isSkinned(joint);
            if (shown[joint]) {
                low.min(rest.modelPosition(joint, from));
                high.max(from);
            }
        }
        arm = shown.length == 0 ? CROSS : CROSS * low.distance(high);
    }

    /** Draws the animated pose in grey, the solved one in blue, and the targets in use in yellow. Allocates nothing. */
    public void draw(Pose animated, Pose solved, Pen pen) {
        bones(animated, ANIMATED, pen);
        bones(solved, SOLVED, pen);
        for (int i = 0; i < components.size(); i++) {
            List<TargetSetting> settings = components.get(i).targets;
            for (int k = 0; k < settings.size(); k++) {
                Target target = settings.get(k).orNull();
                if (target != null && target.resolve(rig, goal)) {
                    cross(goal.position(), pen);
                }
            }
        }
    }

    private void bones(Pose pose, int rgb, Pen pen) {
        for (int joint = 0; joint < shown.length; joint++) {
            int parent = rig.skeleton().parent(joint);
            if (shown[joint] && parent != Skeleton.NONE && shown[parent]) {
                pose.modelPosition(parent, from);
                pose.modelPosition(joint, to);
                line(rgb, pen);
            }
        }
    }

    private void cross(Vector3fc centre, Pen pen) {
        for (int axis = 0; axis < 3; axis++) {
            from.set(centre).setComponent(axis, centre.get(axis) - arm);
            to.set(centre).setComponent(axis, centre.get(axis) + arm);
            line(TARGET, pen);
        }
    }

    private void line(int rgb, Pen pen) {
        pen.line(rig.placement().pointToWorld(from, from), rig.placement().pointToWorld(to, to), rgb);
    }
}
