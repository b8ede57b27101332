package dev.sinew.gdx;

import com.badlogic.gdx.math.Matrix4;
import dev.sinew.math.Rotations;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Takes an animated node's matrix apart again, since the engine keeps nothing else of its pose. */
final class MatrixSplitter {
    private static final float ROUNDING = 1e-5f;
    /** The engine blends in a straight line down to a dot product of 0.9, which leaves a squared length of 0.95. */
    private static final float SHORTEST_SQUARED = 0.9f;

    private final Vector3f x = new Vector3f();
    private final Vector3f y = new Vector3f();
    private final Vector3f z = new Vector3f();
    private final Vector3f sizes = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf blended = new Quaternionf();
    private final Matrix4 rebuilt = new Matrix4();

    /**
     * @param rotation holds the rest rotation, which stays if a scale of zero hides the real one
     * @param scale holds the rest scale. A matrix does not say which axes are flipped, so the same ones are, if possible
     */
    void split(Matrix4 matrix, Vector3f translation, Quaternionf rotation, Vector3f scale) {
        float[] m = matrix.val;
        translation.set(m[Matrix4.M03], m[Matrix4.M13], m[Matrix4.M23]);
        x.set(m[Matrix4.M00], m[Matrix4.M10], m[Matrix4.M20]).div(scale.x == 0 ? 1 : scale.x);
        y.set(m[Matrix4.M01], m[Matrix4.M11], m[Matrix4.M21]).div(scale.y == 0 ? 1 : scale.y);
        z.set(m[Matrix4.M02], m[Matrix4.M12], m[Matrix4.M22]).div(scale.z == 0 ? 1 : scale.z);
        scale.set(scale.x == 0 ? 1 : scale.x, scale.y == 0 ? 1 : scale.y, scale.z == 0 ? 1 : scale.z);
        sizes.set(x.length(), y.length(), z.length());
        if (sizes.distance(1, 1, 1) > ROUNDING && isOfShortQuaternion()) {
            Rotations.normalize(rotation.set(blended));
            return;
        }
        if (sizes.x > 0 && sizes.y > 0 && sizes.z > 0) {
            if (x.cross(y, scratch).dot(z) < 0) {
                sizes.x = -sizes.x;
            }
            Rotations.fromAxes(x.div(sizes.x), y.div(sizes.y), z.div(sizes.z), rotation);
        }
        scale.mul(sizes);
    }

    /**
     * The engine does not normalise the quaternions that it blends, so its matrices shrink by up to 5% across the axis
     * of the turn. Taken for a scale, that would cost a limb its accuracy. This finds the quaternion if there is one.
     */
    private boolean isOfShortQuaternion() {
        // The diagonal is 1 - 2(yy + zz) and so on whatever the length, which gives these: four times each square.
        float xx = 1 + x.x - y.y - z.z, yy = 1 - x.x + y.y - z.z, zz = 1 - x.x - y.y + z.z;
        if (xx >= yy && xx >= zz) {
            blended.set(xx, x.y + y.x, x.z + z.x, y.z - z.y);
        } else if (yy >= zz) {
            blended.set(x.y + y.x, yy, y.z + z.y, z.x - x.z);
        } else {
            blended.set(x.z + z.x, y.z + z.y, zz, x.y - y.x);
        }
        float factor = 0.5f / (float) Math.sqrt(Math.max(xx, Math.max(yy, zz)));
        blended.set(factor * blended.x, factor * blended.y, factor * blended.z, factor * blended.w);
        float[] m = rebuilt.set(blended.x, blended.y, blended.z, blended.w).val;
        return blended.lengthSquared() > SHORTEST_SQUARED
                && blended.lengthSquared() < 1
                && x.distance(m[Matrix4.M00], m[Matrix4.M10], m[Matrix4.M20]) < ROUNDING
                && y.distance(m[Matrix4.M01], m[Matrix4.M11], m[Matrix4.M21]) < ROUNDING
                && z.distance(m[Matrix4.M02], m[Matrix4.M12], m[Matrix4.M22]) < ROUNDING;
    }
}
