package dev.sinew.tracking;

import dev.sinew.InputException;
import dev.sinew.bend.Bend;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Joins named devices to a rig: each drives the target of its name. It calibrates and solves the rig from them. */
final class DeviceTargets {
    /** How far a hanging arm points outward, and its forearm ahead, for each unit that it points down. */
    private static final float ARM_OUT = 0.2f, FOREARM_AHEAD = 0.3f;

    final Rig rig;
    final @Nullable Tracking tracking;

    private final Map<String, Target> targets = new LinkedHashMap<>();
    /** What the devices that are tracked read now. */
    private final Map<String, Reading> readings = new LinkedHashMap<>();
    /** The rig's unset targets that are named as roles. Each follows the device in that role. */
    private final Map<Role, Target> byRole = new EnumMap<>(Role.class);
    /** The roles of a rig that has no {@link Tracking} to hold them. */
    private final Map<Role, String> ownRoles = new EnumMap<>(Role.class);
    /** From the room's axes to model space. */
    private final Quaternionf axes = new Quaternionf();

    private final Pose under;

    /** With roles that were found earlier, for a rig that has no {@link Tracking} to hold them. */
    DeviceTargets(Rig rig, Map<Role, String> roles) {
        this(rig);
        ownRoles.putAll(roles);
    }

    DeviceTargets(Rig rig) {
        this.rig = rig;
        tracking = all(rig, Tracking.class).findFirst().orElse(null);
        under = tracking == null ? new Pose(rig.skeleton()) : atEase(tracking.avatar());
        if (tracking != null) {
            axes.set(tracking.avatar().axes);
        } else {
            rig.humanoid().ifPresent(body -> axes.set(Avatar.axesOf(body)));
        }
        for (Role role : Role.values()) {
            Target named = rig.targets().get(role.key());
            if (named != null && !named.isSet()) {
                byRole.put(role, named);
            }
        }
    }

    static <C> Stream<C> all(Rig rig, Class<C> kind) {
        return rig.components().stream().filter(kind::isInstance).map(kind::cast);
    }

    /** Gives a device its target, which is added if need be, and the role that it is named as, if that is free. */
    void add(String name) {
        Target target = rig.targets().containsKey(name) ? rig.target(name) : rig.addTarget(name, Target.inWorld());
        targets.put(name, target);
        Role role = Role.named(name).orElse(null);
        if (role != null && tracking == null) {
            ownRoles.putIfAbsent(role, name);
        } else if (role != null && tracking != null && tracking.device(role).isEmpty() && roleOf(name) == null) {
            tracking.device(role, target);
        }
    }

    Map<Role, String> roles() {
        if (tracking == null) {
            return new EnumMap<>(ownRoles);
        }
        Map<Role, String> roles = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            Target worn = tracking.device(role).orElse(null);
            targets.forEach((name, target) -> {
                if (worn == target) {
                    roles.put(role, name);
                }
            });
        }
        return roles;
    }

    private @Nullable Role roleOf(String name) {
        return roles().entrySet().stream()
                .filter(entry -> entry.getValue().equals(name))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }

    /** Whether any component follows this device. */
    boolean isUsed(String name) {
        List<Target> inUse = rig.targetsInUse();
        Role role = roleOf(name);
        return inUse.contains(targets.get(name)) || (role != null && inUse.contains(byRole.get(role)));
    }

    /** With null, the device has dropped out. */
    void set(String name, @Nullable Reading reading) {
        if (reading == null) {
            readings.remove(name);
        } else {
            readings.put(name, reading);
        }
        drive(rig.target(name), reading);
        if (!byRole.isEmpty()) {
            driveRoles();
        }
    }

    private void driveRoles() {
        Map<Role, String> roles = roles();
        byRole.forEach((role, target) -> {
            if (!targets.containsKey(role.key())) {
                drive(target, readings.get(roles.get(role)));
            }
        });
    }

    private void drive(Target target, @Nullable Reading at) {
        if (at == null) {
            target.clear();
        } else {
            target.position(Rotations.rotate(axes, at.position(), new Vector3f()))
                    .rotation(axes.mul(at.rotation(), new Quaternionf()));
        }
    }

    Map<String, Reading> readings() {
        return Collections.unmodifiableMap(readings);
    }

    /** Whether only a T-pose will do, since it has a body to measure or roles to find. */
    boolean needsTPose() {
        return tracking != null || hasUnknownRole();
    }

    private boolean hasUnknownRole() {
        return byRole.entrySet().stream()
                .anyMatch(entry -> !ownRoles.containsKey(entry.getKey())
                        && rig.targetsInUse().contains(entry.getValue()));
    }

    boolean isCalibrated() {
        if (tracking != null) {
            return tracking.knowsUser();
        }
        return !hasUnknownRole() && bends().allMatch(Bend::isCalibrated);
    }

    /** The bends that follow a device. */
    private Stream<Bend> bends() {
        return all(rig, Bend.class)
                .filter(bend -> bend.target()
                        .filter(target -> targets.containsValue(target) || byRole.containsValue(target))
                        .isPresent());
    }

    Rig undrivenCopy() {
        Rig copy = rig.copy();
        targets.keySet().forEach(name -> copy.target(name).clear());
        byRole.keySet().forEach(role -> copy.target(role.key()).clear());
        return copy;
    }

    /** Takes the present readings for the user's T-pose, or throws. */
    Calibration calibrate() {
        List<String> names = List.copyOf(readings.keySet());
        Map<Integer, Role> known = new HashMap<>();
        roles().forEach((role, name) -> known.put(names.indexOf(name), role));
        known.remove(-1);
        Calibration found = tracking == null ? null : tracking.calibrate(List.copyOf(targets.values()));
        if (found != null && bends().findAny().isEmpty()) {
            return found;
        }
        TPose pose = new TPose(List.copyOf(readings.values()), known);
        if (found == null) {
            found = pose.calibration();
            ownRoles.clear();
            pose.roles.forEach((role, index) -> ownRoles.put(role, names.get(index)));
        }
        // With no body that follows the user, a lone device turns about a point as far away as the hips are from the
        // head.
        float lever = tracking == null ? (Role.HEAD.up - Role.HIPS.up) * found.height() : 0;
        calibrateBends(axes.mul(pose.facing(), new Quaternionf()).mul(axes.conjugate(new Quaternionf())), lever);
        return found;
    }

    /** As {@link #calibrate}, but bends alone take any other pose for that of a user who faces as the character does. */
    void calibrateAsTheyStand() {
        try {
            calibrate();
        } catch (InputException e) {
            if (needsTPose() || readings.isEmpty()) {
                throw e;
            }
            calibrateBends(new Quaternionf(), 0);
        }
    }

    private void calibrateBends(Quaternionfc facing, float lever) {
        driveRoles();
        // A bend is calibrated against the bones as it last found them.
        rig.reset();
        rig.solve(under, 0, new Pose(rig.skeleton()));
        bends().filter(bend -> bend.target().orElseThrow().isSet())
                .filter(bend -> bend.targetBase().map(Target::isSet).orElse(true))
                .forEach(bend -> bend.calibrate(facing, lever));
        rig.reset();
    }

    /** Starts afresh, for another run through the same devices. */
    void reset() {
        if (tracking != null) {
            under.set(atEase(tracking.avatar()));
        }
        rig.time(0).reset();
    }

    /** Solves over the rest pose or, with a {@link Tracking}, over a standing one with hanging arms. */
    Pose solve(float dt, Pose dest) {
        rig.solve(under, dt, dest);
        if (tracking != null) {
            // Should all devices drop out, the character stays where it was.
            int hips = tracking.avatar().hips;
            under.setTranslation(hips, dest.translation(hips, new Vector3f()));
            under.setRotation(hips, dest.rotation(hips, new Quaternionf()));
        }
        return dest;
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
