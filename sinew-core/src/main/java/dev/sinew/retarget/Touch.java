package dev.sinew.retarget;

import dev.sinew.avoid.solve.ArmAvoidance;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.shape.parts.BodyPart;
import dev.sinew.shape.parts.PosedCapsule;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.shape.parts.Profile;
import dev.sinew.shape.parts.Sphere;
import dev.sinew.shape.parts.Spheres;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Spring;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Finds where one of the source's hands rests on its body, and gives the same place on the character. Two capsules of
 * one part have their rows and columns in common, so that place is at the same row and column.
 */
final class Touch {
    /** In leg lengths: a hand that is nearer than this to the head or another part touches it. */
    private static final float TOUCHING = 0.06f;

    /** Beyond these it is free. The way to a large head is long, so the hand sets off early. */
    private static final float FREE_OF_HEAD = 0.26f, FREE = 0.12f;

    /** In leg lengths: spheres and capsules lie about this much off the skin, which is taken off each gap. */
    private static final float SLACK = 0.03f;

    /** In leg lengths a second, against the hips: a hand rests below the first speed, and only passes above the second. */
    private static final float RESTING = 0.35f, PASSING = 0.8f, SPEED_HALF_LIFE = 0.08f;

    /** Cosines. An elbow or a hip that is straighter than the first lets the hand hang beside the body, not rest on it. */
    private static final float STRAIGHT_ELBOW = 0.75f, BENT_ELBOW = 0.45f, STRAIGHT_HIP = 0.85f, BENT_HIP = 0.65f;

    /** In the arm's reach: a place on the head beyond the first is moved, by the whole share of the way at the second. */
    private static final float COMFORTABLE = 0.65f, TOO_FAR = 1, TOWARD_EAR = 0.75f;

    private record Touchable(BodyPart name, boolean onArm, PosedCapsule source, PosedCapsule own) {}

    /** From 0 to 1: how surely the hand touches the head, and the other arm. */
    float onHead, onOtherArm;

    /** After {@link #aim}: the point of the character's hand that touches, and where it is to go. */
    final Vector3f point = new Vector3f(), goal = new Vector3f();

    private final Touchable[] parts;
    private final Spheres sourceHand, hand;
    private final boolean mirror;
    private final float sourceLeg, leg;
    private final int sourceHips;
    private final int[] sourceArm, arm;
    private final float earColumn;
    private final int[][] sourceThighs;

    /** For each part and each end of the hand: the weight, the gap in leg lengths, and the row and column. */
    private final float[] weights, gaps, rows, columns;

    private final Vector3f lastPalm = new Vector3f();
    private final Spring speed = new Spring();
    private final Vector3f a = new Vector3f(), b = new Vector3f(), normal = new Vector3f();

    Touch(Setup setup, PosedShape source, PosedShape shape, Slot.Side side) {
        Slot.Side leader = setup.leader(side);
        mirror = setup.mirror();
        List<Touchable> found = new ArrayList<>();
        for (BodyPart part : BodyPart.values()) {
            PosedCapsule from = source.capsule(part.on(setup.leader(part.slot.side()))), to = shape.capsule(part);
            if (from != null && to != null && !(part.isArm() && part.slot.side() == side)) {
                found.add(new Touchable(part, part.isArm(), from, to));
            }
        }
        sourceHand = ends(source, leader);
        hand = ends(shape, side);
        parts = sourceHand.size() == 0 || hand.size() == 0 ? new Touchable[0] : found.toArray(Touchable[]::new);
        sourceLeg = source.body.legLength();
        leg = shape.body.legLength();
        sourceHips = source.body.joint(Slot.HIPS);
        sourceArm = joints(source, leader, Slot.LEFT_UPPER_ARM, Slot.LEFT_LOWER_ARM);
        arm = joints(shape, side, Slot.LEFT_UPPER_ARM, Slot.LEFT_LOWER_ARM);
        earColumn = (side == Slot.Side.LEFT ? 1 : -1) * Profile.COLUMNS / 4f;
        sourceThighs = new int[][] {
            joints(source, setup.leader(Slot.Side.LEFT), Slot.LEFT_UPPER_ARM, Slot.LEFT_UPPER_LEG, Slot.LEFT_LOWER_LEG),
            joints(source, setup.leader(Slot.Side.RIGHT), Slot.LEFT_UPPER_ARM, Slot.LEFT_UPPER_LEG, Slot.LEFT_LOWER_LEG)
        };
        weights = new float[2 * parts.length];
        gaps = weights.clone();
        rows = weights.clone();
        columns = weights.clone();
    }

    private static int[] joints(PosedShape shape, Slot.Side side, Slot... slots) {
        return Stream.of(slots)
                .mapToInt(slot -> shape.body.joint(slot.on(side)))
                .toArray();
    }

    /** The spheres of the palm and of the fingertips: of the last three along the arm, the first and the last. */
    private static Spheres ends(PosedShape shape, Slot.Side side) {
        List<Sphere> arm = shape.parts
                .spheresUnder(Slot.LEFT_LOWER_ARM.on(side))
                .filter(sphere -> !sphere.held())
                .toList();
        int last = arm.size() - 1, palm = Math.max(0, last - (arm.size() > 4 ? 2 : 1));
        return new Spheres(shape.body, last < 0 ? Stream.empty() : Stream.of(arm.get(palm), arm.get(last)));
    }

    /** Looks at the source, whose shape has been moved to its pose. */
    void sense(Pose source, float dt, boolean fresh) {
        onOtherArm = 0;
        onHead = 0;
        if (parts.length == 0) {
            return;
        }
        sourceHand.moveTo(source);
        source.pointFromModel(sourceHips, sourceHand.centres[0], a).sub(lastPalm, b);
        lastPalm.set(a);
        if (fresh || dt > 0) {
            float now = fresh ? 0 : source.vectorToModel(sourceHips, b, b).length() / (dt * sourceLeg);
            speed.follow(now, fresh ? 0 : SPEED_HALF_LIFE, dt);
        }
        float resting = 1 - Scalars.smoothstep(RESTING, PASSING, speed.value);
        for (int i = 0; i < weights.length; i++) {
            Touchable part = parts[i / 2];
            boolean head = part.name == BodyPart.HEAD;
            float radius = sourceHand.get(i % 2).radius(), free = head ? FREE_OF_HEAD : FREE;
            gaps[i] = head || resting > 0
                    ? (part.source.distance(sourceHand.centres[i % 2], radius + free * sourceLeg, normal) - radius)
                            / sourceLeg
                    : free;
            rows[i] = part.source.row;
            columns[i] = mirror ? -part.source.column : part.source.column;
            weights[i] = 1 - Scalars.smoothstep(TOUCHING, free, gaps[i]);
            if (weights[i] > 0 && !head) {
                weights[i] *= resting * (part.onArm ? 1 : isPlaced(source, part.name));
            }
            onHead = head ? Math.max(onHead, weights[i]) : onHead;
            onOtherArm = part.onArm ? Math.max(onOtherArm, weights[i]) : onOtherArm;
        }
    }

    /** From 0 to 1: whether a hand that is near the trunk or a leg was put there, and does not just hang there. */
    private float isPlaced(Pose source, BodyPart part) {
        source.modelPosition(sourceArm[1], a);
        float elbow = cosine(source.modelPosition(sourceArm[0], b), a, sourceHand.centres[0]);
        float placed = 1 - Scalars.smoothstep(BENT_ELBOW, STRAIGHT_ELBOW, elbow);
        if (!part.isLimb()) {
            return placed;
        }
        int[] thigh = sourceThighs[part.slot.side() == Slot.Side.LEFT ? 0 : 1];
        float hip = cosine(
                source.modelPosition(thigh[0], b),
                source.modelPosition(thigh[1], a),
                source.modelPosition(thigh[2], goal));
        return Math.max(placed, 1 - Scalars.smoothstep(BENT_HIP, STRAIGHT_HIP, hip));
    }

    /** Of the bend at a middle point: 1 if the three are in line. */
    private float cosine(Vector3f first, Vector3fc middle, Vector3fc last) {
        Vectors.normalize(middle.sub(first, first));
        Vectors.normalize(last.sub(middle, normal));
        return first.dot(normal);
    }

    /**
     * Sets {@link #point} and {@link #goal} for the character, whose shape has been moved to its pose, and returns from
     * 0 to 1 how surely the hand touches anything.
     */
    float aim(Pose pose, boolean mayTouchArm) {
        float total = 0, surest = 0;
        for (int i = 0; i < weights.length; i++) {
            Touchable part = parts[i / 2];
            if (weights[i] <= 0 || (part.onArm && !mayTouchArm)) {
                continue;
            }
            if (total == 0) {
                hand.moveTo(pose);
            }
            part.own.surface(rows[i], columns[i], a);
            if (part.name == BodyPart.HEAD) {
                bringInReach(part.own, rows[i], columns[i], pose, hand.centres[i % 2], a);
            }
            part.own.distance(a, leg, normal);
            a.fma(ArmAvoidance.TOUCHING_RADIUS * hand.get(i % 2).radius() + leg * Math.max(0, gaps[i] - SLACK), normal);
            // The nearest of several parts has most of the say.
            float nearness = 1 / (Math.max(0, gaps[i]) + SLACK), weight = weights[i] * nearness * nearness * nearness;
            total += weight;
            goal.lerp(a, weight / total);
            point.lerp(hand.centres[i % 2], weight / total);
            surest = Math.max(surest, weights[i]);
        }
        return surest;
    }

    /** Slides a place on a head that is too large for the arm toward the ear on the hand's side. */
    private void bringInReach(PosedCapsule head, float row, float column, Pose pose, Vector3fc end, Vector3f place) {
        float reach = pose.modelPosition(arm[1], normal).distance(end) + normal.distance(pose.modelPosition(arm[0], b));
        float share = TOWARD_EAR * Scalars.smoothstep(COMFORTABLE, TOO_FAR, place.distance(b) / reach);
        if (share > 0) {
            float fromEar = Trig.wrap((column - earColumn) * Profile.COLUMN_ANGLE) / Profile.COLUMN_ANGLE;
            head.surface(Scalars.lerp(row, Profile.CAP_STEPS, share), earColumn + (1 - share) * fromEar, place);
        }
    }

    /** The middle of the character's palm. */
    Vector3f palm(Pose pose, Vector3f dest) {
        hand.moveTo(pose);
        return hand.size() > 0 ? dest.set(hand.centres[0]) : dest.zero();
    }
}
