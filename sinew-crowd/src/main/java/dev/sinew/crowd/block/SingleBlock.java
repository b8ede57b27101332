package dev.sinew.crowd.block;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.Arrays;
import org.joml.Matrix4f;

/** A block that solves its characters one by one, on the single path. */
public final class SingleBlock extends Block {
    private final Pose[] poses = new Pose[SIZE];
    private float[] matrices = {};

    public SingleBlock(Skeleton skeleton) {
        Arrays.setAll(poses, lane -> new Pose(skeleton));
    }

    @Override
    protected void solve(int worker) {
        for (int lane = 0; lane < count; lane++) {
            Pose pose = actors[lane].advance(owed[lane], poses[lane]);
            actors[lane].rig().solve(pose, owed[lane], pose).modelMatrices();
        }
    }

    @Override
    protected void setPose(int lane, Pose pose) {
        poses[lane].set(pose);
    }

    @Override
    public Pose pose(int lane, Pose dest) {
        return dest.set(poses[lane]);
    }

    @Override
    public Matrix4f modelMatrix(int lane, int joint, Matrix4f dest) {
        return poses[lane].modelMatrix(joint, dest);
    }

    @Override
    public void skin(Skin skin, float[] buffer, int worker) {
        if (matrices.length != 16 * skin.size()) {
            matrices = new float[16 * skin.size()];
        }
        for (int lane = 0; lane < count; lane++) {
            skin.matrices(poses[lane], matrices);
            System.arraycopy(matrices, 0, buffer, actors[lane].index() * matrices.length, matrices.length);
        }
    }
}
