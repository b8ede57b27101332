package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import com.badlogic.gdx.backends.headless.HeadlessApplicationConfiguration;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import dev.sinew.feet.Sole;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.lang.reflect.Proxy;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class WalkSceneTest {
    private WalkScene scene;

    /** Meshes keep their data in memory, so a GL that does nothing is enough. */
    @BeforeAll
    static void startEngine() {
        HeadlessApplicationConfiguration noLoop = new HeadlessApplicationConfiguration();
        noLoop.updatesPerSecond = -1;
        new HeadlessApplication(new ApplicationAdapter() {}, noLoop);
        Gdx.gl20 = (GL20) Proxy.newProxyInstance(
                GL20.class.getClassLoader(),
                new Class<?>[] {GL20.class},
                (gl, call, arguments) -> call.getReturnType() == int.class ? 1 : null);
        Gdx.gl = Gdx.gl20;
    }

    @Test
    void walksTheCourseWatchesTheBallHoldsTheTorchAndLetsGo() {
        scene = new WalkScene();
        for (int frame = 1; frame < 60 * WalkScene.LET_GO_AT; frame++) {
            scene.update(1 / 60f);
            assertEquals(0, palmToTorch(), 1e-3);
            assertEquals(0, soleGap(), 0.03);
            // On stairs an ankle may be over another tread than its foot stands on.
            if (frame < 45 || frame > 170) {
                assertEquals(
                        scene.ik.body().ankleHeight(),
                        Math.min(aboveGround("leftFoot"), aboveGround("rightFoot")),
                        0.08);
            }
            assertTrue(new Vector3()
                            .mul(scene.ball.transform)
                            .mul(world("head").inv())
                            .nor()
                            .z
                    > 0.999f);
        }
        for (int frame = 0; frame < 130; frame++) {
            scene.update(1 / 60f);
        }
        assertTrue(palmToTorch() > 0.5f);
        float lower = Math.min(new Vector3().mul(world("leftFoot")).y, new Vector3().mul(world("rightFoot")).y);
        assertEquals(0.15f + scene.ik.body().ankleHeight(), lower, 0.05, "on the platform");
    }

    @Test
    void theDollHoldsItsBallWithItsKneesForward() {
        TextureRegion none = new TextureRegion();
        PaperDoll doll = new PaperDoll(new PaperDoll.Pictures(none, none, none, none));
        Skeleton bones = doll.figure.rig().skeleton();
        for (int frame = 0; frame < 200; frame++) {
            doll.update(1 / 60f);
            assertEquals(
                    0,
                    doll.figure
                            .worldPosition(bones.joint("nearHand"), new Vector2())
                            .dst(doll.ball),
                    0.05);
            assertTrue(doll.figure.solvedPose().angle(bones.joint("nearShin")) < 0);
        }
    }

    private Matrix4 world(String node) {
        return scene.character.transform.cpy().mul(scene.character.getNode(node).globalTransform);
    }

    private float palmToTorch() {
        return new Vector3(-0.085f, -0.035f, 0).mul(world("rightHand")).dst(new Vector3().mul(scene.torch.transform));
    }

    private float aboveGround(String foot) {
        Vector3 at = new Vector3().mul(world(foot));
        return at.y - scene.heightAt(at.x, at.z);
    }

    /** How far the lowest point of either sole is above the ground. */
    private double soleGap() {
        Pose pose = scene.ik.solvedPose();
        return Stream.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)
                .map(foot -> Sole.of(scene.ik.body(), foot))
                .flatMap(sole -> Stream.of(
                        sole.heel(pose, new Vector3f()),
                        sole.ball(pose, new Vector3f()),
                        sole.toe(pose, new Vector3f())))
                .map(point -> scene.ik.rig().placement().pointToWorld(point, point))
                .mapToDouble(point -> point.y - scene.heightAt(point.x, point.z))
                .min()
                .orElseThrow();
    }
}
