package dev.sinew.warp;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import java.util.List;
import org.joml.Vector3f;

class WarpContractTest extends ComponentContract {
    /** The scene's own animation. */
    private static Clip sway(TestScene scene) {
        KeyTimes times = KeyTimes.spanning(4.5f, 1 / 30.0);
        ClipRecorder recorder = new ClipRecorder(scene.rig.skeleton(), times);
        for (int key = 0; key < times.count(); key++) {
            scene.animate(times.time(key));
            recorder.add(scene.animated);
        }
        scene.animate(0);
        return recorder.build("sway");
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(new Scenario(
                        "a hand to a ledge that moves",
                        scene -> Warp.of(sway(scene), Slot.LEFT_HAND, scene.moving)
                                .window(0.5f, 1.5f)
                                .hold(1)
                                .landing(3.5f))
                .path(share -> new Vector3f(0.3f + 0.1f * Trig.sin(6 * share), 0.8f + 0.1f * share, 0.25f))
                .alreadyMet(scene -> {
                    Target there = Target.inWorld().position(scene.world(scene.position(scene.animated, "leftHand")));
                    return Warp.of(sway(scene), Slot.LEFT_HAND, there)
                            .window(0, 0)
                            .time(0);
                })
                .differsUnder(Variant.UNEVEN_ANCESTOR, "lengths are compared in a squashed space")
                .error((scene, goal) -> scene.position(scene.solved, "leftHand").distance(goal))
                .hash("16255b2359c240e4"));
    }
}
