package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.appearance.Texture;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Original;
import dev.sinew.io.internal.DemoScene;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A model that has no glTF original, but a mesh and its looks, is written as a whole glTF file. */
class MeshConversionTest {
    /** The same model, as if another format's reader had found it. */
    private static Model foreign(Model model) {
        Original read = model.contents().original();
        Original other = new Original() {
            @Override
            public SkinnedMesh mesh(Skeleton skeleton) {
                return read.mesh(skeleton);
            }

            @Override
            public List<Appearance> appearances(Consumer<String> warnings) {
                return read.appearances(warnings);
            }

            @Override
            public List<MorphTarget> morphTargets() {
                return read.morphTargets();
            }

            @Override
            public List<MorphTrack> morphTracks(int clip) {
                return read.morphTracks(clip);
            }
        };
        return new Model(
                "foreign",
                new Contents(
                        model.skeleton(),
                        model.clips(),
                        model.skins(),
                        List.of(),
                        other,
                        model.contents().clipOrigins(),
                        Map.of(),
                        Map.of()));
    }

    private static Model read(byte[] file) {
        return Models.read(new ByteArrayInputStream(file), "a.glb");
    }

    /** One triangle with UVs, a texture and two morph targets, whose weights two clips move. */
    private static Model face(String interpolation, float... weights) {
        ByteBuffer data = ByteBuffer.allocate(4 * (17 + weights.length)).order(ByteOrder.LITTLE_ENDIAN);
        data.asFloatBuffer()
                .put(new float[] {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 2})
                .put(weights);
        return read("""
                {"asset": {"version": "2.0"}, "nodes": [{"name": "face", "mesh": 0}],
                 "buffers": [{"byteLength": %1$d, "uri": "data:;base64,%2$s"}],
                 "bufferViews": [{"buffer": 0, "byteLength": %1$d}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "VEC2", "count": 3},
                  {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "type": "SCALAR", "count": 2},
                  {"bufferView": 0, "byteOffset": 68, "componentType": 5126, "type": "SCALAR", "count": %3$d}],
                 "meshes": [{"weights": [0.5, 0], "extras": {"targetNames": ["smile", "blink"]}, "primitives": [
                  {"attributes": {"POSITION": 0, "TEXCOORD_1": 1, "NORMAL": 1}, "material": 0,
                   "targets": [{"POSITION": 0}, {}]}]}],
                 "materials": [{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1,
                  "extensions": {"KHR_texture_transform": {"offset": [0, 1], "scale": [2, 3], "rotation": 1.57079633}}}}}],
                 "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapT": 33071}],
                 "images": [{"uri": "data:image/png,%%89PNG"}],
                 "animations": [{"name": "still"}, {"name": "talk",
                  "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}],
                  "samplers": [{"input": 2, "output": 3, "interpolation": "%4$s"}]}]}
                """.formatted(
                        data.capacity(),
                        Base64.getEncoder().encodeToString(data.array()),
                        weights.length,
                        interpolation)
                .getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void aTexturesUvSetAndTransformAreAppliedAndADamagedAttributeIsLeftOutWithAWarning() {
        List<String> warnings = new ArrayList<>();
        Model written = read(Models.bytes(foreign(face("LINEAR", 0, 0, 1, 1)), "b.glb", warnings::add));
        assertThat(warnings).singleElement().asString().contains("left out", "attributes.NORMAL");
        Appearance appearance = Meshes.of(written).appearance(0);
        // A quarter turn takes u to -v, and v to u.
        assertThat(appearance.uvs()).containsExactly(new float[] {0, 1, 0, -1, 3, 1}, within(1e-5f));
        assertThat(appearance.material().alpha()).isEqualTo(Material.Alpha.MASK);
        Texture texture = appearance.material().texture();
        assertThat(texture.image()).containsExactly(0x89, 'P', 'N', 'G');
        assertThat(List.of(texture.wrapU(), texture.wrapV())).containsExactly(Texture.Wrap.REPEAT, Texture.Wrap.CLAMP);
    }

    /** Half a second into two: a quarter; not yet; and the spline t^2, whose slope at its end is 2 over 2 s. */
    @ParameterizedTest
    @CsvSource({"LINEAR, 0.25", "STEP, 0", "CUBICSPLINE, 0.0625"})
    void morphsStayWithTheirClipWhenItIsPickedAndReplaced(String interpolation, float early) {
        Model face = interpolation.equals("CUBICSPLINE")
                ? face(interpolation, 0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 0, 0)
                : face(interpolation, 1, 0, 1, 1);
        Clip other = Clip.builder(face.skeleton(), "other").duration(2).build();
        Model picked = foreign(face).withOnlyClip(1).withReplacedClip(0, other).withAddedClip(other);
        Contents written = read(Models.bytes(picked, "b.glb")).contents();

        List<MorphTarget> targets = written.original().morphTargets();
        assertThat(targets).extracting(MorphTarget::name).containsExactly("smile", "blink");
        assertThat(targets).extracting(MorphTarget::weight).containsExactly(0.5f, 0f);
        assertThat(targets.get(0).offsets()).containsExactly(0, 0, 0, 1, 0, 0, 0, 1, 0);
        assertThat(written.morphTracks(0).get(0).weightAt(0.5f)).isEqualTo(1);
        assertThat(written.morphTracks(0).get(1).weightAt(0.5f)).isCloseTo(early, within(1e-6f));
        assertThat(written.morphTracks(0).get(1).weightAt(2)).isEqualTo(1);
        assertThat(written.morphTracks(1)).isEmpty();
    }

    @Test
    void theMeshIsDecodedOnceAndAMotionFileHasNone() {
        Model mannequin = Mannequin.model();
        assertThat(mannequin.withOnlyClip(1).mesh()).isSameAs(mannequin.mesh());
        Model bvh = Models.read(new ByteArrayInputStream(Models.bytes(mannequin, "a.bvh")), "a.bvh");
        assertThat(bvh.mesh().vertexCount()).isZero();
    }

    @Test
    void theMannequinAndTheDemoPassTheValidator(@TempDir Path folder) {
        List<Path> files = List.of(folder.resolve("mannequin.glb"), folder.resolve("demo.glb"));
        Models.write(Mannequin.model(), files.get(0));
        Models.write(DemoScene.model(), files.get(1));
        assertThat(NodeJudges.validatorErrors(files)).containsExactly(List.of(), List.of());
    }

    @Test
    @Slow
    void everyCharacterKeepsItsSkinAndLooksAndPassesTheValidator(@TempDir Path folder) {
        List<Path> files = new ArrayList<>();
        for (Path source : RealData.characters()) {
            if (source.toString().toLowerCase(Locale.ROOT).contains("draco")) {
                continue;
            }
            Model model = Models.read(source);
            if (!model.clips().isEmpty()) {
                model = model.withOnlyClip(0);
            }
            Path file = folder.resolve(source.getFileName() + ".glb");
            Models.write(foreign(model), file);
            files.add(file);
            Model written = Models.read(file);
            assertThat(posed(written)).as("%s", source).containsExactly(posed(model), within(1e-4f));
            assertThat(written.mesh().triangles())
                    .as("%s", source)
                    .isEqualTo(model.mesh().triangles());
            assertSameLooks(model.contents().original(), written.contents().original());
        }
        List<List<String>> errors = NodeJudges.validatorErrors(files);
        SoftAssertions.assertSoftly(softly -> IntStream.range(0, files.size())
                .forEach(i ->
                        softly.assertThat(errors.get(i)).as("%s", files.get(i)).isEmpty()));
    }

    private static float[] posed(Model model) {
        Pose pose = new Pose(model.skeleton());
        model.clips().forEach(clip -> clip.sample(clip.duration() / 3, pose));
        return model.mesh().positions(pose, new float[3 * model.mesh().vertexCount()]);
    }

    private static void assertSameLooks(Original before, Original after) {
        List<Appearance> expected = before.appearances(warning -> {}), found = after.appearances(warning -> {});
        assertThat(found).hasSameSizeAs(expected);
        for (int part = 0; part < found.size(); part++) {
            assertThat(found.get(part))
                    .usingRecursiveComparison()
                    .withEqualsForType(Arrays::equals, float[].class)
                    .withEqualsForType(Arrays::equals, byte[].class)
                    .ignoringFields("normals")
                    .isEqualTo(expected.get(part));
            assertThat(found.get(part).normals())
                    .hasSameSizeAs(expected.get(part).normals());
        }
        assertThat(after.morphTargets().stream().map(target -> Arrays.hashCode(target.offsets())))
                .isEqualTo(before.morphTargets().stream()
                        .map(target -> Arrays.hashCode(target.offsets()))
                        .toList());
    }
}
