package dev.sinew.solver.chain;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** The methods that turn one link at a time: an iteration of CCD or of FABRIK, and straightening. */
final class Sweeps {
    private final Linkage chain;
    /** For each link, its bone in its own frame: to the next link that stands somewhere else. */
    private final Vector3f[] bones;
    /** For each link, where the end of that bone should go. */
    private final Vector3f[] ends;

    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Vector3f point = new Vector3f();
    private final Quaternionf before = new Quaternionf();

    Sweeps(Linkage chain) {
        this.chain = chain;
        bones = new Vector3f[chain.links.length];
        ends = new Vector3f[chain.links.length];
        Arrays.setAll(bones, i -> new Vector3f());
        Arrays.setAll(ends, i -> new Vector3f());
    }

    /** From the tip up, each link makes {@code nudge} of the turn that points the tip at the goal. */
    void ccd(float nudge) {
        point.set(chain.tip);
        for (int i = chain.links.length - 1; i >= 0; i--) {
            Link link = chain.links[i];
            Rotations.unrotate(link.frame, point.sub(link.position), from);
            Rotations.unrotate(link.frame, chain.goal.sub(link.position, to), to);
            link.turn.conjugate(before);
            if (Math.min(from.lengthSquared(), to.lengthSquared()) > 1e-12f) {
                link.swing(from, to, nudge * link.weight);
            }
            Rotations.rotate(before.mul(link.turn), from, point);
            Rotations.rotate(link.frame, point, point).add(link.position);
        }
        chain.forward();
    }

    /** Drags the joints after the goal from the tip up, then turns the links toward those points from the base down. */
    void fabrik() {
        findBones();
        point.set(chain.goal);
        Vector3f end = point;
        for (int i = chain.links.length - 1; i >= 0; i--) {
            Link link = chain.links[i];
            end = ends[i].set(isPoint(link) ? end : point);
            Rotations.unrotate(link.frame, point.sub(link.position, to), to);
            // A bone on an axle cannot leave its plane, so that part of the pull goes on to the link above.
            float along = link.isAxle ? link.offset.dot(link.axis) : 0;
            if (Vectors.normalize(link.isAxle ? Vectors.reject(to, link.axis, to) : to)) {
                to.mul(Scalars.sqrt(Math.max(0, link.offset.lengthSquared() - along * along)))
                        .fma(along, link.axis);
            } else {
                to.set(link.offset);
            }
            point.sub(Rotations.rotate(link.frame, to, to));
        }
        pointBones(1, true);
    }

    /** From the base down, each link makes {@code share} of the turn that points its bone at the goal. */
    void straighten(float share) {
        findBones();
        for (Vector3f end : ends) {
            end.set(chain.goal);
        }
        pointBones(share, false);
    }

    private void findBones() {
        Vector3fc end = chain.tip;
        for (int i = chain.links.length - 1; i >= 0; i--) {
            Link link = chain.links[i];
            if (isPoint(link)) {
                Rotations.unrotate(link.frame, end.sub(link.position, from), bones[i]);
            } else {
                bones[i].set(link.offset);
                end = i + 1 < chain.links.length ? chain.links[i + 1].position : chain.tip;
            }
        }
    }

    /** With {@code keepTwist}, a ball swings anew from where the animation has it, so that no roll builds up. */
    private void pointBones(float share, boolean keepTwist) {
        point.zero();
        for (int i = 0; i < chain.links.length; i++) {
            Link link = chain.links[i];
            before.set(link.mount);
            if (i > 0) {
                before.premul(chain.links[i - 1].frame);
            }
            if (bones[i].lengthSquared() > 1e-12f) {
                Rotations.unrotate(before, ends[i].sub(point, to), to);
                link.swing(bones[i], Rotations.unrotate(link.turn, to, to), keepTwist ? link.weight : share);
                if (keepTwist && !link.isAxle) {
                    Rotations.unrotate(link.start, Rotations.rotate(link.turn, bones[i], to), to);
                    link.restart();
                    link.swing(bones[i], to, 1);
                }
            }
            point.add(Rotations.rotate(before.mul(link.turn, link.frame), link.offset, from));
        }
        chain.forward();
    }

    private static boolean isPoint(Link link) {
        return link.offset.lengthSquared() <= 1e-12f;
    }
}
