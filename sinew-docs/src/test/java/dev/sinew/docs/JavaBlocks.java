package dev.sinew.docs;

import dev.sinew.docs.Page.Block;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * The Java blocks of some pages, compiled from the Markdown in one run, outside Sinew's packages.
 *
 * <p>A block that starts with {@code package} is a whole file. Any other is the body of a method, which sees the exported
 * packages, the variables in {@code given/all.txt}, and the imports and variables in the file there that is named
 * after its page. The blocks of a {@linkplain #PROGRAMS program} make one method, with only its own page's variables.
 */
final class JavaBlocks {
    private static final String GIVEN = "sinew-docs/src/test/resources/given/";

    /** The pages that are run as well. */
    static final List<String> PROGRAMS = List.of("README.md", "docs/tutorial.md");

    private static final String IMPORTS = Stream.concat(
                    Stream.of("java.nio.file", "java.util", "java.util.concurrent", "java.util.stream", "org.joml"),
                    Project.FILES.stream()
                            .filter(file -> file.endsWith("/module-info.java"))
                            .flatMap(file -> matches("exports ([\\w.]+);", Project.read(file)))
                            .filter(name -> !name.contains(".internal")))
            .map(name -> "import " + name + ".*;")
            .collect(Collectors.joining());

    static final JavaBlocks MANUAL = new JavaBlocks(Page.ALL);

    private final List<String> errors = new ArrayList<>();
    private final ClassLoader loader;

    JavaBlocks(List<Page> pages) {
        List<Source> sources = new ArrayList<>(
                List.of(new Source("Given", GIVEN + "all.txt", IMPORTS + "class Given {" + given("all") + "}")));
        pages.forEach(page -> addSources(page, sources));
        try {
            Path classes = Files.createTempDirectory(Path.of(""), "classes");
            DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
            List<String> options = List.of("-d", classes.toString(), "-proc:none", "-Xlint:deprecation");
            ToolProvider.getSystemJavaCompiler()
                    .getTask(null, null, found, options, null, sources)
                    .call();
            found.getDiagnostics().stream()
                    .filter(problem -> problem.getKind() != Diagnostic.Kind.NOTE)
                    .forEach(problem -> errors.add(problem.getSource() + ":" + problem.getLineNumber() + ": "
                            + problem.getMessage(Locale.ROOT)));
            loader = new URLClassLoader(
                    new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each with its page and line. */
    List<String> errors() {
        return errors;
    }

    Class<?> load(String name) throws ClassNotFoundException {
        return loader.loadClass(name);
    }

    /** Runs a program, and returns the variables that it declares at the start of a line. */
    Variables run(String page) throws Exception {
        Object program = load(className(page)).getConstructor().newInstance();
        return new Variables((Map<?, ?>) program.getClass().getMethod("run").invoke(program));
    }

    record Variables(Map<?, ?> values) {
        <T> T get(String name, Class<T> type) {
            return type.cast(values.get(name));
        }
    }

    /** Each block stands on the lines that it has in its page, so that the compiler's messages point there. */
    private static void addSources(Page page, List<Source> sources) {
        boolean isProgram = PROGRAMS.contains(page.name());
        String given = given(page.path().getFileName().toString().replace(".md", ""));
        StringBuilder code = new StringBuilder(IMPORTS)
                .append(matches("(import .*?;)", given).collect(Collectors.joining()))
                .append("public class " + className(page.name()) + (isProgram ? " {" : " extends Given {"))
                .append(given.replaceAll("import .*?;", ""))
                .append(isProgram ? "public Object run() throws Exception {" : "");
        List<String> entries = new ArrayList<>();
        for (Block block : page.blocks("java")) {
            if (block.text().startsWith("package ")) {
                String name = matches("class (\\w+)", block.text()).findFirst().orElseThrow();
                sources.add(new Source(name, page.name(), "\n".repeat(block.line() - 1) + block.text()));
                continue;
            }
            code.append("\n".repeat(block.line() - (int) code.toString().lines().count()));
            code.append(isProgram ? "" : "void line" + block.line() + "() throws Exception {");
            code.append(block.text()).append(isProgram ? " " : "}");
            matches("(?m)^([\\w.]+ \\w+ =.*)", block.text())
                    .flatMap(declaration -> matches("(\\w+) =", declaration))
                    .forEach(name -> entries.add("Map.entry(\"" + name + "\", " + name + ")"));
        }
        code.append(isProgram ? "return Map.ofEntries(" + String.join(",", entries) + ");}}" : "}");
        sources.add(new Source(className(page.name()), page.name(), code.toString()));
    }

    /** On one line. */
    private static String given(String name) {
        String file = GIVEN + name + ".txt";
        return Project.has(file) ? Project.read(file).replaceAll("//.*", "").replaceAll("\\R", " ") : "";
    }

    private static String className(String page) {
        return page.replaceAll("\\W", "_");
    }

    private static Stream<String> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String origin;
        private final String code;

        Source(String className, String origin, String code) {
            super(URI.create("string:///" + className + ".java"), Kind.SOURCE);
            this.origin = origin;
            this.code = code;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return code;
        }

        @Override
        public String toString() {
            return origin;
        }
    }
}
