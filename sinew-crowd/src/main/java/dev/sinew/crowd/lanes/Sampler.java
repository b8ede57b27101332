package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;
import static dev.sinew.crowd.simd.Transposer.SIDE;

import dev.sinew.clip.Clip;
import dev.sinew.clip.internal.ClipMix;
import dev.sinew.clip.internal.InPlace;
import dev.sinew.crowd.lanes.LaneClip.Destination;
import dev.sinew.crowd.simd.Transposer;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;

/** Plays a block's characters: samples each one's rotations into a sheet, and turns several sheets at a time into lanes. */
final class Sampler {
    private final Tree tree;
    private final Function<Clip, LaneClip> clips;

    /** The layouts that this worker has had from those. */
    private final Map<Clip, LaneClip> played = new WeakHashMap<>();

    private final LanePose pose;
    private final Pose scratch;
    private final int plane;
    private final int sheet;
    private final Destination own, fading;
    private final float[] under;
    private final Slerps slerps;
    private final ClipMix[] mixes = new ClipMix[ROW];

    Sampler(Tree tree, LanePose pose, Function<Clip, LaneClip> clips) {
        this.tree = tree;
        this.clips = clips;
        this.pose = pose;
        scratch = new Pose(tree.skeleton);
        plane = LaneClip.planeLength(tree.all.length);
        sheet = 4 * plane;
        own = new Destination(new float[SIDE * sheet], ROW);
        fading = new Destination(new float[sheet], 1);
        fading.vectors = new float[tree.rest.length];
        own.vectors = pose.locals;
        under = new float[sheet];
        Arrays.setAll(mixes, lane -> new ClipMix());
        slerps = new Slerps(plane);
    }

    void play(LaneBlock block) {
        int mixed = advance(block);
        for (int first = 0; first < block.count(); first += SIDE) {
            // Lanes past the count get what the sheets last held, which is never slow to compute with.
            for (int lane = first; lane < Math.min(first + SIDE, block.count()); lane++) {
                own.sheet = (lane - first) * sheet;
                own.first = lane;
                if ((mixed & 1 << lane) != 0) {
                    sample(mixes[lane], lane);
                } else {
                    take(block.actor(lane).player().sample(scratch), tree.all, own);
                }
            }
            turnIntoLanes(first);
        }
    }

    /** Moves all the characters on, and returns the lanes whose poses are no more than their mixes. */
    private int advance(LaneBlock block) {
        int mixed = 0;
        for (int lane = 0; lane < block.count(); lane++) {
            mixed |= block.actor(lane).advanceMix(block.owed(lane), mixes[lane]) ? 1 << lane : 0;
        }
        for (int lane = 0; lane < ROW; lane++) {
            mixes[lane].keep(lane < block.count() ? mixes[lane].size() : 0);
        }
        return mixed;
    }

    private void sample(ClipMix mix, int lane) {
        for (int level = 0; level < mix.size(); level++) {
            float weight = mix.weight(level);
            if (weight >= 1) {
                sample(mix, level, own);
            } else if (weight > 0) {
                sample(mix, level, fading);
                fade(lane, weight);
            }
        }
    }

    private void sample(ClipMix mix, int level, Destination dest) {
        played.computeIfAbsent(mix.clip(level), clips).sample(mix.time(level), pose, dest, slerps, scratch);
        InPlace inPlace = mix.inPlace();
        if (inPlace != null) {
            inPlace.takeOut(mix.clip(level), mix.time(level), give(dest, inPlace.joints()));
            take(scratch, inPlace.joints(), dest);
        }
    }

    private void fade(int lane, float weight) {
        System.arraycopy(own.sheets, own.sheet, under, 0, sheet);
        slerps.fade(under, fading.sheets, weight, own.sheets, own.sheet);
        for (int i = 0; i < pose.liveCount; i++) {
            int entry = pose.live[i];
            own.setVector(entry, Scalars.lerp(pose.locals[entry * ROW + lane], fading.vectors[entry], weight));
        }
    }

    /** Some joints of a sample, in the scratch pose. */
    private Pose give(Destination from, int[] joints) {
        float[] locals = scratch.locals();
        for (int joint : joints) {
            int at = joint * Pose.STRIDE;
            for (int part = 0; part < 4; part++) {
                locals[at + Pose.ROTATION + part] = from.sheets[from.sheet + part * plane + joint];
            }
            for (int part : LanePose.VECTOR_PARTS) {
                locals[at + part] = pose.isLive(at + part) ? from.vector(at + part) : tree.rest[at + part];
            }
        }
        scratch.changedAll();
        return scratch;
    }

    /** Puts some joints of a pose in a sample. */
    private void take(Pose from, int[] joints, Destination dest) {
        float[] locals = from.locals();
        for (int joint : joints) {
            int at = joint * Pose.STRIDE;
            for (int part = 0; part < 4; part++) {
                dest.sheets[dest.sheet + part * plane + joint] = locals[at + Pose.ROTATION + part];
            }
            for (int part : LanePose.VECTOR_PARTS) {
                if (pose.admits(at + part, locals[at + part])) {
                    dest.setVector(at + part, locals[at + part]);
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
