package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.io.ByteArrayInputStream;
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

    @Test
    @Slow
    void clipsAndTrianglesSurviveBothContainers() {
        for (Path file : RealData.characters()) {
            Model model = Models.read(file);
            for (String name : new String[] {"out.glb", "OUT.GLTF"}) {
                Model again = Models.read(new ByteArrayInputStream(Models.bytes(model, name)), name);
                assertThat(again.clips().stream().map(Clip::tracks).toList())
                        .isEqualTo(model.clips().stream().map(Clip::tracks).toList());
                if (!file.toString().contains("draco")) {
                    assertThat(again.triangles().positions())
                            .isEqualTo(model.triangles().positions());
                }
            }
        }
    }
}
