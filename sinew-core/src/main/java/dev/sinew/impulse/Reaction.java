package dev.sinew.impulse;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Legs;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.Spring;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The sum of what the blows of one frame do to a humanoid, in model space. Each joint answers as a critically damped
 * spring that is kicked when the blow has travelled to it. That has a closed form, so any frame rate gives the same.
 *
 * <p>A push p is shared among the joints that carry the struck point as least squares would: joint j, with compliance c
 * and lever r, turns by c (r × p) / N, where N is the sum of c r² and the hips' own compliance. Lengths are in legs.
 */
final class Reaction {
    /** The response ends at this many times its peak's time, having faded out from the first. */
    private static final float FADING = 7, OVER = 10;
    /** In leg lengths for each half-life: how fast a blow travels through the body. */
    private static final float TRAVEL = 1.3f;
    /** In leg lengths: the farthest that it travels. */
    private static final float FARTHEST = 2;

    /** Compliances, chosen by eye: of the hips' shift, and of the turns of pelvis, whole back, whole neck and limbs. */
    private static final float SHIFT = 0.15f, PELVIS = 0.3f, BACK = 2.5f, NECK = 12, CLAVICLE = 2, ARM = 4, THIGH = 1;
    /** In leg lengths: how far over its joint a part of the trunk, or the head, is struck. */
    private static final float HEIGHT = 0.15f;
    /** Of a blow to a hand: the share that goes on into the trunk, and the hand's own half-life against the trunk's. */
    private static final float THROUGH_ARM = 0.4f, HAND_HALF_LIFE = 0.55f;
    /** The share of a push by which the knees give, and by which a free arm is left behind. */
    private static final float DIP = 0.15f, ARM_LAG = 0.6f;
    /** Radians that the head is left behind, for each leg length of push. */
    private static final float HEAD_LAG = 2;
    /** The share of a weapon's climb that the back takes. */
    private static final float BACK_CLIMB = 0.25f;
    /** What blows that pile up approach: radians for a joint, leg lengths for the hips, and arm lengths for a hand. */
    private static final float MAX_TURN = 0.7f, MAX_SHIFT = 0.3f, MAX_HAND_SHIFT = 0.7f;

    /** For the left hand and the right: its own shift and turn, and that shift less what the trunk gives it. */
    final Vector3f[] handShifts = vectors(2), handTurns = vectors(2), armShifts = vectors(2);

    private final Skeleton skeleton;
    private final Legs legs;
    private final Vector3fc up;
    private final int head, chest;
    private final int[] shoulders = new int[2], elbows = new int[2];
    private final float armLength;
    private final float[] compliance;

    private final Vector3f[] turns;
    private final Vector3f shift = new Vector3f();
    private float halfLife;

    private final Spring spring = new Spring();
    private final Vector3f struck = new Vector3f(), point = new Vector3f(), push = new Vector3f(), a = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    Reaction(Humanoid body, Legs legs) {
        this.legs = legs;
        skeleton = body.skeleton();
        up = body.up(new Vector3f());
        head = body.joint(Slot.HEAD);
        armLength = body.armLength();
        turns = vectors(skeleton.jointCount());
        compliance = new float[skeleton.jointCount()];
        compliance[legs.root] = PELVIS;
        share(body, BACK, Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST);
        share(body, NECK, Slot.NECK, Slot.HEAD);
        for (int side = 0; side < 2; side++) {
            Slot.Side which = side == 0 ? Slot.Side.LEFT : Slot.Side.RIGHT;
            shoulders[side] = body.joint(Slot.LEFT_UPPER_ARM.on(which));
            elbows[side] = body.joint(Slot.LEFT_LOWER_ARM.on(which));
            share(body, CLAVICLE, Slot.LEFT_SHOULDER.on(which));
            share(body, ARM, Slot.LEFT_UPPER_ARM.on(which));
            share(body, THIGH, Slot.LEFT_UPPER_LEG.on(which));
        }
        chest = Stream.of(Slot.CHEST, Slot.SPINE, Slot.HIPS)
                .filter(body::has)
                .map(body::joint)
                .findFirst()
                .orElseThrow();
    }

    private void share(Humanoid body, float total, Slot... slots) {
        List<Slot> present = Arrays.stream(slots).filter(body::has).toList();
        present.forEach(slot -> compliance[body.joint(slot)] = total / present.size());
    }

    private static Vector3f[] vectors(int count) {
        return Stream.generate(Vector3f::new).limit(count).toArray(Vector3f[]::new);
    }

    /** The seconds after which a blow does nothing more. */
    static float duration(float halfLife) {
        return halfLife * (OVER / Spring.RATE_TIMES_HALF_LIFE + FARTHEST / TRAVEL);
    }

    void begin(float halfLife) {
        this.halfLife = halfLife;
        shift.zero();
        for (Vector3f each : turns) {
            each.zero();
        }
        for (int side = 0; side < 2; side++) {
            handShifts[side].zero();
            handTurns[side].zero();
            armShifts[side].zero();
        }
    }

    /** With {@code twoHanded}, a blow to either hand moves the right one, which the left then follows. */
    void add(Pose pose, Hit hit, float strength, boolean twoHanded) {
        pose.modelPosition(hit.joint, struck);
        hit.push.mul(strength, push);
        int side = isUnder(elbows[0], hit.joint) ? 0 : isUnder(elbows[1], hit.joint) ? 1 : -1;
        if (Vectors.normalize(up.cross(hit.push, point))) {
            point.mul(strength * hit.climb);
        }
        if (side < 0) {
            turns[hit.joint].fma(response(hit.age, 1), point);
            addToTrunk(pose, hit.joint, hit.age);
            return;
        }
        int hand = twoHanded ? 1 : side;
        float now = response(hit.age, HAND_HALF_LIFE);
        handShifts[hand].fma(now, push);
        armShifts[hand].fma(now * (1 - THROUGH_ARM), push);
        handTurns[hand].fma(now * (1 - BACK_CLIMB), point);
        turns[chest].fma(BACK_CLIMB * arrived(pose, chest, hit.age), point);
        push.mul(THROUGH_ARM);
        addToTrunk(pose, shoulders[side], hit.age, pose.modelPosition(shoulders[side], point));
    }

    private void addToTrunk(Pose pose, int joint, float age) {
        point.set(struck);
        if (isUnder(joint, head)) {
            point.fma(HEIGHT * legs.length, up);
        } else if (joint == shoulders[0] || joint == shoulders[1]) {
            point.lerp(pose.modelPosition(elbows[joint == shoulders[0] ? 0 : 1], a), 0.5f);
        }
        addToTrunk(pose, joint, age, point);
    }

    private void addToTrunk(Pose pose, int joint, float age, Vector3fc at) {
        float perLeg = 1 / legs.length, total = SHIFT;
        for (int above = joint; above != Skeleton.NONE; above = skeleton.parent(above)) {
            total += compliance[above]
                    * pose.modelPosition(above, a).sub(at).mul(perLeg).lengthSquared();
        }
        for (int above = joint; above != Skeleton.NONE; above = skeleton.parent(above)) {
            if (compliance[above] > 0) {
                float amount = arrived(pose, above, age) * compliance[above] / total * perLeg * perLeg;
                turns[above].fma(amount, at.sub(pose.modelPosition(above, a), a).cross(push));
            }
        }
        float atHips = arrived(pose, legs.root, age);
        shift.fma(atHips * SHIFT / total, push).fma(-atHips * DIP * push.length(), up);
        if (!isUnder(head, joint)) {
            float amount = HEAD_LAG * perLeg * arrived(pose, head, age);
            turns[head].fma(-amount, up.cross(push, a));
        }
        for (int side = 0; side < 2; side++) {
            if (!isUnder(shoulders[side], joint)) {
                float amount = ARM_LAG * arrived(pose, elbows[side], age) / armLength;
                pose.modelPosition(elbows[side], a).sub(pose.modelPosition(shoulders[side], point));
                turns[shoulders[side]].fma(Vectors.normalize(a) ? -amount : 0, a.cross(push));
            }
        }
    }

    private boolean isUnder(int top, int joint) {
        return top == joint || skeleton.isAncestor(top, joint);
    }

    /** The response of a joint, to which the blow has had to travel. */
    private float arrived(Pose pose, int joint, float age) {
        float distance = Math.min(FARTHEST, pose.modelPosition(joint, a).distance(struck) / legs.length);
        return response(age - halfLife * distance / TRAVEL, 1);
    }

    /** k t e^(1 - k t), which peaks at 1. */
    private float response(float seconds, float halfLifeShare) {
        float own = halfLifeShare * halfLife, rate = Spring.RATE_TIMES_HALF_LIFE / own;
        if (!(seconds > 0 && seconds * rate < OVER)) {
            return 0;
        }
        spring.settle(0);
        spring.velocity = rate * (float) Math.E;
        return spring.follow(0, own, seconds) * (1 - Scalars.smoothstep(FADING, OVER, seconds * rate));
    }

    /** Moves the body, feet and all, and bounds the hands' own motion. */
    void apply(Pose pose) {
        for (int joint = 0; joint < turns.length; joint++) {
            if (saturate(turns[joint], MAX_TURN).lengthSquared() > 0) {
                pose.turnInModel(joint, Rotations.fromVector(turns[joint], turn));
            }
        }
        legs.shift(pose, saturate(shift, MAX_SHIFT * legs.length), a);
        for (int side = 0; side < 2; side++) {
            saturate(handShifts[side], MAX_HAND_SHIFT * armLength);
            saturate(armShifts[side], MAX_HAND_SHIFT * armLength);
            saturate(handTurns[side], MAX_TURN);
        }
    }

    /** Leaves a short vector nearly alone, and keeps any within {@code most}. One that is not finite becomes zero. */
    private static Vector3f saturate(Vector3f vector, float most) {
        float squared = vector.lengthSquared() / (most * most);
        return Float.isFinite(squared) ? vector.div(Scalars.sqrt(Scalars.sqrt(1 + squared * squared))) : vector.zero();
    }
}
