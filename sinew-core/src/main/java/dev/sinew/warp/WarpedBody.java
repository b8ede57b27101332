package dev.sinew.warp;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Leg;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.LegSolver;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** One clip's warp on one skeleton: where the clip will put the bone, and the limbs that keep their contacts. In model space. */
final class WarpedBody {
    /** In seconds: the limb is drawn onto the target over this long before the contact, and let go as long after it. */
    private static final float GRAB = 0.2f;
    /** In leg lengths: the most that a foot is drawn up, and how far under the floor a clip's foot shows that there is none. */
    private static final float MAX_LIFT = 0.7f, FLOOR_ENDS = 0.4f;
    /** In seconds: a foot that was drawn up is let down over this long after the release. */
    private static final float LIFT_FADE = 0.5f;

    final WarpSchedule schedule;
    final Legs legs;
    final Clip clip;
    final int bone;

    private final LegSolver[] legSolvers;
    private final float[] lifts;
    private final int ownLeg;
    /** Empty unless the bone is a humanoid's hand. Its own arm comes first. */
    private final TwoBoneSolver[] arms;

    private final Pose sampled;
    /** From the clip's own space to the pose's, which differ where root motion has been taken out. */
    private final Quaternionf heading = new Quaternionf();
    /** In the clip's own space: where the bone is now. */
    private final Vector3f boneNow = new Vector3f();

    private final Vector3f a = new Vector3f(), b = new Vector3f(), hip = new Vector3f(), boneScratch = new Vector3f();
    private final Quaternionf q = new Quaternionf();

    WarpedBody(Legs legs, Clip clip, int bone) {
        this.legs = legs;
        this.clip = clip;
        this.bone = bone;
        sampled = new Pose(legs.skeleton);
        legSolvers = legs.stream().map(leg -> new LegSolver(legs, leg)).toArray(LegSolver[]::new);
        lifts = new float[legs.count()];
        ownLeg = IntStream.range(0, legs.count())
                .filter(i -> legs.get(i).foot == bone || legs.skeleton.isAncestor(legs.get(i).foot, bone))
                .findFirst()
                .orElse(-1);
        schedule = new WarpSchedule(legs, clip, ownLeg);
        Humanoid body = legs.humanoid;
        Slot slot = body == null ? null : body.slotOf(bone);
        arms = body != null && slot != null && slot.on(Slot.Side.LEFT) == Slot.LEFT_HAND
                ? Stream.of(slot, slot.mirror())
                        .filter(body::has)
                        .map(hand -> TwoBoneSolver.of(body, hand))
                        .toArray(TwoBoneSolver[]::new)
                : new TwoBoneSolver[0];
    }

    int[] joints() {
        return Stream.of(
                        Stream.of(legs.tops()),
                        legs.stream().map(Leg::joints),
                        Arrays.stream(arms).map(limb -> new int[] {limb.upper(), limb.middle(), limb.tip()}))
                .flatMap(chains -> chains)
                .flatMapToInt(Arrays::stream)
                .toArray();
    }

    /** Where the bone would be at the contact with no warp, going by where the pose has the body now. */
    Vector3f predict(Pose pose, float time, float contact, Vector3f dest) {
        clip.sample(time, sampled).modelPosition(bone, boneNow);
        sampled.modelRotation(legs.root, heading).conjugate().premul(pose.modelRotation(legs.root, q));
        Rotations.twist(heading, legs.axes.up(), heading);
        sampled.modelPosition(legs.root, a);
        Rotations.rotate(
                heading, clip.sample(contact, sampled).modelPosition(bone, dest).sub(a), dest);
        return dest.add(pose.modelPosition(legs.root, a));
    }

    /** Follows the body's own shift: gives each foot its share of the warp's level part and of its height. */
    void keepFeet(Pose pose, float time, float release, Vector3fc level, Vector3fc rise) {
        findLifts(time, release, -rise.dot(legs.axes.up()));
        for (int i = 0; i < legSolvers.length; i++) {
            level.mul(schedule.footAhead(i, time, false), a).fma(schedule.footAhead(i, time, true), rise);
            if (a.fma(lifts[i], legs.axes.up()).lengthSquared() > 0) {
                Leg leg = legs.get(i);
                pose.modelPosition(leg.foot, b).sub(pose.modelPosition(leg.hip, hip));
                // A foot that the body has left behind is drawn after it, before the knee locks.
                float reach = LegReach.of(b.length(), length(pose, leg)),
                        span = b.add(a).length();
                legSolvers[i].adjust(pose, span > reach ? hip.fma(reach / span, b) : hip.add(b));
            }
        }
    }

    /**
     * A ledge that is lower than the clip's by {@code drop} would take the feet through the floor that they left. This finds
     * how far each is drawn up instead, until the release. A foot's own contact may be as low as it likes.
     */
    private void findLifts(float time, float release, float drop) {
        Arrays.fill(lifts, 0);
        float weight = 1 - Scalars.smoothstep(0, LIFT_FADE, time - release);
        if (ownLeg >= 0 || !(drop > 0 && weight > 0 && time > schedule.riseStart())) {
            return;
        }
        clip.sample(schedule.riseStart(), sampled);
        float floor = Float.POSITIVE_INFINITY;
        for (int i = 0; i < lifts.length; i++) {
            floor = Math.min(floor, soleHeight(i));
        }
        clip.sample(time, sampled);
        for (int i = 0; i < lifts.length; i++) {
            float clearance = soleHeight(i) - floor;
            float lowered = drop * (schedule.body(time, true) + schedule.footAhead(i, time, true));
            // Where the clip's own foot goes under that level, the floor has ended.
            float overFloor = 1 - Scalars.smoothstep(0, FLOOR_ENDS * legs.length, -clearance);
            lifts[i] = weight * overFloor * Scalars.clamp(lowered - Math.max(0, clearance), 0, MAX_LIFT * legs.length);
        }
    }

    private float soleHeight(int leg) {
        return legs.get(leg).sole.lowest(sampled, legs.axes.up(), a);
    }

    private float length(Pose pose, Leg leg) {
        float length = 0;
        for (int joint = leg.foot; joint != leg.hip && legs.skeleton.isAncestor(leg.hip, joint); ) {
            int parent = legs.skeleton.parent(joint);
            length += pose.vectorToModel(parent, pose.translation(joint, boneScratch), boneScratch)
                    .length();
            joint = parent;
        }
        return length;
    }

    /**
     * Follows {@link #predict}. Has the limb make up what blending has changed, and hold the bone on the goal from the
     * contact until {@code release}.
     */
    void holdBone(Pose pose, Vector3fc goal, float time, float contact, float release) {
        float weight = Scalars.smoothstep(-GRAB, 0, time - contact) * (1 - Scalars.smoothstep(0, GRAB, time - release));
        if (!(weight > 0) || (arms.length == 0 && ownLeg < 0)) {
            return;
        }
        clip.sample(Scalars.clamp(time, contact, release), sampled).modelPosition(bone, a);
        Rotations.rotate(heading, boneNow.sub(a, a), a)
                .add(goal)
                .sub(pose.modelPosition(bone, b))
                .mul(weight);
        if (!(a.length() > 1e-6f * legs.length)) {
            return;
        }
        if (arms.length == 0) {
            legSolvers[ownLeg].adjust(pose, a.add(pose.modelPosition(legs.get(ownLeg).foot, b)));
        } else {
            moveHand(pose, arms[0], a);
        }
    }

    void raiseHands(Pose pose, Vector3fc rise, float share) {
        for (int i = 0; i < arms.length && share != 0; i++) {
            moveHand(pose, arms[i], rise.mul(share, a));
        }
    }

    private void moveHand(Pose pose, TwoBoneSolver arm, Vector3fc by) {
        pose.modelRotation(arm.tip(), q);
        arm.apply(pose, pose.modelPosition(arm.tip(), b).add(by), null);
        pose.setModelRotation(arm.tip(), q);
    }
}
