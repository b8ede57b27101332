package dev.sinew.hand;

import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Parameter;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import org.joml.Intersectionf;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;

class HandPoseContractTest extends ComponentContract {
    private static final Skeleton PERSON = Figures.person();
    private static final String RIGID_SOLID = "a solid that is rigid in model units is another one to a squashed hand";

    private static Parameter risingTo(float top) {
        return new Parameter(0).keys(Curve.ofNumbers(KeyTimes.of(0.1f, 4), Interpolation.LINEAR, 0.1f * top, top));
    }

    /** The centre of a large ball that comes up to the palm of the swaying left hand, and leaves again. */
    private static Vector3f toThePalm(float share) {
        Pose pose = Figures.sway(4 * share, new Pose(PERSON));
        Vector3f inHand = new Vector3f(0.1f, -0.17f + 0.03f * Trig.cos(2 * Trig.PI * share + Trig.PI), 0);
        return pose.pointToModel(PERSON.joint("leftHand"), inHand, inHand);
    }

    private static Target inPalm(TestScene scene) {
        return Target.on(scene.rig, Bone.of("leftHand"))
                .position(scene.axis("leftHand", 0.085f, -0.042f, 0).mul(scene.length(1)));
    }

    private static Vector3f centreInPalm(TestScene scene) {
        return new Vector3f(Figures.matrix(scene.solved, PERSON.joint("leftHand"))
                .transformPosition(new Vector3d(0.085, -0.042, 0)));
    }

    /** A joint has made the weight's share of its turn, which tells how much of it is left. */
    private static float turnLeft(TestScene scene) {
        double largest = 0;
        for (int joint = 0; joint < PERSON.jointCount(); joint++) {
            Quaterniond made = new Quaterniond(scene.animated.rotation(joint, new Quaternionf()))
                    .difference(new Quaterniond(scene.solved.rotation(joint, new Quaternionf())));
            largest = Math.max(largest, 2 * Math.atan2(Vector3d.length(made.x, made.y, made.z), Math.abs(made.w)));
        }
        return (float) largest * (1 - scene.weight()) / scene.weight();
    }

    /** The most by which a finger's bones are inside the ball, or its flesh is short of it. */
    private static float missOfBall(TestScene scene, Vector3f centre, float radius, float clearance) {
        float worst = 0;
        for (String finger : List.of("Thumb", "Index", "Middle", "Ring", "Little")) {
            List<Vector3f> points = PERSON.names().stream()
                    .filter(name -> name.startsWith("left" + finger))
                    .map(name -> scene.position(scene.solved, name))
                    .toList();
            float length = 0;
            for (int bone = 0; bone < 3; bone++) {
                length += points.get(bone).distance(points.get(bone + 1));
            }
            float depth = 0, gap = Float.POSITIVE_INFINITY;
            for (int bone = 0; bone < 3; bone++) {
                float distance = distanceToBone(centre, points.get(bone), points.get(bone + 1)) - radius;
                float flesh = clearance * length * (bone == 2 || finger.equals("Thumb") ? 1 : 2.25f);
                depth = Math.max(depth, -distance);
                gap = Math.min(gap, distance - flesh);
            }
            worst = Math.max(worst, depth > 0 ? depth : gap);
        }
        return worst;
    }

    private static float distanceToBone(Vector3f point, Vector3f from, Vector3f to) {
        return Intersectionf.findClosestPointOnLineSegment(
                        from.x, from.y, from.z, to.x, to.y, to.z, point.x, point.y, point.z, new Vector3f())
                .distance(point);
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                                "pinch with a squeezed trigger",
                                scene -> HandPose.of("leftHand")
                                        .shape(HandShape.PINCH)
                                        .follow("trigger", risingTo(1)))
                        .alreadyMet(scene -> HandPose.of("leftHand"))
                        .error((scene, goal) -> turnLeft(scene))
                        .hash("bc13981685c08348"),
                new Scenario(
                                "thumb and spread on a right hand",
                                scene -> HandPose.of("rightHand")
                                        .shape(HandShape.GRIP)
                                        .follow("thumb", risingTo(1))
                                        .follow("spread", risingTo(1)))
                        .error((scene, goal) -> turnLeft(scene))
                        .hash("2b822cc2593e2b0b"),
                new Scenario(
                                "ball that grows away from the bones",
                                scene -> HandPose.of("leftHand")
                                        .wrap(Solid.sphere(scene.length(0.03f)), inPalm(scene))
                                        .follow("wrap.clearance", risingTo(0.12f)))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, RIGID_SOLID)
                        .error((scene, goal) -> missOfBall(
                                scene,
                                centreInPalm(scene),
                                0.03f,
                                risingTo(0.12f).valueAt(scene.rig.time())))
                        .hash("5eab2e1adbf29e2f"),
                new Scenario(
                                "ball that comes and goes",
                                scene -> HandPose.of("leftHand").wrap(Solid.sphere(scene.length(0.12f)), scene.moving))
                        .path(HandPoseContractTest::toThePalm)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, RIGID_SOLID)
                        .error((scene, goal) -> missOfBall(scene, goal, 0.12f, 0.04f))
                        .hash("4b79e1bbecfc3be6"));
    }
}
