package dev.sinew.tracking;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.bend.Bend;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/**
 * Plays a {@link Recording} through a rig. Each device drives the rig's target of its name, which is added if need be.
 */
public final class Replay {
    /** In seconds: the step of the search for a T-pose. */
    private static final float SEARCH_STEP = 0.1f;
    /** In those steps: a T-pose that lasts this long is held, and not just passed through. */
    private static final float MIN_HOLD = 2.5f;

    private final Recording recording;
    private final DeviceTargets targets;

    /** Uses the rig's {@link Tracking}, or adds one. A device that is named as a role gets that role, if it is free. */
    public Replay(Recording recording, Rig rig) {
        this(recording, new DeviceTargets(withTracking(rig)));
    }

    Replay(Recording recording, DeviceTargets targets) {
        this.recording = recording;
        this.targets = targets;
        recording.devices().forEach(targets::add);
    }

    /**
     * Runs the rig as it is, and adds no {@link Tracking}: for bends alone, and for characters that are no humanoids.
     * An unset target that is named as a role follows the device in that role.
     */
    public static Replay of(Recording recording, Rig rig) {
        return new Replay(recording, new DeviceTargets(rig));
    }

    /**
     * Adds a {@link Tracking} to a humanoid's rig that has none, unless a bend follows a device: that rig is for bends
     * alone. A device's target is one that is unset, is named as a role, or is among {@code devices}.
     *
     * @return the same rig
     */
    @Internal
    public static Rig withBody(Rig rig, Collection<String> devices) {
        List<Target> driven = rig.targets().entrySet().stream()
                .filter(named -> !named.getValue().isSet()
                        || Role.named(named.getKey()).isPresent()
                        || devices.contains(named.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        boolean bendsAlone = DeviceTargets.all(rig, Bend.class)
                .anyMatch(bend -> bend.target().filter(driven::contains).isPresent());
        return bendsAlone
                        || rig.humanoid()
                                .or(() -> Humanoid.find(rig.skeleton()))
                                .isEmpty()
                ? rig
                : withTracking(rig);
    }

    private static Rig withTracking(Rig rig) {
        if (DeviceTargets.all(rig, Tracking.class).findAny().isEmpty()) {
            rig.add(new Tracking());
        }
        return rig;
    }

    /**
     * The component that the devices drive.
     *
     * @throws IllegalStateException if the rig has none
     */
    public Tracking tracking() {
        if (targets.tracking == null) {
            throw new IllegalStateException("the rig has no tracking component");
        }
        return targets.tracking;
    }

    /** The device that each role has, by name. */
    public Map<Role, String> roles() {
        return targets.roles();
    }

    /** A copy of the rig with its roles and calibration, and without the devices' readings. */
    public Rig calibratedRig() {
        return targets.undrivenCopy();
    }

    /** Whether any of the rig's components follows this device. */
    @Internal
    public boolean isUsed(String device) {
        return targets.isUsed(device);
    }

    /** Whether the component has a calibration or a height. With no component, whether the bends are calibrated. */
    public boolean isCalibrated() {
        return targets.isCalibrated();
    }

    /** Calibrates the body, and the bends that follow devices, from the T-pose at this time in seconds. */
    public Calibration calibrate(float time) {
        seekWithin(time);
        return targets.calibrate();
    }

    /** As {@link #calibrate(float)}, but a rig of bends alone takes any pose for no bend if that is no T-pose. */
    @Internal
    public void calibrateAt(float time) {
        seekWithin(time);
        targets.calibrateAsTheyStand();
    }

    private void seekWithin(float time) {
        if (!(time >= 0 && time <= recording.duration())) {
            throw new InputException(
                    "there is no T-pose at " + time + " s: the recording lasts " + recording.duration() + " s");
        }
        seek(time);
    }

    /**
     * Calibrates from the first instant if that is a T-pose, and else from the middle of the first one that is held. A rig
     * of bends alone makes do with the first instant if there is none.
     *
     * @return its time, in seconds
     */
    public float calibrate() {
        InputException problem = null;
        float first = -1, last = -1;
        for (int step = 0; step * SEARCH_STEP <= recording.duration() && first != 0; step++) {
            float time = step * SEARCH_STEP;
            try {
                new TPose(readings(time), Map.of());
                first = first < 0 ? time : first;
                last = time;
            } catch (InputException e) {
                problem = problem == null ? e : problem;
                if (last - first >= MIN_HOLD * SEARCH_STEP) {
                    break;
                }
                first = last = -1;
            }
        }
        if (first < 0 && !targets.needsTPose()) {
            calibrateAt(0);
            return 0;
        }
        if (first < 0) {
            throw new InputException(
                    "no T-pose was found. At the start, " + (problem == null ? "" : problem.getMessage()), problem);
        }
        calibrate((first + last) / 2);
        return (first + last) / 2;
    }

    private List<Reading> readings(float time) {
        return recording.devices().stream()
                .flatMap(name -> recording.reading(name, time).stream())
                .toList();
    }

    /** Sets the targets to what the devices read at this time in seconds, with the room's Y as the character's up. */
    public void seek(double time) {
        for (String device : recording.devices()) {
            targets.set(device, recording.reading(device, time).orElse(null));
        }
    }

    /**
     * Keys the whole recording, over a standing pose with hanging arms or, with no {@link Tracking}, the rest pose.
     *
     * @param progress is told the share that is done, up to 1
     */
    public Clip bake(String name, double keysPerSecond, DoubleConsumer progress) {
        Pose solved = new Pose(targets.rig.skeleton());
        targets.reset();
        return recording.bake(solved.skeleton(), name, keysPerSecond, progress, (time, dt) -> {
            seek(time);
            return targets.solve(dt, solved);
        });
    }
}
