package dev.sinew.shape.parts;

import dev.sinew.humanoid.Slot;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that a body's shape is made of. A part may lack a capsule, and a slot may have any number of spheres. */
public record ShapeParts(Map<BodyPart, Capsule> capsules, List<Sphere> spheres, List<Hull> hulls) {
    public ShapeParts {
        capsules = capsules.isEmpty() ? Map.of() : Collections.unmodifiableMap(new EnumMap<>(capsules));
        spheres = List.copyOf(spheres);
        hulls = List.copyOf(hulls);
    }

    /** Whether a slot is {@code top} or hangs from it. */
    public static boolean isUnder(Slot top, @Nullable Slot slot) {
        return slot != null && (slot == top || isUnder(top, slot.parent()));
    }

    /** The spheres of a slot and of all that hang from it. */
    public Stream<Sphere> spheresUnder(Slot top) {
        return spheres.stream().filter(sphere -> isUnder(top, sphere.slot()));
    }

    /** The same for hulls. */
    public Stream<Hull> hullsUnder(Slot top) {
        return hulls.stream().filter(hull -> isUnder(top, hull.slot));
    }
}
