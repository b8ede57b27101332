package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sinew.feet.Sole;
import dev.sinew.humanoid.Slot;
import dev.sinew.skeleton.Pose;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class WalkerTest {
    @Test
    void walksOnTheGroundWatchesTheBallHoldsTheTorchAndLetsGo() {
        Walker walker = new Walker();
        for (int frame = 1; frame < 60 * Walker.LET_GO_AT; frame++) {
            walker.update(1 / 60f);
            assertEquals(0, walker.inWorld(Slot.RIGHT_HAND, new Vector3f()).distance(walker.torch), 1e-3);
            float lowerAnkle = Math.min(aboveGround(walker, Slot.LEFT_FOOT), aboveGround(walker, Slot.RIGHT_FOOT));
            assertEquals(0, soleGap(walker), 0.06);
            // On stairs an ankle may be over another tread than its foot stands on.
            if (frame < 45 || frame > 170) {
                assertEquals(walker.body.ankleHeight(), lowerAnkle, 0.06);
            }
            Vector3f face =
                    walker.solved.vectorToModel(walker.body.joint(Slot.HEAD), new Vector3f(0, 0, 1), new Vector3f());
            assertEquals(
                    0,
                    face.angle(
                            walker.inWorld(Slot.HEAD, new Vector3f()).negate().add(walker.ball)),
                    0.02);
        }
        for (int frame = 0; frame < 60; frame++) {
            walker.update(1 / 60f);
        }
        assertTrue(walker.inWorld(Slot.RIGHT_HAND, new Vector3f()).distance(walker.torch) > 0.2);
    }

    @Test
    void stepsOnTheStairsAndOnThePlatform() {
        Walker walker = new Walker();
        for (int frame = 0; frame < 8 * 60; frame++) {
            walker.update(1 / 60f);
        }
        for (float height : new float[] {0.85f, Walker.PLATFORM_HEIGHT}) {
            assertTrue(walker.footsteps.stream().anyMatch(place -> Math.abs(place.y - height) < 1e-3));
        }
    }

    private static float aboveGround(Walker walker, Slot foot) {
        Vector3f at = walker.inWorld(foot, new Vector3f());
        return at.y - walker.heightAt(at.x, at.z);
    }

    /** How far the lowest point of either sole is above the ground. */
    private static double soleGap(Walker walker) {
        Pose pose = walker.solved;
        return Stream.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)
                .map(foot -> Sole.of(walker.body, foot))
                .flatMap(sole -> Stream.of(
                        sole.heel(pose, new Vector3f()),
                        sole.ball(pose, new Vector3f()),
                        sole.toe(pose, new Vector3f())))
                .map(point -> walker.rig.placement().pointToWorld(point, point))
                .mapToDouble(point -> point.y - walker.heightAt(point.x, point.z))
                .min()
                .orElseThrow();
    }
}
