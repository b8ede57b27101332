package dev.sinew.cli;

import dev.sinew.io.Model;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import dev.sinew.legs.contact.ClipContacts;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "clean", description = "Removes foot sliding, floor penetration and knee pops.")
final class CleanCommand extends Subcommand {
    @Mixin
    private RepairOptions options = new RepairOptions();

    @Mixin
    private ModelOutput to = new ModelOutput();

    @Override
    void run() {
        new Batch(this, options.files)
                .writingTo(to.output, to.output::fileFor)
                .run("Cleaning", options.opening(this::clean));
    }

    private void clean(RepairOptions.Opened file) {
        Model model = file.model();
        for (int index : file.clips()) {
            ClipContacts contacts = file.cleaner().contacts(model.clips().get(index));
            model = model.withReplacedClip(index, file.cleaner().clean(contacts));
            file.job().print(CheckReport.heading(file.job().file(), contacts));
        }
        boolean holdsOneClip = Formats.is(file.job().result().toString(), Format::holdsOneClip);
        file.job()
                .write(
                        holdsOneClip && options.clip != null
                                ? model.withOnlyClip(file.clips().get(0))
                                : model);
    }
}
