package dev.sinew.motion;

import dev.sinew.Internal;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.sampled.Filters;
import dev.sinew.clip.sampled.Pops;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Seam;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.ClipContacts.Stance;
import dev.sinew.legs.contact.FootPath;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is wrong with a clip, frame by frame, in units that do not depend on its size. Immutable. */
public final class Quality {
    /** A kind of fault. Each is 0 or more, in its own unit. */
    public enum Measure {
        /** The ground speed of the slower of a planted foot's ankle and toes, in leg lengths a second. */
        SLIDING("legs/s"),
        /** How deep a sole is in the floor, in leg lengths, beyond a slack of 0.01. */
        PENETRATION("legs"),
        /** How far a joint jumps off its smooth path, in degrees. */
        POPS("degrees"),
        /** How far a joint is beyond {@link Limits#humanoid}, in degrees; 0 for any other creature. */
        LIMITS("degrees");

        private final String unit;

        Measure(String unit) {
            this.unit = unit;
        }

        /** The unit's short name, for a label. */
        public String unit() {
            return unit;
        }
    }

    /** A measure's value at one frame. Immutable. */
    public static final class Fault {
        private final int frame;
        private final float time;
        private final int joint;
        private final float value;

        Fault(int frame, float time, int joint, float value) {
            this.frame = frame;
            this.time = time;
            this.joint = joint;
            this.value = value;
        }

        /** Counted from 0. */
        public int frame() {
            return frame;
        }

        /** In seconds. */
        public float time() {
            return time;
        }

        /** The joint at fault. */
        public int joint() {
            return joint;
        }

        /** In the measure's unit. */
        public float value() {
            return value;
        }

        @Override
        public String toString() {
            return value + " at frame " + frame + ", joint " + joint;
        }
    }

    /** One stay of a foot on the ground. Immutable. */
    public static final class Footfall {
        private final int joint;
        private final float start;
        private final float end;

        Footfall(int joint, float start, float end) {
            this.joint = joint;
            this.start = start;
            this.end = end;
        }

        /** The foot's joint. */
        public int joint() {
            return joint;
        }

        /** The time of its first planted frame, in seconds. */
        public float start() {
            return start;
        }

        /** The time of its last planted frame, in seconds. */
        public float end() {
            return end;
        }
    }

    private final SampledClip clip;
    private final boolean onTheSpot;
    private final Seam seam;
    private final OptionalDouble floor;
    private final List<Footfall> footfalls;
    private final Map<Measure, Measurement> measurements = new EnumMap<>(Measure.class);
    private final MeshCheck.Depths depths;
    private final @Nullable Measurement selfIntersection;
    private final @Nullable Measurement collarRoll;

    Quality(ClipContacts contacts, @Nullable MeshCheck mesh) {
        clip = contacts.clip;
        onTheSpot = contacts.onTheSpot;
        floor = contacts.floor.isLevel ? OptionalDouble.of(contacts.floor.height) : OptionalDouble.empty();
        Legs legs = contacts.legs;
        seam = seam(contacts);
        footfalls = legs.stream()
                .flatMap(leg -> contacts.plantedFrames(leg).stream()
                        .map(span ->
                                new Footfall(leg.foot, clip.times.time(span.from()), clip.times.time(span.to() - 1))))
                .sorted(Comparator.comparingDouble(Footfall::start))
                .toList();
        Measurement.Builder sliding = everyFrame(),
                penetration = everyFrame(),
                pops = everyFrame(),
                limits = everyFrame();
        for (FootPath foot : contacts.feet) {
            add(sliding, foot.leg.foot, slidingSpeeds(contacts, foot));
            add(penetration, foot.leg.foot, contacts.floor.depths(foot));
        }
        largeJoints(legs).forEach(joint -> {
            float[] sizes = Pops.local(clip, joint).sizes();
            add(pops, joint, Filters.of(clip.count, i -> Trig.degrees(sizes[i])));
        });
        if (legs.humanoid != null) {
            addLimits(limits, Limits.humanoid(legs.humanoid));
        }
        measurements.put(Measure.SLIDING, sliding.overSamples(Measure.SLIDING.unit));
        measurements.put(Measure.PENETRATION, penetration.overFrames(Measure.PENETRATION.unit));
        measurements.put(Measure.POPS, pops.overFrames(Measure.POPS.unit));
        measurements.put(Measure.LIMITS, limits.overFrames(Measure.LIMITS.unit));
        OptionalDouble under = contacts.floor.underBody();
        depths = mesh != null && under.isPresent()
                ? mesh.depths(clip, (float) under.getAsDouble())
                : MeshCheck.Depths.NONE;
        selfIntersection = mesh == null ? null : mesh.selfIntersection(clip);
        collarRoll = legs.humanoid == null ? null : CollarRoll.of(legs.humanoid, clip);
    }

    /** The frames, in seconds: the clip's own keys if they are evenly spaced, else about 30 a second. */
    public KeyTimes times() {
        return clip.times;
    }

    /**
     * The worst joint's value at a frame of {@link #times}, in the measure's unit; 0 where there is nothing to measure.
     */
    public float value(Measure measure, int frame) {
        return measurement(measure).value(frame);
    }

    /** In the measure's unit. For sliding, the mean over planted feet; otherwise the mean of {@link #value}. */
    public float mean(Measure measure) {
        return measurement(measure).mean();
    }

    /** Up to {@code most} separate faults, the worst first. */
    public List<Fault> worst(Measure measure, int most) {
        return measurement(measure).worst(most);
    }

    /** One of the four measures, in the form that the others have. */
    public Measurement measurement(Measure measure) {
        return Objects.requireNonNull(measurements.get(measure));
    }

    /**
     * How deep the feet's mesh is under the floor, in leg lengths. Empty without {@linkplain Cleaner#withMesh a mesh}, and
     * where no floor is known.
     */
    public Optional<Measurement> soleDepth() {
        return Optional.ofNullable(depths.soles());
    }

    /** As {@link #soleDepth}, for the whole character and what it carries. */
    public Optional<Measurement> bodyDepth() {
        return Optional.ofNullable(depths.whole());
    }

    /**
     * The share, from 0 to 1, of the forearms' and hands' surface that is inside trunk, head or thighs. Empty unless it is
     * a humanoid with {@linkplain Cleaner#withMesh a mesh} on its forearms.
     */
    public Optional<Measurement> selfIntersection() {
        return Optional.ofNullable(selfIntersection);
    }

    /** How far a collarbone is rolled about its own length, in degrees. Empty unless it is a humanoid that has one. */
    public Optional<Measurement> collarRoll() {
        return Optional.ofNullable(collarRoll);
    }

    /** The floor's height along the body's up, in model units; empty on terrain, and if no foot is ever planted. */
    public OptionalDouble floor() {
        return floor;
    }

    /** Each time that a foot is planted, in order. One that spans a loop's seam is listed at both ends. */
    public List<Footfall> contacts() {
        return footfalls;
    }

    /** Whether the clip ends as it begins, wherever it has travelled, with no joint jumping by more than 5°. */
    public boolean isLooping() {
        return clip.period > 0 && !seam.shows();
    }

    /**
     * The furthest that a joint jumps when the clip starts again, in leg lengths, leaving out its travel and turning. A
     * loop that ends a frame short of its first is taken a frame on.
     */
    public float seamDistance() {
        return seam.distance();
    }

    /** The furthest that a joint turns there, in degrees. */
    public float seamAngle() {
        return Trig.degrees(seam.angle());
    }

    /** The joint that turns by {@link #seamAngle}. */
    public int seamJoint() {
        return seam.joint();
    }

    /** The largest jump in a joint's velocity there, beyond its acceleration to each side, in leg lengths a second. */
    public float seamSpeed() {
        return seam.speed();
    }

    @Internal
    public static Seam seam(ClipContacts contacts) {
        Legs legs = contacts.legs;
        return Seam.of(contacts.clip, legs.root, largeJoints(legs).toArray(), legs.axes.up(), legs.length);
    }

    /** Whether the planted feet travel under a body that stays. Sliding is then measured against their common speed. */
    public boolean isOnTheSpot() {
        return onTheSpot;
    }

    /** Whether frame 0 is a pose apart from the motion, such as a T-pose. It is neither measured nor repaired. */
    public boolean hasCalibrationFrame() {
        return clip.first > 0;
    }

    /** A humanoid's slots, or a creature's legs and trunk. Fingers, eyes and the jaw move in jerks by nature. */
    static IntStream largeJoints(Legs legs) {
        Skeleton skeleton = legs.skeleton;
        Humanoid body = legs.humanoid;
        if (body == null) {
            return IntStream.range(0, skeleton.jointCount())
                    .filter(joint ->
                            legs.bearsWeight(joint) || joint == legs.head || skeleton.isAncestor(joint, legs.head));
        }
        return body.joints().values().stream()
                .mapToInt(joint -> joint)
                .filter(joint -> Stream.of(Slot.LEFT_HAND, Slot.RIGHT_HAND, Slot.HEAD)
                        .noneMatch(end -> skeleton.isAncestor(body.joint(end), joint)));
    }

    private float[] slidingSpeeds(ClipContacts contacts, FootPath foot) {
        float[] speeds = new float[clip.count];
        Arrays.fill(speeds, Float.NaN);
        for (Stance stance : contacts.stances(foot.leg)) {
            // Landing and leaving are no sliding, but a slip between them is.
            IntSummaryStatistics firm = IntStream.range(
                            stance.span().from(), stance.span().to())
                    .filter(i -> stance.firmness(foot, i) == 1)
                    .summaryStatistics();
            for (int i = firm.getMin(); i <= firm.getMax(); i++) {
                speeds[i] = foot.speed(i, contacts.groundVelocity(i));
            }
        }
        return speeds;
    }

    private void addLimits(Measurement.Builder dest, Limits limits) {
        Pose pose = new Pose(clip.clip.skeleton());
        for (int frame = clip.first; frame < clip.times.count(); frame++) {
            clip.pose(frame, pose);
            for (int joint = 0; joint < pose.skeleton().jointCount(); joint++) {
                dest.add(frame, joint, Trig.degrees(limits.violation(pose, joint)));
            }
        }
    }

    private void add(Measurement.Builder dest, int joint, float[] bySample) {
        for (int frame = clip.first; frame < clip.times.count(); frame++) {
            dest.add(frame, joint, bySample[clip.sample(frame)]);
        }
    }

    private Measurement.Builder everyFrame() {
        return new Measurement.Builder(clip.times, 1);
    }
}
