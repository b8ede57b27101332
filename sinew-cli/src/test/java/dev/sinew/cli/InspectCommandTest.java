package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class InspectCommandTest {
    @Test
    void jsonGivesJointsClipsAndANullMapForAnArm(@TempDir Path folder) throws IOException {
        JsonNode json = sinew("inspect", Files.writeString(folder.resolve("arm.bvh"), Samples.ARM), "--json")
                .json();
        assertThat(json.at("/joints/0/name").asString()).isEqualTo("Upper");
        assertThat(json.at("/joints/0/parent").isNull()).isTrue();
        assertThat(json.at("/joints/2/parent").asString()).isEqualTo("Lower");
        assertThat(json.at("/joints/2/parentIndex").asInt()).isEqualTo(1);
        assertThat(json.at("/clips/0/name").asString()).isEqualTo("arm");
        assertThat(json.at("/clips/0/duration").asDouble()).isEqualTo(0.5);
        assertThat(json.at("/up").asString()).isEqualTo("y");
        assertThat(json.at("/humanoid").isNull()).isTrue();
    }

    @Test
    void aHumanoidHasItsMapAxesAndHeight() {
        assertThat(sinew("inspect", "mannequin", "--json").json().at("/height").asDouble())
                .isCloseTo(1.75, within(0.1));
        JsonNode json = sinew("inspect", "--json", RealData.file("bvh/fair_dab_zup.bvh"))
                .json();
        assertThat(json.at("/up").asString()).isEqualTo("z");
        assertThat(json.at("/humanoid/leftHand").asString()).containsIgnoringCase("left");
    }

    @Test
    void textShowsTheTreeWithItsSlotsAndTheWarnings(@TempDir Path folder) throws IOException {
        assertThat(sinew("inspect", "mannequin").succeeds().out())
                .contains("  leftHand  [leftHand]", "Clips: 2", "Up: y, facing z", "Height: 1.");
        Path odd = Files.writeString(folder.resolve("odd.bvh"), Samples.ARM.replace("Frames: 3", "Frames: 2"));
        assertThat(sinew("inspect", odd).succeeds().out()).contains("Humanoid: no", "Warning: ");
    }
}
