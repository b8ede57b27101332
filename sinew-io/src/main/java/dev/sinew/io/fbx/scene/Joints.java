package dev.sinew.io.fbx.scene;

import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * The joints that stand for a scene's nodes. Joints inherit scale as matrices do, and FBX has two other ways.
 *
 * <p>Write a node's transform in the scene as U · S(σ), with σ the scale along its own axes. A child that inherits in
 * another way is U · T(σ t) · R · S(σ'), where σ' is its own scale times σ, or times the part of σ that the parent
 * inherited. If σ is the same on all axes it commutes with R, and the child is a plain joint of scale σ' / σ. If not,
 * the parent is split: its joint is U, and a helper joint below it has S(σ), its mesh and its other children.
 */
public final class Joints {
    /** What a helper's name adds to its node's. */
    public static final String HELPER_SUFFIX = "_scale";

    /** Axes whose scales differ by less than this share are taken as equal: exporters leave that much rounding. */
    private static final float EVEN = 1e-4f;

    /** A smaller scale cannot be divided out of a child. */
    private static final float LEAST_SCALE = 1e-6f;

    private static final Curve ONE = Locals.IDENTITY.scale();

    private final List<SceneNode> nodes;
    private final Map<Element, Integer> indices = new HashMap<>();
    private final BitSet split;
    private final int[] joints;
    private final List<Locals> rest;
    private final Skeleton skeleton;

    /** {@code poses} has the nodes' transforms in the static pose, and then in each take. */
    public Joints(List<SceneNode> nodes, List<List<Locals>> poses) {
        this.nodes = nodes;
        split = needHelpers(nodes, poses);
        SizeLimit.JOINTS.check(nodes.size() + (long) split.cardinality());
        joints = new int[nodes.size()];
        for (int node = 0, next = 0; node < joints.length; next += split.get(node++) ? 2 : 1) {
            joints[node] = next;
            indices.put(nodes.get(node).element(), node);
        }
        rest = ofJoints(poses.get(0), new MemoryBudget("its nodes"));
        Skeleton.Builder builder = Skeleton.builder();
        for (int node = 0; node < joints.length; node++) {
            String name = nodes.get(node).element().name();
            add(builder, name, parentJoint(node), rest.get(joints[node]));
            if (split.get(node)) {
                add(builder, name + HELPER_SUFFIX, joints[node], rest.get(joints[node] + 1));
            }
        }
        skeleton = builder.build();
    }

    private static BitSet needHelpers(List<SceneNode> nodes, List<List<Locals>> poses) {
        BitSet uneven = new BitSet(), inheritsUneven = new BitSet(), split = new BitSet();
        for (int node = 0; node < nodes.size(); node++) {
            int parent = nodes.get(node).parent();
            SceneNode.Inheritance inheritance = nodes.get(node).inheritance();
            if (inheritance != SceneNode.Inheritance.FULL) {
                inheritsUneven.set(
                        node, (inheritance == SceneNode.Inheritance.BY_AXIS ? uneven : inheritsUneven).get(parent));
                split.set(parent, uneven.get(parent));
            }
            int index = node;
            uneven.set(
                    node,
                    inheritsUneven.get(node)
                            || poses.stream()
                                    .anyMatch(pose -> !isEven(pose.get(index).scale())));
        }
        return split;
    }

    private static boolean isEven(Curve scale) {
        float[] values = scale.values();
        for (int at = 0; at < values.length; at += 3) {
            float size = Math.abs(values[at]);
            if (size < LEAST_SCALE
                    || Math.max(Math.abs(values[at + 1] - values[at]), Math.abs(values[at + 2] - values[at]))
                            > EVEN * size) {
                return false;
            }
        }
        return true;
    }

    private static void add(Skeleton.Builder builder, String name, int parent, Locals rest) {
        builder.add(
                name,
                parent,
                rest.translation().vector(0, new Vector3f()),
                rest.rotation().rotation(0, new Quaternionf()),
                rest.scale().vector(0, new Vector3f()));
    }

    private int parentJoint(int node) {
        int parent = nodes.get(node).parent();
        if (parent == Skeleton.NONE) {
            return Skeleton.NONE;
        }
        return nodes.get(node).inheritance() == SceneNode.Inheritance.FULL ? scaledJoint(parent) : joints[parent];
    }

    /** Without hints. */
    public Skeleton skeleton() {
        return skeleton;
    }

    public List<SceneNode> nodes() {
        return nodes;
    }

    /** Its index among the nodes, or {@link Skeleton#NONE}. */
    public int node(Element element) {
        return indices.getOrDefault(element, Skeleton.NONE);
    }

    /** The joint that has the node's name. */
    public int joint(int node) {
        return joints[node];
    }

    /** The joint that has the node's whole transform, and so its mesh and its share of a skin. */
    public int scaledJoint(int node) {
        return split.get(node) ? joints[node] + 1 : joints[node];
    }

    /** The static pose, by joint. */
    public List<Locals> rest() {
        return rest;
    }

    /** From the transforms of the nodes to those of the joints. A curve that needs no change is the same object. */
    public List<Locals> ofJoints(List<Locals> ofNodes, MemoryBudget memory) {
        List<Locals> all = new ArrayList<>();
        Curve[] inherited = new Curve[nodes.size()], total = new Curve[nodes.size()];
        for (int node = 0; node < nodes.size(); node++) {
            Locals own = ofNodes.get(node);
            int parent = nodes.get(node).parent();
            inherited[node] = inherited(node, inherited, total);
            total[node] = combine(own.scale(), inherited[node], Vector3f::mul, memory);
            Curve translation = own.translation(), scale = own.scale();
            if (nodes.get(node).inheritance() != SceneNode.Inheritance.FULL) {
                if (split.get(parent)) {
                    translation = combine(translation, total[parent], Vector3f::mul, memory);
                    scale = total[node];
                } else if (nodes.get(node).inheritance() == SceneNode.Inheritance.NOT_PARENTS) {
                    scale = combine(total[node], total[parent], Joints::divide, memory);
                }
            }
            all.add(new Locals(translation, own.rotation(), split.get(node) ? residue(node, total, memory) : scale));
            if (split.get(node)) {
                all.add(new Locals(Locals.IDENTITY.translation(), Locals.IDENTITY.rotation(), total[node]));
            }
        }
        return all;
    }

    /** The inverse of {@link #ofJoints}. A helper's translation and rotation have no place in a node. */
    public List<Locals> ofNodes(List<Locals> ofJoints, MemoryBudget memory) {
        List<Locals> all = new ArrayList<>();
        Curve[] inherited = new Curve[nodes.size()], total = new Curve[nodes.size()];
        for (int node = 0; node < nodes.size(); node++) {
            Locals own = ofJoints.get(joints[node]);
            int parent = nodes.get(node).parent();
            boolean full = nodes.get(node).inheritance() == SceneNode.Inheritance.FULL;
            Curve translation = own.translation();
            inherited[node] = inherited(node, inherited, total);
            total[node] = split.get(node)
                    ? combine(ofJoints.get(joints[node] + 1).scale(), own.scale(), Vector3f::mul, memory)
                    : own.scale();
            if (!full && split.get(parent)) {
                translation = combine(translation, total[parent], Joints::divide, memory);
            } else if (!full) {
                total[node] = combine(total[node], total[parent], Vector3f::mul, memory);
            }
            all.add(new Locals(
                    translation, own.rotation(), combine(total[node], inherited[node], Joints::divide, memory)));
        }
        return all;
    }

    private Curve inherited(int node, Curve[] inherited, Curve[] total) {
        return switch (nodes.get(node).inheritance()) {
            case FULL -> ONE;
            case BY_AXIS -> total[nodes.get(node).parent()];
            case NOT_PARENTS -> inherited[nodes.get(node).parent()];
        };
    }

    /** The scale of a split node's own joint, which cancels that of a parent that has no helper to hold it. */
    private Curve residue(int node, Curve[] total, MemoryBudget memory) {
        int parent = nodes.get(node).parent();
        boolean cancels = nodes.get(node).inheritance() != SceneNode.Inheritance.FULL && !split.get(parent);
        return cancels ? combine(ONE, total[parent], Joints::divide, memory) : ONE;
    }

    /** What is divided by nothing stays as it is. */
    private static Vector3f divide(Vector3f a, Vector3f b) {
        return a.div(b.x == 0 ? 1 : b.x, b.y == 0 ? 1 : b.y, b.z == 0 ? 1 : b.z);
    }

    /** A product or quotient, with a key wherever either curve has one. */
    private static Curve combine(Curve a, Curve b, BinaryOperator<Vector3f> operation, MemoryBudget memory) {
        if (b.equals(ONE)) {
            return a;
        }
        KeyTimes times = union(a.times(), b.times());
        memory.spend(4L * Float.BYTES * times.count());
        float[] values = new float[3 * times.count()];
        Vector3f first = new Vector3f(), second = new Vector3f();
        for (int key = 0; key < times.count(); key++) {
            Vector3f result = operation.apply(a.vector(times.time(key), first), b.vector(times.time(key), second));
            values[3 * key] = result.x;
            values[3 * key + 1] = result.y;
            values[3 * key + 2] = result.z;
        }
        return Curve.ofVectors(times, Interpolation.LINEAR, values);
    }

    private static KeyTimes union(KeyTimes a, KeyTimes b) {
        if (a.equals(b) || a.count() == 1 || b.count() == 1) {
            return a.count() == 1 ? b : a;
        }
        return KeyTimes.union(List.of(a, b));
    }
}
