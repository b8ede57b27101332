package dev.sinew.rig.wire;

import dev.sinew.InputException;
import dev.sinew.clip.Curve;
import dev.sinew.math.internal.SavedState;
import dev.sinew.rig.Bone;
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
import dev.sinew.rig.ValueSetting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Applies what a {@link SnapshotWriter} wrote, and takes all of it back if any is wrong. */
public final class SnapshotReader {
    private static final int LONGEST_PARENT_CHAIN = 200;

    private final Rig rig;
    private final WireReader in;
    private final Scope scope;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Parameter> parameters = new ArrayList<>();
    /** An entry is null while its parents are being read. */
    private final List<@Nullable Target> targets = new ArrayList<>();

    private boolean alone;

    public SnapshotReader(Rig rig, WireReader in) {
        this.rig = rig;
        this.in = in;
        scope = RigParts.scope(rig);
    }

    /** For a rig that stands alone: a target that was on another rig's bone comes back not set. */
    public SnapshotReader withoutOtherRigs() {
        alone = true;
        return this;
    }

    public List<String> restore() {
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
        Map<String, Setting> left = RigParts.leaves(component);
        left.entrySet().removeIf(entry -> DefinitionHash.covers(entry.getKey(), entry.getValue()));
        for (int count = in.length(); count > 0; count--) {
            String path = in.text();
            Setting setting = left.remove(path);
            if (setting == null) {
                throw RigParts.settings(component).error("no setting \"" + path + "\". Was it saved by a newer Sinew?");
            }
            if (setting instanceof ListSetting<?> list) {
                in.check(in.count() == SnapshotWriter.LIST, path + " is not a list");
                left.keySet().removeAll(list.leaves().keySet());
                undo.push(list.resize(in.count()));
                left.putAll(list.leaves());
            } else {
                setting(path, setting);
            }
        }
        left.values().forEach(this::toDefault);
        in.check(RigParts.restoreFade(component, in.state()), "a fade is impossible");
        int version = in.count();
        if (!RigParts.restoreOwnState(component, version, in.state())) {
            warnings.add(component + " was saved by another release: it keeps its fades, but settles afresh");
        }
    }

    private void setting(String path, Setting setting) {
        int kind = in.count();
        if (kind == SnapshotWriter.TARGET && setting instanceof TargetSetting target) {
            Target to = use(target, target.orNull());
            undo.push(RigParts.point(target, to, use(target, RigParts.previous(target))));
            in.check(RigParts.restoreChange(target, in.state()), "a change of target is impossible");
        } else if (kind == SnapshotWriter.NUMBER && setting instanceof NumberSetting number) {
            undo.push(RigParts.keep(number));
            number.set(in.number());
        } else if (kind == SnapshotWriter.PARAMETER && setting instanceof NumberSetting number) {
            undo.push(RigParts.keep(number));
            number.follow(parameter(RigParts.parameter(number)));
        } else if (kind == SnapshotWriter.VALUE && setting instanceof ValueSetting<?> value) {
            change(value, in.data(0));
        } else {
            throw in.malformed(path + " has the wrong kind of value");
        }
    }

    private void toDefault(Setting setting) {
        if (setting instanceof TargetSetting target) {
            undo.push(RigParts.point(target, null, null));
            RigParts.finishChange(target);
        } else if (setting instanceof NumberSetting number) {
            undo.push(RigParts.keep(number));
            number.clear();
        } else if (setting instanceof ValueSetting<?> value) {
            change(value, null);
        } else if (setting instanceof ListSetting<?> list) {
            undo.push(list.resize(0));
        }
    }

    private <T> void change(ValueSetting<T> setting, @Nullable Object data) {
        T old = setting.orNull();
        if (!Objects.equals(RigParts.write(setting, scope), data)) {
            if (data == null) {
                setting.set(null);
            } else {
                RigParts.read(setting, data, scope);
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
        undo.push(RigParts.keep(parameter));
        parameters.add(parameter);
        Curve keys = in.curve(1);
        return keys != null ? parameter.keys(keys) : parameter.set(in.number());
    }

    /** The program may hold on to a target that has no name, so the saved one is matched to it where that can be told. */
    private @Nullable Target use(TargetSetting setting, @Nullable Target present) {
        if (!in.flag()) {
            return null;
        }
        Target first = RigParts.first(setting);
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
        int written = in.below(2 * SnapshotWriter.MEASURED), kind = written % SnapshotWriter.MEASURED;
        Target free = own != null && !targets.contains(own) && SnapshotWriter.kindOf(RigParts.anchor(own), rig) == kind
                ? own
                : null;
        boolean lost = alone && kind == SnapshotWriter.ON_OTHER_RIG;
        Target target = lost ? standIn(own) : placed(kind, free, depth);
        targets.set(index, target);
        boolean hasPosition = in.flag(), hasRotation = in.flag();
        Vector3f position = new Vector3f(in.number(), in.number(), in.number());
        Quaternionf rotation = new Quaternionf(in.number(), in.number(), in.number(), in.number());
        Curve positionKeys = in.curve(3), rotationKeys = in.curve(4);
        TargetMeasure measure = written == kind ? TargetMeasure.PLAIN : measure(target, lost);
        if (lost) {
            return target;
        }
        undo.push(RigParts.restore(
                target,
                new TargetState(hasPosition, hasRotation, position, rotation, positionKeys, rotationKeys, measure)));
        return target;
    }

    private Target standIn(@Nullable Target own) {
        in.count();
        return own != null && !targets.contains(own) ? own : Target.inWorld();
    }

    private TargetMeasure measure(Target target, boolean lost) {
        boolean referenceAxes = in.flag();
        Target.Unit unit = SnapshotWriter.UNITS.get(in.below(SnapshotWriter.UNITS.size()));
        Rig owner = RigParts.anchor(target).owner();
        List<Integer> origin = new ArrayList<>();
        for (int count = in.length(); count > 0; count--) {
            origin.add(
                    lost
                            ? in.count()
                            : in.below(owner == null ? 0 : owner.skeleton().jointCount()));
        }
        return new TargetMeasure(referenceAxes, unit, List.copyOf(origin));
    }

    private Target placed(int kind, @Nullable Target own, int depth) {
        if (kind == SnapshotWriter.UNDER_PARENT) {
            Target parent = target(own == null ? null : RigParts.anchor(own).parent(), depth + 1);
            in.check(RigParts.anchor(parent).depth() + 1 < LONGEST_PARENT_CHAIN, "targets are nested too deep");
            return own != null && RigParts.anchor(own).parent() == parent ? own : Target.on(parent);
        }
        if (kind == SnapshotWriter.IN_WORLD || kind == SnapshotWriter.IN_CHARACTER) {
            return own != null ? own : kind == SnapshotWriter.IN_WORLD ? Target.inWorld() : Target.inCharacterSpace();
        }
        int joint = in.count();
        if (own != null && RigParts.anchor(own).joint() == joint) {
            return own;
        }
        if (kind == SnapshotWriter.ON_OTHER_RIG) {
            throw new InputException("a target is on another rig's bone, and this rig has none like it."
                    + " Name such targets with addTarget, on every machine.");
        }
        return Target.on(rig, Bone.joint(joint));
    }
}
