package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.motion.Cleaner;
import dev.sinew.rig.RigDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that {@code clean} and {@code check} share. */
final class RepairOptions {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = Batch.FILES_HELP)
    List<String> files = new ArrayList<>();

    @Mixin
    FolderSearch search = new FolderSearch();

    @Option(names = "--clip", paramLabel = "NAME", description = "A clip's name or index. Default: all.")
    @Nullable
    String clip;

    @Option(
            names = "--floor",
            paramLabel = "H",
            converter = Numbers.Finite.class,
            description = "The height of a level floor, in the file's units. Default: estimated for each clip.")
    private @Nullable Double floor;

    @Option(names = "--rig", paramLabel = "RIG", description = "A rig file whose \"humanoid\" corrects the bone map.")
    private @Nullable Path rig;

    @Mixin
    private BvhOffsets offsets = new BvhOffsets();

    /** A file that has been read, with the indices of the clips to work on. */
    record Opened(Job job, Model model, Cleaner cleaner, List<Integer> clips) {}

    /** Reads the rig file, once, and gives the work to do for each job. */
    Consumer<Job> opening(Consumer<Opened> work) {
        RigDefinition definition = rig == null ? null : RigFiles.read(rig);
        return job -> {
            Model model = job.open(offsets.readOptions());
            if (model.clips().isEmpty()) {
                throw new InputException("the file has no clip. Export it again with its animations.");
            }
            job.warnAboutBody(
                    definition == null ? Humanoid.find(model.skeleton()) : definition.humanoid(model.skeleton()));
            Cleaner cleaner = Optional.ofNullable(definition)
                    .flatMap(corrections -> corrections.humanoid(model.skeleton()))
                    .map(Cleaner::of)
                    .orElseGet(() -> Cleaner.forSkeleton(model.skeleton()));
            List<Integer> clips = clip != null
                    ? List.of(model.clipIndex(clip))
                    : IntStream.range(0, model.clips().size()).boxed().toList();
            work.accept(new Opened(job, model, floor == null ? cleaner : cleaner.withFloor(floor.floatValue()), clips));
        };
    }
}
