package dev.sinew.hand;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.rig.Status;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class FingerSearchTest {
    /** The first joint of each finger from the thumb across, with "-" for one that is missing. */
    private static String found(LoneHand lone) {
        LoneHand.Posed posed = lone.rigged();
        Hand hand = posed.hand().found().orElseThrow();
        return String.join(
                " ",
                Arrays.stream(Finger.values())
                        .map(hand::joints)
                        .map(joints -> joints.length == 0
                                ? "-"
                                : posed.rig().skeleton().name(joints[0]))
                        .toList());
    }

    private static LoneHand left() {
        return new LoneHand("hand_l", 1);
    }

    @Test
    void namesCountWhateverTheOrder() {
        assertThat(found(left().fingers("LittleFinger", "x:Ring", "lMid", "POINTER_")
                        .thumb("Thumb")))
                .isEqualTo("Thumb1 POINTER_1 lMid1 x:Ring1 LittleFinger1");
    }

    @Test
    void fiveUnnamedChildrenStartWithTheThumbAndFewerWithTheIndex() {
        assertThat(found(left().thumb("a").fingers("b", "c", "d", "e"))).isEqualTo("a1 b1 c1 d1 e1");
        assertThat(found(left().fingers("b", "c", "d"))).isEqualTo("- b1 c1 d1 -");
    }

    @Test
    void aChainCalledOnlyFingerTakesTheFirstFreePlaceFromTheMiddle() {
        assertThat(found(left().thumb("Thumb_0").fingers("IndexFinger_0", "Finger_0")))
                .isEqualTo("Thumb_01 IndexFinger_01 Finger_01 - -");
        assertThat(found(left().fingers("middle", "finger"))).isEqualTo("- - middle1 finger1 -");
        assertThat(found(left().thumb("thumb").fingers("finger"))).isEqualTo("thumb1 - finger1 - -");
    }

    @Test
    void bonesOfThePalmArePassedOver() {
        assertThat(found(left().under("index_metacarpal_l", "index")
                        .under("palm.02.L", "middle")
                        .under("bone7", "ring")
                        .under("pinky0", "pinky")))
                .isEqualTo("- index1 middle1 ring1 pinky1");
    }

    @Test
    void whatTheHandHoldsIsNoFinger() {
        LoneHand lone = left();
        lone.builder.add("Sword", 0, 0.08f, -0.02f, 0);
        lone.builder.add("Shield", lone.builder.add("handslot.l", 0, 0.08f, 0, 0), 0, 0.1f, 0);
        assertThat(found(lone.fingers("b", "c"))).isEqualTo("- b1 c1 - -");
    }

    @Test
    void aFingerHasAtMostFourBones() {
        LoneHand lone = left();
        for (int i = 1, joint = 0; i <= 6; i++) {
            joint = lone.builder.add("index" + i, joint, i == 1 ? 0.09f : 0.02f, 0, 0);
        }
        assertThat(lone.rigged().hand().movedJoints()).containsExactly(1, 2, 3, 4);
    }

    @Test
    void theStatusSaysWhatWasFound() {
        LoneHand.Posed bare = left().rigged(), mitten = left().fingers("index").rigged();
        bare.in(HandShape.FIST);
        mitten.in(HandShape.FIST);
        assertThat(bare.hand().status().state()).isEqualTo(Status.State.WAITING);
        assertThat(bare.hand().status().reason()).contains("no fingers");
        assertThat(mitten.hand().status().reason()).isEqualTo("index \"index1\" (3)");
    }
}
