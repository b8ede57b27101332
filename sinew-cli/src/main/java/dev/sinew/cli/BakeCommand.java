package dev.sinew.cli;

import dev.sinew.io.BakedModel;
import dev.sinew.io.ModelBaker;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "bake", description = "Plays a clip through a rig and writes the result. With no rig, converts.")
final class BakeCommand extends Subcommand {
    @Mixin
    private BakeOptions options = new BakeOptions();

    @Mixin
    private ModelOutput to = new ModelOutput();

    @Override
    void run() {
        Path file = to.output.fileFor(options.file);
        BakedModel baked = bake();
        options.warnAboutRig(terminal(), baked.warnings());
        save(file, warnings -> baked.write(file, warnings));
    }

    /** A method of its own, so that the source clip's memory is free by the time the result is written. */
    private BakedModel bake() {
        ModelBaker baker = options.baker(options.open(this));
        return terminal().progress("Baking", baker::bake);
    }
}
