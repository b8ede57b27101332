package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.io.BakedModel;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.io.RigFiles;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.internal.DemoScene;
import dev.sinew.render.Film;
import dev.sinew.render.Surface;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Bakes the mannequin on rough ground to demo.glb, demo.rig.json and demo.png.")
final class DemoCommand extends Subcommand {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "The folder to write to. Default: the current one.")
    private Path folder = Path.of("");

    @Override
    void run() {
        Model scene = DemoScene.model();
        String rig = DemoScene.rigText();
        Path rigFile = folder.resolve("demo.rig.json");
        ModelBaker baker = ModelBaker.of(scene).rig(RigFiles.parse(rig, rigFile.toString()));
        BakedModel baked = terminal().progress("Baking", baker::bake);
        baked.warnings().forEach(warning -> terminal().warn(rigFile, warning));
        Film film = Film.of(baker)
                .title("Above, the walk as it was animated. Below, with feet on the ground, eyes on the ball and hands"
                        + " on the cup.")
                .surface(Surface.plain(scene))
                .guides(false)
                .yawDegrees(List.of(-68.0))
                .pitchDegrees(11)
                .frames(4)
                .height(480);
        byte[] picture = terminal().progress("Drawing", film::png);
        write(folder.resolve("demo.glb"), baked.model());
        writeUnlessEdited(rigFile, rig.getBytes(StandardCharsets.UTF_8));
        write(folder.resolve("demo.png"), warnings -> picture);
    }

    private void writeUnlessEdited(Path file, byte[] rig) {
        try {
            if (Files.isRegularFile(file)
                    && (Files.size(file) != rig.length || !Arrays.equals(Files.readAllBytes(file), rig))) {
                terminal()
                        .warn(
                                file,
                                "it has been edited, so it was neither used nor replaced. Delete it for a new one.");
                return;
            }
        } catch (IOException e) {
            throw new InputException(file + ": cannot read: " + FileErrors.cause(e), e);
        }
        write(file, warnings -> rig);
    }
}
