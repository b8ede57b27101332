package dev.sinew.io;

import static dev.sinew.io.GltfRulesTest.assertRefused;
import static dev.sinew.io.GltfTest.document;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A small file cannot ask for much memory by multiplying two of its counts. */
class GltfCostTest {
    private static final String TOO_MUCH = "more than the file's size or the memory allows";

    private static String list(int count, String item) {
        return "[" + String.join(",", Collections.nCopies(count, item)) + "]";
    }

    @Test
    @Slow
    void nodesTimesPrimitives() {
        assertRefused(
                document("'accessors':[{'componentType':5126,'type':'VEC3','count':1}],'nodes':"
                        + list(2000, "{'mesh':0}") + ",'meshes':[{'primitives':"
                        + list(2000, "{'attributes':{'POSITION':0}}") + "}]"),
                TOO_MUCH);
    }

    @Test
    void nodesTimesAnimations() {
        assertRefused(document("'nodes':" + list(3000, "{}") + ",'animations':" + list(3000, "{}")), TOO_MUCH);
    }

    @Test
    void theCornersOfAStrip() {
        assertRefused(document("""
                'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'mode':5,'indices':1,'attributes':{'POSITION':0}}]}],
                'accessors':[{'componentType':5126,'type':'VEC3','count':1},
                  {'componentType':5125,'type':'SCALAR','count':12000000}]"""), TOO_MUCH);
    }

    @Test
    void aFileThatManyImagesNameIsBroughtInOnce(@TempDir Path folder) throws IOException {
        Files.write(folder.resolve("a.png"), new byte[100_000]);
        Path file =
                Files.write(folder.resolve("a.gltf"), document("'nodes':[{}],'images':" + list(50, "{'uri':'a.png'}")));
        assertThat(Models.bytes(Models.read(file), "b.glb")).hasSizeBetween(100_000, 110_000);
    }
}
