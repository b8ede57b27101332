package dev.sinew.io;

import static dev.sinew.io.GltfTest.document;
import static dev.sinew.io.GltfTest.floats;
import static dev.sinew.io.GltfTest.jsonChunk;
import static dev.sinew.io.GltfTest.keyed;
import static dev.sinew.io.GltfTest.read;
import static dev.sinew.io.GltfTest.rewritten;
import static dev.sinew.io.GltfTest.x;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.skeleton.Skeleton;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clauses of the glTF 2.0 specification that sample files do not exercise. */
class GltfRulesTest {
    private static final String TRIANGLE =
            "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]";

    static void assertRefused(byte[] file, String... words) {
        assertThatThrownBy(() -> read(file).triangles())
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words);
    }

    private static void assertWarned(Model model, String... words) {
        assertThat(model.warnings()).singleElement().asString().contains(words);
    }

    private static byte[] withAsset(String members) {
        return ("{'nodes':[{}],'asset':{" + members + "}}").replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    @Test
    void aLaterMinorVersionIsReadUnlessItDemandsALaterReader() {
        assertThat(read(withAsset("'version':'2.7','minVersion':'2.0'")).warnings())
                .isEmpty();
        assertRefused(withAsset("'version':'2.7','minVersion':'2.1'"), "asset.minVersion", "2.1");
    }

    @Test
    void anIntegerMayBeWrittenAsADecimalButHaveNoFraction() {
        assertThat(read(document("'nodes':[{'children':[1.0,2e0]},{},{}]"))
                        .skeleton()
                        .children(0))
                .containsExactly(1, 2);
        assertRefused(document("'nodes':[{'children':[1.5]},{}]"), "nodes[0].children[0]", "whole number");
    }

    @Test
    void aRequiredExtensionThatMayChangeTheMotionIsAWarning() {
        assertWarned(
                read(document("'nodes':[{}],'extensionsRequired':['KHR_texture_basisu','KHR_materials_unlit',"
                        + "'KHR_mesh_quantization','X_packed_keys']")),
                "extensionsRequired[3]",
                "X_packed_keys");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data:application/gltf-buffer,%00%00%80?%00%00%00@%00%00@@",
                " DATA:application/octet-stream;BASE64,AACAPwAA\\r\\nAEAAAEB%41 "
            })
    void aDataUriMayBeEscapedOrWrapped(String uri) {
        Model model = read(document("'buffers':[{'byteLength':12,'uri':'" + uri + "'}],"
                + "'bufferViews':[{'buffer':0,'byteLength':12}],"
                + "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':1}]," + TRIANGLE));
        assertThat(model.triangles().positions()).containsExactly(1, 2, 3);
    }

    @Test
    void aMatrixThatWasListedRowByRowIsAWarning() {
        assertWarned(
                read(document("'nodes':[{'matrix':[1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}]")), "nodes[0].matrix", "row");
    }

    /** Two of two points replaced, from a view whose stride is no business of theirs. */
    private static byte[] sparse(int count, int indexType) {
        float indices = Float.intBitsToFloat(1 << 8);
        String data = floats("SCALAR*10", indices, 1, 2, 3, 4, 5, 6, 0, 0, 0);
        return document(data.substring(0, data.indexOf("'bufferViews'")) + """
                'bufferViews':[{'buffer':0,'byteLength':40,'byteStride':16}],
                'accessors':[{'componentType':5126,'type':'VEC3','count':2,'sparse':{'count':%d,
                  'indices':{'bufferView':0,'componentType':%d},'values':{'bufferView':0,'byteOffset':4}}}],
                """.formatted(count, indexType) + TRIANGLE);
    }

    @Test
    void sparseDataIsTightlyPackedAndNoLongerThanItsAccessor() {
        assertThat(read(sparse(2, 5121)).triangles().positions()).containsExactly(1, 2, 3, 4, 5, 6);
        assertRefused(sparse(3, 5121), "accessors[0].sparse.count");
        assertRefused(sparse(2, 5126), "accessors[0].sparse.indices.componentType");
    }

    @Test
    void numbersThatAreNotFiniteNeverReachAMesh() {
        assertRefused(document(floats("VEC3*1", 0, Float.NaN, 0) + TRIANGLE), "POSITION", "vertex 0", "NaN");
        float[] matrix = new float[16];
        Arrays.fill(matrix, Float.POSITIVE_INFINITY);
        Model model = read(
                document(floats("MAT4*1", matrix) + "'nodes':[{}],'skins':[{'joints':[0],'inverseBindMatrices':0}]"));
        assertWarned(model, "skins[0].inverseBindMatrices", "not finite");
        assertThat(model.skins().get(0).inverseBind(0, new Matrix4f())).isEqualTo(new Matrix4f());
    }

    @Test
    void ofTwoChannelsWithOneTargetTheLastIsReadAndWritten() {
        Model model = read(document(floats("SCALAR*1 VEC3*1 VEC3*1", 0, 1, 0, 0, 2, 0, 0) + """
                'nodes':[{},{}],'animations':[{'samplers':[{'input':0,'output':1},{'input':0,'output':2}],'channels':[
                  {'sampler':0,'target':{'node':0,'path':'translation'}},
                  {'sampler':1,'target':{'node':0,'path':'translation'}}]}]"""));
        assertWarned(model, "animations[0].channels[1]", "same target");
        Clip changed = model.clips().get(0).toBuilder()
                .translation(1, KeyTimes.of(0), 1, 2, 3)
                .build();
        Model written = rewritten(model.withReplacedClip(0, changed));
        assertThat(written.warnings()).isEmpty();
        assertThat(new float[] {x(model, 0, 0), x(written, 0, 0)}).containsExactly(2, 2);
    }

    @Test
    void aChannelWithNoNodeDoesNotLengthenTheClip() {
        Model model = read(document(floats("SCALAR*1 SCALAR*1 VEC3*1", 1, 9, 0, 0, 0) + """
                'nodes':[{}],'animations':[{'samplers':[{'input':0,'output':2},{'input':1,'output':2}],'channels':[
                  {'sampler':0,'target':{'node':0,'path':'translation'}},{'sampler':1,'target':{'path':'scale'}}]}]"""));
        assertThat(model.clips().get(0).duration()).isOne();
    }

    @Test
    void keysBeforeZeroAreAWarning() {
        Model model = keyed("translation", "LINEAR", "SCALAR*2 VEC3*2", -1, 1, 0, 0, 0, 4, 0, 0);
        assertWarned(model, "samplers[0].input", "-1.0 s");
        assertThat(x(model, 0, 0)).isEqualTo(2);
    }

    @Test
    void aWrittenSplineHasTwoKeysAndUnitRotations() {
        Skeleton skeleton = read(document("'nodes':[{}]")).skeleton();
        float[] turns = new float[24];
        turns[7] = 2;
        turns[17] = 0.5f;
        Clip clip = Clip.builder(skeleton, "c")
                .track(0, Property.TRANSLATION, KeyTimes.of(0), Interpolation.CUBIC, 9, 9, 9, 1, 2, 3, 9, 9, 9)
                .track(0, Property.ROTATION, KeyTimes.of(0, 1), Interpolation.CUBIC, turns)
                .build();
        Clip written = rewritten(Model.of("m", skeleton, List.of(clip))).clips().get(0);
        assertThat(written.curve(0, Property.TRANSLATION))
                .contains(Curve.ofVectors(KeyTimes.of(0), Interpolation.LINEAR, 1, 2, 3));
        turns[7] = turns[17] = 1;
        assertThat(written.curve(0, Property.ROTATION).orElseThrow().values()).containsExactly(turns, within(1e-6f));
    }

    @Test
    void aSkeletonWithNoJointsIsNotWritten() {
        Model empty = Model.of("m", Skeleton.builder().build(), List.of());
        assertThatThrownBy(() -> Models.bytes(empty, "a.glb")).hasMessageContainingAll("a.glb", "no joints");
    }

    @Test
    void anUnknownChunkIsKeptAlignedAndASecondJsonChunkIsDropped() {
        byte[] plain = Models.bytes(read(document("'nodes':[{}]")), "a.glb");
        ByteBuffer file = ByteBuffer.allocate(plain.length + 17).order(ByteOrder.LITTLE_ENDIAN);
        file.put(plain).putInt(0).putInt(0x4E4F534A).putInt(1).putInt(77).put((byte) 5);
        byte[] written = Models.bytes(read(file.putInt(8, file.limit()).array()), "b.glb");
        assertThat(written).hasSize(plain.length + 12).endsWith(4, 0, 0, 0, 77, 0, 0, 0, 5, 0, 0, 0);
    }

    @Test
    void theJoinedBufferIsNoMeshoptFallback() {
        Model model = read(document("""
                'nodes':[{}],'buffers':[{'byteLength':1,'uri':'data:,a',
                  'extensions':{'EXT_meshopt_compression':{'fallback':true}}},{'byteLength':1,'uri':'data:,b'}]"""));
        assertThat(jsonChunk(Models.bytes(model, "b.glb")).get("buffers")).hasToString("[{\"byteLength\":5}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'accessors':1.5", "'accessors':[7]", "'animations':[null]"})
    void aListThatTheWriterAddsToIsCheckedEvenIfNothingRefersToIt(String list) {
        assertRefused(document("'nodes':[{}]," + list), list.substring(1, 10), "expected an");
    }
}
