package dev.sinew.render;

import dev.sinew.math.Scalars;
import java.awt.image.BufferedImage;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Lights one view: a sun that casts shadows, sky light, a see-through ghost, and a fade into the background. */
final class Shader {
    private static final int SAMPLES = 2;
    private static final float GHOST_OPACITY = 0.85f;
    /** How much of a mesh shows through a level floor. */
    private static final float THROUGH_FLOOR = 0.7f;

    private static final Vector3fc SUNK = Palette.linear(Palette.SUNK);
    private static final Vector3fc BACKGROUND = Palette.linear(Palette.BACKGROUND);

    private final Camera camera;
    private final Vector3fc centre;
    private final Vector3f sun;
    private final Vector3f glint;
    private final Matrix4f toShadows;
    private final Raster shadows;
    private final float shadowTexel;
    private final Raster solid;
    private final @Nullable Raster ghost;
    private final @Nullable Raster glass;

    private final Vector3f point = new Vector3f();
    private final Vector3f normal = new Vector3f();
    private final Vector3f behind = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    /** {@code glassFloor} is a level floor that lets what has sunk into it show through, in red. It may be empty. */
    Shader(Camera camera, Vector3fc centre, Shapes solids, Shapes ghosts, Shapes glassFloor) {
        this.camera = camera;
        this.centre = centre;
        sun = new Vector3f(camera.up)
                .fma(0.5f, camera.back)
                .fma(-0.5f, camera.right)
                .normalize();
        glint = new Vector3f(sun).add(camera.back).normalize();
        int texels = 2 * camera.height;
        shadowTexel = 1.5f * camera.reach / texels;
        toShadows = new Matrix4f()
                .translate(texels / 2f, texels / 2f, 0)
                .scale(1 / shadowTexel, 1 / shadowTexel, -1)
                .lookAlong(sun.negate(new Vector3f()), camera.right)
                .translate(centre.negate(new Vector3f()));
        shadows = new Raster(solids, toShadows, texels, texels);
        Matrix4f view = camera.projection(centre).scaleLocal(SAMPLES, SAMPLES, 1);
        solid = new Raster(solids, view, SAMPLES * camera.width, SAMPLES * camera.height);
        glass = glassFloor.count() == 0 ? null : new Raster(glassFloor, view, solid.width, solid.height);
        ghost = ghosts.count() == 0 ? null : new Raster(ghosts, view, solid.width, solid.height);
    }

    BufferedImage image() {
        int[] pixels = new int[camera.width * camera.height];
        Vector3f sum = new Vector3f(), sample = new Vector3f();
        for (int pixel = 0; pixel < pixels.length; pixel++) {
            int first = SAMPLES * (pixel / camera.width * solid.width + pixel % camera.width);
            sum.zero();
            for (int i = 0; i < SAMPLES * SAMPLES; i++) {
                sum.add(shade(first + i / SAMPLES * solid.width + i % SAMPLES, sample));
            }
            pixels[pixel] = Palette.encode(sum.div(SAMPLES * SAMPLES));
        }
        BufferedImage image = new BufferedImage(camera.width, camera.height, BufferedImage.TYPE_INT_RGB);
        image.getRaster().setDataElements(0, 0, camera.width, camera.height, pixels);
        return image;
    }

    private Vector3f shade(int pixel, Vector3f dest) {
        if (glass != null && glass.depths[pixel] < solid.depths[pixel]) {
            shade(glass, pixel, dest);
            if (solid.covers(pixel)) {
                float floorHeight = point.dot(camera.up);
                shade(solid, pixel, behind);
                dest.lerp(point.dot(camera.up) < floorHeight ? behind.lerp(SUNK, 0.6f) : behind, THROUGH_FLOOR);
            }
        } else {
            shade(solid, pixel, dest);
        }
        if (ghost != null && ghost.depths[pixel] < solid.depths[pixel]) {
            float facing =
                    Math.abs(ghost.attribute(pixel, Shapes.NORMAL, normal).dot(camera.back));
            // Clear in the middle and dense at the outline, so that what lies behind keeps its colour.
            dest.lerp(ghost.attribute(pixel, Shapes.COLOUR, scratch), GHOST_OPACITY * (1 - 0.8f * facing * facing));
        }
        return dest;
    }

    /** One layer's colour, which leaves its place in {@link #point}. */
    private void shade(Raster layer, int pixel, Vector3f dest) {
        dest.set(BACKGROUND);
        if (layer.covers(pixel)) {
            layer.attribute(pixel, Shapes.POSITION, point).sub(centre, scratch);
            float away = scratch.fma(-scratch.dot(camera.up), camera.up).length();
            float fade = Scalars.smoothstep(0.5f * camera.reach, camera.reach, away);
            if (fade < 1) {
                light(layer, pixel, layer.colour(pixel, dest)).lerp(BACKGROUND, fade);
            }
        }
    }

    private Vector3f light(Raster layer, int pixel, Vector3f colour) {
        if (layer.attribute(pixel, Shapes.NORMAL, normal).lengthSquared() == 0) {
            normal.set(camera.back);
        }
        // Both sides of a surface are lit. Smooth normals lean a little past the outline, and must not flip there.
        float facing = normal.normalize().dot(camera.back);
        if (facing < -0.4f) {
            normal.negate();
        }
        float direct = Math.max(0, normal.dot(sun));
        float lit = direct > 0 ? sunlight() : 0;
        float sky = 0.27f + 0.14f * normal.dot(camera.up) + 0.13f * Math.abs(facing);
        float shine = Math.max(0, normal.dot(glint));
        for (int squarings = 0; squarings < 5; squarings++) {
            shine *= shine;
        }
        shine *= 0.07f * lit;
        direct *= 0.7f * lit;
        return colour.mul(0.95f * sky + 1.04f * direct, sky + direct, 1.1f * sky + 0.92f * direct)
                .add(shine, shine, shine);
    }

    /** The share of the sun that reaches the point, filtered over three by three texels. */
    private float sunlight() {
        toShadows.transformPosition(scratch.set(point).fma(2.5f * shadowTexel, normal));
        int column = (int) scratch.x, row = (int) scratch.y;
        if (column < 1 || row < 1 || column >= shadows.width - 1 || row >= shadows.height - 1) {
            return 1;
        }
        float across = scratch.x - column, down = scratch.y - row, lit = 0;
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                if (shadows.depths[(row + y) * shadows.width + column + x] > scratch.z - shadowTexel) {
                    lit += weight(x, across) * weight(y, down);
                }
            }
        }
        return lit / 4;
    }

    private static float weight(int step, float share) {
        return step == 0 ? 1 : step < 0 ? 1 - share : share;
    }
}
