package dev.sinew.io.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.Slow;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;

class MeshoptTest {
    private static ByteBuffer bytes(Field base64) {
        return Container.littleEndian(Base64.getDecoder().decode(base64.text()));
    }

    @Test
    void aRandomStreamIsDecodedOrRefused() {
        Random random = new Random(1);
        Set<String> decoded = new HashSet<>();
        for (int i = 0; i < 6000; i++) {
            String mode = List.of("ATTRIBUTES", "TRIANGLES", "INDICES").get(i % 3);
            byte[] stream = new byte[1 + random.nextInt(60)];
            random.nextBytes(stream);
            stream[0] = (byte) (new int[] {0xA0, 0xE0, 0xD0}[i % 3] + random.nextInt(2));
            JsonNode extension = JsonNodeFactory.instance
                    .objectNode()
                    .put("mode", mode)
                    .put("count", 3 * random.nextInt(6))
                    .put("byteStride", 4);
            try {
                Meshopt.decode(new Field(extension, "view"), ByteBuffer.wrap(stream));
                decoded.add(mode);
            } catch (InputException refused) {
                assertThat(refused).hasMessageStartingWith("view: ");
            }
        }
        assertThat(decoded).hasSize(3);
    }

    @Test
    @Slow
    void everyModeAndFilterDecodesAsTheReferenceLibraryDoes() {
        List<String> cases = NodeJudges.node(List.of("judges/meshopt-cases.js"));
        assertThat(cases).hasSize(10);
        for (String line : cases) {
            Field given = new Field(new JsonMapper().readTree(line), "");
            ByteBuffer expected = bytes(given.get("decoded"));
            ByteBuffer actual = Meshopt.decode(given, bytes(given.get("encoded")));
            // These two filters round, and the format allows them one unit in the last place.
            short slack = (short) (given.get("filter").text().matches("QUATERNION|OCTAHEDRAL") ? 1 : 0);
            for (int at = 0; at < expected.limit(); at += Short.BYTES) {
                assertThat(actual.getShort(at)).as(given.quote()).isCloseTo(expected.getShort(at), within(slack));
            }
        }
    }
}
