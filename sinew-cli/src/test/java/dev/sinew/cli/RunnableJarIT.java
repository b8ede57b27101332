package dev.sinew.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the packaged sinew.jar, so it runs in the integration-test phase. */
class RunnableJarIT {
    private static final Path JAR = Path.of("target/sinew.jar");

    @TempDir
    Path folder;

    @Test
    void aCopyAloneInAnotherFolderPutsAHandOnItsTarget() throws Exception {
        Files.copy(JAR, folder.resolve("sinew.jar"));
        Files.writeString(folder.resolve("reach.rig.json"), """
                { "components": [{ "type": "limb", "tip": "leftHand", "target": [0.3, 1.3, 0.3] }] }
                """);
        java("-jar", "sinew.jar", "bake", "mannequin", "--rig", "reach.rig.json", "--clip", "walk", "-o", "out.glb");

        Model baked = Models.read(folder.resolve("out.glb"));
        Pose pose = baked.clip("walk").sample(0.5f, new Pose(baked.skeleton()));
        assertThat(pose.modelPosition(baked.skeleton().joint("leftHand"), new Vector3f())
                        .distance(0.3f, 1.3f, 0.3f))
                .isLessThan(1e-3f);
    }

    @Test
    void everyLibraryInItIsInTheNoticeAndKeepsItsOwnLicenceFiles() throws IOException {
        List<String> bundled = new ArrayList<>();
        try (ZipFile jar = new ZipFile(JAR.toFile())) {
            List<String> groups = bracketed(text(jar, "META-INF/NOTICE"));
            for (String path : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
                Path file = Path.of(path);
                if (!path.endsWith(".jar") || file.getFileName().toString().startsWith("sinew-")) {
                    continue;
                }
                try (ZipFile library = new ZipFile(path)) {
                    if (names(library, "(?!META-INF|module-info).*\\.class").stream()
                            .noneMatch(name -> jar.getEntry(name) != null)) {
                        continue;
                    }
                    String artifact = file.getParent().getParent().getFileName().toString();
                    bundled.add(artifact);
                    assertThat(groups)
                            .as("the groups in NOTICE, for %s", path)
                            .anyMatch(group ->
                                    path.replace(File.separatorChar, '.').contains("." + group + "."));
                    for (String name : names(library, "(?i).*(licen[cs]e|notice)[^/]*(?<!\\.class)")) {
                        assertThat(text(jar, name.replaceFirst(".*/", "META-INF/licenses/" + artifact + "-jar/")))
                                .isEqualTo(text(library, name));
                    }
                }
            }
        }
        assertThat(bundled).contains("joml", "jackson-core", "jetty-server", "picocli");
    }

    @Test
    void itHasItsOwnLicenceAndThoseOfThePagesLibraries() throws IOException {
        try (ZipFile jar = new ZipFile(JAR.toFile())) {
            assertThat(text(jar, "META-INF/LICENSE"))
                    .isEqualTo(Files.readString(Needs.projectRoot().resolve("LICENSE")));
            String notice = text(jar, "META-INF/NOTICE");
            assertThat(names(jar, "dev/sinew/editor/page/three/.*\\.\\w+"))
                    .isNotEmpty()
                    .allMatch(name -> bracketed(notice).contains(name.replaceFirst(".*/", "")));
            assertThat(text(jar, "dev/sinew/editor/page/three/LICENSE").lines()).allMatch(notice::contains);
            assertThat(text(jar, "META-INF/licenses/jakarta.annotation-api-jar/LICENSE.md"))
                    .contains("Eclipse Public License - v 2.0");
        }
    }

    private static List<String> bracketed(String notice) {
        return Pattern.compile("\\[(.+?)]")
                .matcher(notice)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> names(ZipFile jar, String regex) {
        return jar.stream()
                .map(ZipEntry::getName)
                .filter(name -> name.matches(regex))
                .toList();
    }

    private static String text(ZipFile jar, String name) throws IOException {
        ZipEntry entry = jar.getEntry(name);
        assertThat(entry).as(name).isNotNull();
        return new String(jar.getInputStream(entry).readAllBytes(), UTF_8);
    }

    private void java(String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(args));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
