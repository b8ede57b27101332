package dev.sinew.crowd.lanes;

import dev.sinew.clip.Clip;
import dev.sinew.crowd.block.Block;
import dev.sinew.crowd.block.Engine;
import dev.sinew.crowd.simd.Program;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Makes blocks whose characters lie in lanes. */
public final class LaneEngine implements Engine {
    final Tree tree;

    private final RigDefinition definition;
    private final Rig model;
    private final List<Worker> workers = new ArrayList<>();
    /** A layout goes when its clip does. */
    private final Map<Clip, LaneClip> clips = Collections.synchronizedMap(new WeakHashMap<>());

    /** {@code model} is a rig of the crowd's definition, which says what the lanes will be asked to do. */
    public LaneEngine(RigDefinition definition, Rig model) {
        this.definition = definition;
        this.model = model;
        tree = new Tree(model.skeleton());
    }

    /** How many floats the CPU's vectors hold. */
    public static int width() {
        return Program.WIDTH;
    }

    @Override
    public Block newBlock() {
        return new LaneBlock(this);
    }

    @Override
    public void hire(int count) {
        while (workers.size() < count) {
            // A worker borrows its rig's solvers, which have scratch.
            Rig own = definition.newRig(tree.skeleton, model.clips());
            workers.add(new Worker(
                    tree, own, clip -> clips.computeIfAbsent(clip, key -> new LaneClip(key, tree.rest))));
        }
    }

    Worker worker(int number) {
        return workers.get(number);
    }
}
