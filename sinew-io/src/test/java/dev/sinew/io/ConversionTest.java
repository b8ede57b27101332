package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversionTest {
    @Test
    @Slow
    void everyFileConvertsWithItsJointsInPlaceAndNoNewErrors(@TempDir Path folder) {
        List<Path> pairs = new ArrayList<>();
        List<Path> written = new ArrayList<>(), writtenFrom = new ArrayList<>();
        for (Path source : RealData.all()) {
            String name = source.getFileName().toString();
            // three.js adds a BVH source's position channels to its OFFSETs.
            Model model = Models.read(source, ReadOption.ADD_BVH_OFFSETS);
            Path glb = folder.resolve(name + (name.endsWith(".vrm") ? ".vrm" : ".glb"));
            Path gltf = folder.resolve(name + ".gltf");
            Path bvh = folder.resolve(name + ".bvh");
            Models.write(model, glb);
            Models.write(model, gltf);
            Models.write(Models.read(glb), bvh);
            pairs.addAll(List.of(source, glb, source, bvh));
            written.addAll(List.of(glb, gltf));
            writtenFrom.addAll(List.of(source, source));
            if (!name.endsWith(".bvh")) {
                pairs.addAll(List.of(source, gltf));
            }
            int last = model.clips().size() - 1;
            if (last > 0) {
                Path other = folder.resolve(name + ".clip" + last + ".bvh");
                Models.write(model.withOnlyClip(last), other);
                pairs.addAll(List.of(source, other));
            }
        }
        SoftAssertions softly = new SoftAssertions();
        List<Double> shares = NodeJudges.jointErrors(pairs);
        for (int i = 0; i < pairs.size() / 2; i++) {
            softly.assertThat(shares.get(i)).as("%s", pairs.get(2 * i + 1)).isBetween(0.0, 1e-3);
        }
        List<Path> characters = RealData.characters();
        List<List<String>> before = NodeJudges.validatorErrors(characters);
        List<List<String>> after = NodeJudges.validatorErrors(written);
        for (int i = 0; i < written.size(); i++) {
            int source = characters.indexOf(writtenFrom.get(i));
            List<String> added = new ArrayList<>(after.get(i));
            (source < 0 ? List.<String>of() : before.get(source)).forEach(added::remove);
            softly.assertThat(added).as("%s", written.get(i)).isEmpty();
        }
        softly.assertAll();
    }

    @Test
    void theJudgesPassLintAndTypeChecks() {
        NodeJudges.node(List.of("node_modules/.bin/biome", "ci"));
        assertThat(NodeJudges.node(List.of("node_modules/.bin/tsc"))).isEmpty();
    }
}
