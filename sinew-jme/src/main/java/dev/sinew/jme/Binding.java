package dev.sinew.jme;

import com.jme3.math.Quaternion;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import dev.sinew.math.Orientation;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetFeed;
import dev.sinew.skeleton.Pose;
import java.util.function.UnaryOperator;
import org.joml.Quaternionf;

/** Keeps one of a rig's named targets on something of the engine's. */
interface Binding {
    String name();

    /** Runs when the rig has been placed and the animated pose read. */
    void update(Pose animated);

    /** The same for a cloned model, whose rig has the same names. */
    Binding copy(Rig rig, UnaryOperator<Spatial> clones);

    /** Fills in all but the name. */
    void save(SavedBinding dest, Spatial model);

    /** On a vector in the world. One that {@code isCopy} was read from a file, so the program cannot move it. */
    record ToPoint(TargetFeed feed, Vector3f point, boolean isCopy) implements Binding {
        /** On a vector of the program's. */
        public ToPoint(TargetFeed feed, Vector3f point) {
            this(feed, point, false);
        }

        @Override
        public String name() {
            return feed.name();
        }

        @Override
        public void update(Pose animated) {
            feed.position(point.x, point.y, point.z);
        }

        @Override
        public Binding copy(Rig rig, UnaryOperator<Spatial> clones) {
            return new ToPoint(new TargetFeed(rig, name()), point, isCopy);
        }

        @Override
        public void save(SavedBinding dest, Spatial model) {
            dest.point = point;
        }
    }

    /** On a spatial's world transform. */
    record ToSpatial(TargetFeed feed, Spatial spatial, boolean oriented) implements Binding {
        @Override
        public String name() {
            return feed.name();
        }

        @Override
        public void update(Pose animated) {
            Vector3f at = spatial.getWorldTranslation();
            feed.position(at.x, at.y, at.z);
            if (oriented) {
                Quaternion turn = spatial.getWorldRotation();
                feed.rotation(turn.getX(), turn.getY(), turn.getZ(), turn.getW());
            }
        }

        @Override
        public Binding copy(Rig rig, UnaryOperator<Spatial> clones) {
            return new ToSpatial(new TargetFeed(rig, name()), clones.apply(spatial), oriented);
        }

        @Override
        public void save(SavedBinding dest, Spatial model) {
            dest.spatial = SpatialPaths.between(model, spatial);
            dest.oriented = oriented;
        }
    }

    /**
     * On a spatial that the character carries. Its world transform is a frame old when IK runs, so the target rides on
     * the joint that carries it, and only the offset is read.
     */
    final class ToCarried implements Binding {
        private final String name;
        private final Target target;
        private final Spatial spatial;
        private final Spatial carrier;
        private final int joint;
        private final boolean oriented;
        private final Transform offset = new Transform();
        private final org.joml.Vector3f position = new org.joml.Vector3f();
        private final Quaternionf rotation = new Quaternionf();
        private final Orientation frame = new Orientation();

        /** @param carrier the spatial of {@code joint}, or its attachments node */
        ToCarried(Rig rig, String name, Spatial spatial, Spatial carrier, int joint, boolean oriented) {
            this.name = name;
            this.target = rig.target(name);
            this.spatial = spatial;
            this.carrier = carrier;
            this.joint = joint;
            this.oriented = oriented;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public void update(Pose animated) {
            offset.loadIdentity();
            for (Spatial at = spatial; at != carrier; at = at.getParent()) {
                if (at == null) {
                    // It has been put down. A goal that is not finite skips its component.
                    target.position(Float.NaN, Float.NaN, Float.NaN);
                    return;
                }
                offset.combineWithParent(at.getLocalTransform());
            }
            // A target's offset is in model units, whatever the joint's scale.
            animated.vectorToModel(joint, Convert.toJoml(offset.getTranslation(), position), position);
            target.position(animated.modelOrientation(joint, frame).toInner(position, position));
            if (oriented) {
                target.rotation(Convert.toJoml(offset.getRotation(), rotation));
            }
        }

        @Override
        public Binding copy(Rig rig, UnaryOperator<Spatial> clones) {
            return new ToCarried(rig, name, clones.apply(spatial), clones.apply(carrier), joint, oriented);
        }

        @Override
        public void save(SavedBinding dest, Spatial model) {
            dest.spatial = SpatialPaths.between(model, spatial);
            dest.carrier = SpatialPaths.between(model, carrier);
            dest.joint = joint;
            dest.oriented = oriented;
        }
    }
}
