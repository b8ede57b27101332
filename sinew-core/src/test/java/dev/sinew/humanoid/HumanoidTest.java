package dev.sinew.humanoid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class HumanoidTest {
    private static final String NAMELESS = ",,,,,,,,,,,,,";
    private static final String UNREAL =
            "l,r,pelvis,spine_01,neck_01,head,clavicle_%,upperarm_%,lowerarm_%,hand_%,thigh_%,calf_%,foot_%,ball_%";
    private static final List<String> SCHEMES = List.of(
            UNREAL,
            prefixed(
                    "Left,Right",
                    "mixamorig1",
                    "Hips,Spine,Neck,Head,%Shoulder,%Arm,%ForeArm,%Hand,%UpLeg,%Leg,%Foot,%ToeBase"),
            prefixed(
                    "L,R",
                    "J_Bip_",
                    "C_Hips,C_Spine,C_Neck,C_Head,%_Shoulder,%_UpperArm,%_LowerArm,%_Hand,%_UpperLeg,%_LowerLeg,%_Foot,%_ToeBase"),
            prefixed(
                    "L,R",
                    "DEF-",
                    "spine,spine.001,spine.004,spine.006,shoulder.%,upper_arm.%,forearm.%,hand.%,thigh.%,shin.%,foot.%,toe.%,upper_arm.%.001,forearm.%.001"),
            prefixed(
                    "L,R",
                    "Bip01 ",
                    "Pelvis,Spine,Neck,Head,% Clavicle,% UpperArm,% Forearm,% Hand,% Thigh,% Calf,% Foot,% Toe0"),
            prefixed(
                    "L,R",
                    "CC_Base_",
                    "Hip,Waist,NeckTwist01,Head,%_Clavicle,%_Upperarm,%_Forearm,%_Hand,%_Thigh,%_Calf,%_Foot,%_ToeBase"),
            "L,R,Hips,Spine_01,Neck,Head,Clavicle_%,Shoulder_%,Elbow_%,Hand_%,UpperLeg_%,LowerLeg_%,Ankle_%,Ball_%",
            "l,r,hip,abdomenLower,neckLower,head,%Collar,%ShldrBend,%ForearmBend,%Hand,%ThighBend,%Shin,%Foot,%Toe,%ShldrTwist,%ForearmTwist",
            "l,r,root,thorax,lowerneck,head,%clavicle,%humerus,%radius,%wrist,%femur,%tibia,%foot,%toes",
            "左,右,センター,上半身,首,頭,%肩,%腕,%ひじ,%手首,%足,%ひざ,%足首,%つま先,%腕捩,%手捩");

    private static String prefixed(String sides, String prefix, String names) {
        return sides + ("," + names).replace(",", "," + prefix);
    }

    @TestFactory
    Stream<DynamicTest> namesAloneGiveTheLimbsOfEveryScheme() {
        return SCHEMES.stream()
                .map(names -> DynamicTest.dynamicTest(names, () -> {
                    Figure figure = new Figure(names);
                    PartialMap named = new PartialMap(new MeasuredSkeleton(figure.skeleton, true));
                    NamedLimbs.fill(named);
                    assertThat(named.filled()).hasSize(12);
                    assertThat(figure.expected).containsAllEntriesOf(named.filled());
                    assertThat(Humanoid.detect(figure.skeleton).joints()).isEqualTo(figure.expected);
                }));
    }

    @Test
    void aNamelessTwistJointIsNoElbowWhereTheHandEndsTheArm() {
        Skeleton.Builder builder = Skeleton.builder();
        int hips = builder.add("", Skeleton.NONE, 0, 1, 0), chest = builder.add("", hips, 0, 0.4f, 0);
        builder.add("", builder.add("", chest, 0, 0.1f, 0), 0, 0.1f, 0);
        List<Integer> elbows = new ArrayList<>();
        for (float x : new float[] {1, -1}) {
            int shoulder = builder.add("", chest, 0.18f * x, 0, 0);
            int elbow = builder.add("", builder.add("", shoulder, 0.14f * x, 0, 0), 0.14f * x, 0, 0);
            builder.add("", builder.add("", elbow, 0.1f * x, 0, 0.04f), 0.1f * x, 0, 0.04f);
            elbows.add(elbow);
            int knee = builder.add("", builder.add("", hips, 0.1f * x, -0.06f, 0), 0, -0.43f, 0);
            builder.add("", builder.add("", knee, 0, -0.43f, 0), 0, -0.06f, 0.14f);
        }
        Humanoid body = Humanoid.detect(builder.build());
        assertThat(List.of(body.joint(Slot.LEFT_LOWER_ARM), body.joint(Slot.RIGHT_LOWER_ARM)))
                .isEqualTo(elbows);
    }

    @Test
    void shapeAloneMapsABodyInAnyUnitsAndAttitude() {
        Random random = new Random(1);
        for (int i = 0; i < 40; i++) {
            Quaternionf turn =
                    new Quaternionf().rotateXYZ(6 * random.nextFloat(), 6 * random.nextFloat(), 6 * random.nextFloat());
            float size = (float) Math.pow(10, i % 7 - 3);
            Figure figure = new Figure(NAMELESS + (i % 2 == 0 ? "" : ",,"), turn, new Vector3f(size), 0);
            Humanoid body = Humanoid.detect(figure.skeleton);
            assertThat(body.joints()).isEqualTo(figure.expected);
            assertThat(body.legLength() / size).isCloseTo(0.86f, within(1e-3f));
            assertThat(body.armLength() / size).isCloseTo(0.54f, within(1e-3f));
            assertThat(body.height() / size).isCloseTo(1.75f, within(0.08f));
        }
    }

    @Test
    void hingesFoldNaturallyDespiteKnockKneesAndMirrors() {
        for (Vector3f scale : List.of(new Vector3f(1), new Vector3f(-1, 1, 1), new Vector3f(2, 2, -2))) {
            Figure figure = new Figure(UNREAL, new Quaternionf(), scale, 0.05f);
            Humanoid body = Humanoid.detect(figure.skeleton);
            Vector3f forward = new Vector3f(0, 0, Math.signum(scale.z));
            assertThat(body.joints()).isEqualTo(figure.expected);
            assertThat(body.forward(new Vector3f()).distance(forward)).isLessThan(1e-5f);
            for (Limb limb : Limb.values()) {
                Pose pose = new Pose(figure.skeleton);
                int lower = body.joint(limb.lower);
                pose.setRotation(
                        lower,
                        pose.rotation(lower, new Quaternionf())
                                .rotateAxis(1.57f, body.hingeAxis(limb.lower, new Vector3f())));
                float ahead = MeasuredSkeleton.between(pose, lower, body.joint(limb.tip))
                        .normalize()
                        .dot(forward);
                assertThat(limb.isLeg() ? -ahead : ahead).isGreaterThan(0.95f);
            }
        }
    }

    @Test
    void namesOnTheWrongSideYieldToShapeButNotToACorrection() {
        Figure figure = new Figure("r,l" + UNREAL.substring(3));
        Humanoid body = Humanoid.detect(figure.skeleton);
        assertThat(body.joints()).isEqualTo(figure.expected);
        assertThat(body.warnings()).singleElement().asString().contains("named left");
        Humanoid byName = Humanoid.detect(figure.skeleton, Map.of(Slot.LEFT_HAND, figure.skeleton.joint("hand_l")));
        assertThat(byName.joint(Slot.LEFT_FOOT)).isEqualTo(figure.skeleton.joint("foot_l"));
    }

    @Test
    void aCorrectionCanEmptyAnOptionalSlotButNotARequiredOne() {
        Figure figure = new Figure(UNREAL);
        Humanoid body = Humanoid.detect(figure.skeleton, Map.of(Slot.LEFT_TOES, Skeleton.NONE));
        assertThat(body.has(Slot.LEFT_TOES)).isFalse();
        assertThat(body.slotOf(figure.skeleton.joint("ball_l"))).isNull();
        assertThat(body.slotOf(figure.skeleton.joint("ball_r"))).isEqualTo(Slot.RIGHT_TOES);
        assertThatThrownBy(() -> Humanoid.detect(figure.skeleton, Map.of(Slot.HIPS, Skeleton.NONE)))
                .hasMessageContaining("hips cannot be left empty");
    }

    @Test
    void aLongChainFailsWithAdviceAndCanBeMappedByHand() {
        Skeleton.Builder builder = Skeleton.builder();
        for (int i = 0; i < 10_000; i++) {
            builder.add("link", i - 1, 0, 1, 0);
        }
        Skeleton chain = builder.build();
        assertThatThrownBy(() -> Humanoid.detect(chain))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("leftUpperLeg", "\"humanoid\"");
        Map<Slot, Integer> byHand = new EnumMap<>(Slot.class);
        Arrays.stream(Slot.values()).forEach(slot -> byHand.put(slot, 100 * byHand.size()));
        Humanoid body = Humanoid.detect(chain, byHand);
        assertThat(body.joints()).isEqualTo(byHand);
        assertThat(body.height()).isFinite();
    }

    @Test
    void slotsMirrorTogetherWithTheirParents() {
        assertThat(Slot.RIGHT_RING_PROXIMAL.parent()).isEqualTo(Slot.RIGHT_HAND);
        assertThat(Slot.HIPS.parent()).isNull();
        assertThat(EnumSet.complementOf(EnumSet.of(Slot.HIPS)))
                .allMatch(slot -> slot.mirror().parent() == slot.parent().mirror());
    }

    @Test
    void limbsMayHangFromSpineAndNeck() {
        Figure biped = new Figure(SCHEMES.get(4));
        int spine = biped.expected.get(Slot.SPINE);
        int neck = biped.expected.get(Slot.NECK);
        Skeleton skeleton = biped.rehung(Map.of(
                Slot.LEFT_UPPER_LEG,
                spine,
                Slot.RIGHT_UPPER_LEG,
                spine,
                Slot.LEFT_SHOULDER,
                neck,
                Slot.RIGHT_SHOULDER,
                neck));
        assertThat(Humanoid.detect(skeleton).joints()).isEqualTo(biped.expected);
    }

    @Test
    void deformingBonesThatLostTheirParentsAreMappedWithWarnings() {
        Figure rigify = new Figure(SCHEMES.get(3));
        Humanoid body = Humanoid.detect(rigify.rehung(Map.of(
                Slot.LEFT_UPPER_LEG, 0, Slot.RIGHT_UPPER_LEG, 0, Slot.LEFT_UPPER_ARM, 0, Slot.RIGHT_UPPER_ARM, 0)));
        assertThat(body.joints()).isEqualTo(rigify.expected);
        assertThat(body.warnings()).hasSize(4).allMatch(warning -> warning.contains("is not under hips"));
    }

    @TestFactory
    Stream<DynamicTest> fingersAreFoundHoweverTheyAreNumbered() {
        return Stream.of(
                        "Finger0 Finger01 Finger02,Finger1 Finger11 Finger12,Finger2 Finger21 Finger22,Finger3 Finger31 Finger32,Finger4 Finger41 Finger42",
                        "Thumb_01 Thumb_02 Thumb_03,IndexFinger_01 IndexFinger_02 IndexFinger_03 IndexFinger_04,Finger_01 Finger_02 Finger_03 Finger_04",
                        "左親指０ 左親指１ 左親指２,左人指１ 左人指２ 左人指３,左中指１ 左中指２ 左中指３,左薬指１ 左薬指２ 左薬指３",
                        "a b c,d e f,g h i,j k m,n o p")
                .map(names -> DynamicTest.dynamicTest(names, () -> {
                    List<List<String>> fingers = Stream.of(names.split(","))
                            .map(finger -> List.of(finger.split(" ")))
                            .toList();
                    Skeleton skeleton = new Figure(UNREAL).withFingers(fingers);
                    List<String> found = Humanoid.detect(skeleton).joints().entrySet().stream()
                            .filter(entry -> entry.getKey().compareTo(Slot.LEFT_THUMB_METACARPAL) >= 0)
                            .map(entry -> skeleton.name(entry.getValue()))
                            .toList();
                    assertThat(found)
                            .isEqualTo(fingers.stream()
                                    .flatMap(finger -> finger.stream().limit(3))
                                    .toList());
                }));
    }
}
