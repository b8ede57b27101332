package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;
import static dev.sinew.crowd.simd.Transposer.SIDE;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.clip.internal.ClipMix;
import dev.sinew.crowd.lanes.LaneClip.Destination;
import dev.sinew.crowd.simd.Transposer;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import java.util.function.Function;

/** Plays a block's characters: samples each one's rotations into a sheet, and turns eight sheets at a time into lanes. */
final class Sampler {
    private final Tree tree;
    private final Function<Clip, LaneClip> clips;
    private final Pose scratch;
    private final int plane;
    private final int sheet;
    private final Destination own, fading;
    private final float[] under;
    private final Slerps slerps;
    private final ClipMix mix = new ClipMix();

    Sampler(Tree tree, Function<Clip, LaneClip> clips) {
        this.tree = tree;
        this.clips = clips;
        scratch = new Pose(tree.skeleton);
        plane = LaneClip.planeLength(tree.all.length);
        sheet = 4 * plane;
        own = new Destination(new float[SIDE * sheet], ROW);
        fading = new Destination(new float[sheet], 1);
        fading.vectors = new float[tree.rest.length];
        under = new float[sheet];
        slerps = new Slerps(plane);
    }

    void play(LaneBlock block) {
        own.vectors = block.pose.locals;
        for (int first = 0; first < block.count(); first += SIDE) {
            // Lanes past the count get what the sheets last held, which is never slow to compute with.
            for (int lane = first; lane < Math.min(first + SIDE, block.count()); lane++) {
                own.sheet = (lane - first) * sheet;
                own.first = lane;
                sample(block, lane);
            }
            turnIntoLanes(first);
        }
        block.pose.changedAll();
    }

    private void sample(LaneBlock block, int lane) {
        Player player = block.actor(lane).player();
        if (!player.advanceMix(block.owed(lane), mix)) {
            takePose(player.sample(scratch).locals(), block.pose);
            return;
        }
        for (int level = 0; level < mix.size(); level++) {
            LaneClip clip = block.prepared(mix.clip(level), clips);
            float weight = mix.weight(level);
            if (weight >= 1) {
                clip.sample(mix.time(level), block.pose, own, slerps, scratch);
            } else if (weight > 0) {
                clip.sample(mix.time(level), block.pose, fading, slerps, scratch);
                fade(block.pose, lane, weight);
            }
        }
    }

    private void fade(LanePose pose, int lane, float weight) {
        System.arraycopy(own.sheets, own.sheet, under, 0, sheet);
        slerps.fade(under, fading.sheets, weight, own.sheets, own.sheet);
        for (int i = 0; i < pose.liveCount; i++) {
            int entry = pose.live[i];
            own.setVector(entry, Scalars.lerp(pose.locals[entry * ROW + lane], fading.vectors[entry], weight));
        }
    }

    private void takePose(float[] locals, LanePose pose) {
        for (int entry = 0; entry < locals.length; entry++) {
            if (LaneClip.isRotation(entry)) {
                own.sheets[own.sheet + LaneClip.place(entry, plane)] = locals[entry];
            } else {
                own.setVector(entry, locals[entry]);
                if (locals[entry] != tree.rest[entry]) {
                    pose.makeLive(entry);
                }
            }
        }
    }

    /** The sheets of the lanes from {@code first} on. */
    private void turnIntoLanes(int first) {
        for (int joint = 0; joint < tree.all.length; joint += SIDE) {
            for (int part = 0; part < 4; part++) {
                int to = (joint * Pose.STRIDE + Pose.ROTATION + part) * ROW + first;
                Transposer.transpose(own.sheets, part * plane + joint, sheet, own.vectors, to, Pose.STRIDE * ROW);
            }
        }
    }
}
