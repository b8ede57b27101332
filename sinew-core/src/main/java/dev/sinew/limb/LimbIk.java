package dev.sinew.limb;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.limb.internal.Clavicle;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Goal;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.Value;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limbs;
import dev.sinew.solver.TwoBoneSolver;
import dev.sinew.solver.internal.Planner;
import dev.sinew.solver.internal.ReachPlanner;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Holds a hand or foot on a target, by closed-form two-bone IK. With no pole the limb bends the way that the clip bends
 * it, or the natural way when straight. Its error is the distance from the grip point to the target, in model units.
 */
public final class LimbIk extends Component<LimbIk> {
    /** In limb lengths. */
    private static final float REACHED = 1e-4f;

    private static final Vector3fc NO_GRIP = new Vector3f();
    private static final Form<Integer> SIDE =
            Forms.of(Value::integer, side -> side, Map.of("enum", List.of(1, -1)), LimbIk::checkSide);

    private final ValueSetting<Bone> tip = settings.bone("tip", "The hand or foot");
    private final ValueSetting<Bone> middle =
            settings.bone("middle", "The elbow or knee; by default the humanoid's, else the tip's parent");
    private final ValueSetting<Bone> upper =
            settings.bone("upper", "The upper arm or thigh; by default the humanoid's, else the middle joint's parent");
    private final TargetSetting target = settings.target("target", "Where the tip goes");
    private final TargetSetting pole = settings.target("pole", "What the elbow or knee points toward");
    private final NumberSetting rotationWeight = settings.number(
            "rotationWeight",
            Settings.AUTOMATIC,
            0,
            1,
            "How far the tip takes the target's rotation; by default 1 if the target has one, else 0");
    private final ValueSetting<Quaternionfc> rotationOffset = settings.value(
                    "rotationOffset",
                    Forms.rotation(),
                    new Quaternionf(),
                    "The tip's rotation relative to the target's")
            .live();
    private final ValueSetting<Vector3fc> gripPoint = settings.value(
                    "gripPoint",
                    Forms.vector(),
                    new Vector3f(),
                    "The point that lands on the target, such as the palm: along the tip's axes, in scene units")
            .live();
    private final NumberSetting softness = settings.number(
            "softness", 0, 0, 1, "The share of the limb's length over which it eases into full extension");
    private final NumberSetting stretch = settings.number(
            "stretch", 0, 0, Settings.UNBOUNDED, "The share of its length by which it may grow to reach");
    private final ValueSetting<Boolean> clavicle =
            settings.value("clavicle", Forms.flag(), false, "Whether the clavicle helps with a far or high reach");
    private final NumberSetting followTip = settings.number(
            "followTip", 0, 0, 1, "How far the knee follows the foot's yaw, or the elbow the hand's roll");
    private final ValueSetting<Vector3fc> plane = settings.value(
            "plane", Forms.direction(), null, "Keeps the motion in 2D: a normal in the character's space");
    private final ValueSetting<Integer> bendSide = settings.value(
            "bendSide", SIDE, null, "In a plane, 1 flexes counter-clockwise about the normal and -1 clockwise");
    private final NumberSetting maxSpeed = settings.angle(
            "maxSpeed",
            1440,
            0,
            Settings.UNBOUNDED,
            "How fast limits may make it swing over, in degrees a second; 0 is off");

    private @Nullable GripSolver gripSolver;

    /** In a crowd's character, until it needs a solver of its own: a limb like it, whose bare solver is only read. */
    private @Nullable LimbIk model;

    private @Nullable LimbSpeedLimiter speedLimiter;

    // The settings as last read, which spares a steady limb looking at each of them.
    private boolean mayHavePole;
    private Vector3fc grip = NO_GRIP;
    private float givenTurnWeight;
    private float currentSoftness;

    private float lastReach;
    private final LimbPlan plan = new LimbPlan();
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3f scratch = new Vector3f();

    /** A limb with no tip yet. */
    public LimbIk() {
        super("limb", 700, "Holds a hand or foot on a target");
    }

    /** The arm or leg that ends in this hand or foot. */
    public static LimbIk of(Humanoid body, Slot handOrFoot) {
        return new LimbIk().using(body).tip(Bone.of(handOrFoot));
    }

    /** The limb that ends in the slot or joint of this name. */
    public static LimbIk of(String tip) {
        return new LimbIk().tip(Bone.of(tip));
    }

    /** Sets the hand or foot; with null, the component waits. */
    public LimbIk tip(@Nullable Bone bone) {
        tip.set(bone);
        return this;
    }

    /** The elbow or knee; null for the humanoid's, else the tip's parent. */
    public LimbIk middle(@Nullable Bone bone) {
        middle.set(bone);
        return this;
    }

    /** The upper arm or thigh; null for the humanoid's, else the middle joint's parent. */
    public LimbIk upper(@Nullable Bone bone) {
        upper.set(bone);
        return this;
    }

    public Optional<Target> target() {
        return Optional.ofNullable(target.orNull());
    }

    /** Where the tip goes, from the next solve on; null for nowhere. */
    public LimbIk target(@Nullable Target target) {
        return target(target, 0);
    }

    /** Changes to another target, or to none, over {@code seconds} and with no jump. */
    public LimbIk target(@Nullable Target target, float seconds) {
        this.target.set(target, seconds);
        return this;
    }

    public Optional<Target> pole() {
        return Optional.ofNullable(pole.orNull());
    }

    /** What the elbow or knee points toward. */
    public LimbIk pole(@Nullable Target pole) {
        this.pole.set(pole);
        return this;
    }

    /** From 0, the animated wrist, to 1, the target's rotation. Until set, it is 1 if the target has a rotation. */
    public LimbIk rotationWeight(float weight) {
        rotationWeight.set(weight);
        return this;
    }

    /** The tip's rotation relative to the target's. */
    public Quaternionfc rotationOffset() {
        return rotationOffset.get();
    }

    /** The tip's rotation relative to the target's: tip = target × offset. */
    public LimbIk rotationOffset(Quaternionfc offset) {
        rotationOffset.set(offset);
        return this;
    }

    /** The point that lands on the target, such as the palm: along the tip's axes, in model units. */
    public LimbIk gripPoint(Vector3fc point) {
        gripPoint.set(point);
        return this;
    }

    /** The share of the limb's length, from 0 to 1, over which it eases into full extension instead of snapping. */
    public LimbIk softness(float share) {
        softness.set(share);
        return this;
    }

    /** The share of its length by which the limb may grow to reach: 0.1 is a tenth. The joints move apart. */
    public LimbIk stretch(float share) {
        stretch.set(share);
        return this;
    }

    /** Whether the clavicle, or on other rigs the upper joint's parent, turns to help with a far or high reach. */
    public LimbIk clavicle(boolean helps) {
        clavicle.set(helps);
        return this;
    }

    /** From 0 to 1, how far the knee follows the yaw that the target gives the foot, or the elbow the hand's roll. */
    public LimbIk followTip(float weight) {
        followTip.set(weight);
        return this;
    }

    /** Keeps the motion in 2D, about this normal in the character's space; null for 3D. */
    public LimbIk plane(@Nullable Vector3fc normal) {
        plane.set(normal);
        return this;
    }

    /** In a plane, 1 flexes counter-clockwise about the normal and -1 clockwise, before any flip; 0 leaves it open. */
    public LimbIk bendSide(int side) {
        bendSide.set(side == 0 ? null : side);
        return this;
    }

    /** How fast a joint turns where its limit would make it jump, in radians a second; 1440° by default, 0 is off. */
    public LimbIk maxSpeed(float radiansPerSecond) {
        maxSpeed.set(radiansPerSecond);
        return this;
    }

    /**
     * Sets the rotation offset so that the target, as it stands, gives the tip the rotation that it has in {@code
     * pose}. Unless the rotation weight was set, it becomes 1.
     *
     * @throws InputException if the limb is in no rig, or has no tip or target yet
     */
    public LimbIk keepTipRotation(Pose pose) {
        int end = readyLimb().solver.tip();
        if (!target.update() || !target.goal().isFinite()) {
            throw target.error("there is no target to keep the rotation against. Set one first.");
        }
        Quaternionf undo = target.goal().rotation().conjugate(new Quaternionf());
        rotationOffset.set(undo.mul(pose.modelRotation(end, rotation)));
        return rotationWeight.isGiven() ? this : rotationWeight(1);
    }

    /**
     * Gives the limb a new target and pole, in the character's space, that leave {@code pose} as it is. The target is
     * at the grip point. The pole is at the elbow or knee or, if the limb is too straight to tell by that, out from it.
     *
     * @throws InputException if the limb is in no rig, or has no tip yet
     */
    public LimbIk makeTargetAndPole(Pose pose) {
        GripSolver limb = readyLimb();
        Quaternionf turn = pose.modelRotation(limb.solver.tip(), new Quaternionf());
        turn.mul(rotationOffset.get().conjugate(rotation));
        target(Target.inCharacterSpace()
                .position(limb.gripPosition(pose, gripPoint.get(), scratch))
                .rotation(turn));
        return pole(Target.inCharacterSpace().position(Poles.keeping(pose, limb.solver)));
    }

    /** A model-space pole, one limb's length out, that leaves the limb as {@code pose} has it; empty with no tip. */
    @Internal
    public Optional<Vector3f> restingPole(Pose pose) {
        return Optional.ofNullable(ownLimb()).map(limb -> Poles.farOut(pose, limb.solver));
    }

    private GripSolver readyLimb() {
        GripSolver limb = ownLimb();
        if (limb == null) {
            throw tip.error("the limb needs a tip, and to be in a rig, first");
        }
        return limb;
    }

    private @Nullable GripSolver ownLimb() {
        if (model != null) {
            gripSolver = model.newSolver();
            model = null;
            readSettings();
        }
        return gripSolver;
    }

    private static Integer checkSide(Integer side) {
        if (Math.abs(side) != 1) {
            throw new InputException(side + " is no side: it must be 1 or -1");
        }
        return side;
    }

    /** How far the target was in the last solve, in limb lengths: above 1 it was out of reach. */
    public float reach() {
        catchUp();
        return lastReach;
    }

    @Override
    protected int[] setUp(Rig rig) {
        target.turns(joint(tip));
        model = null;
        speedLimiter = null;
        lastReach = 0;
        gripSolver = newSolver();
        if (gripSolver == null) {
            return new int[0];
        }
        speedLimiter = LimbSpeedLimiter.find(rig.limits(), gripSolver.solver);
        return gripSolver.joints();
    }

    @Override
    @Internal
    protected boolean shareSetUp(LimbIk model) {
        if (model.plan.limbs() == 0) {
            return false;
        }
        this.model = model;
        target.turns(model.readyLimb().solver.tip());
        return true;
    }

    /** Null while the tip is not set. */
    private @Nullable GripSolver newSolver() {
        Rig rig = rig();
        int end = joint(tip), bends = joint(middle), swings = joint(upper);
        if (end == Skeleton.NONE) {
            return null;
        }
        Humanoid body = humanoid().orElse(null);
        TwoBoneSolver solver;
        try {
            solver = Limbs.endingAt(rig.skeleton(), body, end, bends, swings);
        } catch (InputException e) {
            throw tip.error(String.valueOf(e.getMessage()));
        }
        solver.limits(rig.limits()).plane(plane.orNull(), Objects.requireNonNullElse(bendSide.orNull(), 0));
        Clavicle helper = clavicle.get() ? Clavicle.find(rig.limits(), body, solver, plane.orNull()) : null;
        return new GripSolver(solver, rig.limits(), plane.orNull(), helper);
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        GripSolver limb = ownLimb();
        if (limb == null) {
            return waiting("the tip is not set");
        }
        if (!acquireGoals()) {
            return false;
        }
        Goal goal = target.goal();
        float turn = turnWeight(goal);
        Quaternionfc turned = turn > 0 ? tipRotation(goal) : goal.rotation();
        if (speedLimiter != null) {
            speedLimiter.measureInput(pose, goal.position(), turn > 0 ? turned : null, polePosition());
        }
        limb.apply(pose, goal.position(), turned, turn, grip, polePosition());
        lastReach = limb.solver.reach();
        if (speedLimiter != null) {
            speedLimiter.limitSpeed(pose, isFresh() ? 0 : maxSpeed.get(), dt);
        }
        return true;
    }

    private boolean acquireGoals() {
        if (!isSteady()) {
            readSettings();
        }
        if (!acquire(target)) {
            return false;
        }
        if (mayHavePole) {
            if (pole.update() && !pole.goal().isFinite()) {
                return skipped("the pole is not finite");
            }
            mayHavePole = pole.orNull() != null || pole.presence() > 0;
        }
        return true;
    }

    private void readSettings() {
        currentSoftness = softness.get();
        if (gripSolver != null) {
            gripSolver.options(currentSoftness, stretch.get(), followTip.get());
        }
        givenTurnWeight = rotationWeight.get();
        grip = gripPoint.get().lengthSquared() == 0 ? NO_GRIP : gripPoint.get();
        mayHavePole = true;
    }

    private float turnWeight(Goal goal) {
        return Float.isNaN(givenTurnWeight) ? Scalars.clamp(goal.rotationShare(), 0, 1) : givenTurnWeight;
    }

    private Quaternionfc tipRotation(Goal goal) {
        return goal.rotation().mul(rotationOffset.get(), rotation);
    }

    private @Nullable Vector3fc polePosition() {
        return mayHavePole && pole.presence() > 0 ? pole.goal().position() : null;
    }

    private void reportError(float error, float length) {
        report(error, error <= REACHED * length, 1);
    }

    @Override
    @Internal
    protected float holdOn(int joint) {
        return gripSolver != null && gripSolver.solver.tip() == joint ? target.presenceOffBody() : 0;
    }

    @Override
    protected void measure(Pose pose) {
        if (gripSolver != null) {
            reportError(gripSolver.error(pose, grip, target.goal().position()), gripSolver.solver.length(pose));
        }
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        if (speedLimiter != null) {
            speedLimiter.visitState(visitor);
        }
    }

    @Override
    protected TargetSetting mainTarget() {
        return target;
    }

    @Override
    @Internal
    protected Planner planner() {
        return plan;
    }

    private final class LimbPlan implements ReachPlanner {
        @Override
        public int limbs() {
            boolean bare = model != null || (gripSolver != null && gripSolver.isBare());
            return bare
                            && stretch.get() == 0
                            && followTip.get() == 0
                            && gripPoint.get().lengthSquared() == 0
                    ? 1
                    : 0;
        }

        @Override
        public TwoBoneSolver solver(int limb) {
            return (model != null ? model : LimbIk.this).readyLimb().solver;
        }

        @Override
        public boolean plansFromPose() {
            return false;
        }

        @Override
        public boolean plan(Pose pose, float dt, Jobs jobs) {
            if (!acquireGoals()) {
                return false;
            }
            Goal goal = target.goal();
            jobs.bend(0, goal.position(), polePosition(), currentSoftness);
            float turn = LimbIk.this.turnWeight(goal);
            if (turn > 0) {
                jobs.turnTip(0, tipRotation(goal), turn);
            }
            return true;
        }

        @Override
        public float softness() {
            return currentSoftness;
        }

        @Override
        public float turnWeight() {
            return givenTurnWeight;
        }

        @Override
        public Quaternionfc tipOffset() {
            return rotationOffset.get();
        }

        @Override
        public void measured(float error, float length, float reach) {
            reportError(error, length);
            lastReach = reach;
        }
    }
}
