package dev.sinew.internal;

import dev.sinew.InputException;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Suggestions for misspelt names, for error messages. */
public final class Spelling {
    private static final int MOST_LISTED = 12;
    private static final int LONGEST_COMPARED = 100;

    private Spelling() {}

    /**
     * A sentence to append to an error, with its leading space: the nearest known name, else the known names if they
     * are few, else nothing.
     */
    public static String suggestion(String given, Collection<String> known) {
        String wanted = comparable(given);
        String nearest = "";
        int least = Integer.MAX_VALUE;
        for (String name : known) {
            String candidate = comparable(name);
            int distance = editDistance(wanted, candidate);
            if (Math.min(wanted.length(), candidate.length()) >= 3
                    && (candidate.contains(wanted) || wanted.contains(candidate))) {
                distance = Math.min(distance, 2);
            }
            if (distance < least) {
                least = distance;
                nearest = name;
            }
        }
        if (least <= Math.max(2, wanted.length() / 2)) {
            return " Did you mean \"" + nearest + "\"?";
        }
        return known.isEmpty() || known.size() > MOST_LISTED ? "" : " Choose from: " + String.join(", ", known) + ".";
    }

    /** What has this name; if nothing has, throws an error that calls it a {@code kind} and suggests the nearest. */
    public static <T> T lookUp(String kind, String name, Map<String, T> named) {
        T found = named.get(asKnown(name, named.keySet()));
        if (found == null) {
            throw new InputException("no " + kind + " \"" + name + "\"." + suggestion(name, named.keySet()));
        }
        return found;
    }

    /** The name as it is known, where that differs only in whether accents are composed with their letters. */
    public static String asKnown(String given, Set<String> known) {
        return known.contains(given)
                ? given
                : Stream.of(Normalizer.Form.NFC, Normalizer.Form.NFD)
                        .map(form -> Normalizer.normalize(given, form))
                        .filter(known::contains)
                        .findFirst()
                        .orElse(given);
    }

    private static String comparable(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }

    /** Insertions, deletions, changes and swaps of neighbours each count one. */
    private static int editDistance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
