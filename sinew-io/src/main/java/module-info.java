/** BVH, FBX, glTF, VRM and rig files, and the built-in mannequin. */
module dev.sinew.io {
    requires transitive dev.sinew.core;
    requires com.ibm.icu;
    requires java.desktop;
    requires org.apache.commons.csv;
    requires org.apache.commons.io;
    requires tools.jackson.databind;

    exports dev.sinew.io;
}
