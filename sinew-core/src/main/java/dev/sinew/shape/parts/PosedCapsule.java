package dev.sinew.shape.parts;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A {@link Capsule} where a pose has it, in model space. It has scratch, and nothing here allocates. */
public final class PosedCapsule {
    /** Near a pole, the way round the shaft is taken to be as long as at this cosine of the latitude. */
    private static final float POLE_COSINE = 0.3f;

    public final int joint;

    /** Where on its profile the last {@link #distance} was taken, if that point was near. */
    public float row, column;

    private final Capsule capsule;

    /** In the joint's space: what are unit vectors in the reference pose. */
    private final Vector3f ownSide = new Vector3f(), ownAxis = new Vector3f(), ownFront = new Vector3f();

    private final float length;

    private final Vector3f start = new Vector3f(), side = new Vector3f(), axis = new Vector3f(), front = new Vector3f();

    /** Of the pose, against the reference pose. */
    private float scale;

    private final Vector3f sample = new Vector3f();

    public PosedCapsule(Humanoid body, Pose reference, Capsule capsule) {
        this.capsule = capsule;
        joint = body.joint(capsule.slot());
        length = reference
                .vectorToModel(joint, capsule.end().sub(capsule.start(), axis), axis)
                .length();
        if (!Vectors.normalize(axis)) {
            body.up(axis);
        }
        if (!Vectors.normalize(Vectors.reject(reference.vectorToModel(joint, capsule.front(), front), axis, front))) {
            Vectors.perpendicular(axis, front);
        }
        reference.vectorFromModel(joint, axis.cross(front, side).mul(handedness(body, reference)), ownSide);
        reference.vectorFromModel(joint, axis, ownAxis);
        reference.vectorFromModel(joint, front, ownFront);
    }

    /** 1, or -1 where the left slots are on the body's right, as under a negative scale. */
    public static float handedness(Humanoid body, Pose reference) {
        Vector3f across = reference
                .modelPosition(body.joint(Slot.LEFT_UPPER_ARM), new Vector3f())
                .sub(reference.modelPosition(body.joint(Slot.RIGHT_UPPER_ARM), new Vector3f()));
        return across.cross(body.up(new Vector3f())).dot(body.forward(new Vector3f())) < 0 ? -1 : 1;
    }

    public void moveTo(Pose pose) {
        pose.pointToModel(joint, capsule.start(), start);
        scale = pose.vectorToModel(joint, ownAxis, axis).length();
        float toUnit = scale > 0 ? 1 / scale : 0;
        axis.mul(toUnit);
        pose.vectorToModel(joint, ownSide, side).mul(toUnit);
        pose.vectorToModel(joint, ownFront, front).mul(toUnit);
    }

    /** No point of it is further from its shaft. */
    public float reach() {
        return scale * capsule.profile().largest;
    }

    /**
     * From the surface to a point, and negative inside.
     *
     * @param within for a point that is further than this, the answer is infinity and nothing else is set
     * @param normal gets the unit direction out of the surface
     */
    public float distance(Vector3fc point, float within, Vector3f normal) {
        float dx = point.x() - start.x, dy = point.y() - start.y, dz = point.z() - start.z;
        float x = side.dot(dx, dy, dz), y = axis.dot(dx, dy, dz), z = front.dot(dx, dy, dz);
        float shaft = scale * length, beyond = y - Scalars.clamp(y, 0, shaft);
        float squared = x * x + beyond * beyond + z * z, bound = scale * capsule.profile().largest + within;
        if (!(squared < bound * bound && squared > 0 && scale > 0)) {
            return Float.POSITIVE_INFINITY;
        }
        bound = scale * capsule.profile().largest(x, beyond, z) + within;
        if (squared >= bound * bound) {
            return Float.POSITIVE_INFINITY;
        }
        float out = Scalars.sqrt(x * x + z * z), far = Scalars.sqrt(squared);
        row = Profile.row(y, out, shaft);
        column = Profile.column(x, z);
        capsule.profile().at(row, column, sample).mul(scale);

        // The gradient of (distance from the shaft - radius), along the ray, the meridian and the way round.
        float cosine = out / far, sine = beyond / far, arc = Math.max(far, sample.x);
        float meridian = -sample.y / rowLength(arc, shaft);
        float round = -sample.z / (Profile.COLUMN_ANGLE * arc * Math.max(cosine, POLE_COSINE));
        float outX = out > 0 ? x / out : 0, outZ = out > 0 ? z / out : 1, outward = cosine - meridian * sine;
        float toUnit = 1 / Vector3f.length(1, meridian, round);
        axis.mul(sine + meridian * cosine, normal)
                .fma(outward * outX + round * outZ, side)
                .fma(outward * outZ - round * outX, front)
                .mul(toUnit);
        return (far - sample.x) * toUnit;
    }

    /** It is blended where a cap meets the shaft, and is no shorter on the shaft, so that the normal is continuous. */
    private float rowLength(float radius, float shaft) {
        float onCap = radius * Profile.ROW_ANGLE;
        float fromMiddle = Math.abs(row - (Profile.ROWS - 1) / 2f) - Profile.SHAFT_STEPS / 2f;
        return Scalars.lerp(
                Math.max(onCap, shaft / Profile.SHAFT_STEPS), onCap, Scalars.smoothstep(-0.5f, 0.5f, fromMiddle));
    }

    /** The point of the surface at a row and column. */
    public Vector3f surface(float row, float column, Vector3f dest) {
        float radius = scale * capsule.profile().at(row, column, sample).x;
        float latitude = Profile.latitude(row),
                angle = column * Profile.COLUMN_ANGLE,
                out = radius * Trig.cos(latitude);
        return start.fma(scale * length * Profile.alongShaft(row) + radius * Trig.sin(latitude), axis, dest)
                .fma(out * Trig.sin(angle), side)
                .fma(out * Trig.cos(angle), front);
    }
}
