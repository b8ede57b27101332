package dev.sinew.chain;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Lays a chain along a {@link SplineCurve} that starts at its base. Each bone takes the shortest turn from where its
 * parent left it, which adds no twist. Points and lengths are in the space of the base's parent.
 */
final class SplineSolver {
    private static final int STRETCH_ROUNDS = 12;

    /** As a share of the chain's length. */
    private static final float STRETCH_TOLERANCE = 1e-5f;

    private final int[] joints;
    private final int space;
    private final SplineCurve curve;

    /** From each joint to the next. */
    private final float[] lengths;

    /** Where on the curve each joint belongs. */
    private final Vector3f[] places;

    /** Each joint's last correction, in its parent's space. */
    private final Quaternionf[] lastTurns;

    private float length;
    private float tipParameter;

    // Going down the chain: the joint's parent's axes, and how far speed limits have kept the joint from its place.
    private final Orientation frame = new Orientation();
    private final Vector3f behind = new Vector3f();

    private final Vector3f bone = new Vector3f(), wanted = new Vector3f(), scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf(), part = new Quaternionf();

    SplineSolver(Skeleton skeleton, int base, int tip, int pointCount) {
        joints = skeleton.chain(base, tip);
        space = skeleton.parent(base);
        curve = new SplineCurve(pointCount + 1);
        lengths = new float[joints.length - 1];
        places = SplineCurve.vectors(joints.length);
        lastTurns = new Quaternionf[lengths.length];
        Arrays.setAll(lastTurns, i -> new Quaternionf());
    }

    /** Sets one of the points that the curve passes, from model space. */
    void point(Pose pose, int index, Vector3fc point) {
        pose.pointFromModel(space, point, curve.knots[index + 1]);
    }

    /**
     * False, leaving the pose alone, if the points make no curve or the chain has no length.
     *
     * @param stretch the share by which the chain may grow or shrink
     * @param twist radians at the tip
     * @param maxTurn radians by which a joint's correction may differ from the last
     */
    boolean solve(Pose pose, float stretch, float twist, float maxTurn) {
        measure(pose);
        if (!(length > 0 && Float.isFinite(length) && curve.fit())) {
            return false;
        }
        float factor = fitLength(stretch);
        frame.identity();
        behind.zero();
        for (int i = 0; i < lengths.length; i++) {
            if (factor != 1) {
                pose.setTranslation(
                        joints[i + 1], pose.translation(joints[i + 1], scratch).mul(factor));
            }
            aim(pose, i, factor * lengths[i], maxTurn);
            if (twist != 0 && i > 0) {
                roll(pose, joints[i], wanted, twist * lengths[i - 1] / length);
            }
            pose.appendLocal(joints[i], frame);
        }
        int tip = joints[lengths.length];
        if (twist != 0) {
            roll(pose, tip, pose.translation(tip, wanted), twist * lengths[lengths.length - 1] / length);
        }
        return true;
    }

    private void measure(Pose pose) {
        length = 0;
        places[0].set(pose.translation(joints[0], curve.knots[0]));
        // An uneven scale counts for the bones below as it does for its own.
        float scale = 1;
        for (int i = 0; i < lengths.length; i++) {
            float own = pose.translation(joints[i + 1], bone).length();
            float scaled = bone.mul(pose.scale(joints[i], scratch)).length();
            lengths[i] = scale * scaled;
            length += lengths[i];
            scale *= own > 0 ? scaled / own : Math.abs(scratch.x);
        }
    }

    /** Sets {@link #places}, and returns the factor on the bones' lengths that takes the tip nearest the last point. */
    private float fitLength(float stretch) {
        float least = 1 / (1 + stretch), most = 1 + stretch;
        float factor = Scalars.clamp(curve.lengthLeft(0, places[0]) / length, least, most);
        for (int round = 1; ; round++) {
            tipParameter = 0;
            for (int i = 0; i < lengths.length; i++) {
                tipParameter = curve.advance(tipParameter, places[i], factor * lengths[i], places[i + 1]);
            }
            float left = curve.lengthLeft(tipParameter, places[lengths.length]);
            float next = Scalars.clamp(factor + left / length, least, most);
            if (round == STRETCH_ROUNDS || !(Math.abs(next - factor) > STRETCH_TOLERANCE)) {
                return factor;
            }
            factor = next;
        }
    }

    /** Leaves the bone's new direction, in its parent's space, in {@link #wanted}. */
    private void aim(Pose pose, int index, float boneLength, float maxTurn) {
        int joint = joints[index];
        pose.translation(joints[index + 1], bone).mul(pose.scale(joint, scratch));
        Rotations.rotate(pose.rotation(joint, turn), bone, bone);
        frame.toInner(places[index + 1].sub(places[index], wanted).add(behind), wanted);
        Rotations.fromTo(bone, wanted, turn);
        // For a small angle a, 1 - cos(a / 2) is a² / 8. That spares the trigonometry unless the limit is near.
        Quaternionf last = lastTurns[index];
        boolean tooFast = 8 * (1 - Math.abs(turn.dot(last))) + 1e-5f > 0.5f * maxTurn * maxTurn
                && Rotations.angle(turn, last) > maxTurn;
        if (tooFast) {
            limit(last, maxTurn);
        }
        if ((tooFast || behind.lengthSquared() > 0) && Vectors.normalize(frame.toOuter(wanted, scratch))) {
            behind.add(places[index + 1]).sub(places[index]).fma(-boneLength, scratch);
        }
        pose.setRotation(joint, last.set(turn).mul(pose.rotation(joint, part), part));
    }

    /** Swing and roll are limited apart, so that a bone whose roll is catching up stays on the curve. */
    private void limit(Quaternionf last, float maxTurn) {
        Rotations.fromTo(Rotations.rotate(last, bone, scratch), wanted, part);
        float swing = Rotations.angle(part);
        last.premul(swing > maxTurn ? Rotations.scale(part, maxTurn / swing, part) : part);
        if (Vectors.normalize(Rotations.rotate(last, bone, wanted))) {
            float roll = Rotations.twistAngle(turn.mul(last.conjugate(part)), wanted);
            last.premul(Rotations.axisAngle(wanted, Scalars.clamp(roll, -maxTurn, maxTurn), part));
        }
        Rotations.normalize(turn.set(last));
    }

    private void roll(Pose pose, int joint, Vector3f axis, float angle) {
        if (Vectors.normalize(axis)) {
            pose.turnInParent(joint, Rotations.axisAngle(axis, angle, turn));
        }
    }

    float length(Pose pose) {
        return pose.vectorToModel(space, scratch.set(length, 0, 0), scratch).length();
    }

    /** In model units: from the tip to the last point, or to its place past that if the chain is the longer. */
    float error(Pose pose) {
        int last = lengths.length;
        pose.pointToModel(space, tipParameter < curve.end() ? curve.knots[curve.end()] : places[last], wanted);
        return pose.modelPosition(joints[last], scratch).distance(wanted);
    }

    /** In model space, {@code share} of the way through the knots. */
    Vector3f curvePoint(Pose pose, float share, Vector3f dest) {
        return pose.pointToModel(space, curve.point(share * curve.end(), dest), dest);
    }

    void visitState(StateVisitor visitor) {
        for (Quaternionf last : lastTurns) {
            visitor.rotation(last);
        }
    }
}
