/** BVH, FBX, glTF, VRM and rig files, live motion capture, and the built-in mannequin. */
@SuppressWarnings("module") // dev.sinew.gdx is built later.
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
    exports dev.sinew.io.appearance to
            dev.sinew.gdx;
}
