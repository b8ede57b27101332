package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.bend.Bend;
import dev.sinew.clip.Player;
import dev.sinew.clip.Property;
import dev.sinew.editor.guide.AimGuides;
import dev.sinew.editor.guide.Guide;
import dev.sinew.editor.guide.LimitGuides;
import dev.sinew.gaze.Aim;
import dev.sinew.hand.HandPose;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.limb.LimbIk;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Status;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/** One version of the page's document, built into a rig. A rig that does not build plays the clip without IK. */
final class Preview {
    private Work work;
    private Handles handles;
    private final Model model;
    private final Playback playback;
    private final Player player;
    private final @Nullable String problem;

    private Preview(
            Work work, Model model, RigDefinition definition, List<Handles.Source> sources, @Nullable String problem) {
        this.work = work;
        this.model = model;
        this.problem = problem;
        ModelBaker baker = work.baker(model).rig(definition);
        // A clip's times do not depend on the rig, and asking without it saves building it twice for each move of a
        // drag.
        playback = new Playback(baker.stage(), (model.clips().isEmpty() ? baker : work.baker(model)).times());
        handles = new Handles(playback.stage(), sources);
        player = new Player(Work.clipOf(model, work.clip()));
    }

    /** Builds a preview, with whatever the last one, if any, has that is still good. */
    static Preview of(Library library, Work work, List<Handles.Source> handles, @Nullable Preview last) {
        Model model = last != null && last.hasModelOf(work) ? last.model : work.keyedModel(library);
        try {
            return new Preview(work, model, work.definition(library), handles, null);
        } catch (InputException e) {
            RigDefinition none = RigDefinition.of(Work.RIG, Map.of("components", List.of()));
            return new Preview(work, model, none, List.of(), e.getMessage());
        }
    }

    /**
     * Becomes a draft of the next version without building a rig, if all that differs is where named targets with no
     * keys stand. Most moves of a drag are that.
     */
    boolean moveTargets(Work next, List<Handles.Source> sources) {
        List<String> moved = problem == null ? next.targetsMovedSince(work) : List.of();
        List<Handles.Source> found = sources.stream()
                .filter(source -> source.name() != null && moved.contains(source.name()))
                .toList();
        if (moved.isEmpty() || found.size() != moved.size()) {
            return false;
        }
        try {
            handles = new Handles(playback.stage(), sources);
        } catch (InputException e) {
            // Building the rig will word this for the user.
            return false;
        }
        found.forEach(handles::moveInRig);
        work = next;
        playback.forget();
        return true;
    }

    private boolean hasModelOf(Work other) {
        return work.model().equals(other.model())
                && work.boneKeys().equals(other.boneKeys())
                && Objects.equals(work.duration(), other.duration());
    }

    /** What does not change with time. */
    Map<String, Object> setup() {
        Rig rig = playback.stage().rig();
        return Json.object(
                "problem", problem,
                "times", playback.times().toArray(),
                "clipLength", player.clip().duration(),
                "slots", ModelInfo.slots(rig.humanoid()),
                "runOrder",
                        rig.runOrder().stream().map(rig.components()::indexOf).toList(),
                "limited",
                        IntStream.range(0, rig.skeleton().jointCount())
                                .filter(rig.limits()::has)
                                .toArray(),
                "warnings", rig.warnings());
    }

    Map<String, Object> frame(PoseSocket.Request request) {
        playback.seek(request.time(), request.draft());
        Stage stage = playback.stage();
        Map<String, Float> parameters = new LinkedHashMap<>();
        stage.rig().parameters().forEach((name, parameter) -> parameters.put(name, parameter.valueAt(request.time())));
        List<Guide> guides = new ArrayList<>();
        if (!request.fk()) {
            guides.addAll(playback.probes().guides());
            guides.addAll(aimGuides(stage));
        }
        for (int joint = 0; joint < model.skeleton().jointCount(); joint++) {
            if (request.limits() || Objects.equals(request.joint(), joint)) {
                guides.addAll(LimitGuides.of(
                        stage.rig().limits(), request.fk() ? stage.animatedPose() : stage.solvedPose(), joint));
            }
        }
        return Json.object(
                "time", request.time(),
                "before", Json.of(stage.animatedPose()),
                "after", Json.of(stage.solvedPose()),
                "statuses",
                        stage.rig().components().stream().map(Preview::status).toList(),
                "handles", handles.locate(request.time()),
                "parameters", parameters,
                "guides", guides,
                "bone", bone(request));
    }

    private List<Guide> aimGuides(Stage stage) {
        List<Guide> guides = new ArrayList<>();
        List<Component<?>> components = stage.rig().components();
        for (int i = 0; i < components.size(); i++) {
            if (components.get(i) instanceof Aim aim && aim.status().state() == Status.State.ACTIVE) {
                Map<String, Object> fields = work.component(i);
                Object bone = Objects.requireNonNull(fields.get("bone"));
                AimGuides drawn =
                        new AimGuides(stage, aim, Json.bone(bone), Json.bone(fields.getOrDefault("base", bone)));
                guides.addAll(drawn.draw(
                        Json.direction(fields.get("plane")),
                        !fields.getOrDefault("correction", "none").equals("none")));
            }
        }
        return guides;
    }

    /** The selected joint as the clip has it, before the character is placed. */
    private @Nullable Map<String, Object> bone(PoseSocket.Request request) {
        Integer joint = request.joint();
        if (joint == null || joint < 0 || joint >= model.skeleton().jointCount()) {
            return null;
        }
        Pose pose = player.seek(request.time()).sample(new Pose(model.skeleton()));
        return Json.object(
                "joint", joint,
                "rotation", Json.of(pose.rotation(joint, new Quaternionf())),
                "keys",
                        player.clip()
                                .curve(joint, Property.ROTATION)
                                .map(curve -> curve.times().toArray())
                                .orElse(new float[0]));
    }

    private static Map<String, Object> status(Component<?> component) {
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
        } else if (component instanceof Aim aim) {
            result.put("boneLength", aim.boneLength());
        } else if (component instanceof Bend bend) {
            result.put("axes", Json.of(bend.axes()));
        } else if (component instanceof HandPose hand) {
            hand.found()
                    .ifPresent(found -> result.put(
                            "fingers",
                            found.fingers().stream()
                                    .map(finger -> finger.name().toLowerCase(Locale.ROOT))
                                    .toList()));
        }
        return result;
    }
}
