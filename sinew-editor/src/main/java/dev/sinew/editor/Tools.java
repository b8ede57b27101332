package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.clip.BoneLayer;
import dev.sinew.clip.Player;
import dev.sinew.hand.HandPose;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.limb.LimbIk;
import dev.sinew.motion.StarterRig;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The one-press tools that need a pose. Each answers with a piece of the document, which the page puts in. */
final class Tools {
    /**
     * What a tool works on.
     *
     * @param index of a component or of a joint, as the tool has it
     */
    record Request(Work work, float time, int index) {
        Request {
            Objects.requireNonNull(work, "work");
        }
    }

    private final Request request;
    private final Rig rig;
    private final List<Integer> indices;
    private final Player player;
    private final Playback playback;

    Tools(Library library, Request request) {
        this.request = request;
        Work work = FormerWork.upgrade(request.work(), library);
        Model model = library.clips().onShow(work);
        UsableRig usable = new UsableRig(library, work, model);
        indices = usable.indices;
        playback = new Playback(usable.stage, usable.times);
        playback.seek(request.time(), false);
        rig = usable.stage.rig();
        player = new Player(work.clipIn(model)).seek(request.time());
    }

    Object run(String tool) {
        return switch (tool) {
            case "starterRig" ->
                StarterRig.of(rig.humanoid().orElseGet(() -> Humanoid.detect(rig.skeleton())), animated())
                        .data();
            case "makeTargetAndPole" -> written(component(LimbIk.class).makeTargetAndPole(poseWithoutComponent()));
            case "keepTipRotation" -> written(component(LimbIk.class).keepTipRotation(poseWithoutComponent()));
            case "useAsStraight" -> written(component(HandPose.class).useAsStraight(poseWithoutComponent()));
            case "keyIk" -> localsOnShow();
            case "holdPose" -> offsetsOnShow();
            case "clipLength" -> player.clip().duration();
            case "shape" -> shape();
            case "limit" -> limit();
            default -> throw new InputException("no tool \"" + tool + "\"");
        };
    }

    /**
     * The joints that a key of the whole pose must hold: all that any component may move. One that is at rest now is
     * keyed too, or a later key would change it here.
     */
    private IntStream heldJoints() {
        return rig.components().stream()
                .filter(Component::isEnabled)
                .flatMapToInt(component -> IntStream.of(component.movedJoints()))
                .distinct()
                .sorted();
    }

    private Map<Integer, Object> localsOnShow() {
        float[] locals = onShow().locals();
        return heldJoints()
                .boxed()
                .collect(Collectors.toMap(
                        joint -> joint,
                        joint -> Arrays.copyOfRange(locals, joint * Pose.STRIDE, (joint + 1) * Pose.STRIDE)));
    }

    private Map<Integer, Object> offsetsOnShow() {
        Pose played = player.sample(new Pose(rig.skeleton())), shown = onShow();
        return heldJoints()
                .boxed()
                .collect(Collectors.toMap(
                        joint -> joint, joint -> Json.of(BoneLayer.Key.between(request.time(), joint, played, shown))));
    }

    /** The solved pose as the page shows it, without the placement that the stage wrote into its top joints. */
    private Pose onShow() {
        Pose pose = animated(),
                before = playback.stage().animatedPose(),
                after = playback.stage().solvedPose();
        for (int joint : heldJoints().toArray()) {
            Quaternionf unplace = pose.rotation(joint, new Quaternionf())
                    .mul(before.rotation(joint, new Quaternionf()).conjugate());
            Vector3f moved = after.translation(joint, new Vector3f()).sub(before.translation(joint, new Vector3f()));
            pose.setTranslation(joint, unplace.transform(moved).add(pose.translation(joint, new Vector3f())))
                    .setRotation(joint, unplace.mul(after.rotation(joint, new Quaternionf())))
                    .setScale(joint, after.scale(joint, new Vector3f()));
        }
        return pose;
    }

    private Object shape() {
        BodyShape shape = rig.shape().orElseThrow(() -> new InputException("only a humanoid has a shape"));
        return Objects.requireNonNull(
                RigDefinition.of(new Rig(shape.humanoid()).shape(shape)).data().get("shape"));
    }

    /** The limit that a joint has now, perhaps by the preset, as a rig file would state it. */
    private Object limit() {
        int joint = request.index();
        if (joint < 0 || joint >= rig.skeleton().jointCount() || !rig.limits().has(joint)) {
            throw new InputException("joint " + joint + " has no limit");
        }
        Limits only = Limits.builder(rig.skeleton())
                .set(joint, rig.limits().get(joint).orElseThrow())
                .build();
        Object limits =
                RigDefinition.of(new Rig(rig.skeleton()).limits(only)).data().get("limits");
        return Json.members(limits).values().iterator().next();
    }

    private Pose animated() {
        return playback.stage().layer().apply(request.time(), player.sample(new Pose(rig.skeleton())));
    }

    /** In the character's own space, and fully settled. */
    private Pose solved() {
        rig.reset();
        return rig.solve(animated(), 0, new Pose(rig.skeleton()));
    }

    private Pose poseWithoutComponent() {
        Component<?> component = component(Component.class);
        component.enabled(false);
        return solved();
    }

    private <C> C component(Class<C> kind) {
        int index = indices.indexOf(request.index());
        if (index < 0 || !kind.isInstance(rig.components().get(index))) {
            throw new InputException("this tool is not for component " + request.index());
        }
        return kind.cast(rig.components().get(index));
    }

    /** The component as a rig file would state it; the page takes the fields that the tool sets. */
    private Object written(Component<?> component) {
        List<?> all =
                (List<?>) Objects.requireNonNull(RigDefinition.of(rig).data().get("components"));
        return all.get(rig.components().indexOf(component));
    }
}
