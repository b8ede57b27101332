package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.definition.ComponentKinds;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.internal.Planner;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One correction that a {@link Rig} makes to the pose. It holds settings and whatever depends on time.
 *
 * <p>A kind of component states its {@link #settings} in field initialisers and implements {@link #setUp}, {@link
 * #solve} and {@link #measure}; weight, fades and ordering come with this class. With a public constructor of no
 * arguments, and listed as a {@link java.util.ServiceLoader} provider of this class, it can stand in rig files.
 *
 * @param <C> the kind itself, which the chained setters return
 */
public abstract class Component<C extends Component<C>> {
    private static final Form<Integer> ORDER = Forms.integer(-1_000_000, 1_000_000);

    /** Made first, so that it shares the component's cache lines. */
    private final Status status = new Status(this);

    List<TargetSetting> targets = List.of();
    /** Spares a component of many targets from visiting them all in every frame. */
    boolean targetsMayBeChanging;
    /** How errors name this component. */
    String place;

    @Nullable
    Rig rig;

    /** The statement of this component's fields. */
    protected final Settings settings;

    private final String type;
    private final ValueSetting<String> name;
    private final ValueSetting<Boolean> enabled;
    private final FadingWeight weight;
    private final ValueSetting<Integer> order;
    /** The joints that it may move, sorted. The array is never changed, and may be shared. */
    int[] moved = {};

    /** Null in a crowd's character until its weight is first below 1. */
    private @Nullable WeightBlend blend;

    private @Nullable Humanoid body;
    private boolean fresh = true;
    /** The last solve ran at full weight, and nothing has changed or will by itself; so the next need not look. */
    boolean steady;
    /** Whether any setting has ever followed a parameter, which can change unseen. */
    boolean followsParameters;
    /** What solves it, while it is steady, without looking at it; and in which of its lanes. */
    private RigDriver.@Nullable Holder holder;

    private int lane;

    // For the solve that is under way.
    private float solveWeight;
    private @Nullable TargetSetting changingTarget;

    /**
     * Starts a component.
     *
     * @param type its name in rig files
     * @param order where it runs by default; lower is earlier
     * @param help a line on what it does
     */
    protected Component(String type, int order, String help) {
        this.type = type;
        place = type;
        settings = new Settings(this, "", "", help);
        name = settings.value("name", Forms.text(), null, "What a program finds the component by; unique in the rig");
        enabled =
                settings.value("enabled", Forms.flag(), true, "Whether it runs").live();
        weight = new FadingWeight(
                settings.number("weight", 1, 0, 1, "Blends from the animation (0) to the solved pose (1)"));
        this.order = settings.value("order", ORDER, order, "Lower runs earlier");
    }

    /**
     * Resolves names, axes and mappings, when the component joins a rig and when a setting that is not live changes.
     * Mistakes throw here, through {@link Setting#error}; a bone that is not set yet is none.
     *
     * @return the joints whose local transforms {@link #solve} may change
     */
    protected abstract int[] setUp(Rig rig);

    /**
     * Corrects the pose at full weight, without allocating or throwing.
     *
     * @param dt seconds since the last solve
     * @return false, by way of {@link #waiting} or {@link #acquire}, if it left the pose alone for want of something
     */
    protected abstract boolean solve(Pose pose, float dt);

    /** Calls {@link #report} with what it finds on the finished pose. It is called only if {@link #solve} ran. */
    protected abstract void measure(Pose pose);

    /**
     * May stand for {@link #setUp} in a crowd's character, by sharing what {@code model} has resolved. That has the same
     * settings, in a rig like this one, and never changes or solves. False if set-up is still needed.
     */
    @Internal
    protected boolean shareSetUp(C model) {
        return false;
    }

    /** Passes everything that depends on time through the visitor. */
    protected void visitState(StateVisitor visitor) {}

    /**
     * Raise this whenever {@link #visitState} passes other values than in the last release. A {@link Snapshots snapshot}
     * with an older layout then still opens, and this component settles afresh.
     */
    protected int stateVersion() {
        return 1;
    }

    /** Whether {@link #visitState} {@linkplain StateVisitor#isVersion converts} the layouts of all earlier versions. */
    @Internal
    protected boolean convertsEarlierState() {
        return false;
    }

    /** Whether it did not yet move this joint in the earlier layout that is being converted. */
    @Internal
    protected boolean isAddedSince(StateVisitor visitor, int joint) {
        return false;
    }

    /** The target that the whole component fades in and out with, as it changes from or to none. */
    protected @Nullable TargetSetting mainTarget() {
        return null;
    }

    /** This component's part in {@link Rig#holdOn}, as of its last solve and at full weight. */
    @Internal
    protected float holdOn(int joint) {
        return 0;
    }

    /** What a crowd can use in place of {@link #solve}; null for nothing. It is the same object every time. */
    @Internal
    protected @Nullable Planner planner() {
        return null;
    }

    /**
     * A new component of this kind with default settings, which {@link Rig#copy} then fills. It comes from the class's
     * constructor of no arguments, which need not be public. Override this if there is none.
     */
    @SuppressWarnings("unchecked")
    protected C newBlank() {
        return (C) ComponentKinds.another(this);
    }

    /** Gives its counterpart in a {@linkplain Rig#copy copied rig} whatever it was given that is not a setting. */
    protected void completeCopy(C copy) {}

    /** The name of its kind in rig files. */
    public final String type() {
        return type;
    }

    public final Optional<String> name() {
        return Optional.ofNullable(name.orNull());
    }

    /** Names it, so that {@link Rig#component} finds it. */
    public final C name(String name) {
        this.name.set(name);
        return self();
    }

    public final boolean isEnabled() {
        return enabled.get();
    }

    /** Turns the component on or off at once; while off, it leaves the pose unchanged. */
    public final C enabled(boolean enabled) {
        this.enabled.set(enabled);
        return self();
    }

    /** The weight now, with any fade: 0 is the animation and 1 the solved pose. */
    public final float weight() {
        return weight.now();
    }

    /** Sets the weight at once, from 0 to 1, and ends any fade. */
    public final C weight(float weight) {
        this.weight.set(weight);
        return self();
    }

    /** Fades from the weight now to another, and stays there until {@link #grab} or {@link #weight(float)}. */
    public final C fadeWeight(float weight, float seconds) {
        if (this.weight.fadeTo(weight, seconds) && rig != null && rig.calls != null) {
            rig.calls.fadeWeight(this, weight, seconds);
        }
        return self();
    }

    /** Fades back to the animation. */
    public final C letGo(float seconds) {
        return fadeWeight(0, seconds);
    }

    /** Fades in again: to the weight that was set or its parameter, or to 1 if that was a plain 0. */
    public final C grab(float seconds) {
        if (weight.fadeIn(seconds) && rig != null && rig.calls != null) {
            rig.calls.grab(this, seconds);
        }
        return self();
    }

    /** Whether it is enabled and its weight is, or is fading to, more than 0. */
    public final boolean isHolding() {
        return isEnabled() && weight.end() > 0;
    }

    public final int order() {
        return order.get();
    }

    /** Sets where it runs among the others; lower is earlier. Those that move its target still run before it. */
    public final C order(int order) {
        this.order.set(order);
        return self();
    }

    /** Has a real-valued setting, by its name in rig files, follow a parameter. */
    public final C follow(String setting, Parameter parameter) {
        settings.numberAt(setting).follow(parameter);
        return self();
    }

    public final Status status() {
        return status;
    }

    /** The joints whose local transforms it may change, in a new array; none until it is in a rig. */
    public final int[] movedJoints() {
        return moved.clone();
    }

    /** Forgets what depends on time and finishes its fades, so that the next solve is fully settled. */
    public final void reset() {
        settleAfresh();
        weight.fade.finish();
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).finishChange();
        }
    }

    /** The rig that it is in. */
    protected final Rig rig() {
        return Objects.requireNonNull(rig, "the component is in no rig");
    }

    /** Whether this solve has no history to go on, and so must settle at once: the first, or the first after a pause. */
    protected final boolean isFresh() {
        return fresh;
    }

    /** Whether every setting is as it was in the last solve, so that what was read from them then still holds. */
    @Internal
    protected final boolean isSteady() {
        return steady;
    }

    /** Fetches the last solve's goals and measurements, if a crowd holds them. Call it before giving out any of those. */
    @Internal
    protected final void catchUp() {
        if (holder != null) {
            holder.deliver(lane);
        }
    }

    /** Resolves slots with this map rather than the rig's. Call it before the component joins a rig. */
    protected final C using(Humanoid body) {
        this.body = body;
        return self();
    }

    /** The map given to {@link #using}, else the rig's. */
    protected final Optional<Humanoid> humanoid() {
        return body != null ? Optional.of(body) : rig().humanoid();
    }

    /** The shape that was given to the rig, else that of {@link #humanoid}. For {@link #setUp}. */
    @Internal
    protected final Optional<BodyShape> bodyShape() {
        return rig().givenShape != null ? rig().shape() : humanoid().map(BodyShape::of);
    }

    /** The joint that a setting names, or {@link Skeleton#NONE} if it is not set. For {@link #setUp}. */
    protected final int joint(ValueSetting<Bone> setting) {
        Bone bone = setting.orNull();
        return bone == null ? Skeleton.NONE : joint(bone, setting);
    }

    /** The joint that {@code bone} names; an error is laid at {@code setting}. For {@link #setUp}. */
    protected final int joint(Bone bone, Setting setting) {
        try {
            return bone.resolve(rig().skeleton(), this::humanoid);
        } catch (InputException e) {
            throw setting.error(String.valueOf(e.getMessage()));
        }
    }

    /** Says why {@link #solve} does nothing, and returns false for it to return. */
    protected final boolean waiting(String reason) {
        status.set(Status.State.WAITING, reason);
        return false;
    }

    /** Says that a goal is not finite, and returns false for {@link #solve} to return. */
    protected final boolean skipped(String reason) {
        status.set(Status.State.SKIPPED, reason);
        return false;
    }

    /** Updates a target that {@link #solve} cannot do without. If it is not set or not finite, says so and is false. */
    protected final boolean acquire(TargetSetting target) {
        if (!target.update()) {
            return waiting("the target is not set");
        }
        return target.goal().isFinite() || skipped("the target is not finite");
    }

    /** Adds a remark, a constant string, to the status of a solve that runs. */
    protected final void remark(String remark) {
        status.set(Status.State.ACTIVE, remark);
    }

    /** Puts what {@link #measure} found in the status: the error in model units, or in radians for a direction. */
    protected final void report(float error, boolean reached, int iterations) {
        status.measured(error, reached, iterations);
    }

    @SuppressWarnings("unchecked")
    private C self() {
        return (C) this;
    }

    @SuppressWarnings("unchecked")
    final void completeAnyCopy(Component<?> copy) {
        if (getClass().isInstance(copy)) {
            completeCopy((C) copy);
        }
    }

    final @Nullable Humanoid ownHumanoid() {
        return body;
    }

    final float time() {
        return rig == null ? 0 : rig.time();
    }

    final void setUpAgain() {
        if (rig != null) {
            takeBack();
            rig.checkNameIsFree(this, name);
            moved = Arrays.stream(setUp(rig)).distinct().sorted().toArray();
            blend = new WeightBlend(moved);
            targets.forEach(TargetSetting::reserve);
            settleAfresh();
            rig.componentsChanged();
        }
    }

    /** A component of this kind, which was read from {@code data}, set up in a rig like this one's. */
    @SuppressWarnings("unchecked")
    final Component<?> replicate(Value data, Scope scope, Rig into) {
        Component<C> copy = (Component<C>)
                Objects.requireNonNull(ComponentKinds.all().get(type)).get();
        copy.place = place;
        copy.settings.copy(settings, data, scope);
        copy.rig = into;
        if (!copy.shareSetUp(self())) {
            copy.setUp(into);
        }
        copy.moved = moved;
        return copy;
    }

    /** Has the next solve look at the settings again. */
    final void unsettle() {
        takeBack();
        steady = false;
    }

    final void lend(RigDriver.Holder holder, int lane) {
        this.holder = holder;
        this.lane = lane;
    }

    /** Ends a {@linkplain #lend loan}, if there is one. */
    final void takeBack() {
        RigDriver.Holder last = holder;
        if (last != null) {
            last.deliver(lane);
            last.release(lane);
            holder = null;
        }
    }

    final void checkFits(Skeleton skeleton) {
        if (body != null && !body.skeleton().names().equals(skeleton.names())) {
            throw settings.error("its humanoid was detected on another skeleton than this rig's");
        }
    }

    final void leaveRig() {
        unsettle();
        rig = null;
        moved = new int[0];
        blend = null;
        status.set(Status.State.OFF, "in no rig");
    }

    final void run(Pose pose, float dt) {
        if (start(dt)) {
            remember(pose);
            end(pose, solve(pose, dt));
        }
    }

    /** Advances the fades, and returns whether there is anything to solve. */
    final boolean start(float dt) {
        takeBack();
        if (steady) {
            status.set(Status.State.ACTIVE, "");
            return true;
        }
        weight.fade.advance(dt);
        TargetSetting main = mainTarget();
        if (targetsMayBeChanging) {
            targetsMayBeChanging = false;
            for (int i = 0; i < targets.size(); i++) {
                targets.get(i).advance(dt);
                targetsMayBeChanging |= targets.get(i).isChanging();
            }
        }
        changingTarget = main != null && main.isChanging() ? main : null;
        solveWeight = weight();
        if (!isEnabled() || solveWeight <= 0) {
            status.set(Status.State.OFF, isEnabled() ? "the weight is 0" : "disabled");
            fresh = true;
            return false;
        }
        status.set(Status.State.ACTIVE, "");
        if (fresh) {
            forgetBlend();
        }
        return true;
    }

    /** Whether this solve's result is to be blended with the pose that it started from. */
    final boolean blends() {
        return solveWeight < 1 || changingTarget != null;
    }

    final void end(Pose pose, boolean solved) {
        if (steady && solved) {
            return;
        }
        fresh = !solved;
        steady = solved && !blends() && !followsParameters && !isFading();
        float weight = changingTarget == null ? solveWeight : solveWeight * changingTarget.presence();
        if (solved && weight < 1) {
            blend().apply(pose, weight);
        } else {
            forgetBlend();
        }
    }

    final void remember(Pose pose) {
        if (blends()) {
            blend().remember(pose);
        }
    }

    private WeightBlend blend() {
        if (blend == null) {
            blend = new WeightBlend(moved);
        }
        return blend;
    }

    private void forgetBlend() {
        if (blend != null) {
            blend.forget();
        }
    }

    private boolean isFading() {
        boolean fading = weight.fade.isRunning();
        for (int i = 0; i < targets.size(); i++) {
            fading |= targets.get(i).isChanging();
        }
        return fading;
    }

    final void finish(Pose pose) {
        if (status.state() == Status.State.ACTIVE) {
            measure(pose);
        }
    }

    final void visitAllState(StateVisitor visitor) {
        visitFade(visitor);
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).visitState(visitor);
        }
        visitOwnState(visitor);
    }

    /** Stored snapshots hold this layout: changing it takes a new version of their format. */
    final void visitFade(StateVisitor visitor) {
        unsettle();
        fresh = visitor.flag(fresh);
        weight.visitState(visitor);
    }

    /** What differs from kind to kind, and may from release to release. */
    final void visitOwnState(StateVisitor visitor) {
        blend().visitState(visitor, this);
        visitState(visitor);
    }

    final boolean isFadeSound() {
        return weight.isSound();
    }

    /** Has the next solve ignore the kind's own state, but not the fades. */
    final void settleAfresh() {
        unsettle();
        fresh = true;
    }

    @Override
    public String toString() {
        return name().map(given -> type + " \"" + given + "\"").orElse(type);
    }
}
