package dev.sinew.legs.contact;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.contact.ClipContacts.Stance;
import java.util.Arrays;
import org.joml.Vector3f;

/** How far to move an ankle over the ground for its foot not to slide, by sample and in {@link BodySpace}. */
public final class FootPins {
    /** The time in which a free foot returns to its own path, in seconds. */
    private static final float RETURN_TIME = 0.2f;
    /** The weight of a planted foot's slip in the least-squares fit, where a free foot's has 1. */
    private static final float PLANTED_STIFFNESS = 2000;
    /** A contact that drifts further than this is a slide on purpose. */
    private static final float MAX_DRIFT = 0.8f;
    /** No foot is moved further than this over the ground. */
    private static final float MAX_SHIFT = 0.3f;
    /** A contact's drift is still cancelled for this long before and after it, in seconds. */
    private static final float OVERLAP = 0.05f;
    /** The corners of a shift are rounded over this long, in seconds. */
    private static final float ROUNDING = 0.025f;

    private FootPins() {}

    /**
     * While the foot is planted its shift cancels its slip over the ground, which itself moves under a walk on the spot.
     * Otherwise, and on average, the shift is as small as it can be. So each contact is pinned near its middle, and the
     * swing between takes up the difference.
     */
    public static Vector3f[] shifts(ClipContacts contacts, FootPath foot) {
        SampledClip clip = contacts.clip;
        int steps = clip.count - 1;
        float[] alongX = new float[steps], alongZ = new float[steps], stiffness = Filters.of(steps, i -> 1);
        for (Stance stance : contacts.stances(foot.leg)) {
            int from = stance.span().from(), to = stance.span().to(), overlap = clip.samples(OVERLAP);
            float drift = stance.drift()
                    .distance(contacts.groundVelocity(stance.span().middle()));
            if (drift * (to - from) * clip.step > MAX_DRIFT) {
                continue;
            }
            for (int i = Math.max(0, from - overlap); i < Math.min(steps, to + overlap); i++) {
                if (i >= from || stiffness[i] < PLANTED_STIFFNESS) {
                    Vector3f slip = new Vector3f(stance.drift())
                            .lerp(foot.slip(i, stance.drift()), stance.firmness(foot, i))
                            .sub(contacts.groundVelocity(i));
                    alongX[i] = -slip.x * clip.step;
                    alongZ[i] = -slip.z * clip.step;
                    stiffness[i] = PLANTED_STIFFNESS;
                }
            }
        }
        double pull = (double) clip.step * clip.step / (RETURN_TIME * RETURN_TIME);
        int rounding = clip.samples(ROUNDING);
        float[] x = Filters.blur(Filters.following(alongX, stiffness, pull), rounding);
        float[] z = Filters.blur(Filters.following(alongZ, stiffness, pull), rounding);
        Vector3f[] shift = new Vector3f[clip.count];
        Arrays.setAll(shift, i -> bounded(new Vector3f(x[i], 0, z[i])));
        return shift;
    }

    /** Passes a shift up to half of the farthest, and eases off beyond. */
    private static Vector3f bounded(Vector3f shift) {
        float length = shift.length(), half = MAX_SHIFT / 2;
        return length > half ? shift.mul((MAX_SHIFT - half * half / length) / length) : shift;
    }
}
