package dev.sinew.edit;

import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.clip.sampled.Signal;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The paths in model space of the joints that {@linkplain EditedBody#carriers carry the body}, by sample. Immutable. */
final class Carriers {
    private final int[] joints;
    private final List<Signal> positions;
    private final List<Signal> rotations;

    private Carriers(int[] joints, List<Signal> positions, List<Signal> rotations) {
        this.joints = joints;
        this.positions = positions;
        this.rotations = rotations;
    }

    static Carriers of(SampledClip clip, int[] joints) {
        Vector3f[][] places = new Vector3f[joints.length][clip.count];
        Quaternionf[][] turns = new Quaternionf[joints.length][clip.count];
        Pose pose = new Pose(clip.clip.skeleton());
        for (int i = 0; i < clip.count; i++) {
            clip.pose(clip.frame(i), pose);
            for (int k = 0; k < joints.length; k++) {
                places[k][i] = pose.modelPosition(joints[k], new Vector3f());
                turns[k][i] = pose.modelRotation(joints[k], new Quaternionf());
            }
        }
        return new Carriers(
                joints,
                Stream.of(places)
                        .map(path -> Signal.ofVectors(clip.count, i -> path[i]))
                        .toList(),
                Stream.of(turns)
                        .map(path -> Signal.ofRotations(clip.count, i -> path[i]))
                        .toList());
    }

    /** Whether these paths stand for the track, so that it needs no filter of its own. */
    boolean covers(Track track) {
        return track.property() != Property.SCALE && IntStream.of(joints).anyMatch(joint -> joint == track.joint());
    }

    Carriers moved(IntFunction<GroundMove> bySample) {
        return map(
                path -> Signal.ofVectors(path.count(), i -> bySample.apply(i).point(path.vector(i))),
                path -> Signal.ofRotations(
                        path.count(),
                        i -> path.rotation(i).premul(bySample.apply(i).turn())));
    }

    Carriers map(UnaryOperator<Signal> ofPositions, UnaryOperator<Signal> ofRotations) {
        return new Carriers(
                joints,
                positions.stream().map(ofPositions).toList(),
                rotations.stream().map(ofRotations).toList());
    }

    /** Puts the joints where they are at a sample. */
    void place(Pose pose, int sample) {
        for (int k = 0; k < joints.length; k++) {
            pose.setModelPosition(joints[k], positions.get(k).vector(sample));
            pose.setModelRotation(joints[k], rotations.get(k).rotation(sample));
        }
    }
}
