package dev.sinew.gaze;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Orientation;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Goal;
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
import dev.sinew.solver.chain.TurningJoints;
import dev.sinew.solver.gaze.AimSolver;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Aims a bone, or a muzzle that it carries, at a target: finds a follow point, moves the chain part of the way there,
 * and turns the bone. Its error is in radians.
 */
public final class Aim extends Component<Aim> {
    /** What happens to the follow point as the target comes close. */
    public enum Correction {
        /** It stays on the line from the base to the target. */
        NONE,
        /** It moves toward where the incoming pose has the bone. */
        CURRENT_POSE,
        /** It turns about the base by the correction angle. */
        ANGLE
    }

    /** In radians. */
    private static final float REACHED = Trig.radians(0.1f);

    /** The least sine of the angle between up and forward that tells a roll. */
    private static final float MIN_UP_SINE = 0.01f;

    private final ValueSetting<Bone> bone = settings.bone("bone", "The bone that turns to face the target");
    private final ValueSetting<Bone> base =
            settings.bone("base", "The first joint of the chain that follows the target; none and the bone only turns");
    private final TargetSetting target = settings.target("target", "What it aims at");
    private final ValueSetting<Vector3fc> forward = settings.value(
            "forward", Forms.direction(), null, "The way it aims, in its own space or indirect's; along the bone");
    private final ValueSetting<Vector3fc> up = settings.value(
            "up", Forms.direction(), null, "Its top, in the same space as forward, which is kept from rolling");
    private final ValueSetting<Vector3fc> plane = settings.value(
            "plane", Forms.direction(), null, "A normal in the character's space; joints turn about it alone");
    private final NumberSetting safeZone = settings.number(
            "safeZone", 0, 0, Settings.UNBOUNDED, "A target nearer to the base than this counts as pushed out to it");
    private final NumberSetting optimalDistance = settings.number(
            "optimalDistance",
            Settings.AUTOMATIC,
            0,
            Settings.UNBOUNDED,
            "How far short of the target the follow point lies; the bone's length if not given");
    private final ValueSetting<Correction> correction = settings.value(
                    "correction",
                    Forms.choice(Correction.class),
                    Correction.NONE,
                    "What happens to the follow point as the target comes close")
            .live();
    private final NumberSetting correctionAngle = settings.angle(
            "correctionAngle", 0, -180, 180, "The most by which \"angle\" turns the follow point, in degrees");
    private final NumberSetting followRatio =
            settings.number("followRatio", 0.5f, 0, 1, "How much of the way to the follow point the bone goes");
    private final ValueSetting<Integer> bones = settings.value(
            "bones", Forms.integer(1, 10_000), 1, "How many joints share the facing turn: the bone, then its parents");
    private final ValueSetting<Muzzle> indirect =
            settings.value("indirect", Muzzle.FORM, null, "A descendant, or a target on one, that aims for the bone");
    private final NumberSetting maxSpeed = settings.angle(
            "maxSpeed", 720, 0, Settings.UNBOUNDED, "How fast the correction may turn, in degrees a second; 0 is off");

    private @Nullable AimSpeedLimiter speedLimiter;
    private @Nullable FollowPoint followPoint;
    private @Nullable ChainFollower follower;
    private @Nullable Target muzzle;
    private int joint = Skeleton.NONE;
    private int carrier = Skeleton.NONE;

    @Internal
    private float boneLength;

    private final Vector3f extent = new Vector3f();
    private final Vector3f aimAxis = new Vector3f();

    // The ray, in the bone's own space.
    private final Vector3f origin = new Vector3f();
    private final Vector3f direction = new Vector3f();
    private final Vector3f top = new Vector3f();

    private final Goal muzzleGoal = new Goal();
    private final Orientation frame = new Orientation();
    private final Vector3f scratch = new Vector3f();

    /** An aim with no bone yet. */
    public Aim() {
        super("aim", 500, "Aims a bone or a muzzle at a target, with a chain that follows");
    }

    /** An aim for a part of this humanoid. */
    public static Aim of(Humanoid body, Slot bone) {
        return new Aim().using(body).bone(Bone.of(bone));
    }

    /** An aim for a slot or joint of this name. */
    public static Aim of(String bone) {
        return new Aim().bone(Bone.of(bone));
    }

    /** Sets the bone that turns toward the target; with null, the component waits. */
    public Aim bone(@Nullable Bone bone) {
        this.bone.set(bone);
        return this;
    }

    /** The first joint of the chain that follows the target; with null the bone only turns. */
    public Aim base(@Nullable Bone base) {
        this.base.set(base);
        return this;
    }

    /** What it aims at, from the next solve on; null for nothing. */
    public Aim target(@Nullable Target target) {
        return target(target, 0);
    }

    /** Changes to another target, or to none, over {@code seconds} and with no jump. */
    public Aim target(@Nullable Target target, float seconds) {
        this.target.set(target, seconds);
        return this;
    }

    /** The way it aims, in the space of the bone or of what aims for it; null for along the bone. */
    public Aim forward(@Nullable Vector3fc axis) {
        forward.set(axis);
        return this;
    }

    /**
     * Its top, in the same space as {@link #forward}. It is kept toward the character's up, so that a weapon does not
     * roll. With null the turn is the shortest.
     */
    public Aim up(@Nullable Vector3fc axis) {
        up.set(axis);
        return this;
    }

    /** Keeps the motion in 2D: joints turn only about this normal, in the character's space. Null frees them. */
    public Aim plane(@Nullable Vector3fc normal) {
        plane.set(normal);
        return this;
    }

    /** A target within this radius of the base, in model units, counts as pushed straight out to it. */
    public Aim safeZone(float radius) {
        safeZone.set(radius);
        return this;
    }

    /** The radius of the safe zone about the base, in model units. */
    public float safeZone() {
        return safeZone.get();
    }

    /** How far short of the target the follow point lies, in model units; the bone's length by default. */
    public Aim optimalDistance(float distance) {
        optimalDistance.set(distance);
        return this;
    }

    /** The radius about the bone, or about what aims for it, at which it would keep the target, in model units. */
    public float optimalDistance() {
        return optimalDistance.orElse(boneLength);
    }

    /** The bone's length in model units, which is the optimal distance unless one is set. */
    @Internal
    public float boneLength() {
        return boneLength;
    }

    /** Chooses how the follow point is moved when the target is close. */
    public Aim correction(Correction method) {
        correction.set(method);
        return this;
    }

    /** The most by which {@link Correction#ANGLE} turns the follow point, in radians from -π to π. */
    public Aim correctionAngle(float radians) {
        correctionAngle.set(radians);
        return this;
    }

    /** How much of the way to the follow point the bone goes, from 0 to 1; a half by default. */
    public Aim followRatio(float ratio) {
        followRatio.set(ratio);
        return this;
    }

    /** How many joints share the facing turn: the bone, then its parents. */
    public Aim bones(int count) {
        bones.set(count);
        return this;
    }

    /** Has a target that rides on the bone or a descendant aim for it, as a muzzle does; null for the bone itself. */
    public Aim indirect(@Nullable Target muzzle) {
        indirect.set(muzzle == null ? null : new Muzzle(null, muzzle));
        return this;
    }

    /** Has a descendant aim for the bone. */
    public Aim indirectBone(Bone descendant) {
        indirect.set(new Muzzle(descendant, null));
        return this;
    }

    /** How fast the correction may turn, in radians a second; two turns by default, and 0 is no bound. */
    public Aim maxSpeed(float radiansPerSecond) {
        maxSpeed.set(radiansPerSecond);
        return this;
    }

    /** The follow point of the last solve, in model space. With no base it is where the bone came in. */
    public Vector3f followPoint(Vector3f dest) {
        return followPoint == null ? dest.zero() : dest.set(followPoint.point);
    }

    @Override
    protected int[] setUp(Rig rig) {
        joint = joint(bone);
        int first = base.orNull() == null ? joint : joint(base);
        speedLimiter = null;
        followPoint = null;
        follower = null;
        if (joint == Skeleton.NONE) {
            return new int[0];
        }
        Skeleton skeleton = rig.skeleton();
        if (first != joint && !skeleton.isAncestor(first, joint)) {
            throw base.error(skeleton.describe(first) + " is not above the bone " + skeleton.describe(joint));
        }
        setUpRay(rig);
        AimSolver solver;
        try {
            solver = new AimSolver(rig.limits(), joint, turningCount()).plane(plane.orNull());
        } catch (InputException e) {
            throw bones.error(String.valueOf(e.getMessage()));
        }
        solver.level(up.orNull() == null ? null : rig.up(new Vector3f()));
        speedLimiter = new AimSpeedLimiter(solver, rig.limits(), carrier);
        int[] path = skeleton.chain(first, joint);
        Humanoid body = humanoid().orElse(null);
        int[] turning = first == joint ? new int[0] : new TurningJoints(rig.limits(), body, joint).from(first);
        Vector3f bendNormal = AimChain.bendNormal(rig.limits(), body, path);
        followPoint = new FollowPoint(skeleton, first, joint, plane.orNull(), bendNormal);
        if (turning.length > 0) {
            follower = new ChainFollower(new ChainSolver(rig.limits(), turning, joint).plane(plane.orNull()));
        }
        return IntStream.concat(IntStream.of(turning), IntStream.of(solver.joints()))
                .toArray();
    }

    /** A count that was meant for a longer back stops above the hips, which would turn the legs. */
    private int turningCount() {
        Humanoid body = humanoid().filter(bone.get()::hasStandIn).orElse(null);
        if (body == null) {
            return bones.get();
        }
        int count = 1;
        for (int above = body.skeleton().parent(joint);
                count < bones.get() && body.skeleton().isAncestor(body.joint(Slot.HIPS), above);
                above = body.skeleton().parent(above)) {
            count++;
        }
        return count;
    }

    private void setUpRay(Rig rig) {
        Skeleton skeleton = rig.skeleton();
        Muzzle given = indirect.orNull();
        Bone descendant = given == null ? null : given.bone();
        muzzle = descendant != null
                ? Target.on(rig, Bone.joint(joint(descendant, indirect)))
                : given == null ? null : given.target();
        carrier = muzzle == null ? joint : muzzle.carrier(rig);
        if (carrier == Skeleton.NONE || (carrier != joint && !skeleton.isAncestor(joint, carrier))) {
            throw indirect.error("it does not move with " + skeleton.describe(joint)
                    + ". Name a descendant, or a target whose parent is that bone or a descendant.");
        }
        boolean facesForward = muzzle != null && muzzle.hasReferenceAxes();
        aimAxis.set(Objects.requireNonNullElse(
                forward.orNull(), facesForward ? new Vector3f(0, 0, 1) : AimSolver.along(skeleton, carrier)));
        Vector3fc givenUp = up.orNull();
        if (givenUp != null && givenUp.cross(aimAxis, scratch).length() < MIN_UP_SINE) {
            throw up.error("it lies along \"forward\". Give a direction across the line of aim.");
        }
        extent.set(AimChain.extent(skeleton, joint));
        boneLength = new Pose(skeleton).vectorToModel(joint, extent, scratch).length();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        AimSpeedLimiter turning = speedLimiter;
        FollowPoint follow = followPoint;
        if (turning == null || follow == null) {
            return waiting("the bone is not set");
        }
        if (!acquire(target)) {
            return false;
        }
        if (!findRay(pose, turning)) {
            return skipped("the indirect target is not finite");
        }
        follow.begin(pose, target.goal().position(), safeZone.get(), isFresh());
        boneLength = follow.length(pose, extent);
        if (follower != null) {
            followTarget(pose, follow, follower, dt);
        }
        turning.face(pose, follow.target, maxSpeed.get(), dt, isFresh());
        return true;
    }

    private boolean findRay(Pose pose, AimSpeedLimiter turning) {
        origin.zero();
        direction.set(aimAxis);
        top.set(Objects.requireNonNullElse(up.orNull(), aimAxis));
        if (muzzle != null) {
            if (!muzzle.resolve(rig(), muzzleGoal) || !muzzleGoal.isFinite()) {
                return false;
            }
            muzzleToBone(pose, direction);
            muzzleToBone(pose, top);
            pose.pointFromModel(joint, muzzleGoal.position(), origin);
        }
        turning.solver.ray(origin, direction, top);
        return true;
    }

    private void muzzleToBone(Pose pose, Vector3f axis) {
        frame.set(muzzleGoal.rotation(), muzzleGoal.isMirrored()).toOuter(axis, axis);
        pose.modelOrientation(carrier, frame).toInner(axis, axis);
        pose.vectorFromModel(joint, pose.vectorToModel(carrier, axis, axis), axis);
    }

    private void followTarget(Pose pose, FollowPoint follow, ChainFollower chain, float dt) {
        float optimal = optimalDistance();
        float standOff = follow.standOff(pose, origin, direction, optimal);
        follow.find(pose, optimal, standOff, correction.get(), correctionAngle.get());
        if (isFresh()) {
            chain.reset();
        }
        chain.follow(
                pose, pose.modelPosition(joint, scratch).lerp(follow.point, followRatio.get()), dt, maxSpeed.get());
    }

    @Override
    protected void measure(Pose pose) {
        AimSpeedLimiter turning = speedLimiter;
        // Later components may have moved the muzzle on the bone.
        if (turning != null && findRay(pose, turning)) {
            float error = turning.solver.error(pose, target.goal().position());
            report(error, error <= REACHED, 1);
        }
    }

    @Override
    protected TargetSetting mainTarget() {
        return target;
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        if (speedLimiter != null && followPoint != null) {
            speedLimiter.visitState(visitor);
            followPoint.visitState(visitor);
        }
        if (follower != null) {
            follower.visitState(visitor);
        }
    }
}
