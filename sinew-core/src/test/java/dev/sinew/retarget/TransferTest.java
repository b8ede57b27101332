package dev.sinew.retarget;

import static dev.sinew.retarget.Motions.assertNear;
import static dev.sinew.retarget.Motions.between;
import static dev.sinew.retarget.Motions.rest;
import static dev.sinew.rig.Figures.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.BitSet;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class TransferTest {
    private static final float DEGREE = (float) Math.toRadians(1);
    private static final Vector3f UP = new Vector3f(0, 1, 0), AHEAD = new Vector3f(0, 0, 1);

    private final Humanoid actor = new Build().body();

    private Pose onto(Humanoid body, Pose source) {
        return Retargeter.of(actor, body).contacts(false).retarget(source, 0, rest(body));
    }

    private static Build aPose() {
        return new Build()
                .turned("leftUpperArm", new Quaternionf().rotationZ(-45 * DEGREE))
                .turned("rightUpperArm", new Quaternionf().rotationZ(45 * DEGREE));
    }

    @Test
    void aTPoseRaisesTheArmsOfAnAPosedCharacter() {
        Humanoid body = aPose().body();
        assertNear(between(onto(body, rest(actor)), "leftUpperArm", "leftLowerArm"), new Vector3f(0.3f, 0, 0), 1e-5f);
        assertNear(between(rest(body), "leftUpperArm", "leftLowerArm"), new Vector3f(0.21213f, -0.21213f, 0), 1e-5f);
    }

    @Test
    void aGivenReferencePoseSaysHowTheBodyStands() {
        Pose stooped = rest(actor);
        Figures.turn(stooped, "head", 0.4f, 0, 0);
        Humanoid body = aPose().body();
        Pose pose = Retargeter.of(Performer.of(actor).withReference(stooped), Performer.of(body))
                .retarget(stooped, 0, rest(body));
        assertNear(between(pose, "head", "headEnd"), new Vector3f(0, 0.17f, 0), 1e-5f);
    }

    @Test
    void boneRollDoesNotChangeTheAxisOfABend() {
        Humanoid body = new Build()
                .rolled("leftUpperArm", new Quaternionf().rotationX(90 * DEGREE))
                .body();
        Pose source = rest(actor);
        Figures.turn(source, "leftUpperArm", 0, 0, 60 * DEGREE);
        Pose pose = onto(body, source);
        assertNear(between(pose, "leftUpperArm", "leftLowerArm").normalize(), new Vector3f(0.5f, 0.86603f, 0), 1e-5f);
        Quaternionf rotation = pose.modelRotation(body.joint(Slot.LEFT_UPPER_ARM), new Quaternionf());
        assertThat(Rotations.angle(rotation, new Quaternionf(0.61237f, 0.35355f, 0.35355f, 0.61237f)))
                .isLessThan(1e-4f);
    }

    @Test
    void travelAndHeightScaleWithTheLegs() {
        Humanoid giant = new Build().scaled(100 / 0.98f).body(),
                small = new Build().scaled(0.5f / 0.98f).body();
        Pose source = rest(giant).setTranslation(1, new Vector3f(0, 100, 140));
        Pose pose = Retargeter.of(giant, small).retarget(source, 0, rest(small));
        assertNear(position(pose, "hips"), new Vector3f(0, 0.5f, 0.7f), 1e-5f);
        for (int joint = 2; joint < small.skeleton().jointCount(); joint++) {
            assertThat(pose.translation(joint, new Vector3f()))
                    .isEqualTo(small.skeleton().restTranslation(joint, new Vector3f()));
        }
    }

    @Test
    void theBendOfAJointThatTheCharacterLacksIsKept() {
        Humanoid body = new Build().without("upperChest").body();
        Pose source = rest(actor);
        for (String joint : new String[] {"spine", "chest", "upperChest"}) {
            Figures.turn(source, joint, 10 * DEGREE, 0, 0);
        }
        Pose pose = onto(body, source);
        for (Slot slot : new Slot[] {Slot.NECK, Slot.CHEST}) {
            Quaternionf rotation = pose.modelRotation(body.joint(slot), new Quaternionf());
            assertThat(Rotations.angle(rotation, new Quaternionf().rotationX(30 * DEGREE)))
                    .isLessThan(1e-5f);
        }
    }

    @Test
    void aLongerSpineSharesOutTheBend() {
        Humanoid stiff = new Build().without("upperChest").without("chest").body();
        Pose source = rest(stiff);
        Figures.turn(source, "spine", 30 * DEGREE, 0, 0);
        Pose pose = Retargeter.of(stiff, actor).retarget(source, 0, rest(actor));
        for (Slot slot : new Slot[] {Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST}) {
            assertThat(Rotations.angle(pose.rotation(actor.joint(slot), new Quaternionf())))
                    .isBetween(7 * DEGREE, 13 * DEGREE);
        }
    }

    @Test
    void unitsAxesFacingAndRestPoseMakeNoDifference() {
        Quaternionf turn = new Quaternionf().rotationX(90 * DEGREE).rotateY(180 * DEGREE);
        Humanoid body =
                aPose().scaled(100).turned("armature", turn).rolledAtRandom(3).body();
        Pose source = Figures.sway(0.7f, rest(actor));
        Figures.turn(source, "leftIndexIntermediate", 0, 0, -1);
        Pose pose = onto(body, source);
        for (String joint : actor.skeleton().names()) {
            assertNear(position(pose, joint), position(source, joint).mul(100).rotate(turn), 0.01f);
        }
        Pose back = Retargeter.of(body, actor).contacts(false).retarget(pose, 0, rest(actor));
        actor.skeleton().names().forEach(joint -> assertNear(position(back, joint), position(source, joint), 1e-4f));
    }

    @Test
    void aMirrorExchangesLeftAndRight() {
        Pose source = Figures.sway(0.4f, rest(actor));
        Figures.turn(source, "leftUpperArm", 0.3f, -0.8f, 0.5f);
        Pose pose = Retargeter.of(actor, actor).contacts(false).mirror(true).retarget(source, 0, rest(actor));
        for (Slot slot : actor.joints().keySet()) {
            assertNear(
                    position(pose, slot.key()),
                    position(source, slot.mirror().key()).mul(-1, 1, 1),
                    1e-5f);
        }
    }

    @Test
    void aCharacterOntoItselfKeepsEveryBit() {
        Pose source = Figures.sway(1, rest(actor)).setScale(5, new Vector3f(1.2f));
        assertThat(onto(new Build().body(), source).locals()).isEqualTo(source.locals());
    }

    @Test
    void aTwistBoneTakesItsShareOfTheWristsRoll() {
        Humanoid body =
                new Build().with("leftTwist", "leftLowerArm", 0.61f, 1.42f, 0).body();
        Pose source = rest(actor);
        Figures.turn(source, "leftHand", 1, 0, 0);
        Quaternionf twist = onto(body, source).rotation(body.skeleton().joint("leftTwist"), new Quaternionf());
        assertThat(Rotations.twistAngle(twist, new Vector3f(1, 0, 0))).isCloseTo(0.5f, within(1e-3f));
    }

    @Test
    void neitherATwistBoneNorACollarboneFlipsAsARollGoesRightRound() {
        Humanoid body =
                new Build().with("leftTwist", "leftLowerArm", 0.61f, 1.42f, 0).body();
        int twist = body.skeleton().joint("leftTwist"), collar = body.joint(Slot.LEFT_SHOULDER);
        Retargeter retargeter = Retargeter.of(actor, body).contacts(false);
        Pose before = rest(body);
        for (int degrees = 0; degrees <= 720; degrees += 3) {
            Pose source = rest(actor);
            Figures.turn(source, "leftHand", degrees * DEGREE, 0, 0);
            Figures.turn(source, "leftShoulder", degrees * DEGREE, 0, 0);
            Pose pose = retargeter.retarget(source, 0, rest(body));
            for (int joint : new int[] {twist, collar}) {
                assertThat(Rotations.angle(
                                pose.rotation(joint, new Quaternionf()), before.rotation(joint, new Quaternionf())))
                        .isLessThan(4 * DEGREE);
            }
            assertThat(Rotations.angle(pose.rotation(collar, new Quaternionf())))
                    .isLessThan(40 * DEGREE);
            assertNear(position(pose, "leftIndexDistal"), position(source, "leftIndexDistal"), 1e-4f);
            before = pose;
        }
    }

    @Test
    void aDoubledLimbGoesWithTheOneThatIsMappedAndASkirtStaysWithTheHips() {
        Build build = new Build().with("skirt", "hips", 0.1f, 0.8f, 0.12f);
        String above = "hips";
        for (String joint : List.of("leftUpperLeg", "leftLowerLeg", "leftFoot")) {
            Vector3f at = position(rest(actor), joint);
            build.with(joint + "Copy", above, at.x, at.y, at.z);
            above = joint + "Copy";
        }
        Skeleton bare = build.body().skeleton();
        BitSet all = new BitSet();
        all.set(1, bare.jointCount());
        Humanoid body = Humanoid.detect(bare.withHints(bare.hints().withSkinned(all)));
        Pose source = rest(actor);
        Figures.turn(source, "leftUpperLeg", -0.8f, 0, 0);
        Figures.turn(source, "leftLowerLeg", 1.1f, 0, 0);
        Pose pose = Retargeter.of(actor, body).retarget(source, 0, rest(body));
        assertNear(position(pose, "leftLowerLegCopy"), position(pose, "leftLowerLeg"), 1e-5f);
        assertNear(position(pose, "leftFootCopy"), position(pose, "leftFoot"), 1e-5f);
        assertNear(between(pose, "hips", "skirt"), between(rest(body), "hips", "skirt"), 1e-5f);
    }

    @Test
    void feetThatHangFromControlsGoWithTheirShins() {
        Humanoid body = new Build()
                .hung("leftFoot", "armature")
                .hung("rightFoot", "armature")
                .body();
        Pose source = Figures.sway(0.5f, rest(actor)).setTranslation(1, new Vector3f(2, 1.2f, 3));
        assertNear(position(onto(body, source), "leftToes"), position(source, "leftToes"), 1e-5f);
    }

    private static Performer animal(float height, int tailJoints) {
        Skeleton.Builder animal = Skeleton.builder();
        int joint = animal.add("body", Skeleton.NONE, 0, height, 0);
        for (int i = 1; i <= tailJoints; i++) {
            joint = animal.add("tail" + i + "of" + tailJoints, joint, 0, 0, -height / tailJoints);
        }
        return Performer.of(animal.build(), UP, AHEAD).withChain("hips", 0, 0).withChain("tail", 1, joint);
    }

    @Test
    void chainsOfUnlikeLengthsCurlAlike() {
        Performer cat = animal(0.3f, 3), dragon = animal(3, 5);
        Pose source = new Pose(cat.skeleton()).setTranslation(0, new Vector3f(0, 0.3f, 1));
        for (int joint = 1; joint <= 3; joint++) {
            source.setRotation(joint, new Quaternionf().rotationY(0.2f));
        }
        Pose pose = Retargeter.of(cat, dragon).retarget(source, 0, new Pose(dragon.skeleton()));
        assertNear(position(pose, "body"), new Vector3f(0, 3, 10), 1e-4f);
        for (int joint = 1; joint <= 5; joint++) {
            assertThat(Rotations.twistAngle(pose.modelRotation(joint, new Quaternionf()), UP))
                    .isCloseTo(0.1f + 0.1f * joint, within(1e-4f));
        }
    }

    @Test
    void mistakesAreExplained() {
        Performer cat = animal(0.3f, 3);
        assertThatThrownBy(() -> Retargeter.of(Performer.of(cat.skeleton(), UP, AHEAD), cat))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("chain named \"hips\"");
        assertThatThrownBy(() -> Retargeter.of(cat, cat.withChain("neck", 1, 2)))
                .hasMessageContaining("no chain \"neck\"");
        assertThatThrownBy(() -> Retargeter.of(actor, actor).rootBone(actor.joint(Slot.HEAD)))
                .hasMessageContaining("not above the hips");
        assertThatThrownBy(() -> Retargeter.of(actor, actor).retarget(new Pose(cat.skeleton()), 0, rest(actor)))
                .hasMessageContaining("the source's pose has 4 joints");
    }
}
