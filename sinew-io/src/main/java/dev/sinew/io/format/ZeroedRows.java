package dev.sinew.io.format;

import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Recording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Tells lost devices, which loggers write as the origin with no rotation, from ones that sense rotation alone. That
 * takes the whole recording, so such rows wait here until its end.
 */
public final class ZeroedRows {
    private static final Reading ZERO = new Reading(new Vector3f(), new Quaternionf());

    private final Map<String, List<Double>> times = new HashMap<>();
    private final Set<String> placed = new HashSet<>(), turned = new HashSet<>();

    public static boolean isZero(Reading reading) {
        Quaternionfc q = reading.rotation();
        return reading.position().lengthSquared() == 0 && q.x() == 0 && q.y() == 0 && q.z() == 0;
    }

    /** The reading as it is to be taken for now: null for zeros. */
    public @Nullable Reading take(String device, double time, @Nullable Reading reading) {
        if (reading == null || DeviceNames.isBone(device)) {
            return reading;
        }
        if (isZero(reading)) {
            times.computeIfAbsent(device, unused -> new ArrayList<>()).add(time);
            return null;
        }
        (reading.position().lengthSquared() == 0 ? turned : placed).add(device);
        return reading;
    }

    /** Gives the zeros back to the devices that turn and never leave the origin. */
    public void restore(Recording.Builder recording) {
        times.forEach((device, own) -> {
            if (turned.contains(device) && !placed.contains(device)) {
                own.forEach(time -> recording.add(time, device, ZERO));
            }
        });
    }
}
