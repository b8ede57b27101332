package dev.sinew.render;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.motion.Measurement;
import dev.sinew.motion.Quality;
import dev.sinew.motion.Quality.Fault;
import dev.sinew.motion.Quality.Measure;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Plots the measures of {@link Quality} over time, one above the other, for each clip that is added. */
public final class QualityPlot {
    private static final int LEFT = 46, RIGHT = 16, TOP = 26, BOTTOM = 22;
    private static final float TEXT = 9;

    private record Entry(Clip clip, Quality quality) {}

    /** Its axis reaches at least to {@code plainFault}, so that a good clip looks flat. */
    private record Line(String name, Measurement measured, double plainFault) {}

    private final String title;
    private final List<Entry> entries = new ArrayList<>();

    public QualityPlot(String title) {
        this.title = title;
    }

    /** Adds a clip with its measures. */
    public QualityPlot add(Clip clip, Quality quality) {
        entries.add(new Entry(clip, quality));
        return this;
    }

    /** The picture, once a clip has been added. */
    public byte[] png() {
        if (entries.isEmpty()) {
            throw new IllegalStateException("there is no clip to plot");
        }
        int width = entries.size() == 1 ? 1000 : 500, height = entries.size() == 1 ? 160 : 100;
        List<List<List<BufferedImage>>> cells = entries.stream()
                .map(entry -> lines(entry).stream()
                        .map(line -> List.of(panel(entry, line, width, height)))
                        .toList())
                .toList();
        Sheet sheet = new Sheet(title, List.of(new Sheet.Key("worst frame", Palette.TARGET)));
        return Sheet.png(sheet.of(cells, (int) Math.ceil(Math.sqrt(entries.size()))));
    }

    private static List<Line> lines(Entry entry) {
        Quality quality = entry.quality;
        List<Line> lines = new ArrayList<>(List.of(
                new Line(entry.clip.name() + ": sliding", quality.measurement(Measure.SLIDING), 0.5),
                new Line("penetration", quality.measurement(Measure.PENETRATION), 0.05),
                new Line("pops", quality.measurement(Measure.POPS), 20),
                new Line("limits", quality.measurement(Measure.LIMITS), 20)));
        quality.soleDepth().ifPresent(measured -> lines.add(new Line("sole depth", measured, 0.05)));
        quality.bodyDepth().ifPresent(measured -> lines.add(new Line("body depth", measured, 0.05)));
        quality.selfIntersection().ifPresent(measured -> lines.add(new Line("self-intersection", measured, 0.2)));
        quality.collarRoll().ifPresent(measured -> lines.add(new Line("collar roll", measured, 50)));
        return lines;
    }

    private static BufferedImage panel(Entry entry, Line line, int width, int height) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = Sheet.canvas(image);
        canvas.setColor(Palette.BACKGROUND);
        canvas.fillRect(0, 0, width, height);
        List<Fault> worst = line.measured.worst(1);
        KeyTimes times = entry.quality.times();
        Axes axes = new Axes(
                width, height, Math.max(times.last(), 0.1f), roundUp(Math.max(line.plainFault, line.measured.max())));
        axes.draw(canvas);
        Path2D.Float curve = new Path2D.Float();
        curve.moveTo(axes.x(0), axes.y(line.measured.value(0)));
        for (int frame = 1; frame < times.count(); frame++) {
            curve.lineTo(axes.x(times.time(frame)), axes.y(line.measured.value(frame)));
        }
        canvas.setColor(Palette.LEFT);
        canvas.setStroke(new BasicStroke(1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        canvas.draw(curve);
        label(canvas, line.name + " (" + line.measured.unit() + ")", LEFT, 16, 0, Palette.INK);
        for (Fault fault : worst) {
            canvas.setColor(Palette.TARGET);
            canvas.fill(new Ellipse2D.Float(axes.x(fault.time()) - 4, axes.y(fault.value()) - 4, 8, 8));
            String where =
                    "frame " + fault.frame() + ", " + entry.clip.skeleton().name(fault.joint());
            label(canvas, where, width - RIGHT, 16, 1, Palette.TARGET);
        }
        canvas.dispose();
        return image;
    }

    /** The next of 1, 2 or 5 times a power of ten. */
    private static double roundUp(double value) {
        double power = Math.pow(10, Math.floor(Math.log10(value))), digit = value / power - 1e-6;
        return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
    }

    /** {@code anchor} is the share of the text that lies left of x. */
    private static void label(Graphics2D canvas, String text, float x, float y, float anchor, Color ink) {
        StrokeFont line = new StrokeFont(text, TEXT);
        line.draw(canvas, x - anchor * line.width(), y, ink, Palette.BACKGROUND);
    }

    private record Axes(int width, int height, double duration, double top) {
        float x(double time) {
            return (float) (LEFT + time / duration * (width - LEFT - RIGHT));
        }

        float y(double value) {
            return (float) (height - BOTTOM - value / top * (height - TOP - BOTTOM));
        }

        void draw(Graphics2D canvas) {
            for (double value : new double[] {0, top / 2, top}) {
                rule(canvas, x(0), y(value), x(duration), y(value));
                label(canvas, number(value), LEFT - 6, y(value) + TEXT / 2, 1, Palette.CENTRE);
            }
            double tick = roundUp(duration * 70 / width);
            for (int i = 0; i * tick <= duration * 1.0001; i++) {
                rule(canvas, x(i * tick), y(0), x(i * tick), y(top));
                label(canvas, number(i * tick) + " s", x(i * tick), height - 6, 0.5f, Palette.CENTRE);
            }
        }

        private static void rule(Graphics2D canvas, float x0, float y0, float x1, float y1) {
            canvas.setColor(Palette.DARK_TILE);
            canvas.setStroke(new BasicStroke(0.7f));
            canvas.draw(new Line2D.Float(x0, y0, x1, y1));
        }

        private static String number(double value) {
            return new BigDecimal(value, new MathContext(4))
                    .stripTrailingZeros()
                    .toPlainString();
        }
    }
}
