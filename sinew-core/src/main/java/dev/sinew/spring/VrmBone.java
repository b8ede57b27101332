package dev.sinew.spring;

import dev.sinew.math.Rotations;
import dev.sinew.rig.Placement;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.SpringSet.SpringForces;
import dev.sinew.skeleton.SpringSet.SpringJoint;
import org.joml.Vector3f;

/** A bone with the Verlet step of the VRMC_springBone 1.0 specification, which VRM 0.x has too. */
final class VrmBone extends SwingBone {
    private final SpringForces forces;
    private final SpringTuning tuning;
    private final Placement placement;

    /** What a step adds to the velocity. */
    private final Vector3f gravity = new Vector3f();

    private final Vector3f way = new Vector3f();

    VrmBone(SpringJoint given, SpringTuning tuning, Placement placement) {
        super(given.joint(), given.tailJoint(), given.tail());
        forces = given.forces();
        this.tuning = tuning;
        this.placement = placement;
    }

    @Override
    void read(Pose pose, float[] matrices) {
        super.read(pose, matrices);
        Gravity.toModel(placement, forces.gravity(), gravity).mul(1 / RATE).add(tuning.gravity);
    }

    @Override
    float radius() {
        return forces.radius();
    }

    @Override
    int collisionRounds() {
        return 1;
    }

    @Override
    void predict() {
        findForce().fma(1 - forces.drag(), velocity).add(position).sub(origin);
        point(way.x, way.y, way.z);
    }

    @Override
    void balance() {
        findForce();
        point(way.x, way.y, way.z);
    }

    private Vector3f findForce() {
        stepTail.sub(stepHead, way);
        if (parent != null) {
            Rotations.rotate(parent.swing, way, way);
        }
        return way.mul(forces.stiffness() / (RATE * length)).add(gravity);
    }
}
