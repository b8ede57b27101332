package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.clip.Curve;
import dev.sinew.math.internal.SavedState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Applies what a {@link SnapshotWriter} wrote, and takes all of it back if any is wrong. */
final class SnapshotReader {
    private static final int LONGEST_PARENT_CHAIN = 200;

    private final Rig rig;
    private final WireReader in;
    private final Scope scope;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Parameter> parameters = new ArrayList<>();
    /** An entry is null while its parents are being read. */
    private final List<@Nullable Target> targets = new ArrayList<>();

    SnapshotReader(Rig rig, WireReader in) {
        this.rig = rig;
        this.in = in;
        scope = SnapshotWriter.scopeOf(rig);
    }

    List<String> restore() {
        SavedState before = SavedState.of(rig::visitState);
        undo.push(() -> before.restore(rig::visitState));
        try {
            rig.time(Double.longBitsToDouble(in.wide()));
            new TreeMap<>(rig.parameters()).values().forEach(named -> requireSame(named, parameter(named)));
            new TreeMap<>(rig.targets()).values().forEach(named -> requireSame(named, target(named, 0)));
            rig.components().forEach(this::component);
            in.check(in.isAtEnd(), "there is more after the last component");
            return List.copyOf(warnings);
        } catch (RuntimeException e) {
            undo.forEach(Runnable::run);
            throw e;
        }
    }

    private void requireSame(Object own, Object read) {
        if (!own.equals(read)) {
            throw new InputException("it is of another definition: a target or parameter of the same name has another"
                    + " space, bone or parent, or is shared otherwise");
        }
    }

    private void component(Component<?> component) {
        Map<String, Setting> left = component.settings.leaves();
        left.values().removeIf(DefinitionHash::covers);
        for (int count = in.length(); count > 0; count--) {
            String path = in.text();
            Setting setting = left.remove(path);
            if (setting == null) {
                throw component.settings.error("no setting \"" + path + "\". Was it saved by a newer Sinew?");
            }
            setting(setting);
        }
        left.values().forEach(this::toDefault);
        in.check(in.state().restore(component::visitFade) && component.isFadeSound(), "a fade is impossible");
        int version = in.count();
        SavedState own = in.state();
        if (version != component.stateVersion() || !own.restore(component::visitOwnState)) {
            component.settleAfresh();
            warnings.add(component + " was saved by another release: it keeps its fades, but settles afresh");
        }
    }

    private void setting(Setting setting) {
        int kind = in.count();
        if (kind == SnapshotWriter.TARGET && setting instanceof TargetSetting target) {
            Target to = use(target, target.orNull());
            undo.push(target.point(to, use(target, target.previous())));
            in.check(in.state().restore(target::visitState) && target.isSound(), "a change of target is impossible");
        } else if (kind == SnapshotWriter.NUMBER && setting instanceof NumberSetting number) {
            undo.push(number.keep());
            number.set(in.number());
        } else if (kind == SnapshotWriter.PARAMETER && setting instanceof NumberSetting number) {
            undo.push(number.keep());
            number.follow(parameter(number.parameter()));
        } else if (kind == SnapshotWriter.VALUE && setting instanceof ValueSetting<?> value) {
            change(value, in.data(0));
        } else {
            throw in.malformed(setting.path() + " has the wrong kind of value");
        }
    }

    private void toDefault(Setting setting) {
        if (setting instanceof TargetSetting target) {
            undo.push(target.point(null, null));
            target.finishChange();
        } else if (setting instanceof NumberSetting number) {
            undo.push(number.keep());
            number.clear();
        } else if (setting instanceof ValueSetting<?> value) {
            change(value, null);
        }
    }

    private <T> void change(ValueSetting<T> setting, @Nullable Object data) {
        T old = setting.orNull();
        if (!Objects.equals(setting.write(scope), data)) {
            if (data == null) {
                setting.set(null);
            } else {
                setting.read(new Value(data, setting.path()), scope);
            }
            undo.push(() -> setting.set(old));
        }
    }

    /** The next parameter, read into {@code own} unless that is spoken for. */
    private Parameter parameter(@Nullable Parameter own) {
        int index = in.below(parameters.size() + 1);
        if (index < parameters.size()) {
            return parameters.get(index);
        }
        Parameter parameter = own == null || parameters.contains(own) ? new Parameter(0) : own;
        undo.push(parameter.keep());
        parameters.add(parameter);
        Curve keys = in.curve(1);
        return keys != null ? parameter.keys(keys) : parameter.set(in.number());
    }

    /** The program may hold on to a target that has no name, so the saved one is matched to it where that can be told. */
    private @Nullable Target use(TargetSetting setting, @Nullable Target present) {
        if (!in.flag()) {
            return null;
        }
        Target first = setting.first();
        return target(in.flag() ? first : present == first ? null : present, 0);
    }

    /** The next target, read into {@code own} unless that is spoken for or of another kind. */
    private Target target(@Nullable Target own, int depth) {
        in.check(depth < LONGEST_PARENT_CHAIN, "targets are nested too deep");
        int index = in.below(targets.size() + 1);
        if (index < targets.size()) {
            Target known = targets.get(index);
            if (known == null) {
                throw in.malformed("a target is its own ancestor");
            }
            return known;
        }
        targets.add(null);
        int kind = in.below(SnapshotWriter.UNDER_PARENT + 1);
        Target free = own != null && !targets.contains(own) && SnapshotWriter.kindOf(own, rig) == kind ? own : null;
        Target target = placed(kind, free, depth);
        targets.set(index, target);
        undo.push(target.keep());
        target.hasPosition = in.flag();
        target.hasRotation = in.flag();
        target.position.set(in.number(), in.number(), in.number());
        target.rotation.set(in.number(), in.number(), in.number(), in.number());
        target.positionKeys = in.curve(3);
        target.rotationKeys = in.curve(4);
        return target;
    }

    private Target placed(int kind, @Nullable Target own, int depth) {
        if (kind == SnapshotWriter.UNDER_PARENT) {
            Target parent = target(own == null ? null : own.parent, depth + 1);
            in.check(parent.depth() + 1 < LONGEST_PARENT_CHAIN, "targets are nested too deep");
            return own != null && own.parent == parent ? own : Target.on(parent);
        }
        if (kind == SnapshotWriter.IN_WORLD || kind == SnapshotWriter.IN_CHARACTER) {
            return own != null ? own : kind == SnapshotWriter.IN_WORLD ? Target.inWorld() : Target.inCharacterSpace();
        }
        int joint = in.count();
        if (own != null && own.joint == joint) {
            return own;
        }
        if (kind == SnapshotWriter.ON_OTHER_RIG) {
            throw new InputException("a target is on another rig's bone, and this rig has none like it."
                    + " Name such targets with addTarget, on every machine.");
        }
        return Target.on(rig, Bone.joint(joint));
    }
}
