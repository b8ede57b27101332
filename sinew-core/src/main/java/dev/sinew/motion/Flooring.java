package dev.sinew.motion;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.motion.Footwork.Contact;
import dev.sinew.motion.Signals.Span;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3f;

/** The ground that a clip's contacts imply: one floor, or a height for each contact. Heights are in leg lengths. */
final class Flooring {
    /** Soles are estimated from joints, so a foot may be this deep before it counts as sunk. */
    private static final float SLACK = 0.01f;
    /** Contacts that differ in height by more than this are on terrain, and a floor further from 0 is meant to be. */
    private static final float RELIEF = 0.15f;
    /** A capture room's floor is often this far out of level, as a slope. */
    private static final float TILT = 0.025f;
    /** A captured heel or ball may stand this far off the floor at every step, for want of calibration. */
    private static final float MISFIT = 0.04f;

    private final Footwork work;
    private final boolean estimated;
    private final Vector3f slope = new Vector3f();
    private final Vector3f centre = new Vector3f();
    /** The floor's height amid the footprints; NaN on terrain, and if no foot is ever planted. */
    final float level;

    /** {@code given} is the floor's height in model units, or NaN to estimate it. */
    Flooring(Humanoid body, Footwork work, float given) {
        this.work = work;
        float usual = Float.isNaN(given) ? estimate() : given / body.legLength();
        boolean sunk = Float.isNaN(given) && usual < SLACK && usual > -RELIEF && restsOnZero(body);
        estimated = Float.isNaN(given) && !sunk;
        level = sunk ? 0 : usual;
    }

    /** How far the foot is under the ground at each sample, beyond the slack; 0 where it is not. */
    float[] depths(FootPath foot) {
        if (Float.isNaN(level)) {
            return depthsOnTerrain(foot);
        }
        float[] heel = clearances(foot, foot.heel, 0), ball = clearances(foot, foot.ball, MISFIT / 2);
        return Signals.of(heel.length, i -> Math.max(0, -Math.min(heel[i], ball[i]) - SLACK));
    }

    /** Between contacts nothing is known of the ground. */
    private float[] depthsOnTerrain(FootPath foot) {
        float[] depths = new float[work.line.count];
        for (Contact contact : work.contacts(foot)) {
            float ground = standing(contact.span(), foot.sole);
            for (int i = contact.span().from(); i < contact.span().to(); i++) {
                depths[i] = Math.max(0, ground - SLACK - foot.sole[i]);
            }
        }
        return depths;
    }

    /** Heights above the floor. An estimated floor is fitted to where this point usually stands, up to {@code highest}. */
    private float[] clearances(FootPath foot, float[] heights, float highest) {
        float[] above = Signals.of(heights.length, i -> heights[i] - level - (estimated ? rise(foot.ankle[i]) : 0));
        List<Contact> contacts = work.contacts(foot);
        if (!estimated || contacts.isEmpty()) {
            return above;
        }
        float usual = Signals.median(
                Signals.of(contacts.size(), i -> standing(contacts.get(i).span(), above)));
        float misfit = Scalars.clamp(usual, -MISFIT, highest);
        return Signals.of(above.length, i -> above[i] - misfit);
    }

    private float estimate() {
        List<Vector3f> prints = new ArrayList<>();
        float[] heights = new float[work.line.count];
        Arrays.fill(heights, Float.NaN);
        work.feet.forEach(foot -> work.contacts(foot).forEach(contact -> {
            Span span = contact.span();
            Vector3f ankle = foot.ankle[(span.from() + span.to()) / 2];
            prints.add(new Vector3f(ankle.x, standing(span, foot.sole), ankle.z));
        }));
        fitSlope(prints);
        work.feet.forEach(foot -> work.contacts(foot).forEach(contact -> {
            for (int i = contact.span().from(); i < contact.span().to(); i++) {
                heights[i] = foot.sole[i] == work.lowerSole(i) ? foot.sole[i] - rise(foot.ankle[i]) : heights[i];
            }
        }));
        boolean terrain = Signals.quantile(heights, 0.97f) - Signals.quantile(heights, 0.03f) > RELIEF;
        return terrain ? Float.NaN : Signals.median(heights);
    }

    /** The median slope between footprints, along their longest spread, which a few sunken ones do not sway. */
    private void fitSlope(List<Vector3f> prints) {
        if (prints.isEmpty()) {
            return;
        }
        prints.forEach(print -> centre.fma(1f / prints.size(), print));
        Vector3f along = new Vector3f(Collections.max(prints, Comparator.comparingDouble(centre::distance)))
                .sub(centre)
                .mul(1, 0, 1);
        int count = Math.min(prints.size(), 100);
        if (!Vectors.normalize(along)) {
            return;
        }
        float usual = Signals.median(Signals.of(count * count, pair -> {
            Vector3f step = prints.get(pair / count * prints.size() / count)
                    .sub(prints.get(pair % count * prints.size() / count), new Vector3f());
            return step.dot(along) > 1 ? step.y / step.dot(along) : Float.NaN;
        }));
        if (!Float.isNaN(usual)) {
            along.mul(Scalars.clamp(usual, -TILT, TILT), slope);
        }
    }

    private float rise(Vector3f point) {
        return slope.dot(point) - slope.dot(centre);
    }

    /** The height at which something rests in a contact: low, as it also lands and lifts. */
    private static float standing(Span contact, float[] heights) {
        return contact.quantile(heights, 0.25f);
    }

    /** A character modelled standing on height 0 is meant to walk there. */
    private static boolean restsOnZero(Humanoid body) {
        float ankle = new BodySpace(body).position(new Pose(body.skeleton()), body.joint(Slot.LEFT_FOOT)).y;
        return Math.abs(ankle - body.ankleHeight() / body.legLength()) < SLACK;
    }
}
