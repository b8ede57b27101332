package dev.sinew.io.fbx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.io.Model;
import dev.sinew.io.Models;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** A small text file of our own, which uses most of the format, and variations of it. */
public final class Arm {
    private Arm() {}

    /** With each piece of text, which must be there, replaced by the one after it. */
    public static byte[] bytes(String... replacements) {
        try (InputStream in = Arm.class.getResourceAsStream("arm.fbx")) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            for (int i = 0; i < replacements.length; i += 2) {
                assertThat(text).contains(replacements[i]);
                text = text.replace(replacements[i], replacements[i + 1]);
            }
            return text.getBytes(StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Model model(String... replacements) {
        return read(bytes(replacements));
    }

    public static Model read(byte[] file) {
        return Models.read(new ByteArrayInputStream(file), "arm.fbx");
    }
}
