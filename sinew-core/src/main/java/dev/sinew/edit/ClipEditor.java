package dev.sinew.edit;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.clip.internal.KeyCuts;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Legs;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Makes a take into a clip that a game can use, as {@code sinew edit} does. Immutable, so threads can share it.
 *
 * <pre>{@code
 * Clip walk = ClipEditor.forSkeleton(take.skeleton()).edit(take, Edits.NONE.loop().faceForward().inPlace()).clip();
 * }</pre>
 */
public final class ClipEditor {
    /** Keys that differ by less than this share of their size differ by rounding alone. */
    private static final float ROUNDING = 4e-6f;
    /** In seconds: a time that was typed to two decimals may be this far past a clip's end. */
    private static final float TYPED = 0.005f;

    private final EditedBody body;
    private final int root;

    private ClipEditor(EditedBody body, int root) {
        this.body = body;
        this.root = root;
    }

    /** An editor for this humanoid's clips. */
    public static ClipEditor of(Humanoid humanoid) {
        EditedBody body = EditedBody.of(Legs.of(humanoid));
        return new ClipEditor(body, body.findRoot());
    }

    /**
     * The same for a humanoid, for whatever legs the skeleton's shape shows, or for a skeleton with none. That is taken
     * to face +Z with +Y up, and half of its size stands for a leg.
     */
    public static ClipEditor forSkeleton(Skeleton skeleton) {
        EditedBody body = Legs.find(skeleton).map(EditedBody::of).orElseGet(() -> EditedBody.legless(skeleton));
        return new ClipEditor(body, body.findRoot());
    }

    /** An editor whose root motion goes to this joint, which must be above the hips. */
    public ClipEditor withRoot(int joint) {
        Skeleton skeleton = body.skeleton;
        if (joint < 0 || joint >= skeleton.jointCount()) {
            throw new InputException("no joint " + joint + " among " + skeleton.jointCount());
        }
        if (!skeleton.isAncestor(joint, body.hips)) {
            throw new InputException(skeleton.describe(joint) + " cannot take the root motion, as it is not above "
                    + skeleton.describe(body.hips));
        }
        return new ClipEditor(body, joint);
    }

    /**
     * The joint that takes root motion, or {@link Skeleton#NONE}. Unless it was given, it is a bone above the hips: the
     * lowest that is called a root, or else the highest.
     */
    public int root() {
        return root;
    }

    /** The joints that the body hangs from: the hips, and any feet or hands that a rig has left loose. */
    @Internal
    public int[] tops() {
        return body.tops();
    }

    /** The travel and turning that root motion would take from a clip, from where the body stands at rest. */
    public ClipTravel travel(Clip clip) {
        return new Placing(body, clip).travel();
    }

    /**
     * Applies the edits.
     *
     * @throws InputException if the range is not in the clip, or there is root motion and no {@link #root}
     */
    public EditedClip edit(Clip source, Edits edits) {
        if (!source.skeleton().names().equals(body.skeleton.names())) {
            throw new InputException("the clip \"" + source.name() + "\" was made for another skeleton");
        }
        if (edits.needsRoot() && root == Skeleton.NONE) {
            throw new InputException("no joint above " + body.skeleton.describe(body.hips)
                    + " can take the root motion. ModelEditor adds one to a model.");
        }
        List<String> warnings = new ArrayList<>();
        float start = 0;
        Clip clip = source;
        if (edits.start > 0 || Float.isFinite(edits.end)) {
            checkRange(source, edits);
            SampledClip frames = SampledClip.of(source);
            start = nearestFrame(frames, edits.start);
            clip = KeyCuts.cut(source, start, nearestFrame(frames, edits.end));
            if (clip.duration() == 0 && source.duration() > 0 && edits.end > edits.start) {
                warnings.add("the range is shorter than a frame, so the result is the one pose at " + start
                        + " s. The start and the end are in seconds.");
            }
        }
        if (edits.resamples()) {
            clip = SampledClip.evened(clip);
        }
        if (edits.cutoff > 0) {
            clip = Smoothing.apply(body, clip, edits.cutoff, warnings::add);
        }
        if (edits.has(Edits.Switch.MIRROR)) {
            clip = new Mirroring(body).apply(clip, warnings::add);
        }
        if (edits.has(Edits.Switch.LOOP)) {
            EditedClip loop = Looping.apply(body, clip);
            clip = loop.clip();
            start += loop.start();
            warnings.addAll(loop.warnings());
        }
        if (edits.places()) {
            clip = new Placing(body, clip).apply(edits, root, warnings::add);
        }
        if (edits.resamples()) {
            clip = withoutRounding(clip, source);
        }
        if (edits.tolerance > 0) {
            clip = KeyReduction.apply(clip, edits.tolerance * body.leg, body.leg);
        }
        return new EditedClip(clip, start, warnings);
    }

    private static void checkRange(Clip clip, Edits edits) {
        boolean ends = Float.isFinite(edits.end);
        if (edits.start > clip.duration() || (ends && edits.end > clip.duration() + TYPED)) {
            throw new InputException("the range from " + edits.start + " s" + (ends ? " to " + edits.end + " s" : "")
                    + " is not in the clip \"" + clip.name() + "\", which lasts " + clip.duration() + " s");
        }
    }

    private static float nearestFrame(SampledClip clip, float time) {
        if (time >= clip.clip.duration() || !clip.hasOwnFrames()) {
            return Math.min(time, clip.clip.duration());
        }
        return clip.times.time(Math.min(clip.samples(time), clip.times.count() - 1));
    }

    /** A track that only rounding moves gets one key, or none if it is new and at rest. */
    private Clip withoutRounding(Clip clip, Clip source) {
        Clip.Builder tidy = clip.toBuilder();
        float[] rest = new Pose(body.skeleton).locals();
        for (Track track : clip.tracks()) {
            Property property = track.property();
            Optional<Curve> before = source.curve(track.joint(), property);
            if (before.filter(track.curve()::equals).isPresent()
                    || track.curve().interpolation() != Interpolation.LINEAR) {
                continue;
            }
            float[] values = track.curve().values(), first = Arrays.copyOf(values, property.width());
            int at = property.index(track.joint());
            if (before.isEmpty() && staysAt(values, Arrays.copyOfRange(rest, at, at + property.width()))) {
                tidy.remove(track.joint(), property);
            } else if (staysAt(values, first)) {
                tidy.track(track.joint(), property, KeyTimes.of(0), Interpolation.LINEAR, first);
            }
        }
        return tidy.build();
    }

    private static boolean staysAt(float[] values, float[] value) {
        float size = 0, change = 0;
        for (int i = 0; i < values.length; i++) {
            size = Math.max(size, Math.abs(values[i]));
            change = Math.max(change, Math.abs(values[i] - value[i % value.length]));
        }
        return change <= ROUNDING * size;
    }
}
