package dev.sinew.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.sinew.docs.JavaBlocks.Variables;
import dev.sinew.docs.Page.Block;
import dev.sinew.io.BoneMap;
import dev.sinew.io.Recordings;
import dev.sinew.io.RigFiles;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gives every block of every page to the compiler, the reader or the command that it is meant for. */
@Slow
class SnippetsTest {
    /** The starts of the only blocks that are not code. */
    private static final List<String> DIAGRAMS = List.of("clips -> animated pose", "7  work on whole clips");

    @BeforeAll
    static void fillFolder() throws IOException {
        ReadersFolder.fill();
    }

    static Stream<Block> blocksOtherThanJava() {
        return Page.ALL.stream()
                .flatMap(page -> page.blocks().stream())
                .filter(block -> !block.language().equals("java"));
    }

    @ParameterizedTest
    @MethodSource("blocksOtherThanJava")
    void works(Block block) {
        try {
            check(block);
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(block + ": " + e.getMessage(), e);
        }
    }

    @Test
    void allJavaCompiles() {
        assertThat(JavaBlocks.MANUAL.errors()).isEmpty();
    }

    @Test
    void theReadmesProgramPutsTheHandOnTheGrip() throws Exception {
        Variables readme = JavaBlocks.MANUAL.run("README.md");
        Pose solved = readme.get("solved", Pose.class);
        Vector3f hand = solved.modelPosition(solved.skeleton().joint("leftHand"), new Vector3f());
        assertThat(hand.distance(0.2f, 1.1f, 0.4f)).isLessThan(1e-4f);
    }

    @TestFactory
    List<DynamicTest> theComponentInContributingKeepsTheContract() throws Exception {
        Class<?> type = JavaBlocks.MANUAL.load("dev.sinew.body.PlaceContractTest");
        var constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        List<DynamicTest> tests = new ArrayList<>();
        for (Method factory : type.getSuperclass().getDeclaredMethods()) {
            if (factory.isAnnotationPresent(TestFactory.class)) {
                factory.setAccessible(true);
                ((Stream<?>) factory.invoke(constructor.newInstance())).forEach(test -> tests.add((DynamicTest) test));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "```python\nprint(1)\n```",
                "```\nsinew demo\n```",
                "```text\nsinew demo\n```",
                "    make all",
                "    sinew bake knight.glb --speed 2 -o out.glb",
                "    sinew editor --window",
                "    mvn -pl sinew-fbx test",
                "```json\n{ \"type\": \"limb\", \"elbow\": 1 }\n```",
                "```xml\n<project/>\n```"
            })
    void aWrongOrUnknownBlockFails(String markdown) {
        Block block = Page.parse("new.md", markdown).blocks().get(0);
        assertThatThrownBy(() -> works(block)).hasMessageStartingWith("new.md:");
    }

    @Test
    void wrongJavaIsReportedAtItsLine() {
        Page page =
                Page.parse("new.md", "# New\n\n```java\nrig.reset();\n```\n\n```java\nrig.reset();\nrig.fly();\n```");
        assertThat(new JavaBlocks(List.of(page)).errors())
                .singleElement()
                .asString()
                .startsWith("new.md:9:");
    }

    private static void check(Block block) {
        String text = block.text();
        switch (block.language()) {
            case "sh" -> text.lines().forEach(ShellLines::check);
            case "json" -> json(text);
            case "csv" -> Recordings.parse(text, "take.csv");
            case "xml" -> dependency(text);
            case "text" -> assertThat(DIAGRAMS).anyMatch(text::startsWith);
            default -> fail("No test knows blocks of \"%s\". Teach them to SnippetsTest.", block.language());
        }
    }

    private static void json(String text) {
        if (text.contains("\"chains\"") || text.contains("\"controls\"")) {
            BoneMap.parse(text, "map.json");
        } else {
            RigFiles.parse(text.contains("\"components\"") ? text : "{\"components\": [" + text + "]}", "a.rig.json");
        }
    }

    private static void dependency(String text) {
        Matcher named = Pattern.compile(
                        "<dependency><groupId>dev.sinew</groupId><artifactId>(.+)</artifactId>(<version>.+</version>)</dependency>")
                .matcher(text.replaceAll("\\s", ""));
        assertThat(named.matches()).as("a dependency on Sinew").isTrue();
        assertThat(Project.read(named.group(1) + "/pom.xml"))
                .contains(named.group(2))
                .doesNotContain("<unpublished>");
    }
}
