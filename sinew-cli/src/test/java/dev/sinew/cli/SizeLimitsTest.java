package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.testing.Slow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class SizeLimitsTest {
    private static final int DEEP = 10_000;

    @TempDir
    Path folder;

    @TestFactory
    @Slow
    Stream<DynamicTest> whatIsPastALimitOrClaimsToBeIsRefused() throws IOException {
        return LargeFiles.refusals(folder).stream()
                .map(refusal -> DynamicTest.dynamicTest(refusal.what(), () -> {
                    sinew(refusal.command().toArray()).fails(refusal.words());
                    assertThat(folder.resolve("out.glb")).doesNotExist();
                }));
    }

    @Test
    void theManualStatesEveryLimit() throws IOException {
        String manual = Files.readString(Path.of("../docs/formats.md")).toLowerCase(Locale.ROOT);
        for (SizeLimit limit : SizeLimit.values()) {
            assertThat(manual)
                    .contains(String.format(Locale.ROOT, "| %s | %,d |", limit.unit(), limit.most())
                            .toLowerCase(Locale.ROOT));
        }
    }

    @Test
    void aStreamWithNoEndIsRefused() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return ' ';
            }

            @Override
            public int read(byte[] bytes, int from, int length) {
                return length;
            }
        };
        assertThatThrownBy(() -> RigFiles.read(endless, "endless.json"))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("endless.json", "bytes in a rig file");
    }

    @Test
    void aFileReadInPartsGivesWhatItsBytesGive() throws IOException {
        Path file = LargeFiles.person(folder.resolve("long.bvh"), 0, 200, true);
        assertThat(Files.size(file)).isGreaterThan(500_000);
        assertThat(Models.read(file).clips().get(0).tracks())
                .isEqualTo(Models.read(new ByteArrayInputStream(Files.readAllBytes(file)), "long.bvh")
                        .clips()
                        .get(0)
                        .tracks());
    }

    /** Its text takes 33 MB, and the keys of source and result 36. */
    @Test
    @Slow
    void aBakeHoldsNeitherItsInputNorItsOutput() throws IOException, InterruptedException {
        Path file = LargeFiles.person(folder.resolve("long.bvh"), 0, 10_000, true);
        for (String name : List.of("out.bvh", "out.glb")) {
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx52m",
                            "-XX:+UseSerialGC",
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            "bake",
                            file.toString(),
                            "--fps",
                            "30",
                            "-o",
                            folder.resolve(name).toString())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("log").toFile())
                    .start();
            assertThat(process.waitFor())
                    .as(Files.readString(folder.resolve("log")))
                    .isZero();
            assertThat(Models.read(folder.resolve(name)).clips().get(0).duration())
                    .isBetween(333.2f, 333.4f);
        }
    }

    @Test
    @Slow
    void everyCommandTakesAChainTenThousandDeep() throws IOException, InterruptedException, ExecutionException {
        Path person = LargeFiles.person(folder.resolve("tailed.bvh"), DEEP, 3, false);
        Path rope = LargeFiles.rope(folder.resolve("rope.bvh"), DEEP, 2);
        Path rig = Files.writeString(folder.resolve("rope.json"), """
                {"components": [{"type": "chain", "tip": "J9999", "bones": -1, "target": [30, 60, 0], "maxIterations": 2}]}""");
        List<List<Object>> commands = LargeFiles.everyCommand(person, folder);
        FutureTask<Void> all = new FutureTask<>(
                () -> {
                    commands.forEach(command -> sinew(command.toArray()).succeeds());
                    sinew("bake", rope, "--rig", rig, "-o", folder.resolve("rope.glb"))
                            .succeeds();
                },
                null);
        // 26 bytes a joint: no recursion fits.
        new Thread(null, all, "small stack", 256 << 10).start();
        all.get();
        assertThat(Models.read(folder.resolve("rope.glb")).skeleton().chain(0, DEEP - 1))
                .hasSize(DEEP);
    }
}
