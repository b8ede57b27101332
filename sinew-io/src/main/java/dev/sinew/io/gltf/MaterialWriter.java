package dev.sinew.io.gltf;

import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.Pictures;
import dev.sinew.io.appearance.Texture;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** Puts materials, with their textures and images, into a new document. Each is written once. */
final class MaterialWriter {

    /** A texture can be used only by a part that has UVs. */
    private record Use(Material material, boolean hasUvs) {}

    private final Draft draft;
    private final Consumer<String> warnings;
    private final Map<Use, Integer> materials = new HashMap<>();
    private final IdentityHashMap<byte[], Optional<byte[]>> pictures = new IdentityHashMap<>();
    private final IdentityHashMap<byte[], Integer> images = new IdentityHashMap<>();

    MaterialWriter(Draft draft, Consumer<String> warnings) {
        this.draft = draft;
        this.warnings = warnings;
    }

    /** Its index. */
    int add(Material material, boolean hasUvs) {
        return materials.computeIfAbsent(new Use(material, hasUvs && material.texture() != null), this::write);
    }

    private int write(Use use) {
        Material material = use.material();
        ObjectNode json = draft.json.objectNode().put("name", material.name());
        ObjectNode pbr = json.put("alphaMode", material.alpha().name())
                .put("doubleSided", material.doubleSided())
                .putObject("pbrMetallicRoughness")
                .put("metallicFactor", material.metallic())
                .put("roughnessFactor", material.roughness());
        for (int i = 0; i < 4; i++) {
            pbr.withArrayProperty("baseColorFactor").add(material.baseColour().get(i));
        }
        Texture texture = material.texture();
        if (texture != null && use.hasUvs()) {
            // Any other kind needs an extension, which not every player has.
            Optional<byte[]> picture = pictures.computeIfAbsent(texture.image(), Pictures::asPngOrJpeg);
            if (picture.isPresent()) {
                pbr.putObject("baseColorTexture").put("index", addTexture(texture, picture.get()));
            } else {
                warnings.accept("glTF holds only PNG and JPEG pictures, so the material \"" + material.name()
                        + "\" loses its texture \"" + texture.name()
                        + "\", which Sinew cannot convert. Save it as a PNG.");
            }
        }
        return append("materials", json);
    }

    private int addTexture(Texture texture, byte[] picture) {
        int image = images.computeIfAbsent(
                picture,
                bytes -> append(
                        "images",
                        draft.json
                                .objectNode()
                                .put("name", texture.name())
                                .put("mimeType", Draft.mediaType(bytes, ""))
                                .put("bufferView", draft.addView(bytes))));
        int sampler = append(
                "samplers",
                draft.json
                        .objectNode()
                        .put("wrapS", AppearanceReader.WRAP_CODES.get(texture.wrapU()))
                        .put("wrapT", AppearanceReader.WRAP_CODES.get(texture.wrapV())));
        return append("textures", draft.json.objectNode().put("source", image).put("sampler", sampler));
    }

    private int append(String list, ObjectNode item) {
        return draft.json.withArrayProperty(list).add(item).size() - 1;
    }
}
