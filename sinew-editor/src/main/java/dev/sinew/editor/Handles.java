package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Skeleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Finds where the targets of the document stand, and the spaces that their numbers are in. */
final class Handles {
    private static final Skeleton ONE_JOINT = oneJoint();

    /**
     * A target as the document states it.
     *
     * @param name null if it is written inline
     */
    record Source(String id, @Nullable String name, Map<String, Object> target) {}

    private final Stage stage;
    /** Holds each target without its parent, to read its own keys from. */
    private final Rig locals;

    private final Map<String, Target> spaces = new LinkedHashMap<>();
    /** By id: the scene units in one of the target's own. */
    private final Map<String, Float> units = new LinkedHashMap<>();

    private final Goal goal = new Goal();

    Handles(Stage stage, List<Source> sources) {
        this.stage = stage;
        Map<String, Object> unparented = new LinkedHashMap<>();
        for (Source source : sources) {
            Map<String, Object> own = Json.members(source.target());
            try {
                Target space = space(source.name(), own.remove("parent"), own.remove("space"));
                spaces.put(source.id(), inOwnAxes(space, own.remove("axes"), own.remove("origin")));
            } catch (InputException e) {
                // It has no handle. Building the rig has worded this for the user.
                continue;
            }
            Object unit = own.remove("unit");
            units.put(
                    source.id(),
                    stage.rig()
                            .humanoid()
                            .map(body ->
                                    "arm".equals(unit) ? body.armLength() : "leg".equals(unit) ? body.legLength() : 1)
                            .orElse(1f));
            unparented.put(source.id(), own);
        }
        locals = readAll(unparented);
    }

    private Rig readAll(Map<String, Object> targets) {
        try {
            return read(targets);
        } catch (InputException e) {
            targets.entrySet().removeIf(target -> !isSound(target.getValue()));
            spaces.keySet().retainAll(targets.keySet());
            return read(targets);
        }
    }

    private static boolean isSound(Object target) {
        try {
            read(Map.of("target", target));
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private static Rig read(Map<String, Object> targets) {
        return RigDefinition.of(Work.RIG, Map.of("targets", targets, "components", List.of()))
                .newRig(ONE_JOINT);
    }

    private static Skeleton oneJoint() {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("", Skeleton.NONE, 0, 0, 0);
        return builder.build();
    }

    private Target space(@Nullable String ownName, @Nullable Object parent, @Nullable Object space) {
        Rig rig = stage.rig();
        if (parent == null) {
            Target top = "travel".equals(space)
                    ? Target.travelling()
                    : "character".equals(space) ? Target.inCharacterSpace() : Target.inWorld();
            return top.position(0, 0, 0);
        }
        return parent instanceof String name && rig.targets().containsKey(name) && !name.equals(ownName)
                ? rig.target(name)
                : Target.on(rig, Json.bone(parent));
    }

    /** A space that is another target has its axes already. */
    private Target inOwnAxes(Target space, @Nullable Object axes, @Nullable Object origin) {
        if (!"reference".equals(axes) || stage.rig().targets().containsValue(space)) {
            return space;
        }
        List<?> bones = origin instanceof List<?> list ? list : origin == null ? List.of() : List.of(origin);
        return bones.isEmpty()
                ? space.referenceAxes()
                : space.origin(bones.stream().map(Json::bone).toArray(Bone[]::new));
    }

    /** Puts the rig's own target of that name, which has no keys, where the document has it; false if that is no place. */
    boolean moveInRig(Source source) {
        if (!spaces.containsKey(source.id())) {
            return false;
        }
        Target target =
                stage.rig().target(Objects.requireNonNull(source.name())).clear();
        if (locals.target(source.id()).resolve(locals, goal)) {
            target.position(goal.position());
            if (goal.rotationShare() > 0) {
                target.rotation(goal.rotation());
            }
        }
        return true;
    }

    /** By id, at the stage's time: the target's own position and rotation, and its space in the scene. */
    Map<String, Object> locate(float time) {
        locals.time(time);
        Map<String, Object> found = new LinkedHashMap<>();
        spaces.forEach((id, space) -> {
            Vector3f origin = new Vector3f();
            if (stage.locate(space, origin)) {
                float unit = units.getOrDefault(id, 1f);
                Target local = locals.target(id);
                boolean set = local.resolve(locals, goal);
                found.put(
                        id,
                        Json.object(
                                "position", Json.of(set ? goal.position() : new Vector3f()),
                                "rotation", Json.of(set ? goal.rotation() : new Quaternionf()),
                                "origin", Json.of(origin),
                                "turn", Json.of(turn(space)),
                                "axes",
                                        List.of(
                                                axis(space, 0, origin, unit),
                                                axis(space, 1, origin, unit),
                                                axis(space, 2, origin, unit))));
            }
        });
        return found;
    }

    private Quaternionf turn(Target space) {
        Rig rig = stage.rig();
        space.resolve(rig, goal);
        Quaternionf turn = new Quaternionf(goal.rotation());
        return space.followsBoneOf(rig) ? turn : rig.placement().rotationToWorld(turn, turn);
    }

    /** Under a mirror, the axes are not the rotation's. A long arm keeps them exact far from the origin. */
    private float[] axis(Target space, int axis, Vector3fc origin, float unit) {
        Vector3f end = new Vector3f().setComponent(axis, 1 + origin.length());
        stage.locate(Target.on(space).position(end), end);
        return Json.of(end.sub(origin).normalize(unit));
    }
}
