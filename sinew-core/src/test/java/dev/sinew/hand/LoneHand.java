package dev.sinew.hand;

import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Builds a hand with no body: a left one along +X with its palm toward -Y and its thumb toward +Z, or its mirror. */
final class LoneHand {
    static final float FINGER = 0.085f;

    final Skeleton.Builder builder = Skeleton.builder();
    private final String name;
    private final float x;
    private float z = 0.03f;

    LoneHand(String name, float x) {
        this(name, x, 1);
    }

    LoneHand(String name, float x, float scaleX) {
        this.name = name;
        this.x = x;
        builder.add(name, Skeleton.NONE, new Vector3f(), new Quaternionf(), new Vector3f(scaleX, 1, 1));
    }

    static LoneHand whole(String name, float x) {
        return new LoneHand(name, x).thumb("thumb").fingers("index", "middle", "ring", "pinky");
    }

    LoneHand thumb(String thumb) {
        return thumb(thumb, new Vector3f(0.75f, -0.2f, 0.65f));
    }

    LoneHand thumb(String thumb, Vector3f direction) {
        Vector3f bone = direction.normalize(0.033f);
        int joint = builder.add(thumb + "1", 0, 0.025f * x, -0.01f, 0.025f);
        for (String part : new String[] {"2", "3", "End"}) {
            joint = builder.add(thumb + part, joint, bone.x * x, bone.y, bone.z);
        }
        return this;
    }

    LoneHand fingers(String... names) {
        for (String finger : names) {
            finger(finger, 0, 0.09f);
        }
        return this;
    }

    /** A finger that starts from a bone of the palm. */
    LoneHand under(String palmBone, String finger) {
        return finger(finger, builder.add(palmBone, 0, 0.02f * x, 0, 0), 0.07f);
    }

    private LoneHand finger(String finger, int parent, float knuckle) {
        int joint = builder.add(finger + "1", parent, knuckle * x, 0, z);
        joint = builder.add(finger + "3", builder.add(finger + "2", joint, 0.04f * x, 0, 0), 0.025f * x, 0, 0);
        builder.add(finger + "End", joint, 0.02f * x, 0, 0);
        z -= 0.02f;
        return this;
    }

    Posed rigged() {
        Rig rig = new Rig(builder.build());
        return new Posed(rig, rig.add(HandPose.of(name)));
    }

    record Posed(Rig rig, HandPose hand) {
        Pose solve(float dt) {
            return rig.solve(new Pose(rig.skeleton()), dt, new Pose(rig.skeleton()));
        }

        Pose in(HandShape shape) {
            hand.shape(shape, 0);
            return solve(0);
        }
    }
}
