package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.BoneLayer;
import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.internal.Spelling;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import dev.sinew.motion.Baker;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bakes a rig into clips of a model, as {@code sinew bake} does: the same choices give the same bytes. With no rig,
 * rate or duration, the model is left as it is, keys and all.
 *
 * <pre>{@code
 * ModelBaker.of(knight).rig(definition).clip("Walk").bake().write(Path.of("out.glb"), System.err::println);
 * }</pre>
 */
public final class ModelBaker {
    /** What {@link Baker} calls the clip that a model with none gains. */
    private static final String NEW_CLIP = "baked";

    private final Model model;
    private @Nullable RigDefinition definition;
    private @Nullable Integer chosenClip;
    private @Nullable Double fps;
    private @Nullable Float duration;

    private ModelBaker(Model model) {
        this.model = model;
    }

    /** Starts a bake of this model, with the defaults of {@code sinew bake}. */
    public static ModelBaker of(Model model) {
        return new ModelBaker(model);
    }

    /** Sets the rig that the clip is played through. */
    public ModelBaker rig(RigDefinition definition) {
        this.definition = definition;
        return this;
    }

    /**
     * The clip to play, which the result replaces. By default it is the first, and a bake also takes each that the rig
     * lists under "clips". A model with no clip gains one.
     */
    public ModelBaker clip(String nameOrIndex) {
        chosenClip = model.clipIndex(nameOrIndex);
        return this;
    }

    /** The clip at this index, even if another has that number for a name. */
    public ModelBaker clip(int index) {
        chosenClip = Objects.checkIndex(index, model.clips().size());
        return this;
    }

    /** Keys a second. By default a BVH file keeps its frame times, and anything else gets 30. */
    public ModelBaker fps(double keysPerSecond) {
        fps = keysPerSecond;
        return this;
    }

    /** Bakes this many seconds, looping the clip. By default it is what the rig gives the clip, or else the clip's length. */
    public ModelBaker duration(float seconds) {
        duration = seconds;
        return this;
    }

    /** How a rig's "clips" names one of a model's: by its name or, if that is empty or an earlier clip's, by its index. */
    @Internal
    public static String entryName(Model model, int index) {
        if (model.clips().isEmpty()) {
            return NEW_CLIP;
        }
        String name = model.clips().get(index).name();
        return !name.isEmpty() && model.clipIndex(name) == index ? name : String.valueOf(index);
    }

    /** The times that a bake keys, in seconds. */
    public KeyTimes times() {
        return named(baker()::times);
    }

    /** A new stage with a rig of its own. Stepped through {@link #times}, it gives the poses of the bake. */
    public Stage stage() {
        return baker().stage();
    }

    /** A baker of the one clip with a rig of its own, for a caller that wants both times and stage from one rig. */
    @Internal
    public Baker baker() {
        return baker(newRig(clipIndex()), clipIndex());
    }

    /** Bakes without reporting progress. */
    public BakedModel bake() {
        return bake(share -> {});
    }

    /** Bakes, and tells {@code progress} the share that is done, up to 1. */
    public BakedModel bake(DoubleConsumer progress) {
        boolean chosen = chosenClip != null;
        if (definition == null && fps == null && duration == null) {
            return new BakedModel(model, clipIndex(), chosen, List.of());
        }
        List<Integer> indices = chosen ? List.of(clipIndex()) : firstAndListed();
        List<String> warnings = new ArrayList<>(strayEntries());
        Model baked = model;
        for (int index : indices) {
            Rig rig = newRig(index);
            RigWatch watch = new RigWatch(rig);
            Baker baker = baker(rig, index).progress(share -> {
                watch.observe();
                progress.accept((indices.indexOf(index) + share) / indices.size());
            });
            Clip clip = named(baker::bake);
            baked = model.clips().isEmpty() ? baked.withAddedClip(clip) : baked.withLoopedClip(index, clip);
            String place = indices.size() > 1 ? "clip \"" + clip.name() + "\": " : "";
            watch.warnings().forEach(warning -> warnings.add(place + warning));
        }
        return new BakedModel(baked, clipIndex(), chosen, warnings);
    }

    private List<Integer> firstAndListed() {
        return IntStream.range(0, Math.max(1, model.clips().size()))
                .filter(index -> index == 0 || isListed(index))
                .boxed()
                .toList();
    }

    private boolean isListed(int index) {
        Set<String> listed = definition == null ? Set.of() : Set.copyOf(definition.clipNames());
        return listed.contains(Spelling.asKnown(entryName(model, index), listed));
    }

    /** One rig may serve several files, so an entry for another clip is suspect only if the baked one has none. */
    private List<String> strayEntries() {
        if (definition == null || isListed(clipIndex())) {
            return List.of();
        }
        List<String> names = IntStream.range(0, Math.max(1, model.clips().size()))
                .mapToObj(index -> entryName(model, index))
                .toList();
        return definition.clipNames().stream()
                .filter(entry -> !names.contains(Spelling.asKnown(entry, Set.copyOf(names))))
                .map(entry -> "clips." + entry + ": " + model.name() + " has no such clip."
                        + Spelling.suggestion(entry, names))
                .toList();
    }

    private <T> T named(Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException e) {
            throw e.at(model.name());
        }
    }

    private int clipIndex() {
        return chosenClip != null ? chosenClip : 0;
    }

    private @Nullable RigDefinition definitionFor(int index) {
        return definition == null ? null : definition.forClip(entryName(model, index));
    }

    private Rig newRig(int index) {
        RigDefinition own = definitionFor(index);
        return own != null ? own.newRig(model.skeleton(), model.clips()) : new Rig(model.skeleton());
    }

    private Baker baker(Rig rig, int index) {
        Baker baker = model.clips().isEmpty()
                ? Baker.of(rig)
                : Baker.of(rig, model.clips().get(index));
        RigDefinition own = definitionFor(index);
        Float length = duration;
        if (own != null && isListed(index)) {
            BoneLayer layer = own.boneLayer(model.skeleton());
            baker.layer(layer);
            if (length == null && own.duration().isPresent()) {
                length = (float) own.duration().getAsDouble();
            } else if (length == null
                    && (model.clips().isEmpty() || model.clips().get(index).duration() == 0)) {
                length = Math.max(rig.keyedDuration(), layer.duration());
            }
        }
        if (length != null) {
            baker.duration(length);
        }
        if (fps != null) {
            return baker.fps(fps);
        }
        model.contents().original().frameRate().ifPresent(baker::fps);
        boolean whole = length == null;
        return ownFrames(index)
                .map(frames -> whole ? baker.times(frames) : baker.fps((frames.count() - 1.0) / frames.last()))
                .orElse(baker);
    }

    private Optional<KeyTimes> ownFrames(int index) {
        if (!Formats.is(model.name(), Format::keysAreFrames) || model.clips().isEmpty()) {
            return Optional.empty();
        }
        return model.clips().get(index).tracks().stream()
                .map(track -> track.curve().times())
                .filter(times -> times.count() > 1)
                .max(Comparator.comparingInt(KeyTimes::count));
    }
}
