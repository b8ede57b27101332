package dev.sinew.io.fuzz;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import tools.jackson.databind.JsonNode;

/** Small glTF documents that between them use all that the reader knows. */
final class GltfSeeds {
    /** The file beside the documents that holds {@link #buffer}. */
    static final String BUFFER_FILE = "side car.bin";

    private static final String NODES = """
            'asset':{'version':'2.0','minVersion':'2.0'},'scene':0,'scenes':[{'nodes':[0,2]},{'nodes':[3]}],
            'nodes':[{'name':'hips','children':[1],'translation':[0,1,0],'rotation':[0,0,0,1],'scale':[1,1,1]},
              {'matrix':[-1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1]},{'mesh':0,'skin':0},{'name':'lamp'}],
            """;
    private static final String PLAIN = """
            'buffers':[{'byteLength':256,'uri':'%s'}],'images':[{'uri':'side car.bin'},{'uri':'gone.png'}],
            'bufferViews':[{'buffer':0,'byteLength':256},{'buffer':0,'byteOffset':136,'byteLength':48,'byteStride':16}],
            'accessors':[{'bufferView':0,'componentType':5126,'type':'MAT4','count':2},
              {'bufferView':0,'byteOffset':128,'componentType':5126,'type':'SCALAR','count':2,'min':[0],'max':[1]},
              {'bufferView':1,'componentType':5126,'type':'VEC3','count':3},
              {'bufferView':0,'byteOffset':184,'componentType':5122,'normalized':true,'type':'VEC4','count':2},
              {'componentType':5126,'type':'VEC3','count':6,'sparse':{'count':1,
                'indices':{'bufferView':0,'byteOffset':201,'componentType':5121},'values':{'bufferView':0}}},
              {'bufferView':0,'byteOffset':200,'componentType':5121,'type':'SCALAR','count':3},
              {'componentType':5121,'type':'VEC4','count':3},
              {'bufferView':0,'byteOffset':204,'componentType':5121,'normalized':true,'type':'VEC4','count':3}],
            'skins':[{'joints':[0,1],'inverseBindMatrices':0,'skeleton':0}],
            'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}}],
            'meshes':[{'primitives':[{'mode':5,'indices':5,'material':0,
              'attributes':{'POSITION':2,'JOINTS_0':6,'WEIGHTS_0':7,'COLOR_0':7}}]}],
            'animations':[{'name':'wave','samplers':[{'input':1,'output':3,'interpolation':'STEP'},
                {'input':1,'output':4,'interpolation':'CUBICSPLINE'},{'input':1,'output':1}],
              'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}},
                {'sampler':1,'target':{'path':'pointer',
                  'extensions':{'KHR_animation_pointer':{'pointer':'/nodes/0/translation'}}}},
                {'sampler':2,'target':{'node':2,'path':'weights'}}]}]
            """;
    private static final String OLD_VRM = """
            ,'extensions':{'VRM':{'specVersion':'0.0','humanoid':{'humanBones':[{'bone':'hips','node':0},
              {'bone':'leftThumbProximal','node':1},{'bone':'jaw','node':-1}]}}}""";
    private static final String VRM = """
            ,'extensions':{'%s':{'specVersion':'1.0','humanoid':{'humanBones':{'hips':{'node':0},'spine':{'node':1}}}}}
            """;
    private static final String PACKED = """
            'extensionsUsed':['EXT_meshopt_compression'],'extensionsRequired':['EXT_meshopt_compression'],
            'buffers':[{'byteLength':%d,'uri':'%s'},
              {'byteLength':64,'extensions':{'EXT_meshopt_compression':{'fallback':true}}}],
            'bufferViews':[{'buffer':1,'byteLength':%d,'extensions':{'EXT_meshopt_compression':
              {'buffer':0,'byteLength':%d,'count':3,'byteStride':%d,'mode':'%s','filter':'%s'}}}],
            'accessors':[{'bufferView':0,'count':3,%s},{'componentType':5126,'type':'VEC3','count':3}],
            'skins':[{'joints':[0]}],'meshes':[{'primitives':[%s]}]
            """;

    private GltfSeeds() {}

    static List<JsonNode> documents() {
        String inline = PLAIN.formatted(dataUri(buffer()));
        String shorts = "'componentType':5122,'normalized':true,'type':'VEC4'";
        return Stream.of(
                        PLAIN.formatted("side%20car.bin"),
                        inline + OLD_VRM,
                        inline + VRM.formatted("VRMC_vrm"),
                        inline + VRM.formatted("VRMC_vrm_animation"),
                        packed("a0" + "0100000000".repeat(8) + "00".repeat(31) + "7f", 8, "QUATERNION", shorts),
                        packed("a0" + "00".repeat(39) + "7f", 8, "OCTAHEDRAL", shorts),
                        packed(
                                "a1aaaaff" + "010203".repeat(4) + "00".repeat(22) + "0102",
                                12,
                                "EXPONENTIAL",
                                "'componentType':5126,'type':'VEC3'"),
                        packedIndices("e1f0" + "00".repeat(16), "TRIANGLES"),
                        packedIndices("d1000404" + "00".repeat(4), "INDICES"))
                .map(members -> JsonEdits.JSON.readTree(("{" + NODES + members + "}").replace('\'', '"')))
                .toList();
    }

    /** Two matrices, two times, three strided points, two rotations, three indices and three sets of weights. */
    static byte[] buffer() {
        ByteBuffer data = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
        float[] matrix = new Matrix4f().translation(0, -1, 0).get(new float[16]);
        data.asFloatBuffer().put(matrix).put(matrix).put(new float[] {0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
        data.position(184).put(HexFormat.of().parseHex("000000000000ff7f0000825a0000825a00010200"));
        return data.putInt(255).putInt(255).putInt(255).array();
    }

    private static String packed(String hex, int stride, String filter, String accessor) {
        String use = accessor.contains("VEC3") ? "{'POSITION':0}" : "{'POSITION':1,'COLOR_0':0}";
        return meshopt(hex, stride, "ATTRIBUTES", filter, accessor, "{'attributes':" + use + "}");
    }

    private static String packedIndices(String hex, String mode) {
        return meshopt(
                hex,
                2,
                mode,
                "NONE",
                "'componentType':5123,'type':'SCALAR'",
                "{'indices':0,'attributes':{'POSITION':1}}");
    }

    private static String meshopt(String hex, int stride, String mode, String filter, String accessor, String use) {
        byte[] data = HexFormat.of().parseHex(hex);
        return PACKED.formatted(
                data.length, dataUri(data), 3 * stride, data.length, stride, mode, filter, accessor, use);
    }

    private static String dataUri(byte[] data) {
        return "data:application/gltf-buffer;base64," + Base64.getEncoder().encodeToString(data);
    }
}
