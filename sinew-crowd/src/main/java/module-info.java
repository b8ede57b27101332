/** Many characters at once. It uses SIMD lanes if the JVM is started with {@code --add-modules jdk.incubator.vector}. */
module dev.sinew.crowd {
    requires transitive dev.sinew.core;
    requires org.objectweb.asm;
    requires static jdk.incubator.vector;

    exports dev.sinew.crowd;
}
