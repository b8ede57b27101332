package dev.sinew.rig;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.Clip;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.internal.SizeLimit;
import dev.sinew.rig.definition.ComponentKinds;
import dev.sinew.rig.definition.GroundData;
import dev.sinew.rig.definition.HumanoidData;
import dev.sinew.rig.definition.HumanoidSource;
import dev.sinew.rig.definition.LimitsData;
import dev.sinew.rig.definition.PlainData;
import dev.sinew.rig.definition.RigSchema;
import dev.sinew.rig.definition.ShapeData;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
            "root",
            "parameters",
            "targets",
            "limitPreset",
            "limits",
            "components");

    private final String source;
    private final Map<String, Object> data;
    private final Value top;
    private final @Nullable Ground ground;
    /** Saves detecting the same skeleton again for each character of a crowd. */
    private volatile @Nullable HumanoidSource lastHumanoid;

    private volatile @Nullable Limits lastLimits;
    private volatile @Nullable BodyShape lastShape;

    private RigDefinition(String source, Map<String, ?> data, Function<String, @Nullable Ground> meshes) {
        this.source = source;
        Map<String, Object> draft = PlainData.copy(data, 0);
        ground = check(Value.draft(draft), meshes);
        this.data = PlainData.freeze(draft);
        top = new Value(this.data, "");
    }

    /** Reads all that can be read without a skeleton, and returns the ground. */
    private static @Nullable Ground check(Value top, Function<String, @Nullable Ground> meshes) {
        checkVersion(top.get("version"));
        top.allowOnly(KEYS);
        HumanoidData.check(top.get("humanoid"));
        if (top.get("shape").isPresent()) {
            ShapeData.read(top.get("shape"));
        }
        LimitsData.check(top);
        Scope scope = new Scope(null);
        scope.read(top);
        List<Value> components = top.get("components").items();
        SizeLimit.COMPONENTS.check(components.size());
        components.forEach(component -> ComponentKinds.read(component, scope));
        if (top.get("root").isPresent()) {
            scope.target(top.get("root"));
        }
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
            return new RigDefinition(source, data, meshes);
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
        return of("rig", data);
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
        try {
            HumanoidSource humanoid = humanoidOf(skeleton);
            Rig rig = new Rig(humanoid).clips(clips).ground(ground).limits(limitsOf(humanoid));
            rig.givenShape = shapeOf(humanoid);
            Scope scope = new Scope(rig);
            scope.read(top);
            scope.parameters.forEach(rig::addParameter);
            scope.targets.forEach(rig::addTarget);
            top.get("components").items().forEach(component -> rig.add(ComponentKinds.read(component, scope)));
            if (top.get("root").isPresent()) {
                Target root = scope.target(top.get("root"));
                top.get("root").here(() -> rig.root(root));
            }
            return rig;
        } catch (InputException e) {
            throw e.at(source);
        }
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
