package dev.sinew.cli;

import dev.sinew.InputException;
import dev.sinew.edit.Edits;
import dev.sinew.io.Model;
import dev.sinew.io.ModelEditor;
import dev.sinew.io.ModelRetargeter;
import dev.sinew.io.format.Format;
import dev.sinew.io.internal.Formats;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code edit} and {@code retarget} share. Each trims, mirrors and stays in place by its own. */
final class EditOptions {
    @Option(
            names = "--smooth",
            paramLabel = "HZ",
            converter = Numbers.Positive.class,
            description = "Filter out spikes, and jitter above this frequency, such as 6.")
    private @Nullable Double smooth;

    @Option(names = "--loop", description = "Cut to the best whole cycle and close its seam.")
    private boolean loop;

    @Option(names = "--face-forward", description = "Turn the clip to travel, or else face, along the forward axis.")
    private boolean faceForward;

    @Option(names = "--at-origin", description = "Start over the origin.")
    private boolean atOrigin;

    @Option(names = "--root-motion", description = "Move travel and turning to a root joint; add one if need be.")
    boolean rootMotion;

    @Option(
            names = "--reduce",
            paramLabel = "LEGS",
            converter = Numbers.Positive.class,
            description = "Drop keys while no joint moves by more than this many leg lengths, such as 0.002.")
    private @Nullable Double reduce;

    @Option(names = "--rename", paramLabel = "NAME", description = "Rename the one chosen clip.")
    @Nullable
    String rename;

    @Option(names = "--only", description = "Drop the clips that were not chosen.")
    boolean only;

    /** Whether any option changes the motion itself. */
    boolean shapesMotion() {
        return smooth != null || loop || faceForward || atOrigin || rootMotion;
    }

    /** These options on top of others, without the reduction. */
    Edits addTo(Edits others) {
        Edits edits = smooth == null ? others : others.smooth(smooth.floatValue());
        edits = loop ? edits.loop() : edits;
        edits = faceForward ? edits.faceForward() : edits;
        edits = atOrigin ? edits.atOrigin() : edits;
        return rootMotion ? edits.rootMotion() : edits;
    }

    boolean dropsCalibration() {
        return loop;
    }

    /** Sets up a retargeter for a result of this name. See {@link #finished}. */
    void applyTo(ModelRetargeter onto, Edits others, String result) {
        if (shapesMotion() || reduce != null) {
            onto.edits(Formats.is(result, Format::prescribesSkeleton) ? addTo(others) : reduced(addTo(others), result));
        }
        Optional.ofNullable(rename).ifPresent(onto::rename);
        onto.only(only);
    }

    /** A format with a skeleton of its own keys the motion anew, so that it can be reduced only afterwards. */
    Model finished(Model retargeted, String result) {
        return reduce != null && Formats.is(result, Format::prescribesSkeleton)
                ? ModelEditor.of(reduced(Edits.NONE, result)).edit(retargeted, none -> {})
                : retargeted;
    }

    /** With the reduction, unless the result's format has a key in every frame anyway. */
    Edits reduced(Edits edits, String result) {
        return reduce == null || Formats.is(result, Format::keysAreFrames) ? edits : edits.reduce(reduce.floatValue());
    }

    /** Refuses, or warns of, what the result's format cannot hold. */
    void checkFor(String result, Consumer<String> warnings) {
        if (rootMotion && Formats.is(result, Format::prescribesSkeleton)) {
            throw new InputException(result + ": this format has no root joint for --root-motion. Write a .glb.");
        }
        if (reduce != null && Formats.is(result, Format::keysAreFrames)) {
            warnings.accept("--reduce is left out, as the result's format holds every frame. Write a .glb.");
        }
    }
}
