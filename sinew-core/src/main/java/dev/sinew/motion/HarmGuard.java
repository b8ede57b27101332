package dev.sinew.motion;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Property;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Pops;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Signal;
import dev.sinew.clip.sampled.Span;
import dev.sinew.legs.Leg;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.ClipContacts.Stance;
import dev.sinew.legs.contact.FootPath;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Measures a repair against its source, smooths the pops that it added, and fades it out around every stretch that
 * is still worse. The legs and what
 * they hang from are faded together, since they share the feet, and every other joint alone.
 */
final class HarmGuard {
    /** How much a repair may add: to a pop, in radians; to a contact's mean sliding, in legs a second; to depth, in legs. */
    private static final float POP_SLACK = Trig.radians(0.8f), SLIDING_SLACK = 0.03f, DEPTH_SLACK = 0.01f;
    /** In radians: a knee's pop that is worse than any sliding which its mend may bring. */
    private static final float GLITCH = Trig.radians(15);
    /** In seconds: how far around harm the repair is first taken out, and faded. */
    private static final float REACH = 0.1f;
    /** A fade may itself do harm, so each round reaches this much further. After the last, nothing is kept. */
    private static final float GROWTH = 1.3f;

    private static final int ROUNDS = 10;
    /** How many times added pops are smoothed first, and how far to each side, in steps at the usual rate. */
    private static final int SMOOTHING_ROUNDS = 3;

    private static final float SMOOTHING_RADIUS = 1.4f;
    /** Stands for all that bears weight, among the joints. */
    private static final int LEGS = -1;

    private final ClipContacts contacts;
    private final SampledClip source;
    private SampledClip repaired;
    private final Map<Integer, float[]> popsBefore = new TreeMap<>();
    /** By joint or {@link #LEGS}, and by sample: the share of the repair that is taken back. */
    private final Map<Integer, float[]> undone = new TreeMap<>();

    HarmGuard(ClipContacts contacts, SampledClip repaired) {
        this.contacts = contacts;
        this.repaired = repaired;
        source = contacts.clip;
        Quality.largeJoints(contacts.legs)
                .filter(joint -> isChanged(joint, Property.ROTATION))
                .forEach(
                        joint -> popsBefore.put(joint, Pops.local(source, joint).sizes()));
    }

    /** The repair, where it does no harm. */
    Clip harmless() {
        for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
            smoothAddedPops();
        }
        SampledClip result = repaired;
        float reach = REACH;
        for (int round = 0; round <= ROUNDS; round++, reach *= GROWTH) {
            Map<Integer, BitSet> harm = harm(result);
            if (harm.isEmpty()) {
                break;
            }
            int radius = Math.max(1, source.samples(reach));
            boolean givesUp = round == ROUNDS;
            harm.forEach((part, samples) -> undo(part, i -> givesUp || samples.get(i), radius));
            result = blended();
        }
        return result.clip;
    }

    /** The frames in which some of the repair was wholly taken back. */
    List<Span> framesLeftAlone() {
        return Span.where(
                source.times.count(),
                frame -> frame >= source.first
                        && undone.values().stream().anyMatch(share -> share[source.sample(frame)] > 0.999f));
    }

    /** Most are a kink that the source nearly had, which a light touch takes out without giving up the pin. */
    private void smoothAddedPops() {
        for (Leg leg : contacts.legs.stream().toList()) {
            int[] joints = leg.joints();
            float[] added = new float[source.count];
            for (int joint : joints) {
                float[] before = popsBefore.get(joint);
                float[] after =
                        before == null ? added : Pops.local(repaired, joint).sizes();
                for (int i = 0; before != null && i < added.length; i++) {
                    added[i] = after[i] > before[i] + POP_SLACK ? 1 : added[i];
                }
            }
            if (Filters.quantile(added, 1) > 0) {
                repaired = smoothed(leg, added);
            }
        }
    }

    /** The foot keeps its rotation in model space. */
    private SampledClip smoothed(Leg leg, float[] where) {
        int radius = Math.round(SMOOTHING_RADIUS * source.usualStride());
        float[] share = Filters.envelope(where, radius);
        int[] joints = leg.joints();
        List<Signal> smooth = IntStream.range(0, joints.length - 1)
                .mapToObj(k -> repaired.rotations(joints[k]))
                .map(turns ->
                        Signal.ofRotations(turns.length, i -> turns[i]).map(values -> Filters.blur(values, radius)))
                .toList();
        return repaired.edited((pose, sample) -> {
            if (share[own(sample)] > 0) {
                Quaternionf foot = pose.modelRotation(leg.foot, new Quaternionf()), turn = new Quaternionf();
                for (int k = 0; k < smooth.size(); k++) {
                    pose.rotation(joints[k], turn);
                    pose.setRotation(
                            joints[k],
                            Rotations.slerp(turn, smooth.get(k).rotation(own(sample)), share[own(sample)], turn));
                }
                pose.setModelRotation(leg.foot, foot);
            }
        });
    }

    private void undo(int part, IntPredicate harmed, int radius) {
        float[] around = Filters.maxima(Filters.of(source.count, i -> harmed.test(own(i)) ? 1 : 0), radius);
        float[] share = Filters.envelope(around, radius), before = undone.getOrDefault(part, share);
        undone.put(part, Filters.of(source.count, i -> Math.max(share[i], before[i])));
    }

    /** The sample of the clip itself that one in another lap repeats. */
    private int own(int sample) {
        return source.sample(source.frame(sample));
    }

    private Map<Integer, BitSet> harm(SampledClip result) {
        Map<Integer, BitSet> harm = new TreeMap<>();
        BiConsumer<Integer, IntPredicate> flag = (part, worse) -> IntStream.range(
                        source.sample(source.first), source.sample(source.times.count()))
                .filter(worse)
                .forEach(i -> harm.computeIfAbsent(part, unused -> new BitSet()).set(own(i)));
        popsBefore.forEach((joint, before) -> {
            float[] after = Pops.local(result, joint).sizes();
            flag.accept(part(joint), i -> after[i] > before[i] + POP_SLACK);
        });
        for (FootPath before : contacts.feet) {
            FootPath after = contacts.path(before.leg, result);
            float[] kneePops = popsBefore.getOrDefault(before.leg.knee, new float[source.count]);
            float[] was = contacts.floor.depths(before), now = contacts.floor.depths(after, before);
            // A glitch that threw the foot has split its contact, so there is nothing sound to compare with.
            float[] glitch = Pops.neighbourhood(Filters.of(source.count, i -> kneePops[i] > GLITCH ? 1 : 0), source);
            BitSet slides = new BitSet();
            for (Stance stance : contacts.stances(before.leg)) {
                if (stance.span().quantile(glitch, 1) == 0
                        && sliding(stance, after) > sliding(stance, before) + SLIDING_SLACK) {
                    slides.set(stance.span().from(), stance.span().to());
                }
            }
            flag.accept(LEGS, i -> slides.get(i) || now[i] > was[i] + DEPTH_SLACK);
        }
        return harm;
    }

    private double sliding(Stance stance, FootPath foot) {
        return IntStream.range(stance.span().from(), stance.span().to())
                .mapToDouble(i -> foot.speed(i, contacts.groundVelocity(i)))
                .average()
                .orElse(0);
    }

    private SampledClip blended() {
        Skeleton skeleton = source.clip.skeleton();
        int[] changed = IntStream.range(0, skeleton.jointCount())
                .filter(joint -> isChanged(joint, Property.ROTATION) || isChanged(joint, Property.TRANSLATION))
                .toArray();
        int[] parts = IntStream.of(changed).map(this::part).toArray();
        BitSet turned = new BitSet();
        IntStream.of(changed)
                .filter(joint -> isChanged(joint, Property.ROTATION))
                .forEach(turned::set);
        Pose mended = new Pose(skeleton);
        Quaternionf a = new Quaternionf(), b = new Quaternionf();
        Vector3f from = new Vector3f(), to = new Vector3f();
        return source.edited((pose, sample) -> {
            repaired.pose(sample - source.sample(0), mended);
            for (int k = 0; k < changed.length; k++) {
                int joint = changed[k];
                float[] share = undone.get(parts[k]);
                float kept = share == null ? 1 : 1 - share[own(sample)];
                if (kept > 1e-4f) {
                    pose.setTranslation(joint, pose.translation(joint, from).lerp(mended.translation(joint, to), kept));
                    if (turned.get(joint)) {
                        pose.setRotation(
                                joint, Rotations.slerp(pose.rotation(joint, a), mended.rotation(joint, b), kept, a));
                    }
                }
            }
        });
    }

    private boolean isChanged(int joint, Property property) {
        return !source.clip.curve(joint, property).equals(repaired.clip.curve(joint, property));
    }

    private int part(int joint) {
        return contacts.legs.bearsWeight(joint) ? LEGS : joint;
    }
}
