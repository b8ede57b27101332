package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The ways in which the trunk can move, and how readily a person uses each. There are three for the hips' position
 * and three for each of the {@link TrunkModel}'s groups. Every way stiffens as it is used, so that the others take over.
 */
final class TrunkDofs {
    /** The hips' shift comes first; group g has the three ways from 3 (g + 1). */
    static final int WAYS = 3 * (TrunkModel.GROUPS + 1);

    private static final int RISE = 1, BOW = 3, CURL = 6;

    // Shifts go level, up and level, in leg lengths. Turns are pitch (forward is positive), twist and lean, in radians.
    private static final float[] EASE = {
        0.12f, 0.06f, 0.12f, // hips
        1.1f, 0.6f, 0.1f, // pelvis
        1.6f, 4, 0.7f, // spine
        5, 5, 5, // neck
        4, 4, 4, // clavicles
        4, 4, 4
    };
    /** How far a way has gone, in the positive direction and in the negative, when it is half as easy. */
    private static final float[] FORTH = {
        1, 1, 1, 1.1f, 0.6f, 0.3f, 0.7f, 0.7f, 0.5f, 0.4f, 0.4f, 0.4f, 0.15f, 0.15f, 0.15f, 0.15f, 0.15f, 0.15f
    };

    private static final float[] BACK = {
        1, 0.7f, 1, 0.15f, 0.6f, 0.3f, 0.25f, 0.7f, 0.5f, 0.4f, 0.4f, 0.4f, 0.15f, 0.15f, 0.15f, 0.15f, 0.15f, 0.15f
    };
    /** Radians that a standing person bows for each leg length that the hips sink. */
    private static final float CROUCH = 1.3f;

    private static final float HASTE = 8;
    /** No step turns the pelvis and the spine by more radians than this, beyond which it is far from linear. */
    private static final float LONGEST_TURN = 0.9f;

    /** From 0 to 1: how free the hips' shift, and then each group, is in this solve. */
    final float[] freedom = new float[TrunkModel.GROUPS + 1];
    /** From 0 to 1: how much the body stands on its feet. */
    float standing;

    private final TrunkModel trunk;
    private final float[] used = new float[WAYS];
    private final float[] gains = new float[WAYS];
    private final float[] lost = new float[TrunkModel.GROUPS];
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
        used[BOW] = bow(trunk.hipsUp);
        used[CURL] = Math.max(0, bow(trunk.chestUp) - used[BOW]);
        axes[1].set(trunk.up);
        Vectors.perpendicular(trunk.up, axes[0]).cross(trunk.up, axes[2]);
    }

    /** One of two level directions at right angles, or up for 1. */
    Vector3fc axis(int index) {
        return axes[index];
    }

    /**
     * Gets ready for a step, in which every way is {@code give} times as easy.
     *
     * @param haste from 0 to 1 as the steps run out: the hips then shift more readily, which is plain but sure
     */
    void prepare(float give, float haste) {
        setAxes(3, trunk.turned[0]);
        int[] spine = trunk.movers[trunk.chest];
        setAxes(6, trunk.turned[spine.length == 0 ? 0 : spine[spine.length / 2]]);
        for (int way = 0; way < WAYS; way++) {
            float spent = used[way] / (used[way] > 0 ? FORTH[way] : BACK[way]);
            float ease = EASE[way] * (way < 3 ? 1 + HASTE * haste : 1);
            gains[way] = Scalars.sqrt(give * freedom[way / 3] * ease / (1 + spent * spent));
        }
        crouch = CROUCH * (1 - haste) * standing * freedom[1] * (1 - Scalars.smoothstep(0, 0.04f, used[RISE]));
    }

    /** Picks the node that {@link #moveRow} speaks of. */
    void select(int node) {
        Vector3f point = trunk.at[node];
        point.sub(trunk.at[trunk.hips], pelvisLever);
        spineLever.zero();
        ownLever.zero();
        ownGroup = TrunkModel.NECK;
        for (int mover : trunk.movers[node]) {
            boolean inSpine = trunk.groups[mover] == TrunkModel.SPINE;
            ownGroup = inSpine ? ownGroup : trunk.groups[mover];
            (inSpine ? spineLever : ownLever).fma(trunk.shares[mover], point.sub(trunk.at[mover], torque));
        }
    }

    /** Picks the point that lies {@code share} of the way from the hips to a node. */
    void selectToward(int node, float share) {
        select(node);
        pelvisLever.mul(share);
        spineLever.mul(share);
        ownLever.mul(share);
    }

    /** Fills the newest row with how far each way moves the selected point along a direction. */
    void moveRow(ConstraintSystem rows, Vector3fc direction) {
        float[] row = rows.newest(ownGroup);
        project(row, 0, 0, 0, direction);
        project(row, 3, 3, 3, pelvisLever.cross(direction, torque));
        row[RISE] -= crouch * gains[RISE] * axes[BOW].dot(torque);
        project(row, 6, 6, 6, spineLever.cross(direction, torque));
        project(row, 9, 6, 3 * ownGroup + 3, ownLever.cross(direction, torque));
    }

    /** Fills the newest row with how far each way turns a node of the spine about an axis, times its length. */
    void turnRow(ConstraintSystem rows, int node, Vector3fc axis) {
        float share = trunk.shares[node];
        for (int mover : trunk.movers[node]) {
            share += trunk.shares[mover];
        }
        float[] row = rows.newest(TrunkModel.NECK);
        Arrays.fill(row, 0);
        project(row, 3, 3, 3, axis);
        row[RISE] = -crouch * gains[RISE] * axes[BOW].dot(axis);
        project(row, 6, 6, 6, axis.mul(share, torque));
    }

    /** Moves the trunk by a solution of the rows, which it uses up. */
    void take(float[] step) {
        for (int way = 0; way < WAYS; way++) {
            step[way] *= gains[way];
        }
        step[BOW] -= crouch * step[RISE];
        float turn = Vector3f.length(step[3], step[4], step[5]) + 0.5f * Vector3f.length(step[6], step[7], step[8]);
        float scale = LONGEST_TURN / Math.max(LONGEST_TURN, turn);
        for (int way = 0; way < WAYS; way++) {
            step[way] *= scale;
            used[way] += step[way];
        }
        combine(step, 0, 0, shift);
        for (int group = 0; group < TrunkModel.GROUPS; group++) {
            combine(step, 3 * group + 3, group == TrunkModel.PELVIS ? 3 : 6, turns[group]);
        }
        trunk.move(shift, turns);
    }

    /** Applies the joint limits. A group that runs into them grows stiff, so that the next steps count on others. */
    void confine() {
        Arrays.fill(lost, 0);
        trunk.confine(lost);
        for (int group = 0; group < TrunkModel.GROUPS; group++) {
            freedom[group + 1] *= 1 - 0.9f * lost[group] / (lost[group] + 0.01f);
        }
    }

    /** How far forward a direction leans, as the hips see it; 0 if it leans back, and again as it nears upside down. */
    private float bow(Vector3fc direction) {
        trunk.hipsUp.cross(trunk.hipsForward, torque).cross(trunk.up);
        return 1.2f * Math.max(0, direction.dot(torque));
    }

    private void setAxes(int first, Quaternionf turn) {
        Rotations.rotate(turn, trunk.hipsUp, axes[first + 1]);
        Rotations.rotate(turn, trunk.hipsForward, axes[first + 2]);
        axes[first + 1].cross(axes[first + 2], axes[first]);
    }

    private void project(float[] row, int column, int axis, int way, Vector3fc vector) {
        row[column] = gains[way] * axes[axis].dot(vector);
        row[column + 1] = gains[way + 1] * axes[axis + 1].dot(vector);
        row[column + 2] = gains[way + 2] * axes[axis + 2].dot(vector);
    }

    private void combine(float[] step, int way, int axis, Vector3f dest) {
        axes[axis].mul(step[way], dest).fma(step[way + 1], axes[axis + 1]).fma(step[way + 2], axes[axis + 2]);
    }
}
