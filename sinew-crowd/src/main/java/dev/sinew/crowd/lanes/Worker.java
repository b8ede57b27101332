package dev.sinew.crowd.lanes;

import dev.sinew.clip.Clip;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDriver;
import dev.sinew.solver.internal.GazePlanner;
import dev.sinew.solver.internal.LimbPlanner;
import dev.sinew.solver.internal.Planner;
import dev.sinew.solver.internal.StillPlanner;
import java.util.function.Function;

/** One thread's way through a block's frame, with all the scratch that it takes. */
final class Worker {
    final LaneSkin skin = new LaneSkin();

    private final Tools tools;
    private final LanePose pose;
    private final Sampler sampler;
    /** One for each component of the crowd's definition. */
    private final Stage[] stages;
    /** For components that a character has beyond those. */
    private final Stage extra;

    Worker(Tree tree, Rig template, Function<Clip, LaneClip> clips) {
        tools = new Tools(tree);
        pose = new LanePose(tree);
        sampler = new Sampler(tree, pose, clips);
        extra = new Stage(tools);
        stages = template.runOrder().stream().map(this::stageFor).toArray(Stage[]::new);
    }

    private Stage stageFor(Component<?> component) {
        Planner planner = RigDriver.planner(component);
        if (planner instanceof LimbPlanner limbs && limbs.limbs() > 0) {
            return new LimbStage(tools, limbs);
        }
        if (planner instanceof StillPlanner) {
            return new StillStage(tools, component.movedJoints());
        }
        return planner instanceof GazePlanner gaze && GazeStage.suits(gaze)
                ? new GazeStage(tools, gaze.solver())
                : extra;
    }

    @SuppressWarnings("ReferenceEquality")
    void update(LaneBlock block) {
        pose.open(block.poses);
        sampler.play(block);
        tools.singles().forget();
        tools.goals().readPlacements(block);
        Component<?>[][] components = block.components;
        int most = stages.length;
        for (int lane = 0; lane < block.count(); lane++) {
            Component<?>[] ordered = RigDriver.tick(block.rig(lane), block.owed(lane));
            // Storing a reference costs a write barrier.
            if (components[lane] != ordered) {
                components[lane] = ordered;
            }
            most = Math.max(most, ordered.length);
        }
        for (int place = 0; place < most; place++) {
            stage(place).run(block, pose, components, place);
        }
        tools.kinematics().update(pose, tools.tree().byDepth);
        block.poses.keepVectors(pose);
        for (int place = 0; place < most; place++) {
            Place kept = block.place(place, stage(place));
            stage(place).measure(kept, pose);
            for (int lanes = kept.unmeasured; lanes != 0; lanes &= lanes - 1) {
                int lane = Stage.first(lanes);
                RigDriver.measure(components[lane][place], tools.singles().of(pose, lane));
            }
        }
    }

    private Stage stage(int place) {
        return place < stages.length ? stages[place] : extra;
    }
}
