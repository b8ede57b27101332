package dev.sinew.feet;

import dev.sinew.Internal;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Axes;
import dev.sinew.legs.Legs;
import dev.sinew.legs.SquareStance;
import dev.sinew.legs.contact.GroundSpeed;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.ValueSetting;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Spring;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Fits the length and direction of the steps of a clip on the spot to the velocity at which {@link Rig#place} moves the
 * character over the ground. Going sideways the hips turn and the chest keeps facing; past that, it steps backward. A
 * character that is not moved, and a clip that does not stride, are left as they are. The error is the farthest that an
 * ankle is from its place, seen from above, in model units.
 */
public final class Stride extends Component<Stride> {
    /** The longest step, as a multiple of the clip's. */
    private static final float LONGEST = 1.8f;
    /** In leg lengths a second: the speeds of the clip across which the component fades in. */
    private static final float CLIP_STANDS = 0.12f, CLIP_STRIDES = 0.3f;
    /** The same for the placement's speed, as a share of the clip's. */
    private static final float PLACEMENT_STANDS = 0.02f, PLACEMENT_MOVES = 0.2f;
    /** The feet's own speed as a share of the given one, across which their stances start to be held. */
    private static final float SHUFFLES = 0.45f, STEPS = 0.65f;
    /** In radians off the clip's way: it steps backward from the first, until it is back within the second. */
    private static final float TURNS_BACKWARD = Trig.radians(100), TURNS_FORWARD = Trig.radians(80);
    /** In seconds: the half-lives of the steps' turn and length, and of the play rate. */
    private static final float HALF_LIFE = 0.07f, RATE_HALF_LIFE = 0.15f;
    /** The bounds of {@link #playRate}. */
    private static final float SLOWEST_RATE = 0.5f, FASTEST_RATE = 2;
    /** How much quicker steps are for each unit of rise over run. On usual stairs that makes them a third shorter. */
    private static final float RATE_PER_GRADE = 0.9f;
    /** The grades, 11° and 22°, across which that sets in. People keep their cadence on a gentle slope. */
    private static final float LEVEL_GRADE = 0.2f, CLIMBING_GRADE = 0.4f;
    /** In leg lengths. */
    private static final float REACHED = 1e-4f, GROUND_RANGE = 0.5f;

    private final ValueSetting<Vector3fc> velocity = settings.value(
            "velocity",
            Forms.vector(),
            null,
            "The clip's own velocity over the ground, in the character's space; measured from the feet if not given");
    private final NumberSetting playedAt =
            settings.number("playedAt", 1, 0, Settings.UNBOUNDED, "The rate at which the clip is being played");

    private @Nullable StrideParts parts;
    private final BodyTravel travel = new BodyTravel();
    private final Spring yaw = new Spring(), rate = new Spring(), climb = new Spring();
    /** What {@link #takeClimbRate} last gave, until a solve has used it. */
    private float quickened = 1;

    private final Spring gainAlong = new Spring(), gainAcross = new Spring();
    /** Of {@link #yaw} and the two gains. */
    private final Vector3f lastGoals = new Vector3f();

    private boolean backward;

    private final Vector3f along = new Vector3f();
    private final Vector3f stride = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    private record StrideParts(StrideWarp warp, GroundSpeed clipSpeed, GroundProbe probe, Terrain terrain) {}

    /** A stride for whichever humanoid or legged creature it is added to. */
    public Stride() {
        super("stride", 80, "Fits the length and direction of the clip's steps to the character's velocity");
        rate.settle(1);
        climb.settle(1);
    }

    /** Fits this humanoid's steps to the velocity at which the rig is placed. */
    public static Stride of(Humanoid body) {
        return new Stride().using(body);
    }

    /** The clip's own velocity over the ground at rate 1, in model units a second; null to measure it from the feet. */
    public Stride velocity(@Nullable Vector3fc velocity) {
        this.velocity.set(velocity);
        return this;
    }

    /**
     * The part of {@link #playRate} that is for stairs and slopes: 1 on level ground, and at most 2. It is for a source
     * of poses that keeps pace with the speed by itself, such as a blend space. Pass what you use to {@link #playedAt}.
     */
    public float climbRate() {
        return Scalars.clamp(climb.value, 1, FASTEST_RATE);
    }

    /** Returns {@link #climbRate}, and takes the clip of the next solve to be played that much faster than it was told. */
    @Internal
    public float takeClimbRate() {
        quickened = climbRate();
        return quickened;
    }

    /** Says at what rate the clip is being played; 1 by default. */
    public Stride playedAt(float rate) {
        playedAt.set(rate);
        return this;
    }

    /**
     * The rate, from 0.5 to 2, at which to play the clip: it leaves half of a change of speed to the length of the
     * steps, and makes them quicker and so shorter on stairs and slopes. Pass what you use to {@link #playedAt}.
     */
    public float playRate() {
        return Scalars.clamp(rate.value, SLOWEST_RATE, FASTEST_RATE);
    }

    @Override
    protected int[] setUp(Rig rig) {
        Legs found = Legs.find(rig.skeleton()).orElse(null);
        boolean creature = found != null && found.humanoid == null && found.count() > 2;
        Legs rigged = creature ? found : humanoid().map(Legs::of).orElse(found);
        parts = null;
        if (rigged == null || !(rigged.length > 0)) {
            return new int[0];
        }
        Legs legs = SquareStance.of(rigged);
        StrideWarp warp =
                new StrideWarp(legs, legs.humanoid == null ? null : bodyShape().orElse(null));
        Vector3fc up = legs.axes.up();
        parts = new StrideParts(
                warp,
                new GroundSpeed(legs.count(), up, legs.length),
                new GroundProbe(rig.placement(), up, legs.length, GROUND_RANGE * legs.length),
                new Terrain(legs.length, 0));
        return warp.movedJoints();
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        StrideParts own = parts;
        if (own == null) {
            return waiting("the skeleton has no legs");
        }
        GroundProbe probe = own.probe;
        if (!probe.begin(rig().ground(), Ground.ALL_LAYERS, Float.NaN, Float.NaN)) {
            return skipped("the character's placement is not finite");
        }
        own.warp.read(pose, dt, isFresh());
        float played = playedAt.get() * quickened;
        quickened = 1;
        float clipSpeed = measureVelocities(own, pose, played, dt);
        float playedSpeed = clipSpeed * played;
        float share = Scalars.smoothstep(CLIP_STANDS, CLIP_STRIDES, clipSpeed / probe.legLength)
                * (playedSpeed > 0
                        ? Scalars.smoothstep(PLACEMENT_STANDS, PLACEMENT_MOVES, travel.speed / playedSpeed)
                        : 0);

        share *= velocity.orNull() == null ? own.clipSpeed.confidence() : 1;
        suggestRates(clipSpeed, own.terrain.grade, share, dt);
        if (fit(own.warp, share, playedSpeed, dt) || share > 0 || own.warp.isHolding()) {
            own.warp.aim(pose, along, stride, yaw.value);
            holdStances(own, share, clipSpeed, dt);
            own.warp.apply(pose, yaw.value, dt);
        } else {
            own.warp.keepFeet();
        }
        return true;
    }

    private void holdStances(StrideParts own, float share, float clipSpeed, float dt) {
        // Feet that go nowhere near the given velocity are not making those steps, and holding them would drag them.
        float agrees = Scalars.smoothstep(
                SHUFFLES, STEPS, clipSpeed > 0 ? own.clipSpeed.velocity(scratch).dot(along) / clipSpeed : 0);
        along.mul(clipSpeed, scratch);
        for (int i = 0; i < own.warp.feet.length; i++) {
            own.warp.hold(i, share * agrees * own.clipSpeed.bearing(i, scratch), travel.groundStep, dt);
        }
    }

    private void suggestRates(float clipSpeed, float grade, float share, float dt) {
        float halfLife = isFresh() ? 0 : RATE_HALF_LIFE;
        float steep = Math.abs(grade) * Scalars.smoothstep(LEVEL_GRADE, CLIMBING_GRADE, Math.abs(grade));
        float quicker = 1 + RATE_PER_GRADE * steep;
        float suited = Scalars.clamp(Scalars.sqrt(travel.speed / clipSpeed) * quicker, SLOWEST_RATE, FASTEST_RATE);
        rate.follow(share > 0 ? Scalars.lerp(1, suited, share) : 1, halfLife, dt);
        climb.follow(Scalars.lerp(1, quicker, share), halfLife, dt);
    }

    /** Finds the placement's velocity and the way {@link #along} which the clip goes, and returns its speed at rate 1. */
    private float measureVelocities(StrideParts own, Pose pose, float played, float dt) {
        GroundProbe probe = own.probe;
        boolean leapt = travel.moveTo(probe, scratch.zero(), dt, isFresh()) > 0;
        own.terrain.sound(probe, own.warp.legs.centre(pose, scratch), isFresh() || leapt);
        travel.measure(probe, own.terrain.under, isFresh() || leapt ? 0 : dt);
        own.terrain.survey(probe, travel, probe.hasGround() && travel.speed > BodyTravel.SLOWEST * probe.legLength, dt);
        if (isFresh()) {
            own.clipSpeed.reset();
            along.set(own.warp.legs.axes.forward());
        }
        own.clipSpeed.advance(own.warp.bases, own.warp.feet, isFresh() || dt > BodyTravel.HITCH ? 0 : dt, played);
        Vector3fc given = velocity.orNull();
        Vectors.reject(given != null ? given : own.clipSpeed.velocity(scratch), probe.up, scratch);
        float speed = scratch.length();
        if (!(speed > CLIP_STANDS * probe.legLength && Float.isFinite(speed))) {
            return 0;
        }
        scratch.div(speed, along);
        return speed;
    }

    /** Moves {@link #yaw} and {@link #stride} on, and returns whether they change the clip. */
    private boolean fit(StrideWarp warp, float share, float playedSpeed, float dt) {
        Axes axes = warp.legs.axes;
        float halfLife = isFresh() ? 0 : HALF_LIFE;
        float angle = share > 0 ? Vectors.signedAngle(along, travel.direction, axes.up()) : 0;
        backward = Math.abs(angle) > (backward ? TURNS_FORWARD : TURNS_BACKWARD);
        float length = share > 0 ? Math.min(travel.speed / playedSpeed, LONGEST) : 1;
        float yawGoal = warp.turnsHips() ? share * (backward ? Trig.wrap(angle + Trig.PI) : angle) : 0;
        yaw.follow(lastGoals.x, yawGoal, halfLife, dt);
        // Hips that are still turning step along their own line only, which keeps the legs from crossing.
        float left = angle - yaw.value;
        float alongGoal = share * (length * Trig.cos(left) - 1);
        float acrossGoal = warp.turnsHips() ? 0 : share * length * Trig.sin(left);
        gainAlong.follow(lastGoals.y, alongGoal, halfLife, dt);
        gainAcross.follow(lastGoals.z, acrossGoal, halfLife, dt);
        lastGoals.set(yawGoal, alongGoal, acrossGoal);
        along.mul(1 + gainAlong.value, stride).fma(gainAcross.value, axes.up().cross(along, scratch));
        Rotations.rotate(axes.heading(yaw.value, turn), stride, stride);
        return Math.abs(yaw.value) + Math.abs(gainAlong.value) + Math.abs(gainAcross.value) > 1e-6f;
    }

    @Override
    protected void measure(Pose pose) {
        if (parts != null) {
            float error = parts.warp.error(pose);
            report(error, error <= REACHED * parts.probe.legLength, 1);
        }
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        travel.visitState(visitor);
        yaw.visitState(visitor);
        rate.visitState(visitor);
        climb.visitState(visitor);
        gainAlong.visitState(visitor);
        gainAcross.visitState(visitor);
        backward = visitor.flag(backward);
        visitor.vector(along);
        visitor.vector(lastGoals);
        if (parts != null) {
            parts.warp.visitState(visitor);
            parts.clipSpeed.visitState(visitor);
            parts.terrain.visitState(visitor);
        }
    }
}
