package dev.sinew.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.cli.RealCommand;
import dev.sinew.io.RigFiles;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the manual's prose links to or names exists, and every option and field is in the manual. */
class ReferencesTest {
    /** Names of other projects that Sinew's code has no cause to use. */
    private static final List<String> FOREIGN = List.of("TerrainQuad", "AnimControl", "AnimMigrationUtils");

    @Test
    void linksAndAnchorsLeadSomewhere() {
        assertThat(Page.ALL.stream()
                        .flatMap(page -> page.links().stream()
                                .filter(link -> !leadsSomewhere(page, link))
                                .map(link -> page + ": " + link)))
                .isEmpty();
    }

    @Test
    void theReadmeLinksToEveryPage() {
        assertThat(Page.named("README.md").links())
                .containsAll(Page.ALL.stream()
                        .map(Page::name)
                        .filter(name -> name.startsWith("docs/"))
                        .toList());
    }

    @Test
    void namesInCodeTypeAreInTheCode() {
        // Flags, and words in camel case other than arguments.
        assertThat(inSpans("--[a-z][a-z-]+|(?<![(-]|, )\\b[A-Za-z][a-z0-9]+[A-Z]\\w*")
                        .filter(use -> !Vocabulary.has(use.match.group()) && !FOREIGN.contains(use.match.group())))
                .isEmpty();
    }

    @Test
    void classesAndMembersThatAreNamedArePublic() {
        assertThat(inSpans("^(?:dev\\.sinew[a-z.]*)?([A-Z][a-z]\\w+)(?:\\.(\\w+))?(?![\\w:])")
                        .filter(use -> !use.page.name().equals("CONTRIBUTING.md"))
                        .filter(use -> isHidden(use.match.group(1), use.match.group(2))))
                .isEmpty();
    }

    @Test
    void everyOptionIsOnTheCommandsPage() {
        String page = Project.read("docs/commands.md");
        RealCommand.parser().getSubcommands().forEach((name, command) -> {
            assertThat(page).contains("\n## " + name + "\n");
            assertThat(command.getCommandSpec().options().stream()
                            .filter(option -> Stream.of(option.names()).noneMatch(page::contains)))
                    .as("options of %s that the page lacks", name)
                    .isEmpty();
        });
    }

    @Test
    void everyFieldIsOnItsComponentsPageOrTheRigFiles() {
        JsonNode schema = new JsonMapper().readTree(RigFiles.schema());
        for (JsonNode type : schema.at("/properties/components/items/properties/type/enum")) {
            String pages =
                    Page.named("docs/components/" + type.asString() + ".md").prose()
                            + Page.named("docs/rig-file.md").prose();
            assertThat(schema.at("/$defs/" + type.asString() + "/properties").propertyNames())
                    .as("fields of %s", type)
                    .isNotEmpty()
                    .allMatch(field -> pages.contains("`" + field + "`") || pages.contains("`" + field + "."));
        }
    }

    private static boolean leadsSomewhere(Page from, String link) {
        String[] parts = link.split("#", -1);
        Path file = parts[0].isEmpty()
                ? from.path()
                : from.path().resolveSibling(parts[0]).normalize();
        return parts.length == 1
                ? Files.exists(file)
                : Page.ALL.stream()
                        .anyMatch(page ->
                                page.path().equals(file) && page.anchors().contains(parts[1]));
    }

    /** Whether the libraries have a class of this name, but none that a user can reach and that has the member. */
    private static boolean isHidden(String type, String member) {
        List<String> classes = Project.FILES.stream()
                .filter(file -> file.matches("sinew-(?!bench|testing)\\w+/src/main/java/.*/" + type + "\\.java"))
                .map(file -> file.replaceAll(".*/java/|\\.java", "").replace('/', '.'))
                .toList();
        return !classes.isEmpty() && classes.stream().noneMatch(name -> offers(name, member));
    }

    private static boolean offers(String className, String member) {
        try {
            Class<?> type = Class.forName(className, false, ReferencesTest.class.getClassLoader());
            Stream<String> members = Stream.concat(
                    Stream.<Member>concat(Stream.of(type.getMethods()), Stream.of(type.getFields()))
                            .map(Member::getName),
                    Stream.of(type.getClasses()).map(Class::getSimpleName));
            return Modifier.isPublic(type.getModifiers())
                    && !className.contains(".internal")
                    && (member == null || members.anyMatch(member::equals));
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    private record Use(Page page, MatchResult match) {
        @Override
        public String toString() {
            return page + ": " + match.group();
        }
    }

    private static Stream<Use> inSpans(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return Page.ALL.stream()
                .flatMap(page -> page.spans().stream()
                        .flatMap(span -> pattern.matcher(span).results())
                        .map(match -> new Use(page, match)));
    }
}
