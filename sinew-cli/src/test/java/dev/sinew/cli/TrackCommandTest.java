package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrackCommandTest {
    private static final String HEADER = "time,device,x,y,z,qx,qy,qz,qw\n";
    private static final String T_POSE = "0,a,0,1.64,0.1,0,1,0,0\n0,b,0.79,1.42,0,0,0,0,1\n0,c,-0.79,1.42,0,0,0,0,1\n";
    private static final String WAVE = "1,a,0,1.64,0.1,0,1,0,0\n1,b,0.3,1.95,0,0,0,0,1\n1,c,-0.3,0.9,0,0,0,0,1\n";

    @TempDir
    Path folder;

    private static void assertWaves(Path file) {
        Model model = Models.read(file);
        Humanoid body = Humanoid.detect(model.skeleton());
        Pose pose = model.clip("take").sample(1, new Pose(model.skeleton()));
        float head = pose.modelPosition(body.joint(Slot.HEAD), new Vector3f()).y;
        assertThat(pose.modelPosition(body.joint(Slot.LEFT_HAND), new Vector3f()).y)
                .isGreaterThan(head);
        assertThat(pose.modelPosition(body.joint(Slot.RIGHT_HAND), new Vector3f()).y)
                .isLessThan(0.7f * head);
    }

    @Test
    void aSavedCalibrationServesARecordingWithNoTPose() throws IOException {
        Path take = folder.resolve("take.csv"), out = folder.resolve("out.glb"), rig = folder.resolve("me.rig.json");
        Files.writeString(take, HEADER + T_POSE + WAVE);
        assertThat(sinew("track", take, "--to", "mannequin", "-o", out, "--save-rig", rig)
                        .succeeds()
                        .out())
                .contains("leftHand    b");
        assertWaves(out);

        Files.writeString(take, HEADER + WAVE);
        sinew("track", take, "--to", "mannequin", "-o", out).fails("take.csv", "no T-pose", "--height");
        sinew("track", take, "--to", "mannequin", "-o", out, "--rig", rig).succeeds();
        assertWaves(out);
    }

    /** The user looks down the room's +Z and then turns the head to the left, in each of four ways of writing that. */
    @Test
    void otherAxesGiveTheSameMotion() throws IOException {
        Path take = folder.resolve("take.csv"), out = folder.resolve("out.glb");
        String rows = T_POSE + WAVE.replace("0,1,0,0\n", "0,0.96,0,-0.28\n");
        float[] plain = null;
        for (String flags : List.of("--fps=30", "--z-up", "--left-handed", "--z-up --left-handed")) {
            StringBuilder text = new StringBuilder(HEADER);
            rows.lines().forEach(row -> text.append(rewritten(row.split(",", -1), flags)));
            Files.writeString(take, text);
            Stream<Object> command = Stream.of("track", take, "--to", "mannequin", "-o", out);
            sinew(Stream.concat(command, Stream.of(flags.split(" ", -1))).toArray())
                    .succeeds();
            assertWaves(out);
            Model model = Models.read(out);
            float[] matrices =
                    model.clip("take").sample(1, new Pose(model.skeleton())).modelMatrices();
            plain = plain == null ? matrices : plain;
            assertThat(matrices).as(flags).containsExactly(plain, within(1e-3f));
        }
    }

    private static String rewritten(String[] cells, String flags) {
        float[] n = new float[7];
        for (int i = 0; i < n.length; i++) {
            n[i] = Float.parseFloat(cells[i + 2]);
        }
        Matrix4f m = new Matrix4f().translationRotate(n[0], n[1], n[2], n[3], n[4], n[5], n[6]);
        if (flags.contains("left") && flags.contains("z-up")) {
            // Unreal's X is ahead, Y to the right and Z up, for the room and for each device.
            Matrix4f toUnreal = new Matrix4f().set3x3(new Matrix3f(0, 1, 0, 0, 0, 1, -1, 0, 0));
            m.mulLocal(toUnreal).mul(toUnreal.invert(new Matrix4f()));
        } else if (flags.contains("left")) {
            m.scaleLocal(1, 1, -1).scale(1, 1, -1);
        } else if (flags.contains("z-up")) {
            m.rotateLocalX((float) Math.PI / 2);
        }
        Quaternionf q = m.getNormalizedRotation(new Quaternionf());
        return Stream.of(cells[0], cells[1], m.m30(), m.m31(), m.m32(), q.x, q.y, q.z, q.w)
                .map(String::valueOf)
                .collect(Collectors.joining(",", "", "\n"));
    }

    @Test
    void aHeightAloneServesDevicesThatAreNamedAsTheirRoles() throws IOException {
        Path take = folder.resolve("take.csv"), out = folder.resolve("out.glb");
        Files.writeString(take, HEADER + WAVE);
        sinew("track", take, "--to", "mannequin", "-o", out, "--height", 1.75).fails("known as the head");

        Files.writeString(
                take,
                HEADER + WAVE.replace("a", "HMD").replace(",b", ",Left Hand").replace(",c", ",controller_right"));
        sinew("track", take, "--to", "mannequin", "-o", out, "--height", 1.75).succeeds();
        assertWaves(out);
    }
}
