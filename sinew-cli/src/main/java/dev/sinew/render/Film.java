package dev.sinew.render;

import dev.sinew.InputException;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.Meshes;
import dev.sinew.io.ModelBaker;
import dev.sinew.motion.Stage;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Draws a bake, as {@code sinew render} does: the skeleton before and after the rig, with targets and ground. */
public final class Film {
    static final int MOST_FRAMES = 1000;
    static final int LEAST_HEIGHT = 100;
    static final int GREATEST_HEIGHT = 2000;
    static final int STEEPEST_PITCH_DEGREES = 89;

    private static final int SHEET_FRAMES = 8;
    private static final int GIF_FRAMES = 300;
    /** Viewers slow down a GIF whose frames are shorter than two hundredths of a second. */
    private static final int SHORTEST_DELAY = 2;

    private static final double GIF_RATE = 30;
    private static final int FRAMES_AT_ONCE = 8;

    private final ModelBaker baker;
    private String title = "";
    private @Nullable Meshes meshes;
    private boolean guides = true;
    private double yawDegrees = 50;
    private double pitchDegrees = 14;
    private int height = 440;
    private int frames;

    private Film(ModelBaker baker) {
        this.baker = baker;
    }

    public static Film of(ModelBaker baker) {
        return new Film(baker);
    }

    /** A line for the footer. */
    public Film title(String title) {
        this.title = title;
        return this;
    }

    /** Draws these meshes of the baked model in place of the skeleton, before and after in panels of their own. */
    public Film meshes(Meshes meshes) {
        this.meshes = meshes;
        return this;
    }

    /** Whether to draw the ground and targets; they are drawn by default. */
    public Film guides(boolean guides) {
        this.guides = guides;
        return this;
    }

    /** How far round to the character's left the camera is, from straight ahead, in degrees; 50 by default. */
    public Film yawDegrees(double degrees) {
        yawDegrees = within("yaw", degrees, -Float.MAX_VALUE, Float.MAX_VALUE);
        return this;
    }

    /** How far the camera looks down, in degrees; 14 by default. */
    public Film pitchDegrees(double degrees) {
        pitchDegrees = within("pitch", degrees, -STEEPEST_PITCH_DEGREES, STEEPEST_PITCH_DEGREES);
        return this;
    }

    /** A panel's height in pixels; 440 by default. Its width suits the subject. */
    public Film height(int pixels) {
        height = (int) within("height", pixels, LEAST_HEIGHT, GREATEST_HEIGHT);
        return this;
    }

    /** The most moments to draw, spread over the bake's keys; by default 8 on a sheet and 300 in a GIF. */
    public Film frames(int count) {
        frames = (int) within("number of frames", count, 1, MOST_FRAMES);
        return this;
    }

    /** A contact sheet. {@code progress} is told the share that is done, perhaps from other threads. */
    public byte[] png(DoubleConsumer progress) {
        Take take = take(frames > 0 ? frames : SHEET_FRAMES, progress);
        int count = take.moments.size();
        int columns = count <= 4 ? count : Math.max(4, (int) Math.ceil(Math.sqrt(count * 1.5)));
        return Sheet.png(take.sheet.of(take.panels(0, count), columns));
    }

    /** A looping animation at true speed, of at most 30 frames a second. */
    public byte[] gif(DoubleConsumer progress) {
        int most = frames > 0 ? frames : GIF_FRAMES;
        Take take = take((int) Math.min(most, Math.round(baker.times().last() * GIF_RATE) + 1), progress);
        int count = take.moments.size();
        try {
            Gif gif = new Gif(IntStream.of(0, count / 2)
                    .mapToObj(i -> take.frame(take.studio.panels(i)))
                    .toList());
            for (int first = 0; first < count; first += FRAMES_AT_ONCE) {
                int moment = first;
                for (List<BufferedImage> panels : take.panels(first, Math.min(count, first + FRAMES_AT_ONCE))) {
                    gif.add(take.frame(panels), take.hundredths(moment++));
                }
            }
            return gif.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Take take(int count, DoubleConsumer progress) {
        Stage stage = baker.stage();
        if (stage.rig().skeleton().jointCount() == 0) {
            throw new InputException("there are no joints to draw");
        }
        KeyTimes times = baker.times();
        BitSet keys = new BitSet();
        for (int i = 0; i < count; i++) {
            keys.set((int) Math.round((times.count() - 1.0) * i / Math.max(1, count - 1)));
        }
        List<Moment> moments = Moment.record(stage, times, keys);
        var options =
                new Studio.Options(meshes, guides, Math.toRadians(yawDegrees), Math.toRadians(pitchDegrees), height);
        Studio studio = new Studio(stage.rig(), moments, options);
        List<Sheet.Key> legend = new ArrayList<>();
        if (meshes == null) {
            legend.add(new Sheet.Key("left", Palette.LEFT));
            legend.add(new Sheet.Key("right", Palette.RIGHT));
        }
        if (studio.drawsGhost()) {
            legend.add(new Sheet.Key("before", Palette.GHOST));
        }
        if (guides && moments.stream().anyMatch(moment -> !moment.targets().isEmpty())) {
            legend.add(new Sheet.Key("target", Palette.TARGET));
        }
        return new Take(moments, studio, new Sheet(title, legend), progress, new AtomicInteger());
    }

    private static double within(String name, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new InputException(("the " + name + " is " + value + "; it must be from " + least + " to " + most)
                    .replaceAll("\\.0\\b", ""));
        }
        return value;
    }

    /** The moments chosen for one picture, ready to draw. */
    private record Take(List<Moment> moments, Studio studio, Sheet sheet, DoubleConsumer progress, AtomicInteger done) {
        List<List<BufferedImage>> panels(int from, int to) {
            return IntStream.range(from, to)
                    .parallel()
                    .mapToObj(moment -> {
                        List<BufferedImage> panels = studio.panels(moment);
                        progress.accept((double) done.incrementAndGet() / moments.size());
                        return panels;
                    })
                    .toList();
        }

        BufferedImage frame(List<BufferedImage> panels) {
            return sheet.of(panels.stream().map(List::of).toList(), panels.size());
        }

        /** Rounds the times rather than their differences, so that the error does not add up. */
        int hundredths(int moment) {
            int next = Math.min(moment + 1, moments.size() - 1), previous = Math.max(0, next - 1);
            return Math.max(
                    SHORTEST_DELAY,
                    Math.round(100 * moments.get(next).time())
                            - Math.round(100 * moments.get(previous).time()));
        }
    }
}
