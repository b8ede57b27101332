package dev.sinew.retarget;

import dev.sinew.InputException;
import dev.sinew.body.BodyGoals;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Trig;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * What an animator adjusts in a retargeting, for one character. Angles are radians. Immutable.
 *
 * <pre>{@code
 * retargeter.controls(Controls.NONE.withArmSpacing(0.1f).withReach(Slot.LEFT_HAND, 1, 0));
 * }</pre>
 */
public final class Controls {
    /** Nothing adjusted. */
    public static final Controls NONE = new Controls(0, 0, Map.of(), Map.of());

    /** Each from 0 to 1. */
    record Effector(float reachT, float reachR, float pull, float resist) {}

    final float armSpacing;
    final float stanceWidth;
    final Map<Integer, Vector3fc> turns;
    final Map<Slot, Effector> effectors;

    private Controls(
            float armSpacing, float stanceWidth, Map<Integer, Vector3fc> turns, Map<Slot, Effector> effectors) {
        this.armSpacing = armSpacing;
        this.stanceWidth = stanceWidth;
        this.turns = turns;
        this.effectors = effectors;
    }

    /** With each arm raised sideways from the body by this angle, up to a right angle; a negative one closes them. */
    public Controls withArmSpacing(float radians) {
        if (!(Math.abs(radians) <= Trig.PI / 2)) {
            throw new InputException("the arm spacing is " + Trig.degrees(radians) + "°; it must be from -90° to 90°");
        }
        return new Controls(radians, stanceWidth, turns, effectors);
    }

    /** With the feet this many leg lengths further apart, from -1 to 1. A planted foot does not slide for it. */
    public Controls withStanceWidth(float legs) {
        return new Controls(armSpacing, within("the stance width", legs, -1), turns, effectors);
    }

    /**
     * With one of the character's joints, and all below it, turned in every frame.
     *
     * @param turn its axis times its angle, along the body's left, up and forward, as the joint's parent carries those
     */
    public Controls withTurn(int joint, Vector3fc turn) {
        if (joint < 0 || !turn.isFinite()) {
            throw new InputException("a turn needs a joint and finite angles, not " + joint + " and " + turn);
        }
        Map<Integer, Vector3fc> more = new TreeMap<>(turns);
        more.put(joint, new Vector3f(turn));
        return new Controls(armSpacing, stanceWidth, more, effectors);
    }

    /**
     * With an effector drawn toward the source's.
     *
     * @param position from 0, where the copied rotations put it, to 1, the source's own place scaled by the legs
     * @param rotation from 0 to 1: how firmly it keeps the source's orientation while the body is moved
     */
    public Controls withReach(Slot effector, float position, float rotation) {
        Effector old = effector(effector);
        return with(
                effector,
                new Effector(within("reachT", position, 0), within("reachR", rotation, 0), old.pull, old.resist));
    }

    /** With the rest of the body following this share of the way that an effector's own limb cannot reach. */
    public Controls withPull(Slot effector, float share) {
        Effector old = effector(effector);
        return with(effector, new Effector(old.reachT, old.reachR, within("pull", share, 0), old.resist));
    }

    /** With an elbow, a knee, a shoulder or the chest keeping this share of its bend while effectors reach. */
    public Controls withResist(Slot effector, float share) {
        Effector old = effector(effector);
        return with(effector, new Effector(old.reachT, old.reachR, old.pull, within("resist", share, 0)));
    }

    private Effector effector(Slot slot) {
        if (!BodyGoals.EFFECTORS.contains(slot)) {
            throw new InputException(slot.key() + " is no effector. They are "
                    + BodyGoals.EFFECTORS.stream().map(Slot::key).collect(Collectors.joining(", ")));
        }
        return effectors.getOrDefault(slot, new Effector(0, 0, 0, 0));
    }

    private Controls with(Slot slot, Effector effector) {
        Map<Slot, Effector> more = new TreeMap<>(effectors);
        more.put(slot, effector);
        return new Controls(armSpacing, stanceWidth, turns, more);
    }

    private static float within(String what, float value, int least) {
        if (!(value >= least && value <= 1)) {
            throw new InputException(what + " is " + value + "; it must be from " + least + " to 1");
        }
        return value;
    }
}
