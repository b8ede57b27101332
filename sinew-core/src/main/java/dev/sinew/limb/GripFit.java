package dev.sinew.limb;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Lands a point that is fixed to the forearm, but off the plane of the bones, on a goal: the grip point of a hand whose
 * wrist is left to the animation. It finishes a solve that is nearly there, in closed form and about the same hinge.
 */
final class GripFit {
    // In the space of the upper joint's parent.
    private final Vector3f shoulder = new Vector3f();
    private final Vector3f upperBone = new Vector3f();
    private final Vector3f toGrip = new Vector3f();
    private final Vector3f toWrist = new Vector3f();
    private final Vector3f toGoal = new Vector3f();
    private final Vector3f axis = new Vector3f();
    private final Vector3f localAxis = new Vector3f();
    private final Orientation frame = new Orientation();
    private final Quaternionf turn = new Quaternionf();

    /** Both points are in model space, and {@code solver} has just run on the pose, in a plane if {@code flat}. */
    void apply(Pose pose, TwoBoneSolver solver, Vector3fc grip, Vector3fc goal, boolean flat) {
        int parent = pose.skeleton().parent(solver.upper());
        pose.translation(solver.upper(), shoulder);
        pose.pointFromModel(parent, pose.modelPosition(solver.middle(), upperBone), upperBone);
        pose.pointFromModel(parent, grip, toGrip).sub(upperBone);
        pose.pointFromModel(parent, pose.modelPosition(solver.tip(), toWrist), toWrist)
                .sub(upperBone);
        pose.pointFromModel(parent, goal, toGoal).sub(shoulder);
        upperBone.sub(shoulder);
        findAxis(pose, solver, parent);
        if (flat) {
            Vectors.reject(upperBone, axis, upperBone);
            Vectors.reject(toGrip, axis, toGrip);
            Vectors.reject(toWrist, axis, toWrist);
            Vectors.reject(toGoal, axis, toGoal);
        }

        // |u + g|² = |u|² + |g|² + 2 (u·n)(g·n) + 2 |u'| |g'| cos ψ, where ' is the part across the hinge n.
        float alongUpper = upperBone.dot(axis), alongGrip = toGrip.dot(axis);
        float across = Vectors.reject(upperBone, axis, shoulder).length()
                * Vectors.reject(toGrip, axis, shoulder).length();
        float fixed = upperBone.lengthSquared() + toGrip.lengthSquared() + 2 * alongUpper * alongGrip;
        if (across > 1e-6f * fixed) {
            float flex = Trig.acos((toGoal.lengthSquared() - fixed) / (2 * across))
                    - Vectors.signedAngle(upperBone, toGrip, axis);
            // The elbow does not go past straight to gain the last of the reach.
            flex = Math.max(Trig.wrap(flex), -Vectors.angle(upperBone, toWrist));
            pose.turnInParent(solver.middle(), Rotations.axisAngle(localAxis, flex, turn));
            Rotations.rotate(Rotations.axisAngle(axis, flex, turn), toGrip, toGrip);
        }
        pose.turnInParent(solver.upper(), Rotations.fromTo(toGrip.add(upperBone), toGoal, turn));
    }

    private void findAxis(Pose pose, TwoBoneSolver solver, int parent) {
        int aboveMiddle = pose.skeleton().parent(solver.middle());
        pose.vectorFromModel(parent, pose.vectorToModel(aboveMiddle, solver.bendAxis(localAxis), axis), axis);
        Vectors.normalize(axis);
        boolean flipped = pose.modelOrientation(parent, frame).mirrored()
                != pose.modelOrientation(aboveMiddle, frame).mirrored();
        axis.mul(flipped ? -1 : 1);
    }
}
