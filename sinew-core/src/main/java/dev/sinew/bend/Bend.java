package dev.sinew.bend;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.PairSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Setting;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Bends a spine, neck or tail by the angle at which a target stands from a base, without reaching for it. Only a fitted
 * bend has a goal to miss: its error is the angle in radians between the tip and where it should be, as seen from the base.
 */
public final class Bend extends Component<Bend> {
    /** In radians. */
    private static final float REACHED = Trig.radians(0.5f);

    private final ValueSetting<Bone> base = settings.bone("base", "The first joint that bends");
    private final ValueSetting<Bone> tip = settings.bone("tip", "The last joint that bends");
    private final TargetSetting target = settings.target("target", "What it bends toward");
    private final TargetSetting targetBase =
            settings.target("targetBase", "What the target's angles are measured from; the base joint if not given");
    private final NumberSetting shape =
            settings.number("shape", 10, 0, 20, "Where the bend lies: 0 at the base, 10 evenly, 20 at the tip");
    private final PairSetting scale = settings.pair("scale", 1, -10, 10, "Multiplies the angles about X and Y");
    private final ValueSetting<Quaternionfc> axes = settings.value(
            "axes", BendForms.axes(), null, "The frame that it bends in, in the character's space, Z along the chain");
    private final ValueSetting<Boolean> fitCurve = flag("fitCurve", "Bends until the tip lines up with the target");
    private final ValueSetting<Boolean> useRotation =
            flag("useRotation", "Takes the angles from the target's orientation instead of its position");
    private final ValueSetting<Boolean> lockDistance =
            flag("lockDistance", "Holds the target's Z at its calibrated value");
    private final ValueSetting<Integer> twistBones = settings.value(
            "twistBones", Forms.integer(0, 10_000), 0, "How many joints, from the tip down, share the target's roll");
    private final NumberSetting twistPropagation = settings.number(
            "twistPropagation", 1, 0, 1, "1 shares the twist evenly among them, and 0 leaves it all to the tip");
    private final NumberSetting twistScale = settings.number("twistScale", 1, -10, 10, "Multiplies the twist");
    private final ValueSetting<Integer> alignBones = settings.value(
            "alignBones", Forms.integer(0, 10_000), 0, "How many joints below the tip bend about the tip's axes");
    private final ValueSetting<String> xClip =
            settings.value("xClip", Forms.text(), null, "A clip whose poses replace the bend about X");
    private final ValueSetting<String> yClip =
            settings.value("yClip", Forms.text(), null, "A clip whose poses replace the bend about Y");
    private final PairSetting xRange =
            settings.angleRange("xRange", -90, 90, 360, "The angles at the start and end of xClip");
    private final PairSetting yRange =
            settings.angleRange("yRange", -90, 90, 360, "The angles at the start and end of yClip");
    private final NumberSetting maxSpeed = settings.angle(
            "maxSpeed",
            720,
            0,
            Settings.UNBOUNDED,
            "How fast it swings over, or a fit nears its limit, in degrees a second; 0 is at once");
    private final ValueSetting<BendCalibration> calibration = settings.value(
                    "calibration", BendCalibration.FORM, null, "How the target stands from the base at no bend")
            .live();

    private final Quaternionf axesInUse = new Quaternionf();
    private final Vector3f up = new Vector3f(0, 1, 0), forward = new Vector3f(0, 0, 1);
    private final BendFollower follower = new BendFollower();
    private final FitFollower fitFollower = new FitFollower();
    private @Nullable BendSolver solver;
    private @Nullable BendSensor sensor;
    private int baseJoint = Skeleton.NONE;
    private int tipJoint = Skeleton.NONE;
    private int targetKind;
    private int rounds;
    private boolean hasSeenBones;

    private final Vector3f offset = new Vector3f();
    private final Vector3f angles = new Vector3f();
    private final Vector3f eye = new Vector3f();

    /** A bend with no chain yet. */
    public Bend() {
        super("bend", 200, "Bends a spine, neck or tail by the angle to a target");
    }

    /** A bend of the joints from one slot or joint to another, both included. */
    public static Bend of(String base, String tip) {
        return new Bend().base(Bone.of(base)).tip(Bone.of(tip));
    }

    private ValueSetting<Boolean> flag(String name, String help) {
        return settings.value(name, Forms.flag(), false, help).live();
    }

    /** Sets the first joint that bends; with null, the component waits. */
    public Bend base(@Nullable Bone bone) {
        base.set(bone);
        return this;
    }

    /** Sets the last joint that bends; with null, the component waits. */
    public Bend tip(@Nullable Bone bone) {
        tip.set(bone);
        return this;
    }

    /** What it bends toward, from the next solve on; null for nothing. */
    public Bend target(@Nullable Target target) {
        return target(target, 0);
    }

    /** Changes to another target, or to none, over {@code seconds} and with no jump. */
    public Bend target(@Nullable Target target, float seconds) {
        this.target.set(target, seconds);
        return this;
    }

    /** What the angles are measured from: a bone, or a free transform whose Z means no bend. Null is the base joint. */
    public Bend targetBase(@Nullable Target target) {
        targetBase.set(target);
        return this;
    }

    public Optional<Target> target() {
        return Optional.ofNullable(target.orNull());
    }

    public Optional<Target> targetBase() {
        return Optional.ofNullable(targetBase.orNull());
    }

    /** Where the bend lies: 0 is all at the base, 10 (the default) is even, and 20 is all at the tip. */
    public Bend shape(float shape) {
        this.shape.set(shape);
        return this;
    }

    /** Multiplies the angles about X and Y, each by -10 to 10. */
    public Bend scale(float x, float y) {
        scale.set(x, y);
        return this;
    }

    /** The frame in which the bend is applied, in model space at rest, with Z along the chain; null to have it found. */
    public Bend axes(@Nullable Quaternionfc frame) {
        axes.set(frame);
        return this;
    }

    /** The frame in which the bend is applied, given or found, in model space at rest; a live view. */
    public Quaternionfc axes() {
        return axesInUse;
    }

    /** Whether it bends until the tip lines up with the target, as seen from the base. */
    public Bend fitCurve(boolean fit) {
        fitCurve.set(fit);
        return this;
    }

    /** Whether the angles come from the target's orientation instead of its position. */
    public Bend useRotation(boolean use) {
        useRotation.set(use);
        return this;
    }

    /** Whether the target's Z is held at its calibrated value; until then, at the chain's length. */
    public Bend lockDistance(boolean lock) {
        lockDistance.set(lock);
        return this;
    }

    /** How many joints, from the tip down, share the target's roll; 0 (the default) is no twist. */
    public Bend twistBones(int count) {
        twistBones.set(count);
        return this;
    }

    /** From 1 (the default), which shares the twist evenly, to 0, which leaves it all to the tip. */
    public Bend twistPropagation(float share) {
        twistPropagation.set(share);
        return this;
    }

    /** Multiplies the twist, by -10 to 10. */
    public Bend twistScale(float factor) {
        twistScale.set(factor);
        return this;
    }

    /** How many joints below the tip bend about the tip's axes instead of their own. */
    public Bend alignBones(int count) {
        alignBones.set(count);
        return this;
    }

    /** Names the one of {@link Rig#clips} whose poses replace the bend about X; null for none. */
    public Bend xClip(@Nullable String name) {
        xClip.set(name);
        return this;
    }

    /** Names the one of {@link Rig#clips} whose poses replace the bend about Y; null for none. */
    public Bend yClip(@Nullable String name) {
        yClip.set(name);
        return this;
    }

    /** The angles at the start and the end of the X clip, in radians; -π/2 and π/2 by default. */
    public Bend xRange(float min, float max) {
        xRange.set(min, max);
        return this;
    }

    /** The angles at the start and the end of the Y clip, in radians; -π/2 and π/2 by default. */
    public Bend yRange(float min, float max) {
        yRange.set(min, max);
        return this;
    }

    /** How fast it swings over for a target behind or at the base, or a fit nears its limit, in radians a second; 0 is at once. */
    public Bend maxSpeed(float radiansPerSecond) {
        maxSpeed.set(radiansPerSecond);
        return this;
    }

    /**
     * Takes the way that the target now stands to the base as no bend and no twist. Bones count as this component last
     * found them, before it bent them. The calibration is a setting: it outlasts {@link #reset}, and is
     * saved with the rig.
     *
     * @throws InputException unless it is in a rig and has its chain and a finite target
     */
    public Bend calibrate() {
        return calibrate(BendSensor::calibrate);
    }

    /**
     * As {@link #calibrate()}, for devices on a user who stands upright. It also finds the axes that the angles are
     * measured in, so that a base device may be strapped on at any angle and the user may face any way.
     *
     * @param facing the user's turn about up, away from the way that the character faces at rest, in model space
     * @param lever with no base device, the target is seen from a fixed point this far from where it is now, in its own
     *     units; with 0, from the base as ever
     */
    public Bend calibrate(Quaternionfc facing, float lever) {
        return calibrate(measuring -> measuring.calibrate(facing, up, forward, lever));
    }

    /** Whether it has a calibration, from {@link #calibrate()} or from a rig file. */
    public boolean isCalibrated() {
        return calibration.orNull() != null;
    }

    private Bend calibrate(Function<BendSensor, BendCalibration> method) {
        BendSensor measuring = sensor;
        if (measuring == null || movedJoints().length == 0 || !isUsable(target) || !isBaseUsable()) {
            throw settings.error("cannot calibrate yet. Add it to a rig, and set its base, tip and targets first.");
        }
        measuring.readEnds(measuring.rest(), target, targetBase, hasSeenBones);
        calibration.set(at(calibration, () -> method.apply(measuring)));
        return this;
    }

    /** Goes back to taking the chain's rest line as no bend. */
    public Bend clearCalibration() {
        calibration.set(null);
        return this;
    }

    @Override
    protected int[] setUp(Rig rig) {
        baseJoint = joint(base);
        tipJoint = joint(tip);
        solver = null;
        sensor = null;
        hasSeenBones = false;
        if (baseJoint == Skeleton.NONE || tipJoint == Skeleton.NONE) {
            return new int[0];
        }
        Skeleton skeleton = rig.skeleton();
        humanoid().ifPresent(body -> {
            body.up(up);
            body.forward(forward);
        });
        Quaternionf found = at(tip, () -> BendFrame.atRest(skeleton, baseJoint, tipJoint, up, forward));
        axesInUse.set(Objects.requireNonNullElse(axes.orNull(), found));
        BendSolver bending = new BendSolver(skeleton, baseJoint, tipJoint, axesInUse).limits(rig.limits());
        at(twistBones, () -> bending.twist(twistBones.get(), 1));
        at(alignBones, () -> bending.alignBones(alignBones.get()));
        // The ranges may follow parameters, so each solve sets them.
        at(xClip, () -> bending.xClip(clip(xClip), -1, 1));
        at(yClip, () -> bending.yClip(clip(yClip), -1, 1));
        solver = bending;
        sensor = new BendSensor(rig, baseJoint, tipJoint, found);
        return bending.joints();
    }

    private @Nullable Clip clip(ValueSetting<String> name) {
        return name.orNull() == null ? null : rig().clip(name.get());
    }

    private static <T> T at(Setting setting, Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException e) {
            throw setting.error(String.valueOf(e.getMessage()));
        }
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        BendSolver bending = solver;
        BendSensor measuring = sensor;
        if (bending == null || measuring == null) {
            return waiting("the base or the tip is not set");
        }
        if (!acquire(target)) {
            return false;
        }
        if (!isBaseUsable()) {
            return targetBase.presence() > 0
                    ? skipped("the target base is not finite")
                    : waiting("the target base is not set");
        }
        measuring.readChain(pose);
        measuring.readEnds(pose, target, targetBase, false);
        hasSeenBones = true;
        if (!findAngles(measuring, dt)) {
            return skipped("the target is too far to measure");
        }
        bending.shape(shape.get()).twist(twistBones.get(), twistPropagation.get());
        bending.clipRanges(xRange.first(), xRange.second(), yRange.first(), yRange.second());
        if (fitCurve.get()) {
            float speed = isFresh() ? 0 : maxSpeed.get();
            rounds = fitFollower.follow(
                    pose, bending, measuring, calibrationInUse(), angles, follower.isLagging(), speed, dt);
        } else {
            bending.solve(pose, angles);
            fitFollower.noteUnfitted(angles);
        }
        return true;
    }

    private static boolean isUsable(TargetSetting end) {
        return end.update() && end.goal().isFinite();
    }

    private boolean isBaseUsable() {
        return targetBase.orNull() == null || isUsable(targetBase);
    }

    private BendCalibration calibrationInUse() {
        return Objects.requireNonNullElse(calibration.orNull(), BendCalibration.NONE);
    }

    private boolean findAngles(BendSensor measuring, float dt) {
        BendCalibration inUse = calibrationInUse();
        if (useRotation.get()) {
            measuring.heading(inUse, offset);
        } else if (!Float.isFinite(
                measuring.offset(inUse, lockDistance.get(), offset).lengthSquared())) {
            return false;
        }
        if (targetKind != measuring.target.kind() && (useRotation.get() || twistBones.get() > 0)) {
            follower.lag();
        }
        targetKind = measuring.target.kind();
        float roll = twistBones.get() > 0 ? measuring.roll(inUse) : 0;
        float size = useRotation.get() ? 1 : measuring.length(inUse);
        angles.set(follower.follow(offset, roll, size, maxSpeed.get(), dt, isFresh()))
                .mul(scale.first(), scale.second(), twistScale.get());
        return true;
    }

    @Override
    protected void measure(Pose pose) {
        if (!fitCurve.get()) {
            report(0, true, 1);
            return;
        }
        if (targetBase.orNull() == null || calibrationInUse().axes != null) {
            pose.modelPosition(baseJoint, eye);
        } else {
            eye.set(targetBase.goal().position());
        }
        pose.modelPosition(tipJoint, offset).sub(eye);
        float error = Vectors.angle(
                offset, takesTargetAsItIs() ? target.goal().position().sub(eye, eye) : fitFollower.tipDirection);
        report(error, error <= REACHED, rounds);
    }

    private boolean takesTargetAsItIs() {
        return calibrationInUse().isNone()
                && !useRotation.get()
                && !lockDistance.get()
                && scale.first() == 1
                && scale.second() == 1;
    }

    @Override
    protected TargetSetting mainTarget() {
        return target;
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        follower.visitState(visitor);
        fitFollower.visitState(visitor);
        targetKind = visitor.integer(targetKind);
    }
}
