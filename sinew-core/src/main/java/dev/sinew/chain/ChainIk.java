package dev.sinew.chain;

import dev.sinew.InputException;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.ChainFollower;
import dev.sinew.solver.ChainSolver;
import dev.sinew.solver.ChainSolver.Method;
import dev.sinew.solver.chain.TurningJoints;
import java.util.stream.IntStream;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Puts the tip of a chain of any length on a target, within the rig's limits. Its error is in model units. */
public final class ChainIk extends Component<ChainIk> {
    private final ValueSetting<Bone> tip = settings.bone("tip", "The joint that goes to the target");
    private final TargetSetting target = settings.target("target", "Where the tip goes");
    private final ValueSetting<Bone> base = settings.bone("base", "The first joint that turns; or give bones");
    private final ValueSetting<Integer> bones = settings.value(
            "bones",
            Forms.integer(-1, 100_000),
            null,
            "How many ancestors of the tip turn; -1 is all but the root. With no base either, up to the nearest fork");
    private final TargetSetting pole = settings.target("pole", "A point that the chain bows toward");
    private final ValueSetting<Method> method = settings.value(
                    "solver", Forms.choice(Method.class), Method.AUTO, "How the turns are found")
            .live();
    private final ValueSetting<Integer> maxIterations = settings.value(
                    "maxIterations",
                    Forms.integer(1, 100_000),
                    ChainSolver.DEFAULT_ITERATIONS,
                    "The most iterations in a frame, restarts included")
            .live();
    private final NumberSetting tolerance = settings.number(
            "tolerance", ChainSolver.DEFAULT_TOLERANCE, 0, 1, "How near counts as reached, as a share of the chain");
    private final NumberSetting nudge =
            settings.number("nudge", 0.25f, 0.001f, 1, "The share of its turn that CCD gives a joint each time");
    private final ValueSetting<Boolean> useRotation =
            settings.value("useRotation", Forms.flag(), false, "Whether the tip also takes the target's rotation");
    private final ValueSetting<Vector3fc> plane = settings.value(
            "plane", Forms.direction(), null, "A normal in the character's space; joints turn about it alone");
    private final NumberSetting maxSpeed = settings.angle(
            "maxSpeed", 720, 0, Settings.UNBOUNDED, "How fast the correction may turn, in degrees a second; 0 is off");

    private @Nullable ChainSolver solver;
    private @Nullable ChainFollower follower;

    /** A chain with no tip yet. */
    public ChainIk() {
        super("chain", 400, "Puts the tip of a chain of any length on a target");
    }

    /** A chain between two slots or joints, by name; {@code base} is the first that turns. */
    public static ChainIk of(String base, String tip) {
        return new ChainIk().base(Bone.of(base)).tip(Bone.of(tip));
    }

    /** A chain of {@code bones} ancestors of a slot or joint; -1 is all but the root. */
    public static ChainIk of(String tip, int bones) {
        return new ChainIk().bones(bones).tip(Bone.of(tip));
    }

    /** Sets the joint that goes to the target; with null, the component waits. */
    public ChainIk tip(@Nullable Bone tip) {
        this.tip.set(tip);
        return this;
    }

    /** The first joint that turns. It excludes {@link #bones}. */
    public ChainIk base(@Nullable Bone base) {
        this.base.set(base);
        return this;
    }

    /** How many ancestors of the tip turn, or -1 for all but the root. It excludes {@link #base}. */
    public ChainIk bones(@Nullable Integer count) {
        bones.set(count);
        return this;
    }

    /** Where the tip goes, from the next solve on; null for nowhere. */
    public ChainIk target(@Nullable Target target) {
        return target(target, 0);
    }

    /** Changes to another target, or to none, over {@code seconds} and with no jump. */
    public ChainIk target(@Nullable Target target, float seconds) {
        this.target.set(target, seconds);
        return this;
    }

    /** A point that the chain bows toward. With none, it keeps the side that the animation gives it. */
    public ChainIk pole(@Nullable Target pole) {
        this.pole.set(pole);
        return this;
    }

    /** Chooses the algorithm; {@link Method#AUTO} by default. */
    public ChainIk solver(Method method) {
        this.method.set(method);
        return this;
    }

    /** The most iterations in a frame, restarts included. */
    public ChainIk maxIterations(int count) {
        maxIterations.set(count);
        return this;
    }

    /** How near counts as reached, as a share of the chain's length; 1e-4 by default. */
    public ChainIk tolerance(float share) {
        tolerance.set(share);
        return this;
    }

    /** The share of its turn that CCD gives a joint each time; 0.25 by default, since 1 curls the end. */
    public ChainIk nudge(float share) {
        nudge.set(share);
        return this;
    }

    /** Whether the tip also takes the target's rotation, if that has one. */
    public ChainIk useRotation(boolean use) {
        useRotation.set(use);
        return this;
    }

    /** Keeps the motion in 2D: joints turn only about this normal, in the character's space. Null frees them. */
    public ChainIk plane(@Nullable Vector3fc normal) {
        plane.set(normal);
        return this;
    }

    /** How fast a joint's correction may turn, in radians a second; two turns by default, and 0 is no bound. */
    public ChainIk maxSpeed(float radiansPerSecond) {
        maxSpeed.set(radiansPerSecond);
        return this;
    }

    @Override
    protected int[] setUp(Rig rig) {
        int end = joint(tip), first = joint(base);
        Integer count = bones.orNull();
        if (count != null && first != Skeleton.NONE) {
            throw bones.error("give either \"base\" or \"bones\", not both");
        }
        target.turns(end);
        solver = null;
        follower = null;
        if (end == Skeleton.NONE) {
            return new int[0];
        }
        TurningJoints choice = new TurningJoints(rig.limits(), humanoid().orElse(null), end);
        ChainSolver made;
        try {
            int[] joints = first != Skeleton.NONE
                    ? choice.from(first)
                    : count != null ? choice.counted(count) : choice.toFork();
            // A mere end marker, as on a robot's tool, is part of the last bone.
            boolean isJoint = rig.limits().has(end)
                    || rig.skeleton().children(end).length > 0
                    || humanoid().map(body -> body.slotOf(end)).isPresent();
            if (useRotation.get() && isJoint && joints.length > 0) {
                joints = IntStream.concat(IntStream.of(joints), IntStream.of(end))
                        .toArray();
            }
            made = new ChainSolver(rig.limits(), joints, end).plane(plane.orNull());
        } catch (InputException e) {
            throw (count != null ? bones : tip).error(String.valueOf(e.getMessage()));
        }
        solver = made;
        follower = new ChainFollower(made);
        return made.joints();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        ChainSolver solving = solver;
        ChainFollower following = follower;
        if (solving == null || following == null) {
            return waiting("the tip is not set");
        }
        if (!acquire(target)) {
            return false;
        }
        boolean hasPole = pole.update();
        if (hasPole && !pole.goal().isFinite()) {
            return skipped("the pole is not finite");
        }
        boolean oriented = useRotation.get() && target.goal().rotationShare() > 0;
        solving.method(method.get())
                .maxIterations(maxIterations.get())
                .tolerance(tolerance.get())
                .nudge(nudge.get())
                .pole(hasPole ? pole.goal().position() : null)
                .tipRotation(oriented ? target.goal().rotation() : null);
        if (isFresh()) {
            following.reset();
        }
        following.follow(pose, target.goal().position(), dt, maxSpeed.get());
        return true;
    }

    @Override
    protected void measure(Pose pose) {
        if (solver != null) {
            boolean reached = solver.measure(pose, target.goal().position());
            report(solver.error(), reached, solver.iterations());
        }
    }

    @Override
    protected TargetSetting mainTarget() {
        return target;
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        if (follower != null) {
            follower.visitState(visitor);
        }
    }
}
