package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Table.ROW;
import static dev.sinew.crowd.simd.Transposer.SIDE;

import dev.sinew.clip.Clip;
import dev.sinew.clip.internal.ClipMix;
import dev.sinew.clip.internal.InPlace;
import dev.sinew.crowd.block.Actor;
import dev.sinew.crowd.lanes.LaneClip.Destination;
import dev.sinew.crowd.simd.Transposer;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import java.util.function.Function;

/** Plays a block's characters: samples each one's rotations into a sheet, and turns several sheets at a time into lanes. */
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
        Actor actor = block.actor(lane);
        if (!actor.advanceMix(block.owed(lane), mix)) {
            take(actor.player().sample(scratch), tree.all, block.pose, own);
            return;
        }
        for (int level = 0; level < mix.size(); level++) {
            float weight = mix.weight(level);
            if (weight >= 1) {
                sample(block, level, own);
            } else if (weight > 0) {
                sample(block, level, fading);
                fade(block.pose, lane, weight);
            }
        }
    }

    private void sample(LaneBlock block, int level, Destination dest) {
        block.prepared(mix.clip(level), clips).sample(mix.time(level), block.pose, dest, slerps, scratch);
        InPlace inPlace = mix.inPlace();
        if (inPlace != null) {
            inPlace.takeOut(mix.clip(level), mix.time(level), give(dest, inPlace.joints(), block.pose));
            take(scratch, inPlace.joints(), block.pose, dest);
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

    /** Some joints of a sample, in the scratch pose. */
    private Pose give(Destination from, int[] joints, LanePose pose) {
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
    private void take(Pose from, int[] joints, LanePose pose, Destination dest) {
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
