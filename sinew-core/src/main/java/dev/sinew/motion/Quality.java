package dev.sinew.motion;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Trig;
import dev.sinew.motion.Footwork.Contact;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** What is wrong with a humanoid's clip, frame by frame, in units that do not depend on its size. Immutable. */
public final class Quality {
    /** Faults nearer in time than this, in seconds, are one fault. */
    private static final float APART = 0.25f;

    /** A kind of fault. Each is 0 or more, in its own unit. */
    public enum Measure {
        /** The ground speed of the slower of a planted foot's ankle and toes, in leg lengths a second. */
        SLIDING("legs/s"),
        /** How deep a sole is in the floor, in leg lengths, beyond a slack of 0.01. */
        PENETRATION("legs"),
        /** How far a joint jumps off its smooth path, in degrees. */
        POPS("degrees"),
        /** How far a joint is beyond {@link Limits#humanoid}, in degrees. */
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

    private final Timeline line;
    private final boolean onTheSpot;
    private final float floor;
    private final Map<Measure, Series> series = new EnumMap<>(Measure.class);

    Quality(Humanoid body, Clip clip, Footwork work, Flooring flooring) {
        line = work.line;
        onTheSpot = work.onTheSpot;
        floor = flooring.level * body.legLength();
        for (FootPath foot : work.feet) {
            addSliding(work, foot, body.joint(foot.side));
            add(Measure.PENETRATION, body.joint(foot.side), flooring.depths(foot));
        }
        body.joints().forEach((slot, joint) -> {
            if (isLarge(body, slot)) {
                float[] sizes = Pops.local(clip, joint, line).sizes();
                add(Measure.POPS, joint, Signals.of(line.count, i -> Trig.degrees(sizes[i])));
            }
        });
        addLimits(Limits.humanoid(body), clip);
    }

    /** The frames, in seconds: the clip's own keys if they are evenly spaced, else about 30 a second. */
    public KeyTimes times() {
        return line.times;
    }

    /** The worst joint's value at a frame of {@link #times}, in the measure's unit; 0 where there is nothing to measure. */
    public float value(Measure measure, int frame) {
        return series(measure).values[frame];
    }

    /** In the measure's unit. For sliding, the mean over planted feet; otherwise the mean of {@link #value}. */
    public float mean(Measure measure) {
        Series all = series(measure);
        double sum = 0;
        for (float value : all.values) {
            sum += value;
        }
        return (float) (measure == Measure.SLIDING ? all.sum / Math.max(1, all.count) : sum / all.values.length);
    }

    /** Up to {@code most} separate faults, the worst first. */
    public List<Fault> worst(Measure measure, int most) {
        Series all = series(measure);
        List<Fault> faults = new ArrayList<>();
        IntStream.range(0, all.values.length)
                .filter(frame -> all.values[frame] > 0)
                .mapToObj(frame -> new Fault(frame, line.times.time(frame), all.joints[frame], all.values[frame]))
                .sorted(Comparator.comparingDouble(fault -> -fault.value))
                .forEachOrdered(fault -> {
                    if (faults.size() < most
                            && faults.stream().noneMatch(worse -> Math.abs(worse.time - fault.time) < APART)) {
                        faults.add(fault);
                    }
                });
        return List.copyOf(faults);
    }

    /** The floor's height along the body's up, in model units; empty on terrain, and if no foot is ever planted. */
    public OptionalDouble floor() {
        return Float.isNaN(floor) ? OptionalDouble.empty() : OptionalDouble.of(floor);
    }

    /** Whether the clip ends as it begins, wherever it has travelled. */
    public boolean isLooping() {
        return line.period > 0;
    }

    /** Whether the planted feet travel under a body that stays. Sliding is then measured against their common speed. */
    public boolean isOnTheSpot() {
        return onTheSpot;
    }

    /** Whether frame 0 is a pose apart from the motion, such as a T-pose. It is neither measured nor repaired. */
    public boolean hasCalibrationFrame() {
        return line.first > 0;
    }

    /** Fingers, eyes and the jaw move in jerks by nature. */
    private static boolean isLarge(Humanoid body, Slot slot) {
        return Arrays.stream(new Slot[] {Slot.LEFT_HAND, Slot.RIGHT_HAND, Slot.HEAD})
                .filter(end -> end != slot && body.has(end))
                .noneMatch(end -> body.skeleton().isAncestor(body.joint(end), body.joint(slot)));
    }

    private void addSliding(Footwork work, FootPath foot, int joint) {
        float[] speeds = new float[line.count];
        Arrays.fill(speeds, Float.NaN);
        for (Contact contact : work.contacts(foot)) {
            // Landing and leaving are no sliding, but a slip between them is.
            IntSummaryStatistics firm = IntStream.range(
                            contact.span().from(), contact.span().to())
                    .filter(i -> work.firmness(foot, contact, i) == 1)
                    .summaryStatistics();
            for (int i = firm.getMin(); i <= firm.getMax(); i++) {
                speeds[i] = foot.speed(i, work.groundVelocity(i));
            }
        }
        add(Measure.SLIDING, joint, speeds);
    }

    private void addLimits(Limits limits, Clip clip) {
        Pose pose = new Pose(clip.skeleton());
        for (int frame = line.first; frame < line.times.count(); frame++) {
            clip.sample(line.times.time(frame), pose);
            for (int joint = 0; joint < clip.skeleton().jointCount(); joint++) {
                series(Measure.LIMITS).add(frame, joint, Trig.degrees(limits.violation(pose, joint)));
            }
        }
    }

    private void add(Measure measure, int joint, float[] bySample) {
        for (int frame = line.first; frame < line.times.count(); frame++) {
            series(measure).add(frame, joint, bySample[line.sample(frame)]);
        }
    }

    private Series series(Measure measure) {
        return series.computeIfAbsent(measure, unused -> new Series(line.times.count()));
    }

    /** The worst joint of each frame, and a sum over all that were measured. */
    private static final class Series {
        final float[] values;
        final int[] joints;
        double sum;
        long count;

        Series(int frames) {
            values = new float[frames];
            joints = new int[frames];
        }

        void add(int frame, int joint, float value) {
            if (!Float.isNaN(value)) {
                sum += value;
                count++;
            }
            if (value > values[frame]) {
                values[frame] = value;
                joints[frame] = joint;
            }
        }
    }
}
