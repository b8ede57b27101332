package dev.sinew.motion;

import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.legs.Legs;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The measures that need a character's mesh, set up once for all its clips. Immutable. */
final class MeshCheck {
    /** Depth is measured in at most this many frames of a clip. */
    private static final int MOST_DEPTHS = 600;
    /** Self-intersection costs more: it is measured in at most this many, and about this often a second at most. */
    private static final int MOST_INTERSECTIONS = 300, INTERSECTION_RATE = 15;

    private final SkinnedMesh mesh;
    private final MeshDepth soles;
    private final MeshDepth whole;
    private final @Nullable SelfIntersection arms;

    MeshCheck(Legs legs, SkinnedMesh mesh) {
        this.mesh = mesh;
        MeshRegions regions = new MeshRegions(legs, mesh);
        soles = new MeshDepth(legs, mesh, regions.feet());
        whole = new MeshDepth(legs, mesh, regions.character());
        arms = legs.humanoid == null ? null : new SelfIntersection(legs.humanoid, regions);
    }

    /** Each is null where it does not apply. */
    record Depths(@Nullable Measurement soles, @Nullable Measurement whole) {
        static final Depths NONE = new Depths(null, null);
    }

    /** Under a floor at this height along up, in model units. */
    Depths depths(SampledClip clip, float floor) {
        int stride = strideFor(clip, MOST_DEPTHS);
        Measurement.Builder ofSoles = new Measurement.Builder(clip.times, stride);
        Measurement.Builder ofWhole = new Measurement.Builder(clip.times, stride);
        forFrames(clip, stride, (positions, frame) -> {
            soles.measure(positions, floor, frame, ofSoles);
            whole.measure(positions, floor, frame, ofWhole);
        });
        return new Depths(
                soles.isEmpty() ? null : ofSoles.overSamples("legs"),
                whole.isEmpty() ? null : ofWhole.overSamples("legs"));
    }

    @Nullable
    Measurement selfIntersection(SampledClip clip) {
        SelfIntersection probe = arms;
        if (probe == null || probe.isEmpty()) {
            return null;
        }
        int stride = Math.max(strideFor(clip, MOST_INTERSECTIONS), clip.samples(1f / INTERSECTION_RATE));
        Measurement.Builder series = new Measurement.Builder(clip.times, stride);
        forFrames(clip, stride, (positions, frame) -> probe.measure(positions, frame, series));
        return series.overSamples("share");
    }

    private static int strideFor(SampledClip clip, int mostFrames) {
        return 1 + (clip.times.count() - clip.first - 1) / mostFrames;
    }

    private void forFrames(SampledClip clip, int stride, ObjIntConsumer<float[]> action) {
        Pose pose = new Pose(clip.clip.skeleton());
        float[] positions = new float[3 * mesh.vertexCount()];
        for (int frame = clip.first; frame < clip.times.count(); frame += stride) {
            action.accept(mesh.positions(clip.pose(frame, pose), positions), frame);
        }
    }
}
