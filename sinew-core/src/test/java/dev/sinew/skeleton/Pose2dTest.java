package dev.sinew.skeleton;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.rig.Figures;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class Pose2dTest {
    private static final float THIRTY = (float) Math.PI / 6;
    private final Pose2d flat = new Pose2d(new Pose(Figures.leg()));

    @Test
    void readsBackWhatWasSetAndKeepsTheDepth() {
        flat.pose().setTranslation(1, new Vector3f(0, 0, 7));
        flat.set(1, 2, 3, THIRTY);
        assertThat(new float[] {flat.x(1), flat.y(1), flat.angle(1), flat.modelX(2), flat.modelY(2), flat.modelAngle(2)
                })
                .containsExactly(new float[] {2, 3, THIRTY, 2.25f, 2.566987f, THIRTY}, within(1e-5f));
        assertThat(Figures.position(flat.pose(), "knee").z).isEqualTo(7);
        assertThat(flat.isFlipped(2)).isFalse();
    }

    @Test
    void aFlipMirrorsModelAnglesAndLeavesLocalOnes() {
        flat.setAngle(1, THIRTY).pose().setScale(0, new Vector3f(-1, 1, 1));
        assertThat(flat.modelAngle(2)).isCloseTo(5 * THIRTY, within(1e-5f));
        assertThat(flat.isFlipped(2)).isTrue();
        flat.setInModel(1, 1, 2, 4 * THIRTY);
        assertThat(new float[] {flat.x(1), flat.y(1), flat.angle(1)})
                .containsExactly(new float[] {-1, 2, 2 * THIRTY}, within(1e-5f));
    }
}
