package dev.sinew.io.fbx.animation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.container.Numbers;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TangentsTest {
    /** The slopes are those that ufbx gives such keys in MotionBuilder's files. */
    @ParameterizedTest
    @CsvSource({"10, -10, -800, 440", "24, 12, 800, -390", "12, -48, -800, 582", "0, 0, 2000, 9000"})
    void aLargeBiasSteepensAnAutomaticTangentTheWayThatItLeans(float in, float out, float percent, double slope) {
        Node curve = Node.of("AnimationCurve")
                .with(
                        Node.of("KeyAttrFlags", Numbers.of(new int[] {KeyAttributes.CUBIC | KeyAttributes.AUTO})),
                        Node.of("KeyAttrDataFloat", Numbers.of(new float[] {percent, -percent, 0, 0})),
                        Node.of("KeyAttrRefCount", Numbers.of(new int[] {3})));
        Tangents tangents =
                new Tangents(new double[] {0, 1, 2}, new float[] {0, in, in + out}, new KeyAttributes(curve, 3), 1);
        assertThat(tangents.left(1)).isCloseTo(slope, within(1e-3));
        assertThat(tangents.right(1)).isCloseTo(slope, within(1e-3));
    }
}
