package dev.sinew.jme;

import com.jme3.anim.util.HasLocalTransform;
import com.jme3.math.Quaternion;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import dev.sinew.clip.Property;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.List;

/** Carries poses between a model's bones and nodes and Sinew, and can undo what it wrote. */
final class PoseLink {
    private static final Property[] PROPERTIES = Property.values();

    final HasLocalTransform[] parts;
    /** What the engine had when it was last read. */
    final float[] found;

    final float[] written;
    private final float[] now;
    private final Transform scratch = new Transform();

    PoseLink(List<HasLocalTransform> parts) {
        this(parts, new float[parts.size() * Pose.STRIDE], new float[parts.size() * Pose.STRIDE]);
    }

    /** A link to parts that hold what another one wrote. */
    PoseLink(List<HasLocalTransform> parts, float[] found, float[] written) {
        this.parts = parts.toArray(new HasLocalTransform[0]);
        this.found = found.clone();
        this.written = written.clone();
        now = new float[found.length];
    }

    void read(Pose dest) {
        for (int joint = 0; joint < parts.length; joint++) {
            get(joint, found);
        }
        System.arraycopy(found, 0, written, 0, found.length);
        dest.setLocals(found);
    }

    void write(Pose solved) {
        System.arraycopy(solved.locals(), 0, written, 0, written.length);
        for (int joint = 0; joint < parts.length; joint++) {
            if (!same(found, written, joint * Pose.STRIDE, Pose.STRIDE)) {
                set(joint, written);
            }
        }
    }

    /** Puts back what {@link #write} replaced, except where the program has set something else since. */
    void undo() {
        for (int joint = 0; joint < parts.length; joint++) {
            if (same(found, written, joint * Pose.STRIDE, Pose.STRIDE)) {
                continue;
            }
            get(joint, now);
            for (Property property : PROPERTIES) {
                int at = property.index(joint);
                if (same(now, written, at, property.width())) {
                    System.arraycopy(found, at, now, at, property.width());
                }
            }
            set(joint, now);
        }
        System.arraycopy(found, 0, written, 0, found.length);
    }

    private void get(int joint, float[] dest) {
        Transform local = parts[joint].getLocalTransform();
        put(local.getTranslation(), dest, Property.TRANSLATION.index(joint));
        put(local.getRotation(), dest, Property.ROTATION.index(joint));
        put(local.getScale(), dest, Property.SCALE.index(joint));
    }

    private void set(int joint, float[] v) {
        int t = Property.TRANSLATION.index(joint), r = Property.ROTATION.index(joint), s = Property.SCALE.index(joint);
        scratch.setTranslation(v[t], v[t + 1], v[t + 2]).setScale(v[s], v[s + 1], v[s + 2]);
        scratch.getRotation().set(v[r], v[r + 1], v[r + 2], v[r + 3]);
        parts[joint].setLocalTransform(scratch);
    }

    static void put(Vector3f vector, float[] dest, int at) {
        dest[at] = vector.x;
        dest[at + 1] = vector.y;
        dest[at + 2] = vector.z;
    }

    static void put(Quaternion rotation, float[] dest, int at) {
        dest[at] = rotation.getX();
        dest[at + 1] = rotation.getY();
        dest[at + 2] = rotation.getZ();
        dest[at + 3] = rotation.getW();
    }

    private static boolean same(float[] a, float[] b, int at, int width) {
        return Arrays.equals(a, at, at + width, b, at, at + width);
    }
}
