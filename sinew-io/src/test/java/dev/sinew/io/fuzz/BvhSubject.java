package dev.sinew.io.fuzz;

import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.ReadOption;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads BVH under both rules for position channels, and converts it. */
final class BvhSubject implements Subject {
    private static final String FILE = """
            # A comment
            HIERARCHY
            ROOT Bip01 Hüfte
            {
              OFFSET 0 0 0
              CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
              JOINT arm {
                OFFSET 0.5 1.5e1 -2
                CHANNELS 5 Yrotation Xrotation Zrotation Xscale Yposition
                End Site
                {
                  OFFSET 0 2 0
                }
              }
            }
            ROOT prop { OFFSET 1 0 0 CHANNELS 0 }
            MOTION
            Frames: 3
            Frame Time: 0.25
            0 90 0 0 0 0 0 0 0 1 0
            1.5 91 0 10 90 170 5 -5 0 2 15
            3 92 -1e-3 20 90 190 10 -10 0 1 16
            """;

    private static Model read(byte[] file, ReadOption... options) {
        return Models.read(new ByteArrayInputStream(file), "fuzz.bvh", options);
    }

    @Override
    public List<byte[]> seeds() {
        byte[] plain = FILE.getBytes(StandardCharsets.UTF_8);
        return List.of(
                plain,
                Models.bytes(read(plain), "seed.bvh"),
                FILE.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_16),
                FILE.replace('.', ',').replace('\n', '\r').getBytes(StandardCharsets.ISO_8859_1));
    }

    @Override
    public void use(byte[] input) {
        Models.bytes(read(input), "written.bvh");
        Models.bytes(read(input, ReadOption.ADD_BVH_OFFSETS), "written.glb");
    }
}
