package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.body.Detail;
import dev.sinew.body.Step;
import dev.sinew.body.Steps;
import dev.sinew.edit.Edits;
import dev.sinew.internal.Spelling;
import dev.sinew.io.Model;
import dev.sinew.io.ModelRetargeter;
import dev.sinew.retarget.ClipRetargeter;
import dev.sinew.retarget.Retargeter;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of {@code sinew retarget} that shape the motion. */
final class RetargetOptions {
    /** The character's legs are taken to be within this factor of the source's when no unit is given. */
    private static final float LIKE_SIZE = 3;

    @Option(names = "--drop-t-pose", description = "Leave out a calibration T-pose in frame 0.")
    boolean dropTPose;

    @Option(names = "--mirror", description = "Exchange left and right.")
    private boolean mirror;

    @Option(names = "--in-place", description = "Take the travel out, for a game that moves the character itself.")
    private boolean inPlace;

    @Option(
            names = "--root-bone",
            paramLabel = "JOINT",
            description = "The joint that travels. Default: the hips, or a root that holds skin.")
    private @Nullable String rootBone;

    @Option(names = "--match-world", description = "Put feet and hands at the source's own places, unscaled.")
    private boolean matchWorld;

    @Option(
            names = "--unit",
            paramLabel = "N",
            converter = Numbers.Positive.class,
            description = "For --match-world: the source's unit in the character's, as 0.01 for cm to m. Default: 1.")
    private @Nullable Double unit;

    @Option(names = "--start", paramLabel = "S", converter = Numbers.NotNegative.class, description = "First second.")
    private double start;

    @Option(names = "--end", paramLabel = "S", converter = Numbers.NotNegative.class, description = "Last second.")
    private @Nullable Double end;

    @Option(
            names = "--fps",
            paramLabel = "N",
            converter = Numbers.Positive.class,
            description = "Keys a second. Default: a BVH or FBX source's own, else 30.")
    private @Nullable Double fps;

    @Option(
            names = "--floor",
            paramLabel = "HEIGHT",
            converter = Numbers.Finite.class,
            description = "The source's floor, in its units. Default: estimated for each clip.")
    private @Nullable Double floor;

    @Option(names = "--no-contacts", description = "Skip the pass that keeps feet planted and hands touching.")
    private boolean noContacts;

    @Option(
            names = "--no-avoid",
            description = "Let limbs pass through the body and the floor. Default: avoid, if there is a mesh.")
    private boolean noAvoid;

    @Option(
            names = "--avoid",
            description = "Avoid also with no mesh, with --match-world, or on the character's own clips.")
    private boolean avoid;

    @Option(
            names = "--steps",
            paramLabel = "STEP",
            split = ",",
            converter = StepName.class,
            description = "That pass's full-body steps or groups, as lowerBody,floorContact. Default: all.")
    private List<Steps> steps = new ArrayList<>();

    @Option(names = "--detail", paramLabel = "full|low", description = "That pass's detail. Default: full.")
    private Detail detail = Detail.FULL;

    static final class StepName implements ITypeConverter<Steps> {
        @Override
        public Steps convert(String name) {
            Map<String, Steps> named = new TreeMap<>(
                    Map.of("all", Steps.ALL, "upperBody", Steps.UPPER_BODY, "lowerBody", Steps.LOWER_BODY));
            for (Step step : Step.values()) {
                // A set prints as a rig file lists it.
                named.put(Steps.of(step).toString().replaceAll("\\W", ""), Steps.of(step));
            }
            Steps steps = named.get(name);
            if (steps == null) {
                throw new TypeConversionException(
                        "no step \"" + name + "\"." + Spelling.suggestion(name, named.keySet()));
            }
            return steps;
        }
    }

    void check(Subcommand command) {
        if (end != null && end < start) {
            throw command.wrongUsage("--end " + end + " is before --start " + start);
        }
        if (unit != null && !matchWorld) {
            throw command.wrongUsage("--unit is for --match-world; without that, motion scales with the legs");
        }
        if (avoid && noAvoid) {
            throw command.wrongUsage("give one of --avoid and --no-avoid");
        }
        if (inPlace && rootBone != null) {
            throw command.wrongUsage("--in-place leaves no travel for --root-bone to take; give one of them");
        }
    }

    /** Edits that shape the motion need its travel, so with them {@code --in-place} becomes one of the edits. */
    Edits handOver(EditOptions editing, Subcommand command) {
        if (editing.rootMotion && rootBone != null) {
            throw command.wrongUsage("--root-motion and --root-bone both take the travel; give one of them");
        }
        if (!inPlace || !editing.shapesMotion()) {
            return Edits.NONE;
        }
        inPlace = false;
        return Edits.NONE.atOrigin().inPlace();
    }

    boolean keepsFirstFrame() {
        return !dropTPose && start == 0;
    }

    void applyTo(ModelRetargeter onto, Model character) {
        int root;
        try {
            root = rootBone == null ? Skeleton.NONE : character.skeleton().joint(rootBone);
        } catch (InputException e) {
            throw e.at(character.name() + ": --root-bone");
        }
        onto.options(retargeter -> configure(rootBone == null ? retargeter : retargeter.rootBone(root)))
                .clipOptions(this::configure);
    }

    private void configure(Retargeter retargeter) {
        retargeter.inPlace(inPlace).contacts(!noContacts).detail(detail);
        retargeter.steps(steps.stream().reduce(Steps::with).orElse(Steps.ALL));
        if (noAvoid || avoid) {
            retargeter.avoid(avoid);
        }
        if (mirror) {
            retargeter.mirror(true);
        }
        if (matchWorld) {
            float legs = retargeter.scale();
            if (unit == null && Math.max(legs, 1 / legs) > LIKE_SIZE) {
                throw new InputException(
                        "the character's legs are " + legs + " times the source's, so their units"
                                + " seem to differ. Give --unit, such as 0.01 from centimetres to metres, or 1 if they do not.");
            }
            retargeter.matchWorld(unit == null ? 1 : unit.floatValue());
        }
    }

    private void configure(ClipRetargeter baker) {
        baker.dropCalibrationFrame(dropTPose)
                .range((float) start, end == null ? Float.POSITIVE_INFINITY : end.floatValue());
        if (fps != null) {
            baker.fps(fps);
        }
        if (floor != null) {
            baker.floor(floor.floatValue());
        }
    }
}
