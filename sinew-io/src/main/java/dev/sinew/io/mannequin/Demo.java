package dev.sinew.io.mannequin;

import static dev.sinew.io.mannequin.Puppet.wave;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.math.BigDecimal;
import java.util.StringJoiner;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The demo's scene as a file, and its rig, which names none of the scenery and so fits the plain mannequin too. */
public final class Demo {
    private static final float SECONDS = 8;
    private static final float BALL_KEYS_A_SECOND = 10;

    private static final String RIG = """
            {
              "version": 1,
              "root": { "keys": [{ "time": 0, "position": [0, 0, 0] }, { "time": %s, "position": %s }] },
              "targets": {
                "leftHold": %s,
                "rightHold": %s,
                "leftElbow": { "parent": "chest", "position": [0.4, -0.3, -0.2] },
                "rightElbow": { "parent": "chest", "position": [-0.4, -0.3, -0.2] },
                "gaze": {
                  "keys": [
            %s
                  ]
                }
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
        ball.add(Finish.ACCENT, Surface.ball(new Vector3f(), 0.09f, 24));
        return Figure.withBody(skeleton)
                .rigid("prop", Cup.mesh())
                .rigid("ground", new Terrain().mesh())
                .rigid("ball", ball)
                .glb(Puppet.record(skeleton, "demo", SECONDS, 30, Demo::pose));
    }

    public static String rigText() {
        StringJoiner keys = new StringJoiner(",\n");
        for (int key = 0; key <= SECONDS * BALL_KEYS_A_SECOND; key++) {
            float time = key / BALL_KEYS_A_SECOND;
            keys.add("        { \"time\": %s, \"position\": %s }".formatted(time, json(ballPosition(time))));
        }
        Bones bones = Figure.bones();
        Cup.addTo(bones);
        Pose rest = new Pose(bones.skeleton());
        return RIG.formatted(
                SECONDS,
                json(0, 0, Walk.SPEED * SECONDS),
                hold(rest, "leftGrip"),
                hold(rest, "rightGrip"),
                keys,
                new Terrain().json());
    }

    private static String hold(Pose rest, String node) {
        int chest = rest.skeleton().joint("chest"), grip = rest.skeleton().joint(node);
        Vector3f place = rest.pointFromModel(chest, rest.modelPosition(grip, new Vector3f()), new Vector3f());
        Quaternionf turn = rest.modelRotation(chest, new Quaternionf())
                .conjugate()
                .mul(rest.modelRotation(grip, new Quaternionf()));
        return "{ \"parent\": \"chest\", \"position\": %s, \"rotation\": %s }"
                .formatted(json(place), json(turn.x, turn.y, turn.z, turn.w));
    }

    private static String json(Vector3f vector) {
        return json(vector.x, vector.y, vector.z);
    }

    private static String json(float... numbers) {
        StringJoiner list = new StringJoiner(", ", "[", "]");
        for (float number : numbers) {
            list.add(BigDecimal.valueOf(Math.round(number * 1e4), 4)
                    .stripTrailingZeros()
                    .toPlainString());
        }
        return list.toString();
    }

    private static void pose(Puppet puppet, float time) {
        Walk.pose(puppet, time);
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
