package dev.sinew.rig;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** Skeletons for tests, and forward kinematics that shares no code with the library's. */
public final class Figures {
    public static final float ARM = 0.56f;
    public static final float LEG = 0.84f;

    private Figures() {}

    /** "root" and "hip" at the origin, "knee" at y = -0.5 and "ankle" at y = -1: joints 0 to 3. */
    public static Skeleton leg() {
        Skeleton.Builder leg = Skeleton.builder();
        int hip = leg.add("hip", leg.add("root", Skeleton.NONE, 0, 0, 0), 0, 0, 0);
        leg.add("ankle", leg.add("knee", hip, 0, -0.5f, 0), 0, -0.5f, 0);
        return leg.build();
    }

    /**
     * A 1.75 m person in a T-pose with unturned joints, named as the slots, facing +Z, with soles on y = 0. It has
     * "armature" above the hips, leaves named "...End", and a tail, "tail1" to "tail6". The left shoulder joint is at
     * (0.18, 1.42, 0), the left hip at (0.09, 0.92, 0) and the head at (0, 1.58, 0).
     */
    public static Skeleton person() {
        Skeleton.Builder body = Skeleton.builder();
        int hips = body.add("hips", body.add("armature", Skeleton.NONE, 0, 0, 0), 0, 0.98f, 0);
        int chest = body.add("chest", body.add("spine", hips, 0, 0.1f, 0), 0, 0.13f, 0);
        int upperChest = body.add("upperChest", chest, 0, 0.13f, 0);
        int head = body.add("head", body.add("neck", upperChest, 0, 0.14f, 0), 0, 0.1f, 0);
        body.add("headEnd", head, 0, 0.17f, 0);
        addArm(body, upperChest, "left", 1);
        addArm(body, upperChest, "right", -1);
        addLeg(body, hips, "left", 1);
        addLeg(body, hips, "right", -1);
        for (int i = 1, joint = hips; i <= 6; i++) {
            joint = body.add("tail" + i, joint, 0, 0, -0.12f);
        }
        return withSlots(body.build());
    }

    /** With every joint that is named as a slot hinted to be that slot. */
    public static Skeleton withSlots(Skeleton skeleton) {
        Map<String, Integer> slots = new HashMap<>();
        for (Slot slot : Slot.values()) {
            skeleton.find(slot.key()).forEach(joint -> slots.put(slot.key(), joint));
        }
        return skeleton.withHints(SkeletonHints.NONE.withSlots(slots));
    }

    private static void addArm(Skeleton.Builder body, int chest, String side, float x) {
        int shoulder = body.add(side + "Shoulder", chest, 0.03f * x, 0.08f, 0);
        int upper = body.add(side + "UpperArm", shoulder, 0.15f * x, 0, 0);
        int hand = body.add(side + "Hand", body.add(side + "LowerArm", upper, 0.3f * x, 0, 0), 0.26f * x, 0, 0);
        int joint = body.add(side + "ThumbMetacarpal", hand, 0.025f * x, -0.01f, 0.025f);
        for (String part : new String[] {"Proximal", "Distal", "End"}) {
            joint = body.add(side + "Thumb" + part, joint, 0.024f * x, -0.004f, 0.022f);
        }
        float z = 0.03f;
        for (String finger : new String[] {"Index", "Middle", "Ring", "Little"}) {
            joint = body.add(side + finger + "Proximal", hand, 0.09f * x, 0, z);
            joint = body.add(side + finger + "Intermediate", joint, 0.04f * x, 0, 0);
            joint = body.add(side + finger + "Distal", joint, 0.025f * x, 0, 0);
            body.add(side + finger + "End", joint, 0.02f * x, 0, 0);
            z -= 0.02f;
        }
    }

    private static void addLeg(Skeleton.Builder body, int hips, String side, float x) {
        int knee = body.add(side + "LowerLeg", body.add(side + "UpperLeg", hips, 0.09f * x, -0.06f, 0), 0, -0.43f, 0);
        int toes = body.add(side + "Toes", body.add(side + "Foot", knee, 0, -0.41f, 0), 0, -0.06f, 0.13f);
        body.add(side + "ToesEnd", toes, 0, 0, 0.07f);
    }

    /** Poses {@link #person} shifting about on the spot with bent knees and elbows, smoothly in time. */
    public static Pose sway(float time, Pose pose) {
        float wave = Trig.sin(2.5f * time), other = Trig.sin(1.7f * time + 1);
        pose.setToRest().setTranslation(1, new Vector3f(0.02f * wave, 0.95f + 0.005f * other, 0));
        turn(pose, "hips", 0, 0.1f * wave, 0);
        turn(pose, "chest", 0.08f * other, -0.1f * wave, 0);
        turn(pose, "head", 0.05f * wave, 0.1f * other, 0);
        turn(pose, "tail2", 0.2f + 0.1f * wave, 0.15f * other, 0);
        for (String side : new String[] {"left", "right"}) {
            float x = side.equals("left") ? 1 : -1;
            turn(pose, side + "UpperArm", 0.2f * wave * x, 0, -1.1f * x);
            turn(pose, side + "LowerArm", 0, -(0.7f + 0.2f * other) * x, 0);
            turn(pose, side + "Hand", 0.1f * wave, 0, 0.1f * x);
            turn(pose, side + "UpperLeg", -0.27f + 0.15f * wave * x, 0, 0);
            turn(pose, side + "LowerLeg", 0.53f + 0.05f * other, 0, 0);
            turn(pose, side + "Foot", -0.26f - 0.15f * wave * x, 0, 0);
        }
        return pose;
    }

    /** Sets a joint's local rotation from its axis times its angle. */
    public static void turn(Pose pose, String joint, float x, float y, float z) {
        pose.setRotation(pose.skeleton().joint(joint), Rotations.fromVector(new Vector3f(x, y, z), new Quaternionf()));
    }

    public static Quaternionf randomRotation(Random random) {
        return new Quaternionf(
                        (float) random.nextGaussian(), (float) random.nextGaussian(),
                        (float) random.nextGaussian(), (float) random.nextGaussian())
                .normalize();
    }

    /** The joint's model-space matrix, as JOML multiplies it out in doubles. */
    public static Matrix4d matrix(Pose pose, int joint) {
        Matrix4d matrix = new Matrix4d();
        float[] l = pose.locals();
        for (int above = joint; above != Skeleton.NONE; above = pose.skeleton().parent(above)) {
            int at = above * Pose.STRIDE;
            new Matrix4d()
                    .translationRotateScale(
                            l[at], l[at + 1], l[at + 2], l[at + 3], l[at + 4], l[at + 5], l[at + 6], l[at + 7],
                            l[at + 8], l[at + 9])
                    .mul(matrix, matrix);
        }
        return matrix;
    }

    /** The joint's model-space position, by {@link #matrix}. */
    public static Vector3f position(Pose pose, String joint) {
        return new Vector3f(matrix(pose, pose.skeleton().joint(joint)).getTranslation(new Vector3d()));
    }
}
