package dev.sinew.io.mannequin;

import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The mannequin's joints in a T-pose, none of them turned, to which a scene may add nodes of its own. */
final class Bones {
    static final Vector3fc PELVIS = new Vector3f(0, 0.96f, 0);
    static final Vector3fc HIP = new Vector3f(0.088f, 0.92f, 0);
    // The knee lies a little forward and the elbow a little back, which shows any solver the way that they bend.
    static final Vector3fc KNEE = new Vector3f(0.088f, 0.5f, 0.005f);
    static final Vector3fc ANKLE = new Vector3f(0.088f, 0.08f, -0.015f);
    static final Vector3fc TOES = new Vector3f(0.088f, 0.022f, 0.115f);
    static final Vector3fc TOE_TIP = new Vector3f(0.088f, 0.022f, 0.185f);
    static final Vector3fc SHOULDER = new Vector3f(0.182f, 1.415f, -0.015f);
    static final Vector3fc ELBOW = new Vector3f(0.467f, 1.415f, -0.023f);
    static final Vector3fc WRIST = new Vector3f(0.712f, 1.415f, -0.015f);
    static final Vector3fc EYE = new Vector3f(0.031f, 1.645f, 0.076f);

    private final Skeleton.Builder builder = Skeleton.builder();
    private final List<String> names = new ArrayList<>();
    private final List<Vector3fc> positions = new ArrayList<>();

    Bones() {
        addTop("root", new Vector3f());
        add("hips", "root", PELVIS);
        add("spine", "hips", new Vector3f(0, 1.06f, -0.005f));
        add("chest", "spine", new Vector3f(0, 1.18f, -0.005f));
        add("upperChest", "chest", new Vector3f(0, 1.31f, -0.01f));
        add("neck", "upperChest", new Vector3f(0, 1.48f, -0.02f));
        add("head", "neck", new Vector3f(0, 1.575f, -0.005f));
        add("headTip", "head", new Vector3f(0, 1.75f, -0.005f));
        for (Side side : Side.values()) {
            add(side.of("Eye"), "head", side.of(EYE));
            addArm(side);
            addLeg(side);
        }
    }

    /** Adds a node with no parent. */
    void addTop(String name, Vector3fc position) {
        add(name, Skeleton.NONE, position, new Quaternionf());
    }

    /** Adds a node at a position in model space. */
    void add(String name, String parent, Vector3fc position) {
        add(name, parent, position, new Quaternionf());
    }

    /** Adds a turned node, which must stay a leaf. */
    void add(String name, String parent, Vector3fc position, Quaternionfc rotation) {
        add(name, names.indexOf(parent), position, rotation);
    }

    Skeleton skeleton() {
        return builder.build();
    }

    private void add(String name, int parent, Vector3fc position, Quaternionfc rotation) {
        Vector3f offset = new Vector3f(position).sub(parent == Skeleton.NONE ? new Vector3f() : positions.get(parent));
        builder.add(name, parent, offset, rotation, new Vector3f(1));
        names.add(name);
        positions.add(position);
    }

    private void addArm(Side side) {
        add(side.of("Shoulder"), "upperChest", side.of(new Vector3f(0.03f, 1.425f, -0.005f)));
        add(side.of("UpperArm"), side.of("Shoulder"), side.of(SHOULDER));
        add(side.of("LowerArm"), side.of("UpperArm"), side.of(ELBOW));
        add(side.of("Hand"), side.of("LowerArm"), side.of(WRIST));
        addFinger(side, Finger.THUMB);
        Finger.LONG.forEach(finger -> addFinger(side, finger));
    }

    private void addFinger(Side side, Finger finger) {
        for (int i = 0; i < 4; i++) {
            String parent = i == 0 ? "Hand" : finger.joint(i - 1);
            add(side.of(finger.joint(i)), side.of(parent), side.of(finger.position(i)));
        }
    }

    private void addLeg(Side side) {
        add(side.of("UpperLeg"), "hips", side.of(HIP));
        add(side.of("LowerLeg"), side.of("UpperLeg"), side.of(KNEE));
        add(side.of("Foot"), side.of("LowerLeg"), side.of(ANKLE));
        add(side.of("Toes"), side.of("Foot"), side.of(TOES));
        add(side.of("ToesTip"), side.of("Toes"), side.of(TOE_TIP));
    }
}
