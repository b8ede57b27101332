package dev.sinew.retarget;

import dev.sinew.avoid.solve.ArmAvoidance;
import dev.sinew.avoid.solve.FootMover;
import dev.sinew.avoid.solve.SpineClearance;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Legs;
import dev.sinew.math.Scalars;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.Hull;
import dev.sinew.shape.parts.Hulls;
import dev.sinew.shape.parts.PosedShape;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.skeleton.Pose;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Keeps a humanoid's skin out of the floor and its arms out of its body, with the hands where the source's rest. */
final class AvoidancePass {
    /** In arm lengths: the gap that arms keep, which makes up for the give of their contacts. */
    private static final float MARGIN = 0.01f;

    /** The arms change their order only when one touches the other so much more surely. */
    private static final float CLEARLY = 0.3f;

    /** A touch that is this sure has all its strength. Until it is wholly sure, its goal is only part of the way. */
    private static final float FIRM = 0.3f;

    /** Raising the hips raises a knee by less, so the body is raised this many times. */
    private static final int LIFTS = 2;

    /** In leg lengths: a foot that is raised by this may be standing on its toes, and one twice as high is free. */
    private static final float OFF_THE_FLOOR = 0.4f;

    private static final Vector3fc STAY = new Vector3f();

    private final PosedShape source, shape;
    private final Transfer transfer;
    private final SpineClearance[] back;
    private final Hulls body;
    private final FootMover[] feet;
    private final ArmAvoidance[] arms = new ArmAvoidance[2];
    private final Touch[] touches = new Touch[2];
    private final float margin, easing;

    /** The arm that is solved first, so that the other's hand can rest on it. */
    private int first;

    private final Vector3f point = new Vector3f(), goal = new Vector3f();
    private final Vector3f[] shifts = {new Vector3f(), new Vector3f()};

    AvoidancePass(Setup setup, BodyShape sourceShape, BodyShape bodyShape) {
        source = new PosedShape(sourceShape.humanoid(), sourceShape.parts());
        shape = new PosedShape(bodyShape.humanoid(), bodyShape.parts());
        transfer = setup.transfer();
        back = SpineClearance.of(shape);
        Stream<Hull> trunk = shape.parts.hulls().stream()
                .filter(hull -> Stream.of(Slot.LEFT_LOWER_LEG, Slot.LEFT_UPPER_ARM)
                        .noneMatch(limb -> ShapeParts.isUnder(limb, hull.slot.on(Slot.Side.LEFT))));
        body = new Hulls(
                shape.body,
                Stream.concat(
                        trunk, Stream.concat(shape.shin(Slot.Side.LEFT, true), shape.shin(Slot.Side.RIGHT, true))));
        Legs legs = Legs.of(shape.body);
        feet = legs.stream().map(leg -> new FootMover(legs, leg)).toArray(FootMover[]::new);
        for (int i = 0; i < 2; i++) {
            Slot.Side side = i == 0 ? Slot.Side.LEFT : Slot.Side.RIGHT;
            arms[i] = new ArmAvoidance(shape, side);
            touches[i] = new Touch(setup, source, shape, side);
        }
        margin = MARGIN * shape.body.armLength();
        easing = SpineClearance.EASING * legs.length;
    }

    /**
     * Corrects a pose whose floor is at height 0.
     *
     * @param sourcePose null to keep no touches
     * @param hands as the contact pass left them; null to keep no distance between them
     */
    void apply(@Nullable Pose sourcePose, Pose pose, @Nullable Hands hands, float dt, boolean fresh) {
        float together = hands == null ? 0 : hands.together;
        for (int i = 0; hands != null && together > 0 && i < shifts.length; i++) {
            hands.shift(i, pose, shifts[i]);
        }
        for (SpineClearance clearance : back) {
            clearance.solve(pose, 0);
        }
        liftBody(pose);
        shape.moveBody(pose);
        if (sourcePose != null) {
            source.moveBody(sourcePose);
            source.moveArms(sourcePose);
            touches[0].sense(sourcePose, dt, fresh);
            touches[1].sense(sourcePose, dt, fresh);
            first = fresh ? 0 : first;
            first = touches[first].onOtherArm > touches[1 - first].onOtherArm + CLEARLY ? 1 - first : first;
        }

        solveArm(first, sourcePose != null, together, pose, dt, fresh);

        if (touches[1 - first].onOtherArm > 0) {
            shape.moveArms(pose);
        }
        solveArm(1 - first, sourcePose != null, together, pose, dt, fresh);
    }

    /** Raises a body that sits, kneels or lies in the floor, but never off a leg that it stands on. */
    private void liftBody(Pose pose) {
        for (int round = 0; round < LIFTS; round++) {
            float depth = -body.lowest(pose, shape.up, easing);
            float lift = SpineClearance.eased(round == 0 ? depth : depth - easing, easing);
            if (!(lift > 0)) {
                return;
            }
            for (FootMover foot : feet) {
                foot.start(pose, STAY);
                float standing = (1 - airborne(foot, pose)) * foot.uprightness(shape.up);
                lift = Math.min(lift, Scalars.lerp(lift, foot.headroom(shape.up), standing));
            }
            for (FootMover foot : feet) {
                foot.start(pose, shape.up.mul(lift * airborne(foot, pose), goal));
            }
            transfer.move(pose, shape.up.mul(lift, point));
            for (FootMover foot : feet) {
                foot.finish(pose);
            }
        }
    }

    /** From 0 to 1. */
    private float airborne(FootMover foot, Pose pose) {
        float height = pose.modelPosition(foot.leg.foot, point).dot(shape.up) - shape.body.ankleHeight();
        return Scalars.smoothstep(OFF_THE_FLOOR, 2 * OFF_THE_FLOOR, height / foot.leg.length);
    }

    /** {@code together} is how firmly the hands keep their distance, from 0 to 1. A touch counts for more. */
    private void solveArm(int index, boolean touching, float together, Pose pose, float dt, boolean fresh) {
        Touch touch = touches[index];
        float sure = touching ? touch.aim(pose, index != first) : 0;
        if (sure > 0 || together > 0) {
            float share = sure / (sure + together * (1 - sure));
            touch.palm(pose, point).fma(together > 0 ? 1 : 0, shifts[index], goal);
            if (sure > 0) {
                goal.lerp(touch.goal.lerp(touch.point, 1 - sure), share);
                point.lerp(touch.point, share);
            }
            // A hand may sink further into hair than into skin.
            float flat = Math.min(sure, Math.max(touch.onHead, sure / 2));
            arms[index].reachFor(point, goal, Scalars.smoothstep(0, FIRM, Math.max(sure, together)), flat);
        }
        arms[index].solve(pose, 0, margin, dt, fresh);
    }
}
