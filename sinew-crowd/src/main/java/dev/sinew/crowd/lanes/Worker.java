package dev.sinew.crowd.lanes;

import dev.sinew.clip.Clip;
import dev.sinew.crowd.block.Block;
import dev.sinew.rig.Component;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDriver;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.GazeJob;
import dev.sinew.solver.LimbJob;
import dev.sinew.solver.LookAtSolver;
import java.util.function.Function;

/** One thread's way through a block's frame, with all the scratch that it takes. */
final class Worker {
    final LaneSkin skin = new LaneSkin();

    private final LanePose.Tree tree;
    private final Pose scratch;
    private final Sampler sampler;
    /** One for each component of the crowd's definition. */
    private final Stage[] stages;
    /** For components that a character has beyond those. */
    private final Stage extra;

    private final Component<?>[][] components = new Component<?>[Block.SIZE][];
    private final boolean[] needsMeasuring = new boolean[Block.SIZE];

    Worker(LanePose.Tree tree, Rig template, Function<Clip, LaneClip> clips) {
        this.tree = tree;
        scratch = new Pose(tree.skeleton);
        sampler = new Sampler(tree, clips);
        LimbKernel limbs = new LimbKernel();
        extra = new Stage(tree, scratch);
        stages = template.runOrder().stream()
                .map(component -> stageFor(component, limbs))
                .toArray(Stage[]::new);
    }

    private Stage stageFor(Component<?> component, LimbKernel limbs) {
        if (component instanceof LimbJob.Planner planner && planner.plannedLimbs() > 0) {
            return new LimbStage(tree, scratch, planner, limbs);
        }
        LookAtSolver gaze = component instanceof GazeJob.Planner planner ? planner.plannedSolver() : null;
        return gaze != null ? new GazeStage(tree, scratch, gaze) : extra;
    }

    void update(LaneBlock block) {
        sampler.play(block);
        int count = block.count(), most = stages.length;
        for (int lane = 0; lane < count; lane++) {
            components[lane] = RigDriver.tick(block.actor(lane).rig(), block.owed(lane));
            most = Math.max(most, components[lane].length);
            needsMeasuring[lane] = false;
        }
        for (int place = 0; place < most; place++) {
            (place < stages.length ? stages[place] : extra).run(block, components, place, needsMeasuring);
        }
        block.pose.updateAll();
        for (int lane = 0; lane < count; lane++) {
            if (needsMeasuring[lane]) {
                block.pose.read(lane, tree.all, scratch);
                for (Component<?> component : components[lane]) {
                    RigDriver.measure(component, scratch);
                }
            }
        }
        // Last, since the single path has stale goals for components that planned again.
        for (Stage stage : stages) {
            stage.measureLanes(block.pose, count);
        }
    }
}
