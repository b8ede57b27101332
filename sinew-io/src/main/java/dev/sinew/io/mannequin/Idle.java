package dev.sinew.io.mannequin;

import static dev.sinew.io.mannequin.Puppet.rotation;
import static dev.sinew.io.mannequin.Puppet.wave;

import org.joml.Vector3f;

/** Standing at ease: two breaths, while the weight goes from one foot to the other and back. */
final class Idle {
    static final float PERIOD = 7;

    private Idle() {}

    static void pose(Puppet puppet, float time) {
        float phase = time % PERIOD / PERIOD;
        float toLeft = wave(phase - 0.25f);
        float breath = -wave(2 * phase);
        puppet.move(
                "hips", new Vector3f(0.018f * toLeft, -0.0055f - 0.001f * toLeft * toLeft, 0.005f).add(Bones.PELVIS));
        puppet.face("hips", rotation(1, 1.5f * toLeft, 1.3f * toLeft));
        puppet.face("spine", rotation(0.5f, toLeft, 0));
        puppet.face("chest", rotation(-0.7f * breath, 0.5f * toLeft, -toLeft));
        puppet.face("upperChest", rotation(0.5f - 1.4f * breath, 0, -1.2f * toLeft));
        puppet.face("neck", rotation(4 - 0.5f * breath, 0, 0));
        puppet.face("head", rotation(-0.4f * breath, 2 * wave(phase - 0.3f), 0.4f * toLeft));
        for (Side side : Side.values()) {
            puppet.placeFoot(side, new Vector3f(0.02f, 0, 0).add(Bones.ANKLE), 8);
            puppet.hangArm(side, -2 - breath, 8, 17 + 1.5f * breath, 0.9f * breath);
            puppet.relaxHand(side);
        }
    }
}
