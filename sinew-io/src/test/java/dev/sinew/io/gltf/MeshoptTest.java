package dev.sinew.io.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.testing.NodeJudges;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class MeshoptTest {
    private static ByteBuffer bytes(Field base64) {
        return Container.littleEndian(Base64.getDecoder().decode(base64.text()));
    }

    @Test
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
