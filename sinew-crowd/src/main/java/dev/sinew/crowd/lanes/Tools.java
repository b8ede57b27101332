package dev.sinew.crowd.lanes;

import dev.sinew.skeleton.Pose;

/** What the stages of one worker share. */
record Tools(
        Tree tree,
        Pose scratch,
        SinglePoses singles,
        GoalKernel goals,
        Kinematics kinematics,
        LimbKernel limbs,
        TipKernel tips) {
    Tools(Tree tree) {
        this(
                tree,
                new Pose(tree.skeleton),
                new SinglePoses(tree),
                new GoalKernel(),
                new Kinematics(tree),
                new LimbKernel(),
                new TipKernel());
    }
}
