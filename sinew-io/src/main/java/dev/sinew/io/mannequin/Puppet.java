package dev.sinew.io.mannequin;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.function.BiConsumer;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Poses the mannequin in an animator's terms. Whatever is given with a {@link Side} is as it would be on the left.
 * Positive pitch leans forward, positive yaw turns to the left and positive roll lifts the left side.
 */
final class Puppet {
    private static final float THIGH = Bones.HIP.distance(Bones.KNEE);
    private static final float SHIN = Bones.KNEE.distance(Bones.ANKLE);

    private final Pose pose;

    private Puppet(Skeleton skeleton) {
        pose = new Pose(skeleton);
    }

    /** Makes a clip by calling {@code motion} with a puppet at rest and the time, {@code rate} times a second. */
    static Clip record(Skeleton skeleton, String name, float seconds, int rate, BiConsumer<Puppet, Float> motion) {
        KeyTimes times = KeyTimes.evenly(Math.round(seconds * rate) + 1, 1.0 / rate);
        ClipRecorder recorder = new ClipRecorder(skeleton, times);
        Puppet puppet = new Puppet(skeleton);
        for (int key = 0; key < times.count(); key++) {
            puppet.pose.setToRest();
            motion.accept(puppet, times.time(key));
            recorder.add(puppet.pose);
        }
        return recorder.build(name);
    }

    /** A cosine with a period of 1. */
    static float wave(float phase) {
        return Trig.cos(2 * Trig.PI * phase);
    }

    /** Rolls, then pitches, then yaws. */
    static Quaternionf rotation(float pitch, float yaw, float roll) {
        return about(0, 1, 0, yaw).mul(about(1, 0, 0, pitch)).mul(about(0, 0, 1, roll));
    }

    /** Poses the mannequin's own joints, which come first in any scene, as they are in {@code source}. */
    void copy(Pose source) {
        System.arraycopy(source.locals(), 0, pose.locals(), 0, source.locals().length);
        pose.changedAll();
    }

    /** Puts a joint at a position in its parent's space. */
    void move(String joint, Vector3fc position) {
        pose.setTranslation(index(joint), position);
    }

    /** Sets a joint's rotation in model space; its parents must be posed first. */
    void face(String joint, Quaternionfc rotation) {
        pose.setModelRotation(index(joint), rotation);
    }

    /** Hangs an arm, swung {@code forward} and held {@code out} from the body, with the palm to the thigh. */
    void hangArm(Side side, float forward, float out, float elbowBend, float shrug) {
        turn(side, "Shoulder", rotation(0, -0.15f * forward, shrug - 3));
        turn(side, "UpperArm", rotation(-forward, 0, out - 87).mul(about(1, 0, 0, 10)));
        turn(side, "LowerArm", rotation(0, -elbowBend, 0));
        turn(side, "Hand", rotation(6, 0, -5));
    }

    void relaxHand(Side side) {
        for (int i = 0; i < Finger.LONG.size(); i++) {
            curl(side, Finger.LONG.get(i), 12 + 5f * i, 22 + 5f * i, 14);
        }
        curlThumb(side, rotation(22, 14, 0), 12, 16);
    }

    /** Bends a long finger's three joints towards the palm. */
    void curl(Side side, Finger finger, float... bends) {
        for (int i = 0; i < bends.length; i++) {
            turn(side, finger.joint(i), rotation(0, 0, -bends[i]));
        }
    }

    /** Turns the thumb at its base, and bends its other joints across the palm. */
    void curlThumb(Side side, Quaternionfc base, float middleBend, float endBend) {
        Vector3f hinge = Finger.THUMB.direction().cross(0.3f, -0.6f, -0.75f).normalize();
        turn(side, Finger.THUMB.joint(0), base);
        turn(side, Finger.THUMB.joint(1), about(hinge.x, hinge.y, hinge.z, middleBend));
        turn(side, Finger.THUMB.joint(2), about(hinge.x, hinge.y, hinge.z, endBend));
    }

    /** Puts an ankle at a point in model space, with knee and foot turned out by {@code yaw}. */
    void placeFoot(Side side, Vector3fc ankle, float yaw) {
        Vector3f hip = side.of(pose.modelPosition(index(side.of("UpperLeg")), new Vector3f()));
        Vector3f down = new Vector3f(ankle).sub(hip);
        float span = down.length();
        down.div(span);
        Vector3f sideways = Rotations.rotate(rotation(0, yaw, 0), new Vector3f(1, 0, 0), new Vector3f());
        Vector3f forward = new Vector3f(sideways).cross(down).negate().normalize();
        Vector3f hinge = new Vector3f(forward).cross(down);
        float along = (THIGH * THIGH - SHIN * SHIN + span * span) / (2 * span);
        Vector3f thigh = new Vector3f(down).mul(along).add(forward.mul(Scalars.sqrt(THIGH * THIGH - along * along)));
        aim(side, "UpperLeg", new Vector3f(Bones.KNEE).sub(Bones.HIP), thigh, hinge);
        aim(
                side,
                "LowerLeg",
                new Vector3f(Bones.ANKLE).sub(Bones.KNEE),
                down.mul(span).sub(thigh),
                hinge);
        face(side.of("Foot"), side.of(rotation(0, yaw, 0)));
    }

    private void aim(Side side, String joint, Vector3fc atRest, Vector3fc direction, Vector3fc hinge) {
        Quaternionf rest = frame(new Vector3f(1, 0, 0), atRest);
        face(side.of(joint), side.of(frame(hinge, direction).mul(rest.conjugate())));
    }

    private static Quaternionf frame(Vector3fc hinge, Vector3fc bone) {
        Vector3f along = new Vector3f(bone).normalize();
        return Rotations.fromAxes(hinge, along, new Vector3f(hinge).cross(along), new Quaternionf());
    }

    private void turn(Side side, String joint, Quaternionfc local) {
        pose.setRotation(index(side.of(joint)), side.of(local));
    }

    private int index(String joint) {
        return pose.skeleton().joint(joint);
    }

    private static Quaternionf about(float x, float y, float z, float degrees) {
        return Rotations.axisAngle(x, y, z, Trig.radians(degrees), new Quaternionf());
    }
}
