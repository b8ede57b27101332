package dev.sinew.spring;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.rig.Placement;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.BodyPart;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SpringSet;
import dev.sinew.skeleton.SpringSet.SpringJoint;
import dev.sinew.spring.SolidCollider.SolidFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Makes the bones and colliders of a component, for the joints under a base or for an avatar's own springs. */
final class SimulationBuilder {
    /** In sizes of the character: what is modelled against the body does not touch it by rounding. */
    private static final float REST_SLACK = 1e-5f;

    /** In the same: the margin of {@link NearColliders}. */
    private static final float NEAR = 0.03f;

    /** The longest side of the box round the joints at rest, in model units. */
    final float size;

    private final Skeleton skeleton;
    private final Pose rest;
    private final SpringTuning tuning;
    private final List<SolidFields> solids;
    private final @Nullable BodyShape shape;
    private final List<SpringBones.Part> parts;

    /** From the base to the furthest tail, along the bones; known after {@link #under}. */
    float chainLength;

    SimulationBuilder(
            Skeleton skeleton,
            SpringTuning tuning,
            List<SolidFields> solids,
            @Nullable BodyShape shape,
            List<SpringBones.Part> parts) {
        this.skeleton = skeleton;
        this.tuning = tuning;
        this.solids = solids;
        this.shape = shape;
        this.parts = parts;
        rest = new Pose(skeleton);
        Vector3f least = rest.modelPosition(0, new Vector3f()), most = new Vector3f(least), point = new Vector3f();
        for (int joint = 1; joint < skeleton.jointCount(); joint++) {
            least.min(rest.modelPosition(joint, point));
            most.max(point);
        }
        size = most.sub(least).get(most.maxComponent());
    }

    /** The base and all below it. A last joint turns only if it holds skin or is the base; else it just marks the end. */
    List<Simulation> under(int base) {
        List<FollowingBone> bones = IntStream.range(base, skeleton.jointCount())
                .filter(joint -> joint == base || skeleton.isAncestor(base, joint))
                .filter(joint -> joint == base
                        || skeleton.children(joint).length > 0
                        || skeleton.hints().holdsSkin(joint))
                .mapToObj(this::following)
                .toList();
        link(bones);
        float[] along = new float[skeleton.jointCount()], tails = new float[along.length];
        float[] matrices = rest.modelMatrices();
        for (FollowingBone bone : bones) {
            SwingBone above = bone.parent;
            Vector3f head = bone.head.in(matrices, new Vector3f());
            along[bone.joint] = above == null
                    ? 0
                    : along[above.joint]
                            + above.head.in(matrices, new Vector3f()).distance(head);
            tails[bone.joint] =
                    along[bone.joint] + bone.in(matrices, new Vector3f()).distance(head);
            chainLength = Math.max(chainLength, tails[bone.joint]);
        }
        bones.forEach(bone -> bone.lieAt(tails[bone.joint] / chainLength));
        return List.of(simulation(bones, Skeleton.NONE, Map.of()));
    }

    /** A bone ends at the middle of its children; a last one goes on as the one before it. */
    private FollowingBone following(int joint) {
        int[] children = skeleton.children(joint);
        Vector3f tail = new Vector3f(), point = new Vector3f();
        if (children.length == 1) {
            return new FollowingBone(joint, children[0], tail, tuning);
        }
        for (int child : children) {
            tail.fma(1f / children.length, skeleton.restTranslation(child, point));
        }
        if (children.length == 0) {
            rest.vectorToModel(skeleton.parent(joint), skeleton.restTranslation(joint, point), point);
            rest.vectorFromModel(joint, point, tail);
        }
        return new FollowingBone(joint, joint, tail, tuning);
    }

    /** One simulation for each centre, those nearest the root first. */
    List<Simulation> of(SpringSet springs, Placement placement) {
        Map<Integer, List<SpringJoint>> byCenter = springs.joints().stream()
                .sorted(Comparator.comparingInt(SpringJoint::joint))
                .collect(Collectors.groupingBy(SpringJoint::center, LinkedHashMap::new, Collectors.toList()));
        List<Simulation> simulations = new ArrayList<>();
        byCenter.forEach((center, joints) -> {
            Map<Integer, Collider> colliders = new HashMap<>();
            Map<Integer, List<Collider>> own = new HashMap<>();
            List<SwingBone> bones = new ArrayList<>();
            for (SpringJoint joint : joints) {
                bones.add(new VrmBone(joint, tuning, placement));
                own.put(
                        joint.joint(),
                        joint.colliders().stream()
                                .map(index -> colliders.computeIfAbsent(
                                        index,
                                        key -> new VrmCollider(
                                                springs.colliders().get(key))))
                                .toList());
            }
            link(bones);
            simulations.add(simulation(bones, center, own));
        });
        return simulations;
    }

    private void link(List<? extends SwingBone> bones) {
        Map<Integer, SwingBone> byJoint = new HashMap<>();
        for (SwingBone bone : bones) {
            for (int above = bone.joint;
                    above != Skeleton.NONE && bone.parent == null;
                    above = skeleton.parent(above)) {
                Optional.ofNullable(byJoint.get(above)).ifPresent(bone::hangFrom);
            }
            byJoint.put(bone.joint, bone);
        }
    }

    /** @param own by joint, the colliders that a bone has before those that all share */
    private Simulation simulation(List<? extends SwingBone> bones, int center, Map<Integer, List<Collider>> own) {
        Pose reference = shape == null ? rest : shape.humanoid().referencePose(new Pose(skeleton));
        List<Collider> shared = new ArrayList<>(bodyColliders(bones, reference));
        solids.forEach(solid -> shared.add(new SolidCollider(solid)));
        float[] matrices = reference.modelMatrices();
        Map<List<Collider>, Collider[]> lists = new HashMap<>();
        float[] unbounded = new float
                [shared.size()
                        + own.values().stream().mapToInt(List::size).max().orElse(0)];
        Arrays.fill(unbounded, Float.POSITIVE_INFINITY);
        for (SwingBone bone : bones) {
            Collider[] all = lists.computeIfAbsent(
                    own.getOrDefault(bone.joint, List.of()),
                    first -> Stream.concat(first.stream(), shared.stream()).toArray(Collider[]::new));
            float[] restGaps = shape == null ? unbounded : unbounded.clone();
            Vector3f tail = bone.in(matrices, new Vector3f());
            for (int i = 0; i < all.length; i++) {
                if (all[i] instanceof BodyCollider part) {
                    restGaps[i] = restGap(part, tail);
                }
            }
            bone.colliders = new NearColliders(all, restGaps, NEAR * size);
        }
        return new Simulation(bones, center, size);
    }

    /** Placed in the reference pose. A part that swings itself is left out. */
    private List<BodyCollider> bodyColliders(List<? extends SwingBone> bones, Pose reference) {
        List<BodyCollider> colliders = new ArrayList<>();
        if (shape != null) {
            Humanoid body = shape.humanoid();
            shape.parts().capsules().forEach((part, capsule) -> {
                int carrier = body.joint(capsule.slot());
                if (parts.contains(kindOf(part))
                        && bones.stream()
                                .noneMatch(bone -> bone.joint == carrier || skeleton.isAncestor(bone.joint, carrier))) {
                    colliders.add(new BodyCollider(body, reference, capsule));
                }
            });
        }
        colliders.forEach(collider -> collider.place(reference));
        return colliders;
    }

    private static SpringBones.Part kindOf(BodyPart part) {
        if (part.isLimb()) {
            return part.isArm() ? SpringBones.Part.ARMS : SpringBones.Part.LEGS;
        }
        return part == BodyPart.HEAD ? SpringBones.Part.HEAD : SpringBones.Part.TRUNK;
    }

    /** On the shaft itself there is no distance, and no way out either. */
    private float restGap(BodyCollider part, Vector3fc tail) {
        float gap = part.posed.distance(tail, Float.POSITIVE_INFINITY, new Vector3f());
        return Float.isFinite(gap) ? gap - REST_SLACK * size : Float.NEGATIVE_INFINITY;
    }
}
