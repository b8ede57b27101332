package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import dev.sinew.motion.Baker;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bakes a rig into one clip of a model, as {@code sinew bake} does: the same choices give the same bytes. With no rig,
 * rate or duration, the model is left as it is, keys and all.
 *
 * <pre>{@code
 * ModelBaker.of(knight).rig(definition).clip("Walk").bake().write(Path.of("out.glb"), System.err::println);
 * }</pre>
 */
public final class ModelBaker {
    private final Model model;
    private @Nullable RigDefinition definition;
    private @Nullable Integer chosenClip;
    private @Nullable Double fps;
    private @Nullable Float duration;

    private ModelBaker(Model model) {
        this.model = model;
    }

    public static ModelBaker of(Model model) {
        return new ModelBaker(model);
    }

    public ModelBaker rig(RigDefinition definition) {
        this.definition = definition;
        return this;
    }

    /** The clip to play, which the result replaces; the first by default. A model with no clip gains one. */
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

    /** Bakes this many seconds, looping the clip. By default it is the clip's length or, with none, the rig's. */
    public ModelBaker duration(float seconds) {
        duration = seconds;
        return this;
    }

    /** The times that a bake keys, in seconds. */
    public KeyTimes times() {
        return named(baker(newRig())::times);
    }

    /** A new stage with a rig of its own. Stepped through {@link #times}, it gives the poses of the bake. */
    public Stage stage() {
        return baker(newRig()).stage();
    }

    public BakedModel bake() {
        return bake(share -> {});
    }

    /** Bakes, and tells {@code progress} the share that is done, up to 1. */
    public BakedModel bake(DoubleConsumer progress) {
        boolean chosen = chosenClip != null;
        if (definition == null && fps == null && duration == null) {
            return new BakedModel(model, clipIndex(), chosen, List.of());
        }
        Rig rig = newRig();
        RigWatch watch = new RigWatch(rig);
        Baker baker = baker(rig).progress(share -> {
            watch.observe();
            progress.accept(share);
        });
        Clip clip = named(baker::bake);
        Model baked = model.clips().isEmpty() ? model.withAddedClip(clip) : model.withReplacedClip(clipIndex(), clip);
        return new BakedModel(baked, clipIndex(), chosen, watch.warnings());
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

    private Rig newRig() {
        return definition != null ? definition.newRig(model.skeleton(), model.clips()) : new Rig(model.skeleton());
    }

    private Baker baker(Rig rig) {
        Baker baker = model.clips().isEmpty()
                ? Baker.of(rig)
                : Baker.of(rig, model.clips().get(clipIndex()));
        if (duration != null) {
            baker.duration(duration);
        }
        if (fps != null) {
            return baker.fps(fps);
        }
        model.contents().original().frameRate().ifPresent(baker::fps);
        return ownFrames()
                .map(frames ->
                        duration == null ? baker.times(frames) : baker.fps((frames.count() - 1.0) / frames.last()))
                .orElse(baker);
    }

    private Optional<KeyTimes> ownFrames() {
        if (!Formats.is(model.name(), Format::keysAreFrames) || model.clips().isEmpty()) {
            return Optional.empty();
        }
        return model.clips().get(clipIndex()).tracks().stream()
                .map(track -> track.curve().times())
                .filter(times -> times.count() > 1)
                .max(Comparator.comparingInt(KeyTimes::count));
    }
}
