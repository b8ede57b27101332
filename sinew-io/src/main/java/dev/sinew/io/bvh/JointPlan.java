package dev.sinew.io.bvh;

import dev.sinew.clip.Property;
import dev.sinew.math.internal.EulerOrder;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** How one joint is written. It watches the whole clip first, to learn which channels it needs. */
final class JointPlan {
    /** A bone that changes by less than this share of its length, plus the next of the body's size, is only rounding. */
    private static final float STILL_OF_BONE = 1e-4f;

    private static final float STILL_OF_BODY = 1e-6f;
    private static final double STILL_DEGREES = 1e-3;

    final int joint;
    final Vector3f offset;
    final List<Channel> channels;

    private final RigidPose pose;
    private final float stillDistance;
    private final Vector3f translation = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    /** On each axis, how far the joint gets from its offset. */
    private final Vector3f drift = new Vector3f();
    /** On each axis, how far the joint gets from its parent. */
    private final Vector3f extent = new Vector3f();

    private final Vector3f least = new Vector3f(Float.MAX_VALUE), most = new Vector3f(-Float.MAX_VALUE);

    private final boolean[] turned = new boolean[3];
    private final boolean fewAxes;
    private Angles angles;
    private boolean idlePosition;

    /** @param usual the channels that it has whether it needs them or not */
    JointPlan(RigidPose pose, int joint, List<Channel> usual) {
        this.pose = pose;
        this.joint = joint;
        offset = pose.offset(joint, new Vector3f());
        channels = new ArrayList<>(usual);
        channels.removeIf(channel -> channel.property == Property.SCALE);
        stillDistance = STILL_OF_BODY * pose.size() + STILL_OF_BONE * Math.min(offset.length(), pose.size());
        fewAxes = Channel.count(channels, Property.ROTATION) < 3;
        angles = new Angles(Channel.order(channels), fewAxes);
    }

    /** Takes note of the pose's present frame. */
    void observeFrame() {
        least.min(pose.translation(joint, translation));
        most.max(translation);
        for (int axis = 0; axis < 3; axis++) {
            float value = translation.get(axis);
            extent.setComponent(axis, Math.max(extent.get(axis), Math.abs(value)));
            drift.setComponent(axis, Math.max(drift.get(axis), Math.abs(value - offset.get(axis))));
        }
        if (fewAxes) {
            angles.follow(pose.rotation(joint, rotation));
            for (int axis = 0; axis < 3; axis++) {
                turned[axis] |= Math.abs(angles.degrees(axis)) > STILL_DEGREES;
            }
        }
    }

    /** A joint that keeps one place for the whole clip has that for its offset, and needs no position channels. */
    void settle() {
        Vector3f range = most.sub(least, new Vector3f());
        if (moves() && range.get(range.maxComponent()) <= stillDistance) {
            least.lerp(most, 0.5f, offset);
            drift.zero();
        }
    }

    boolean moves() {
        return drift.get(drift.maxComponent()) > stillDistance;
    }

    /** Whether it turns; known only for a joint with fewer than three rotation channels. */
    boolean turns() {
        return turned[0] || turned[1] || turned[2];
    }

    /**
     * Adds the channels that the clip was seen to need.
     *
     * @param wasIdle whether its position channels were zero in the file that it came from
     */
    void chooseChannels(boolean wasIdle) {
        idlePosition = wasIdle && !moves();
        boolean lacksPosition = false;
        boolean lacksRotation = false;
        boolean readsAsIdle = !idlePosition;
        for (int axis = 0; axis < 3; axis++) {
            lacksPosition |= drift.get(axis) > stillDistance && !has(Property.TRANSLATION, axis);
            lacksRotation |= turned[axis] && !has(Property.ROTATION, axis);
        }
        if (lacksPosition) {
            channels.removeIf(channel -> channel.property == Property.TRANSLATION);
            channels.addAll(0, Channel.POSITIONS);
        }
        if (lacksRotation) {
            addRotations(Channel.order(channels));
        }
        // Some programs add position channels to the OFFSET and others replace it. With a zero OFFSET they agree.
        if (lacksPosition) {
            offset.zero();
        }
        // Position channels that are zero throughout let the OFFSET stand, so there it must be zero too.
        for (int axis = 0; axis < 3; axis++) {
            readsAsIdle &= !has(Property.TRANSLATION, axis) || extent.get(axis) <= STILL_OF_BODY * pose.size();
        }
        for (int axis = 0; axis < 3; axis++) {
            if (readsAsIdle && has(Property.TRANSLATION, axis)) {
                offset.setComponent(axis, 0);
            }
        }
    }

    /** Goes back to before the first frame. */
    void rewind() {
        angles = new Angles(Channel.order(channels), fewAxes);
    }

    /** Writes its values for the pose's present frame. */
    void write(Printer out) {
        if (channels.isEmpty()) {
            return;
        }
        pose.translation(joint, translation);
        angles.follow(pose.rotation(joint, rotation));
        for (int i = 0; i < channels.size(); i++) {
            Channel channel = channels.get(i);
            if (channel.property == Property.ROTATION) {
                out.angle(angles.degrees(channel.axis));
            } else {
                out.length(idlePosition ? 0 : translation.get(channel.axis));
            }
        }
    }

    private void addRotations(EulerOrder order) {
        for (int place = 0; place < 3; place++) {
            if (!has(Property.ROTATION, order.axis(place))) {
                channels.add(Channel.of(Property.ROTATION, order.axis(place)));
            }
        }
    }

    private boolean has(Property property, int axis) {
        return channels.contains(Channel.of(property, axis));
    }
}
