package dev.sinew.io.fuzz;

import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.RigFiles;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads a rig file, builds it on the mannequin and solves. It is read as a stream, so no mesh that it names is opened. */
final class RigSubject implements Subject {
    static final Model MANNEQUIN = Mannequin.model();

    private static final String SCENE = """
            "version": 1, "humanoid": {"leftEye": null, "neck": "neck"}, "limitPreset": "humanoid",
            "root": {"keys": [{"time": 0, "position": [0, 0, 0]}, {"time": 2, "position": [0, 0, 1]}]},
            "ground": {"heightfield": {"origin": [-1, 0, -1], "spacing": 2, "rows": [[0, 0.1], [0.2, 0]]}},
            "limits": {"leftLowerLeg": {"hinge": [1, 0, 0], "range": [0, 150], "play": 2, "stiffness": 0.2},
              "#3": {"cone": [40, 25], "twist": [-60, 60], "soft": 10, "along": [0, 1, 0], "across": [1, 0, 0],
                "center": [0, 0, 0, 1]}},
            "parameters": {"far": 30,
              "hold": {"interpolation": "step", "keys": [{"time": 0, "value": 1}, {"time": 1, "value": 0}]}},
            "targets": {"free": {}, "tip": {"parent": "grip", "position": [0, 0, 0.1]},
              "grip": {"parent": "chest", "position": [0.1, 0, 0.2], "rotation": [0, 0, 0, 1]}},
            """;
    private static final String BARE = """
            "ground": {"plane": {"point": [0, 0, 0], "normal": [0, 1, -0.2]}},
            "parameters": {"hold": 0.7, "far": 30}, "targets": {"tip": [0.3, 1.2, 0.4]},
            """;
    private static final List<String> COMPONENTS = List.of("""
            {"type": "limb", "name": "arm", "tip": "leftHand", "middle": "leftLowerArm", "upper": "leftUpperArm",
             "target": "tip", "weight": "hold", "pole": {"space": "character", "position": [1, 1, -1]}, "order": 5,
             "rotationWeight": 0.5, "rotationOffset": [0, 0, 0, 1], "gripPoint": [0.05, 0, 0], "softness": 0.05,
             "stretch": 0.1, "clavicle": true, "followTip": 0.5, "maxSpeed": 900, "enabled": true}""", """
            {"type": "lookAt", "bone": {"joint": "neck/head"}, "bones": 3, "forward": [0, 0, 1], "up": [0, 1, 0],
             "maxAngle": "far", "smooth": 0.1, "maxSpeed": 100, "target": {"interpolation": "cubic", "keys": [
               {"time": 0, "position": [1, 1.6, 2], "rotation": [0, 0, 0, 1]},
               {"time": 2, "position": [-1, 1.2, 2], "rotation": [0, 1, 0, 0]}]}}""", """
            {"type": "chain", "tip": "rightHand", "bones": 3, "target": [-0.9, 1.2, 0.5], "pole": [-1, 1, -1],
             "solver": "auto", "maxIterations": 20, "tolerance": 0.001, "nudge": 0.3, "useRotation": true}""", """
            {"type": "aim", "bone": "rightHand", "base": "rightUpperArm", "target": "tip", "plane": [0, 0, 1],
             "safeZone": 0.1, "optimalDistance": 0.4, "correction": "angle", "correctionAngle": -30,
             "followRatio": 0.8, "bones": 1, "indirect": "rightIndexProximal"}""", """
            {"type": "bend", "base": "spine", "tip": "head", "target": [0.2, 2, 0.3], "shape": 8, "scale": [1, "hold"],
             "fitCurve": true, "lockDistance": true, "twistBones": 2, "twistPropagation": 0.5, "twistScale": 1,
             "alignBones": 1, "xClip": "idle", "xRange": [-45, 45], "axes": {"x": [1, 0, 0], "z": [0, 1, 0]}}""", """
            {"type": "footPlacement", "feet": ["leftFoot", "rightFoot"], "hips": "hips", "stepUp": 0.4, "tilt": 1,
             "maxTilt": 30, "smooth": 0.05, "lock": true, "lockDistance": 0.2, "airborne": 0, "layers": [0, 3]}""", """
            {"type": "handPose", "hand": "leftHand", "shape": "grip", "index": 0.5, "spread": 0.2, "trigger": "hold",
             "straight": [{"bone": "leftRingProximal", "rotation": [0, 0, 0, 1]}],
             "wrap": {"target": {"parent": "leftHand", "position": [0.08, -0.04, 0]}, "fingers": ["thumb", "middle"],
               "solid": {"capsule": {"radius": 0.02, "length": 0.1}}, "clearance": 0.04}}""", """
            {"type": "twist", "tip": "rightHand", "base": "rightUpperArm", "bones": ["rightLowerArm"],
             "shares": [0.5]}""", """
            {"type": "fullBody", "detail": "full", "balance": 0.5, "spineStiffness": 0.2, "effectors": {
              "rightHand": {"target": [-0.8, 1.4, 0.3], "pull": 1, "reachR": 0.5, "relative": true},
              "leftFoot": {"floor": {"point": [0, 0, 0], "normal": [0, 1, 0]}}}}""", """
            {"type": "tracking", "height": 1.68, "fadeTime": 0.3,
             "devices": {"head": {"position": [0, 1.6, 0.1], "rotation": [0, 0, 0, 1]}, "leftHand": "tip"},
             "calibration": {"head": {"position": [0, 1.6, 0], "rotation": [0, 0, 0, 1]},
               "leftHand": {"position": [0.7, 1.4, 0], "rotation": [0, 0, 0, 1]}}}""");

    private final List<String> files = Stream.concat(
                    COMPONENTS.stream().map(component -> file(BARE, component)),
                    Stream.of(file(SCENE, COMPONENTS.get(0) + "," + COMPONENTS.get(5)), file(SCENE, COMPONENTS.get(2))))
            .toList();
    private final JsonEdits edits = new JsonEdits(
            files.stream().map(JsonEdits.JSON::readTree).toList(), JsonEdits.JSON.readTree(RigFiles.schema()));

    /** A rig with every kind of component. */
    static RigDefinition everything() {
        return RigFiles.parse(file(SCENE, String.join(",", COMPONENTS)), "everything");
    }

    static Rig build(RigDefinition definition) {
        return definition.newRig(MANNEQUIN.skeleton(), MANNEQUIN.clips());
    }

    /** Two frames, since the first has no history. */
    static void play(Rig rig) {
        Pose pose = new Pose(rig.skeleton());
        for (int frame = 0; frame < 2; frame++) {
            rig.solve(MANNEQUIN.clip("walk").sample(frame / 30f, pose), 1 / 30f, pose);
        }
    }

    private static String file(String scene, String components) {
        return "{" + scene + "\"components\": [" + components + "]}";
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>(edits.seeds());
        files.forEach(file -> seeds.add(file.getBytes(StandardCharsets.UTF_8)));
        return seeds;
    }

    @Override
    public void use(byte[] input) {
        byte[] file = JsonEdits.isScript(input) ? edits.apply(input) : input;
        Rig rig = build(RigFiles.read(new ByteArrayInputStream(file), "fuzz.rig.json"));
        play(rig);
        RigFiles.text(RigDefinition.of(rig));
    }
}
