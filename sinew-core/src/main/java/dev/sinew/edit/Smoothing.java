package dev.sinew.edit;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.Track;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Signal;
import dev.sinew.clip.sampled.Span;
import dev.sinew.legs.Leg;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.FootPath;
import dev.sinew.legs.contact.LegFit;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Takes spikes and jitter out of every track, and then puts planted feet back where they stood. */
final class Smoothing {
    /** In hertz: contacts are found in the clip smoothed at this or more, which steadies a noisy foot and moves none. */
    private static final float CONTACT_CUTOFF = 8;
    /** The longest spike, in seconds. Two frames always count as one. */
    private static final float SPIKE_TIME = 0.04f;
    /** The least spike: of a quaternion, which is 5° of rotation; of a position, in legs; and of a scale. */
    private static final float SPIKE_TURN = 0.044f, SPIKE_MOVE = 0.03f, SPIKE_SCALE = 0.05f;
    /** In seconds: a foot goes back to its smoothed path over this long before and after a contact. */
    private static final float RELEASE = 0.15f;
    /** In seconds: a foot goes no lower than it did within this time, which is about a step. */
    private static final float NEARBY = 0.5f;
    /** In seconds: a contact under this is a run's. */
    private static final float SHORT_CONTACT = 0.3f;
    /** In seconds: the corners of its correction are rounded over this long. */
    private static final float ROUNDING = 0.025f;

    private final EditedBody body;
    private final SampledClip source;
    /** The move from the clip itself to one of the laps around it. */
    private final IntFunction<GroundMove> laps;

    private Smoothing(EditedBody body, SampledClip source, IntFunction<GroundMove> laps) {
        this.body = body;
        this.source = source;
        this.laps = laps;
    }

    static Clip apply(EditedBody body, Clip clip, float hertz, Consumer<String> warnings) {
        ClipContacts contacts = body.contacts(clip);
        SampledClip source = contacts != null ? contacts.clip : SampledClip.of(clip);
        if (hertz * source.step >= 0.499f && source.times.count() > 2) {
            warnings.accept(String.format(
                    Locale.ROOT,
                    "at %.0f frames a second it has nothing above %.0f Hz, so only spikes were smoothed",
                    1 / source.step,
                    0.5f / source.step));
        }
        if (contacts == null) {
            return legless(body, source).lowPassed(hertz).clip;
        }
        Smoothing smoothing = new Smoothing(body, source, lap -> lap(body, contacts, lap));
        SampledClip smooth = smoothing.lowPassed(hertz);
        SampledClip steady = hertz >= CONTACT_CUTOFF ? smooth : smoothing.lowPassed(CONTACT_CUTOFF);
        return smoothing.replanted(smooth, contacts, new ClipContacts(contacts.legs, steady.clip, Float.NaN), hertz);
    }

    /** Without legs, a loop is a clip whose last frame is its first again. */
    private static Smoothing legless(EditedBody body, SampledClip clip) {
        int last = clip.times.count() - 1;
        if (last < 2 || body.seam(clip).distance() > Looping.CLOSED) {
            return new Smoothing(body, clip, lap -> GroundMove.NONE);
        }
        Pose begin = clip.pose(0, new Pose(body.skeleton)), end = clip.pose(last, new Pose(body.skeleton));
        GroundMove once = GroundMove.taking(
                body.centre(begin), body.centre(end), body.turn(body.heading(end) - body.heading(begin)));
        return new Smoothing(body, clip.looping(last), lap -> {
            GroundMove move = GroundMove.NONE;
            for (int i = 0; i < Math.abs(lap); i++) {
                move = move.then(lap < 0 ? once.inverse() : once);
            }
            return move;
        });
    }

    private static GroundMove lap(EditedBody body, ClipContacts contacts, int lap) {
        return new GroundMove(
                body.turn(lap * contacts.lap.turn()), contacts.space.toModel(contacts.lap.moved(new Vector3f(), lap)));
    }

    private SampledClip lowPassed(float hertz) {
        Carriers carriers = unrolled(source, body.carriers(source.clip))
                .map(path -> filter(path, SPIKE_MOVE * body.leg, hertz), path -> filter(path, SPIKE_TURN, hertz));
        Pose rest = new Pose(body.skeleton);
        // A step is meant to be one: it swaps a prop, or holds a drawing.
        return source.filtered(
                        track -> !carriers.covers(track) && !isSwitch(track.curve()),
                        (track, signal) -> filter(signal, leastSpike(track, rest), hertz))
                .edited(carriers::place);
    }

    private boolean isSwitch(Curve curve) {
        return curve.interpolation() == Interpolation.STEP && curve.times().count() < source.times.count();
    }

    private Carriers unrolled(SampledClip clip, int[] joints) {
        return Carriers.of(clip, joints).moved(i -> laps.apply(clip.lap(i)));
    }

    private float leastSpike(Track track, Pose rest) {
        return switch (track.property()) {
            case ROTATION -> SPIKE_TURN;
            case SCALE -> SPIKE_SCALE;
            case TRANSLATION ->
                rest.vectorFromModel(body.skeleton.parent(track.joint()), body.axes.up(), new Vector3f())
                                .length()
                        * SPIKE_MOVE
                        * body.leg;
        };
    }

    private Signal filter(Signal signal, float leastSpike, float hertz) {
        return signal.withoutSpikes(Math.max(2, source.samples(SPIKE_TIME)), leastSpike)
                .map(values -> Filters.lowPass(values, hertz * source.step));
    }

    /**
     * A filter spreads a swing into the contacts beside it. So during each contact the foot gets the source's path,
     * filtered within that contact alone.
     *
     * @param raw the source's contacts, which noise may hide
     * @param steady those of the source without its noise, in which a run's may be lost
     */
    private Clip replanted(SampledClip smooth, ClipContacts raw, ClipContacts steady, float hertz) {
        SampledClip turned = smooth;
        for (Leg leg : raw.legs.stream().toList()) {
            Signal wanted = footRotations(source, leg), now = footRotations(smooth, leg);
            Signal turns = correction(contactsOf(leg, raw, steady), span -> {
                Signal held = filter(wanted.during(span), SPIKE_TURN, hertz);
                return i -> Rotations.toVector(
                        now.rotation(i).conjugate().mul(held.rotation(i - span.from())), new Vector3f());
            });
            turned = turned.edited((pose, i) -> pose.setModelRotation(
                    leg.foot,
                    pose.modelRotation(leg.foot, new Quaternionf())
                            .mul(Rotations.fromVector(
                                    turns.vector(source.sample(source.frame(i))), new Quaternionf()))));
        }
        SampledClip placed = turned;
        return new LegFit(raw, placed, foot -> shifts(foot, placed, raw, steady, hertz), LegFit::reaches).fitted().clip;
    }

    private Vector3f[] shifts(FootPath foot, SampledClip clip, ClipContacts raw, ClipContacts steady, float hertz) {
        Vector3f[] stood = pivots(raw.feet.get(raw.legs.indexOf(foot.leg)), source, raw), now = pivots(foot, clip, raw);
        Signal wanted = Signal.ofVectors(source.count, i -> stood[i]);
        Signal shifts = correction(contactsOf(foot.leg, raw, steady), span -> {
            Signal held = filter(wanted.during(span), SPIKE_MOVE, hertz);
            return i -> held.vector(i - span.from()).sub(now[i]);
        });
        return SoleHeights.lifted(
                IntStream.range(0, source.count).mapToObj(shifts::vector).toArray(Vector3f[]::new),
                raw.legs,
                foot.leg,
                clip,
                SoleHeights.ground(raw.legs, foot.leg, source, NEARBY));
    }

    /**
     * The point that a foot rolls over, at the ankle's height. It holds still while the ankle swings over it, so a filter
     * does not move it along the ground.
     */
    private Vector3f[] pivots(FootPath foot, SampledClip clip, ClipContacts contacts) {
        Pose pose = new Pose(body.skeleton);
        Vector3f[] path = new Vector3f[source.count];
        Arrays.setAll(path, i -> {
            Vector3f ahead = foot.leg.sole.pivot(clip.pose(clip.frame(i), pose), new Vector3f());
            ahead.sub(pose.modelPosition(foot.leg.foot, new Vector3f()));
            Rotations.rotate(laps.apply(clip.lap(i)).turn(), ahead, ahead);
            return contacts.space.fromModel(ahead).mul(1, 0, 1).add(foot.ankle[i]);
        });
        return path;
    }

    private Signal footRotations(SampledClip clip, Leg leg) {
        Pose pose = new Pose(body.skeleton);
        return Signal.ofRotations(
                clip.count,
                i -> clip.pose(clip.frame(i), pose)
                        .modelRotation(leg.foot, new Quaternionf())
                        .premul(laps.apply(clip.lap(i)).turn()));
    }

    /**
     * By sample of the source, whose laps and first frame may be others than those of the contacts. A short one has
     * a frame more at both ends: a run's has only three or four, and rounding its correction would wear them away.
     */
    private List<Span> contactsOf(Leg leg, ClipContacts raw, ClipContacts steady) {
        BitSet planted = new BitSet();
        for (ClipContacts contacts : List.of(raw, steady)) {
            contacts.plantedFrames(leg).forEach(frames -> planted.set(frames.from(), frames.to()));
        }
        BitSet held = new BitSet();
        for (Span span : Span.where(source.count, i -> planted.get(source.frame(i)))) {
            int more = span.length() * source.step < SHORT_CONTACT ? 1 : 0;
            held.set(Math.max(0, span.from() - more), span.to() + more);
        }
        return Span.where(source.count, held::get);
    }

    /** A vector that is given during each span, and fades out before and after it. */
    private Signal correction(List<Span> spans, Function<Span, IntFunction<Vector3f>> during) {
        Vector3f[] sum = new Vector3f[source.count];
        Arrays.setAll(sum, i -> new Vector3f());
        int release = Math.max(1, source.samples(RELEASE));
        for (int k = 0; k < spans.size(); k++) {
            Span span = spans.get(k);
            IntFunction<Vector3f> value = during.apply(span);
            int before = Math.min(
                    release, span.from() + 1 - (k > 0 ? spans.get(k - 1).to() : 0));
            int after =
                    Math.min(release, (k + 1 < spans.size() ? spans.get(k + 1).from() : source.count) + 1 - span.to());
            for (int i = span.from() - before + 1; i < span.to() + after - 1; i++) {
                int nearest = Math.max(span.from(), Math.min(span.to() - 1, i));
                float away = Scalars.smoothstep(0, i < nearest ? before : after, Math.abs(i - nearest));
                sum[i].fma(1 - away, value.apply(nearest));
            }
        }
        int rounding = Math.max(1, source.samples(ROUNDING));
        return Signal.ofVectors(source.count, i -> sum[i]).map(values -> Filters.blur(values, rounding));
    }
}
