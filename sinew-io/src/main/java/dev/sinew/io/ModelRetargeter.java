package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Track;
import dev.sinew.edit.EditedClip;
import dev.sinew.edit.Edits;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Face;
import dev.sinew.io.format.Format;
import dev.sinew.io.format.Original;
import dev.sinew.io.internal.Formats;
import dev.sinew.retarget.ClipRetargeter;
import dev.sinew.retarget.Controls;
import dev.sinew.retarget.Performer;
import dev.sinew.retarget.Retargeter;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves the clips of files onto one character's file, as {@code sinew retarget} does. Once it is set up, any number of
 * threads may use it.
 *
 * <pre>{@code
 * ModelRetargeter onto = ModelRetargeter.onto(knight).options(retargeter -> retargeter.mirror(true));
 * Models.write(onto.model(onto.retarget(walk), "out.glb"), Path.of("out.glb"));
 * }</pre>
 */
public final class ModelRetargeter {
    /** One of a source's clips, on the character. Immutable. */
    public static final class Motion {
        private final String source;
        private final Clip clip;
        private final Face face;
        private final float floor;
        private final int contactCount;
        private final boolean calibrationFrame;

        private final List<String> warnings;

        Motion(
                String source,
                Clip clip,
                Face face,
                float floor,
                int contactCount,
                boolean calibrationFrame,
                List<String> warnings) {
            this.warnings = warnings;
            this.source = source;
            this.clip = clip;
            this.face = face;
            this.floor = floor;
            this.contactCount = contactCount;
            this.calibrationFrame = calibrationFrame;
        }

        /** The name of the source's file, without its extension. */
        public String source() {
            return source;
        }

        /** Named as that file if it has one clip, and otherwise as the source's clip. */
        public Clip clip() {
            return clip;
        }

        /** The height of the source's floor, in its units. */
        public float floor() {
            return floor;
        }

        /** How many times a foot is planted in the source's clip. */
        @Internal
        public int contactCount() {
            return contactCount;
        }

        /** Whether the source's first frame is a calibration T-pose. */
        public boolean hasCalibrationFrame() {
            return calibrationFrame;
        }

        /** What its {@linkplain ModelRetargeter#edits edits} had to say. */
        public List<String> warnings() {
            return warnings;
        }

        /** Whether the source has expressions or a gaze, which are not part of {@link #clip}. */
        @Internal
        public boolean hasFace() {
            return !face.isEmpty();
        }

        private Motion named(String name) {
            Clip renamed = clip.toBuilder().name(name).build();
            return new Motion(source, renamed, face, floor, contactCount, calibrationFrame, warnings);
        }
    }

    private final Model character;
    private final Performer performer;
    private final Controls controls;
    private final @Nullable BodyShape shape;
    private final int weightedRoot;
    private BoneMap sourceMap = BoneMap.NONE;
    private @Nullable String chosenClip;
    private @Nullable EditedModel edited;
    private @Nullable String newName;
    private boolean only;
    private Consumer<Retargeter> options = retargeter -> {};
    private Consumer<ClipRetargeter> clipOptions = baker -> {};

    private ModelRetargeter(Model character, BoneMap map) {
        this.character = character;
        performer = map.applyTo(character);
        controls = map.controls(character);
        shape = map.shape(character).orElse(null);
        weightedRoot = performer
                .humanoid()
                .map(body -> WeightedRoot.of(character, body.joint(Slot.HIPS)))
                .orElse(Skeleton.NONE);
    }

    /** Detects the character's humanoid map; if it has none, the error names the slots that are missing. */
    public static ModelRetargeter onto(Model character) {
        return onto(character, BoneMap.NONE);
    }

    /** Retargets onto this character, with {@code map} correcting or adding to what is detected. */
    public static ModelRetargeter onto(Model character, BoneMap map) {
        return new ModelRetargeter(character, map);
    }

    /** The map of every source. */
    public ModelRetargeter sourceMap(BoneMap map) {
        sourceMap = map;
        return this;
    }

    /** Takes just this clip of each source, rather than all. */
    public ModelRetargeter clip(String nameOrIndex) {
        chosenClip = nameOrIndex;
        return this;
    }

    /** Sets the options of each source's retargeter. */
    public ModelRetargeter options(Consumer<Retargeter> options) {
        this.options = options;
        return this;
    }

    /** Sets the options of each clip. Unless they give a rate, BVH keeps its frame times, FBX its rate, and others get 30. */
    public ModelRetargeter clipOptions(Consumer<ClipRetargeter> options) {
        clipOptions = options;
        return this;
    }

    /** Edits each motion once it is on the character, which gets a root joint as from {@link ModelEditor#edit}. */
    public ModelRetargeter edits(Edits edits) {
        edited = new EditedModel(character, performer.humanoid().orElse(null), edits);
        return this;
    }

    /** Renames the one motion. {@link #model} refuses several, and a name that a clip of the character has. */
    public ModelRetargeter rename(String name) {
        newName = name;
        return this;
    }

    /** Whether the character's own clips are dropped. Off by default. */
    public ModelRetargeter only(boolean only) {
        this.only = only;
        return this;
    }

    /**
     * A new retargeter from this source to the character, with the maps and options. If some of the character's skin is
     * weighted to a joint above the hips, that is the {@link Retargeter#rootBone} unless the options name another.
     */
    public Retargeter retargeter(Model source) {
        Retargeter retargeter = Retargeter.of(sourceMap.applyTo(source), performer);
        if (shape != null) {
            retargeter.shape(shape);
        }
        if (controls != Controls.NONE) {
            retargeter.controls(controls);
        }
        options.accept(hasCharactersRig(source) ? retargeter : retargeter.rootBone(weightedRoot));
        return retargeter;
    }

    /** Such a source's clips move the root as the character needs it already. */
    private boolean hasCharactersRig(Model source) {
        return source.skeleton().names().equals(character.skeleton().names())
                && Arrays.equals(new Pose(source.skeleton()).locals(), new Pose(character.skeleton()).locals());
    }

    /** The source's clips on the character. */
    public List<Motion> retarget(Model source) {
        Retargeter retargeter = retargeter(source);
        if (source.clips().isEmpty()) {
            throw new InputException(source.name() + ": it has no clip to retarget. The source is the file with the"
                    + " motion, and the character the one that is to get it.");
        }
        String stem = source.name().replaceFirst("\\.[^.]*$", "");
        List<Motion> motions = new ArrayList<>();
        for (Clip clip : chosenClip == null ? source.clips() : List.of(source.clip(chosenClip))) {
            ClipRetargeter baker = ClipRetargeter.of(retargeter, clip);
            if (Formats.is(source.name(), Format::keysAreFrames)) {
                baker.ownKeys();
            }
            source.contents().original().frameRate().ifPresent(baker::fps);
            clipOptions.accept(baker);
            String name = source.clips().size() == 1 || clip.name().isEmpty() ? stem : clip.name();
            Clip moved = baker.bake().toBuilder().name(name).build();
            Face face = source.contents().original().face(clip).cut(baker.start(), moved.duration());
            List<String> warnings = List.of();
            if (edited != null) {
                EditedClip result = edited.edit(moved);
                moved = result.clip();
                face = edited.edit(face, result);
                warnings = result.warnings();
            }
            motions.add(new Motion(
                    stem,
                    moved,
                    retargeter.mirrors() ? face.mirrored() : face,
                    retargeter.floor(),
                    baker.contactCount(),
                    baker.hasCalibrationFrame(),
                    warnings));
        }
        return motions;
    }

    /**
     * What to write to a file of this name: the character with the motions after its own clips, sorted by name. A name
     * that is taken gets its source's in front. A .bvh or .vrma file has the motions alone. The expressions and gaze of a
     * .vrma source go into a .vrma file as they are, and are baked into a VRM avatar's morph weights and eye bones.
     */
    public Model model(List<Motion> motions, String fileName) {
        return model(motions, fileName, warning -> {});
    }

    /** The same, telling {@code warnings} of the expressions and gaze that the result cannot show. */
    public Model model(List<Motion> motions, String fileName, Consumer<String> warnings) {
        Format format = Formats.toWrite(fileName);
        Model result = edited == null ? character : edited.model;
        if (only) {
            result = result.withClips(List.of());
        }
        List<Clip> own = format.isMotionOnly() ? List.of() : result.clips();
        List<Motion> added = newName == null ? named(motions, own) : renamed(motions, newName, own);
        if (format.prescribesSkeleton()) {
            List<Face> faces = added.stream().map(motion -> motion.face).toList();
            return motionFile(format, result, added.stream().map(Motion::clip).toList(), faces);
        }
        Original shows =
                format.isMotionOnly() ? Original.NONE : result.contents().original();
        List<Face.Shown> shown = added.stream()
                .map(motion -> (motion.hasFace() ? shows : Original.NONE).show(motion.clip, motion.face))
                .toList();
        shown.forEach(each -> each.warning().ifPresent(warnings));
        List<Clip> all = new ArrayList<>(own);
        shown.forEach(each -> all.add(withRestKeys(each.clip(), own)));
        Contents contents = result.withClips(all).contents();
        for (int i = 0; i < shown.size(); i++) {
            contents = contents.withMorphs(own.size() + i, shown.get(i).morphs());
        }
        return new Model(result.name(), contents);
    }

    /** What to write to a .bvh or .vrma file of this name, for a clip that is the character's own already. */
    @Internal
    public Model motionFile(Clip clip, String fileName) {
        return motionFile(Formats.toWrite(fileName), character, List.of(clip), List.of(Face.NONE));
    }

    private List<Motion> renamed(List<Motion> motions, String name, List<Clip> own) {
        try {
            EditedModel.checkName(name, motions.size(), own);
        } catch (InputException e) {
            throw e.at(character.name());
        }
        return List.of(motions.get(0).named(name));
    }

    private Model motionFile(Format format, Model result, List<Clip> clips, List<Face> faces) {
        if (format.prescribesSkeleton()
                && result.skeleton().jointCount() != character.skeleton().jointCount()) {
            throw new InputException(
                    "a ." + format.extension() + " file has no root joint for root motion. Write a .glb.");
        }
        Optional<Contents> moved;
        try {
            moved = format.onOwnSkeleton(performer, clips, faces);
        } catch (InputException e) {
            throw e.at(character.name());
        }
        String name = character.name().replaceFirst("(\\.[^.]*)?$", "." + format.extension());
        return moved.map(contents -> ModelReader.model(name, contents)).orElseGet(() -> result.withClips(clips));
    }

    private static List<Motion> named(List<Motion> motions, List<Clip> own) {
        Set<String> taken = new HashSet<>(own.stream().map(Clip::name).toList());
        List<Motion> named = new ArrayList<>();
        // The user chose a file's name, so that goes before the name of a take inside another file.
        List<Motion> byClaim = new ArrayList<>(motions);
        byClaim.sort(Comparator.comparing(motion -> !motion.clip().name().equals(motion.source())));
        for (Motion motion : byClaim) {
            String name = motion.clip().name();
            if (taken.contains(name) && !name.equals(motion.source())) {
                name = motion.source() + "_" + name;
            }
            String unique = name;
            for (int number = 2; !taken.add(unique); number++) {
                unique = name + "-" + number;
            }
            named.add(motion.named(unique));
        }
        named.sort(Comparator.comparing(motion -> motion.clip().name()));
        return named;
    }

    /** Engines leave a joint with no track as the last clip had it, so all that the character's own clips move is keyed. */
    private static Clip withRestKeys(Clip clip, List<Clip> owns) {
        Clip.Builder keyed = clip.toBuilder();
        float[] rest = new Pose(clip.skeleton()).locals();
        Set<Integer> seen = new HashSet<>();
        for (Clip own : owns) {
            for (Track track : own.tracks()) {
                int at = track.property().index(track.joint());
                float[] value =
                        Arrays.copyOfRange(rest, at, at + track.property().width());
                boolean moves = !track.curve().isConstant();
                if (moves
                        && seen.add(at)
                        && clip.curve(track.joint(), track.property()).isEmpty()) {
                    keyed.track(track.joint(), track.property(), KeyTimes.of(0), Interpolation.LINEAR, value);
                }
            }
        }
        return keyed.build();
    }
}
