package dev.sinew.skeleton;

import dev.sinew.InputException;
import dev.sinew.internal.Spelling;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A tree of joints, or several, with a rest pose. It is immutable, so characters and threads can share it. Joints are
 * indices, each higher than its parent's. Names need not be unique.
 */
public final class Skeleton {
    /** The parent of a root, and the answer where there is no joint. */
    public static final int NONE = -1;

    final int[] parents;
    /** The highest index in each joint's subtree. */
    final int[] lastDescendants;

    final float[] rest;
    private final List<String> names;
    private final int[][] children;
    /** Each joint's place in a depth-first walk, in which a subtree is one run of {@link #subtreeSizes} places. */
    private final int[] places;

    private final int[] subtreeSizes;
    private final Map<String, List<Integer>> byName = new LinkedHashMap<>();
    private final SkeletonHints hints;

    private Skeleton(List<String> names, int[] parents, float[] rest, SkeletonHints hints) {
        this.names = names;
        this.parents = parents;
        this.rest = rest;
        this.hints = hints;
        int count = parents.length;
        lastDescendants = new int[count];
        children = new int[count][];
        places = new int[count];
        subtreeSizes = new int[count];
        int[] childCounts = new int[count];
        for (int joint = 0; joint < count; joint++) {
            byName.computeIfAbsent(names.get(joint), name -> new ArrayList<>()).add(joint);
            lastDescendants[joint] = joint;
            if (parents[joint] != NONE) {
                childCounts[parents[joint]]++;
            }
        }
        Arrays.setAll(children, joint -> new int[childCounts[joint]]);
        for (int joint = count - 1; joint >= 0; joint--) {
            int parent = parents[joint];
            subtreeSizes[joint]++;
            if (parent != NONE) {
                subtreeSizes[parent] += subtreeSizes[joint];
                children[parent][--childCounts[parent]] = joint;
                lastDescendants[parent] = Math.max(lastDescendants[parent], lastDescendants[joint]);
            }
        }
        placeDepthFirst();
    }

    private void placeDepthFirst() {
        int nextRoot = 0;
        for (int joint = 0; joint < parents.length; joint++) {
            if (parents[joint] == NONE) {
                places[joint] = nextRoot;
                nextRoot += subtreeSizes[joint];
            }
            int next = places[joint] + 1;
            for (int child : children[joint]) {
                places[child] = next;
                next += subtreeSizes[child];
            }
        }
    }

    /** Starts a skeleton with no joints. */
    public static Builder builder() {
        return new Builder();
    }

    public int jointCount() {
        return parents.length;
    }

    /** The name of the joint at this index. */
    public String name(int joint) {
        return names.get(joint);
    }

    /** Every joint's name, by index. */
    public List<String> names() {
        return names;
    }

    /** The parent's index, or {@link #NONE} for a root. */
    public int parent(int joint) {
        return parents[joint];
    }

    /** The joint's children in index order, in a new array. */
    public int[] children(int joint) {
        return children[joint].clone();
    }

    /** Whether {@code joint} lies below {@code ancestor}. No joint is its own ancestor. */
    public boolean isAncestor(int ancestor, int joint) {
        if (ancestor < 0 || joint <= ancestor || joint > lastDescendants[ancestor]) {
            return false;
        }
        return places[joint] > places[ancestor] && places[joint] < places[ancestor] + subtreeSizes[ancestor];
    }

    /** The lowest joint that is, or lies above, both; {@link #NONE} if they are in different trees. */
    public int commonAncestor(int a, int b) {
        while (a != NONE && a != b && !isAncestor(a, b)) {
            a = parents[a];
        }
        return a;
    }

    /**
     * The joints from {@code top} down to {@code bottom}, both included.
     *
     * @throws InputException if {@code bottom} is neither {@code top} nor below it
     */
    public int[] chain(int top, int bottom) {
        if (top != bottom && !isAncestor(top, bottom)) {
            throw new InputException(describe(bottom) + " is not under " + describe(top));
        }
        int length = 1;
        for (int joint = bottom; joint != top; joint = parents[joint]) {
            length++;
        }
        int[] chain = new int[length];
        for (int joint = bottom; length > 0; joint = parents[joint]) {
            chain[--length] = joint;
        }
        return chain;
    }

    /** The names from the root down to the joint, joined by slashes. */
    public String path(int joint) {
        Deque<String> parts = new ArrayDeque<>();
        for (int above = joint; above != NONE; above = parents[above]) {
            parts.addFirst(names.get(above));
        }
        return String.join("/", parts);
    }

    /** The joint as a message names it: its name in quotes, or its index if it has none. */
    public String describe(int joint) {
        return names.get(joint).isEmpty() ? "joint " + joint : "\"" + names.get(joint) + "\"";
    }

    /**
     * The joint with this name or, failing that, whose {@link #path} ends with it.
     *
     * @throws InputException if there is none, or several
     */
    public int joint(String nameOrPath) {
        List<Integer> found = find(nameOrPath);
        if (found.isEmpty()) {
            throw new InputException(
                    "no joint \"" + nameOrPath + "\"." + Spelling.suggestion(nameOrPath, byName.keySet()));
        }
        if (found.size() > 1) {
            String some = found.stream()
                    .limit(4)
                    .map(joint -> joint + " (" + path(joint) + ")")
                    .collect(Collectors.joining(", "));
            throw new InputException("\"" + nameOrPath + "\" is ambiguous: it names " + found.size() + " joints, "
                    + some + ". Give a path or an index.");
        }
        return found.get(0);
    }

    /** Every joint with this name or, failing that, whose {@link #path} ends with it. */
    public List<Integer> find(String nameOrPath) {
        List<Integer> named = byName.get(nameOrPath);
        if (named != null) {
            return Collections.unmodifiableList(named);
        }
        List<Integer> found = new ArrayList<>();
        for (int joint = 0; joint < parents.length; joint++) {
            if (pathEndsWith(joint, nameOrPath)) {
                found.add(joint);
            }
        }
        return found.isEmpty() ? findComposed(nameOrPath) : found;
    }

    /** An accent may be part of its letter, or follow it as macOS has it. The two look the same. */
    private List<Integer> findComposed(String name) {
        if (name.chars().allMatch(letter -> letter < 0x80)) {
            return List.of();
        }
        String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
        return IntStream.range(0, parents.length)
                .filter(joint -> Normalizer.normalize(names.get(joint), Normalizer.Form.NFC)
                        .equals(composed))
                .boxed()
                .toList();
    }

    private boolean pathEndsWith(int joint, String path) {
        int end = path.length();
        for (int above = joint; above != NONE; above = parents[above]) {
            int start = end - names.get(above).length();
            if (!path.startsWith(names.get(above), start) || (start > 0 && path.charAt(start - 1) != '/')) {
                return false;
            }
            if (start == 0) {
                return true;
            }
            end = start - 1;
        }
        return false;
    }

    /** The local translation at rest. */
    public Vector3f restTranslation(int joint, Vector3f dest) {
        int at = joint * Pose.STRIDE + Pose.TRANSLATION;
        return dest.set(rest[at], rest[at + 1], rest[at + 2]);
    }

    /** The local rotation at rest. */
    public Quaternionf restRotation(int joint, Quaternionf dest) {
        int at = joint * Pose.STRIDE + Pose.ROTATION;
        return dest.set(rest[at], rest[at + 1], rest[at + 2], rest[at + 3]);
    }

    /** The local scale at rest. */
    public Vector3f restScale(int joint, Vector3f dest) {
        int at = joint * Pose.STRIDE + Pose.SCALE;
        return dest.set(rest[at], rest[at + 1], rest[at + 2]);
    }

    /** What the file or the loader knew beyond the joints themselves. */
    public SkeletonHints hints() {
        return hints;
    }

    /** The same joints with other hints. Poses and clips of either skeleton fit the other. */
    public Skeleton withHints(SkeletonHints hints) {
        hints.checkFits(jointCount());
        return new Skeleton(names, parents, rest, hints);
    }

    /** Collects joints, parents first. */
    public static final class Builder {
        private static final Quaternionfc NO_ROTATION = new Quaternionf();
        private static final Vector3fc NO_SCALE = new Vector3f(1);

        private final List<String> names = new ArrayList<>();
        private int[] parents = new int[16];
        private float[] rest = new float[16 * Pose.STRIDE];

        private Builder() {}

        /** Adds a joint at (x, y, z) in its parent's space, unturned, and returns its index. */
        public int add(String name, int parent, float x, float y, float z) {
            return add(name, parent, new Vector3f(x, y, z), NO_ROTATION, NO_SCALE);
        }

        /**
         * Adds a joint with its local rest transform, and returns its index.
         *
         * @param parent a joint added earlier, or {@link #NONE}
         * @param rotation normalised here if it is not of unit length
         */
        public int add(String name, int parent, Vector3fc translation, Quaternionfc rotation, Vector3fc scale) {
            int joint = names.size();
            if (parent < NONE || parent >= joint) {
                throw new InputException(
                        "joint \"" + name + "\": its parent " + parent + " has not been added. Add parents first.");
            }
            float squared = rotation.lengthSquared();
            if (!translation.isFinite() || !scale.isFinite() || !Float.isFinite(squared)) {
                throw new InputException("joint \"" + name + "\": its rest transform is not finite");
            }
            if (squared < 1e-12f) {
                throw new InputException("joint \"" + name + "\": its rest rotation is zero. No turn is (0, 0, 0, 1).");
            }
            if (joint == parents.length) {
                parents = Arrays.copyOf(parents, 2 * joint);
                rest = Arrays.copyOf(rest, 2 * joint * Pose.STRIDE);
            }
            Quaternionfc unit = Math.abs(squared - 1) < 1e-6f ? rotation : rotation.normalize(new Quaternionf());
            float[] local = {
                translation.x(),
                translation.y(),
                translation.z(),
                unit.x(),
                unit.y(),
                unit.z(),
                unit.w(),
                scale.x(),
                scale.y(),
                scale.z()
            };
            System.arraycopy(local, 0, rest, joint * Pose.STRIDE, Pose.STRIDE);
            parents[joint] = parent;
            names.add(name);
            return joint;
        }

        /** Makes the immutable skeleton from the joints added so far. */
        public Skeleton build() {
            int count = names.size();
            return new Skeleton(
                    List.copyOf(names),
                    Arrays.copyOf(parents, count),
                    Arrays.copyOf(rest, count * Pose.STRIDE),
                    SkeletonHints.NONE);
        }
    }
}
