package dev.sinew.editor.scene;

import dev.sinew.io.Model;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Skeletons with no mesh, in metres, which the page draws as solid figures. */
final class Figures {
    private Figures() {}

    /** Two arms on the ground: one of two links, and one of eight. */
    static Model arms() {
        Skeleton.Builder bones = Skeleton.builder();
        int shoulder = bones.add("shoulder", bones.add("twoLinkStand", Skeleton.NONE, -0.9f, 0, 0), 0, 0.2f, 0);
        bones.add("wrist", bones.add("elbow", shoulder, 0, 0.55f, 0), 0, 0.5f, 0);
        int last = bones.add("chainStand", Skeleton.NONE, 0.35f, 0, 0);
        last = chain(bones, "link", last, 8, new Vector3f(0, 0.17f, 0));
        bones.add("chainTip", last, 0, 0.17f, 0);
        return Model.of("playground.glb", bones.build(), List.of());
    }

    /** Four legs, a neck and a long tail with fins. */
    static Model lizard() {
        Skeleton.Builder bones = Skeleton.builder();
        int hips = bones.add("pelvis", Skeleton.NONE, 0, 0.42f, 0);
        int chest = chain(bones, "back", hips, 3, new Vector3f(0, 0.01f, 0.2f));
        bones.add("snout", chain(bones, "neck", chest, 3, new Vector3f(0, 0.08f, 0.11f)), 0, -0.03f, 0.2f);
        for (int side : new int[] {1, -1}) {
            leg(bones, side > 0 ? "hindLeft" : "hindRight", hips, side, 0.42f);
            leg(bones, side > 0 ? "foreLeft" : "foreRight", chest, side, 0.45f);
        }
        int tip = chain(bones, "tail", hips, 10, new Vector3f(0, 0, -0.14f));
        // A round tail would not show its twist.
        for (int side : new int[] {1, -1}) {
            bones.add(side > 0 ? "finLeft" : "finRight", tip, 0.16f * side, 0, -0.08f);
        }
        return Model.of("lizard.glb", bones.build(), List.of());
    }

    /** A flat figure in the XY plane, with a pistol at the end of its arm. */
    static Model gunner() {
        Skeleton.Builder bones = Skeleton.builder();
        int waist = bones.add("waist", Skeleton.NONE, 0, 0.9f, 0);
        int collar = bones.add("collar", bones.add("ribs", waist, -0.01f, 0.26f, 0), 0.02f, 0.26f, 0);
        bones.add("crown", bones.add("skull", collar, 0.01f, 0.12f, 0), 0.02f, 0.17f, 0);
        for (int side : new int[] {1, -1}) {
            String name = side > 0 ? "front" : "back";
            int knee = bones.add(name + "Knee", waist, 0.04f + 0.13f * side, -0.42f, 0);
            bones.add(name + "Toe", bones.add(name + "Ankle", knee, 0.07f * side - 0.07f, -0.43f, 0), 0.15f, -0.02f, 0);
        }
        int elbow = bones.add("elbow", bones.add("shoulder", collar, 0, -0.04f, 0), 0.22f, -0.22f, 0);
        bones.add("muzzle", bones.add("gun", elbow, 0.28f, 0.08f, 0), 0.24f, 0, 0);
        return Model.of("gunner.glb", bones.build(), List.of());
    }

    /** Eight legs round a body. */
    static Model spider() {
        Skeleton.Builder bones = Skeleton.builder();
        int body = bones.add("body", Skeleton.NONE, 0, 0.5f, 0);
        bones.add("eyes", body, 0, 0.03f, 0.26f);
        chain(bones, "abdomen", body, 2, new Vector3f(0, 0.05f, -0.2f));
        for (int side : new int[] {1, -1}) {
            for (int i = 1; i <= 4; i++) {
                Vector3f out = new Vector3f(side, 0, 0.7f * (2.5f - i)).normalize();
                String name = (side > 0 ? "left" : "right") + i;
                int hip = bones.add(name + "Hip", body, 0.15f * out.x, 0, 0.15f * out.z);
                int knee = bones.add(name + "Knee", hip, 0.36f * out.x, 0.14f, 0.36f * out.z);
                bones.add(name + "Foot", knee, 0.16f * out.x, -0.64f, 0.16f * out.z);
            }
        }
        return Model.of("spider.glb", bones.build(), List.of());
    }

    private static void leg(Skeleton.Builder bones, String name, int parent, int side, float height) {
        int hip = bones.add(name + "Hip", parent, 0.1f * side, -0.02f, 0);
        int knee = bones.add(name + "Knee", hip, 0.17f * side, -0.12f, 0.06f);
        int foot = bones.add(name + "Foot", knee, 0.02f * side, 0.17f - height, -0.08f);
        bones.add(name + "Toe", foot, 0.02f * side, -0.01f, 0.12f);
    }

    /** Adds joints that are numbered from 1, and returns the last. */
    private static int chain(Skeleton.Builder bones, String name, int parent, int count, Vector3fc step) {
        int last = parent;
        for (int i = 1; i <= count; i++) {
            last = bones.add(name + i, last, step.x(), step.y(), step.z());
        }
        return last;
    }
}
