package dev.sinew.io.fbx.mesh;

import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.container.Numbers;
import dev.sinew.io.fbx.scene.Element;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One shape of a blend channel. A channel may pass through several on its way from 0 to 100 percent: each has its whole
 * weight at {@code peak}, and none at its neighbours'.
 *
 * @param below the percentage of the shape before, or 0
 * @param above that of the next shape; infinite for the last, which grows on past its peak
 */
record BlendShape(Element channel, Element shape, String name, double below, double peak, double above) {
    static final String PERCENT = "DeformPercent";

    static List<BlendShape> all(Element geometry, MemoryBudget memory) {
        List<BlendShape> all = new ArrayList<>();
        for (Element deformer : geometry.sources("Deformer", "BlendShape")) {
            for (Element channel : deformer.sources("Deformer", "BlendShapeChannel")) {
                List<Element> shapes = channel.sources("Geometry", "Shape");
                memory.spend((long) Long.SIZE * (1 + shapes.size()));
                // Maya puts the deformer's name before the channel's.
                String prefix = deformer.name() + ".", full = channel.name();
                String name = full.startsWith(prefix) ? full.substring(prefix.length()) : full;
                double[] peaks = peaks(channel, shapes.size());
                for (int i = 0; i < shapes.size(); i++) {
                    boolean last = i == shapes.size() - 1;
                    all.add(new BlendShape(
                            channel,
                            shapes.get(i),
                            last ? name : name + "_" + (i + 1),
                            i == 0 ? 0 : peaks[i - 1],
                            peaks[i],
                            last ? Double.POSITIVE_INFINITY : peaks[i + 1]));
                }
            }
        }
        return all;
    }

    /** Evenly spaced unless the file has a rising one for each shape. Blender writes one for each point instead. */
    private static double[] peaks(Element channel, int count) {
        Numbers stated = channel.node().array("FullWeights");
        double[] peaks = stated.count() == count ? stated.doubles() : new double[count];
        if (IntStream.range(0, count)
                .anyMatch(i -> !(peaks[i] > (i == 0 ? 0 : peaks[i - 1]) && Double.isFinite(peaks[i])))) {
            Arrays.setAll(peaks, i -> 100.0 * (i + 1) / count);
        }
        return peaks;
    }

    float staticPercent() {
        return (float) channel.properties()
                .number(PERCENT, channel.node().child(PERCENT).number(0, 0));
    }

    double weight(double percent) {
        if (percent > peak && Double.isFinite(above)) {
            return Math.max(0, (above - percent) / (above - peak));
        }
        double rising = (percent - below) / (peak - below);
        return below == 0 ? rising : Math.max(0, rising);
    }

    /** For each control point, x, y and z of what the shape adds to its {@code Vertices} or {@code Normals}. */
    float[] offsets(String array, int pointCount) {
        int[] points = shape.node().array("Indexes").ints();
        float[] sparse = shape.node().array(array).floats(), all = new float[3 * pointCount];
        for (int i = 0; i < Math.min(3L * points.length, sparse.length); i++) {
            if (!Float.isFinite(sparse[i])) {
                throw shape.error(array + " has the value " + sparse[i]);
            }
            if (points[i / 3] >= 0 && points[i / 3] < pointCount) {
                all[3 * points[i / 3] + i % 3] = sparse[i];
            }
        }
        return all;
    }
}
