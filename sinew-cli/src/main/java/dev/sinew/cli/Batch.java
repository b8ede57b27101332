package dev.sinew.cli;

import static dev.sinew.cli.FileNames.identity;

import dev.sinew.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Does one piece of work for each of many files, on every core. Only a few files are under way at once, what they say
 * comes out in their order, and a bad one is reported while the rest go on.
 *
 * <pre>{@code
 * new Batch(this, files, search).writingTo(output, output::fileFor).run("Copying", job -> job.write(job.open()));
 * }</pre>
 */
final class Batch {
    /** How FILE... is described in help. */
    static final String FILES_HELP =
            ".bvh, .fbx, .gltf, .glb, .vrm or .vrma files, folders of them, or the word mannequin.";

    /** Files under way for each core, so that one slow file does not leave the other cores idle. */
    private static final int AHEAD = 4;

    private final Subcommand command;
    private final List<String> files = new ArrayList<>();
    /** For a file that was found below the folder that was named, the way down to it. */
    private final Map<String, @Nullable Path> subfolders = new HashMap<>();

    private final Set<Path> inputs = new HashSet<>();
    private final Set<String> results = new HashSet<>();
    private @Nullable Output output;
    private @Nullable Function<String, Path> naming;

    /** A folder stands for the model files that the search finds. A file named twice counts once. */
    Batch(Subcommand command, List<String> arguments, FolderSearch search) {
        this.command = command;
        arguments.forEach(argument -> command.attempt(() -> expand(argument, search)));
    }

    /**
     * Gives each job a file to write. Results in a folder that would share a name are numbered.
     *
     * @param naming takes a FILE argument to its result, as {@link Output#fileFor} does
     */
    Batch writingTo(Output output, Function<String, Path> naming) {
        files.removeIf(file -> subfolders.containsKey(file) && isEarlierResult(file, output));
        if (!output.isFolder() && files.size() > 1) {
            throw command.wrongUsage(output.path() + " is one file, but there are " + files.size()
                    + " inputs. Give -o a folder: a name with no extension.");
        }
        this.output = output;
        this.naming = naming;
        return this;
    }

    /** Leaves out a file that a folder's search found and that this run writes, as it is an earlier run's result. */
    Batch passingOver(Path result) {
        files.removeIf(file -> subfolders.containsKey(file) && Output.isSameFile(Path.of(file), result));
        return this;
    }

    /** Keeps results in a folder from replacing a file that the command also reads. */
    Batch protecting(String file) {
        inputs.add(identity(FileNames.path(file)));
        return this;
    }

    /** Runs {@code work} for each file, on several threads. See {@link Job#then} for what must happen in order. */
    void run(String task, Consumer<Job> work) {
        int cores = Runtime.getRuntime().availableProcessors();
        ExecutorService threads = Executors.newFixedThreadPool(cores);
        try {
            command.terminal().progress(task, progress -> {
                runAll(work, threads, AHEAD * cores, progress);
                return this;
            });
        } finally {
            threads.shutdownNow();
        }
    }

    private void runAll(Consumer<Job> work, ExecutorService threads, int ahead, DoubleConsumer progress) {
        Deque<CompletableFuture<Job>> underWay = new ArrayDeque<>();
        for (int started = 0, done = 0; done < files.size(); done++) {
            for (; started < files.size() && underWay.size() < ahead; started++) {
                Job job = new Job(command, files.get(started));
                underWay.add(
                        job.attempt(this::placeResult)
                                ? CompletableFuture.supplyAsync(
                                        () -> {
                                            job.attempt(work);
                                            return job;
                                        },
                                        threads)
                                : CompletableFuture.completedFuture(job));
            }
            underWay.remove().join().finish();
            progress.accept((done + 1.0) / files.size());
        }
    }

    private void placeResult(Job job) {
        if (output == null || naming == null) {
            return;
        }
        Path named = naming.apply(job.file()), subfolder = output.isFolder() ? subfolders.get(job.file()) : null;
        Path wanted =
                subfolder == null ? named : named.resolveSibling(subfolder).resolve(named.getFileName());
        Path result = wanted;
        for (int number = 2; !results.add(result.toString().toLowerCase(Locale.ROOT)); number++) {
            result = wanted.resolveSibling(
                    wanted.getFileName().toString().replaceFirst("\\.[^.]*$", "-" + number + "$0"));
        }
        if (output.isFolder() && inputs.contains(identity(result))) {
            throw new InputException(
                    result + ": the result of " + job.file() + " would replace another input. Choose another folder.");
        }
        if (!result.equals(wanted)) {
            job.warn("another input's result is " + wanted + ", so this one's is " + result);
        }
        job.setResult(result);
    }

    private void add(String file) {
        if (file.equals(Subcommand.MANNEQUIN) ? !files.contains(file) : inputs.add(identity(FileNames.path(file)))) {
            files.add(file);
        }
    }

    private void expand(String argument, FolderSearch search) {
        Path path = FileNames.path(argument);
        if (argument.equals(Subcommand.MANNEQUIN) || argument.isEmpty() || !Files.isDirectory(path)) {
            add(argument);
            return;
        }
        for (Path file : search.modelsIn(path)) {
            command.attempt(() -> add(file.toString()));
            subfolders.putIfAbsent(file.toString(), path.relativize(file).getParent());
        }
    }

    /** A search that came upon the folder of results would take the last run's for inputs. */
    private boolean isEarlierResult(String file, Output output) {
        Path above = Path.of(file).getParent();
        for (Path left = subfolders.get(file); left != null && above != null; left = left.getParent()) {
            if (Output.isSameFile(above, output.path())) {
                inputs.remove(identity(Path.of(file)));
                return true;
            }
            above = above.getParent();
        }
        return false;
    }
}
