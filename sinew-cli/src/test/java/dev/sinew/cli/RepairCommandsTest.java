package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Models;
import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RepairCommandsTest {
    @TempDir
    Path folder;

    @Test
    void cleanKeepsTheFramesOfABvhFileAndCheckSeesLessSliding() {
        Path walk = RealData.file("bvh/cmu_02_01_walk.bvh"), out = folder.resolve("out.bvh");
        sinew("clean", walk, "-o", out).succeeds();
        JsonNode clips = sinew("check", walk, out, "--json").json();
        assertThat(clips.get(1).get("frames")).isEqualTo(clips.get(0).get("frames"));
        assertThat(clips.at("/1/sliding/mean").asDouble())
                .isLessThan(0.6 * clips.at("/0/sliding/mean").asDouble());
    }

    @Test
    void cleanDoesEveryClipUnlessTold() {
        Path all = folder.resolve("all.glb"), one = folder.resolve("one.glb");
        sinew("clean", "mannequin", "--floor", 0.05, "-o", all).succeeds();
        sinew("clean", "mannequin", "--floor", 0.05, "--clip", "walk", "-o", one)
                .succeeds();
        assertThat(Models.read(one).clips().stream().map(Clip::name)).containsExactly("idle", "walk");
        assertThat(depth(all, "idle")).isLessThan(0.002);
        assertThat(depth(all, "walk")).isLessThan(0.002);
        assertThat(depth(one, "idle")).isGreaterThan(0.03);
        assertThat(depth(one, "walk")).isLessThan(0.002);
    }

    @Test
    void aBadFileInAFolderIsReportedAndTheRestAreDone() throws IOException {
        Path in = folder.resolve("in"), out = folder.resolve("out");
        Models.write(Mannequin.model(), in.resolve("a.glb"));
        Files.writeString(in.resolve("b.bvh"), "nonsense");
        Models.write(Mannequin.model().withOnlyClip(1), in.resolve("c.bvh"));
        sinew("clean", in, "-o", out).fails("b.bvh");
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("a.glb", "c.bvh");
        Run check = sinew("check", in, "--json").fails("b.bvh");
        assertThat(new JsonMapper().readTree(check.out())).hasSize(3);
    }

    @Test
    void manyInputsNeedAFolder() {
        sinew("clean", "a.bvh", "b.bvh", "-o", folder.resolve("out.bvh")).isWrongUsage("Give -o a folder");
    }

    @Test
    void anAnimalIsToldWhatIsMissing() {
        sinew("check", RealData.file("characters/m2m_snake.glb")).fails("m2m_snake.glb", "humanoid");
    }

    @Test
    void theMeasuresDoNotDependOnTheFormat() {
        Path walk = RealData.file("bvh/cmu_07_01_walk.bvh"), glb = folder.resolve("walk.glb");
        sinew("bake", walk, "-o", glb).succeeds();
        JsonNode clips = sinew("check", walk, glb, "--json").json();
        for (String measure : new String[] {"sliding", "penetration", "pops", "limits"}) {
            assertThat(clips.get(1).get(measure).get("max").asDouble())
                    .isCloseTo(clips.get(0).get(measure).get("max").asDouble(), within(0.01));
        }
    }

    @Test
    void checkPrintsATableAndPlots() throws IOException {
        Path plot = folder.resolve("plot.png");
        assertThat(sinew("check", "mannequin", "--plot", plot).succeeds().out())
                .contains("clip \"walk\"", "loops, on the spot", "sliding", "penetration", "pops", "limits");
        assertThat(ImageIO.read(plot.toFile()).getWidth()).isGreaterThan(900);
        sinew("check", "mannequin", "--plot", folder.resolve("plot.gif")).isWrongUsage(".png");
    }

    @Test
    void checkSeesTheMeshUnderARaisedFloor() {
        // The mannequin stands on 0 in its idle.
        double expected = 0.05 / Humanoid.detect(Mannequin.model().skeleton()).legLength();

        JsonNode idle = sinew("check", "mannequin", "--clip", "idle", "--floor", 0.05, "--json")
                .json()
                .get(0);

        assertThat(idle.get("mesh").asBoolean()).isTrue();
        assertThat(idle.at("/soleDepth/max").asDouble()).isCloseTo(expected, within(0.005));
        assertThat(idle.at("/bodyDepth/max").asDouble()).isCloseTo(expected, within(0.005));
        assertThat(idle.at("/selfIntersection/unit").asString()).isEqualTo("share");
    }

    @Test
    void measuresThatDoNotApplySayWhy() {
        Path walk = RealData.file("bvh/cmu_02_01_walk.bvh");
        assertThat(sinew("check", walk).succeeds().out())
                .containsPattern("soleDepth .* no mesh")
                .containsPattern("selfIntersection .* no mesh");
        assertThat(sinew("check", walk, "--json").json().at("/0/soleDepth").isNull())
                .isTrue();

        Run draco = sinew("check", RealData.file("characters/RiggedFigure_draco/RiggedFigure.gltf"))
                .succeeds();
        assertThat(draco.err()).contains("warning", "Draco");
        assertThat(draco.out()).containsPattern("bodyDepth .* no mesh").containsPattern("pops .* degrees");

        assertThat(sinew("check", RealData.file("characters/Fox.glb"), "--clip", "Walk")
                        .succeeds()
                        .out())
                .containsPattern("soleDepth .* legs")
                .containsPattern("selfIntersection .* no humanoid");
    }

    private static double depth(Path file, String clip) {
        return sinew("check", file, "--clip", clip, "--floor", 0.05, "--json")
                .json()
                .at("/0/penetration/max")
                .asDouble();
    }
}
