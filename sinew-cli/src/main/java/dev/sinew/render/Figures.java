package dev.sinew.render;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Chooses which joints of a skeleton are worth drawing. What the rig moves always is. */
final class Figures {
    private static final List<String> CONTROL_WORDS = List.of("ik", "pole", "ctrl", "control", "target", "mch");
    private static final int SHORTEST_APPENDAGE = 4;

    private Figures() {}

    static Figure of(Rig rig) {
        BitSet moved = new BitSet();
        rig.components()
                .forEach(component -> Arrays.stream(component.movedJoints()).forEach(moved::set));
        return rig.humanoid().map(body -> human(body, moved)).orElseGet(() -> creature(rig.skeleton(), moved));
    }

    private static Figure human(Humanoid body, BitSet moved) {
        Figure figure = HumanFigure.of(body);
        Skeleton skeleton = body.skeleton();
        BitSet inBody = new BitSet();
        for (int joint : body.joints().values()) {
            for (int above = joint; above != Skeleton.NONE; above = skeleton.parent(above)) {
                inBody.set(above);
            }
        }
        int[] lengths = chainLengths(skeleton);
        BitSet extra = new BitSet();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            int parent = skeleton.parent(joint);
            if (inBody.get(joint) || parent == Skeleton.NONE) {
                continue;
            }
            Slot base = body.slotOf(parent);
            // Long chains on the trunk are tails and wings; on the head they are hair.
            boolean appendage = base != null
                    && base.side() == Side.CENTER
                    && base != Slot.HEAD
                    && lengths[joint] >= SHORTEST_APPENDAGE;
            if (appendage || extra.get(parent) || (moved.get(joint) && !figure.shows(joint))) {
                extra.set(joint);
                figure.rod(parent, joint, 0.008f, Figure.colourOf(sideOf(skeleton.name(joint))));
            }
        }
        return figure;
    }

    private static Figure creature(Skeleton skeleton, BitSet moved) {
        Pose rest = new Pose(skeleton);
        BitSet shown = bones(skeleton);
        shown.or(moved);
        Vector3f least = new Vector3f(Float.MAX_VALUE), most = new Vector3f(-Float.MAX_VALUE);
        shown.stream()
                .mapToObj(joint -> rest.modelPosition(joint, new Vector3f()))
                .forEach(point -> {
                    least.min(point);
                    most.max(point);
                });
        float span = least.distance(most);
        Figure figure = new Figure(rest, new Vector3f(0, 1, 0), new Vector3f(0, 0, 1), span > 0 ? span : 1);
        for (int joint : shown.stream().toArray()) {
            int parent = skeleton.parent(joint);
            var colour = Figure.colourOf(sideOf(skeleton.name(joint)));
            if (parent != Skeleton.NONE && shown.get(parent)) {
                float length = figure.position(joint).distance(figure.position(parent)) / figure.size;
                figure.rod(parent, joint, Math.max(0.005f, Math.min(0.018f, 0.2f * length)), colour);
            } else {
                // A joint that stands alone gets a stub, to show its turn.
                boolean alone = Arrays.stream(skeleton.children(joint)).noneMatch(shown::get);
                figure.stub(joint, new Vector3f(), new Vector3f(0, alone ? 0.06f * figure.size : 0, 0), 0.02f, colour);
            }
        }
        return figure;
    }

    /** The skinned joints if there are any, else all; less controls, and a root that only places the body. */
    private static BitSet bones(Skeleton skeleton) {
        boolean skinned = IntStream.range(0, skeleton.jointCount()).anyMatch(skeleton.hints()::isSkinned);
        int[] lengths = chainLengths(skeleton);
        BitSet bones = new BitSet();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            List<String> words = words(skeleton.name(joint));
            boolean placer = words.contains("root") && lengths[joint] > SHORTEST_APPENDAGE && bones.isEmpty();
            boolean control = words.stream().anyMatch(CONTROL_WORDS::contains);
            bones.set(joint, (!skinned || skeleton.hints().isSkinned(joint)) && !placer && !control);
        }
        if (bones.isEmpty()) {
            bones.set(0, skeleton.jointCount());
        }
        return bones;
    }

    /** For each joint, how many joints the longest chain from it has. */
    private static int[] chainLengths(Skeleton skeleton) {
        int[] lengths = new int[skeleton.jointCount()];
        for (int joint = lengths.length - 1; joint >= 0; joint--) {
            int parent = skeleton.parent(joint);
            lengths[joint]++;
            if (parent != Skeleton.NONE) {
                lengths[parent] = Math.max(lengths[parent], lengths[joint]);
            }
        }
        return lengths;
    }

    private static Side sideOf(String name) {
        List<String> words = words(name);
        if (words.contains("left") || words.contains("l")) {
            return Side.LEFT;
        }
        return words.contains("right") || words.contains("r") ? Side.RIGHT : Side.CENTER;
    }

    private static List<String> words(String name) {
        return Arrays.stream(name.split("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", -1))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
