package dev.sinew.procedural;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Player;
import dev.sinew.gaze.LookAt;
import dev.sinew.legs.Axes;
import dev.sinew.legs.LegSearch;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Bone;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Sets up a gaze for any creature with a head, and a path for it to follow. */
final class GazeSetup {
    /** Degrees to the left and upward, about a second apart, round which the target goes. */
    private static final float[][] GLANCES = {
        {0, 0}, {35, 18}, {52, 0}, {28, -18}, {0, 0}, {-35, 22}, {-52, 2}, {-28, -16}
    };
    /** The most joints that turn: the head and those under it. */
    private static final int MAX_BONES = 3;
    /** In seconds: a clip that is shorter than this takes only some of the glances, at so many a second. */
    private static final float SHORT_CLIP = 4, SHORT_CLIP_RATE = 1.5f;
    /** The target's distance, in leg lengths or body sizes. */
    private static final float TARGET_DISTANCE = 4;

    private final Skeleton skeleton;
    private final @Nullable LeggedBody body;
    private final Axes axes;
    private final Pose standing;
    private final int head;
    /** The joint above those that turn, which shows the way that the body faces; or the head, if it is a root. */
    private final int trunk;

    private final int bones;

    GazeSetup(Skeleton skeleton, @Nullable LeggedBody body) {
        this.skeleton = skeleton;
        this.body = body;
        axes = body != null ? body.axes : LegSearch.of(skeleton).axes;
        standing = body != null ? body.standing : new Pose(skeleton);
        int named = body != null ? body.legs.head : Legs.namedHead(skeleton);
        head = named != Skeleton.NONE ? named : foremost();
        int top = head, count = 1;
        for (; count < MAX_BONES && mayTurn(skeleton.parent(top)); count++) {
            top = skeleton.parent(top);
        }
        bones = count;
        trunk = skeleton.parent(top) == Skeleton.NONE ? top : skeleton.parent(top);
    }

    private boolean mayTurn(int joint) {
        return joint != Skeleton.NONE
                && skeleton.parent(joint) != Skeleton.NONE
                && (body == null || !body.legs.bearsWeight(joint));
    }

    /** With no names to go by, the head is the foremost joint of the trunk that has something beyond it. */
    private int foremost() {
        Vector3f at = new Vector3f();
        return IntStream.range(0, skeleton.jointCount())
                .filter(joint -> body != null && skeleton.isAncestor(body.legs.root, joint) && mayTurn(joint))
                .boxed()
                .max(Comparator.comparing(
                        (Integer joint) -> standing.modelPosition(joint, at).dot(axes.forward())))
                .map(end -> mayTurn(skeleton.parent(end)) ? skeleton.parent(end) : end)
                .orElseThrow(() -> new InputException("no head found: no joint is called head or neck. To turn another"
                        + " joint, bake a rig file with a lookAt whose \"bone\" names it."));
    }

    LookAt lookAt() {
        LookAt look = new LookAt().bones(bones);
        if (body != null && body.humanoid != null) {
            return look;
        }
        return look.bone(Bone.joint(head))
                .forward(standing.vectorFromModel(head, axes.forward(), new Vector3f()))
                .up(standing.vectorFromModel(head, axes.up(), new Vector3f()));
    }

    /** A figure of eight that stays ahead of the character as the clip moves and turns it. */
    Curve wander(Clip clip, float seconds) {
        int rounds = Math.max(1, Math.round(seconds / GLANCES.length));
        int count = seconds < SHORT_CLIP ? Math.max(2, Math.round(seconds * SHORT_CLIP_RATE)) : rounds * GLANCES.length;
        Player player = new Player(clip);
        Pose pose = new Pose(skeleton);
        Vector3f ahead = standing.vectorFromModel(trunk, axes.forward(), new Vector3f());
        float distance = TARGET_DISTANCE * (body != null ? body.legLength : size());
        List<Vector3f> points = new ArrayList<>();
        for (int i = 0; i <= count; i++) {
            player.seek(seconds * i / count).sample(pose);
            float facing =
                    Vectors.signedAngle(axes.forward(), pose.vectorToModel(trunk, ahead, new Vector3f()), axes.up());
            float[] glance = GLANCES[i % GLANCES.length];
            Vector3f point = axes.vector(
                    0, Trig.sin(Trig.radians(glance[1])), Trig.cos(Trig.radians(glance[1])), new Vector3f());
            Rotations.rotate(axes.heading(facing + Trig.radians(glance[0]), new Quaternionf()), point, point);
            points.add(point.mul(distance).add(pose.modelPosition(head, new Vector3f())));
        }
        return Generator.spline(points, seconds);
    }

    private float size() {
        Vector3f from = standing.modelPosition(head, new Vector3f()), to = new Vector3f();
        return (float) IntStream.range(0, skeleton.jointCount())
                .mapToDouble(joint -> standing.modelPosition(joint, to).distance(from))
                .filter(distance -> distance > 0)
                .max()
                .orElse(1);
    }
}
