package dev.sinew.motion;

import static dev.sinew.rig.Figures.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.feet.FootPlacement;
import dev.sinew.ground.PlaneGround;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class BakerTest {
    private final Skeleton leg = Figures.leg();

    /** The root moves along X at 1 a second. */
    private Clip travel(float seconds) {
        return Clip.builder(leg, "travel")
                .translation(0, KeyTimes.of(0, seconds), 0, 0, 0, seconds, 0, 0)
                .build();
    }

    private static Curve line(float seconds, float... ends) {
        return Curve.ofVectors(KeyTimes.of(0, seconds), Interpolation.LINEAR, ends);
    }

    @Test
    void keepsTheLastInstant() {
        Curve baked = Baker.of(new Rig(leg), travel(3))
                .fps(1)
                .bake()
                .curve(0, Property.TRANSLATION)
                .orElseThrow();
        assertThat(baked.values()).containsExactly(new float[] {0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0}, within(1e-6f));
        assertThat(Baker.of(new Rig(leg), travel(1.01f)).bake().duration()).isEqualTo(1.01f);
    }

    @Test
    void aLongerDurationLoopsTheClip() {
        Clip baked = Baker.of(new Rig(leg), travel(1)).duration(2.5f).fps(4).bake();
        assertThat(position(baked.sample(2.25f, new Pose(leg)), "root").x).isCloseTo(0.25f, within(1e-6f));
    }

    @Test
    void withNoClipItLastsAsLongAsTheRigsKeys() {
        Rig rig = new Rig(leg);
        rig.add(LimbIk.of("ankle").target(Target.inWorld().keys(line(2, 0, -0.8f, 0, 0.4f, -0.6f, 0))));
        Clip baked = Baker.of(rig).bake();
        assertThat(baked.duration()).isEqualTo(2);
        assertThat(position(baked.sample(1, new Pose(leg)), "ankle").distance(0.2f, -0.7f, 0))
                .isLessThan(1e-5f);
    }

    @Test
    void theRootMovesTheCharacterAndTheGroundCarriesIt() {
        Skeleton person = Figures.person();
        Rig rig = new Rig(person).ground(new PlaneGround(new Vector3f(), new Vector3f(0, 1, -0.2f)));
        rig.root(Target.inWorld()
                .keys(line(2, 0, 0, 0, 0, 0, 40))
                .rotation(new Quaternionf().rotationY((float) Math.PI / 2)));
        rig.add(new FootPlacement().tilt(0));
        Pose pose = Baker.of(rig).bake().sample(2, new Pose(person));
        // Facing +X, the left foot is 0.09 toward -Z.
        assertThat(position(pose, "leftFoot").distance(0, 0.08f + 0.2f * 39.91f, 39.91f))
                .isLessThan(1e-3f);
        assertThat(position(pose, "rightFoot").distance(0, 0.08f + 0.2f * 40.09f, 40.09f))
                .isLessThan(1e-3f);
    }

    @Test
    void sceneryStaysWhereItIsAndCanBeATarget() {
        Skeleton.Builder scene = Skeleton.builder();
        int hip = scene.add("hip", scene.add("root", Skeleton.NONE, 0, 0, 0), 0, 0, 0);
        scene.add("ankle", scene.add("knee", hip, 0, -0.5f, 0), 0, -0.5f, 0);
        scene.add("ball", Skeleton.NONE, 3, -0.7f, 0.2f);
        Rig rig = new Rig(scene.build()).root(Target.at(3.1f, 0, 0).rotation(new Quaternionf().rotationY(1)));
        Target ball = Target.on(rig, Bone.of("ball"));
        rig.add(LimbIk.of("ankle").target(ball));
        Stage stage = Baker.of(rig).stage();
        Pose pose = stage.stepTo(0);
        assertThat(position(pose, "ball")).isEqualTo(new Vector3f(3, -0.7f, 0.2f));
        assertThat(position(pose, "ankle").distance(3, -0.7f, 0.2f)).isLessThan(1e-5f);
        Vector3f located = new Vector3f();
        assertThat(stage.locate(ball, located)).isTrue();
        assertThat(located.distance(3, -0.7f, 0.2f)).isLessThan(1e-5f);
    }
}
