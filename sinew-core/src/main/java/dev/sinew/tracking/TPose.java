package dev.sinew.tracking;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Tells which device is which, from where they are while the user stands with arms out. */
final class TPose {
    private static final Vector3fc UP = new Vector3f(0, 1, 0);
    /** How far a device may be from its role's usual place, in body heights. */
    private static final float MAX_OFFSET = 0.16f;
    /** How far to the side a tracker on the belt may be, in body heights. */
    private static final float BELT = 0.1f;
    // Looser bounds accept a sloppier T-pose, but also poses that are none.
    /** As multiples of {@link #MAX_OFFSET}: how far head and hands may be off, and any other device ahead or behind. */
    private static final float HEAD_AND_HANDS_SHARE = 0.85f, DEPTH_SHARE = 1.5f;
    /** In body heights: the highest that a belt is worn, and a foot's tracker. */
    private static final float HIGHEST_BELT = 0.72f, HIGHEST_FOOT = 0.12f;
    /** The cosine of the angle, about 32°, within which a headset counts as level and as looking a given way. */
    private static final float ALIGNED = 0.85f;

    /** For each role that is worn, the index of its reading. */
    final Map<Role, Integer> roles = new EnumMap<>(Role.class);

    private final List<Reading> readings;
    private final Vector3f centre = new Vector3f();
    private final Quaternionf facing = new Quaternionf();
    private final float height;

    /**
     * Works out the roles, or throws if the devices do not stand as in a T-pose.
     *
     * @param known roles that are not in doubt, by the reading's index
     */
    TPose(List<Reading> readings, Map<Integer, Role> known) {
        if (readings.size() < 3 || readings.size() > Role.values().length) {
            throw new InputException("a T-pose needs 3 to 11 devices, and " + readings.size() + " are tracked");
        }
        this.readings = readings;
        known.forEach((index, role) -> roles.put(role, index));
        roles.computeIfAbsent(Role.HEAD, unused -> highest());
        height = at(Role.HEAD).y() / Role.HEAD.up;
        if (!(height > 0)) {
            throw new InputException("the head is not above the floor. Y must be up, with the floor at 0");
        }
        findHands();
        Vector3f across = at(Role.LEFT_HAND).sub(at(Role.RIGHT_HAND), new Vector3f());
        Rotations.axisAngle(UP, Trig.atan2(-across.z, across.x), facing);
        at(Role.LEFT_HAND).lerp(at(Role.RIGHT_HAND), 0.5f, centre).y = 0;
        for (Role role : List.of(Role.HEAD, Role.LEFT_HAND, Role.RIGHT_HAND)) {
            if (!(offsetFromUsual(index(role), role) < HEAD_AND_HANDS_SHARE * MAX_OFFSET)) {
                throw new InputException("this is no T-pose: stand upright, with both arms straight out to the sides");
            }
        }
        placeTheRest();
        // A lone tracker on the trunk is on the waist, unless it is clearly higher than any belt.
        Integer chest = known.containsValue(Role.CHEST) ? null : roles.get(Role.CHEST);
        if (chest != null && !roles.containsKey(Role.HIPS) && at(chest).y() < HIGHEST_BELT * height) {
            roles.remove(Role.CHEST);
            roles.put(Role.HIPS, chest);
        }
    }

    /** The user's turn about Y, away from facing +Z. */
    Quaternionfc facing() {
        return facing;
    }

    Calibration calibration() {
        Map<Role, Reading> seen = new EnumMap<>(Role.class);
        Quaternionf back = facing.conjugate(new Quaternionf());
        roles.forEach((role, index) -> seen.put(
                role, new Reading(fromUser(index), back.mul(readings.get(index).rotation(), new Quaternionf()))));
        return new Calibration(seen);
    }

    private int highest() {
        return unassigned().boxed().max(Comparator.comparing(i -> at(i).y())).orElse(0);
    }

    /** The hands are the two that lie farthest apart along the floor. */
    private void findHands() {
        Integer left = roles.get(Role.LEFT_HAND), right = roles.get(Role.RIGHT_HAND);
        int one = left != null ? left : right != null ? right : farthestFrom(index(Role.HEAD));
        int other = left != null && right != null ? right : farthestFrom(one);
        boolean oneIsLeft = left != null || (right == null && isLeft(one, other));
        roles.put(Role.LEFT_HAND, oneIsLeft ? one : other);
        roles.put(Role.RIGHT_HAND, oneIsLeft ? other : one);
    }

    private int farthestFrom(int index) {
        return unassigned()
                .boxed()
                .max(Comparator.comparing(i -> Vectors.reject(at(i).sub(at(index), new Vector3f()), UP, new Vector3f())
                        .length()))
                .orElse(index);
    }

    /** A level headset looks along its -Z. Failing that, it and the feet's trackers lie ahead of the arms. */
    private boolean isLeft(int one, int other) {
        Vector3f ahead = at(one).sub(at(other), new Vector3f()).cross(UP);
        Vectors.normalize(ahead);
        Reading head = readings.get(index(Role.HEAD));
        if (looksAlong(head, ahead) || looksAlong(head, ahead.negate(new Vector3f()))) {
            return looksAlong(head, ahead);
        }
        float arms = at(one).dot(ahead), lead = head.position().dot(ahead) - arms;
        for (Reading reading : readings) {
            lead += reading.position().y() < HIGHEST_FOOT * height
                    ? reading.position().dot(ahead) - arms
                    : 0;
        }
        return lead > 0;
    }

    /** Whether a device stands as a level headset does that looks this way. */
    static boolean looksAlong(Reading head, Vector3fc direction) {
        Vector3f look = Rotations.rotate(head.rotation(), new Vector3f(0, 0, -1), new Vector3f());
        return look.dot(direction) > ALIGNED && Rotations.rotate(head.rotation(), UP, new Vector3f()).y > ALIGNED;
    }

    /** Pairs off devices and roles, the closest pair first. */
    private void placeTheRest() {
        while (unassigned().findAny().isPresent()) {
            int best = unassigned()
                    .boxed()
                    .min(Comparator.comparing(i -> offsetFromUsual(i, nearestRole(i))))
                    .orElseThrow();
            Role role = nearestRole(best);
            if (offsetFromUsual(best, role) > MAX_OFFSET
                    || Math.abs(fromUser(best).z) > DEPTH_SHARE * MAX_OFFSET * height) {
                throw new InputException("the device at (" + at(best).x() + ", " + at(best).y() + ", " + at(best).z()
                        + ") is on no free part of the body. Leave it out");
            }
            roles.put(role, best);
        }
    }

    private Role nearestRole(int index) {
        return List.of(Role.values()).stream()
                .filter(role -> !roles.containsKey(role))
                .min(Comparator.comparing(role -> offsetFromUsual(index, role)))
                .orElseThrow();
    }

    private float offsetFromUsual(int index, Role role) {
        Vector3f place = fromUser(index).div(height);
        if (role == Role.HIPS) {
            place.x -= Scalars.clamp(place.x, -BELT, BELT);
        }
        return place.distance(role.left, role.up, place.z);
    }

    private Vector3f fromUser(int index) {
        Vector3f place = at(index).sub(centre, new Vector3f());
        return Rotations.unrotate(facing, place, place);
    }

    private IntStream unassigned() {
        return IntStream.range(0, readings.size()).filter(i -> !roles.containsValue(i));
    }

    private int index(Role role) {
        return Objects.requireNonNull(roles.get(role));
    }

    private Vector3fc at(Role role) {
        return at(index(role));
    }

    private Vector3fc at(int index) {
        return readings.get(index).position();
    }
}
