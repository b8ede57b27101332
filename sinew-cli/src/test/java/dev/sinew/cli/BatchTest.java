package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.InputException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Command;

class BatchTest {
    @TempDir
    Path folder;

    @Test
    void aFolderGivesItsModelFilesByNameAndEachOnce() throws IOException {
        touch("b.GLB", "a.bvh", "notes.txt", "._a.bvh", "deeper/c.bvh");
        Run run = run(command -> new Batch(command, List.of(folder.toString(), in("a.bvh")), new FolderSearch())
                .run("Listing", job -> job.print(job.file())));
        assertThat(run.succeeds().out().lines()).containsExactly(in("a.bvh"), in("b.GLB"));
    }

    @Test
    void anEmptyFolderIsAnError() {
        run(command -> new Batch(command, List.of(folder.toString()), new FolderSearch()).run("Listing", job -> {}))
                .fails(folder + ": no .bvh");
    }

    @Test
    void outputKeepsItsOrderAndFewFilesAreUnderWayAtOnce() {
        List<String> files =
                IntStream.range(0, 2000).mapToObj(i -> in(i + ".bvh")).toList();
        AtomicInteger held = new AtomicInteger(), most = new AtomicInteger();
        Run run = run(command -> new Batch(command, files, new FolderSearch()).run("Listing", job -> {
            most.accumulateAndGet(held.incrementAndGet(), Math::max);
            job.print(job.file());
            job.then(held::decrementAndGet);
        }));
        assertThat(run.succeeds().out().lines()).containsExactlyElementsOf(files);
        assertThat(most.get()).isLessThanOrEqualTo(4 * Runtime.getRuntime().availableProcessors());
    }

    @Test
    void aBadFileIsNamedAndTheRestGoOn() {
        Run run = run(command -> new Batch(command, List.of("a", "b", "c"), new FolderSearch()).run("Listing", job -> {
            if (job.file().equals("b")) {
                throw new InputException("no legs");
            }
            job.print(job.file());
        }));
        assertThat(run.fails("b: no legs").out().lines()).containsExactly("a", "c");
    }

    @Test
    void resultsThatWouldShareANameAreNumbered() throws IOException {
        touch("x/walk.bvh", "y/walk.bvh");
        copyInto("out").succeeds();
        assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("walk.bvh", "walk-2.bvh");
    }

    @Test
    void aResultNeverReplacesAnotherInput() throws IOException {
        touch("x/walk.bvh", "y/walk.bvh");
        copyInto("y").fails("would replace another input");
        assertThat(folder.resolve("y/walk.bvh")).isEmptyFile();
    }

    private Run copyInto(String name) {
        Output output = new Output(folder.resolve(name), true);
        return run(command -> new Batch(command, List.of(in("x"), in("y")), new FolderSearch())
                .writingTo(output, output::fileFor)
                .run("Copying", job -> job.write(warnings -> new byte[1])));
    }

    private String in(String name) {
        return folder.resolve(name).toString();
    }

    private void touch(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.createFile(folder.resolve(name));
        }
    }

    private static Run run(Consumer<Subcommand> body) {
        StringWriter out = new StringWriter(), err = new StringWriter();
        int status = new CommandLine(new Main(new Terminal(out, err, null)))
                .addSubcommand(new Trial(body))
                .execute("trial");
        return new Run(status, out.toString(), err.toString());
    }

    @Command(name = "trial")
    private static final class Trial extends Subcommand {
        private final Consumer<Subcommand> body;

        Trial(Consumer<Subcommand> body) {
            this.body = body;
        }

        @Override
        void run() {
            body.accept(this);
        }
    }
}
