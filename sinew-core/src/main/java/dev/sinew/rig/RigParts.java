package dev.sinew.rig;

import dev.sinew.Internal;
import dev.sinew.clip.Curve;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.internal.SavedState;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.rig.wire.TargetAnchor;
import dev.sinew.rig.wire.TargetState;
import dev.sinew.skeleton.Skeleton;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one way by which {@code rig.definition} and {@code rig.wire} reach inside this package's public types, so that
 * those show no member for their sake. A {@link Runnable} that is returned undoes the change.
 */
@Internal
public final class RigParts {
    private RigParts() {}

    /** The names that the rig has given to targets and parameters; with null, a scope that only checks. */
    public static Scope scope(@Nullable Rig rig) {
        return new Scope(rig);
    }

    public static int resolve(Bone bone, Skeleton skeleton, Supplier<Optional<Humanoid>> humanoid) {
        return bone.resolve(skeleton, humanoid);
    }

    /** Gives the rig its one listener, or none. */
    public static void listen(Rig rig, @Nullable CallListener listener) {
        rig.calls = listener;
    }

    /** The listener of the component's rig, if there is one. */
    public static @Nullable CallListener listener(Component<?> component) {
        return component.rig == null ? null : component.rig.calls;
    }

    public static Settings settings(Component<?> component) {
        return component.settings;
    }

    /** The component's numbers, values and targets, by path. */
    public static SortedMap<String, Setting> leaves(Component<?> component) {
        return component.settings.leaves();
    }

    /** Reads all the component's settings. From then on its errors name this place in the definition. */
    public static void read(Component<?> component, Value value, Scope scope) {
        component.place = value.path();
        component.settings.read(value, scope);
    }

    public static void read(Setting setting, Object plainData, Scope scope) {
        setting.read(new Value(plainData, setting.path()), scope);
    }

    /** The setting as plain data; null if it has its default. */
    public static @Nullable Object write(Setting setting, Scope scope) {
        return setting.write(scope);
    }

    /** The JSON Schema of the component's entry in a rig file. */
    public static Map<String, Object> schema(Component<?> component) {
        Scope scope = new Scope(null);
        Map<String, Object> properties = PlainData.object("type", PlainData.object("const", component.type()));
        properties.putAll(component.settings.memberSchemas(scope));
        Map<String, Object> schema = component.settings.describedSchema(scope);
        schema.put("properties", properties);
        return schema;
    }

    public static SavedState saveFade(Component<?> component) {
        return SavedState.of(component::visitFade);
    }

    /** False if the state is none that a fade can have. */
    public static boolean restoreFade(Component<?> component, SavedState state) {
        return state.restore(component::visitFade) && component.isFadeSound();
    }

    public static int stateVersion(Component<?> component) {
        return component.stateVersion();
    }

    public static SavedState saveOwnState(Component<?> component) {
        return SavedState.of(component::visitOwnState);
    }

    /** False if the state has another version or layout; the component then settles afresh. */
    public static boolean restoreOwnState(Component<?> component, int version, SavedState state) {
        boolean earlier = version > 0 && version < component.stateVersion() && component.convertsEarlierState();
        boolean restored = earlier
                ? state.restoreEarlier(component::visitOwnState, version)
                : version == component.stateVersion() && state.restore(component::visitOwnState);
        if (!restored) {
            component.settleAfresh();
        }
        return restored;
    }

    /** The target that a change under way started from. */
    public static @Nullable Target previous(TargetSetting setting) {
        return setting.previous();
    }

    /** The first target that was ever set. */
    public static @Nullable Target first(TargetSetting setting) {
        return setting.first();
    }

    public static Runnable point(TargetSetting setting, @Nullable Target to, @Nullable Target from) {
        return setting.point(to, from);
    }

    public static SavedState saveChange(TargetSetting setting) {
        return SavedState.of(setting::visitState);
    }

    /** False if the state is none that a change of target can have. */
    public static boolean restoreChange(TargetSetting setting, SavedState state) {
        return state.restore(setting::visitState) && setting.isSound();
    }

    public static void finishChange(TargetSetting setting) {
        setting.finishChange();
    }

    public static @Nullable Parameter parameter(NumberSetting setting) {
        return setting.parameter();
    }

    public static Runnable keep(NumberSetting setting) {
        return setting.keep();
    }

    public static Runnable keep(Parameter parameter) {
        return parameter.keep();
    }

    public static @Nullable Curve curve(Parameter parameter) {
        return parameter.curve();
    }

    public static TargetAnchor anchor(Target target) {
        return new TargetAnchor(target.parent, target.owner, target.joint, target.inCharacterSpace, target.depth());
    }

    public static TargetState state(Target target) {
        return target.state();
    }

    public static Runnable restore(Target target, TargetState state) {
        TargetState before = target.state();
        target.restore(state);
        return () -> target.restore(before);
    }
}
