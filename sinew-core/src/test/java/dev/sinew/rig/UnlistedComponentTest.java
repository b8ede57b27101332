package dev.sinew.rig;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.junit.jupiter.api.Test;

class UnlistedComponentTest {
    @Test
    void copyingItsRigSaysHowToListIt() {
        Skeleton.Builder joints = Skeleton.builder();
        joints.add("root", Skeleton.NONE, 0, 0, 0);
        Rig rig = new Rig(joints.build());
        rig.add(new Idle());

        assertThatThrownBy(rig::copy)
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(Idle.class.getName(), "META-INF/services/dev.sinew.rig.Component");
    }

    private static final class Idle extends Component<Idle> {
        Idle() {
            super("idle", 0, "Does nothing");
        }

        @Override
        protected int[] setUp(Rig rig) {
            return new int[0];
        }

        @Override
        protected boolean solve(Pose pose, float dt) {
            return true;
        }

        @Override
        protected void measure(Pose pose) {}
    }
}
