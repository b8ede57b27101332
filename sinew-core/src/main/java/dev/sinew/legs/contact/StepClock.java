package dev.sinew.legs.contact;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;

/**
 * Follows one foot through its steps: whether it stands, and when and where it is to land, going by its last step. It
 * stands by the {@link ContactRule}, or while it is down and falls behind a travelling body, as in a clip that slides.
 * Lengths are in leg lengths, and times in seconds.
 */
public final class StepClock {
    /** A change within this time of the last is a stumble of the sensing, and is ignored. */
    private static final float SHORTEST_SWING = 0.12f, SHORTEST_STANCE = 0.06f;
    /** The swing that is assumed until one has been seen, and the longest that is believed. */
    private static final float USUAL_SWING = 0.42f, LONGEST_SWING = 1.2f;
    /** How far ahead of its hip a foot is assumed to land, until it has. */
    private static final float USUAL_LEAD = 0.4f;
    /** A foot that is overdue is taken to come down at this speed, and to gain at this multiple of the body's. */
    private static final float FASTEST_DESCENT = 3, FASTEST_GAIN = 2.5f;
    /** How sure the rule must be for a foot to land, and for it to stay. */
    private static final float LANDS = 0.6f, STAYS = 0.3f;
    /** Above the lowest that it has lately been: where a foot that falls behind lands, and where it leaves. */
    private static final float DOWN = 0.035f, UP = 0.06f;
    /** A foot under this height stays until it gains on the body at the second share of its speed. */
    private static final float TOUCHING = 0.01f, CATCHING_UP = 0.2f;
    /** The lowest height is remembered for between one and two of these times. */
    private static final float MEMORY = 1.2f;
    /** A foot falls behind at this share of the speed at which it lately did, or of the body's if that is less. */
    private static final float FALLING_BEHIND = 0.4f;
    /** The half-life with which that speed and the top speed of a swing are forgotten. */
    private static final float PEAK_HALF_LIFE = 0.5f;
    /** A foot that rises and travels less than this between two stances has only shuffled. */
    private static final float SHORTEST_STEP = 0.1f;

    private boolean stands, landed;
    /** Since it landed or left; infinite if that was not seen. */
    private float elapsed;

    private float swingTime, lead;
    private boolean hasLanded;
    private float lastAhead, lastHeight, lastSpeed, swingLength;
    private float lowest, earlierLowest, lowestAge;
    private float peakBackward, peakForward;

    /** Starts with no history, for a foot at this height over the clip's floor. */
    public void start(float height) {
        stands = height < ContactRule.LOW;
        landed = false;
        elapsed = Float.POSITIVE_INFINITY;
        swingTime = USUAL_SWING;
        lead = USUAL_LEAD;
        hasLanded = false;
        lastAhead = 0;
        lastHeight = 0;
        lastSpeed = 0;
        swingLength = 0;
        lowest = height;
        earlierLowest = 0;
        lowestAge = 0;
        peakBackward = 0;
        peakForward = 0;
    }

    /**
     * Moves on by a frame that is longer than 0.
     *
     * @param planted how surely the rule has it planted, from 0 to 1
     * @param ahead how far it is ahead of its hip, the way that the body travels
     * @param gain how fast it gains on the hip
     * @param bodySpeed 0 for a body that does not travel
     * @param travel how far it has moved over the ground in this frame
     */
    public void advance(float planted, float height, float ahead, float gain, float bodySpeed, float travel, float dt) {
        float kept = Scalars.decay(PEAK_HALF_LIFE, dt);
        peakBackward = Math.max(peakBackward * kept, Math.min(-gain, bodySpeed));
        peakForward = Math.max(peakForward * kept, Math.min(gain, bodySpeed));
        lastHeight = Math.max(0, height - floor(height, dt));
        boolean down = lastHeight < (stands ? UP : DOWN);
        boolean fallsBehind = bodySpeed > 0 && -gain > Math.max(ContactRule.ROLLING, FALLING_BEHIND * peakBackward);
        // A foot that rolls off its toes has no steady pace, but is not yet catching up.
        boolean rollsOff = stands && lastHeight < TOUCHING && gain < CATCHING_UP * bodySpeed && bodySpeed > 0;
        boolean bears = planted > (stands ? STAYS : LANDS) || (down && fallsBehind) || rollsOff;
        lastSpeed = bodySpeed;
        elapsed += dt;
        swingLength += travel;
        lastAhead = ahead;
        landed = false;
        if (bears == stands || elapsed < (stands ? SHORTEST_STANCE : SHORTEST_SWING)) {
            return;
        }
        landed = bears && swingLength > SHORTEST_STEP;
        if (landed && bodySpeed > 0) {
            swingTime = elapsed < LONGEST_SWING ? elapsed : swingTime;
            lead = ahead;
            hasLanded = true;
        }
        // A foot that is found in its swing at the start has been in it for an unknown time.
        boolean unseen = !bears && Float.isInfinite(elapsed) && lowestAge <= dt;
        stands = bears;
        elapsed = unseen ? elapsed : 0;
        swingLength = 0;
    }

    /** The lowest that the foot has lately been. Captured feet stand well above their clip's floor. */
    private float floor(float height, float dt) {
        lowestAge += dt;
        lowest = Math.min(lowest, height);
        if (lowestAge > MEMORY) {
            earlierLowest = lowest;
            lowest = height;
            lowestAge = 0;
        }
        return Scalars.clamp(Math.min(lowest, earlierLowest), 0, ContactRule.LOW);
    }

    /** Until this foot has landed, expects of it what another has shown. */
    public void learnFrom(StepClock other) {
        if (!hasLanded && other.hasLanded) {
            swingTime = other.swingTime;
            lead = other.lead;
        }
    }

    public boolean stands() {
        return stands;
    }

    /** Whether it ended a step in the last frame. */
    public boolean landed() {
        return landed;
    }

    /** Whether it has been seen to land under a travelling body. */
    public boolean hasLanded() {
        return hasLanded;
    }

    /** How far ahead of its hip it is to land. */
    public float lead() {
        return lead;
    }

    /** The time until a foot that swings is to land. */
    public float timeToLand() {
        float left = Float.isFinite(elapsed)
                ? swingTime - elapsed
                : swingTime * Math.min(1, (lead - lastAhead) / (2 * USUAL_LEAD));
        float toGain = lastSpeed > 0 ? (lead - lastAhead) / (FASTEST_GAIN * lastSpeed) : 0;
        return Math.min(swingTime, Math.max(Math.max(left, toGain), lastHeight / FASTEST_DESCENT));
    }

    /** How much of its swing is done, from 0 to 1. */
    public float progress() {
        return 1 - timeToLand() / swingTime;
    }

    /** How fast the clip has lately moved it to or fro, but no faster than the body. */
    public float vigour() {
        return Math.max(peakForward, peakBackward);
    }

    public void visitState(StateVisitor visitor) {
        stands = visitor.flag(stands);
        landed = visitor.flag(landed);
        hasLanded = visitor.flag(hasLanded);
        elapsed = visitor.number(elapsed);
        swingTime = visitor.number(swingTime);
        lead = visitor.number(lead);
        lastAhead = visitor.number(lastAhead);
        lastHeight = visitor.number(lastHeight);
        lastSpeed = visitor.number(lastSpeed);
        swingLength = visitor.number(swingLength);
        lowest = visitor.number(lowest);
        earlierLowest = visitor.number(earlierLowest);
        lowestAge = visitor.number(lowestAge);
        peakBackward = visitor.number(peakBackward);
        peakForward = visitor.number(peakForward);
    }
}
