package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import dev.sinew.math.Trig;
import dev.sinew.procedural.Generator;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(name = "generate", description = "Makes a dance, a walk or a wandering gaze, and adds it as a clip.")
final class GenerateCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "dance|walk|look", description = "The motion to make.")
    private String motion = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = FILE_HELP + " Default: mannequin.")
    private String file = MANNEQUIN;

    @Option(
            names = "--clip",
            paramLabel = "NAME",
            description = "The clip to play underneath, by name or index. Default: an idle, or for walk none.")
    private @Nullable String clip;

    @Option(names = "--rig", paramLabel = "RIG", description = "A rig file that gives the ground and the humanoid map.")
    private @Nullable Path rig;

    @Option(
            names = "--speed",
            paramLabel = "V",
            converter = Numbers.Finite.class,
            description = "For walk: the file's units a second, forward. Default: an easy pace.")
    private @Nullable Double speed;

    @Option(
            names = "--turn",
            paramLabel = "DEG",
            converter = Numbers.Finite.class,
            description = "For walk: degrees a second, to the left. Default: 0.")
    private @Nullable Double turn;

    @Option(
            names = "--through",
            paramLabel = "X,Y,Z",
            converter = Point.class,
            description = "For look: a point on the target's spline; repeat it. Default: a figure of eight.")
    private List<Vector3f> through = new ArrayList<>();

    @Option(
            names = "--duration",
            paramLabel = "S",
            converter = Numbers.Positive.class,
            description = "Seconds. Default: about 8.")
    private @Nullable Double duration;

    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = Numbers.Positive.class,
            description = "Keys a second. Default: a BVH file's own rate, else 30.")
    private @Nullable Double fps;

    @Mixin
    private ModelOutput to = new ModelOutput();

    static final class Point implements ITypeConverter<Vector3f> {
        @Override
        public Vector3f convert(String text) {
            String[] parts = text.split(",", -1);
            if (parts.length != 3) {
                throw new TypeConversionException("\"" + text + "\" is not a point such as 1,1.6,2");
            }
            Vector3f point = new Vector3f();
            for (int axis = 0; axis < 3; axis++) {
                point.setComponent(
                        axis, new Numbers.Finite().convert(parts[axis].strip()).floatValue());
            }
            return point;
        }
    }

    @Override
    void run() {
        checkUsage();
        Model model = openCharacter(file, rig);
        Path out = to.output.fileFor(file);
        Generator generator = generator(model)
                .over(under(model))
                .warnings(warning -> terminal().warn(file, warning));
        if (duration != null) {
            generator.duration(duration.floatValue());
        }
        generator.fps(fps != null ? fps : rate(model));
        Clip made = terminal().progress("Generating", unused -> generate(generator));
        writeWithNewClip(out, model, made.toBuilder().name(motion).build());
    }

    private void checkUsage() {
        if (!List.of("dance", "walk", "look").contains(motion)) {
            throw wrongUsage("\"" + motion + "\" is no motion. Give dance, walk or look before the file.");
        }
        if (!motion.equals("walk") && (speed != null || turn != null)) {
            throw wrongUsage("--speed and --turn are for walk, not " + motion);
        }
        if (!motion.equals("look") && !through.isEmpty()) {
            throw wrongUsage("--through is for look, not " + motion);
        }
    }

    private Generator generator(Model model) {
        if (rig == null) {
            return Generator.of(model.skeleton());
        }
        RigDefinition definition = RigFiles.read(rig);
        Rig scene = definition.newRig(model.skeleton(), model.clips());
        if (!scene.components().isEmpty()) {
            terminal()
                    .warn(
                            rig,
                            "its components are not run here. Bake the result for that, and leave out the ground if a walk has crossed it.");
        }
        Generator generator = definition.data().containsKey("humanoid")
                ? scene.humanoid().map(Generator::of).orElseGet(() -> Generator.of(model.skeleton()))
                : Generator.of(model.skeleton());
        return generator.ground(scene.ground());
    }

    private @Nullable Clip under(Model model) {
        if (clip != null) {
            return model.clip(clip);
        }
        if (motion.equals("walk")) {
            return null;
        }
        boolean onlyOne = motion.equals("look") && model.clips().size() == 1;
        return Generator.idleAmong(model.clips()).orElse(onlyOne ? model.clips().get(0) : null);
    }

    private Clip generate(Generator generator) {
        try {
            return switch (motion) {
                case "dance" -> generator.dance();
                case "look" -> generator.look(through);
                default -> {
                    if (speed != null) {
                        generator.speed(speed.floatValue());
                    }
                    yield generator
                            .turnRate(turn == null ? 0 : Trig.radians(turn.floatValue()))
                            .walk();
                }
            };
        } catch (InputException e) {
            throw new InputException(file + ": " + e.getMessage(), e);
        }
    }

    private static double rate(Model model) {
        return model.clips().stream()
                .filter(unused -> Formats.is(model.name(), Format::keysAreFrames))
                .flatMap(clip -> clip.tracks().stream())
                .map(track -> track.curve().times())
                .filter(times -> times.count() > 1)
                .mapToDouble(times -> (times.count() - 1.0) / times.last())
                .max()
                .orElse(30);
    }
}
