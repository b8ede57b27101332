package dev.sinew.motion;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Pops;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.LegReach;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.FootPath;
import dev.sinew.legs.contact.FootPins;
import dev.sinew.legs.contact.LegFit;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import org.joml.Vector3f;

/** Pins planted feet, sets them on the floor and keeps knees from snapping straight. Lengths are leg lengths. */
final class FootCorrections {
    /** A leg is shortened by no more than this to smooth a pop. */
    private static final float MAX_SHORTENING = 0.02f;
    /**
     * In its own lengths: a pop counts as a knee's snapping straight from the first extension, and wholly from the
     * second.
     */
    private static final float EXTENDED = 0.9f, NEARLY_STRAIGHT = 0.96f;

    private FootCorrections() {}

    /** @param clip that of the contacts, with its glitches smoothed */
    static SampledClip applied(ClipContacts contacts, SampledClip clip) {
        return new LegFit(contacts, clip, foot -> shifts(contacts, foot), foot -> reaches(clip, foot)).fitted();
    }

    private static Vector3f[] shifts(ClipContacts contacts, FootPath foot) {
        int easing = contacts.clip.samples(LegFit.EASING);
        float[] lift = Filters.envelope(contacts.floor.depths(foot), easing);
        float[] hover = Filters.envelope(contacts.floor.hovers(foot), easing), room = contacts.floor.room(foot);
        // The easing reaches past a contact, to where the foot may have less room.
        float[] excess = Filters.envelope(Filters.of(hover.length, i -> Math.max(0, hover[i] - room[i])), easing);
        Vector3f[] shifts = FootPins.shifts(contacts, foot);
        for (int i = 0; i < shifts.length; i++) {
            shifts[i].y = lift[i] - Math.max(0, hover[i] - excess[i]);
        }
        return shifts;
    }

    /**
     * How far the leg may extend: as {@link LegReach} allows, and around a pop of a nearly straight knee no further than
     * a smoothly bending knee would.
     */
    private static float[] reaches(SampledClip clip, FootPath foot) {
        float[] span = Filters.of(clip.count, i -> foot.hip[i].distance(foot.ankle[i])), free = LegFit.reaches(foot);
        float[] smoothBend =
                Pops.despike(Filters.of(clip.count, i -> Trig.acos(Math.min(1, span[i] / foot.length[i]))), clip);
        float[] share = Pops.neighbourhood(Pops.local(clip, foot.leg.knee).sizes(), clip);
        return Filters.of(clip.count, i -> {
            float smooth = Scalars.clamp(foot.length[i] * Trig.cos(smoothBend[i]), span[i] - MAX_SHORTENING, free[i]);
            return Scalars.lerp(
                    free[i],
                    smooth,
                    share[i] * Scalars.smoothstep(EXTENDED, NEARLY_STRAIGHT, span[i] / foot.length[i]));
        });
    }
}
