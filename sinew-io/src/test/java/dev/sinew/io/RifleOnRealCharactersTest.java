package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Needs;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The rifle of the manual, as it stands there. */
class RifleOnRealCharactersTest {
    private static RigDefinition rifle() throws IOException {
        String page = Files.readString(Needs.projectRoot().resolve("docs/components/aim.md"));
        String block = Arrays.stream(page.split("```(json)?"))
                .filter(text -> text.contains("\"foregrip\""))
                .findFirst()
                .orElseThrow();
        return RigFiles.parse(block, "rifle.rig.json");
    }

    @Test
    void isHeldByABodyWithNoUpperChest() throws IOException {
        Humanoid body = Humanoid.detect(
                Models.read(RealData.file("characters/kaykit_knight.glb")).skeleton());
        assertThat(body.has(Slot.UPPER_CHEST)).isFalse();
        assertHeld(rifle(), body);
    }

    @TestFactory
    @Slow
    Stream<DynamicTest> isHeldByEveryHumanoidWithHands() throws IOException {
        RigDefinition rifle = rifle();
        return Stream.concat(RealData.all().stream(), RealData.fbx().stream())
                .flatMap(file -> Humanoid.find(Models.read(file).skeleton())
                        .filter(body -> body.has(Slot.LEFT_HAND) && body.has(Slot.RIGHT_HAND))
                        .map(body ->
                                DynamicTest.dynamicTest(file.getFileName().toString(), () -> assertHeld(rifle, body)))
                        .stream());
    }

    private static void assertHeld(RigDefinition rifle, Humanoid body) {
        Rig rig = rifle.newRig(body.skeleton());
        Pose standing = body.referencePose(new Pose(body.skeleton())), solved = new Pose(body.skeleton());
        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        Vector3f left = up.cross(forward, new Vector3f());
        for (int yaw = -90; yaw <= 90; yaw += 15) {
            for (int pitch = -60; pitch <= 60; pitch += 15) {
                String where = "at yaw " + yaw + " and pitch " + pitch;
                Vector3f enemy = new Vector3f(forward)
                        .rotateAxis(Trig.radians(-pitch), left.x, left.y, left.z)
                        .rotateAxis(Trig.radians(yaw), up.x, up.y, up.z)
                        .mul(5 * body.legLength())
                        .add(at(standing, body, Slot.HEAD));
                rig.target("enemy").position(enemy);
                rig.reset();
                rig.solve(standing, 0, solved);

                Vector3f muzzle = onMuzzle(rig, 0, 0, 0);
                float size = body.armLength();
                Vector3f barrel = onMuzzle(rig, 0, 0, size).sub(muzzle);
                Vector3f side = onMuzzle(rig, size, 0, 0).sub(muzzle);
                assertThat(Trig.degrees(Vectors.angle(barrel, enemy.sub(muzzle))))
                        .as("aim " + where)
                        .isLessThan(0.1f);
                assertThat(Trig.degrees(Vectors.angle(side, up.cross(barrel, new Vector3f()))))
                        .as("roll " + where)
                        .isLessThan(1);
                // One robot's arms end at the elbow, and its "hands" are controls that hang from the root.
                if (body.skeleton().isAncestor(body.joint(Slot.LEFT_LOWER_ARM), body.joint(Slot.LEFT_HAND))) {
                    assertThat(rig.components().subList(1, 3))
                            .as("hands " + where)
                            .allMatch(arm -> arm.status().reached());
                }
                assertThat(at(solved, body, Slot.LEFT_FOOT).distance(at(standing, body, Slot.LEFT_FOOT)))
                        .as("foot " + where)
                        .isZero();
                if (body.has(Slot.RIGHT_INDEX_PROXIMAL) && body.has(Slot.RIGHT_LITTLE_PROXIMAL)) {
                    Vector3f knuckles = at(solved, body, Slot.RIGHT_INDEX_PROXIMAL)
                            .sub(at(solved, body, Slot.RIGHT_LITTLE_PROXIMAL));
                    assertThat(Trig.degrees(Vectors.angle(knuckles, barrel.cross(side))))
                            .as("knuckles against the grip " + where)
                            .isLessThan(45);
                }
            }
        }
    }

    private static Vector3f at(Pose pose, Humanoid body, Slot slot) {
        return pose.modelPosition(body.joint(slot), new Vector3f());
    }

    private static Vector3f onMuzzle(Rig rig, float x, float y, float z) {
        Goal goal = new Goal();
        Target.on(rig.target("muzzle")).position(x, y, z).resolve(rig, goal);
        return new Vector3f(goal.position());
    }
}
