/** Everything that computes a pose: no files, no threads. */
@SuppressWarnings("module") // dev.sinew.io is built later.
module dev.sinew.core {
    requires transitive org.joml;
    requires static transitive org.jspecify;

    exports dev.sinew;
    exports dev.sinew.hand;
    exports dev.sinew.chain;
    exports dev.sinew.bend;
    exports dev.sinew.body;
    exports dev.sinew.avoid;
    exports dev.sinew.shape;
    exports dev.sinew.spring;
    exports dev.sinew.procedural;
    exports dev.sinew.retarget;
    exports dev.sinew.tracking;
    exports dev.sinew.clip;
    exports dev.sinew.edit;
    exports dev.sinew.feet;
    exports dev.sinew.gaze;
    exports dev.sinew.ground;
    exports dev.sinew.humanoid;
    exports dev.sinew.impulse;
    exports dev.sinew.interaction;
    exports dev.sinew.warp;
    exports dev.sinew.limb;
    exports dev.sinew.math;
    exports dev.sinew.mesh;
    exports dev.sinew.motion;
    exports dev.sinew.multiplayer;
    exports dev.sinew.rig;
    exports dev.sinew.skeleton;
    exports dev.sinew.solver;
    exports dev.sinew.internal to
            dev.sinew.io;
    exports dev.sinew.math.internal to
            dev.sinew.io;
    exports dev.sinew.clip.internal to
            dev.sinew.io,
            dev.sinew.jme,
            dev.sinew.gdx,
            dev.sinew.crowd;
    exports dev.sinew.solver.internal to
            dev.sinew.crowd;
    exports dev.sinew.ground.internal to
            dev.sinew.jme,
            dev.sinew.gdx;

    uses dev.sinew.rig.Component;

    // META-INF/services lists the same, for the class path.
    provides dev.sinew.rig.Component with
            dev.sinew.hand.HandPose,
            dev.sinew.chain.ChainIk,
            dev.sinew.chain.SplineIk,
            dev.sinew.limb.TwistSpread,
            dev.sinew.bend.Bend,
            dev.sinew.body.FullBody,
            dev.sinew.interaction.Interaction,
            dev.sinew.impulse.Impulse,
            dev.sinew.warp.Warp,
            dev.sinew.avoid.Avoid,
            dev.sinew.spring.SpringBones,
            dev.sinew.tracking.Tracking,
            dev.sinew.feet.FootPlacement,
            dev.sinew.feet.Stride,
            dev.sinew.gaze.Aim,
            dev.sinew.gaze.LookAt,
            dev.sinew.limb.LimbIk;
}
