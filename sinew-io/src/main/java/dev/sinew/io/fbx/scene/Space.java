package dev.sinew.io.fbx.scene;

import dev.sinew.InputException;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4d;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * The change from a file's axes and unit to metres, right-handed with Y up. With C as that change, a point p becomes
 * C p and every transform M becomes C M C⁻¹. So no node gains a turn, a scale or a mirror, and none is added.
 */
public final class Space {
    private static final double CENTIMETRES_PER_METRE = 100;

    /** For each of X, Y and Z, the file's axis and its sign. */
    private final int[] axes, signs;

    private final float metres;
    private final int handedness;

    private Space(int[] axes, int[] signs, float metres) {
        this.axes = axes;
        this.signs = signs;
        this.metres = metres;
        handedness = signs[0] * signs[1] * signs[2] * (axes[1] == (axes[0] + 1) % 3 ? 1 : -1);
    }

    static Space of(Properties settings) {
        List<String> names = List.of("CoordAxis", "UpAxis", "FrontAxis");
        int[] axes = new int[3], signs = new int[3];
        for (int i = 0; i < 3; i++) {
            axes[i] = (int) settings.integer(names.get(i), i);
            signs[i] = settings.integer(names.get(i) + "Sign", 1) < 0 ? -1 : 1;
        }
        if (!Arrays.equals(Arrays.stream(axes).sorted().toArray(), new int[] {0, 1, 2})) {
            throw new InputException(
                    names + " are " + Arrays.toString(axes) + "; they must be 0, 1 and 2 in some order");
        }
        double unit = settings.number("UnitScaleFactor", 1);
        if (!(unit / CENTIMETRES_PER_METRE >= Float.MIN_NORMAL)) {
            throw new InputException("UnitScaleFactor is " + unit + "; it must be above 0");
        }
        return new Space(axes, signs, (float) (unit / CENTIMETRES_PER_METRE));
    }

    /** The way back to the file's. */
    public Space inverse() {
        int[] backAxes = new int[3], backSigns = new int[3];
        for (int i = 0; i < 3; i++) {
            backAxes[axes[i]] = i;
            backSigns[axes[i]] = signs[i];
        }
        return new Space(backAxes, backSigns, 1 / metres);
    }

    /** Changes a point or a translation in place, as the other methods do theirs. */
    public Vector3f point(Vector3f point) {
        return scale(point).mul(signs[0] * metres, signs[1] * metres, signs[2] * metres);
    }

    public Vector3f scale(Vector3f scale) {
        return scale.set(scale.get(axes[0]), scale.get(axes[1]), scale.get(axes[2]));
    }

    /** The axis of a turn is reversed by a mirror. */
    public Quaternionf rotation(Quaternionf q) {
        return q.set(along(q, 0), along(q, 1), along(q, 2), q.w);
    }

    private float along(Quaternionf q, int axis) {
        return handedness * signs[axis] * (axes[axis] == 0 ? q.x : axes[axis] == 1 ? q.y : q.z);
    }

    /** C itself, in a new matrix. */
    public Matrix4d matrix() {
        Matrix4d change = new Matrix4d().scaling(0);
        for (int i = 0; i < 3; i++) {
            change.set(axes[i], i, signs[i] * (double) metres);
        }
        return change.determineProperties();
    }
}
