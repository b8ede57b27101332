package dev.sinew.edit;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.internal.KeyCuts;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Seam;
import dev.sinew.clip.sampled.Signal;
import dev.sinew.edit.CycleSearch.Cycle;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.FootPath;
import dev.sinew.legs.contact.FootPins;
import dev.sinew.legs.contact.LegFit;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Cuts a clip to a cycle, and makes that end as it begins, in pose and in speed. */
final class Looping {
    /** In legs: a clip whose ends are this near was made to loop. */
    static final float CLOSED = 0.005f;
    /** In radians: a lap that turns by less was meant to go straight. */
    static final float VEER = Trig.radians(25);

    /** In legs: a lap that travels or climbs less than this only drifts. */
    private static final float DRIFT = 0.15f;
    /** In legs: a cycle whose ends are further apart gets a warning. */
    private static final float ROUGH = 0.15f;
    /** A seam that accelerates by more than this many times the most elsewhere is seen as a hitch. */
    private static final float HITCH = 1.1f;
    /** In seconds from each end: how far the mend of a clip with no cycle reaches, and any mend of speed. */
    private static final float BLEND = 0.5f, SPEED_BLEND = 0.15f;

    private Looping() {}

    static EditedClip apply(EditedBody body, Clip clip) {
        SampledClip motion = body.motion(clip);
        int first = motion.first, last = motion.times.count() - 1;
        if (last - first < 2) {
            return new EditedClip(clip, 0, List.of("it is too short to loop, and was left as it is"));
        }
        ClipContacts contacts = body.contacts(clip);
        boolean closed = body.seam(motion).distance() < CLOSED;
        // One that loops already is kept whole, unless it is a long take that happens to end as it began.
        boolean loops =
                closed || (contacts != null && contacts.lap.frames() > 0 && clip.duration() <= CycleSearch.LONGEST);
        Optional<Cycle> cycle = loops ? Optional.empty() : new CycleSearch(body, motion, contacts).find();
        float start = motion.times.time(cycle.map(Cycle::first).orElse(first));
        Clip lap = !closed && loops && contacts != null && contacts.lap.frames() > last
                ? withFirstFrameAgain(body, contacts)
                : KeyCuts.cut(
                        clip, start, motion.times.time(cycle.map(Cycle::last).orElse(last)));

        List<String> warnings = new ArrayList<>();
        boolean isCycle = loops || cycle.isPresent();
        Seam mend = body.seam(SampledClip.of(lap));
        if (!isCycle || mend.distance() > ROUGH) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "%s, so its ends were blended: they were %.3f legs apart, and %.0f° at %s",
                    isCycle ? "its best cycle is rough" : "no cycle found",
                    mend.distance(),
                    Trig.degrees(mend.angle()),
                    body.skeleton.describe(mend.joint())));
        }
        SampledClip frames = SampledClip.of(lap);
        boolean hitches = !closed || hitches(body, frames);
        Clip loop = closed(body, frames, isCycle, closed, hitches, warnings::add);
        return new EditedClip(hitches ? pinned(body, loop, frames) : loop, start, warnings);
    }

    /** Whether a clip that ends as it begins changes speed more sharply at its seam than anywhere else. */
    private static boolean hitches(EditedBody body, SampledClip clip) {
        int last = clip.times.count() - 1;
        int[] joints = body.largeJoints();
        Pose pose = new Pose(body.skeleton);
        Vector3f[][] paths = new Vector3f[joints.length][last + 1];
        for (int frame = 0; frame <= last; frame++) {
            clip.pose(frame, pose);
            for (int k = 0; k < joints.length; k++) {
                paths[k][frame] = pose.modelPosition(joints[k], new Vector3f());
            }
        }
        float endHeading = body.heading(pose);
        Quaternionf back = body.turn(body.heading(clip.pose(0, pose)) - endHeading);
        float atSeam = 0, elsewhere = 0;
        Vector3f before = new Vector3f(), after = new Vector3f();
        for (Vector3f[] path : paths) {
            Rotations.rotate(back, path[last].sub(path[last - 1], before), before);
            atSeam = Math.max(atSeam, before.distance(path[1].sub(path[0], after)));
            for (int i = 1; i < last; i++) {
                elsewhere =
                        Math.max(elsewhere, path[i].sub(path[i - 1], before).distance(path[i + 1].sub(path[i], after)));
            }
        }
        return atSeam > HITCH * elsewhere;
    }

    /** For a loop that ends a frame short of its first. */
    private static Clip withFirstFrameAgain(EditedBody body, ClipContacts contacts) {
        SampledClip clip = contacts.clip;
        ClipRecorder recorder =
                new ClipRecorder(body.skeleton, KeyTimes.evenly(clip.period + 1, clip.step)).keeping(clip.clip);
        Pose pose = new Pose(body.skeleton);
        for (int frame = 0; frame < clip.period; frame++) {
            recorder.add(clip.pose(frame, pose));
        }
        GroundMove lap = new GroundMove(
                body.turn(contacts.lap.turn()), contacts.space.toModel(contacts.lap.moved(new Vector3f(), 1)));
        Carriers.of(clip, body.carriers(clip.clip)).moved(i -> lap).place(clip.pose(0, pose), clip.sample(0));
        recorder.add(pose);
        return recorder.build(clip.clip.name());
    }

    /**
     * Takes the lap's steady travel out, closes every track, and puts the travel back without its veer and drift.
     *
     * @param isCycle whether the mend is small, and is spread over the whole lap
     * @param meant whether the lap's own travel and turn are to stay, however small
     * @param hitches whether the speeds at the seam are to be matched, which moves planted feet
     */
    private static Clip closed(
            EditedBody body,
            SampledClip clip,
            boolean isCycle,
            boolean meant,
            boolean hitches,
            Consumer<String> warnings) {
        int last = clip.times.count() - 1;
        Pose begin = clip.pose(0, new Pose(body.skeleton)), end = clip.pose(last, new Pose(body.skeleton));
        Vector3f origin = body.centre(begin), travel = body.centre(end).sub(origin);
        float turn = Trig.wrap(body.heading(end) - body.heading(begin));
        float keptTurn = meant || Math.abs(turn) > VEER ? turn : 0;
        if (!meant && keptTurn != 0) {
            warnings.accept(
                    String.format(Locale.ROOT, "the loop turns by %.0f° in each lap", Math.abs(Trig.degrees(turn))));
        }
        Vector3f kept = Rotations.rotate(body.turn((keptTurn - turn) / 2), travel, new Vector3f());
        float climb = kept.dot(body.axes.up()), least = meant ? 0 : DRIFT * body.leg;
        body.axes.withHeight(kept, 0).mul(kept.length() < least ? 0 : 1);
        body.axes.withHeight(kept, Math.abs(climb) < least ? 0 : climb);

        float blend = Math.min(last / 2f, BLEND / clip.step);
        IntToDoubleFunction fade = i -> isCycle ? 1 - (double) i / last : 1 - Scalars.smoothstep(0, blend, i);
        int window = hitches ? Math.min(last / 2, clip.samples(SPEED_BLEND)) : 0;
        UnaryOperator<Signal> mend = signal -> signal.closed(fade, window);
        Carriers carriers = Carriers.of(clip, body.carriers(clip.clip))
                .moved(i -> along(body, origin, travel, turn, (float) i / last).inverse())
                .map(mend, mend)
                .moved(i -> along(body, origin, kept, keptTurn, (float) i / last));
        return clip.filtered(track -> !carriers.covers(track), (track, signal) -> mend.apply(signal))
                .edited(carriers::place)
                .clip;
    }

    /** The move to a share of the way along a steady arc. A chord's direction turns half as fast as its arc. */
    private static GroundMove along(EditedBody body, Vector3fc origin, Vector3fc chord, float turn, float share) {
        float length = Math.abs(turn) < 1e-3f ? share : Trig.sin(turn * share / 2) / Trig.sin(turn / 2);
        Vector3f way = Rotations.rotate(body.turn(turn * (share - 1) / 2), chord, new Vector3f())
                .mul(length);
        body.axes.withHeight(way, share * chord.dot(body.axes.up()));
        return GroundMove.taking(origin, way.add(origin), body.turn(turn * share));
    }

    /** The mend moves planted feet, so they are pinned across the seam, and kept as high as the lowest in the lap. */
    private static Clip pinned(EditedBody body, Clip loop, SampledClip lap) {
        ClipContacts contacts = body.contacts(loop);
        if (contacts == null || contacts.lap.frames() != contacts.clip.times.count() - 1) {
            return loop;
        }
        Function<FootPath, Vector3f[]> shifts = foot -> {
            float lowest = Filters.quantile(SoleHeights.heights(contacts.legs, foot.leg, lap), 0);
            float[] ground = Filters.of(contacts.clip.count, i -> lowest);
            return SoleHeights.lifted(FootPins.shifts(contacts, foot), contacts.legs, foot.leg, contacts.clip, ground);
        };
        SampledClip pinned = new LegFit(contacts, contacts.clip, shifts, LegFit::reaches).fitted();
        BitSet carriers = new BitSet();
        IntStream.of(body.carriers(loop)).forEach(carriers::set);
        // Keyed from one lap's samples, the last key is the first to the bit.
        return pinned.filtered(track -> !carriers.get(track.joint()), (track, signal) -> signal).clip;
    }
}
