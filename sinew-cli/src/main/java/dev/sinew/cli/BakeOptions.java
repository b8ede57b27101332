package dev.sinew.cli;

import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.io.RigFiles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of commands that play one clip through a rig. */
final class BakeOptions {
    @Parameters(paramLabel = "FILE", description = Subcommand.FILE_HELP)
    String file = "";

    @Option(names = "--rig", paramLabel = "RIG", description = "The rig file to play the clip through.")
    private @Nullable Path rig;

    @Option(
            names = "--clip",
            paramLabel = "NAME",
            description = "A clip's name or index. Default: the first. A bake also takes those in the rig's \"clips\".")
    private @Nullable String clip;

    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = Numbers.Positive.class,
            description = "Keys a second. Default: a BVH or FBX file's own, else 30.")
    private @Nullable Double fps;

    @Option(
            names = "--duration",
            paramLabel = "S",
            converter = Numbers.NotNegative.class,
            description = "Seconds to play, looping the clip. Default: the clip's length.")
    private @Nullable Double duration;

    @Mixin
    private BvhOffsets offsets = new BvhOffsets();

    Model open(Subcommand command) {
        return command.openCharacter(file, rig, offsets.readOptions());
    }

    /** Another file, read in the same way. */
    Model open(Subcommand command, String other) {
        return command.openCharacter(other, null, offsets.readOptions());
    }

    /** Plays a clip of another model with no rig, for as long as {@code --duration} says. */
    ModelBaker plainBaker(Model other) {
        return duration == null ? ModelBaker.of(other) : ModelBaker.of(other).duration(duration.floatValue());
    }

    ModelBaker baker(Model model) {
        ModelBaker baker = ModelBaker.of(model);
        if (clip != null) {
            baker.clip(clip);
        }
        if (rig != null) {
            baker.rig(RigFiles.read(rig));
        }
        if (fps != null) {
            baker.fps(fps);
        }
        if (duration != null) {
            baker.duration(duration.floatValue());
        }
        return baker;
    }

    void warnAboutRig(Terminal terminal, List<String> warnings) {
        warnings.forEach(warning -> terminal.warn(rig != null ? rig : file, warning));
    }
}
