package dev.sinew.tracking;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/**
 * Plays a {@link Recording} through a rig. Each device drives the rig's target of its name, which is added if need be.
 */
public final class Replay {
    /** In seconds: the step of the search for a T-pose. */
    private static final float SEARCH_STEP = 0.1f;
    /** In those steps: a T-pose that lasts this long is held, and not just passed through. */
    private static final float MIN_HOLD = 2.5f;
    /** How far a hanging arm points outward, and its forearm ahead, for each unit that it points down. */
    private static final float ARM_OUT = 0.2f, FOREARM_AHEAD = 0.3f;

    private final Recording recording;
    private final Rig rig;
    private final Tracking tracking;
    private final Map<String, Target> targets = new LinkedHashMap<>();

    /** Uses the rig's {@link Tracking}, or adds one. A device that is named as a role gets that role, if it is free. */
    public Replay(Recording recording, Rig rig) {
        this.recording = recording;
        this.rig = rig;
        tracking = rig.components().stream()
                .filter(Tracking.class::isInstance)
                .map(Tracking.class::cast)
                .findFirst()
                .orElseGet(() -> rig.add(new Tracking()));
        for (String name : recording.devices()) {
            Target target = rig.targets().containsKey(name) ? rig.target(name) : rig.addTarget(name, Target.inWorld());
            targets.put(name, target);
            for (Role role : Role.values()) {
                if (names(name, role) && tracking.device(role).isEmpty() && !roles().containsValue(name)) {
                    tracking.device(role, target);
                }
            }
        }
    }

    private static boolean names(String device, Role role) {
        String plain = device.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]", "")
                .replaceAll("^(hmd|headset)$", "head")
                .replaceAll("^(waist|pelvis|hip)$", "hips")
                .replace("controller", "hand")
                .replaceAll("^(.+)(left|right)$", "$2$1");
        return plain.equals(role.key().toLowerCase(Locale.ROOT));
    }

    /** The component that the devices drive. */
    public Tracking tracking() {
        return tracking;
    }

    /** The device that each role has, by name. */
    public Map<Role, String> roles() {
        Map<Role, String> roles = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            targets.forEach((name, target) -> {
                if (tracking.device(role).orElse(null) == target) {
                    roles.put(role, name);
                }
            });
        }
        return roles;
    }

    /** Whether the component has a calibration or a height. */
    public boolean isCalibrated() {
        return tracking.knowsUser();
    }

    /** Calibrates from the T-pose at this time, in seconds from the recording's start. */
    public Calibration calibrate(float time) {
        if (!(time >= 0 && time <= recording.duration())) {
            throw new InputException(
                    "there is no T-pose at " + time + " s: the recording lasts " + recording.duration() + " s");
        }
        seek(time);
        return tracking.calibrate(List.copyOf(targets.values()));
    }

    /**
     * Calibrates from the first instant if that is a T-pose, and else from the middle of the first one that is held.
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
        if (first < 0) {
            throw new InputException(
                    "no T-pose was found. At the start, " + (problem == null ? "" : problem.getMessage()), problem);
        }
        calibrate((first + last) / 2);
        return (first + last) / 2;
    }

    private List<Reading> readings(float time) {
        return targets.keySet().stream()
                .flatMap(name -> recording.reading(name, time).stream())
                .toList();
    }

    /** Sets the targets to what the devices read at this time in seconds, with the room's Y as the character's up. */
    public void seek(double time) {
        Quaternionfc axes = tracking.avatar().axes;
        targets.forEach((name, target) -> recording
                .reading(name, time)
                .ifPresentOrElse(
                        at -> target.position(Rotations.rotate(axes, at.position(), new Vector3f()))
                                .rotation(axes.mul(at.rotation(), new Quaternionf())),
                        target::clear));
    }

    /**
     * Keys the whole recording, over a standing pose with hanging arms.
     *
     * @param progress is told the share that is done, up to 1
     */
    public Clip bake(String name, double keysPerSecond, DoubleConsumer progress) {
        if (!(keysPerSecond > 0 && Double.isFinite(keysPerSecond))) {
            throw new InputException("fps is " + keysPerSecond + "; it must be above 0");
        }
        KeyTimes times = KeyTimes.spanning(recording.duration(), 1 / keysPerSecond);
        ClipRecorder recorder = new ClipRecorder(rig.skeleton(), times);
        Pose under = atEase(tracking.avatar()), solved = new Pose(rig.skeleton());
        int hips = tracking.avatar().hips;
        rig.time(0).reset();
        for (int key = 0; key < times.count(); key++) {
            seek(times.time(key));
            recorder.add(rig.solve(under, key == 0 ? 0 : times.time(key) - times.time(key - 1), solved));
            // Should all devices drop out, the character stays where it was.
            under.setTranslation(hips, solved.translation(hips, new Vector3f()));
            under.setRotation(hips, solved.rotation(hips, new Quaternionf()));
            progress.accept((key + 1.0) / times.count());
        }
        return recorder.build(name);
    }

    private static Pose atEase(Avatar avatar) {
        Pose pose = new Pose(avatar.skeleton).set(avatar.tPose);
        for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
            int elbow = avatar.body.joint(Slot.LEFT_LOWER_ARM.on(side));
            Vector3f down = avatar.outward(side).mul(ARM_OUT).sub(avatar.up);
            Avatar.aim(pose, avatar.body.joint(Slot.LEFT_UPPER_ARM.on(side)), elbow, down);
            Avatar.aim(pose, elbow, avatar.wrist(side), down.fma(FOREARM_AHEAD, avatar.forward));
        }
        return pose;
    }
}
