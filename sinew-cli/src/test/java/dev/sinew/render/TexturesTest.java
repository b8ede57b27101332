package dev.sinew.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.Texture;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;

class TexturesTest {
    private final List<String> warnings = new ArrayList<>();
    private final Textures textures = new Textures(warnings::add);

    private static Material material(byte[] image, Texture.Wrap wrap, Material.Alpha alpha) {
        return new Material("cloth", new Vector4f(1), new Texture("", image, wrap, wrap), 0, 1, alpha, false);
    }

    /** Opaque red on the left, and clear green on the right. */
    private static byte[] redAndClear() {
        BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, 0xFFFF0000);
        image.setRGB(1, 0, 0x0000FF00);
        return Sheet.png(image);
    }

    private Vector3f colourAt(float u, Texture.Wrap wrap) {
        return textures.of(material(redAndClear(), wrap, Material.Alpha.OPAQUE)).tint(u, 0.5f, new Vector3f(1));
    }

    @Test
    void pastItsEdgeAPictureRepeatsClampsOrMirrors() {
        Vector3f red = new Vector3f(1, 0, 0), green = new Vector3f(0, 1, 0);

        assertThat(colourAt(1.25f, Texture.Wrap.REPEAT)).isEqualTo(red);
        assertThat(colourAt(1.75f, Texture.Wrap.CLAMP)).isEqualTo(green);
        assertThat(colourAt(1.25f, Texture.Wrap.MIRROR)).isEqualTo(green);
        assertThat(colourAt(1.75f, Texture.Wrap.MIRROR)).isEqualTo(red);
        assertThat(colourAt(0.5f, Texture.Wrap.CLAMP).x).isCloseTo(0.5f, within(1e-6f));
    }

    @Test
    void onlyAMaterialThatUsesAlphaHasHoles() {
        for (Material.Alpha alpha : Material.Alpha.values()) {
            Bitmap bitmap = textures.of(material(redAndClear(), Texture.Wrap.CLAMP, alpha));
            Shapes shapes = new Shapes();
            for (float[] corner : new float[][] {{0, 0}, {4, 0}, {0, 4}}) {
                shapes.add(new Vector3f(corner[0], corner[1], 1), new Vector3f(0, 0, 1), new Vector3f(1));
                shapes.texture(bitmap, corner[0] / 2, 0.5f);
            }

            Raster twoPixels = new Raster(shapes, new Matrix4f(), 2, 1);

            assertThat(twoPixels.covers(0)).isTrue();
            assertThat(twoPixels.covers(1)).isEqualTo(alpha == Material.Alpha.OPAQUE);
        }
    }

    @Test
    void aPictureThatCannotBeHadIsOneWarning() {
        byte[] wide = Sheet.png(new BufferedImage(8193, 1, BufferedImage.TYPE_BYTE_GRAY));
        for (byte[] image : List.of(new byte[9], Arrays.copyOf(redAndClear(), 45), wide, wide)) {
            assertThat(textures.of(material(image, Texture.Wrap.REPEAT, Material.Alpha.OPAQUE)))
                    .isNull();
        }

        assertThat(warnings).hasSize(3).allMatch(warning -> warning.contains("\"cloth\""));
        assertThat(warnings.get(2)).contains("8193 by 1", "8192");
    }

    @Test
    void aLargePictureIsThinned() {
        byte[] wide = Sheet.png(new BufferedImage(8192, 3, BufferedImage.TYPE_BYTE_GRAY));

        Bitmap bitmap = textures.of(material(wide, Texture.Wrap.REPEAT, Material.Alpha.OPAQUE));

        assertThat(bitmap.texels()).hasSize(2048 * 3);
    }
}
