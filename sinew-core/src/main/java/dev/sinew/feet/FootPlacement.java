package dev.sinew.feet;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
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
 * no ground under it stays as animated. In a stride over steps, feet are steered onto treads and the hips keep to
 * a ramp. With {@link #lock}, planted feet do not slide. The error is the farthest that a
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
            "The highest ground that counts, in scene units; by default it follows the stride and the slope");
    private final NumberSetting stepDown = settings.number(
            "stepDown",
            Settings.AUTOMATIC,
            0,
            Settings.UNBOUNDED,
            "The deepest ground that counts, in scene units; by default it follows the stride and the slope");
    private final NumberSetting tilt = settings.number("tilt", 1, 0, 1, "How much of the slope the feet take");
    private final NumberSetting maxTilt =
            settings.angle("maxTilt", 35, 0, 90, "The most that a foot leans, in degrees");
    private final NumberSetting smooth = settings.number(
            "smooth", 0.05f, 0, Settings.UNBOUNDED, "Half-life in seconds with which a foot settles on a new step");
    private final ValueSetting<Boolean> liftSoles = settings.value(
                    "liftSoles", Forms.flag(), true, "Whether a sole that the clip sinks under its own floor is lifted")
            .live();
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
    private final NumberSetting lean = settings.number(
            "lean", 0.4f, 0, 1, "The share of a climb's angle by which a humanoid's trunk leans into it");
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
    private BodyTracker tracker = new BodyTracker(Skeleton.NONE, legs);
    private TrunkLean trunk = new TrunkLean(Skeleton.NONE);
    private SolveContext context = new SolveContext(0, 0);
    private @Nullable FootstepListener listener;

    private final GroundSample footstep = new GroundSample();
    private final Vector3f scratch = new Vector3f();

    /** Foot placement for whichever humanoid it is added to, or for the {@link #feet} given later. */
    public FootPlacement() {
        super("footPlacement", 100, "Sets the feet on uneven ground and lowers the hips to suit");
    }

    /** Places this humanoid's two feet, on the rig's ground unless it is given its own. */
    public static FootPlacement of(Humanoid body) {
        return new FootPlacement().using(body);
    }

    /** The ground to stand on; null for the rig's. */
    public FootPlacement ground(@Nullable Ground ground) {
        this.ground = ground;
        return this;
    }

    /** Its own ground; null if it stands on the rig's. */
    public @Nullable Ground ground() {
        return ground;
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
     * The highest ground that counts, above the character's floor in model units. By default it follows the stride and the slope.
     */
    public FootPlacement stepUp(float height) {
        stepUp.set(height);
        return this;
    }

    /**
     * The deepest ground that counts, below the character's floor in model units. By default it follows the stride and the slope.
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

    /** The share of a climb's angle by which a striding humanoid's trunk leans into it, from 0 to 1; 0.4 by default. */
    public FootPlacement lean(float share) {
        lean.set(share);
        return this;
    }

    /** Whether a sole that the clip sinks under its own floor is lifted, as by default. If not, flat ground changes nothing. */
    public FootPlacement liftSoles(boolean lift) {
        liftSoles.set(lift);
        return this;
    }

    /** Who hears of each step, with or without {@link #lock}; null for no one. A copy of the rig has no listener. */
    public FootPlacement onFootstep(@Nullable FootstepListener listener) {
        this.listener = listener;
        return this;
    }

    /**
     * While the character is in the air, its feet let go and ease back to the clip, whatever ground is near. A jump is
     * noticed without this, two frames later.
     */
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
        leg(foot).contact.given = contact;
        return this;
    }

    /** Whether this foot stood under {@link #lock} in the last solve, counted as in {@link #contact}. */
    public boolean isPlanted(int foot) {
        PlacedLeg leg = leg(foot);
        return context.lock
                && leg.surface().found
                && leg.contact.stands()
                && !leg.lock.isStepping()
                && status().state() == Status.State.ACTIVE;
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
        context = new SolveContext(legLength, proportions.bodyLength());
        GroundProbe groundProbe = new GroundProbe(rig.placement(), up, legLength, proportions.usualStep());
        probe = groundProbe;
        PlacedLeg[] old = legs;
        legs = solvers.stream()
                .map(solver -> {
                    FootShape sole = proportions.sole(solver.tip());
                    return new PlacedLeg(
                            solver.limits(rig.limits()),
                            sole,
                            proportions.base(sole),
                            proportions.upper(sole),
                            rig.limits(),
                            groundProbe);
                })
                .toArray(PlacedLeg[]::new);
        for (int i = 0; i < Math.min(old.length, legs.length); i++) {
            legs[i].contact.given = old[i].sole.foot() == legs[i].sole.foot() ? old[i].contact.given : Contact.DETECT;
        }
        body = new PelvisMotion(hipsJoint, legs);
        tracker = new BodyTracker(hipsJoint, legs);
        trunk = new TrunkLean(findSpine(rig.skeleton(), human));
        List<Integer> chosen = layers.orNull();
        layerMask =
                chosen == null ? Ground.ALL_LAYERS : chosen.stream().reduce(0, (mask, layer) -> mask | (1 << layer));
        return Arrays.stream(legs)
                .flatMapToInt(leg -> IntStream.of(
                        hipsJoint,
                        trunk.spine,
                        leg.solver.upper(),
                        leg.solver.middle(),
                        leg.sole.foot(),
                        leg.sole.toes()))
                .filter(joint -> joint != Skeleton.NONE)
                .toArray();
    }

    /** A biped's lowest joint of the trunk that carries no leg. */
    private int findSpine(Skeleton skeleton, @Nullable Humanoid human) {
        int spine = human == null || legs.length != 2 ? Skeleton.NONE : human.joint(Slot.SPINE);
        return spine == Skeleton.NONE
                        || Arrays.stream(legs).anyMatch(leg -> skeleton.isAncestor(spine, leg.solver.upper()))
                ? Skeleton.NONE
                : spine;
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
        if (!groundProbe.begin(surface, layerMask, stepUp.orElse(Float.NaN), stepDown.orElse(Float.NaN))) {
            return skipped("the character's placement is not finite");
        }
        groundProbe.liftsSoles = liftSoles.get();
        startFrame(dt);
        boolean inAir = tracker.track(pose, groundProbe, context, airborne.get() >= 0.5f);
        context.hipsLevel = body.level() - tracker.climb;
        for (PlacedLeg leg : legs) {
            leg.aim(pose, groundProbe, context);
            if (!leg.surface().found) {
                remark(inAir ? "the character is airborne" : "there is no ground under a foot");
            }
        }
        CatchUpSteps.start(legs, context, legLength);
        boolean turned = body.lean(pose, groundProbe, context, bodyTilt.orElse(legs.length > 2 ? 1 : 0));
        body.settle(pose, groundProbe, context, tracker, turned);
        trunk.apply(pose, groundProbe.up, context, lean.get());
        for (int i = 0; i < legs.length; i++) {
            legs[i].keepInReach(pose, groundProbe, context.lock);
            if (jobs == null) {
                legs[i].reach(pose, groundProbe.noise(), context.lock, turned);
            } else {
                legs[i].plan(pose, groundProbe.noise(), context.lock, turned, jobs, i);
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
    }

    @Override
    protected void measure(Pose pose) {
        float error = 0;
        for (PlacedLeg leg : legs) {
            error = Math.max(error, leg.error(pose));
        }
        report(error, error <= REACHED * legLength, 1);
        for (int i = 0; listener != null && probe != null && i < legs.length; i++) {
            if (legs[i].landed()) {
                announce(i, listener, probe);
            }
        }
    }

    private void announce(int foot, FootstepListener hearer, GroundProbe groundProbe) {
        PlacedLeg leg = legs[foot];
        leg.contact.base.centre.add(leg.lock.offset, scratch).add(leg.carrier.offset);
        GroundSample ground = groundProbe.probe(scratch, footstep) ? footstep : leg.surface();
        Vectors.normalize(rig().placement().normalToWorld(ground.normal, footstep.normal));
        hearer.footstep(foot, rig().placement().pointToWorld(ground.point, scratch), footstep.normal);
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
    @Internal
    protected boolean isAddedSince(StateVisitor visitor, int joint) {
        return visitor.isVersion(1) && joint == trunk.spine;
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        tracker.visitState(visitor, context);
        body.visitState(visitor);
        trunk.visitState(visitor);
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
            boolean bare = rig().limits().isEmpty();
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
