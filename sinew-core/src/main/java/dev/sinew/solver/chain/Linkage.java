package dev.sinew.solver.chain;

import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A chain as the solvers see it: rigid links, with the joints that do not turn folded in. Its space is that of the
 * first joint's parent, moved to that joint and scaled so that the chain is 1 long. So ancestors' scales drop out.
 */
public final class Linkage {
    /**
     * A hinge this near to a plane's normal (a cosine, 8°) turns in that plane; any other is locked. More tolerance
     * lets the chain leave the plane.
     */
    private static final float ALIGNED = 0.99f;

    /** An orientation is reached within this many times the tolerance, in radians. */
    public static final float RADIANS_PER_LENGTH = 10;

    public final Link[] links;
    /** As of the last {@link #forward}. */
    public final Vector3f tip = new Vector3f();

    final Vector3f goal = new Vector3f();
    /** If {@link #oriented}, the frame that the last link should have. */
    public final Quaternionf goalFrame = new Quaternionf();

    public boolean oriented;

    private final ChainJoint[] joints;
    /** Every joint from the first that turns to the tip. */
    private final int[] path;

    private final int parent;
    private final Vector3f base = new Vector3f();
    private float length;

    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf carried = new Quaternionf();
    private final Vector3f vector = new Vector3f();
    private final Vector3f reached = new Vector3f();

    public Linkage(Limits limits, int[] turning, int tipJoint) {
        joints = Arrays.stream(turning)
                .mapToObj(joint -> new ChainJoint(limits, joint))
                .toArray(ChainJoint[]::new);
        links = Arrays.stream(joints)
                .flatMap(joint -> Arrays.stream(joint.links))
                .toArray(Link[]::new);
        path = limits.skeleton().chain(turning.length == 0 ? tipJoint : turning[0], tipJoint);
        parent = limits.skeleton().parent(path[0]);
    }

    /** The joint in whose space the linkage lies. */
    public int parent() {
        return parent;
    }

    /** The chain's length in that space, as of the last {@link #read}. */
    public float length() {
        return length;
    }

    /** Takes the chain from a pose as it stands, legal or not. There must be a link. */
    public void read(Pose pose) {
        pose.translation(path[0], base);
        boolean even = fold(pose);
        length = 1;
        if (!even) {
            measureOffsets(pose);
        }
        float sum = 0;
        for (Link link : links) {
            sum += link.offset.length();
        }
        length = sum > 1e-15f && sum < 0x1p50f ? sum : 1;
        float scale = 1 / length;
        for (Link link : links) {
            link.offset.mul(scale);
        }
    }

    /**
     * Works out mounts and offsets, and returns whether all scales were even. An even scale is a number times a half
     * turn or none, and the number, even if negative, commutes with every rotation.
     */
    private boolean fold(Pose pose) {
        float[] l = pose.locals();
        float scale = 1;
        boolean even = true;
        int next = 0;
        Link above = null;
        carried.identity();
        for (int joint : path) {
            int at = joint * Pose.STRIDE;
            if (above != null) {
                above.offset.add(Rotations.rotate(
                        carried, pose.translation(joint, vector).mul(scale), vector));
            }
            if (next < joints.length && joints[next].joint == joint) {
                ChainJoint turning = joints[next++];
                turning.read(pose);
                carried.mul(turning.before, turning.links[0].mount);
                carried.set(turning.after);
                above = turning.last();
                above.offset.zero();
            } else {
                carried.mul(pose.rotation(joint, rotation));
            }
            float x = l[at + Pose.SCALE], y = l[at + Pose.SCALE + 1], z = l[at + Pose.SCALE + 2];
            if (x != 1 || y != 1 || z != 1) {
                float size = Math.abs(x), sign = (x < 0) ^ (y < 0) ^ (z < 0) ? -1 : 1;
                even &= Math.abs(Math.abs(y) - size) + Math.abs(Math.abs(z) - size) <= 1e-5f * size;
                scale *= sign * size;
                if (x * sign < 0 || y * sign < 0) {
                    carried.mul(x * sign < 0 ? 0 : 1, y * sign < 0 ? 0 : 1, z * sign < 0 ? 0 : 1, 0);
                }
            }
        }
        return even;
    }

    /** Under uneven scales the links are not rigid, so take them as they are in this pose. */
    private void measureOffsets(Pose pose) {
        forward();
        reached.zero();
        for (int i = 0; i < joints.length; i++) {
            Link link = joints[i].last();
            toLinkage(
                    pose,
                    pose.modelPosition(i + 1 < joints.length ? joints[i + 1].joint : path[path.length - 1], vector),
                    vector);
            Rotations.unrotate(link.frame, vector.sub(reached, link.offset), link.offset);
            reached.set(vector);
        }
    }

    /** A point of model space, in the linkage's. */
    public Vector3f toLinkage(Pose pose, Vector3fc point, Vector3f dest) {
        return pose.pointFromModel(parent, point, dest).sub(base).div(length);
    }

    /** Brings what was read within the limits. */
    public void confine() {
        for (ChainJoint joint : joints) {
            joint.confine();
        }
    }

    /** Lets the links turn about one unit normal only. */
    public void flatten(Vector3fc normal) {
        forward();
        for (Link link : links) {
            Vectors.normalize(Rotations.unrotate(link.frame, normal, vector));
            if (!link.isAxle) {
                link.flatten(vector);
            } else if (Math.abs(vector.dot(link.axis)) < ALIGNED) {
                link.makeAxle(link.angle, 0, link.angle);
            }
        }
    }

    public void markStart() {
        for (Link link : links) {
            link.markStart();
        }
    }

    public void write(Pose pose) {
        for (ChainJoint joint : joints) {
            joint.write(pose, rotation);
        }
    }

    /** Works out frames, positions and the tip from the turns. */
    public void forward() {
        float x = 0, y = 0, z = 0;
        Quaternionf above = carried.identity();
        for (Link link : links) {
            link.position.set(x, y, z);
            above = above.mul(link.mount.mul(link.turn, rotation), link.frame);
            Rotations.rotate(above, link.offset, vector);
            x += vector.x;
            y += vector.y;
            z += vector.z;
        }
        tip.set(x, y, z);
    }

    /** The turn that the last link still lacks, as a rotation vector; zero without an orientation goal. */
    Vector3f orientationError(Vector3f dest) {
        if (!oriented) {
            return dest.zero();
        }
        Quaternionf last = links[links.length - 1].frame;
        return Rotations.toVector(goalFrame.mul(-last.x, -last.y, -last.z, last.w, rotation), dest);
    }

    /** The distance left as a share of the chain or, if that is more, a tenth of the angle left. */
    public float error() {
        float distance = tip.distance(goal);
        return oriented ? Math.max(distance, orientationError(vector).length() / RADIANS_PER_LENGTH) : distance;
    }

    public boolean isLimited() {
        for (Link link : links) {
            if (link.isLimited()) {
                return true;
            }
        }
        return false;
    }

    /** Room for {@link #save}. */
    public float[] newCorrection() {
        return new float[links.length * Link.STRIDE];
    }

    /** Saves how far each link is from where the animation has it. */
    public void save(float[] correction) {
        for (int i = 0; i < links.length; i++) {
            links[i].save(correction, i * Link.STRIDE);
        }
    }

    public void restore(float[] correction) {
        for (int i = 0; i < links.length; i++) {
            links[i].restore(correction, i * Link.STRIDE);
        }
        forward();
    }

    /** Goes back to the animation. */
    void restart() {
        for (Link link : links) {
            link.restart();
        }
        forward();
    }

    /** The squared angles from the animation, summed; a stiff joint's count for more. */
    float distanceFromAnimation() {
        float sum = 0;
        for (Link link : links) {
            float angle = link.distanceFromStart();
            sum += angle * angle / link.weight;
        }
        return sum;
    }

    /** The largest turn of any joint on the way to a saved correction. */
    public float distanceTo(float[] correction) {
        float largest = 0, joint = 0;
        for (int i = 0; i < links.length; i++) {
            joint = (links[i].sharesJoint ? joint : 0) + links[i].distanceTo(correction, i * Link.STRIDE);
            largest = Math.max(largest, joint);
        }
        return largest;
    }

    /** Moves all joints toward a saved correction, in step, and none by more than {@code angle}. */
    public void moveToward(float[] correction, float angle) {
        float distance = distanceTo(correction);
        if (distance <= angle) {
            restore(correction);
            return;
        }
        for (int i = 0; i < links.length; i++) {
            links[i].moveToward(correction, i * Link.STRIDE, angle / distance);
        }
        forward();
    }
}
