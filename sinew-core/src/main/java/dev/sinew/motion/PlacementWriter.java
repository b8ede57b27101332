package dev.sinew.motion;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Writes a placement into a pose, since a file has nowhere else for it. A scene may hold more than the character, so it
 * moves the character's top joints and leaves the scenery where it is.
 */
final class PlacementWriter {
    /** The joint that the character stands over: its hips, or the nearest thing to them. */
    final int centre;

    private final int[] character;
    private final int[] scenery;
    private final Vector3f position = new Vector3f();
    private final Quaternionf back = new Quaternionf();

    PlacementWriter(Rig rig) {
        Skeleton skeleton = rig.skeleton();
        int[] moved = rig.components().stream()
                .flatMapToInt(component -> Arrays.stream(component.movedJoints()))
                .toArray();
        int hips = rig.humanoid().map(body -> body.joint(Slot.HIPS)).orElse(Skeleton.NONE);
        BitSet members = members(skeleton, hips, moved);
        BitSet inside = new BitSet(), above = new BitSet();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            inside.set(joint, members.get(joint) || has(inside, skeleton.parent(joint)));
        }
        for (int joint = skeleton.jointCount() - 1; joint >= 0; joint--) {
            if ((inside.get(joint) || above.get(joint)) && skeleton.parent(joint) != Skeleton.NONE) {
                above.set(skeleton.parent(joint));
            }
        }
        above.andNot(inside);
        character = inside.stream()
                .filter(joint -> !has(inside, skeleton.parent(joint)))
                .toArray();
        scenery = IntStream.range(0, skeleton.jointCount())
                .filter(joint -> !inside.get(joint) && !above.get(joint))
                .filter(joint -> skeleton.parent(joint) == Skeleton.NONE || above.get(skeleton.parent(joint)))
                .toArray();
        int met = Arrays.stream(moved).reduce(skeleton::commonAncestor).orElse(Skeleton.NONE);
        centre = hips != Skeleton.NONE ? hips : met != Skeleton.NONE || character.length == 0 ? met : character[0];
    }

    /** The skinned joints, with the whole tree of any other joint that is plainly the character's; else everything. */
    private static BitSet members(Skeleton skeleton, int hips, int[] moved) {
        BitSet members = new BitSet();
        IntStream.range(0, skeleton.jointCount())
                .filter(skeleton.hints()::isSkinned)
                .forEach(members::set);
        BitSet climbed = new BitSet();
        for (int known :
                IntStream.concat(IntStream.of(hips), Arrays.stream(moved)).toArray()) {
            for (int joint = known;
                    joint != Skeleton.NONE && !members.get(joint) && !climbed.get(joint);
                    joint = skeleton.parent(joint)) {
                climbed.set(joint);
                if (skeleton.parent(joint) == Skeleton.NONE) {
                    members.set(joint);
                }
            }
        }
        if (members.isEmpty()) {
            members.set(0, skeleton.jointCount());
        }
        return members;
    }

    private static boolean has(BitSet joints, int joint) {
        return joint != Skeleton.NONE && joints.get(joint);
    }

    /** Moves the character from its own space into the scene. */
    void placeCharacter(Pose pose, Vector3fc shift, Quaternionfc turn) {
        for (int joint : character) {
            Rotations.rotate(turn, pose.modelPosition(joint, position), position);
            move(pose, joint, position.add(shift), turn);
        }
    }

    /** Moves the scenery into the character's space, so that targets on it are where the scene has them. */
    void unplaceScenery(Pose pose, Vector3fc shift, Quaternionfc turn) {
        for (int joint : scenery) {
            Rotations.unrotate(turn, pose.modelPosition(joint, position).sub(shift), position);
            move(pose, joint, position, turn.conjugate(back));
        }
    }

    /** Whether it is one of the character's top joints. */
    boolean moves(int joint) {
        return Arrays.binarySearch(character, joint) >= 0;
    }

    void restoreScenery(Pose pose, Pose original) {
        for (int joint : scenery) {
            System.arraycopy(original.locals(), joint * Pose.STRIDE, pose.locals(), joint * Pose.STRIDE, Pose.STRIDE);
            pose.changed(joint);
        }
    }

    private static void move(Pose pose, int joint, Vector3fc to, Quaternionfc turn) {
        pose.setModelPosition(joint, to);
        if (!turn.equals(0, 0, 0, 1)) {
            pose.turnInModel(joint, turn);
        }
    }
}
