package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.internal.Spelling;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Names a joint, before there is a skeleton to look it up in. Immutable. */
public final class Bone {
    private static final List<Slot> BACK = List.of(Slot.UPPER_CHEST, Slot.CHEST, Slot.SPINE, Slot.HIPS);

    private final @Nullable String name;
    private final int index;
    private final boolean mayBeSlot;

    private Bone(@Nullable String name, int index, boolean mayBeSlot) {
        this.name = name;
        this.index = index;
        this.mayBeSlot = mayBeSlot;
    }

    /** The joint in a humanoid slot. */
    public static Bone of(Slot slot) {
        return of(slot.key());
    }

    /** The mapped humanoid slot of this name or, failing that, the joint. */
    public static Bone of(String slotOrName) {
        return new Bone(slotOrName, Skeleton.NONE, true);
    }

    /** A joint by its name or path, never a slot. */
    public static Bone joint(String nameOrPath) {
        return new Bone(nameOrPath, Skeleton.NONE, false);
    }

    /** A joint by its index. */
    public static Bone joint(int index) {
        return new Bone(null, index, false);
    }

    static Bone read(Value value) {
        if (value.isText()) {
            return of(value.text());
        }
        if (!value.isObject()) {
            throw value.expected("a bone: a slot, a joint's name, or {\"joint\": name, path or index}");
        }
        Value joint = value.allowOnly(List.of("joint")).get("joint");
        return joint.isNumber() ? joint(joint.integer()) : joint(joint.text());
    }

    Object write() {
        return mayBeSlot && name != null ? name : PlainData.object("joint", name != null ? name : index);
    }

    /** The joint's index. The humanoid is asked for only if it is needed. */
    int resolve(Skeleton skeleton, Supplier<Optional<Humanoid>> humanoid) {
        if (name == null) {
            if (index < 0 || index >= skeleton.jointCount()) {
                throw new InputException("no joint " + index + ": the skeleton has " + skeleton.jointCount());
            }
            return index;
        }
        Slot slot = mayBeSlot ? slot(name, skeleton).orElse(null) : null;
        if (slot != null && humanoid.get().filter(body -> body.has(slot)).isPresent()) {
            return humanoid.get().orElseThrow().joint(slot);
        }
        if (!mayBeSlot || !skeleton.find(name).isEmpty()) {
            return skeleton.joint(name);
        }
        if (slot != null) {
            Optional<Integer> below = standIn(slot, humanoid.get());
            if (below.isPresent()) {
                return below.get();
            }
            throw new InputException("no bone \"" + name + "\": "
                    + (humanoid.get().isPresent() ? "that slot is not mapped" : "the skeleton is no humanoid")
                    + ". Name the joint itself, or map the slot under \"humanoid\".");
        }
        throw new InputException("no bone \"" + name + "\" in the skeleton."
                + Spelling.suggestion(name, knownNames(skeleton, humanoid.get())));
    }

    /** For a part of the back that a body lacks, the next below it that the body has. */
    static Optional<Integer> standIn(@Nullable Slot slot, Optional<Humanoid> humanoid) {
        int place = slot == null ? -1 : BACK.indexOf(slot);
        return place < 0
                ? Optional.empty()
                : humanoid.flatMap(body ->
                        BACK.stream().skip(place).filter(body::has).findFirst().map(body::joint));
    }

    /** Whether it names a slot that the body lacks, so that another joint stands in. */
    @Internal
    public boolean hasStandIn(Humanoid body) {
        return mayBeSlot
                && name != null
                && body.skeleton().find(name).isEmpty()
                && slot(name, body.skeleton())
                        .filter(slot -> BACK.contains(slot) && !body.has(slot))
                        .isPresent();
    }

    /** The slot of this name. In another case it counts only if no joint is so named, as Mixamo's "LeftHand" is. */
    static Optional<Slot> slot(String name, Skeleton skeleton) {
        return Slot.named(name)
                .or(() -> Arrays.stream(Slot.values())
                        .filter(slot -> slot.key().equalsIgnoreCase(name)
                                && skeleton.find(name).isEmpty())
                        .findFirst());
    }

    static List<String> knownNames(Skeleton skeleton, Optional<Humanoid> humanoid) {
        List<String> names = new ArrayList<>();
        humanoid.ifPresent(body -> body.joints().keySet().forEach(slot -> names.add(slot.key())));
        names.addAll(skeleton.names());
        return names;
    }

    @Override
    public String toString() {
        return name != null ? name : "joint " + index;
    }
}
