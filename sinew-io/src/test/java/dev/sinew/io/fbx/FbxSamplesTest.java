package dev.sinew.io.fbx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real exporters' files, against what ufbx evaluates them to. */
class FbxSamplesTest {
    /** Its bounds were taken with its blend shape applied, unlike the others'. */
    private static final String MORPHED_BOUNDS = "maya_axes_anim_7700_ascii.fbx";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "characters/maya_kenney_character_7700_binary",
                "features/maya_mixed_inherit_mode_7700_ascii",
                "features/maya_anim_layers_over_acc_7500_binary",
                "features/motionbuilder_tangent_tcb_7700_ascii",
                "features/blender_340_z_up_7400_binary"
            })
    void aSampleHasItsNodesAndMeshesInPlace(String name) {
        Path file = RealData.file("fbx/" + name + ".fbx");
        assertThat(UfbxValues.beside(file).error(Models.read(file))).isLessThan(1e-3);
    }

    @Test
    void aMayaSkeletonGetsNoHelperJoints() {
        Model model = Models.read(RealData.file("fbx/characters/maya_kenney_character_7700_binary.fbx"));
        assertThat(model.skeleton().names()).noneMatch(name -> name.endsWith("_scale"));
    }

    @Test
    void anOlderFileIsRefusedWithItsVersionAndTheMend() {
        Path old = RealData.file("fbx/features/maya_game_sausage_6100_binary.fbx");
        assertThatThrownBy(() -> Models.read(old))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("FBX 6.1", "Export it again");
    }

    @Test
    @Slow
    void everySampleConvertsToValidGltfAndToFbxWithAllInPlace(@TempDir Path folder) {
        SoftAssertions softly = new SoftAssertions();
        List<Path> written = new ArrayList<>();
        for (Path file : RealData.fbx()) {
            Model model = Models.read(file);
            Path glb = folder.resolve(file.getFileName() + ".glb");
            Models.write(model, glb);
            written.add(glb);
            for (Model copy : List.of(Models.read(glb), Arm.read(Models.bytes(model, "copy.fbx")))) {
                softly.assertThat(UfbxValues.beside(file).error(copy, file.endsWith(MORPHED_BOUNDS)))
                        .as("%s as %s", file, copy.name())
                        .isLessThan(1e-3);
            }
        }
        softly.assertThat(NodeJudges.validatorErrors(written)).hasSize(103).allMatch(List::isEmpty);
        softly.assertAll();
    }
}
