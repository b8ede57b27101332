package dev.sinew.cli;

import dev.sinew.io.BakedModel;
import dev.sinew.io.ModelBaker;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "bake", description = "Plays a clip through a rig and writes the result. With no rig, converts.")
final class BakeCommand extends Subcommand {
    @Mixin
    private BakeOptions options = new BakeOptions();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            converter = Output.ForModels.class,
            description = Output.MODEL_HELP)
    @SuppressWarnings("NullAway.Init")
    private Output output;

    @Override
    void run() {
        ModelBaker baker = options.baker(options.open(this));
        Path file = output.fileFor(options.file);
        BakedModel baked = terminal().progress("Baking", baker::bake);
        options.warnAboutRig(terminal(), baked.warnings());
        write(file, warnings -> baked.bytes(file.toString(), warnings));
    }
}
