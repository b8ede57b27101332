package dev.sinew.tracking;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Component;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Goal;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Settings;
import dev.sinew.rig.Target;
import dev.sinew.rig.Value;
import dev.sinew.rig.ValueSetting;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Poses a whole humanoid from 3 to 11 tracked devices. The rig's placement is the room: its floor is the character's
 * height 0, and the user is scaled about its origin. {@link Target#clear} says that a device has dropped out.
 */
public final class Tracking extends Component<Tracking> {
    /** In body heights: an error under this counts as reached. */
    private static final float TOLERANCE = 1e-3f;

    private final Devices devices = new Devices(settings.group("devices", "The target that each device drives"));
    private final ValueSetting<Calibration> calibration =
            settings.value("calibration", Calibration.FORM, null, "The devices' readings in the user's T-pose");
    private final ValueSetting<Float> height = settings.value(
            "height",
            Forms.of(
                    Value::number,
                    PlainData::number,
                    Map.of("type", "number", "exclusiveMinimum", 0),
                    Tracking::checkHeight),
            null,
            "The user's height in the devices' units, which sets the scale");
    private final ValueSetting<Boolean> openXr = settings.value(
            "openXr", Forms.flag(), false, "With no calibration: head and hands are OpenXR's view and grip poses");
    private final NumberSetting fadeTime =
            settings.number("fadeTime", 0.3f, 0, Settings.UNBOUNDED, "Seconds in which a device fades out or in");
    private final ValueSetting<Boolean> riding = settings.value(
            "riding", Forms.flag(), false, "Stepping feet are carried along with the placement, as on a vehicle");
    private final NumberSetting maxSpeed = settings.angle(
            "maxSpeed",
            720,
            0,
            Settings.UNBOUNDED,
            "How fast limits may make a limb swing over, in degrees a second; 0 is off");

    private @Nullable TrackedBody trackedBody;
    /** Whether the devices have all faded away, so that the next to come fades in. */
    private boolean fadedOut;

    /** A component for the rig's own humanoid, or else one that is detected. */
    public Tracking() {
        super("tracking", 50, "Poses a whole body from a headset, controllers and trackers");
    }

    /** A component for this humanoid, with no devices yet. */
    public static Tracking of(Humanoid body) {
        return new Tracking().using(body);
    }

    private static Float checkHeight(Float height) {
        if (!(height > 0 && Float.isFinite(height))) {
            throw new InputException(height + " is out of range: it must be above 0");
        }
        return height;
    }

    /**
     * Says which target a device drives; null for none. Its place in model space is the user's, before {@link #scale}.
     */
    public Tracking device(Role role, @Nullable Target target) {
        devices.of(role).target.set(target);
        return this;
    }

    /** The target that the device in this role drives, if there is one. */
    public Optional<Target> device(Role role) {
        return Optional.ofNullable(devices.of(role).target.orNull());
    }

    /** Sets how the devices are worn. With null, each stands on its joint and has its bone's rotation. */
    public Tracking calibration(@Nullable Calibration calibration) {
        this.calibration.set(calibration);
        return this;
    }

    public Optional<Calibration> calibration() {
        return Optional.ofNullable(calibration.orNull());
    }

    /** Sets the user's height, in the units that the targets have in model space. It overrides a calibration's. */
    public Tracking height(float height) {
        this.height.set(height);
        return this;
    }

    /** Says that, with no calibration, the head and hands are OpenXR's view and grip poses. */
    public Tracking openXr(boolean openXr) {
        this.openXr.set(openXr);
        return this;
    }

    /** The seconds in which a device that drops out fades away, and one that comes back fades in. */
    public Tracking fadeTime(float seconds) {
        fadeTime.set(seconds);
        return this;
    }

    /**
     * Says that the rig's placement is a vehicle or a platform, which carries feet that step by themselves. By default
     * they are planted in the world, and walk as the placement moves.
     */
    public Tracking riding(boolean riding) {
        this.riding.set(riding);
        return this;
    }

    /** How fast a limb swings over where its limits would make it jump, in radians a second; 0 is at once. */
    public Tracking maxSpeed(float radiansPerSecond) {
        maxSpeed.set(radiansPerSecond);
        return this;
    }

    /**
     * The character's size over the user's. Scale the user's view by it too. It is 1 until the component is in a rig.
     */
    public float scale() {
        return trackedBody == null ? 1 : trackedBody.scale;
    }

    /**
     * Calibrates from these targets as they stand now, while the user holds a T-pose, and gives each its role. One that
     * has a role keeps it, one that is not set is left out, and roles that get no device are emptied.
     *
     * @return the calibration, which is now the component's
     * @throws InputException if they do not stand as in a T-pose; nothing changes then
     */
    public Calibration calibrate(List<Target> targets) {
        TrackedBody ready = Objects.requireNonNull(trackedBody, "add the component to a rig before calibrating");
        List<Target> seen = targets.stream().distinct().filter(Target::isSet).toList();
        List<Reading> readings = new ArrayList<>();
        Map<Integer, Role> known = new HashMap<>();
        for (Target target : seen) {
            for (Device device : devices.all) {
                if (device.target.orNull() == target) {
                    known.put(readings.size(), device.role);
                }
            }
            readings.add(read(ready.avatar, target));
        }
        TPose pose = new TPose(readings, known);
        Calibration found = pose.calibration();
        calibration(found);
        for (Role role : Role.values()) {
            Integer index = pose.roles.get(role);
            device(role, index == null ? null : seen.get(index));
        }
        return found;
    }

    private Reading read(Avatar avatar, Target target) {
        Goal goal = new Goal();
        target.resolve(rig(), goal);
        return new Reading(
                Rotations.unrotate(avatar.axes, goal.position(), new Vector3f()),
                avatar.axes.conjugate(new Quaternionf()).mul(goal.rotation()));
    }

    /** Whether it has been told the user's size in any way. */
    boolean knowsUser() {
        return calibration.orNull() != null || height.orNull() != null;
    }

    Avatar avatar() {
        return Objects.requireNonNull(trackedBody, "the component is in no rig").avatar;
    }

    @Override
    protected int[] setUp(Rig rig) {
        Avatar avatar;
        try {
            Humanoid body = humanoid().orElseGet(() -> Humanoid.detect(rig.skeleton()));
            avatar = new Avatar(body, rig.shape().orElseGet(() -> BodyShape.of(body)), rig.limits());
        } catch (InputException e) {
            throw settings.error(String.valueOf(e.getMessage()));
        }
        Float given = height.orNull();
        Calibration worn = calibration.orNull();
        if (worn == null && openXr.get()) {
            worn = Calibration.ofHeight(given != null ? given : avatar.size);
        }
        TrackedBody made =
                new TrackedBody(avatar, devices, new DeviceMounts(avatar, worn, given != null ? given : Float.NaN));
        trackedBody = made;
        return made.joints;
    }

    @Override
    protected boolean solve(Pose pose, float dt) {
        TrackedBody ready = Objects.requireNonNull(trackedBody);
        for (Device device : devices.all) {
            if (device.target.update() && !device.target.goal().isFinite()) {
                return skipped("a device's target is not finite");
            }
        }
        if (isFresh()) {
            fadedOut = false;
            for (Device device : devices.all) {
                device.reset();
            }
        }
        ready.readDevices(pose, dt, isFresh() || dt >= fadeTime.get() ? 1 : dt / fadeTime.get());
        ready.place(rig().placement(), pose, dt, riding.get());
        if (ready.weight() > 0) {
            ready.solve(pose, dt, maxSpeed.get(), isFresh() || fadedOut);
            fadedOut = false;
            return true;
        }
        if (isFresh()) {
            return waiting("neither the head nor the hips are tracked");
        }
        fadedOut = true;
        remark("neither the head nor the hips are tracked");
        return true;
    }

    @Override
    protected void measure(Pose pose) {
        TrackedBody ready = Objects.requireNonNull(trackedBody);
        float error = ready.error(pose);
        report(error, !fadedOut && error < TOLERANCE * ready.avatar.size, 1);
    }

    /** Whether a state is from before the body's own motion was kept. */
    static boolean isEarlier(StateVisitor visitor) {
        return visitor.isVersion(1) || visitor.isVersion(2);
    }

    @Override
    protected int stateVersion() {
        return 3;
    }

    @Override
    @Internal
    protected boolean convertsEarlierState() {
        return true;
    }

    @Override
    @Internal
    protected boolean isAddedSince(StateVisitor visitor, int joint) {
        return isEarlier(visitor) && Objects.requireNonNull(trackedBody).isToes(joint);
    }

    @Override
    protected void visitState(StateVisitor visitor) {
        fadedOut = visitor.flag(fadedOut);
        devices.visitState(visitor);
        Objects.requireNonNull(trackedBody).visitState(visitor);
    }
}
