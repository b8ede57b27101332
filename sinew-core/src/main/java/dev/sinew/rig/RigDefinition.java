package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.BoneLayer;
import dev.sinew.clip.Clip;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.internal.SizeLimit;
import dev.sinew.internal.Spelling;
import dev.sinew.rig.definition.ClipsData;
import dev.sinew.rig.definition.ComponentKinds;
import dev.sinew.rig.definition.GroundData;
import dev.sinew.rig.definition.HumanoidData;
import dev.sinew.rig.definition.HumanoidSource;
import dev.sinew.rig.definition.LimitsData;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.rig.definition.PlatformData;
import dev.sinew.rig.definition.RigSchema;
import dev.sinew.rig.definition.ShapeData;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a rig file says, checked as far as it can be without a skeleton. It is immutable, so threads can share it, and
 * makes any number of independent rigs.
 */
public final class RigDefinition {
    /** The newest version of the rig file that this library reads, and the one that it writes. */
    @Internal
    public static final int VERSION = 1;

    private static final List<String> KEYS = List.of(
            "$schema",
            "version",
            "humanoid",
            "shape",
            "ground",
            "platforms",
            "root",
            "parameters",
            "targets",
            "clips",
            "limitPreset",
            "limits",
            "components");

    private final String source;
    private final Map<String, Object> data;
    private final Value top;
    /** The entry of "clips" that is in force. */
    private final @Nullable Value clip;

    private final @Nullable Ground ground;
    /** Saves detecting the same skeleton again for each character of a crowd. */
    private volatile @Nullable HumanoidSource lastHumanoid;

    private volatile @Nullable Limits lastLimits;
    private volatile @Nullable BodyShape lastShape;

    /** While a rig is being copied, its components, whose kinds need not be listed. Otherwise empty. */
    private final List<Component<?>> originals;

    private RigDefinition(
            String source,
            Map<String, ?> data,
            Function<String, @Nullable Ground> meshes,
            List<Component<?>> originals) {
        this.source = source;
        this.originals = originals;
        Map<String, Object> draft = PlainData.copy(data, 0);
        ground = check(Value.draft(draft), meshes);
        this.data = PlainData.freeze(draft);
        top = new Value(this.data, "");
        clip = null;
    }

    private RigDefinition(RigDefinition whole, @Nullable Value clip) {
        source = whole.source;
        originals = whole.originals;
        data = whole.data;
        top = whole.top;
        ground = whole.ground;
        lastHumanoid = whole.lastHumanoid;
        lastLimits = whole.lastLimits;
        lastShape = whole.lastShape;
        this.clip = clip;
    }

    /** Reads all that can be read without a skeleton, and returns the ground. */
    private @Nullable Ground check(Value top, Function<String, @Nullable Ground> meshes) {
        checkVersion(top.get("version"));
        top.allowOnly(KEYS);
        HumanoidData.check(top.get("humanoid"));
        if (top.get("shape").isPresent()) {
            ShapeData.read(top.get("shape"));
        }
        LimitsData.check(top);
        Scope scope = new Scope(null);
        scope.read(top, null);
        for (Value clip : top.get("clips").members().values()) {
            ClipsData.check(clip);
            new Scope(null).read(top, clip);
        }
        List<Value> components = top.get("components").items();
        SizeLimit.COMPONENTS.check(components.size());
        for (int i = 0; i < components.size(); i++) {
            component(i, components.get(i), scope);
        }
        if (top.get("root").isPresent()) {
            scope.target(top.get("root"));
        }
        PlatformData.join(null, top.get("platforms"), scope, () -> 0);
        return GroundData.read(top.get("ground"), meshes);
    }

    /**
     * A definition from a rig file's content as plain data: maps, lists, numbers, strings and booleans.
     *
     * @param source how errors name it, such as the file's name
     * @param meshes gives the ground for the file name in {@code "ground": {"mesh": ...}}, or null to go without
     */
    @Internal
    public static RigDefinition of(String source, Map<String, ?> data, Function<String, @Nullable Ground> meshes) {
        try {
            return new RigDefinition(source, data, meshes, List.of());
        } catch (InputException e) {
            throw e.at(source);
        }
    }

    /** A definition from plain data, which goes without a mesh ground. */
    public static RigDefinition of(String source, Map<String, ?> data) {
        return of(source, data, file -> null);
    }

    /**
     * The settings, targets and parameters that a rig has now. Its ground and what depends on time are left out.
     *
     * @throws InputException if a component's class is not listed as a provider of {@link Component}
     */
    public static RigDefinition of(Rig rig) {
        rig.components().forEach(ComponentKinds::requireListed);
        return of("rig", describe(rig));
    }

    /** The same, for {@link Rig#copy} alone. */
    static RigDefinition toCopy(Rig rig) {
        return new RigDefinition("rig", describe(rig), file -> null, rig.components());
    }

    private static Map<String, Object> describe(Rig rig) {
        Scope scope = new Scope(rig);

        List<Map<String, Object>> components = rig.components().stream()
                .map(component -> ComponentKinds.write(component, scope))
                .toList();
        Target root = rig.root();
        Object rootData = root == null ? null : scope.write(root);
        Map<String, Object> targets = new LinkedHashMap<>();
        // Describing a target may name its parent, which adds another.
        while (targets.size() < scope.targets.size()) {
            new LinkedHashMap<>(scope.targets)
                    .forEach((name, target) -> targets.putIfAbsent(name, scope.describe(target)));
        }
        Map<String, Object> parameters = new LinkedHashMap<>();
        scope.parameters.forEach((name, parameter) -> parameters.put(name, scope.describe(parameter)));
        Map<String, Object> data = PlainData.object(
                "version", VERSION,
                "humanoid", rig.humanoid().map(HumanoidData::write).orElse(null),
                "root", rootData,
                "parameters", parameters,
                "targets", targets);
        data.putAll(LimitsData.write(rig));
        data.put("components", components);
        if (rig.givenShape != null) {
            data.put("shape", ShapeData.write(rig.givenShape));
        }
        data.values().removeIf(Map.of()::equals);
        return data;
    }

    /** The JSON Schema of rig files, with every kind of component that is installed, as plain data. */
    @Internal
    public static Map<String, Object> schema() {
        return PlainData.freeze(PlainData.copy(RigSchema.build(), 0));
    }

    /** The content as plain data, which cannot be changed. */
    public Map<String, Object> data() {
        return data;
    }

    /** The names under "clips", in the file's order. */
    public List<String> clipNames() {
        return List.copyOf(top.get("clips").members().keySet());
    }

    /**
     * The definition as it is while a clip plays: the rigs that it makes have that clip's targets and parameters, and
     * {@link #boneLayer} and {@link #duration} are that clip's. A name that "clips" lacks gives the rig's own. Its {@link
     * #data} is still the whole file's.
     */
    public RigDefinition forClip(String name) {
        Map<String, Value> clips = top.get("clips").members();
        Value chosen = clips.get(Spelling.asKnown(name, clips.keySet()));
        return chosen == null && clip == null ? this : new RigDefinition(this, chosen);
    }

    /** The seconds that are baked of the clip that was chosen by {@link #forClip}, if the file says. */
    public OptionalDouble duration() {
        return clip == null ? OptionalDouble.empty() : ClipsData.duration(clip);
    }

    /** The bone keys of the clip that was chosen by {@link #forClip}. They go on the clip's pose, before the rig solves. */
    public BoneLayer boneLayer(Skeleton skeleton) {
        try {
            return clip == null ? BoneLayer.NONE : ClipsData.layer(clip, humanoidOf(skeleton));
        } catch (InputException e) {
            throw e.at(source);
        }
    }

    /**
     * Switches a rig that this file made to a clip's targets and parameters. Those that any clip replaces are set, to
     * this clip's or else to the rig's own; all others stay as the program has them. This allocates.
     *
     * @throws InputException if such a target has another parent or space in this clip, which is fixed once a rig is
     *     made. The rig is then unchanged.
     */
    public void switchClip(Rig rig, String name) {
        Rig wanted = forClip(name).newRig(rig.skeleton(), rig.clips());
        List<String> targets = replaced("targets"), parameters = replaced("parameters");
        for (String target : targets) {
            if (!anchor(rig, target).equals(anchor(wanted, target))) {
                throw new InputException(source + ": the target \"" + target + "\" has another parent or space in \""
                        + name + "\". Make that clip a rig of its own, with forClip.");
            }
        }
        targets.forEach(
                target -> rig.target(target).restore(wanted.target(target).state()));
        parameters.forEach(parameter -> rig.parameter(parameter).copy(wanted.parameter(parameter)));
    }

    private List<String> replaced(String section) {
        return top.get("clips").members().values().stream()
                .flatMap(entry -> entry.get(section).members().keySet().stream())
                .distinct()
                .toList();
    }

    private static Map<String, Object> anchor(Rig rig, String target) {
        Map<String, Object> fields = new Scope(rig).describe(rig.target(target));
        fields.keySet().retainAll(List.of("parent", "space"));
        return fields;
    }

    /** The skeleton's humanoid map with this definition's corrections, if it has one. */
    public Optional<Humanoid> humanoid(Skeleton skeleton) {
        try {
            return humanoidOf(skeleton).get();
        } catch (InputException e) {
            throw e.at(source);
        }
    }

    /** The shape that this definition holds, if any, on the skeleton's humanoid. */
    public Optional<BodyShape> shape(Skeleton skeleton) {
        try {
            return Optional.ofNullable(shapeOf(humanoidOf(skeleton)));
        } catch (InputException e) {
            throw e.at(source);
        }
    }

    /**
     * Makes a rig for a skeleton.
     *
     * @throws InputException if a bone is missing or a component does not fit, naming the place in the definition
     */
    public Rig newRig(Skeleton skeleton) {
        return newRig(skeleton, List.of());
    }

    /** Makes a rig whose components may name these clips. */
    public Rig newRig(Skeleton skeleton, List<Clip> clips) {
        return newRig(skeleton, clips, null);
    }

    /** @param model a rig that this definition made, whose components are replicated; null to read them */
    Rig newRig(Skeleton skeleton, List<Clip> clips, @Nullable Rig model) {
        try {
            HumanoidSource humanoid = humanoidOf(skeleton);
            Rig rig = new Rig(humanoid).clips(clips).limits(limitsOf(humanoid));
            rig.givenShape = shapeOf(humanoid);
            Scope scope = new Scope(rig);
            scope.read(top, clip);
            rig.ground(PlatformData.join(ground, top.get("platforms"), scope, rig::time));
            scope.parameters.forEach(rig::addParameter);
            scope.targets.forEach(rig::addTarget);
            List<Value> components = top.get("components").items();
            for (int i = 0; i < components.size(); i++) {
                if (model == null) {
                    rig.add(component(i, components.get(i), scope));
                } else {
                    rig.addLike(model.components().get(i), components.get(i), scope);
                }
            }
            if (top.get("root").isPresent()) {
                Target root = scope.target(top.get("root"));
                top.get("root").here(() -> rig.root(root));
            }
            return rig;
        } catch (InputException e) {
            throw e.at(source);
        }
    }

    private Component<?> component(int index, Value value, Scope scope) {
        if (originals.isEmpty()) {
            return ComponentKinds.read(value, scope);
        }
        Component<?> component = originals.get(index).newBlank();
        RigParts.read(component, value, scope);
        return component;
    }

    private HumanoidSource humanoidOf(Skeleton skeleton) {
        HumanoidSource humanoid = lastHumanoid;
        if (humanoid == null || humanoid.skeleton != skeleton) {
            humanoid = HumanoidData.read(top.get("humanoid"), skeleton);
            lastHumanoid = humanoid;
        }
        return humanoid;
    }

    private @Nullable BodyShape shapeOf(HumanoidSource humanoid) {
        BodyShape shape = lastShape;
        if (top.get("shape").isPresent() && (shape == null || shape.humanoid().skeleton() != humanoid.skeleton)) {
            shape = ShapeData.read(top.get("shape"), humanoid.get());
            lastShape = shape;
        }
        return shape;
    }

    private Limits limitsOf(HumanoidSource humanoid) {
        Limits limits = lastLimits;
        if (limits == null || limits.skeleton() != humanoid.skeleton) {
            limits = LimitsData.read(top, humanoid);
            lastLimits = limits;
        }
        return limits;
    }

    private static void checkVersion(Value version) {
        if (version.isPresent() && (version.integer() < 1 || version.integer() > VERSION)) {
            throw version.error("this Sinew reads version " + VERSION + ", not " + version.integer()
                    + (version.integer() > VERSION ? ". Use a newer Sinew." : ""));
        }
    }
}
