/** BVH, glTF, VRM and rig files, and the built-in mannequin. */
module dev.sinew.io {
    requires transitive dev.sinew.core;
    requires tools.jackson.databind;

    exports dev.sinew.io;
}
