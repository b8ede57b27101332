package dev.sinew.feet;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.legs.Leg;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.LegSolver;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ContactRule;
import dev.sinew.legs.contact.FootBase;
import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Stretches and turns the pattern of a clip's steps, and fits hips, trunk and legs to it. All is in model space. */
final class StrideWarp {
    /** The share of the steps' turn that the hips take. The legs do the rest, as a sidestep. */
    private static final float HIPS_SHARE = 0.85f;
    /** In leg lengths: how far a foot swings out from under its hip in a usual step. */
    private static final float USUAL_EXCURSION = 0.35f;
    /** The share of its roll that a foot keeps, reversed, in a step backward: it lands on its toes and leaves by its heel. */
    private static final float BACKWARD_ROLL = -0.3f;
    /** In radians: how much more its heel is up as it reaches a whole leg behind. */
    private static final float BACKWARD_HEEL_UP = Trig.radians(40);
    /** In leg lengths: how much further out each foot is set then, as people set theirs. */
    private static final float BACKWARD_WIDENING = 0.04f;
    /** In leg lengths: the most that the hips sink for longer steps. Beyond that, feet land later and leave earlier. */
    private static final float DEEPEST_DROP = 0.18f;
    /** In leg lengths a second: how fast they sink for that. */
    private static final float SINKING_SPEED = 1.1f;
    /** The share of its lift that a foot loses as its step shrinks to nothing. */
    private static final float LOWERED = 0.7f;
    /** In seconds: the half-lives with which the hips come up again, and with which their sway is evened out. */
    private static final float RISE_HALF_LIFE = 0.3f, CENTRE_HALF_LIFE = 0.8f;

    /** In leg lengths: the height up to which a foot has its full say in that. */
    private static final float BEARS = 0.03f;

    final Legs legs;
    final Footprint[] feet;
    final FootBase[] bases;

    private final Vector3fc up;
    private final LegSolver[] solvers;
    private final FootShape[] soles;
    private final int[][] chains;
    /** From the middle of the hips to each foot as it stands, and the way out to its side, in the space of the hips' parent. */
    private final Vector3f[] homes, sides;

    private final Vector3f[] goals;
    private final Footprint[] warped;
    private final Quaternionf[] rotations;
    private final float[] reaches;
    private final StanceHold[] holds;
    /** The joints that turn the chest back; none if the hips cannot turn. */
    private final int[] spine;
    /** The hips, and any foot that hangs from a control beside them. */
    private final int[] tops;

    /** What the pattern is stretched about. A point that swayed with the hips would slide the planted feet. */
    private final Vector3f centre = new Vector3f();

    private float drop;
    /** How far ahead of their homes the feet are on average while they bear. Steps are stretched about that. */
    private float stanceMiddle;
    /** How far each foot is ahead of its home. */
    private final float[] excursions;

    private final Footprint rolled = new Footprint();
    private final Vector3f hips = new Vector3f();
    private final Vector3f point = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf roll = new Quaternionf();

    StrideWarp(Legs legs, @Nullable BodyShape shape) {
        this.legs = legs;
        up = legs.axes.up();
        int count = legs.count();
        Pose standing = legs.standing();
        feet = Stream.generate(Footprint::new).limit(count).toArray(Footprint[]::new);
        warped = Stream.generate(Footprint::new).limit(count).toArray(Footprint[]::new);
        goals = Stream.generate(Vector3f::new).limit(count).toArray(Vector3f[]::new);
        rotations = Stream.generate(Quaternionf::new).limit(count).toArray(Quaternionf[]::new);
        reaches = new float[count];
        excursions = new float[count];
        holds = Stream.generate(() -> new StanceHold(up, legs.length))
                .limit(count)
                .toArray(StanceHold[]::new);
        solvers = legs.stream().map(leg -> new LegSolver(legs, leg)).toArray(LegSolver[]::new);
        chains = legs.stream().map(Leg::joints).toArray(int[][]::new);
        soles = new FootShape[count];
        Arrays.setAll(
                soles, i -> shape == null ? legs.get(i).sole : shape.sole(i == 0 ? Slot.LEFT_FOOT : Slot.RIGHT_FOOT));
        bases = Arrays.stream(soles)
                .map(sole -> new FootBase(sole, standing, up, legs.length))
                .toArray(FootBase[]::new);
        read(standing, 0, true);
        homes = Arrays.stream(bases)
                .map(base -> base.centre.sub(centre, new Vector3f()))
                .toArray(Vector3f[]::new);
        sides = new Vector3f[count];
        for (int i = 0; i < count; i++) {
            sides[i] = Vectors.reject(homes[i], legs.axes.forward(), new Vector3f());
            standing.vectorFromModel(legs.skeleton.parent(legs.root), homes[i], homes[i]);
            standing.vectorFromModel(legs.skeleton.parent(legs.root), sides[i], sides[i]);
        }
        Humanoid human = legs.humanoid;
        spine = human == null
                ? new int[0]
                : Stream.of(Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST)
                        .mapToInt(human::joint)
                        .filter(joint -> joint != Skeleton.NONE && legs.skeleton.isAncestor(legs.root, joint))
                        .filter(joint -> !legs.bearsWeight(joint))
                        .toArray();
        tops = IntStream.concat(
                        IntStream.of(legs.root),
                        legs.stream()
                                .mapToInt(leg -> leg.foot)
                                .filter(foot -> !legs.skeleton.isAncestor(legs.root, foot)))
                .toArray();
    }

    int[] movedJoints() {
        return Stream.concat(Stream.of(tops, spine), legs.stream().map(Leg::joints))
                .flatMapToInt(Arrays::stream)
                .distinct()
                .toArray();
    }

    /** Whether the hips can turn under a chest that does not. */
    boolean turnsHips() {
        return spine.length > 0;
    }

    /** Notes where the clip has the feet. */
    void read(Pose pose, float dt, boolean fresh) {
        for (int i = 0; i < feet.length; i++) {
            feet[i].read(soles[i], pose, up);
            bases[i].read(pose, feet[i]);
        }
        Vectors.reject(legs.centre(pose, hips), up, point);
        centre.lerp(point, 1 - Scalars.decay(CENTRE_HALF_LIFE, dt));
        drop = drop > 1e-6f * legs.length && !fresh ? drop * Scalars.decay(RISE_HALF_LIFE, dt) : 0;
        if (fresh || !(centre.distance(point) < legs.length / 2)) {
            centre.set(point);
            stanceMiddle = 0;
            for (StanceHold hold : holds) {
                hold.reset();
            }
        }
    }

    /** Has {@link #error} measure against the clip, for a frame that is left as it is. */
    void keepFeet() {
        for (int i = 0; i < feet.length; i++) {
            goals[i].set(feet[i].ankle);
            holds[i].reset();
        }
    }

    /**
     * Finds the places of the feet that were last read.
     *
     * @param along the unit direction in which the clip travels
     * @param stride what a unit of a step along that becomes
     * @param yaw the turn of the whole pattern
     */
    void aim(Pose pose, Vector3fc along, Vector3fc stride, float yaw) {
        for (int i = 0; i < feet.length; i++) {
            aim(pose, i, along, stride, yaw);
        }
    }

    /** After {@link #aim}: see {@link StanceHold#advance}. */
    void hold(int i, float bearing, Vector3fc bodyStep, float dt) {
        float middle = Scalars.lerp(excursions[i], stanceMiddle, Scalars.decay(CENTRE_HALF_LIFE, bearing * dt));
        stanceMiddle = Float.isFinite(middle) ? middle : 0;
        warped[i].measureHeights(up);
        holds[i].advance(warped[i], bearing, bodyStep, dt);
        goals[i].add(holds[i].offset);
    }

    /** Whether a foot has yet to return to its place in the pattern. */
    boolean isHolding() {
        boolean holding = false;
        for (StanceHold hold : holds) {
            holding |= hold.offset.length() > 1e-5f * legs.length;
        }
        return holding;
    }

    /** Fits the body to those places. */
    void apply(Pose pose, float yaw, float dt) {
        turnHips(pose, HIPS_SHARE * yaw);
        lowerHips(pose, dt);
        for (int i = 0; i < feet.length; i++) {
            Leg leg = legs.get(i);
            pose.modelPosition(leg.hip, point).sub(goals[i]);
            goals[i].fma(LegReach.lift(point, up, reaches[i]), up);
            float distance = pose.modelPosition(leg.hip, point).distance(goals[i]);
            point.lerp(goals[i], distance > reaches[i] ? reaches[i] / distance : 1);
            // A foot in the air has no place to keep, so drawing it in is no error.
            goals[i].lerp(point, 1 - bearing(i));
            solvers[i].adjust(pose, point);
            pose.setModelRotation(leg.foot, Rotations.normalize(rotations[i]));
        }
    }

    private void aim(Pose pose, int i, Vector3fc along, Vector3fc stride, float yaw) {
        Leg leg = legs.get(i);
        Footprint foot = feet[i];
        reaches[i] = LegReach.of(pose.modelPosition(leg.hip, point).distance(foot.ankle), length(pose, i));
        int parent = legs.skeleton.parent(legs.root);
        excursions[i] = bases[i].centre.sub(centre, point).dot(along)
                - pose.vectorToModel(parent, homes[i], scratch).dot(along);
        float excursion = excursions[i] - stanceMiddle;
        legs.axes.heading(yaw, turn);
        float backward = Scalars.smoothstep(
                0, 0.3f, -Rotations.rotate(turn, along, scratch).dot(stride));
        // Feet that step across the hips are set wider, so that neither passes the other.
        float sidestep = Math.abs(Trig.sin((1 - HIPS_SHARE) * yaw)) * stride.length() * USUAL_EXCURSION;
        Vectors.normalize(Vectors.reject(pose.vectorToModel(parent, sides[i], scratch), up, scratch));
        // The clip's stance is off centre to suit its roll, which a step backward does not have.
        point.fma(-excursion - backward * stanceMiddle, along)
                .fma((sidestep + backward * BACKWARD_WIDENING) * legs.length, scratch);
        Rotations.rotate(turn, point, goals[i]).fma(excursion, stride).add(centre);
        ankleOverBase(i, backward, excursion * stride.length() * along.dot(bases[i].heading) / legs.length, point);
        Rotations.rotate(legs.axes.heading(HIPS_SHARE * yaw, turn), point, point);
        goals[i].add(point).fma(-LOWERED * Math.max(0, 1 - stride.length()) * Math.max(0, foot.clearance), up);
        pose.modelRotation(leg.foot, rotations[i]).premul(roll).premul(turn);
        warped[i].set(foot);
        warped[i].turnAboutAnkle(turn.mul(roll));
        warped[i].move(goals[i].sub(foot.ankle, point), 1);
    }

    /**
     * From the foot's base to its ankle, with the {@link #roll} that a share of going backward gives it.
     *
     * @param behind how far that puts it behind its home, in leg lengths
     */
    private void ankleOverBase(int i, float backward, float behind, Vector3f dest) {
        Footprint foot = feet[i];
        FootBase base = bases[i];
        roll.identity();
        if (backward <= 0 || base.heading.equals(0, 0, 0)) {
            foot.ankle.sub(base.centre, dest);
            return;
        }
        foot.points[Footprint.BALL].sub(foot.points[Footprint.HEEL], dest);
        float pitch = Trig.atan2(-dest.dot(up), dest.dot(base.heading));
        float wanted = BACKWARD_ROLL * pitch + BACKWARD_HEEL_UP * Scalars.smoothstep(0, 1, behind);
        Rotations.axisAngle(up.cross(base.heading, dest), backward * (wanted - pitch), roll);
        rolled.set(foot);
        rolled.turnAboutAnkle(roll);
        rolled.measureHeights(up);
        base.centreOf(rolled, dest);
        foot.ankle.sub(dest, dest).fma(foot.clearance - rolled.clearance, up);
    }

    private float length(Pose pose, int i) {
        float sum = 0;
        for (int j = 1; j < chains[i].length; j++) {
            sum += pose.modelPosition(chains[i][j], scratch).distance(pose.modelPosition(chains[i][j - 1], point));
        }
        return sum;
    }

    private void turnHips(Pose pose, float angle) {
        if (angle == 0) {
            return;
        }
        legs.axes.heading(angle, turn);
        for (int joint : tops) {
            Rotations.rotate(turn, pose.modelPosition(joint, point).sub(hips), point);
            pose.setModelPosition(joint, point.add(hips)).turnInModel(joint, turn);
        }
        legs.axes.heading(-angle / spine.length, turn);
        for (int joint : spine) {
            pose.turnInModel(joint, turn);
        }
    }

    private void lowerHips(Pose pose, float dt) {
        float deepest = drop + SINKING_SPEED * legs.length * dt;
        for (int i = 0; i < feet.length; i++) {
            pose.modelPosition(legs.get(i).hip, point).sub(goals[i]);
            drop = Math.max(drop, -LegReach.headroom(point, up, reaches[i], DEEPEST_DROP * legs.length) * bearing(i));
        }
        drop = Float.isFinite(drop) ? Math.min(drop, deepest) : 0;
        for (int i = 0; drop > 0 && i < tops.length; i++) {
            pose.setModelPosition(tops[i], pose.modelPosition(tops[i], point).fma(-drop, up));
        }
    }

    /** How much a foot counts as on the ground, from 0 to 1. */
    private float bearing(int i) {
        return 1 - Scalars.smoothstep(BEARS, ContactRule.HIGH, feet[i].clearance / legs.length);
    }

    /** The farthest that an ankle is from its goal, seen from above. */
    float error(Pose pose) {
        float error = 0;
        for (int i = 0; i < feet.length; i++) {
            pose.modelPosition(legs.get(i).foot, point).sub(goals[i]);
            error = Math.max(error, Vectors.reject(point, up, point).length());
        }
        return error;
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(centre);
        drop = visitor.number(drop);
        stanceMiddle = visitor.number(stanceMiddle);
        for (StanceHold hold : holds) {
            hold.visitState(visitor);
        }
    }
}
