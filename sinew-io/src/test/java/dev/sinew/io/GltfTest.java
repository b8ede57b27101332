package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.skeleton.Pose;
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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class GltfTest {
    private static byte[] document(String members) {
        return ("{'asset':{'version':'2.0'}," + members + "}")
                .replace('\'', '"')
                .getBytes(StandardCharsets.UTF_8);
    }

    private static Model read(byte[] bytes) {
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
        byte[] written = Models.bytes(model.withClip(0, clip), "b.gltf");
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
    void skinsShareJointsAndTwinNamesStayDistinct() {
        Model model = read(
                document("'nodes':[{'name':'Bone'},{'name':'Bone'},{}],'skins':[{'joints':[0,1]},{'joints':[1,2]}]"));
        assertThat(model.skins().get(0).joint(1)).isEqualTo(model.skins().get(1).joint(0));
        assertThatThrownBy(() -> model.skeleton().joint("Bone")).hasMessageContaining("ambiguous");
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
                .hasMessageContaining("Blender");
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
