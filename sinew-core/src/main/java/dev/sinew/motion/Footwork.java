package dev.sinew.motion;

import dev.sinew.clip.Clip;
import dev.sinew.feet.internal.Sliding;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.motion.Signals.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * When each foot is planted, judged from the whole clip. A planted foot may slide, so stillness is no test: it keeps its
 * height and moves as the feet that bear the body do around that time. Lengths are legs, and speeds legs a second.
 */
final class Footwork {
    /** A sole within this of the lowest that any gets nearby in time is on the ground. */
    private static final float LOW = 0.08f;
    /** How far "nearby" looks each way, in seconds: about one step. */
    private static final float NEARBY = 0.5f;
    /** The shortest contact on the ground, and on something higher such as a stair, in seconds. */
    private static final float TOUCH = 0.06f, RAISED_TOUCH = 0.15f;

    private static final Vector3fc STILL = new Vector3f();

    /** One stay of a foot on the ground, with the velocity at which it mostly moves. */
    record Contact(Span span, Vector3fc drift) {}

    final Timeline line;
    final List<FootPath> feet;
    /** Whether the body stays where it is while the planted feet travel, as on a treadmill. */
    final boolean onTheSpot;

    private final float[] lowestNearby;
    private final float[] bodySpeed;
    private final Vector3f[] commonDrift;
    private final List<List<Contact>> contacts;

    Footwork(Humanoid body, Clip clip, Timeline line) {
        this.line = line;
        FootPath left = new FootPath(body, Slot.LEFT_FOOT, clip, line);
        FootPath right = new FootPath(body, Slot.RIGHT_FOOT, clip, line);
        feet = List.of(left, right);
        int nearby = line.samples(NEARBY);
        float[] depths = Signals.maxima(Signals.of(line.count, i -> -lowerSole(i)), nearby);
        lowestNearby = Signals.of(line.count, i -> -depths[i]);
        bodySpeed = Signals.of(line.count, i -> {
            int from = Math.max(0, i - nearby), to = Math.min(line.count - 1, i + nearby);
            Vector3f travel = new Vector3f(left.hip[to])
                    .add(right.hip[to])
                    .sub(left.hip[from])
                    .sub(right.hip[from]);
            return travel.mul(0.5f, 0, 0.5f).length() / (Math.max(1, to - from) * line.step);
        });
        commonDrift = commonDrift();
        float drift = Signals.median(Signals.of(line.count, i -> commonDrift[i].length()));
        onTheSpot = drift > Sliding.STANDING && Signals.median(bodySpeed) < 0.3f * drift;
        contacts = List.of(findContacts(left), findContacts(right));
    }

    List<Contact> contacts(FootPath foot) {
        return contacts.get(feet.indexOf(foot));
    }

    /** The velocity that a planted foot should have. */
    Vector3fc groundVelocity(int sample) {
        return onTheSpot ? commonDrift[sample] : STILL;
    }

    /** 1 where the foot only drifts, falling to 0 where it lands, leaves or shuffles on purpose. */
    float firmness(FootPath foot, Contact contact, int sample) {
        return 1 - Scalars.smoothstep(Sliding.STANDING, 2 * Sliding.STANDING, foot.speed(sample, contact.drift));
    }

    float lowerSole(int sample) {
        return Math.min(feet.get(0).sole[sample], feet.get(1).sole[sample]);
    }

    /** The usual velocity of whichever foot bears the body. */
    private Vector3f[] commonDrift() {
        Vector3f[] bearing = new Vector3f[line.count];
        Arrays.setAll(bearing, i -> {
            Vector3f slowest = new Vector3f(Float.NaN);
            for (FootPath foot : feet) {
                boolean bears = isLow(foot, i) && foot.sole[i] < lowerSole(i) + 0.03f && foot.climb(i) < 0.5f;
                if (bears && !(slowest.length() < foot.speed(i, STILL))) {
                    slowest = foot.slip(i, STILL);
                }
            }
            return slowest;
        });
        float[] x = usual(Signals.of(line.count, i -> bearing[i].x)),
                z = usual(Signals.of(line.count, i -> bearing[i].z));
        Arrays.setAll(bearing, i -> new Vector3f(x[i], 0, z[i]));
        return bearing;
    }

    private float[] usual(float[] values) {
        float[] medians = Signals.medians(values, line.samples(NEARBY));
        return Signals.blur(
                Signals.of(line.count, i -> Float.isNaN(medians[i]) ? 0 : medians[i]), line.samples(NEARBY));
    }

    private List<Contact> findContacts(FootPath foot) {
        List<Contact> found = new ArrayList<>();
        for (Span span : Signals.spans(line.count, i -> mayBePlanted(foot, i))) {
            boolean low = isLow(foot, (span.from() + span.to()) / 2);
            if (span.length() >= Math.max(2, line.samples(low ? TOUCH : RAISED_TOUCH))) {
                Vector3fc drift = new Vector3f(
                        span.median(i -> foot.slip(i, commonDrift[i]).x),
                        0,
                        span.median(i -> foot.slip(i, commonDrift[i]).z));
                found.add(new Contact(span, drift));
            }
        }
        return found;
    }

    /** A raised foot may just be held in the air, so it has to be stiller. */
    private boolean mayBePlanted(FootPath foot, int i) {
        float speed = Math.min(foot.speed(i, commonDrift[i]), foot.speed(i, groundVelocity(i)));
        float pace = bodySpeed[i] + groundVelocity(i).length();
        boolean underTheBody = foot.ankle[i].y < foot.hip[i].y - 0.15f;
        return underTheBody
                && (isLow(foot, i)
                        ? speed < 0.25f + 0.12f * pace && foot.climb(i) < 0.3f + 0.1f * pace
                        : speed < 0.12f + 0.15f * pace && foot.climb(i) < 0.15f + 0.1f * pace);
    }

    private boolean isLow(FootPath foot, int sample) {
        return foot.sole[sample] < lowestNearby[sample] + LOW;
    }
}
