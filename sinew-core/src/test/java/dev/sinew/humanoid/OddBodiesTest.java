package dev.sinew.humanoid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.skeleton.Skeleton;
import java.util.BitSet;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bodies whose shape says something else than their names, or that have two of each bone. */
class OddBodiesTest {
    /** Limbs are added once for each prefix. The feet have no toes. */
    private static Skeleton body(float leftHip, float kneeAhead, String... prefixes) {
        Skeleton.Builder body = Skeleton.builder();
        int hips = body.add("hips", Skeleton.NONE, 0, 1, 0), chest = body.add("chest", hips, 0, 0.4f, 0);
        body.add("head", chest, 0, 0.2f, 0);
        for (String prefix : prefixes) {
            for (int x : new int[] {1, -1}) {
                String side = prefix + (x > 0 ? "left_" : "right_");
                int joint = body.add(side + "thigh", hips, x * leftHip, -0.05f, 0);
                joint = body.add(side + "shin", joint, x * (0.1f - leftHip), -0.43f, kneeAhead);
                body.add(side + "foot", joint, 0, -0.43f, -kneeAhead);
                joint = body.add(side + "upperarm", chest, x * 0.2f, 0, 0);
                body.add(side + "hand", body.add(side + "forearm", joint, x * 0.3f, 0, 0), x * 0.25f, 0, 0);
            }
        }
        return body.build();
    }

    @ParameterizedTest
    @CsvSource({"0.1, -0.15", "-0.02, 0.15", "0, 0.15"})
    void kneesThatBendBackOrThighsThatStartCrossedDoNotOverruleTheNames(float leftHip, float kneeAhead) {
        Humanoid body = Humanoid.detect(body(leftHip, kneeAhead, ""));
        assertThat(body.skeleton().name(body.joint(Slot.LEFT_HAND))).isEqualTo("left_hand");
        assertThat(body.skeleton().name(body.joint(Slot.LEFT_FOOT))).isEqualTo("left_foot");
        assertThat(body.forward(new Vector3f()).z).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a_", "b_"})
    void ofTwoLikeLimbsTheOneThatHoldsSkinIsMapped(String weighted) {
        Skeleton bare = body(0.1f, 0.02f, "a_", "b_");
        BitSet all = new BitSet();
        all.set(0, bare.jointCount());
        Humanoid body = Humanoid.detect(bare.withHints(bare.hints()
                .withSkinned(all)
                .withMesh(joint -> joint < 3 || bare.name(joint).startsWith(weighted))));
        assertThat(Stream.of(Slot.LEFT_UPPER_ARM, Slot.RIGHT_FOOT).map(slot -> bare.name(body.joint(slot))))
                .allMatch(name -> name.startsWith(weighted));
    }

    @Test
    void theFrontHalfOfAQuadrupedIsNoHumanoid() {
        Skeleton.Builder cat = Skeleton.builder();
        int hips = cat.add("hips", Skeleton.NONE, 0, 0.5f, 0), chest = cat.add("chest", hips, 0, 0, 0.6f);
        int head = cat.add("head", cat.add("neck", chest, 0, 0.15f, 0.05f), 0, 0.15f, 0.05f);
        cat.add("nose", head, 0, 0.1f, 0.05f);
        for (int x : new int[] {1, -1}) {
            String side = x > 0 ? "_l" : "_r";
            cat.add(
                    "ear_tip" + side,
                    cat.add("ear_2" + side, cat.add("ear" + side, head, x * 0.08f, 0.05f, 0), 0, 0.1f, 0),
                    0,
                    0.1f,
                    0);
            for (int top : new int[] {chest, hips}) {
                String leg = top == chest ? "front_" : "back_";
                int joint = cat.add(leg + "leg_upper" + side, top, x * 0.08f, -0.05f, 0);
                joint = cat.add(leg + "leg_lower" + side, joint, 0, -0.2f, 0.02f);
                cat.add(leg + "toe" + side, cat.add(leg + "foot" + side, joint, 0, -0.2f, -0.02f), 0, -0.04f, 0.05f);
            }
        }
        assertThat(Humanoid.find(cat.build())).isEmpty();
    }
}
