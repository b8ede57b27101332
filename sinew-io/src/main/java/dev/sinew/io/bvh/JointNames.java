package dev.sinew.io.bvh;

import dev.sinew.internal.SizeLimit;
import dev.sinew.skeleton.Skeleton;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The names that joints are written under. */
final class JointNames {
    /** three.js ends a name at a space, and takes brackets, colons and slashes for the parts of a path. */
    private static final Pattern FORBIDDEN = Pattern.compile("[{}\\[\\]:/\\p{Cc}\\p{Cs}\\p{Z}\\uFEFF]|^#");

    private static final Pattern END_SUFFIX = Pattern.compile(UniqueNames.END + "(_\\d+)?");
    private static final int EXAMPLES = 3;
    /** In bytes, with room left for the numbers and endings that make names unique. */
    private static final int LONGEST = SizeLimit.WORD_BYTES.most() / 2;

    private static final int MOST_BYTES_IN_LETTER = 4;

    private JointNames() {}

    /** Each joint's own name if BVH can hold it and no earlier joint has it; else one like it, with a warning. */
    static List<String> mend(Skeleton skeleton, Consumer<String> warnings) {
        UniqueNames unique = new UniqueNames(skeleton.names());
        Set<String> seen = new HashSet<>();
        List<String> names = new ArrayList<>();
        List<String> changes = new ArrayList<>();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            String name = skeleton.name(joint);
            String fit = FORBIDDEN.matcher(name.strip()).replaceAll("_");
            if (fit.getBytes(StandardCharsets.UTF_8).length > LONGEST) {
                fit = fit.substring(0, fit.offsetByCodePoints(0, LONGEST / MOST_BYTES_IN_LETTER));
            }
            if (fit.isEmpty() || !fit.equals(name) || !seen.add(name)) {
                name = unique.claim(fit.isEmpty() ? "joint_" + joint : fit);
                changes.add("joint " + joint + " is now \"" + name + "\"");
            }
            names.add(name);
        }
        if (!changes.isEmpty()) {
            warnings.accept(
                    "BVH names must be unique, not empty and not overlong, with no spaces, brackets, colons or slashes: "
                            + String.join(", ", changes.subList(0, Math.min(EXAMPLES, changes.size())))
                            + (changes.size() > EXAMPLES
                                    ? ", and " + (changes.size() - EXAMPLES) + " more changed"
                                    : ""));
        }
        return names;
    }

    /** Whether the joint is a leaf with the name that an End Site would be given in its place. */
    static boolean isNamedAsEndSite(Skeleton skeleton, int joint) {
        int parent = skeleton.parent(joint);
        String name = skeleton.name(joint);
        return parent != Skeleton.NONE
                && skeleton.children(joint).length == 0
                && name.startsWith(skeleton.name(parent))
                && END_SUFFIX
                        .matcher(name.substring(skeleton.name(parent).length()))
                        .matches();
    }
}
