package dev.sinew.io.mannequin;

import dev.sinew.math.Rotations;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The demo's prop: a cup with two upright handles, carried before the chest. */
final class Cup {
    private static final Vector3fc CENTRE = new Vector3f(0, 1.15f, 0.35f);
    private static final float HANDLE_X = 0.175f;

    /** The middle of the left fist, from the wrist and along the hand's axes. */
    private static final Vector3fc FIST = new Vector3f(0.080f, -0.030f, 0);

    private Cup() {}

    /** Adds the node {@code prop} and its grips. */
    static void addTo(Bones bones) {
        bones.add("prop", "chest", CENTRE);
        // Fingers forward, thumb up, palm inwards.
        Quaternionf hand = Puppet.rotation(0, -90, 0).mul(Puppet.rotation(-90, 0, 0));
        Vector3f wrist = new Vector3f(CENTRE).add(HANDLE_X, 0, 0).sub(Rotations.rotate(hand, FIST, new Vector3f()));
        for (Side side : Side.values()) {
            bones.add(side.of("Grip"), "prop", side.of(wrist), side.of(hand));
        }
    }

    static void closeHand(Puppet puppet, Side side) {
        for (Finger finger : Finger.LONG) {
            puppet.curl(side, finger, 58, 76, 44);
        }
        puppet.curlThumb(side, Puppet.rotation(48, 4, 0), 22, 42);
    }

    static Mesh mesh() {
        Mesh mesh = new Mesh();
        // Up the outside, over the rim and down the inside.
        Loft cup = Loft.upright(0)
                .at(-0.19, 0.07)
                .at(-0.175, 0.07)
                .at(-0.16, 0.016)
                .at(-0.115, 0.016)
                .at(-0.085, 0.08)
                .at(0, 0.105)
                .at(0.085, 0.102)
                .at(0.112, 0.122)
                .at(0.112, 0.106)
                .at(0.08, 0.094)
                .at(0, 0.095)
                .at(-0.06, 0.06);
        mesh.add(Finish.BRASS, cup.surface(24, 2));
        Loft handle = Loft.upright(HANDLE_X)
                .at(-0.082, 0.015)
                .at(-0.07, 0.016)
                .at(0.07, 0.016)
                .at(0.082, 0.015);
        for (Side side : Side.values()) {
            mesh.add(Finish.JOINT, handle.surface(12, 2).map(side::of));
            mesh.add(Finish.BRASS, strut(0.072f, 0.099f).map(side::of));
            mesh.add(Finish.BRASS, strut(-0.068f, 0.072f).map(side::of));
        }
        return mesh;
    }

    private static Surface strut(float y, float fromX) {
        return Loft.lying(new Vector3f(0, y, 0), new Vector3f(1, 0, 0))
                .at(fromX, 0.009)
                .at(fromX + 0.01, 0.008)
                .at(HANDLE_X, 0.008)
                .surface(8, 1);
    }
}
