package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The trunk's degrees of freedom, and the compliance of each: how readily a person uses it. There are three for the
 * hips' position and three for each of the {@link TrunkModel}'s groups. Each stiffens as it is used, so that the others take
 * over. The compliances share the motion out: raising one moves that part more and the others less.
 */
final class TrunkDofs {
    /** The hips' shift comes first; group g has the three from 3 (g + 1). */
    static final int COUNT = 3 * (TrunkModel.GROUPS + 1);

    private static final int HIPS_RISE = 1, PELVIS_PITCH = 3, SPINE_PITCH = 6;
    /** In leg lengths: bowing with the hips' descent fades out once they have risen this far. */
    private static final float CROUCH_FADE_RISE = 0.04f;
    /**
     * The most of its freedom that a group loses in a step, and the radians cut off by limits at which it loses half
     * of that.
     */
    private static final float LIMIT_STIFFENING = 0.9f, HALF_STIFFENING_ANGLE = 0.01f;
    /** Radians of bow for each unit of its sine: a straight line that fits the arc sine to about 60°. */
    private static final float BOW_PER_SINE = 1.2f;

    // Shifts go level, up and level, in leg lengths. Turns are pitch (forward is positive), twist and lean, in radians.
    private static final float[] COMPLIANCE = {
        0.12f, 0.06f, 0.12f, // hips
        1.1f, 0.6f, 0.1f, // pelvis
        1.6f, 4, 0.7f, // spine
        5, 5, 5, // neck
        4, 4, 4, // clavicles
        4, 4, 4
    };
    /** How far each has gone, in the positive direction and in the negative, when its compliance has halved. */
    private static final float[] POSITIVE_RANGE = {
        1, 1, 1, 1.1f, 0.6f, 0.3f, 0.7f, 0.7f, 0.5f, 0.4f, 0.4f, 0.4f, 0.15f, 0.15f, 0.15f, 0.15f, 0.15f, 0.15f
    };

    private static final float[] NEGATIVE_RANGE = {
        1, 0.7f, 1, 0.15f, 0.6f, 0.3f, 0.25f, 0.7f, 0.5f, 0.4f, 0.4f, 0.4f, 0.15f, 0.15f, 0.15f, 0.15f, 0.15f, 0.15f
    };
    /** Radians that a standing person bows for each leg length that the hips sink. */
    private static final float BOW_PER_DESCENT = 1.3f;

    /**
     * How many times its own compliance the hips' shift gains as the steps run out. More converges sooner, and looks
     * stiffer.
     */
    private static final float LATE_SHIFT_GAIN = 8;
    /** No step turns the pelvis and the spine by more radians than this, beyond which it is far from linear. */
    private static final float MAX_STEP_TURN = 0.9f;

    /** From 0 to 1: how free the hips' shift, and then each group, is in this solve. */
    final float[] freedom = new float[TrunkModel.GROUPS + 1];
    /** From 0 to 1: how much the body stands on its feet. */
    float standing;

    private final TrunkModel trunk;
    private final float[] used = new float[COUNT];
    private final float[] gains = new float[COUNT];
    private final float[] clampedAngles = new float[TrunkModel.GROUPS];
    /** Three for the shift, three for the pelvis, and three for all groups above it. */
    private final Vector3f[] axes = TrunkModel.vectors(9);

    private final Vector3f[] turns = TrunkModel.vectors(TrunkModel.GROUPS);
    private final Vector3f shift = new Vector3f();
    private final Vector3f pelvisLever = new Vector3f(), spineLever = new Vector3f(), ownLever = new Vector3f();
    private final Vector3f torque = new Vector3f();
    private int ownGroup;
    private float crouch;

    TrunkDofs(TrunkModel trunk) {
        this.trunk = trunk;
    }

    void begin() {
        Arrays.fill(used, 0);
        // A body that comes in bowed straightens up readily.
        used[PELVIS_PITCH] = bow(trunk.hipsUp);
        used[SPINE_PITCH] = Math.max(0, bow(trunk.chestUp) - used[PELVIS_PITCH]);
        axes[1].set(trunk.up);
        Vectors.perpendicular(trunk.up, axes[0]).cross(trunk.up, axes[2]);
    }

    /** One of two level directions at right angles, or up for 1. */
    Vector3fc axis(int index) {
        return axes[index];
    }

    /**
     * Gets ready for a step, in which every compliance is multiplied by {@code complianceScale}.
     *
     * @param lateness from 0 to 1 as the steps run out: the hips then shift more readily, which looks stiffer but converges
     */
    void prepare(float complianceScale, float lateness) {
        setAxes(3, trunk.rotations[0]);
        int[] spine = trunk.drivingNodes[trunk.chest];
        setAxes(6, trunk.rotations[spine.length == 0 ? 0 : spine[spine.length / 2]]);
        for (int dof = 0; dof < COUNT; dof++) {
            float spent = used[dof] / (used[dof] > 0 ? POSITIVE_RANGE[dof] : NEGATIVE_RANGE[dof]);
            float compliance = COMPLIANCE[dof] * (dof < 3 ? 1 + LATE_SHIFT_GAIN * lateness : 1);
            gains[dof] = Scalars.sqrt(complianceScale * freedom[dof / 3] * compliance / (1 + spent * spent));
        }
        crouch = BOW_PER_DESCENT
                * (1 - lateness)
                * standing
                * freedom[1]
                * (1 - Scalars.smoothstep(0, CROUCH_FADE_RISE, used[HIPS_RISE]));
    }

    /** Picks the node that {@link #fillPositionRow} speaks of. */
    void select(int node) {
        select(node, trunk.positions[node]);
    }

    /** Picks a point that moves with the parent of a node. */
    void select(int node, Vector3fc point) {
        point.sub(trunk.positions[trunk.hips], pelvisLever);
        spineLever.zero();
        ownLever.zero();
        ownGroup = TrunkModel.NECK;
        for (int mover : trunk.drivingNodes[node]) {
            boolean inSpine = trunk.groups[mover] == TrunkModel.SPINE;
            ownGroup = inSpine ? ownGroup : trunk.groups[mover];
            (inSpine ? spineLever : ownLever).fma(trunk.shares[mover], point.sub(trunk.positions[mover], torque));
        }
    }

    /** Picks the point that lies {@code share} of the way from the hips to a node. */
    void selectToward(int node, float share) {
        select(node);
        pelvisLever.mul(share);
        spineLever.mul(share);
        ownLever.mul(share);
    }

    /** Fills the newest row with how far each degree of freedom moves the selected point along a direction. */
    void fillPositionRow(ConstraintSystem system, Vector3fc direction) {
        float[] row = system.lastRow(ownGroup);
        project(row, 0, 0, 0, direction);
        project(row, 3, 3, 3, pelvisLever.cross(direction, torque));
        row[HIPS_RISE] -= crouch * gains[HIPS_RISE] * axes[PELVIS_PITCH].dot(torque);
        project(row, 6, 6, 6, spineLever.cross(direction, torque));
        project(row, 9, 6, 3 * ownGroup + 3, ownLever.cross(direction, torque));
    }

    /** Fills the newest row with how far each degree of freedom turns a node of the spine about an axis, times its length. */
    void fillRotationRow(ConstraintSystem system, int node, Vector3fc axis) {
        float share = trunk.shares[node];
        for (int mover : trunk.drivingNodes[node]) {
            share += trunk.shares[mover];
        }
        float[] row = system.lastRow(TrunkModel.NECK);
        Arrays.fill(row, 0);
        project(row, 3, 3, 3, axis);
        row[HIPS_RISE] = -crouch * gains[HIPS_RISE] * axes[PELVIS_PITCH].dot(axis);
        project(row, 6, 6, 6, axis.mul(share, torque));
    }

    /** Moves the trunk by a solution of the rows, which it uses up. */
    void applyStep(float[] step) {
        for (int dof = 0; dof < COUNT; dof++) {
            step[dof] *= gains[dof];
        }
        step[PELVIS_PITCH] -= crouch * step[HIPS_RISE];
        float turn = Vector3f.length(step[3], step[4], step[5]) + 0.5f * Vector3f.length(step[6], step[7], step[8]);
        float scale = MAX_STEP_TURN / Math.max(MAX_STEP_TURN, turn);
        for (int dof = 0; dof < COUNT; dof++) {
            step[dof] *= scale;
            used[dof] += step[dof];
        }
        combine(step, 0, 0, shift);
        for (int group = 0; group < TrunkModel.GROUPS; group++) {
            combine(step, 3 * group + 3, group == TrunkModel.PELVIS ? 3 : 6, turns[group]);
        }
        trunk.move(shift, turns);
    }

    /** Applies the joint limits. A group that runs into them grows stiff, so that the next steps count on others. */
    void confine() {
        Arrays.fill(clampedAngles, 0);
        trunk.confine(clampedAngles);
        for (int group = 0; group < TrunkModel.GROUPS; group++) {
            freedom[group + 1] *=
                    1 - LIMIT_STIFFENING * clampedAngles[group] / (clampedAngles[group] + HALF_STIFFENING_ANGLE);
        }
    }

    /** How far forward a direction leans, as the hips see it; 0 if it leans back, and again as it nears upside down. */
    private float bow(Vector3fc direction) {
        trunk.hipsUp.cross(trunk.hipsForward, torque).cross(trunk.up);
        return BOW_PER_SINE * Math.max(0, direction.dot(torque));
    }

    private void setAxes(int first, Quaternionf turn) {
        Rotations.rotate(turn, trunk.hipsUp, axes[first + 1]);
        Rotations.rotate(turn, trunk.hipsForward, axes[first + 2]);
        axes[first + 1].cross(axes[first + 2], axes[first]);
    }

    private void project(float[] row, int column, int axis, int dof, Vector3fc vector) {
        row[column] = gains[dof] * axes[axis].dot(vector);
        row[column + 1] = gains[dof + 1] * axes[axis + 1].dot(vector);
        row[column + 2] = gains[dof + 2] * axes[axis + 2].dot(vector);
    }

    private void combine(float[] step, int dof, int axis, Vector3f dest) {
        axes[axis].mul(step[dof], dest).fma(step[dof + 1], axes[axis + 1]).fma(step[dof + 2], axes[axis + 2]);
    }
}
