package dev.sinew.spring;

import dev.sinew.Internal;
import dev.sinew.hand.Solid;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Goal;
import dev.sinew.rig.ListSetting;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Placement;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.spring.SolidCollider.SolidFields;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Lets hair, a tail, a cape or an antenna lag behind the body, swing and settle, clear of the body and of solids. It can
 * play a VRM avatar's own springs instead. Its error is how deep a bone's end still is in a collider.
 */
public final class SpringBones extends Component<SpringBones> {
    /** The parts of the body's shape that it can collide with. */
    public enum Part {
        HEAD,
        TRUNK,
        ARMS,
        LEGS
    }

    /** In Hz: the default for a chain half as long as the character, and its bounds. */
    private static final float USUAL = 1.2f, SLOWEST = 1, FASTEST = 4;

    /** In sizes of the character. */
    private static final float RADIUS = 0.01f, CLEAR = 0.003f;

    private final ValueSetting<Bone> base = settings.bone("base", "It and all below it swing");
    private final ValueSetting<Boolean> vrm =
            settings.value("vrm", Forms.flag(), false, "Plays the springs of the model's VRM file, in place of a base");
    private final NumberSetting stiffness = settings.number(
            "stiffness",
            Settings.AUTOMATIC,
            0,
            1000,
            "Swings a second at the tip; 0 is a rope. Shorter chains default higher");
    private final NumberSetting damping =
            settings.number("damping", 0.3f, 0, 100, "The damping ratio: 0 swings on, and 1 does not overshoot");
    private final NumberSetting drag =
            settings.number("drag", 1, 0, 1000, "The rate, a second, at which the air slows it, so that it trails");
    private final NumberSetting maxBend = settings.angle(
            "maxBend", 35, 0, 180, "Degrees by which a joint below the base may bend from the animation");
    private final NumberSetting maxSpeed = settings.angle(
            "maxSpeed", 720, 0, Settings.UNBOUNDED, "Degrees a second by which that bend may change; 0 is off");
    private final ValueSetting<Gravity> gravity = settings.value(
                    "gravity",
                    Gravity.FORM,
                    Gravity.NONE,
                    "Model units a second squared: downward, or a vector in the world")
            .live();
    private final NumberSetting radius = settings.number(
            "radius",
            Settings.AUTOMATIC,
            0,
            Settings.UNBOUNDED,
            "The gap that joints keep from colliders, in model units");
    private final ValueSetting<List<Part>> colliders = settings.value(
            "colliders",
            Forms.list(Forms.choice(Part.class)),
            null,
            "The parts of the body that it stays out of; all, or with vrm none");
    private final ListSetting<SolidFields> solids =
            settings.list("solids", 1, SolidFields::state, "Spheres, capsules and boxes that it stays out of");

    private final SpringTuning tuning = new SpringTuning();
    private final Vector3f up = new Vector3f(), scratch = new Vector3f();
    private Simulation[] simulations = {};
    private TargetSetting[] solidTargets = {};
    private float size;
    private float automaticStiffness;
    private int steps;

    /** Makes one that waits until it is told which joints swing. */
    public SpringBones() {
        super("spring", 900, "Swings hair, a tail or a cape");
    }

    /** Swings this bone and all below it. */
    public static SpringBones of(String base) {
        return new SpringBones().base(Bone.of(base));
    }

    /** Plays the springs and colliders of the VRM file that the rig's skeleton was read from. */
    public static SpringBones ofVrm() {
        SpringBones springs = new SpringBones();
        springs.vrm.set(true);
        return springs;
    }

    /** Sets the first bone that swings. */
    public SpringBones base(@Nullable Bone bone) {
        base.set(bone);
        return this;
    }

    /** Sets how many times a second the tip would swing undamped. At 0 nothing draws it back to the animation. */
    public SpringBones stiffness(float hertz) {
        stiffness.set(hertz);
        return this;
    }

    /** Sets the damping ratio: near 0 it swings on and on, and at 1 it does not overshoot. */
    public SpringBones damping(float ratio) {
        damping.set(ratio);
        return this;
    }

    /** Sets the deceleration for each unit of speed through the world, which makes it trail a steady run. */
    public SpringBones drag(float perSecond) {
        drag.set(perSecond);
        return this;
    }

    /** Sets how far a joint below the base may bend from the animation, unless a collider pushes it further. */
    public SpringBones maxBend(float radians) {
        maxBend.set(radians);
        return this;
    }

    /** Bounds how fast the bend of a joint below the base may change, unless a collider pushes it; 0 is no bound. */
    public SpringBones maxSpeed(float radiansPerSecond) {
        maxSpeed.set(radiansPerSecond);
        return this;
    }

    /** Sets an acceleration in model units a second squared, along the world's axis that is down for the unplaced model. */
    public SpringBones gravity(float downward) {
        gravity.set(new Gravity(downward, null));
        return this;
    }

    /** Sets an acceleration along the world's axes, which may include wind. This allocates a copy. */
    public SpringBones gravity(Vector3fc acceleration) {
        gravity.set(new Gravity(0, new Vector3f(acceleration)));
        return this;
    }

    /** Sets the gap that joints keep from colliders, in model units. */
    public SpringBones radius(float length) {
        radius.set(length);
        return this;
    }

    /** Collides with just these parts of the body's shape, which may be none. */
    public SpringBones colliders(Part... parts) {
        colliders.set(List.of(parts));
        return this;
    }

    /** Adds a solid to stay out of, centred on a target and turned with it. */
    public SpringBones addSolid(Target target, Solid solid) {
        solids.resize(solids.size() + 1);
        SolidFields added = solids.get(solids.size() - 1);
        added.target().set(target);
        added.solid().set(solid);
        return this;
    }

    /** Takes out all the solids. */
    public SpringBones clearSolids() {
        solids.resize(0);
        return this;
    }

    /** Gives each solid that is there, and where the last solve found it, for drawing. */
    @Internal
    public void forEachSolid(BiConsumer<Goal, Solid> action) {
        for (int i = 0; i < solids.size(); i++) {
            SolidFields item = solids.get(i);
            Solid solid = item.solid().orNull();
            if (solid != null && item.target().presence() > 0) {
                action.accept(item.target().goal(), solid);
            }
        }
    }

    @Override
    protected int[] setUp(Rig rig) {
        int first = joint(base);
        if (first != Skeleton.NONE && vrm.get()) {
            throw vrm.error("give either \"base\" or \"vrm\", not both");
        }
        simulations = new Simulation[0];
        if (first == Skeleton.NONE && !vrm.get()) {
            return new int[0];
        }
        List<Part> parts =
                Objects.requireNonNullElse(colliders.orNull(), vrm.get() ? List.of() : List.of(Part.values()));
        List<SolidFields> given =
                IntStream.range(0, solids.size()).mapToObj(solids::get).toList();
        solidTargets = given.stream().map(SolidFields::target).toArray(TargetSetting[]::new);
        SimulationBuilder builder = new SimulationBuilder(
                rig.skeleton(),
                tuning,
                given,
                parts.isEmpty() ? null : bodyShape().orElse(null),
                parts);
        simulations = (vrm.get() ? builder.of(rig.skeleton().hints().springs(), rig.placement()) : builder.under(first))
                .toArray(Simulation[]::new);
        size = builder.size;
        // As a pendulum's, the frequency goes with the inverse root of the length.
        float shortness = builder.chainLength > 0 ? Scalars.sqrt(size / (2 * builder.chainLength)) : 1;
        automaticStiffness = Scalars.clamp(USUAL * shortness, SLOWEST, FASTEST);
        rig.up(up);
        return Arrays.stream(simulations).flatMapToInt(Simulation::joints).toArray();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        if (simulations.length == 0) {
            return waiting(vrm.get() ? "the model has no VRM springs" : "the base is not set");
        }
        Placement placement = rig().placement();
        if (!placement.pointToModel(scratch.zero(), scratch).isFinite()) {
            return skipped("the placement is not finite, or has no size");
        }
        for (TargetSetting target : solidTargets) {
            if (target.update() && !target.goal().isFinite()) {
                return skipped("a solid's target is not finite");
            }
        }
        if (vrm.get()
                && (stiffness.isGiven()
                        || damping.isGiven()
                        || drag.isGiven()
                        || maxBend.isGiven()
                        || maxSpeed.isGiven()
                        || radius.isGiven())) {
            remark("stiffness, damping, drag, maxBend, maxSpeed and radius do nothing with vrm");
        }
        tune(placement);
        steps = 0;
        for (Simulation simulation : simulations) {
            steps = Math.max(steps, simulation.solve(pose, placement, dt, isFresh()));
        }
        return true;
    }

    private void tune(Placement placement) {
        float step = 1 / SwingBone.RATE;
        tuning.frequency = 2 * Trig.PI * stiffness.orElse(automaticStiffness) * step;
        tuning.dampingRatio = damping.get();
        tuning.drag = drag.get() * step;
        tuning.halfBendCosine = halfCosine(maxBend.get());
        tuning.halfSpeedCosine = maxSpeed.get() == 0 ? 0 : halfCosine(maxSpeed.get() * step);
        tuning.radius = radius.orElse(RADIUS * size);
        gravity.get().inModel(placement, up, tuning.gravity).mul(step * step);
    }

    private static float halfCosine(float angle) {
        return Scalars.clamp(Trig.cos(Math.min(angle, Trig.PI) / 2), 0, 1);
    }

    @Override
    protected void measure(Pose pose) {
        float depth = 0;
        for (Simulation simulation : simulations) {
            depth = Math.max(depth, simulation.depth(pose));
        }
        report(depth, depth <= CLEAR * size, steps);
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        for (Simulation simulation : simulations) {
            simulation.visitState(visitor);
        }
    }
}
