package dev.sinew.humanoid;

import dev.sinew.math.Orientation;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Checks a rest pose that stands against the clips, and replaces the parts that no body holds that way. This is for
 * skeletons with no skin, whose rest pose may be no more than the pose with all angles at zero.
 */
final class RestPoseRepair {
    /** In radians: how far a collarbone is from neutral on average, at most. Captures with a true T-pose stay under it. */
    private static final float MAX_MEAN_SHRUG = Trig.radians(15);

    /** In radians: the same for a joint of the trunk, and for a wrist, which is about as far as they can turn. */
    private static final float MAX_MEAN_TRUNK_TURN = Trig.radians(90), MAX_MEAN_WRIST_TURN = Trig.radians(120);

    /** In radians: an elbow that folds further than this from ahead is on an arm that rests rolled over. */
    private static final float MAX_ELBOW_ROLL = Trig.radians(100);

    /** In radians: the same where the collarbone rested wrongly, and may have taken the arm round with it. */
    private static final float MAX_DOUBTED_ELBOW_ROLL = Trig.radians(50);

    /** In radians: the range in which the line from ankle to ball falls in a flat foot. */
    private static final float MIN_FOOT_SLOPE = Trig.radians(8), MAX_FOOT_SLOPE = Trig.radians(50);

    /** In radians: how far the clips' flat foot may be from one that rests outside that range, and from any other. */
    private static final float MAX_ODD_FOOT_TILT = Trig.radians(8), MAX_FOOT_TILT = Trig.radians(50);

    private final PartialMap draft;
    private final MeanPose mean;
    private final Pose pose;
    private final Vector3fc up;
    private final Vector3fc forward;
    private final TPoseBuilder builder;

    RestPoseRepair(PartialMap draft, MeanPose mean, Pose pose, Vector3fc up, Vector3fc forward, float handedness) {
        this.draft = draft;
        this.mean = mean;
        this.pose = pose;
        this.up = up;
        this.forward = forward;
        builder = new TPoseBuilder(draft, mean, pose, up, forward, handedness);
    }

    /** Whether the clips ever hold spine, neck and head about as they rest. If not, nothing of the rest pose is kept. */
    static boolean trunkAgrees(PartialMap draft, MeanPose mean) {
        return Stream.of(Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST, Slot.NECK, Slot.HEAD)
                .filter(slot -> draft.has(slot) && draft.bones.inSubtree(draft.get(Slot.HIPS), draft.get(slot)))
                .allMatch(slot -> mean.fromRest(draft.get(slot)) < MAX_MEAN_TRUNK_TURN);
    }

    /** Mends arms and feet, both sides alike. Returns whether the feet changed. */
    boolean run() {
        boolean collars = Limb.ARMS.stream().anyMatch(arm -> strays(arm.clavicle(), arm.upper, MAX_MEAN_SHRUG));
        if (collars) {
            Limb.ARMS.forEach(this::relaxCollarbone);
        }
        boolean wrists = Limb.ARMS.stream().anyMatch(this::wristStrays);
        float roll = collars ? MAX_DOUBTED_ELBOW_ROLL : MAX_ELBOW_ROLL;
        if (wrists || Limb.ARMS.stream().anyMatch(arm -> elbowRoll(arm) > roll)) {
            for (Limb arm : Limb.ARMS) {
                if (wrists) {
                    arm.slots().stream().filter(draft::has).forEach(this::setToMean);
                }
                builder.straighten(arm);
            }
        }
        boolean feet = Limb.LEGS.stream().anyMatch(this::isNotFlat);
        if (feet) {
            Limb.LEGS.forEach(builder::flatten);
        }
        return feet;
    }

    private boolean wristStrays(Limb arm) {
        return draft.bones.inSubtree(draft.get(arm.lower), draft.get(arm.tip))
                && strays(arm.tip, arm.tip, MAX_MEAN_WRIST_TURN);
    }

    /** Whether a slot that carries another is on average further than {@code limit} from rest. */
    private boolean strays(Slot slot, Slot carried, float limit) {
        return draft.bones.inSubtree(draft.get(slot), draft.get(carried)) && mean.fromRest(draft.get(slot)) > limit;
    }

    /** The arm keeps its direction and roll. */
    private void relaxCollarbone(Limb arm) {
        if (draft.has(arm.clavicle())) {
            Quaternionf held = pose.modelRotation(draft.get(arm.upper), new Quaternionf());
            setToMean(arm.clavicle());
            pose.setModelRotation(draft.get(arm.upper), held);
        }
    }

    private void setToMean(Slot slot) {
        pose.setRotation(draft.get(slot), mean.rotation(draft.get(slot)));
    }

    /** In radians: how far from ahead the clips fold the elbow of the arm as it rests. */
    private float elbowRoll(Limb arm) {
        return Hinges.observed(draft, arm)
                .map(axis -> Vectors.angle(axis, Hinges.anatomical(draft, arm, pose, up, forward)))
                .orElse(0f);
    }

    /** A clip may keep to its toes throughout, so it overrules only a foot that looks wrong by itself. */
    private boolean isNotFlat(Limb leg) {
        int foot = draft.get(leg.tip);
        int ball = draft.ball(leg);
        Vector3f toBall = MeasuredSkeleton.between(pose, foot, ball);
        float slope = Vectors.angle(toBall, up) - Trig.PI / 2;
        boolean odd = ball != foot && (slope < MIN_FOOT_SLOPE || slope > MAX_FOOT_SLOPE);
        Vector3f restingUp = pose.modelOrientation(foot, new Orientation()).toInner(up, new Vector3f());
        return mean.soleNormal(leg)
                .filter(normal -> Vectors.angle(normal, restingUp) > (odd ? MAX_ODD_FOOT_TILT : MAX_FOOT_TILT))
                .isPresent();
    }
}
