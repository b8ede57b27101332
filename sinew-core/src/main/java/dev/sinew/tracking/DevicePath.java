package dev.sinew.tracking;

import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A device's way through one frame: the parabola through its last three places, and likewise for its turns. A straight
 * line would cut the corners by enough for the frame rate to show in the feet.
 */
final class DevicePath {
    /** The most that the way bows, as a multiple of its length. It bounds what noise in a very short frame can do. */
    private static final float MAX_BOW = 4;

    private final Vector3f end = new Vector3f(), move = new Vector3f(), bow = new Vector3f();
    private final Quaternionf endTurn = new Quaternionf();
    private final Vector3f turn = new Vector3f(), turnBow = new Vector3f(), scratch = new Vector3f();
    /** 0 if the last frame tells nothing of the velocity. */
    private float lastDt;

    /** Takes the frame's end. With a {@code dt} of 0, the device is taken to have been there all along. */
    void extend(Vector3fc position, Quaternionfc rotation, float dt) {
        next(move, position.sub(end, scratch), bow, dt);
        next(turn, Rotations.toVector(endTurn.conjugate().premul(rotation), scratch), turnBow, dt);
        end.set(position);
        endTurn.set(rotation);
        lastDt = dt;
    }

    private void next(Vector3f step, Vector3fc nextStep, Vector3f stepBow, float dt) {
        stepBow.zero();
        if (dt > 0 && lastDt > 0) {
            step.mul(dt / lastDt, stepBow).sub(nextStep).mul(dt / (dt + lastDt));
            float length = stepBow.length(), most = MAX_BOW * (step.length() + nextStep.length());
            stepBow.mul(length > most ? most / length : 1);
        }
        step.set(nextStep).mul(dt > 0 ? 1 : 0);
        if (!stepBow.isFinite()) {
            stepBow.zero();
        }
    }

    /** How far a place is from the last frame's end. */
    float distance(Vector3fc position) {
        return end.distance(position);
    }

    /** Where the device is at this share of the frame. */
    void at(float share, Vector3f position, Quaternionf rotation) {
        position.set(end);
        rotation.set(endTurn);
        if (share < 1) {
            position.fma(share - 1, move).fma(share * (1 - share), bow);
            Rotations.fromVector(turn.mul(share - 1, scratch).fma(share * (1 - share), turnBow), rotation)
                    .mul(endTurn);
        }
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(end);
        visitor.rotation(endTurn);
        visitor.vector(move);
        visitor.vector(turn);
        lastDt = visitor.number(lastDt);
    }
}
