package dev.sinew.crowd;

import dev.sinew.math.Orientation;
import dev.sinew.rig.RigDriver;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;

/**
 * A copy of the pose of each member on whose bones a target or an attachment rides. The copies change only between
 * updates, so what a reader sees does not depend on threads or on the order of blocks.
 */
final class PostedPoses {
    private record Entry(Member member, Pose pose) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Orientation unused = new Orientation();

    void watch(Member member) {
        RigDriver.whenTargeted(member.rig(), () -> {
            Entry entry = new Entry(member, new Pose(member.rig().skeleton()));
            entries.add(entry);
            post(entry);
        });
    }

    void forget(Member member) {
        entries.removeIf(entry -> entry.member == member);
        RigDriver.stopPosting(member.rig());
    }

    void postUpdated() {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).member.wasUpdated()) {
                post(entries.get(i));
            }
        }
    }

    private void post(Entry entry) {
        Pose pose = entry.member.pose(entry.pose);
        // With its caches full, reading a pose writes nothing.
        pose.modelMatrices();
        for (int joint = 0; joint < pose.skeleton().jointCount(); joint++) {
            pose.modelOrientation(joint, unused);
        }
        RigDriver.post(entry.member.rig(), pose);
    }
}
