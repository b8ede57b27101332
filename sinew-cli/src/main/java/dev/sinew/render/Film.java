package dev.sinew.render;

import dev.sinew.InputException;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.ModelBaker;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Bone;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/** Draws a bake, as {@code sinew render} does: the skeleton before and after the rig, with targets and ground. */
public final class Film {
    static final int MOST_FRAMES = 1000;
    static final int LEAST_HEIGHT = 100;
    static final int GREATEST_HEIGHT = 2000;
    static final int STEEPEST_PITCH_DEGREES = 89;

    private static final int MOST_VIEWS = 8;
    /** On one sheet. Its panels and the sheet itself then take 4 GB. */
    private static final long MOST_PIXELS = 500_000_000;
    /** Labels round times to hundredths, so the last one may be typed back this much too late, in seconds. */
    private static final double ROUNDING = 0.00501;

    private static final int SHEET_FRAMES = 8;
    private static final int GIF_FRAMES = 300;
    /** Viewers slow down a GIF whose frames are shorter than two hundredths of a second. */
    private static final int SHORTEST_DELAY = 2;

    private static final double GIF_RATE = 30;
    private static final int FRAMES_AT_ONCE = 8;

    private final ModelBaker baker;
    private String title = "";
    private @Nullable Surface surface;
    private @Nullable Beside beside;
    private List<String> closeUps = List.of();
    private List<Double> times = List.of();
    private boolean sameHeight;
    private boolean guides = true;
    private List<Double> yawDegrees = List.of(50.0);
    private double pitchDegrees = 14;
    private int height = 440;
    private int frames;

    private record Beside(
            String name, ModelBaker baker, @Nullable Surface surface) {}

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
    public Film surface(@Nullable Surface surface) {
        this.surface = surface;
        return this;
    }

    /**
     * Draws another model to the left of each panel, with the same leg length and facing, at the same times. If its clip
     * is the shorter, it holds its last pose.
     */
    public Film beside(String name, ModelBaker other, @Nullable Surface surface) {
        beside = new Beside(name, other, surface);
        return this;
    }

    /** Whether the model beside gets the same height, in place of the same leg length. */
    public Film sameHeight(boolean sameHeight) {
        this.sameHeight = sameHeight;
        return this;
    }

    /** Draws a row of close-ups for each of these slots or joints, in place of the whole character. */
    public Film closeUps(List<String> bones) {
        within("number of close-ups", bones.size(), 0, MOST_VIEWS);
        closeUps = List.copyOf(bones);
        return this;
    }

    /** The moments to draw, in seconds, in place of an even spread. They are drawn in order of time. */
    public Film times(List<Double> seconds) {
        within("number of times", seconds.size(), 0, MOST_FRAMES);
        times = List.copyOf(seconds);
        return this;
    }

    /** Whether to draw the ground and targets; they are drawn by default. */
    public Film guides(boolean guides) {
        this.guides = guides;
        return this;
    }

    /** How far round to the character's left the camera is, from straight ahead, in degrees; 50 by default. Each gives a view. */
    public Film yawDegrees(List<Double> degrees) {
        within("number of yaws", degrees.size(), 1, MOST_VIEWS);
        degrees.forEach(yaw -> within("yaw", yaw, -Float.MAX_VALUE, Float.MAX_VALUE));
        yawDegrees = List.copyOf(degrees);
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
        if (count * take.studio.pixels() > MOST_PIXELS) {
            throw new InputException("the sheet would have " + count * take.studio.pixels()
                    + " pixels, and the limit is " + MOST_PIXELS + ". Draw fewer or smaller panels.");
        }
        List<List<List<BufferedImage>>> cells = take.panels(0, count);
        if (beside == null && yawDegrees.size() == 1 && closeUps.size() <= 1) {
            // With one view, before goes above after, so that time runs along the rows.
            cells = cells.stream()
                    .map(cell -> cell.get(0).stream().map(List::of).toList())
                    .toList();
        }
        return Sheet.png(take.sheet.of(
                cells, columns(count, cells.get(0).get(0).size(), cells.get(0).size())));
    }

    /** How many cells, each of so many panels across and down, make a sheet a little wider than it is tall. */
    private static int columns(int cells, int across, int down) {
        double columns = across == 1
                ? Math.max(4, Math.ceil(Math.sqrt(cells * 1.5)))
                : Math.rint(Math.sqrt(cells * 1.2 * down / across));
        return (int) Math.max(1, Math.min(cells, columns));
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
                for (List<List<BufferedImage>> panels : take.panels(first, Math.min(count, first + FRAMES_AT_ONCE))) {
                    gif.add(take.frame(panels), take.hundredths(moment++));
                }
            }
            return gif.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Take take(int count, DoubleConsumer progress) {
        List<Float> wanted = times.isEmpty() ? spread(count) : chosenTimes();
        Actor main = actor(baker, wanted, surface), other = null;
        if (beside != null) {
            float last = beside.baker.times().last();
            other = actor(
                    beside.baker,
                    wanted.stream().map(time -> Math.min(time, last)).toList(),
                    beside.surface);
        }
        var options = new Studio.Options(guides, yawDegrees, pitchDegrees, height);
        Studio studio = new Studio(main, other, shots(main, other), options);
        return new Take(
                main.moments, studio, new Sheet(title, legend(studio, main, other)), progress, new AtomicInteger());
    }

    private List<Float> spread(int count) {
        KeyTimes keys = baker.times();
        return IntStream.range(0, count)
                .mapToObj(i -> keys.time((int) Math.round((keys.count() - 1.0) * i / Math.max(1, count - 1))))
                .distinct()
                .toList();
    }

    private List<Float> chosenTimes() {
        float last = baker.times().last();
        for (double time : times) {
            if (!(time >= 0 && time <= last + ROUNDING)) {
                throw new InputException(String.format(
                        Locale.ROOT, "there is no time %s s: the clip runs from 0 to %.2f s", time, last));
            }
        }
        return times.stream()
                .map(time -> Math.min(Math.abs(time.floatValue()), last))
                .sorted()
                .distinct()
                .toList();
    }

    private static Actor actor(ModelBaker baker, List<Float> times, @Nullable Surface surface) {
        Stage stage = baker.stage();
        if (stage.rig().skeleton().jointCount() == 0) {
            throw new InputException("there are no joints to draw");
        }
        return new Actor(stage.rig(), Moment.record(stage, baker.times(), times), surface);
    }

    private List<Shot> shots(Actor main, @Nullable Actor other) {
        Matrix4fc alike = other == null ? new Matrix4f() : Shot.alike(other, main, sameHeight);
        List<Shot> shots = new ArrayList<>();
        for (String bone : closeUps) {
            int joint = main.rig.joint(Bone.of(bone));
            try {
                shots.add(Shot.closeUp(bone, joint, main, other, alike));
            } catch (InputException e) {
                throw beside != null ? e.at(beside.name) : e;
            }
        }
        return shots.isEmpty() ? List.of(Shot.whole(main, other, alike)) : shots;
    }

    private List<Sheet.Key> legend(Studio studio, Actor main, @Nullable Actor other) {
        List<Sheet.Key> legend = new ArrayList<>();
        if (main.surface == null || (other != null && other.surface == null)) {
            legend.add(new Sheet.Key("left", Palette.LEFT));
            legend.add(new Sheet.Key("right", Palette.RIGHT));
        }
        if (studio.drawsGhost()) {
            legend.add(new Sheet.Key("before", Palette.GHOST));
        }
        if (studio.showsSinking(main)) {
            legend.add(new Sheet.Key("under the floor", Palette.SUNK));
        }
        if (guides && main.moments.stream().anyMatch(moment -> !moment.targets().isEmpty())) {
            legend.add(new Sheet.Key("target", Palette.TARGET));
        }
        return legend;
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
        List<List<List<BufferedImage>>> panels(int from, int to) {
            return IntStream.range(from, to)
                    .parallel()
                    .mapToObj(moment -> {
                        List<List<BufferedImage>> panels = studio.panels(moment);
                        progress.accept((double) done.incrementAndGet() / moments.size());
                        return panels;
                    })
                    .toList();
        }

        BufferedImage frame(List<List<BufferedImage>> panels) {
            return sheet.of(List.of(panels), 1);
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
