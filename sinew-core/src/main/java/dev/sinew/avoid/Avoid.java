package dev.sinew.avoid;

import dev.sinew.avoid.solve.ArmAvoidance;
import dev.sinew.avoid.solve.LegAvoidance;
import dev.sinew.avoid.solve.SpineClearance;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.ValueSetting;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a humanoid's arms out of its trunk, head and thighs, its legs out of each other, and its hands and head out of
 * the floor, by the least change to any animation or IK. It goes by the rig's {@linkplain Rig#shape() shape}. The error
 * is how deep an arm still is in the body, in model units.
 */
public final class Avoid extends Component<Avoid> {
    /** What may be moved. */
    public enum Part {
        /** Shoulders, elbows and wrists turn. */
        ARMS,
        /** A foot in the air goes round the other leg. */
        LEGS,
        /** The back bends, to keep head, hair and cape out of the floor. */
        HEAD
    }

    /** In arm lengths: the usual margin, and the depth that still counts as clear. */
    private static final float USUAL_MARGIN = 0.015f, REACHED = 0.01f;

    /** In leg lengths: how far under the hips the ground is looked for. */
    private static final float GROUND_RANGE = 3;

    private final NumberSetting margin = settings.number(
            "margin",
            Settings.AUTOMATIC,
            0,
            Settings.UNBOUNDED,
            "The gap that arms keep from the body, in scene units; 1.5% of an arm by default");
    private final ValueSetting<List<Part>> parts = settings.value(
            "parts", Forms.list(Forms.choice(Part.class)), List.of(Part.values()), "What may be moved; all by default");

    private @Nullable PosedShape shape;
    private ArmAvoidance[] arms = new ArmAvoidance[0];
    private @Nullable LegAvoidance legs;
    private SpineClearance[] back = new SpineClearance[0];

    private final GroundHit hit = new GroundHit();
    private final Vector3f origin = new Vector3f(), down = new Vector3f();

    /** Avoidance for whichever humanoid it is added to. */
    public Avoid() {
        super("avoid", 750, "Keeps limbs out of the body, out of each other and out of the floor");
    }

    /** Keeps this body's arms, legs and head clear, with the default margin. */
    public static Avoid of(Humanoid body) {
        return new Avoid().using(body);
    }

    /** The gap that arms keep from the body, in model units; 1.5% of an arm by default. */
    public Avoid margin(float gap) {
        margin.set(gap);
        return this;
    }

    /** What may be moved; all by default. */
    public Avoid parts(Part... chosen) {
        parts.set(List.of(chosen));
        return this;
    }

    @Override
    protected int[] setUp(Rig rig) {
        PosedShape posed = bodyShape()
                .map(found -> new PosedShape(found.humanoid(), found.parts()))
                .orElse(null);
        shape = posed;
        List<Part> chosen = parts.get();
        arms = posed != null && chosen.contains(Part.ARMS)
                ? new ArmAvoidance[] {new ArmAvoidance(posed, Slot.Side.LEFT), new ArmAvoidance(posed, Slot.Side.RIGHT)}
                : new ArmAvoidance[0];
        legs = posed != null && chosen.contains(Part.LEGS) ? new LegAvoidance(posed) : null;
        back = posed != null && chosen.contains(Part.HEAD) ? SpineClearance.of(posed) : new SpineClearance[0];
        return Stream.of(
                        Arrays.stream(arms).map(ArmAvoidance::joints),
                        Stream.ofNullable(legs).map(LegAvoidance::joints),
                        Arrays.stream(back).map(SpineClearance::joints))
                .flatMapToInt(chains -> chains.flatMapToInt(IntStream::of))
                .distinct()
                .toArray();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        PosedShape body = shape;
        if (body == null) {
            return waiting("the skeleton is no humanoid");
        }
        float floor = floor(pose, body);
        if (legs != null) {
            legs.solve(pose, dt, isFresh());
        }
        for (SpineClearance clearance : back) {
            clearance.solve(pose, floor);
        }
        body.moveBody(pose);
        for (ArmAvoidance arm : arms) {
            arm.solve(pose, floor, margin.orElse(USUAL_MARGIN * body.body.armLength()), dt, isFresh());
        }
        return true;
    }

    /** The height of the rig's ground under the hips, in model space; with no ground, of the clip's own floor. */
    private float floor(Pose pose, PosedShape body) {
        Ground ground = rig().ground();
        if (ground == null) {
            return 0;
        }
        float hips = pose.modelPosition(body.body.joint(Slot.HIPS), origin).dot(body.up);
        rig().placement().pointToWorld(origin, origin);
        float worldPerModel =
                rig().placement().vectorToWorld(body.up, down).negate().length();
        float range = GROUND_RANGE * body.body.legLength() * worldPerModel;
        return origin.isFinite()
                        && Vectors.normalize(down)
                        && ground.raycast(origin, down, range, Ground.ALL_LAYERS, hit)
                ? hips - hit.distance() / worldPerModel
                : Float.NEGATIVE_INFINITY;
    }

    @Override
    protected void measure(Pose pose) {
        PosedShape body = Objects.requireNonNull(shape);
        body.moveBody(pose);
        float depth = 0;
        for (ArmAvoidance arm : arms) {
            depth = Math.max(depth, arm.depth(pose));
        }
        report(depth, depth <= REACHED * body.body.armLength(), 1);
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        for (ArmAvoidance arm : arms) {
            arm.visitState(visitor);
        }
        if (legs != null) {
            legs.visitState(visitor);
        }
    }
}
