package dev.sinew.tracking;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Drives a rig from named devices as their readings come in, as {@link Replay} does from a recording. It filters their
 * jitter, and calibrates when the user holds a T-pose. It has no clock and no thread of its own.
 *
 * <pre>{@code
 * LiveTracking live = new LiveTracking(rig);
 * // every frame
 * live.read("hmd", now, headset);
 * live.solve(dt, pose);
 * }</pre>
 */
public final class LiveTracking {
    /** In seconds: how long a pose must be held. */
    private static final float HOLD_TIME = 0.5f;
    /** In metres: how far a device may stray in that time, as an arm that is held out does. */
    private static final float HOLD_RADIUS = 0.04f;
    /** In metres: the farthest that the filter moves a reading, unless it is told otherwise. */
    @Internal
    public static final float MAX_JITTER = 0.01f;

    private static final class Input {
        final ReadingFilter filter = new ReadingFilter();
        /** Where it was when the hold began. */
        final Vector3f held = new Vector3f(Float.NaN);
    }

    private final DeviceTargets targets;
    private final Map<String, Input> inputs = new HashMap<>();
    private float jitter = MAX_JITTER;
    private float heldFor;
    /** Whether a T-pose is wanted, though there is a calibration. */
    private boolean again;

    private @Nullable String problem;

    /** Runs the rig as it is: with its {@link Tracking}, or with only other components, such as bends. */
    public LiveTracking(Rig rig) {
        targets = new DeviceTargets(rig);
    }

    /**
     * The farthest that the filter may move a reading, in metres; 0.01 by default. It goes by the noise that it measures,
     * up to this. With 0 nothing is filtered.
     */
    public LiveTracking jitter(float metres) {
        if (!(metres >= 0 && Float.isFinite(metres))) {
            throw new InputException("the jitter is " + metres + "; it must be 0 or more");
        }
        jitter = metres;
        return this;
    }

    /**
     * Takes a device's newest reading, in metres, or with null the news that it is lost. A new name is a new device.
     *
     * @param time in seconds from any start
     */
    public void read(String device, double time, @Nullable Reading reading) {
        Input input = inputs.get(device);
        if (input == null) {
            targets.add(device);
            input = new Input();
            inputs.put(device, input);
        }
        targets.set(device, input.filter.next(time, reading, jitter));
    }

    /** Poses the character from the newest readings. Until it {@link #isCalibrated}, that is the rest pose. */
    public Pose solve(float dt, Pose dest) {
        if (isAwaitingTPose() && isHeld(dt)) {
            calibrateOnHold();
        }
        return isCalibrated() ? targets.solve(dt, dest) : dest.setToRest();
    }

    private boolean isHeld(float dt) {
        Map<String, Reading> now = targets.readings();
        boolean still = !now.isEmpty()
                && now.entrySet().stream()
                        .allMatch(at -> held(at.getKey()).distance(at.getValue().position()) < HOLD_RADIUS);
        heldFor = still ? heldFor + dt : 0;
        if (!still) {
            now.forEach((device, at) -> held(device).set(at.position()));
        }
        return heldFor >= HOLD_TIME;
    }

    private Vector3f held(String device) {
        return Objects.requireNonNull(inputs.get(device)).held;
    }

    /** Bends alone make do with any pose that is held. */
    private void calibrateOnHold() {
        heldFor = 0;
        try {
            calibrate();
        } catch (InputException e) {
            problem = e.getMessage();
        }
    }

    /**
     * Calibrates from the devices as they stand now.
     *
     * @throws InputException if that is no T-pose, and the rig needs one; nothing changes then
     */
    public void calibrate() {
        targets.calibrateAsTheyStand();
        targets.rig.reset();
        again = false;
        problem = null;
    }

    /** Calibrates again when the user next holds a T-pose for half a second. An uncalibrated rig does so unasked. */
    public void awaitTPose() {
        again = true;
        heldFor = 0;
    }

    /** Whether the next T-pose that is held will calibrate it. */
    public boolean isAwaitingTPose() {
        return again || !isCalibrated();
    }

    /** Whether the rig's {@link Tracking} has a calibration or a height. With none, whether its bends are calibrated. */
    public boolean isCalibrated() {
        return targets.isCalibrated();
    }

    /** Why the pose that was held last was not taken for a T-pose. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    /** A copy of the rig with its roles and calibration, and without the devices' readings. */
    public Rig calibratedRig() {
        return targets.undrivenCopy();
    }

    /** Makes replays that filter and are calibrated as this is now, each with a rig of its own, on any thread. */
    @Internal
    public Function<Recording, Replay> replays() {
        Rig rig = calibratedRig();
        Map<Role, String> roles = roles();
        float most = jitter;
        return recording -> new Replay(recording.withoutJitter(most), new DeviceTargets(rig.copy(), roles));
    }

    /** The device that each role has, by name. */
    public Map<Role, String> roles() {
        return targets.roles();
    }
}
