package dev.sinew.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.testing.Needs;
import dev.sinew.testing.Slow;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs a copy of ./sinew in a project of its own. A real Maven would rebuild the classes under test, so a script stands
 * in for it, and delivers a jar that points at those classes.
 */
class LauncherTest {
    @TempDir
    Path top;

    private Path project, source, work, tools;

    @BeforeEach
    void makeProject() throws IOException {
        Needs.program("sh");
        project = top.resolve("my project");
        source = Files.createFile(
                Files.createDirectories(project.resolve("sinew-cli/src/main")).resolve("Main.java"));
        Files.createFile(project.resolve("pom.xml"));
        Files.createFile(project.resolve("sinew-cli/pom.xml"));
        Files.copy(Needs.projectRoot().resolve("sinew"), project.resolve("sinew"), COPY_ATTRIBUTES);
        work = Files.createDirectory(top.resolve("work"));
        tools = Files.createDirectory(top.resolve("tools"));
        Files.createSymbolicLink(tools.resolve("sinew"), Path.of("../my project/sinew"));

        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Main-Class", Main.class.getName());
        manifest.getMainAttributes()
                .putValue(
                        "Class-Path",
                        Pattern.compile(File.pathSeparator)
                                .splitAsStream(System.getProperty("java.class.path"))
                                .map(entry -> Path.of(entry).toUri().toString())
                                .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(project.resolve("ready.jar")), manifest).close();
        maven("echo built >>builds; cp ready.jar sinew-cli/target/sinew.jar");
    }

    @Test
    @Slow
    void buildsOnFirstUseAndAfterAChangeAndRunsInTheCallersFolder() throws Exception {
        sinew("rig", "mannequin", "-o", "my rig.json").succeeds();
        assertThat(work.resolve("my rig.json")).content().contains("components");
        sinew("inspect", "gone.glb").fails("gone.glb", "no such file");
        assertThat(Files.readAllLines(project.resolve("builds"))).hasSize(1);

        Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
        sinew("bak").isWrongUsage("bake");
        assertThat(Files.readAllLines(project.resolve("builds"))).hasSize(2);
    }

    @Test
    void aFailedBuildShowsItsLog() throws Exception {
        maven("echo 'Main.java:1: error'; exit 1");
        assertThat(sinew("--version")
                        .fails("Main.java:1: error", "the build failed")
                        .out())
                .isEmpty();
    }

    private void maven(String script) throws IOException {
        Path file = Files.writeString(tools.resolve("mvn"), "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private Run sinew(String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(tools.resolve("sinew").toString()));
        command.addAll(List.of(args));
        Path out = top.resolve("out"), err = top.resolve("err");
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(work.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        process.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process.environment().put("PATH", tools + File.pathSeparator + System.getenv("PATH"));
        return new Run(process.start().waitFor(), Files.readString(out), Files.readString(err));
    }
}
