package dev.sinew.legs.contact;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Span;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts.Stance;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.SkeletonHints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** The ground that a clip's contacts imply: one floor, or a height for each contact. Heights are in leg lengths. */
public final class Floor {
    /** The quantile of a stance's heights that counts as resting: low, as a foot also lands and lifts. */
    private static final float RESTING_QUANTILE = 0.25f;

    /** Soles are estimated from joints, so a foot may be this deep before it counts as sunk. */
    private static final float SLACK = 0.01f;
    /** A planted foot hovers if it stays further than this above the floor, for this many seconds or more. */
    private static final float HOVERING = 0.02f, HOVER_TIME = 0.12f;
    /** Contacts that differ in height by more than this are on terrain, and a floor further from 0 is meant to be. */
    private static final float RELIEF = 0.15f;
    /** A capture room's floor is often this far out of level, as a slope. */
    private static final float TILT = 0.025f;
    /** A captured heel or ball may stand this far off the floor at every step, for want of calibration. */
    private static final float MISFIT = 0.04f;

    /** A character's clip whose feet are further than this from the floor of its other clips has been moved. */
    private static final float MOVED = 1.5f;

    /** The share of the heights at each end that may be outliers. */
    private static final float OUTLIERS = 0.03f;

    /** At most this many footprints, at least a leg apart, are compared for the slope. */
    private static final int MOST_PRINTS = 100;

    /** False on terrain, and if no foot is ever planted on the floor. */
    public final boolean isLevel;

    /** In model units: of a level floor amid the footprints, and otherwise of the lowest level that the body is on. */
    public final float height;

    private final ClipContacts contacts;
    private final boolean estimated;
    private final float level;
    private final Vector3f slope = new Vector3f();
    private final Vector3f centre = new Vector3f();

    /** {@code given} is the floor's height in model units, or NaN to estimate it. */
    Floor(ClipContacts contacts, float given) {
        this.contacts = contacts;
        Legs legs = contacts.legs;
        if (!Float.isNaN(given)) {
            isLevel = true;
            estimated = false;
            level = given / legs.length;
            height = given;
            return;
        }
        float[] heights = plantedHeights();
        float low = Filters.quantile(heights, OUTLIERS);
        boolean even = Filters.quantile(heights, 1 - OUTLIERS) - low <= RELIEF;
        float found = even ? Filters.median(heights) : lowestLevel(Float.isNaN(low) ? lowestPoints() : heights);
        boolean sunk = even && found < SLACK && found > -RELIEF && restsOnZero();
        // A clip that swims, falls or hangs has no floor of its own to find.
        boolean aloft = Math.abs(found) > MISFIT && Math.abs(found) < MOVED && otherClipsStandOnZero();
        estimated = !sunk && !aloft;
        isLevel = even && (estimated || Math.abs(found) < RELIEF);
        level = estimated ? found : 0;
        height = level * legs.length;
    }

    /**
     * A height that holds under the whole body, in model units. Where the contacts give no level floor, it is 0 if that is
     * where the character is meant to stand, and else there is none.
     */
    public OptionalDouble underBody() {
        if (isLevel || !estimated) {
            return OptionalDouble.of(height);
        }
        return Math.abs(level) < RELIEF && restsOnZero() ? OptionalDouble.of(0) : OptionalDouble.empty();
    }

    /** How far the foot is under the ground at each sample, beyond the slack; 0 where it is not. */
    public float[] depths(FootPath foot) {
        return depths(foot, foot);
    }

    /** The same for a foot that has been moved, over the ground that {@code source} had. */
    public float[] depths(FootPath foot, FootPath source) {
        if (!isLevel) {
            return depthsOnTerrain(foot, source);
        }
        float[] heel = clearances(source, source.heel, 0), ball = clearances(source, source.ball, MISFIT / 2);
        return Filters.of(
                heel.length,
                i -> Math.max(
                        0,
                        -Math.min(heel[i] + (foot.heel[i] - source.heel[i]), ball[i] + (foot.ball[i] - source.ball[i]))
                                - SLACK));
    }

    /** How far the foot could come down at each sample before any of its sole is in a level floor; 0 on terrain. */
    public float[] room(FootPath foot) {
        float[] heel = clearances(foot, foot.heel, 0), ball = clearances(foot, foot.ball, MISFIT / 2);
        float[] tip = clearances(foot, foot.tip, 0);
        return Filters.of(heel.length, i -> isLevel ? Math.max(0, Math.min(tip[i], Math.min(heel[i], ball[i]))) : 0);
    }

    /** How far the foot stays above a level floor through each contact in which it hovers; 0 elsewhere. */
    public float[] hovers(FootPath foot) {
        float[] room = room(foot), hovers = new float[room.length];
        for (Stance stance : contacts.stances(foot.leg)) {
            float gap = stance.span().quantile(room, 0);
            if (gap > HOVERING
                    && gap < ContactRule.LOW
                    && stance.span().length() >= contacts.clip.samples(HOVER_TIME)) {
                Arrays.fill(hovers, stance.span().from(), stance.span().to(), gap);
            }
        }
        return hovers;
    }

    /** Between contacts nothing is known of the ground. */
    private float[] depthsOnTerrain(FootPath foot, FootPath source) {
        float[] depths = new float[contacts.clip.count];
        for (Stance stance : contacts.stances(foot.leg)) {
            float ground = standing(stance.span(), source.sole);
            for (int i = stance.span().from(); i < stance.span().to(); i++) {
                depths[i] = Math.max(0, ground - SLACK - foot.sole[i]);
            }
        }
        return depths;
    }

    /**
     * Heights above the floor. An estimated floor is fitted to where this point usually stands, up to {@code highest}.
     */
    private float[] clearances(FootPath foot, float[] heights, float highest) {
        float[] above = Filters.of(heights.length, i -> heights[i] - level - (estimated ? rise(foot.ankle[i]) : 0));
        List<Stance> stances = contacts.stances(foot.leg);
        if (!estimated || stances.isEmpty()) {
            return above;
        }
        float usual = Filters.median(
                Filters.of(stances.size(), i -> standing(stances.get(i).span(), above)));
        float misfit = Scalars.clamp(usual, -MISFIT, highest);
        return Filters.of(above.length, i -> above[i] - misfit);
    }

    /** By sample, the height of the lowest sole if that is planted, less the slope; else NaN. */
    private float[] plantedHeights() {
        List<Vector3f> prints = new ArrayList<>();
        float[] heights = new float[contacts.clip.count];
        Arrays.fill(heights, Float.NaN);
        contacts.feet.forEach(foot -> contacts.stances(foot.leg).forEach(stance -> {
            Span span = stance.span();
            Vector3f ankle = foot.ankle[span.middle()];
            prints.add(new Vector3f(ankle.x, standing(span, foot.sole), ankle.z));
        }));
        fitSlope(prints);
        contacts.feet.forEach(foot -> contacts.stances(foot.leg).forEach(stance -> {
            for (int i = stance.span().from(); i < stance.span().to(); i++) {
                heights[i] = foot.sole[i] == contacts.lowestSole(i) ? foot.sole[i] - rise(foot.ankle[i]) : heights[i];
            }
        }));
        return heights;
    }

    /** By sample, the height of the lowest sole or joint, for a body that lies or never lands. */
    private float[] lowestPoints() {
        Legs legs = contacts.legs;
        Collection<Integer> joints = legs.humanoid == null
                ? List.of(legs.root)
                : legs.humanoid.joints().values();
        Pose pose = new Pose(legs.skeleton);
        return Filters.of(contacts.clip.count, i -> {
            contacts.clip.pose(contacts.clip.frame(i), pose);
            return joints.stream()
                    .mapToDouble(joint -> contacts.space.position(pose, joint).y)
                    .reduce(contacts.lowestSole(i), Math::min);
        });
    }

    /** The median of the heights that are near the lowest, outliers aside. */
    private static float lowestLevel(float[] heights) {
        float top = Filters.quantile(heights, OUTLIERS) + MISFIT;
        return Filters.median(Filters.of(heights.length, i -> heights[i] <= top ? heights[i] : Float.NaN));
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
        int count = Math.min(prints.size(), MOST_PRINTS);
        if (!Vectors.normalize(along)) {
            return;
        }
        float usual = Filters.median(Filters.of(count * count, pair -> {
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

    /** The height at which something rests in a stance. */
    private static float standing(Span stance, float[] heights) {
        return stance.quantile(heights, RESTING_QUANTILE);
    }

    /** A character modelled standing on height 0 is meant to walk there. */
    private boolean restsOnZero() {
        Legs legs = contacts.legs;
        return Math.abs(lowestSole(new Pose(legs.skeleton))) < SLACK;
    }

    /** Whether it is a skinned character that stands on height 0 in a third of the poses of all its clips. */
    private boolean otherClipsStandOnZero() {
        SkeletonHints hints = contacts.legs.skeleton.hints();
        Pose pose = new Pose(contacts.legs.skeleton);
        long onZero = IntStream.range(0, hints.sampleCount())
                .filter(i -> Math.abs(lowestSole(hints.sample(i, pose))) < MISFIT / 2)
                .count();
        return hints.isSkinned(contacts.legs.root) && 3 * onZero > hints.sampleCount();
    }

    private double lowestSole(Pose pose) {
        Legs legs = contacts.legs;
        return legs.stream()
                .mapToDouble(leg -> leg.sole.lowest(pose, legs.axes.up(), new Vector3f()) / legs.length)
                .min()
                .orElseThrow();
    }
}
