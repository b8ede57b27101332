package dev.sinew.tracking;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.procedural.Foot;
import dev.sinew.procedural.Stepper;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Spring;
import dev.sinew.smoothing.VectorSpring;
import java.util.List;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/** Steps two feet under the trunk, on the room's floor. They are planted in the {@link Drift}'s ground. */
final class Footsteps {
    /** In seconds: how far the velocity that steps are planned for lags the body's. */
    private static final float VELOCITY_LAG = 0.1f;

    final Drift drift;

    private final Avatar avatar;
    private final Stepper stepper;
    private final float leg;
    private final VectorSpring travel = new VectorSpring();
    private final Vector3f place = new Vector3f(), velocity = new Vector3f(), scratch = new Vector3f();

    Footsteps(Avatar avatar) {
        this.avatar = avatar;
        drift = new Drift(avatar);
        leg = avatar.body.legLength();
        stepper = new Stepper(avatar.up, avatar.forward, leg, List.of(home(Slot.LEFT_FOOT), home(Slot.RIGHT_FOOT)))
                .pace(1.3f * leg, 1.05f)
                .slack(0.16f);
    }

    private Vector3f home(Slot foot) {
        Vector3f home = avatar.place(avatar.body.joint(foot)).sub(middle(avatar.tPose));
        return Vectors.reject(home, avatar.up, home);
    }

    /** The point of the floor that the weight is over: between hips and head, so that a bow takes no step. */
    private Vector3f middle(Pose pose) {
        pose.modelPosition(avatar.hips, place).lerp(pose.modelPosition(avatar.head, scratch), 0.4f);
        return Vectors.reject(place, avatar.up, place);
    }

    Foot foot(int index) {
        return stepper.foot(index);
    }

    void advance(Pose pose, Quaternionfc hipsTurn, float dt, boolean settle) {
        drift.toGround(middle(pose), place);
        // After a jump that nobody could have run, the feet would be left far behind.
        boolean afresh = settle || place.distance(travel.goal()) > (0.25f + 10 * dt) * leg;
        if (afresh) {
            stepper.reset();
            drift.reset();
            middle(pose);
        }
        travel.follow(place, afresh ? 0 : Spring.halfLifeForLag(VELOCITY_LAG), dt);
        // A body that only sways is not going anywhere.
        travel.velocity(velocity).mul(Scalars.smoothstep(0.25f, 0.5f, velocity.length() / leg));
        float heading = Vectors.signedAngle(avatar.left, Rotations.rotate(hipsTurn, avatar.left, scratch), avatar.up);
        stepper.advance(dt, place, heading + drift.heading(), velocity, 0);
    }

    void visitState(StateVisitor visitor) {
        drift.visitState(visitor);
        if (visitor.isVersion(1)) {
            // That version held the last place twice.
            visitor.vector(scratch);
            travel.restoreFirstOrder(visitor, VELOCITY_LAG);
        } else {
            travel.visitState(visitor);
        }
        stepper.visitState(visitor);
    }
}
