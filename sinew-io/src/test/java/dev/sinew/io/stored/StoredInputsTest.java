package dev.sinew.io.stored;

import static dev.sinew.io.stored.Stored.FIGURE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.BoneMap;
import dev.sinew.io.Recordings;
import dev.sinew.retarget.Performer;
import dev.sinew.retarget.Retargeter;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Recording;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Bone maps and a recording that release 0.1.0 read mean what they did. Never change the files. */
class StoredInputsTest {
    private static final Skeleton SKELETON = FIGURE.skeleton();

    @Test
    void aHumanoidsMapKeepsItsSlotsChainsAndReference() {
        Performer read = map("humanoid.map.json");
        Humanoid body = read.humanoid().orElseThrow();
        assertThat(body.joint(Slot.LEFT_EYE)).isEqualTo(SKELETON.joint("rightEye"));
        assertThat(body.joint(Slot.RIGHT_EYE)).isEqualTo(Skeleton.NONE);

        int tip = SKELETON.joint("headTip");
        Performer meant = Performer.of(body).withChain("crest", tip, tip).withReference(Stored.pose("idle", 0));
        assertThat(retargeted(meant, read)).isEqualTo(retargeted(meant, meant));
    }

    @Test
    void anAnimalsMapKeepsItsChainsAndAxes() {
        Performer source = animal(new Vector3f(0, 1, 0), new Vector3f(0, 0, 1));
        Performer meant = animal(new Vector3f(0, 0.8f, 0.6f), new Vector3f(1, 0, 0));

        assertThat(retargeted(source, map("animal.map.json")))
                .isEqualTo(retargeted(source, meant))
                .isNotEqualTo(retargeted(source, source));
    }

    @Test
    void aRecordingKeepsItsDevicesTimesReadingsAndDropOuts() {
        Recording recording = Recordings.read(Stored.FOLDER.resolve("recording.csv"));

        assertThat(recording.devices()).containsExactlyInAnyOrder("head", "leftHand", "Gürtel, hinten");
        assertThat(recording.duration()).isCloseTo(0.3f, within(1e-6f));
        // Half way through a step of 0.1 m and a quarter turn.
        Reading head = recording.reading("head", 0.05).orElseThrow();
        assertThat(head.position().distance(0, 1.64f, 0.15f)).isLessThan(1e-5f);
        assertThat(head.rotation().equals(new Quaternionf().rotationY((float) Math.PI / 4), 1e-4f))
                .isTrue();
        assertThat(recording.reading("leftHand", 0.05)).isPresent();
        assertThat(recording.reading("leftHand", 0.25)).isEmpty();
        assertThat(recording
                        .reading("Gürtel, hinten", 0.15)
                        .orElseThrow()
                        .position()
                        .distance(0, 0.95f, 0.05f))
                .isLessThan(1e-5f);
    }

    private static Performer map(String file) {
        return BoneMap.read(Stored.FOLDER.resolve(file)).applyTo(FIGURE);
    }

    private static Performer animal(Vector3f up, Vector3f forward) {
        return Performer.of(SKELETON, up, forward)
                .withChain("hips", SKELETON.joint("hips"), SKELETON.joint("hips"))
                .withChain("tail", SKELETON.joint("leftUpperLeg"), SKELETON.joint("leftFoot"));
    }

    /** A frame of the walk, with a turn of the joint that only a chain maps. */
    private static Map<String, Scene.Transform> retargeted(Performer source, Performer character) {
        Pose pose = Stored.pose("walk", 10).setRotation(SKELETON.joint("headTip"), new Quaternionf().rotationX(0.5f));
        return Stored.joints(Retargeter.of(source, character).retarget(pose, 0, new Pose(SKELETON)));
    }
}
