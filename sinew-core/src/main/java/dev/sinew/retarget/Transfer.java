package dev.sinew.retarget;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Carries one pose over, with no history: each paired joint turns in model space as far from the aligned reference
 * pose as its leader has from the source's, and the pelvis goes where the source's is, to scale.
 */
final class Transfer {
    /** A joint's model rotation is its leader's times {@code offset}. */
    private record JointLink(
            int joint, int leader, Quaternionf offset, int next, Quaternionf nextOffset, float share) {}

    /**
     * A link whose parent follows its leader's parent. All above the two cancels out, and the joint's local rotation is
     * {@code before} times its leader's times {@code after}.
     */
    private record LocalLink(int joint, int leader, Quaternionf before, Quaternionf after) {}

    final List<JointPair> pairs;
    /** Whether the source's poses are the character's as they are. */
    final boolean copies;

    private final Performer source;
    private final Performer target;
    private final Space space;
    private final int hips;
    private final float[] unpaired;
    private final JointLink[] links;
    private final LocalLink[] localLinks;
    private final LooseJoints loose;
    private final Rolls rolls;
    private final Quaternionf rotation = new Quaternionf();
    private final Quaternionf other = new Quaternionf();
    private final Vector3f point = new Vector3f();
    private final Vector3f shift = new Vector3f();

    Transfer(Performer source, Performer target, Space space, boolean mirror) {
        this.source = source;
        this.target = target;
        this.space = space;
        hips = target.hips();
        pairs = Pairing.of(source, target, mirror);
        copies = !mirror && space.travel == 1 && source.isSameAs(target);
        unpaired = target.reference().locals();
        Pose from = source.reference();
        Set<Integer> paired = pairs.stream().map(JointPair::joint).collect(Collectors.toSet());
        Pose aligned = Alignment.of(source, target, space.facing, mirror, pairs);
        List<JointLink> all = pairs.stream()
                .map(pair -> new JointLink(
                        pair.joint(),
                        pair.source(),
                        offset(space.facing, from, pair.source(), aligned, pair.joint()),
                        pair.next(),
                        offset(space.facing, from, pair.next(), aligned, pair.joint()),
                        pair.share()))
                .toList();
        List<JointLink> inModel = new ArrayList<>();
        List<LocalLink> local = new ArrayList<>();
        Map<Integer, List<JointLink>> byJoint = all.stream().collect(Collectors.groupingBy(link -> link.joint));
        for (JointLink link : all) {
            byJoint.getOrDefault(aligned.skeleton().parent(link.joint), List.of()).stream()
                    .filter(above -> cancels(above, link, from, aligned))
                    .findAny()
                    .ifPresentOrElse(
                            above -> local.add(new LocalLink(
                                    link.joint, link.leader, above.offset.conjugate(new Quaternionf()), link.offset)),
                            () -> inModel.add(link));
        }
        links = inModel.toArray(JointLink[]::new);
        localLinks = local.toArray(LocalLink[]::new);
        loose = new LooseJoints(target, paired);
        rolls = new Rolls(target, paired);
    }

    private static boolean cancels(JointLink above, JointLink link, Pose from, Pose to) {
        return above.joint == to.skeleton().parent(link.joint)
                && above.leader == from.skeleton().parent(link.leader)
                && above.share == 0
                && link.share == 0
                && !isFlipped(from, link.leader)
                && !isFlipped(to, link.joint);
    }

    /** Whether a negative scale comes into the step from the joint's parent to the joint. */
    private static boolean isFlipped(Pose pose, int joint) {
        Vector3f scale = pose.scale(joint, new Vector3f());
        return Math.min(scale.x, Math.min(scale.y, scale.z)) < 0
                || pose.modelOrientation(joint, new Orientation()).mirrored();
    }

    private static Quaternionf offset(Orientation frame, Pose from, int leader, Pose aligned, int joint) {
        Quaternionf led = from.modelRotation(leader, new Quaternionf());
        return frame.toOuter(led, led).conjugate().mul(aligned.modelRotation(joint, new Quaternionf()));
    }

    /** @param floor the height of the source's floor, in its units */
    void apply(Pose from, float floor, Pose dest) {
        if (copies) {
            dest.set(from);
            if (floor != 0) {
                move(dest, space.up.mul(-floor, shift));
            }
            return;
        }
        dest.setLocals(unpaired);
        float flip = space.frame.mirrored() ? -1 : 1;
        for (LocalLink link : localLinks) {
            from.rotation(link.leader, other);
            link.before.mul(other.x, flip * other.y, flip * other.z, other.w, rotation);
            dest.setRotation(link.joint, rotation.mul(link.after));
        }
        turnInModel(from, dest);
        if (loose.carriesPairedJoints()) {
            loose.attach(dest);
            turnInModel(from, dest);
        }
        rolls.limitCollarbones(dest);
        loose.attach(dest);
        space.scaled(source.pelvis(from, shift), floor, shift);
        move(dest, shift.sub(target.pelvis(dest, point)));
    }

    private void turnInModel(Pose from, Pose dest) {
        for (JointLink link : links) {
            space.frame
                    .toOuter(from.modelRotation(link.leader, rotation), rotation)
                    .mul(link.offset);
            if (link.share > 0) {
                space.frame.toOuter(from.modelRotation(link.next, other), other).mul(link.nextOffset);
                Rotations.slerp(rotation, other, link.share, rotation);
            }
            dest.setModelRotation(link.joint, rotation);
        }
    }

    /** Moves the whole body by a vector of model space. */
    void move(Pose pose, Vector3fc by) {
        pose.setModelPosition(hips, pose.modelPosition(hips, point).add(by));
        loose.shift(pose, by);
    }

    /** Brings twist bones and loose joints into line with the limbs as they are now. It is the last step of a frame. */
    void follow(Pose pose) {
        if (!copies) {
            rolls.spreadTwists(pose);
            loose.attach(pose);
        }
    }
}
