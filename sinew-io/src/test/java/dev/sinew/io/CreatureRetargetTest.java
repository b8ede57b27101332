package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.retarget.JointPair;
import dev.sinew.retarget.Performer;
import dev.sinew.retarget.Retargeter;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import dev.sinew.testing.RealData;
import java.util.BitSet;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Creatures with no hand-written map. */
class CreatureRetargetTest {
    private static Model creature(String name) {
        return Models.read(RealData.file("characters/" + name + ".glb"));
    }

    private static Retargeter retargeter(Skeleton source, Skeleton character) {
        return Retargeter.of(
                        Performer.find(source).orElseThrow(),
                        Performer.find(character).orElseThrow())
                .contacts(false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Fox", "m2m_spider", "m2m_kaiju", "m2m_snake"})
    void aCreatureOntoItselfKeepsEveryBit(String name) {
        Model model = creature(name);
        Pose source = model.clips().get(0).sample(0.3f, new Pose(model.skeleton()));
        Retargeter retargeter = ModelRetargeter.onto(model).retargeter(model).contacts(false);
        assertThat(retargeter.retarget(source, 0, new Pose(model.skeleton())).locals())
                .isEqualTo(source.locals());
    }

    /** Twice the size, with other bone axes, names that match none of the first's, and the tail modelled upright. */
    private static Skeleton remodelled(Skeleton skeleton, String tail) {
        Pose rest = new Pose(skeleton).turnInModel(skeleton.joint(tail), new Quaternionf().rotationX(1.2f));
        Random random = new Random(5);
        Skeleton.Builder other = Skeleton.builder();
        Quaternionf[] axes = new Quaternionf[skeleton.jointCount()];
        BitSet skinned = new BitSet();
        for (int joint = 0; joint < axes.length; joint++) {
            int parent = skeleton.parent(joint);
            axes[joint] = new Quaternionf().rotateXYZ(random.nextFloat(6), random.nextFloat(6), random.nextFloat(6));
            Quaternionf back = parent < 0 ? new Quaternionf() : axes[parent].conjugate(new Quaternionf());
            Vector3f offset = rest.modelPosition(joint, new Vector3f())
                    .sub(parent < 0 ? new Vector3f() : rest.modelPosition(parent, new Vector3f()));
            other.add(
                    "other " + skeleton.name(joint),
                    parent,
                    offset.mul(2).rotate(back),
                    back.mul(axes[joint]),
                    new Vector3f(1));
            skinned.set(joint, skeleton.hints().isSkinned(joint));
        }
        return other.build().withHints(SkeletonHints.NONE.withSkinned(skinned));
    }

    @ParameterizedTest
    @CsvSource({"Fox, Run, b_Tail01_012, 19", "m2m_spider, Walk, tail_1, 37"})
    void anotherRigOfTheSameBuildTurnsEachPartAlike(String name, String clip, String tail, int leastPairs) {
        Model model = creature(name);
        Skeleton other = remodelled(model.skeleton(), tail);
        Retargeter retargeter = retargeter(model.skeleton(), other);
        Pose source = model.clip(clip).sample(0.3f, new Pose(model.skeleton()));
        Pose pose = retargeter.retarget(source, 0, new Pose(other));
        assertThat(retargeter.mapping()).hasSizeGreaterThanOrEqualTo(leastPairs);
        assertThat(retargeter.scale()).isCloseTo(2, within(1e-3f));
        for (JointPair pair : retargeter.mapping()) {
            assertThat(pair.source()).isEqualTo(pair.joint());
            if (!pair.part().equals("hips") && other.children(pair.joint()).length == 1) {
                assertThat(bone(pose, pair.joint()).angle(bone(source, pair.joint())))
                        .as(other.name(pair.joint()))
                        .isLessThan(0.02f);
            }
        }
    }

    private static Vector3f bone(Pose pose, int joint) {
        return pose.modelPosition(pose.skeleton().children(joint)[0], new Vector3f())
                .sub(pose.modelPosition(joint, new Vector3f()));
    }

    @Test
    void aMirrorExchangesTheLegsOfEachPair() {
        Skeleton fox = creature("Fox").skeleton();
        assertThat(retargeter(fox, fox).mirror(true).mapping())
                .filteredOn(pair -> pair.part().startsWith("leftLeg"))
                .hasSize(7)
                .allMatch(pair -> fox.name(pair.source()).contains("Right")
                        && fox.name(pair.joint()).contains("Left"));
    }

    @Test
    void unlikeNumbersOfLegsAreRefusedWithTheMend() {
        Model spider = creature("m2m_spider"), fox = creature("Fox");
        assertThatThrownBy(() -> ModelRetargeter.onto(spider).retarget(fox))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("4 legs", "character 8", "\"chains\"");
    }
}
