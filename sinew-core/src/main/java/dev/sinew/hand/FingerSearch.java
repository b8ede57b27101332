package dev.sinew.hand;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Finds a hand's fingers: in the humanoid's map, else by name, else by order. */
final class FingerSearch {
    /** The joints that turn, and one more that shows where the last of them ends. */
    private static final int LONGEST = Digit.MAX_JOINTS + 1;

    private static final List<Slot> LAST_SLOTS = List.of(
            Slot.LEFT_THUMB_DISTAL,
            Slot.LEFT_INDEX_DISTAL,
            Slot.LEFT_MIDDLE_DISTAL,
            Slot.LEFT_RING_DISTAL,
            Slot.LEFT_LITTLE_DISTAL);

    private final Skeleton skeleton;
    private final Pose rest;
    private final int hand;
    private final Map<Finger, List<Integer>> found = new EnumMap<>(Finger.class);

    private FingerSearch(Skeleton skeleton, int hand) {
        this.skeleton = skeleton;
        this.hand = hand;
        rest = new Pose(skeleton);
    }

    /** Each finger's joints from its knuckle on, with any that mark its tip. */
    static Map<Finger, List<Integer>> run(Skeleton skeleton, int hand, @Nullable Humanoid body) {
        FingerSearch search = new FingerSearch(skeleton, hand);
        Slot slot = body == null ? null : body.slotOf(hand);
        if (body != null && (slot == Slot.LEFT_HAND || slot == Slot.RIGHT_HAND)) {
            search.findMapped(body, slot);
        }
        search.findAmongChildren();
        return search.found;
    }

    private void findMapped(Humanoid body, Slot handSlot) {
        for (Finger finger : Finger.ALL) {
            List<Integer> chain = new ArrayList<>();
            Slot slot = LAST_SLOTS.get(finger.place).on(handSlot.side());
            for (; slot != null && slot != handSlot; slot = slot.parent()) {
                int joint = body.joint(slot);
                if (body.has(slot) && (chain.isEmpty() || skeleton.isAncestor(joint, chain.get(0)))) {
                    chain.add(0, joint);
                }
            }
            if (!chain.isEmpty()) {
                found.put(finger, extend(chain));
            }
        }
    }

    private void findAmongChildren() {
        List<List<Integer>> loose = new ArrayList<>();
        collect(hand, loose);
        boolean mapped = !found.isEmpty();
        // A humanoid's map may leave a finger out, and only a name can add one to it.
        loose.removeIf(chain -> mapped
                && (name(chain.get(0)).finger() == null
                        || found.values().stream().anyMatch(taken -> !Collections.disjoint(taken, chain))));
        // A finger has the first claim to its name, before a ring that is worn on it.
        List<List<Integer>> longestFirst = new ArrayList<>(loose);
        longestFirst.sort(Comparator.comparingInt(chain -> -chain.size()));
        for (List<Integer> chain : longestFirst) {
            Finger finger = name(chain.get(0)).finger();
            if (finger != null) {
                found.putIfAbsent(finger, chain);
                loose.remove(chain);
            }
        }
        // Beside chains of bones, a joint with nothing below it is something that the hand holds.
        if (!found.isEmpty() || loose.stream().anyMatch(chain -> chain.size() > 1)) {
            loose.removeIf(chain -> chain.size() == 1 && !name(chain.get(0)).isAnyFinger());
        }
        List<List<Integer>> called =
                loose.stream().filter(chain -> name(chain.get(0)).isAnyFinger()).toList();
        boolean onlyThumbNamed = found.keySet().stream().allMatch(finger -> finger == Finger.THUMB);
        if (called.size() == 1 && (loose.size() == 1 || !onlyThumbNamed)) {
            fillFrom(Finger.MIDDLE, called);
        } else if (onlyThumbNamed) {
            if (called.size() == loose.size()) {
                // Numbered fingers go by their numbers, whatever order the file has them in.
                loose.sort(Comparator.comparing(chain -> skeleton.name(chain.get(0))));
            }
            fillFrom(loose.size() >= Finger.ALL.size() ? Finger.THUMB : Finger.INDEX, loose);
        } else {
            fillFrom(Finger.MIDDLE, called);
        }
    }

    private void fillFrom(Finger first, List<List<Integer>> chains) {
        int next = 0;
        for (Finger finger : Finger.ALL.subList(first.place, Finger.ALL.size())) {
            if (next < chains.size() && !found.containsKey(finger)) {
                found.put(finger, chains.get(next++));
            }
        }
    }

    /** Adds the chains that start under {@code parent}, looking through the bones of the palm. */
    private void collect(int parent, List<List<Integer>> chains) {
        for (int child : skeleton.children(parent)) {
            if (name(child).isHelper() || name(child).isEnd()) {
                continue;
            }
            List<Integer> chain = extend(new ArrayList<>(List.of(child)));
            if (isInPalm(chain)) {
                collect(child, chains);
            } else {
                chains.add(chain);
            }
        }
    }

    private boolean isInPalm(List<Integer> chain) {
        int first = chain.get(0);
        JointName name = name(first);
        if (name.finger() == Finger.THUMB) {
            return false;
        }
        long branches = Arrays.stream(skeleton.children(first))
                .filter(child ->
                        skeleton.children(child).length > 0 && !name(child).isHelper())
                .count();
        if (name.isPalm() || (branches > 1 && name.finger() == null)) {
            return true;
        }
        if (name.finger() == null && chain.size() > 1 && name(chain.get(1)).finger() != null) {
            return true;
        }
        // A metacarpal starts nearer to the wrist than it is long, and has a whole finger after it.
        long bones = chain.stream().filter(joint -> !name(joint).isEnd()).count();
        return bones > (name.finger() == null ? 4 : 3) && distance(hand, first) < distance(first, chain.get(1));
    }

    /** Follows the chain down, always to the child that is most like more of the finger. */
    private List<Integer> extend(List<Integer> chain) {
        while (chain.size() < LONGEST) {
            int last = chain.get(chain.size() - 1);
            int next = Arrays.stream(skeleton.children(last))
                    .boxed()
                    .filter(child -> !name(child).isHelper())
                    .max(Comparator.comparing((Integer child) -> skeleton.children(child).length > 0)
                            .thenComparing(
                                    child -> name(child).finger() == name(last).finger())
                            .thenComparingDouble(child -> distance(last, child)))
                    .orElse(Skeleton.NONE);
            if (next == Skeleton.NONE || distance(last, next) == 0) {
                break;
            }
            chain.add(next);
            if (name(next).isEnd()) {
                break;
            }
        }
        return chain;
    }

    private JointName name(int joint) {
        return new JointName(skeleton.name(joint));
    }

    private float distance(int a, int b) {
        return rest.modelPosition(a, new Vector3f()).distance(rest.modelPosition(b, new Vector3f()));
    }
}
