package dev.sinew.bench;

import static dev.sinew.bench.FrameWorkload.CHARACTERS;
import static dev.sinew.bench.FrameWorkload.DT;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.TransformTrack;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Property;
import dev.sinew.clip.internal.LinearKeys;
import dev.sinew.jme.Convert;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.joml.Quaternionf;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A baseline with no IK: jMonkeyEngine's own sampling and armature update, for the {@link FrameWorkload}'s characters. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class JmeBenchmark {
    private final AnimComposer[] composers = new AnimComposer[CHARACTERS];
    private final Armature[] armatures = new Armature[CHARACTERS];

    public JmeBenchmark() {
        FrameWorkload workload = new FrameWorkload();
        Joint[] first = joints(workload.skeleton);
        TransformTrack[] shared = LinearKeys.of(workload.clip, workload.skeleton).stream()
                .map(keys -> track(workload.clip, keys, first[keys.joint()]))
                .toArray(TransformTrack[]::new);
        for (int i = 0; i < CHARACTERS; i++) {
            armatures[i] = new Armature(joints(workload.skeleton));
            AnimTrack<?>[] tracks = new AnimTrack<?>[shared.length];
            for (int t = 0; t < tracks.length; t++) {
                // As in a cloned model, characters share their keys.
                TransformTrack own = shared[t].jmeClone();
                own.setTarget(armatures[i].getJoint(((Joint) own.getTarget()).getName()));
                tracks[t] = own;
            }
            AnimClip clip = new AnimClip("move");
            clip.setTracks(tracks);
            composers[i] = new AnimComposer();
            new Node().addControl(composers[i]);
            composers[i].addAnimClip(clip);
            composers[i].setCurrentAction("move");
            composers[i].setTime(workload.phase(i));
        }
    }

    @Benchmark
    @OperationsPerInvocation(CHARACTERS)
    public float sampleAndUpdate() {
        float sum = 0;
        for (int i = 0; i < CHARACTERS; i++) {
            composers[i].update(DT);
            armatures[i].update();
            sum += armatures[i]
                    .getJoint(armatures[i].getJointCount() - 1)
                    .getModelTransform()
                    .getTranslation()
                    .z;
        }
        return sum;
    }

    private static Joint[] joints(Skeleton skeleton) {
        Joint[] joints = new Joint[skeleton.jointCount()];
        for (int i = 0; i < joints.length; i++) {
            joints[i] = new Joint(skeleton.name(i));
            joints[i].setLocalTranslation(
                    Convert.toJme(skeleton.restTranslation(i, new org.joml.Vector3f()), new Vector3f()));
            if (skeleton.parent(i) != Skeleton.NONE) {
                joints[skeleton.parent(i)].addChild(joints[i]);
            }
        }
        return joints;
    }

    private static TransformTrack track(Clip clip, LinearKeys keys, Joint joint) {
        Quaternion[] rotations = new Quaternion[keys.times().count()];
        Arrays.setAll(rotations, key -> Convert.toJme(keys.rotation(key, new Quaternionf()), new Quaternion()));
        Vector3f[] translations = new Vector3f[rotations.length];
        Arrays.setAll(
                translations, key -> Convert.toJme(keys.translation(key, new org.joml.Vector3f()), new Vector3f()));
        boolean moves = clip.curve(keys.joint(), Property.TRANSLATION).isPresent();
        return new TransformTrack(joint, keys.times().toArray(), moves ? translations : null, rotations, null);
    }
}
