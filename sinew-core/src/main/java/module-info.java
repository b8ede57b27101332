/** Everything that computes a pose: no files, no threads. */
module dev.sinew.core {
    requires transitive org.joml;
    requires static transitive org.jspecify;

    exports dev.sinew;
    exports dev.sinew.clip;
    exports dev.sinew.ground;
    exports dev.sinew.humanoid;
    exports dev.sinew.math;
    exports dev.sinew.skeleton;
}
