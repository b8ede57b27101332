package dev.sinew.io.bvh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Original;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import org.joml.Vector3f;

/** What the BVH tests share. */
final class Bvh {
    /** Joints of six, no and three channels, and two frames. */
    static final String SAMPLE = """
            HIERARCHY
            ROOT mixamorig:Hips
            {
              OFFSET 0 0 0
              CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
              JOINT Bip01 Neck
              {
                OFFSET 0 1.5 0
                CHANNELS 0
                JOINT tête.L
                {
                  OFFSET 0.25 0 0
                  CHANNELS 3 Yrotation Zrotation Xrotation
                  End Site
                  {
                    OFFSET 0 2 0
                  }
                }
              }
            }
            MOTION
            Frames: 2
            Frame Time: 0.04
            1.5 2 3 0 0 0 0 0 0
            -0.5 2 3 0 0 0 0 90 0
            """;

    private Bvh() {}

    static Contents read(String text) {
        return BvhReader.read(text.getBytes(UTF_8), "take", false);
    }

    static String write(Contents contents) {
        return new String(BvhWriter.write(contents, 0, warning -> {}).toArray(), UTF_8);
    }

    /** As if it came from another format. */
    static Contents foreign(Clip clip) {
        return new Contents(clip.skeleton(), List.of(clip), List.of(), List.of(), Original.NONE);
    }

    static Pose pose(Contents contents, float time) {
        return contents.clips().get(0).sample(time, new Pose(contents.skeleton()));
    }

    static void assertAt(Pose pose, String joint, float x, float y, float z) {
        Vector3f position = pose.modelPosition(pose.skeleton().joint(joint), new Vector3f());
        assertThat(position.distance(x, y, z)).as("%s at %s", joint, position).isLessThan(1e-5f);
    }

    /** The furthest that a joint of {@code before} is from its namesake in {@code after}. */
    static float gap(Pose before, Pose after) {
        Skeleton skeleton = before.skeleton();
        float gap = 0;
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            Vector3f there = after.modelPosition(after.skeleton().joint(skeleton.name(joint)), new Vector3f());
            gap = Math.max(gap, before.modelPosition(joint, new Vector3f()).distance(there));
        }
        return gap;
    }

    static List<String> linesWith(String text, String word) {
        return text.lines()
                .filter(line -> line.contains(word))
                .map(String::strip)
                .toList();
    }
}
