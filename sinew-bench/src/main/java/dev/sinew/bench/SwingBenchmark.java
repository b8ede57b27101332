package dev.sinew.bench;

import static dev.sinew.bench.FrameWorkload.CHARACTERS;
import static dev.sinew.bench.FrameWorkload.DT;

import dev.sinew.chain.SplineIk;
import dev.sinew.hand.Solid;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.spring.SpringBones;
import java.util.concurrent.TimeUnit;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One character's springs or spline, from the local pose to every model-space matrix, to set beside {@link FrameBenchmark}. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@OperationsPerInvocation(CHARACTERS)
public class SwingBenchmark {
    /** Characters of one skeleton, each going round a circle once a second, at its own phase. */
    private static final class Circling {
        final Rig[] rigs = new Rig[CHARACTERS];
        final Pose[] poses = new Pose[CHARACTERS];
        final Vector3f[] places = new Vector3f[60];
        final Quaternionf unturned = new Quaternionf();
        final Pose rest;
        int frame;

        Circling(Skeleton skeleton) {
            rest = new Pose(skeleton);
            for (int i = 0; i < CHARACTERS; i++) {
                rigs[i] = new Rig(skeleton);
                poses[i] = new Pose(skeleton);
            }
            for (int i = 0; i < places.length; i++) {
                places[i] = new Vector3f(0.08f, 0, 0).rotateY((float) (2 * Math.PI * i / places.length));
            }
        }

        float solve(float dt) {
            float sum = 0;
            frame = (frame + 1) % places.length;
            for (int i = 0; i < CHARACTERS; i++) {
                rigs[i].place(places[(frame + i) % places.length], unturned);
                float[] matrices = rigs[i].solve(rest, dt, poses[i]).modelMatrices();
                sum += matrices[matrices.length - 1];
            }
            return sum;
        }
    }

    /** A skirt of ten strands of five joints, round five spheres and five capsules that it swings against. */
    @State(Scope.Thread)
    public static class Skirts {
        /** At 60 each frame ends on one of the simulation's steps; at 59 it takes a step and tries the next. */
        @Param({"60", "59"})
        public int framesPerSecond = 60;

        final Circling all = new Circling(skirt());

        public Skirts() {
            for (Rig rig : all.rigs) {
                SpringBones springs = rig.add(SpringBones.of("waist")).radius(0.02f);
                for (int i = 0; i < 10; i++) {
                    Vector3f place = new Vector3f(0.1f, 0.8f - 0.03f * i, 0).rotateY(0.63f * i);
                    springs.addSolid(
                            Target.inWorld().position(place),
                            i % 2 == 0 ? Solid.sphere(0.08f) : Solid.capsule(0.07f, 0.15f));
                }
            }
        }

        private static Skeleton skirt() {
            Skeleton.Builder bones = Skeleton.builder();
            int waist = bones.add("waist", bones.add("root", Skeleton.NONE, 0, 0, 0), 0, 1, 0);
            for (int strand = 0; strand < 10; strand++) {
                Vector3f out = new Vector3f(1, 0, 0).rotateY(0.63f * strand);
                int joint = bones.add("top" + strand, waist, 0.17f * out.x, 0, 0.17f * out.z);
                for (int i = 0; i < 5; i++) {
                    joint = bones.add("skirt" + strand + i, joint, 0.015f * out.x, -0.1f, 0.015f * out.z);
                }
            }
            return bones.build();
        }
    }

    /** Ten joints along a curve through four points of the world. */
    @State(Scope.Thread)
    public static class Tails {
        final Circling all = new Circling(tail());

        public Tails() {
            for (Rig rig : all.rigs) {
                rig.add(SplineIk.of("tail0", "tail9"))
                        .points(
                                Target.at(0.1f, 0.1f, 0.25f),
                                Target.at(0, 0.3f, 0.4f),
                                Target.at(-0.2f, 0.3f, 0.6f),
                                Target.at(0, 0.2f, 0.8f));
            }
        }

        private static Skeleton tail() {
            Skeleton.Builder bones = Skeleton.builder();
            int joint = bones.add("root", Skeleton.NONE, 0, 0, 0);
            for (int i = 0; i < 10; i++) {
                joint = bones.add("tail" + i, joint, 0, 0, i == 0 ? 0 : 0.11f);
            }
            return bones.build();
        }
    }

    @Benchmark
    public float spring(Skirts skirts) {
        return skirts.all.solve(1f / skirts.framesPerSecond);
    }

    @Benchmark
    public float spline(Tails tails) {
        return tails.all.solve(DT);
    }
}
