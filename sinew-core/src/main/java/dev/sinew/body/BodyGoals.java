package dev.sinew.body;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Slot;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that a {@link FullBodySolver} is asked for: effectors, steps and options. It names no joints, so one set serves
 * any humanoid. Keep it and change it from frame to frame; nothing here allocates.
 */
public final class BodyGoals {
    /** The slots that can be effectors. An upper arm stands for the shoulder joint, a distal joint for its fingertip. */
    public static final List<Slot> EFFECTORS =
            Arrays.stream(Slot.values()).filter(BodyGoals::isEffector).toList();

    static final float DEFAULT_STRETCH = 0.2f;

    /** Sets of effectors, a bit for each place in {@link #EFFECTORS}. */
    static final int SHOULDERS = bits(slot -> slot.key().matches(".*(Shoulder|UpperArm)")),
            DIGITS = bits(slot -> slot.key().matches(".*(Distal|Toes)"));

    private static final int LEFT_LEG = bits(slot -> slot == Slot.LEFT_LOWER_LEG || slot == Slot.LEFT_FOOT),
            RIGHT_LEG = bits(slot -> slot == Slot.RIGHT_LOWER_LEG || slot == Slot.RIGHT_FOOT);

    private static final int[] PLACES =
            Arrays.stream(Slot.values()).mapToInt(EFFECTORS::indexOf).toArray();

    /** In the order of {@link #EFFECTORS}. */
    final EffectorGoal[] effectors = EFFECTORS.stream().map(EffectorGoal::new).toArray(EffectorGoal[]::new);

    /** A bit for each effector that takes part. */
    int used;

    Steps steps = Steps.ALL;
    Detail detail = Detail.FULL;
    boolean heelLift = true;
    float spineStiffness, neckStiffness, balance, armSlack;
    float stretch = DEFAULT_STRETCH, squash = DEFAULT_STRETCH;

    @Nullable
    Ground ground;

    /** No effectors, all steps but stretch, and full detail. */
    public BodyGoals() {}

    /** The slot's effector, which takes part from now on. A new one pins its part to the incoming pose. */
    public EffectorGoal effector(Slot slot) {
        used |= 1 << place(slot);
        return effectors[place(slot)];
    }

    /** Takes an effector out and forgets its settings. */
    public BodyGoals remove(Slot slot) {
        effectors[place(slot)].reset();
        used &= ~(1 << place(slot));
        return this;
    }

    /** Chooses the steps of the solve that run. */
    public BodyGoals steps(Steps steps) {
        this.steps = steps;
        return this;
    }

    /** Chooses the full solve or the cheaper one. */
    public BodyGoals detail(Detail detail) {
        this.detail = detail;
        return this;
    }

    /** From 0 (the default) to 1, where the spine does not bend for a position. */
    public BodyGoals spineStiffness(float share) {
        spineStiffness = check("spineStiffness", share, 1);
        return this;
    }

    /** From 0 (the default) to 1, where the neck does not bend. */
    public BodyGoals neckStiffness(float share) {
        neckStiffness = check("neckStiffness", share, 1);
        return this;
    }

    /** How firmly pull keeps the centre of mass over the feet that have effectors, from 0 (the default) to 1. */
    public BodyGoals balance(float share) {
        balance = check("balance", share, 1);
        return this;
    }

    /** Whether pinned feet rise on their toes for a hand that pulls toward something high; they do by default. */
    public BodyGoals heelLift(boolean on) {
        heelLift = on;
        return this;
    }

    /** The share of an arm's length by which pull brings the shoulder nearer than it must; 0 by default. */
    @Internal
    public BodyGoals armSlack(float share) {
        armSlack = share > 0 ? share : 0;
        return this;
    }

    /** For {@link Step#STRETCH}: the share by which a limb, the spine or the neck may grow, up to 4; 0.2 by default. */
    public BodyGoals stretch(float share) {
        stretch = check("stretch", share, 4);
        return this;
    }

    /** For {@link Step#STRETCH}: the share by which they may shrink, up to 0.9; 0.2 by default. */
    public BodyGoals squash(float share) {
        squash = check("squash", share, 0.9f);
        return this;
    }

    /** The ground for {@link Step#FLOOR_CONTACT}, which is asked in <em>model</em> space; null for none. */
    public BodyGoals ground(@Nullable Ground ground) {
        this.ground = ground;
        return this;
    }

    /** The effectors to work out: not the knee and foot of a skipped leg, which can neither reach nor pull. */
    int solvable() {
        return used & ~(steps.has(Step.LEFT_LEG) ? 0 : LEFT_LEG) & ~(steps.has(Step.RIGHT_LEG) ? 0 : RIGHT_LEG);
    }

    boolean uses(int bits) {
        return (used & bits) != 0;
    }

    private static int bits(Predicate<Slot> which) {
        return EFFECTORS.stream()
                .filter(which)
                .mapToInt(slot -> 1 << EFFECTORS.indexOf(slot))
                .sum();
    }

    @SuppressWarnings("EnumOrdinal") // The table is built from values().
    static int place(Slot slot) {
        int place = PLACES[slot.ordinal()];
        if (place < 0) {
            throw new InputException(slot.key() + " cannot be an effector. These can: "
                    + String.join(", ", EFFECTORS.stream().map(Slot::key).toList()));
        }
        return place;
    }

    static boolean touchesFloor(Slot slot) {
        return slot.on(Slot.Side.LEFT) == Slot.LEFT_HAND || slot.on(Slot.Side.LEFT) == Slot.LEFT_FOOT;
    }

    static boolean isFingertip(Slot slot) {
        return slot.name().endsWith("_DISTAL");
    }

    private static boolean isEffector(Slot slot) {
        return switch (slot.on(Slot.Side.LEFT)) {
            case HIPS, CHEST, HEAD, LEFT_SHOULDER, LEFT_UPPER_ARM, LEFT_LOWER_ARM, LEFT_HAND -> true;
            case LEFT_LOWER_LEG, LEFT_FOOT, LEFT_TOES -> true;
            default -> isFingertip(slot);
        };
    }

    private static float check(String name, float share, float most) {
        if (!(share >= 0 && share <= most)) {
            throw new InputException(name + " is " + share + "; it must be from 0 to " + most);
        }
        return share;
    }
}
