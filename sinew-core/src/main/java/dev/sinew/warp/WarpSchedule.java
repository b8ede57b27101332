package dev.sinew.warp;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Span;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Scalars;
import java.util.List;

/**
 * How much of a warp the body and each foot have taken at a time of the clip, from 0 to 1. The body eases through the
 * window. A planted foot keeps one share for its whole stay, so it does not slide, and changes it in the air. The
 * height is taken only from the last footfall before the contact, so that the feet of a run-up stay on the floor.
 */
final class WarpSchedule {
    /** In seconds: a foot in the air takes this long to rejoin the body, and the body at least this long to rise. */
    private static final float EASE = 0.25f;
    /** In seconds: a foot that lands so soon before the contact lands with it. */
    private static final float TOGETHER = 0.1f;

    /** The share of the body's time in which the hands rise. */
    private static final float HANDS_SOONER = 0.55f;

    /** For each leg, the times at which its stays start and end, in turn. */
    private final float[][] stays;
    /** The leg whose foot makes the contact, or -1. */
    private final int ownLeg;

    private float start, contact, riseStart;

    WarpSchedule(Legs legs, Clip clip, int ownLeg) {
        this.ownLeg = ownLeg;
        ClipContacts contacts = new ClipContacts(legs, clip, Float.NaN);
        KeyTimes times = contacts.clip.times;
        stays = new float[legs.count()][];
        for (int leg = 0; leg < stays.length; leg++) {
            List<Span> spans = contacts.plantedFrames(legs.get(leg));
            stays[leg] = Filters.of(
                    2 * spans.size(),
                    i -> times.time(
                            i % 2 == 0
                                    ? spans.get(i / 2).from()
                                    : spans.get(i / 2).to() - 1));
        }
    }

    void window(float start, float contact) {
        this.start = start;
        this.contact = contact;
        float lastFootfall = start;
        for (int leg = 0; leg < stays.length; leg++) {
            for (int i = 0; i < stays[leg].length && !isAfter(leg, i); i += 2) {
                lastFootfall = Math.max(lastFootfall, stays[leg][i]);
            }
        }
        riseStart = Math.max(start, Math.min(lastFootfall, contact - EASE));
    }

    /** The time from which the height is taken. */
    float riseStart() {
        return riseStart;
    }

    /** The body's share of the height, or of the level way. */
    float body(float time, boolean height) {
        return time >= contact ? 1 : Scalars.smoothstep(height ? riseStart : start, contact, time);
    }

    /** How much more of the height the hands have taken than the body, so that they come down on a ledge from above. */
    float handsAhead(float time) {
        float there = Scalars.lerp(riseStart, contact, HANDS_SOONER);
        return time >= contact ? 0 : Scalars.smoothstep(riseStart, there, time) - body(time, true);
    }

    /** How much more of it a foot has taken than the body. */
    float footAhead(int leg, float time, boolean height) {
        float[] stay = stays[leg];
        int next = 0;
        while (next < stay.length && stay[next + 1] < time) {
            next += 2;
        }
        if (next < stay.length && stay[next] <= time) {
            return kept(leg, next, height) - body(time, height);
        }
        float left = next > 0 ? stay[next - 1] : Float.NEGATIVE_INFINITY;
        float lands = next < stay.length ? stay[next] : Float.POSITIVE_INFINITY, ahead = 0;
        if (next > 0) {
            float fade = Scalars.smoothstep(left, Math.min(lands, left + EASE), time);
            ahead += (kept(leg, next - 2, height) - body(left, height)) * (1 - fade);
        }
        if (next < stay.length && lands > start) {
            float fade = Scalars.smoothstep(Math.max(Math.max(left, start), lands - EASE), lands, time);
            ahead += (kept(leg, next, height) - body(lands, height)) * fade;
        }
        return ahead;
    }

    private float kept(int leg, int stay, boolean height) {
        float from = stays[leg][stay], to = stays[leg][stay + 1];
        if (from <= start) {
            return 0;
        }
        return isAfter(leg, stay) ? 1 : height ? 0 : body((from + Math.min(to, contact)) / 2, false);
    }

    /** Whether a stay is the contact itself or comes after it. */
    private boolean isAfter(int leg, int stay) {
        return stays[leg][stay] >= contact - TOGETHER || (leg == ownLeg && stays[leg][stay + 1] >= contact);
    }
}
