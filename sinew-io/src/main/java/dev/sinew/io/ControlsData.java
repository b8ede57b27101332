package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.body.BodyGoals;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.internal.Spelling;
import dev.sinew.math.Trig;
import dev.sinew.retarget.Controls;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Reads a map file's "controls". Angles there are degrees. */
final class ControlsData {
    private static final List<String> KEYS = List.of("armSpacing", "stanceWidth", "turns", "effectors");
    private static final List<String> EFFECTOR_KEYS = List.of("reachT", "reachR", "pull", "resist");
    private static final List<String> EFFECTORS =
            BodyGoals.EFFECTORS.stream().map(Slot::key).toList();

    private ControlsData() {}

    static Controls read(Object data, Skeleton skeleton, Optional<Humanoid> body) {
        Map<String, Object> given = object(data, KEYS);
        Controls controls = Controls.NONE
                .withArmSpacing(Trig.radians(number(given, "armSpacing")))
                .withStanceWidth(number(given, "stanceWidth"));
        for (Map.Entry<String, Object> turn : members(given, "turns", List.of()).entrySet()) {
            Controls before = controls;
            controls = BoneMap.at(
                    "turns." + turn.getKey(),
                    () -> before.withTurn(joint(turn.getKey(), skeleton, body), angles(turn.getValue())));
        }
        for (Map.Entry<String, Object> effector :
                members(given, "effectors", EFFECTORS).entrySet()) {
            Controls before = controls;
            Slot slot = Slot.named(effector.getKey()).orElseThrow();
            controls = BoneMap.at("effectors." + slot.key(), () -> {
                Map<String, Object> shares = object(effector.getValue(), EFFECTOR_KEYS);
                return before.withReach(slot, number(shares, "reachT"), number(shares, "reachR"))
                        .withPull(slot, number(shares, "pull"))
                        .withResist(slot, number(shares, "resist"));
            });
        }
        return controls;
    }

    private static Map<String, Object> members(Map<String, Object> parent, String key, List<String> keys) {
        return BoneMap.at(key, () -> object(parent.getOrDefault(key, Map.of()), keys));
    }

    /** With no keys listed, any are allowed. */
    private static Map<String, Object> object(@Nullable Object value, List<String> keys) {
        if (!(value instanceof Map<?, ?> map)) {
            throw new InputException("expected an object, but found " + value);
        }
        Map<String, Object> members = BoneMap.inUsualCase(map, keys);
        for (String key : members.keySet()) {
            if (!keys.isEmpty() && !keys.contains(key)) {
                throw new InputException("unknown key \"" + key + "\"." + Spelling.suggestion(key, keys));
            }
        }
        return members;
    }

    private static float number(Map<String, Object> object, String key) {
        if (object.getOrDefault(key, 0) instanceof Number number) {
            return number.floatValue();
        }
        Object found = object.get(key);
        throw new InputException(
                key + ": expected a number, but found " + (found instanceof String ? "\"" + found + "\"" : found));
    }

    private static int joint(String bone, Skeleton skeleton, Optional<Humanoid> body) {
        return Slot.named(bone)
                .flatMap(slot -> body.filter(found -> found.has(slot)).map(found -> found.joint(slot)))
                .orElseGet(() -> skeleton.joint(bone));
    }

    private static Vector3f angles(@Nullable Object value) {
        return BoneMap.vector(value)
                .orElseThrow(() -> new InputException("expected degrees about [left, up, forward], but found " + value))
                .mul(Trig.radians(1));
    }
}
