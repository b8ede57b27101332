package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.clip.Player;
import dev.sinew.hand.HandPose;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Model;
import dev.sinew.limb.LimbIk;
import dev.sinew.motion.Stage;
import dev.sinew.motion.StarterRig;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import java.util.List;
import java.util.Objects;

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
    private final Player player;

    Tools(Library library, Request request) {
        this.request = request;
        Work work = request.work();
        Model model = work.keyedModel(library);
        Stage stage = work.baker(model).rig(work.definition(library)).stage();
        stage.stepTo(request.time());
        rig = stage.rig();
        player = new Player(Work.clipOf(model, work.clip())).seek(request.time());
    }

    Object run(String tool) {
        return switch (tool) {
            case "starterRig" ->
                StarterRig.of(rig.humanoid().orElseGet(() -> Humanoid.detect(rig.skeleton())), animated())
                        .data();
            case "makeTargetAndPole" -> written(component(LimbIk.class).makeTargetAndPole(poseWithoutComponent()));
            case "keepTipRotation" -> written(component(LimbIk.class).keepTipRotation(poseWithoutComponent()));
            case "useAsStraight" -> written(component(HandPose.class).useAsStraight(poseWithoutComponent()));
            case "keyIk" -> BoneKey.differences(animated(), solved());
            case "limit" -> limit();
            default -> throw new InputException("no tool \"" + tool + "\"");
        };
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
        return player.sample(new Pose(rig.skeleton()));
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
        int index = request.index();
        if (index < 0
                || index >= rig.components().size()
                || !kind.isInstance(rig.components().get(index))) {
            throw new InputException("this tool is not for component " + index);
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
