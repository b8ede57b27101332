package dev.sinew.editor;

import dev.sinew.bend.Bend;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.Aim;
import dev.sinew.hand.Finger;
import dev.sinew.hand.HandPose;
import dev.sinew.limb.LimbIk;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Component;
import dev.sinew.rig.Status;
import dev.sinew.rig.Target;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How each component of the document fared in the last solve, with what its inspector needs besides. */
final class Statuses {
    private Statuses() {}

    static List<Map<String, Object>> of(UsableRig usable, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> {
                    int built = usable.indices.indexOf(index);
                    return built < 0
                            ? broken(usable.faults.getOrDefault(index, "the rig does not build"))
                            : of(
                                    usable.stage.rig().components().get(built),
                                    usable.work.component(built),
                                    usable.stage);
                })
                .toList();
    }

    private static Map<String, Object> broken(String reason) {
        return Json.object("state", "broken", "reason", reason, "weight", 0, "joints", List.of());
    }

    /** Under "auto" are the values of fields that have no fixed default. */
    private static Map<String, Object> of(Component<?> component, Map<String, Object> fields, Stage stage) {
        Status status = component.status();
        Map<String, Object> result = Json.object(
                "state", status.state().name().toLowerCase(Locale.ROOT),
                "reason", status.reason(),
                "error", status.error(),
                "reached", status.reached(),
                "iterations", status.iterations(),
                "weight", component.weight(),
                "joints", component.movedJoints());
        if (component instanceof LimbIk limb) {
            result.put("reach", limb.reach());
            // A sleeping limb is shown as other components leave it.
            limb.restingPole(limb.weight() == 0 ? stage.solvedPose() : stage.animatedPose())
                    .ifPresent(pole -> result.put("pole", Json.of(pole)));
            result.put(
                    "auto",
                    Map.of(
                            "rotationWeight",
                            limb.target().filter(Target::hasRotation).isPresent() ? 1 : 0));
        } else if (component instanceof Aim aim) {
            result.put("boneLength", aim.boneLength());
            result.put("auto", Map.of("optimalDistance", aim.boneLength()));
        } else if (component instanceof Bend bend) {
            result.put("axes", Json.of(bend.axes()));
        } else if (component instanceof FootPlacement) {
            result.put("auto", Map.of("bodyTilt", Json.items(fields.get("feet")).size() > 2 ? 1 : 0));
        } else if (component instanceof HandPose hand) {
            hand.found()
                    .ifPresent(found -> result.put(
                            "fingers",
                            found.fingers().stream().map(Statuses::key).toList()));
            result.put("auto", Arrays.stream(Finger.values()).collect(Collectors.toMap(Statuses::key, hand::curl)));
        }
        return result;
    }

    private static String key(Finger finger) {
        return finger.name().toLowerCase(Locale.ROOT);
    }
}
