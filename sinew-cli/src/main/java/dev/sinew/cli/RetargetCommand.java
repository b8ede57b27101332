package dev.sinew.cli;

import dev.sinew.clip.Clip;
import dev.sinew.io.BoneMap;
import dev.sinew.io.Model;
import dev.sinew.io.ModelRetargeter;
import dev.sinew.io.ModelRetargeter.Motion;
import dev.sinew.mesh.LazyMesh;
import dev.sinew.retarget.JointPair;
import dev.sinew.retarget.Retargeter;
import dev.sinew.skeleton.Skeleton;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "retarget", description = "Moves motion onto another character, with feet that stay put.")
final class RetargetCommand extends Subcommand {
    @Parameters(paramLabel = "SOURCE", arity = "1..*", description = Batch.FILES_HELP)
    private List<String> sources = new ArrayList<>();

    @Mixin
    private FolderSearch search = new FolderSearch();

    @Option(names = "--to", required = true, paramLabel = "CHARACTER", description = FILE_HELP)
    private String to = "";

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            converter = Output.ForModels.class,
            description = Output.MODEL_HELP + " One file gets every clip.")
    private @Nullable Output output;

    @Option(names = "--clip", paramLabel = "NAME", description = "A clip's name or index. Default: all.")
    private @Nullable String clip;

    @Option(names = "--map", paramLabel = "FILE", description = "The character's bones by hand: a rig or map file.")
    private @Nullable Path map;

    @Option(names = "--source-map", paramLabel = "FILE", description = "The same for the sources.")
    private @Nullable Path sourceMap;

    @Option(names = "--show-map", description = "List which joint follows which. Needs no -o.")
    private boolean showMap;

    @Mixin
    private BvhOffsets offsets = new BvhOffsets();

    @Mixin
    private RetargetOptions options = new RetargetOptions();

    @Mixin
    private EditOptions editing = new EditOptions();

    @Override
    void run() {
        Output out = output;
        if (out == null && !showMap) {
            throw wrongUsage("Missing required option: '--output=OUT'");
        }
        options.check(this);
        Model character = open(to);
        BoneMap characterMap = map == null ? BoneMap.NONE : BoneMap.read(map);
        BoneMap mapOfSources = sourceMap == null ? BoneMap.NONE : BoneMap.read(sourceMap);
        ModelRetargeter onto = ModelRetargeter.onto(character, characterMap).sourceMap(mapOfSources);
        warnAboutBody(to, characterMap.applyTo(character).humanoid());
        if (LazyMesh.of(character.skeleton())
                .filter(mesh -> mesh.readable().isEmpty())
                .isPresent()) {
            terminal().warn(to, "its mesh is compressed or damaged, so limbs and soles cannot go by its shape");
        }
        if (clip != null) {
            onto.clip(clip);
        }
        String extension = to.equals(MANNEQUIN) ? "glb" : Output.extension(to);
        String result =
                out == null || out.isFolder() ? "*." + extension : out.path().toString();
        editing.checkFor(result, warning -> terminal().warn(to, warning));
        editing.applyTo(onto, options.handOver(editing, this), result);
        options.applyTo(onto, character);
        Batch batch = new Batch(this, sources, search);
        if (out != null && out.isFolder()) {
            batch.protecting(to).writingTo(out, source -> out.fileFor(source, extension));
        } else if (out != null) {
            batch.passingOver(out.path());
        }
        List<Motion> all = new ArrayList<>();
        batch.run("Retargeting", job -> {
            Model source = job.open(offsets.readOptions());
            job.warnAboutBody(mapOfSources.applyTo(source).humanoid());
            if (showMap) {
                printMap(job, onto.retargeter(source), source.skeleton(), character.skeleton());
            }
            if (out == null) {
                return;
            }
            List<Motion> motions = onto.retarget(source);
            motions.forEach(motion -> report(job, motion));
            if (out.isFolder()) {
                job.write(editing.finished(onto.model(motions, job.result().toString(), job::warn), result));
            } else {
                job.then(() -> all.addAll(motions));
            }
        });
        if (out != null && !all.isEmpty()) {
            Model joined = onto.model(all, result, warning -> terminal().warn(result, warning));
            if (editing.rename == null) {
                warnOfNewNames(result, joined, character, all);
            }
            write(out.path(), editing.finished(joined, result));
        }
    }

    /** The report has named each clip before it was known which names are taken. */
    private void warnOfNewNames(String result, Model joined, Model character, List<Motion> motions) {
        Set<String> known = new HashSet<>();
        character.clips().forEach(own -> known.add(own.name()));
        motions.forEach(motion -> known.add(motion.clip().name()));
        joined.clips().stream()
                .map(Clip::name)
                .filter(name -> !known.contains(name))
                .forEach(name -> terminal().warn(result, "a clip's name was taken, so it is called \"" + name + "\""));
    }

    private void report(Job job, Motion motion) {
        job.print(String.format(
                Locale.ROOT,
                "%s: \"%s\", %.2f s, floor at %.3f, %d contacts%s",
                job.file(),
                motion.clip().name(),
                motion.clip().duration(),
                motion.floor(),
                motion.contactCount(),
                motion.hasCalibrationFrame() && options.dropTPose ? ", calibration T-pose dropped" : ""));
        motion.warnings().forEach(warning -> job.warn("clip \"" + motion.clip().name() + "\": " + warning));
        if (motion.hasCalibrationFrame() && options.keepsFirstFrame() && !editing.dropsCalibration()) {
            job.warn("frame 0 is a calibration T-pose, not motion. Leave it out with --drop-t-pose.");
        }
    }

    private void printMap(Job job, Retargeter retargeter, Skeleton source, Skeleton character) {
        job.print(String.format(Locale.ROOT, "%s onto %s, travel times %.4g", job.file(), to, retargeter.scale()));
        for (JointPair pair : retargeter.mapping()) {
            String leaders = source.describe(pair.source());
            if (pair.share() > 0) {
                leaders += " and " + source.describe(pair.next()) + " (" + Math.round(100 * pair.share()) + "%)";
            }
            job.print(String.format("  %-24s %-32s from %s", pair.part(), character.describe(pair.joint()), leaders));
        }
    }
}
