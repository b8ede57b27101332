package dev.sinew.render;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Lays panels out in rows, over a footer with a title and a key to the colours. */
record Sheet(String title, List<Key> keys) {
    private static final int GUTTER = 4;
    private static final int FOOTER = 28;
    private static final float TEXT = 10;

    record Key(String meaning, Color colour) {}

    static Graphics2D canvas(BufferedImage image) {
        Graphics2D canvas = image.createGraphics();
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        return canvas;
    }

    static byte[] png(BufferedImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Each cell is a moment's panels, in rows. Where a row has several, cells stand further apart. */
    BufferedImage of(List<List<List<BufferedImage>>> cells, int columns) {
        List<List<BufferedImage>> first = cells.get(0);
        int across = first.get(0).get(0).getWidth() + GUTTER,
                down = first.get(0).get(0).getHeight() + GUTTER;
        int gap = first.get(0).size() > 1 ? 2 * GUTTER : 0, rows = (cells.size() + columns - 1) / columns;
        int cellWidth = first.get(0).size() * across + gap,
                cellHeight = cells.stream().mapToInt(List::size).max().orElseThrow() * down + gap;
        BufferedImage sheet = new BufferedImage(
                columns * cellWidth - gap + GUTTER, rows * cellHeight - gap + FOOTER, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = canvas(sheet);
        canvas.setColor(Palette.PAGE);
        canvas.fillRect(0, 0, sheet.getWidth(), sheet.getHeight());
        for (int cell = 0; cell < cells.size(); cell++) {
            int y = GUTTER + cell / columns * cellHeight;
            for (List<BufferedImage> row : cells.get(cell)) {
                int x = GUTTER + cell % columns * cellWidth;
                for (BufferedImage panel : row) {
                    canvas.drawImage(panel, x, y, null);
                    x += across;
                }
                y += down;
            }
        }
        drawFooter(canvas, sheet.getWidth(), sheet.getHeight() - 9);
        canvas.dispose();
        return sheet;
    }

    private void drawFooter(Graphics2D canvas, int width, int baseline) {
        float right = width;
        for (int i = keys.size() - 1; i >= 0; i--) {
            StrokeFont meaning = new StrokeFont(keys.get(i).meaning(), TEXT);
            right -= meaning.width() + 12;
            meaning.draw(canvas, right, baseline, Palette.INK, Palette.PAGE);
            right -= 15;
            canvas.setColor(keys.get(i).colour());
            canvas.fillOval(Math.round(right), baseline - 10, 10, 10);
        }
        StrokeFont heading = new StrokeFont(title, TEXT);
        if (heading.width() + 24 < right) {
            heading.draw(canvas, 12, baseline, Palette.INK, Palette.PAGE);
        }
    }
}
