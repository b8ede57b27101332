package dev.sinew.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Affine2;
import com.badlogic.gdx.math.Vector2;
import dev.sinew.limb.LimbIk;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Garbage;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CutoutTest {
    private final Vector2 goal = new Vector2();
    private final Cutout arm = arm();

    private Cutout arm() {
        Skeleton.Builder bones = Skeleton.builder();
        bones.add("hand", bones.add("forearm", bones.add("arm", Skeleton.NONE, 0, 10, 0), 40, 0, 0), 30, 0, 0);
        Cutout figure = new Cutout(bones.build()).picture("forearm", new TextureRegion(), -2, -5, 34, 10);
        figure.rig().add(LimbIk.of("hand").plane(Cutout.PLANE).target(figure.target(goal)));
        return figure;
    }

    @ParameterizedTest
    @ValueSource(floats = {2, -2})
    void thePictureIsDrawnWithItsEndOnTheTargetFacingEitherWay(float scaleX) {
        arm.place(100, 50, 0.3f, scaleX, 2);
        goal.set(100 + 30 * scaleX, 140);
        arm.update(Headless.DT);
        List<Affine2> drawn = new ArrayList<>();
        arm.draw((Batch) Proxy.newProxyInstance(
                Batch.class.getClassLoader(),
                new Class<?>[] {Batch.class},
                (proxy, method, arguments) -> drawn.add(new Affine2((Affine2) arguments[3]))));
        Vector2 wrist = new Vector2(32, 5);
        drawn.get(0).applyTo(wrist);
        assertThat(wrist.dst(goal)).isLessThan(0.01f);
        assertThat(arm.worldPosition(2, new Vector2()).dst(goal)).isLessThan(0.01f);
    }

    @Test
    void allocatesNothingAndGivesThePoseBack() {
        assertThat(Garbage.bytes(100, frame -> {
                    goal.set(30, frame);
                    arm.place(1, 2, 0.01f * frame, 1, 1).update(Headless.DT);
                }))
                .isZero();
        arm.setEnabled(false);
        arm.update(Headless.DT);
        assertThat(arm.solvedPose().pose().locals())
                .isEqualTo(new Pose(arm.rig().skeleton()).locals());
    }
}
