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

    /** Each group of panels goes in one cell, one below the other. */
    BufferedImage of(List<List<BufferedImage>> groups, int columns) {
        BufferedImage first = groups.get(0).get(0);
        int across = first.getWidth() + GUTTER, down = first.getHeight() + GUTTER;
        int stacked = groups.get(0).size(), rows = (groups.size() + columns - 1) / columns * stacked;
        BufferedImage sheet =
                new BufferedImage(columns * across + GUTTER, rows * down + FOOTER, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = canvas(sheet);
        canvas.setColor(Palette.PAGE);
        canvas.fillRect(0, 0, sheet.getWidth(), sheet.getHeight());
        for (int cell = 0; cell < groups.size(); cell++) {
            for (int i = 0; i < stacked; i++) {
                int row = cell / columns * stacked + i;
                canvas.drawImage(groups.get(cell).get(i), GUTTER + cell % columns * across, GUTTER + row * down, null);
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
