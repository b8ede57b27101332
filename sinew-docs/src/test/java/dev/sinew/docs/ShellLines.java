package dev.sinew.docs;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.sinew.cli.RealCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks a line of a shell block. The sinew command is run, but for lines that open a port or send to one, which
 * are parsed. A build or a benchmark cannot run inside the build, so it is only held to name things that exist.
 */
final class ShellLines {
    /** What stands in for the capitals of a synopsis, which is run with all its optional parts. */
    private static final Map<String, String> PLACEHOLDERS = Map.ofEntries(
            entry("FILE", "knight.glb"),
            entry("CHARACTER", "knight.glb"),
            entry("SOURCE", "walk.bvh"),
            entry("RECORDING", "take.csv"),
            entry("RIG", "knight.rig.json"),
            entry("NAME", "0"),
            entry("N", "30"),
            entry("S", "1"),
            entry("PORT", "39539"),
            entry("HOST:PORT", "127.0.0.1:39539"),
            entry("OUT", "out.glb"),
            entry("DIR", "out"),
            entry("PICTURE", "out.png"));

    private static final List<String> MAVEN_GOALS =
            List.of("compile", "test", "package", "verify", "install", "spotless:apply", "exec:exec");
    private static final List<String> MAVEN_PROPERTIES = List.of("skipTests", "maven.test.skip");

    private ShellLines() {}

    /** Without a comment, a redirection or variables in front. */
    static List<String> words(String line) {
        return Pattern.compile("'([^']*)'|\\S+")
                .matcher(line.replaceAll("(^| )[#>] .*", ""))
                .results()
                .map(word -> word.group(1) != null ? word.group(1) : word.group())
                .dropWhile(word -> word.matches("[A-Z_]+=.*"))
                .toList();
    }

    static void check(String line) {
        List<String> words = words(line);
        if (words.isEmpty()) {
            return;
        }
        List<String> args = words.subList(1, words.size());
        switch (words.get(0)) {
            case "sinew", "./sinew" -> sinew(args);
            case "mvn" -> maven(args);
            case "java" -> java(args);
            default -> fail("No test knows the command \"%s\". Teach it to ShellLines.", line);
        }
    }

    private static void sinew(List<String> args) {
        for (int i = 0; i < args.size(); i++) {
            if (args.get(i).contains("|")) {
                for (String choice : args.get(i).split("\\|", -1)) {
                    List<String> chosen = new ArrayList<>(args);
                    chosen.set(i, choice);
                    sinew(chosen);
                }
                return;
            }
        }
        List<String> filled = args.stream()
                .map(word -> word.replaceAll("[\\[\\]]|\\.\\.\\.", ""))
                .map(word -> PLACEHOLDERS.getOrDefault(word, word))
                .toList();
        if (List.of("editor", "play").contains(filled.get(0)) || filled.contains("--listen")) {
            RealCommand.parser().parseArgs(filled.toArray(String[]::new));
        } else if (filled.get(0).equals("render") && !filled.contains("--frames") && !filled.contains("--times")) {
            // A whole GIF would take longer than all other lines together.
            RealCommand.run(
                    Stream.concat(filled.stream(), Stream.of("--frames", "3")).toList());
        } else {
            RealCommand.run(filled);
        }
    }

    private static void maven(List<String> args) {
        for (int i = 0; i < args.size(); i++) {
            String word = args.get(i);
            if (i > 0 && List.of("-pl", "-f").contains(args.get(i - 1))) {
                assertThat(word.split(",", -1)).allMatch(module -> Project.has(module + "/pom.xml"), "is a module");
            } else if (word.startsWith("-Dtest=")) {
                assertThat(word.replaceAll("-Dtest=|#\\w+", "").split(",", -1))
                        .allMatch(Project::hasClass, "is a test");
            } else if (word.startsWith("-D")) {
                assertThat(word.replaceAll("^-D|=.*", ""))
                        .matches(name -> MAVEN_PROPERTIES.contains(name) || Vocabulary.has(name), "is a property");
            } else if (!List.of("-pl", "-f", "-am").contains(word)) {
                assertThat(word).isIn(MAVEN_GOALS);
            }
        }
    }

    private static void java(List<String> args) {
        String line = String.join(" ", args);
        if (line.startsWith("-jar sinew-cli/target/sinew.jar ")) {
            sinew(args.subList(2, args.size()));
            return;
        }
        assertThat(Pattern.compile("\\b[A-Z][a-z]\\w+").matcher(line).results())
                .isNotEmpty()
                .allMatch(name -> Project.hasClass(name.group()), "is a benchmark");
    }
}
