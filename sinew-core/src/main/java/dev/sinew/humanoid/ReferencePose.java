package dev.sinew.humanoid;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** How a mapped body stands: its directions, its reference pose and its heights in that pose. */
final class ReferencePose {
    /** In radians: legs further apart than this at rest are a capture system's zero pose, not a way to stand. */
    private static final float SPLAYED = Trig.radians(13);
    /**
     * The {@linkplain Posture#frontEvidence evidence} that the left slots are on the left before any is seen, and the
     * same under a mirroring scale.
     */
    private static final double PRIOR_EVIDENCE = Posture.CLEAR_EVIDENCE, MIRRORED_PRIOR_EVIDENCE = -0.5;
    /**
     * In leg lengths: the most that the sides of a standing pose differ, and the least that its feet are from its
     * thighs.
     */
    private static final float MAX_ASYMMETRY = 0.15f, MIN_STANDING_LEG = 0.7f;
    /** In radians: the most that left and right limbs differ in a pose that was designed. */
    private static final float MAX_DESIGNED_ASYMMETRY = Trig.radians(4);

    /** In radians: collarbones that rest further than this from how they were bound were re-posed for good. */
    private static final float MAX_SHRUG = Trig.radians(30);

    /** The least ratio of a bone's lengths as bound and at rest, for the two to be one body. */
    private static final float SAME_LENGTH_RATIO = 0.99f;
    /** In radians: a level direction this near a coordinate axis is that axis. */
    private static final float FACING_SNAP = Trig.radians(3);
    /** In radians: up is snapped to an axis within the first angle, if the body or its legs are within the second. */
    private static final float UP_SNAP = Trig.radians(30), MAX_MODELLED_LEAN = Trig.radians(12);
    /** The most cosine between up and across that is left as it was modelled. */
    private static final float MAX_SIDE_TILT = 0.05f;
    /** In leg lengths: toes this far below the ankle mark the sole. */
    private static final float MIN_TOE_DROP = 0.03f;
    /**
     * In leg lengths: how high the lowest joint of a body on the floor may be with a skin, else with toes, else with
     * neither.
     */
    private static final float MAX_SKINNED_HEIGHT = 0.35f, MAX_TOE_HEIGHT = 0.06f, MAX_ANKLE_HEIGHT = 0.2f;
    /** In leg lengths: how far under the floor it may be, with a skin and without. */
    private static final float MAX_SKINNED_DEPTH = 0.03f, MAX_DEPTH = 0.005f;
    /** In leg lengths: a person's sole is about this far below the toe joints, and below the ankle. */
    private static final float SOLE_BELOW_TOES = 0.02f, SOLE_BELOW_ANKLE = 0.08f;
    /** A person's height, as a multiple of that of the head's joint. */
    private static final float CROWN_HEIGHT = 1.12f;
    /** An up within this cosine (26°) of Z is that of a Z-up file, whose characters face -Y. */
    private static final float Z_UP = 0.9f;

    final Vector3f up;
    final Vector3f forward = new Vector3f();
    final Pose pose;

    private final PartialMap draft;
    private final MeasuredSkeleton bones;
    private final MeanPose mean;
    /** 1, or -1 where the left slots are on the body's right. */
    private final float handedness;

    ReferencePose(PartialMap draft) {
        this.draft = draft;
        bones = draft.bones;
        up = UpAxis.up(draft);
        mean = new MeanPose(draft, up);
        pose = new Pose(bones.skeleton);
        boolean mirrored =
                pose.modelOrientation(draft.get(Slot.HIPS), new Orientation()).mirrored();
        handedness = Posture.frontEvidence(draft) + (mirrored ? MIRRORED_PRIOR_EVIDENCE : PRIOR_EVIDENCE) < 0 ? -1 : 1;
        Optional<Pose> bound = bones.bound.filter(this::stands).filter(this::keepsLimbLengths);
        boolean unchecked = bones.skinned || mean.samples.isEmpty();
        if (bound.isPresent() && (!stands(pose) || restsInMotion(bound.get()))) {
            useBindPose(bound.get());
        } else if (stands(pose) && (unchecked || (isSymmetric(pose) && RestPoseRepair.trunkAgrees(draft, mean)))) {
            boolean moved = turnUpright();
            moved |= closeLegs();
            moved |= !unchecked && new RestPoseRepair(draft, mean, pose, up, forward, handedness).run();
            putOnFloor(moved);
        } else {
            buildTPose();
        }
    }

    /** Whether the rest pose, though it stands, is just a frame of some motion that starts from the bind pose. */
    private boolean restsInMotion(Pose bound) {
        return !isSymmetric(pose)
                && isSymmetric(bound)
                && Limb.ARMS.stream()
                        .map(Limb::clavicle)
                        .filter(draft::has)
                        .map(draft::get)
                        .allMatch(joint -> Rotations.angle(
                                        pose.rotation(joint, new Quaternionf()),
                                        bound.rotation(joint, new Quaternionf()))
                                < MAX_SHRUG);
    }

    private void useBindPose(Pose bound) {
        boolean moved = !stands(pose);
        if (moved) {
            draft.warnings.add("the rest pose is not a standing one, so the pose that the skin was bound in is used");
        }
        pose.set(bound);
        moved |= turnUpright();
        moved |= closeLegs();
        putOnFloor(moved);
    }

    private void buildTPose() {
        Vector3f usual = Math.abs(up.z) > Z_UP ? new Vector3f(0, -up.z, 0) : new Vector3f(0, 0, 1);
        MeasuredSkeleton.unit(Vectors.reject(usual, up, forward));
        new TPoseBuilder(draft, mean, pose, up, forward, handedness).buildWhole();
        draft.warnings.add("the rest pose is not a standing one, so a T-pose was worked out from the "
                + (bones.samples.isEmpty() ? "skeleton's shape" : "clips"));
        // Where such a rest pose happens to be says nothing of where the body's place is.
        moveBy(Vectors.reject(draft.middle(pose, Slot.LEFT_UPPER_LEG), up, new Vector3f())
                .negate());
        putOnFloor(true);
    }

    /** Whether the limbs mirror each other, as in a pose that was designed and hardly ever in a frame of motion. */
    private boolean isSymmetric(Pose pose) {
        Vector3f across = draft.acrossPelvis(pose);
        return Stream.of(Limb.LEFT_ARM, Limb.LEFT_LEG)
                .allMatch(limb -> Stream.of(limb.lower, limb.tip)
                        .filter(end -> draft.has(end) && draft.has(end.mirror()))
                        .allMatch(end -> Vectors.angle(
                                        fromUpper(pose, limb.upper, end).reflect(across),
                                        fromUpper(pose, limb.upper.mirror(), end.mirror()))
                                < MAX_DESIGNED_ASYMMETRY));
    }

    private Vector3f fromUpper(Pose pose, Slot upper, Slot end) {
        return MeasuredSkeleton.between(pose, draft.get(upper), draft.get(end));
    }

    /** Whether a pose is upright and the same on both sides, with the legs not folded. */
    private boolean stands(Pose pose) {
        Vector3f thighs = draft.middle(pose, Slot.LEFT_UPPER_LEG);
        Vector3f across = draft.acrossPelvis(pose);
        float leg = draft.legLength();
        for (Slot slot : List.of(Slot.LEFT_LOWER_LEG, Slot.LEFT_FOOT, Slot.LEFT_UPPER_ARM, Slot.HEAD)) {
            Vector3f mirrored = draft.at(pose, slot).sub(thighs).reflect(across).add(thighs);
            if (mirrored.distance(draft.at(pose, slot.mirror())) > MAX_ASYMMETRY * leg) {
                return false;
            }
        }
        return Posture.isUpright(draft, pose)
                && draft.middle(pose, Slot.LEFT_FOOT).distance(thighs) > MIN_STANDING_LEG * leg;
    }

    private boolean keepsLimbLengths(Pose other) {
        return Arrays.stream(Limb.values()).allMatch(limb -> {
            int upper = draft.get(limb.upper), lower = draft.get(limb.lower);
            return MeasuredSkeleton.lengthRatio(
                            MeasuredSkeleton.between(other, upper, lower).length(), bones.distance(upper, lower))
                    > SAME_LENGTH_RATIO;
        });
    }

    /** Turns the pose's own up onto that of the clips, and notes where it then faces. */
    private boolean turnUpright() {
        Vector3f across = draft.acrossPelvis(pose).add(draft.acrossShoulders(pose));
        across = UpAxis.snap(MeasuredSkeleton.unit(across), FACING_SNAP);
        Vector3f own = UpAxis.bodyAxis(draft, pose);
        // A body that leans as it was modelled still has its feet under it.
        Vector3f legs = draft.middle(pose, Slot.LEFT_UPPER_LEG).sub(draft.middle(pose, Slot.LEFT_FOOT));
        Vector3f axis = UpAxis.snap(own, UP_SNAP);
        if (Math.min(Vectors.angle(own, axis), Vectors.angle(legs, axis)) < MAX_MODELLED_LEAN) {
            own = axis;
        }
        if (Math.abs(own.dot(across)) > MAX_SIDE_TILT) {
            MeasuredSkeleton.unit(Vectors.reject(own, across, own));
        }
        Quaternionf turn = Rotations.fromTo(own, up, new Quaternionf());
        Rotations.rotate(turn, across, forward).cross(up).mul(handedness);
        if (!Vectors.normalize(forward)) {
            Vectors.perpendicular(up, forward);
        }
        MeasuredSkeleton.unit(Vectors.reject(UpAxis.snap(forward, FACING_SNAP), up, forward))
                .add(0, 0, 0);
        if (Rotations.angle(turn) < 1e-4f) {
            return false;
        }
        for (int top : tops()) {
            pose.setModelPosition(top, Rotations.rotate(turn, MeasuredSkeleton.at(pose, top), new Vector3f()));
            pose.turnInModel(top, turn);
        }
        return true;
    }

    /** Brings splayed legs under the hips. The feet turn with them, unless they were flat already. */
    private boolean closeLegs() {
        boolean moved = false;
        for (Limb leg : Limb.LEGS) {
            int foot = draft.get(leg.tip);
            Vector3f along = MeasuredSkeleton.between(pose, foot, draft.get(leg.upper));
            float splay = Vectors.signedAngle(along, up, forward);
            if (Math.abs(splay) > SPLAYED && bones.inSubtree(draft.get(leg.upper), foot)) {
                Quaternionf turn = Rotations.axisAngle(forward, splay, new Quaternionf());
                Optional<Vector3f> sole = mean.soleNormal(leg)
                        .map(own ->
                                pose.modelOrientation(foot, new Orientation()).toOuter(own, own));
                boolean flat = sole.map(
                                normal -> Math.abs(Vectors.signedAngle(normal, up, forward)) < Math.abs(splay) / 2)
                        .orElse(bones.skinned);
                if (!(flat && bones.skinned)) {
                    pose.turnInModel(draft.get(leg.upper), turn);
                    if (flat) {
                        pose.turnInModel(foot, turn.conjugate());
                    }
                    moved = true;
                }
            }
        }
        return moved;
    }

    /** A body that was modelled on the floor stays; any other is lowered or raised until its soles are at 0. */
    private void putOnFloor(boolean moved) {
        float leg = draft.legLength();
        float ankle = ankleHeight();
        float lowest = ankle;
        for (Limb limb : Limb.LEGS) {
            int joint = draft.get(limb.tip);
            // Toes and their end; markers beyond those are often thrown out below the floor.
            for (int steps = 0; steps < 2 && bones.children(joint).length > 0; steps++) {
                joint = bones.children(joint)[0];
                lowest = Math.min(lowest, heightOf(joint));
            }
        }
        boolean hasSole = lowest < ankle - MIN_TOE_DROP * leg;
        float slack = bones.skinned ? MAX_SKINNED_HEIGHT : hasSole ? MAX_TOE_HEIGHT : MAX_ANKLE_HEIGHT;
        if (!moved
                && ankle > 0
                && lowest > (bones.skinned ? -MAX_SKINNED_DEPTH : -MAX_DEPTH) * leg
                && lowest < slack * leg) {
            return;
        }
        float sole = hasSole ? lowest - SOLE_BELOW_TOES * leg : ankle - SOLE_BELOW_ANKLE * leg;
        moveBy(up.mul(-sole, new Vector3f()));
    }

    private void moveBy(Vector3fc shift) {
        for (int top : tops()) {
            pose.setModelPosition(top, MeasuredSkeleton.at(pose, top).add(shift));
        }
    }

    /** The mapped joints that lie under no other: the hips, and any part that hangs loose. */
    private List<Integer> tops() {
        List<Integer> mapped = List.copyOf(draft.filled().values());
        return mapped.stream()
                .filter(joint -> mapped.stream().noneMatch(other -> bones.inSubtree(other, bones.parent(joint))))
                .toList();
    }

    float ankleHeight() {
        return draft.middle(pose, Slot.LEFT_FOOT).dot(up);
    }

    /** Up to the head's highest child, or as much above the head's joint as a person's crown is. */
    float height() {
        int head = draft.get(Slot.HEAD);
        float height = CROWN_HEIGHT * heightOf(head);
        for (int child : bones.skeleton.children(head)) {
            height = Math.max(height, Math.min(heightOf(child), 2 * heightOf(head)));
        }
        return height;
    }

    private float heightOf(int joint) {
        return MeasuredSkeleton.at(pose, joint).dot(up);
    }
}
