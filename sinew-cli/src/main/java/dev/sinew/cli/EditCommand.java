package dev.sinew.cli;

import dev.sinew.clip.Clip;
import dev.sinew.edit.EditedClip;
import dev.sinew.edit.Edits;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.io.ModelEditor;
import dev.sinew.io.RigFiles;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import dev.sinew.rig.RigDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "edit", description = "Trims, smooths, mirrors, loops, places and shrinks clips for a game.")
final class EditCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = Batch.FILES_HELP)
    private List<String> files = new ArrayList<>();

    @Mixin
    private FolderSearch search = new FolderSearch();

    @Mixin
    private ModelOutput to = new ModelOutput();

    @Option(names = "--clip", paramLabel = "NAME", description = "A clip's name or index. Default: all.")
    private @Nullable String clip;

    @Option(names = "--start", paramLabel = "S", converter = Numbers.NotNegative.class, description = "First second.")
    private double start;

    @Option(names = "--end", paramLabel = "S", converter = Numbers.NotNegative.class, description = "Last second.")
    private @Nullable Double end;

    @Option(names = "--mirror", description = "Exchange left and right.")
    private boolean mirror;

    @Option(names = "--in-place", description = "Take out travel and turning, and keep the hips' sway.")
    private boolean inPlace;

    @Mixin
    private EditOptions options = new EditOptions();

    @Option(names = "--rig", paramLabel = "RIG", description = "A rig file whose \"humanoid\" corrects the bone map.")
    private @Nullable Path rig;

    @Mixin
    private BvhOffsets offsets = new BvhOffsets();

    @Override
    void run() {
        if (end != null && end < start) {
            throw wrongUsage("--end " + end + " is before --start " + start);
        }
        RigDefinition definition = rig == null ? null : RigFiles.read(rig);
        new Batch(this, files, search)
                .writingTo(to.output, to.output::fileFor)
                .run("Editing", job -> edit(job, definition));
    }

    private void edit(Job job, @Nullable RigDefinition definition) {
        String result = job.result().toString();
        options.checkFor(result, job::warn);
        Model model = job.open(offsets.readOptions());
        job.warnAboutBody(definition == null ? Humanoid.find(model.skeleton()) : definition.humanoid(model.skeleton()));
        ModelEditor editor = ModelEditor.of(options.reduced(edits(), result))
                .only(options.only || Formats.is(result, Format::holdsOneClip))
                .reportingTo(edited -> job.print(summary(job.file(), edited)));
        Optional.ofNullable(definition).ifPresent(editor::rig);
        Optional.ofNullable(clip).ifPresent(editor::clip);
        Optional.ofNullable(options.rename).ifPresent(editor::rename);
        job.write(editor.edit(model, job::warn));
    }

    private Edits edits() {
        Edits edits = Edits.NONE.trim((float) start, end == null ? Float.POSITIVE_INFINITY : end.floatValue());
        edits = mirror ? edits.mirror() : edits;
        return options.addTo(inPlace ? edits.inPlace() : edits);
    }

    private static String summary(String file, EditedClip edited) {
        Clip clip = edited.clip();
        return String.format(
                Locale.ROOT,
                "%s, clip \"%s\": %.2f s from %.2f s, %d keys",
                file,
                clip.name(),
                clip.duration(),
                edited.start(),
                clip.tracks().stream()
                        .mapToLong(track -> track.curve().times().count())
                        .sum());
    }
}
