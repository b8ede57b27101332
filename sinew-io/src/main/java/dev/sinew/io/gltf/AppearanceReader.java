package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.Texture;
import dev.sinew.math.Trig;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.joml.Vector4f;

/** Decodes the normals, UVs, colours and materials of a document's primitives. */
final class AppearanceReader {
    /** A sampler's code for each way to wrap. */
    static final Map<Texture.Wrap, Integer> WRAP_CODES =
            Map.of(Texture.Wrap.REPEAT, 10497, Texture.Wrap.CLAMP, 33071, Texture.Wrap.MIRROR, 33648);

    private static final float[] NONE = {};
    private static final Material WHITE = Material.plain("", 1, 1, 1, 1);

    private final Document document;
    private final Field root;
    private final Accessors accessors;
    private final Consumer<String> warnings;
    private final Map<Integer, Material> materials = new HashMap<>();
    private final Map<Integer, byte[]> images = new HashMap<>();

    AppearanceReader(Document document, Consumer<String> warnings) {
        this.document = document;
        this.warnings = warnings;
        root = document.root;
        accessors = new Accessors(document);
    }

    Appearance read(Primitive primitive) {
        Field reference = primitive.json().get("material");
        int count = primitive.vertexCount(root);
        return new Appearance(
                primitive.joint(),
                unlessDamaged(() -> reference.exists() ? material(reference) : WHITE, WHITE),
                unlessDamaged(() -> accessors.perVertex(primitive.attribute("NORMAL"), 3, count), NONE),
                unlessDamaged(() -> uvs(primitive, count), NONE),
                unlessDamaged(() -> colours(primitive.attribute("COLOR_0"), count), NONE));
    }

    private <T> T unlessDamaged(Supplier<T> reader, T instead) {
        try {
            return reader.get();
        } catch (InputException e) {
            warnings.accept("left out " + e.getMessage());
            return instead;
        }
    }

    private float[] colours(Field attribute, int count) {
        if (!attribute.exists()
                || attribute.in(root.get("accessors")).get("type").text().equals("VEC4")) {
            return accessors.perVertex(attribute, 4, count);
        }
        float[] rgb = accessors.perVertex(attribute, 3, count);
        accessors.spend(attribute, 4L * count);
        float[] rgba = new float[4 * count];
        for (int i = 0; i < rgba.length; i++) {
            rgba[i] = i % 4 == 3 ? 1 : rgb[i / 4 * 3 + i % 4];
        }
        return rgba;
    }

    /** The set that the base colour's texture uses, with that texture's transform applied. */
    private float[] uvs(Primitive primitive, int count) {
        Field reference = primitive.json().get("material");
        Field use = textureUse(reference.exists() ? reference.in(root.get("materials")) : reference);
        Field transform = use.extension("KHR_texture_transform");
        int set = transform.get("texCoord").count(use.get("texCoord").count(0));
        float[] shared = accessors.perVertex(primitive.attribute("TEXCOORD_" + set), 2, count);
        if (!transform.exists()) {
            return shared;
        }
        accessors.spend(transform, shared.length);
        float[] offset = transform.get("offset").floats(0, 0),
                scale = transform.get("scale").floats(1, 1);
        float angle = transform.get("rotation").number(0), cos = Trig.cos(angle), sin = Trig.sin(angle);
        float[] uvs = new float[shared.length];
        for (int at = 0; at < uvs.length; at += 2) {
            float u = scale[0] * shared[at], v = scale[1] * shared[at + 1];
            uvs[at] = offset[0] + cos * u + sin * v;
            uvs[at + 1] = offset[1] - sin * u + cos * v;
        }
        return uvs;
    }

    private static Field textureUse(Field material) {
        return material.get("pbrMetallicRoughness").get("baseColorTexture");
    }

    private Material material(Field reference) {
        return materials.computeIfAbsent(reference.indexIn(root.get("materials")), index -> {
            Field json = root.get("materials").get(index), pbr = json.get("pbrMetallicRoughness");
            return new Material(
                    json.get("name").json().asString(""),
                    new Vector4f(pbr.get("baseColorFactor").floats(1, 1, 1, 1)),
                    unlessDamaged(() -> texture(textureUse(json)), Optional.<Texture>empty())
                            .orElse(null),
                    pbr.get("metallicFactor").number(1),
                    pbr.get("roughnessFactor").number(1),
                    switch (json.get("alphaMode").text("OPAQUE")) {
                        case "MASK" -> Material.Alpha.MASK;
                        case "BLEND" -> Material.Alpha.BLEND;
                        default -> Material.Alpha.OPAQUE;
                    },
                    json.get("doubleSided").isTrue());
        });
    }

    private Optional<Texture> texture(Field use) {
        if (!use.exists()) {
            return Optional.empty();
        }
        Field texture = use.get("index").in(root.get("textures")), sampler = texture.get("sampler");
        Field wraps = sampler.exists() ? sampler.in(root.get("samplers")) : sampler;
        if (!texture.get("source").exists()) {
            throw texture.error("it has no PNG or JPEG image, and WebP and KTX are not read");
        }
        int image = texture.get("source").indexIn(root.get("images"));
        return Optional.of(new Texture(
                root.get("images").get(image).get("name").text(""),
                images.computeIfAbsent(image, this::image),
                wrap(wraps.get("wrapS")),
                wrap(wraps.get("wrapT"))));
    }

    private byte[] image(int index) {
        Field image = root.get("images").get(index);
        if (!image.get("uri").exists()) {
            return accessors.bytes(image.get("bufferView"));
        }
        return Optional.ofNullable(document.images.get(index))
                .or(() -> new Uris(null).load(image.get("uri")))
                .orElseThrow(() -> image.get("uri").error("its file was not found"));
    }

    private static Texture.Wrap wrap(Field code) {
        return Arrays.stream(Texture.Wrap.values())
                .filter(wrap -> Objects.equals(WRAP_CODES.get(wrap), code.count(0)))
                .findFirst()
                .orElse(Texture.Wrap.REPEAT);
    }
}
