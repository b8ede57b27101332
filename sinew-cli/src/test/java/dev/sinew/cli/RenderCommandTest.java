package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.testing.RealData;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("UnnecessaryLambda") // The hues are combined with or().
class RenderCommandTest {
    private static final int SIZE = 200;
    private static final IntPredicate BLUE = rgb -> blue(rgb) > red(rgb) + 70 && green(rgb) > red(rgb) + 25;
    private static final IntPredicate ORANGE = rgb -> red(rgb) > blue(rgb) + 90 && green(rgb) > blue(rgb) + 25;
    private static final IntPredicate VIOLET = rgb -> blue(rgb) > red(rgb) + 12 && red(rgb) > green(rgb) + 3;
    private static final IntPredicate CRIMSON = rgb -> red(rgb) > blue(rgb) + 60 && blue(rgb) > green(rgb) + 30;

    @TempDir
    Path folder;

    private BufferedImage panel(Object... arguments) throws IOException {
        Path out = folder.resolve("out.png");
        List<Object> line = new ArrayList<>(List.of("render", "-o", out, "--frames", 1, "--size", SIZE));
        line.addAll(List.of(arguments));
        sinew(line.toArray()).succeeds();
        BufferedImage sheet = ImageIO.read(out.toFile());
        return sheet.getSubimage(0, 0, sheet.getWidth(), SIZE);
    }

    private static IntSummaryStatistics columnsOf(BufferedImage image, IntPredicate colour) {
        int width = image.getWidth();
        return IntStream.range(0, width * image.getHeight())
                .filter(pixel -> colour.test(image.getRGB(pixel % width, pixel / width)))
                .map(pixel -> pixel % width)
                .summaryStatistics();
    }

    @Test
    void seenFromTheFrontTheCharactersLeftIsOnTheRight() throws IOException {
        for (Object file : List.of("mannequin", RealData.file("bvh/fair_dab_zup.bvh"))) {
            BufferedImage front = panel(file, "--yaw", 0), back = panel(file, "--yaw", 180);
            assertThat(columnsOf(front, BLUE).getAverage())
                    .isGreaterThan(columnsOf(front, ORANGE).getAverage() + 10);
            assertThat(columnsOf(back, ORANGE).getAverage())
                    .isGreaterThan(columnsOf(back, BLUE).getAverage() + 10);
        }
    }

    @Test
    void aRigAddsAGhostAndItsTargets() throws IOException {
        BufferedImage plain = panel("mannequin");
        BufferedImage rigged = panel("mannequin", "--rig", Files.writeString(folder.resolve("r.json"), Samples.REACH));
        assertThat(columnsOf(plain, VIOLET.or(CRIMSON)).getCount()).isLessThan(5);
        assertThat(columnsOf(rigged, VIOLET).getCount()).isGreaterThan(40);
        assertThat(columnsOf(rigged, CRIMSON).getCount()).isGreaterThan(40);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "characters/Fox.glb",
                "characters/m2m_spider.glb",
                "characters/RobotExpressive.glb",
                "characters/godette_vrm0.vrm",
                "bvh/cmu_02_01_walk.bvh"
            })
    void anyCharacterIsWhollyInView(String file) throws IOException {
        BufferedImage image = panel(RealData.file(file));
        IntSummaryStatistics limbs = columnsOf(image, BLUE.or(ORANGE));
        assertThat(limbs.getCount()).isGreaterThan(150);
        assertThat(limbs.getMin()).isGreaterThan(6);
        assertThat(limbs.getMax()).isLessThan(image.getWidth() - 6);
    }

    @Test
    void aGifPlaysAtTrueSpeed() throws IOException {
        Path out = folder.resolve("arm.gif");
        sinew("render", Files.writeString(folder.resolve("arm.bvh"), Samples.ARM), "--size", 100, "-o", out)
                .succeeds();
        ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
        try (ImageInputStream in = ImageIO.createImageInputStream(out.toFile())) {
            reader.setInput(in);
            assertThat(reader.getNumImages(true)).isEqualTo(3);
            var tree = (IIOMetadataNode) reader.getImageMetadata(1).getAsTree("javax_imageio_gif_image_1.0");
            var control = (IIOMetadataNode)
                    tree.getElementsByTagName("GraphicControlExtension").item(0);
            assertThat(control.getAttribute("delayTime")).isEqualTo("25");
            assertThat(reader.read(0).getRGB(0, 0, 80, 90, null, 0, 80))
                    .isNotEqualTo(reader.read(2).getRGB(0, 0, 80, 90, null, 0, 80));
        }
    }

    @Test
    void meshesAreDrawnWhereThereAreAny() throws IOException {
        BufferedImage mesh = panel("mannequin", "--mesh", "--no-guides");
        assertThat(columnsOf(mesh, BLUE).getCount()).isZero();
        assertThat(columnsOf(mesh, rgb -> red(rgb) > blue(rgb)).getCount()).isGreaterThan(800);
        Path arm = Files.writeString(folder.resolve("arm.bvh"), Samples.ARM);
        assertThat(sinew("render", arm, "--mesh", "--size", 100, "-o", folder)
                        .succeeds()
                        .err())
                .contains("no mesh");
        assertThat(folder.resolve("arm.png")).isNotEmptyFile();
    }

    @Test
    void optionsOutOfRangeAreWrongUsage() {
        sinew("render", "mannequin", "-o", folder.resolve("a.jpg")).isWrongUsage(".jpg", ".png");
        sinew("render", "mannequin", "-o", folder, "--pitch", 120).isWrongUsage("pitch", "89");
        sinew("render", "mannequin", "-o", folder, "--frames", 0).isWrongUsage("frames");
    }

    private static int red(int rgb) {
        return rgb >> 16 & 0xFF;
    }

    private static int green(int rgb) {
        return rgb >> 8 & 0xFF;
    }

    private static int blue(int rgb) {
        return rgb & 0xFF;
    }
}
