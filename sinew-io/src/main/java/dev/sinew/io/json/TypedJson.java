package dev.sinew.io.json;

import dev.sinew.internal.SizeLimit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns what people type for JSON into JSON, character for character, so that lines and columns stay: a title above the
 * object, no-break spaces, {@code True}, and decimal commas. A comma is a decimal mark for certain only in the value of
 * a key; in a list it is refused where there is a sign that it may be one.
 */
final class TypedJson {
    private static final String AMBIGUOUS = "this may be a decimal comma, which in a list cannot be told from the"
            + " comma between two numbers. Write a point, as in 0.5, or a space after each comma";

    private static final Pattern FIRST_BRACE = Pattern.compile("(?m)^\\h*+\\{");
    private static final Pattern COMMENT = Pattern.compile("(?ms)^\\h*+(?:/\\*.*?(\\*/|\\z)|(?:#|//)[^\\n]*+)");
    /** An object's start, a key that starts a line, or a list's start: what stands above a brace that is not the first. */
    private static final Pattern NO_TITLE =
            Pattern.compile("(?m)\\{\\h*+(\"|#|/|$)|^\\h*+(\"[^\"\\n]*+\"\\h*+:|\\[\\h*+([{\"#/]|$))");

    private static final String BLANKS = "\u00A0\u202F\uFEFF\u200B";
    private static final List<String> WORDS = List.of("true", "false", "null");

    /** An open list or object. */
    private static final class Group {
        final boolean list;
        final boolean row;
        /** Where the first comma stands that has digits hard on both sides. */
        int tightComma = -1;

        boolean lastWasTight;
        boolean loose;
        /** Whether it has a decimal point or two tight commas running, so that commas are separators. */
        boolean plain;

        Group(boolean list, boolean row) {
            this.list = list;
            this.row = row;
        }
    }

    private final String given;
    private final char[] text;
    private final BiFunction<Integer, String, RuntimeException> errors;
    private final Deque<Group> open = new ArrayDeque<>();
    private boolean decimalCommas;
    private int firstDoubt = -1;

    private TypedJson(String given, BiFunction<Integer, String, RuntimeException> errors) {
        this.given = given;
        this.errors = errors;
        text = given.toCharArray();
    }

    /** @param errors makes the error for a cause at a position */
    static char[] mend(String text, BiFunction<Integer, String, RuntimeException> errors) {
        return new TypedJson(text, errors).mend();
    }

    private char[] mend() {
        // The parser stops at what is nested too deep, so there is no need to look further.
        for (int at = skipTitle(); at < text.length && open.size() <= SizeLimit.RIG_NESTING.most(); ) {
            at = step(at);
        }
        if (decimalCommas && firstDoubt >= 0) {
            throw errors.apply(firstDoubt, AMBIGUOUS);
        }
        return text;
    }

    private int skipTitle() {
        Matcher brace = FIRST_BRACE.matcher(given);
        if (!brace.find()) {
            return 0;
        }
        // A comment that is still open holds the brace, and stands in as one.
        String above = COMMENT.matcher(given.substring(0, brace.start()))
                .replaceAll(comment -> "".equals(comment.group(1)) ? "{" : "");
        if (NO_TITLE.matcher(above).find()) {
            return 0;
        }
        for (int at = 0; at < brace.start(); at++) {
            text[at] = text[at] == '\n' ? '\n' : ' ';
        }
        return brace.start();
    }

    /** Deals with what starts here, and returns where the next thing does. */
    private int step(int at) {
        char c = text[at];
        Group group = open.peek();
        if (c == '"') {
            return endOfString(at);
        } else if (c == '#' || given.startsWith("//", at)) {
            return after("\n", at);
        } else if (given.startsWith("/*", at)) {
            return after("*/", at + 2);
        } else if (c == '[' || c == '{') {
            open.push(new Group(c == '[', group != null && group.list));
        } else if ((c == ']' || c == '}') && group != null) {
            close(open.pop());
        } else if (c == ',' && group != null) {
            comma(group, at);
        } else if (c == '.' && group != null) {
            group.plain = true;
        } else if (c == '\u201C' || c == '\u201D' || c == '\u201E') {
            throw errors.apply(at, "these are a word processor's curly quotes. Use straight ones");
        } else if (BLANKS.indexOf(c) >= 0) {
            text[at] = ' ';
        } else if (c == '\u2212') {
            text[at] = '-';
        } else if (Character.isLetter(c)) {
            return word(at);
        }
        return at + 1;
    }

    private void comma(Group group, int at) {
        boolean tight = isDigit(at - 1) && isDigit(at + 1);
        if (!group.list && tight) {
            text[at] = '.';
            decimalCommas = true;
        } else if (tight) {
            if (text[at + 1] == '0' && isDigit(at + 2)) {
                throw errors.apply(at, AMBIGUOUS);
            }
            group.plain |= group.lastWasTight;
            group.tightComma = group.tightComma < 0 ? at : group.tightComma;
            firstDoubt = firstDoubt < 0 ? at : firstDoubt;
        } else {
            group.loose |= at + 1 < text.length && text[at + 1] == ' ';
        }
        group.lastWasTight = tight;
    }

    /** Other lists have a set length, by which a split number shows. A heightfield's rows do not. */
    private void close(Group group) {
        if (group.row && group.tightComma >= 0 && group.loose && !group.plain) {
            throw errors.apply(group.tightComma, AMBIGUOUS);
        }
    }

    private int word(int at) {
        for (String word : WORDS) {
            if (given.regionMatches(true, at, word, 0, word.length())) {
                word.getChars(0, word.length(), text, at);
                return at + word.length();
            }
        }
        return at + 1;
    }

    private int endOfString(int start) {
        int at = start + 1;
        while (at < text.length && text[at] != '"') {
            at += text[at] == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    private int after(String end, int from) {
        int found = given.indexOf(end, from);
        return found < 0 ? text.length : found + end.length();
    }

    private boolean isDigit(int at) {
        return at >= 0 && at < text.length && text[at] >= '0' && text[at] <= '9';
    }
}
