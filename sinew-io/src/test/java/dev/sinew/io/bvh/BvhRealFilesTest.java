package dev.sinew.io.bvh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.format.Contents;
import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class BvhRealFilesTest {
    @TestFactory
    Stream<DynamicTest> capturesAreReadWholeAndWrittenBackTheSame() {
        return DynamicTest.stream(
                RealData.motions().stream(), file -> file.getFileName().toString(), this::check);
    }

    private void check(Path file) throws IOException {
        String text = Files.readString(file);
        Contents read = Bvh.read(text);
        Clip clip = read.clips().get(0);
        KeyTimes times = clip.tracks().get(0).curve().times();
        long rows = text.substring(text.indexOf("Frame Time"))
                .lines()
                .skip(1)
                .filter(line -> !line.isBlank())
                .count();
        assertThat(read.skeleton().jointCount())
                .isEqualTo(Bvh.linesWith(text, "OFFSET").size());
        assertThat(times.count()).isEqualTo(rows);

        String written = Bvh.write(read);
        assertThat(Bvh.linesWith(written, "CHANNELS")).isEqualTo(Bvh.linesWith(text, "CHANNELS"));
        assertThat(frameTime(written)).isEqualTo(frameTime(text));

        float size = new RigidPose(read.skeleton(), clip).size();
        for (String copy : new String[] {written, Bvh.write(Bvh.foreign(clip))}) {
            Contents back = Bvh.read(copy);
            assertThat(back.warnings()).isEmpty();
            assertThat(back.skeleton().names()).isEqualTo(read.skeleton().names());
            assertThat(back.clips().get(0).tracks().get(0).curve().times()).isEqualTo(times);
            for (int key = 0; key < times.count(); key += 7) {
                assertThat(Bvh.gap(Bvh.pose(read, times.time(key)), Bvh.pose(back, times.time(key))))
                        .isLessThan(1e-5f * size);
            }
        }
    }

    private static double frameTime(String text) {
        return Double.parseDouble(Bvh.linesWith(text, "Frame Time:").get(0).substring("Frame Time:".length()));
    }
}
