package dev.sinew.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.body.FullBody;
import dev.sinew.chain.ChainIk;
import dev.sinew.humanoid.Slot;
import dev.sinew.limb.LimbIk;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReferenceAxesTest {
    private static final Quaternionf HANDSHAKE = new Quaternionf(-0.5f, 0.5f, 0.5f, 0.5f);

    private static Target grip(Rig rig) {
        return Target.on(rig, Bone.of("upperChest"))
                .origin(Bone.of("leftUpperArm"), Bone.of("rightUpperArm"))
                .unit(Target.Unit.ARM)
                .position(-0.25f, -0.25f, 0.5f)
                .rotation(HANDSHAKE);
    }

    /** The figure's shoulders are at a height of 1.42, its arm is 0.56 long, and its index knuckle is 0.09 from the wrist. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "UNEVEN_ANCESTOR")
    void oneGripHoldsOutTheSameHandOnAnyRig(Variant variant) {
        List<Function<Target, Component<?>>> kinds = List.of(
                grip -> LimbIk.of("rightHand").target(grip),
                grip -> ChainIk.of("rightUpperArm", "rightHand")
                        .useRotation(true)
                        .target(grip),
                grip -> {
                    FullBody body = new FullBody();
                    body.effector(Slot.RIGHT_HAND).target(grip).reachT(1).reachR(1);
                    return body;
                });
        for (Function<Target, Component<?>> kind : kinds) {
            TestScene scene = new TestScene(variant);
            variant.pose(new Pose(Figures.person()), scene.animated);
            Component<?> component = scene.rig.add(kind.apply(grip(scene.rig)));
            scene.solve(0);
            assertThat(scene.position(scene.solved, "rightHand").distance(-0.14f, 1.28f, 0.28f))
                    .as("the wrist under %s", component)
                    .isLessThan(2e-3f);
            assertThat(scene.position(scene.solved, "rightIndexProximal").distance(-0.14f, 1.31f, 0.37f))
                    .as("the knuckle under %s", component)
                    .isLessThan(2e-3f);
        }
    }

    @Test
    void aSnapshotAndACopyCarryTheAxesTheUnitAndTheOrigin() {
        Rig first = new Rig(Figures.person()), late = new Rig(Figures.person());
        first.addTarget("grip", grip(first));
        late.addTarget("grip", Target.on(late, Bone.of("upperChest")));
        Snapshots.restore(late, Snapshots.save(first));
        for (Rig rig : List.of(late, first.copy(), late.copy())) {
            Goal goal = new Goal();
            rig.target("grip").resolve(rig, goal);
            assertThat(goal.position().distance(new Vector3f(-0.14f, 1.28f, 0.28f)))
                    .isLessThan(1e-5f);
        }
    }

    @Test
    void aUnitOfTheBodyNeedsAHumanoid() {
        RigDefinition definition =
                RigDefinition.of("r", Map.of("targets", Map.of("t", Map.of("unit", "arm")), "components", List.of()));
        assertThatThrownBy(() -> definition.newRig(Figures.leg()))
                .hasMessageContainingAll("targets.t.unit", "no humanoid");
    }
}
