package dev.sinew.io.bvh;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Hands out names that no joint has yet. */
final class UniqueNames {
    /** What an End Site's name adds to its parent's. */
    static final String END = "_end";

    private final Set<String> taken;
    private final Map<String, Integer> lastNumbers = new HashMap<>();

    UniqueNames(Collection<String> taken) {
        this.taken = new HashSet<>(taken);
    }

    /** The name itself if it is free, else with the first free number from {@code _2}. */
    String claim(String wanted) {
        String name = wanted;
        while (!taken.add(name)) {
            name = wanted + "_" + lastNumbers.merge(wanted, 2, (last, first) -> last + 1);
        }
        return name;
    }
}
