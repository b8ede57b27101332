package dev.sinew.cli;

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
        if (json) {
            terminal().printJson(Json.text(found));
            return;
        }
        printJoints(found.joints());
        printClips(found.clips());
        terminal().print("Up: " + found.up() + (found.forward() == null ? "" : ", facing " + found.forward()));
        terminal().print(String.format(Locale.ROOT, "Height: %.4g in the file's units", found.height()));
        terminal()
                .print("Humanoid: "
                        + (found.humanoid() == null
                                ? "no (" + found.whyNotHumanoid() + ")"
                                : found.humanoid().size() + " slots, in brackets beside their joints"));
        found.warnings().forEach(warning -> terminal().print("Warning: " + warning));
    }

    private void printJoints(List<Inspection.Joint> joints) {
        terminal().print("Joints: " + joints.size());
        int[] depths = new int[joints.size()];
        for (Inspection.Joint joint : joints) {
            int depth = joint.parentIndex() < 0 ? 0 : Math.min(DEEPEST_INDENT, depths[joint.parentIndex()] + 1);
            depths[joint.index()] = depth;
            String slot = joint.slot() == null ? "" : "  [" + joint.slot() + "]";
            terminal()
                    .print(String.format(
                            Locale.ROOT, "%5d  %s%s%s", joint.index(), "  ".repeat(depth), shown(joint.name()), slot));
        }
    }

    private void printClips(List<Inspection.ClipSummary> clips) {
        terminal().print("Clips: " + clips.size());
        for (Inspection.ClipSummary clip : clips) {
            terminal()
                    .print(String.format(
                            Locale.ROOT, "%5d  %s  %.3f s", clip.index(), shown(clip.name()), clip.duration()));
        }
    }

    private static String shown(String name) {
        return name.isEmpty() ? "(no name)" : name;
    }
}
