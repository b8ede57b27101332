package dev.sinew.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class UnlistedComponentTest {
    private final Rig rig = oneJoint();

    @Test
    void isCopiedWithItsSettings() {
        Lift lift = rig.add(new Lift());
        lift.height.set(2);
        Rig copy = rig.copy();
        lift.height.set(5);
        assertThat(height(copy)).isEqualTo(2);
        assertThat(height(copy.copy())).isEqualTo(2);
        assertThat(height(rig)).isEqualTo(5);
    }

    @Test
    void keepsItsClassThoughAListedKindHasItsType() {
        rig.add(new NamedAsSinews());
        assertThat(rig.copy().components()).singleElement().isInstanceOf(NamedAsSinews.class);
    }

    @Test
    void withArgumentsItMakesItsOwnBlank() {
        rig.add(new Lift("lift") {
            @Override
            protected Lift newBlank() {
                return new Lift("lift");
            }
        });
        assertThat(height(rig.copy())).isEqualTo(1);
        rig.add(new Lift("other") {});
        assertThatThrownBy(rig::copy).isInstanceOf(InputException.class).hasMessageContaining("override newBlank()");
    }

    @Test
    void savingItsRigSaysHowToListIt() {
        rig.add(new Lift());
        assertThatThrownBy(() -> RigDefinition.of(rig))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(Lift.class.getName(), "META-INF/services/dev.sinew.rig.Component");
    }

    private static Rig oneJoint() {
        Skeleton.Builder joints = Skeleton.builder();
        joints.add("root", Skeleton.NONE, 0, 0, 0);
        return new Rig(joints.build());
    }

    private static float height(Rig rig) {
        Pose pose = new Pose(rig.skeleton());
        return rig.solve(pose, 0, pose).modelPosition(0, new Vector3f()).y;
    }

    private static class Lift extends Component<Lift> {
        final NumberSetting height = settings.number("height", 1, 0, 10, "How far up");

        Lift() {
            this("lift");
        }

        Lift(String type) {
            super(type, 0, "Lifts the root");
        }

        @Override
        protected int[] setUp(Rig rig) {
            return new int[] {0};
        }

        @Override
        protected boolean solve(Pose pose, float dt) {
            pose.setModelPosition(0, new Vector3f(0, height.get(), 0));
            return true;
        }

        @Override
        protected void measure(Pose pose) {}
    }

    private static final class NamedAsSinews extends Lift {
        NamedAsSinews() {
            super("limb");
        }
    }
}
