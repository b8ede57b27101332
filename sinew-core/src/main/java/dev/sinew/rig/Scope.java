package dev.sinew.rig;

import dev.sinew.clip.Curve;
import dev.sinew.humanoid.Slot;
import dev.sinew.internal.SizeLimit;
import dev.sinew.internal.Spelling;
import dev.sinew.rig.definition.ClipsData;
import dev.sinew.rig.definition.KeysData;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.rig.definition.TargetAxes;
import dev.sinew.rig.definition.TargetSpace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/** The targets and parameters that a definition names, while it is being read or written. */
public final class Scope {
    private static final List<String> TARGET_KEYS =
            List.of("position", "rotation", "keys", "interpolation", "parent", "space", "axes", "unit", "origin");

    final Map<String, Target> targets = new LinkedHashMap<>();
    final Map<String, Parameter> parameters = new LinkedHashMap<>();
    /** Null while a definition is only being checked, when bones cannot be looked up. */
    private final @Nullable Rig rig;

    private Map<String, Value> declared = Map.of();
    private final Set<String> beingRead = new HashSet<>();
    private int depth;

    Scope(@Nullable Rig rig) {
        this.rig = rig;
        if (rig != null) {
            targets.putAll(rig.targets());
            parameters.putAll(rig.parameters());
        }
    }

    /** A target by name, inline, as [x, y, z], or a bone that stands for one. */
    public Target target(Value value) {
        if (value.isList()) {
            return Target.inWorld().position(value.vector());
        }
        if (value.isText() && declared.containsKey(asDeclared(value))) {
            return named(asDeclared(value), value);
        }
        if (value.isText() || (value.isObject() && value.get("joint").isPresent())) {
            return onBone(value).rotation(new Quaternionf());
        }
        if (!value.isObject()) {
            throw value.expected("a target: a name, an object or [x, y, z]");
        }
        return readTarget(value, "");
    }

    /** The parameter that {@code name} names. */
    Parameter parameter(Value name) {
        String text = name.text();
        return name.here(() -> Spelling.lookUp("parameter", text, parameters));
    }

    /** A target's name, or the object that describes it. */
    public Object write(Target target) {
        return nameIn(targets, target).map(Object.class::cast).orElseGet(() -> describe(target));
    }

    /** A parameter's name; one that has none is named after {@code hint}. */
    String nameOf(Parameter parameter, String hint) {
        return nameIn(parameters, parameter).orElseGet(() -> {
            String name = hint;
            for (int suffix = 2; parameters.containsKey(name); suffix++) {
                name = hint + suffix;
            }
            parameters.put(name, parameter);
            return name;
        });
    }

    /** Reads a definition's targets and parameters, with those of one of its clips, if any, in their place. */
    void read(Value definition, @Nullable Value clip) {
        Map<String, Value> numbers = ClipsData.inputs(definition, clip, "parameters");
        declared = ClipsData.inputs(definition, clip, "targets");
        SizeLimit.NAMED_INPUTS.check(numbers.size() + declared.size());
        numbers.forEach((name, value) -> parameters.put(name, readParameter(value)));
        declared.forEach(this::named);
        // Parents were made before their children; put them back in the file's order.
        declared.keySet().forEach(name -> targets.put(name, targets.remove(name)));
    }

    private Parameter readParameter(Value value) {
        if (value.isNumber()) {
            return new Parameter(value.number());
        }
        if (!value.isObject()) {
            throw value.expected("a number, or an object with \"keys\"");
        }
        KeysData.check(value.allowOnly(List.of("keys", "interpolation")), List.of("value"));
        return new Parameter(0).keys(Objects.requireNonNull(KeysData.read(value, "value", 1, this)));
    }

    private Target named(String name, Value usedAt) {
        Target target = targets.get(name);
        if (target == null) {
            if (!beingRead.add(name)) {
                throw usedAt.error("the target \"" + name + "\" is its own ancestor");
            }
            Value value = Objects.requireNonNull(declared.get(name));
            target = value.isList() ? target(value) : readTarget(value, name);
            targets.put(name, target);
        }
        return target;
    }

    private Target readTarget(Value value, String ownName) {
        Target target = emptyTarget(value.allowOnly(TARGET_KEYS), ownName);
        readMeasure(value, target);
        if (value.get("position").isPresent()) {
            target.position(value.get("position").vector());
        }
        if (value.get("rotation").isPresent()) {
            target.rotation(value.get("rotation").rotation());
        }
        if (value.get("keys").isPresent()) {
            KeysData.check(value, List.of("position", "rotation"));
            Optional.ofNullable(KeysData.read(value, "position", 3, this)).ifPresent(target::keys);
            Optional.ofNullable(KeysData.read(value, "rotation", 4, this)).ifPresent(target::keys);
        }
        return target;
    }

    private void readMeasure(Value value, Target target) {
        Value axes = value.get("axes"), unit = value.get("unit"), origin = value.get("origin");
        if (axes.isPresent() && TargetAxes.FORM.read(axes, this) == TargetAxes.REFERENCE) {
            target.referenceAxes();
        }
        if (unit.isPresent()) {
            target.unit(TargetAxes.UNIT.read(unit, this));
            if (rig != null
                    && target.measure.unit() != Target.Unit.SCENE
                    && rig.humanoid().isEmpty()) {
                throw unit.error("the skeleton is no humanoid, so it has no " + unit.text() + " to measure by");
            }
        }
        if (origin.isPresent()) {
            if (!target.measure.referenceAxes() || !value.get("parent").isPresent() || target.parent != null) {
                throw origin.error("only a target whose parent is a bone, with \"axes\": \"reference\", has an origin");
            }
            Bone[] bones = (origin.isList() ? origin.items() : List.of(origin))
                    .stream().map(Bone::read).toArray(Bone[]::new);
            if (rig != null) {
                origin.here(() -> target.origin(bones));
            }
        }
    }

    private void describeMeasure(Target target, Map<String, Object> data) {
        if (target.measure.referenceAxes()) {
            data.put("axes", TargetAxes.FORM.write(TargetAxes.REFERENCE, this));
        }
        if (target.measure.unit() != Target.Unit.SCENE) {
            data.put("unit", TargetAxes.UNIT.write(target.measure.unit(), this));
        }
        List<Bone> origin = target.originBones.isEmpty()
                ? target.measure.origin().stream().map(Bone::joint).toList()
                : target.originBones;
        if (!origin.isEmpty()) {
            data.put("origin", origin.stream().map(Bone::write).toList());
        }
    }

    private Target emptyTarget(Value value, String ownName) {
        Value parent = value.get("parent");
        Value space = value.get("space");
        if (!parent.isPresent()) {
            return switch (space.isPresent() ? TargetSpace.FORM.read(space, this) : TargetSpace.WORLD) {
                case WORLD -> Target.inWorld();
                case CHARACTER -> Target.inCharacterSpace();
                case TRAVEL -> Target.travelling();
            };
        }
        if (space.isPresent()) {
            throw space.error("a target with a parent is in its parent's space; leave out one of the two");
        }
        // A target may have the name of the bone that it rides on.
        if (!parent.isText()
                || !declared.containsKey(asDeclared(parent))
                || asDeclared(parent).equals(ownName)) {
            return onBone(parent);
        }
        if (rig != null && isBone(rig, parent.text())) {
            rig.noteOddity(parent.path() + ": \"" + parent.text()
                    + "\" is both a target and a bone, and the target is used. To follow the bone, rename the target.");
        }
        if (++depth > SizeLimit.TARGET_DEPTH.most()) {
            throw parent.error(SizeLimit.TARGET_DEPTH.refusal(depth));
        }
        Target above = named(asDeclared(parent), parent);
        depth--;
        // Parents that were listed first have been read already, and were not counted above.
        if (above.depth() >= SizeLimit.TARGET_DEPTH.most()) {
            throw parent.error(SizeLimit.TARGET_DEPTH.refusal(above.depth() + 1));
        }
        return Target.on(above);
    }

    private String asDeclared(Value name) {
        return Spelling.asKnown(name.text(), declared.keySet());
    }

    private static boolean isBone(Rig rig, String name) {
        return !rig.skeleton().find(name).isEmpty()
                || Slot.named(name)
                        .flatMap(slot -> rig.humanoid().filter(body -> body.has(slot)))
                        .isPresent();
    }

    private Target onBone(Value value) {
        Bone bone = Bone.read(value);
        Rig owner = rig;
        if (owner == null) {
            return Target.inCharacterSpace();
        }
        if (value.isText() && owner.skeleton().find(value.text()).isEmpty()) {
            List<String> known = new ArrayList<>(declared.keySet());
            List<String> bones = Bone.knownNames(owner.skeleton(), owner.humanoid());
            // In another case, a slot's name may as well be a misspelt target's.
            String slot = Bone.slot(value.text(), owner.skeleton())
                    .map(Slot::key)
                    .filter(key -> known.stream().noneMatch(key::equalsIgnoreCase))
                    .orElse(value.text());
            if (!bones.contains(slot)
                    && Bone.standIn(Slot.named(slot).orElse(null), owner.humanoid())
                            .isEmpty()) {
                known.addAll(bones);
                throw value.error(
                        "no target or bone \"" + value.text() + "\"." + Spelling.suggestion(value.text(), known));
            }
        }
        return value.here(() -> Target.on(owner, bone));
    }

    Map<String, Object> describe(Target target) {
        Map<String, Object> data = new LinkedHashMap<>();
        if (target.parent != null) {
            data.put("parent", nameOf(target.parent));
        } else if (target.bone != null && target.owner == rig) {
            boolean shadowed = targets.containsKey(target.bone.toString());
            data.put("parent", (shadowed ? Bone.joint(target.joint) : target.bone).write());
        } else if (target.bone != null) {
            // Another rig's bone is no part of this definition: the program sets such a target.
            return data;
        } else if (target.inCharacterSpace) {
            data.put("space", target.travels ? "travel" : "character");
        }
        describeMeasure(target, data);
        SortedMap<Float, Map<String, Object>> keys = new TreeMap<>();
        describePart(
                "position",
                target.hasPosition && target.position.isFinite() ? PlainData.list(target.position) : null,
                target.positionKeys,
                keys,
                data);
        describePart(
                "rotation",
                target.hasRotation ? PlainData.list(target.rotation) : null,
                target.rotationKeys,
                keys,
                data);
        return data;
    }

    Object describe(Parameter parameter) {
        Map<String, Object> data = new LinkedHashMap<>();
        describePart("value", null, parameter.curve(), new TreeMap<>(), data);
        return data.isEmpty() ? PlainData.number(parameter.valueAt(0)) : data;
    }

    private void describePart(
            String field,
            @Nullable Object fixed,
            @Nullable Curve curve,
            SortedMap<Float, Map<String, Object>> keys,
            Map<String, Object> data) {
        if (curve != null) {
            KeysData.write(curve, field, keys, data, this);
        } else if (fixed != null) {
            data.put(field, fixed);
        }
    }

    private String nameOf(Target target) {
        return nameIn(targets, target).orElseGet(() -> {
            int suffix = 1;
            while (targets.containsKey("target" + suffix)) {
                suffix++;
            }
            targets.put("target" + suffix, target);
            return "target" + suffix;
        });
    }

    private static <T> Optional<String> nameIn(Map<String, T> named, T value) {
        return named.entrySet().stream()
                .filter(entry -> entry.getValue().equals(value))
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
