package dev.sinew.rig.definition;

import static dev.sinew.rig.definition.PlainData.object;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Value;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.BodyPart;
import dev.sinew.shape.parts.Capsule;
import dev.sinew.shape.parts.Hull;
import dev.sinew.shape.parts.Profile;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.shape.parts.Sphere;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A definition's "shape": the parts of a {@link BodyShape}, each in the space of its slot's joint. */
public final class ShapeData {
    private static final List<String> KEYS = List.of("capsules", "spheres", "hulls");
    private static final List<String> CAPSULE_KEYS = List.of("slot", "start", "end", "front", "radius");
    private static final List<String> SPHERE_KEYS = List.of("slot", "center", "radius", "held");
    private static final List<String> PARTS =
            Arrays.stream(BodyPart.values()).map(part -> part.key).toList();

    /** Every frame looks at all of them. */
    private static final int MOST_SPHERES = 200, MOST_POINTS = 500;

    private ShapeData() {}

    public static ShapeParts read(Value shape) {
        shape.allowOnly(KEYS);
        Map<BodyPart, Capsule> capsules = new EnumMap<>(BodyPart.class);
        Value given = shape.get("capsules");
        (given.isPresent() ? given.allowOnly(PARTS) : given)
                .members()
                .forEach((key, capsule) -> capsules.put(BodyPart.values()[PARTS.indexOf(key)], capsule(capsule)));
        List<Sphere> spheres = items(shape.get("spheres"), MOST_SPHERES).stream()
                .map(sphere -> new Sphere(
                        slot(sphere.allowOnly(SPHERE_KEYS).get("slot")),
                        sphere.get("center").vector(),
                        radius(sphere.get("radius")),
                        sphere.get("held").isPresent() && sphere.get("held").flag()))
                .toList();
        List<Hull> hulls = new ArrayList<>();
        Value points = shape.get("hulls");
        (points.isPresent() ? points.allowOnly(HumanoidData.SLOTS) : points)
                .members()
                .forEach((key, hull) -> hulls.add(new Hull(
                        Slot.named(key).orElseThrow(),
                        items(hull, MOST_POINTS).stream().map(Value::vector).toList())));
        return new ShapeParts(capsules, spheres, hulls);
    }

    /** The shape on a body, which must have every slot that it names. */
    public static BodyShape read(Value shape, Optional<Humanoid> humanoid) {
        Humanoid body =
                humanoid.orElseThrow(() -> shape.error("only a humanoid has a shape, and this skeleton is none"));
        ShapeParts parts = read(shape);
        Stream.of(
                        parts.capsules().values().stream().map(Capsule::slot),
                        parts.spheres().stream().map(Sphere::slot),
                        parts.hulls().stream().map(hull -> hull.slot))
                .flatMap(slots -> slots)
                .filter(slot -> !body.has(slot))
                .findFirst()
                .ifPresent(slot -> {
                    throw shape.error("this character has no " + slot.key() + ". Was the shape fitted to another?");
                });
        return BodyShape.of(body, parts);
    }

    private static Capsule capsule(Value capsule) {
        Value radius = capsule.allowOnly(CAPSULE_KEYS).get("radius");
        Profile profile;
        if (radius.isList()) {
            List<Value> rows = radius.items();
            if (rows.size() != Profile.ROWS
                    || rows.stream().anyMatch(row -> row.items().size() != Profile.COLUMNS)) {
                throw radius.expected("a number, or " + Profile.ROWS + " rows of " + Profile.COLUMNS + " numbers");
            }
            List<Value> all = rows.stream().flatMap(row -> row.items().stream()).toList();
            profile = new Profile(Filters.of(all.size(), i -> radius(all.get(i))));
        } else {
            profile = Profile.elliptical(radius(radius), radius(radius), 1);
        }
        return new Capsule(
                slot(capsule.get("slot")),
                capsule.get("start").vector(),
                capsule.get("end").vector(),
                capsule.get("front").isPresent() ? capsule.get("front").vector() : new Vector3f(),
                profile);
    }

    private static List<Value> items(Value list, int most) {
        List<Value> items = list.isPresent() ? list.items() : List.of();
        if (items.size() > most) {
            throw list.error("it has " + items.size() + " items; the most is " + most);
        }
        return items;
    }

    private static Slot slot(Value slot) {
        return Slot.named(slot.keyword(HumanoidData.SLOTS)).orElseThrow();
    }

    private static float radius(Value radius) {
        if (!(radius.number() > 0)) {
            throw radius.error("a radius must be above 0, not " + radius.number());
        }
        return radius.number();
    }

    public static Map<String, Object> write(BodyShape shape) {
        ShapeParts parts = shape.parts();
        Map<String, Object> capsules = new LinkedHashMap<>(), hulls = new LinkedHashMap<>();
        parts.capsules()
                .forEach((part, capsule) -> capsules.put(
                        part.key,
                        object(
                                "slot", capsule.slot().key(),
                                "start", list(capsule.start()),
                                "end", list(capsule.end()),
                                "front", list(capsule.front()),
                                "radius", rows(capsule.profile()))));
        parts.hulls()
                .forEach(hull -> hulls.put(
                        hull.slot.key(),
                        IntStream.range(0, hull.size())
                                .mapToObj(i -> list(hull.point(i, new Vector3f())))
                                .toList()));
        List<Map<String, Object>> spheres = parts.spheres().stream()
                .map(sphere -> object(
                        "slot", sphere.slot().key(),
                        "center", list(sphere.centre()),
                        "radius", sphere.radius(),
                        "held", sphere.held() ? true : null))
                .toList();
        return object("capsules", capsules, "spheres", spheres, "hulls", hulls);
    }

    private static List<Float> list(Vector3fc point) {
        return List.of(point.x(), point.y(), point.z());
    }

    private static List<List<Float>> rows(Profile profile) {
        return IntStream.range(0, Profile.ROWS)
                .mapToObj(row -> IntStream.range(0, Profile.COLUMNS)
                        .mapToObj(column -> profile.radius(row, column))
                        .toList())
                .toList();
    }

    static Map<String, Object> schema() {
        Map<String, Object> slot = object("enum", HumanoidData.SLOTS), point = RigSchema.numbers(3);
        Map<String, Object> radius = object("type", "number", "exclusiveMinimum", 0);
        Map<String, Object> radii = RigSchema.anyOf(radius, RigSchema.listOf(RigSchema.listOf(radius)));
        Map<String, Object> capsules = RigSchema.mapOf(RigSchema.closedObject(
                object("slot", slot, "start", point, "end", point, "front", point, "radius", radii),
                "slot",
                "start",
                "end",
                "radius"));
        capsules.put("propertyNames", object("enum", PARTS));
        Map<String, Object> hulls = RigSchema.mapOf(RigSchema.listOf(point));
        hulls.put("propertyNames", slot);
        Map<String, Object> sphere = RigSchema.closedObject(
                object("slot", slot, "center", point, "radius", radius, "held", RigSchema.type("boolean")),
                "slot",
                "center",
                "radius");
        return RigSchema.closedObject(
                object("capsules", capsules, "spheres", RigSchema.listOf(sphere), "hulls", hulls));
    }
}
