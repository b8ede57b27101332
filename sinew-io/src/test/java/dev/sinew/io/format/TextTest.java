package dev.sinew.io.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    /** Texts on which letter frequencies mislead: a table of numbers, English prose, and next to nothing. */
    private static final List<String> TEXTS = List.of(
            "time,device,x,y,z,qx,qy,qz,qw\n" + "0.1,NAME,0,1.6,0,0,0,0,1\n".repeat(30),
            "// This is the rig for the knight, and it is the one that we use in the intro of the game\n{\"head\": \"NAME\"}",
            "0 ".repeat(20_000) + "NAME\n",
            "{\"a\": \"NAME\"}");

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "UTF-32LE"})
    void aNameKeepsItsLettersWhateverStandsAroundIt(String charset) {
        for (String template : TEXTS) {
            for (String name : List.of("head", "tête", "muñeca", "Hüfte ø", "l’épée", "café")) {
                String text = template.replace("NAME", name);
                assertThat(Text.decode(text.getBytes(Charset.forName(charset)))).isEqualTo(text);
            }
        }
    }

    @Test
    void aBadByteAfterAUtf8MarkSpoilsOnlyItself() {
        byte[] bytes = "\uFEFF// caf? au lait\ntête".getBytes(UTF_8);
        bytes[9] = (byte) 0xE9;
        assertThat(Text.decode(bytes)).isEqualTo("// caf\uFFFD au lait\ntête");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "é", "café", "épée", "ñ", "Fuß"})
    void aWordAloneIsReadAsAJointsNameIs(String word) {
        assertThat(Text.decode(word.getBytes(UTF_8))).isEqualTo(word);
        assertThat(Text.decode(word.getBytes(Charset.forName("windows-1252")))).isEqualTo(word);
    }

    @Test
    void aStrayNulDoesNotMakeATextUtf16() {
        for (int at = 0; at < 30; at++) {
            String text = new StringBuilder("; FBX 7.5.0 project file\n; Created by an exporter\n")
                    .insert(at, '\0')
                    .toString();
            assertThat(Text.decode(text.getBytes(UTF_8))).isEqualTo(text);
        }
    }
}
