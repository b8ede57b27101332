package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.io.BakedModel;
import dev.sinew.io.Meshes;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.render.Film;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "render", description = "Draws the skeleton before and after a rig, with targets and ground.")
final class RenderCommand extends Subcommand {
    @Mixin
    private BakeOptions options = new BakeOptions();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PICTURE",
            converter = Output.ForPictures.class,
            description = "A .png contact sheet or a .gif animation; with no extension, a folder for a .png.")
    @SuppressWarnings("NullAway.Init")
    private Output output;

    @Option(names = "--mesh", description = "Draw the file's meshes, without textures, in place of the skeleton.")
    private boolean mesh;

    @Option(names = "--no-guides", description = "Leave out the ground and the targets.")
    private boolean noGuides;

    @Option(
            names = "--frames",
            paramLabel = "N",
            description = "The most moments to draw. Default: 8, or 300 in a GIF.")
    private @Nullable Integer frames;

    @Option(names = "--size", paramLabel = "PIXELS", description = "A panel's height. Default: 440.")
    private @Nullable Integer size;

    @Option(
            names = "--yaw",
            paramLabel = "DEGREES",
            converter = Numbers.Finite.class,
            description = "0 looks from the front, 90 from the character's left. Default: 50.")
    private @Nullable Double yaw;

    @Option(
            names = "--pitch",
            paramLabel = "DEGREES",
            converter = Numbers.Finite.class,
            description = "How far the camera looks down. Default: 14.")
    private @Nullable Double pitch;

    @Override
    void run() {
        Model model = options.open(this);
        if (model.skeleton().jointCount() == 0) {
            throw new InputException(options.file + ": there are no joints to draw");
        }
        ModelBaker baker = options.baker(model);
        Film film = film(baker);
        BakedModel baked = terminal().progress("Baking", baker::bake);
        options.warnAboutRig(terminal(), baked.warnings());
        film.title(
                model.clips().size() < 2
                        ? model.name()
                        : model.name() + ": "
                                + model.clips().get(baked.clipIndex()).name());
        if (mesh) {
            Meshes meshes = Meshes.of(model);
            if (meshes.vertexCount() > 0) {
                film.meshes(meshes);
            } else {
                terminal().warn(options.file, "there is no mesh, so the skeleton is drawn");
            }
        }
        Path file = output.fileFor(options.file, "png");
        boolean animated = Output.extension(file.toString()).equals("gif");
        byte[] picture = terminal().progress("Drawing", animated ? film::gif : film::png);
        write(file, warnings -> picture);
    }

    private Film film(ModelBaker baker) {
        Film film = Film.of(baker).guides(!noGuides);
        try {
            if (frames != null) {
                film.frames(frames);
            }
            if (size != null) {
                film.height(size);
            }
            if (yaw != null) {
                film.yawDegrees(yaw);
            }
            if (pitch != null) {
                film.pitchDegrees(pitch);
            }
            return film;
        } catch (InputException e) {
            throw wrongUsage(String.valueOf(e.getMessage()));
        }
    }
}
