package dev.sinew.feet;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Status;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limbs;
import dev.sinew.solver.SolverParts;
import dev.sinew.solver.TwoBoneSolver;
import dev.sinew.solver.internal.LimbPlanner;
import dev.sinew.solver.internal.Planner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Sets each foot on the ground under it, with the clearance that the clip gave it over its own floor, which is height 0
 * in model space. The hips follow the lowest foot, so that all can reach, and the feet lean with the slope. A foot with
 * no ground under it stays as animated. With {@link #lock}, planted feet do not slide. The error is the farthest that a
 * foot is from its place, in model units.
 */
public final class FootPlacement extends Component<FootPlacement> {
    /** In leg lengths: the default lock distance. More holds a foot for longer, but stretches the leg further. */
    private static final float LOCK_DISTANCE = 0.3f;

    /** In leg lengths. */
    private static final float REACHED = 1e-4f;

    private final LegPlan plan = new LegPlan();

    private final ValueSetting<List<Bone>> feet =
            settings.value("feet", Forms.list(Forms.bone()), null, "The feet; the humanoid's if not given");
    private final ValueSetting<Bone> hips =
            settings.bone("hips", "The joint that drops; by default the humanoid's hips, else where the legs meet");
    private final NumberSetting stepUp = settings.number(
            "stepUp",
            Settings.AUTOMATIC,
            0,
            Settings.UNBOUNDED,
            "The highest ground that counts, in scene units; half a leg by default, more with over two feet");
    private final NumberSetting stepDown = settings.number(
            "stepDown",
            Settings.AUTOMATIC,
            0,
            Settings.UNBOUNDED,
            "The deepest ground that counts, in scene units; half a leg by default, more with over two feet");
    private final NumberSetting tilt = settings.number("tilt", 1, 0, 1, "How much of the slope the feet take");
    private final NumberSetting maxTilt =
            settings.angle("maxTilt", 35, 0, 90, "The most that a foot leans, in degrees");
    private final NumberSetting smooth = settings.number(
            "smooth", 0.05f, 0, Settings.UNBOUNDED, "Half-life in seconds with which a foot settles on a new step");
    private final ValueSetting<Boolean> lock = settings.value(
                    "lock", Forms.flag(), false, "Whether planted feet are held, and heels lift before the hips drop")
            .live();
    private final NumberSetting lockDistance = settings.number(
            "lockDistance",
            Settings.AUTOMATIC,
            0,
            Settings.UNBOUNDED,
            "How far a planted foot is dragged before it lets go, in scene units; 0.3 of a leg by default");
    private final NumberSetting bodyTilt = settings.number(
            "bodyTilt",
            Settings.AUTOMATIC,
            0,
            1,
            "How much of the slope the body takes; by default all with over two feet, else none");
    private final NumberSetting airborne =
            settings.number("airborne", 0, 0, 1, "From 0.5 up, the character is in the air and ignores the ground");
    private final ValueSetting<List<Integer>> layers = settings.value(
            "layers",
            Forms.list(Forms.integer(0, 31)),
            null,
            "The layers, 0 to 31, that count as ground; all if not given");

    private @Nullable Ground ground;
    private @Nullable GroundProbe probe;
    private PlacedLeg[] legs = new PlacedLeg[0];
    private PelvisMotion body = new PelvisMotion(Skeleton.NONE, legs);
    private int layerMask = Ground.ALL_LAYERS;
    private float legLength;
    private float usualStep;

    private final SolveContext context = new SolveContext();

    /** Foot placement for whichever humanoid it is added to, or for the {@link #feet} given later. */
    public FootPlacement() {
        super("footPlacement", 100, "Sets the feet on uneven ground and lowers the hips to suit");
    }

    public static FootPlacement of(Humanoid body) {
        return new FootPlacement().using(body);
    }

    /** The ground to stand on; null for the rig's. */
    public FootPlacement ground(@Nullable Ground ground) {
        this.ground = ground;
        return this;
    }

    /** Any number of feet. Each leg is the humanoid's, else the two joints above the foot. */
    public FootPlacement feet(Bone... bones) {
        feet.set(List.of(bones));
        return this;
    }

    /** The joint that drops; null for the humanoid's hips, else the joint where the legs meet. */
    public FootPlacement hips(@Nullable Bone bone) {
        hips.set(bone);
        return this;
    }

    /**
     * The highest ground that counts, above the character's floor in model units; for two feet, half a leg by default.
     */
    public FootPlacement stepUp(float height) {
        stepUp.set(height);
        return this;
    }

    /**
     * The deepest ground that counts, below the character's floor in model units; for two feet, half a leg by default.
     */
    public FootPlacement stepDown(float depth) {
        stepDown.set(depth);
        return this;
    }

    /** How much of the slope the feet take, from 0 to 1 (the default). */
    public FootPlacement tilt(float share) {
        tilt.set(share);
        return this;
    }

    /** The most that a foot leans, in radians from 0 to π/2; 35° by default. */
    public FootPlacement maxTilt(float radians) {
        maxTilt.set(radians);
        return this;
    }

    /** The half-life in seconds with which a foot settles on a new step; 0.05 by default. */
    public FootPlacement smooth(float halfLife) {
        smooth.set(halfLife);
        return this;
    }

    /** The layers, 0 to 31, that count as ground; all by default. */
    public FootPlacement layers(int... layers) {
        this.layers.set(Arrays.stream(layers).boxed().toList());
        return this;
    }

    /**
     * Holds planted feet against sliding, and lifts a heel before it drops the hips; off by default. With no ground, the
     * feet are planted on the clip's own floor.
     */
    public FootPlacement lock(boolean lock) {
        this.lock.set(lock);
        return this;
    }

    /** How far a planted foot is dragged before it steps after the body, in model units; 0.3 of a leg by default. */
    public FootPlacement lockDistance(float distance) {
        lockDistance.set(distance);
        return this;
    }

    /** How much of the slope the body takes, from 0 to 1; by default all with over two feet, else none. */
    public FootPlacement bodyTilt(float share) {
        bodyTilt.set(share);
        return this;
    }

    /** While the character is in the air, its feet let go and ease back to the clip, whatever ground is near. */
    public FootPlacement airborne(boolean airborne) {
        this.airborne.set(airborne ? 1 : 0);
        return this;
    }

    /**
     * Says whether a foot is planted, from now until told otherwise or given other feet. It must be in a rig.
     *
     * @param foot its index in {@link #feet}; for a humanoid's own, 0 is the left and 1 the right
     */
    public FootPlacement contact(int foot, Contact contact) {
        leg(foot).lock.given = contact;
        return this;
    }

    /** Whether {@link #lock} held this foot in the last solve, counted as in {@link #contact}. */
    public boolean isPlanted(int foot) {
        return leg(foot).lock.grip > 0.5f && status().state() == Status.State.ACTIVE;
    }

    private PlacedLeg leg(int foot) {
        if (foot < 0 || foot >= legs.length) {
            throw feet.error("there is no foot " + foot + ": "
                    + (legs.length == 0 ? "add the component to a rig first" : "they are 0 to " + (legs.length - 1)));
        }
        return legs[foot];
    }

    @Override
    protected void completeCopy(FootPlacement copy) {
        copy.ground = ground;
    }

    @Override
    protected int[] setUp(Rig rig) {
        Humanoid human = humanoid().orElse(null);
        List<TwoBoneSolver> solvers = findLegs(rig.skeleton(), human);
        int hipsJoint = solvers.isEmpty() ? joint(hips) : findHips(rig.skeleton(), human, solvers);
        Vector3f up = human != null ? human.up(new Vector3f()) : rig.up(new Vector3f());
        Proportions proportions = new Proportions(rig.skeleton(), bodyShape().orElse(null), solvers, up);
        legLength = proportions.legLength;
        usualStep = proportions.usualStep();
        GroundProbe groundProbe = new GroundProbe(rig.placement(), up, legLength);
        probe = groundProbe;
        PlacedLeg[] old = legs;
        legs = solvers.stream()
                .map(solver -> new PlacedLeg(
                        solver.limits(rig.limits()), proportions.sole(solver.tip()), rig.limits(), groundProbe))
                .toArray(PlacedLeg[]::new);
        for (int i = 0; i < Math.min(old.length, legs.length); i++) {
            legs[i].lock.given = old[i].sole.foot() == legs[i].sole.foot() ? old[i].lock.given : Contact.DETECT;
        }
        body = new PelvisMotion(hipsJoint, legs);
        List<Integer> chosen = layers.orNull();
        layerMask =
                chosen == null ? Ground.ALL_LAYERS : chosen.stream().reduce(0, (mask, layer) -> mask | (1 << layer));
        return Arrays.stream(legs)
                .flatMapToInt(leg -> IntStream.of(
                        hipsJoint, leg.solver.upper(), leg.solver.middle(), leg.sole.foot(), leg.sole.toes()))
                .filter(joint -> joint != Skeleton.NONE)
                .toArray();
    }

    private List<TwoBoneSolver> findLegs(Skeleton skeleton, @Nullable Humanoid human) {
        List<Bone> bones = feet.orNull();
        if (bones == null) {
            bones = human == null ? List.of() : List.of(Bone.of(Slot.LEFT_FOOT), Bone.of(Slot.RIGHT_FOOT));
        }
        List<TwoBoneSolver> solvers = new ArrayList<>();
        for (Bone bone : bones) {
            int foot = joint(bone, feet);
            if (solvers.stream().anyMatch(solver -> solver.tip() == foot)) {
                throw feet.error(skeleton.describe(foot) + " is given twice");
            }
            try {
                solvers.add(Limbs.endingAt(skeleton, human, foot, Skeleton.NONE, Skeleton.NONE));
            } catch (InputException e) {
                throw feet.error(String.valueOf(e.getMessage()));
            }
        }
        return solvers;
    }

    private int findHips(Skeleton skeleton, @Nullable Humanoid human, List<TwoBoneSolver> solvers) {
        int meeting = solvers.stream()
                .mapToInt(solver -> skeleton.parent(solver.upper()))
                .reduce(skeleton::commonAncestor)
                .orElseThrow();
        int given = joint(hips);
        if (given != Skeleton.NONE && given != meeting && !skeleton.isAncestor(given, meeting)) {
            throw hips.error(skeleton.describe(given) + " is not above every leg");
        }
        if (meeting == Skeleton.NONE) {
            throw feet.error("the legs hang from no one joint that could drop");
        }
        if (given != Skeleton.NONE) {
            return given;
        }
        int carrier = human == null ? meeting : skeleton.commonAncestor(meeting, human.joint(Slot.HIPS));
        return carrier == Skeleton.NONE ? meeting : carrier;
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        return place(pose, dt, null);
    }

    /** Places the body, then bends the legs or, given jobs, leaves that to whoever does those. */
    private boolean place(Pose pose, float dt, LimbPlanner.@Nullable Jobs jobs) {
        Ground surface = ground != null ? ground : rig().ground();
        GroundProbe groundProbe = probe;
        if (legs.length == 0 || groundProbe == null) {
            return waiting("the feet are not set, and the skeleton is no humanoid");
        }
        if (surface == null && !lock.get()) {
            return waiting("there is no ground");
        }
        if (!(legLength > 0)) {
            return waiting("the legs have no length");
        }
        boolean inAir = airborne.get() >= 0.5f;
        float above = stepUp.orElse(usualStep), below = stepDown.orElse(usualStep);
        if (!groundProbe.begin(inAir ? GroundProbe.NOTHING : surface, layerMask, above, below)) {
            return skipped("the character's placement is not finite");
        }
        startFrame(dt);
        body.track(pose, groundProbe, context);
        for (PlacedLeg leg : legs) {
            leg.aim(pose, groundProbe, context);
            if (!leg.surface().found) {
                remark(inAir ? "the character is airborne" : "there is no ground under a foot");
            }
        }
        boolean turned = body.lean(pose, groundProbe, bodyTilt.orElse(legs.length > 2 ? 1 : 0), context.maxTilt);
        body.settle(pose, groundProbe, context, turned);
        for (int i = 0; i < legs.length; i++) {
            if (jobs == null) {
                legs[i].reach(pose, groundProbe.noise(), context.lock, turned);
            } else {
                legs[i].plan(pose, groundProbe.noise(), turned, jobs, i);
            }
        }
        return true;
    }

    private void startFrame(float dt) {
        context.dt = dt;
        context.fresh = isFresh();
        context.halfLife = smooth.get();
        context.tilt = tilt.get();
        context.maxTilt = maxTilt.get();
        context.lock = lock.get();
        context.lockDistance = lockDistance.orElse(LOCK_DISTANCE * legLength);
        int strained = 0, stepping = 0;
        for (PlacedLeg leg : legs) {
            strained += leg.lock.strain(context) > FootLock.EARLY_STEP_STRAIN ? 1 : 0;
            stepping += leg.lock.isStepping() ? 1 : 0;
        }
        context.stepsToSpare = strained / 2 - stepping;
    }

    @Override
    protected void measure(Pose pose) {
        float error = 0;
        for (PlacedLeg leg : legs) {
            error = Math.max(error, leg.error(pose));
        }
        report(error, error <= REACHED * legLength, 1);
    }

    @Override
    protected int stateVersion() {
        return 2;
    }

    @Override
    @Internal
    protected boolean convertsEarlierState() {
        return true;
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        body.visitState(visitor);
        for (PlacedLeg leg : legs) {
            leg.visitState(visitor);
        }
    }

    @Override
    @Internal
    protected Planner planner() {
        return plan;
    }

    private final class LegPlan implements LimbPlanner {
        @Override
        public int limbs() {
            boolean bare = !lock.get() && rig().limits().isEmpty();
            for (PlacedLeg leg : legs) {
                bare &= SolverParts.isBare(leg.solver);
            }
            return bare ? legs.length : 0;
        }

        @Override
        public TwoBoneSolver solver(int limb) {
            return legs[limb].solver;
        }

        @Override
        public boolean plansFromPose() {
            return true;
        }

        @Override
        public boolean plan(Pose pose, float dt, Jobs jobs) {
            return place(pose, dt, jobs);
        }
    }
}
