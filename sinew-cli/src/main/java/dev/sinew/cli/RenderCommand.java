package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.BakedModel;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.render.Film;
import dev.sinew.render.Surface;
import dev.sinew.skeleton.Skeleton;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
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

    @Option(names = "--mesh", description = "Draw the file's meshes in place of the skeleton.")
    private boolean mesh;

    @Option(names = "--no-textures", description = "Draw meshes in plain colours, which shows their shape best.")
    private boolean noTextures;

    @Option(names = "--no-props", description = "Leave out what the hands carry, such as a sword or a shield.")
    private boolean noProps;

    @Option(names = "--same-height", description = "Scale the file beside to the same height, not the same leg length.")
    private boolean sameHeight;

    @Option(names = "--beside", paramLabel = "FILE", description = "Draw this file too, such as a retarget's source.")
    private @Nullable String beside;

    @Option(
            names = "--beside-clip",
            paramLabel = "NAME",
            description = "Its clip's name or index. Default: the one named as the drawn clip is, else the first.")
    private @Nullable String besideClip;

    @Option(
            names = "--times",
            paramLabel = "S",
            split = ",",
            converter = Numbers.NotNegative.class,
            description = "The moments to draw, in seconds, as in 0.5,1.2.")
    private List<Double> times = new ArrayList<>();

    @Option(
            names = "--close-up",
            paramLabel = "BONE",
            description = "Draw just this slot or joint. Several, as in leftHand,leftFoot, get a row each.")
    private List<String> closeUps = new ArrayList<>();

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
            split = ",",
            converter = Numbers.Finite.class,
            description = "0 looks from the front, 90 from the character's left, and 0,90 from both. Default: 50.")
    private List<Double> yaws = new ArrayList<>();

    @Option(
            names = "--pitch",
            paramLabel = "DEGREES",
            converter = Numbers.Finite.class,
            description = "How far the camera looks down. Default: 14.")
    private @Nullable Double pitch;

    @Override
    void run() {
        if ((besideClip != null || sameHeight) && beside == null) {
            throw wrongUsage((sameHeight ? "--same-height" : "--beside-clip") + " needs --beside");
        }
        if (frames != null && !times.isEmpty()) {
            throw wrongUsage("--times and --frames both choose the moments to draw. Give one of them.");
        }
        Model model = drawable(options.open(this), options.file);
        ModelBaker baker = options.baker(model);
        Film film = film(baker, model.skeleton());
        BakedModel baked = terminal().progress("Baking", baker::bake);
        options.warnAboutRig(terminal(), baked.warnings());
        film.surface(surface(model, options.file));
        if (mesh && model.mesh().vertexCount() == 0) {
            terminal().warn(options.file, "there is no mesh, so the skeleton is drawn");
        }
        String title = title(model, baked.clipIndex());
        if (beside != null) {
            Model other = drawable(options.open(this, beside), beside);
            int clip = besideClip != null ? other.clipIndex(besideClip) : namesake(other, model, baked.clipIndex());
            ModelBaker played = options.plainBaker(other);
            film.beside(beside, other.clips().isEmpty() ? played : played.clip(clip), surface(other, beside));
            title = title(other, clip) + "  |  " + title;
        }
        film.title(title);
        Path file = output.fileFor(options.file, "png");
        boolean animated = Output.extension(file.toString()).equals("gif");
        byte[] picture = terminal().progress("Drawing", animated ? film::gif : film::png);
        write(file, warnings -> picture);
    }

    private static Model drawable(Model model, String file) {
        if (model.skeleton().jointCount() == 0) {
            throw new InputException(file + ": there are no joints to draw");
        }
        return model;
    }

    private static String title(Model model, int clip) {
        return model.clips().size() < 2
                ? model.name()
                : model.name() + ": " + model.clips().get(clip).name();
    }

    /** The clip of {@code other} that is named as one of {@code model} is; failing that, the first. */
    private static int namesake(Model other, Model model, int clip) {
        List<String> names = other.clips().stream().map(Clip::name).toList();
        return model.clips().isEmpty()
                ? 0
                : Math.max(0, names.indexOf(model.clips().get(clip).name()));
    }

    private @Nullable Surface surface(Model model, String file) {
        if (!mesh || model.mesh().vertexCount() == 0) {
            return null;
        }
        Surface surface = noTextures
                ? Surface.plain(model)
                : Surface.textured(model, warning -> terminal().warn(file, warning));
        return noProps
                ? Humanoid.find(model.skeleton()).map(surface::withoutProps).orElse(surface)
                : surface;
    }

    /** Commas part the bones, unless a joint has that very name. */
    private List<String> bones(Skeleton skeleton) {
        return closeUps.stream()
                .flatMap(text -> skeleton.find(text).isEmpty()
                        ? Arrays.stream(text.split(",", -1)).map(String::strip)
                        : Stream.of(text))
                .toList();
    }

    private Film film(ModelBaker baker, Skeleton skeleton) {
        Film film = Film.of(baker).guides(!noGuides).sameHeight(sameHeight);
        try {
            film.times(times).closeUps(bones(skeleton));
            if (frames != null) {
                film.frames(frames);
            }
            if (size != null) {
                film.height(size);
            }
            if (!yaws.isEmpty()) {
                film.yawDegrees(yaws);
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
