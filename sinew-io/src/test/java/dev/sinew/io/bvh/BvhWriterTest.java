package dev.sinew.io.bvh;

import static dev.sinew.io.bvh.Bvh.SAMPLE;
import static dev.sinew.io.bvh.Bvh.assertAt;
import static dev.sinew.io.bvh.Bvh.foreign;
import static dev.sinew.io.bvh.Bvh.gap;
import static dev.sinew.io.bvh.Bvh.linesWith;
import static dev.sinew.io.bvh.Bvh.pose;
import static dev.sinew.io.bvh.Bvh.read;
import static dev.sinew.io.bvh.Bvh.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Text;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class BvhWriterTest {
    private final Random random = new Random(3);
    private final List<String> warnings = new ArrayList<>();

    @Test
    void aFileComesBackWordForWordInAnyLocale() {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            for (String text : List.of(SAMPLE, SAMPLE.replace("0 2 0", "0 0 0").replace("tête.L", "Arm_End"))) {
                assertThat(write(read(text))).isEqualToNormalizingWhitespace(text);
            }
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void anglesRunOnPastAHalfTurnAndFewChannelsStayFew() {
        String text =
                "HIERARCHY\nROOT a\n{ OFFSET 0 0 0 CHANNELS 2 Zrotation Xrotation } MOTION Frames: 5 Frame Time: 1"
                        + "\n170 120\n179 120\n181 90\n190 80\n300 70\n";
        assertThat(write(read(text))).isEqualToNormalizingWhitespace(text);
    }

    @Test
    void aChangedClipGainsOnlyTheChannelsThatItNeeds() {
        Contents source = read(SAMPLE);
        Clip changed = source.clips().get(0).toBuilder()
                .rotation(1, KeyTimes.of(0), 0, 0.6f, 0, 0.8f)
                .translation(2, KeyTimes.of(0), 0, 0, 0)
                .build();
        Contents contents = new Contents(source.skeleton(), List.of(changed), List.of(), List.of(), source.original());
        String text = write(contents);
        assertThat(linesWith(text, "CHANNELS"))
                .endsWith(
                        "CHANNELS 3 Zrotation Xrotation Yrotation",
                        "CHANNELS 6 Xposition Yposition Zposition Yrotation Zrotation Xrotation");
        assertThat(gap(pose(contents, 0.04f), pose(read(text), 0.04f))).isLessThan(1e-5f);
    }

    @Test
    void scalesMirrorsRestRotationsAndSeveralRootsKeepEveryPosition() {
        KeyTimes times = KeyTimes.evenly(4, 1.0 / 24);
        for (int trial = 0; trial < 40; trial++) {
            Skeleton.Builder builder = Skeleton.builder();
            for (int joint = 0; joint < 12; joint++) {
                Vector3f scale = new Vector3f(values(3)).add(0, 0, 1);
                builder.add("j" + joint, random.nextInt(-1, joint), new Vector3f(values(3)), rotation(), scale);
            }
            Skeleton skeleton = builder.build();
            Clip.Builder clip = Clip.builder(skeleton, "");
            for (int track = 0; track < 12; track++) {
                Property property = Property.values()[track % 3];
                clip.track(
                        random.nextInt(12),
                        property,
                        times,
                        Interpolation.values()[trial % 2],
                        values(4 * property.width()));
            }
            Contents source = foreign(clip.build());
            String text = write(source);
            assertThat(linesWith(text, "ROOT")).hasSize(1);
            for (float time : times.toArray()) {
                assertThat(gap(pose(source, time), pose(read(text), time))).isLessThan(1e-4f);
            }
            Contents rest =
                    BvhReader.read(BvhWriter.write(source, -1, warnings::add).toArray(), "", false);
            assertThat(gap(new Pose(skeleton), pose(rest, 0))).isLessThan(1e-5f);
        }
    }

    @Test
    void aScaledArmatureIsBakedIntoTheOffsets() {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("Armature", -1, new Vector3f(5, 0, 0), new Quaternionf(0, 0, 1, 0), new Vector3f(0.01f));
        builder.add("Hips", 0, 0, -100, 0);
        Clip clip = Clip.builder(builder.build(), "")
                .rotation(0, KeyTimes.evenly(3, 0.1), values(12))
                .build();
        String text = write(foreign(clip));
        assertThat(linesWith(text, "OFFSET")).containsExactly("OFFSET 0 0 0", "OFFSET 0 1 0", "OFFSET 0 0 0");
        assertThat(linesWith(text, "Xposition")).hasSize(1);
    }

    @Test
    void namesAndRootsThatDoNotFitAreMendedWithAWarning() {
        Skeleton.Builder builder = Skeleton.builder();
        List.of("root", "root", "", "a {\nb").forEach(name -> builder.add(name, -1, 1, 0, 0));
        byte[] bytes = BvhWriter.write(foreign(Clip.builder(builder.build(), "").build()), 0, warnings::add)
                .toArray();
        assertThat(BvhReader.read(bytes, "", false).skeleton().names())
                .doesNotHaveDuplicates()
                .contains("root", "root_2", "root_3", "joint_2", "a___b");
        assertThat(warnings).hasSize(2);
    }

    @Test
    void framesFallOnTheKeysWhereTheyCan() {
        assertThat(timing(KeyTimes.evenly(500, 0.0083333))).containsExactly("Frames: 500", "Frame Time: 0.0083333");
        assertThat(timing(KeyTimes.spanning(1.01f, 0.04))).containsExactly("Frames: 27", "Frame Time: 0.04");
        assertThat(timing(KeyTimes.of(0.04f, 0.08f, 1))).containsExactly("Frames: 26", "Frame Time: 0.04");
        assertThat(warnings).isEmpty();
        assertThat(timing(KeyTimes.of(0, 0.1237f, 0.3141f, 0.7183f, 1))).contains("Frames: 121");
        assertThat(warnings).singleElement().asString().contains("resampled");
    }

    @Test
    void aChainOfTenThousandJointsGoesBothWays() {
        Skeleton.Builder builder = Skeleton.builder();
        for (int joint = 0; joint < 10_000; joint++) {
            builder.add("j" + joint, joint - 1, 0, 1, 0);
        }
        String text = write(foreign(Clip.builder(builder.build(), "").build()));
        assertThat(text.length()).isLessThan(3_000_000);
        assertAt(pose(read(text), 0), "j9999", 0, 10_000, 0);
    }

    @Test
    void longOutputIsWholeAndNumbersReadBackExactly() {
        float[] values = values(1000);
        byte[] bytes = Printer.print(0, out -> {
                    for (float value : values) {
                        out.length(value).word("#".repeat(20_000)).endLine();
                    }
                })
                .toArray();
        Cursor in = new Cursor(bytes);
        for (float value : values) {
            assertThat((float) in.requireNumber("a number")).isEqualTo(value);
        }
        assertThat(bytes[bytes.length - 1]).isEqualTo((byte) '\n');
    }

    private List<String> timing(KeyTimes times) {
        Clip clip = Clip.builder(
                        read(SAMPLE.replace("mixamorig:", "").replace("Bip01 ", ""))
                                .skeleton(),
                        "")
                .translation(0, times, values(3 * times.count()))
                .build();
        return linesWith(
                Text.decode(BvhWriter.write(foreign(clip), 0, warnings::add).toArray()), "Frame");
    }

    private Quaternionf rotation() {
        float[] q = values(4);
        return new Quaternionf(q[0], q[1], q[2], q[3]).normalize();
    }

    private float[] values(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextFloat(-1, 1);
        }
        return values;
    }
}
