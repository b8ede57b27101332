package dev.sinew.motion;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.motion.Signals.Span;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Repairs a humanoid's clips, as {@code sinew clean} does: smooths knee pops, pins planted feet and lifts them out of
 * the floor. Only the legs and the body's height change. Immutable, so threads can share it.
 *
 * <pre>{@code
 * Clip repaired = Cleaner.of(Humanoid.detect(model.skeleton())).clean(model.clip("Walk"));
 * }</pre>
 */
public final class Cleaner {
    /** A correction under this, in leg lengths, is rounding. */
    private static final float NOTHING = 1e-5f;
    /** A zigzag of the ankle under this, in leg lengths, is noise. */
    private static final float GLITCH = 0.015f;

    private final Humanoid body;
    private final float floor;

    private Cleaner(Humanoid body, float floor) {
        this.body = body;
        this.floor = floor;
    }

    /** A cleaner for this humanoid's clips, which estimates the floor of each. */
    public static Cleaner of(Humanoid body) {
        return new Cleaner(body, Float.NaN);
    }

    /** A cleaner for a level floor at this height along the body's up, in model units. By default it is estimated. */
    public Cleaner withFloor(float height) {
        if (!Float.isFinite(height)) {
            throw new InputException("the floor's height is " + height + "; it must be a number");
        }
        return new Cleaner(body, height);
    }

    /** The repaired clip, with the same name and duration. */
    public Clip clean(Clip clip) {
        Timeline line = timeline(clip);
        List<TwoBoneSolver> legs =
                List.of(TwoBoneSolver.of(body, Slot.LEFT_FOOT), TwoBoneSolver.of(body, Slot.RIGHT_FOOT));
        Clip smooth = withoutGlitches(withoutGlitches(clip, line, Slot.LEFT_FOOT), line, Slot.RIGHT_FOOT);
        Footwork work = new Footwork(body, smooth, line);
        Corrections corrections = new Corrections(work, new Flooring(body, work, floor));
        return edited(smooth, line, (pose, sample) -> correct(pose, legs, corrections, sample));
    }

    /** Measures a clip over the same floor, as {@code sinew check} does. */
    public Quality check(Clip clip) {
        Footwork work = new Footwork(body, clip, timeline(clip));
        return new Quality(body, clip, work, new Flooring(body, work, floor));
    }

    private Timeline timeline(Clip clip) {
        if (!clip.skeleton().names().equals(body.skeleton().names())) {
            throw new InputException("the clip \"" + clip.name() + "\" was made for another skeleton");
        }
        return new Timeline(body, clip);
    }

    /**
     * Smooths the pops that throw the foot off its path. Any other is a knee that snaps over a foot that is in its
     * place; smoothing the leg would move that foot, so it is left to {@link Corrections}.
     */
    private Clip withoutGlitches(Clip clip, Timeline line, Slot side) {
        TwoBoneSolver leg = TwoBoneSolver.of(body, side);
        float[] share = Pops.neighbourhood(Pops.local(clip, leg.middle(), line).sizes(), line);
        if (leg.hasLooseTip() || Signals.quantile(share, 1) == 0) {
            return clip;
        }
        float[] before = new FootPath(body, side, clip, line).zigzags();
        float[] after = new FootPath(body, side, smoothed(clip, line, leg, share), line).zigzags();
        for (Span span : Signals.spans(line.count, i -> share[i] > 0)) {
            if (span.quantile(before, 1) < GLITCH + 2 * span.quantile(after, 1)) {
                Arrays.fill(share, span.from(), span.to(), 0);
            }
        }
        return smoothed(clip, line, leg, share);
    }

    /** The foot keeps its rotation in model space, unless that pops too. */
    private Clip smoothed(Clip clip, Timeline line, TwoBoneSolver leg, float[] share) {
        Quaternionf[] hip = Pops.local(clip, leg.upper(), line).smoothed(share);
        Quaternionf[] knee = Pops.local(clip, leg.middle(), line).smoothed(share);
        Pops roll = Pops.inModel(clip, leg.tip(), line, body.up(new Vector3f()));
        float[] jerks = Pops.neighbourhood(roll.sizes(), line);
        Quaternionf[] foot = roll.smoothed(Signals.of(line.count, i -> Math.min(share[i], jerks[i])));
        return edited(clip, line, (pose, sample) -> {
            if (share[sample] > 0) {
                pose.setRotation(leg.upper(), hip[sample]).setRotation(leg.middle(), knee[sample]);
                pose.setModelRotation(leg.tip(), foot[sample]);
            }
        });
    }

    /** Each foot keeps its rotation in model space, and so its roll. */
    private void correct(Pose pose, List<TwoBoneSolver> legs, Corrections corrections, int sample) {
        BodySpace space = new BodySpace(body);
        Vector3f drop = space.toModel(corrections.body[sample]);
        List<Vector3f> ankles = legs.stream()
                .map(leg -> pose.modelPosition(leg.tip(), new Vector3f()))
                .toList();
        boolean drops = corrections.body[sample].length() > NOTHING;
        if (drops) {
            lower(pose, legs, drop);
        }
        for (int side = 0; side < legs.size(); side++) {
            TwoBoneSolver leg = legs.get(side);
            Vector3f shift = corrections.shift(side, sample);
            if (drops || shift.length() > NOTHING) {
                Quaternionf roll = pose.modelRotation(leg.tip(), new Quaternionf());
                if (leg.hasLooseTip()) {
                    pose.setModelPosition(leg.tip(), ankles.get(side).add(drop, new Vector3f()));
                }
                leg.apply(pose, space.toModel(shift).add(ankles.get(side)), null);
                pose.setModelRotation(leg.tip(), roll);
            }
        }
    }

    /** Moves the lowest joint that carries hips, legs and head. */
    private void lower(Pose pose, List<TwoBoneSolver> legs, Vector3f drop) {
        Skeleton skeleton = body.skeleton();
        int top = body.joint(Slot.HIPS);
        for (int joint : new int[] {legs.get(0).upper(), legs.get(1).upper(), body.joint(Slot.HEAD)}) {
            int shared = skeleton.commonAncestor(top, joint);
            top = shared == Skeleton.NONE ? top : shared;
        }
        pose.setModelPosition(top, pose.modelPosition(top, new Vector3f()).add(drop));
    }

    /** The clip with each frame edited. A track that the edit leaves alone keeps its keys and interpolation. */
    private static Clip edited(Clip clip, Timeline line, ObjIntConsumer<Pose> edit) {
        Skeleton skeleton = clip.skeleton();
        ClipRecorder recorder = new ClipRecorder(skeleton, line.times).keeping(clip);
        Pose before = new Pose(skeleton), after = new Pose(skeleton);
        boolean[] changed = new boolean[before.locals().length];
        for (int frame = 0; frame < line.times.count(); frame++) {
            after.set(clip.sample(line.times.time(frame), before));
            if (frame >= line.first) {
                edit.accept(after, line.sample(frame));
            }
            for (int i = 0; i < changed.length; i++) {
                changed[i] |= before.locals()[i] != after.locals()[i];
            }
            recorder.add(after);
        }
        Clip.Builder result = clip.toBuilder();
        for (Track track : recorder.build(clip.name()).tracks()) {
            Property property = track.property();
            for (int i = 0; i < property.width(); i++) {
                if (changed[property.index(track.joint()) + i]) {
                    result.track(track);
                }
            }
        }
        return result.build();
    }
}
