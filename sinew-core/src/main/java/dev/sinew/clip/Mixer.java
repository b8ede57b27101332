package dev.sinew.clip;

import dev.sinew.clip.internal.ClipMix;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Player} does beyond one clip. Cross-fades form a stack, in which each clip fades in over the mix of
 * those beneath it; so an interrupted fade just runs on, and neither the pose nor its speed jumps.
 */
final class Mixer {
    /** A fade and two that interrupt it. The stack grows beyond that when it must. */
    private static final int SPARE_HEADS = 3;

    final List<Layer> layers = new ArrayList<>();

    @Nullable
    RootMotion rootMotion;

    private final Playhead head;
    /** The first {@link #fading} are beneath the head, oldest first; the rest are spare. */
    private final List<Playhead> beneath = new ArrayList<>();

    private int fading;
    private final Pose scratch;
    private final JointBlend blend = new JointBlend();

    Mixer(Playhead head) {
        this.head = head;
        scratch = new Pose(head.clip.skeleton());
        for (int i = 0; i < SPARE_HEADS; i++) {
            beneath.add(new Playhead(head.clip));
        }
    }

    boolean isFading() {
        return fading > 0;
    }

    /** Puts a copy of the head on the stack, for the head to fade in over. */
    void startFade(float seconds) {
        if (fading == beneath.size()) {
            beneath.add(new Playhead(head.clip));
        }
        beneath.get(fading++).set(head);
        head.fadeIn.start(seconds);
    }

    void endFades() {
        fading = 0;
        head.fadeIn.finish();
    }

    void step(float dt) {
        int covered = 0;
        for (int i = 0; i <= fading; i++) {
            Playhead playing = at(i);
            float from = (float) playing.time;
            double loops = playing.step(dt);
            float weight = playing.fadeIn.advanceWithMean(dt);
            if (rootMotion != null) {
                rootMotion.mixIn(playing.clip, from, loops, (float) playing.time, i == 0 ? 1 : weight);
            }
            covered = playing.fadeIn.isRunning() ? covered : i;
        }
        for (int i = covered; covered > 0 && i < fading; i++) {
            beneath.get(i - covered).set(beneath.get(i));
        }
        fading -= covered;
        for (int i = 0; i < layers.size(); i++) {
            layers.get(i).step(dt);
        }
    }

    Pose sample(Pose dest) {
        mixClips(false, dest);
        for (int i = 0; i < layers.size(); i++) {
            layers.get(i).apply(dest, rootMotion);
        }
        return dest;
    }

    boolean describe(ClipMix dest) {
        dest.start(rootMotion == null ? null : rootMotion.inPlace);
        for (int i = 0; i <= fading; i++) {
            dest.add(at(i).clip, (float) at(i).time, i == 0 ? 1 : at(i).fadeIn.progress());
        }
        return layers.isEmpty();
    }

    Pose mixClips(boolean atStart, Pose dest) {
        sample(at(0), atStart, dest);
        for (int i = 1; i <= fading; i++) {
            float weight = at(i).fadeIn.progress();
            sample(at(i), atStart, scratch);
            for (int joint = 0; joint < dest.skeleton().jointCount(); joint++) {
                blend.mix(dest, scratch, joint, weight);
            }
            dest.changedAll();
        }
        return dest;
    }

    private void sample(Playhead playing, boolean atStart, Pose dest) {
        playing.clip.sample(atStart ? 0 : (float) playing.time, dest);
        if (rootMotion != null) {
            rootMotion.takeOut(playing.clip, dest);
        }
    }

    private Playhead at(int level) {
        return level == fading ? head : beneath.get(level);
    }
}
