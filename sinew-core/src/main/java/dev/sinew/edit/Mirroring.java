package dev.sinew.edit;

import dev.sinew.clip.Clip;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.internal.NameWords;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.legs.contact.LegFit;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Exchanges left and right. Each joint turns from standing, in model space, as the mirror image of its twin does, so
 * the bones' own axes do not matter. A joint with no twin is its own.
 */
final class Mirroring {
    private static final Map<String, String> OTHER_SIDE =
            Map.of("left", "right", "right", "left", "l", "r", "r", "l", "左", "右", "右", "左");
    /** In legs: joints whose names do not tell are twins if each stands this near the other's image. */
    private static final float NEAR = 0.02f;
    /** In legs: ankles that are further than this from their images, on legs of unequal length, are put there. */
    private static final float ASYMMETRY = 1e-3f;

    private final EditedBody body;
    private final Skeleton skeleton;
    private final Pose standing;
    private final int[] twins;
    /** What follows the image of the twin's model rotation to give each joint's own. */
    private final Quaternionf[] offsets;

    Mirroring(EditedBody body) {
        this.body = body;
        skeleton = body.skeleton;
        standing = body.standing();
        twins = new int[skeleton.jointCount()];
        Arrays.fill(twins, Skeleton.NONE);
        pairSlots();
        pairNames();
        pairPlaces();
        offsets = new Quaternionf[twins.length];
        Arrays.setAll(offsets, this::offset);
    }

    Clip apply(Clip clip, Consumer<String> warnings) {
        if (IntStream.range(0, twins.length).allMatch(joint -> twins[joint] == joint)) {
            warnings.accept("no joints are left and right twins, so each was mirrored in itself");
        }
        Pose source = new Pose(skeleton);
        BitSet moving = moving(clip);
        Clip mirrored = SampledClip.of(clip)
                .edited((pose, sample) -> {
                    source.set(pose);
                    moving.stream().forEach(joint -> mirror(source, joint, pose));
                })
                .clip;
        Legs legs = body.legs;
        return legs == null ? mirrored : withAnklesMirrored(legs, clip, mirrored);
    }

    /** The joints that the clip keys or whose twins it keys, a humanoid's, and all between. The rest ride along. */
    private BitSet moving(Clip clip) {
        BitSet moving = new BitSet();
        clip.tracks().forEach(track -> moving.set(track.joint()));
        IntStream.of(body.largeJoints()).forEach(moving::set);
        for (int joint = twins.length - 1; joint >= 0; joint--) {
            if (moving.get(joint) && skeleton.isAncestor(body.hips, joint)) {
                moving.set(skeleton.parent(joint));
            }
        }
        moving.get(0, twins.length).stream().forEach(joint -> moving.set(twins[joint]));
        return moving;
    }

    private void mirror(Pose source, int joint, Pose dest) {
        int twin = twins[joint];
        Vector3f moved = source.translation(twin, new Vector3f()).sub(standing.translation(twin, new Vector3f()));
        image(source.vectorToModel(skeleton.parent(twin), moved, moved));
        dest.vectorFromModel(skeleton.parent(joint), moved, moved);
        dest.setTranslation(joint, moved.add(standing.translation(joint, new Vector3f())));
        Vector3f scale = source.scale(twin, new Vector3f()).div(standing.scale(twin, new Vector3f()));
        if (twin != joint && scale.isFinite()) {
            dest.setScale(joint, scale.mul(standing.scale(joint, new Vector3f())));
        }
        dest.setModelRotation(
                joint, image(source.modelRotation(twin, new Quaternionf())).mul(offsets[joint]));
    }

    /** A captured actor's legs differ, so that equal angles alone would have the feet slide. */
    private Clip withAnklesMirrored(Legs legs, Clip source, Clip mirrored) {
        ClipContacts contacts = new ClipContacts(legs, mirrored, Float.NaN);
        SampledClip clip = contacts.clip;
        Pose from = new Pose(skeleton), to = new Pose(skeleton);
        Map<Leg, Vector3f[]> shifts = new HashMap<>();
        legs.stream().forEach(leg -> shifts.put(leg, new Vector3f[clip.count]));
        float furthest = 0;
        for (int i = 0; i < clip.count; i++) {
            source.sample(clip.times.time(clip.frame(i)), from);
            clip.pose(clip.frame(i), to);
            for (Leg leg : legs.stream().toList()) {
                Vector3f shift = image(fromHips(from, twins[leg.foot])).sub(fromHips(to, leg.foot));
                Rotations.rotate(body.turn(clip.lap(i) * contacts.lap.turn()), shift, shift);
                Objects.requireNonNull(shifts.get(leg))[i] = contacts.space.fromModel(shift);
                furthest = Math.max(furthest, shift.length());
            }
        }
        return furthest < ASYMMETRY * body.leg || legs.stream().anyMatch(leg -> twins[leg.foot] == leg.foot)
                ? mirrored
                : new LegFit(contacts, clip, foot -> Objects.requireNonNull(shifts.get(foot.leg)), LegFit::reaches)
                        .fitted()
                        .clip;
    }

    private Vector3f fromHips(Pose pose, int joint) {
        return pose.modelPosition(joint, new Vector3f()).sub(pose.modelPosition(body.hips, new Vector3f()));
    }

    /** Where the two sides do not stand alike, a bone is first turned to point as its twin's image does. */
    private Quaternionf offset(int joint) {
        Quaternionf own = standing.modelRotation(joint, new Quaternionf());
        int twin = twins[joint];
        int[] ends = IntStream.of(skeleton.children(joint))
                .filter(child -> skeleton.parent(twins[child]) == twin)
                .toArray();
        Humanoid humanoid = body.humanoid();
        if (humanoid != null && ends.length > 1) {
            ends = IntStream.of(ends)
                    .filter(child -> humanoid.slotOf(child) != null)
                    .toArray();
        }
        if (twin != joint && ends.length == 1) {
            Vector3f bone = place(ends[0]).sub(place(joint)),
                    wanted = image(place(twins[ends[0]]).sub(place(twin)));
            if (Math.min(bone.length(), wanted.length()) > NEAR * body.leg) {
                own.premul(Rotations.fromTo(bone, wanted, new Quaternionf()));
            }
        }
        return image(standing.modelRotation(twin, new Quaternionf()))
                .conjugate()
                .mul(own);
    }

    private void pairSlots() {
        Humanoid humanoid = body.humanoid();
        if (humanoid != null) {
            humanoid.joints().forEach((slot, joint) -> pair(joint, humanoid.joint(slot.mirror())));
        }
    }

    /** Some exporters number every joint, so names that have no twin as they are get a try without the last number. */
    private void pairNames() {
        for (boolean numbered : new boolean[] {false, true}) {
            Map<List<String>, List<Integer>> named = new LinkedHashMap<>();
            for (int joint = 0; joint < twins.length; joint++) {
                String name = numbered ? skeleton.name(joint).replaceFirst("\\d+$", "") : skeleton.name(joint);
                if (twins[joint] == Skeleton.NONE) {
                    named.computeIfAbsent(NameWords.of(name), words -> new ArrayList<>())
                            .add(joint);
                }
            }
            named.forEach((words, joints) -> {
                List<String> other = words.stream()
                        .map(word -> OTHER_SIDE.getOrDefault(word, word))
                        .toList();
                List<Integer> others = other.equals(words) ? List.of() : named.getOrDefault(other, List.of());
                for (int i = 0; joints.size() == others.size() && i < joints.size(); i++) {
                    pair(joints.get(i), others.get(i));
                }
            });
        }
    }

    /** Among the children of its parent's twin, a joint takes the one that stands nearest to its image. */
    private void pairPlaces() {
        Vector3f middle = body.centre(standing);
        for (int joint = 0; joint < twins.length; joint++) {
            int parent = skeleton.parent(joint), nearest = joint;
            Vector3f image = image(place(joint).sub(middle)).add(middle);
            float least = image.distance(place(joint)) < NEAR * body.leg ? 0 : NEAR * body.leg;
            for (int other : parent == Skeleton.NONE ? new int[0] : skeleton.children(twins[parent])) {
                if (twins[other] == Skeleton.NONE && image.distance(place(other)) < least) {
                    least = image.distance(place(other));
                    nearest = other;
                }
            }
            pair(joint, nearest);
        }
    }

    private void pair(int joint, int twin) {
        if (twin != Skeleton.NONE && twins[joint] == Skeleton.NONE && twins[twin] == Skeleton.NONE) {
            twins[joint] = twin;
            twins[twin] = joint;
        }
    }

    private Vector3f place(int joint) {
        return standing.modelPosition(joint, new Vector3f());
    }

    private Vector3f image(Vector3f vector) {
        return vector.fma(-2 * vector.dot(body.axes.left()), body.axes.left());
    }

    /** A turn's axis is mirrored, and its sense reversed. */
    private Quaternionf image(Quaternionf turn) {
        Vector3f axis = image(new Vector3f(turn.x, turn.y, turn.z));
        return turn.set(-axis.x, -axis.y, -axis.z, turn.w);
    }
}
