package dev.sinew.legs;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where a foot touches the floor: its heel, ball and the tip of its toes, estimated from the joints of a standing pose.
 * The heel follows the foot's joint; ball and tip follow the toes' joint if there is one. Immutable.
 */
public final class FootShape {
    /** A person's ball is this far ahead of the ankle, in leg lengths. */
    private static final float BALL = 0.15f;
    /** The heel's distance behind the ankle and the tip's ahead of the ball, as shares of that. */
    private static final float HEEL = 0.4f, TOES = 0.5f;
    /** An animal's foot joint above this many leg lengths is a hock, which does not come down. */
    private static final float HOCK = 0.25f;

    /** The share of the ankle's height up to which a shoe counts as its sole. */
    private static final float SOLE_HEIGHT = 0.6f;

    /** In leg lengths: a toes' joint that is not this far ahead of the ankle marks no ball. */
    private static final float LEAST_BALL = 0.03f;

    private final int foot;
    private final int toes;
    // In the space of the joint that each follows.
    private final Vector3f heel;
    private final Vector3f ball;
    private final Vector3f tip;

    private FootShape(Pose standing, int foot, int toes, Vector3fc heel, Vector3fc ball, Vector3fc tip) {
        this.foot = foot;
        this.toes = toes;
        this.heel = standing.pointFromModel(foot, heel, new Vector3f());
        this.ball = standing.pointFromModel(front(), ball, new Vector3f());
        this.tip = standing.pointFromModel(front(), tip, new Vector3f());
    }

    /** The sole of a humanoid's left or right foot. Where joints say nothing, it has a person's proportions. */
    public static FootShape of(Humanoid body, Slot side) {
        if (side != Slot.LEFT_FOOT && side != Slot.RIGHT_FOOT) {
            throw new InputException(side.key() + " is no foot");
        }
        Pose standing = body.referencePose(new Pose(body.skeleton()));
        Vector3f up = body.up(new Vector3f());
        float leg = body.legLength();
        int foot = body.joint(side);
        int toes = body.joint(side == Slot.LEFT_FOOT ? Slot.LEFT_TOES : Slot.RIGHT_TOES);
        Vector3f ankle = under(standing, foot, up, 0);
        Vector3f along = body.forward(new Vector3f());
        Vector3f toBall = toes == Skeleton.NONE
                ? new Vector3f()
                : under(standing, toes, up, 0).sub(ankle);
        float toBallLength = BALL * leg;
        if (toBall.dot(along) > LEAST_BALL * leg && body.skeleton().isAncestor(foot, toes)) {
            toBallLength = toBall.length();
            toBall.normalize(along);
        } else {
            toes = Skeleton.NONE;
        }
        float toTip = (1 + TOES) * toBallLength;
        for (int end : body.skeleton().children(toes == Skeleton.NONE ? foot : toes)) {
            float ahead = under(standing, end, up, 0).sub(ankle).dot(along);
            toTip = Scalars.clamp(ahead, toTip, 2 * toBallLength);
        }
        return new FootShape(
                standing,
                foot,
                toes,
                new Vector3f(ankle).fma(-HEEL * toBallLength, along),
                new Vector3f(ankle).fma(toBallLength, along),
                new Vector3f(ankle).fma(toTip, along));
    }

    /**
     * The sole of any creature's foot, which reaches as far as the joints below it. With none, it is one point.
     *
     * @param standing a pose with the foot on the floor
     * @param up of unit length, in model space
     * @param legLength in model units
     */
    public static FootShape of(Pose standing, int foot, Vector3fc up, float legLength) {
        Skeleton skeleton = standing.skeleton();
        Vector3f ankle = standing.modelPosition(foot, new Vector3f()), at = new Vector3f();
        int end = foot;
        float farthest = 0, lowest = ankle.dot(up);
        for (int joint = foot + 1; joint < skeleton.jointCount(); joint++) {
            if (skeleton.isAncestor(foot, joint)) {
                lowest = Math.min(lowest, standing.modelPosition(joint, at).dot(up));
                end = at.distance(ankle) > farthest ? joint : end;
                farthest = Math.max(farthest, at.distance(ankle));
            }
        }
        float floor = lowest > 0 && lowest < HOCK * legLength ? 0 : lowest;
        int toes = end == foot || skeleton.parent(end) == foot ? Skeleton.NONE : skeleton.parent(end);
        Vector3f ball = under(standing, toes == Skeleton.NONE ? end : toes, up, floor);
        Vector3f heel = ankle.dot(up) - floor > HOCK * legLength ? ball : under(standing, foot, up, floor);
        return new FootShape(standing, foot, toes, heel, ball, under(standing, end, up, floor));
    }

    /** With heel and tip as far out as the lower part of a shoe, whose points are given in model space as it stands. */
    public FootShape fittedTo(Pose standing, Vector3fc up, List<Vector3f> shoe) {
        Vector3f back = heel(standing, new Vector3f()),
                along = toe(standing, new Vector3f()).sub(back);
        float bottom = (float) shoe.stream().mapToDouble(up::dot).min().orElseThrow();
        float top = Scalars.lerp(
                bottom, standing.modelPosition(foot, new Vector3f()).dot(up), SOLE_HEIGHT);
        Vector3f middle = ball(standing, new Vector3f());
        if (!Vectors.normalize(along) || top < bottom) {
            return this;
        }
        DoubleSummaryStatistics ahead = shoe.stream()
                .filter(point -> point.dot(up) <= top)
                .mapToDouble(point -> along.dot(point) - along.dot(back))
                .summaryStatistics();
        float toBall = middle.distance(back);
        return new FootShape(
                standing,
                foot,
                toes,
                back.fma(Math.min((float) ahead.getMin(), toBall), along, new Vector3f()),
                middle,
                back.fma(Math.max((float) ahead.getMax(), toBall), along, new Vector3f()));
    }

    private static Vector3f under(Pose pose, int joint, Vector3fc up, float floor) {
        Vector3f point = pose.modelPosition(joint, new Vector3f());
        return Vectors.reject(point, up, point).fma(floor, up);
    }

    /** The foot's joint: the ankle. */
    public int foot() {
        return foot;
    }

    /** The joint at which the toes bend, or {@link Skeleton#NONE}. */
    public int toes() {
        return toes;
    }

    /** The back of the sole, in model space. */
    public Vector3f heel(Pose pose, Vector3f dest) {
        return pose.pointToModel(foot, heel, dest);
    }

    /** The point of the sole under the toes' joint, in model space. */
    public Vector3f ball(Pose pose, Vector3f dest) {
        return pose.pointToModel(front(), ball, dest);
    }

    /** The front of the sole, in model space. */
    public Vector3f toe(Pose pose, Vector3f dest) {
        return pose.pointToModel(front(), tip, dest);
    }

    /** What the foot turns about once its heel is up, in model space: the toes' joint, or else the ball. */
    public Vector3f pivot(Pose pose, Vector3f dest) {
        return toes == Skeleton.NONE ? ball(pose, dest) : pose.modelPosition(toes, dest);
    }

    /** The height of the lowest point that bears weight. Toes that have a joint give way, and do not count. */
    public float lowest(Pose pose, Vector3fc up, Vector3f scratch) {
        float lowest = Math.min(heel(pose, scratch).dot(up), ball(pose, scratch).dot(up));
        return toes == Skeleton.NONE ? Math.min(lowest, toe(pose, scratch).dot(up)) : lowest;
    }

    private int front() {
        return toes == Skeleton.NONE ? foot : toes;
    }
}
