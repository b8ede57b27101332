package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Models;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recordings and rigs that were once misread or solved with a jump. */
class TrackerCasesTest {
    private static final Path CASES = Path.of("src/test/resources/dev/sinew/cli/trackers");
    private static final Humanoid BODY = Humanoid.detect(Mannequin.model().skeleton());

    @TempDir
    Path folder;

    private Run track(Path recording, Object... options) {
        Stream<Object> command = Stream.of("track", recording, "--to", "mannequin", "-o", folder.resolve("out.glb"));
        return sinew(Stream.concat(command, Stream.of(options)).toArray());
    }

    private Clip written(Run run) {
        run.succeeds();
        List<Clip> clips = Models.read(folder.resolve("out.glb")).clips();
        return clips.get(clips.size() - 1);
    }

    private Clip tracked(String name, Object... options) {
        return written(track(CASES.resolve(name), options));
    }

    private Clip baked(String rig, int fps) {
        return written(sinew(
                "bake",
                "mannequin",
                "--rig",
                CASES.resolve(rig),
                "--duration",
                3,
                "--fps",
                fps,
                "-o",
                folder.resolve("out.glb")));
    }

    private static Pose at(Clip clip, float time) {
        return clip.sample(time, new Pose(clip.skeleton()));
    }

    private static Vector3f at(Clip clip, float time, Slot slot) {
        return at(clip, time).modelPosition(clip.skeleton().joint(slot.key()), new Vector3f());
    }

    /** The farthest apart that any joint is, at each tenth of a second. */
    private static float gap(Clip one, Clip other) {
        assertThat(one.duration()).isCloseTo(other.duration(), within(1e-3f));
        float gap = 0;
        for (int tenth = 0; tenth <= 10 * one.duration(); tenth++) {
            Pose first = at(one, tenth / 10f), second = at(other, tenth / 10f);
            for (int joint = 0; joint < one.skeleton().jointCount(); joint++) {
                gap = Math.max(
                        gap,
                        first.modelPosition(joint, new Vector3f())
                                .distance(second.modelPosition(joint, new Vector3f())));
            }
        }
        return gap;
    }

    @Test
    void aFlagOrExactZerosAreADropOut() throws IOException {
        String text = Files.readString(CASES.resolve("lost-flag.csv"));
        Clip empty = written(track(
                Files.writeString(folder.resolve("empty.csv"), text.replace("0,0,0,0,0,0,1,false", ",,,,,,,true"))));
        for (String same : List.of(
                text, text.replace("false", "true"), text.replace("0,0,0,0,0,0,1,false", "5,5,5,0,0,0,1,FALSE"))) {
            assertThat(gap(written(track(Files.writeString(folder.resolve("same.csv"), same))), empty))
                    .isZero();
        }
        assertThat(at(empty, 2.2f, Slot.LEFT_HAND).y).isGreaterThan(0.7f);
    }

    @Test
    void timesThatMeanSomethingElseAreRefusedWithTheirCause() {
        tracked("good.csv");
        track(CASES.resolve("stray-zero.csv")).fails("line 95", "9000 s before");
        track(CASES.resolve("clock-wraps.csv")).fails("line 62", "falls from 59.9 s to 0.0 s");
        track(CASES.resolve("frame-numbers.csv")).fails("frame numbers", "Divide them by the frame rate");
    }

    @Test
    void aLastRowThatWasCutShortIsLeftOut() throws IOException {
        String text = Files.readString(CASES.resolve("good.csv"));
        Run run = track(Files.writeString(folder.resolve("cut.csv"), text + "3.1,head,0.2"));
        assertThat(run.err()).contains("line 95 was cut short");
        assertThat(gap(written(run), tracked("good.csv"))).isZero();
    }

    @Test
    void unrealsAxesGiveThePoseOfOpenXrs() {
        Clip unreal = tracked("unreal.csv", "--z-up", "--left-handed", "--height", 175);
        assertThat(gap(unreal, tracked("openxr.csv", "--height", 1.75))).isLessThan(1e-3f);
        assertThat(gap(tracked("unreal-anon.csv", "--z-up", "--left-handed"), tracked("openxr-anon.csv")))
                .isLessThan(1e-3f);
    }

    @Test
    void steppingFeetAreTheSameAtAnyFrameRate() {
        assertThat(gap(tracked("sway.csv", "--fps", 30), tracked("sway.csv", "--fps", 240)))
                .isLessThan(0.01f * BODY.legLength());
    }

    @Test
    void aLimitedChainByFabrikIsTheSameAtAnyFrameRate() {
        assertThat(gap(baked("chain-fabrik.rig.json", 30), baked("chain-fabrik.rig.json", 240)))
                .isLessThan(0.01f * BODY.armLength());
    }

    @Test
    void aWristThatRollsPastItsLimitDoesNotJump() {
        Clip clip = baked("wrist-roll.rig.json", 240);
        for (int frame = 1; frame <= 720; frame++) {
            int hand = clip.skeleton().joint("leftHand");
            Quaternionf before = at(clip, (frame - 1) / 240f).modelRotation(hand, new Quaternionf());
            float turn = Rotations.angle(before, at(clip, frame / 240f).modelRotation(hand, new Quaternionf()));
            assertThat(Math.toDegrees(turn)).as("frame %d", frame).isLessThan(5);
        }
    }

    @Test
    void aVrmAnimationHasTheNewClipFirst() {
        Path first = folder.resolve("first.vrma"), second = folder.resolve("second.vrma");
        sinew("track", CASES.resolve("good.csv"), "--to", "mannequin", "-o", first)
                .succeeds();
        assertThat(Models.read(first).clips().get(0).name()).isEqualTo("good");
        sinew("generate", "dance", first, "--duration", 1, "-o", second).succeeds();
        assertThat(Models.read(second).clips().get(0).name()).isEqualTo("dance");
    }

    /** A user who faces the room's +X, with a belt tracker at an odd angle, stands in a T-pose and then bows by 30°. */
    private Path bow() throws IOException {
        StringBuilder text = new StringBuilder("time,device,x,y,z,qx,qy,qz,qw\n");
        for (int second = 0; second < 2; second++) {
            Matrix4f hips = new Matrix4f().translation(3, 1, 2).rotateY((float) Math.PI / 2);
            Matrix4f trunk = new Matrix4f(hips).rotateX(second * (float) Math.PI / 6);
            List<Matrix4f> devices = List.of(
                    new Matrix4f(trunk).translate(0, 0.64f, 0).rotateY((float) Math.PI),
                    new Matrix4f(trunk).translate(0.79f, 0.42f, 0),
                    new Matrix4f(trunk).translate(-0.79f, 0.42f, 0),
                    new Matrix4f(hips).rotateXYZ(1, 2, 3));
            for (Matrix4f m : devices) {
                Quaternionf q = m.getNormalizedRotation(new Quaternionf());
                text.append(
                        Stream.of(second, "LHR-" + devices.indexOf(m), m.m30(), m.m31(), m.m32(), q.x, q.y, q.z, q.w)
                                .map(String::valueOf)
                                .collect(Collectors.joining(",", "", "\n")));
            }
        }
        return Files.writeString(folder.resolve("bow.csv"), text);
    }

    private Path bendRig(String base, String tip, String fields) throws IOException {
        return Files.writeString(folder.resolve("bend.rig.json"), """
                {"targets": {"head": {}, "hips": {}},
                 "components": [{"type": "bend", "base": "%s", "tip": "%s", "target": "head" %s}]}""".formatted(base, tip, fields));
    }

    @Test
    void bendsAloneAreCalibratedWithTheirAxesAndSaved() throws IOException {
        for (String fields :
                List.of(", \"targetBase\": \"hips\"", ", \"targetBase\": \"hips\", \"useRotation\": true", "")) {
            Path saved = folder.resolve("saved.rig.json");
            Clip clip = written(track(bow(), "--rig", bendRig("spine", "neck", fields), "--save-rig", saved));
            int neck = clip.skeleton().joint("neck");
            assertThat(Rotations.angle(at(clip, 0).modelRotation(neck, new Quaternionf())))
                    .isLessThan(1e-3f);
            Vector3f turn = Rotations.toVector(at(clip, 1).modelRotation(neck, new Quaternionf()), new Vector3f());
            assertThat(turn.distance((float) Math.PI / 6, 0, 0)).as(fields).isLessThan(0.02f);
            assertThat(at(clip, 1, Slot.HIPS)).as("no tracking was added").isEqualTo(at(clip, 0, Slot.HIPS));
            assertThat(gap(written(track(bow(), "--rig", saved)), clip)).isLessThan(1e-4f);
        }
    }

    @Test
    void aBowBendsAFoxsNeck() throws IOException {
        Path fox = RealData.file("characters/Fox.glb"), out = folder.resolve("out.glb");
        sinew("track", bow(), "--to", fox, "-o", out).fails("--rig");
        Path rig = bendRig("b_Neck_04", "b_Head_05", ", \"targetBase\": \"hips\"");
        Clip clip = written(sinew("track", bow(), "--to", fox, "--rig", rig, "-o", out));
        int head = clip.skeleton().joint("b_Head_05");
        Quaternionf back = at(clip, 0).modelRotation(head, new Quaternionf()).conjugate();
        Vector3f turn = Rotations.toVector(
                at(clip, 1).modelRotation(head, new Quaternionf()).mul(back), new Vector3f());
        assertThat(turn.distance((float) Math.PI / 6, 0, 0)).isLessThan(0.03f);
    }
}
