package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.hand.Finger;
import dev.sinew.hand.Hand;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.hand.Solid;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.joml.Matrix3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class RealHandsTest {
    private static final Map<String, Humanoid> BODIES = new TreeMap<>();

    /** One hand of a real character, in its reference pose. */
    private record Sample(String name, Humanoid body, Slot slot, Rig rig, HandPose component, Hand hand) {
        Pose rest() {
            return body.referencePose(new Pose(body.skeleton()));
        }

        Pose in(HandShape shape) {
            component.shape(shape, 0);
            rig.reset();
            return rig.solve(rest(), 0, rest());
        }

        /** Up to three joints, then the tip. */
        List<Vector3f> points(Pose pose, Finger finger) {
            List<Vector3f> points = new ArrayList<>();
            Arrays.stream(hand.joints(finger)).limit(3).forEach(j -> points.add(pose.modelPosition(j, new Vector3f())));
            points.add(tip(pose, finger));
            return points;
        }

        Vector3f tip(Pose pose, Finger finger) {
            return hand.fingertip(pose, finger, new Vector3f());
        }

        Vector3f knuckle(Finger finger) {
            return points(rest(), finger).get(0);
        }

        float length(Finger finger) {
            List<Vector3f> points = points(rest(), finger);
            float length = 0;
            for (int i = 1; i < points.size(); i++) {
                length += points.get(i).distance(points.get(i - 1));
            }
            return length;
        }

        boolean isWhole() {
            return Arrays.stream(Finger.values()).allMatch(finger -> hand.joints(finger).length >= 3);
        }
    }

    private static synchronized List<Sample> samples() {
        if (BODIES.isEmpty()) {
            Stream.concat(RealData.all().stream().map(Models::read), Stream.of(Mannequin.model()))
                    .forEach(
                            model -> Humanoid.find(model.skeleton()).ifPresent(body -> BODIES.put(model.name(), body)));
        }
        List<Sample> samples = new ArrayList<>();
        BODIES.forEach((name, body) -> {
            for (Slot slot : List.of(Slot.LEFT_HAND, Slot.RIGHT_HAND)) {
                if (body.has(slot)) {
                    Rig rig = new Rig(body);
                    HandPose hand = rig.add(HandPose.of(body, slot));
                    samples.add(new Sample(
                            name + " " + slot.key(),
                            body,
                            slot,
                            rig,
                            hand,
                            hand.found().orElseThrow()));
                }
            }
        });
        return samples;
    }

    private static List<Sample> wholeHands() {
        List<Sample> whole = samples().stream().filter(Sample::isWhole).toList();
        assertThat(whole).hasSizeGreaterThanOrEqualTo(24);
        return whole;
    }

    /** With an arm out at the side or hanging, a palm faces the floor or the body, never up and away from both. */
    @Test
    void everyFistClosesTowardThePalm() {
        SoftAssertions softly = new SoftAssertions();
        int fingers = 0;
        for (Sample sample : samples()) {
            Pose rest = sample.rest(), fist = sample.in(HandShape.FIST), open = sample.in(HandShape.OPEN);
            Vector3f toFeet = rest.modelPosition(
                            sample.body.joint(
                                    Slot.LEFT_FOOT.on(sample.slot.side().opposite())),
                            new Vector3f())
                    .sub(rest.modelPosition(sample.body.joint(sample.slot), new Vector3f()));
            Vector3f up = sample.body.up(new Vector3f());
            Vector3f inward =
                    toFeet.fma(-toFeet.dot(up), up).normalize().sub(up).normalize();
            for (Finger finger : sample.hand.fingers()) {
                if (finger != Finger.THUMB) {
                    Vector3f bone = sample.points(open, finger).get(1).sub(sample.knuckle(finger));
                    Vector3f moved = sample.points(fist, finger).get(1).sub(sample.knuckle(finger));
                    moved.fma(-moved.dot(bone.normalize()), bone).normalize();
                    softly.assertThat(moved.dot(inward))
                            .as("%s %s", sample.name, finger)
                            .isGreaterThan(0.1f);
                    fingers++;
                }
            }
        }
        softly.assertAll();
        assertThat(fingers).isGreaterThan(150);
    }

    @Test
    @Slow
    void aHandCutFromItsBodyFindsTheSameFingersAndPalmWithOrWithoutItsName() {
        SoftAssertions softly = new SoftAssertions();
        for (Sample sample : wholeHands()) {
            Skeleton whole = sample.body.skeleton();
            int wrist = sample.body.joint(sample.slot);
            Pose rest = new Pose(whole);
            Vector3f palm = sample.hand.palmDirection(rest, new Vector3f());
            // A hand that lies wholly in one plane is its own mirror image, so only a name can tell its palm.
            Vector3f thumb = sample.tip(rest, Finger.THUMB).sub(rest.modelPosition(wrist, new Vector3f()));
            boolean flat = Math.abs(thumb.normalize().dot(palm)) < 1e-4f;
            rest.vectorFromModel(wrist, palm, palm).normalize();
            for (String name : flat ? List.of(whole.name(wrist)) : List.of(whole.name(wrist), "paw")) {
                Skeleton.Builder lone = Skeleton.builder();
                copyChildren(rest, wrist, lone, lone.add(name, Skeleton.NONE, 0, 0, 0));
                Rig rig = new Rig(lone.build());
                Hand hand = rig.add(new HandPose().hand(Bone.joint(0))).found().orElseThrow();
                softly.assertThat(hand.toString()).as(sample.name).isEqualTo(sample.hand.toString());
                softly.assertThat(hand.palmDirection(new Pose(rig.skeleton()), new Vector3f())
                                .dot(palm))
                        .as("%s as %s", sample.name, name)
                        .isGreaterThan(0.99f);
            }
        }
        softly.assertAll();
    }

    private static void copyChildren(Pose rest, int joint, Skeleton.Builder dest, int copy) {
        for (int child : rest.skeleton().children(joint)) {
            int added = dest.add(
                    rest.skeleton().name(child),
                    copy,
                    rest.translation(child, new Vector3f()),
                    rest.rotation(child, new Quaternionf()),
                    rest.scale(child, new Vector3f()));
            copyChildren(rest, child, dest, added);
        }
    }

    @Test
    void pinchingTipsMeetAlsoWithinHumanLimits() {
        SoftAssertions softly = new SoftAssertions();
        for (Sample sample : wholeHands()) {
            for (Limits limits : List.of(sample.rig.limits(), Limits.humanoid(sample.body))) {
                sample.rig.limits(limits);
                Pose pinch = sample.in(HandShape.PINCH);
                float gap = sample.tip(pinch, Finger.THUMB).distance(sample.tip(pinch, Finger.INDEX));
                softly.assertThat(gap / sample.length(Finger.INDEX))
                        .as(sample.name)
                        .isLessThan(0.05f);
            }
        }
        softly.assertAll();
    }

    @Test
    void wrappedFingersTouchEachSolidAndStayOutOfIt() {
        SoftAssertions softly = new SoftAssertions();
        for (Sample sample : wholeHands()) {
            float size = sample.length(Finger.MIDDLE);
            Vector3f palm = sample.hand.palmDirection(sample.rest(), new Vector3f());
            Vector3f across = sample.knuckle(Finger.INDEX).sub(sample.knuckle(Finger.PINKY));
            across.fma(-across.dot(palm), palm).normalize();
            Quaternionf turn =
                    new Quaternionf().setFromNormalized(new Matrix3f(across.cross(palm, new Vector3f()), across, palm));
            Vector3f knuckles = sample.knuckle(Finger.INDEX).lerp(sample.knuckle(Finger.PINKY), 0.5f);
            for (String kind : List.of("sphere", "capsule", "box")) {
                float half = (kind.equals("sphere") ? 0.4f : 0.22f) * size;
                Vector3f centre = new Vector3f(knuckles).fma(half + 0.15f * size, palm);
                ToDoubleFunction<Vector3f> distance = point -> {
                    Vector3f p = turn.transformInverse(point.sub(centre, new Vector3f()))
                            .absolute();
                    return switch (kind) {
                        case "sphere" -> p.length() - half;
                        case "capsule" -> Math.hypot(Math.hypot(p.x, p.z), Math.max(0, p.y - size)) - half;
                        default ->
                            p.sub(half, size, half).x < 0 && p.y < 0 && p.z < 0
                                    ? -1
                                    : p.max(new Vector3f()).length();
                    };
                };
                Solid solid = switch (kind) {
                    case "sphere" -> Solid.sphere(half);
                    case "capsule" -> Solid.capsule(half, 2 * size);
                    default -> Solid.box(2 * half, 2 * size, 2 * half);
                };
                sample.component.wrap(solid, Target.inWorld().position(centre).rotation(turn));
                Pose pose = sample.in(HandShape.OPEN);
                for (Finger finger : Finger.values()) {
                    String what = sample.name + " " + kind + " " + finger;
                    List<Vector3f> points = sample.points(pose, finger);
                    double limit = sample.length(finger);
                    softly.assertThat(nearest(points, distance) / limit)
                            .as(what)
                            .isBetween(0.0, 0.05);
                    if (finger != Finger.THUMB) {
                        softly.assertThat(nearest(points.subList(0, 3), distance) / limit)
                                .as("%s, room for the flesh of the first two bones", what)
                                .isGreaterThan(0.08);
                    }
                    if (finger != Finger.THUMB && !kind.equals("box")) {
                        softly.assertThat(distance.applyAsDouble(sample.tip(pose, finger)) / limit)
                                .as("%s tip", what)
                                .isBetween(0.0, 0.05);
                    }
                }
            }
        }
        softly.assertAll();
    }

    @Test
    void fingersWrapWithinHumanLimitsWithoutEnteringABall() {
        SoftAssertions softly = new SoftAssertions();
        for (Sample sample : wholeHands()) {
            float size = sample.length(Finger.MIDDLE);
            Vector3f centre = sample.knuckle(Finger.INDEX)
                    .lerp(sample.knuckle(Finger.PINKY), 0.5f)
                    .fma(0.55f * size, sample.hand.palmDirection(sample.rest(), new Vector3f()));
            sample.rig.limits(Limits.humanoid(sample.body));
            sample.component.wrap(Solid.sphere(0.4f * size), Target.inWorld().position(centre));
            Pose pose = sample.in(HandShape.OPEN);
            for (Finger finger : List.of(Finger.INDEX, Finger.MIDDLE, Finger.RING)) {
                double gap = nearest(sample.points(pose, finger), point -> point.distance(centre) - 0.4f * size);
                softly.assertThat(gap / sample.length(finger))
                        .as("%s %s", sample.name, finger)
                        .isBetween(0.0, 0.05);
            }
        }
        softly.assertAll();
    }

    private static double nearest(List<Vector3f> points, ToDoubleFunction<Vector3f> distance) {
        double least = Double.MAX_VALUE;
        for (int bone = 1; bone < points.size(); bone++) {
            for (int step = 0; step <= 50; step++) {
                Vector3f point = points.get(bone - 1).lerp(points.get(bone), step / 50f, new Vector3f());
                least = Math.min(least, distance.applyAsDouble(point));
            }
        }
        return least;
    }
}
