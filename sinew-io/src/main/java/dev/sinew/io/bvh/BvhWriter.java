package dev.sinew.io.bvh;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Encoded;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Writes a skeleton and one clip as BVH, by the rules in docs/formats.md. */
final class BvhWriter {
    private static final Vector3fc ZERO = new Vector3f();
    /** Among the joints still to be printed, stands for the closing brace of the one that is open. */
    private static final int CLOSE = -1;

    private final Skeleton skeleton;
    private final @Nullable Layout layout;
    private final RigidPose pose;
    private final Frames frames;
    private final List<String> names;
    private final int[] roots;
    /** Whether the roots are written under a new one. */
    private final boolean joined;

    private final List<JointPlan> plans = new ArrayList<>();
    private final BitSet endSites = new BitSet();

    private BvhWriter(
            Skeleton skeleton, Clip clip, @Nullable Layout layout, OptionalDouble rate, Consumer<String> warnings) {
        this.skeleton = skeleton;
        this.layout = layout;
        pose = new RigidPose(skeleton, clip);
        frames = Frames.of(clip, layout != null ? layout.frameTime() : Layout.DEFAULT_FRAME_TIME, rate, warnings);
        SizeLimit.checkClip(skeleton.jointCount(), frames.count());
        names = layout != null ? skeleton.names() : JointNames.mend(skeleton, warnings);
        roots = IntStream.range(0, skeleton.jointCount())
                .filter(joint -> skeleton.parent(joint) == Skeleton.NONE)
                .toArray();
        joined = layout == null && roots.length > 1;
        if (joined) {
            warnings.accept(
                    "BVH has one root, so the " + roots.length + " roots were joined under \"" + newRootName() + "\"");
        }
    }

    /**
     * The text of a BVH file.
     *
     * @param clipIndex the clip to write, or -1 for one frame of the rest pose
     * @param warnings told what had to change to fit the format
     */
    static Encoded write(Contents contents, int clipIndex, Consumer<String> warnings) {
        Skeleton skeleton = contents.skeleton();
        if (skeleton.jointCount() == 0) {
            throw new InputException("there are no joints, and a BVH file needs at least one");
        }
        Clip clip = clipIndex < 0
                ? Clip.builder(skeleton, "rest").build()
                : contents.clips().get(clipIndex);
        Layout layout = contents.original() instanceof Layout kept ? kept : null;
        BvhWriter writer =
                new BvhWriter(skeleton, clip, layout, contents.original().frameRate(), warnings);
        writer.plan();
        return Printer.print(writer.pose.size(), out -> writer.printMotion(out, writer.printHierarchy(out)));
    }

    private void plan() {
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            endSites.set(
                    joint,
                    layout != null ? layout.endSites().get(joint) : JointNames.isNamedAsEndSite(skeleton, joint));
            plans.add(new JointPlan(pose, joint, usualChannels(joint)));
        }
        for (int frame = 0; frame < frames.count(); frame++) {
            pose.sample(frames.time(frame));
            plans.forEach(JointPlan::observeFrame);
        }
        for (JointPlan plan : plans) {
            if (layout == null) {
                plan.settle();
            }
            // Turning an End Site moves nothing, so one that came from BVH stays what it was.
            if (plan.moves() || (layout == null && plan.turns())) {
                endSites.clear(plan.joint);
            }
            if (!endSites.get(plan.joint)) {
                plan.chooseChannels(layout != null && layout.idlePositions().get(plan.joint));
            }
            if (layout != null && layout.zeroOffsets().get(plan.joint)) {
                plan.offset.zero();
            }
        }
        if (layout == null && !joined) {
            plans.get(roots[0]).offset.zero();
        }
    }

    private List<Channel> usualChannels(int joint) {
        if (layout != null) {
            return layout.channels().get(joint);
        }
        if (endSites.get(joint)) {
            return List.of();
        }
        return joint == roots[0] && !joined ? Channel.BOTH : Channel.ROTATIONS;
    }

    /** Returns the joints in the order of their columns. */
    private List<JointPlan> printHierarchy(Printer out) {
        List<JointPlan> printed = new ArrayList<>();
        Deque<Integer> pending = new ArrayDeque<>();
        int depth = 0;
        out.word("HIERARCHY").endLine();
        if (joined) {
            open(out, depth++, "ROOT " + newRootName(), ZERO);
            printChannels(out, depth, Channel.BOTH);
            pending.push(CLOSE);
        }
        pushAll(roots, pending);
        while (!pending.isEmpty()) {
            int joint = pending.pop();
            if (joint == CLOSE) {
                close(out, --depth);
            } else if (endSites.get(joint)) {
                printEndSite(out, depth, plans.get(joint).offset);
            } else {
                JointPlan plan = plans.get(joint);
                open(out, depth, (depth == 0 ? "ROOT " : "JOINT ") + names.get(joint), plan.offset);
                printChannels(out, ++depth, plan.channels);
                printed.add(plan);
                int[] children = skeleton.children(joint);
                if (children.length == 0 && (layout == null || layout.endSites().get(joint))) {
                    printEndSite(out, depth, ZERO);
                }
                pending.push(CLOSE);
                pushAll(children, pending);
            }
        }
        return printed;
    }

    private void printMotion(Printer out, List<JointPlan> columns) {
        out.word("MOTION").endLine();
        out.word("Frames: " + frames.count()).endLine();
        out.word("Frame Time:").exact(frames.step).endLine();
        columns.forEach(JointPlan::rewind);
        for (int frame = 0; frame < frames.count(); frame++) {
            pose.sample(frames.time(frame));
            for (int i = 0; joined && i < Channel.BOTH.size(); i++) {
                out.length(0);
            }
            for (JointPlan plan : columns) {
                plan.write(out);
            }
            out.endLine();
        }
    }

    private String newRootName() {
        return new UniqueNames(names).claim("root");
    }

    private static void pushAll(int[] joints, Deque<Integer> pending) {
        for (int i = joints.length - 1; i >= 0; i--) {
            pending.push(joints[i]);
        }
    }

    private static void printEndSite(Printer out, int depth, Vector3fc offset) {
        open(out, depth, "End Site", offset);
        close(out, depth);
    }

    private static void printChannels(Printer out, int depth, List<Channel> channels) {
        out.indent(depth).word("CHANNELS " + channels.size());
        channels.forEach(channel -> out.word(channel.word));
        out.endLine();
    }

    private static void open(Printer out, int depth, String heading, Vector3fc offset) {
        out.indent(depth).word(heading).endLine();
        out.indent(depth).word("{").endLine();
        out.indent(depth + 1).word("OFFSET");
        out.length(offset.x()).length(offset.y()).length(offset.z()).endLine();
    }

    private static void close(Printer out, int depth) {
        out.indent(depth).word("}").endLine();
    }
}
