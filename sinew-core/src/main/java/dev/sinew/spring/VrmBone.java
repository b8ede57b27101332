package dev.sinew.spring;

import dev.sinew.math.Rotations;
import dev.sinew.rig.Placement;
import dev.sinew.skeleton.SpringSet.SpringForces;
import dev.sinew.skeleton.SpringSet.SpringJoint;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A bone with the Verlet step of the VRMC_springBone 1.0 specification, which VRM 0.x has too. */
final class VrmBone extends SwingBone {
    private final SpringForces forces;
    private final SpringTuning tuning;
    private final Placement placement;

    VrmBone(SpringJoint given, SpringTuning tuning, Placement placement) {
        super(given.joint(), given.tailJoint(), given.tail());
        forces = given.forces();
        this.tuning = tuning;
        this.placement = placement;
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
    void predict(Vector3f scratch, Quaternionf spare) {
        float kept = 1 - forces.drag();
        findForce(scratch, spare).add(kept * velocityX, kept * velocityY, kept * velocityZ);
        point(scratch.x + (positionX - head.x), scratch.y + (positionY - head.y), scratch.z + (positionZ - head.z));
    }

    @Override
    void balance(Vector3f scratch, Quaternionf spare) {
        findForce(scratch, spare);
        point(scratch.x, scratch.y, scratch.z);
    }

    /** What a step adds to the velocity. */
    private Vector3f findForce(Vector3f dest, Quaternionf spare) {
        Gravity.toModel(placement, forces.gravity(), dest).mul(1 / RATE).add(tuning.gravity);
        float gravityX = dest.x, gravityY = dest.y, gravityZ = dest.z;
        incoming(dest);
        if (parent != null) {
            Rotations.rotate(parent.swing(spare), dest, dest);
        }
        return dest.mul(forces.stiffness() / (RATE * length)).add(gravityX, gravityY, gravityZ);
    }
}
