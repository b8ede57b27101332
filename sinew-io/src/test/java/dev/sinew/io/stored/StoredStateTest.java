package dev.sinew.io.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.multiplayer.RigSync;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.joml.Quaterniond;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What release 0.1.0 saved opens whole, and goes on as it did there. Users hold such bytes, so a failure is mended in
 * the code that reads them: never write the files again or widen the tolerances.
 */
class StoredStateTest {
    /** Not bit for bit, since a result may be corrected. */
    private static final double MAX_SHARE_OF_LEG = 0.01;
    /** About what that distance is at the end of a foot. It holds the roll of a bone, which moves no joint. */
    private static final double MAX_DEGREES = 3;

    @ParameterizedTest
    @EnumSource
    void aSavedStateOpensWholeAndMovesOnAsItDid(Take take) throws IOException {
        Scene scene = take.scene();

        assertThat(scene.restore(Files.readAllBytes(take.stateFile())))
                .as("what was lost")
                .isEmpty();

        assertThat(strayJoints(take, scene)).isEmpty();
    }

    /** Or the test above would pass with a reader that dropped it. */
    @ParameterizedTest
    @EnumSource
    void theFramesDependOnWhatWasInMotion(Take take) throws IOException {
        Scene scene = take.scene();
        if (scene instanceof RigScene rigScene) {
            scene.restore(Files.readAllBytes(take.stateFile()));
            rigScene.rig.reset();
        }

        assertThat(strayJoints(take, scene)).isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aRestoredStateCanBeSavedAgain(Take take) throws IOException {
        Scene first = take.scene(), second = take.scene();
        first.restore(Files.readAllBytes(take.stateFile()));

        assertThat(second.restore(first.save())).isEmpty();

        assertThat(strayJoints(take, second)).isEmpty();
    }

    @Test
    void aSnapshotOfTheMannequinOpensOnTodays() throws IOException {
        Model mannequin = Mannequin.model();
        Rig rig = RigFiles.read(Stored.FOLDER.resolve("fades.rig.json")).newRig(mannequin.skeleton());

        assertThat(Snapshots.restore(rig, Files.readAllBytes(Take.FADES.stateFile())))
                .isEmpty();
    }

    @Test
    void eachMessageDoesWhatItsCallDoes() throws IOException {
        Map<String, byte[]> stored = rows(StoredMessage.FILE).stream()
                .collect(Collectors.toMap(row -> row[0], row -> HexFormat.of().parseHex(row[1])));
        RigScene receiver = new RigScene("messages", "idle"), caller = new RigScene("messages", "idle");
        RigSync sync = new RigSync(receiver.rig, 0);
        int frame = 0;
        for (StoredMessage message : StoredMessage.all()) {
            assertThat(sync.receive(0, stored.get(message.name()))).isEmpty();
            message.call().accept(caller.rig);
            for (int end = frame + 15; frame < end; frame++) {
                assertThat(receiver.play(frame)).as(message.name()).isEqualTo(caller.play(frame));
            }
        }
    }

    /** Plays on from the save, and describes each joint that is not where the release had it. */
    private static List<String> strayJoints(Take take, Scene scene) throws IOException {
        List<String> strays = new ArrayList<>();
        Map<String, Scene.Transform> joints = Map.of();
        int next = take.resumesAt;
        for (String[] row : rows(take.framesFile())) {

            while (next <= Integer.parseInt(row[0])) {
                joints = scene.play(next++);
            }
            Scene.Transform joint = joints.get(row[1]);
            Vector3f position = new Vector3f(number(row, 2), number(row, 3), number(row, 4));
            Quaterniond rotation = new Quaterniond(number(row, 5), number(row, 6), number(row, 7), number(row, 8));
            double share = position.distance(joint.position()) / Stored.LEG;
            double cosine = Math.abs(rotation.normalize().dot(new Quaterniond(joint.rotation()).normalize()));
            double degrees = Math.toDegrees(2 * Math.acos(Math.min(1, cosine)));
            if (!(share <= MAX_SHARE_OF_LEG && degrees <= MAX_DEGREES)) {
                strays.add("frame %s: %s is off by %.1f%% of a leg and %.1f degrees"
                        .formatted(row[0], row[1], 100 * share, degrees));
            }
        }
        return strays;
    }

    private static float number(String[] row, int column) {
        return Float.parseFloat(row[column]);
    }

    private static List<String[]> rows(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }
}
