package dev.sinew.gdx;

import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Affine2;
import com.badlogic.gdx.math.Vector2;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.rig.TargetFeed;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Pose2d;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A 2D figure: pictures on the joints of a skeleton in the XY plane, with a {@link Rig}. Give its components the {@link
 * #PLANE}. Nothing is allocated per frame.
 */
public final class Cutout {
    /** The normal of the plane that a figure lies in: +Z, in the character's space. */
    public static final Vector3fc PLANE = new Vector3f(0, 0, 1);

    private record Piece(int joint, TextureRegion picture, float x, float y, float width, float height) {}

    private final Rig rig;
    private final Pose2d animated;
    private final Pose2d solved;
    private final List<Piece> pieces = new ArrayList<>();
    private final Bindings bindings = new Bindings();
    private final Matrix4f matrix = new Matrix4f();
    private final Affine2 affine = new Affine2();
    private final Vector3f point = new Vector3f();
    private final Vector3f scale = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private boolean enabled = true;

    /** A figure with an empty rig and no pictures yet. */
    public Cutout(Skeleton skeleton) {
        this(new Rig(skeleton));
    }

    /** A figure for a rig, such as one that a definition made. */
    public Cutout(Rig rig) {
        this.rig = rig;
        animated = new Pose2d(new Pose(rig.skeleton()));
        solved = new Pose2d(new Pose(rig.skeleton()));
    }

    /** Adds a picture in front of those so far. Its lower left corner and its size are in the joint's own space. */
    public Cutout picture(String joint, TextureRegion picture, float x, float y, float width, float height) {
        pieces.add(new Piece(rig.skeleton().joint(joint), picture, x, y, width, height));
        return this;
    }

    public Rig rig() {
        return rig;
    }

    /** The pose before IK, for the program or a player to set. IK never changes it. */
    public Pose2d animatedPose() {
        return animated;
    }

    /** The pose that is drawn, as a live view. */
    public Pose2d solvedPose() {
        return solved;
    }

    /**
     * Puts the figure in the world.
     *
     * @param angle counter-clockwise, in radians
     * @param scaleX negative to face the other way
     */
    public Cutout place(float x, float y, float angle, float scaleX, float scaleY) {
        rig.place(
                point.set(x, y, 0),
                Rotations.axisAngle(PLANE, angle, turn),
                scale.set(scaleX, scaleY, Math.abs(scaleY)));
        return this;
    }

    /** A new target that follows a vector in world space, which is read every frame. */
    public Target target(Vector2 point) {
        return bindings.add(TargetFeed.ofNew(rig, "point"), point, false);
    }

    /** Has one of the rig's named targets follow a vector in world space, which is read every frame. */
    public Target bind(String target, Vector2 point) {
        return bindings.add(new TargetFeed(rig, target), point, false);
    }

    /** While disabled, {@link #update} gives the animated pose as it is. Enabling starts afresh. */
    public void setEnabled(boolean enabled) {
        if (enabled && !this.enabled) {
            rig.reset();
        }
        this.enabled = enabled;
    }

    /** Solves the rig, {@code dt} seconds after the last frame. */
    public void update(float dt) {
        if (enabled) {
            bindings.update();
            rig.solve(animated.pose(), dt, solved.pose());
        } else {
            solved.pose().set(animated.pose());
        }
    }

    /** Where a joint is drawn, in the world. */
    public Vector2 worldPosition(int joint, Vector2 dest) {
        rig.placement().pointToWorld(solved.pose().modelPosition(joint, point), point);
        return dest.set(point.x, point.y);
    }

    /** Draws the pictures, between the batch's {@code begin()} and {@code end()}. */
    public void draw(Batch batch) {
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            rig.placement().matrix().mulAffine(solved.pose().modelMatrix(piece.joint, matrix), matrix);
            affine.m00 = matrix.m00();
            affine.m10 = matrix.m01();
            affine.m01 = matrix.m10();
            affine.m11 = matrix.m11();
            affine.m02 = matrix.m30();
            affine.m12 = matrix.m31();
            batch.draw(piece.picture, piece.width, piece.height, affine.translate(piece.x, piece.y));
        }
    }
}
