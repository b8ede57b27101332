package dev.sinew.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Lists a file's joints, clips, up axis, height, humanoid map and warnings.")
final class InspectCommand extends Subcommand {
    /** Deeper joints are indented no further, so that a long chain stays readable. */
    private static final int DEEPEST_INDENT = 30;

    @Parameters(paramLabel = "FILE", description = FILE_HELP)
    private String file = "";

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    void run() {
        Inspection found = Inspection.of(openQuietly(file));
        PrintWriter out = terminal().out();
        if (json) {
            out.println(Json.text(found));
            return;
        }
        printJoints(out, found.joints());
        printClips(out, found.clips());
        out.println("Up: " + found.up() + (found.forward() == null ? "" : ", facing " + found.forward()));
        out.printf(Locale.ROOT, "Height: %.4g in the file's units%n", found.height());
        out.println("Humanoid: "
                + (found.humanoid() == null
                        ? "no (" + found.whyNotHumanoid() + ")"
                        : found.humanoid().size() + " slots, in brackets beside their joints"));
        found.warnings().forEach(warning -> terminal().print("Warning: " + warning));
    }

    private static void printJoints(PrintWriter out, List<Inspection.Joint> joints) {
        out.println("Joints: " + joints.size());
        int[] depths = new int[joints.size()];
        for (Inspection.Joint joint : joints) {
            int depth = joint.parentIndex() < 0 ? 0 : Math.min(DEEPEST_INDENT, depths[joint.parentIndex()] + 1);
            depths[joint.index()] = depth;
            String slot = joint.slot() == null ? "" : "  [" + joint.slot() + "]";
            out.printf(Locale.ROOT, "%5d  %s%s%s%n", joint.index(), "  ".repeat(depth), shown(joint.name()), slot);
        }
    }

    private static void printClips(PrintWriter out, List<Inspection.ClipSummary> clips) {
        out.println("Clips: " + clips.size());
        for (Inspection.ClipSummary clip : clips) {
            out.printf(Locale.ROOT, "%5d  %s  %.3f s%n", clip.index(), shown(clip.name()), clip.duration());
        }
    }

    private static String shown(String name) {
        return name.isEmpty() ? "(no name)" : name.replaceAll("\\p{Cntrl}", "?");
    }
}
