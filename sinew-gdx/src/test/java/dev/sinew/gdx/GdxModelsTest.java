package dev.sinew.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.Renderable;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import com.badlogic.gdx.graphics.g3d.utils.AnimationController;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.DefaultPool;
import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Meshes;
import dev.sinew.io.Models;
import dev.sinew.io.Triangles;
import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.Texture;
import dev.sinew.mesh.LazyMesh;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GdxModelsTest {
    @BeforeAll
    static void start() {
        Headless.start();
    }

    private static Model load(Path file) {
        return GdxModels.load(Gdx.files.absolute(file.toAbsolutePath().toString()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "characters/CesiumMan.glb",
                "characters/RobotExpressive.glb",
                "characters/Fox.glb",
                "fbx/characters/maya_kenney_character_7700_binary.fbx"
            })
    void theEngineDrawsTheSkinThatTheFileHasInMidClip(String name) {
        dev.sinew.io.Model file = Models.read(RealData.file(name));
        Clip clip = file.clips().get(0);
        ModelInstance instance = new ModelInstance(load(RealData.file(name)));
        AnimationController animation = new AnimationController(instance);
        animation.setAnimation(clip.name());
        animation.update(0.4f * clip.duration());

        Triangles expected = Meshes.of(file).in(clip.sample(0.4f * clip.duration(), new Pose(file.skeleton())));
        List<Vector3> wanted = new ArrayList<>(), drawn = drawnCorners(instance);
        for (int vertex : expected.indices()) {
            float[] at = expected.positions();
            wanted.add(new Vector3(at[3 * vertex], at[3 * vertex + 1], at[3 * vertex + 2]));
        }
        assertThat(drawn).hasSameSizeAs(wanted);
        float size =
                (float) wanted.stream().mapToDouble(wanted.get(0)::dst).max().orElseThrow();
        IkController ik = new IkController(instance);
        SkinnedMesh readBack = LazyMesh.of(ik.skeleton()).orElseThrow().get();
        int[] corners = readBack.triangles();
        for (int i = 0; i < corners.length; i += 3) {
            Vector3f at = readBack.position(corners[i], ik.animatedPose(), new Vector3f());
            assertThat(drawn.get(i).dst(at.x, at.y, at.z)).isLessThan(2e-3f * size);
        }
        for (int i = 0; i < wanted.size(); i += 3 * (1 + wanted.size() / 900)) {
            float nearest = Float.POSITIVE_INFINITY;
            for (int k = 0; k < drawn.size(); k += 3) {
                nearest = Math.min(
                        nearest,
                        wanted.get(i).dst(drawn.get(k)) + wanted.get(i + 1).dst(drawn.get(k + 1)));
            }
            assertThat(nearest).as("triangle %d", i / 3).isLessThan(2e-3f * size);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"CesiumMan.glb", "kaykit_knight.glb", "gdquest_mannequiny.glb"})
    void theEnginesMeshGivesTheShapeThatTheFileGives(String name) {
        dev.sinew.io.Model file = Models.read(RealData.file("characters/" + name));
        // The fit samples triangles in their order, which only unsplit parts keep.
        IkController ik = new IkController(new ModelInstance(GdxModels.of(file, 256)));
        BodyShape shape = ik.rig().shape().orElseThrow();
        assertThat(shape.isFitted()).isTrue();
        float close = 0.005f * ik.body().armLength();
        assertThat(shape.parts().capsules())
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) < close, Float.class)
                .isEqualTo(
                        BodyShape.of(Humanoid.detect(file.skeleton())).parts().capsules());
    }

    @Test
    void aTextureIsDecodedAndOwnedByTheModel() {
        Model model = load(RealData.file("characters/CesiumMan.glb"));
        TextureAttribute diffuse = model.materials.first().get(TextureAttribute.class, TextureAttribute.Diffuse);
        assertThat(diffuse.textureDescription.texture.getWidth()).isEqualTo(1024);
        assertThat(model.getManagedDisposables()).contains(diffuse.textureDescription.texture);
    }

    @Test
    void aGreyTextureIsAColourAndADamagedOneIsLeftOutWithAWarning() throws IOException {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(3, 2, BufferedImage.TYPE_BYTE_GRAY), "png", png);
        List<String> warnings = new ArrayList<>();
        Materials materials = new Materials(new Model(), warnings::add);
        TextureAttribute grey =
                materials.of(textured(png.toByteArray())).get(TextureAttribute.class, TextureAttribute.Diffuse);
        assertThat(grey.textureDescription.texture.getTextureData().getFormat()).isEqualTo(Pixmap.Format.RGB888);
        assertThat(materials.of(textured(Arrays.copyOf(png.toByteArray(), 20))).has(TextureAttribute.Diffuse))
                .isFalse();
        assertThat(warnings).singleElement().asString().contains("skin.png");
    }

    private static Material textured(byte[] image) {
        Texture texture = new Texture("skin.png", image, Texture.Wrap.REPEAT, Texture.Wrap.REPEAT);
        return new Material("skin", new Vector4f(1), texture, 0, 1, Material.Alpha.OPAQUE, false);
    }

    @Test
    void nodesOfOneNameGetIdsOfTheirOwn() {
        Skeleton.Builder joints = Skeleton.builder();
        joints.add("bone", joints.add("bone", Skeleton.NONE, 1, 0, 0), 0, 2, 0);
        Model model = GdxModels.of(dev.sinew.io.Model.of("twins", joints.build(), List.of()));
        assertThat(Headless.drawnAt(new ModelInstance(model), "bone_2")).isEqualTo(new Vector3(1, 2, 0));
    }

    @Test
    void aClipThatMovesNoJointCanStillBePlayed() {
        Clip blink = Clip.builder(Headless.FILE.skeleton(), "blink").duration(2).build();
        ModelInstance instance = new ModelInstance(GdxModels.of(Headless.FILE.withAddedClip(blink)));
        assertThat(instance.getAnimation("blink").duration).isEqualTo(2);
    }

    @Test
    void aShaderOfMoreBonesNeedsFewerParts() {
        assertThat(GdxModels.of(Headless.FILE, 72).meshParts.size)
                .isEqualTo(Headless.FILE.mesh().parts().size())
                .isLessThan(GdxModels.of(Headless.FILE).meshParts.size);
        assertThatThrownBy(() -> GdxModels.of(Headless.FILE, 4)).isInstanceOf(InputException.class);
    }

    /** What the engine's vertex shader would make of each corner. */
    private static List<Vector3> drawnCorners(ModelInstance instance) {
        Array<Renderable> renderables = new Array<>();
        instance.getRenderables(renderables, new DefaultPool<>(Renderable::new));
        List<Vector3> corners = new ArrayList<>();
        for (Renderable drawn : renderables) {
            assertThat(drawn.bones == null ? 0 : drawn.bones.length).isLessThanOrEqualTo(12);
            int stride = drawn.meshPart.mesh.getVertexSize() / Float.BYTES;
            float[] v = drawn.meshPart.mesh.getVertices(new float[stride * drawn.meshPart.mesh.getNumVertices()]);
            short[] indices = new short[drawn.meshPart.size];
            drawn.meshPart.mesh.getIndices(indices);
            for (short index : indices) {
                int at = stride * Short.toUnsignedInt(index);
                Vector3 point = new Vector3(v[at], v[at + 1], v[at + 2]), skinned = new Vector3();
                for (VertexAttribute attribute : drawn.meshPart.mesh.getVertexAttributes()) {
                    if (attribute.usage == VertexAttributes.Usage.BoneWeight) {
                        int pair = at + attribute.offset / Float.BYTES;
                        skinned.mulAdd(point.cpy().mul(drawn.bones[(int) v[pair]]), v[pair + 1]);
                    }
                }
                corners.add((drawn.bones == null ? point : skinned).mul(drawn.worldTransform));
            }
        }
        return corners;
    }
}
