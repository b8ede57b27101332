package dev.sinew.humanoid;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The 55 parts of a humanoid, as VRM 1.0 names them. */
public enum Slot {
    HIPS,
    SPINE,
    CHEST,
    UPPER_CHEST,
    NECK,
    HEAD,
    LEFT_EYE,
    RIGHT_EYE,
    JAW,
    LEFT_UPPER_LEG,
    LEFT_LOWER_LEG,
    LEFT_FOOT,
    LEFT_TOES,
    RIGHT_UPPER_LEG,
    RIGHT_LOWER_LEG,
    RIGHT_FOOT,
    RIGHT_TOES,
    LEFT_SHOULDER,
    LEFT_UPPER_ARM,
    LEFT_LOWER_ARM,
    LEFT_HAND,
    RIGHT_SHOULDER,
    RIGHT_UPPER_ARM,
    RIGHT_LOWER_ARM,
    RIGHT_HAND,
    LEFT_THUMB_METACARPAL,
    LEFT_THUMB_PROXIMAL,
    LEFT_THUMB_DISTAL,
    LEFT_INDEX_PROXIMAL,
    LEFT_INDEX_INTERMEDIATE,
    LEFT_INDEX_DISTAL,
    LEFT_MIDDLE_PROXIMAL,
    LEFT_MIDDLE_INTERMEDIATE,
    LEFT_MIDDLE_DISTAL,
    LEFT_RING_PROXIMAL,
    LEFT_RING_INTERMEDIATE,
    LEFT_RING_DISTAL,
    LEFT_LITTLE_PROXIMAL,
    LEFT_LITTLE_INTERMEDIATE,
    LEFT_LITTLE_DISTAL,
    RIGHT_THUMB_METACARPAL,
    RIGHT_THUMB_PROXIMAL,
    RIGHT_THUMB_DISTAL,
    RIGHT_INDEX_PROXIMAL,
    RIGHT_INDEX_INTERMEDIATE,
    RIGHT_INDEX_DISTAL,
    RIGHT_MIDDLE_PROXIMAL,
    RIGHT_MIDDLE_INTERMEDIATE,
    RIGHT_MIDDLE_DISTAL,
    RIGHT_RING_PROXIMAL,
    RIGHT_RING_INTERMEDIATE,
    RIGHT_RING_DISTAL,
    RIGHT_LITTLE_PROXIMAL,
    RIGHT_LITTLE_INTERMEDIATE,
    RIGHT_LITTLE_DISTAL;

    /** The character's own left or right, or neither. */
    public enum Side {
        LEFT,
        RIGHT,
        CENTER;

        /** Right for left and left for right. */
        public Side opposite() {
            return this == LEFT ? RIGHT : this == RIGHT ? LEFT : CENTER;
        }
    }

    private static final Map<String, Slot> BY_KEY =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(Slot::key, slot -> slot));

    private static final Slot[] MIRRORS = Arrays.stream(values())
            .map(slot -> valueOf(slot.name().replace(slot.side + "_", slot.side.opposite() + "_")))
            .toArray(Slot[]::new);

    private final Side side =
            name().startsWith("LEFT_") ? Side.LEFT : name().startsWith("RIGHT_") ? Side.RIGHT : Side.CENTER;

    private final String key = Pattern.compile("_(.)")
            .matcher(name().toLowerCase(Locale.ROOT))
            .replaceAll(match -> match.group(1).toUpperCase(Locale.ROOT));

    /** The slot that files call {@code key}. */
    public static Optional<Slot> named(String key) {
        return Optional.ofNullable(BY_KEY.get(key));
    }

    /** The name in files, such as {@code leftUpperArm}. */
    public String key() {
        return key;
    }

    public Side side() {
        return side;
    }

    /** The same part on the other side; a slot in the middle is its own mirror. */
    @SuppressWarnings("EnumOrdinal") // The table is built from values().
    public Slot mirror() {
        return MIRRORS[ordinal()];
    }

    /** The same part on the given side; a slot in the middle stays itself. */
    public Slot on(Side wanted) {
        return side == wanted.opposite() ? mirror() : this;
    }

    /** The slot that this one hangs from in a body that has all 55; null for the hips. */
    public @Nullable Slot parent() {
        Slot left = switch (on(Side.LEFT)) {
            case HIPS -> null;
            case SPINE, LEFT_UPPER_LEG -> HIPS;
            case CHEST -> SPINE;
            case UPPER_CHEST -> CHEST;
            case NECK, LEFT_SHOULDER -> UPPER_CHEST;
            case HEAD -> NECK;
            case LEFT_EYE, JAW -> HEAD;
            case LEFT_LOWER_LEG -> LEFT_UPPER_LEG;
            case LEFT_FOOT -> LEFT_LOWER_LEG;
            case LEFT_TOES -> LEFT_FOOT;
            case LEFT_UPPER_ARM -> LEFT_SHOULDER;
            case LEFT_LOWER_ARM -> LEFT_UPPER_ARM;
            case LEFT_HAND -> LEFT_LOWER_ARM;
            case LEFT_THUMB_PROXIMAL -> LEFT_THUMB_METACARPAL;
            case LEFT_THUMB_DISTAL -> LEFT_THUMB_PROXIMAL;
            case LEFT_INDEX_INTERMEDIATE -> LEFT_INDEX_PROXIMAL;
            case LEFT_INDEX_DISTAL -> LEFT_INDEX_INTERMEDIATE;
            case LEFT_MIDDLE_INTERMEDIATE -> LEFT_MIDDLE_PROXIMAL;
            case LEFT_MIDDLE_DISTAL -> LEFT_MIDDLE_INTERMEDIATE;
            case LEFT_RING_INTERMEDIATE -> LEFT_RING_PROXIMAL;
            case LEFT_RING_DISTAL -> LEFT_RING_INTERMEDIATE;
            case LEFT_LITTLE_INTERMEDIATE -> LEFT_LITTLE_PROXIMAL;
            case LEFT_LITTLE_DISTAL -> LEFT_LITTLE_INTERMEDIATE;
            default -> LEFT_HAND;
        };
        return left == null ? null : left.on(side);
    }

    /**
     * Whether every {@link Humanoid} has this slot: hips, head, both bones of each limb, and the feet. VRM also asks for
     * a spine and hands, which simple game rigs lack.
     */
    public boolean isRequired() {
        return switch (on(Side.LEFT)) {
            case HIPS, HEAD, LEFT_UPPER_LEG, LEFT_LOWER_LEG, LEFT_FOOT, LEFT_UPPER_ARM, LEFT_LOWER_ARM -> true;
            default -> false;
        };
    }
}
