/** BVH, FBX, glTF, VRM and rig files, live motion capture, and the built-in mannequin. */
module dev.sinew.io {
    requires transitive dev.sinew.core;
    requires com.ibm.icu;
    requires java.desktop;
    requires javaosc.core;
    requires org.apache.commons.csv;
    requires org.apache.commons.io;
    requires org.slf4j; // For javaosc.core, which is an automatic module.
    requires tools.jackson.databind;

    exports dev.sinew.io;
    exports dev.sinew.io.live;
}
