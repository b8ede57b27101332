package dev.sinew.render;

import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** The part of a character that goes with one joint: a hand with its fingers, a foot with its toes and boot. */
final class CloseUp {
    private static final int MOST_VERTICES = 300;

    private final Actor actor;
    private final int joint;
    private final BitSet joints = new BitSet();
    private final int[] vertices;

    CloseUp(Actor actor, int joint) {
        this.actor = actor;
        this.joint = joint;
        Skeleton skeleton = actor.rig.skeleton();
        joints.set(joint);
        for (int below = joint + 1; below < skeleton.jointCount(); below++) {
            int parent = skeleton.parent(below);
            joints.set(below, parent != Skeleton.NONE && joints.get(parent) && belongs(below));
        }
        vertices = actor.surface == null ? new int[0] : someVertices(actor.surface);
    }

    /** The same part of another character: by slot between humanoids, and else by name. */
    CloseUp on(Actor other) {
        Skeleton skeleton = actor.rig.skeleton();
        if (actor.body != null && other.body != null) {
            for (int above = joint; above != Skeleton.NONE; above = skeleton.parent(above)) {
                Slot slot = actor.body.slotOf(above);
                if (slot != null && other.body.has(slot)) {
                    return new CloseUp(other, other.body.joint(slot));
                }
            }
        }
        return new CloseUp(other, other.rig.skeleton().joint(skeleton.name(joint)));
    }

    Vector3f position(int moment) {
        return actor.moments.get(moment).after().modelPosition(joint, new Vector3f());
    }

    /** The points that a view of the part must hold. */
    List<Vector3f> outline(int moment) {
        Pose pose = actor.moments.get(moment).after();
        List<Vector3f> points = new ArrayList<>(List.of(position(moment)));
        for (int other = joint + 1; other < pose.skeleton().jointCount(); other++) {
            int parent = pose.skeleton().parent(other);
            if (parent != Skeleton.NONE && joints.get(parent) && actor.figure.shows(other)) {
                points.add(pose.modelPosition(other, new Vector3f()));
            }
        }
        if (actor.surface != null) {
            for (int vertex : vertices) {
                points.add(actor.surface.mesh.position(vertex, pose, new Vector3f()));
            }
        }
        points.removeIf(point -> !point.isFinite());
        return points;
    }

    /** Helper joints go with their parent, and so does all that a hand, foot or head carries. */
    private boolean belongs(int below) {
        Slot own = actor.body == null ? null : actor.body.slotOf(joint);
        boolean isEnd =
                own != null && Set.of(Slot.LEFT_HAND, Slot.LEFT_FOOT, Slot.HEAD).contains(own.on(Slot.Side.LEFT));
        return isEnd || !actor.figure.shows(below);
    }

    /** Skin if the part has any, so that a sword in the hand does not set the view. */
    private int[] someVertices(Surface surface) {
        int[] all = IntStream.range(0, surface.mesh.vertexCount())
                .filter(vertex -> joints.get(surface.mesh.mainJoint(vertex)))
                .toArray();
        int[] skinned =
                Arrays.stream(all).filter(vertex -> !surface.isRigid(vertex)).toArray();
        int[] chosen = skinned.length > 0 ? skinned : all;
        int step = 1 + chosen.length / MOST_VERTICES;
        return IntStream.range(0, chosen.length / step)
                .map(i -> chosen[i * step])
                .toArray();
    }
}
