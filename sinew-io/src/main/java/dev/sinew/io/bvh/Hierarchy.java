package dev.sinew.io.bvh;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The first half of a BVH file, as read: its joints and their channels. */
record Hierarchy(Skeleton skeleton, List<List<Channel>> channels, BitSet endSites) {
    /** Reads up to and including the word MOTION, or to the end of a file that has only a skeleton. */
    static Hierarchy read(Cursor in) {
        skipToHierarchy(in);
        List<Node> nodes = new ArrayList<>();
        in.expect("ROOT");
        do {
            readTree(in, nodes);
        } while (in.accept("ROOT"));
        if (in.more()) {
            in.expect("MOTION");
            if (!in.more()) {
                throw in.unexpected("\"Frames\"");
            }
        }
        return of(nodes);
    }

    /** A title may itself begin with "Hierarchy", so the one that ROOT follows is preferred. */
    private static void skipToHierarchy(Cursor in) {
        if (!in.more()) {
            throw new InputException("the file is empty; a BVH file begins with HIERARCHY");
        }
        int first = in.position();
        int found = -1;
        while (in.more()) {
            if (in.accept("HIERARCHY")) {
                found = in.position();
                if (in.accept("ROOT")) {
                    break;
                }
                in.moveTo(found);
            }
            in.skipLine();
        }
        in.moveTo(found < 0 ? first : found);
        if (found < 0) {
            throw in.error("this is not a BVH file: it begins with " + in.quoteWord() + " and has no HIERARCHY line");
        }
    }

    private static void readTree(Cursor in, List<Node> nodes) {
        int open = open(in, nodes, Skeleton.NONE, false);
        while (open != Skeleton.NONE) {
            Node node = nodes.get(open);
            if (node.offset == null && in.accept("OFFSET")) {
                String what = "three numbers for the OFFSET of " + node.label;
                node.offset = new Vector3f(
                        (float) in.requireNumber(what), (float) in.requireNumber(what), (float) in.requireNumber(what));
            } else if (!node.endSite && node.channels.isEmpty() && in.accept("CHANNELS")) {
                readChannels(in, node);
            } else if (node.offset == null) {
                throw in.unexpected("the OFFSET of " + node.label);
            } else if (in.accept("}")) {
                open = node.parent;
            } else if (node.endSite) {
                throw in.unexpected("\"}\" to close " + node.label);
            } else if (in.accept("JOINT")) {
                open = open(in, nodes, open, false);
            } else if (in.accept("End") || in.accept("EndSite")) {
                open = open(in, nodes, open, true);
            } else {
                throw in.unexpected("JOINT, End Site or \"}\" in " + node.label);
            }
        }
    }

    private static int open(Cursor in, List<Node> nodes, int parent, boolean endSite) {
        if (nodes.size() == SizeLimit.JOINTS.most()) {
            throw in.error(SizeLimit.JOINTS.refusal(nodes.size() + 1));
        }
        int depth = parent == Skeleton.NONE ? 1 : nodes.get(parent).depth + 1;
        if (depth > SizeLimit.JOINT_DEPTH.most()) {
            throw in.error(SizeLimit.JOINT_DEPTH.refusal(depth));
        }
        String name = in.name();
        in.expect("{");
        nodes.add(new Node(endSite ? nodes.get(parent).name : name, parent, depth, endSite));
        return nodes.size() - 1;
    }

    private static void readChannels(Cursor in, Node node) {
        in.more();
        int start = in.position();
        double count = in.requireNumber("the number of CHANNELS of " + node.label);
        for (Channel channel = channel(in); channel != null; channel = channel(in)) {
            if (node.channels.contains(channel)) {
                throw in.error(node.label + " lists " + channel.word + " twice; each channel may come once");
            }
            node.channels.add(channel);
        }
        if (count != node.channels.size()) {
            int next = in.position();
            in.moveTo(start);
            String declared = in.quoteWord();
            in.skipLine();
            if (next < in.position() || in.bytesLeft() == 0) {
                in.moveTo(next);
                throw in.unexpected("a channel such as Xposition or Zrotation");
            }
            throw in.error(node.label + " declares " + declared + " CHANNELS, but lists " + node.channels.size());
        }
    }

    private static @Nullable Channel channel(Cursor in) {
        for (Channel channel : Channel.values()) {
            if (in.accept(channel.word)) {
                return channel;
            }
        }
        return null;
    }

    private static Hierarchy of(List<Node> nodes) {
        UniqueNames names =
                new UniqueNames(nodes.stream().map(node -> node.name).toList());
        Skeleton.Builder skeleton = Skeleton.builder();
        BitSet endSites = new BitSet();
        for (Node node : nodes) {
            String name = node.endSite ? names.claim(node.name + UniqueNames.END) : node.name;
            Vector3f offset = Objects.requireNonNull(node.offset);
            endSites.set(skeleton.add(name, node.parent, offset.x, offset.y, offset.z), node.endSite);
        }
        return new Hierarchy(
                skeleton.build(),
                nodes.stream().map(node -> List.copyOf(node.channels)).toList(),
                endSites);
    }

    private static final class Node {
        /** For an End Site, its parent's. */
        final String name;

        final String label;
        final int parent;
        final int depth;
        final boolean endSite;
        final List<Channel> channels = new ArrayList<>();

        @Nullable
        Vector3f offset;

        Node(String name, int parent, int depth, boolean endSite) {
            this.depth = depth;
            this.name = name;
            this.parent = parent;
            this.endSite = endSite;
            label = (endSite ? "the End Site of \"" : "\"") + name + "\"";
        }
    }
}
