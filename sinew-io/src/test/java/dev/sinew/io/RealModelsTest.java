package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.testing.RealData;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RealModelsTest {
    @Test
    void everyCharacterReadsWithClipsOfItsOwnSkeleton() {
        for (Path file : RealData.characters()) {
            Model model = Models.read(file);
            assertThat(model.skeleton().jointCount()).as("%s", file).isPositive();
            assertThat(model.clips()).allMatch(clip -> clip.skeleton() == model.skeleton());
            if (file.toString().contains(".vrm")) {
                assertThat(model.skeleton().hints().slots()).containsKeys("hips", "leftHand", "rightFoot");
            }
        }
    }
}
