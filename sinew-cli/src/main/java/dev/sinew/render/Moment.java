package dev.sinew.render;

import dev.sinew.clip.KeyTimes;
import dev.sinew.motion.Stage;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;

/** A bake at one key: the pose before and after the rig, and the targets, all in scene space. */
record Moment(float time, Pose before, Pose after, List<Marker> targets) {
    record Marker(String name, Vector3f position) {}

    /** Plays every key up to the last of the ascending {@code wanted} times, since components remember earlier ones. */
    static List<Moment> record(Stage stage, KeyTimes keys, List<Float> wanted) {
        List<Moment> moments = new ArrayList<>();
        Skeleton skeleton = stage.rig().skeleton();
        int key = 0;
        for (float time : wanted) {
            for (; key < keys.count() && keys.time(key) <= time; key++) {
                if (keys.time(key) < time) {
                    stage.stepTo(keys.time(key));
                }
            }
            stage.stepTo(time);
            moments.add(new Moment(
                    time,
                    new Pose(skeleton).set(stage.animatedPose()),
                    new Pose(skeleton).set(stage.solvedPose()),
                    markers(stage)));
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
