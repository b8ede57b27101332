package dev.sinew.render;

import dev.sinew.clip.KeyTimes;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;

/** A bake at one key: the pose before and after the rig, and the targets, all in scene space. */
record Moment(float time, Pose before, Pose after, List<Marker> targets) {
    record Marker(String name, Vector3f position) {}

    /** Plays every key, since components remember the earlier ones, and keeps those that are wanted. */
    static List<Moment> record(Stage stage, KeyTimes times, BitSet wanted) {
        List<Moment> moments = new ArrayList<>();
        Rig rig = stage.rig();
        for (int key = 0; key < wanted.length(); key++) {
            stage.stepTo(times.time(key));
            if (wanted.get(key)) {
                moments.add(new Moment(
                        times.time(key),
                        new Pose(rig.skeleton()).set(stage.animatedPose()),
                        new Pose(rig.skeleton()).set(stage.solvedPose()),
                        markers(stage)));
            }
        }
        return moments;
    }

    private static List<Marker> markers(Stage stage) {
        List<Marker> markers = new ArrayList<>();
        for (Target target : stage.rig().targetsInUse()) {
            Vector3f position = new Vector3f();
            if (stage.locate(target, position) && position.isFinite()) {
                String name = stage.rig().targets().entrySet().stream()
                        .filter(named -> named.getValue().equals(target))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse("");
                markers.add(new Marker(name, position));
            }
        }
        return markers;
    }
}
