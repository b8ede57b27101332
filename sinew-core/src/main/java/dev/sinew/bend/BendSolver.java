package dev.sinew.bend;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Shares a bend and a twist among the joints of a chain, on top of the pose. It keeps no history, and solving allocates
 * nothing. Its <em>angles</em> are radians about the bend frame's X and Y, and the twist about its Z, in one vector.
 */
public final class BendSolver {
    private final Skeleton skeleton;
    private final int[] chain;
    /** How far along the chain each joint lies at rest, from 0 to 1. */
    private final float[] places;

    private final float[] shares;
    /** The bend frame, as each joint carries it in its own space. */
    private final Orientation[] frames;

    private float shape = -1;
    private int twistBones;
    private float propagation = 1;
    private int alignBones;
    private Limits limits;
    private @Nullable BendClip xClip;
    private @Nullable BendClip yClip;
    private int[] moved;
    private float[] incoming;

    // Each joint's frame in its parent's space, and the frame that it bends about as seen from its own.
    private final Orientation[] inParent;
    private final Quaternionf[] bendAxes;
    private final CurveFit fit = new CurveFit(this);
    private final Orientation frame = new Orientation();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf other = new Quaternionf();
    private final Vector3f axis = new Vector3f();

    /**
     * A solver that bends all joints from {@code base} to {@code tip} alike, with no twist and no limits.
     *
     * @param axes the bend frame at rest, in model space, with Z along the chain
     */
    public BendSolver(Skeleton skeleton, int base, int tip, Quaternionfc axes) {
        this.skeleton = skeleton;
        chain = skeleton.chain(base, tip);
        Pose rest = new Pose(skeleton);
        places = places(rest, chain);
        shares = new float[chain.length];
        frames = new Orientation[chain.length];
        inParent = new Orientation[chain.length];
        bendAxes = new Quaternionf[chain.length];
        for (int i = 0; i < chain.length; i++) {
            rest.modelOrientation(chain[i], frame);
            frames[i] = new Orientation().set(frame.toInner(axes, turn), frame.mirrored());
            inParent[i] = new Orientation();
            bendAxes[i] = new Quaternionf();
        }
        limits = Limits.none(skeleton);
        moved = chain;
        incoming = new float[moved.length * Pose.STRIDE];
        shape(10);
    }

    private static float[] places(Pose rest, int[] chain) {
        float[] places = new float[chain.length];
        for (int i = 1; i < chain.length; i++) {
            Vector3f link = BendFrame.span(rest, chain[0], chain[i]);
            places[i] = places[i - 1] + link.distance(BendFrame.span(rest, chain[0], chain[i - 1]));
        }
        float length = places[chain.length - 1];
        for (int i = 1; i < chain.length; i++) {
            places[i] = length > 0 ? places[i] / length : i / (chain.length - 1f);
        }
        return places;
    }

    /** The joints that it may change, in a new array: the chain's, and those that its clips move. */
    public int[] joints() {
        return moved.clone();
    }

    /** Where the bend lies: 0 is all at the base, 5 falls to nothing at the tip, 10 is even, and 20 is all at the tip. */
    public BendSolver shape(float shape) {
        if (!(shape >= 0 && shape <= 20)) {
            throw new InputException(shape + " is out of range: it must be from 0 to 20");
        }
        if (shape != this.shape) {
            this.shape = shape;
            share(Math.min(shape, 20 - shape) / 5, shape > 10);
        }
        return this;
    }

    /** The ramp falls from 1 at the heavy end: to 0 at {@code spread} along the chain, or to spread - 1 at the other. */
    private void share(float spread, boolean fromTip) {
        int heavy = fromTip ? chain.length - 1 : 0;
        float sum = 0;
        for (int i = 0; i < chain.length; i++) {
            float away = Math.abs(places[i] - places[heavy]);
            float fall = spread >= 1 ? away * (2 - spread) : away < spread ? away / spread : 1;
            shares[i] = i == heavy ? 1 : 1 - fall;
            sum += shares[i];
        }
        for (int i = 0; i < chain.length; i++) {
            shares[i] /= sum;
        }
    }

    /** Each of the {@code bones} - 1 joints below the tip takes propagation / bones of the twist, and the tip the rest. */
    public BendSolver twist(int bones, float propagation) {
        if (!(propagation >= 0 && propagation <= 1)) {
            throw new InputException(propagation + " is out of range: it must be from 0 to 1");
        }
        twistBones = count(bones, chain.length, "the joints from base to tip");
        this.propagation = propagation;
        return this;
    }

    /** Has this many joints below the tip bend about the tip's axes instead of their own. */
    public BendSolver alignBones(int bones) {
        alignBones = count(bones, chain.length - 1, "the chain's joints below the tip");
        return this;
    }

    private static int count(int bones, int most, String what) {
        if (bones < 0 || bones > most) {
            throw new InputException(bones + " is out of range: it must be from 0 to " + most + ", " + what);
        }
        return bones;
    }

    /** Keeps the chain's joints within these limits. */
    public BendSolver limits(Limits limits) {
        this.limits = limits;
        return this;
    }

    /** Takes the bend about X from a clip that runs from the angle {@code min} to {@code max}; null for none. */
    public BendSolver xClip(@Nullable Clip clip, float min, float max) {
        xClip = bendClip(clip, min, max);
        return findMoved();
    }

    /** As {@link #xClip}, for the bend about Y. */
    public BendSolver yClip(@Nullable Clip clip, float min, float max) {
        yClip = bendClip(clip, min, max);
        return findMoved();
    }

    /** Moves the ranges of the clips that it has, without allocating. */
    void clipRanges(float xMin, float xMax, float yMin, float yMax) {
        if (xClip != null) {
            xClip.range(xMin, xMax);
        }
        if (yClip != null) {
            yClip.range(yMin, yMax);
        }
    }

    private @Nullable BendClip bendClip(@Nullable Clip clip, float min, float max) {
        if (clip != null && !clip.skeleton().names().equals(skeleton.names())) {
            throw new InputException("the clip \"" + clip.name() + "\" was made for another skeleton");
        }
        return clip == null ? null : new BendClip(clip, min, max);
    }

    private BendSolver findMoved() {
        IntStream keyed = Stream.of(xClip, yClip).filter(Objects::nonNull).flatMapToInt(BendClip::joints);
        moved = IntStream.concat(Arrays.stream(chain), keyed)
                .distinct()
                .sorted()
                .toArray();
        incoming = new float[moved.length * Pose.STRIDE];
        return this;
    }

    /** Bends and twists the chain by these angles. If they are not finite, it leaves the pose. */
    public void solve(Pose pose, Vector3fc angles) {
        if (Float.isFinite(angles.lengthSquared())) {
            begin(pose);
            bend(pose, angles.x(), angles.y(), angles.z());
        }
    }

    /**
     * Bends the chain so that, seen from {@code eye}, its tip lies in {@code direction}, or as near to that as it comes.
     * Both are in model space.
     *
     * @param angles the bend that the search starts from, and the twist
     * @return how many rounds the search took
     */
    public int fit(Pose pose, Vector3fc angles, Vector3fc eye, Vector3fc direction) {
        if (!Float.isFinite(angles.lengthSquared())) {
            return 0;
        }
        begin(pose);
        return refit(pose, angles, eye, direction);
    }

    /** As {@link #fit}, but from the pose that came in last. */
    int refit(Pose pose, Vector3fc angles, Vector3fc eye, Vector3fc direction) {
        float largest = 0;
        for (float share : shares) {
            largest = Math.max(largest, share);
        }
        // The tip's own share turns it and does not move it. No joint folds right back, nor does the chain coil.
        float leverage = xClip != null || yClip != null ? 1 : 1 - shares[chain.length - 1];
        return fit.solve(pose, angles, eye, direction, leverage, Trig.PI * Math.min(2, 1 / largest));
    }

    CurveFit lastFit() {
        return fit;
    }

    int parent() {
        return skeleton.parent(chain[0]);
    }

    int tip() {
        return chain[chain.length - 1];
    }

    /** Takes the pose as the one that {@link #bend} starts from. */
    private void begin(Pose pose) {
        for (int i = 0; i < moved.length; i++) {
            System.arraycopy(pose.locals(), moved[i] * Pose.STRIDE, incoming, i * Pose.STRIDE, Pose.STRIDE);
        }
        for (int i = 0; i < chain.length; i++) {
            carry(pose.appendLocal(chain[i], inParent[i].identity()), frames[i]);
            bendAxes[i].identity();
        }
        int last = chain.length - 1;
        for (int i = last - alignBones; i < last; i++) {
            carry(pose.modelOrientation(chain[last], frame), frames[last]);
            turn.set(frame.rotation());
            carry(pose.modelOrientation(chain[i], frame), frames[i]).toInner(turn, bendAxes[i]);
        }
    }

    private Orientation carry(Orientation outer, Orientation inner) {
        return outer.set(outer.toOuter(inner.rotation(), other), outer.mirrored() != inner.mirrored());
    }

    /** Sets the pose to the one that came in, with this bend. */
    void bend(Pose pose, float x, float y, float twist) {
        for (int i = 0; i < moved.length; i++) {
            System.arraycopy(incoming, i * Pose.STRIDE, pose.locals(), moved[i] * Pose.STRIDE, Pose.STRIDE);
            pose.changed(moved[i]);
        }
        turnJoints(pose, xClip == null ? x : 0, yClip == null ? y : 0, twistBones > 0 ? twist : 0);
        if (xClip != null) {
            xClip.add(pose, x);
        }
        if (yClip != null) {
            yClip.add(pose, y);
        }
        for (int joint : chain) {
            limits.clampSoftly(pose, joint, turn);
        }
    }

    private void turnJoints(Pose pose, float x, float y, float twist) {
        int last = chain.length - 1;
        float twisted = 0;
        for (int i = 0; i <= last; i++) {
            float roll = i == last ? twist - twisted : last - i < twistBones ? propagation * twist / twistBones : 0;
            Rotations.rotate(bendAxes[i], axis.set(x * shares[i], y * shares[i], 0), axis);
            if (axis.lengthSquared() > 0 || roll != 0) {
                // The twist below is taken out of the axis, so that a twisted chain still bends in one plane.
                Rotations.unrotate(Rotations.axisAngle(0, 0, 1, twisted, other), axis, axis);
                Rotations.fromVector(axis, turn).mul(Rotations.axisAngle(0, 0, 1, roll, other));
                pose.turnInParent(chain[i], inParent[i].turnToOuter(turn, turn));
            }
            twisted += roll;
        }
    }
}
