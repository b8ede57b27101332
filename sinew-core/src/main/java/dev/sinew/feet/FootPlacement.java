package dev.sinew.feet;

import dev.sinew.InputException;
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
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limbs;
import dev.sinew.solver.TwoBoneSolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Sets each foot on the ground under it, with the clearance that the clip gave it over its own floor, which is height 0
 * in model space. The hips follow the lowest foot, so that all can reach, and the feet lean with the slope. A foot with
 * no ground under it stays as animated. The error is the farthest that a foot is from its place, in model units.
 */
public final class FootPlacement extends Component<FootPlacement> {
    /** In leg lengths. */
    private static final float REACHED = 1e-4f;

    private final ValueSetting<List<Bone>> feet =
            settings.value("feet", Forms.list(Forms.bone()), null, "The feet; the humanoid's if not given");
    private final ValueSetting<Bone> hips =
            settings.bone("hips", "The joint that drops; by default the humanoid's hips, else where the legs meet");
    private final NumberSetting stepUp = settings.number(
            "stepUp",
            Settings.AUTOMATIC,
            0,
            Settings.UNBOUNDED,
            "The highest ground that counts, in scene units; half a leg by default");
    private final NumberSetting stepDown = settings.number(
            "stepDown",
            Settings.AUTOMATIC,
            0,
            Settings.UNBOUNDED,
            "The deepest ground that counts, in scene units; half a leg by default");
    private final NumberSetting tilt = settings.number("tilt", 1, 0, 1, "How much of the slope the feet take");
    private final NumberSetting maxTilt =
            settings.angle("maxTilt", 35, 0, 90, "The most that a foot leans, in degrees");
    private final NumberSetting smooth = settings.number(
            "smooth", 0.05f, 0, Settings.UNBOUNDED, "Half-life in seconds with which a foot settles on a new step");
    private final ValueSetting<List<Integer>> layers = settings.value(
            "layers",
            Forms.list(Forms.integer(0, 31)),
            null,
            "The layers, 0 to 31, that count as ground; all if not given");

    private @Nullable Ground ground;
    private @Nullable GroundProbe probe;
    private Leg[] legs = new Leg[0];
    private int hipsJoint = Skeleton.NONE;
    private int layerMask = Ground.ALL_LAYERS;
    private float legLength;

    private final Vector3f shift = new Vector3f();
    private final Vector3f scratch = new Vector3f();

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

    /** The highest ground that counts, above the character's floor in model units; half a leg by default. */
    public FootPlacement stepUp(float height) {
        stepUp.set(height);
        return this;
    }

    /** The deepest ground that counts, below the character's floor in model units; half a leg by default. */
    public FootPlacement stepDown(float depth) {
        stepDown.set(depth);
        return this;
    }

    /** How much of the slope the feet take, from 0 to 1 (the default). */
    public FootPlacement tilt(float share) {
        tilt.set(share);
        return this;
    }

    /** The most that a foot leans, from 0 to π/2; 35° by default. */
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

    @Override
    protected int[] setUp(Rig rig) {
        Humanoid body = humanoid().orElse(null);
        List<TwoBoneSolver> solvers = findLegs(rig.skeleton(), body);
        hipsJoint = solvers.isEmpty() ? joint(hips) : findHips(rig.skeleton(), body, solvers);
        Pose rest = new Pose(rig.skeleton());
        legs = solvers.stream().map(solver -> new Leg(solver, rest, hipsJoint)).toArray(Leg[]::new);
        legLength =
                (float) Arrays.stream(legs).mapToDouble(leg -> leg.length).max().orElse(0);
        probe = new GroundProbe(rig.placement(), body != null ? body.up(scratch) : rig.up(scratch));
        List<Integer> chosen = layers.orNull();
        layerMask =
                chosen == null ? Ground.ALL_LAYERS : chosen.stream().reduce(0, (mask, layer) -> mask | (1 << layer));
        return solvers.stream()
                .flatMapToInt(solver -> IntStream.of(hipsJoint, solver.upper(), solver.middle(), solver.tip()))
                .toArray();
    }

    private List<TwoBoneSolver> findLegs(Skeleton skeleton, @Nullable Humanoid body) {
        List<Bone> bones = feet.orNull();
        if (bones == null) {
            bones = body == null ? List.of() : List.of(Bone.of(Slot.LEFT_FOOT), Bone.of(Slot.RIGHT_FOOT));
        }
        List<TwoBoneSolver> solvers = new ArrayList<>();
        for (Bone bone : bones) {
            int foot = joint(bone, feet);
            if (solvers.stream().anyMatch(solver -> solver.tip() == foot)) {
                throw feet.error(skeleton.describe(foot) + " is given twice");
            }
            try {
                solvers.add(Limbs.endingAt(skeleton, body, foot, Skeleton.NONE, Skeleton.NONE));
            } catch (InputException e) {
                throw feet.error(String.valueOf(e.getMessage()));
            }
        }
        return solvers;
    }

    private int findHips(Skeleton skeleton, @Nullable Humanoid body, List<TwoBoneSolver> solvers) {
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
        int carrier = body == null ? meeting : skeleton.commonAncestor(meeting, body.joint(Slot.HIPS));
        return carrier == Skeleton.NONE ? meeting : carrier;
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        Ground surface = ground != null ? ground : rig().ground();
        GroundProbe prober = probe;
        if (legs.length == 0 || prober == null) {
            return waiting("the feet are not set, and the skeleton is no humanoid");
        }
        if (surface == null) {
            return waiting("there is no ground");
        }
        if (!prober.begin(surface, layerMask, stepUp.orElse(legLength / 2), stepDown.orElse(legLength / 2))) {
            return skipped("the character's placement is not finite");
        }
        float lowest = Float.POSITIVE_INFINITY;
        for (Leg leg : legs) {
            pose.modelPosition(leg.solver.tip(), leg.goal);
            if (!leg.ground.update(prober, rig().placement(), leg.goal, smooth.get(), dt, isFresh())) {
                remark("there is no ground under a foot");
            }
            leg.aim(pose, prober.up, tilt.get(), maxTilt.get());
            lowest = Math.min(lowest, leg.rise);
        }
        prober.up.mul(lowest, shift);
        if (lowest != 0) {
            pose.vectorFromModel(pose.skeleton().parent(hipsJoint), shift, scratch);
            pose.setTranslation(hipsJoint, scratch.add(pose.translation(hipsJoint, shift)));
            prober.up.mul(lowest, shift);
        }
        for (Leg leg : legs) {
            leg.reach(pose, shift, leg.rise == lowest);
        }
        return true;
    }

    @Override
    protected void measure(Pose pose) {
        float error = 0;
        for (Leg leg : legs) {
            error = Math.max(error, leg.error(pose));
        }
        report(error, error <= REACHED * legLength, 1);
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        for (Leg leg : legs) {
            leg.ground.visitState(visitor);
        }
    }
}
