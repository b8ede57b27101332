package dev.sinew.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sinew.cli.RealCommand;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Needs;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has Blender export the mannequin as FBX, and converts that by the recipe in docs/formats.md. */
@Slow
class FbxRecipeTest {
    private static final String SCRIPT = "scripts/fbx-to-glb.py";
    /** Blender 3.4's glTF importer uses a name that NumPy has since dropped. */
    private static final String EXPORT = """
            import bpy, numpy
            numpy.bool = bool
            bpy.ops.wm.read_factory_settings(use_empty=True)
            bpy.context.scene.render.fps = 30
            bpy.ops.import_scene.gltf(filepath="original.glb")
            # The exporter would bake a bone that one action does not key as the action before left it.
            for action in bpy.data.actions:
                for bone in bpy.data.objects["Armature"].pose.bones:
                    path = bone.path_from_id("rotation_quaternion")
                    if not action.fcurves.find(path):
                        for i, rest in enumerate((1, 0, 0, 0)):
                            action.fcurves.new(path, index=i).keyframe_points.insert(0, rest)
            bpy.ops.export_scene.fbx(filepath="knight.fbx", bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0)
            """;

    @TempDir
    Path folder;

    static List<String> recipe() {
        return Page.named("docs/formats.md").blocks("sh").stream()
                .flatMap(block -> block.text().lines())
                .filter(line -> line.startsWith("blender "))
                .map(ShellLines::words)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void everyTakeComesBackWithItsMeshLengthAndJointPositions() throws Exception {
        // Not Needs.program: Blender is too large to install for every run of CI.
        assumeTrue(Needs.findProgram("blender").isPresent(), "blender is not on the PATH");
        Path file = folder.resolve("original.glb");
        RealCommand.run(List.of("bake", "mannequin", "--clip", "idle", "--duration", "0.5", "-o", file.toString()));
        run(List.of("blender", "-b", "--python-exit-code", "1", "--python-expr", EXPORT));
        Files.createDirectories(folder.resolve(SCRIPT).getParent());
        Files.writeString(folder.resolve(SCRIPT), Project.read(SCRIPT));

        run(recipe());

        Model original = Models.read(file), converted = Models.read(folder.resolve("knight.glb"));
        assertThat(converted.skins()).hasSize(1);
        assertThat(converted.triangles().indices())
                .hasSameSizeAs(original.triangles().indices());
        assertThat(converted.clips()).hasSameSizeAs(original.clips());
        Humanoid before = Humanoid.detect(original.skeleton()), after = Humanoid.detect(converted.skeleton());
        for (Clip clip : original.clips()) {
            Clip copy = converted.clips().stream()
                    .filter(take -> take.name().contains(clip.name()))
                    .findFirst()
                    .orElseThrow();
            assertThat(Math.abs(copy.duration() - clip.duration())).isLessThan(1e-4f);
            for (int frame = 0; frame <= 30 * clip.duration(); frame++) {
                Pose was = clip.sample(frame / 30f, new Pose(original.skeleton()));
                Pose is = copy.sample(frame / 30f, new Pose(converted.skeleton()));
                for (Slot slot : Slot.values()) {
                    if (before.has(slot)) {
                        assertThat(is.modelPosition(after.joint(slot), new Vector3f())
                                        .distance(was.modelPosition(before.joint(slot), new Vector3f())))
                                .as("%s in frame %d of %s", slot, frame, copy.name())
                                .isLessThan(1e-3f);
                    }
                }
            }
        }
    }

    private void run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder blender = new ProcessBuilder(command).directory(folder.toFile());
        // Blender takes its current folder from this variable.
        blender.environment().put("PWD", folder.toString());
        Process process = blender.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
