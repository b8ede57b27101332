package dev.sinew.solver.limb;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Picks the hinge for a limb that is nearly straight, where the pose says little about it: a knee that is 3° knocked or
 * hyperextended must not bend on that way.
 *
 * <p>The hinge is the natural one, turned about the upper bone toward the pose's own. It is the pose's own when the
 * limb is clearly bent, and also when the goal is where the tip already is, so that nothing jumps as the goal moves off.
 */
public final class NaturalBend {
    /**
     * In radians: the pose's own hinge counts from this bend, and alone from the next, when the natural one is known.
     * Less lets a knocked knee bend sideways; more overrides a bend that the animation means.
     */
    private static final float SLIGHT_BEND = Trig.radians(8), CLEAR_BEND = Trig.radians(18);
    /**
     * The same, in radians, when the natural hinge is only a guess. Below these, the pose's own is mostly rounding.
     */
    private static final float NOISE_BEND = Trig.radians(0.05f), VISIBLE_BEND = Trig.radians(0.5f);
    /**
     * In limb lengths: how far the goal is from the tip when the natural hinge has its full say. Less turns the hinge
     * more abruptly.
     */
    private static final float GOAL_FADE_DISTANCE = 0.05f;
    /** In radians: how far from a half turn the cut between the two ways round lies. */
    private static final float CUT_OFFSET = 0.1f;

    /** In the space of the middle joint's parent. */
    public final Vector3f axis = new Vector3f();
    /** The cosine of the bend beyond which there is nothing to pick. */
    public float clearCosine;

    private boolean known;
    private final Quaternionf turn = new Quaternionf();

    public void set(Vector3fc axis, boolean known) {
        this.axis.set(axis);
        this.known = known;
        clearCosine = Trig.cos(known ? CLEAR_BEND : VISIBLE_BEND);
    }

    /** Whether {@link #pick} gives the same for a pole as for the bend. */
    static boolean isVisible(float bend) {
        return bend >= VISIBLE_BEND;
    }

    /** The natural hinge in limb space, square to the upper bone. */
    Vector3f inLimbSpace(LimbShape shape, Vector3fc upperDirection, Vector3f dest) {
        dest.set(axis);
        if (!shape.plain) {
            shape.middleParent.toOuter(axis, dest).mul(shape.middleParent.mirrored() ? -1 : 1);
        }
        if (Vectors.reject(dest, upperDirection, dest).lengthSquared() < 1e-8f) {
            return Vectors.perpendicular(upperDirection, dest);
        }
        return dest.normalize();
    }

    /**
     * Turns {@code natural} into the hinge to use.
     *
     * @param poseHinge the pose's own hinge
     * @param bend the pose's bend, and {@code newBend} the solved one, in radians
     * @param tipToGoal the distance from the tip to the goal, in limb lengths
     * @param forPole whether it is the hinge that a pole rolls the limb by, rather than the one to bend about
     */
    void pick(
            Vector3f natural,
            Vector3fc poseHinge,
            Vector3fc upperDirection,
            float bend,
            float newBend,
            float tipToGoal,
            boolean forPole) {
        float visible = Scalars.smoothstep(NOISE_BEND, VISIBLE_BEND, bend);
        // A bend that cannot be seen must not decide how far a pole rolls the limb.
        float poseShare = bend > 0 ? (forPole ? visible : 1) : 0;
        if (poseShare > 0) {
            float movedOff =
                    Scalars.smoothstep(0, 1, tipToGoal / GOAL_FADE_DISTANCE + Math.max(0, newBend - bend) / (2 * bend));
            poseShare *= 1 - movedOff * (1 - (known ? Scalars.smoothstep(SLIGHT_BEND, CLEAR_BEND, bend) : visible));
        }
        if (poseShare == 1) {
            natural.set(poseHinge);
        } else if (poseShare > 0) {
            // A plain hyperextension is exactly a half turn off; the cut lies beside it, so rounding picks no side.
            float offset = Vectors.signedAngle(natural, poseHinge, upperDirection);
            offset += offset < CUT_OFFSET - Trig.PI ? 2 * Trig.PI : 0;
            Rotations.rotate(Rotations.axisAngle(upperDirection, offset * poseShare, turn), natural, natural);
        }
    }
}
