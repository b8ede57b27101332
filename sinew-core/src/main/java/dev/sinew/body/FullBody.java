package dev.sinew.body;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.PoseBlend;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.ValueSetting;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Fade;
import dev.sinew.solver.Limits;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Full-body IK: drag a hand, and the shoulder, spine, hips and knees follow while the feet stay put.
 *
 * <pre>{@code
 * FullBody whole = rig.add(FullBody.of(body).pin(LEFT_FOOT).pin(RIGHT_FOOT));
 * whole.effector(RIGHT_HAND).target(cup).pull(1);
 * }</pre>
 */
public final class FullBody extends Component<FullBody> {
    /** A position counts as reached within this many arm lengths, and an orientation within this many radians. */
    private static final float REACHED_DISTANCE = 0.01f, REACHED_ANGLE = 0.02f;

    private final Effector[] effectors = stateEffectors(settings.group("effectors", "Goals for parts of the body"));
    private final ValueSetting<Steps> steps = settings.value(
                    "steps", Steps.form(), Steps.ALL, "The parts that are solved: steps, or groups of them")
            .live();
    private final ValueSetting<Detail> detail = settings.value(
                    "detail", Forms.choice(Detail.class), Detail.FULL, "Low is cheaper, for distant characters")
            .live();
    private final NumberSetting spineStiffness =
            settings.number("spineStiffness", 0, 0, 1, "At 1 the spine does not bend for a position");
    private final NumberSetting neckStiffness =
            settings.number("neckStiffness", 0, 0, 1, "At 1 the neck does not bend");
    private final NumberSetting balance =
            settings.number("balance", 0, 0, 1, "How firmly the centre of mass is kept over the feet");
    private final NumberSetting stretch = settings.number(
            "stretch", BodyGoals.DEFAULT_STRETCH, 0, 4, "The share by which the stretch step may lengthen a part");
    private final NumberSetting squash = settings.number(
            "squash", BodyGoals.DEFAULT_STRETCH, 0, 0.9f, "The share by which the stretch step may shorten a part");
    private final ValueSetting<Boolean> anatomicalLimits = settings.value(
            "anatomicalLimits", Forms.flag(), true, "Whether joints with no limit in the rig have a person's");
    private final ValueSetting<Boolean> heelLift = settings.value(
                    "heelLift", Forms.flag(), true, "Whether pinned feet rise on their toes for a high reach")
            .live();
    private final NumberSetting maxSpeed = settings.angle(
            "maxSpeed",
            360,
            0,
            Settings.UNBOUNDED,
            "How fast an arm changes its way to a goal behind the other shoulder, in degrees a second; 0 is off");

    private final BodyGoals goals = new BodyGoals();
    private final Fade detailChange = new Fade();
    /** The share of low detail when {@link #detailChange} started. */
    private float lowFrom;

    private @Nullable Parts parts;
    private final SolvedGoals solved = new SolvedGoals();
    private final Vector3f up = new Vector3f();
    private final PoseBlend blend = new PoseBlend();

    /** What set-up makes. {@code lacking} has a bit for each effector whose part the body lacks. */
    private record Parts(
            FullBodySolver own,
            SharedSolver shared,
            SpeedLimits speeds,
            Pose lowDetailPose,
            ModelSpaceGround ground,
            float armLength,
            int lacking) {}

    /** For the rig's own humanoid. */
    public FullBody() {
        super("fullBody", 300, "Moves the whole body toward goals for its hands, feet, head, hips and other parts");
    }

    /** Makes the component for this body, with no effectors yet. */
    public static FullBody of(Humanoid body) {
        return new FullBody().using(body);
    }

    /** The effector on one of {@link BodyGoals#EFFECTORS}, which takes part from now on. */
    public Effector effector(Slot slot) {
        Effector effector = effectors[BodyGoals.place(slot)];
        effector.settings.give(true);
        goals.effector(slot);
        return effector;
    }

    /** Holds a part where the input pose has it. */
    public FullBody pin(Slot slot) {
        effector(slot).target(null).reachT(1);
        return this;
    }

    /** Takes an effector out at once. It keeps its numbers, for when {@link #effector} brings it back. */
    public FullBody remove(Slot slot) {
        effector(slot).target(null).settings.give(false);
        goals.remove(slot);
        return this;
    }

    /** It can change every frame. */
    public FullBody steps(Steps steps) {
        this.steps.set(steps);
        return this;
    }

    /** Changes the level of detail at once, with no fade. */
    public FullBody detail(Detail detail) {
        return detail(detail, 0);
    }

    /** Fades to another level of detail. Meanwhile both are solved. */
    public FullBody detail(Detail detail, float seconds) {
        if (detail != this.detail.get() || !(seconds > 0)) {
            float low = lowShare();
            detailChange.start(seconds);
            lowFrom = low;
            this.detail.set(detail);
        }
        return this;
    }

    /** See {@link BodyGoals#spineStiffness}. */
    public FullBody spineStiffness(float share) {
        spineStiffness.set(share);
        return this;
    }

    /** See {@link BodyGoals#neckStiffness}. */
    public FullBody neckStiffness(float share) {
        neckStiffness.set(share);
        return this;
    }

    /** See {@link BodyGoals#balance}. */
    public FullBody balance(float share) {
        balance.set(share);
        return this;
    }

    /** See {@link BodyGoals#stretch}. */
    public FullBody stretch(float share) {
        stretch.set(share);
        return this;
    }

    /** See {@link BodyGoals#squash}. */
    public FullBody squash(float share) {
        squash.set(share);
        return this;
    }

    /** Whether the joints to which the rig gives no limit have those of {@link Limits#humanoid}; they do by default. */
    public FullBody anatomicalLimits(boolean on) {
        anatomicalLimits.set(on);
        return this;
    }

    /** See {@link BodyGoals#heelLift}. */
    public FullBody heelLift(boolean on) {
        heelLift.set(on);
        return this;
    }

    /** How fast an arm changes its way to a goal behind the other shoulder, in radians a second; 0 for no bound. */
    public FullBody maxSpeed(float radiansPerSecond) {
        maxSpeed.set(radiansPerSecond);
        return this;
    }

    @Override
    protected int[] setUp(Rig rig) {
        Humanoid body = humanoid()
                .orElseThrow(() -> settings.error(
                        "the skeleton is no humanoid. Map its hips, head and limbs under \"humanoid\"."));
        Limits limits = anatomicalLimits.get() ? rig.limits().over(Limits.humanoid(body)) : rig.limits();
        BodyShape shape = bodyShape().orElseThrow();
        FullBodySolver solver;
        try {
            solver = new FullBodySolver(body, limits, shape);
        } catch (InputException e) {
            throw settings.error(String.valueOf(e.getMessage()));
        }
        body.up(up);
        int lacking = 0;
        for (int place = 0; place < effectors.length; place++) {
            effectors[place].target.turns(body.joint(effectors[place].slot));
            lacking |= solver.has(effectors[place].slot) ? 0 : 1 << place;
            goals.used |= effectors[place].settings.isGiven() ? 1 << place : 0;
        }
        SharedSolver.Recipe recipe =
                new SharedSolver.Recipe(rig.limits().isEmpty() ? null : rig.limits(), anatomicalLimits.get(), shape);
        solved.clear();
        parts = new Parts(
                solver,
                SharedSolver.of(body, recipe, () -> new FullBodySolver(body, limits, shape)),
                solver.newSpeedLimits(),
                new Pose(rig.skeleton()),
                new ModelSpaceGround(rig.placement()),
                body.armLength(),
                lacking);
        return solver.joints();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        Parts made = parts;
        if (made == null) {
            return waiting("it is not set up");
        }
        if (isFresh()) {
            detailChange.finish();
        }
        detailChange.advance(dt);
        if (!fillGoals(made)) {
            return skipped("an effector's target is not finite");
        }
        // A goal that moves while no time passes is being placed, as in an editor.
        float step = maxSpeed.get() * dt;
        made.speeds.step = step > 0 && !isFresh() ? step : Float.POSITIVE_INFINITY;
        FullBodySolver solver = made.shared.takeOr(made.own);
        try {
            if (detailChange.isRunning()) {
                solver.solve(made.lowDetailPose.set(pose), goals.detail(Detail.LOW), null, solved);
                solver.solve(pose, goals.detail(Detail.FULL), made.speeds, solved);
                blend.mix(pose, made.lowDetailPose, lowShare(), pose);
            } else {
                solver.solve(pose, goals.detail(detail.get()), made.speeds, solved);
            }
        } finally {
            made.shared.giveBack(solver);
        }
        return true;
    }

    @Override
    @Internal
    protected float holdOn(int joint) {
        return solved.holdOn(joint);
    }

    @Override
    protected void measure(Pose pose) {
        if (parts != null) {
            float error = solved.error(pose);
            boolean reached = error <= REACHED_DISTANCE * parts.armLength && solved.turnError(pose) <= REACHED_ANGLE;
            report(error, reached, Math.max(1, solved.iterations));
        }
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        detailChange.visitState(visitor);
        lowFrom = visitor.number(lowFrom);
        if (parts != null && visitor.isVersion(1)) {
            parts.speeds.forget();
        } else if (parts != null) {
            parts.speeds.visitState(visitor);
        }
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

    private boolean fillGoals(Parts made) {
        boolean finite = true;
        goals.steps(steps.get()).ground(made.ground.of(rig().ground()));
        for (int left = goals.solvable(); left != 0; left &= left - 1) {
            int place = Integer.numberOfTrailingZeros(left);
            finite &= effectors[place].fill(goals.effectors[place], rig().placement(), up);
        }
        if (goals.uses(made.lacking)) {
            remark("an effector is on a part that this body lacks");
        }
        goals.spineStiffness = spineStiffness.get();
        goals.neckStiffness = neckStiffness.get();
        goals.heelLift = heelLift.get();
        goals.balance = balance.get();
        goals.stretch = stretch.get();
        goals.squash = squash.get();
        return finite;
    }

    private float lowShare() {
        float end = detail.get() == Detail.LOW ? 1 : 0;
        return detailChange.isRunning() ? Scalars.lerp(lowFrom, end, detailChange.progress()) : end;
    }

    private static Effector[] stateEffectors(Settings group) {
        return BodyGoals.EFFECTORS.stream()
                .map(slot -> new Effector(group, slot))
                .toArray(Effector[]::new);
    }
}
