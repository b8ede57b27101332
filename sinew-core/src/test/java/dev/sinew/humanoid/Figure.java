package dev.sinew.humanoid;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A test body in a T-pose, 1.75 tall and facing +Z, built from one rig's names. In a name, % stands for the side. */
final class Figure {
    final Map<Slot, Integer> expected = new EnumMap<>(Slot.class);
    final Skeleton skeleton;
    private final Skeleton.Builder builder = Skeleton.builder();
    private final List<Vector3f> places = new ArrayList<>();
    private final List<Quaternionf> rolls = new ArrayList<>();
    private final Random random = new Random(7);

    /**
     * @param names left, right, hips, spine, neck, head, clavicle, upper arm, forearm, hand, thigh, shin, foot, toes;
     *     then, if wanted, twist bones inside the upper arm and the forearm
     */
    Figure(String names, Quaternionf turn, Vector3f scale, float kneeInwards) {
        String[] n = names.split(",", -1);
        builder.add("scene", Skeleton.NONE, new Vector3f(), turn, scale);
        places.add(new Vector3f());
        rolls.add(new Quaternionf());
        int hips = add(Slot.HIPS, n[2], 0, 0, 1, 0);
        int spine = add(Slot.SPINE, n[3], hips, 0, 1.25f, 0);
        add(Slot.HEAD, n[5], add(Slot.NECK, n[4], spine, 0, 1.48f, 0), 0, 1.57f, 0);
        for (Side side : List.of(Side.RIGHT, Side.LEFT)) {
            float x = side == Side.LEFT ? 1 : -1;
            String[] s = names.replace("%", n[side == Side.LEFT ? 0 : 1]).split(",", -1);
            int joint = add(Slot.LEFT_SHOULDER.on(side), s[6], spine, 0.03f * x, 1.42f, 0);
            joint = add(Slot.LEFT_UPPER_ARM.on(side), s[7], joint, 0.18f * x, 1.42f, 0);
            joint = s.length > 14 ? add(null, s[14], joint, 0.32f * x, 1.42f, 0) : joint;
            joint = add(Slot.LEFT_LOWER_ARM.on(side), s[8], joint, 0.46f * x, 1.42f, 0);
            joint = s.length > 14 ? add(null, s[15], joint, 0.59f * x, 1.42f, 0) : joint;
            joint = add(Slot.LEFT_HAND.on(side), s[9], joint, 0.72f * x, 1.42f, 0);
            add(null, "", joint, 0.8f * x, 1.42f, 0);
            joint = add(Slot.LEFT_UPPER_LEG.on(side), s[10], hips, 0.1f * x, 0.94f, 0);
            joint = add(Slot.LEFT_LOWER_LEG.on(side), s[11], joint, (0.1f - kneeInwards) * x, 0.51f, -kneeInwards / 2);
            joint = add(Slot.LEFT_FOOT.on(side), s[12], joint, 0.1f * x, 0.08f, 0);
            add(Slot.LEFT_TOES.on(side), s[13], joint, 0.1f * x, 0.02f, 0.14f);
            add(null, "ik_foot_" + n[side == Side.LEFT ? 0 : 1], 0, 0.1f * x, 0.08f, 0);
        }
        skeleton = builder.build();
    }

    Figure(String names) {
        this(names, new Quaternionf(), new Vector3f(1), 0);
    }

    /** With more joints: on the left hand, one chain for each list of names, from the thumb to the little finger. */
    Skeleton withFingers(List<List<String>> fingers) {
        for (int finger : new int[] {3, 0, 4, 2, 1}) {
            int joint = expected.get(Slot.LEFT_HAND);
            for (int i = 0; finger < fingers.size() && i < fingers.get(finger).size(); i++) {
                float x = (finger == 0 ? 0.745f : 0.81f) + 0.03f * i;
                float z = finger == 0 ? 0.03f + 0.02f * i : 0.05f - 0.02f * finger;
                joint = add(null, fingers.get(finger).get(i), joint, x, 1.42f, z);
            }
        }
        return builder.build();
    }

    /** The same joints in the same places, with some slots hung from other joints. */
    Skeleton rehung(Map<Slot, Integer> parents) {
        Skeleton.Builder rebuilt = Skeleton.builder();
        int[] above =
                IntStream.range(0, skeleton.jointCount()).map(skeleton::parent).toArray();
        parents.forEach((slot, parent) -> above[expected.get(slot)] = parent);
        for (int joint = 0; joint < above.length; joint++) {
            Vector3f offset = new Vector3f(places.get(joint)).sub(places.get(Math.max(0, above[joint])));
            rebuilt.add(skeleton.name(joint), above[joint], offset.x, offset.y, offset.z);
        }
        return rebuilt.build();
    }

    /** Adds a joint at a place in the body's space, with its axes turned at random. */
    private int add(Slot slot, String name, int parent, float x, float y, float z) {
        Quaternionf roll =
                new Quaternionf().rotateXYZ(6 * random.nextFloat(), 6 * random.nextFloat(), 6 * random.nextFloat());
        Quaternionf undo = rolls.get(parent).conjugate(new Quaternionf());
        Vector3f offset = new Vector3f(x, y, z).sub(places.get(parent)).rotate(undo);
        int joint = builder.add(name, parent, offset, undo.mul(roll), new Vector3f(1));
        places.add(new Vector3f(x, y, z));
        rolls.add(roll);
        if (slot != null) {
            expected.put(slot, joint);
        }
        return joint;
    }
}
