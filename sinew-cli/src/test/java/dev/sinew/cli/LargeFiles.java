package dev.sinew.cli;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes inputs that are long, deep, past a limit, or claim to be. */
final class LargeFiles {
    static final String RECORDING_HEADER = "time,device,x,y,z,qx,qy,qz,qw\n";

    private static final String TURNS = "Zrotation Xrotation Yrotation";
    private static final int CYCLE = 60;

    /** A command line that must be refused, with words that the message must have. */
    record Refusal(String what, String words, List<String> command) {}

    private record Joint(String name, int depth, double x, double y, double z) {}

    private final Path folder;
    private final Path person;
    private final List<Refusal> refusals = new ArrayList<>();

    private LargeFiles(Path folder) throws IOException {
        person = person(folder.resolve("person.bvh"), 0, 2, false);
        this.folder = folder;
    }

    /** A person of 65 joints who sways, with a tail of so many more. With {@code moving}, all have six channels. */
    static Path person(Path file, int tail, int frames, boolean moving) throws IOException {
        List<Joint> joints = new ArrayList<>(List.of(new Joint("Hips", 0, 0, 95, 0)));
        chain(joints, 1, 0, 11, 0, "Spine", "Spine1", "Spine2", "Neck", "Head", "HeadTop");
        for (String side : List.of("Left", "Right")) {
            int out = side.equals("Left") ? 1 : -1;
            chain(joints, 4, 8 * out, 3, 0, side + "Shoulder", side + "Arm");
            chain(joints, 6, 27 * out, 0, 0, side + "ForeArm", side + "Hand");
            List<String> fingers = List.of("Thumb", "Index", "Middle", "Ring", "Pinky");
            for (int finger = 0; finger < fingers.size(); finger++) {
                String name = side + "Hand" + fingers.get(finger);
                chain(joints, 8, (finger == 0 ? 3 : 9) * out, 0, 4 - 2 * finger, name + 1);
                chain(joints, 9, 3 * out, 0, 0, name + 2, name + 3, name + 4);
            }
        }
        for (String side : List.of("Left", "Right")) {
            chain(joints, 1, side.equals("Left") ? 9 : -9, -5, 0, side + "UpLeg");
            chain(joints, 2, 0, -41, 0, side + "Leg", side + "Foot");
            chain(joints, 4, 0, -4, 9, side + "ToeBase", side + "Toe_End");
        }
        chain(joints, 1, 0, 0, -0.01, names("Tail", tail));
        return bvh(file, joints, frames, moving);
    }

    /** One chain of joints, named J0 and up. */
    static Path rope(Path file, int length, int frames) throws IOException {
        List<Joint> joints = new ArrayList<>();
        chain(joints, 0, 0, 0.01, 0, names("J", length));
        return bvh(file, joints, frames, false);
    }

    /** Each command on a person, and then on its conversion to glTF. They must run in this order. */
    static List<List<Object>> everyCommand(Path bvh, Path folder) throws IOException {
        Path glb = folder.resolve("converted.GLB"), rig = folder.resolve("person.RIG.JSON");
        Path take = Files.writeString(folder.resolve("take.CSV"), RECORDING_HEADER + """
                0,head,0,1.6,0,0,0,0,1
                0.1,head,0,1.5,0,0,0,0,1""");
        List<List<Object>> commands = new ArrayList<>(List.of(List.of("bake", bvh, "-o", glb)));
        for (Path file : List.of(bvh, glb)) {
            Path out = folder.resolve(file.equals(bvh) ? "out.GLB" : "out.BVH");
            commands.add(List.of("inspect", file, "--json"));
            commands.add(List.of("rig", file, "-o", rig));
            commands.add(List.of("bake", file, "--rig", rig, "-o", out));
            commands.add(List.of(
                    "render", file, "--rig", rig, "--frames", 1, "--size", 100, "-o", folder.resolve("out.PNG")));
            commands.add(List.of("check", file));
            commands.add(List.of("clean", file, "-o", out));
            commands.add(List.of("retarget", file, "--to", file, "-o", out));
            commands.add(List.of("generate", "walk", file, "--duration", 0.2, "-o", out));
            commands.add(List.of("track", take, "--to", file, "--height", 1.7, "-o", out));
        }
        return commands;
    }

    private static String[] names(String stem, int count) {
        return IntStream.range(0, count).mapToObj(i -> stem + i).toArray(String[]::new);
    }

    private static void chain(List<Joint> joints, int depth, double x, double y, double z, String... names) {
        for (int i = 0; i < names.length; i++) {
            joints.add(new Joint(names[i], depth + i, x, y, z));
        }
    }

    private static Path bvh(Path file, List<Joint> joints, int frames, boolean moving) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("HIERARCHY\n");
            int open = 0;
            for (Joint joint : joints) {
                out.write("}\n".repeat(open - joint.depth) + (joint.depth == 0 ? "ROOT " : "JOINT ") + joint.name);
                out.write("\n{\nOFFSET " + joint.x + " " + joint.y + " " + joint.z + "\nCHANNELS ");
                out.write((moving || joint.depth == 0 ? "6 Xposition Yposition Zposition " : "3 ") + TURNS + "\n");
                open = joint.depth + 1;
            }
            out.write("}\n".repeat(open) + "MOTION\nFrames: " + frames + "\nFrame Time: 0.0333333\n");
            List<String> rows = IntStream.range(0, Math.min(frames, CYCLE))
                    .mapToObj(frame -> row(joints, frame, moving))
                    .toList();
            for (int frame = 0; frame < frames; frame++) {
                out.write(rows.get(frame % CYCLE));
            }
        }
        return file;
    }

    private static String row(List<Joint> joints, int frame, boolean moving) {
        StringBuilder row = new StringBuilder();
        for (int i = 0; i < joints.size(); i++) {
            Joint joint = joints.get(i);
            if (moving || joint.depth == 0) {
                row.append(String.format(Locale.ROOT, "%f %f %f ", joint.x, joint.y, joint.z));
            }
            double angle = 5 * Math.sin(2 * Math.PI * frame / CYCLE + i);
            row.append(String.format(Locale.ROOT, "%f ", angle).repeat(3));
        }
        return row + "\n";
    }

    /** Writes a file for each limit, and for each count that a file can claim. */
    static List<Refusal> refusals(Path folder) throws IOException {
        LargeFiles files = new LargeFiles(folder);
        files.models();
        files.gltfCounts();
        files.options();
        files.rigs();
        files.recordings();
        return files.refusals;
    }

    private void models() throws IOException {
        String root = "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 1 Xrotation\n";
        String motion = "}\nMOTION\nFrames: %d\nFrame Time: %s\n";
        String leaf = "JOINT b { OFFSET 0 1 0 }\n";
        for (String extension : List.of("bvh", "glb")) {
            add("model size", "bytes in a model file", "inspect", hollow("huge." + extension, (1L << 30) + 1));
        }
        convert("many joints.bvh", "100,000 joints", root + leaf.repeat(100_000) + motion.formatted(1, 1) + "0");
        add("deep.bvh", "levels of joints", "inspect", rope(folder.resolve("deep.bvh"), 20_001, 0));
        convert("long name.bvh", "bytes in a name", "HIERARCHY\nROOT " + "a".repeat(5000));
        convert("claims frames.bvh", "frames in a clip", root + motion.formatted(2_000_000_000, 1) + "0");
        convert("claims fewer.bvh", "frames in a clip", root + motion.formatted(1, 1) + "0\n".repeat(2_000_001));
        convert("claims allowed frames.bvh", "cut short", root + motion.formatted(2_000_000, 1) + "0");
        convert("claims channels.bvh", "CHANNELS", root.replace("CHANNELS 1", "CHANNELS 2000000000") + "}");
        convert("wide.bvh", "joints times frames", root + leaf.repeat(999) + motion.formatted(100_001, 1) + "0");
        Path slow = write("slow.bvh", root + motion.formatted(2, "1e8") + "0\n1\n");
        add("a frame of years", "frames in a clip", "bake", slow, "--fps", 30, "-o", out());
    }

    private void gltfCounts() throws IOException {
        String document = """
                {"asset": {"version": "2.0"}, "nodes": [{}],
                 "buffers": [{"byteLength": 12, "uri": "data:application/octet-stream;base64,AAAAAChrbk4AAAAA"}],
                 "bufferViews": [{"buffer": 0, "byteLength": 12%s}],
                 "accessors": [{"componentType": 5126, "type": "SCALAR", %s},
                               {"componentType": 5126, "type": "VEC3", "count": 2}],
                 "animations": [{"samplers": [{"input": 0, "output": 1}],
                                 "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]}""";
        String twoKeys = "\"count\": 2, \"bufferView\": 0";
        convert("accessor.gltf", "accessors[0]", document.formatted("", "\"count\": 2000000000, \"bufferView\": 0"));
        convert("zeros.gltf", "accessors[0]", document.formatted("", "\"count\": 2000000000"));
        convert("sparse.gltf", "sparse", document.formatted("", """
                "count": 2, "sparse": {"count": 2000000000, "values": {"bufferView": 0},
                                       "indices": {"bufferView": 0, "componentType": 5125}}"""));
        convert("meshopt.gltf", "meshopt", document.formatted("""
                , "extensions": {"EXT_meshopt_compression":
                  {"buffer": 0, "byteLength": 12, "byteStride": 4, "count": 500000000, "mode": "ATTRIBUTES"}}""", twoKeys));
        // Its second key is at a thousand million seconds.
        Path late = write("late.gltf", document.formatted("", twoKeys));
        add("a late key, baked", "frames in a clip", "bake", late, "--fps", 30, "-o", out());
        add("a late key, drawn", "frames in a clip", "render", late, "-o", folder.resolve("out.png"));
        convert(
                "many nodes.gltf",
                "100,000",
                "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [" + list(100_001, i -> "{}") + "]}");
    }

    private void options() {
        add("--fps", "frames in a clip", "bake", person, "--fps", "1e30", "-o", out());
        add("--duration", "frames in a clip", "generate", "walk", person, "--duration", "1e9", "-o", out());
        add(
                "--fps of a retargeting",
                "frames in a clip",
                "retarget",
                person,
                "--to",
                person,
                "--clip",
                0,
                "--fps",
                "1e9",
                "-o",
                out());
        add(
                "--fps and --duration",
                "joints times frames",
                "bake",
                person,
                "--fps",
                1000,
                "--duration",
                1999,
                "-o",
                out());
    }

    private void rigs() throws IOException {
        add(
                "rig size",
                "bytes in a rig file",
                "bake",
                person,
                "--rig",
                hollow("huge.json", (16 << 20) + 1),
                "-o",
                out());
        rig("nested", "levels of lists", "\"ground\": " + "[".repeat(1_000_000));
        rig(
                "heights",
                "values in a rig file",
                "\"ground\": {\"heightfield\": {\"rows\": [[" + "0.5,".repeat(2_000_000) + "]]}}");
        rig(
                "keys",
                "lists and objects",
                "\"parameters\": {\"p\": {\"keys\": [" + list(200_000, i -> "{\"time\": " + i + ", \"value\": 1}")
                        + "]}}");
        rig("targets", "targets and parameters", "\"targets\": {" + list(10_001, i -> "\"t" + i + "\": {}") + "}");
        rig(
                "parents",
                "levels of targets",
                "\"targets\": {" + list(5000, i -> "\"t" + i + "\": {\"parent\": \"t" + (i + 1) + "\"}") + "}");
        Path many = write("components.json", "{\"components\": [" + list(1001, i -> "{\"type\": \"lookAt\"}") + "]}");
        add("components", "1,000 components", "bake", person, "--rig", many, "-o", out());
        Path late = write("late.json", """
                {"parameters": {"p": {"keys": [{"time": 1e30, "value": 1}]}}, "components": []}""");
        add(
                "a rig's late key",
                "frames in a clip",
                "bake",
                rope(folder.resolve("still.bvh"), 3, 0),
                "--rig",
                late,
                "-o",
                out());
        Path patient = write("patient.json", """
                {"components": [{"type": "chain", "tip": "head", "target": [9, 9, 9], "maxIterations": 2000000000}]}""");
        add("iterations", "maxIterations", "bake", person, "--rig", patient, "-o", out());
    }

    private void recordings() throws IOException {
        String row = ",0,1.6,0,0,0,0,1\n";
        track(hollow("huge.csv", (512 << 20) + 1), "bytes in a recording");
        track(write("lines.csv", RECORDING_HEADER + "\n".repeat(5_000_000)), "lines in a recording");
        track(write("rows.csv", RECORDING_HEADER + "0,h,0,0,0,0,0,0,1\n".repeat(5_000_000)), "lines in a recording");
        track(write("title.csv", "title\n".repeat(100_000)), "no line names the columns");
        track(write("wide.csv", RECORDING_HEADER + ",".repeat(10_001)), "characters in a line");
        track(write("years.csv", RECORDING_HEADER + "0,head" + row + "1e9,head" + row), "seconds in a recording");
        track(
                write(
                        "devices.csv",
                        RECORDING_HEADER
                                + IntStream.range(0, 257)
                                        .mapToObj(i -> "0,d" + i + row)
                                        .collect(Collectors.joining())),
                "devices in a recording");
    }

    private void convert(String name, String words, String text) throws IOException {
        add(name, words, "bake", write(name, text), "-o", out());
    }

    private void rig(String name, String words, String member) throws IOException {
        Path file = write(name + ".json", "{\"components\": [], " + member + "}");
        add(name + ".json", words, "bake", person, "--rig", file, "-o", out());
    }

    private void track(Path file, String words) {
        add(file.getFileName().toString(), words, "track", file, "--to", person, "-o", out());
    }

    private void add(String what, String words, Object... command) {
        refusals.add(new Refusal(
                what, words, List.of(command).stream().map(String::valueOf).toList()));
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
    }

    private Path out() {
        return folder.resolve("out.glb");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** A file of zeros, for which most file systems spend no room. */
    private Path hollow(String name, long size) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            file.setLength(size);
        }
        return folder.resolve(name);
    }
}
