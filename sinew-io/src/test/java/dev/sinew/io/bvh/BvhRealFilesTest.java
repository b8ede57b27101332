package dev.sinew.io.bvh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.io.format.Contents;
import dev.sinew.testing.RealData;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class BvhRealFilesTest {
    @Test
    void everyJointAndRowIsRead() throws Exception {
        for (Path file : RealData.motions()) {
            String text = Files.readString(file);
            Contents contents = BvhReader.read(Files.readAllBytes(file), "clip", false);
            long joints = text.lines().filter(line -> line.contains("OFFSET")).count();
            long rows = text.substring(text.indexOf("Frame Time"))
                            .lines()
                            .filter(line -> !line.isBlank())
                            .count()
                    - 1;
            assertThat(contents.skeleton().jointCount()).as("%s", file).isEqualTo(joints);
            assertThat(contents.clips().get(0).tracks().get(0).curve().times().count())
                    .as("%s", file)
                    .isEqualTo(rows);
        }
    }
}
