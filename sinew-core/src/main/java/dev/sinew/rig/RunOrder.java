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
 */
final class RunOrder {
    final Component<?>[] components;
    final List<String> warnings = new ArrayList<>();

    RunOrder(Skeleton skeleton, List<Component<?>> added) {
        List<Component<?>> ranked = new ArrayList<>(added);
        ranked.sort(Comparator.<Component<?>>comparingInt(Component::order)
                .thenComparingInt(component -> depth(skeleton, component)));
        BitSet[] waitsFor = dependencies(skeleton, ranked);
        breakCycles(waitsFor, ranked);

        components = new Component<?>[ranked.size()];
        BitSet left = new BitSet();
        left.set(0, components.length);
        for (int place = 0; place < components.length; place++) {
            int next = left.stream()
                    .filter(i -> !waitsFor[i].intersects(left))
                    .findFirst()
                    .orElseThrow();
            components[place] = ranked.get(next);
            left.clear(next);
        }
    }

    /** For each component, all that it waits for, directly or through others. */
    private static BitSet[] dependencies(Skeleton skeleton, List<Component<?>> ranked) {
        BitSet[] waitsFor = new BitSet[ranked.size()];
        for (int i = 0; i < waitsFor.length; i++) {
            BitSet carriers = carriers(skeleton, ranked.get(i));
            waitsFor[i] = new BitSet();
            for (int other = 0; other < waitsFor.length && !carriers.isEmpty(); other++) {
                waitsFor[i].set(
                        other,
                        other != i
                                && Arrays.stream(ranked.get(other).movedJoints())
                                        .anyMatch(carriers::get));
            }
        }
        for (int through = 0; through < waitsFor.length; through++) {
            for (BitSet waits : waitsFor) {
                if (waits.get(through)) {
                    waits.or(waitsFor[through]);
                }
            }
        }
        return waitsFor;
    }

    private void breakCycles(BitSet[] waitsFor, List<Component<?>> ranked) {
        for (int later = 0; later < waitsFor.length; later++) {
            waitsFor[later].clear(later);
            for (int earlier = 0; earlier < later; earlier++) {
                if (waitsFor[later].get(earlier) && waitsFor[earlier].get(later)) {
                    waitsFor[earlier].clear(later);
                    warnings.add(ranked.get(earlier).place + " and " + ranked.get(later).place
                            + " move each other's targets; by their order, the former runs first");
                }
            }
        }
    }

    /** The joints that the component's targets ride on, and all above them. */
    private static BitSet carriers(Skeleton skeleton, Component<?> component) {
        BitSet carriers = new BitSet();
        for (TargetSetting target : component.targets) {
            for (int anchor : new int[] {target.anchor(), target.previousAnchor()}) {
                for (int joint = anchor; joint != Skeleton.NONE; joint = skeleton.parent(joint)) {
                    carriers.set(joint);
                }
            }
        }
        return carriers;
    }

    private static int depth(Skeleton skeleton, Component<?> component) {
        int depth = 0;
        int top = Arrays.stream(component.movedJoints()).min().orElse(Skeleton.NONE);
        for (int joint = top; joint != Skeleton.NONE; joint = skeleton.parent(joint)) {
            depth++;
        }
        return depth;
    }
}
