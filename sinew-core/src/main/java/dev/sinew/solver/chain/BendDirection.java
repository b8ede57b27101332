package dev.sinew.solver.chain;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Decides the side to which a chain bows: it curls a straight one, and turns a bent one toward a pole. */
final class BendDirection {
    /**
     * A chain whose joints stand this far from its chord on average, as a share of its length, bows to a clear side.
     * Less lets noise pick the side; more overrides a slight bow that the animation means.
     */
    static final float BENT = 0.02f;
    /** In chain lengths: a goal this near to a straight chain's line is on it. */
    private static final float ON_LINE = 1e-4f;
    /** In chain lengths: curling sets in over this range of the chord, so that it does not start with a jump. */
    private static final float NEARLY_STRAIGHT = 0.98f, STRAIGHT = 0.995f;
    /**
     * How much more the chain's own bow counts than the goal's offset from its line, in picking the side to curl to.
     */
    private static final float BOW_WEIGHT = 10;

    private final Linkage chain;
    private final Vector3f chord = new Vector3f();
    private final Vector3f bow = new Vector3f();
    private final Vector3f side = new Vector3f();
    private final Vector3f axis = new Vector3f();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();

    BendDirection(Linkage chain) {
        this.chain = chain;
    }

    /** Sets the unit chord and the bow across it, and returns the size of the bow; infinite with no chord. */
    private float measure() {
        if (!Vectors.normalize(chord.set(chain.tip))) {
            return Float.POSITIVE_INFINITY;
        }
        bow.zero();
        Link[] links = chain.links;
        for (int i = 1; i < links.length; i++) {
            bow.fma((links[i - 1].offset.length() + links[i].offset.length()) / 2, links[i].position);
        }
        return Vectors.reject(bow, chord, bow).length();
    }

    /**
     * Bends a straight chain into about the arc whose chord is the goal's distance, since no small turn shortens it.
     *
     * @param always false to do so only where a method would be stuck otherwise
     */
    void curl(@Nullable Vector3fc pole, boolean always) {
        float span = chain.tip.length(), slack = span - chain.goal.length();
        if (slack <= 0 || span < NEARLY_STRAIGHT) {
            return;
        }
        float straight =
                (1 - Scalars.smoothstep(0, BENT, measure())) * Scalars.smoothstep(NEARLY_STRAIGHT, STRAIGHT, span);
        if (pole != null) {
            Vectors.reject(pole, chord, side).negate();
        } else {
            Vectors.reject(chain.goal, chord, side).fma(-BOW_WEIGHT, bow);
        }
        boolean onLine = side.length() < ON_LINE;
        if (onLine) {
            findOwnAxis();
        } else {
            Vectors.normalize(chord.cross(side, axis));
        }
        float weights = 0;
        for (Link link : chain.links) {
            weights += link.sharesJoint ? 0 : link.weight;
        }
        // An arc that turns by θ in all has a chord of 1 - θ²/24. The second factor eases the root's steep start.
        float turn = straight * Scalars.sqrt(24 * slack) * (slack / (slack + 1e-4f)) / weights;
        for (int i = 1; i < chain.links.length; i++) {
            Link link = chain.links[i];
            if (link.sharesJoint) {
                continue;
            }
            if (link.openSide() != 0) {
                link.setAngle(link.angle + link.openSide() * turn * link.weight);
            } else if (always || onLine) {
                link.turnAbout(axis, turn * link.weight);
            }
        }
        chain.forward();
    }

    /** The first hinge that can bend the chain or, with none, the base's own X or Y. */
    private void findOwnAxis() {
        for (int i = 1; i < chain.links.length; i++) {
            Link link = chain.links[i];
            if (link.isAxle && link.high > link.low && crossesChord(link, link.axis)) {
                return;
            }
        }
        if (!crossesChord(chain.links[0], from.set(1, 0, 0))) {
            crossesChord(chain.links[0], from.set(0, 1, 0));
        }
    }

    private boolean crossesChord(Link link, Vector3fc own) {
        return Vectors.reject(Rotations.rotate(link.frame, own, axis), chord, axis)
                                .length()
                        > 0.5f
                && Vectors.normalize(axis);
    }

    /** Turns the first link so that the tip lies toward the goal. */
    void aim() {
        Link base = chain.links[0];
        base.swing(Rotations.unrotate(base.frame, chain.tip, from), Rotations.unrotate(base.frame, chain.goal, to), 1);
        chain.forward();
    }

    /**
     * Swivels the chain about its chord until it bows toward the pole; less so as the bow falls below {@code clear}, or
     * the pole nears the chord. A straight knee counts as bowed the way that it can bend.
     */
    void swivel(Vector3fc pole, float clear) {
        float size = measure();
        if (Float.isFinite(size)) {
            float straight = BENT * (1 - Scalars.smoothstep(0, BENT, size));
            for (int i = 1; i < chain.links.length; i++) {
                Link link = chain.links[i];
                chord.cross(Rotations.rotate(link.frame, link.axis, axis), axis);
                bow.fma(link.sharesJoint ? 0 : straight * link.openSide(), axis);
            }
            float confidence = Scalars.smoothstep(clear / 10, clear, bow.length())
                    * Scalars.smoothstep(
                            0, BENT, Vectors.reject(pole, chord, side).length());
            chain.links[0].turnAbout(chord, confidence * Vectors.signedAngle(bow, side, chord));
            chain.forward();
        }
    }

    /** In a plane: reverses every bend if the chain bows away from the pole. */
    void flip(Vector3fc pole, Vector3fc normal) {
        if (!Float.isFinite(measure()) || bow.dot(pole) >= 0) {
            return;
        }
        from.zero();
        for (Link link : chain.links) {
            if (Rotations.rotate(link.frame, link.offset, to).lengthSquared() > 1e-12f) {
                link.turnAbout(normal, -2 * Vectors.signedAngle(from, to, normal));
                from.set(to);
            }
        }
        chain.forward();
        aim();
    }
}
