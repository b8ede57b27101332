package dev.sinew.rig.definition;

import dev.sinew.clip.Curve;
import dev.sinew.ground.Ground;
import dev.sinew.ground.MeshGround;
import dev.sinew.ground.MovingGround;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Reads a definition's "platforms": level decks that move along keys by a rig's clock. */
public final class PlatformData {
    /** In seconds: a platform's velocity is its mean over this long before now. */
    private static final float RECENT = 0.01f;

    private static final Quaternionfc UNTURNED = new Quaternionf();

    private PlatformData() {}

    /** The ground with the platforms on it, which belongs to the one thread that has this clock. */
    public static @Nullable Ground join(@Nullable Ground ground, Value platforms, Scope scope, DoubleSupplier clock) {
        if (!platforms.isPresent() || platforms.items().isEmpty()) {
            return ground;
        }
        List<Ground> parts = new ArrayList<>(ground == null ? List.of() : List.of(ground));
        platforms.items().forEach(platform -> parts.add(read(platform, scope, clock)));
        return Ground.join(parts);
    }

    private static Ground read(Value platform, Scope scope, DoubleSupplier clock) {
        platform.allowOnly(List.of("size", "keys"));
        float[] size = platform.get("size").numbers(2, "two lengths, along X and Z");
        if (!(size[0] > 0 && size[1] > 0)) {
            throw platform.get("size").error("both lengths must be above 0");
        }
        KeysData.check(platform, List.of("position"));
        Curve path = Objects.requireNonNull(KeysData.read(platform, "position", 3, scope));
        float x = size[0] / 2, z = size[1] / 2;
        MovingGround deck = new MovingGround(
                new MeshGround(new float[] {-x, 0, -z, -x, 0, z, x, 0, z, x, 0, -z}, new int[] {0, 1, 2, 0, 2, 3}));
        Vector3f at = new Vector3f();
        return (origin, direction, maxDistance, layers, dest) -> {
            float time = (float) clock.getAsDouble();
            return deck.moveTo(path.vector(time - RECENT, at), UNTURNED, 0)
                    .moveTo(path.vector(time, at), UNTURNED, RECENT)
                    .raycast(origin, direction, maxDistance, layers, dest);
        };
    }
}
