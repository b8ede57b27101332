package dev.sinew.docs;

import dev.sinew.testing.Needs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A Markdown page of the manual.
 *
 * @param name its path from the project's root
 * @param prose all that is outside its blocks
 */
record Page(String name, String prose, List<Block> blocks) {
    /**
     * A fenced or indented block of code.
     *
     * @param line where its text starts, from 1
     * @param language the word after its fence; "sh" for an indented block
     */
    record Block(String page, int line, String language, String text) {
        @Override
        public String toString() {
            return page + ":" + line;
        }
    }

    /** Every Markdown file of the project. */
    static final List<Page> ALL = Project.FILES.stream()
            .filter(file -> file.endsWith(".md"))
            .map(file -> parse(file, Project.read(file)))
            .toList();

    static Page named(String name) {
        return ALL.stream()
                .filter(page -> page.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("there is no page " + name));
    }

    static Page parse(String name, String markdown) {
        List<String> lines = markdown.lines().toList();
        List<Block> blocks = new ArrayList<>();
        StringBuilder prose = new StringBuilder();
        int at = 0;
        while (at < lines.size()) {
            String line = lines.get(at).strip();
            int end = at + 1;
            if (line.startsWith("```") || line.startsWith("~~~")) {
                while (!lines.get(end).strip().equals(line.substring(0, 3))) {
                    end++;
                }
                blocks.add(new Block(name, at + 2, line.substring(3), text(lines.subList(at + 1, end))));
                end++;
            } else if (isIndented(lines.get(at))
                    && (at == 0 || lines.get(at - 1).isBlank())) {
                while (end < lines.size() && isIndented(lines.get(end))) {
                    end++;
                }
                blocks.add(new Block(name, at + 1, "sh", text(lines.subList(at, end))));
            } else {
                prose.append(lines.get(at)).append('\n');
            }
            at = end;
        }
        return new Page(name, prose.toString(), blocks);
    }

    List<Block> blocks(String language) {
        return blocks.stream().filter(block -> block.language.equals(language)).toList();
    }

    /** What stands between backticks. */
    List<String> spans() {
        return find("`([^`]+)`");
    }

    /** Where its links and pictures lead. */
    List<String> links() {
        return find("]\\(([^)]+)\\)");
    }

    /** The anchors of its headings, as GitHub makes them. */
    List<String> anchors() {
        return find("(?m)^#+ (.+)$").stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    Path path() {
        return Needs.projectRoot().resolve(name);
    }

    /** The first group of each match in the prose. */
    List<String> find(String regex) {
        return Pattern.compile(regex)
                .matcher(prose)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static boolean isIndented(String line) {
        return (line.startsWith("    ") || line.startsWith("\t")) && !line.isBlank();
    }

    private static String text(List<String> lines) {
        return String.join("\n", lines).stripIndent() + "\n";
    }

    @Override
    public String toString() {
        return name;
    }
}
