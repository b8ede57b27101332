package dev.sinew.solver.chain;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.solver.limit.AngleRange;
import dev.sinew.solver.limit.FittedLimit;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.jspecify.annotations.Nullable;

/** A joint of a chain as {@link Link}s: one, or three axles for a hinge with play or twist. */
final class ChainJoint {
    private static final Quaternionfc IDENTITY = new Quaternionf();
    /** The weight of a hinge's play against its bend, so that it tilts only when little else helps. */
    private static final float PLAY_WEIGHT = 0.02f;
    /** In radians: a cone narrower than this gets a lower weight in proportion, or each step would overshoot it. */
    private static final float NARROW_CONE = Trig.radians(20);
    /** The lowest weight that a narrow cone gets, so that it still turns. */
    private static final float MIN_CONE_WEIGHT = 0.01f;

    final int joint;
    final Link[] links;
    /** Local rotation = before × the links' turns × after. */
    final Quaternionfc before;

    final Quaternionfc after;
    private final @Nullable FittedLimit limit;
    private final boolean onlyTwists;

    ChainJoint(Limits limits, int joint) {
        this.joint = joint;
        FittedLimit fitted = limits.fitted(joint);
        limit = fitted != null && (fitted.isHinge || fitted.hasCone || !fitted.twist.isFree()) ? fitted : null;
        before = limit == null ? IDENTITY : limit.before;
        after = limit == null ? IDENTITY : limit.after;
        float weight = 1 - limits.stiffness(joint);
        float soft = limit == null ? 0 : limit.soft;
        float cone = limit == null ? Trig.PI : Math.max(limit.limit.firstCone(), limit.limit.secondCone());
        onlyTwists = cone == 0;
        if (limit == null || !(limit.isHinge || onlyTwists)) {
            links = new Link[] {
                new Link(weight * Scalars.clamp(cone / NARROW_CONE, MIN_CONE_WEIGHT, 1), false, soft, limit)
            };
        } else if (limit.isPlainHinge || onlyTwists) {
            links = new Link[] {new Link(weight, false, soft, null)};
            links[0].axis.set(onlyTwists ? 0 : 1, onlyTwists ? 1 : 0, 0);
        } else {
            links = new Link[] {
                new Link(weight, false, soft, null),
                new Link(weight * PLAY_WEIGHT, true, soft, null),
                new Link(weight, true, soft, null)
            };
            links[0].axis.set(1, 0, 0);
            links[1].axis.set(0, 0, 1);
            links[2].axis.set(0, 1, 0);
        }
    }

    Link last() {
        return links[links.length - 1];
    }

    /** Takes the pose's rotation as it is, legal or not. */
    void read(Pose pose) {
        Quaternionf turn = pose.rotation(joint, links[0].turn);
        if (limit != null) {
            limit.toTurn(turn, turn);
        }
        for (int i = 1; i < links.length; i++) {
            links[i].turn.identity();
        }
    }

    /** Shares what was read among the links, within their limits. */
    void confine() {
        Link first = links[0];
        float x = first.turn.x, y = first.turn.y, z = first.turn.z, w = first.turn.w;
        if (limit == null || !(limit.isHinge || onlyTwists)) {
            first.makeBall();
        } else if (onlyTwists) {
            makeAxle(first, limit.twist, 2 * Trig.atan2(y, w));
        } else {
            makeAxle(first, limit.range, limit.hingeAngle(x, y, z, w));
            if (links.length > 1) {
                makeAxle(links[1], limit.play, FittedLimit.playAngle(x, y, z, w));
                makeAxle(links[2], limit.twist, FittedLimit.rollAngle(x, y, z, w));
            }
        }
    }

    private static void makeAxle(Link link, AngleRange range, float angle) {
        link.makeAxle(range.middle(), range.half(), angle);
    }

    /** Sets the pose's rotation, unless it differs by rounding alone. */
    void write(Pose pose, Quaternionf scratch) {
        Quaternionf local = scratch.set(links[0].turn);
        for (int i = 1; i < links.length; i++) {
            local.mul(links[i].turn);
        }
        if (limit != null) {
            limit.toLocal(local);
        } else {
            Rotations.normalize(local);
        }
        float[] l = pose.locals();
        int at = joint * Pose.STRIDE + Pose.ROTATION;
        float x = l[at], y = l[at + 1], z = l[at + 2], w = l[at + 3];
        if (local.x * x + local.y * y + local.z * z + local.w * w < 0) {
            local.set(-local.x, -local.y, -local.z, -local.w);
        }
        if (Math.abs(local.x - x) + Math.abs(local.y - y) + Math.abs(local.z - z) + Math.abs(local.w - w) > 6e-7f) {
            pose.setRotation(joint, local);
        }
    }
}
