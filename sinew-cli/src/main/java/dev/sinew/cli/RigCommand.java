package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.motion.StarterRig;
import dev.sinew.skeleton.Pose;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rig", description = "Writes a ready humanoid rig file: targets, poles, components.")
final class RigCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = FILE_HELP)
    private String file = "";

    @Option(
            names = "--clip",
            paramLabel = "NAME",
            description = "Start the targets on this clip's first frame. Default: on the rest pose.")
    private @Nullable String clip;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "RIG",
            description = "The rig file to write, such as knight.rig.json.")
    @SuppressWarnings("NullAway.Init")
    private Path output;

    @Override
    void run() {
        if (output.toString().matches("(?i).*\\.(bvh|gltf|glb|vrm|vrma)")) {
            throw wrongUsage(output + " is a name for a model. A rig file is JSON: name it as in knight.rig.json.");
        }
        Model model = open(file);
        Pose pose = new Pose(model.skeleton());
        if (clip != null) {
            model.clip(clip).sample(0, pose);
        }
        Humanoid body = detect(model);
        body.warnings().forEach(warning -> terminal().warn(file, warning));
        write(output, warnings -> RigFiles.text(StarterRig.of(body, pose)).getBytes(StandardCharsets.UTF_8));
        terminal().out().println("""
                As it stands, it changes nothing. Set a component's "weight" to 1 to bring it to life, then move its
                target. Add a "ground" to bring the feet to life.""");
    }

    private Humanoid detect(Model model) {
        try {
            return Humanoid.detect(model.skeleton());
        } catch (InputException e) {
            throw e.at(file);
        }
    }
}
