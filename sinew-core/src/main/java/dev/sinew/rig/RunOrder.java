package dev.sinew.rig;

import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * The order in which components run. Each comes after those that move its targets; otherwise lower {@code order}
 * comes first, then the one nearer the root, then the one added first. Where some move each other's targets, the rest
 * of the rule decides and there is a warning.
 *
 * <p>Targets change while a game runs, so sorting again for them allocates nothing.
 */
final class RunOrder {
    private final Skeleton skeleton;

    /** By all of the rule but the targets, which changes only at set-up. The bit sets hold indices into this. */
    private final Component<?>[] ranked;

    private final Component<?>[] sorted;
    private boolean stale = true;

    /** For each component, all that it waits for, directly or through others. */
    private final BitSet[] waitsFor;

    private final BitSet unsorted;
    private final BitSet carrierJoints;

    RunOrder(Skeleton skeleton, List<Component<?>> added) {
        this.skeleton = skeleton;
        ranked = added.toArray(Component<?>[]::new);
        Arrays.sort(
                ranked, Comparator.<Component<?>>comparingInt(Component::order).thenComparingInt(this::depth));
        sorted = new Component<?>[ranked.length];
        waitsFor = new BitSet[ranked.length];
        Arrays.setAll(waitsFor, i -> new BitSet(ranked.length));
        unsorted = new BitSet(ranked.length);
        carrierJoints = new BitSet(skeleton.jointCount());
    }

    /** Says that a target has come onto or left one of the rig's bones. */
    void targetsChanged() {
        stale = true;
    }

    /** The components in order, as a live array. */
    Component<?>[] components() {
        if (stale) {
            // A holder knows a component by its place in the order.
            for (Component<?> component : ranked) {
                component.takeBack();
            }
            findDependencies();
            breakCycles();
            sort();
            stale = false;
        }
        return sorted;
    }

    List<String> warnings() {
        findDependencies();
        List<String> warnings = new ArrayList<>();
        for (int later = 0; later < ranked.length; later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                if (waitForEachOther(earlier, later)) {
                    warnings.add(ranked[earlier].place + " and " + ranked[later].place
                            + " move each other's targets; by their order, the former runs first");
                }
            }
        }
        return warnings;
    }

    private void findDependencies() {
        for (int i = 0; i < ranked.length; i++) {
            findCarrierJoints(ranked[i]);
            waitsFor[i].clear();
            for (int other = 0; other < ranked.length && !carrierJoints.isEmpty(); other++) {
                waitsFor[i].set(other, other != i && movesCarrier(ranked[other]));
            }
        }
        // Warshall's transitive closure.
        for (int through = 0; through < ranked.length; through++) {
            for (BitSet waits : waitsFor) {
                if (waits.get(through)) {
                    waits.or(waitsFor[through]);
                }
            }
        }
    }

    /** Finds the joints that the component's targets ride on, and all above them. */
    private void findCarrierJoints(Component<?> component) {
        carrierJoints.clear();
        for (int i = 0; i < component.targets.size(); i++) {
            addCarrier(component.targets.get(i).anchor());
            addCarrier(component.targets.get(i).previousAnchor());
        }
    }

    private void addCarrier(int anchor) {
        for (int joint = anchor; joint != Skeleton.NONE; joint = skeleton.parent(joint)) {
            carrierJoints.set(joint);
        }
    }

    private boolean movesCarrier(Component<?> component) {
        for (int joint : component.moved) {
            if (carrierJoints.get(joint)) {
                return true;
            }
        }
        return false;
    }

    private void breakCycles() {
        for (int later = 0; later < ranked.length; later++) {
            waitsFor[later].clear(later);
            for (int earlier = 0; earlier < later; earlier++) {
                if (waitForEachOther(earlier, later)) {
                    waitsFor[earlier].clear(later);
                }
            }
        }
    }

    private boolean waitForEachOther(int first, int second) {
        return waitsFor[first].get(second) && waitsFor[second].get(first);
    }

    /** A topological sort that always takes the first by rank of those that wait for nothing more. */
    private void sort() {
        unsorted.set(0, ranked.length);
        for (int place = 0; place < ranked.length; place++) {
            int next = unsorted.nextSetBit(0);
            while (waitsFor[next].intersects(unsorted)) {
                next = unsorted.nextSetBit(next + 1);
            }
            sorted[place] = ranked[next];
            unsorted.clear(next);
        }
    }

    private int depth(Component<?> component) {
        int depth = 0;
        int top = Arrays.stream(component.movedJoints()).min().orElse(Skeleton.NONE);
        for (int joint = top; joint != Skeleton.NONE; joint = skeleton.parent(joint)) {
            depth++;
        }
        return depth;
    }
}
