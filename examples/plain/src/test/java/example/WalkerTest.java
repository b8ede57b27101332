package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sinew.humanoid.Slot;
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
            assertTrue(lowerAnkle > walker.body.ankleHeight() / 2);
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
}
