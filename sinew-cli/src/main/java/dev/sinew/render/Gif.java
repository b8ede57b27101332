package dev.sinew.render;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Encodes a looping GIF. All frames share one palette, so that colours do not flicker. */
final class Gif {
    private static final String FORMAT = "javax_imageio_gif_image_1.0";
    private static final int COLOURS = 256;
    private static final int LONGEST_DELAY = 0xFFFF;

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final ImageOutputStream out = new MemoryCacheImageOutputStream(bytes);
    private final ImageWriter writer =
            ImageIO.getImageWritersByFormatName("gif").next();
    private final int[] colours;
    private final IndexColorModel palette;
    /** By colour, at six bits a channel; -1 until it is first needed. */
    private final int[] nearest = new int[1 << 18];

    private boolean started;

    /** Takes its palette from some typical frames. */
    Gif(List<BufferedImage> samples) throws IOException {
        colours = medianCut(samples.stream()
                .flatMapToInt(image -> Arrays.stream(pixels(image)))
                .distinct()
                .toArray());
        palette = new IndexColorModel(8, COLOURS, Arrays.copyOf(colours, COLOURS), 0, false, -1, 0);
        Arrays.fill(nearest, -1);
        writer.setOutput(out);
        writer.prepareWriteSequence(null);
    }

    void add(BufferedImage frame, int hundredths) throws IOException {
        int[] pixels = pixels(frame);
        byte[] indices = new byte[pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            indices[i] = (byte) indexOf(pixels[i]);
        }
        int width = frame.getWidth(), height = frame.getHeight();
        BufferedImage indexed = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_INDEXED, palette);
        indexed.getRaster().setDataElements(0, 0, width, height, indices);
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(indexed), null);
        IIOMetadataNode tree = (IIOMetadataNode) metadata.getAsTree(FORMAT);
        child(tree, "ImageDescriptor").setAttribute("interlaceFlag", "FALSE");
        child(tree, "GraphicControlExtension").setAttribute("delayTime", "" + Math.min(LONGEST_DELAY, hundredths));
        if (!started) {
            tree.appendChild(loopForEver());
            started = true;
        }
        metadata.setFromTree(FORMAT, tree);
        writer.writeToSequence(new IIOImage(indexed, null, metadata), null);
    }

    byte[] finish() throws IOException {
        writer.endWriteSequence();
        writer.dispose();
        out.close();
        return bytes.toByteArray();
    }

    private static IIOMetadataNode child(IIOMetadataNode tree, String name) {
        return (IIOMetadataNode) tree.getElementsByTagName(name).item(0);
    }

    private static IIOMetadataNode loopForEver() {
        IIOMetadataNode loop = new IIOMetadataNode("ApplicationExtension");
        loop.setAttribute("applicationID", "NETSCAPE");
        loop.setAttribute("authenticationCode", "2.0");
        loop.setUserObject(new byte[] {1, 0, 0});
        IIOMetadataNode extensions = new IIOMetadataNode("ApplicationExtensions");
        extensions.appendChild(loop);
        return extensions;
    }

    private int indexOf(int rgb) {
        int key = channel(rgb, 2) >> 2 << 12 | channel(rgb, 1) >> 2 << 6 | channel(rgb, 0) >> 2;
        if (nearest[key] < 0) {
            nearest[key] = IntStream.range(0, colours.length)
                    .reduce((a, b) -> distance(colours[b], rgb) < distance(colours[a], rgb) ? b : a)
                    .orElseThrow();
        }
        return nearest[key];
    }

    private static int distance(int a, int b) {
        int sum = 0;
        for (int i = 0; i < 3; i++) {
            sum += (channel(a, i) - channel(b, i)) * (channel(a, i) - channel(b, i));
        }
        return sum;
    }

    /** Colours that are close together, and the channel in which they spread most. */
    private record Box(List<Integer> colours, int channel, int spread) {
        static Box of(List<Integer> colours) {
            Box widest = new Box(colours, 0, 0);
            for (int i = 0; i < 3; i++) {
                int along = i;
                var range = colours.stream()
                        .mapToInt(rgb -> Gif.channel(rgb, along))
                        .summaryStatistics();
                if (range.getMax() - range.getMin() > widest.spread) {
                    widest = new Box(colours, along, range.getMax() - range.getMin());
                }
            }
            return widest;
        }

        int mean() {
            int rgb = 0;
            for (int i = 0; i < 3; i++) {
                int along = i;
                rgb |= (colours.stream()
                                        .mapToInt(colour -> Gif.channel(colour, along))
                                        .sum()
                                / colours.size())
                        << (8 * i);
            }
            return rgb;
        }
    }

    private static int[] medianCut(int[] distinct) {
        List<Box> boxes = new ArrayList<>();
        boxes.add(Box.of(Arrays.stream(distinct).boxed().toList()));
        // The two colours that cover most of a picture are kept exact.
        while (boxes.size() < COLOURS - 2) {
            boxes.sort(Comparator.comparingInt(Box::spread));
            if (boxes.get(boxes.size() - 1).spread() == 0) {
                break;
            }
            Box widest = boxes.remove(boxes.size() - 1);
            List<Integer> sorted = widest.colours().stream()
                    .sorted(Comparator.comparingInt(rgb -> channel(rgb, widest.channel())))
                    .toList();
            boxes.add(Box.of(sorted.subList(0, sorted.size() / 2)));
            boxes.add(Box.of(sorted.subList(sorted.size() / 2, sorted.size())));
        }
        return IntStream.concat(
                        IntStream.of(Palette.BACKGROUND.getRGB(), Palette.PAGE.getRGB()),
                        boxes.stream().mapToInt(Box::mean))
                .toArray();
    }

    private static int channel(int rgb, int index) {
        return (rgb >> (8 * index)) & 0xFF;
    }

    private static int[] pixels(BufferedImage image) {
        return (int[]) image.getRaster().getDataElements(0, 0, image.getWidth(), image.getHeight(), null);
    }
}
