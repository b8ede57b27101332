package dev.sinew.humanoid;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.humanoid.internal.NameWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a joint's name says about it.
 *
 * @param helper a control, a twist bone, a socket or the like
 * @param end a marker for where its parent's bone ends
 * @param metacarpal a bone of the palm, though it may be named after its finger
 * @param deforming marked as the one of several copies that moves the mesh
 */
record BoneName(Part part, Side side, boolean helper, boolean end, boolean metacarpal, boolean deforming) {
    private static final Pattern RIGIFY_HEAD = Pattern.compile("spine[._]?006$");
    private static final Set<String> LEFT = Set.of("l", "left", "lf", "lt", "lft", "左");
    private static final Set<String> RIGHT = Set.of("r", "right", "rt", "rgt", "右");
    private static final List<String> GLUED_SIDES = List.of("left", "right", "l", "r");
    private static final Set<String> ENDS = Set.of("end", "nub", "tip", "leaf", "top", "site");
    private static final Set<String> HELPERS = Set.of(
            "ik",
            "fk",
            "ctrl",
            "ctl",
            "control",
            "pole",
            "target",
            "mch",
            "org",
            "vis",
            "tweak",
            "twist",
            "roll",
            "helper",
            "share",
            "corrective",
            "socket",
            "slot",
            "attachment",
            "attach",
            "weapon",
            "prop",
            "dummy",
            "brow",
            "lid",
            "lash",
            "hair",
            "skirt",
            "wing",
            "tail",
            "armor",
            "pad",
            "腕捩",
            "手捩");

    static BoneName parse(String name) {
        List<String> words = words(name);
        Side side = Side.CENTER;
        List<String> rest = new ArrayList<>();
        for (String word : words) {
            if (LEFT.contains(word) || RIGHT.contains(word)) {
                side = LEFT.contains(word) ? Side.LEFT : Side.RIGHT;
            } else {
                rest.add(word);
            }
        }
        Part part = RIGIFY_HEAD.matcher(NameWords.plain(name)).find() ? Part.HEAD : partOf(rest);
        // Character Creator's only neck bones are called NeckTwist.
        boolean helper = rest.stream().anyMatch(HELPERS::contains) && !(part == Part.NECK && rest.contains("twist"));
        boolean metacarpal = rest.stream().anyMatch(word -> Part.of(word) == Part.PALM)
                || String.join("", rest).contains("inhand");
        return new BoneName(
                part, side, helper, rest.stream().anyMatch(ENDS::contains), metacarpal, rest.contains("def"));
    }

    /** Whether it names a bone of the body itself, and one of these. */
    boolean is(Part... parts) {
        return !helper && !end && Arrays.asList(parts).contains(part);
    }

    private static List<String> words(String name) {
        List<String> words = new ArrayList<>();
        for (String word : NameWords.of(name)) {
            if (!Character.isDigit(word.charAt(0))) {
                addWord(word, words);
            }
        }
        return words;
    }

    /** Parts a side from a known word that it is run into, as in "lfemur" and "handleft". */
    private static void addWord(String word, List<String> words) {
        if (Part.of(word) == Part.UNKNOWN) {
            for (String side : GLUED_SIDES) {
                String rest = word.startsWith(side)
                        ? word.substring(side.length())
                        : word.endsWith(side) ? word.substring(0, word.length() - side.length()) : "";
                if (Part.of(rest) != Part.UNKNOWN) {
                    words.add(side);
                    words.add(rest);
                    return;
                }
            }
        }
        words.add(word);
    }

    private static Part partOf(List<String> words) {
        Part best = Part.UNKNOWN;
        int at = 0;
        while (at < words.size()) {
            Part pair = at + 1 < words.size() ? Part.of(words.get(at) + words.get(at + 1)) : Part.UNKNOWN;
            Part part = pair != Part.UNKNOWN ? pair : Part.of(words.get(at));
            // "Mid" also qualifies other parts, as in "Spine_Mid" and "Thumb_Mid".
            boolean qualifies = part == Part.MIDDLE
                    && best != Part.UNKNOWN
                    && best != Part.HAND
                    && best != Part.FINGER
                    && best != Part.PALM;
            if (part.weight() >= best.weight() && !qualifies) {
                best = part;
            }
            at += pair != Part.UNKNOWN ? 2 : 1;
        }
        return best;
    }
}
