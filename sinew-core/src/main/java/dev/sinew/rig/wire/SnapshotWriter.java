package dev.sinew.rig.wire;

import dev.sinew.math.internal.SavedState;
import dev.sinew.rig.Component;
import dev.sinew.rig.ListSetting;
import dev.sinew.rig.NumberSetting;
import dev.sinew.rig.Parameter;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Scope;
import dev.sinew.rig.Setting;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetSetting;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Writes the body of a snapshot, for {@link SnapshotReader}. A target or parameter is written out where it is first
 * met, and is a number from then on.
 */
public final class SnapshotWriter {
    static final int VALUE = 0, NUMBER = 1, PARAMETER = 2, TARGET = 3, LIST = 4;
    static final int IN_WORLD = 0, IN_CHARACTER = 1, ON_BONE = 2, ON_OTHER_RIG = 3, UNDER_PARENT = 4;
    /** Added to a target's kind if its {@link TargetMeasure} follows its keys. */
    static final int MEASURED = 5;

    static final List<Target.Unit> UNITS = List.of(Target.Unit.SCENE, Target.Unit.ARM, Target.Unit.LEG);

    private final Rig rig;
    private final WireWriter out;
    private final Scope scope;
    private final IdentityHashMap<Target, Integer> targets = new IdentityHashMap<>();
    private final IdentityHashMap<Parameter, Integer> parameters = new IdentityHashMap<>();

    public SnapshotWriter(Rig rig, WireWriter out) {
        this.rig = rig;
        this.out = out;
        scope = RigParts.scope(rig);
    }

    static int kindOf(TargetAnchor anchor, Rig rig) {
        if (anchor.parent() != null) {
            return UNDER_PARENT;
        }
        if (anchor.owner() != null) {
            return anchor.owner() == rig ? ON_BONE : ON_OTHER_RIG;
        }
        return anchor.inCharacterSpace() ? IN_CHARACTER : IN_WORLD;
    }

    public void write() {
        // The clock comes first in a rig's state, and only there in all its bits.
        Arrays.stream(SavedState.of(rig::visitState).words(), 0, 2).forEach(out::integer);
        new TreeMap<>(rig.parameters()).values().forEach(this::parameter);
        new TreeMap<>(rig.targets()).values().forEach(this::target);
        rig.components().forEach(this::component);
    }

    private void component(Component<?> component) {
        SortedMap<String, Setting> saved = RigParts.leaves(component);
        saved.entrySet().removeIf(entry -> !isSaved(entry.getKey(), entry.getValue()));
        out.count(saved.size());
        saved.forEach((path, setting) -> {
            out.text(path);
            setting(setting);
        });
        out.state(RigParts.saveFade(component));
        out.count(RigParts.stateVersion(component));
        out.state(RigParts.saveOwnState(component));
    }

    /** What has its default is left out, so a setting that a later release adds needs no care. */
    private boolean isSaved(String path, Setting setting) {
        if (setting instanceof TargetSetting target) {
            return target.orNull() != null || RigParts.previous(target) != null;
        }
        return !DefinitionHash.covers(path, setting) && RigParts.write(setting, scope) != null;
    }

    private void setting(Setting setting) {
        if (setting instanceof TargetSetting target) {
            out.count(TARGET);
            use(target, target.orNull());
            use(target, RigParts.previous(target));
            out.state(RigParts.saveChange(target));
        } else if (setting instanceof ListSetting<?> list) {
            // Its items' paths sort after its own, so a reader has made room for them when they come.
            out.count(LIST);
            out.count(list.size());
        } else if (setting instanceof NumberSetting number) {
            Parameter followed = RigParts.parameter(number);
            out.count(followed == null ? NUMBER : PARAMETER);
            if (followed == null) {
                out.numbers(number.get());
            } else {
                parameter(followed);
            }
        } else {
            out.count(VALUE);
            out.data(RigParts.write(setting, scope));
        }
    }

    private void use(TargetSetting setting, @Nullable Target target) {
        out.flag(target != null);
        if (target != null) {
            out.flag(target == RigParts.first(setting));
            target(target);
        }
    }

    private void parameter(Parameter parameter) {
        if (isNew(parameter, parameters)) {
            out.curve(RigParts.curve(parameter));
            if (RigParts.curve(parameter) == null) {
                out.numbers(parameter.valueAt(0));
            }
        }
    }

    private void target(Target target) {
        if (!isNew(target, targets)) {
            return;
        }
        TargetAnchor anchor = RigParts.anchor(target);
        TargetState state = RigParts.state(target);
        out.count(kindOf(anchor, rig) + (state.measure().isPlain() ? 0 : MEASURED));
        if (anchor.parent() != null) {
            target(anchor.parent());
        } else if (anchor.owner() != null) {
            out.count(anchor.joint());
        }
        Vector3fc position = state.position();
        Quaternionfc rotation = state.rotation();
        out.flag(state.hasPosition());
        out.flag(state.hasRotation());
        out.numbers(position.x(), position.y(), position.z());
        out.numbers(rotation.x(), rotation.y(), rotation.z(), rotation.w());
        out.curve(state.positionKeys());
        out.curve(state.rotationKeys());
        if (!state.measure().isPlain()) {
            out.flag(state.measure().referenceAxes());
            out.count(UNITS.indexOf(state.measure().unit()));
            out.count(state.measure().origin().size());
            state.measure().origin().forEach(out::count);
        }
    }

    private <T> boolean isNew(T thing, Map<T, Integer> met) {
        Integer known = met.putIfAbsent(thing, met.size());
        out.count(known == null ? met.size() - 1 : known);
        return known == null;
    }
}
