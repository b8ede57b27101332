package dev.sinew.chain;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.ListSetting;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Lays a chain along a smooth curve from its base through some targets: a tail, a tentacle, a hose. Its error is the
 * distance from the tip to the last point, or to its place past that point if the chain is longer than the curve.
 */
public final class SplineIk extends Component<SplineIk> {
    /** As a share of the chain's length. */
    private static final float REACHED = 1e-3f;

    private final ValueSetting<Bone> base = settings.bone("base", "The first joint; the curve starts there");
    private final ValueSetting<Bone> tip = settings.bone("tip", "The last joint");
    private final ListSetting<TargetSetting> points = settings.list(
            "points",
            2,
            (list, index) -> list.target(index, "A point of the curve"),
            "Two or more targets, which the curve passes in order");
    private final NumberSetting stretch = settings.number(
            "stretch", 0, 0, 100, "The share by which the chain may grow or shrink to end on the last point");
    private final NumberSetting twist =
            settings.angle("twist", 0, -3600, 3600, "The tip's roll about the curve, spread along the chain");
    private final NumberSetting maxSpeed = settings.angle(
            "maxSpeed", 720, 0, Settings.UNBOUNDED, "Degrees a second by which a joint's turn may change; 0 is off");

    private @Nullable SplineSolver solver;

    /** Makes one that waits until its base, tip and points are set. */
    public SplineIk() {
        super("spline", 450, "Lays a chain along a curve through targets");
    }

    /** The chain from {@code base} down to {@code tip}, with no points yet. */
    public static SplineIk of(String base, String tip) {
        return new SplineIk().base(Bone.of(base)).tip(Bone.of(tip));
    }

    /** Sets the first joint, which stays where it is. */
    public SplineIk base(@Nullable Bone bone) {
        base.set(bone);
        return this;
    }

    /** Sets the last joint. */
    public SplineIk tip(@Nullable Bone bone) {
        tip.set(bone);
        return this;
    }

    /** Sets the two or more targets that the curve passes, in order. Another number of them allocates. */
    public SplineIk points(Target... targets) {
        points.resize(targets.length);
        for (int i = 0; i < targets.length; i++) {
            points.get(i).set(targets[i]);
        }
        return this;
    }

    /** Lets the chain's length be multiplied or divided by up to 1 + {@code share}, so that it ends on the last point. */
    public SplineIk stretch(float share) {
        stretch.set(share);
        return this;
    }

    /** Rolls the tip about the curve by this many radians, and each joint by its share of the chain's length. */
    public SplineIk twist(float radians) {
        twist.set(radians);
        return this;
    }

    /** Bounds how fast a joint's correction may change; 0 is no bound. */
    public SplineIk maxSpeed(float radiansPerSecond) {
        maxSpeed.set(radiansPerSecond);
        return this;
    }

    /**
     * A point of the last solve's curve in model space, for drawing; zero if there has been none.
     *
     * @param solved the pose that was solved
     * @param share from 0 at the base to 1 at the last point, with the same share for each span
     */
    public Vector3f curvePoint(Pose solved, float share, Vector3f dest) {
        return solver == null ? dest.zero() : solver.curvePoint(solved, Scalars.clamp(share, 0, 1), dest);
    }

    @Override
    protected int[] setUp(Rig rig) {
        Skeleton skeleton = rig.skeleton();
        int first = joint(base), last = joint(tip);
        solver = null;
        if (first == Skeleton.NONE || last == Skeleton.NONE) {
            return new int[0];
        }
        if (first == last || !skeleton.isAncestor(first, last)) {
            throw tip.error(skeleton.describe(last) + " is not below the base, " + skeleton.describe(first));
        }
        solver = points.size() == 0 ? null : new SplineSolver(skeleton, first, last, points.size());
        return skeleton.chain(first, last);
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        SplineSolver spline = solver;
        if (spline == null) {
            return waiting(points.size() == 0 ? "it has no points" : "the base or the tip is not set");
        }
        for (int i = 0; i < points.size(); i++) {
            if (!acquire(points.get(i))) {
                return false;
            }
            spline.point(pose, i, points.get(i).goal().position());
        }
        float maxTurn = isFresh() || maxSpeed.get() == 0 ? Float.POSITIVE_INFINITY : maxSpeed.get() * dt;
        return spline.solve(pose, stretch.get(), twist.get(), maxTurn)
                || skipped("the points make no curve, or the chain has no length");
    }

    @Override
    protected void measure(Pose pose) {
        if (solver != null) {
            float error = solver.error(pose);
            report(error, error <= REACHED * solver.length(pose), 1);
        }
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        if (solver != null) {
            solver.visitState(visitor);
        }
    }
}
