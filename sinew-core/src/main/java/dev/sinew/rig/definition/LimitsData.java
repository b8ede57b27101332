package dev.sinew.rig.definition;

import static dev.sinew.rig.definition.PlainData.object;
import static dev.sinew.rig.definition.PlainData.reference;
import static dev.sinew.rig.definition.RigSchema.numbers;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Form;
import dev.sinew.rig.Forms;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Value;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A definition's "limitPreset", and its "limits", from bone to limit, each of which replaces the preset's. */
public final class LimitsData {
    private enum Preset {
        NONE,
        HUMANOID
    }

    private static final Form<Preset> PRESET = Forms.choice(Preset.class);
    private static final List<String> KEYS =
            List.of("hinge", "range", "play", "cone", "twist", "soft", "stiffness", "along", "across", "center");

    private LimitsData() {}

    public static void check(Value top) {
        isHumanoid(top);
        top.get("limits").members().values().forEach(LimitsData::readLimit);
    }

    public static Limits read(Value top, HumanoidSource humanoid) {
        Skeleton skeleton = humanoid.skeleton;
        Limits.Builder limits = Limits.builder(skeleton);
        if (isHumanoid(top)) {
            Humanoid body =
                    top.get("limitPreset").here(() -> humanoid.get().orElseGet(() -> Humanoid.detect(skeleton)));
            limits = Limits.humanoid(body).toBuilder();
        }
        Limits.Builder all = limits;
        Map<Integer, String> seen = new HashMap<>();
        top.get("limits").members().forEach((key, value) -> {
            int joint = value.here(() -> RigParts.resolve(bone(key, skeleton), skeleton, humanoid::get));
            String other = seen.put(joint, key);
            if (other != null) {
                throw value.error("\"" + other + "\" is the same joint, and has a limit already. Keep one of them.");
            }
            JointLimit limit = readLimit(value);
            value.here(() -> all.set(joint, limit));
        });
        return all.build();
    }

    /** A key cannot be an object, so "#12" stands for a joint's index. */
    static Bone bone(String key, Skeleton skeleton) {
        return key.matches("#\\d{1,9}") && skeleton.find(key).isEmpty()
                ? Bone.joint(Integer.parseInt(key.substring(1)))
                : Bone.of(key);
    }

    private static boolean isHumanoid(Value top) {
        Value preset = top.get("limitPreset");
        return preset.isPresent() && PRESET.read(preset, RigParts.scope(null)) == Preset.HUMANOID;
    }

    private static JointLimit readLimit(Value value) {
        JointLimit limit = shape(value.allowOnly(KEYS));
        limit = with(limit, value.get("twist"), (so, twist) -> {
            float[] range = angles(twist, "[least, most] in degrees");
            return so.withTwist(range[0], range[1]);
        });
        limit = with(limit, value.get("play"), (so, play) -> so.withPlay(Trig.radians(play.number())));
        limit = with(limit, value.get("soft"), (so, soft) -> so.withSoft(Trig.radians(soft.number())));
        limit = with(limit, value.get("stiffness"), (so, stiffness) -> so.withStiffness(stiffness.number()));
        limit = with(limit, value.get("along"), (so, axis) -> so.withAlong(axis.vector()));
        limit = with(limit, value.get("across"), (so, axis) -> so.withAcross(axis.vector()));
        limit = with(limit, value.get("center"), (so, turn) -> so.withCenter(turn.rotation()));
        return value.here(limit::check);
    }

    private static JointLimit shape(Value value) {
        Value hinge = value.get("hinge"), range = value.get("range"), cone = value.get("cone");
        if (hinge.isPresent()) {
            if (cone.isPresent()) {
                throw cone.error("a joint is a hinge or has a cone, not both. For a loose hinge, give it \"play\".");
            }
            float[] ends =
                    range.isPresent() ? angles(range, "[least, most] in degrees") : new float[] {-Trig.PI, Trig.PI};
            return JointLimit.hinge(hinge.vector(), ends[0], ends[1]);
        }
        if (range.isPresent()) {
            throw range.error("a range needs a \"hinge\" axis");
        }
        if (!cone.isPresent()) {
            return JointLimit.FREE;
        }
        if (cone.isNumber()) {
            return JointLimit.cone(Trig.radians(cone.number()));
        }
        float[] angles = angles(cone, "an angle in degrees, or two for an ellipse");
        return JointLimit.cone(angles[0], angles[1]);
    }

    private static JointLimit with(JointLimit limit, Value value, BiFunction<JointLimit, Value, JointLimit> change) {
        return value.isPresent() ? change.apply(limit, value) : limit;
    }

    private static float[] angles(Value value, String form) {
        float[] degrees = value.numbers(2, form);
        return new float[] {Trig.radians(degrees[0]), Trig.radians(degrees[1])};
    }

    /** Both keys: the preset and what differs from it, if that is shorter than the limits one by one. */
    public static Map<String, Object> write(Rig rig) {
        Limits limits = rig.limits();
        if (limits.isEmpty()) {
            return Map.of();
        }
        Map<String, Object> plain = differences(rig, Limits.none(rig.skeleton()));
        return rig.humanoid()
                .map(body -> differences(rig, Limits.humanoid(body)))
                .filter(changes -> changes.size() < plain.size())
                .map(changes -> object("limitPreset", "humanoid", "limits", changes))
                .orElseGet(() -> object("limits", plain));
    }

    private static Map<String, Object> differences(Rig rig, Limits base) {
        Map<String, Object> data = new LinkedHashMap<>();
        IntStream.range(0, rig.skeleton().jointCount())
                .filter(joint -> !rig.limits().get(joint).equals(base.get(joint)))
                .forEach(joint ->
                        data.put(key(rig, joint), write(rig.limits().get(joint).orElse(JointLimit.FREE))));
        return data;
    }

    private static String key(Rig rig, int joint) {
        Optional<Humanoid> body = rig.humanoid();
        Slot slot = body.map(found -> found.slotOf(joint)).orElse(null);
        if (slot != null) {
            return slot.key();
        }
        Skeleton skeleton = rig.skeleton();
        for (String key : List.of(skeleton.name(joint), skeleton.path(joint))) {
            boolean isSlot = body.isPresent() && Slot.named(key).isPresent();
            if (!isSlot && !key.isEmpty() && skeleton.find(key).equals(List.of(joint))) {
                return key;
            }
        }
        return "#" + joint;
    }

    private static Map<String, Object> write(JointLimit limit) {
        boolean isHinge = limit.hinge().isPresent();
        float usualTwist = isHinge ? 0 : Trig.PI;
        boolean hasTwist = limit.minTwist() != -usualTwist || limit.maxTwist() != usualTwist;
        return object(
                "hinge",
                limit.hinge().map(PlainData::list).orElse(null),
                "range",
                isHinge ? List.of(degrees(limit.min()), degrees(limit.max())) : null,
                "play",
                limit.play() > 0 ? degrees(limit.play()) : null,
                "cone",
                cone(limit),
                "twist",
                hasTwist ? List.of(degrees(limit.minTwist()), degrees(limit.maxTwist())) : null,
                "soft",
                limit.soft() > 0 ? degrees(limit.soft()) : null,
                "stiffness",
                limit.stiffness() > 0 ? PlainData.number(limit.stiffness()) : null,
                "along",
                limit.along().map(PlainData::list).orElse(null),
                "across",
                limit.across().map(PlainData::list).orElse(null),
                "center",
                limit.center().map(PlainData::list).orElse(null));
    }

    private static @Nullable Object cone(JointLimit limit) {
        if (limit.firstCone() != limit.secondCone()) {
            return List.of(degrees(limit.firstCone()), degrees(limit.secondCone()));
        }
        return limit.firstCone() < Trig.PI ? degrees(limit.firstCone()) : null;
    }

    private static Object degrees(float radians) {
        return PlainData.number(PlainData.shortestDegrees(radians));
    }

    static Map<String, Object> presetSchema() {
        return PRESET.schema();
    }

    static Map<String, Object> schema() {
        Map<String, Object> limit = RigSchema.closedObject(object(
                "hinge", reference("vector"),
                "range", numbers(2),
                "play", upTo(80),
                "cone", RigSchema.anyOf(upTo(180), numbers(2)),
                "twist", numbers(2),
                "soft", upTo(180),
                "stiffness", upTo(1),
                "along", reference("vector"),
                "across", reference("vector"),
                "center", reference("rotation")));
        limit.put("dependentRequired", object("range", List.of("hinge")));
        return RigSchema.mapOf(limit);
    }

    private static Map<String, Object> upTo(int most) {
        return object("type", "number", "minimum", 0, "maximum", most);
    }
}
