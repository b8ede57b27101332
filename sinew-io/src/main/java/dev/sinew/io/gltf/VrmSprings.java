package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SpringSet;
import dev.sinew.skeleton.SpringSet.ColliderKind;
import dev.sinew.skeleton.SpringSet.SpringCollider;
import dev.sinew.skeleton.SpringSet.SpringForces;
import dev.sinew.skeleton.SpringSet.SpringJoint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.joml.Vector3f;

/**
 * Reads VRMC_springBone with its extended colliders, or else VRM 0.x's secondary animation. An avatar is of use without
 * its springs, so what is wrong in them is left out with a warning.
 */
final class VrmSprings {
    /** In metres: how far VRM 0.x puts the tail of a joint that has no child. */
    private static final float LAST_BONE = 0.07f;

    private final Field nodes;
    private final NodeTree tree;
    private final Skeleton skeleton;
    private final Consumer<String> warnings;
    private final List<SpringJoint> joints = new ArrayList<>();
    private final List<SpringCollider> colliders = new ArrayList<>();

    /** For each collider group of the file, indices into {@link #colliders}. */
    private final List<List<Integer>> groups = new ArrayList<>();

    private final BitSet swinging = new BitSet();
    private long pairs;

    private VrmSprings(Field root, NodeTree tree, Skeleton skeleton, Consumer<String> warnings) {
        nodes = root.get("nodes");
        this.tree = tree;
        this.skeleton = skeleton;
        this.warnings = warnings;
    }

    static SpringSet read(Field root, NodeTree tree, Skeleton skeleton, Consumer<String> warnings) {
        VrmSprings reader = new VrmSprings(root, tree, skeleton, warnings);
        reader.orLeaveOut(() -> {
            if (root.extension("VRMC_springBone").exists()) {
                reader.readCurrent(root.extension("VRMC_springBone"));
            } else {
                reader.readOld(root.extension("VRM").get("secondaryAnimation"));
            }
        });
        return new SpringSet(reader.joints, reader.colliders);
    }

    private void orLeaveOut(Runnable part) {
        try {
            part.run();
        } catch (InputException e) {
            warnings.accept(e.getMessage() + ". The springs are played without it.");
        }
    }

    private void readCurrent(Field extension) {
        Map<Integer, Integer> read = new HashMap<>();
        Field listed = extension.get("colliders");
        for (int i = 0; i < listed.size(); i++) {
            int index = i;
            orLeaveOut(() -> read.put(index, add(collider(listed.get(index)))));
        }
        for (Field group : extension.get("colliderGroups").items()) {
            List<Integer> members = newGroup();
            orLeaveOut(() -> group.get("colliders")
                    .items()
                    .forEach(member -> orLeaveOut(() -> Optional.ofNullable(read.get(member.indexIn(listed)))
                            .ifPresent(members::add))));
        }
        for (Field spring : extension.get("springs").items()) {
            orLeaveOut(() -> readChain(spring, extension.get("colliderGroups")));
        }
    }

    private SpringCollider collider(Field collider) {
        Field extended = collider.extension("VRMC_springBone_extended_collider").get("shape");
        Field shapes = extended.exists() ? extended : collider.get("shape");
        int joint = joint(collider.get("node"));
        Field plane = shapes.get("plane"), capsule = shapes.get("capsule");
        if (plane.exists()) {
            Vector3f normal = new Vector3f(plane.get("normal").floats(0, 0, 1));
            return new SpringCollider(joint, ColliderKind.PLANE, point(plane.get("offset")), normal, 0);
        }
        Field shape = capsule.exists() ? capsule : shapes.get("sphere");
        if (!shape.exists()) {
            throw shapes.expected("a sphere or a capsule");
        }
        return new SpringCollider(
                joint,
                shape.get("inside").isTrue() ? ColliderKind.INSIDE_CAPSULE : ColliderKind.CAPSULE,
                point(shape.get("offset")),
                point(shape.get(capsule.exists() ? "tail" : "offset")),
                length(shape.get("radius")));
    }

    private void readChain(Field spring, Field allGroups) {
        List<Integer> own = collidersOf(spring, allGroups);
        int center = center(spring);
        List<Field> chain = spring.get("joints").items();
        for (int i = 0; i + 1 < chain.size(); i++) {
            Field head = chain.get(i), end = chain.get(i + 1).get("node");
            int joint = joint(head.get("node")), tail = joint(end);
            if (!skeleton.isAncestor(joint, tail)) {
                throw end.error(skeleton.describe(tail) + " is not below " + skeleton.describe(joint));
            }
            if (swinging.get(joint)) {
                throw head.error(skeleton.describe(joint) + " is in another spring already");
            }
            Vector3f down = new Vector3f(head.get("gravityDir").floats(0, -1, 0));
            add(head, new SpringJoint(joint, tail, new Vector3f(), center, forces(head, "stiffness", 0.5f, down), own));
        }
    }

    private void readOld(Field animation) {
        for (Field group : animation.get("colliderGroups").items()) {
            List<Integer> members = newGroup();
            orLeaveOut(() -> {
                for (Field sphere : group.get("colliders").items()) {
                    // It is written in Unity's axes, whose Z is the opposite of the nodes'.
                    Vector3f offset = oldVector(sphere.get("offset")).mul(1, 1, -1);
                    members.add(add(new SpringCollider(
                            joint(group.get("node")),
                            ColliderKind.CAPSULE,
                            offset,
                            offset,
                            length(sphere.get("radius")))));
                }
            });
        }
        for (Field group : animation.get("boneGroups").items()) {
            orLeaveOut(() -> {
                Field direction = group.get("gravityDir");
                Vector3f down = direction.exists() ? oldVector(direction) : new Vector3f(0, -1, 0);
                // The format spells it so.
                SpringForces forces = forces(group, "stiffiness", 0.4f, down);
                List<Integer> own = collidersOf(group, animation.get("colliderGroups"));
                int center = center(group);
                for (Field base : group.get("bones").items()) {
                    if (!isNone(base)) {
                        orLeaveOut(() -> readTree(base, center, forces, own));
                    }
                }
            });
        }
    }

    /** Every joint of the tree swings, toward its first child. One that an earlier group has stays with that. */
    private void readTree(Field base, int center, SpringForces forces, List<Integer> own) {
        Deque<Integer> waiting = new ArrayDeque<>(List.of(joint(base)));
        while (!waiting.isEmpty()) {
            int joint = waiting.pop();
            if (!swinging.get(joint)) {
                int[] children = skeleton.children(joint);
                Vector3f tail = new Vector3f();
                if (children.length == 0 && Vectors.normalize(skeleton.restTranslation(joint, tail))) {
                    tail.mul(LAST_BONE);
                }
                add(
                        base,
                        new SpringJoint(joint, children.length == 0 ? joint : children[0], tail, center, forces, own));
                Arrays.stream(children).forEach(waiting::push);
            }
        }
    }

    private static SpringForces forces(Field given, String stiffness, float defaultDrag, Vector3f down) {
        return new SpringForces(
                Math.max(0, given.get(stiffness).number(1)),
                Scalars.clamp(given.get("dragForce").number(defaultDrag), 0, 1),
                down.mul(given.get("gravityPower").number(0)),
                length(given.get("hitRadius")));
    }

    private List<Integer> collidersOf(Field spring, Field allGroups) {
        List<Integer> own = new ArrayList<>();
        for (Field group : spring.get("colliderGroups").items()) {
            orLeaveOut(() -> {
                List<Integer> members = groups.get(group.indexIn(allGroups));
                spend(group, members.size());
                own.addAll(members);
            });
        }
        return List.copyOf(own);
    }

    private List<Integer> newGroup() {
        List<Integer> members = new ArrayList<>();
        groups.add(members);
        return members;
    }

    private int add(SpringCollider collider) {
        colliders.add(collider);
        return colliders.size() - 1;
    }

    private void add(Field place, SpringJoint joint) {
        spend(place, joint.colliders().size());
        swinging.set(joint.joint());
        joints.add(joint);
    }

    private void spend(Field place, int count) {
        if (pairs + count > SizeLimit.SPRING_PAIRS.most()) {
            throw place.error(SizeLimit.SPRING_PAIRS.refusal(pairs + count));
        }
        pairs += count;
    }

    private int center(Field spring) {
        return isNone(spring.get("center")) ? Skeleton.NONE : joint(spring.get("center"));
    }

    private static boolean isNone(Field node) {
        return !node.exists() || (node.json().isInt() && node.json().intValue() == -1);
    }

    private int joint(Field node) {
        int joint = tree.joint(node.indexIn(nodes));
        if (joint == Skeleton.NONE) {
            throw node.error("node " + node.count() + " is not in the scene");
        }
        return joint;
    }

    private static float length(Field value) {
        return Math.max(0, value.number(0));
    }

    private static Vector3f point(Field value) {
        return new Vector3f(value.floats(0, 0, 0));
    }

    private static Vector3f oldVector(Field value) {
        return new Vector3f(
                value.get("x").number(0),
                value.get("y").number(0),
                value.get("z").number(0));
    }
}
