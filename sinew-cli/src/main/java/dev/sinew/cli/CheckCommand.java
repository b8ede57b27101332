package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.io.internal.OutputFiles;
import dev.sinew.legs.contact.ClipContacts;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.motion.Cleaner;
import dev.sinew.motion.Quality;
import dev.sinew.render.QualityPlot;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Measures sliding, penetration, pops, joint limits, the seam and the mesh.")
final class CheckCommand extends Subcommand {
    @Mixin
    private RepairOptions options = new RepairOptions();

    @Option(names = "--json", description = "Print JSON: an array with one object for each clip.")
    private boolean json;

    @Option(
            names = {"-o", "--plot"},
            paramLabel = "PICTURE",
            converter = Output.ForPictures.class,
            description = "Also plot the measures over time: a .png file; with no extension, a folder.")
    private @Nullable Output plot;

    @Mixin
    private Thresholds thresholds = new Thresholds();

    /** The last JSON object, which waits to learn whether a comma follows it. */
    private String held = "";

    @Override
    void run() {
        Batch batch = new Batch(this, options.files, options.search);
        Output pictures = plot;
        if (pictures != null) {
            if (!pictures.isFolder()
                    && !Output.extension(pictures.path().toString()).equals("png")) {
                throw wrongUsage(pictures.path() + ": a plot is a still picture. End the name in .png.");
            }
            batch.writingTo(pictures, file -> pictures.fileFor(file, "png"));
        }
        batch.run("Checking", options.opening(this::check));
        if (json) {
            terminal().printJson(held.isEmpty() ? "[]" : held + "\n]");
        }
    }

    /** A mesh that cannot be read costs only its own measures. */
    private static SkinnedMesh meshOf(RepairOptions.Opened file) {
        try {
            return file.model().mesh();
        } catch (InputException e) {
            file.job().warn("the mesh is not measured: " + e.getMessage());
            return SkinnedMesh.builder(file.model().skeleton()).build();
        }
    }

    private void check(RepairOptions.Opened file) {
        Job job = file.job();
        QualityPlot picture = new QualityPlot(file.model().name());
        SkinnedMesh mesh = meshOf(file);
        Cleaner cleaner = file.cleaner().withMesh(mesh);
        for (int index : file.clips()) {
            Clip clip = file.model().clips().get(index);
            ClipContacts contacts = cleaner.contacts(clip);
            Quality quality = cleaner.check(contacts);
            CheckReport report = CheckReport.of(job.file(), clip, quality, mesh.vertexCount() > 0);
            if (json) {
                String object = Json.text(report).indent(2).stripTrailing();
                job.then(() -> {
                    terminal().printJson(held.isEmpty() ? "[" : held + ",");
                    held = object;
                });
            } else {
                job.print(CheckReport.heading(job.file(), contacts));
                report.table(contacts).forEach(job::print);
            }
            thresholds.judge(report, job);
            picture.add(clip, quality);
        }
        if (plot != null && json) {
            OutputFiles.write(job.result(), picture.png());
        } else if (plot != null) {
            job.write(warnings -> picture.png());
        }
    }
}
