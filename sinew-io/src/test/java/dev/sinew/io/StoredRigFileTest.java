package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sinew.avoid.Avoid;
import dev.sinew.ground.GroundHit;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.RigDriver;
import dev.sinew.rig.Status;
import dev.sinew.skeleton.Pose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Rig files of version 1 must open for ever. The stored one uses every field, each off its default; the two beside it
 * have the other grounds, as a file has only one, and others have a shape, clips and a VRM. Add to them, and never change what they hold.
 */
class StoredRigFileTest {
    private static final Path FOLDER = Path.of("src/test/resources/dev/sinew/io");
    private static final String MAIN = "version-1.rig.json";
    private static final String HEIGHTFIELD = "version-1-heightfield.rig.json";
    private static final String MESH = "version-1-mesh.rig.json";
    private static final String SHAPE = "version-1-shape.rig.json";
    private static final String CLIPS = "version-1-clips.rig.json";
    private static final String VRM = "version-1-vrm.rig.json";
    private static final Model MANNEQUIN = Mannequin.model();
    private static final JsonMapper JSON = new JsonMapper();

    @Test
    void everyValueReachesTheRig() {
        JsonNode saved = JSON.readTree(RigFiles.text(RigDefinition.of(open(FOLDER.resolve(MAIN)))));
        ObjectNode stored = (ObjectNode) stored(MAIN);
        // A rig does not save these three, and saves the whole humanoid map only where it differs from the detected
        // one.
        stored.remove(List.of("$schema", "ground", "platforms"));
        stored.withObject("humanoid").remove("leftHand");
        assertHolds(saved, stored, "");
    }

    @Test
    void aStoredShapeKeepsAHandOutOfItsCapsule() {
        Rig rig = open(FOLDER.resolve(SHAPE));
        rig.component("clear", Avoid.class).enabled(true).weight(1);
        Pose pose = rig.solve(MANNEQUIN.clip("idle").sample(0, new Pose(rig.skeleton())), 0, new Pose(rig.skeleton()));
        Vector3f hand = pose.pointToModel(rig.skeleton().joint("leftHand"), new Vector3f(0.05f, 0, 0), new Vector3f());
        pose.pointFromModel(rig.skeleton().joint("hips"), hand, hand);
        assertThat(Math.hypot(hand.x, hand.z)).isCloseTo(0.4 + 0.05 + 0.02, within(0.02));
    }

    @Test
    void everyComponentRuns() {
        Rig rig = open(FOLDER.resolve(MAIN));
        rig.components().forEach(component -> component.enabled(true));
        Pose pose = new Pose(MANNEQUIN.skeleton());
        rig.solve(MANNEQUIN.clip("walk").sample(0.3f, new Pose(MANNEQUIN.skeleton())), 0, pose);
        assertThat(rig.components())
                .hasSize(stored(MAIN).get("components").size())
                .allMatch(component -> component.status().state() == Status.State.ACTIVE);
    }

    @Test
    void aCrowdsReplicaOfEveryComponentSolvesAsOneThatWasRead() {
        RigDefinition definition = RigFiles.read(FOLDER.resolve(MAIN));
        Rig read = open(FOLDER.resolve(MAIN)), model = open(FOLDER.resolve(MAIN));
        Rig replica = RigDriver.replicate(definition, model);
        assertThat(RigDefinition.of(replica).data())
                .isEqualTo(RigDefinition.of(read).data());

        Pose expected = new Pose(read.skeleton()), actual = new Pose(read.skeleton());
        List.of(read, replica).forEach(rig -> rig.components().forEach(component -> component.enabled(true)));
        for (int frame = 0; frame < 5; frame++) {
            Pose animated = MANNEQUIN.clip("walk").sample(0.1f * frame, new Pose(read.skeleton()));
            assertThat(replica.solve(animated, 0.1f, actual).locals())
                    .isEqualTo(read.solve(animated, 0.1f, expected).locals());
        }
        assertThat(RigDefinition.of(model).data())
                .isEqualTo(RigDefinition.of(open(FOLDER.resolve(MAIN))).data());
    }

    @Test
    void eachGroundIsWhereItsFileSays(@TempDir Path folder) throws IOException {
        assertThat(groundAtOrigin(FOLDER.resolve(MAIN))).isCloseTo(0.1f, within(1e-4f));
        assertThat(groundAtOrigin(FOLDER.resolve(HEIGHTFIELD))).isCloseTo(0.5f + 1.5f, within(1e-4f));
        // The mannequin serves as a mesh: the ray meets the top of its head.
        Models.write(MANNEQUIN, folder.resolve("ground.glb"));
        assertThat(groundAtOrigin(Files.copy(FOLDER.resolve(MESH), folder.resolve(MESH))))
                .isBetween(1.7f, 1.85f);
    }

    @Test
    void theSchemaAcceptsThem() throws IOException {
        var schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(RigFiles.schema(), InputFormat.JSON);
        for (String file : List.of(MAIN, HEIGHTFIELD, MESH, SHAPE, VRM, CLIPS)) {
            assertThat(schema.validate(Files.readString(FOLDER.resolve(file)), InputFormat.JSON))
                    .isEmpty();
        }
    }

    @Test
    void theyUseEveryFieldOfTheSchema() {
        assertThat(unusedFields(JSON.readTree(RigFiles.schema())))
                .as("fields to add to " + MAIN)
                .isEmpty();
    }

    @Test
    void aNewFieldWouldBeMissed() {
        ObjectNode schema = (ObjectNode) JSON.readTree(RigFiles.schema());
        schema.withObject("/$defs/handPose/properties/wrap/properties").putObject("grip");
        assertThat(unusedFields(schema)).contains("handPose.wrap.grip");
    }

    private static Set<String> unusedFields(JsonNode schema) {
        Coverage coverage = new Coverage(schema);
        coverage.visit(
                schema,
                "",
                List.of(stored(MAIN), stored(HEIGHTFIELD), stored(MESH), stored(SHAPE), stored(VRM), stored(CLIPS)));
        coverage.all.removeAll(coverage.used);
        return coverage.all;
    }

    /** Walks a schema beside all the values that stand at each place of it. */
    private static final class Coverage {
        final JsonNode root;
        final Set<String> all = new TreeSet<>(), used = new TreeSet<>();

        Coverage(JsonNode root) {
            this.root = root;
        }

        void visit(JsonNode schema, String path, List<JsonNode> values) {
            if (schema.has("$ref")) {
                String pointer = schema.get("$ref").asString();
                visit(root.at(pointer.substring(1)), pointer.replaceFirst(".*/", "") + ".", values);
            }
            for (Map.Entry<String, JsonNode> field : schema.path("properties").properties()) {
                String name = field.getKey();
                List<JsonNode> given = values.stream()
                        .map(value -> value.get(name))
                        .filter(Objects::nonNull)
                        .toList();
                all.add(path + name);
                if (!given.isEmpty()) {
                    used.add(path + name);
                }
                // All effectors have the same fields.
                visit(field.getValue(), path + (path.endsWith("effectors.") ? "*" : name) + ".", given);
            }
            List<JsonNode> children = new ArrayList<>();
            values.forEach(value -> value.forEach(children::add));
            for (String key : List.of("items", "additionalProperties")) {
                if (schema.path(key).isObject()) {
                    visit(schema.get(key), path, children);
                }
            }
            schema.path("anyOf").forEach(choice -> visit(choice, path, values));
            for (JsonNode kind : schema.path("allOf")) {
                JsonNode type = kind.at("/if/properties/type/const");
                visit(
                        kind.get("then"),
                        path,
                        values.stream()
                                .filter(value -> value.get("type").equals(type))
                                .toList());
            }
        }
    }

    private static void assertHolds(JsonNode saved, JsonNode stored, String path) {
        if (stored.isNumber()) {
            assertThat(saved.isNumber()).as("%s is %s", path, saved).isTrue();
            assertThat(saved.asDouble()).as(path).isCloseTo(stored.asDouble(), within(1e-4));
        } else if (stored.isArray()) {
            assertThat(saved.size()).as("%s is %s", path, saved).isEqualTo(stored.size());
            for (int i = 0; i < stored.size(); i++) {
                assertHolds(saved.path(i), stored.get(i), path + "/" + i);
            }
        } else if (stored.isObject()) {
            assertThat(saved.isObject()).as("%s is %s", path, saved).isTrue();
            stored.properties()
                    .forEach(field ->
                            assertHolds(saved.path(field.getKey()), field.getValue(), path + "/" + field.getKey()));
        } else {
            assertThat((Object) saved).as(path).isEqualTo(stored);
        }
    }

    private static float groundAtOrigin(Path file) {
        GroundHit hit = new GroundHit();
        assertThat(open(file).ground().raycast(new Vector3f(0, 10, 0), new Vector3f(0, -1, 0), 20, -1, hit))
                .isTrue();
        return 10 - hit.distance();
    }

    private static Rig open(Path file) {
        return RigFiles.read(file).newRig(MANNEQUIN.skeleton(), MANNEQUIN.clips());
    }

    private static JsonNode stored(String file) {
        return JSON.readTree(FOLDER.resolve(file));
    }
}
