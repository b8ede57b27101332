package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sinew.InputException;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.io.internal.DemoScene;
import dev.sinew.limb.LimbIk;
import dev.sinew.motion.Baker;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RigFilesTest {
    private static final Model MANNEQUIN = Mannequin.model();
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(RigFiles.schema(), InputFormat.JSON);

    private static final String RIG = """
            {
              // Comments and trailing commas are fine.
              "parameters": { "hold": { "keys": [{ "time": 0, "value": 1 }, { "time": 1, "value": 0 }] }, "far": 30 },
              "root": { "keys": [{ "time": 0, "position": [0, 0, 0] }, { "time": 2, "position": [0, 0, 1] }] },
              "targets": {
                "tip": { "parent": "grip", "position": [0, 0, 0.1] },
                "ball": {
                  "interpolation": "cubic",
                  "keys": [{ "time": 0, "position": [1, 1.6, 2] }, { "time": 2, "position": [-1, 1.2, 2] }],
                },
                "grip": { "parent": "chest", "position": [0.1, 0, 0.2], "rotation": [0, 0, 0, 1] },
                "crosshair": {},
              },
              "components": [
                { "type": "limb", "name": "arm", "tip": "leftHand", "target": "tip", "weight": "hold" },
                { "type": "limb", "tip": { "joint": "rightLowerArm/rightHand" }, "target": [-0.3, 1.2, 0.5],
                  "pole": { "space": "character", "position": [-1, 1, -1] } },
                { "type": "lookAt", "bones": 3, "target": "ball", "maxAngle": "far", "maxSpeed": 100 },
              ],
            }
            """;

    private static Rig rig(String text) {
        return RigFiles.parse(text, "walk.rig.json").newRig(MANNEQUIN.skeleton());
    }

    @Test
    void aProgramFindsTargetsParametersAndComponentsByName() {
        Rig rig = rig(RIG).time(0.25);
        assertThat(rig.component("arm", LimbIk.class).weight()).isEqualTo(0.75f);
        rig.parameter("hold").set(0.5f);
        assertThat(rig.component("arm", LimbIk.class).weight()).isEqualTo(0.5f);
        assertThat(rig.target("crosshair").isSet()).isFalse();
        assertThat(rig.keyedDuration()).isEqualTo(2);

        Goal goal = new Goal();
        rig.time(0.5).target("ball").resolve(rig, goal);
        // A quarter of the way along a cubic that starts and ends at rest is 5/32 of the distance.
        assertThat(goal.position().x()).isCloseTo(1 - 2 * 5 / 32f, within(1e-6f));
    }

    @Test
    void theDepthOfTargetsIsLimitedAlsoWhereParentsComeFirst() {
        StringBuilder targets = new StringBuilder("{\"components\": [], \"targets\": {\"t0\": {}");
        for (int level = 1; level <= 100; level++) {
            targets.append(", \"t" + level + "\": {\"parent\": \"t" + (level - 1) + "\"}");
        }
        assertThat(rig(targets + "}}").targets()).hasSize(101);
        assertThatThrownBy(() -> rig(targets + ", \"last\": {\"parent\": \"t100\"}}}"))
                .hasMessageContainingAll("targets.last.parent", "levels of targets");
    }

    @Test
    void rigsOfOneDefinitionAreIndependent() {
        RigDefinition definition = RigFiles.parse(RIG, "rig");
        definition.newRig(MANNEQUIN.skeleton()).target("crosshair").position(1, 2, 3);
        assertThat(definition.newRig(MANNEQUIN.skeleton()).target("crosshair").isSet())
                .isFalse();
    }

    @Test
    void aRigThatIsWrittenAndReadBakesTheSame() {
        String written = RigFiles.text(RigDefinition.of(rig(RIG)));
        assertThat(SCHEMA.validate(written, InputFormat.JSON)).isEmpty();
        assertThat(Baker.of(rig(written), MANNEQUIN.clip("walk")).bake().tracks())
                .isEqualTo(Baker.of(rig(RIG), MANNEQUIN.clip("walk")).bake().tracks());
    }

    @Test
    void theHumanoidMapCanBeCorrected() {
        Rig rig = rig("""
                { "humanoid": { "leftHand": "leftMiddleProximal", "leftToes": null },
                  "components": [{ "type": "limb", "tip": "leftHand", "target": [0.3, 1.2, 0.3] }] }""");
        Pose pose = Baker.of(rig).stage().stepTo(0);
        assertThat(pose.modelPosition(rig.skeleton().joint("leftMiddleProximal"), new Vector3f())
                        .distance(0.3f, 1.2f, 0.3f))
                .isLessThan(1e-5f);
        assertThat(RigFiles.text(RigDefinition.of(rig))).contains("\"leftToes\": null");
    }

    @Test
    void aMeshGroundIsFoundBesideTheRigFileInAnyEncoding(@TempDir Path folder) throws IOException {
        Models.write(MANNEQUIN, folder.resolve("statue.glb"));
        Path file = folder.resolve("walk.rig.json");
        Files.writeString(
                file, "{\"ground\": {\"mesh\": \"statue.glb\"},\r\n\"components\": []}", StandardCharsets.UTF_16);
        GroundHit hit = new GroundHit();
        RigFiles.read(file)
                .newRig(MANNEQUIN.skeleton())
                .ground()
                .raycast(new Vector3f(0, 3, 0), new Vector3f(0, -1, 0), 9, Ground.ALL_LAYERS, hit);
        assertThat(hit.distance()).isCloseTo(3 - 1.75f, within(0.02f));
    }

    @Test
    void aFileThatCannotBeReadIsWordedAsAModelIs(@TempDir Path folder) throws IOException {
        Path missing = folder.resolve("gone.glb"), model = folder.resolve("statue.glb");
        assertThatThrownBy(() -> Models.read(missing)).hasMessage(missing + ": cannot read: no such file");
        assertThatThrownBy(() -> RigFiles.read(missing)).hasMessage(missing + ": cannot read: no such file");
        assertThatThrownBy(() -> RigFiles.read(folder)).hasMessage(folder + ": cannot read: it is a folder");
        Models.write(MANNEQUIN, model);
        assertThatThrownBy(() -> RigFiles.read(model)).hasMessageContaining("a model, not a rig file");
    }

    @ParameterizedTest
    @CsvSource({"gone.glb, no such file", "'', the name is empty", "bones.bvh, no triangles"})
    void aMeshGroundsFaultIsNamedWithItsPlace(String mesh, String cause, @TempDir Path folder) throws IOException {
        Models.write(MANNEQUIN.withOnlyClip(1), folder.resolve("bones.bvh"));
        Path file = Files.writeString(
                folder.resolve("a.json"), "{\"ground\": {\"mesh\": \"" + mesh + "\"}, \"components\": []}");
        assertThatThrownBy(() -> RigFiles.read(file)).hasMessageContainingAll(file + ": ground.mesh: ", mesh, cause);
    }

    @Test
    void aParentThatIsBothATargetAndABoneIsTheTargetWithAWarning() {
        Rig rig = rig("""
                { "targets": { "rightHand": [1, 2, 3], "grip": { "parent": "rightHand" }, "head": { "parent": "head" } },
                  "components": [] }""");
        Goal goal = new Goal();
        rig.target("grip").resolve(rig, goal);
        assertThat(goal.position().distance(1, 2, 3)).isZero();
        assertThat(rig.warnings()).singleElement().asString().startsWith("targets.grip.parent: \"rightHand\" is both");
    }

    /** Single quotes stand for double ones, and a rig that starts with [ is its list of components. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{'type': 'limb', 'tip': 'LeftHnad'}]        | components[0].tip: no bone 'LeftHnad' in the skeleton. Did you mean 'leftHand'?
            [{'type': 'limb', 'traget': [0, 0, 0]}]      | components[0].traget: unknown key 'traget'. Did you mean 'target'?
            [{'type': 'lookTa'}]                         | components[0].type: no component type 'lookTa'. Did you mean 'lookAt'?
            [{'tip': 'head'}]                            | components[0].type: missing
            [{'type': 'lookAt', 'maxAngle': 200}]        | components[0].maxAngle: 200 is out of range: it must be from 0 to 180
            [{'type': 'lookAt', 'bones': 40}]            | components[0].bones: 40 joints cannot share the turn
            [{'type': 'lookAt', 'forward': [0, 0, 0]}]   | components[0].forward: a direction must be finite and not zero
            [{'type': 'lookAt', 'weight': 'hold'}]       | components[0].weight: no parameter 'hold'.
            [{'type': 'lookAt', 'target': [1, 2]}]       | components[0].target: expected [x, y, z], but found [1, 2]
            {'targets': {'ball': {}}, 'components': [{'type': 'lookAt', 'target': 'bal'}]} | components[0].target: no target or bone 'bal'. Did you mean 'ball'?
            {'targets': {'a': {'parent': 'b'}, 'b': {'parent': 'a'}}, 'components': []}    | targets.b.parent: the target 'a' is its own ancestor
            {'root': {'keys': [{'time': 1, 'position': [0, 0, 0]}, {'time': 1}]}, 'components': []} | root.keys[1].time: 1.0 is not later
            {'humanoid': {'leftHnd': 'x'}, 'components': []} | humanoid.leftHnd: unknown key 'leftHnd'. Did you mean 'leftHand'?
            {'version': 2, 'rigs': []}                   | version: this Sinew reads version 1, not 2
            {}                                           | components: missing
            {'components': [                             | line 1, column 17: the file is cut short
            {'components': [], 'components': []}         | line 1, column 32: not valid JSON: Duplicate
            ``                                           | the file is empty
            """)
    void aMistakeIsNamedWithItsPlace(String text, String message) {
        String whole = (text.startsWith("[") ? "{'components': " + text + "}" : text).replace('\'', '"');
        assertThatThrownBy(() -> rig(whole))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("walk.rig.json: " + message.replace('\'', '"'));
    }

    @Test
    void theSchemaAcceptsTheDemoAndRefusesWhatTheReaderRefuses() {
        assertThat(SCHEMA.validate(RigFiles.text(RigFiles.parse(DemoScene.rigText(), "demo")), InputFormat.JSON))
                .isEmpty();
        for (String bad :
                new String[] {"'type': 'limp'", "'type': 'limb', 'traget': 'a'", "'type': 'lookAt', 'maxAngle': 200"}) {
            assertThat(SCHEMA.validate(("{'components': [{" + bad + "}]}").replace('\'', '"'), InputFormat.JSON))
                    .isNotEmpty();
        }
    }
}
