package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Fade;
import org.jspecify.annotations.Nullable;

/** A clip that plays on top of a {@link Player}'s own, on some joints or all. It starts at full weight. */
public final class Layer {
    private final Player player;
    private final Pose pose;
    /** What an additive layer is measured from; null for one that overrides. */
    private final @Nullable Pose reference;

    private final boolean fromFirstFrame;
    private final JointBlend blend = new JointBlend();
    private final Fade fade = new Fade();
    private float fadeFrom = 1;
    private float fadeTo = 1;
    private Mask mask;
    private boolean added;

    private Layer(Clip clip, @Nullable Pose reference, boolean fromFirstFrame) {
        player = new Player(clip);
        pose = new Pose(clip.skeleton());
        this.reference = reference;
        this.fromFirstFrame = fromFirstFrame;
        mask = Mask.all(clip.skeleton());
    }

    /** A layer whose pose replaces the one beneath. Joints that its clip has no track for go to rest. */
    public static Layer override(Clip clip) {
        return new Layer(clip, null, false);
    }

    /** A layer that adds how its clip differs from its own first frame, such as breathing or recoil. */
    public static Layer additive(Clip clip) {
        return new Layer(clip, new Pose(clip.skeleton()), true);
    }

    /** A layer that adds how its clip differs from {@code reference}, which is copied. */
    public static Layer additive(Clip clip, Pose reference) {
        return new Layer(clip, new Pose(clip.skeleton()).set(reference), false);
    }

    /** Its own player, for speed, looping, seeking and cross-fades. Do not advance it: the layer's owner does. */
    public Player player() {
        return player;
    }

    /** The joints that it acts on; all by default. */
    public Layer mask(Mask mask) {
        player.requireJoints("the mask", mask.jointCount());
        this.mask = mask;
        return this;
    }

    /** The weight now, from 0 to 1, with any fade. */
    public float weight() {
        return fade.isRunning() ? Scalars.lerp(fadeFrom, fadeTo, fade.progress()) : fadeTo;
    }

    /** Sets the weight at once, from 0 to 1. */
    public Layer weight(float weight) {
        return fadeWeight(weight, 0);
    }

    /** Fades from the weight now to another. Asking again can hurry the fade, but does not hold it back. */
    public Layer fadeWeight(float weight, float seconds) {
        Fade.check(seconds);
        if (Mask.checked(weight) != fadeTo || fade.outlasts(seconds)) {
            fadeFrom = weight();
            fadeTo = weight;
            fade.start(seconds);
        }
        return this;
    }

    void join(Player owner) {
        if (added || isUnder(owner)) {
            throw new InputException("the layer is on a player already, or would be on its own");
        }
        added = true;
    }

    private boolean isUnder(Player other) {
        return player == other || player.layers().stream().anyMatch(layer -> layer.isUnder(other));
    }

    void leave() {
        added = false;
    }

    void step(float dt) {
        fade.advance(dt);
        player.step(dt);
    }

    /** With root motion, an overriding clip's own travel is dropped: the character goes where the base takes it. */
    void apply(Pose dest, @Nullable RootMotion rootMotion) {
        float weight = weight();
        if (weight <= 0) {
            return;
        }
        player.sample(pose);
        if (reference == null && rootMotion != null) {
            rootMotion.takeOut(player.clip(), pose);
        } else if (reference != null && fromFirstFrame) {
            player.sampleStart(reference);
        }
        for (int joint = 0; joint < mask.jointCount(); joint++) {
            if (reference == null) {
                blend.mix(dest, pose, joint, weight * mask.weight(joint));
            } else {
                blend.add(dest, pose, reference, joint, weight * mask.weight(joint));
            }
        }
        dest.changedAll();
    }
}
