package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class DemoCommandTest {
    @Test
    void writesItsThreeFilesInANewProcessThatLoadsNoFont(@TempDir Path folder)
            throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xlog:class+load:file=classes.log",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "demo")
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out.txt").toFile())
                .redirectError(folder.resolve("err.txt").toFile())
                .start();
        int status = process.waitFor();
        assertThat(folder.resolve("err.txt")).content().isEmpty();
        assertThat(status).isZero();
        assertThat(Files.readAllLines(folder.resolve("classes.log"))).noneMatch(line -> line.contains("FontManager"));

        Model demo = Models.read(folder.resolve("demo.glb"));
        Pose pose = demo.clip("demo").sample(3, new Pose(demo.skeleton()));
        Vector3f hand = pose.modelPosition(demo.skeleton().joint("leftHand"), new Vector3f());
        assertThat(pose.modelPosition(demo.skeleton().joint("leftGrip"), new Vector3f())
                        .distance(hand))
                .isLessThan(1e-3f);
        assertThat(RigFiles.read(folder.resolve("demo.rig.json"))
                        .newRig(demo.skeleton())
                        .components())
                .isNotEmpty();
        assertThat(ImageIO.read(folder.resolve("demo.png").toFile()).getWidth()).isGreaterThan(1000);
    }
}
