package dev.sinew.rig;

import dev.sinew.math.internal.SavedState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes the body of a snapshot, for {@link SnapshotReader}. A target or parameter is written out where it is first
 * met, and is a number from then on.
 */
final class SnapshotWriter {
    static final int VALUE = 0, NUMBER = 1, PARAMETER = 2, TARGET = 3;
    static final int IN_WORLD = 0, IN_CHARACTER = 1, ON_BONE = 2, ON_OTHER_RIG = 3, UNDER_PARENT = 4;

    private final Rig rig;
    private final WireWriter out;
    private final Scope scope;
    private final IdentityHashMap<Target, Integer> targets = new IdentityHashMap<>();
    private final IdentityHashMap<Parameter, Integer> parameters = new IdentityHashMap<>();

    SnapshotWriter(Rig rig, WireWriter out) {
        this.rig = rig;
        this.out = out;
        scope = scopeOf(rig);
    }

    static Scope scopeOf(Rig rig) {
        Scope scope = new Scope(rig);
        scope.targets.putAll(rig.targets());
        scope.parameters.putAll(rig.parameters());
        return scope;
    }

    static int kindOf(Target target, Rig rig) {
        if (target.parent != null) {
            return UNDER_PARENT;
        }
        if (target.owner != null) {
            return target.owner == rig ? ON_BONE : ON_OTHER_RIG;
        }
        return target.inCharacterSpace ? IN_CHARACTER : IN_WORLD;
    }

    void write() {
        // The clock comes first in a rig's state, and only there in all its bits.
        Arrays.stream(SavedState.of(rig::visitState).words(), 0, 2).forEach(out::integer);
        new TreeMap<>(rig.parameters()).values().forEach(this::parameter);
        new TreeMap<>(rig.targets()).values().forEach(this::target);
        rig.components().forEach(this::component);
    }

    private void component(Component<?> component) {
        SortedMap<String, Setting> settings = component.settings.leaves();
        List<Setting> saved = new ArrayList<>(settings.values());
        saved.removeIf(setting -> !isSaved(setting));
        out.count(saved.size());
        for (Setting setting : saved) {
            out.text(setting.path());
            setting(setting);
        }
        out.state(SavedState.of(component::visitFade));
        out.count(component.stateVersion());
        out.state(SavedState.of(component::visitOwnState));
    }

    /** What has its default is left out, so a setting that a later release adds needs no care. */
    private boolean isSaved(Setting setting) {
        if (setting instanceof TargetSetting target) {
            return target.orNull() != null || target.previous() != null;
        }
        return !DefinitionHash.covers(setting) && setting.write(scope) != null;
    }

    private void setting(Setting setting) {
        if (setting instanceof TargetSetting target) {
            out.count(TARGET);
            use(target, target.orNull());
            use(target, target.previous());
            out.state(SavedState.of(target::visitState));
        } else if (setting instanceof NumberSetting number) {
            Parameter followed = number.parameter();
            out.count(followed == null ? NUMBER : PARAMETER);
            if (followed == null) {
                out.numbers(number.get());
            } else {
                parameter(followed);
            }
        } else {
            out.count(VALUE);
            out.data(setting.write(scope));
        }
    }

    private void use(TargetSetting setting, @Nullable Target target) {
        out.flag(target != null);
        if (target != null) {
            out.flag(target == setting.first());
            target(target);
        }
    }

    private void parameter(Parameter parameter) {
        if (isNew(parameter, parameters)) {
            out.curve(parameter.curve());
            if (parameter.curve() == null) {
                out.numbers(parameter.valueAt(0));
            }
        }
    }

    private void target(Target target) {
        if (!isNew(target, targets)) {
            return;
        }
        out.count(kindOf(target, rig));
        if (target.parent != null) {
            target(target.parent);
        } else if (target.owner != null) {
            out.count(target.joint);
        }
        out.flag(target.hasPosition);
        out.flag(target.hasRotation);
        out.numbers(target.position.x, target.position.y, target.position.z);
        out.numbers(target.rotation.x, target.rotation.y, target.rotation.z, target.rotation.w);
        out.curve(target.positionKeys);
        out.curve(target.rotationKeys);
    }

    private <T> boolean isNew(T thing, Map<T, Integer> met) {
        Integer known = met.putIfAbsent(thing, met.size());
        out.count(known == null ? met.size() - 1 : known);
        return known == null;
    }
}
