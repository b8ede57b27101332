package dev.sinew.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.KeyWriter;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.limb.LimbIk;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class KeyIkTest {
    private static final int HIP = 1, KNEE = 2;

    private final Skeleton leg = Figures.leg();
    private final Rig rig = new Rig(leg);
    private final Target target = Target.at(0.2f, -0.7f, 0.1f);
    private final LimbIk limb = rig.add(LimbIk.of("ankle").target(target));

    @Test
    void theKeyedClipReachesTheTargetWithNoRigAndKeepsTheRest() {
        for (Interpolation interpolation : Interpolation.values()) {
            for (float time : new float[] {0, 0.4f, 1, 3}) {
                Clip clip = swinging(interpolation), keyed = KeyIk.key(rig, clip, time);
                assertThat(ankle(keyed, time).distance(0.2f, -0.7f, 0.1f)).isLessThan(1e-5f);
                assertThat(keyed.duration()).isEqualTo(Math.max(2, time));
                assertThat(keyed.tracks()).extracting(Track::joint).containsExactly(0, HIP, KNEE);
                assertThat(keyed.tracks().get(0)).isEqualTo(clip.tracks().get(0));
                Curve hip = keyed.tracks().get(1).curve();
                assertThat(hip.interpolation()).isEqualTo(interpolation);
                assertThat(hip.times().count()).isEqualTo(time == 0 || time == 1 ? 3 : 4);
                for (int key = 0; key <= 2; key++) {
                    assertThat(key == time || ankle(keyed, key).equals(ankle(clip, key), 1e-6f))
                            .isTrue();
                }
            }
        }
    }

    @Test
    void aCubicRotationWithNegativeKeysDoesNotSwingTheLongWayRound() {
        Clip keyed = KeyIk.key(rig, swinging(Interpolation.CUBIC), 0.5f);
        for (float time = 0; time < 2; time += 0.02f) {
            assertThat(Rotations.angle(keyed.sample(time, new Pose(leg)).rotation(HIP, new Quaternionf())))
                    .isLessThan(1.2f);
        }
    }

    @Test
    void aNewCubicKeyKeepsTheCurvesSlope() {
        // x = t³, which one Hermite span holds exactly.
        float[] cubed = {0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 0, 0, 0};
        Clip clip = Clip.builder(leg, "")
                .track(0, Property.TRANSLATION, KeyTimes.of(0, 2), Interpolation.CUBIC, cubed)
                .build();
        Clip keyed = KeyWriter.key(clip, 0.5f, new Pose(leg).setTranslation(0, new Vector3f(0.125f, 1, 0)));
        assertThat(ankle(keyed, 1.5f).x).isCloseTo(3.375f, within(1e-5f));
        assertThat(ankle(keyed, 0.25f).x).isCloseTo(1 / 64f, within(1e-5f));
    }

    @Test
    void aClipCanBeAnimatedFromNothing() {
        Clip clip = KeyIk.key(rig, Clip.builder(leg, "new").build(), 0);
        target.position(-0.2f, -0.5f, 0.3f);
        clip = KeyIk.key(rig, clip, 1);
        assertThat(ankle(clip, 0).distance(0.2f, -0.7f, 0.1f)).isLessThan(1e-5f);
        assertThat(ankle(clip, 1).distance(-0.2f, -0.5f, 0.3f)).isLessThan(1e-5f);
    }

    @Test
    void theRigGoesOnFromWhereItWas() {
        limb.target(Target.at(0, -0.5f, 0), 1).fadeWeight(0.5f, 1);
        rig.solve(new Pose(leg), 0.3f, new Pose(leg));
        byte[] before = Snapshots.save(rig);
        KeyIk.key(rig, swinging(Interpolation.LINEAR), 1.5f);
        assertThat(Snapshots.save(rig)).isEqualTo(before);
    }

    private Clip swinging(Interpolation interpolation) {
        KeyTimes times = KeyTimes.of(0, 1, 2);
        float[] turns = {0, 0, 0, -1, -0.1f, 0, 0, -0.995f, 0.1f, 0, 0, -0.995f};
        Curve hip = interpolation == Interpolation.CUBIC
                ? Curve.ofRotations(times, Interpolation.LINEAR, turns).smoothed()
                : Curve.ofRotations(times, interpolation, turns);
        return Clip.builder(leg, "swing")
                .translation(0, times, 0, 0, 0, 0.1f, 0, 0, 0, 0, 0)
                .track(new Track(HIP, Property.ROTATION, hip))
                .build();
    }

    private Vector3f ankle(Clip clip, float time) {
        return Figures.position(clip.sample(time, new Pose(leg)), "ankle");
    }
}
