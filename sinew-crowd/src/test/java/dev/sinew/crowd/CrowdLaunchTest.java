package dev.sinew.crowd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.testing.Slow;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

@Slow
class CrowdLaunchTest {
    private static List<String> launch(String... flags) throws IOException {
        List<String> command = new ArrayList<>(List.of(flags));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), CrowdLaunch.class.getName()));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
    }

    @Test
    void bothPathsGiveTheSamePosesSayWhichTheyAreAndComeToMakeNoGarbage() throws IOException {
        List<String> single = launch(), lanes = launch("--add-modules=jdk.incubator.vector");
        assertThat(single.get(0)).startsWith("single path").contains("--add-modules jdk.incubator.vector");
        assertThat(lanes.get(0)).matches("SIMD, .*|single path: the CPU's vectors .*");
        assertThat(lanes.get(1)).isEqualTo(single.get(1));
        assertThat(List.of(single.get(2), lanes.get(2))).containsOnly("0 bytes");
    }

    /** Compiling in the foreground leaves thin profiles, with which JDK 17 boxed the vectors that it compared. */
    @Test
    void codeThatIsCompiledEarlyMakesNoGarbageEither() throws IOException {
        assertThat(launch("--add-modules=jdk.incubator.vector", "-Xbatch")).endsWith("0 bytes");
    }

    @Test
    void fourLanesGiveTheSamePosesAndComeToMakeNoGarbage() throws IOException {
        List<String> four = launch("--add-modules=jdk.incubator.vector", "-XX:MaxVectorSize=16");

        assertThat(four).containsExactly("SIMD, 4 characters a step", launch().get(1), "0 bytes");
    }
}
