package dev.sinew.bench;

import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.ChainSolver;
import dev.sinew.solver.Limits;
import java.util.Locale;
import org.joml.Vector3f;

/** Prints how many of 10,000 targets each chain method reaches from the rest pose, with its defaults. */
public final class ChainAccuracy {
    private static final int TARGETS = 10_000;

    private ChainAccuracy() {}

    public static void main(String[] arguments) {
        System.out.println("workload method        within 1e-3  within 1e-4  iterations  worst violation");
        for (ChainWorkload workload : ChainWorkload.values()) {
            for (ChainSolver.Method method : ChainSolver.Method.values()) {
                System.out.println(measure(workload, method));
            }
        }
    }

    private static String measure(ChainWorkload workload, ChainSolver.Method method) {
        Limits limits = workload.limits();
        ChainSolver solver = workload.solver().method(method);
        Pose pose = new Pose(limits.skeleton());
        int near = 0, reached = 0, iterations = 0;
        float violation = 0;
        for (Vector3f target : workload.targets(TARGETS)) {
            solver.solve(pose.setToRest(), target);
            float error = pose.modelPosition(workload.bones(), new Vector3f()).distance(target) / workload.bones();
            near += error <= 1e-3f ? 1 : 0;
            reached += error <= 1e-4f ? 1 : 0;
            iterations += solver.iterations();
            for (int joint = 0; joint < workload.bones(); joint++) {
                violation = Math.max(violation, limits.violation(pose, joint));
            }
        }
        return String.format(
                Locale.ROOT,
                "%-8s %-13s %10.2f%% %11.2f%% %11.1f %12.5f deg",
                workload,
                method,
                100.0 * near / TARGETS,
                100.0 * reached / TARGETS,
                (double) iterations / TARGETS,
                Trig.degrees(violation));
    }
}
