package dev.sinew.retarget;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Leg;
import dev.sinew.legs.Legs;
import dev.sinew.skeleton.MeshSource;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Decides which of the source's joints each of the character's follows. */
final class Pairing {
    private static final Pattern SIDE = Pattern.compile("left|right|Left|Right");
    private static final Map<String, String> OTHER_SIDE =
            Map.of("left", "right", "right", "left", "Left", "Right", "Right", "Left");

    private final Performer source;
    private final Performer target;
    private final boolean mirror;
    private final Map<Integer, JointPair> pairs = new TreeMap<>();

    private Pairing(Performer source, Performer target, boolean mirror) {
        this.source = source;
        this.target = target;
        this.mirror = mirror;
    }

    /** The pairs in the order of the character's joints, so parents come first. */
    static List<JointPair> of(Performer source, Performer target, boolean mirror) {
        Pairing pairing = new Pairing(source, target, mirror);
        if (source.body != null && target.body != null) {
            pairing.pairSlots(source.body, target.body);
            pairing.pairTrunk(source.body, target.body);
        } else {
            pairing.pair(Performer.HIPS, target.hips(), source.hips());
        }
        Anatomy from = anatomy(source, target), to = anatomy(target, source);
        if (from != null && to != null) {
            pairing.pairAnatomies(from, to);
        }
        pairing.pairChains();
        if (!mirror) {
            pairing.pairNamesakes();
        }
        return List.copyOf(pairing.pairs.values());
    }

    /** The parts by which one side is paired with the other; null where hand-written maps say all. */
    static @Nullable Anatomy anatomy(Performer one, Performer other) {
        if (other.isFoundCreature() && one.anatomy == null) {
            return Anatomy.find(one.skeleton()).orElse(null);
        }
        return one.anatomy;
    }

    private void pairAnatomies(Anatomy from, Anatomy to) {
        if (!from.tail().isEmpty()) {
            spread("tail", array(Stream.of(), from.tail()), array(Stream.of(), to.tail()), 0);
        }
        if (source.body != null && target.body != null) {
            return;
        }
        spread("spine", array(Stream.of(from.hips()), from.spine()), array(Stream.of(to.hips()), to.spine()), 1);
        spread("neck", array(Stream.of(from.chest()), from.neck()), array(Stream.of(to.chest()), to.neck()), 1);
        Legs leaders = from.legs(), legs = to.legs();
        if (from.legCount() != to.legCount() && !(hasOwnChains(source) && hasOwnChains(target))) {
            throw new InputException(
                    (source.body == null ? "the source" : "the character") + " is no humanoid. The source has "
                            + from.legCount() + " legs and the character " + to.legCount()
                            + ", so its gait does not fit. Take a source with " + to.legCount()
                            + ", or name the parts that are to follow"
                            + " each other under \"chains\" in a map for each, as in {\"tail\": [\"<first joint>\", \"<last joint>\"]}.");
        }
        if (leaders != null && legs != null && leaders.count() == legs.count()) {
            for (int i = 0; i < legs.count(); i++) {
                String part = (i % 2 == 0 ? "leftLeg" : "rightLeg") + (i / 2 + 1);
                pairLeg(part, leaders, leaders.get(mirror ? i ^ 1 : i), legs, legs.get(i));
            }
        }
    }

    private static boolean hasOwnChains(Performer performer) {
        return performer.chains.keySet().stream().anyMatch(name -> !name.equals(Performer.HIPS));
    }

    private static int[] array(Stream<Integer> first, List<Integer> rest) {
        return Stream.concat(first, rest.stream()).mapToInt(Integer::intValue).toArray();
    }

    /** A bone with no match goes halfway between its neighbours' leaders or, at the top, stays with the trunk. */
    private void pairLeg(String part, Legs from, Leg leader, Legs to, Leg leg) {
        int[] joints = leg.joints(), theirs = leader.joints();
        int[] leaders =
                Arrays.stream(joints).map(joint -> namesakeIn(leader, joint)).toArray();
        if (Arrays.stream(leaders).anyMatch(joint -> joint == Skeleton.NONE)) {
            leaders = Arrays.stream(LegMatch.leaders(from, leader, to, leg))
                    .map(index -> index < 0 ? Skeleton.NONE : theirs[index])
                    .toArray();
        }
        int above = Skeleton.NONE;
        for (int i = 0; i < joints.length; i++) {
            if (leaders[i] != Skeleton.NONE) {
                above = leaders[i];
                pair(part, joints[i], above);
            } else if (above != Skeleton.NONE) {
                int next = Arrays.stream(leaders)
                        .skip(i)
                        .filter(joint -> joint != Skeleton.NONE)
                        .findFirst()
                        .orElse(above);
                pairs.put(joints[i], new JointPair(part, joints[i], above, next, 0.5f));
            }
        }
    }

    /** The source's joint of the same name, if it is in line with that leg. */
    private int namesakeIn(Leg leader, int joint) {
        Skeleton from = source.skeleton();
        String name = target.skeleton().name(joint);
        int namesake = from.names().indexOf(name);
        boolean inLine = namesake >= 0
                && namesake == from.names().lastIndexOf(name)
                && (from.isAncestor(namesake, leader.foot) || from.isAncestor(leader.hip, namesake));
        return inLine ? namesake : Skeleton.NONE;
    }

    private void pair(String part, int joint, int leader) {
        pairs.put(joint, new JointPair(part, joint, leader, leader, 0));
    }

    private void pairSlots(Humanoid from, Humanoid to) {
        to.joints().forEach((slot, joint) -> {
            Slot leader = mirror ? slot.mirror() : slot;
            if (from.has(leader) && !isStub(from, leader)) {
                pair(slot.key(), joint, from.joint(leader));
            }
        });
    }

    /** A finger of one joint is a capture system's marker for the hand's direction, and its motion is noise. */
    private static boolean isStub(Humanoid body, Slot slot) {
        Slot finger = fingerOf(slot);
        return finger != null
                && body.joints().keySet().stream().noneMatch(other -> other != slot && fingerOf(other) == finger);
    }

    /** The first slot of the finger that this one is part of; null for any other part. */
    static @Nullable Slot fingerOf(Slot slot) {
        Slot parent = slot.parent();
        return parent == null ? null : parent.on(Slot.Side.LEFT) == Slot.LEFT_HAND ? slot : fingerOf(parent);
    }

    /** Spines and necks are paired as chains, so that the joints that carry the arms follow each other. */
    private void pairTrunk(Humanoid from, Humanoid to) {
        int fromChest = chest(from), toChest = chest(to);
        if (fromChest != Skeleton.NONE && toChest != Skeleton.NONE) {
            pairBelow("spine", from.joint(Slot.HIPS), fromChest, to.joint(Slot.HIPS), toChest);
            pairBelow("neck", fromChest, from.joint(Slot.HEAD), toChest, to.joint(Slot.HEAD));
            int[] trunk = to.skeleton().chain(to.joint(Slot.HIPS), toChest);
            if (isRigid(to, trunk)) {
                // The middle of a bent spine lies along its chord.
                int[] leaders = from.skeleton().chain(from.joint(Slot.HIPS), fromChest);
                for (int joint : trunk) {
                    pair(Objects.requireNonNull(pairs.get(joint)).part(), joint, leaders[leaders.length / 2]);
                }
            }
        }
    }

    /** Whether the trunk's mesh is one piece on the hips, which a bending spine would take head and arms away from. */
    private static boolean isRigid(Humanoid body, int[] trunk) {
        return trunk.length > 1
                && carriesMesh(body, trunk[0])
                && Arrays.stream(trunk).skip(1).noneMatch(joint -> carriesMesh(body, joint));
    }

    /** Itself, or by a child that leads to no other part of the body. */
    private static boolean carriesMesh(Humanoid body, int joint) {
        Skeleton skeleton = body.skeleton();
        MeshSource mesh = skeleton.hints().mesh().orElse(null);
        return mesh != null
                && (mesh.holdsSkin(joint)
                        || Arrays.stream(skeleton.children(joint))
                                .filter(child -> body.joints().values().stream()
                                        .noneMatch(part -> part == child || skeleton.isAncestor(child, part)))
                                .anyMatch(mesh::holdsSkin));
    }

    /** Where the arms leave the way from hips to head; {@link Skeleton#NONE} if the trunk is not in one piece. */
    static int chest(Humanoid body) {
        Skeleton skeleton = body.skeleton();
        int chest = skeleton.commonAncestor(body.joint(Slot.LEFT_UPPER_ARM), body.joint(Slot.HEAD));
        int hips = body.joint(Slot.HIPS), head = body.joint(Slot.HEAD);
        if (chest != head && (chest == hips || skeleton.isAncestor(hips, chest))) {
            return chest;
        }
        // Arms that hang loose are held by the highest joint of the chest.
        return Stream.of(Slot.UPPER_CHEST, Slot.CHEST, Slot.SPINE)
                .map(body::joint)
                .filter(joint ->
                        joint != Skeleton.NONE && skeleton.isAncestor(hips, joint) && skeleton.isAncestor(joint, head))
                .findFirst()
                .orElse(Skeleton.NONE);
    }

    /** Pairs two chains whose first joints are paired already. */
    private void pairBelow(String part, int fromTop, int fromEnd, int toTop, int toEnd) {
        spread(
                part,
                source.skeleton().chain(fromTop, fromEnd),
                target.skeleton().chain(toTop, toEnd),
                1);
    }

    private void pairChains() {
        target.chains.forEach((name, joints) -> {
            String wanted = mirror ? SIDE.matcher(name).replaceAll(side -> OTHER_SIDE.get(side.group())) : name;
            int[] leaders = source.chains.get(wanted);
            if (leaders == null) {
                throw new InputException("the source has no chain \"" + wanted + "\" for the character's to follow."
                        + " Name it in the source's map, or take it out of the character's.");
            }
            spread(name, leaders, joints, 0);
        });
    }

    /** The ends follow the ends, and each joint between them follows the source's at the same share of the length. */
    private void spread(String part, int[] leaders, int[] joints, int first) {
        if (joints.length <= first) {
            return;
        }
        float[] from = shares(source.reference(), leaders), to = shares(target.reference(), joints);
        for (int i = first; i < joints.length; i++) {
            Slot slot = target.body == null ? null : target.body.slotOf(joints[i]);
            String name = slot != null && first > 0 ? slot.key() : part;
            if (leaders.length == joints.length || leaders.length == 1 || i == 0) {
                pair(name, joints[i], leaders[Math.min(i, leaders.length - 1)]);
            } else if (i == joints.length - 1) {
                pair(name, joints[i], leaders[leaders.length - 1]);
            } else {
                int below = 0;
                while (below < leaders.length - 2 && from[below + 1] < to[i]) {
                    below++;
                }
                float span = from[below + 1] - from[below];
                float share = span > 0 ? (to[i] - from[below]) / span : 1;
                pairs.put(joints[i], new JointPair(name, joints[i], leaders[below], leaders[below + 1], share));
            }
        }
    }

    /** How far along the chain each joint's bone has its middle, with the first at 0 and the last at 1. */
    private static float[] shares(Pose pose, int[] chain) {
        int count = chain.length;
        float[] starts = new float[count + 1];
        for (int i = 1; i < count; i++) {
            starts[i] = starts[i - 1]
                    + pose.modelPosition(chain[i], new Vector3f())
                            .distance(pose.modelPosition(chain[i - 1], new Vector3f()));
        }
        // The last bone's end is not known, so it is given the mean length.
        starts[count] = starts[count - 1] * count / Math.max(1, count - 1);
        float[] shares = new float[count];
        float whole = starts[count - 1] + starts[count] - starts[1];
        for (int i = 1; i < count; i++) {
            shares[i] = whole > 0 ? (starts[i] + starts[i + 1] - starts[1]) / whole : (float) i / (count - 1);
        }
        return shares;
    }

    /** Twist bones, tails and props of rigs from one family: the same name, hanging from joints that are paired. */
    private void pairNamesakes() {
        Skeleton from = source.skeleton(), to = target.skeleton();
        for (int joint = 0; joint < to.jointCount(); joint++) {
            JointPair above = pairs.get(to.parent(joint));
            String name = to.name(joint);
            if (above == null || pairs.containsKey(joint) || name.isEmpty()) {
                continue;
            }
            int[] namesakes = Arrays.stream(from.children(above.source()))
                    .filter(child -> from.name(child).equals(name))
                    .toArray();
            if (namesakes.length == 1) {
                pair("same name", joint, namesakes[0]);
            }
        }
    }
}
