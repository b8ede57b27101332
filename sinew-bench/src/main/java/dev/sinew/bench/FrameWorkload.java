package dev.sinew.bench;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.crowd.Crowd;
import dev.sinew.crowd.Member;
import dev.sinew.gaze.LookAt;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * The character of the frame benchmarks: a 67-joint humanoid, a two-second clip at 30 keys a second that turns every
 * joint and moves the hips, and a rig of two legs, two arms and a three-bone look-at.
 */
final class FrameWorkload {
    static final int CHARACTERS = 64;
    static final float DT = 1 / 60f;
    static final List<Slot> TIPS = List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT, Slot.LEFT_HAND, Slot.RIGHT_HAND);

    private static final int KEYS = 61;

    final Skeleton skeleton = skeleton();
    final Humanoid body = Humanoid.detect(skeleton);
    final Clip clip = clip(skeleton);

    /** Where in the clip a character starts, in seconds. */
    float phase(int character) {
        return clip.duration() * (character % CHARACTERS) / CHARACTERS;
    }

    /** A character's goals: one for each of {@link #TIPS}, then the gaze's. They differ from character to character. */
    static Vector3f[] goals(int character) {
        Random random = new Random(character * 7919L);
        Vector3f[] goals = {
            new Vector3f(0.1f, 0.2f, 0.1f),
            new Vector3f(-0.1f, 0.2f, -0.1f),
            new Vector3f(0.25f, 1.2f, 0.3f),
            new Vector3f(-0.25f, 1.2f, 0.3f),
            new Vector3f(0.8f, 1.8f, 2)
        };
        for (Vector3f goal : goals) {
            goal.add(random.nextFloat(-0.05f, 0.05f), random.nextFloat(-0.05f, 0.05f), random.nextFloat(-0.05f, 0.05f));
        }
        return goals;
    }

    Rig rig(int character) {
        Rig rig = new Rig(body);
        Vector3f[] goals = goals(character);
        for (int limb = 0; limb < TIPS.size(); limb++) {
            rig.add(LimbIk.of(body, TIPS.get(limb)).target(Target.inWorld().position(goals[limb])));
        }
        rig.add(LookAt.of(body).bones(3).point(goals[TIPS.size()]));
        return rig;
    }

    /** A crowd of characters with the rigs, goals and phases of {@link #rig} and {@link #phase}. */
    Crowd crowd(int count) {
        Crowd crowd = new Crowd(RigDefinition.of(rig(0)), skeleton);
        for (int character = 0; character < count; character++) {
            Member member = crowd.join(clip);
            member.player().seek(phase(character));
            List<Target> targets = member.rig().targetsInUse();
            Vector3f[] goals = goals(character);
            for (int i = 0; i < goals.length; i++) {
                targets.get(i).position(goals[i]);
            }
        }
        return crowd;
    }

    private static Skeleton skeleton() {
        Skeleton.Builder body = Skeleton.builder();
        int root = body.add("Root", body.add("Armature", Skeleton.NONE, 0, 0, 0), 0, 0, 0);
        int hips = body.add("Hips", root, 0, 0.98f, 0);
        int chest =
                body.add("Spine2", body.add("Spine1", body.add("Spine", hips, 0, 0.1f, 0), 0, 0.13f, 0), 0, 0.13f, 0);
        body.add("HeadTop_End", body.add("Head", body.add("Neck", chest, 0, 0.14f, 0), 0, 0.1f, 0), 0, 0.17f, 0);
        addArm(body, chest, "Left", 1);
        addArm(body, chest, "Right", -1);
        addLeg(body, hips, "Left", 1);
        addLeg(body, hips, "Right", -1);
        return body.build();
    }

    private static void addArm(Skeleton.Builder body, int chest, String side, float x) {
        int arm = body.add(side + "Arm", body.add(side + "Shoulder", chest, 0.03f * x, 0.08f, 0), 0.15f * x, 0, 0);
        int hand = body.add(side + "Hand", body.add(side + "ForeArm", arm, 0.3f * x, 0, 0), 0.26f * x, 0, 0);
        float z = 0.05f;
        for (String finger : List.of("Thumb", "Index", "Middle", "Ring", "Pinky")) {
            int joint = body.add(side + "Hand" + finger + 1, hand, (finger.equals("Thumb") ? 0.03f : 0.09f) * x, 0, z);
            for (int bone = 2; bone <= 4; bone++) {
                joint = body.add(side + "Hand" + finger + bone, joint, 0.03f * x, 0, 0);
            }
            z -= 0.02f;
        }
    }

    private static void addLeg(Skeleton.Builder body, int hips, String side, float x) {
        int knee = body.add(side + "Leg", body.add(side + "UpLeg", hips, 0.09f * x, -0.06f, 0), 0, -0.43f, 0);
        int toes = body.add(side + "ToeBase", body.add(side + "Foot", knee, 0, -0.41f, 0), 0, -0.06f, 0.13f);
        body.add(side + "Toe_End", toes, 0, 0, 0.07f);
    }

    private static Clip clip(Skeleton skeleton) {
        KeyTimes times = KeyTimes.evenly(KEYS, 1 / 30.0);
        Clip.Builder clip = Clip.builder(skeleton, "move");
        Random random = new Random(2);
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            float phase = random.nextFloat(6.28f);
            float[] keys = new float[4 * KEYS];
            for (int key = 0; key < KEYS; key++) {
                Quaternionf turn = turn(skeleton.name(joint), (float) Math.sin(phase + 4 * Math.PI * key / (KEYS - 1)));
                System.arraycopy(new float[] {turn.x, turn.y, turn.z, turn.w}, 0, keys, 4 * key, 4);
            }
            clip.rotation(joint, times, keys);
        }
        int hips = skeleton.joint("Hips");
        float[] sway = new float[3 * KEYS];
        for (int key = 0; key < KEYS; key++) {
            sway[3 * key] = 0.03f * (float) Math.sin(4 * Math.PI * key / (KEYS - 1));
            sway[3 * key + 1] = new Pose(skeleton).translation(hips, new Vector3f()).y - 0.04f + sway[3 * key] / 2;
        }
        return clip.translation(hips, times, sway).build();
    }

    /** Knees and elbows swing about their hinges over a walk's range, and all else wobbles. */
    private static Quaternionf turn(String joint, float wave) {
        float side = joint.startsWith("Left") ? 1 : -1;
        return switch (joint.replaceFirst("Left|Right", "")) {
            case "UpLeg" -> new Quaternionf().rotationX(-0.2f + 0.4f * wave);
            case "Leg" -> new Quaternionf().rotationX(0.6f + 0.5f * wave);
            case "Arm" -> new Quaternionf().rotationXYZ(0.4f * wave, 0, -1.2f * side);
            case "ForeArm" -> new Quaternionf().rotationY(-side * (0.6f + 0.3f * wave));
            default -> new Quaternionf().rotationXYZ(0.03f * wave, -0.04f * wave, 0.02f * wave);
        };
    }
}
