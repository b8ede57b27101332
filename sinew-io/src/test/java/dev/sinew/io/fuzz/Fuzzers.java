package dev.sinew.io.fuzz;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Jazzer's targets. The build leaves them out; CONTRIBUTING.md says how to run one. */
@Tag("fuzz")
class Fuzzers {
    private static final String DURATION = "10m";

    @TempDir
    static Path folder;

    private static Subject subject;

    @MethodSource
    @FuzzTest(maxDuration = DURATION)
    void message(byte[] input) {
        subject.accepts(input);
    }

    @MethodSource
    @FuzzTest(maxDuration = DURATION)
    void gltf(byte[] input) {
        subject.accepts(input);
    }

    @MethodSource
    @FuzzTest(maxDuration = DURATION)
    void rig(byte[] input) {
        subject.accepts(input);
    }

    @MethodSource
    @FuzzTest(maxDuration = DURATION)
    void bvh(byte[] input) {
        subject.accepts(input);
    }

    @MethodSource
    @FuzzTest(maxDuration = DURATION)
    void recording(byte[] input) {
        subject.accepts(input);
    }

    @MethodSource
    @FuzzTest(maxDuration = DURATION)
    void fbx(byte[] input) {
        subject.accepts(input);
    }

    static List<byte[]> fbx() {
        return start(new FbxSubject());
    }

    static List<byte[]> message() {
        return start(new MessageSubject());
    }

    static List<byte[]> gltf() {
        return start(new GltfSubject(folder));
    }

    static List<byte[]> rig() {
        return start(new RigSubject());
    }

    static List<byte[]> bvh() {
        return start(new BvhSubject());
    }

    static List<byte[]> recording() {
        return start(new RecordingSubject(folder));
    }

    private static List<byte[]> start(Subject next) {
        subject = next;
        return next.seeds();
    }
}
