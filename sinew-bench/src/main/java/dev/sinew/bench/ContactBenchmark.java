package dev.sinew.bench;

import dev.sinew.feet.FootPlacement;
import dev.sinew.ground.HeightfieldGround;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.hand.Solid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One solve of a rig with one component, on the frame benchmark's character and clip: a hand in a fist or round a solid
 * that shifts in its palm, or both feet on a heightfield of stairs, which the character climbs at 1.2 m/s.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class ContactBenchmark {
    private static final int FRAMES = 120;
    private static final float RISER = 0.17f, SPACING = 0.05f;
    private static final int ROWS_PER_TREAD = 6;

    @Param({"fist", "sphere", "capsule", "box", "feet", "lockedFeet"})
    public String work = "";

    private final FrameWorkload workload = new FrameWorkload();
    private final Rig rig = new Rig(workload.body);
    private final Pose[] animated = new Pose[FRAMES];
    private final Pose solved = new Pose(workload.skeleton);
    private final Vector3f position = new Vector3f();
    private final Quaternionf facing = new Quaternionf();
    private Target held = Target.inWorld();
    private int frame;

    @Setup
    public void setUp() {
        for (int i = 0; i < FRAMES; i++) {
            animated[i] = workload.clip.sample(i * FrameWorkload.DT, new Pose(workload.skeleton));
        }
        held = Target.on(rig, Bone.of(Slot.LEFT_HAND)).rotation(new Quaternionf().rotationX((float) Math.PI / 2));
        HandPose hand = HandPose.of(workload.body, Slot.LEFT_HAND);
        switch (work) {
            case "fist" -> rig.add(hand.shape(HandShape.FIST));
            case "sphere" -> rig.add(hand.wrap(Solid.sphere(0.03f), held));
            case "capsule" -> rig.add(hand.wrap(Solid.capsule(0.022f, 0.2f), held));
            case "box" -> rig.add(hand.wrap(Solid.box(0.04f, 0.2f, 0.044f), held));
            default -> rig.add(FootPlacement.of(workload.body).ground(stairs()).lock(work.equals("lockedFeet")));
        }
    }

    private static HeightfieldGround stairs() {
        float[][] rows = new float[100][40];
        for (int z = 0; z < rows.length; z++) {
            int step = z / ROWS_PER_TREAD - 3;
            Arrays.fill(rows[z], RISER * step);
        }
        return new HeightfieldGround(new Vector3f(-1, 0, -1), SPACING, rows);
    }

    @Benchmark
    public Pose solve() {
        frame = (frame + 1) % FRAMES;
        if (frame == 0) {
            rig.reset();
        }
        float share = (float) frame / FRAMES, travel = 1.2f * frame * FrameWorkload.DT;
        held.position(0.08f + 0.015f * share, -0.043f, 0);
        rig.place(position.set(0, RISER * travel / (ROWS_PER_TREAD * SPACING), travel), facing);
        return rig.solve(animated[frame], FrameWorkload.DT, solved);
    }
}
