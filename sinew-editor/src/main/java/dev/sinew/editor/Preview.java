package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.clip.BoneLayer;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.clip.Property;
import dev.sinew.editor.guide.AimGuides;
import dev.sinew.editor.guide.ChainGuides;
import dev.sinew.editor.guide.Guide;
import dev.sinew.editor.guide.LimitGuides;
import dev.sinew.editor.guide.ShapeGuides;
import dev.sinew.editor.guide.TwoLinkSteps;
import dev.sinew.gaze.Aim;
import dev.sinew.io.Model;
import dev.sinew.limb.LimbIk;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Status;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** One version of the page's document, built into a rig and played. */
final class Preview {
    /** With the targets of the clip on show. */
    private Work work;

    private Handles handles;
    private final Clips.Edited clips;
    private final Clips.@Nullable Retargeted retargeted;
    private final UsableRig usable;
    private final Playback playback;
    private final Player player;
    private final BoneLayer layer;

    private Preview(Library library, Work whole, List<Handles.Source> sources) {
        List<String> problems = new ArrayList<>();
        Work playable = playable(library, whole, problems);
        clips = library.clips().edited(playable);
        retargeted = library.clips().retargeted(playable).orElse(null);
        Model model = clips.model();
        work = whole.withTargetsOf(whole.entryName(model));
        usable = new UsableRig(library, work, model);
        usable.problems.addAll(0, problems);
        playback = new Playback(usable.stage, usable.times);
        handles = new Handles(usable.stage, sources);
        player = new Player(work.clipIn(model));
        layer = usable.stage.layer();
    }

    static Preview of(Library library, Work work, List<Handles.Source> handles) {
        return new Preview(library, FormerWork.upgrade(work, library), handles);
    }

    /** The work, if its clip can be made. Otherwise the clip plays unedited or, failing that, as the rest pose. */
    private static Work playable(Library library, Work work, List<String> problems) {
        List<AddedClip> empty = work.added().stream()
                .map(added -> AddedClip.generated(added.name(), null, Map.of()))
                .toList();
        for (Work attempt : List.of(work, work.withClips(work.added(), Map.of()))) {
            try {
                library.clips().edited(attempt);
                return attempt;
            } catch (InputException e) {
                if (problems.isEmpty()) {
                    problems.add(String.valueOf(e.getMessage()));
                }
            }
        }
        return work.withClips(empty, Map.of());
    }

    /**
     * Becomes a draft of the next version without building a rig, if all that differs is where named targets with no
     * keys stand. Most moves of a drag are that.
     */
    boolean moveTargets(Work whole, List<Handles.Source> sources) {
        Work next = whole.withTargetsOf(work.entryName(clips.model()));
        List<String> moved = usable.problems.isEmpty() ? next.targetsMovedSince(work) : List.of();
        List<Handles.Source> found = sources.stream()
                .filter(source -> source.name() != null && moved.contains(source.name()))
                .toList();
        if (moved.isEmpty() || found.size() != moved.size()) {
            return false;
        }
        handles = new Handles(playback.stage(), sources);
        if (!found.stream().allMatch(handles::moveInRig)) {
            return false;
        }
        work = next;
        playback.forget();
        return true;
    }

    /** The id of the model. */
    String model() {
        return work.model();
    }

    /** What does not change with time. */
    Map<String, Object> setup() {
        Rig rig = playback.stage().rig();
        return Json.object(
                "problem", usable.problems.isEmpty() ? null : String.join("\n", usable.problems),
                "faults", usable.faults,
                "times", playback.times().toArray(),
                "clipLength", player.clip().duration(),
                "sourceFloor", retargeted == null ? null : retargeted.floor(),
                "sourceLength", clips.length(),
                "sourceStart", clips.start(),
                "sourceScale", retargeted == null ? null : retargeted.scale(),
                "slots", ModelInfo.slots(rig.humanoid()),
                "runOrder",
                        Stream.concat(
                                        rig.runOrder().stream()
                                                .map(rig.components()::indexOf)
                                                .map(usable.indices::get),
                                        usable.faults.keySet().stream())
                                .toList(),
                "limited",
                        IntStream.range(0, rig.skeleton().jointCount())
                                .filter(rig.limits()::has)
                                .toArray(),
                "warnings",
                        Stream.concat(clips.warnings().stream(), rig.warnings().stream())
                                .toList());
    }

    Map<String, Object> frame(PoseSocket.Request request) {
        playback.seek(request.time(), request.draft());
        Stage stage = playback.stage();
        Map<String, Float> parameters = new LinkedHashMap<>();
        stage.rig().parameters().forEach((name, parameter) -> parameters.put(name, parameter.valueAt(request.time())));
        player.seek(request.time());
        Optional<TwoLinkSteps> steps = twoLinkSteps(request.steps());
        List<Guide> guides = guides(request);
        steps.ifPresent(found -> guides.addAll(found.guides()));
        return Json.object(
                "time", request.time(),
                "before", Json.of(stage.animatedPose()),
                "after", Json.of(stage.solvedPose()),
                "source", sourcePose(),
                "statuses",
                        Statuses.of(
                                usable, Json.items(work.rig().get("components")).size()),
                "handles", handles.locate(request.time()),
                "parameters", parameters,
                "guides", guides,
                "steps", steps.map(TwoLinkSteps::numbers).orElse(null),
                "bone", bone(request));
    }

    private List<Guide> guides(PoseSocket.Request request) {
        Stage stage = playback.stage();
        Pose shown = request.fk() ? stage.animatedPose() : stage.solvedPose();
        List<Guide> guides = new ArrayList<>();
        if (!request.fk()) {
            guides.addAll(playback.probes().guides());
            guides.addAll(aimGuides(stage));
            guides.addAll(ChainGuides.of(stage));
        }
        for (int joint = 0; joint < shown.skeleton().jointCount(); joint++) {
            if (request.limits() || Objects.equals(request.joint(), joint)) {
                guides.addAll(LimitGuides.of(stage.rig().limits(), shown, joint));
            }
        }
        if (request.shape()) {
            stage.rig().shape().ifPresent(shape -> guides.addAll(ShapeGuides.of(shape, shown)));
        }
        return guides;
    }

    private byte @Nullable [] sourcePose() {
        if (retargeted == null) {
            return null;
        }
        Clip source = retargeted.source();
        return Json.of(source.sample(retargeted.start() + clips.start() + player.time(), new Pose(source.skeleton())));
    }

    private Optional<TwoLinkSteps> twoLinkSteps(@Nullable Integer component) {
        Stage stage = playback.stage();
        int index = usable.indices.indexOf(component);
        Vector3f goal = new Vector3f();
        if (index < 0
                || !(stage.rig().components().get(index) instanceof LimbIk limb)
                || limb.target().filter(target -> stage.locate(target, goal)).isEmpty()) {
            return Optional.empty();
        }
        return Optional.ofNullable(usable.work.component(index).get("tip"))
                .map(tip -> new TwoLinkSteps(stage.animatedPose(), stage.rig().joint(Json.bone(tip)), goal));
    }

    private List<Guide> aimGuides(Stage stage) {
        List<Guide> guides = new ArrayList<>();
        List<Component<?>> components = stage.rig().components();
        for (int i = 0; i < components.size(); i++) {
            if (components.get(i) instanceof Aim aim && aim.status().state() == Status.State.ACTIVE) {
                Map<String, Object> fields = usable.work.component(i);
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

    /** The selected joint before the character is placed: as the clip has it, and with its keys. */
    private @Nullable Map<String, Object> bone(PoseSocket.Request request) {
        Skeleton skeleton = clips.model().skeleton();
        Integer joint = request.joint();
        if (joint == null || joint < 0 || joint >= skeleton.jointCount()) {
            return null;
        }
        Pose played = player.sample(new Pose(skeleton)),
                keyed = layer.apply(request.time(), new Pose(skeleton).set(played));
        return Json.object(
                "joint", joint,
                "played", Json.of(played.rotation(joint, new Quaternionf())),
                "rotation", Json.of(keyed.rotation(joint, new Quaternionf())),
                "offset", Json.of(BoneLayer.Key.between(request.time(), joint, played, keyed)),
                "keys",
                        player.clip()
                                .curve(joint, Property.ROTATION)
                                .map(curve -> curve.times().toArray())
                                .orElse(new float[0]));
    }
}
