package dev.sinew.rig.definition;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.skeleton.Skeleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A skeleton's humanoid map, detected at most once and only when asked for. Rigs of one definition share it. */
public final class HumanoidSource {
    public final Skeleton skeleton;
    private volatile @Nullable Known known;

    private volatile @Nullable ReferenceAxes axes;

    private record Known(Optional<Humanoid> body) {}

    public HumanoidSource(Skeleton skeleton, @Nullable Humanoid given) {
        this.skeleton = skeleton;
        offer(given);
    }

    /** Takes this map, unless there is one already. */
    public void offer(@Nullable Humanoid body) {
        if (known == null && body != null) {
            known = new Known(Optional.of(body));
        }
    }

    public ReferenceAxes axes() {
        ReferenceAxes now = axes;
        if (now == null) {
            now = new ReferenceAxes(skeleton, get().orElse(null));
            axes = now;
        }
        return now;
    }

    public Optional<Humanoid> get() {
        Known now = known;
        if (now == null) {
            now = new Known(Humanoid.find(skeleton));
            known = now;
        }
        return now.body();
    }
}
