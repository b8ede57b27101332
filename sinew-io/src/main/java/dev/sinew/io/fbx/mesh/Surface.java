package dev.sinew.io.fbx.mesh;

import dev.sinew.InputException;
import dev.sinew.io.appearance.Material;
import dev.sinew.io.appearance.Texture;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.fbx.scene.Properties;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Matrix3x2f;
import org.joml.Matrix3x2fc;
import org.joml.Vector3f;
import org.joml.Vector4f;

/**
 * A material, and how its texture lies on a mesh.
 *
 * @param uvSet the name of the UVs that the texture takes
 * @param uvTransform from those UVs to the picture
 */
record Surface(Material material, String uvSet, Matrix3x2fc uvTransform) {
    static final Surface PLAIN = new Surface(Material.plain("default", 0.8f, 0.8f, 0.8f, 0.8f), "", new Matrix3x2f());

    /** The base colour's property in Maya's and 3ds Max's physical materials, and last in Lambert and Phong ones. */
    private static final List<String> COLOURS = List.of(
            "Maya|baseColor",
            "Maya|base_color",
            "3dsMax|Parameters|base_color",
            "3dsMax|main|basecolor",
            "3dsMax|main|baseColor",
            "DiffuseColor");

    /** Where a texture for it may be connected, beside those. */
    private static final Set<String> COLOUR_MAPS = Set.of(
            "Maya|TEX_color_map",
            "3dsMax|Parameters|base_color_map",
            "3dsMax|main|base_color_map",
            "3dsMax|main|baseColorMap");

    private static final Set<String> OPACITY_MAPS = Set.of("TransparentColor", "TransparencyFactor");

    static Surface of(Element element, TextureFiles files) {
        try {
            Properties properties = element.properties();
            Optional<Element> map = texture(element, name -> COLOURS.contains(name) || COLOUR_MAPS.contains(name));
            Texture texture = map.flatMap(found -> files.picture(found).map(picture -> texture(found, picture)))
                    .orElse(null);
            boolean cutOut = texture(element, OPACITY_MAPS::contains).isPresent();
            // A texture takes the place of the value that it is connected to.
            Vector3f colour = texture == null ? colour(properties) : new Vector3f(1);
            float opacity = cutOut ? 1 : opacity(properties);
            Material.Alpha alpha = cutOut && texture != null
                    ? Material.Alpha.MASK
                    : opacity < 1 ? Material.Alpha.BLEND : Material.Alpha.OPAQUE;
            Material material = new Material(
                    element.name(),
                    new Vector4f(unit(colour.x), unit(colour.y), unit(colour.z), opacity),
                    texture,
                    0,
                    roughness(properties),
                    alpha,
                    true);
            return map.map(found ->
                            new Surface(material, found.properties().text("UVSet"), uvTransform(found.properties())))
                    .orElseGet(() -> new Surface(material, "", PLAIN.uvTransform));
        } catch (InputException e) {
            throw e.at(element.describe());
        }
    }

    /** Of a layered texture, the lowest layer. */
    private static Optional<Element> texture(Element material, Predicate<String> property) {
        return material.incoming().stream()
                .filter(link -> property.test(link.property()))
                .map(Element.Link::source)
                .flatMap(source -> source.is("LayeredTexture") ? source.sources("Texture").stream() : Stream.of(source))
                .filter(source -> source.is("Texture"))
                .findFirst();
    }

    private static Texture texture(Element texture, byte[] picture) {
        Properties properties = texture.properties();
        return new Texture(
                TextureFiles.name(texture), picture, wrap(properties, "WrapModeU"), wrap(properties, "WrapModeV"));
    }

    private static Texture.Wrap wrap(Properties texture, String name) {
        return texture.integer(name, 0) == 0 ? Texture.Wrap.REPEAT : Texture.Wrap.CLAMP;
    }

    private static Matrix3x2f uvTransform(Properties texture) {
        Vector3f offset = texture.vector("Translation", 0), scale = texture.vector("Scaling", 1);
        return new Matrix3x2f()
                .translate(offset.x, offset.y)
                .rotate((float) Math.toRadians(texture.vector("Rotation", 0).z))
                .scale(scale.x, scale.y);
    }

    private static Vector3f colour(Properties material) {
        String name = COLOURS.stream().filter(material::has).findFirst().orElse("DiffuseColor");
        return material.vector(name, 0.8f)
                .mul(name.equals("DiffuseColor") ? (float) material.number("DiffuseFactor", 1) : 1);
    }

    /** Exporters disagree on the colour and the factor, and one that hides a whole mesh is taken for such a slip. */
    private static float opacity(Properties material) {
        Vector3f clear = material.vector("TransparentColor", 0);
        float opacity = unit(material.number(
                "Opacity", 1 - material.number("TransparencyFactor", 0) * (clear.x + clear.y + clear.z) / 3));
        return opacity == 0 ? 1 : opacity;
    }

    /** Blinn-Phong's exponent n is about 2 / α² - 2, and α is the square of the roughness. A Lambert surface is matt. */
    private static float roughness(Properties material) {
        double exponent = material.number("ShininessExponent", material.number("Shininess", 0));
        return unit(Math.sqrt(Math.sqrt(2 / (Math.max(0, exponent) + 2))));
    }

    private static float unit(double value) {
        return (float) Math.max(0, Math.min(1, value));
    }
}
