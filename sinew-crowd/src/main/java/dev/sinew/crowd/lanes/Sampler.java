package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipMix;
import dev.sinew.clip.Player;
import dev.sinew.skeleton.Pose;
import java.util.function.Function;

/** Plays a block's characters: samples each into a sheet, and turns a few sheets at a time into lanes. */
final class Sampler {
    /** Few enough for their sheets to stay in the first-level cache. */
    private static final int SHEETS = 8;

    private final LanePose.Tree tree;
    private final Function<Clip, LaneClip> clips;
    private final Pose scratch;
    private final int plane;
    private final int sheet;
    private final float[] sheets;
    private final float[] fading;
    private final SheetBlend blend;
    private final ClipMix mix = new ClipMix();

    Sampler(LanePose.Tree tree, Function<Clip, LaneClip> clips) {
        this.tree = tree;
        this.clips = clips;
        scratch = new Pose(tree.skeleton);
        plane = LaneClip.planeLength(tree.all.length);
        sheet = Pose.STRIDE * plane;
        sheets = new float[SHEETS * sheet];
        fading = new float[sheet];
        blend = new SheetBlend(plane);
    }

    void play(LaneBlock block) {
        for (int first = 0; first < block.count(); first += SHEETS) {
            int count = Math.min(SHEETS, block.count() - first);
            for (int i = 0; i < count; i++) {
                sample(block, first + i, i * sheet);
            }
            // Lanes past the count repeat a character, so that they hold no values that would be slow to compute with.
            for (int i = count; i < SHEETS; i++) {
                System.arraycopy(sheets, 0, sheets, i * sheet, sheet);
            }
            turnIntoLanes(block.pose, first);
        }
        block.pose.changedAll();
    }

    private void sample(LaneBlock block, int lane, int at) {
        Player player = block.actor(lane).player();
        if (!player.advanceMix(block.owed(lane), mix)) {
            takePose(player.sample(scratch).locals(), block.pose, at);
            return;
        }
        for (int level = 0; level < mix.size(); level++) {
            LaneClip clip = block.prepared(mix.clip(level), clips);
            float weight = mix.weight(level);
            if (weight >= 1) {
                clip.sample(mix.time(level), sheets, at, blend, scratch);
            } else if (weight > 0) {
                clip.sample(mix.time(level), fading, 0, blend, scratch);
                blend.fade(sheets, at, fading, weight);
            }
        }
    }

    private void takePose(float[] locals, LanePose pose, int at) {
        for (int entry = 0; entry < locals.length; entry++) {
            sheets[at + LaneClip.place(entry, plane)] = locals[entry];
            if (locals[entry] != tree.rest[entry]) {
                pose.makeLive(entry);
            }
        }
    }

    private void turnIntoLanes(LanePose pose, int firstLane) {
        for (int part = Pose.ROTATION; part < Pose.SCALE; part++) {
            turnPlane(part * plane, pose.locals, part * ROW + firstLane);
        }
        for (int i = 0; i < pose.liveCount; i++) {
            int from = LaneClip.place(pose.live[i], plane), to = pose.live[i] * ROW + firstLane;
            for (int each = 0; each < SHEETS; each++) {
                pose.locals[to + each] = sheets[from + each * sheet];
            }
        }
    }

    /** One plain counted loop, in which the JIT checks the bounds only once. */
    private void turnPlane(int from, float[] locals, int first) {
        float[] s = sheets;
        int b = from + sheet, c = b + sheet, d = c + sheet, e = d + sheet, f = e + sheet, g = f + sheet, h = g + sheet;
        for (int joint = 0; joint < tree.all.length; joint++) {
            int to = first + joint * (Pose.STRIDE * ROW);
            locals[to] = s[from + joint];
            locals[to + 1] = s[b + joint];
            locals[to + 2] = s[c + joint];
            locals[to + 3] = s[d + joint];
            locals[to + 4] = s[e + joint];
            locals[to + 5] = s[f + joint];
            locals[to + 6] = s[g + joint];
            locals[to + 7] = s[h + joint];
        }
    }
}
