package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.ModelRetargeter;
import dev.sinew.io.Models;
import dev.sinew.io.ReadOption;
import dev.sinew.io.RigFiles;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import dev.sinew.io.internal.OutputFiles;
import dev.sinew.skeleton.Skeleton;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What commands share. One throws {@link InputException} for exit status 1, and {@link #wrongUsage} for 2. */
abstract class Subcommand implements Callable<Integer> {
    /** How a FILE argument is described in help. */
    static final String FILE_HELP = "A .bvh, .fbx, .gltf, .glb, .vrm or .vrma file, or the word mannequin.";

    static final String MANNEQUIN = "mannequin";

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    private int status;

    abstract void run();

    @Override
    public final Integer call() {
        run();
        return status;
    }

    final Terminal terminal() {
        return main().terminal;
    }

    final ParameterException wrongUsage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    /** Keeps a rig file from being written over a model. */
    final void requireRigName(Path file) {
        if (FileNames.isModel(file)) {
            throw wrongUsage(file + " is a name for a model. A rig file is JSON: name it as in knight.rig.json.");
        }
    }

    /** Does the work for one of many inputs. If that input is bad, it says so, and the command goes on to exit with 1. */
    final void attempt(Runnable work) {
        try {
            work.run();
        } catch (InputException e) {
            status = main().report(e);
        }
    }

    /** Does work that goes on until Ctrl+C, and lets it finish after that. */
    final void untilStopped(Consumer<StopSignal> work) {
        StopSignal signal = new StopSignal();
        try {
            work.accept(signal);
        } catch (RuntimeException | OutOfMemoryError e) {
            status = main().report(e);
        } finally {
            signal.finish(status);
        }
    }

    /** Reads a FILE argument and prints its warnings. */
    final Model open(String file, ReadOption... options) {
        Model model = openQuietly(file, options);
        model.warnings().forEach(warning -> terminal().warn(file, warning));
        return model;
    }

    /** As {@link #open}, and prints what is odd about its humanoid too, as a rig file may have corrected that. */
    final Model openCharacter(String file, @Nullable Path rig, ReadOption... options) {
        Model model = open(file, options);
        Skeleton skeleton = model.skeleton();
        warnAboutBody(
                file, rig == null ? Humanoid.find(skeleton) : RigFiles.read(rig).humanoid(skeleton));
        return model;
    }

    final void warnAboutBody(String file, Optional<Humanoid> body) {
        body.ifPresent(found -> found.warnings().forEach(warning -> terminal().warn(file, warning)));
    }

    final Model openQuietly(String file, ReadOption... options) {
        return terminal()
                .progress(
                        "Reading",
                        unused -> file.equals(MANNEQUIN)
                                ? Mannequin.model()
                                : Models.read(FileNames.path(file), options));
    }

    /** Writes a model in the format that the file's extension picks. */
    final void write(Path file, Model model) {
        save(file, warnings -> Models.write(model, file, warnings));
    }

    /** Writes a model with one more clip, whose name gets a number if it is taken. A .bvh or .vrma file gets that clip alone. */
    final void writeWithNewClip(Path file, Model model, Clip clip) {
        if (Formats.is(file.toString(), Format::prescribesSkeleton)) {
            write(file, ModelRetargeter.onto(model).motionFile(clip, file.toString()));
            return;
        }
        Set<String> taken = model.clips().stream().map(Clip::name).collect(Collectors.toSet());
        String name = clip.name();
        for (int number = 2; taken.contains(name); number++) {
            name = clip.name() + number;
        }
        Model result = model.withAddedClip(clip.toBuilder().name(name).build());
        boolean alone = Formats.is(file.toString(), Format::holdsOneClip);
        write(file, alone ? result.withOnlyClip(model.clips().size()) : result);
    }

    /** Writes a file whole or not at all, and says so. The encoder is given a listener for its warnings. */
    final void write(Path file, Function<Consumer<String>, byte[]> encoder) {
        save(file, warnings -> OutputFiles.write(file, encoder.apply(warnings)));
    }

    /** Has {@code writer} write the file, and says so. It is given a listener for its warnings. */
    final void save(Path file, Consumer<Consumer<String>> writer) {
        Terminal terminal = terminal();
        terminal.progress("Writing", unused -> {
            writer.accept(warning -> terminal.warn(file, warning));
            return file;
        });
        terminal.print("Wrote " + file);
    }

    private Main main() {
        return (Main) spec.root().userObject();
    }
}
