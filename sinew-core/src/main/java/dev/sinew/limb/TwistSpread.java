package dev.sinew.limb;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Value;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwistSolver;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shares the roll of wrists and ankles among their twist bones, without moving hands or feet. It follows a roll past a
 * half turn without flipping. Its error is the most by which a twist bone is off its share, in radians.
 */
public final class TwistSpread extends Component<TwistSpread> {
    private static final List<Slot> TIPS = List.of(Slot.LEFT_HAND, Slot.RIGHT_HAND, Slot.LEFT_FOOT, Slot.RIGHT_FOOT);
    /** In radians. */
    private static final float REACHED = 1e-3f;

    /**
     * In radians: a roll past this is taken the short way instead, so that a hand that spins does not wind the arm up
     * for ever.
     */
    private static final float MAX_ROLL = Trig.radians(300);
    /** How fast the twist bones then unwind, in radians a second: a whole turn in half a second. */
    private static final float UNWIND_SPEED = Trig.radians(720);

    private final ValueSetting<Bone> tip =
            settings.bone("tip", "The hand or foot whose roll is shared; by default all four of the humanoid's");
    private final ValueSetting<Bone> base = settings.bone(
            "base", "The forearm or shin; by default the humanoid's, else the joint above the tip and the twist bones");
    private final ValueSetting<List<Bone>> bones = settings.value(
            "bones", Forms.list(Forms.bone()), List.of(), "The twist bones; by default found by place and name");
    private final ValueSetting<List<Float>> shares = settings.value(
            "shares",
            Forms.list(Forms.of(Value::number, share -> share, Map.of("type", "number"), share -> share)),
            List.of(),
            "Each twist bone's share of the roll, from 0 to 1; by default how far along the bone it lies");

    private TwistSolver[] solvers = {};
    private float[] rolls = {};
    /** What each solver has still to unwind. */
    private float[] toUnwind = {};

    /** For the hands and feet of whichever humanoid it is added to. */
    public TwistSpread() {
        super("twist", 750, "Shares the roll of wrists and ankles among twist bones");
    }

    /** For this humanoid's hands and feet, and the twist bones beside its upper arms and thighs. */
    public static TwistSpread of(Humanoid body) {
        return new TwistSpread().using(body);
    }

    /** For the slot or joint of this name alone. */
    public static TwistSpread of(String tip) {
        return new TwistSpread().tip(Bone.of(tip));
    }

    /** The hand or foot; null for all four of the humanoid's. */
    public TwistSpread tip(@Nullable Bone bone) {
        tip.set(bone);
        return this;
    }

    /** The forearm or shin; null for the humanoid's, else the joint above the tip and the twist bones. */
    public TwistSpread base(@Nullable Bone bone) {
        base.set(bone);
        return this;
    }

    /** The twist bones of the {@link #tip}; with none they are found. */
    public TwistSpread bones(Bone... twistBones) {
        bones.set(List.of(twistBones));
        return this;
    }

    /** The share of the roll, from 0 to 1, for each of the {@link #bones}; with none, how far along each lies. */
    public TwistSpread shares(float... ofTheRoll) {
        shares.set(
                IntStream.range(0, ofTheRoll.length).mapToObj(i -> ofTheRoll[i]).toList());
        return this;
    }

    @Override
    protected int[] setUp(Rig rig) {
        int end = joint(tip), top = joint(base);
        int[] given = bones.get().stream().mapToInt(bone -> joint(bone, bones)).toArray();
        Stream<TwistSolver> found;
        if (end != Skeleton.NONE) {
            found = forTip(rig.skeleton(), top, end, given).stream();
        } else if (top == Skeleton.NONE && given.length == 0) {
            found = humanoid().stream().flatMap(body -> TIPS.stream().flatMap(slot -> forLimb(body, slot)));
        } else {
            found = Stream.empty();
        }
        solvers = found.toArray(TwistSolver[]::new);
        rolls = new float[solvers.length];
        toUnwind = new float[solvers.length];
        return Arrays.stream(solvers)
                .flatMapToInt(solver -> Arrays.stream(solver.joints()))
                .toArray();
    }

    private static Stream<TwistSolver> forLimb(Humanoid body, Slot end) {
        if (!body.has(end)) {
            return Stream.empty();
        }
        TwoBoneSolver limb = TwoBoneSolver.of(body, end);
        return Stream.concat(
                TwistSolver.findUpper(body.skeleton(), limb.upper(), limb.middle()).stream(),
                TwistSolver.find(body, end).stream());
    }

    private Optional<TwistSolver> forTip(Skeleton skeleton, int top, int end, int[] given) {
        int from = top != Skeleton.NONE ? top : defaultBase(skeleton, end, given);
        if (from == Skeleton.NONE) {
            throw tip.error(skeleton.describe(end) + " has no joint above it and its twist bones to roll about");
        }
        if (given.length == 0) {
            return TwistSolver.find(skeleton, from, end);
        }
        float[] parts = new float[shares.get().size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = shares.get().get(i);
        }
        try {
            return Optional.of(new TwistSolver(skeleton, from, end, given, parts.length == 0 ? null : parts));
        } catch (InputException e) {
            throw bones.error(String.valueOf(e.getMessage()));
        }
    }

    private int defaultBase(Skeleton skeleton, int end, int[] given) {
        Humanoid body = humanoid().orElse(null);
        for (Slot slot : TIPS) {
            if (body != null && body.joint(slot) == end) {
                return TwoBoneSolver.of(body, slot).middle();
            }
        }
        int above = skeleton.parent(end);
        while (above != Skeleton.NONE && given.length == 0 && TwistSolver.isNamedAsTwistBone(skeleton, above)) {
            above = skeleton.parent(above);
        }
        for (int bone : given) {
            while (above != Skeleton.NONE && !skeleton.isAncestor(above, bone)) {
                above = skeleton.parent(above);
            }
        }
        return above;
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        if (solvers.length == 0) {
            return waiting(
                    tip.orNull() == null
                                    && (base.orNull() != null || !bones.get().isEmpty())
                            ? "the tip is not set"
                            : "no twist bones were found; name the tip and its bones");
        }
        for (int i = 0; i < solvers.length; i++) {
            float roll = solvers[i].roll(pose, isFresh() ? 0 : rolls[i]);
            float left =
                    isFresh() ? 0 : Math.copySign(Math.max(0, Math.abs(toUnwind[i]) - UNWIND_SPEED * dt), toUnwind[i]);
            float whole = Math.abs(roll) > MAX_ROLL ? Math.copySign(2 * Trig.PI, roll) : 0;
            rolls[i] = roll - whole;
            toUnwind[i] = left + whole;
            solvers[i].spread(pose, roll + left);
        }
        return true;
    }

    @Override
    protected void measure(Pose pose) {
        float error = 0;
        for (int i = 0; i < solvers.length; i++) {
            error = Math.max(error, solvers[i].error(pose, rolls[i]));
        }
        report(error, error <= REACHED, 1);
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        for (int i = 0; i < solvers.length; i++) {
            rolls[i] = visitor.number(rolls[i]);
            toUnwind[i] = visitor.number(toUnwind[i]);
        }
    }
}
