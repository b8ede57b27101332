package dev.sinew.rig;

import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Random;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** One of the ways in which artists and engines deliver the same {@link Figures#person}. */
public enum Variant {
    PLAIN,
    BONE_AXES,
    HELPER_BONES,
    CENTIMETRES,
    SCALED_ARMATURE,
    PLACED,
    MIRRORED_PLACEMENT,
    UNEVEN_PLACEMENT,
    MOVED_ANCESTOR,
    MIRRORED_ANCESTOR,
    UNEVEN_ANCESTOR;

    private static final Skeleton PERSON = Figures.person();

    /** Model units in one of the plain figure's metres. */
    float unit() {
        return this == CENTIMETRES ? 100 : 1;
    }

    Matrix4f placement() {
        Quaternionf turn = Rotations.fromVector(new Vector3f(0.4f, 2, -0.7f), new Quaternionf());
        Vector3f place = new Vector3f(12, -3, 7);
        return switch (this) {
            case PLACED -> new Matrix4f().translationRotateScale(place, turn, 2.5f);
            case MIRRORED_PLACEMENT -> new Matrix4f().translationRotateScale(place, turn, new Vector3f(1, 1, -1));
            case UNEVEN_PLACEMENT -> new Matrix4f().translationRotateScale(place, turn, new Vector3f(1.3f, 0.8f, 1));
            default -> new Matrix4f();
        };
    }

    /** From the plain figure's space to this one's model space. */
    Matrix4f toModel() {
        return new Matrix4f()
                .translationRotateScale(
                        ancestorShift(), ancestorTurn(), ancestorScale().mul(unit()));
    }

    Skeleton skeleton() {
        Skeleton.Builder builder = Skeleton.builder();
        int[] joints = new int[PERSON.jointCount()];
        for (int joint = 0; joint < joints.length; joint++) {
            int plainParent = PERSON.parent(joint);
            int parent = joint == 0 ? Skeleton.NONE : joints[plainParent];
            Vector3f offset = offset(joint, PERSON.restTranslation(joint, new Vector3f()));
            if (hasHelper(joint)) {
                parent = builder.add(PERSON.name(plainParent) + "Twist", parent, offset.x, offset.y, offset.z);
            }
            Vector3f scale = new Vector3f(joint == 0 && this == SCALED_ARMATURE ? 0.01f : 1);
            joints[joint] = builder.add(PERSON.name(joint), parent, offset, rotation(joint, new Quaternionf()), scale);
        }
        return Figures.withSlots(builder.build());
    }

    /** Gives {@code dest}, a pose of {@link #skeleton}, the same shape as {@code plain}. */
    Pose pose(Pose plain, Pose dest) {
        for (int joint = 1; joint < PERSON.jointCount(); joint++) {
            int own = dest.skeleton().joint(PERSON.name(joint));
            dest.setTranslation(own, offset(joint, plain.translation(joint, new Vector3f())));
            dest.setRotation(own, rotation(joint, plain.rotation(joint, new Quaternionf())));
        }
        return dest.setTranslation(0, ancestorShift())
                .setRotation(0, ancestorTurn())
                .setScale(0, ancestorScale().mul(this == SCALED_ARMATURE ? 0.01f : 1));
    }

    /** The rotation that this variant's joint has in model space where the plain one has none. */
    Quaternionf axes(int plainJoint) {
        return this == BONE_AXES && plainJoint > 0
                ? Figures.randomRotation(new Random(plainJoint * 7919L))
                : new Quaternionf();
    }

    private boolean hasHelper(int joint) {
        return this == HELPER_BONES && PERSON.name(joint).matches(".*(LowerArm|Hand|LowerLeg|Foot)");
    }

    private Vector3f offset(int joint, Vector3f plain) {
        plain.mul(unit() * (this == SCALED_ARMATURE ? 100 : 1) * (hasHelper(joint) ? 0.5f : 1));
        return plain.rotate(axes(PERSON.parent(joint)).conjugate());
    }

    private Quaternionf rotation(int joint, Quaternionf plain) {
        return axes(PERSON.parent(joint)).conjugate().mul(plain).mul(axes(joint));
    }

    private Vector3f ancestorShift() {
        return this == MOVED_ANCESTOR ? new Vector3f(3, 0, -2) : new Vector3f();
    }

    private Quaternionf ancestorTurn() {
        return Rotations.axisAngle(0, 1, 0, this == MOVED_ANCESTOR ? 2.2f : 0, new Quaternionf());
    }

    private Vector3f ancestorScale() {
        return switch (this) {
            case MIRRORED_ANCESTOR -> new Vector3f(-1, 1, 1);
            case UNEVEN_ANCESTOR -> new Vector3f(1.2f, 0.9f, 1.1f);
            default -> new Vector3f(1);
        };
    }
}
