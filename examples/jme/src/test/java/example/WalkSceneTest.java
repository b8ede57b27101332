package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.jme3.anim.SkinningControl;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import dev.sinew.feet.Sole;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WalkSceneTest {
    private final WalkScene scene = new WalkScene(new DesktopAssetManager(true));

    @Test
    void walksTheCourseWatchesTheBallHoldsTheTorchAndLetsGo() {
        Node hand = on("rightHand"), head = on("head"), leftFoot = on("leftFoot"), rightFoot = on("rightFoot");
        Vector3f palm = new Vector3f(-0.085f, -0.035f, 0);
        for (int frame = 1; frame < 60 * WalkScene.LET_GO_AT; frame++) {
            step();
            assertEquals(0, hand.localToWorld(palm, null).distance(scene.torch.getWorldTranslation()), 1e-3);
            assertEquals(0, soleGap(), 0.03);
            // On stairs an ankle may be over another tread than its foot stands on.
            if (frame < 45 || frame > 170) {
                assertEquals(
                        scene.ik.body().ankleHeight(), Math.min(aboveGround(leftFoot), aboveGround(rightFoot)), 0.08);
            }
            assertTrue(head.worldToLocal(scene.ball.getWorldTranslation(), null).normalize().z > 0.999f);
        }
        for (int frame = 0; frame < 130; frame++) {
            step();
        }
        assertTrue(hand.getWorldTranslation().distance(scene.torch.getWorldTranslation()) > 0.5f);
        float lower = Math.min(leftFoot.getWorldTranslation().y, rightFoot.getWorldTranslation().y);
        assertEquals(0.15f + scene.ik.body().ankleHeight(), lower, 0.05, "on the platform");
    }

    private Node on(String bone) {
        return scene.ik.getSpatial().getControl(SkinningControl.class).getAttachmentsNode(bone);
    }

    private float aboveGround(Node foot) {
        Vector3f at = foot.getWorldTranslation();
        return at.y - scene.heightAt(at.x, at.z);
    }

    private void step() {
        scene.update(1 / 60f);
        scene.root.updateLogicalState(1 / 60f);
        scene.root.updateGeometricState();
    }

    /** How far the lowest point of either sole is above the ground. */
    private double soleGap() {
        Pose pose = scene.ik.solvedPose();
        return Stream.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)
                .map(foot -> Sole.of(scene.ik.body(), foot))
                .flatMap(sole -> Stream.of(
                        sole.heel(pose, new org.joml.Vector3f()),
                        sole.ball(pose, new org.joml.Vector3f()),
                        sole.toe(pose, new org.joml.Vector3f())))
                .map(point -> scene.ik.rig().placement().pointToWorld(point, point))
                .mapToDouble(point -> point.y - scene.heightAt(point.x, point.z))
                .min()
                .orElseThrow();
    }
}
