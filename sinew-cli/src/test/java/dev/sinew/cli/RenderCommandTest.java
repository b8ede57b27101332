package dev.sinew.cli;

import static dev.sinew.cli.Run.sinew;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Skeleton;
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
import org.joml.Quaternionf;
import org.joml.Vector3f;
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

    /** The panels of one row of a sheet that has no gaps between its cells. */
    private List<BufferedImage> row(int panels, Object... arguments) throws IOException {
        Path out = folder.resolve("row.png");
        List<Object> line = new ArrayList<>(List.of("render", "-o", out, "--size", SIZE));
        line.addAll(List.of(arguments));
        sinew(line.toArray()).succeeds();
        BufferedImage sheet = ImageIO.read(out.toFile());
        int across = (sheet.getWidth() - 4) / panels;
        // Without the labels, which are at the top.
        return IntStream.range(0, panels)
                .mapToObj(i -> sheet.getSubimage(4 + i * across, 32, across - 4, SIZE - 28))
                .toList();
    }

    /** How many pixels differ plainly. */
    private static long difference(BufferedImage a, BufferedImage b) {
        int width = a.getWidth();
        return IntStream.range(0, width * a.getHeight())
                .filter(i -> Math.abs(blue(a.getRGB(i % width, i / width)) - blue(b.getRGB(i % width, i / width))) > 40)
                .count();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--yaw=50", "--close-up=leftHand", "--same-height"})
    void aCopyThatIsScaledTurnedAndMovedLooksTheSameBesideItsOriginal(String option) throws IOException {
        Model original = Mannequin.model();
        Skeleton joints = original.skeleton();
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("place", Skeleton.NONE, new Vector3f(300, 0, -70), new Quaternionf().rotateY(2), new Vector3f(100));
        for (int joint = 0; joint < joints.jointCount(); joint++) {
            builder.add(
                    joints.name(joint),
                    joints.parent(joint) + 1,
                    joints.restTranslation(joint, new Vector3f()),
                    joints.restRotation(joint, new Quaternionf()),
                    joints.restScale(joint, new Vector3f()));
        }
        Path small = folder.resolve("small.glb"), large = folder.resolve("large.glb");
        Models.write(Model.of("small", joints, List.of()), small, warning -> {});
        Models.write(Model.of("large", builder.build(), List.of()), large, warning -> {});

        List<BufferedImage> pair = row(2, small, "--beside", large, "--no-guides", option);

        assertThat(columnsOf(pair.get(0), BLUE).getCount()).isGreaterThan(150);
        assertThat(difference(pair.get(0), pair.get(1))).isLessThan(20);
    }

    @Test
    void aChosenTimeIsDrawnFromEachSide() throws IOException {
        Path arm = Files.writeString(folder.resolve("arm.bvh"), Samples.ARM);
        BufferedImage first = row(1, arm, "--frames", 1).get(0);
        assertThat(difference(first, row(1, arm, "--times", 0).get(0))).isZero();

        List<BufferedImage> sides = row(2, "mannequin", "--times", 0.31, "--yaw", "0,180");
        assertThat(columnsOf(sides.get(0), BLUE).getAverage())
                .isGreaterThan(columnsOf(sides.get(0), ORANGE).getAverage());
        assertThat(columnsOf(sides.get(1), BLUE).getAverage())
                .isLessThan(columnsOf(sides.get(1), ORANGE).getAverage());

        Path out = folder.resolve("times.png");
        sinew("render", arm, "--times", "0.5,0.1", "--size", SIZE, "-o", out).succeeds();
        assertThat(ImageIO.read(out.toFile()).getWidth()).isGreaterThan(SIZE * 3 / 2);
        assertThat(sinew("render", arm, "--times", 9, "-o", out).err()).contains("no time 9.0 s", "0 to 0.50 s");
    }

    @Test
    void aCloseUpShowsItsOwnSideLarge() throws IOException {
        BufferedImage whole = panel("mannequin", "--yaw", 0);
        BufferedImage hand = panel("mannequin", "--yaw", 0, "--close-up", "leftHand");

        assertThat(columnsOf(hand, BLUE).getCount())
                .isGreaterThan(2 * columnsOf(whole, BLUE).getCount());
        assertThat(columnsOf(hand, ORANGE).getCount())
                .isLessThan(columnsOf(hand, BLUE).getCount() / 4);
        assertThat(sinew("render", "mannequin", "--close-up", "leftHnad", "-o", folder)
                        .err())
                .contains("no bone \"leftHnad\"", "leftHand");
    }

    @Test
    void theFoxIsOrangeByItsTextureAlone() throws IOException {
        Path fox = RealData.file("characters/Fox.glb");

        assertThat(columnsOf(panel(fox, "--mesh", "--no-guides"), ORANGE).getCount())
                .isGreaterThan(1000);
        assertThat(columnsOf(panel(fox, "--mesh", "--no-guides", "--no-textures"), ORANGE)
                        .getCount())
                .isZero();
    }

    @Test
    void withoutPropsTheKnightsShieldIsGone() throws IOException {
        Path knight = RealData.file("characters/kaykit_knight.glb");
        IntPredicate dark = rgb -> green(rgb) < 150;
        long armed = columnsOf(panel(knight, "--mesh", "--no-guides", "--close-up", "leftHand"), dark)
                .getCount();
        BufferedImage bare = panel(knight, "--mesh", "--no-guides", "--close-up", "leftHand", "--no-props");

        assertThat(columnsOf(bare, dark).getCount()).isBetween(2000L, armed * 9 / 10);
    }

    @Test
    void optionsOutOfRangeAreWrongUsage() {
        sinew("render", "mannequin", "-o", folder.resolve("a.jpg")).isWrongUsage(".jpg", ".png");
        sinew("render", "mannequin", "-o", folder, "--pitch", 120).isWrongUsage("pitch", "89");
        sinew("render", "mannequin", "-o", folder, "--beside-clip", 0).isWrongUsage("needs --beside");
        sinew("render", "mannequin", "-o", folder, "--times", 0, "--frames", 2).isWrongUsage("--times", "--frames");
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
