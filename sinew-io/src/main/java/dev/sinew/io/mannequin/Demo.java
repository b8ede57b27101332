package dev.sinew.io.mannequin;

import static dev.sinew.io.mannequin.Puppet.wave;

import dev.sinew.skeleton.Skeleton;
import org.joml.Vector3f;

/** The demo's scene as a file, and its rig. */
public final class Demo {
    private static final float SECONDS = 8;

    private static final String RIG = """
            {
              "version": 1,
              "targets": {
                "gaze": { "parent": "ball" },
                "leftHold": { "parent": "leftGrip", "rotation": [0, 0, 0, 1] },
                "rightHold": { "parent": "rightGrip", "rotation": [0, 0, 0, 1] },
                "leftElbow": { "parent": "chest", "position": [0.4, -0.3, -0.2] },
                "rightElbow": { "parent": "chest", "position": [-0.4, -0.3, -0.2] }
              },
              "components": [
                { "type": "footPlacement" },
                { "type": "lookAt", "bone": "head", "bones": 3, "target": "gaze" },
                { "type": "limb", "tip": "leftHand", "target": "leftHold", "pole": "leftElbow" },
                { "type": "limb", "tip": "rightHand", "target": "rightHold", "pole": "rightElbow" }
              ],
              "ground": {
                "heightfield": %s
              }
            }
            """;

    private Demo() {}

    public static byte[] glb() {
        Bones bones = Figure.bones();
        Cup.addTo(bones);
        bones.addTop("ground", new Vector3f());
        bones.addTop("ball", ballPosition(0));
        Skeleton skeleton = bones.skeleton();
        Mesh ball = new Mesh();
        ball.add(Material.ACCENT, Surface.ball(new Vector3f(), 0.09f, 24));
        return Figure.dressed(skeleton)
                .mesh("prop", Cup.mesh())
                .mesh("ground", new Terrain().mesh())
                .mesh("ball", ball)
                .clip(Puppet.record(skeleton, "demo", SECONDS, 30, Demo::pose))
                .bytes();
    }

    public static String rigText() {
        return RIG.replace("%s", new Terrain().json());
    }

    private static void pose(Puppet puppet, float time) {
        // The walk is posed in model space, so the root moves only afterwards.
        Walk.pose(puppet, time);
        puppet.move("root", new Vector3f(0, 0, Walk.SPEED * time));
        puppet.move("ball", ballPosition(time));
        for (Side side : Side.values()) {
            Cup.closeHand(puppet, side);
        }
    }

    private static Vector3f ballPosition(float time) {
        return new Vector3f(
                0.95f * wave(time / 4 - 0.15f),
                1.85f + 0.45f * wave(time / 2.7f - 0.2f),
                Walk.SPEED * time + 1.15f + 0.15f * wave(time / 2 - 0.8f));
    }
}
