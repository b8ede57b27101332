package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.legs.Legs;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Laid on his face, a flat man has toes and hands near height 0, and could pass for a quadruped. */
class RealLegsTest {
    private static final String FLAT_MAN = "fbx/characters/pab_arnaud.fbx";

    @ParameterizedTest
    @ValueSource(strings = {FLAT_MAN, "bvh/makehuman_tpose.bvh"})
    void aHumanoidWithHandsInLineWithItsToesStandsOnTwoLegs(String file) {
        Legs legs = Legs.of(Models.read(RealData.file(file)).skeleton());
        assertThat(legs.humanoid).isNotNull();
        assertThat(legs.count()).isEqualTo(2);
    }

    @Test
    void soDoesOneWhoseNamesSayNothing() {
        Skeleton named = Models.read(RealData.file(FLAT_MAN)).skeleton();
        Skeleton.Builder nameless = Skeleton.builder();
        for (int joint = 0; joint < named.jointCount(); joint++) {
            nameless.add(
                    "j" + joint,
                    named.parent(joint),
                    named.restTranslation(joint, new Vector3f()),
                    named.restRotation(joint, new Quaternionf()),
                    named.restScale(joint, new Vector3f()));
        }
        Legs legs = Legs.of(nameless.build().withHints(named.hints()));
        assertThat(legs.stream().map(leg -> named.name(leg.foot))).containsExactlyInAnyOrder("LeftFoot", "RightFoot");
        assertThat(legs.axes.up().y()).isEqualTo(1);
    }
}
