package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.Fade;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Hides a switch of animation without sampling the old one: each joint carries on as it was moving, and its difference
 * from the new animation dies away along a cubic. Pass every frame through {@link #apply}. It allocates nothing.
 */
public final class InertialBlend {
    /** For each joint: translation, rotation as a vector in its parent's space, and scale. */
    private static final int PARTS = 3;

    /** The last result, and the last input. */
    private final Pose shown, given;
    /** How fast the result last changed. */
    private final Vector3f[] velocities;
    /** From the input to the result when the transition began, and how fast that changed. */
    private final Vector3f[] offsets, offsetVelocities;

    private boolean hasShown, starting;
    /** Whether the input's own velocity is yet to be taken from {@link #offsetVelocities}. That needs a second frame. */
    private boolean measuring;

    private float duration, elapsed;

    private final Vector3f change = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf other = new Quaternionf();

    /** Makes a blend for one character's poses. */
    public InertialBlend(Skeleton skeleton) {
        shown = new Pose(skeleton);
        given = new Pose(skeleton);
        velocities = vectors(skeleton);
        offsets = vectors(skeleton);
        offsetVelocities = vectors(skeleton);
    }

    private static Vector3f[] vectors(Skeleton skeleton) {
        return Stream.generate(Vector3f::new)
                .limit((long) PARTS * skeleton.jointCount())
                .toArray(Vector3f[]::new);
    }

    /** Says that the next pose is of another animation, to be reached in {@code seconds}. It may interrupt a transition. */
    public InertialBlend start(float seconds) {
        Fade.check(seconds);
        starting = hasShown && seconds > 0;
        duration = starting ? seconds : 0;
        elapsed = 0;
        return this;
    }

    /** Whether a transition is still under way. */
    public boolean isBlending() {
        return elapsed < duration;
    }

    /** Ends any transition and forgets the last pose, for a cut. */
    public void reset() {
        hasShown = false;
        start(0);
    }

    /** Moves on by {@code dt} seconds, 0 or more, and changes {@code pose} in place. Between transitions it is left as it is. */
    public Pose apply(float dt, Pose pose) {
        if (!(dt >= 0 && Float.isFinite(dt))) {
            throw new InputException("dt is " + dt + "; it must be finite, and 0 or more");
        }
        if (pose.skeleton().jointCount() != shown.skeleton().jointCount()) {
            throw new InputException("the pose has " + pose.skeleton().jointCount() + " joints, but the blend is for "
                    + shown.skeleton().jointCount());
        }
        if (starting) {
            begin(dt, pose);
        } else if (isBlending()) {
            for (int i = 0; measuring && dt > 0 && i < offsets.length; i++) {
                offsetVelocities[i].fma(-1 / dt, difference(pose, given, i));
            }
            measuring &= dt == 0;
            elapsed += dt;
        }
        if (isBlending()) {
            given.set(pose);
            addOffsets(pose);
        }
        for (int i = 0; i < velocities.length; i++) {
            if (!hasShown) {
                velocities[i].zero();
            } else if (dt > 0) {
                difference(pose, shown, i).div(dt, velocities[i]);
            }
        }
        shown.set(pose);
        hasShown = true;
        return pose;
    }

    private void begin(float dt, Pose pose) {
        for (int i = 0; i < offsets.length; i++) {
            add(shown, i, velocities[i].mul(Math.min(dt, duration), change), given);
            offsets[i].set(difference(given, pose, i));
            offsetVelocities[i].set(velocities[i]);
        }
        starting = false;
        measuring = true;
    }

    /** By the Hermite cubic that comes to rest at 0. */
    private void addOffsets(Pose pose) {
        float share = elapsed / duration, left = (1 - share) * (1 - share);
        for (int i = 0; i < offsets.length; i++) {
            add(pose, i, offsets[i].mul(left * (1 + 2 * share), change).fma(left * elapsed, offsetVelocities[i]), pose);
        }
    }

    private Vector3f difference(Pose to, Pose from, int index) {
        int joint = index / PARTS;
        return switch (index % PARTS) {
            case 0 -> to.translation(joint, change).sub(from.translation(joint, scratch));
            case 1 ->
                Rotations.toVector(
                        to.rotation(joint, turn).mul(from.rotation(joint, other).conjugate()), change);
            default -> to.scale(joint, change).sub(from.scale(joint, scratch));
        };
    }

    private void add(Pose from, int index, Vector3fc by, Pose dest) {
        int joint = index / PARTS;
        switch (index % PARTS) {
            case 0 ->
                dest.setTranslation(joint, from.translation(joint, scratch).add(by));
            case 1 -> dest.setRotation(joint, Rotations.fromVector(by, turn).mul(from.rotation(joint, other)));
            default -> dest.setScale(joint, from.scale(joint, scratch).add(by));
        }
    }
}
