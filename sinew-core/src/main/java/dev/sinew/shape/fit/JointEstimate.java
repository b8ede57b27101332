package dev.sinew.shape.fit;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.shape.parts.BodyPart;
import dev.sinew.shape.parts.Profile;
import dev.sinew.shape.parts.ShapeParts;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A slim adult's shape round a skeleton's joints. Sizes are in leg lengths, for a leg of about 84 cm. */
public final class JointEstimate {
    /** Half the head's width and depth, how far its middle is under the crown and ahead of its joint, and half its shaft. */
    private static final float HEAD_SIDE = 0.095f,
            HEAD_FRONT = 0.115f,
            CROWN = 0.13f,
            FACE = 0.02f,
            HEAD_SHAFT = 0.035f;

    /** Half the trunk's depth, and its width beyond the hip joints. */
    private static final float TRUNK_FRONT = 0.125f, HIP_FLESH = 0.085f;

    /** The waist's width as a share of the hips', and the chest's of the shoulder joints'. */
    private static final float WAIST = 0.85f, RIBS = 0.8f;

    /** Radii at the start of a bone. At its end they are {@link #TAPER} of that. */
    private static final float THIGH = 0.09f, SHIN = 0.06f, UPPER_ARM = 0.055f, FOREARM = 0.045f, TAPER = 0.7f;

    /** How far the palm's and the fingers' middles are beyond the wrist, and half the hand's thickness. */
    private static final float PALM = 0.06f, FINGERS = 0.15f, HAND = 0.025f;

    private final PartsBuilder parts;
    private final float leg;

    private JointEstimate(Humanoid body) {
        parts = new PartsBuilder(body);
        leg = body.legLength();
    }

    public static ShapeParts of(Humanoid body) {
        JointEstimate estimate = new JointEstimate(body);
        estimate.head();
        estimate.trunk();
        for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
            estimate.limb(BodyPart.LEFT_THIGH.on(side), THIGH, 1);
            estimate.limb(BodyPart.LEFT_SHIN.on(side), SHIN, 0.5f, 1);
            estimate.limb(BodyPart.LEFT_UPPER_ARM.on(side), UPPER_ARM, 1);
            estimate.limb(BodyPart.LEFT_FOREARM.on(side), FOREARM, 0.5f, 1);
            estimate.hand(side);
        }
        return estimate.parts.build(Map.of());
    }

    private void head() {
        Vector3f centre = parts.at(Slot.HEAD).fma(FACE * leg, parts.forward);
        centre.fma(Math.max(0, parts.body.height() - CROWN * leg - centre.dot(parts.up)), parts.up);
        Vector3f start = centre.fma(-HEAD_SHAFT * leg, parts.up, new Vector3f());
        Vector3f end = centre.fma(HEAD_SHAFT * leg, parts.up, new Vector3f());
        parts.capsule(BodyPart.HEAD, Slot.HEAD, start, end, Profile.elliptical(HEAD_SIDE * leg, HEAD_FRONT * leg, 1));
        hull(Slot.HEAD, HEAD_SIDE, start, end);
    }

    private void trunk() {
        float hips = parts.at(Slot.LEFT_UPPER_LEG).distance(parts.at(Slot.RIGHT_UPPER_LEG)) / 2 + HIP_FLESH * leg;
        float ribs = RIBS * parts.at(Slot.LEFT_UPPER_ARM).distance(parts.at(Slot.RIGHT_UPPER_ARM)) / 2;
        float[] widths = {hips, WAIST * hips, Math.max(ribs, TRUNK_FRONT * leg)};
        for (int i = 0; i < widths.length; i++) {
            BodyPart part = TrunkSections.PARTS.get(i);
            parts.capsule(
                    part,
                    parts.present(part.slot),
                    TrunkSections.border(parts, i),
                    TrunkSections.border(parts, i + 1),
                    Profile.elliptical(widths[i], TRUNK_FRONT * leg, 1));
        }
    }

    /** With spheres at these shares of its length. */
    private void limb(BodyPart part, float radius, float... spheres) {
        Vector3f start = parts.at(part.slot), end = parts.end(part.slot);
        parts.capsule(part, part.slot, start, end, Profile.elliptical(radius * leg, radius * leg, TAPER));
        for (float share : spheres) {
            parts.sphere(
                    part.slot,
                    start.lerp(end, share, new Vector3f()),
                    Scalars.lerp(1, TAPER, share) * radius * leg,
                    false);
        }
    }

    private void hand(Slot.Side side) {
        Slot forearm = Slot.LEFT_LOWER_ARM.on(side), hand = parts.present(Slot.LEFT_HAND.on(side));
        Vector3f wrist = parts.end(forearm), along = wrist.sub(parts.at(forearm), new Vector3f());
        Vectors.normalize(along);
        Vector3f fingers = wrist.fma(FINGERS * leg, along, new Vector3f());
        parts.sphere(hand, wrist.fma(PALM * leg, along, new Vector3f()), HAND * leg, false);
        parts.sphere(hand, fingers, HAND * leg, false);
        hull(hand, HAND, wrist, fingers);
    }

    private void hull(Slot slot, float radius, Vector3fc start, Vector3fc end) {
        parts.hull(
                slot,
                Stream.of(start, end)
                        .flatMap(centre ->
                                Directions.FEW.stream().map(way -> centre.fma(radius * leg, way, new Vector3f())))
                        .toList());
    }
}
