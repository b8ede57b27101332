package dev.sinew.rig;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.skeleton.Skeleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A skeleton's humanoid map, detected at most once and only when asked for. Rigs of one definition share it. */
final class HumanoidSource {
    final Skeleton skeleton;
    private volatile @Nullable Known known;

    private record Known(Optional<Humanoid> body) {}

    HumanoidSource(Skeleton skeleton, @Nullable Humanoid given) {
        this.skeleton = skeleton;
        offer(given);
    }

    /** Takes this map, unless there is one already. */
    void offer(@Nullable Humanoid body) {
        if (known == null && body != null) {
            known = new Known(Optional.of(body));
        }
    }

    Optional<Humanoid> get() {
        Known now = known;
        if (now == null) {
            now = new Known(Humanoid.find(skeleton));
            known = now;
        }
        return now.body();
    }
}
