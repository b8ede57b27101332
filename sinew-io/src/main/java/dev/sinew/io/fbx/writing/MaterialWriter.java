package dev.sinew.io.fbx.writing;

import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.Pictures;
import dev.sinew.io.appearance.Texture;
import dev.sinew.io.fbx.container.Node;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.joml.Vector3f;
import org.joml.Vector4fc;

/** Puts materials into a new file as Phong ones, with their textures embedded. Each is written once. */
final class MaterialWriter {
    /** Under this, a Phong exponent would pass what programs accept. */
    private static final double LEAST_ROUGHNESS = 0.2;

    private record Picture(String file, long video) {}

    private final Draft draft;
    private final Consumer<String> warnings;
    private final Map<Material, Long> materials = new HashMap<>();
    private final IdentityHashMap<byte[], Optional<Picture>> pictures = new IdentityHashMap<>();

    MaterialWriter(Draft draft, Consumer<String> warnings) {
        this.draft = draft;
        this.warnings = warnings;
    }

    /** Its id. */
    long add(Material material) {
        return materials.computeIfAbsent(material, this::write);
    }

    private long write(Material material) {
        Vector4fc colour = material.baseColour();
        double opacity = material.alpha() == Material.Alpha.BLEND ? colour.w() : 1;
        double exponent = 2 / Math.pow(Math.max(LEAST_ROUGHNESS, material.roughness()), 4) - 2;
        long id = draft.add(
                "Material",
                Records.name(material.name(), "Material"),
                "",
                Node.of("Version", 102),
                Node.of("ShadingModel", "phong"),
                Node.of("MultiLayer", 0),
                Records.properties(
                        Records.vector("DiffuseColor", "Color", new Vector3f(colour.x(), colour.y(), colour.z())),
                        Records.number("DiffuseFactor", 1),
                        Records.vector("TransparentColor", "Color", new Vector3f(1)),
                        Records.number("TransparencyFactor", 1 - opacity),
                        Records.real("Opacity", opacity),
                        Records.number("ShininessExponent", exponent),
                        Records.number("ReflectionFactor", material.metallic())));
        Texture texture = material.texture();
        if (texture != null) {
            pictures.computeIfAbsent(texture.image(), unused -> addPicture(texture))
                    .ifPresent(picture -> {
                        long map = addTexture(texture, picture);
                        draft.connect(map, id, "DiffuseColor");
                        if (material.alpha() != Material.Alpha.OPAQUE) {
                            draft.connect(map, id, "TransparencyFactor");
                        }
                    });
        }
        return id;
    }

    /** Importers unpack pictures to files, so each gets a name of its own that any system allows. */
    private Optional<Picture> addPicture(Texture texture) {
        Optional<byte[]> picture = Pictures.asPngOrJpeg(texture.image());
        if (picture.isEmpty()) {
            warnings.accept("the texture \"" + texture.name()
                    + "\" is left out: it is of a kind that Sinew cannot turn into a PNG");
        }
        String stem = texture.name().replaceFirst("\\.\\w+$", "").replaceAll("[^\\w-]", "_") + "_" + pictures.size();
        return picture.map(bytes -> {
            String file = stem + (Pictures.isPng(bytes) ? ".png" : ".jpg");
            return new Picture(file, addVideo(draft, stem, file, bytes));
        });
    }

    static long addVideo(Draft draft, String name, String file, byte[] picture) {
        return draft.add(
                "Video",
                Records.name(name, "Video"),
                "Clip",
                Node.of("Type", "Clip"),
                Records.properties(Node.of("P", "Path", "KString", "XRefUrl", "", file)),
                Node.of("UseMipMap", 0),
                Node.of("Filename", file),
                Node.of("RelativeFilename", file),
                Node.of("Content", (Object) picture));
    }

    private long addTexture(Texture texture, Picture picture) {
        String name = Records.name(picture.file, "Texture");
        long id = draft.add(
                "Texture",
                name,
                "",
                Node.of("Type", "TextureVideoClip"),
                Node.of("Version", 202),
                Node.of("TextureName", name),
                Records.properties(
                        wrap("WrapModeU", texture.wrapU()),
                        wrap("WrapModeV", texture.wrapV()),
                        Node.of("P", "UseMaterial", "bool", "", "", 1)),
                Node.of("FileName", picture.file),
                Node.of("RelativeFilename", picture.file));
        draft.connect(picture.video, id);
        return id;
    }

    /** FBX cannot mirror, so that repeats. */
    private static Node wrap(String name, Texture.Wrap wrap) {
        return Records.choice(name, wrap == Texture.Wrap.CLAMP ? 1 : 0);
    }
}
