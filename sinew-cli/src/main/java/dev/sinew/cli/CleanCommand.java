package dev.sinew.cli;

import dev.sinew.clip.sampled.Span;
import dev.sinew.io.Model;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import dev.sinew.legs.contact.ClipContacts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "clean", description = "Removes foot sliding, floor penetration, hovering and pops.")
final class CleanCommand extends Subcommand {
    /** The most stretches that are named. */
    private static final int LISTED = 8;

    @Mixin
    private RepairOptions options = new RepairOptions();

    @Mixin
    private ModelOutput to = new ModelOutput();

    @Override
    void run() {
        new Batch(this, options.files, options.search)
                .writingTo(to.output, to.output::fileFor)
                .run("Cleaning", options.opening(this::clean));
    }

    private void clean(RepairOptions.Opened file) {
        Model model = file.model();
        for (int index : file.clips()) {
            ClipContacts contacts = file.cleaner().contacts(model.clips().get(index));
            List<Span> leftAlone = new ArrayList<>();
            model = model.withReplacedClip(index, file.cleaner().clean(contacts, leftAlone::add));
            file.job().print(CheckReport.heading(file.job().file(), contacts));
            if (!leftAlone.isEmpty()) {
                file.job().print("  left alone where a repair would do harm: frames " + listed(leftAlone));
            }
        }
        boolean holdsOneClip = Formats.is(file.job().result().toString(), Format::holdsOneClip);
        file.job()
                .write(
                        holdsOneClip && options.clip != null
                                ? model.withOnlyClip(file.clips().get(0))
                                : model);
    }

    private static String listed(List<Span> frames) {
        return frames.stream()
                .limit(LISTED)
                .map(span -> span.from() + " to " + (span.to() - 1))
                .collect(Collectors.joining(
                        ", ",
                        "",
                        frames.size() > LISTED ? " and " + (frames.size() - LISTED) + " more stretches" : ""));
    }
}
