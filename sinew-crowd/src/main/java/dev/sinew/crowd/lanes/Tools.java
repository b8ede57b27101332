package dev.sinew.crowd.lanes;

import dev.sinew.skeleton.Pose;

/** What the stages of one worker share. */
record Tools(Tree tree, Pose scratch, SinglePoses singles, Kinematics kinematics, LimbKernel limbs, TipKernel tips) {
    Tools(Tree tree) {
        this(
                tree,
                new Pose(tree.skeleton),
                new SinglePoses(tree),
                new Kinematics(tree),
                new LimbKernel(),
                new TipKernel());
    }
}
