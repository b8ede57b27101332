package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversionTest {
    @Test
    void everyFileConvertsWithItsJointsInPlaceAndNoNewErrors(@TempDir Path folder) {
        List<Path> pairs = new ArrayList<>();
        List<Path> written = new ArrayList<>();
        for (Path source : RealData.all()) {
            String name = source.getFileName().toString();
            Model model = Models.read(source);
            Path glb = folder.resolve(name + (name.endsWith(".vrm") ? ".vrm" : ".glb"));
            Path gltf = folder.resolve(name + ".gltf");
            Path bvh = folder.resolve(name + ".bvh");
            Models.write(model, glb);
            Models.write(Models.read(glb), bvh);
            pairs.addAll(List.of(source, glb, source, bvh));
            written.add(glb);
            if (!name.endsWith(".bvh")) {
                Models.write(model, gltf);
                pairs.addAll(List.of(source, gltf));
            }
        }
        SoftAssertions softly = new SoftAssertions();
        List<Double> shares = NodeJudges.jointErrors(pairs);
        for (int i = 0; i < pairs.size() / 2; i++) {
            softly.assertThat(shares.get(i)).as("%s", pairs.get(2 * i + 1)).isBetween(0.0, 1e-3);
        }
        List<List<String>> before = NodeJudges.validatorErrors(RealData.characters());
        List<List<String>> after = NodeJudges.validatorErrors(written);
        IntStream.range(0, written.size())
                .forEach(i -> softly.assertThat(after.get(i))
                        .as("%s", written.get(i))
                        .isSubsetOf(i < before.size() ? before.get(i) : List.<String>of()));
        softly.assertAll();
    }

    @Test
    void theJudgesPassLintAndTypeChecks() {
        NodeJudges.node(List.of("node_modules/.bin/biome", "ci"));
        assertThat(NodeJudges.node(List.of("node_modules/.bin/tsc"))).isEmpty();
    }
}
