package dev.sinew.motion;

import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.motion.Footwork.Contact;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;

/** How far to move each ankle, and the body down so that the legs reach, by sample and in {@link BodySpace}. */
final class Corrections {
    /** The time in which a free foot returns to its own path, in seconds. */
    private static final float RETURN = 0.2f;
    /** How much more a planted foot minds its speed than a free one. */
    private static final float GRIP = 2000;
    /** A contact that drifts further than this is a slide on purpose. */
    private static final float SKATING = 0.8f;
    /** No foot is moved further than this over the ground. */
    private static final float FARTHEST = 0.3f;
    /** The body is lowered by no more than this. */
    private static final float DEEPEST = 0.06f;
    /** A foot may hover by this before the body comes down, since the least drop bends a straight knee visibly. */
    private static final float HOVER = 0.003f;

    /** A leg is shortened by no more than this to smooth a pop. */
    private static final float SOFTENING = 0.02f;
    /** A contact's drift is still cancelled for this long before and after it, in seconds. */
    private static final float OVERLAP = 0.05f;
    /** A lift or a drop comes and goes over twice this, in seconds. */
    private static final float EASING = 0.15f;

    private final Footwork work;
    private final Timeline line;
    private final List<Vector3f[]> shifts;
    private final List<float[]> reaches;
    final Vector3f[] body;

    Corrections(Footwork work, Flooring floor) {
        this.work = work;
        line = work.line;
        shifts = work.feet.stream().map(foot -> pinAndLift(foot, floor)).toList();
        reaches = work.feet.stream().map(this::reaches).toList();
        float[] drops = Signals.envelope(
                Signals.of(line.count, i -> {
                    float wanted = Math.max(shortfall(0, i, 0), shortfall(1, i, 0));
                    return Scalars.clamp(wanted - HOVER, 0, DEEPEST);
                }),
                line.samples(EASING));
        body = new Vector3f[line.count];
        Arrays.setAll(body, i -> new Vector3f(0, -drops[i], 0));
        line.close(body);
    }

    /** Where the ankle of the first or second foot goes. What the leg cannot reach, it gives up in height first. */
    private Vector3f goal(int side, int sample) {
        FootPath foot = work.feet.get(side);
        Vector3f goal = foot.ankle[sample].add(shifts.get(side)[sample], new Vector3f());
        goal.y += shortfall(side, sample, body[sample].y);
        Vector3f hip = foot.hip[sample].add(body[sample], new Vector3f());
        float distance = goal.distance(hip), reach = reaches.get(side)[sample];
        return distance > reach ? hip.lerp(goal, reach / distance) : goal;
    }

    /** How far to move the ankle of the first or second foot. */
    Vector3f shift(int side, int sample) {
        return goal(side, sample).sub(work.feet.get(side).ankle[sample]);
    }

    /**
     * While the foot is planted its shift cancels its slip; otherwise, and on average, the shift is as small as it can
     * be. So each contact is pinned near its middle, and the swing between takes up the difference.
     */
    private Vector3f[] pinAndLift(FootPath foot, Flooring floor) {
        int steps = line.count - 1;
        float[] alongX = new float[steps], alongZ = new float[steps], stiffness = Signals.of(steps, i -> 1);
        // On the spot, the game's own speed is unknown, so there is nothing to pin a foot to.
        for (Contact contact : work.onTheSpot ? List.<Contact>of() : work.contacts(foot)) {
            int from = contact.span().from(), to = contact.span().to(), overlap = line.samples(OVERLAP);
            if (contact.drift().length() * (to - from) * line.step > SKATING) {
                continue;
            }
            for (int i = Math.max(0, from - overlap); i < Math.min(steps, to + overlap); i++) {
                if (i >= from || stiffness[i] < GRIP) {
                    Vector3f slip = new Vector3f(contact.drift())
                            .lerp(foot.slip(i, contact.drift()), work.firmness(foot, contact, i));
                    alongX[i] = -slip.x * line.step;
                    alongZ[i] = -slip.z * line.step;
                    stiffness[i] = GRIP;
                }
            }
        }
        double pull = (double) line.step * line.step / (RETURN * RETURN);
        int rounding = line.samples(0.025f);
        float[] x = Signals.blur(Signals.following(alongX, stiffness, pull), rounding);
        float[] z = Signals.blur(Signals.following(alongZ, stiffness, pull), rounding);
        float[] lift = Signals.envelope(floor.depths(foot), line.samples(EASING));
        Vector3f[] shift = new Vector3f[line.count];
        Arrays.setAll(shift, i -> bounded(new Vector3f(x[i], 0, z[i])).add(0, lift[i], 0));
        line.close(shift);
        return shift;
    }

    /** Passes a shift up to half of the farthest, and eases off beyond. */
    private static Vector3f bounded(Vector3f shift) {
        float length = shift.length(), half = FARTHEST / 2;
        return length > half ? shift.mul((FARTHEST - half * half / length) / length) : shift;
    }

    /** How far the shifted ankle is below what the leg reaches, with the body raised by {@code rise}. */
    private float shortfall(int side, int sample, float rise) {
        FootPath foot = work.feet.get(side);
        Vector3f leg =
                foot.ankle[sample].add(shifts.get(side)[sample], new Vector3f()).sub(foot.hip[sample]);
        float reach = reaches.get(side)[sample], down = rise - leg.y;
        float reachDown = Scalars.sqrt(Math.max(0, reach * reach - leg.x * leg.x - leg.z * leg.z));
        // Height does little for a leg that is held out sideways.
        return Math.max(0, down - reachDown) * Scalars.smoothstep(0.4f * reach, 0.6f * reach, reachDown);
    }

    /**
     * How far the leg may extend: halfway from its own extension to straight, so that no knee snaps anew, and around a
     * pop of a nearly straight knee no further than a smoothly bending knee would.
     */
    private float[] reaches(FootPath foot) {
        float[] own = Signals.of(line.count, i -> foot.hip[i].distance(foot.ankle[i]));
        float[] calm = Pops.calm(Signals.of(line.count, i -> Trig.acos(Math.min(1, own[i] / foot.length[i]))), line);
        float[] share = Pops.neighbourhood(foot.pops, line);
        return Signals.of(line.count, i -> {
            float free = (own[i] + foot.length[i]) / 2;
            float smooth = Scalars.clamp(foot.length[i] * Trig.cos(calm[i]), own[i] - SOFTENING, free);
            return Scalars.lerp(free, smooth, share[i] * Scalars.smoothstep(0.9f, 0.96f, own[i] / foot.length[i]));
        });
    }
}
