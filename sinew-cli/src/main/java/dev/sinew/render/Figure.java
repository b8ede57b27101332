package dev.sinew.render;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.awt.Color;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The rods and balls that stand for a skeleton. They are laid out in one pose, and follow their joints into any. */
final class Figure {
    /** A ghost is thinner, so it is hidden wherever the rig changed nothing. */
    private static final float GHOST_GIRTH = 0.8f;

    final Pose layout;
    final Vector3fc up;
    final Vector3fc forward;
    /** The figure's height or length, in scene units. */
    final float size;

    private final List<Part> parts = new ArrayList<>();
    private final BitSet joints = new BitSet();

    /** A point in a joint's own space. */
    private record Anchor(int joint, Vector3fc offset) {
        Vector3f in(Pose pose) {
            return pose.pointToModel(joint, offset, new Vector3f());
        }
    }

    /** A rod with its front in its first joint's space or, with both ends the same, a ball. */
    private record Part(Anchor from, Anchor to, Vector3fc front, float radius, Vector3fc colour) {}

    Figure(Pose layout, Vector3fc up, Vector3fc forward, float size) {
        this.layout = layout;
        this.up = up;
        this.forward = forward;
        this.size = size;
    }

    static Color colourOf(Side side) {
        return side == Side.LEFT ? Palette.LEFT : side == Side.RIGHT ? Palette.RIGHT : Palette.CENTRE;
    }

    Vector3f position(int joint) {
        return layout.modelPosition(joint, new Vector3f());
    }

    /** A rod between two joints, with a radius as a share of {@link #size}. */
    void rod(int from, int to, float girth, Color colour) {
        add(anchor(from, new Vector3f()), anchor(to, new Vector3f()), girth, colour);
    }

    /** A rod or ball fixed to one joint, between two offsets from it in scene space. */
    void stub(int joint, Vector3fc from, Vector3fc to, float girth, Color colour) {
        add(anchor(joint, from), anchor(joint, to), girth, colour);
    }

    boolean shows(int joint) {
        return joints.get(joint);
    }

    /** Whether the joint, or one above it, is drawn. */
    boolean carries(int joint) {
        while (joint != Skeleton.NONE && !shows(joint)) {
            joint = layout.skeleton().parent(joint);
        }
        return joint != Skeleton.NONE;
    }

    /** Which way the first part faces in a pose. */
    Vector3f facing(Pose pose) {
        int joint = parts.get(0).from().joint();
        Vector3f local = layout.vectorFromModel(joint, forward, new Vector3f());
        return pose.vectorToModel(joint, local, new Vector3f());
    }

    /** Points that bound the figure in a pose. */
    List<Vector3f> outline(Pose pose) {
        List<Vector3f> points = new ArrayList<>();
        for (Part part : parts) {
            points.add(part.from().in(pose));
            points.add(part.to().in(pose).fma(part.radius(), up));
        }
        points.removeIf(point -> !point.isFinite());
        return points;
    }

    void draw(Pose pose, boolean asGhost, Shapes shapes) {
        Vector3fc ghost = Palette.linear(Palette.GHOST), stripe = asGhost ? ghost : Palette.linear(Palette.FRONT);
        for (Part part : parts) {
            float radius = part.radius() * (asGhost ? GHOST_GIRTH : 1);
            Vector3fc colour = asGhost ? ghost : part.colour();
            if (part.from().equals(part.to())) {
                shapes.ball(part.from().in(pose), radius, colour);
            } else {
                Vector3f front = pose.vectorToModel(part.from().joint(), part.front(), new Vector3f());
                shapes.bone(part.from().in(pose), part.to().in(pose), front, radius, colour, stripe);
            }
        }
    }

    private Anchor anchor(int joint, Vector3fc offset) {
        joints.set(joint);
        Vector3f local = layout.vectorFromModel(joint, offset, new Vector3f());
        return new Anchor(joint, local.isFinite() ? local : local.zero());
    }

    private void add(Anchor from, Anchor to, float girth, Color colour) {
        Vector3f along = to.in(layout).sub(from.in(layout));
        Vector3fc front = Math.abs(along.dot(forward)) > 0.7f * along.length() ? up : forward;
        Vector3f local = layout.vectorFromModel(from.joint(), front, new Vector3f());
        parts.add(new Part(from, to, local, girth * size, Palette.linear(colour)));
    }
}
