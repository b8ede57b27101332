package dev.sinew.docs;

import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words of the project's code, by which a name that the manual has kept past a renaming is found. */
final class Vocabulary {
    private static final Set<String> WORDS = Project.FILES.stream()
            .filter(file ->
                    file.matches(".*\\.(java|js|json|xml|py)|sinew|\\.ci/.*") && !file.startsWith("sinew-docs/"))
            .map(Project::read)
            .flatMap(code -> Stream.of("\\w+", "[\\w.-]+")
                    .flatMap(word -> Pattern.compile(word).matcher(code).results()))
            .map(MatchResult::group)
            .collect(Collectors.toSet());

    private Vocabulary() {}

    static boolean has(String word) {
        return WORDS.contains(word) || Project.hasClass(word);
    }
}
