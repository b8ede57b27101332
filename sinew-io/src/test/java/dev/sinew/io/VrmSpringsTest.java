package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.format.AddedRoot;
import dev.sinew.retarget.Retargeter;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Status;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.spring.SpringBones;
import dev.sinew.testing.Needs;
import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class VrmSpringsTest {
    private static final JsonMapper JSON = new JsonMapper();
    private static final String GODETTE = "characters/godette_vrm0.vrm";

    /** The motion is held at this rate, and starts after a second at rest, in which three-vrm settles. */
    private static final int RATE = 240;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"0, cmu_08_07_walk_long_stride", "1, cmu_08_07_walk_long_stride"})
    void tipsAgreeWithThreeVrmAndAtOtherRates(int version, String motion) throws IOException {
        assertAgreement(version, motion, 0.05f, List.of());
    }

    @Slow
    @ParameterizedTest
    @CsvSource({"0, cmu_09_01_run", "0, cmu_14_08_jump_reach", "1, cmu_14_08_jump_reach", "0, rokoko_dance"})
    void soTheyDoInLivelierMotion(int version, String motion) throws IOException {
        assertAgreement(version, motion, 0.05f, List.of());
    }

    /** Here three-vrm's wavering bone lengths, which the script explains, take a long chain 8% and 27% off. */
    @Slow
    @ParameterizedTest
    @ValueSource(strings = {"cmu_09_01_run", "rokoko_dance"})
    void aLongChainAgreesOnceThreeVrmKeepsItsLengths(String motion) throws IOException {
        assertAgreement(1, motion, 0.001f, List.of("--keep-lengths"));
    }

    private void assertAgreement(int version, String motion, float share, List<String> options) throws IOException {
        Path file = version == 0 ? RealData.file(GODETTE) : dressedRobot();
        Model avatar = Models.read(file);
        assertThat(avatar.warnings()).noneMatch(warning -> warning.contains("spring"));
        Take take = new Take(avatar.skeleton(), Models.read(RealData.file("bvh/" + motion + ".bvh")));
        List<float[]> own = take.play(60, 1);
        assertThat(take.worstShare(own, take.play(60, 0)))
                .as("how far they swing")
                .isGreaterThan(0.25f);
        assertThat(take.worstShare(own, take.play(30, 1))).as("at 30 Hz").isLessThan(0.05f);
        assertThat(take.worstShare(own, take.play(240, 1))).as("at 240 Hz").isLessThan(0.001f);
        Needs.that(Files.isDirectory(Needs.projectRoot().resolve("node_modules/@pixiv")), "no three-vrm; run npm ci");
        assertThat(take.worstShare(own, take.playInThreeVrm(file, folder.resolve("motion.json"), options)))
                .as("three-vrm")
                .isLessThan(share);
    }

    /** Up to five seconds of captured motion on an avatar whose placement drifts and turns as well. */
    private static final class Take {
        final Skeleton skeleton;
        final List<Pose> poses = new ArrayList<>();
        final int[] tips;
        final float[] chains;

        Take(Skeleton skeleton, Model motion) {
            this.skeleton = skeleton;
            Retargeter retargeter = Retargeter.of(Humanoid.detect(motion.skeleton()), Humanoid.detect(skeleton))
                    .avoid(false)
                    .contacts(false);
            Clip clip = motion.clips().get(0);
            Pose source = new Pose(motion.skeleton());
            // The first frame of a capture is a T-pose.
            for (int i = 0; i < RATE * Math.min(6, clip.duration() + 0.9f); i++) {
                clip.sample(0.1f + seconds(i), source);
                poses.add(retargeter.retarget(source, 1f / RATE, new Pose(skeleton)));
            }
            List<Integer> swinging = Arrays.stream(
                            new Rig(skeleton).add(SpringBones.ofVrm()).movedJoints())
                    .boxed()
                    .toList();
            tips = IntStream.range(0, skeleton.jointCount())
                    .filter(joint -> skeleton.children(joint).length == 0 && swinging.contains(skeleton.parent(joint)))
                    .toArray();
            chains = new float[tips.length];
            for (int i = 0; i < tips.length; i++) {
                for (int joint = tips[i]; swinging.contains(skeleton.parent(joint)); joint = skeleton.parent(joint)) {
                    chains[i] += skeleton.restTranslation(joint, new Vector3f()).length();
                }
            }
        }

        static float seconds(int sample) {
            return Math.max(0, (float) sample / RATE - 1);
        }

        static Vector3f position(int sample) {
            return new Vector3f(0.1f * seconds(sample) * seconds(sample), 0, 0);
        }

        static Quaternionf rotation(int sample) {
            return new Quaternionf().rotateY(0.5f + 0.1f * seconds(sample)).rotateZ(0.05f * seconds(sample));
        }

        /** The tips in the world, 30 times a second. */
        List<float[]> play(int rate, float weight) {
            Rig rig = new Rig(skeleton);
            rig.add(SpringBones.ofVrm().weight(weight));
            Pose solved = new Pose(skeleton);
            List<float[]> frames = new ArrayList<>();
            for (int i = 0; i < poses.size(); i += RATE / rate) {
                rig.place(position(i), rotation(i)).solve(poses.get(i), 1f / rate, solved);
                float[] frame = new float[3 * tips.length];
                for (int tip = 0; tip < tips.length; tip++) {
                    Vector3f point = rig.placement()
                            .pointToWorld(solved.modelPosition(tips[tip], new Vector3f()), new Vector3f());
                    System.arraycopy(new float[] {point.x, point.y, point.z}, 0, frame, 3 * tip, 3);
                }
                if (i % (RATE / 30) == 0) {
                    frames.add(frame);
                }
            }
            return frames;
        }

        List<float[]> playInThreeVrm(Path avatar, Path scratch, List<String> options) {
            int[] posed = skeleton.hints().slots().values().stream()
                    .mapToInt(joint -> joint)
                    .toArray();
            List<List<Float>> frames = new ArrayList<>();
            for (int i = 0; i < poses.size(); i += RATE / 60) {
                List<Float> frame = new ArrayList<>(numbers(position(i), rotation(i)));
                for (int joint : posed) {
                    frame.addAll(numbers(
                            poses.get(i).translation(joint, new Vector3f()),
                            poses.get(i).rotation(joint, new Quaternionf())));
                }
                frames.add(frame);
            }
            JSON.writeValue(scratch, Map.of("posed", names(posed), "watched", names(tips), "frames", frames));
            List<String> command = new ArrayList<>(
                    List.of("judges/springs.js", avatar.toAbsolutePath().toString(), scratch.toString()));
            command.addAll(options);
            List<String> lines = NodeJudges.node(command);
            return IntStream.range(0, (lines.size() + 1) / 2)
                    .mapToObj(i -> JSON.readValue("[" + lines.get(2 * i).replace(' ', ',') + "]", float[].class))
                    .toList();
        }

        List<String> names(int[] joints) {
            return Arrays.stream(joints).mapToObj(skeleton::name).toList();
        }

        static List<Float> numbers(Vector3f v, Quaternionf q) {
            return List.of(v.x, v.y, v.z, q.x, q.y, q.z, q.w);
        }

        /** The furthest apart that a tip is once the motion starts, as a share of its chain. */
        float worstShare(List<float[]> a, List<float[]> b) {
            assertThat(a).hasSameSizeAs(b);
            float worst = 0;
            for (int frame = 29; frame < a.size(); frame++) {
                for (int tip = 0; tip < tips.length; tip++) {
                    float[] p = a.get(frame), q = b.get(frame);
                    int at = 3 * tip;
                    float share =
                            Vector3f.distance(p[at], p[at + 1], p[at + 2], q[at], q[at + 1], q[at + 2]) / chains[tip];
                    worst = Math.max(worst, share);
                }
            }
            return worst;
        }
    }

    /** No sample of VRM 1.0 has springs, so this gives one a ponytail, a skirt and an antenna, with every kind of collider. */
    private Path dressedRobot() throws IOException {
        return edited("characters/debug_robot_vrm1.vrm", gltf -> {
            int head = node(gltf, Slot.HEAD), hips = node(gltf, Slot.HIPS);
            ArrayNode springs = JSON.createArrayNode();
            springs.add(chain(
                            gltf,
                            "ponytail",
                            head,
                            new Vector3f(0.02f, 0.1f, -0.14f),
                            new Vector3f(0, -0.07f, -0.02f),
                            6,
                            "{'stiffness': 0.8, 'dragForce': 0.4, 'gravityPower': 0.2, 'hitRadius': 0.02}")
                    .set("colliderGroups", JSON.readTree("[0]")));
            springs.add(chain(
                            gltf,
                            "skirt",
                            hips,
                            new Vector3f(0.08f, 0, 0.14f),
                            new Vector3f(0.01f, -0.1f, 0.02f),
                            3,
                            "{'stiffness': 0.6, 'dragForce': 0.2, 'hitRadius': 0.03}")
                    .put("center", hips)
                    .set("colliderGroups", JSON.readTree("[1]")));
            springs.add(chain(
                            gltf,
                            "antenna",
                            head,
                            new Vector3f(0, 0.2f, 0),
                            new Vector3f(0, 0.08f, 0),
                            3,
                            "{'stiffness': 2, 'dragForce': 0.3, 'gravityPower': 0.3, 'gravityDir': [1, 0, 0]}")
                    .set("colliderGroups", JSON.readTree("[2]")));
            gltf.withArrayProperty("extensionsUsed").add("VRMC_springBone").add("VRMC_springBone_extended_collider");
            gltf.withObjectProperty("extensions")
                    .set(
                            "VRMC_springBone",
                            object("""
                    {'specVersion': '1.0', 'colliderGroups': [{'colliders': [0, 1]}, {'colliders': [2]}, {'colliders': [3]}],
                     'colliders': [
                      {'node': %1$d, 'shape': {'sphere': {'offset': [0, 0.05, 0], 'radius': 0.12}}},
                      {'node': %1$d, 'shape': {'sphere': {'radius': 0.01}}, 'extensions': {'VRMC_springBone_extended_collider':
                        {'specVersion': '1.0', 'shape': {'plane': {'offset': [0, 0, -0.13], 'normal': [0, 0, -1]}}}}},
                      {'node': %2$d, 'shape': {'capsule': {'offset': [0, 0, 0], 'tail': %3$s, 'radius': 0.09}}},
                      {'node': %1$d, 'shape': {'sphere': {'radius': 0.01}}, 'extensions': {'VRMC_springBone_extended_collider':
                        {'specVersion': '1.0', 'shape': {'capsule': {'tail': [0, 0.6, 0], 'radius': 0.1, 'inside': true}}}}}]}
                    """.formatted(
                                            head,
                                            node(gltf, Slot.LEFT_UPPER_LEG),
                                            gltf.at("/nodes/" + node(gltf, Slot.LEFT_LOWER_LEG) + "/translation")))
                                    .set("springs", springs));
        });
    }

    private static int node(ObjectNode gltf, Slot slot) {
        return gltf.at("/extensions/VRMC_vrm/humanoid/humanBones/" + slot.key() + "/node")
                .intValue();
    }

    private static ObjectNode object(String text) {
        return (ObjectNode) JSON.readTree(text.replace('\'', '"'));
    }

    /** Adds the nodes, and returns their spring. */
    private static ObjectNode chain(
            ObjectNode gltf, String name, int parent, Vector3f start, Vector3f step, int bones, String forces) {
        ArrayNode nodes = gltf.withArrayProperty("nodes");
        ObjectNode spring = JSON.createObjectNode();
        for (int i = 0, above = parent; i <= bones; i++, above = nodes.size() - 1) {
            nodes.get(above).withArrayProperty("children").add(nodes.size());
            spring.withArrayProperty("joints").add(object(forces).put("node", nodes.size()));
            Vector3f offset = i == 0 ? start : step;
            nodes.addObject()
                    .put("name", name + i)
                    .putArray("translation")
                    .add(offset.x)
                    .add(offset.y)
                    .add(offset.z);
        }
        return spring;
    }

    /** A sample with its JSON chunk changed. */
    private Path edited(String sample, Consumer<ObjectNode> edit) throws IOException {
        byte[] old = Files.readAllBytes(RealData.file(sample));
        int end = 20 + ByteBuffer.wrap(old).order(ByteOrder.LITTLE_ENDIAN).getInt(12);
        ObjectNode gltf = (ObjectNode) JSON.readTree(old, 20, end - 20);
        edit.accept(gltf);
        byte[] text = JSON.writeValueAsBytes(gltf), chunk = Arrays.copyOf(text, (text.length + 3) / 4 * 4);
        Arrays.fill(chunk, text.length, chunk.length, (byte) ' ');
        ByteBuffer file =
                ByteBuffer.allocate(20 + chunk.length + old.length - end).order(ByteOrder.LITTLE_ENDIAN);
        file.put(old, 0, 20).put(chunk).put(old, end, old.length - end);
        return Files.write(
                folder.resolve("edited.vrm"),
                file.putInt(8, file.capacity()).putInt(12, chunk.length).array());
    }

    private static List<String> swinging(Skeleton skeleton) {
        return Arrays.stream(new Rig(skeleton).add(SpringBones.ofVrm()).movedJoints())
                .mapToObj(skeleton::name)
                .toList();
    }

    @Test
    void whatIsWrongInTheSpringsIsLeftOutWithAWarning() throws IOException {
        Model avatar = Models.read(edited(GODETTE, gltf -> {
            gltf.withArray("/extensions/VRM/secondaryAnimation/boneGroups/0/bones")
                    .set(0, 999);
            gltf.withObject("/extensions/VRM/secondaryAnimation/boneGroups/1").put("dragForce", "much");
            gltf.withArray("/extensions/VRM/secondaryAnimation/boneGroups/2/colliderGroups")
                    .add(7);
        }));
        assertThat(String.join("\n", avatar.warnings()))
                .contains(
                        "boneGroups[0].bones[0]: there is no nodes[999]",
                        "boneGroups[1].dragForce: expected a finite number",
                        "colliderGroups[7]");
        assertThat(swinging(avatar.skeleton()))
                .contains("FrontHair_R", "HairBall_L")
                .doesNotContain("Ribbon", "FrontHair_Center_L");
    }

    @Test
    void springsPastTheLimitAreLeftOut() throws IOException {
        Model avatar = Models.read(edited(GODETTE, gltf -> {
            for (int i = 0; i < 1_000; i++) {
                gltf.withArray("/extensions/VRM/secondaryAnimation/colliderGroups/0/colliders")
                        .addObject();
                gltf.withArray("/extensions/VRM/secondaryAnimation/boneGroups/1/colliderGroups")
                        .add(0);
            }
        }));
        assertThat(avatar.warnings()).anyMatch(warning -> warning.contains("pairs of a spring and a collider"));
        assertThat(swinging(avatar.skeleton())).doesNotContain("Ribbon");
    }

    @Test
    void theSameJointsSwingUnderAnAddedRoot() {
        Skeleton skeleton = Models.read(RealData.file(GODETTE)).skeleton();
        Skeleton rooted =
                new AddedRoot(skeleton, new int[] {Humanoid.detect(skeleton).joint(Slot.HIPS)}).skeleton;
        assertThat(swinging(rooted)).hasSize(16).isEqualTo(swinging(skeleton));
    }

    @Test
    void anAvatarWithNoSpringsSaysSo() {
        Skeleton skeleton =
                Models.read(RealData.file("characters/cool_loops_vrm0.vrm")).skeleton();
        Rig rig = RigFiles.read(Path.of("src/test/resources/dev/sinew/io/version-1-vrm.rig.json"))
                .newRig(skeleton);
        rig.solve(new Pose(skeleton), 0, new Pose(skeleton));
        assertThat(rig.components().get(0).status().state()).isEqualTo(Status.State.WAITING);
        assertThat(rig.components().get(0).status().reason()).contains("no VRM springs");
    }
}
