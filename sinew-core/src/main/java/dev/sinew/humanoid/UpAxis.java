package dev.sinew.humanoid;

import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Finds which way is up for a body, and which of its sample poses stand. */
final class UpAxis {
    /** In radians: an up this near a coordinate axis is that axis. */
    private static final float NEAR_AXIS = Trig.radians(30);
    /** In radians: a body that leans by less than this stands. */
    private static final float STANDING = Trig.radians(30);
    /** In leg lengths: the range of the feet's mean height in which clips keep to the rest pose's floor. */
    private static final float MIN_FOOT_HEIGHT = -0.2f, MAX_FOOT_HEIGHT = 1.2f;
    /** In leg lengths: feet lower than this along some direction have no floor under them that way. */
    private static final float UNDER_FLOOR = -0.4f;

    private UpAxis() {}

    /** Which way is up while the clips play; without clips, at rest. */
    static Vector3f up(PartialMap draft) {
        MeasuredSkeleton bones = draft.bones;
        Vector3f atRest = snap(bodyAxis(draft, bones.rest), NEAR_AXIS);
        if (bones.samples.isEmpty()) {
            return atRest;
        }
        boolean restStands = Posture.isUpright(draft, bones.rest);
        if (restStands && isAxis(atRest) && 5 * standing(draft, atRest).size() >= bones.samples.size()) {
            return atRest;
        }
        Vector3f sum = new Vector3f();
        bones.samples.forEach(pose -> sum.add(bodyAxis(draft, pose)));
        if (!Vectors.normalize(sum)) {
            return atRest;
        }
        Vector3f inClips = snap(sum, NEAR_AXIS);
        // Clips that only lie, crawl or swim keep the rest pose's floor, and have none under their feet.
        boolean lying = restStands
                && isAxis(atRest)
                && footHeight(draft, atRest) > MIN_FOOT_HEIGHT
                && footHeight(draft, atRest) < MAX_FOOT_HEIGHT
                && (footHeight(draft, inClips) < UNDER_FLOOR || !isAxis(inClips));
        return lying ? atRest : inClips;
    }

    /** The feet's mean height in the samples, in leg lengths. */
    private static double footHeight(PartialMap draft, Vector3f up) {
        return draft.bones.samples.stream()
                        .mapToDouble(pose -> draft.middle(pose, Slot.LEFT_FOOT).dot(up))
                        .average()
                        .orElse(0)
                / draft.legLength();
    }

    /** The samples in which the body is about upright. */
    static List<Pose> standing(PartialMap draft, Vector3fc up) {
        return draft.bones.samples.stream()
                .filter(pose -> Vectors.angle(bodyAxis(draft, pose), up) < STANDING)
                .toList();
    }

    /** From the feet to halfway between thighs and head, about where the weight is; +Y for a body of no size. */
    static Vector3f bodyAxis(PartialMap draft, Pose pose) {
        Vector3f axis = draft.middle(pose, Slot.LEFT_UPPER_LEG)
                .lerp(draft.at(pose, Slot.HEAD), 0.5f)
                .sub(draft.middle(pose, Slot.LEFT_FOOT));
        return Vectors.normalize(axis) ? axis : axis.set(0, 1, 0);
    }

    /** The nearest coordinate axis if it is within {@code limit}, else a copy of the direction. */
    static Vector3f snap(Vector3fc direction, float limit) {
        int largest = direction.maxComponent();
        Vector3f axis = new Vector3f().setComponent(largest, Math.signum(direction.get(largest)));
        return Vectors.angle(direction, axis) <= limit ? axis : new Vector3f(direction);
    }

    private static boolean isAxis(Vector3fc direction) {
        return Math.abs(direction.get(direction.maxComponent())) == 1;
    }
}
