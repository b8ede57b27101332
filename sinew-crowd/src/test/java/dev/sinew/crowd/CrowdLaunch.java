package dev.sinew.crowd;

import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Garbage;
import java.util.ArrayList;
import java.util.List;

/** Runs a crowd in a JVM of its own, and prints its path, a hash of its poses, and the bytes that it still allocates. */
final class CrowdLaunch {
    private static final int FRAMES = 120;
    private static final long PATIENCE_NANOS = 120_000_000_000L;

    private CrowdLaunch() {}

    public static void main(String[] args) {
        Model model = Mannequin.model();
        Crowd crowd = new Crowd(RigFiles.parse("""
                { "components": [
                  { "type": "lookAt", "bones": 3, "target": [1, 1.8, 2] },
                  { "type": "limb", "tip": "leftHand", "target": { "position": [0.3, 1.2, 0.3], "rotation": [0, 0, 0, 1] } },
                  { "type": "limb", "tip": "rightHand", "target": [-0.3, 1.2, 0.3], "pole": [-1, 0, -1] } ] }
                """, "crowd"), model.skeleton())
                .skin(model.skins().get(0));
        List<Member> members = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            members.add(crowd.join(model.clips().get(i % 2)));
            members.get(i).player().seek(0.1 * i).crossFade(model.clips().get(1 - i % 2), i % 4 == 0 ? 1e6f : 0.1f);
        }
        int hash = 0;
        Pose pose = new Pose(model.skeleton());
        for (int frame = 0; frame < 10; frame++) {
            crowd.update(1 / 60f);
            for (Member member : members) {
                for (float value : member.pose(pose).locals()) {
                    hash = 31 * hash + Float.floatToIntBits(value + 0f);
                }
            }
        }
        long bytes = Long.MAX_VALUE;
        for (long start = System.nanoTime(); bytes > 0 && System.nanoTime() - start < PATIENCE_NANOS; ) {
            bytes = Garbage.bytes(FRAMES, frame -> crowd.update(1 / 60f));
        }
        System.out.println(crowd.path() + "\n" + hash + "\n" + bytes + " bytes");
    }
}
