package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.chain.ChainIk;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.nio.file.Path;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RealChainsTest {
    @Test
    void theSnakeFollowsWithoutPops() {
        assertFollows("m2m_snake", "Idle", "tail01", "tail_tip", new Vector3f(0, 0.9f, -2), 1);
    }

    @Test
    void theFoxsTailFollowsWithoutPops() {
        assertFollows("Fox", "Survey", "b_Tail01_012", "b_Tail03_014", new Vector3f(0, 54, -66), 12);
    }

    @Test
    void aSpidersLegFollowsWithoutPops() {
        assertFollows("m2m_spider", "Idle", "leg_a_1_l", "leg_a_tip_l", new Vector3f(0.7f, 0.5f, 1.1f), 0.4f);
    }

    private static void assertFollows(
            String file, String clip, String base, String tip, Vector3f middle, float radius) {
        Model model = Models.read(RealData.file("characters/" + file + ".glb"));
        float[] largest = new float[2];
        for (int run = 0; run < 2; run++) {
            int steps = run == 0 ? 120 : 1200;
            Rig rig = new Rig(model.skeleton());
            Target target = Target.inWorld();
            ChainIk chain = rig.add(ChainIk.of(base, tip).target(target));
            Pose pose = new Pose(model.skeleton()), last = new Pose(model.skeleton());
            for (int step = 0; step <= steps; step++) {
                float time = 2f * step / steps;
                target.position(new Vector3f(Trig.cos(Trig.PI * time), 0.7f * Trig.sin(Trig.PI * time), 0)
                        .mul(radius)
                        .add(middle));
                rig.solve(model.clip(clip).sample(time, pose), 2f / steps, pose);
                assertThat(chain.status().reached()).as("at %s s", time).isTrue();
                for (int joint : chain.movedJoints()) {
                    float turn = Rotations.angle(
                            pose.rotation(joint, new Quaternionf()), last.rotation(joint, new Quaternionf()));
                    largest[run] = Math.max(largest[run], step == 0 ? 0 : turn);
                }
                last.set(pose);
            }
        }
        assertThat(largest[1]).isLessThan(largest[0] / 5);
    }

    @Test
    @Slow
    void capturedAndDrawnMotionStaysWithinAPersonsLimits() {
        for (Path file : RealData.all()) {
            Model model = Models.read(file);
            Humanoid.find(model.skeleton()).map(Limits::humanoid).ifPresent(limits -> {
                Pose pose = new Pose(model.skeleton());
                int checked = 0, broken = 0;
                for (Clip clip : model.clips()) {
                    for (float time = 0; time <= clip.duration(); time += 0.05f) {
                        clip.sample(time, pose);
                        for (int joint = 0; joint < model.skeleton().jointCount(); joint++) {
                            checked += limits.has(joint) ? 1 : 0;
                            broken += limits.violation(pose, joint) > 0 ? 1 : 0;
                        }
                    }
                }
                // What is left are flips in the capture, and a robot whose head spins.
                assertThat(broken).as("%s", file.getFileName()).isLessThanOrEqualTo(checked / 50);
            });
        }
    }
}
