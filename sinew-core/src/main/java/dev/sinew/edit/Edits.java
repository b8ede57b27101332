package dev.sinew.edit;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.internal.Arguments;
import java.util.EnumSet;
import java.util.Set;

/**
 * What a {@link ClipEditor} is to do. The edits apply in the order of the methods here, whichever order those are
 * called in. A length is in legs: thigh plus shin. Immutable.
 *
 * <pre>{@code
 * Edits forGame = Edits.NONE.loop().faceForward().atOrigin().rootMotion().reduce(0.002f);
 * }</pre>
 */
public final class Edits {
    /** Changes nothing. */
    public static final Edits NONE = new Edits(0, Float.POSITIVE_INFINITY, 0, 0, Set.of());

    enum Switch {
        MIRROR,
        LOOP,
        FACE_FORWARD,
        AT_ORIGIN,
        IN_PLACE,
        ROOT_MOTION
    }

    final float start;
    final float end;
    /** In hertz; 0 for no smoothing. */
    final float cutoff;
    /** In legs; 0 to keep every key. */
    final float tolerance;

    private final Set<Switch> switches;

    private Edits(float start, float end, float cutoff, float tolerance, Set<Switch> switches) {
        this.start = start;
        this.end = end;
        this.cutoff = cutoff;
        this.tolerance = tolerance;
        this.switches = switches;
    }

    /**
     * Keeps the part between two times, in seconds. A clip that has frames is cut at the nearest ones.
     *
     * @param end {@link Float#POSITIVE_INFINITY} for the clip's own
     */
    public Edits trim(float start, float end) {
        if (!(start >= 0 && Float.isFinite(start) && end >= start)) {
            throw new InputException("cannot trim from " + start + " s to " + end
                    + " s: the start must be 0 or more, and the end not before it");
        }
        return new Edits(start, end, cutoff, tolerance, switches);
    }

    /** Takes out spikes, and jitter above a frequency. Nothing lags, and planted feet stay. */
    public Edits smooth(float hertz) {
        return new Edits(start, end, Arguments.positive("the frequency", hertz), tolerance, switches);
    }

    /** Exchanges left and right. */
    public Edits mirror() {
        return with(Switch.MIRROR);
    }

    /**
     * Cuts to the best whole cycle and closes its seam, so that the last key repeats the first. A clip with no cycle has
     * its ends blended, with a warning.
     */
    public Edits loop() {
        return with(Switch.LOOP);
    }

    /** Turns the clip so that it travels, or else faces, along the character's forward axis. */
    public Edits faceForward() {
        return with(Switch.FACE_FORWARD);
    }

    /** Starts the clip over the origin. */
    public Edits atOrigin() {
        return with(Switch.AT_ORIGIN);
    }

    /** Takes out travel and turning, and keeps the hips' sway. */
    public Edits inPlace() {
        return with(Switch.IN_PLACE);
    }

    /** Moves travel and turning to the {@linkplain ClipEditor#root root joint}. */
    public Edits rootMotion() {
        return with(Switch.ROOT_MOTION);
    }

    /** Drops keys while no joint moves by more than this in model space, at any frame. */
    public Edits reduce(float legs) {
        return new Edits(start, end, cutoff, Arguments.positive("the tolerance", legs), switches);
    }

    /** Whether the skeleton must have a root joint above its hips. */
    @Internal
    public boolean needsRoot() {
        return has(Switch.ROOT_MOTION);
    }

    /** Whether left and right are exchanged. */
    @Internal
    public boolean mirrors() {
        return has(Switch.MIRROR);
    }

    boolean has(Switch edit) {
        return switches.contains(edit);
    }

    /** Whether the clip is moved over the ground. */
    boolean places() {
        return has(Switch.FACE_FORWARD) || has(Switch.AT_ORIGIN) || has(Switch.IN_PLACE) || has(Switch.ROOT_MOTION);
    }

    /** Whether the motion is keyed anew. */
    boolean resamples() {
        return cutoff > 0 || !switches.isEmpty();
    }

    private Edits with(Switch edit) {
        Set<Switch> more = EnumSet.of(edit);
        more.addAll(switches);
        return new Edits(start, end, cutoff, tolerance, more);
    }
}
