package dev.sinew.io.bvh;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.Contents;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Reads a BVH file, by the rules in docs/formats.md. */
final class BvhReader {
    private static final double SHORTEST_FRAME = 1e-9;
    private static final double LONGEST_FRAME = 1e9;

    private final Cursor in;
    private final Hierarchy hierarchy;
    private final double[] row;
    private final Deque<JointKeys> joints = new ArrayDeque<>();
    private final List<String> warnings = new ArrayList<>();
    private final BitSet zeroOffsets = new BitSet();
    private boolean rowHasGap;
    private long gaps;
    private String firstGap = "";

    private BvhReader(Cursor in) {
        this.in = in;
        hierarchy = Hierarchy.read(in);
        row = new double[hierarchy.channels().stream().mapToInt(List::size).sum()];
    }

    /**
     * The skeleton, and the motion as one clip.
     *
     * @param addOffsets whether position channels add to a joint's OFFSET, rather than replace it
     * @throws dev.sinew.InputException naming the line and the offending text
     */
    static Contents read(byte[] bytes, String clipName, boolean addOffsets) {
        return new BvhReader(new Cursor(bytes)).readMotion(clipName, addOffsets);
    }

    /** The same for a file of this size that is not UTF-16, without holding its text. */
    static Contents read(FileChannel file, int size, String clipName, boolean addOffsets) throws IOException {
        try {
            return new BvhReader(new Cursor(new Window(file, size))).readMotion(clipName, addOffsets);
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private Contents readMotion(String clipName, boolean addOffsets) {
        if (!in.more()) {
            warnings.add("there is no MOTION, so this is a skeleton with no clip");
            return contents(hierarchy.skeleton(), List.of(), new BitSet(), Layout.DEFAULT_FRAME_TIME);
        }
        long declared = readFrameCount();
        double frameTime = readFrameTime();
        int capacity = mostRows();
        checkFrames(capacity);
        long floats =
                hierarchy.channels().stream().mapToLong(JointKeys::floatsInKey).sum();
        SizeLimit.checkMemory(Float.BYTES * floats * capacity, "its keys");
        for (int joint = 0; joint < hierarchy.skeleton().jointCount(); joint++) {
            joints.add(new JointKeys(hierarchy, joint, addOffsets, capacity));
        }
        int frames = row.length > 0 ? readRows(declared) : 0;

        if (joints.stream().anyMatch(JointKeys::countsFromOffset)) {
            joints.forEach(JointKeys::ignoreRounding);
        }

        List<Clip> clips = new ArrayList<>();
        BitSet idlePositions = new BitSet();
        Skeleton skeleton = restingSkeleton(frames);
        if (frames > 0) {
            KeyTimes times = KeyTimes.evenly(frames, frameTime);
            Clip.Builder clip = Clip.builder(skeleton, clipName).duration(times.last());
            // Each joint's keys are let go as the clip copies them, which halves the peak.
            for (int joint = 0; !joints.isEmpty(); joint++) {
                JointKeys keys = joints.remove();
                idlePositions.set(joint, keys.hasIdlePosition());
                keys.addTo(clip, times);
            }
            clips.add(clip.build());
        }
        return contents(skeleton, clips, idlePositions, frameTime);
    }

    /** Below the first fork a zero OFFSET would collapse the body, so a joint's position in one frame stands in for it. */
    private Skeleton restingSkeleton(int frames) {
        Skeleton stated = hierarchy.skeleton();
        List<JointKeys> keys = List.copyOf(joints);
        BitSet belowFork = new BitSet(), forked = new BitSet();
        for (int joint = 0; joint < keys.size(); joint++) {
            int parent = stated.parent(joint);
            belowFork.set(joint, parent != Skeleton.NONE && forked.get(parent));
            forked.set(joint, belowFork.get(joint) || stated.children(joint).length > 1);
            zeroOffsets.set(joint, belowFork.get(joint) && keys.get(joint).hasBoneInChannels());
        }
        if (zeroOffsets.isEmpty()) {
            return stated;
        }
        int frame = leastBentFrame(keys, belowFork, frames);
        Skeleton.Builder resting = Skeleton.builder();
        for (int joint = 0; joint < keys.size(); joint++) {
            Vector3f at = zeroOffsets.get(joint)
                    ? keys.get(joint).position(frame)
                    : stated.restTranslation(joint, new Vector3f());
            resting.add(stated.name(joint), stated.parent(joint), at.x, at.y, at.z);
        }
        return resting.build();
    }

    /**
     * The rest pose has no rotations, so it is here that a foot which hangs loose from its leg is nearest to its place at
     * rest. A joint counts by the length of the bones that it turns, or fingers would outvote the legs.
     */
    private int leastBentFrame(List<JointKeys> keys, BitSet counted, int frames) {
        Skeleton stated = hierarchy.skeleton();
        double[] reach = new double[keys.size()], bends = new double[frames];
        for (int joint = keys.size() - 1; joint >= 0; joint--) {
            if (counted.get(joint)) {
                int parent = stated.parent(joint);
                float bone = stated.restTranslation(joint, new Vector3f()).length();
                reach[parent] = Math.max(reach[parent], reach[joint] + bone);
                for (int frame = 0; frame < frames; frame++) {
                    bends[frame] +=
                            reach[joint] * reach[joint] * keys.get(joint).turn(frame);
                }
            }
        }
        return IntStream.range(0, frames).reduce(0, (best, frame) -> bends[frame] < bends[best] ? frame : best);
    }

    private Contents contents(Skeleton skeleton, List<Clip> clips, BitSet idlePositions, double frameTime) {
        Layout layout = new Layout(hierarchy.channels(), hierarchy.endSites(), idlePositions, zeroOffsets, frameTime);
        return new Contents(skeleton, clips, List.of(), warnings, layout);
    }

    private long readFrameCount() {
        in.expect("Frames");
        in.accept(":");
        in.more();
        int start = in.position();
        double count = in.requireNumber("the number of frames");
        if (count < 0 || count != Math.rint(count)) {
            in.moveTo(start);
            throw in.unexpected("a whole number of frames, 0 or more");
        }
        checkFrames((long) count);
        return (long) count;
    }

    private void checkFrames(long frames) {
        try {
            SizeLimit.checkClip(hierarchy.skeleton().jointCount(), frames);
        } catch (InputException e) {
            throw e.at(in.place());
        }
    }

    private double readFrameTime() {
        if (!in.accept("FrameTime") && !(in.accept("Frame") && in.accept("Time"))) {
            throw in.unexpected("\"Frame Time:\"");
        }
        in.accept(":");
        if (!in.moreOnLine()) {
            throw in.error("\"Frame Time:\" has no value; give the seconds for each frame, such as 0.0333333");
        }
        int start = in.position();
        double seconds = in.requireNumber("the seconds for each frame");
        if (seconds >= SHORTEST_FRAME && seconds <= LONGEST_FRAME) {
            if (seconds > 1 && mostRows() > 1) {
                warnings.add(in.place() + ": the Frame Time is " + seconds
                        + " seconds. If that is meant as milliseconds," + " write " + (float) (seconds / 1000)
                        + "; if as frames a second, " + (float) (1 / seconds));
            }
            return seconds;
        }
        if (mostRows() > 1) {
            in.moveTo(start);
            throw in.unexpected("a Frame Time above 0, in seconds, such as 0.0333333");
        }
        return Layout.DEFAULT_FRAME_TIME;
    }

    /** How many rows the rest of the text can hold: each takes a line, and two bytes for each value. */
    private int mostRows() {
        int start = in.position();
        int fitting = row.length == 0 ? 0 : (in.bytesLeft() + 1) / (2 * row.length);
        int lines = 0;
        for (; lines < fitting && lines <= SizeLimit.FRAMES.most() && in.more(); lines++) {
            in.skipLine();
        }
        in.moveTo(start);
        return lines;
    }

    private int readRows(long declared) {
        int frames = 0;
        while (in.more()) {
            int start = in.position();
            int values = readRow();
            if (values != row.length || in.moreOnLine()) {
                if (frames < declared) {
                    throw badRow(frames, values);
                }
                in.moveTo(start);
                warnings.add(in.place() + ": skipped the text after the last frame, from " + in.quoteWord());
                break;
            }
            countGaps(frames);
            int column = 0;
            for (JointKeys joint : joints) {
                column = joint.take(frames, row, column);
            }
            frames++;
        }
        checkCount(declared, frames);
        if (gaps > 0) {
            warnings.add(gaps + (gaps == 1 ? " value is" : " values are") + " nan, first " + firstGap
                    + "; each gap was filled from the frames beside it");
        }
        return frames;
    }

    private void countGaps(int frame) {
        for (int column = 0; rowHasGap && column < row.length; column++) {
            if (Double.isNaN(row[column]) && gaps++ == 0) {
                firstGap = describeColumn(column) + " in frame " + (frame + 1);
            }
        }
    }

    /** Reads numbers up to the end of the line or the first other word, and returns how many there were. */
    private int readRow() {
        int values = 0;
        rowHasGap = false;
        while (in.moreOnLine()) {
            double value = in.number();
            if (Double.isNaN(value)) {
                if (!in.acceptNan()) {
                    break;
                }
                rowHasGap = true;
            }
            if (values < row.length) {
                row[values] = value;
            }
            values++;
        }
        return values;
    }

    private InputException badRow(int frame, int values) {
        if (in.moreOnLine()) {
            return in.unexpected("a finite number for " + describeColumn(values));
        }
        String mend = values < row.length && in.bytesLeft() == 0
                ? "The file was cut short: copy or export it again."
                : "Each frame takes one line, with a value for each channel.";
        return in.error("frame " + (frame + 1) + " has " + values + " values, but the joints have " + row.length
                + " channels. " + mend);
    }

    private String describeColumn(int column) {
        int left = column;
        for (int joint = 0; joint < hierarchy.channels().size(); joint++) {
            List<Channel> channels = hierarchy.channels().get(joint);
            if (left < channels.size()) {
                return channels.get(left).word + " of " + hierarchy.skeleton().describe(joint);
            }
            left -= channels.size();
        }
        return "column " + (column + 1);
    }

    private void checkCount(long declared, int frames) {
        String mismatch = "\"Frames:\" says " + declared + ", but there are " + frames;
        if (frames < declared - 1 || (frames == 0 && declared > 0)) {
            throw in.error(mismatch + ". The file was cut short: copy or export it again, or write \"Frames: " + frames
                    + "\" to use what is there.");
        }
        if (frames != declared) {
            warnings.add(mismatch + "; all " + frames + " were read");
        }
    }
}
