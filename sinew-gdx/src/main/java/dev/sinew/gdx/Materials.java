package dev.sinew.gdx;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.attributes.BlendingAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.FloatAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.IntAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.sinew.io.appearance.Material.Alpha;
import dev.sinew.io.appearance.Pictures;
import dev.sinew.io.appearance.Srgb;
import dev.sinew.io.appearance.Texture.Wrap;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector4fc;

/** Gives a model Sinew's materials as the engine's default shader knows them, each once. That shader works in sRGB. */
final class Materials {
    private static final float MASK_CUTOFF = 0.5f;

    private final Model model;
    private final Consumer<String> warnings;
    private final Map<dev.sinew.io.appearance.Material, Material> made = new HashMap<>();
    private final IdentityHashMap<byte[], Optional<Texture>> textures = new IdentityHashMap<>();
    private final Set<String> ids = new HashSet<>();

    Materials(Model model, Consumer<String> warnings) {
        this.model = model;
        this.warnings = warnings;
    }

    Material of(dev.sinew.io.appearance.Material source) {
        return made.computeIfAbsent(source, this::convert);
    }

    private Material convert(dev.sinew.io.appearance.Material source) {
        Material material = new Material(GdxModels.freeId(source.name(), ids));
        Vector4fc base = source.baseColour();
        material.set(ColorAttribute.createDiffuse(
                Srgb.fromLinear(base.x()), Srgb.fromLinear(base.y()), Srgb.fromLinear(base.z()), base.w()));
        dev.sinew.io.appearance.Texture picture = source.texture();
        if (picture != null) {
            textures.computeIfAbsent(picture.image(), unused -> upload(picture)).ifPresent(texture -> {
                TextureAttribute diffuse = TextureAttribute.createDiffuse(texture);
                diffuse.textureDescription.uWrap = wrap(picture.wrapU());
                diffuse.textureDescription.vWrap = wrap(picture.wrapV());
                material.set(diffuse);
            });
        }
        // The shader tests alpha only in a blended material.
        if (source.alpha() != Alpha.OPAQUE) {
            material.set(new BlendingAttribute(source.alpha() == Alpha.BLEND, 1));
        }
        if (source.alpha() == Alpha.MASK) {
            material.set(FloatAttribute.createAlphaTest(MASK_CUTOFF));
        }
        if (source.doubleSided()) {
            material.set(IntAttribute.createCullFace(GL20.GL_NONE));
        }
        model.materials.add(material);
        return material;
    }

    private Optional<Texture> upload(dev.sinew.io.appearance.Texture picture) {
        byte[] file = Pictures.asPngOrJpeg(picture.image()).orElse(picture.image());
        Pixmap pixels;
        try {
            pixels = new Pixmap(file, 0, file.length);
        } catch (GdxRuntimeException e) {
            warnings.accept("the texture \"" + picture.name() + "\" cannot be decoded, and is left out");
            return Optional.empty();
        }
        if (pixels.getFormat() == Pixmap.Format.Alpha) {
            pixels = asGrey(pixels);
        }
        Texture texture = new Texture(pixels, true);
        pixels.dispose();
        texture.setFilter(Texture.TextureFilter.MipMapLinearLinear, Texture.TextureFilter.Linear);
        model.manageDisposable(texture);
        return Optional.of(texture);
    }

    /** The engine takes a picture of one channel for an alpha mask. This disposes of it. */
    private static Pixmap asGrey(Pixmap mask) {
        Pixmap grey = new Pixmap(mask.getWidth(), mask.getHeight(), Pixmap.Format.RGB888);
        ByteBuffer from = mask.getPixels(), to = grey.getPixels();
        for (int i = 0; i < to.limit(); i++) {
            to.put(i, from.get(i / 3));
        }
        mask.dispose();
        return grey;
    }

    private static Texture.TextureWrap wrap(Wrap wrap) {
        return switch (wrap) {
            case REPEAT -> Texture.TextureWrap.Repeat;
            case CLAMP -> Texture.TextureWrap.ClampToEdge;
            case MIRROR -> Texture.TextureWrap.MirroredRepeat;
        };
    }
}
