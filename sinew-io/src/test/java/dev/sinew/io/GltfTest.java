package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class GltfTest {
    static byte[] document(String members) {
        return ("{'asset':{'version':'2.0'}," + members + "}")
                .replace('\'', '"')
                .getBytes(StandardCharsets.UTF_8);
    }

    static Model read(byte[] bytes) {
        return Models.read(new ByteArrayInputStream(bytes), "a.gltf");
    }

    /** Two keys of a morph and of a rotation in normalised shorts. */
    private static byte[] animated(String count) {
        byte[] data = new byte[24];
        ByteBuffer.wrap(data)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putFloat(4, 1)
                .putShort(10, (short) 23170)
                .putShort(14, (short) 23170)
                .putShort(22, Short.MIN_VALUE);
        return document("""
                'nodes':[{},{}],'extensions':{'X_unknown':{'node':1}},
                'buffers':[{'byteLength':24,'uri':'data:;base64,%s'}],'bufferViews':[{'buffer':0,'byteLength':24}],
                'accessors':[{'bufferView':0,'componentType':5126,'type':'SCALAR','count':%s},
                  {'bufferView':0,'byteOffset':8,'componentType':5122,'normalized':true,'type':'VEC4','count':2}],
                'animations':[{'name':'wave','extras':7,'samplers':[{'input':0,'output':1},{'input':0,'output':0}],
                  'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}},
                    {'sampler':1,'target':{'node':1,'path':'weights'}}]}]
                """.formatted(Base64.getEncoder().encodeToString(data), count));
    }

    /** Members that hold these floats, and accessors that follow each other in them, given as in "VEC3*2". */
    static String floats(String accessors, float... values) {
        ByteBuffer data = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        data.asFloatBuffer().put(values);
        StringJoiner listed = new StringJoiner(",");
        int offset = 0;
        for (String accessor : accessors.split(" ", -1)) {
            String[] parts = accessor.split("\\*", -1);
            listed.add("{'bufferView':0,'byteOffset':%d,'componentType':5126,'type':'%s','count':%s}"
                    .formatted(offset, parts[0], parts[1]));
            offset += 4
                    * Map.of("SCALAR", 1, "VEC3", 3, "VEC4", 4, "MAT4", 16).get(parts[0])
                    * Integer.parseInt(parts[1]);
        }
        return "'buffers':[{'byteLength':%d,'uri':'data:;base64,%s'}],'bufferViews':[{'buffer':0,'byteLength':%d}],'accessors':[%s],"
                .formatted(offset, Base64.getEncoder().encodeToString(data.array()), offset, listed);
    }

    /** One node, with one channel whose times and values are the two accessors. */
    static Model keyed(String path, String interpolation, String accessors, float... values) {
        return read(document(floats(accessors, values)
                + "'nodes':[{}],'animations':[{'samplers':[{'input':0,'output':1,'interpolation':'" + interpolation
                + "'}],'channels':[{'sampler':0,'target':{'node':0,'path':'" + path + "'}}]}]"));
    }

    private static Pose pose(Model model, float time) {
        return model.clips().get(0).sample(time, new Pose(model.skeleton()));
    }

    static float x(Model model, int joint, float time) {
        return pose(model, time).translation(joint, new Vector3f()).x;
    }

    static Model rewritten(Model model) {
        return read(Models.bytes(model, "b.glb"));
    }

    static ObjectNode jsonChunk(byte[] glb) {
        return (ObjectNode) new JsonMapper()
                .readTree(
                        glb,
                        20,
                        ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).getInt(12));
    }

    private static byte[] binaryChunk(byte[] glb) {
        return Arrays.copyOfRange(
                glb, 28 + ByteBuffer.wrap(glb).order(ByteOrder.LITTLE_ENDIAN).getInt(12), glb.length);
    }

    private static Curve rotation(Model model) {
        return model.clips().get(0).curve(0, Property.ROTATION).orElseThrow();
    }

    @Test
    void normalisedShortsAreRotations() {
        assertThat(rotation(read(animated("2"))).values())
                .containsExactly(new float[] {0, 0.70711f, 0, 0.70711f, 0, 0, 0, -1}, within(1e-4f));
    }

    @Test
    void aReplacedClipKeepsItsMorphsAndEndAndGetsNearSigns() {
        Model model = read(animated("2"));
        Clip clip = Clip.builder(model.skeleton(), "wave")
                .rotation(0, KeyTimes.of(0, 1.01f), 0, 0, 0.6f, -0.8f, 0, 0, 0, 1)
                .build();
        byte[] written = Models.bytes(model.withReplacedClip(0, clip), "b.gltf");
        JsonNode json = new JsonMapper().readTree(written);
        assertThat(json.at("/extensions/X_unknown/node").asInt()).isEqualTo(1);
        assertThat(json.at("/animations/0/extras").asInt()).isEqualTo(7);
        assertThat(json.at("/animations/0").findValuesAsString("path")).containsExactly("weights", "rotation");
        assertThat(json.findValuesAsString("interpolation")).containsExactly("LINEAR", "LINEAR");
        assertThat(read(written).clips().get(0).duration()).isEqualTo(1.01f);
        assertThat(rotation(read(written)).values()[7]).isEqualTo(-1);
    }

    @Test
    void aMatrixNodeKeepsItsReflectionAndBecomesTrsWhenAnimated() {
        Model model = read(document(
                "'nodes':[{'matrix':[-2,0,0,0,0,2,0,0,0,0,2,0,1,2,3,1],'children':[1]},{'translation':[1,0,0]}]"));
        Clip clip = Clip.builder(model.skeleton(), "c")
                .translation(0, KeyTimes.of(0), 1, 2, 3)
                .build();
        byte[] written = Models.bytes(model.withAddedClip(clip), "b.gltf");
        assertThat(new String(written, StandardCharsets.UTF_8)).doesNotContain("matrix");
        assertThat(new Pose(read(written).skeleton())
                        .modelPosition(1, new Vector3f())
                        .distance(-1, 2, 3))
                .isLessThan(1e-5f);
    }

    @Test
    void aBakedClipKeepsItsLastInstant() {
        Model slow = keyed("translation", "LINEAR", "SCALAR*2 VEC3*2", 0, 3, 0, 0, 0, 3, 0, 0);
        Model baked = rewritten(ModelBaker.of(slow).fps(1).bake().model());
        assertThat(baked.clips()
                        .get(0)
                        .curve(0, Property.TRANSLATION)
                        .orElseThrow()
                        .values())
                .containsExactly(new float[] {0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0}, within(1e-6f));

        Model odd = keyed("translation", "LINEAR", "SCALAR*2 VEC3*2", 0, 1.01f, 0, 0, 0, 1.01f, 0, 0);
        baked = rewritten(ModelBaker.of(odd).fps(30).bake().model());
        assertThat(baked.clips().get(0).duration()).isEqualTo(1.01f);
        assertThat(x(baked, 0, 1.01f)).isEqualTo(1.01f);
    }

    @Test
    void aSignFlipBetweenKeysTakesTheShortWay() {
        Model model = keyed("rotation", "LINEAR", "SCALAR*2 VEC4*2", 0, 1, 0, 0, 0.70711f, -0.70711f, 0, 0, 0, 1);
        Quaternionf halfway = pose(model, 0.5f).rotation(0, new Quaternionf());
        assertThat(halfway.z * Math.signum(halfway.w)).isCloseTo(-0.38268f, within(1e-5f));
    }

    @Test
    void cubicKeysKeepTheirSigns() {
        float[] stored = new float[26];
        stored[1] = 1;
        System.arraycopy(new float[] {0, 0, 0.6f, -0.8f}, 0, stored, 6, 4);
        stored[21] = 1;
        Model model = keyed("rotation", "CUBICSPLINE", "SCALAR*2 VEC4*6", stored);
        Curve copy = rotation(rewritten(Model.of("copy", model.skeleton(), model.clips())));
        assertThat(copy.interpolation()).isEqualTo(Interpolation.CUBIC);
        assertThat(copy.values()).containsExactly(Arrays.copyOfRange(stored, 2, 26), within(1e-6f));
    }

    @Test
    void keysThatShareATimeAreAJump() {
        Model model = keyed(
                "translation",
                "LINEAR",
                "SCALAR*5 VEC3*5",
                0,
                1,
                1,
                1,
                2,
                0,
                0,
                0,
                1,
                0,
                0,
                99,
                0,
                0,
                10,
                0,
                0,
                12,
                0,
                0);
        assertThat(model.warnings()).singleElement().asString().contains("animations[0].samplers[0].input", "jump");
        assertThat(new float[] {x(model, 0, 0.5f), x(model, 0, 0.999f), x(model, 0, 1), x(model, 0, 1.5f)})
                .containsExactly(new float[] {0.5f, 0.999f, 10, 11}, within(1e-5f));
        assertThatThrownBy(() -> keyed("translation", "LINEAR", "SCALAR*2 VEC3*2", 1, 0, 0, 0, 0, 1, 0, 0))
                .hasMessageContaining("animations[0].samplers[0].input");
    }

    @Test
    void skinsShareJointsButKeepTheirOwnBindsAndTwinNamesStayDistinct() {
        float[] stored = new float[68];
        for (int i = 0; i < 4; i++) {
            new Matrix4f().translation(i, 0, 0).get(stored, 16 * i);
        }
        stored[65] = 7;
        Model model = rewritten(read(document(floats("MAT4*2 MAT4*2 SCALAR*1 VEC3*1", stored) + """
                'nodes':[{'name':'Bone'},{'name':'Bone'},{}],
                'skins':[{'joints':[0,1],'inverseBindMatrices':0},{'joints':[1,2],'inverseBindMatrices':1}],
                'animations':[{'samplers':[{'input':2,'output':3}],'channels':[
                  {'sampler':0,'target':{'node':0,'path':'translation'}},
                  {'sampler':0,'target':{'node':2,'path':'translation'}}]}]""")));
        assertThat(model.skins().get(0).joint(1)).isEqualTo(model.skins().get(1).joint(0));
        for (int i = 0; i < 4; i++) {
            assertThat(model.skins()
                            .get(i / 2)
                            .inverseBind(i % 2, new Matrix4f())
                            .m30())
                    .isEqualTo(i);
        }
        assertThat(new float[] {x(model, 0, 0), x(model, 1, 0), x(model, 2, 0)}).containsExactly(7, 0, 7);
        assertThatThrownBy(() -> model.skeleton().joint("Bone")).hasMessageContaining("ambiguous");
    }

    @Test
    void theDefaultSceneIsPosedAndTheOthersAreKept() {
        Model model = read(document(floats("SCALAR*1 VEC3*1", 0, 7, 0, 0) + """
                'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],'nodes':[{'name':'lamp'},{'name':'hero'}],
                'animations':[{'samplers':[{'input':0,'output':1}],
                  'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"""));
        assertThat(model.skeleton().names()).containsExactly("hero");
        assertThat(model.warnings()).singleElement().asString().contains("default scene", "1 node");
        Clip clip = Clip.builder(model.skeleton(), "c")
                .translation(0, KeyTimes.of(0), 1, 2, 3)
                .build();
        JsonNode json = jsonChunk(Models.bytes(model.withReplacedClip(0, clip), "b.glb"));
        assertThat(json.get("scenes")).hasSize(2);
        assertThat(json.at("/animations/0/channels").findValuesAsString("node")).containsExactly("0", "1");
    }

    @Test
    void imageFilesAreBroughtInAndAMissingOneIsAWarning(@TempDir Path folder) throws IOException {
        byte[] png = {(byte) 0x89, 'P', 'N', 'G', 1, 2, 3};
        Files.write(Files.createDirectory(folder.resolve("maps")).resolve("red skin.png"), png);
        Model model = Models.read(Files.write(
                folder.resolve("a.gltf"),
                document("'nodes':[{}],'images':[{'uri':'maps/red%20skin.png'},{'uri':'gone.png'}]")));
        assertThat(model.warnings()).singleElement().asString().contains("images[1].uri", "gone.png");
        byte[] glb = Models.bytes(model, "b.glb");
        JsonNode json = jsonChunk(glb);
        assertThat(json.get("images").toString().replace('"', '\''))
                .isEqualTo("[{'mimeType':'image/png','bufferView':0},{'uri':'gone.png'}]");
        assertThat(json.at("/bufferViews/0/byteLength").asInt()).isEqualTo(png.length);
        assertThat(binaryChunk(glb)).startsWith(png);
    }

    @Test
    void aVrmThatGainsAClipKeepsEveryValueAndItsBinaryChunk() throws IOException {
        for (String name : List.of("godette_vrm0.vrm", "debug_robot_vrm1.vrm")) {
            Path file = RealData.file("characters/" + name);
            Model model = Models.read(file);
            Clip clip = Clip.builder(model.skeleton(), "c")
                    .translation(0, KeyTimes.of(0), 1, 2, 3)
                    .build();
            byte[] before = Files.readAllBytes(file), after = Models.bytes(model.withAddedClip(clip), name);
            assertThat(ByteBuffer.wrap(binaryChunk(after)).mismatch(ByteBuffer.wrap(binaryChunk(before))))
                    .isEqualTo(binaryChunk(before).length);
            ObjectNode old = jsonChunk(before);
            ((ObjectNode) old.at("/buffers/0")).remove("byteLength");
            assertKept(old, jsonChunk(after), name);
        }
    }

    private static void assertKept(JsonNode old, JsonNode now, String path) {
        if (old.isValueNode()) {
            assertThat(now).as(path).isEqualTo(old);
        }
        old.propertyNames().forEach(key -> assertKept(old.get(key), now.path(key), path + "/" + key));
        for (int i = 0; old.isArray() && i < old.size(); i++) {
            assertKept(old.get(i), now.path(i), path + "/" + i);
        }
    }

    @Test
    void anOldVrmFacesBackwardSoItsArmIsLoweredByTheOppositeTurn() {
        Map.of("godette_vrm0.vrm", -1f, "debug_robot_vrm1.vrm", 1f).forEach((name, facing) -> {
            Humanoid body = Humanoid.detect(
                    Models.read(RealData.file("characters/" + name)).skeleton());
            assertThat(body.forward(new Vector3f()).distance(0, 0, facing))
                    .as(name)
                    .isZero();
            Pose pose = new Pose(body.skeleton());
            int shoulder = body.joint(Slot.LEFT_UPPER_ARM);
            pose.turnInModel(shoulder, new Quaternionf(0, 0, -0.5f * facing, 0.86603f));
            Vector3f arm = pose.modelPosition(body.joint(Slot.LEFT_HAND), new Vector3f())
                    .sub(pose.modelPosition(shoulder, new Vector3f()));
            assertThat(arm.normalize().distance(0.5f * facing, -0.86603f, 0))
                    .as(name)
                    .isLessThan(0.1f);
        });
    }

    @Test
    void oldVrmThumbsGetTodaysNames() {
        Model model = read(document("'nodes':[{},{}],'extensions':{'VRM':{'humanoid':{'humanBones':["
                + "{'bone':'leftThumbProximal','node':0},{'bone':'leftThumbIntermediate','node':1}]}}}"));
        assertThat(model.skeleton().hints().slots())
                .isEqualTo(Map.of("leftThumbMetacarpal", 0, "leftThumbProximal", 1));
    }

    @Test
    void aChainTenThousandDeepReadsAndWrites() {
        String nodes = IntStream.range(1, 10_000)
                .mapToObj(i -> "{'children':[" + i + "]},")
                .collect(Collectors.joining());
        Model model = read(document("'nodes':[" + nodes + "{}]"));
        assertThat(read(Models.bytes(model, "b.glb")).skeleton().parent(9_999)).isEqualTo(9_998);
    }

    @Test
    void badFilesAreToldPlaceAndCause() {
        assertThatThrownBy(() -> read(new byte[0])).hasMessageContaining("a.gltf: the file is empty");
        assertThatThrownBy(() -> read(document("'nodes':[{'children':[1]},{'children':[0]}]")))
                .hasMessageContaining("a.gltf: nodes[1].children: a cycle");
        assertThatThrownBy(() -> read(animated("2000000000"))).hasMessageContaining("accessors[0]: its 2000000000");
        assertThatThrownBy(() -> read("Kaydara FBX Binary".getBytes(StandardCharsets.UTF_8)))
                .hasMessageContaining("a.gltf: byte 0: the file is cut short");
        for (byte[] whole : List.of(animated("2"), Models.bytes(read(animated("2")), "b.glb"))) {
            for (int length = 0; length < whole.length; length++) {
                byte[] cut = Arrays.copyOf(whole, length);
                assertThatThrownBy(() -> read(cut)).isInstanceOf(InputException.class);
            }
        }
    }

    @Test
    void urisStayUnderTheFilesFolder(@TempDir Path top) throws IOException {
        Path outside = Files.write(top.resolve("data.bin"), new byte[4]);
        Path folder = Files.createDirectory(top.resolve("model"));
        Files.createSymbolicLink(folder.resolve("link.bin"), outside);
        for (String uri : List.of(
                "../data.bin", "%2e%2e/data.bin", "link.bin", outside.toUri().toString())) {
            Path file = Files.write(
                    folder.resolve("a.gltf"),
                    document("'nodes':[{}],'buffers':[{'byteLength':4,'uri':'" + uri + "'}]"));
            assertThatThrownBy(() -> Models.read(file)).hasMessageContainingAll("buffers[0].uri", "outside");
        }
    }

    @Test
    void aFailedWriteLeavesTheOldFile(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("b.vrm"), "old");
        assertThatThrownBy(() -> Models.write(read(animated("2")), file)).hasMessageContaining("not a VRM avatar");
        assertThat(file).hasContent("old");
    }
}
