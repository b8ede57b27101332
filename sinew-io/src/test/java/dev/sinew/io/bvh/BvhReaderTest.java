package dev.sinew.io.bvh;

import static dev.sinew.io.bvh.Bvh.SAMPLE;
import static dev.sinew.io.bvh.Bvh.assertAt;
import static dev.sinew.io.bvh.Bvh.pose;
import static dev.sinew.io.bvh.Bvh.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Text;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BvhReaderTest {
    private static final String SKELETON = SAMPLE.substring(0, SAMPLE.indexOf("MOTION"));

    @Test
    void aHierarchyWithNoMotionIsASkeletonWithNoClip() {
        Contents contents = read(SKELETON);
        assertThat(contents.skeleton().jointCount()).isEqualTo(4);
        assertThat(contents.clips()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nan", "NaN", "-nan", "-nan(ind)", "-1.#IND00", "1.#QNAN0"})
    void aGapIsFilledFromItsNeighboursTheShortWayRound(String nan) {
        Contents contents = read("""
                HIERARCHY
                ROOT a { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zrotation End Site { OFFSET 0 1 0 } }
                MOTION Frames: 5 Frame Time: 1
                ? ? 170
                2 0 170
                ? ? ?
                4 0 -170
                ? ? -170""".replace("?", nan));
        assertAt(pose(contents, 0), "a", 2, 0, 0);
        assertAt(pose(contents, 2), "a_end", 3, -1, 0);
        assertAt(pose(contents, 4), "a", 4, 0, 0);
        assertThat(contents.warnings()).singleElement().asString().contains("7 values", "Xposition", "frame 1");
    }

    @Test
    void eachJointHasItsOwnChannelOrder() {
        Contents contents = read("""
                HIERARCHY
                ROOT a { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 1 0 } }
                ROOT b { OFFSET 0 0 0 CHANNELS 3 Xrotation Yrotation Zrotation End Site { OFFSET 0 1 0 } }
                MOTION Frames: 1 Frame Time: 0
                90 90 0 90 0 90""");
        assertAt(pose(contents, 0), "a_end", 0, 0, 1);
        assertAt(pose(contents, 0), "b_end", -1, 0, 0);
    }

    @ParameterizedTest
    @CsvSource({"10, false, 10", "10, true, 20", "0, false, 10", "1.5e-3, false, 0.0015"})
    void positionChannelsReplaceOrAddToTheOffsetUnlessAlwaysZero(String value, boolean add, float y) {
        String text = "HIERARCHY ROOT a { OFFSET 0 0 0 JOINT b { OFFSET 0 10 0 CHANNELS 3 Xposition Yposition Zposition"
                + " } } MOTION Frames: 1 Frame Time: 1\n0 " + value + " 0";
        assertAt(pose(BvhReader.read(text.getBytes(StandardCharsets.UTF_8), "", add), 0), "b", 0, y, 0);
    }

    @Test
    void endSitesTakeNoNameThatAJointHas() {
        assertThat(read(SAMPLE.replace("Bip01 Neck", "tête.L_end")).skeleton().name(3))
                .isEqualTo("tête.L_end_2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "ISO-8859-1"})
    void anyEncodingAndLineEndReadsTheSame(String charset) {
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
            byte[] bytes = SAMPLE.replace("\n", lineEnd).getBytes(Charset.forName(charset));
            assertThat(Text.decode(bytes)).isEqualTo(SAMPLE);
            assertIsSample(BvhReader.read(bytes, "", false));
        }
    }

    @Test
    void typedAndExportedSpellingsReadTheSame() {
        List.of(
                        "\uFEFF" + SAMPLE,
                        "Hierarchy of take 3\n# by a tool\n" + SAMPLE,
                        SAMPLE.replace("\n", " \t\n\n"),
                        SAMPLE.replaceAll("\\s+\\{", " {"),
                        SAMPLE.replaceAll("(\\d)\\.(\\d)", "$1,$2"),
                        SAMPLE.replace("JOINT", "joint")
                                .replace("rotation", "ROTATION")
                                .replace("End Site", "end site"),
                        SAMPLE.replace("-0.5 2", "// second\n-5E-1\t+2."),
                        SAMPLE.strip())
                .forEach(text -> assertIsSample(read(text)));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void rowsAreCountedAndAWrongCountIsAWarning(int claimed) {
        Contents contents = read(SAMPLE.replace("Frames: 2", "Frames: " + claimed));
        assertThat(contents.clips().get(0).duration()).isEqualTo(0.04f);
        assertThat(contents.warnings()).singleElement().asString().contains("says " + claimed, "are 2");
    }

    @Test
    void textAfterTheRowsIsSkippedWithAWarning() {
        assertThat(read(SAMPLE + "Exported today\n").warnings())
                .singleElement()
                .asString()
                .contains("line 26", "Exported");
    }

    @Test
    void theFrameTimeIsTheFiles() {
        String text = SAMPLE.replace("Frames: 2", "Frames: 121").replace("0.04", ".0083333")
                + "0 0 0 0 0 0 0 0 0\n".repeat(119);
        assertThat(read(text).clips().get(0).duration()).isCloseTo(1, within(1e-4f));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 90 0      | 0 90                | line 25 | 8 values
            0 90 0      | 0 90 0 1            | line 25 | 10 values
            0 90 0      | 0 inf 0             | line 25 | Zrotation of "tête.L"
            0 90 0      | 0 1e99 0            | line 25 | "1e99"
            0.25 0 0    | 0.25 x 0            | line 12 | "x"
            3 Yrotation | 3 Yrotatoin         | line 13 | "Yrotatoin"
            CHANNELS 6  | CHANNELS 2000000000 | line 5  | lists 6
            Frames: 2   | Frames: 2000000     | line 25 | cut short
            Frames: 2   | Frames: 2000000000  | line 22 | the limit is 2,000,000
            0.04        | -1                  | line 23 | "-1"
            HIERARCHY   | solid               | line 1  | not a BVH file
            """)
    void anErrorNamesItsLineAndCause(String good, String bad, String line, String cause) {
        assertThatThrownBy(() -> read(SAMPLE.replace(good, bad)))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(line + ":")
                .hasMessageContaining(cause);
    }

    @Test
    void aFileCutAnywhereButAtTheEndOfARowOrOfTheHierarchyIsAnError() {
        int firstRowEnd = SAMPLE.indexOf("\n-0.5");
        for (int length = 0; length < SAMPLE.length() - 1; length++) {
            String cut = SAMPLE.substring(0, length);
            boolean whole = cut.strip().equals(SKELETON.strip());
            if (!whole && length != firstRowEnd && length != firstRowEnd + 1) {
                assertThatThrownBy(() -> read(cut), "cut at %d", length).isInstanceOf(InputException.class);
            }
        }
    }

    private static void assertIsSample(Contents contents) {
        assertThat(contents.skeleton().names()).containsExactly("mixamorig:Hips", "Bip01 Neck", "tête.L", "tête.L_end");
        assertThat(contents.warnings()).isEmpty();
        assertAt(pose(contents, 0), "tête.L_end", 1.75f, 5.5f, 3);
        assertAt(pose(contents, 0.04f), "tête.L_end", -2.25f, 3.5f, 3);
    }
}
