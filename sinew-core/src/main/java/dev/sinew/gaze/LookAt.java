package dev.sinew.gaze;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Orientation;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Placement;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.DirectionDamper;
import dev.sinew.solver.LookAtSolver;
import dev.sinew.solver.SolverParts;
import dev.sinew.solver.internal.GazePlanner;
import dev.sinew.solver.internal.Planner;
import java.util.Objects;
import java.util.Optional;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Turns a head, with as much of the neck and spine as is asked for, toward a target. Its error is in radians. */
public final class LookAt extends Component<LookAt> {
    /** In radians. */
    private static final float REACHED = Trig.radians(0.1f);
    /** A direction within this cosine (8°) of a plane's normal cannot be aimed by turning in the plane. */
    private static final float ALONG_NORMAL = 0.99f;

    private final ValueSetting<Bone> bone =
            settings.bone("bone", "The bone that looks; the humanoid's head if not given");
    private final ValueSetting<Integer> bones = settings.value(
            "bones", Forms.integer(1, 10_000), 1, "How many joints share the turn: the bone, then its parents");
    private final TargetSetting target = settings.target("target", "What it looks at");
    private final ValueSetting<Vector3fc> forward = settings.value(
            "forward",
            Forms.direction(),
            null,
            "The way the bone looks, in its own space; by default where the face points at rest");
    private final ValueSetting<Vector3fc> up = settings.value(
            "up",
            Forms.direction(),
            null,
            "The bone's up, in its own space, which keeps it level; a humanoid's is found");
    private final NumberSetting maxAngle =
            settings.angle("maxAngle", 80, 0, 180, "How far the gaze may turn from the animated one, in degrees");
    private final NumberSetting smooth = settings.number(
            "smooth", 0, 0, Settings.UNBOUNDED, "Half-life in seconds with which the gaze trails the target");
    private final NumberSetting maxSpeed = settings.angle(
            "maxSpeed", 720, 0, Settings.UNBOUNDED, "How fast the correction may turn, in degrees a second; 0 is off");
    private final ValueSetting<Vector3fc> plane = settings.value(
            "plane", Forms.direction(), null, "Keeps the motion in 2D: a normal in the character's space");

    private final Target point = Target.inWorld();
    private final GazeSteering steering = new GazeSteering();
    private final DirectionDamper trail = new DirectionDamper();
    private boolean trailing;
    private @Nullable LookAtSolver solver;

    /** In a crowd's character, until it needs a solver of its own: a look-at like it, whose solver is only read. */
    private @Nullable LookAt model;

    private int joint = Skeleton.NONE;

    // The settings as last read, which spares a steady gaze looking at each of them.
    private float angle;
    private float halfLife;

    private final GazePlan plan = new GazePlan();
    private final Vector3f eye = new Vector3f();
    private final Vector3f goal = new Vector3f();

    /** A look-at for the head of whichever humanoid it is added to. */
    public LookAt() {
        super("lookAt", 600, "Turns a head, neck and spine toward a target");
    }

    /** A look-at for this humanoid's head. */
    public static LookAt of(Humanoid body) {
        return new LookAt().using(body);
    }

    /** A look-at for a slot or joint of this name. */
    public static LookAt of(String bone) {
        return new LookAt().bone(Bone.of(bone));
    }

    /** Sets the bone that looks; null is the humanoid's head. */
    public LookAt bone(@Nullable Bone bone) {
        this.bone.set(bone);
        return this;
    }

    /** How many joints share the turn: 1 (the default) is the head alone, and 3 brings neck and chest. */
    public LookAt bones(int count) {
        bones.set(count);
        return this;
    }

    /** What it looks at, from the next solve on; null for nothing. */
    public LookAt target(@Nullable Target target) {
        return target(target, 0);
    }

    /** Changes to another target, or to none, over {@code seconds} and with no jump. */
    public LookAt target(@Nullable Target target, float seconds) {
        this.target.set(target, seconds);
        return this;
    }

    /** Looks at a plain point in the world, in place of any target. It can be called every frame. */
    public LookAt point(Vector3fc world) {
        return target(point.position(world));
    }

    /** The way the bone looks, in its own space; null for where the face points at rest, or +Z on other rigs. */
    public LookAt forward(@Nullable Vector3fc axis) {
        forward.set(axis);
        return this;
    }

    /** The bone's up, in its own space, which keeps it level. With null, a humanoid's; others take the shortest turn. */
    public LookAt up(@Nullable Vector3fc axis) {
        up.set(axis);
        return this;
    }

    /** How far the gaze may turn from the animated one, in radians from 0 to π; 80° by default. */
    public LookAt maxAngle(float radians) {
        maxAngle.set(radians);
        return this;
    }

    /** The half-life in seconds with which the gaze trails the target; 0 by default. */
    public LookAt smooth(float halfLife) {
        smooth.set(halfLife);
        return this;
    }

    /** How fast the correction may turn, in radians a second; two turns by default, and 0 is no bound. */
    public LookAt maxSpeed(float radiansPerSecond) {
        maxSpeed.set(radiansPerSecond);
        return this;
    }

    /** Keeps the motion in 2D, about this normal in the character's space; null for 3D. */
    public LookAt plane(@Nullable Vector3fc normal) {
        plane.set(normal);
        return this;
    }

    @Override
    protected int[] setUp(Rig rig) {
        Optional<Humanoid> body = humanoid();
        joint = bone.orNull() != null
                ? joint(bone)
                : body.map(found -> found.joint(Slot.HEAD)).orElse(Skeleton.NONE);
        model = null;
        solver = null;
        if (joint == Skeleton.NONE) {
            return new int[0];
        }
        solver = newSolver();
        return solver.joints();
    }

    @Override
    @Internal
    protected boolean shareSetUp(LookAt model) {
        if (!model.plan.canPlan()) {
            return false;
        }
        this.model = model;
        joint = model.joint;
        return true;
    }

    private @Nullable LookAtSolver ownSolver() {
        if (model != null) {
            solver = model.newSolver();
            model = null;
        }
        return solver;
    }

    private LookAtSolver newSolver() {
        Rig rig = rig();
        Optional<Humanoid> body = humanoid();
        Vector3f way = new Vector3f();
        Pose standing = new Pose(rig.skeleton());
        body.ifPresent(found -> found.referencePose(standing));
        Orientation frame = standing.modelOrientation(joint, new Orientation());
        Vector3fc looks = forward.orNull();
        if (looks == null) {
            looks = frame.toInner(body.isPresent() ? body.get().forward(way) : way.set(0, 0, 1), new Vector3f());
        }
        if (facesOutOfPlane(frame.toOuter(looks, way))) {
            // A cut-out that is drawn side on looks along the plane.
            looks = frame.toInner(facesOutOfPlane(way.set(1, 0, 0)) ? way.set(0, 0, 1) : way, new Vector3f());
            if (forward.orNull() != null) {
                throw forward.error("it lies along the plane's normal, so no turn in the plane can aim it");
            }
        }
        Vector3fc top = up.orNull();
        if (top == null && body.isPresent()) {
            top = frame.toInner(body.get().up(way), new Vector3f());
        }
        LookAtSolver made;
        try {
            made = new LookAtSolver(rig.skeleton(), joint, bones.get(), looks, top);
        } catch (InputException e) {
            throw bones.error(String.valueOf(e.getMessage()));
        }
        return made.limits(rig.limits()).plane(plane.orNull());
    }

    private boolean facesOutOfPlane(Vector3fc direction) {
        Vector3fc normal = plane.orNull();
        return normal != null && Math.abs(normal.dot(direction)) > ALONG_NORMAL;
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        LookAtSolver turning = ownSolver();
        if (turning == null) {
            return waiting("the bone is not set, and the skeleton is no humanoid");
        }
        if (!findGoal(pose, dt)) {
            return false;
        }
        turning.maxAngle(angle).apply(pose, goal, steering);
        return true;
    }

    private boolean findGoal(Pose pose, float dt) {
        if (!acquire(target)) {
            return false;
        }
        if (!isSteady()) {
            steering.maxSpeed = maxSpeed.get();
            halfLife = smooth.get();
            angle = maxAngle.get();
        }
        goal.set(target.goal().position());
        trailing = halfLife > 0 && trailTarget(pose, dt);
        steering.frame(dt, isFresh());
        return true;
    }

    private void reportError(float error) {
        report(error, error <= REACHED, 1);
    }

    /** Swings the goal about the eye. The trail is kept in the world, so a character that turns keeps its gaze. */
    private boolean trailTarget(Pose pose, float dt) {
        Placement placement = rig().placement();
        placement.vectorToWorld(goal.sub(pose.modelPosition(joint, eye)), goal);
        float distance = goal.length();
        if (!Vectors.normalize(goal)) {
            goal.set(eye);
            return trailing && !isFresh();
        }
        Vector3fc trailed = trailing && !isFresh() ? trail.follow(goal, halfLife, dt) : trail.snap(goal);
        placement.vectorToModel(trailed.mul(distance, goal), goal).add(eye);
        return true;
    }

    @Override
    protected void measure(Pose pose) {
        LookAtSolver turning = ownSolver();
        if (turning != null) {
            reportError(turning.error(pose, target.goal().position()));
        }
    }

    @Override
    protected TargetSetting mainTarget() {
        return target;
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        steering.visitState(visitor);
        trail.visitState(visitor);
        trailing = visitor.flag(trailing);
    }

    @Override
    @Internal
    protected Planner planner() {
        return plan;
    }

    private final class GazePlan implements GazePlanner {
        @Override
        public boolean canPlan() {
            return model != null || (solver != null && SolverParts.isBare(solver));
        }

        @Override
        public LookAtSolver solver() {
            return Objects.requireNonNull(model != null ? model.solver : solver);
        }

        @Override
        public Memory steering() {
            return steering;
        }

        @Override
        public float maxAngle() {
            return angle;
        }

        @Override
        public boolean plansFromPose() {
            return smooth.get() > 0;
        }

        @Override
        public boolean plan(Pose pose, float dt, Vector3f dest) {
            boolean found = findGoal(pose, dt);
            dest.set(goal);
            return found;
        }

        @Override
        public void measured(float error) {
            reportError(error);
        }
    }
}
