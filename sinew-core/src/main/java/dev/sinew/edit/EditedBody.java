package dev.sinew.edit;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Seam;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.internal.NameWords;
import dev.sinew.legs.Axes;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.CalibrationFrame;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What the edits need to know of a skeleton, with or without legs. Points are in model space. Immutable. */
final class EditedBody {
    /** A joint above the hips carries the body if it goes further than this, in legs, or turns further, in radians. */
    private static final float CARRYING = 0.1f;
    /** How many times in a clip that is looked at. */
    private static final int PROBES = 16;

    final Skeleton skeleton;
    final @Nullable Legs legs;
    final Axes axes;
    /** The unit of length, in model units. */
    final float leg;
    /** The joint that the body hangs from. */
    final int hips;

    private final Quaternionfc fromStanding;

    private EditedBody(Skeleton skeleton, @Nullable Legs legs, Axes axes, float leg, int hips) {
        this.skeleton = skeleton;
        this.legs = legs;
        this.axes = axes;
        this.leg = leg;
        this.hips = hips;
        fromStanding = standing().modelRotation(hips, new Quaternionf()).conjugate();
    }

    static EditedBody of(Legs legs) {
        return new EditedBody(legs.skeleton, legs, legs.axes, legs.length, legs.root);
    }

    /** Its hips are its first bone that is not a mere root, and a leg is half of its size. */
    static EditedBody legless(Skeleton skeleton) {
        if (skeleton.jointCount() == 0) {
            throw new InputException("the skeleton has no joints");
        }
        Pose rest = new Pose(skeleton);
        Vector3f least = new Vector3f(Float.POSITIVE_INFINITY), most = new Vector3f(Float.NEGATIVE_INFINITY);
        int[] bones = bones(skeleton).toArray();
        for (int joint : bones) {
            least.min(rest.modelPosition(joint, new Vector3f()));
            most.max(rest.modelPosition(joint, new Vector3f()));
        }
        int hips = bones[0];
        while (isCalledRoot(skeleton, hips) && skeleton.children(hips).length == 1) {
            hips = skeleton.children(hips)[0];
        }
        float size = least.distance(most);
        Axes axes = Axes.of(new Vector3f(0, 1, 0), new Vector3f(0, 0, 1));
        return new EditedBody(skeleton, null, axes, size > 0 ? size / 2 : 1, hips);
    }

    /** The joints of the skins or, if there are none, all. */
    private static IntStream bones(Skeleton skeleton) {
        boolean skinned = IntStream.range(0, skeleton.jointCount()).anyMatch(skeleton.hints()::isSkinned);
        return IntStream.range(0, skeleton.jointCount())
                .filter(joint -> !skinned || skeleton.hints().isSkinned(joint));
    }

    private static boolean isCalledRoot(Skeleton skeleton, int joint) {
        return NameWords.of(skeleton.name(joint)).contains("root");
    }

    /** A bone that the whole body hangs from; {@link Skeleton#NONE} if there is none. */
    int findRoot() {
        int[] tops = tops();
        int[] above = bones(skeleton)
                .filter(joint -> IntStream.of(tops).allMatch(top -> skeleton.isAncestor(joint, top)))
                .toArray();
        return IntStream.of(above)
                .filter(joint -> isCalledRoot(skeleton, joint))
                .max()
                .orElse(above.length > 0 ? above[0] : Skeleton.NONE);
    }

    @Nullable
    Humanoid humanoid() {
        return legs == null ? null : legs.humanoid;
    }

    int[] tops() {
        return legs == null ? new int[] {hips} : legs.tops();
    }

    /** The joints by which a pose is judged: a humanoid's slots down to its hands, or the bones from the hips down. */
    int[] largeJoints() {
        Humanoid body = humanoid();
        if (body == null) {
            return IntStream.concat(IntStream.of(hips), bones(skeleton).filter(j -> skeleton.isAncestor(hips, j)))
                    .toArray();
        }
        return body.joints().values().stream()
                .mapToInt(joint -> joint)
                .filter(joint -> Stream.of(Slot.LEFT_HAND, Slot.RIGHT_HAND, Slot.HEAD)
                        .noneMatch(end -> skeleton.isAncestor(body.joint(end), joint)))
                .toArray();
    }

    Pose standing() {
        return legs == null ? new Pose(skeleton) : legs.standing();
    }

    /** Null without legs. */
    @Nullable
    ClipContacts contacts(Clip clip) {
        return legs == null ? null : new ClipContacts(legs, clip, Float.NaN);
    }

    /** With its samples starting after any calibration pose. */
    SampledClip motion(Clip clip) {
        Humanoid body = humanoid();
        return SampledClip.of(clip).startingAt(body == null ? 0 : CalibrationFrame.end(body, clip));
    }

    Seam seam(SampledClip clip) {
        return Seam.of(clip, hips, largeJoints(), axes.up(), leg);
    }

    /** The point whose path is the body's. */
    Vector3f centre(Pose pose) {
        return legs == null ? pose.modelPosition(hips, new Vector3f()) : legs.centre(pose, new Vector3f());
    }

    /** That point at height 0. */
    Vector3f spot(Pose pose) {
        return axes.withHeight(centre(pose), 0);
    }

    /** How far the hips have turned about up from standing, from -π to π. */
    float heading(Pose pose) {
        return Rotations.twistAngle(pose.modelRotation(hips, new Quaternionf()).mul(fromStanding), axes.up());
    }

    Quaternionf turn(float angle) {
        return axes.heading(angle, new Quaternionf());
    }

    /**
     * The joints that must move in model space for the whole body to, parents first: the {@link #tops}, a root that
     * carries them in this clip, and animated bones beside them, such as IK controls.
     */
    int[] carriers(Clip clip) {
        BitSet animated = new BitSet(), carriers = new BitSet();
        clip.tracks().stream().filter(track -> !track.curve().isConstant()).forEach(t -> animated.set(t.joint()));
        IntStream.of(tops()).forEach(carriers::set);
        animated.stream()
                .filter(joint -> skeleton.isAncestor(joint, hips) && carries(clip, joint))
                .forEach(carriers::set);
        bones(skeleton)
                .filter(joint -> animated.get(joint) && !skeleton.isAncestor(joint, hips))
                .forEach(joint -> {
                    if (carriers.stream()
                            .noneMatch(
                                    above -> skeleton.isAncestor(above, joint) && !skeleton.isAncestor(above, hips))) {
                        carriers.set(joint);
                    }
                });
        return carriers.stream().toArray();
    }

    private boolean carries(Clip clip, int joint) {
        Pose first = clip.sample(0, new Pose(skeleton)), pose = new Pose(skeleton);
        Vector3f start = first.modelPosition(joint, new Vector3f());
        Quaternionf back = first.modelRotation(joint, new Quaternionf()).conjugate();
        return IntStream.rangeClosed(1, PROBES).anyMatch(probe -> {
            clip.sample(clip.duration() * probe / PROBES, pose);
            Vector3f travel =
                    axes.withHeight(pose.modelPosition(joint, new Vector3f()).sub(start), 0);
            float turn = Rotations.twistAngle(
                    pose.modelRotation(joint, new Quaternionf()).mul(back), axes.up());
            return travel.length() > CARRYING * leg || Math.abs(turn) > CARRYING;
        });
    }
}
