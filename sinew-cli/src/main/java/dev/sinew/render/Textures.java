package dev.sinew.render;

import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.Pictures;
import dev.sinew.io.appearance.Texture;
import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;

/** Decodes one model's base-colour textures, each picture once. One that cannot be had is a warning. */
final class Textures {
    /** In pixels. A larger picture is refused by its header. */
    private static final int LONGEST_SIDE = 8192;
    /** In pixels. A larger picture is thinned as it is read, since no panel could show more. */
    private static final int LONGEST_KEPT_SIDE = 2048;
    /** For all of a model's pictures: 256 MB. */
    private static final int MOST_TEXELS = 16 * LONGEST_KEPT_SIDE * LONGEST_KEPT_SIDE;

    private final Consumer<String> warnings;
    private final IdentityHashMap<byte[], Optional<Bitmap>> decoded = new IdentityHashMap<>();
    private int texels;

    Textures(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Null if the material has no texture that can be drawn. */
    @Nullable
    Bitmap of(Material material) {
        Texture texture = material.texture();
        if (texture == null) {
            return null;
        }
        return decoded.computeIfAbsent(texture.image(), image -> decodeOrWarn(texture, material))
                .map(bitmap -> bitmap.usedBy(texture, material.alpha() != Material.Alpha.OPAQUE))
                .orElse(null);
    }

    private Optional<Bitmap> decodeOrWarn(Texture texture, Material material) {
        byte[] picture = Pictures.asPngOrJpeg(texture.image()).orElse(texture.image());
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(picture))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw new IOException("it is no PNG or JPEG");
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(in, true, true);
                return Optional.of(decode(reader, texture));
            } finally {
                reader.dispose();
            }
        } catch (IOException | RuntimeException e) { // ImageIO's readers throw both on damaged bytes.
            warnings.accept("left out the texture of material \"" + material.name() + "\": "
                    + Objects.requireNonNullElse(e.getMessage(), "it is damaged"));
            return Optional.empty();
        }
    }

    private Bitmap decode(ImageReader reader, Texture texture) throws IOException {
        int width = reader.getWidth(0), height = reader.getHeight(0);
        if (Math.max(width, height) > LONGEST_SIDE) {
            throw new IOException(
                    "it is " + width + " by " + height + " pixels, and the limit is " + LONGEST_SIDE + " a side");
        }
        int stepX = 1 + (width - 1) / LONGEST_KEPT_SIDE, stepY = 1 + (height - 1) / LONGEST_KEPT_SIDE;
        int kept = (1 + (width - 1) / stepX) * (1 + (height - 1) / stepY);
        if (texels + kept > MOST_TEXELS) {
            throw new IOException("with it the textures pass their limit of " + MOST_TEXELS + " pixels in all");
        }
        texels += kept;
        ImageReadParam thinned = reader.getDefaultReadParam();
        thinned.setSourceSubsampling(stepX, stepY, 0, 0);
        BufferedImage read = reader.read(0, thinned);
        // Drawn, since getRGB takes a grey picture for linear and brightens it.
        BufferedImage argb = new BufferedImage(read.getWidth(), read.getHeight(), BufferedImage.TYPE_INT_ARGB);
        Graphics2D canvas = argb.createGraphics();
        canvas.setComposite(AlphaComposite.Src);
        canvas.drawImage(read, 0, 0, null);
        canvas.dispose();
        int[] pixels = ((DataBufferInt) argb.getRaster().getDataBuffer()).getData();
        return new Bitmap(pixels, argb.getWidth(), argb.getHeight(), texture.wrapU(), texture.wrapV(), false);
    }
}
